"""How a scenario is won, and its handicap."""

from enum import StrEnum
from typing import Any

from engine.core.hexes import Hex
from engine.ultra_warrior.design.revising import BadChange, revised
from engine.ultra_warrior.design.warriors import MIDDLE, free_hex, recruit, starting_in
from engine.ultra_warrior.scenarios import Force, Scenario

_TURNS = 7
_TOWER = {"strength": 72, "fires_on": (2, 4, 6)}


class Victory(StrEnum):
    LAST_SIDE = "last"
    SUIT = "suit"
    ENERGIZER = "energizer"
    GOAL = "goal"
    TOWER = "tower"


def victory_of(scenario: Scenario) -> Victory:
    if scenario.goal:
        return Victory.TOWER if scenario.tower else Victory.GOAL
    if scenario.energizer:
        return Victory.ENERGIZER
    return Victory.SUIT if scenario.suit_loss_defeats else Victory.LAST_SIDE


def prize_of(scenario: Scenario) -> Hex | None:
    return scenario.goal.hex if scenario.goal else scenario.energizer


def win_by(scenario: Scenario, victory: Victory, side: int = 0) -> Scenario:
    """`side` is the one that has a goal to reach."""
    if victory is victory_of(scenario) and not (
        scenario.goal and victory is Victory.GOAL and scenario.goal.side != side
    ):
        return scenario
    forces, prize = _forces_for(scenario, victory), prize_of(scenario) or free_hex(scenario, MIDDLE)
    is_race = victory in (Victory.GOAL, Victory.TOWER)
    if is_race and any(force.start == prize for force in forces):
        prize = free_hex(scenario, prize)
    return revised(
        scenario,
        forces=forces,
        suit_loss_defeats=victory is Victory.SUIT,
        energizer=prize if victory is Victory.ENERGIZER else None,
        goal={"hex": prize, "side": forces[0].side if victory is Victory.TOWER else side}
        if is_race
        else None,
        tower={"hex": prize, **_TOWER} if victory is Victory.TOWER else None,
        turns=(scenario.turns or _TURNS) if is_race else None if scenario.goal else scenario.turns,
        sides_drawn=scenario.sides_drawn and not is_race,
    )


def move_prize(scenario: Scenario, spot: Hex) -> Scenario:
    if prize_of(scenario) is None:
        raise BadChange("This scenario has no goal, tower or Energizer to place.")
    moved: dict[str, Any] = {"energizer": scenario.energizer and spot}
    for name, part in (("goal", scenario.goal), ("tower", scenario.tower)):
        moved[name] = part and dict(part) | {"hex": spot}
    return revised(scenario, **moved)


def strengthen_tower(scenario: Scenario, strength: int) -> Scenario:
    if scenario.tower is None:
        raise BadChange("This scenario has no tower.")
    return revised(scenario, tower=dict(scenario.tower) | {"strength": strength})


def handicap(scenario: Scenario, side: int, percent: int) -> Scenario:
    """A handicap is meant for one of the players, so sides are then chosen and not drawn."""
    return revised(scenario, handicap={"side": side, "percent": percent}, sides_drawn=False)


def _forces_for(scenario: Scenario, victory: Victory) -> tuple[Force, ...]:
    """A tower faces one warrior, who needs an enemy once it is gone. A replacement only fits the old goal."""
    if victory is Victory.TOWER:
        return (next(force for force in scenario.forces if force.start),)
    if scenario.tower:
        return (*scenario.forces, recruit(scenario, int(not scenario.forces[0].side)))
    return tuple(
        starting_in(force, free_hex(scenario, scenario.force(force.replaces).start or MIDDLE))
        if force.replaces
        else force
        for force in scenario.forces
    )
