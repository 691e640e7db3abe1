"""A server's day of the daily challenge: when it ends, its seeds, and who has had their attempt."""

import hmac
from collections.abc import Callable

from bot.rankings import calendar
from bot.rankings.tally import Tally
from bot.store import days, guilds
from bot.store.database import Database
from bot.store.days import Day
from bot.store.standings import StandingStore

_SHORTEST_DAY = 12 * 3600
_CATCHING_UP = 3 * 86400
"""After the longest move east, 26 hours, days of the shortest length reach the calendar within this."""


async def today(database: Database, guild_id: int, now: float, new_secret: Callable[[], str]) -> Day:
    """A day that has begun keeps its end, and no date comes twice, whatever becomes of the time zone."""
    day = await days.latest(database, guild_id)
    if day and _is_running(day, now):
        return day
    async with database.transaction() as connection:
        zone = (await guilds.lock(database, connection, guild_id)).zone
        last = await days.read(connection, guild_id)
        if last and _is_running(last, now):  # Someone else began it first.
            return last
        day = Day(guild_id, *date_and_end(last, zone, now), new_secret())
        await days.begin(database, connection, day)
    return day


def date_and_end(last: Day | None, zone: str, now: float) -> tuple[str, float]:
    """Of the day that it is now.

    A move east skips no date and leaves no day too short to play, since either would break every streak.
    """
    if last is None or not calendar.has_begun(last.date, now) or now > last.ends_at + _CATCHING_UP:
        date = calendar.date_at(now, zone)
        return date, calendar.day_ends(date, zone)
    date, ends_at = last.date, last.ends_at
    while ends_at <= now:
        date = calendar.days_after(date, 1)
        ends_at = max(calendar.day_ends(date, zone), ends_at + _SHORTEST_DAY)
    return date, ends_at


async def streaks(standings: StandingStore, guild_id: int, user_id: int, date: str) -> dict[str, int]:
    """By game. Yesterday's streak is alive for as long as today's run can still be played."""
    places = await standings.places(guild_id, user_id, [calendar.days_after(date, -1), date])
    places.sort(key=lambda place: place.period)
    return {place.game: Tally.model_validate_json(place.tally).days for place in places}


def seed(day: Day, game: str) -> str:
    return _derive(day, f"seed:{game}")


def attempt_token(day: Day, game: str, user_id: int) -> str:
    """It means nothing once the day's secret has been replaced."""
    return _derive(day, f"attempt:{game}:{user_id}")


def _is_running(day: Day, now: float) -> bool:
    return now < day.ends_at and calendar.has_begun(day.date, now)


def _derive(day: Day, purpose: str) -> str:
    return hmac.digest(day.secret.encode(), f"{day.guild_id}:{day.date}:{purpose}".encode(), "sha256").hex()
