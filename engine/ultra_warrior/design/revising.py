"""Making one change to a scenario, with all that follows from it."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from pydantic import ValidationError

from engine.core.model import explain
from engine.ultra_warrior.scenario_checks import MOST_IN_A_SEAT, faults
from engine.ultra_warrior.scenarios import MOST_SEATS, Force, Scenario

Seat = tuple[str, ...]


class BadChange(Exception):
    """The scenario could not be played with it. Its text says why, and is not Markdown."""


def revised(scenario: Scenario, **changes: Any) -> Scenario:
    """The seatings and the objective are worked out again, but only if what they follow from has changed."""
    try:
        after = Scenario.model_validate(dict(scenario) | changes)
    except ValidationError as error:
        raise BadChange(f"{explain(error).rpartition(': ')[2].capitalize()}.") from None
    derived: dict[str, Any] = {}
    if _line_up(after) != _line_up(scenario):
        derived["seatings"] = tuple(_seatings(after))
    if objective_of(after) != objective_of(scenario):
        derived["objective"] = objective_of(after)
    if after.handicap and all(force.side != after.handicap.side for force in after.forces):
        derived["handicap"] = None
    after = after.model_copy(update=derived)
    for fault in faults(after):
        raise BadChange(f"{fault.problem[0].upper()}{fault.problem[1:]}.")
    return after


def objective_of(scenario: Scenario) -> str:
    goal, turns = scenario.goal, scenario.turns
    if goal and scenario.tower:
        strength = scenario.tower.strength
        return f"Deal {strength} damage to the tower, then enter {goal.hex}, by the end of turn {turns}."
    if goal:
        runner = next((force.name for force in scenario.forces if force.side == goal.side), "")
        return f"{runner}'s side must reach {goal.hex} by the end of turn {turns}, or the other side wins."
    last_side = "with a working EC Suit" if scenario.suit_loss_defeats else "alive"
    way = f"The last side {last_side} wins."
    if scenario.energizer:
        way = f"Carry the Energizer off any edge of the map, or be the last side {last_side}."
    return f"{way} It is a draw after turn {turns}." if turns else way


def _line_up(scenario: Scenario) -> object:
    forces = [(force.name, force.side, force.replaces) for force in scenario.forces]
    return forces, scenario.choose_aliens, scenario.starts_drawn


def _seatings(scenario: Scenario) -> Iterator[tuple[Seat, ...]]:
    """From the fewest players who can command everyone, up to one for each warrior."""
    starters = [force for force in scenario.forces if force.start]
    size = 1 if scenario.choose_aliens else MOST_IN_A_SEAT
    by_side = [[f for f in starters if f.side == side] for side in dict.fromkeys(f.side for f in starters)]
    sides = [[side[first : first + size] for first in range(0, len(side), size)] for side in by_side]
    if sum(map(len, sides)) > MOST_SEATS:
        each = (
            "one warrior, when aliens are chosen in secret" if size == 1 else f"{size} warriors of one side"
        )
        raise BadChange(f"A table has {MOST_SEATS} seats, and each commands at most {each}.")
    if scenario.starts_drawn and len(sides) == len(starters):  # 9.7: those who have no player stay out.
        yield from (_in_turn(scenario, sides[:players]) for players in range(2, len(sides)))
    while sum(map(len, sides)) <= MOST_SEATS:
        yield _in_turn(scenario, sides)
        shared = next(((side, seat) for side in sides for seat in side if seat[1:]), None)
        if shared is None:
            return
        side, seat = shared
        side.append([seat.pop()])


def _in_turn(scenario: Scenario, sides: Sequence[Sequence[Sequence[Force]]]) -> tuple[Seat, ...]:
    """Seats alternate between the sides, and a replacement sits with the warrior whom he replaces."""
    seats = ([force.name for force in seat] for round_ in zip_longest(*sides) for seat in round_ if seat)
    return tuple((*names, *(f.name for f in scenario.forces if f.replaces in names)) for names in seats)
