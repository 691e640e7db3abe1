"""Events as lines: the log has every roll, and the recap sums up the last press."""

from collections.abc import Sequence
from itertools import groupby
from typing import assert_never

from bot.screens.text import SMALL, counted
from bot.screens.vorpal.labels import VorpalScene, flavour, named
from engine.vorpal import events as ev
from engine.vorpal.cards import Card, CardId, Equipment, Monster
from engine.vorpal.combat import Blow
from engine.vorpal.state import POINTS_TO_WIN, Ending, Run

Rolled = ev.Attacked | ev.Struck
_MOST_LINES = 5
_ROLLS = ("attacked", "struck")
_BLOWS = {Blow.MISS: "miss", Blow.HIT: "**hit**", Blow.CRITICAL: "💥 **critical**"}
_MANNERS = (
    "heroically",
    "in slow motion",
    "with great dignity",
    "hair streaming",
    "citing creative differences",
)


def last_press(scene: VorpalScene) -> Sequence[ev.Event]:
    """As much of it as the table has kept."""
    return scene.events[-scene.fresh :] if scene.fresh else ()


def foes(run: Run, events: Sequence[ev.Event]) -> list[CardId]:
    """The card that was face up at each event. A roll names no monster, but the end of its fight does."""
    found, foe = [], run.face_up or 0
    for event in reversed(events):
        if event.type == "slew" or event.type == "ran-away" or event.type == "deadlocked":
            foe = event.card
        found.append(foe)
    return found[::-1]


def worth(card: Card) -> int:
    return card.points if isinstance(card, Monster | Equipment) else 0


def narrate(run: Run, events: Sequence[ev.Event]) -> list[str]:
    """One line for each round of a fight, with its arithmetic, and one for each other card."""
    lines: list[str] = []
    for before, event, foe in zip([None, *events], events, foes(run, events), strict=False):
        if isinstance(event, Rolled):
            sentence = _arithmetic(event, run.deck.cards[foe])
            if isinstance(before, Rolled) and isinstance(event, ev.Struck):
                lines[-1] += f" · {sentence}"
            else:
                lines.append(f"`{event.round or 'Ambush'}` {sentence}")
        elif isinstance(event, ev.Equipped | ev.Discarded | ev.Rested):
            lines.append(f"{_sentence(run, event)} {flavour(run.deck.cards[event.card])}".rstrip())
        elif text := _sentence(run, event):
            lines.append(text)
    return lines


def recap(scene: VorpalScene) -> list[str]:
    """The card on the table introduces itself, and a kill sums up its own fight."""
    run, events = scene.view, last_press(scene)
    slain = {event.card for event in events if event.type == "slew"}
    lines = []
    told = zip(events, foes(run, events), strict=True)
    for foe, group in groupby(told, lambda pair: pair[1] if pair[0].type in _ROLLS else None):
        if foe is None:
            lines += [_sentence(run, event) for event, _ in group if event.type != "met"]
        elif foe not in slain:
            lines.append(_rounds([event for event, _ in group], f"**{named(run.deck.cards[foe])}**"))
    lines = [line for line in lines if line]
    if len(lines) > _MOST_LINES:
        lines[2:-2] = [f"{SMALL}… {len(lines) - 4} more lines are in the Log."]
    if scene.fresh > len(events):
        lines.insert(0, f"{SMALL}Too much happened to tell. This is the end of it.")
    return lines


def _rounds(rolls: Sequence[ev.Event], foe: str) -> str:
    attacks = [roll.damage for roll in rolls if roll.type == "attacked"]
    strikes = [roll for roll in rolls if roll.type == "struck"]
    dealt, taken = sum(attacks), sum(roll.damage for roll in strikes)
    regained = sum(roll.regained for roll in rolls if roll.type == "attacked" or roll.type == "struck")
    heals = f" It regains {regained}." if regained else ""
    answer = f"hits you for **{taken}**" if taken else "misses"
    if not attacks:
        return f"{foe} {'strikes first and ' * (strikes[0].round == 0)}{answer}.{heals}"
    blow = f"hit {foe} for **{dealt}**" if dealt else f"miss {foe}"
    opening = f"In {len(attacks)} rounds you" if len(attacks) > 1 else "You"
    return f"{opening} {blow}{f', and it {answer}' if strikes else ''}.{heals}"


def _arithmetic(roll: Rolled, foe: Card) -> str:
    bonus = f"{roll.bonus:+}" if roll.bonus else ""
    total = f"[{' '.join(map(str, roll.dice))}]{bonus} = {sum(roll.dice) + roll.bonus}"
    extras = (f" for {roll.damage}" if roll.damage > 1 else "") + (", it heals" if roll.regained else "")
    if isinstance(roll, ev.Struck):
        return f"{named(foe)} {total} vs {roll.defense}: {'🩸 **hit**' if roll.damage else 'miss'}{extras}"
    assert isinstance(foe, Monster)
    return f"You {total} vs {foe.defense}: {_BLOWS[roll.blow]}{extras}"


def _sentence(run: Run, event: ev.Event) -> str:
    """Empty for a roll, and for an ending that the board's title tells."""
    cards = run.deck.cards

    def card(number: int) -> str:
        return f"**{named(cards[number])}**"

    match event:
        case ev.Met():
            return f"You come upon {card(event.card)}."
        case ev.Slew():
            spoils = f"+{worth(cards[event.card])} ⭐"
            spoils += f", -{event.health_lost} ❤️" if event.health_lost else ""
            spoils += f", +{event.healed} ❤️" if event.healed else ""
            return f"You slay {card(event.card)} in {counted(event.rounds, 'round')}: {spoils}"
        case ev.RanAway():
            return f"You run from {card(event.card)}, {_MANNERS[event.card % len(_MANNERS)]}."
        case ev.Equipped():
            old = "" if event.replaced is None else f" in place of {card(event.replaced)}"
            return f"You equip {card(event.card)}{old}: +{worth(cards[event.card])} ⭐"
        case ev.Discarded():
            return f"You keep your gear, and score {card(event.card)}: +{worth(cards[event.card])} ⭐"
        case ev.Rested():
            return f"You rest at {card(event.card)}{f': +{event.healed} ❤️' if event.healed else '.'}"
        case ev.PassedExit():
            short = "" if run.points >= POINTS_TO_WIN else f": you need {POINTS_TO_WIN} points"
            return f"You pass an Exit, {card(event.card)}{short}."
        case ev.Broke():
            return f"🔨 Your {card(event.card)} breaks!"
        case ev.Exploded():
            return f"💥 {card(event.card)} explodes as it falls, and hits you for {event.damage}."
        case ev.Deadlocked():
            return f"After {event.rounds} rounds, you and {card(event.card)} give up. It counts as a Run."
        case ev.Emptied():
            return "The dungeon is empty."
        case ev.Ended():
            left = event.ending in (Ending.VICTORY, Ending.LEFT_SHORT)
            return f"You take {card(run.face_up)}." if left and run.face_up is not None else ""
        case ev.Attacked() | ev.Struck():
            return ""
        case _:
            assert_never(event)
