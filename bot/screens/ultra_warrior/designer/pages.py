"""The designer's pages. Each shows the whole map, and fits a phone with at most four rows of controls."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from discord import ButtonStyle, Embed

from bot.screens.screen import Button, Option, Picture, Row, Screen, Select
from bot.screens.text import clip, counted, joined, listed, plain
from bot.screens.ultra_warrior import labels
from bot.screens.ultra_warrior.art import side_emoji
from bot.screens.ultra_warrior.designer.design import MOST_DESIGNS, Design, list_ref
from bot.screens.ultra_warrior.designer.edits import SWITCHES
from bot.screens.ultra_warrior.map import hex_map
from engine.core.frozen import replace
from engine.core.hexes import Hex
from engine.ultra_warrior.charts import Species, Terrain
from engine.ultra_warrior.design.conditions import Victory, prize_of, victory_of
from engine.ultra_warrior.design.warriors import PLACES
from engine.ultra_warrior.ground import SIZE, all_hexes
from engine.ultra_warrior.packs import out_of_reach
from engine.ultra_warrior.scenarios import (
    MAPS,
    MOST_SEATS,
    MOST_WARRIORS,
    SCENARIOS,
    Force,
    Scenario,
    built_in_map,
)
from engine.ultra_warrior.scenarios import scenario as built_in
from engine.ultra_warrior.setup import as_written

Page = tuple[list[str], list[Row]]

_SIDES = range(MOST_SEATS)
_GIFTS = {Species.HUMAN: "no gift", **labels.ALIEN_GIFTS, Species.CEPTEL: "12 Life Levels"}
_BRUSHES = {
    Terrain.FOREST: ("🌲", "Hides warriors and blocks fire. Two impulses to enter."),
    Terrain.WATER: ("🌊", "Cannot be entered. Frost turns it to Ice."),
    Terrain.ICE: ("🧊", "As Clear, but Heat turns it to Water."),
    Terrain.FIRE: ("🔥", "Cannot be entered. Frost puts it out."),
    Terrain.LAVA: ("🌋", "Cannot be entered. Frost cools it."),
    Terrain.CLEAR: ("🧽", "Rubs other terrain out."),
}
_VICTORIES = {
    Victory.LAST_SIDE: ("Last side alive", "A fight to the death."),
    Victory.SUIT: ("Destroy the suit", "Losing the EC Suit is losing."),
    Victory.ENERGIZER: ("Carry off the Energizer", "Its carrier gains energy, and wins at any edge."),
    Victory.TOWER: ("Destroy the tower", "For one player. It removes every warrior but the first."),
}
_PERCENTS = (90, 75, 50)


def page(design: Design, name: str = "") -> Screen:
    """One that is unknown, or whose warrior has gone, gives the first."""
    scenario = design.scenario
    match name.split("."):
        case ["warrior", number] if number.isdecimal() and int(number) < len(scenario.forces):
            lines, rows = _warrior(design, name, int(number))
        case ["terrain", brush] if brush in tuple(Terrain):
            lines, rows = _terrain(design, name, Terrain(brush))
        case ["victory"]:
            lines, rows = _victory(design, name)
        case ["handicap"]:
            lines, rows = _handicap(design, name)
        case ["more"]:
            lines, rows = _more(design, name)
        case _:
            lines, rows = _overview(design)
    embed = Embed(title=plain(scenario.title), description="\n".join(lines), colour=labels.COLOUR)
    return Screen(embed=embed.set_footer(text="Saved"), rows=rows, picture=_picture(scenario))


def listing(designs: Sequence[Design], notice: str = "") -> Screen:
    text = (
        "They follow you to every server, and are played unranked."
        if designs
        else "You have none yet. Start one from scratch, or from a built-in scenario."
    )
    embed = Embed(title=f"Your scenarios ({len(designs)} of {MOST_DESIGNS})", colour=labels.COLOUR)
    embed.description = f"{text} `/scenario import` adds one from a file."
    own = [
        Option(
            clip(d.scenario.title, 100),
            d.ref("show"),
            clip(joined(_players(d.scenario), d.scenario.objective), 100),
        )
        for d in designs
    ]
    starts = [
        Option(f"{n}. {built_in(n).title}", list_ref("new", n), built_in(n).objective) for n in SCENARIOS
    ]
    new = Select(
        "Start a new one…",
        [Option("From scratch", list_ref("new", 0), "Two warriors on open ground."), *starts],
    )
    return Screen(notice, embed, [Select("Open…", own), new] if own else [new])


def deletion_question(design: Design) -> Screen:
    buttons = [
        Button("Delete", design.ref("delete"), ButtonStyle.danger),
        Button("Keep it", design.ref("show", "more")),
    ]
    return Screen(f"Delete **{plain(design.scenario.title)}**? Games of it go on.", rows=[buttons])


def _overview(design: Design) -> Page:
    scenario = design.scenario
    lines = [f"🏁 {plain(scenario.objective)}", *(_line(scenario, force) for force in scenario.forces)]
    lines += [f"⚠️ {warning}" for warning in islice(out_of_reach(scenario), 1)]
    options = [
        Option(
            force.name,
            design.ref("show", f"warrior.{number}"),
            "Energy, suit, species, side and place",
            side_emoji(force.side),
        )
        for number, force in enumerate(scenario.forces)
    ]
    if len(scenario.forces) < MOST_WARRIORS and not scenario.tower:
        used, newcomer = _sides_of(scenario), f"warrior.{len(scenario.forces)}"
        spare = [] if scenario.goal else [side for side in _SIDES if side not in used][:1]
        options += [
            Option(
                f"Add a warrior {_joining(scenario, side)}",
                design.ref("pick", newcomer, "add", side),
                None,
                "➕",
            )
            for side in (*used, *spare)
        ]
    options += [
        Option("Terrain", design.ref("show", "terrain.forest"), "Pick a map, or paint your own", "🌲"),
        Option(
            "How to win",
            design.ref("show", "victory"),
            "The objective, the turn limit and secret aliens",
            "🏁",
        ),
        Option("Handicap", design.ref("show", "handicap"), "Even out a stronger player", "⚖️"),
        Option("Rename, share or delete", design.ref("show", "more"), "And its briefing, or a copy", "📄"),
        Option("All my scenarios", list_ref("list"), None, "📚"),
    ]
    buttons = [Button("Play", design.ref("play"), ButtonStyle.primary)]
    if not scenario.tower:
        buttons.append(Button("Play the computer", design.ref("play", "", "normal")))
    return lines, [Select("Change…", options), buttons + _undo(design, "")]


def _warrior(design: Design, here: str, number: int) -> Page:
    scenario, force = design.scenario, design.scenario.forces[number]
    species = [
        Option(
            kind.title(),
            design.ref("pick", here, "species", number, kind),
            _GIFTS[kind].capitalize(),
            None,
            kind is force.species,
        )
        for kind in Species
    ]
    moves = [
        Option(
            f"Start: {place.lower()}",
            design.ref("pick", here, "place", number, spot),
            f"In or near {spot}",
            "📍",
        )
        for place, spot in PLACES.items()
    ]
    spare = [side for side in _SIDES if side not in _sides_of(scenario)][:1]
    moves += [
        Option(
            f"Fight {_joining(scenario, side)}",
            design.ref("pick", here, "side", number, side),
            None,
            side_emoji(side),
        )
        for side in (*_sides_of(scenario), *spare)
        if side != force.side
    ]

    def ask(label: str, what: str) -> Button:
        return Button(label, design.ref("ask", here, what, number))

    lines = [_line(scenario, force)]
    if scenario.choose_aliens:
        lines.append("*His player's secret choice replaces this species.*")
    return lines, [
        Select("Species", species),
        Select("Move him, or change his side…", moves),
        [ask("Energy", "energy"), ask("Suit", "suit"), ask("Hex", "start")],
        [ask("Name", "name"), Button("Remove", design.ref("pick", "", "remove", number)), _done(design)],
    ]


def _terrain(design: Design, here: str, brush: Terrain) -> Page:
    maps = [Option(f"Terrain set-up {n}", design.ref("pick", here, "map", n), _used_in(n)) for n in MAPS]
    brushes = [
        Option(f"Brush: {kind.title()}", design.ref("show", f"terrain.{kind}"), about, emoji, kind is brush)
        for kind, (emoji, about) in _BRUSHES.items()
    ]
    lines = [
        _ground_in_words(design.scenario),
        "*Scatter adds even patches. Mirror makes the south like the north.*",
    ]
    return lines, [
        Select("Replace the whole map…", [Option("Open ground", design.ref("pick", here, "map", 0)), *maps]),
        Select("Brush", brushes),
        [
            Button("Paint…", design.ref("ask", here, "paint", brush)),
            Button("Scatter", design.ref("pick", here, "scatter", brush)),
            Button("Mirror", design.ref("pick", here, "mirror")),
        ],
        [*_undo(design, here), _done(design)],
    ]


def _victory(design: Design, here: str) -> Page:
    scenario = design.scenario
    now, sides = victory_of(scenario), _sides_of(scenario)
    ways = [
        Option(label, design.ref("pick", here, "win", way, 0), about, None, way is now)
        for way, (label, about) in _VICTORIES.items()
    ]
    ways += [
        Option(
            f"{_leader(scenario, side)}'s side races to a goal",
            design.ref("pick", here, "win", Victory.GOAL, side),
            "One other side holds it off until the turns run out.",
            None,
            now is Victory.GOAL and scenario.goal is not None and scenario.goal.side == side,
        )
        for side in sides
        if len(sides) <= 2
    ]
    on = [name for name in SWITCHES if getattr(scenario, name)]
    switches = [
        Option(
            label,
            design.ref("pick", here, "switch", name, "off" if name in on else "on"),
            about,
            "✅" if name in on else "⬜",
        )
        for name, (label, about) in SWITCHES.items()
    ]
    forms = [Button("Turns", design.ref("ask", here, "turns"))]
    lines = [f"🏁 {plain(scenario.objective)}", *(f"✅ {SWITCHES[name][0]}" for name in on)]
    if prize_of(scenario):
        forms.append(Button("Its hex", design.ref("ask", here, "prize")))
    if scenario.energizer:
        lines.insert(1, f"The Energizer lies in {scenario.energizer}.")
    if scenario.tower:
        forms.append(Button("Strength", design.ref("ask", here, "strength")))
    return lines, [
        Select("How to win", ways),
        Select("Switch on or off…", switches),
        forms,
        [*_undo(design, here), _done(design)],
    ]


def _handicap(design: Design, here: str) -> Page:
    scenario, now = design.scenario, design.scenario.handicap
    options = [Option("No handicap", design.ref("pick", here, "handicap"), selected=now is None)]
    for side in _sides_of(scenario):
        chosen = now.percent if now and now.side == side else None
        options += [
            Option(
                f"{_leader(scenario, side)}'s side at {percent}%",
                design.ref("pick", here, "handicap", side, percent),
                emoji=side_emoji(side),
                selected=percent == chosen,
            )
            for percent in sorted({*_PERCENTS, chosen or _PERCENTS[0]}, reverse=True)
        ]
    lines = [
        *(_line(scenario, force) for force in scenario.forces),
        "*One side gets a share of its energy and suits, but a Wahn's reserve stays whole. "
        "Give it to the stronger player.*",
    ]
    other = [Button("Other %", design.ref("ask", here, "percent"))] if now else []
    return lines, [Select("Handicap", options), [*other, _done(design)]]


def _more(design: Design, here: str) -> Page:
    scenario = design.scenario
    lines = [plain(clip(scenario.briefing, 200)) or "*No briefing.*", f"For {_players(scenario)}."]
    if scenario.ruleset:
        lines.append("It brings its own fire table or draw setting.")
    return lines, [
        [
            Button("Rename", design.ref("ask", here, "title")),
            Button("Briefing", design.ref("ask", here, "briefing")),
            Button("Copy", design.ref("copy")),
        ],
        [Button("Share file", design.ref("share")), Button("Delete", design.ref("confirm")), _done(design)],
    ]


def _done(design: Design) -> Button:
    return Button("Done", design.ref("show"), ButtonStyle.primary)


def _undo(design: Design, here: str) -> list[Button]:
    return [Button("Undo", design.ref("undo", here))] if design.saved.before else []


def _line(scenario: Scenario, force: Force) -> str:
    """A name needs no escaping, as it has only letters. The figures are those after any handicap."""
    actual = scenario.force(force.name)
    species = "" if force.species is Species.HUMAN else f" ({force.species.title()})"
    where = force.start or f"after {force.replaces}"
    cut = (
        f" ({scenario.handicap.percent}%)"
        if scenario.handicap and scenario.handicap.side == force.side
        else ""
    )
    figures = f"⚡{actual.energy} suit {actual.suit}{cut}"
    return f"{side_emoji(force.side)} **{force.name}**{species} {where} {figures}"


def _sides_of(scenario: Scenario) -> list[int]:
    return sorted({force.side for force in scenario.forces})


def _leader(scenario: Scenario, side: int) -> str | None:
    return next((force.name for force in scenario.forces if force.side == side), None)


def _joining(scenario: Scenario, side: int) -> str:
    leader = _leader(scenario, side)
    return f"on {leader}'s side" if leader else "on a new side"


def _players(scenario: Scenario) -> str:
    sizes = sorted(map(len, scenario.seatings))
    return counted(sizes[0], "player") if len(sizes) == 1 else f"{sizes[0]} to {sizes[-1]} players"


def _used_in(number: int) -> str:
    users = [str(n) for n in SCENARIOS if built_in(n).ground == built_in_map(number)]
    return f"As in scenario{'s' * (len(users) > 1)} {listed(users)}"


def _ground_in_words(scenario: Scenario) -> str:
    counts = Counter(map(scenario.ground.at, all_hexes()))
    laid = [
        f"{counts[kind]} {kind.title()}" for kind in Terrain if counts[kind] and kind is not Terrain.CLEAR
    ]
    return f"Hexes: {listed(laid)}." if laid else "The map is all open ground."


def _picture(scenario: Scenario) -> Picture:
    starts = [f"{force.name} starts in {force.start}." for force in scenario.forces if force.start]
    prize = [f"The objective is in {prize_of(scenario)}."] if prize_of(scenario) else []
    words = " ".join([_ground_in_words(scenario), *starts, *prize])
    # As a board shows it from far off, where counters and rulers can be read on a phone.
    corners = (Hex(1, 1), Hex(SIZE, SIZE))
    return Picture(replace(hex_map(as_written(scenario), up=False), essential=corners), words)
