"""Adding games to one board's tallies. A finished game and a recount both go through here."""

from collections.abc import Iterable, Sequence

from bot.rankings import calendar
from bot.rankings.calendar import ALL_TIME
from bot.rankings.ratings import rate
from bot.rankings.tally import Tally
from bot.store.results import ResultRow
from bot.store.standings import StandingRow
from engine.core.ranking import DAILY, Ladder, Measure


class Ledger:
    def __init__(self, ladder: Ladder, stored: Iterable[StandingRow] = ()) -> None:
        self._ladder = ladder
        self._tallies = {(row.period, row.user_id): Tally.model_validate_json(row.tally) for row in stored}
        self._changed: set[tuple[str, int]] = set()

    def tally(self, period: str, user_id: int) -> Tally:
        return self._tallies.setdefault((period, user_id), Tally())

    def add(self, game: Sequence[ResultRow]) -> None:
        people = [(result, result.user_id) for result in game if result.user_id is not None]
        for period in periods_counted(game[0]):
            players = [(result, self.tally(period, user_id)) for result, user_id in people]
            if self._ladder.measure is Measure.RATING:
                rate(players)
            for result, user_id in people:
                tally = self.tally(period, user_id)
                tally.count(self._ladder, result)
                if self._ladder.key == DAILY:
                    tally.days = self.tally(calendar.days_after(period, -1), user_id).days + 1
                self._changed.add((period, user_id))

    def changes(self) -> list[StandingRow]:
        """Those who have deleted their data still weigh on their opponents' ratings, but have no place."""
        rows = []
        for period, user_id in sorted(self._changed):
            tally = self._tallies[period, user_id]
            scores = tally.wins > 0 and self._ladder.measure is not Measure.RECORD
            text = tally.model_dump_json(exclude_defaults=True)
            rows.append(StandingRow(period, user_id, *tally.merit(self._ladder), scores, text))
        return [row for row in rows if row.user_id > 0]


def periods_counted(result: ResultRow) -> list[str]:
    own = [result.period] if result.period else []
    return own if result.ladder == DAILY else [*own, ALL_TIME]


def periods_read(result: ResultRow) -> list[str]:
    """A daily's streak also needs the day before."""
    before = [calendar.days_after(result.period, -1)] if result.ladder == DAILY and result.period else []
    return [*periods_counted(result), *before]
