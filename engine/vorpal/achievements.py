"""The runs worth telling of."""

from engine.core.achievements import Achievement, Finish
from engine.vorpal.effects import Slot
from engine.vorpal.state import POINTS_TO_WIN, Ending, State

_HOARD, _LOW_HEALTH = 4000, 3


def _won(finish: Finish) -> bool:
    return finish.won


def _fell_with_enough(finish: Finish) -> bool:
    fell = not finish.won and finish.ending != Ending.RESIGNED
    return fell and finish.scores.get("gathered", 0) >= POINTS_TO_WIN


def _has_the_laserblaster(state: State, seat: int) -> bool:
    """It is the one piece that wins on its own, and it scores from the Victory Pile too."""
    run = state.run
    cards = (run.deck.cards[card] for card in (*run.gear.values(), *run.victory_pile))
    return any(card.kind == "equipment" and card.points >= POINTS_TO_WIN for card in cards)


ACHIEVEMENTS = (
    Achievement(
        "laserblaster",
        "🔫",
        "Snicker-Snack",
        "Carry the Laserblaster out, in hand or in your Victory Pile.",
        _won,
        _has_the_laserblaster,
    ),
    Achievement(
        "no-laserblaster",
        "🪨",
        "The Hard Way",
        "Win without the Laserblaster.",
        _won,
        lambda state, seat: not _has_the_laserblaster(state, seat),
    ),
    Achievement(
        "hoard",
        "💰",
        "Dragon's Share",
        f"Carry out {_HOARD:,} points or more.",
        lambda finish: finish.won and finish.scores.get("points", 0) >= _HOARD,
    ),
    Achievement(
        "low-health",
        "🩹",
        "Crawled Out",
        f"Win with {_LOW_HEALTH} Health or less.",
        _won,
        lambda state, _: state.run.health <= _LOW_HEALTH,
    ),
    Achievement(
        "no-escapes-left",
        "🏃",
        "Nowhere Left to Run",
        "Win with no escape left.",
        _won,
        lambda state, _: state.run.escapes_left == 0,
    ),
    Achievement(
        "never-ran",
        "🦁",
        "Stood My Ground",
        "Win without once running away.",
        _won,
        lambda state, _: not state.run.defeat_pile,
    ),
    Achievement(
        "no-armor",
        "👕",
        "Dressed for Summer",
        "Win with no Armor on.",
        _won,
        lambda state, _: Slot.ARMOR not in state.run.gear,
    ),
    Achievement(
        "fell-rich", "🪦", "So Near the Door", "Fall while carrying enough points to win.", _fell_with_enough
    ),
)
