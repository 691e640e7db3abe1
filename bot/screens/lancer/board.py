"""The board: how the fight is won and lost, what has just happened, the map, and the open decision."""

from discord import ButtonStyle, Embed

from bot.screens import seats
from bot.screens.common import ending_buttons, more_menu, time_left
from bot.screens.lancer import (
    ability_question,
    answers,
    bracing,
    costs,
    ending,
    goals,
    labels,
    rest,
    tracks,
    turn_menus,
)
from bot.screens.lancer.by_hand import entries as by_hand
from bot.screens.lancer.campaign.common import card_ref
from bot.screens.lancer.controls import decision_rows, least_loss
from bot.screens.lancer.labels import LancerScene, name
from bot.screens.lancer.map import map_picture
from bot.screens.lancer.recap import is_told_by_the_question, summary_with_narration
from bot.screens.lancer.suggestion import suggestion
from bot.screens.refs import Verb, feature_ref
from bot.screens.screen import BLUE, GOLD, GREEN, GREY, RED, Button, Option, Picture, Row, Screen
from bot.screens.text import clip, counted, joined, listed, percent, plain, timestamp
from engine.lancer import actions as act
from engine.lancer.choices import actor
from engine.lancer.destinations import reach
from engine.lancer.rules import movement
from engine.lancer.rules.action_table import is_legal
from engine.lancer.rules.statuses import has
from engine.lancer.rules.turns import choosers
from engine.lancer.state import Battlefield, Prompt, Question, is_reaction
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Side, Status

_LINES, _LEAST_NEWS = 14, 3
"""How many lines of a phone the text may take, and how many the news gets if one more line allows."""
_MEANING, _STATES = 60, 40
_ACTIONS = {2: "1 full or 2 quick actions", 1: "1 quick action", 0: "no actions"}
"""By the quick actions that are left. An ability can give more."""


def board(scene: LancerScene) -> Screen:
    field = scene.view.field
    above, below = [*headline(scene).splitlines(), *(rest.receipts(scene) if field.round else ())], []
    if is_open(scene):
        heading, text = decision(scene)
        below = ["", f"**{heading}**", *text.splitlines()]
    least = 1 if is_told_by_the_question(field) else _LEAST_NEWS
    spare = _LINES - labels.height([*above, *below])
    news = summary_with_narration(scene, max(1, spare, min(least, spare + 1)))
    embed = framed(scene, "\n".join([*above, *(f"> {line}" for line in news), *below]))
    picture = ending.picture(scene) if field.result else map_for(scene) if field.round else None
    return Screen(embed=embed, rows=rows(scene), picture=picture)


def framed(scene: LancerScene, description: str) -> Embed:
    field = scene.view.field
    fights = len(field.content.mission.fights)
    stage = f"fight {field.stage + 1} of {fights}" if fights > 1 else None
    embed = Embed(title=title(scene), description=description, colour=_colour(field))
    return embed.set_footer(text=joined(f"Table {scene.table_id}", stage))


def is_open(scene: LancerScene) -> bool:
    return not scene.over and scene.view.field.awaited is not None


def _shows_controls(scene: LancerScene) -> bool:
    """An enemy's reach and odds would give away its gear, so only its game master sees them."""
    field = scene.view.field
    return is_open(scene) and (field.awaited != field.house or scene.seat == field.house)


def map_for(scene: LancerScene) -> Picture:
    view, prompt = scene.view, scene.view.field.prompt
    if prompt and prompt.asking and _shows_controls(scene):
        best = answers.suggested(view, prompt)
        odds = {key: percent(chance) for key, chance in best.entry.chances} if best else {}
        return map_picture(view, scene.events, destinations=answers.numbered(view, prompt), odds=odds)
    if not _shows_controls(scene) or prompt or not (unit := actor(view)).is_present:
        return map_picture(view, scene.events)
    if scene.menu:  # The numbers and chances belong to the menus that it has replaced.
        aimed = turn_menus.aimed_hexes(view, unit, scene.menu)
        return map_picture(view, scene.events, mover=None if aimed else unit, destinations=aimed)
    numbered = [spot.action.hex for spot in turn_menus.spots(view, unit, boost=False)[: turn_menus.NUMBERED]]
    return map_picture(
        view, scene.events, mover=unit, destinations=numbered, odds=turn_menus.odds(view, unit)
    )


def title(scene: LancerScene) -> str:
    field = scene.view.field
    if scene.drawn:
        return "🤝 A draw"
    return ending.verdict(scene) if field.result else joined(plain(field.fight.title), goals.round_of(field))


def _colour(field: Battlefield) -> int:
    if field.result:
        winner = (
            Side.PARTY if field.house is None and field.result.winner is not None else field.result.winner
        )
        return {Side.PARTY: GREEN, Side.ENEMY: RED, None: GREY}[winner]
    return GOLD if field.prompt else BLUE if field.awaited != field.house else RED


