"""How a game says which leaderboard a result counts on, and what that board is ordered by."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

Lineup = Sequence[str | None]
"""By seat, without the house's: a computer's level, or None for a person."""


class Measure(StrEnum):
    RATING = "rating"
    """OpenSkill."""
    AVERAGE = "average"
    """The first score, over the last few games."""
    WIN_RATE = "win-rate"
    """Over the last few games, then the first score of those that were won."""
    BEST = "best"
    """The best single game: a win, then each of its scores in turn."""
    CLEARS = "clears"
    """Each feat counts once, for the highest grade at which it was won."""
    RECORD = "record"
    """The highest grade beaten, then wins less losses at that grade."""


class Score(NamedTuple):
    key: str
    """In `Standing.scores`."""
    wording: str
    """With `{}` for the number."""
    fewest: bool = False
    names: tuple[tuple[int, str], ...] = ()
    """Values that are shown by a name, in place of the wording."""


class Ladder(NamedTuple):
    """One of a game's leaderboards."""

    key: str
    """Stored with results, so it never changes."""
    title: str
    measure: Measure
    scores: tuple[Score, ...] = ()
    """What wins are ordered by. At most three."""
    grades: tuple[str, ...] = ()
    """Easiest first."""
    progress: tuple[Score, ...] = ()
    """What losses are ordered by, under `BEST`. At most three.

    Taken in turn, they must never fall as a game goes on, or resigning would beat playing on.
    """

    def scores_of(self, won: bool) -> tuple[Score, ...]:
        return self.scores if won else self.progress


class Placing(NamedTuple):
    ladder: Ladder
    grade: str = ""
    feat: str = ""


class Unranked(NamedTuple):
    reason: str
    """It follows the word "because"."""


DAILY = "daily"
"""The key of a game's ladder for the daily challenge."""
RATED = Ladder("rated", "Between people", Measure.RATING)
AGAINST_COMPUTER = Ladder(
    "computer", "Against the computer", Measure.RECORD, grades=("random", "easy", "normal", "hard")
)


def contest(lineup: Lineup, sides: Sequence[int]) -> Placing | Unranked:
    """For a game between even forces: `RATED` among people, and `AGAINST_COMPUTER` for one alone."""
    levels, teams = {level for level in lineup if level}, set(Counter(sides).values())
    if not levels:
        # OpenSkill adds up a team's skill, so it would take the smaller team's every win for an upset.
        return Placing(RATED) if len(teams) == 1 else Unranked("its teams differ in size")
    if lineup.count(None) == 1 and teams == {1} and len(levels) == 1:
        return Placing(AGAINST_COMPUTER, grade=levels.pop())
    return Unranked("a computer plays beside people")
