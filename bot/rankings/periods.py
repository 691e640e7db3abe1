"""The periods that a result counts in, and how a ladder measures each."""

from bot.rankings import calendar
from bot.rankings.calendar import ALL_TIME, BEST_EVER
from bot.store.results import ResultRow
from engine.core.ranking import DAILY, Ladder, Measure

_AT_ITS_BEST = {Measure.RATING: Measure.PEAK, Measure.AVERAGE: Measure.BEST, Measure.WIN_RATE: Measure.BEST}
"""The measures that forget. The others already keep a member's best for all time."""


def of_records(ladder: Ladder) -> str:
    """The period whose first place is the server's record."""
    return BEST_EVER if ladder.measure in _AT_ITS_BEST else ALL_TIME


def measured_in(ladder: Ladder, period: str) -> Ladder:
    if period == BEST_EVER:
        return ladder._replace(measure=_AT_ITS_BEST.get(ladder.measure, ladder.measure))
    if ladder.key == DAILY and calendar.is_season(period):
        return ladder._replace(measure=Measure.TOTAL)
    return ladder


def has_league_points(ladder: str, period: str) -> bool:
    return ladder != DAILY and period != BEST_EVER


def counted(ladder: Ladder, result: ResultRow) -> list[str]:
    own = [result.period] if result.period else []
    if ladder.key == DAILY:
        return [*own, *map(calendar.season_of, own)]
    return list(dict.fromkeys([*own, ALL_TIME, of_records(ladder)]))


def read(ladder: Ladder, result: ResultRow) -> list[str]:
    """A daily's streak also needs the day before."""
    before = [calendar.days_after(result.period, -1)] if ladder.key == DAILY and result.period else []
    return [*counted(ladder, result), *before]
