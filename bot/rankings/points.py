"""League points: the strength of a result, raised by the rivals behind it.

Strength is a rate or a best, so playing more at the same level adds nothing. Only a board's top few have
rivals, so one game changes the points of a few members, however many there are.
"""

from collections.abc import Sequence

from bot.rankings.tally import LAST_GAMES, PROVISIONAL_GAMES, Tally
from bot.store.standings import StandingRow
from engine.core.ranking import Ladder, Measure

FULL_STRENGTH = 100
CONTENDERS = 11
"""How many from the top of a board are each other's rivals."""
PERCENT_A_RIVAL = 10
_WEAKEST_SKILL, _STRONGEST_SKILL = 15, 40
"""As OpenSkill's μ, which starts at 25."""
_BEST_OF_ANY_TRIES = 0.25
"""A single best game can be had by trying often enough, so it has at most this share of full strength."""


def strength(ladder: Ladder, tally: Tally) -> int:
    return round(FULL_STRENGTH * max(0, min(1, _share(ladder, tally)))) if tally.wins else 0


def points(strength: int, rivals: int) -> int:
    return strength * (100 + PERCENT_A_RIVAL * rivals) // 100


def with_rivals(best_first: Sequence[StandingRow]) -> list[StandingRow]:
    """The top rows of a board, each with the number of contenders behind it.

    Someone who has only drawn is nobody's rival, or agreeing to a draw would earn points.
    """
    rivals = [row.worth for row in best_first[:CONTENDERS] if row.scores_overall or _has_lost(row)]
    return [row._replace(rivals=sum(worth < row.worth for worth in rivals)) for row in best_first]


def _has_lost(row: StandingRow) -> bool:
    return Tally.model_validate_json(row.tally).losses > 0


def _share(ladder: Ladder, tally: Tally) -> float:
    merit, _ = tally.merit(ladder)
    match ladder.measure:
        case Measure.RATING:  # The rating itself also rises with the number of games, and μ does not.
            skill = (tally.mu - _WEAKEST_SKILL) / (_STRONGEST_SKILL - _WEAKEST_SKILL)
            return min(1, skill) * min(1, tally.wins / PROVISIONAL_GAMES)
        case Measure.AVERAGE | Measure.WIN_RATE:  # Playing on until ten runs are lucky must not pay.
            total = tally.total if ladder.measure is Measure.AVERAGE else tally.wins
            return min(merit, LAST_GAMES * _rate(total, tally.games)) / ladder.par
        case Measure.CLEARS:
            return merit / ladder.par
        case Measure.RECORD:
            hardest = max(1, len(ladder.grades) - 1)
            return max(
                (ladder.grades.index(grade) / hardest) ** 2 * _rate(wins, wins + losses)
                for grade, (wins, losses) in tally.by_grade.items()
            )
        case Measure.BEST if tally.best and ladder.scores:
            score = max(1, tally.best[1][0])
            share = ladder.par / score if ladder.scores[0].fewest else score / ladder.par
            return _BEST_OF_ANY_TRIES * min(1, share)
    return 0


def _rate(total: int, games: int) -> float:
    """A few lucky games prove little, so any short of ten count as lost."""
    return total / max(LAST_GAMES, games)
