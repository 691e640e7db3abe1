"""What is news: the season has a new leader, or a record has been broken."""

from collections.abc import Mapping

from bot.rankings import periods
from bot.store.league import Headline
from bot.store.standings import Board, Page
from engine.core.ranking import Ladder, Measure


def leader(board: Board, season: str, page: Page, known: Headline | None, now: float) -> Headline | None:
    """Drawing level does not take the lead."""
    known = known if known and known.period == season else None
    first = [line for line in page.lines if line.place == 1 and line.merit > 0]
    if len(first) != 1:
        return known if first else None
    [line] = first
    is_new = known is None or known.user_id != line.user_id
    return Headline(*board, season, line.user_id, line.merit, line.detail, now if is_new else None)


def record(board: Board, ladder: Ladder, page: Page, known: Headline | None, now: float) -> Headline | None:
    """A board's first record breaks none, and one that creeps up game by game is news only in new hands."""
    period = periods.of_records(ladder)
    first = [line for line in page.lines if line.place == 1 and line.merit > 0]
    if not first:
        return None
    line = next((each for each in first if known and each.user_id == known.user_id), first[0])
    is_one_game = periods.measured_in(ladder, period).measure is Measure.BEST
    is_new = known and line.merit > known.merit and (is_one_game or line.user_id != known.user_id)
    return Headline(*board, period, line.user_id, line.merit, line.detail, now if is_new else None)


def held_back(found: Mapping[Board, Headline], known: Mapping[Board, Headline]) -> list[Headline]:
    """For while it is too soon to post again. What is news stays as it was, to be found again later."""
    kept = (known.get(board) if each.owed_since else each for board, each in found.items())
    return [each for each in kept if each]
