"""What each of the designer's controls and forms does to a scenario."""

import re
from collections.abc import Sequence

from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.matching import read_hex
from bot.screens.screen import Form
from bot.screens.text import quoted
from bot.tables.table import Refusal
from engine.core.dice import Stream
from engine.core.hexes import Hex
from engine.core.letters import ordinary
from engine.files.fields import tidy
from engine.ultra_warrior.charts import Species, Terrain
from engine.ultra_warrior.design import conditions, terrain, warriors
from engine.ultra_warrior.design.conditions import Victory
from engine.ultra_warrior.design.revising import revised
from engine.ultra_warrior.ground import SIZE, all_hexes, on_map
from engine.ultra_warrior.scenarios import Force, Scenario, built_in_map

SWITCHES = {
    "sides_drawn": ("Draw sides by lot", "Otherwise the lobby shows them, and can swap them."),
    "starts_drawn": ("Draw starts by lot", "The warriors' hexes are shuffled for each game."),
    "choose_aliens": ("Choose aliens in secret", "Each player has one warrior, and picks his species."),
}
_NUMBERS = {
    "energy": ("Energy", 0, 999, "150"),
    "suit": ("EC Suit", 1, 200, "30"),
    "turns": ("Turns", 0, 30, "7, or 0 for no limit"),
    "strength": ("Tower strength", 1, 999, "72"),
    "percent": ("Percent of energy and suit", 10, 99, "80"),
}
_FORMS = {
    "title": Form("Rename", "The scenario's title, in up to 60 characters", "Ambush at the lake"),
    "briefing": Form(
        "Briefing", "A line for the lobby, or - for none", "Two rivals, and one way off the ice."
    ),
    "name": Form("Rename the warrior", "His name, in up to 16 letters", "Mordred"),
    "start": Form("Where he starts", "A hex: its column, then its row", "0412"),
    "prize": Form("Where the objective is", "A hex: its column, then its row", "1315"),
}
_AREA = re.compile(r"(\d{4})(?:[-–—](\d{4})|\+(\d\d?))?", re.ASCII)
_HOW_TO_PAINT = "Give a hex such as 0412, a block such as 0305-0810, or a patch such as 1414+2."


def form(parts: Sequence[str]) -> Form:
    match parts:
        case ["paint", brush] if brush in tuple(Terrain):
            return Form(
                f"Paint {brush.title()}",
                "Hexes, blocks (a-b) or patches (hex+radius)",
                "0412 0305-0810 1414+2",
            )
        case [what, *_] if what in _NUMBERS:
            title, least, most, example = _NUMBERS[what]
            return Form(title, f"A number from {least} to {most}", example)
        case [what, *_] if what in _FORMS:
            return _FORMS[what]
    raise Refusal(UNKNOWN_CONTROL)


def typed(scenario: Scenario, parts: Sequence[str], text: str) -> Scenario:
    match parts:
        case ["title"]:
            return revised(scenario, title=_line(text))
        case ["briefing"]:
            return revised(scenario, briefing="" if text.strip() == "-" else _line(text))
        case ["name", number]:
            return warriors.change(scenario, warrior_of(scenario, number), name=_line(text))
        case ["energy" | "suit" as track, number]:
            return warriors.change(scenario, warrior_of(scenario, number), **{track: _number(track, text)})
        case ["start", number]:
            return warriors.change(scenario, warrior_of(scenario, number), start=read_hex(text))
        case ["paint", brush]:
            return terrain.paint(scenario, _areas(text), Terrain(brush))
        case ["prize"]:
            return conditions.move_prize(scenario, read_hex(text))
        case ["turns"]:
            return revised(scenario, turns=_number("turns", text) or None)
        case ["strength"]:
            return conditions.strengthen_tower(scenario, _number("strength", text))
        case ["percent"] if scenario.handicap:
            return conditions.handicap(scenario, scenario.handicap.side, _number("percent", text))
    raise Refusal(UNKNOWN_CONTROL)


def picked(scenario: Scenario, parts: Sequence[str], luck: Stream) -> Scenario:
    match parts:
        case ["add", side]:
            return warriors.add(scenario, int(side))
        case ["remove", number]:
            return warriors.remove(scenario, warrior_of(scenario, number))
        case ["side", number, side]:
            return warriors.change(scenario, warrior_of(scenario, number), side=int(side))
        case ["species", number, species]:
            return warriors.change(scenario, warrior_of(scenario, number), species=Species(species))
        case ["place", number, near]:
            warrior = warrior_of(scenario, number)
            return warriors.change(
                scenario, warrior, start=warriors.free_hex(scenario, Hex.parse(near), warrior)
            )
        case ["map", number]:
            return terrain.lay(
                scenario, built_in_map(int(number)) if int(number) else warriors.blank().ground
            )
        case ["mirror"]:
            return terrain.mirror(scenario)
        case ["scatter", brush]:
            return terrain.scatter(scenario, Terrain(brush), luck)
        case ["win", victory, side]:
            return conditions.win_by(scenario, Victory(victory), int(side))
        case ["switch", name, state] if name in SWITCHES:
            return revised(scenario, **{name: state == "on"})
        case ["handicap", side, percent]:
            return conditions.handicap(scenario, int(side), int(percent))
        case ["handicap"]:
            return revised(scenario, handicap=None)
    raise Refusal(UNKNOWN_CONTROL)


def warrior_of(scenario: Scenario, number: str) -> Force:
    if not number.isdecimal() or int(number) >= len(scenario.forces):
        raise Refusal(UNKNOWN_CONTROL)
    return scenario.forces[int(number)]


def _line(text: str) -> str:
    """As a file's text is read, so that sharing the scenario changes nothing."""
    line: str = tidy("", text, (), keeps_case=True)
    if not line:
        raise Refusal("That is empty, so nothing was changed.")
    return line


def _number(what: str, text: str) -> int:
    title, least, most, _ = _NUMBERS[what]
    digits = ordinary(text).strip().removesuffix("%").strip()
    if not (digits.isdecimal() and least <= int(digits) <= most):
        raise Refusal(f"{title} is a whole number from {least} to {most}, and {quoted(text)} is not.")
    return int(digits)


def _areas(text: str) -> set[Hex]:
    spots: set[Hex] = set()
    joined_up = re.sub(r"\s*([-–—+])\s*", r"\1", ordinary(text))
    for word in filter(None, re.split(r"[\s,;]+", joined_up)):
        found = _AREA.fullmatch(word)
        if found is None:
            raise Refusal(f"I cannot read {quoted(word)}. {_HOW_TO_PAINT}")
        first, last = Hex.parse(found[1]), Hex.parse(found[2] or found[1])
        if not (on_map(first) and on_map(last)):
            raise Refusal(f"{quoted(word)} is off the map, which runs from 0101 to {SIZE}{SIZE}.")
        columns, rows = (range(min(ends), max(ends) + 1) for ends in zip(first, last, strict=True))
        spots.update(Hex(column, row) for column in columns for row in rows)
        spots.update(spot for spot in all_hexes() if found[3] and spot.distance(first) <= int(found[3]))
    if not spots:
        raise Refusal(_HOW_TO_PAINT)
    return spots
