"""The sorties worth telling of. A win that the other side resigned proves none of them."""

from engine.core.achievements import Achievement, Finish
from engine.lancer.options import Difficulty
from engine.lancer.state import State
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Ending, Fate

_LOST = (Fate.WRECKED, Fate.DESTROYED, Fate.VAPORIZED)


def _cleared(finish: Finish) -> bool:
    return finish.won and finish.ladder == "missions"


def _cleared_in_earnest(finish: Finish) -> bool:
    return _cleared(finish) and finish.grade != Difficulty.EASY


def _won_the_fight(finish: Finish) -> bool:
    return (_cleared(finish) or finish.won_a_contest) and finish.ending != Ending.RESIGNED


def _mechs(state: State, seat: int) -> list[Unit]:
    return [mech for mech in state.field.mechs() if mech.seat == seat]


def _is_whole(state: State, seat: int) -> bool:
    """A rest between fights can repair Structure, so only a mission of one fight shows it."""
    whole = [
        mech.structure == mech.stats.structure and mech.fate not in _LOST for mech in _mechs(state, seat)
    ]
    return state.field.stage == 0 and bool(whole) and all(whole)


def _brought_everyone_home(state: State, seat: int) -> bool:
    """A rest between fights can rebuild a wreck, so only a mission of one fight shows it."""
    field, mechs = state.field, state.field.mechs()
    lost_one = any(mech.fate in _LOST or mech.seat in field.forfeited for mech in mechs)
    return field.stage == 0 and len({mech.seat for mech in mechs}) >= 3 and not lost_one


ACHIEVEMENTS = (
    Achievement(
        "hard-mission",
        "🎖️",
        "Against the Odds",
        "Clear a mission on hard.",
        lambda finish: _cleared(finish) and finish.grade == Difficulty.HARD,
    ),
    Achievement(
        "operation",
        "🌅",
        "Saw the Dawn",
        "Clear all three fights of Long Night.",
        lambda finish: _cleared(finish) and finish.feat == "operation",
    ),
    Achievement(
        "whole",
        "🎨",
        "Mind the Paint",
        "Clear a one-fight mission on standard or hard with all your Structure.",
        _cleared_in_earnest,
        _is_whole,
    ),
    Achievement(
        "last-structure",
        "🔩",
        "One Bolt Left",
        "Win on your last Structure.",
        _won_the_fight,
        lambda state, seat: any(
            mech.structure == 1 and mech.fate not in _LOST for mech in _mechs(state, seat)
        ),
    ),
    Achievement(
        "hot-reactor",
        "☢️",
        "Running Hot",
        "Win with your reactor down to 2 Stress or less.",
        _won_the_fight,
        lambda state, seat: any(mech.stress <= 2 and mech.fate not in _LOST for mech in _mechs(state, seat)),
    ),
    Achievement(
        "mech-lost",
        "🥾",
        "The Long Walk Home",
        "Win a fight that cost you your mech.",
        _won_the_fight,
        lambda state, seat: any(mech.fate in _LOST for mech in _mechs(state, seat)),
    ),
    Achievement(
        "squad",
        "🤝",
        "Everyone Comes Home",
        "Clear a one-fight mission on standard or hard with 3 or more players, and lose no mech or player.",
        _cleared_in_earnest,
        _brought_everyone_home,
    ),
    Achievement(
        "hard",
        "🤺",
        "Grudge Settled",
        "Beat the hard computer in a duel.",
        lambda finish: finish.beat("hard"),
    ),
)
