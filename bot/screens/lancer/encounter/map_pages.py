"""The pages about the ground: choosing a map, painting it, and its zones and Skill Checks."""

from discord import ButtonStyle

from bot.screens.lancer import labels
from bot.screens.lancer.encounter.choices import menu
from bot.screens.lancer.encounter.draft import Draft, Page, Scene
from bot.screens.lancer.whereabouts import GROUND
from bot.screens.screen import Button, Option, Row, Select
from engine.lancer.content import maps
from engine.lancer.content.encounters import Encounter
from engine.lancer.content.missions import Board, Challenge, Ground
from engine.lancer.preparing.editing import NoSuchPart, Path, part

_WALL = list(Ground).index(Ground.WALL)


def _size(board: Board) -> tuple[int, int]:
    return len(board.rows[0]), len(board.rows)


def candidate(encounter: Encounter, path: Path) -> Board:
    match path:
        case (str(theme), int(seed)) if theme in maps.THEMES:
            return maps.generated(theme, seed, _size(encounter.map))
        case (str(key),) if key in maps.our_maps():
            return maps.our_maps()[key]
        case ("blank",):
            return maps.resized(Board(name="Battlefield", rows=(Ground.OPEN,)), *_size(encounter.map))
    raise NoSuchPart


def _other_maps(draft: Draft) -> list[Row]:
    """A seed follows from the document, so the same press always shows the same map."""
    seed = int(draft.document.id, 16) % 9000 + 10 * draft.document.version
    themes = [Option(t.name, draft.go("offer", (key, seed)), t.about) for key, t in maps.THEMES.items()]
    ours = [Option(board.name, draft.go("offer", (key,))) for key, board in maps.our_maps().items()]
    blank = Option("Open ground", draft.go("offer", ("blank",)), "To paint from scratch")
    return [Select("Generate a map…", themes), Select("Take a ready-made map…", [*ours, blank])]


def map_page(draft: Draft, _: Path) -> Page:
    board = draft.encounter.map
    lines = ["**{}** has {} columns and {} rows.".format(board.name, *_size(board))]
    buttons = [Button("Paint", draft.go("paint", (_WALL,))), draft.ask("Size", ("map",)), draft.back()]
    return Page("Map", lines, [*_other_maps(draft), buttons], Scene(draft.encounter))


def offer_page(draft: Draft, path: Path) -> Page:
    """Nothing is replaced until it is accepted, so a stray press never costs a painted map."""
    board = candidate(draft.encounter, path)
    buttons = [Button("Use this map", draft.ref("map", path), ButtonStyle.primary)]
    lines = [f"**{board.name}** would replace your map, with anything that you have painted on it."]
    if isinstance(seed := path[-1], int):
        buttons.append(Button("Another", draft.go("offer", (path[0], seed + 1))))
        lines.append(f"*Theme {path[0]}, seed {seed}*")
    scene = Scene(draft.encounter.changed(map=board))
    return Page("Map", lines, [*_other_maps(draft), [*buttons, draft.back("map")]], scene)


def paint_page(draft: Draft, path: Path) -> Page:
    """The path has the terrain's number, and then perhaps a column."""
    chosen, board = path[0] if path else _WALL, draft.encounter.map
    (width, height), column = _size(board), path[1] if path[1:] else None
    ground = part(tuple(Ground), (chosen,))
    terrains = [
        Option(
            f"Paint {GROUND[each][0]}",
            draft.go("paint", (number, *path[1:])),
            GROUND[each][1].capitalize() or None,
            selected=number == chosen,
        )
        for number, each in enumerate(Ground)
    ]
    columns = [
        Option(f"Column {n:02}", draft.go("paint", (chosen, n)), selected=n == column)
        for n in range(1, width + 1)
    ]
    rows: list[Row] = [Select("What to paint…", terrains), Select("Choose a column…", columns)]
    if isinstance(column, int) and 1 <= column <= width:
        hexes = [
            Option(
                f"{column:02}{row:02}", draft.ref("paint", path, row), f"Now {_ground_at(board, column, row)}"
            )
            for row in range(1, height + 1)
        ]
        rows.append(Select("Paint some of its hexes…", hexes, several=True))
    lines = [f"You are painting **{GROUND[ground][0]}**. Choose a column and then its hexes, or type them."]
    rows.append([draft.ask("Type hexes", ("paint", chosen)), draft.back("map")])
    return Page("Paint", lines, rows, Scene(draft.encounter))


def _ground_at(board: Board, column: int, row: int) -> str:
    return GROUND[Ground(board.rows[row - 1][column - 1])][0]


def zones_page(draft: Draft, _: Path) -> Page:
    encounter = draft.encounter
    fight = encounter.mission().fights[0]
    party, enemy = (encounter.zone(name).name for name in (encounter.party_zone, encounter.enemy_zone))
    lines = [f"The party deploys in the **{party}**, and the enemy in the **{enemy}**."]
    lines += [f"- **{zone.name}** runs from {zone.first} to {zone.last}." for zone in encounter.zones]
    lines += [f"- **{check.name}** is a Skill Check at {check.hex}." for check in encounter.checks]
    lines += [f"- The objective starts at {fight.objective}."] * bool(fight.objective)
    lines.append("\n*Players see a zone only if a way to win or lose names it.*")
    parts = [
        Option(f"Change: {c.name}", draft.go("check", ("checks", n))) for n, c in enumerate(encounter.checks)
    ]
    parts += [
        Option(f"Remove: {z.name}", draft.ref("remove", ("zones", n))) for n, z in enumerate(encounter.zones)
    ]
    buttons = [draft.ask("Draw a zone", ("zones",)), draft.ask("Skill Check", ("checks",))]
    buttons += [draft.ask("Objective", ("objective",))] * bool(fight.objective or encounter.objective)
    rows: list[Row] = [
        menu(draft, "Where the party deploys…", (), "party_zone"),
        menu(draft, "Where the enemy deploys…", (), "enemy_zone"),
        *[Select("Change or remove one…", parts)] * bool(parts),
        [*buttons, draft.back()],
    ]
    return Page("Zones and Skill Checks", lines, rows, Scene(encounter))


def check_page(draft: Draft, path: Path) -> Page:
    check = part(draft.encounter, path)
    if not isinstance(check, Challenge):
        raise NoSuchPart
    lines = [
        f"**{check.name}** is tried with {check.skill.title()}, from {check.hex} or beside it. "
        f"On a pass, {labels.REWARDS[check.reward]}.",
        "*It can also be a way to win, or set off a wave.*",
    ]
    rows: list[Row] = [
        menu(draft, "Its skill and reward…", path, "skill", "reward"),
        [Button("Remove", draft.ref("remove", path), ButtonStyle.danger), draft.back("zones")],
    ]
    return Page("Skill Check", lines, rows, Scene(draft.encounter))
