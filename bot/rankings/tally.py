"""A member's running total on one board."""

import json

from pydantic import Field

from bot.store.results import ResultRow
from engine.core.contract import Verdict
from engine.core.model import Draft
from engine.core.ranking import Ladder, Measure

LAST_GAMES = 10
PROVISIONAL_GAMES = 5
FIRST_RATING, _POINTS_A_MU = 1000, 40
_WIN = 10**9
"""More than any score."""
_MOST_DAYS = 100
"""More than a month has."""


def exact_rating(mu: float, sigma: float) -> float:
    """OpenSkill's cautious estimate, so a lucky first game does not top the board."""
    return FIRST_RATING + _POINTS_A_MU * (mu - 3 * sigma)


class Tally(Draft):
    wins: int = 0
    losses: int = 0
    draws: int = 0
    streak: int = 0
    """Wins in a row."""
    best_streak: int = 0
    mu: float = 25.0
    sigma: float = 25.0 / 3
    recent: list[tuple[bool, int]] = Field(default_factory=list)
    """Whether each of the last games was won, and its score."""
    best: tuple[bool, list[int]] | None = None
    by_grade: dict[str, tuple[int, int]] = Field(default_factory=dict)
    """Wins and losses."""
    cleared: dict[str, str] = Field(default_factory=dict)
    """The highest grade of each feat."""
    days: int = 0
    """On a daily's board, how many days in a row it has been played."""
    total: int = 0
    """The first score of every win, added up."""
    peak: int = 0
    """The highest rating that a win has left."""

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def rating(self) -> int:
        return round(exact_rating(self.mu, self.sigma))

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    def count(self, ladder: Ladder, result: ResultRow) -> None:
        """All but the rating, which depends on the other players too."""
        won, lost = result.verdict == Verdict.WIN, result.verdict == Verdict.LOSS
        self.wins += won
        self.losses += lost
        self.draws += not (won or lost)
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)
        stored = json.loads(result.scores)
        scores = [stored.get(score.key, 0) for score in ladder.scores_of(won)]
        self.total += scores[0] if won and scores else 0
        match ladder.measure:
            case Measure.PEAK if won:
                self.peak = max(self.peak, self.rating)
            case Measure.AVERAGE | Measure.WIN_RATE:
                self.recent = [*self.recent, (won, scores[0] if won and scores else 0)][-LAST_GAMES:]
            case Measure.BEST if self.best is None or _worth(ladder, won, scores) > self.merit(ladder):
                self.best = won, scores
            case Measure.CLEARS if won:
                earlier = self.cleared.get(result.feat, result.grade)
                self.cleared[result.feat] = max(earlier, result.grade, key=ladder.grades.index)
            case Measure.RECORD:
                wins, losses = self.by_grade.get(result.grade, (0, 0))
                self.by_grade[result.grade] = wins + won, losses + lost

    def merit(self, ladder: Ladder) -> tuple[int, int]:
        """Highest is best, and equals share a place."""
        match ladder.measure:
            case Measure.RATING:
                return self.rating, 0
            case Measure.PEAK:
                return self.peak, 0
            case Measure.TOTAL:
                return self.wins, self.total * _MOST_DAYS + self.games
            case Measure.AVERAGE:
                return sum(score for _, score in self.recent), 0
            case Measure.WIN_RATE:
                return sum(won for won, _ in self.recent), sum(score for _, score in self.recent)
            case Measure.BEST:
                return _worth(ladder, *self.best) if self.best else (0, 0)
            case Measure.CLEARS:
                return sum(ladder.grades.index(grade) + 1 for grade in self.cleared.values()), 0
            case Measure.RECORD:
                records = [self.by_grade.get(grade, (0, 0)) for grade in ladder.grades]
                beaten = [(rank, wins - losses) for rank, (wins, losses) in enumerate(records, 1) if wins]
                return max(beaten, default=(0, 0))


def _worth(ladder: Ladder, won: bool, scores: list[int]) -> tuple[int, int]:
    named = zip(ladder.scores_of(won), scores, strict=False)
    first, second, third, *_ = *(-value if score.fewest else value for score, value in named), 0, 0, 0
    return won * _WIN + first, second * _WIN + third
