"""What a scenario must hold to, beyond the types of its fields, for the rules to play it to an end."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.core.hexes import Hex
from engine.core.letters import is_mark
from engine.ultra_warrior.ground import all_hexes
from engine.ultra_warrior.scenarios import MOST_SEATS, TOWER, Force, Scenario

_BETWEEN_WORDS = " -'’·・゠‐־׳״་፡"
"""Spaces, hyphens and apostrophes, and what other scripts write in their place."""
_SPARE_HEXES = 100
MOST_IN_A_SEAT = 2
"""Each has a menu of orders, and a sheet has room for no more."""


class Fault(NamedTuple):
    entry: str
    field: str
    problem: str


def faults(scenario: Scenario) -> Iterator[Fault]:
    """Only the first is sure to make sense, as each check relies on those before it."""
    for number, force in enumerate(scenario.forces):
        entry = f'forces[{number + 1}] "{force.name}"'
        earlier = scenario.forces[:number]
        if problem := _name_problem(force.name, earlier):
            yield Fault(entry, "name", problem)
        if force.start and (problem := _start_problem(scenario, force.start, earlier)):
            yield Fault(entry, "start", problem)
        if force.replaces and (problem := _replacement_problem(scenario, force, earlier)):
            yield Fault(entry, "replaces", problem)
    yield from _objective_faults(scenario)
    sizes = sorted(len(seating) for seating in scenario.seatings)
    if sizes != list(range(sizes[0], sizes[0] + len(sizes))) or sizes[0] < 1 or sizes[-1] > MOST_SEATS:
        yield Fault("", "seatings", f"give one for each number of players, with no gap, up to {MOST_SEATS}")
    for number, seating in enumerate(scenario.seatings, 1):
        if problem := _seating_problem(scenario, seating):
            yield Fault("", f"seatings[{number}]", problem)


def _name_problem(name: str, earlier: tuple[Force, ...]) -> str | None:
    """A name is typed in commands, where a digit means a hex, and is shown in Markdown as it is."""
    if not name[0].isalpha() or not all(
        char.isalpha() or is_mark(char) or char in _BETWEEN_WORDS for char in name
    ):
        return "a name starts with a letter, and has only letters, spaces, hyphens and apostrophes"
    if _letters(name) in {_letters(other) for other in (TOWER, *(force.name for force in earlier))}:
        return "another warrior or the tower has this name"
    return None


def _letters(name: str) -> str:
    return "".join(char for char in name.casefold() if char.isalpha() or is_mark(char))


def _start_problem(scenario: Scenario, start: Hex, earlier: tuple[Force, ...]) -> str | None:
    if scenario.ground.harms(start):
        return f"{start} is {scenario.ground.at(start).title()}, where nobody can stand"
    if scenario.goal and start == scenario.goal.hex:
        return f"{start} is the goal"
    return f"another warrior starts in {start}" if any(other.start == start for other in earlier) else None


def _replacement_problem(scenario: Scenario, force: Force, earlier: tuple[Force, ...]) -> str | None:
    """9.3. Anyone but a pursuer would lose with his side before he could arrive."""
    fallen = next((other for other in scenario.forces if other.name == force.replaces), None)
    if fallen is None or fallen.start is None or fallen.side != force.side:
        return "name a warrior of the same side who has a start"
    if scenario.goal is None or scenario.goal.side == force.side:
        return "only the side that defends a goal may have a replacement"
    if any(other.replaces for other in earlier):
        return "a scenario may have one replacement"
    if scenario.starts_drawn or scenario.choose_aliens:
        return "a replacement cannot go with starts_drawn or choose_aliens"
    enemies = sum(other.side != force.side for other in scenario.forces)
    barred = enemies * 3 * force.keeps_away * (force.keeps_away - 1)
    if sum(not scenario.ground.harms(spot) for spot in all_hexes()) < barred + _SPARE_HEXES:
        return "the map has too little ground to be sure of a hex to arrive in; add some, or lower keeps_away"
    return None


def _objective_faults(scenario: Scenario) -> Iterator[Fault]:
    goal, tower, sides = scenario.goal, scenario.tower, {force.side for force in scenario.forces}
    if tower and (goal is None or goal.hex != tower.hex):
        yield Fault("tower", "hex", "a tower stands on the goal, so give a goal with the same hex")
    if tower and len(scenario.forces) > 1:
        yield Fault("", "tower", "a tower faces one warrior alone")
    if goal and goal.side not in sides:
        yield Fault("goal", "side", f"no warrior is on side {goal.side}")
    if scenario.handicap and scenario.handicap.side not in sides:
        yield Fault("handicap", "side", f"no warrior is on side {scenario.handicap.side}")
    if goal and not scenario.turns:
        yield Fault("", "turns", "a goal needs a number of turns to reach it in")
    if goal and len(sides) > 2:
        yield Fault("", "goal", "a goal has one side to reach it, and one to defend it")
    if goal and scenario.energizer:
        yield Fault("", "energizer", "a scenario has a goal or the Energizer, not both")
    for field, spot in (("goal", goal and goal.hex), ("energizer", scenario.energizer)):
        if spot and scenario.ground.harms(spot):
            yield Fault("", field, f"{spot} is {scenario.ground.at(spot).title()}, which nobody can enter")


def _seating_problem(scenario: Scenario, seating: tuple[tuple[str, ...], ...]) -> str | None:
    forces = {force.name: force for force in scenario.forces}
    names = [name for seat in seating for name in seat]
    if unknown := [name for name in names if name not in forces]:
        return f'there is no warrior called "{unknown[0]}"'
    if len(set(names)) < len(names):
        return "a warrior has two seats"
    if any(len({forces[name].side for name in seat}) != 1 for seat in seating):
        return "each seat commands at least one warrior, and all of one side"
    if any(sum(not forces[name].replaces for name in seat) > MOST_IN_A_SEAT for seat in seating):
        return f"a seat commands at most {MOST_IN_A_SEAT} warriors, and a replacement"
    if scenario.choose_aliens and len(names) > len(seating):
        return "with choose_aliens, each seat commands one warrior"
    if any(forces[name].replaces not in (None, *seat) for seat in seating for name in seat):
        return "a replacement shares a seat with the warrior whom he replaces"
    if len({forces[name].side for name in names}) < 2 and not scenario.tower:
        return "it takes two sides, or a tower"
    return None
