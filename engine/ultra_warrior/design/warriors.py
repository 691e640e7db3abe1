"""Who fights, and where each starts."""

from typing import Any

from engine.core.hexes import Hex
from engine.ultra_warrior.design.revising import BadChange, revised
from engine.ultra_warrior.ground import SIZE, Ground, all_hexes
from engine.ultra_warrior.scenarios import MOST_WARRIORS, Force, Scenario

PLACES = {
    "North": Hex(14, 1),
    "South": Hex(15, 28),
    "West": Hex(1, 14),
    "East": Hex(28, 15),
    "North-west": Hex(1, 1),
    "North-east": Hex(28, 1),
    "South-west": Hex(1, 28),
    "South-east": Hex(28, 28),
    "Just north of the middle": Hex(14, 10),
    "Just south of the middle": Hex(15, 19),
}
MIDDLE = Hex(13, 15)
"""It is as far from North as from South, where a new scenario's warriors start."""
_NAMES = ("Azure", "Ruby", "Topaz", "Ember", "Jade", "Onyx", "Pearl")
_USUAL_ENERGY = 150


def blank() -> Scenario:
    """Two warriors, evenly placed on open ground."""
    forces = tuple(
        Force(name=_NAMES[side], side=side, energy=_USUAL_ENERGY, start=PLACES[place])
        for side, place in enumerate(("South", "North"))
    )
    return Scenario(
        title="My scenario",
        briefing="",
        objective="The last side alive wins.",
        ground=Ground(rows=("." * SIZE,) * SIZE),
        forces=forces,
        seatings=(tuple((force.name,) for force in forces),),
        sides_drawn=True,
    )


def free_hex(scenario: Scenario, near: Hex, mover: Force | None = None) -> Hex:
    """The nearest that can be entered, and has no other start or objective in it."""
    taken = set(marked_hexes(scenario)) - {mover and mover.start}
    free = (spot for spot in all_hexes() if spot not in taken and not scenario.ground.harms(spot))
    found = min(free, key=near.distance, default=None)
    if found is None:
        raise BadChange("The map has no free ground left to stand on.")
    return found


def marked_hexes(scenario: Scenario) -> list[Hex]:
    """The starts and objectives."""
    spots = (
        *(force.start for force in scenario.forces),
        scenario.goal and scenario.goal.hex,
        scenario.energizer,
    )
    return [spot for spot in spots if spot]


def recruit(scenario: Scenario, side: int) -> Force:
    """A new warrior: beside his side if it has anyone, and otherwise as far from everyone as can be."""
    names = {force.name.casefold() for force in scenario.forces}
    friend = next((force for force in scenario.forces if force.side == side and force.start), None)
    others = marked_hexes(scenario)
    apart = max(PLACES.values(), key=lambda place: min(map(place.distance, others)))
    return Force(
        name=next(name for name in _NAMES if name.casefold() not in names),
        side=side,
        energy=(friend or scenario.forces[0]).energy,
        start=free_hex(scenario, friend.start if friend and friend.start else apart),
    )


def add(scenario: Scenario, side: int) -> Scenario:
    if len(scenario.forces) >= MOST_WARRIORS:
        raise BadChange(f"A scenario has at most {MOST_WARRIORS} warriors.")
    return revised(scenario, forces=(*scenario.forces, recruit(scenario, side)))


def remove(scenario: Scenario, warrior: Force) -> Scenario:
    """His replacement, if he has one, starts in his place."""
    if len(scenario.forces) == 1:
        raise BadChange("A scenario needs a warrior.")
    others = (force for force in scenario.forces if force is not warrior)
    forces = (
        starting_in(force, warrior.start) if force.replaces == warrior.name else force for force in others
    )
    return revised(scenario, forces=tuple(forces))


def change(scenario: Scenario, warrior: Force, **changes: Any) -> Scenario:
    """A replacement who is given a start is one no longer."""
    own = dict(starting_in(warrior, changes["start"]) if "start" in changes else warrior) | changes
    forces = [
        own
        if force is warrior
        else dict(force) | ({"replaces": own["name"]} if force.replaces == warrior.name else {})
        for force in scenario.forces
    ]
    return revised(scenario, forces=forces)


def starting_in(warrior: Force, start: Hex | None) -> Force:
    return warrior.model_copy(update={"start": start, "replaces": None, "keeps_away": 0})
