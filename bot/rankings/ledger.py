"""Adding games to one board's tallies. A finished game and a recount both go through here."""

from collections.abc import Iterable, Sequence

from bot.rankings import calendar, periods, points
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
        if (period, user_id) not in self._tallies:
            self._tallies[period, user_id] = Tally()
        return self._tallies[period, user_id]

    def add(self, game: Sequence[ResultRow]) -> None:
        people = [(result, result.user_id) for result in game if result.user_id is not None]
        for period in periods.counted(self._ladder, game[0]):
            ladder = periods.measured_in(self._ladder, period)
            if self._ladder.measure is Measure.RATING:
                rate([(result, self.tally(period, user_id)) for result, user_id in people])
            for result, user_id in people:
                tally = self.tally(period, user_id)
                tally.count(ladder, result)
                if ladder.key == DAILY and period == result.period:
                    tally.days = self.tally(calendar.days_after(period, -1), user_id).days + 1
                self._changed.add((period, user_id))

    def changed(self) -> list[tuple[str, int]]:
        """Periods and members. Those who have deleted their data weigh on ratings, but have no place."""
        return sorted(key for key in self._changed if key[1] > 0)

    def row(self, period: str, user_id: int) -> StandingRow:
        """With no rivals, since those depend on the rest of the board."""
        tally, ladder = self._tallies[period, user_id], periods.measured_in(self._ladder, period)
        strength = points.strength(ladder, tally) if periods.has_league_points(ladder.key, period) else 0
        text = tally.model_dump_json(exclude_defaults=True)
        return StandingRow(period, user_id, *tally.merit(ladder), tally.wins > 0, text, strength)
