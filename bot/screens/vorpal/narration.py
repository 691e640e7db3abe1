"""Events as lines: one for each round of a fight, and one for each other card."""

from collections.abc import Sequence
from itertools import groupby
from typing import assert_never

from bot.screens.text import counted
from bot.screens.vorpal.words import named
from engine.vorpal import events as ev
from engine.vorpal.cards import Equipment
from engine.vorpal.combat import Blow
from engine.vorpal.state import POINTS_TO_WIN, Run

_ROUNDS_SHOWN = 5
_CARDS_SHOWN = 6


def narrate(run: Run, events: Sequence[ev.Event]) -> list[str]:
    lines: list[str] = []
    for before, event in zip([None, *events], events, strict=False):
        same_round = isinstance(before, ev.Attacked | ev.Struck) and isinstance(event, ev.Struck)
        if same_round:
            lines[-1] += f" · {_sentence(run, event)}"
        elif isinstance(event, ev.Attacked | ev.Struck):
            lines.append(f"`{event.round or 'Ambush'}` {_sentence(run, event)}")
        elif text := _sentence(run, event):
            lines.append(text)
    return lines


def recap(run: Run, events: Sequence[ev.Event]) -> list[str]:
    """The last decision's card and all that followed, with long fights and long walks cut short."""
    answers = (ev.Attacked, ev.RanAway, ev.Equipped, ev.Discarded, ev.PassedExit)
    last_answer = max((index for index, event in enumerate(events) if isinstance(event, answers)), default=0)
    start = max(
        (index for index, event in enumerate(events[:last_answer]) if isinstance(event, ev.Met)), default=0
    )
    since = events[start:]
    lines = []
    for is_dice, group in groupby(
        narrate(run, [e for e in since if not isinstance(e, ev.Met)]), lambda line: line[0] == "`"
    ):
        block, most = list(group), _ROUNDS_SHOWN if is_dice else _CARDS_SHOWN
        lines += block if len(block) <= most else [block[0], "…", *block[1 - most :]]
    return lines


def _sentence(run: Run, event: ev.Event) -> str | None:
    def card(number: int) -> str:
        return f"**{named(run.deck.cards[number])}**"

    match event:
        case ev.Met():
            return f"You come upon {card(event.card)}."
        case ev.Attacked():
            results = {Blow.MISS: "miss", Blow.HIT: "**hit**", Blow.CRITICAL: "💥 **CRITICAL**"}
            return f"You {_dice(event.dice, event.bonus)} {results[event.blow]}{_extras(event)}"
        case ev.Struck():
            result = "🩸 **hit**" if event.damage else "miss"
            return f"It {_dice(event.dice, event.bonus)} {result}{_extras(event)}"
        case ev.Broke():
            return f"🔨 Your {card(event.card)} breaks!"
        case ev.Exploded():
            return f"💥 It explodes for {event.damage}."
        case ev.Slew():
            cost = f"losing {event.health_lost} Health" if event.health_lost else "without a scratch"
            healed = f" You regain {event.healed} Health." if event.healed else ""
            return f"You slay {card(event.card)} in {counted(event.rounds, 'round')}, {cost}.{healed}"
        case ev.RanAway():
            return f"You run from {card(event.card)}, heroically."
        case ev.Equipped():
            old = "" if event.replaced is None else f" in place of {card(event.replaced)}"
            return f"You equip {card(event.card)}{old}.{_fanfare(run, event.card)}"
        case ev.Discarded():
            return f"You pocket {card(event.card)} for its points.{_fanfare(run, event.card)}"
        case ev.Rested():
            return f"You rest at {card(event.card)}" + (f": +{event.healed} Health." if event.healed else ".")
        case ev.PassedExit():
            return f"You pass an Exit, {card(event.card)}."
        case ev.Emptied():
            return "The dungeon is empty, so you take the nearest Exit."
        case ev.Ended():
            return None
        case _:
            assert_never(event)


def _fanfare(run: Run, card: int) -> str:
    piece = run.deck.cards[card]
    wins_alone = isinstance(piece, Equipment) and piece.points >= POINTS_TO_WIN
    return " 🌟 **That alone wins the quest, if you can get it out alive!**" if wins_alone else ""


def _dice(dice: tuple[int, ...], bonus: int) -> str:
    return f"[{' '.join(map(str, dice))}]{f'{bonus:+}' if bonus else ''} = {sum(dice) + bonus}"


def _extras(event: ev.Attacked | ev.Struck) -> str:
    return (f" for {event.damage}" if event.damage > 1 else "") + (", it heals" if event.regained else "")
