"""Events as lines: one for each round of a fight, and one for each other card."""

from collections.abc import Sequence
from itertools import groupby
from typing import assert_never

from bot.screens.text import SMALL, counted, plain
from bot.screens.vorpal.labels import named
from engine.vorpal import events as ev
from engine.vorpal.cards import Equipment, Monster
from engine.vorpal.combat import Blow
from engine.vorpal.state import POINTS_TO_WIN, Ending, Run

_ROUNDS_SHOWN = 4
_CARDS_SHOWN = 6
_ANSWERS = (ev.Attacked, ev.RanAway, ev.Equipped, ev.Discarded, ev.PassedExit)
_MANNERS = (
    "heroically",
    "in slow motion",
    "with great dignity",
    "hair streaming",
    "citing creative differences",
)


def narrate(run: Run, events: Sequence[ev.Event]) -> list[str]:
    lines: list[str] = []
    for before, event in zip([None, *events], events, strict=False):
        if isinstance(before, ev.Attacked | ev.Struck) and isinstance(event, ev.Struck):
            lines[-1] += f" · {_sentence(run, event)}"
        elif isinstance(event, ev.Attacked | ev.Struck):
            lines.append(f"`{event.round or 'Ambush'}` {_sentence(run, event)}")
        elif text := _sentence(run, event):
            lines.append(text)
    return lines


def recap(run: Run, events: Sequence[ev.Event]) -> list[str]:
    """The last decision's card and all that followed, with long fights and long walks cut short."""
    answered = next((n for n in reversed(range(len(events))) if isinstance(events[n], _ANSWERS)), 0)
    if run.ending and len(events) > 1 and isinstance(events[-2], ev.Met):
        answered = len(events)
    start = next((n for n in reversed(range(answered)) if isinstance(events[n], ev.Met)), 0)
    since = zip(events[start:], [*events[start + 1 :], None], strict=False)
    # The card itself introduces what was met, unless it strikes first.
    told = [event for event, after in since if not isinstance(event, ev.Met) or isinstance(after, ev.Struck)]
    lines = []
    for is_dice, group in groupby(narrate(run, told), lambda line: line.startswith("`")):
        block = list(group)
        if is_dice:
            lines += [SMALL + line for line in ["…"] * (len(block) > _ROUNDS_SHOWN) + block[-_ROUNDS_SHOWN:]]
        else:
            lines += (
                block if len(block) <= _CARDS_SHOWN + 1 else [*block[:2], "…", *block[2 - _CARDS_SHOWN :]]
            )
    return lines


def _sentence(run: Run, event: ev.Event) -> str | None:
    def card(number: int) -> str:
        return f"**{named(run.deck.cards[number])}**"

    def worth(number: int) -> str:
        found = run.deck.cards[number]
        return f"+{found.points if isinstance(found, Monster | Equipment) else 0} ⭐"

    def flavour(number: int) -> str:
        text = run.deck.cards[number].flavour
        return f" *{plain(text)}*" if text else ""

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
            changes = [f"-{event.health_lost} ❤️"] * bool(event.health_lost) + [f"+{event.healed} ❤️"] * bool(
                event.healed
            )
            spoils = ", ".join([worth(event.card), *changes])
            return f"You slay {card(event.card)} in {counted(event.rounds, 'round')}: {spoils}"
        case ev.RanAway():
            return f"You run from {card(event.card)}, {_MANNERS[event.card % len(_MANNERS)]}."
        case ev.Deadlocked():
            return f"After {event.rounds} rounds, you and {card(event.card)} give up. It counts as an escape."
        case ev.Equipped():
            old = "" if event.replaced is None else f" in place of {card(event.replaced)}"
            return f"You equip {card(event.card)}{old}: {worth(event.card)}{flavour(event.card)}"
        case ev.Discarded():
            spoils = worth(event.card) + flavour(event.card)
            return f"You keep your own gear, and pocket {card(event.card)}: {spoils}"
        case ev.Rested():
            healed = f": +{event.healed} ❤️" if event.healed else "."
            return f"You rest at {card(event.card)}{healed}{flavour(event.card)}"
        case ev.PassedExit():
            short = "" if run.points >= POINTS_TO_WIN else f": you need {POINTS_TO_WIN} points"
            return f"You pass an Exit, {card(event.card)}{short}."
        case ev.Emptied():
            return "The dungeon is empty."
        case ev.Ended():
            left = event.ending in (Ending.VICTORY, Ending.LEFT_SHORT)
            return f"You take {card(run.face_up)}." if left and run.face_up is not None else None
        case _:
            assert_never(event)


def _dice(dice: tuple[int, ...], bonus: int) -> str:
    return f"[{' '.join(map(str, dice))}]{f'{bonus:+}' if bonus else ''} = {sum(dice) + bonus}"


def _extras(event: ev.Attacked | ev.Struck) -> str:
    return (f" for {event.damage}" if event.damage > 1 else "") + (", it heals" if event.regained else "")
