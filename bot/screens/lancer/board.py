"""The board: the objective, what has just happened, everyone's tracks, and the open decision."""

from discord import ButtonStyle, Embed

from bot.screens.common import ending_buttons, hint_button, time_left
from bot.screens.lancer import labels, rest, tracks
from bot.screens.lancer.controls import decision_rows
from bot.screens.lancer.labels import LancerScene, name
from bot.screens.lancer.map import map_picture
from bot.screens.lancer.recap import brief, recap
from bot.screens.refs import Verb
from bot.screens.screen import BLUE, GOLD, GREEN, GREY, RED, Button, Row, Screen
from bot.screens.text import (
    FIELD_LIMIT,
    counted,
    first_lines,
    joined,
    last_lines,
    listed,
    plain,
    timestamp,
)
from engine.lancer.choices import actor
from engine.lancer.content.enemies import Template
from engine.lancer.content.missions import Sitrep
from engine.lancer.rules import movement, sitreps
from engine.lancer.rules.weapons import is_steady
from engine.lancer.situation import View
from engine.lancer.state import REACTIONS, Battlefield, Prompt, Question
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Kind, Side

_RECAP_LINES, _RECAP_LENGTH = 18, 2000


def board(scene: LancerScene) -> Screen:
    view, field = scene.view, scene.view.field
    lines = [*rest.receipts(scene), *recap(scene)] if field.round else recap(scene)
    # A reaction is urgent, and what led up to it is told again afterwards.
    is_urgent = field.prompt is not None and field.prompt.question in REACTIONS
    told = last_lines(brief(lines) if is_urgent else lines, _RECAP_LINES, _RECAP_LENGTH)
    earlier = "… **Log** has what came before.\n" if told.count("\n") + 1 < len(lines) else ""
    embed = Embed(
        title=title(field), description=f"{headline(scene)}\n\n{earlier}{told}", colour=_colour(field)
    )
    add_tracks(embed, scene)
    is_open = not scene.over and field.awaited is not None
    if is_open:
        heading, text = decision(scene)
        embed.add_field(name=heading, value=text, inline=False)
    terms = field.terms
    embed.set_footer(
        text=joined(
            f"Table {scene.table_id}",
            None if field.house is None else terms.difficulty.title(),
            f"Tier {terms.tier}",
            f"{terms.ruleset.title()} rules",
        )
    )
    # The reach of an enemy would give away how it moves.
    is_players_turn = is_open and not field.prompt and field.awaited != field.house and actor(view).is_present
    picture = map_picture(view, scene.events, mover=actor(view) if is_players_turn else None)
    return Screen(embed=embed, rows=_rows(scene), picture=picture if field.round else None)


def title(field: Battlefield) -> str:
    fights = field.content.mission.fights
    return joined(
        labels.TITLE, field.fight.title, f"fight {field.stage + 1} of {len(fights)}" if fights[1:] else None
    )


def _colour(field: Battlefield) -> int:
    if field.result:
        return {Side.PARTY: GREEN, Side.ENEMY: RED, None: GREY}[field.result.winner]
    return GOLD if field.prompt else BLUE if field.awaited != field.house else RED


def headline(scene: LancerScene) -> str:
    field, fight = scene.view.field, scene.view.field.fight
    if result := field.result:
        winners = [
            scene.names[seat]
            for seat, side in enumerate(field.sides)
            if side is result.winner and seat not in field.forfeited
        ]
        verdicts = {Side.PARTY: "🏆 Mission accomplished", Side.ENEMY: "💀 Mission failed", None: "🤝 A draw"}
        verdict = f"🏆 {listed(winners)} won" if field.house is None and winners else verdicts[result.winner]
        true_zone = scene.view.true_zone
        secret = "" if true_zone is None else f" The true zone was {fight.zones[true_zone].name}."
        return f"**{verdict}** in round {field.round}.{secret}"
    goal = "The last side with a working mech wins." if field.house is None else labels.GOALS[fight.sitrep]
    if not field.round:
        return (
            f"**Fight {field.stage} is won, and the party is Resting.**\nNext, on {fight.board.name}: {goal}"
        )
    limit = (
        ""
        if fight.sitrep is Sitrep.BASIC and field.last_round - field.round > 5
        else f" of {field.last_round}"
    )
    reserves = f"{field.reserves} more on the way" if field.reserves else None
    if fight.sitrep is not Sitrep.BASIC:
        goal += " Or destroy them all."
    elif any(unit.template is Template.GRUNT for unit in field.present()):
        goal += " Grunts run once their betters fall."
    return f"{joined(f'**Round {field.round}{limit}**', _progress(scene), reserves)}\n*{goal}*"


def _progress(scene: LancerScene) -> str | None:
    field, zones = scene.view.field, scene.view.field.fight.zones
    match field.fight.sitrep:
        case Sitrep.CONTROL:
            holders = [sitreps.holder(field, zone) for zone in zones]
            held = " ".join(
                f"{z.name} {'⚪' if h is None else labels.SIDE_EMOJI[h]}"
                for z, h in zip(zones, holders, strict=True)
            )
            return joined(f"Points {field.points[0]} to {field.points[1]}", held)
        case Sitrep.GAUNTLET:
            return "In the zone: {:g} against {:g}".format(
                *(sitreps.weight_in(field, zones[0], side) for side in Side)
            )
        case Sitrep.HOLDOUT:
            inside = counted(len(sitreps.inside(field, zones[0], Side.ENEMY)), "enemy", "enemies")
            return f"{inside} in the zone, and {sitreps.holdout_points(field)} would take it"
        case Sitrep.RECON:
            marks = {True: "✅", False: "❌", None: "❔"}
            return " ".join(
                f"{zone.name} {marks[dict(field.surveyed).get(n)]}" for n, zone in enumerate(zones)
            )
    objective = field.objective
    frozen = ", contested" if objective and objective.is_present and movement.is_contested(scene.view) else ""
    return f"Objective at {objective.hex}, {objective.hp} HP{frozen}" if objective else None


