"""The public board, with a picture or in words, and the pages behind it."""

from discord import Embed

from bot.screens.common import time_left
from bot.screens.fitting import fitted
from bot.screens.screen import Screen
from bot.screens.text import DESCRIPTION_LIMIT, counted, joined, last_lines, listed, plain
from bot.screens.ultra_warrior import labels, survey
from bot.screens.ultra_warrior.art import counter_number, side_emoji
from bot.screens.ultra_warrior.controls import AUTO_PLAY, Aims, board_rows
from bot.screens.ultra_warrior.hazards import warning
from bot.screens.ultra_warrior.labels import UwScene
from bot.screens.ultra_warrior.map import map_picture
from bot.screens.ultra_warrior.menu_entries import why_no_shot
from bot.screens.ultra_warrior.narration import narrate
from bot.screens.ultra_warrior.recap import recap
from engine.ultra_warrior import events as ev
from engine.ultra_warrior.charts import DARTS, IMPULSES, WEAPONS, Terrain
from engine.ultra_warrior.choices import aimed_shots
from engine.ultra_warrior.sequence import WARNING_TURNS
from engine.ultra_warrior.state import Battlefield, Ending, Phase, Readied, Status, Warrior
from engine.ultra_warrior.victory import deadline

_RECAP_LINES, _RECAP_LINES_IN_WORDS = 5, 16
"""As a phone wraps them."""
_TURNS_EXPLAINED = 2


def board(scene: UwScene) -> Screen:
    field = scene.view.field
    aims = aims_of(field)
    return Screen(
        embed=fitted(_embed(scene, aims, in_words=False)),
        rows=board_rows(scene, aims),
        picture=map_picture(field, scene.events),
    )


def text_board(scene: UwScene) -> Screen:
    field = scene.view.field
    aims = aims_of(field)
    embed = with_the_map_in_words(_embed(scene, aims, in_words=True), field)
    return Screen(embed=fitted(embed), rows=board_rows(scene, aims, in_words=True))


def with_the_map_in_words(embed: Embed, field: Battlefield) -> Embed:
    for warrior in field.active():
        embed.add_field(name=f"Around {warrior.name}", value=survey.around(field, warrior), inline=False)
    for name, value in survey.whole_map(field):
        embed.add_field(name=name, value=value, inline=False)
    return embed


def full_map(scene: UwScene) -> Screen:
    field = scene.view.field
    embed = Embed(
        title=plain(field.scenario.title), description="Open the picture to zoom in.", colour=labels.COLOUR
    )
    return Screen(embed=embed, picture=map_picture(field, whole=True))


def log(scene: UwScene) -> Screen:
    lines, first = narrate(scene), next(iter(scene.events), None)
    told = last_lines(lines, len(lines), DESCRIPTION_LIMIT - 100)
    from_the_start = first is None or first == ev.TurnBegan(turn=1) or isinstance(first, ev.LockedIn)
    if not (from_the_start and scene.view.field.turn <= 1) or told.count("\n") + 1 < len(lines):
        told = f"*These are the latest actions. Step through shows them all after the game.*\n{told}"
    embed = Embed(title="Log", description=told or "Nothing has happened yet.", colour=labels.COLOUR)
    return Screen(embed=embed)


def aims_of(field: Battlefield) -> Aims:
    return aimed_shots(field, field.up) if field.up else {}


def _embed(scene: UwScene, aims: Aims, *, in_words: bool) -> Embed:
    """Who is playing for what, then what just happened, then what is asked."""
    field = scene.view.field
    lines = [
        f"🏁 {plain(field.scenario.objective)}",
        *(warrior_line(scene, warrior, in_words) for warrior in field.warriors.values()),
        *objects(field),
        *_moment(scene, in_words),
        *recap(scene, _RECAP_LINES_IN_WORDS if in_words else _RECAP_LINES),
        *looming_draw(scene),
        *_status(scene, aims),
    ]
    if scene.deadline:
        lines.append(time_left(scene.deadline))
    embed = Embed(title=plain(field.scenario.title), description="\n".join(lines), colour=labels.COLOUR)
    return embed.set_footer(text=f"Table {scene.table_id}")


