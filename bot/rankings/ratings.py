"""What one game does to its players' OpenSkill ratings.

The rating that players see rises as the model grows surer of them, which any game makes it, even a lost
one. So the model's step is taken only as far as the result allows.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import inf
from statistics import fmean

from openskill.models import PlackettLuce

from bot.rankings.tally import Tally, exact_rating
from bot.store.results import AGREED, ResultRow
from engine.core.contract import Verdict

_MODEL = PlackettLuce()
_RANKS = {Verdict.WIN: 0, Verdict.DRAW: 1, Verdict.LOSS: 2}
_CONCEDED = 3
"""Last, even if the computer that took the seat went on to win."""

_Teams = dict[tuple[int, int], list[Tally]]
"""By side and rank."""


def rate(players: Sequence[tuple[ResultRow, Tally]]) -> None:
    """Someone who quits a side that goes on to win is rated as a losing team of their own.

    A draw by agreement moves nobody, or a newcomer could climb on a stronger friend's say-so.
    """
    teams: _Teams = defaultdict(list)
    for result, tally in players:
        teams[result.side, _CONCEDED if result.conceded else _RANKS[Verdict(result.verdict)]].append(tally)
    if len(teams) < 2 or all((row.ending, row.verdict) == (AGREED, Verdict.DRAW) for row, _ in players):
        return
    before = [[_MODEL.rating(tally.mu, tally.sigma) for tally in team] for team in teams.values()]
    after = _MODEL.rate(before, ranks=[rank for _, rank in teams])
    limits = [_allowed_change(teams, side, rank) for side, rank in teams]
    for team, ratings, (least, most) in zip(teams.values(), after, limits, strict=True):
        for tally, rating in zip(team, ratings, strict=True):
            _move(tally, rating.mu, rating.sigma, least, most)


def _allowed_change(teams: _Teams, side: int, rank: int) -> tuple[float, float]:
    """A loss never gains and a win never costs. A draw goes at most halfway to the others who drew."""
    if rank >= _RANKS[Verdict.LOSS]:
        return -inf, 0
    others = [tally for key, team in teams.items() if key[0] != side and key[1] == rank for tally in team]
    if rank == _RANKS[Verdict.WIN] or not others:
        return 0, inf
    gap = fmean(tally.rating for tally in others) - fmean(tally.rating for tally in teams[side, rank])
    return min(0, gap / 2), max(0, gap / 2)


def _move(tally: Tally, mu: float, sigma: float, least: float, most: float) -> None:
    change = exact_rating(mu, sigma) - exact_rating(tally.mu, tally.sigma)
    if least <= change <= most:
        tally.mu, tally.sigma = mu, sigma
    else:
        share = (least if change < least else most) / change
        tally.mu += share * (mu - tally.mu)
        tally.sigma += share * (sigma - tally.sigma)