def add_tracks(embed: Embed, scene: LancerScene) -> None:
    view, field = scene.view, scene.view.field
    headings = ("Blue", "Red") if field.house is None else ("Party", "Enemy")
    for side, heading in zip(Side, headings, strict=True):
        units = [unit for unit in field.units.values() if unit.side is side and unit.is_character]
        mechs = [unit for unit in units if unit.kind is Kind.MECH]
        lines = [tracks.in_full(view, mech, scene.names[mech.seat]) for mech in mechs]
        if len("\n".join(lines)) > FIELD_LIMIT * 3 // 4:
            lines = [tracks.in_full(view, m) if m.fate else tracks.in_brief(view, m) for m in mechs]
        for unit in units:
            # Once the field is full, the rest would only be cut off.
            if unit.is_present and unit.kind is not Kind.MECH and sum(map(len, lines)) <= FIELD_LIMIT:
                lines.append(tracks.in_brief(view, unit))
        if lines:
            embed.add_field(
                name=heading, value=first_lines(lines, "… **Intel** lists them all."), inline=False
            )


def decision(scene: LancerScene) -> tuple[str, str]:
    """A heading and its text. For the house's seat, the channel is told nothing that its gear decides."""
    field, unit = scene.view.field, actor(scene.view)
    seat, prompt = field.awaited or 0, field.prompt
    clock = f"\n{time_left(scene.deadline)}" if scene.deadline else ""
    is_public = prompt is not None and prompt.question in (Question.RULING, Question.VERDICT)
    if seat == field.house != scene.seat and not is_public:
        return "The game master is up", f"{scene.names[seat]} runs the enemy from the private panel.{clock}"
    if prompt is None:
        return f"▶ {labels.label(field, unit.id) if unit.kind is Kind.NPC else 'Your turn'}", (
            f"{scene.names[seat]}, with {labels.badge(field, unit.id)}\n{_actions_left(scene, unit)}{clock}"
        )
    heading, text = _question(scene.view, unit, prompt)
    if scene.deadline and prompt.question in REACTIONS:
        clock = f"\n⏰ Silence declines {timestamp(scene.deadline)}."
    return heading, f"{scene.names[seat]}: {text}{clock}"


def _actions_left(scene: LancerScene, unit: Unit) -> str:
    view, turn = scene.view, scene.view.field.turn
    assert turn
    actions = {2: "1 full action, or 2 quick", 1: "1 quick action", 0: "no actions left"}[turn.quick]
    if turn.extra:
        actions = joined(counted(turn.extra, "free quick action"), actions if turn.quick else None)
    notes = []
    if turn.braced:
        notes.append("You Braced, so this turn is one quick action.")
    if turn.follow and turn.follow.second_tech:
        notes.append("Full Tech: your next tech option costs nothing.")
    if is_steady(view, unit) and any(
        item.tags.ordnance and gear.ready for _, gear, item in view.working(unit)
    ):
        notes.append("Ordnance fires only before you move or act.")
    budget = joined(f"Move {movement.allowance(view, unit, boost=False)}", actions)
    return "\n".join([budget, *(f"*{note}*" for note in notes)])


def _question(view: View, unit: Unit, prompt: Prompt) -> tuple[str, str]:
    field = view.field
    own, other = name(field, unit.id), name(field, prompt.other) if prompt.other else ""
    match prompt.question:
        case Question.BRACE:
            stakes = " **That costs Structure.**" if prompt.loss[0] >= unit.hp else ""
            parts = zip((prompt.loss[0], prompt.burn, prompt.heat), ("damage", "Burn", "heat"), strict=True)
            harm = listed([f"{amount} {kind}" for amount, kind in parts if amount]) or "its Overshield"
            return "🛡️ Brace?", (
                f"{other} hits {own} for **{harm}**, and it has {unit.hp} HP.{stakes} "
                "A Brace halves the hit, but your next turn is one quick action with no move."
            )
        case Question.OVERWATCH:
            return (
                "👁️ Overwatch?",
                f"{other} starts to move within the Threat of {own}. You may attack it first.",
            )
        case Question.PREPARED:
            return "⏳ Your prepared action", f"{other} has set off what {own} prepared."
        case Question.TRAUMA:
            return (
                "⚠️ System Trauma",
                f"choose the {'mount' if prompt.weapons else 'system'} that {own} loses.",
            )
        case Question.RULING:
            return (
                "🎭 A Skill Check",
                f"{own} tries “{plain(prompt.text)}” with {(prompt.skill or '').title()}.",
            )
        case Question.VERDICT:
            return "🎭 End the fight?", "that edit decides the fight, and an ended fight cannot be undone."
        case Question.REST:
            return "🛠️ Rest", rest.question(view, unit)
    return "Who goes next?", "choose who takes your side's next turn."


def _rows(scene: LancerScene) -> list[Row]:
    field = scene.view.field
    looks = [Button("Intel", scene.ref(Verb.PAGE, "intel")), Button("Log", scene.ref(Verb.PAGE, "log"))]
    if scene.over:
        return [[*ending_buttons(scene), *looks]]
    helps = Button("Help", scene.ref(Verb.HELP))
    if field.awaited == field.house:
        return [[Button("Game master's panel", scene.ref(Verb.SHEET), ButtonStyle.primary), *looks, helps]]
    return [
        *decision_rows(scene),
        [Button("My mech", scene.ref(Verb.SHEET)), *looks, *hint_button(scene), helps],
    ]