def headline(scene: LancerScene) -> str:
    field, fight = scene.view.field, scene.view.field.fight
    if field.result:
        return ending.account(scene)
    if not field.round:
        goal = goals.briefed(fight)
        won = f"Fight {field.stage}" if field.stage else "The last fight"
        return f"**{won} is won, and the party is Resting.**\nNext, on {fight.board.name}: {goal}"
    melting = [name(field, unit.id) for unit in field.present() if unit.meltdown]
    alarm = [f"☢️ **Melting down:** {', '.join(melting)}"] if melting else []
    return "\n".join(
        [f"**Win:** {goals.to_win(scene.view)}", f"**Lose:** {goals.to_lose(scene.view)}", *alarm]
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
        return f"▶ {joined(name(field, unit.id), scene.names[seat])}", _turn(scene, unit) + clock
    heading, text = _question(scene, unit, prompt)
    if scene.deadline and is_reaction(field, prompt):
        clock = f"\n⏰ Silence declines {timestamp(scene.deadline)}."
    deciders = dict.fromkeys(
        scene.names[each] for each in (*choosers(scene.view), seat) if each not in scene.computers
    )
    return heading, f"{listed([*deciders], 'or') or scene.names[seat]}: {text}{clock}"


def _turn(scene: LancerScene, unit: Unit) -> str:
    """What is left of it, the state of the unit beyond what the map shows, and what the blue button does."""
    view = scene.view
    stress = f"Stress {unit.stress}/{unit.stats.stress}" if unit.stress < unit.stats.stress else ""
    state = ", ".join(filter(None, (tracks.states(view, unit, _STATES), stress)))
    best = None if scene.menu else suggestion(view, unit)
    watched = costs.overwatch(view, unit, boost=False) if reach(view, unit, boost=False) else ""
    lines = [
        joined(_budget(scene, unit), state and f"*{state}*"),
        watched and f"⚠️ Moving {watched}.",
        best and best.meaning and f"🔹 {plain(best.meaning)}",
    ]
    return "\n".join(filter(None, lines))


def _budget(scene: LancerScene, unit: Unit) -> str:
    view, turn = scene.view, scene.view.field.turn
    assert turn
    if unit.prepared:
        return "Waiting for the trigger"
    if has(view, unit, Status.STUNNED):
        return "Boot Up, or climb out" if is_legal(view, unit, act.BootUp()) else "No move or actions"
    actions = _ACTIONS.get(turn.quick) or f"{turn.quick} quick actions (a full one takes 2)"
    if not turn.quick and reach(view, unit, boost=True):
        actions = "a free Boost"
    if turn.extra:
        actions = (
            counted(turn.extra + turn.quick, "quick action")
            if turn.quick < 2
            else f"{actions}, +{turn.extra} quick"
        )
    if unused := costs.unused_follow_up(view, unit):
        actions = f"**a free {unused}**" + (f", then {actions}" if turn.quick or turn.extra else "")
    speed = movement.allowance(view, unit, boost=False) if reach(view, unit, boost=False) else 0
    return joined(f"Move {speed}" if speed else "No move", actions)


def _question(scene: LancerScene, unit: Unit, prompt: Prompt) -> tuple[str, str]:
    field = scene.view.field
    own, other = name(field, unit.id), name(field, prompt.other) if prompt.other else ""
    match prompt.question:
        case Question.ABILITY if prompt.asking:
            return ability_question.heading(prompt.asking), ability_question.text(scene.view, prompt)
        case Question.BRACE:
            return "🛡️ Brace?", bracing.question(scene.view, prompt)
        case Question.OVERWATCH:
            return (
                "👁️ Overwatch?",
                f"{other} starts to move within the Threat of {own}. You may attack it first.",
            )
        case Question.PREPARED:
            return "⏳ Your prepared action", f"{other} has set off what {own} prepared."
        case Question.TRAUMA:
            return "⚠️ System Trauma", _trauma(scene, prompt)
        case Question.RULING:
            return (
                "🎭 A Skill Check",
                f"{own} tries “{plain(prompt.text)}” with {(prompt.skill or '').title()}.",
            )
        case Question.VERDICT:
            return "🎭 End the fight?", "that edit decides the fight, and an ended fight cannot be undone."
        case Question.REST:
            return "🛠️ Rest", rest.question(scene.view, unit)
    return "Who goes next?", "choose a unit." if unit.seat == field.house else "choose a mech."


def _trauma(scene: LancerScene, prompt: Prompt) -> str:
    """A system's name does not say what it is for, so the blue button's is spelled out."""
    own, due = name(scene.view.field, prompt.unit), prompt.loss[0]
    text = f"choose the {'mount' if prompt.weapons else 'system'} that {own} loses."
    text += f" Then it takes the hit's last **{due}**." * (due > 0)
    least = least_loss(scene.view, prompt)
    if prompt.weapons or not least.detail:
        return text
    return f"{text}\n🔹 {plain(clip(joined(least.label.removeprefix('Lose '), least.detail), _MEANING))}"


def rows(scene: LancerScene) -> list[Row]:
    field = scene.view.field
    sheet = "My mech, or the game master's panel" if field.master == field.house else "My mech"
    pages = [
        Option(sheet, scene.ref(Verb.SHEET), "Your gear and counters, and when I ask you", "🤖"),
        Option("Intel", scene.ref(Verb.PAGE, "intel"), "The mission, and everyone's tracks and gear", "📡"),
        Option("Log", scene.ref(Verb.PAGE, "log"), "Every roll", "📜"),
        Option("Whole map", scene.ref(Verb.PAGE, "full"), "With its legend", "🗺️"),
    ]
    if scene.over:
        buttons = ending_buttons(scene)
        if field.terms.campaign:
            back = Button("Back to the campaign", card_ref(field.terms.campaign), ButtonStyle.primary)
            buttons = [back, *(button for button in buttons if button.ref != scene.ref(Verb.AGAIN))]
        return [buttons, more_menu(scene, *pages[1:])]
    pages += by_hand.on_the_board(scene)
    group = feature_ref(seats.PAGE, table_id=scene.table_id)
    pages.append(Option("Join, lend or pause", group, "For a player who is late, away or back", "👥"))
    if field.awaited == field.house:
        panel = Button("Game master's panel", scene.ref(Verb.SHEET), ButtonStyle.primary)
        return [[panel], more_menu(scene, *pages[1:])]
    return [*decision_rows(scene), more_menu(scene, *pages)]
