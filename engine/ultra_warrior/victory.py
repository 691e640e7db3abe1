"""Victory conditions (9.1 to 9.8), and the house rulings that end a game which nobody can win."""

from engine.core.hexes import Hex
from engine.core.paths import cheapest_route
from engine.ultra_warrior.ground import steps_to_edge
from engine.ultra_warrior.play import Play
from engine.ultra_warrior.state import Battlefield, Ending, Result, Status, Warrior

QUIET_TURNS = 8
LAST_TURN = 30
LAST_TURN_WITHOUT_DRAWS = 100
"""Computers and standing orders never tire, so even a game with no house draws has to stop somewhere."""


def result_now(play: Play) -> Result | None:
    """The endings that can come in the middle of a turn."""
    field = play.field
    goal, energizer = field.scenario.goal, field.energizer
    for warrior in field.warriors.values():
        if energizer and warrior.status is Status.ESCAPED:
            return Result(ending=Ending.ESCAPED, winner=warrior.side)
        if goal and warrior.hex == goal.hex and warrior.side == goal.side and warrior.active:
            return Result(ending=Ending.GOAL_REACHED, winner=warrior.side)
    return _last_side_left(play) or _exhaustion(play)


def result_at_turn_end(field: Battlefield) -> Result | None:
    ending, last_turn = deadline(field)
    if field.turn < last_turn:
        return None
    return Result(ending=ending, winner=_defenders(field))


def deadline(field: Battlefield) -> tuple[Ending, int]:
    """How and after which turn the game ends if nothing more happens."""
    if field.scenario.turns:
        return Ending.OUT_OF_TIME, field.scenario.turns
    if not field.scenario.house_draws:
        return Ending.TURN_LIMIT, LAST_TURN_WITHOUT_DRAWS
    if field.eventful_turn + QUIET_TURNS < LAST_TURN:
        return Ending.STALEMATE, field.eventful_turn + QUIET_TURNS
    return Ending.TURN_LIMIT, LAST_TURN


def _defenders(field: Battlefield) -> int | None:
    """The side that wins by keeping the other from its goal."""
    goal = field.scenario.goal
    return next((w.side for w in field.warriors.values() if goal and w.side != goal.side), None)


def _sides_fighting_on(play: Play) -> set[int]:
    field, sides = play.field, set()
    goal, needs_suit = field.scenario.goal, field.scenario.suit_loss_defeats
    for warrior in field.warriors.values():
        if goal and warrior.side != goal.side:  # 9.3: the clock can win for dead pursuers.
            if warrior.seat not in field.forfeited:
                sides.add(warrior.side)
        elif warrior.active and (not needs_suit or play.sheets[warrior.name].suit.now):
            sides.add(warrior.side)
    return sides


def _last_side_left(play: Play) -> Result | None:
    field, sides = play.field, _sides_fighting_on(play)
    if len(sides) > (0 if field.scenario.tower else 1):
        return None
    beaten = [warrior for warrior in field.warriors.values() if warrior.side not in sides]
    if any(warrior.active for warrior in beaten):
        ending = Ending.SUIT_DESTROYED
    elif any(event.type == "forfeited" for event in play.events):
        ending = Ending.FORFEIT
    else:
        ending = Ending.ELIMINATION
    return Result(ending=ending, winner=min(sides, default=None))


def _exhaustion(play: Play) -> Result | None:
    """A draw once nobody has a weapon, an objective within reach, or harmful ground underfoot."""
    field = play.field
    if field.scenario.turns or not field.scenario.house_draws:
        return None
    dart_energy = field.chart.dart.energy
    for warrior in field.warriors.values():
        if warrior.darts and warrior.active and not dart_energy:
            return None
    survivors = field.active()
    if any(field.ground.harms(w.hex) or w.hex in field.refills or _can_escape(field, w) for w in survivors):
        return None
    play.revealed = True  # From here on the answer depends on the sheets.
    recharging = field.carrier and play.sheets[field.carrier].suit.now
    if recharging or any(play.sheets[warrior.name].energy.now for warrior in survivors):
        return None
    return Result(ending=Ending.EXHAUSTED)


def _can_escape(field: Battlefield, warrior: Warrior) -> bool:
    prize: Hex | None = field.energizer
    if prize is None or field.carrier not in (None, warrior.name):
        return False
    return bool(
        cheapest_route(warrior.hex, prize.distance, field.entry_cost)
        and cheapest_route(prize, steps_to_edge, field.entry_cost)
    )
