"""The public board, and its text and full-map forms."""

from collections import defaultdict

from discord import Embed

from bot.screens.common import time_left
from bot.screens.direction import isolated
from bot.screens.fitting import fitted
from bot.screens.screen import Screen
from bot.screens.text import FIELD_LIMIT, clip, counted, joined, last_lines, listed, plain
from bot.screens.ultra_warrior import labels
from bot.screens.ultra_warrior.art import counter_number, side_emoji
from bot.screens.ultra_warrior.controls import Aims, board_rows
from bot.screens.ultra_warrior.labels import UwScene
from bot.screens.ultra_warrior.map import changed_hexes, map_picture
from bot.screens.ultra_warrior.menu_entries import why_no_shot
from bot.screens.ultra_warrior.narration import narrate
from bot.screens.ultra_warrior.recap import recap
from engine.ultra_warrior.charts import DARTS, IMPULSES, TERRAIN_DAMAGE, WEAPONS, Species, Terrain
from engine.ultra_warrior.choices import shots
from engine.ultra_warrior.ground import on_map
from engine.ultra_warrior.state import Battlefield, Phase, Readied, Status, Warrior
from engine.ultra_warrior.targeting import aim

_LOG_LINES = 14
_NEARBY = 4


def board(scene: UwScene) -> Screen:
    aims = _aims(scene.view.field)
    return Screen(
        embed=fitted(_embed(scene, recap(scene), aims)),
        rows=board_rows(scene, aims),
        picture=map_picture(scene.view.field),
    )


def full_map(scene: UwScene) -> Screen:
    field = scene.view.field
    embed = Embed(
        title=plain(field.scenario.title), description="Open the picture to zoom in.", colour=labels.COLOUR
    )
    return Screen(embed=embed, picture=map_picture(field, whole=True))