def _moment(scene: UwScene, in_words: bool) -> list[str]:
    """The map's own clock is enough for an ordinary impulse."""
    field = scene.view.field
    if field.turn == 0:
        return ["**Before the duel**"]
    turn = f"**Turn {field.turn}{f' of {field.scenario.turns}' if field.scenario.turns else ''}**"
    if scene.over:
        return [joined(turn, "Final position")]
    if field.phase is Phase.SHIELDS:
        return [joined(turn, "Shields")]
    if not 1 <= field.impulse <= IMPULSES:
        return [joined(turn, "A Mophek's extra impulse")]
    return [joined(turn, f"Impulse {field.impulse} of {IMPULSES}")] if in_words else []


def looming_draw(scene: UwScene) -> list[str]:
    field = scene.view.field
    ending, last_turn = deadline(field)
    if scene.over or field.scenario.turns or last_turn - field.turn >= WARNING_TURNS:
        return []
    unless = " unless something is hit" if ending is Ending.STALEMATE else ""
    return [f"⏳ The game is drawn after turn {last_turn}{unless}."]


def _status(scene: UwScene, aims: Aims) -> list[str]:
    field = scene.view.field
    if scene.over:
        return [labels.verdict(scene)]
    if field.up:
        return [
            f"▶️ **{field.up.name}** ({scene.names[field.up.seat]}) is up.",
            *impulse_advice(field, field.up, aims),
        ]
    if field.arriving:
        player = scene.names[field.warriors[field.arriving].seat]
        return [f"▶️ {player}: choose where **{field.arriving}** arrives."]
    task = "Choose your alien" if field.phase is Phase.ALIENS else "Set your shield"
    waiting = listed([scene.names[seat] for seat in sorted(scene.waiting_on)])
    return [f"🛡️ {task} on **My sheet**.", f"Waiting for {waiting}."]


def impulse_advice(field: Battlefield, warrior: Warrior, aims: Aims) -> list[str]:
    harm = warning(field, warrior)
    lines = [f"⚠️ {harm}"] if harm else []
    if aimed := next(iter(aims.values()), None):
        first, *others = [shot.weapon for shot in aims if shot.target == aimed.target]
        line = WEAPONS[first]
        price = f"does {line.damage} for {line.energy} energy" if line.damage else labels.price(first)
        second = "".join(f", {w.title()} {WEAPONS[w].damage} for {WEAPONS[w].energy}" for w in others[:1])
        lines.append(f"*At {aimed.target}, {first.title()} {price}{second}.*")
    elif reason := why_no_shot(field, warrior):
        lines.append(f"*{reason}*")
    if harm:
        return lines
    beside_forest = any(field.ground.at(spot) is Terrain.FOREST for spot in warrior.hex.neighbours())
    has_time = field.impulse < warrior.traits.impulses[-1]
    if beside_forest and has_time and warrior.readied not in (Readied.FOREST, Readied.DART):
        lines.append("*To enter Forest, Wait first.*")
    elif field.turn <= _TURNS_EXPLAINED and not aims:
        lines.append(f"*{AUTO_PLAY} follows your order. With none, it {labels.usual(field, warrior)}.*")
    return lines


def warrior_line(scene: UwScene, warrior: Warrior, in_words: bool) -> str:
    """His place, cover and damage are on the map, so only a board in words repeats them."""
    field = scene.view.field
    counter = "" if in_words else f"{side_emoji(warrior.side)}{counter_number(field, warrior) or ''} "
    who = f"{counter}**{warrior.name}**{labels.species_of(warrior)} ({scene.names[warrior.seat]})"
    if in_words:
        facts = survey.condition(field, warrior)
    elif warrior.status is Status.ACTIVE:
        facts = [
            labels.READIED.get(warrior.readied, "") if warrior.readied else "",
            counted(warrior.darts, "dart") if warrior.darts < DARTS else "",
        ]
    else:
        facts = [labels.fate(field, warrior)]
    choosing = warrior.active and field.phase in (Phase.ALIENS, Phase.SHIELDS) and not scene.over
    is_locked = choosing and warrior.seat not in scene.waiting_on and warrior.seat not in scene.computers
    return joined(who, *facts, "🔒 locked in" if is_locked else None)


def objects(field: Battlefield) -> list[str]:
    tower, goal = field.scenario.tower, field.scenario.goal
    if tower and field.tower_strength:
        return [joined("🗼 **Tower**", str(tower.hex), f"{field.tower_strength} of {tower.strength} left")]
    if goal:
        return [joined("🚩 **Goal**", str(goal.hex))]
    if field.energizer:
        where = f"carried by {field.carrier}" if field.carrier else str(field.energizer)
        return [joined("🔋 **Energizer**", where)]
    return []
