"""Checking a record's dice against its seed. This needs no rules, so it still works after they change."""

from typing import NamedTuple

from engine.core.dice import SeededDice
from engine.core.records import Record, RecordError, seed_hash


class DiceCheck(NamedTuple):
    draws: int
    """How many were found to follow from the seed."""
    unlogged_moves: int
    """How many moves, the set-up among them, have no list of draws to check."""


def check_seed(record: Record) -> None:
    if record.seed_hash is not None and record.seed_hash != seed_hash(str(record.seed)):
        raise RecordError("the seed does not match its hash")


def check_draws(record: Record) -> DiceCheck:
    """Raises `RecordError` at the first draw that the seed does not give, or that is out of its turn."""
    check_seed(record)
    moves = len(record.actions) + 1
    if record.seed is None or record.draws is None:
        return DiceCheck(0, moves)
    new_seeds = {later.after_actions: later.seed for later in record.later_seeds or ()}
    dice, checked, has_gap = SeededDice(str(record.seed)), 0, False
    for number, draws in enumerate(record.draws):
        if draws is None:
            has_gap = True
            dice.counters.clear()
        for place, draw in enumerate(draws or (), 1):
            if has_gap:  # The unlogged moves may have drawn from this stream any number of times.
                dice.counters.setdefault(draw.stream, draw.counter)
            dice.roll(draw.sides, draw.stream)
            if dice.draws.pop() != draw:
                raise RecordError(f"draw {place} of {move_name(number)} does not follow from the seed")
            checked += 1
        if number in new_seeds:
            dice = SeededDice(new_seeds[number], dice.counters)
    return DiceCheck(checked, moves - sum(draws is not None for draws in record.draws[:moves]))


def move_name(number: int) -> str:
    return f"action {number}" if number else "the set-up"
