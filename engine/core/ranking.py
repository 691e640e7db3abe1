"""How a game says which leaderboard a result counts on, and what that board is ordered by."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

Lineup = Sequence[str | None]
"""By seat, without the house's: a computer's level, or None for a person."""
_EDITION = "@"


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
    PEAK = "peak"
    """The highest rating reached by a win. It is how a rated ladder's best-ever board is measured."""
    TOTAL = "total"
    """Wins, then their first scores added up, then games. It is how a month of dailies is measured."""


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
    par: int = 10
    """The figure that earns the most league points: the board's own, or under `BEST` its first score."""

    def scores_of(self, won: bool) -> tuple[Score, ...]:
        return self.scores if won else self.progress

    def of_edition(self, name: str) -> "Ladder":
        """The same ladder for a server's own edition of the game. The title then holds a user's text."""
        return self._replace(key=f"{self.key}{_EDITION}{name}", title=f"{self.title} · {name}")


def base_of(key: str) -> str:
    """The key of the game's own ladder, for that ladder or any edition of it."""
    return key.partition(_EDITION)[0]


def edition_of(key: str) -> str:
    """Empty for a game's own ladder."""
    return key.partition(_EDITION)[2]


def find_ladder(ladders: Sequence[Ladder], key: str) -> Ladder | None:
    base = next((ladder for ladder in ladders if ladder.key == base_of(key)), None)
    return base.of_edition(edition_of(key)) if base and edition_of(key) else base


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
