"""The voyages worth telling of."""

from engine.core.achievements import Achievement, Finish
from engine.warp_lancer.card_set import Length
from engine.warp_lancer.cards import Track
from engine.warp_lancer.state import Ending, State

_LOW_HULL, _SCRATCH, _FEW_CREW, _FEW_VICTORIES = 2, 3, 2, 10


def _won(finish: Finish) -> bool:
    return finish.won


def _took_a_boss_along(state: State, seat: int) -> bool:
    battle = state.run.battle
    return state.run.final and battle is not None and any(not boss.hull for boss in battle.enemies)


ACHIEVEMENTS = (
    Achievement(
        "full-run",
        "🌌",
        "The Long Haul",
        "Win a Full Run.",
        lambda finish: finish.won and finish.ladder == Length.FULL,
    ),
    Achievement(
        "low-hull",
        "🧯",
        "Held Together by Tape",
        f"Win with {_LOW_HULL} Hull or less.",
        lambda finish: finish.won and finish.scores.get("hull", _LOW_HULL + 1) <= _LOW_HULL,
    ),
    Achievement(
        "high-hull",
        "✨",
        "Showroom Condition",
        f"Win with your Hull within {_SCRATCH} of full.",
        _won,
        lambda state, _: state.run.room(Track.HULL) <= _SCRATCH,
    ),
    Achievement(
        "few-crew",
        "💀",
        "Skeleton Crew",
        f"Win with {_FEW_CREW} Crew or fewer.",
        _won,
        lambda state, _: state.run.crew <= _FEW_CREW,
    ),
    Achievement(
        "few-victories",
        "🕊️",
        "Just Passing Through",
        f"Win a run with no more than {_FEW_VICTORIES} battles won.",
        lambda finish: finish.won and finish.scores.get("victories", _FEW_VICTORIES + 1) <= _FEW_VICTORIES,
    ),
    Achievement(
        "no-missiles",
        "🪫",
        "Empty Racks",
        "Win with no Missiles left.",
        _won,
        lambda state, _: not state.run.missiles,
    ),
    Achievement(
        "one-boss",
        "☄️",
        "Took One With Me",
        "Destroy a boss at Headquarters, and fall to the other.",
        lambda finish: not finish.won and finish.ending != Ending.RESIGNED,
        _took_a_boss_along,
    ),
)