def text_board(scene: UwScene) -> Screen:
    """The board with words in place of the picture, for screen readers."""
    field, embed = scene.view.field, _embed(scene, narrate(scene), _aims(scene.view.field))
    for warrior in field.active():
        embed.add_field(name=f"Around {warrior.name}", value=_surroundings(field, warrior), inline=False)
    if changed := _changes(field):
        embed.add_field(
            name="Changed ground and markers", value=clip(changed, FIELD_LIMIT // 2), inline=False
        )
    return Screen(embed=fitted(embed))


def _aims(field: Battlefield) -> Aims:
    warrior = field.up
    return {shot: aim(field, warrior, shot) for shot in shots(field, warrior)} if warrior else {}


def _embed(scene: UwScene, log: list[str], aims: Aims) -> Embed:
    field = scene.view.field
    aim_of_game = (
        [f"🏁 {plain(field.scenario.objective)}"]
        if field.turn <= 1 and field.phase is not Phase.IMPULSES
        else []
    )
    lines = [*aim_of_game, _track(field), *_status(scene, aims)]
    if scene.deadline:
        lines.append(time_left(scene.deadline))
    embed = Embed(
        title=joined(labels.TITLE, plain(field.scenario.title)),
        description="\n".join(lines),
        colour=labels.COLOUR,
    )
    forces = [_warrior_line(scene, warrior) for warrior in field.warriors.values()] + _objects(field)
    embed.add_field(name="On the field", value="\n".join(forces), inline=False)
    if log:
        embed.add_field(name="What just happened", value=last_lines(log, _LOG_LINES), inline=False)
    return embed.set_footer(text=joined(f"Table {scene.table_id}", isolated(field.scenario.objective)))


def _track(field: Battlefield) -> str:
    if field.turn == 0:
        return "**Before the duel**"
    turn = f"**Turn {field.turn}{f' of {field.scenario.turns}' if field.scenario.turns else ''}**"
    if field.phase is Phase.SHIELDS:
        return joined(turn, "Shields " + "▱" * IMPULSES)
    done = min(field.impulse, IMPULSES)
    name = f"Impulse {field.impulse}" + ("" if 1 <= field.impulse <= IMPULSES else " (Mophek)")
    return joined(turn, f"{name} {'▰' * done}{'▱' * (IMPULSES - done)}")


def _status(scene: UwScene, aims: Aims) -> list[str]:
    field = scene.view.field
    if scene.over:
        return [labels.verdict(scene)]
    if field.up:
        return [
            f"▶️ **{field.up.name}** ({scene.names[field.up.seat]}) is up.",
            *_advice(field, field.up, aims),
        ]
    if field.arriving:
        player = scene.names[field.warriors[field.arriving].seat]
        return [f"▶️ {player}: choose where **{field.arriving}** arrives."]
    task = "Choose your alien" if field.phase is Phase.ALIENS else "Set your shield and order"
    waiting = listed([scene.names[seat] for seat in sorted(scene.waiting_on)])
    return [f"🛡️ **{task}** in secret: press **My sheet**, or see your DMs.", f"Waiting for {waiting}."]


def _advice(field: Battlefield, warrior: Warrior, aims: Aims) -> list[str]:
    lines = []
    terrain = field.ground.at(warrior.hex)
    if field.ground.harms(warrior.hex):
        fate = f"take {TERRAIN_DAMAGE[terrain]} damage" if terrain in TERRAIN_DAMAGE else "drown"
        stuck = warrior.readied is Readied.DART
        remedy = "With a dart loaded, you will" if stuck else "Step out now, or"
        lines.append(f"⚠️ **{warrior.name}, you are in {terrain.title()}!** {remedy} {fate}.")
    if aimed := next(iter(aims.values()), None):
        weapons = [
            shot.weapon for shot in aims if shot.target == aimed.target and WEAPONS[shot.weapon].damage
        ]
        prices = (f"{labels.WEAPON_EMOJI[w]} {WEAPONS[w].damage}/{WEAPONS[w].energy}" for w in weapons)
        lines.append(f"Target: **{aimed.target}**, range {aimed.range}.")
        lines += [f"*Damage/energy: {joined(*prices)}*"] if weapons else []
    elif reason := why_no_shot(field, warrior):
        lines.append(f"*{reason}*")
    beside_forest = any(field.ground.at(spot) is Terrain.FOREST for spot in warrior.hex.neighbours())
    has_time = field.impulse < warrior.traits.impulses[-1]
    if beside_forest and has_time and warrior.readied not in (Readied.FOREST, Readied.DART):
        lines.append("*To enter Forest, Wait for one impulse first.*")
    return lines


def _warrior_line(scene: UwScene, warrior: Warrior) -> str:
    field = scene.view.field
    species = "" if warrior.species is Species.HUMAN else f" the {warrior.species.title()}"
    counter = f"{side_emoji(warrior.side)}{counter_number(field, warrior) or ''}"
    who = f"{counter} **{warrior.name}**{species} ({scene.names[warrior.seat]})"
    taken = f"hit for {warrior.damage_taken} in all" if warrior.damage_taken else None
    if not warrior.active:
        replaces = field.scenario.force(warrior.name).replaces if warrior.status is Status.RESERVE else None
        return joined(
            who, f"arrives if {replaces} falls" if replaces else labels.FATES[warrior.status], taken
        )
    terrain = field.ground.at(warrior.hex)
    choosing = field.phase in (Phase.ALIENS, Phase.SHIELDS) and not scene.over
    return joined(
        who,
        f"{warrior.hex}{'' if terrain is Terrain.CLEAR else ' ' + terrain.title()}",
        "in Smoke" if warrior.hex in field.smoke else None,
        "behind a Barrier" if field.barrier_of(warrior) else None,
        labels.READIED.get(warrior.readied) if warrior.readied else None,
        taken,
        f"{counted(warrior.darts, 'dart')} left" if warrior.darts < DARTS else None,
        "🔒 locked in" if choosing and warrior.seat not in scene.waiting_on else None,
    )


def _objects(field: Battlefield) -> list[str]:
    tower, goal = field.scenario.tower, field.scenario.goal
    if tower and field.tower_strength:
        return [joined("🗼 **Tower**", str(tower.hex), f"{field.tower_strength} of {tower.strength} left")]
    if goal:
        return [joined("🏁 **Goal**", str(goal.hex))]
    if field.energizer:
        return [
            joined(
                "🔋 **Energizer**", f"carried by {field.carrier}" if field.carrier else str(field.energizer)
            )
        ]
    return []


def _surroundings(field: Battlefield, warrior: Warrior) -> str:
    others = [other for other in field.active() if other.name != warrior.name]
    lines = [_bearing(warrior, other) for other in others]
    steps = {name: warrior.hex.step(direction) for direction, (name, _) in labels.DIRECTIONS.items()}
    lines.append(
        ", ".join(f"{name} {spot} {field.ground.at(spot)}" for name, spot in steps.items() if on_map(spot))
    )
    nearby = [spot for spot in warrior.hex.within(_NEARBY)[7:] if on_map(spot)]
    kinds = defaultdict(list)
    for spot in nearby:
        kinds[field.ground.at(spot)].append(str(spot))
    usual = max(kinds, key=lambda terrain: len(kinds[terrain]))
    unusual = "".join(
        f"{terrain.title()}: {' '.join(spots)}. " for terrain, spots in kinds.items() if terrain != usual
    )
    return "\n".join([*lines, f"{unusual}Otherwise {usual.title()} within {_NEARBY} hexes."])


def _bearing(warrior: Warrior, other: Warrior) -> str:
    distance = warrior.hex.distance(other.hex)
    way = min(labels.DIRECTIONS, key=lambda direction: warrior.hex.step(direction).distance(other.hex))
    heading = f" to the {labels.DIRECTIONS[way][0]}" if distance else ""
    return f"{other.name} is {labels.hexes(distance)} away{heading}."


def _changes(field: Battlefield) -> str:
    changed = sorted(changed_hexes(field.scenario.ground, field.ground))
    return ", ".join(
        [
            *(f"{spot} Smoke" for spot in field.smoke),
            *(f"{barrier.hex} {barrier.maker}'s Barrier" for barrier in field.barriers),
            *(f"{spot} floods next turn" for spot in field.refills),
            *(f"{spot} {field.ground.at(spot).title()}" for spot in changed),
        ]
    )
