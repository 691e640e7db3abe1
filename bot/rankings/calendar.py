"""Seasons and days, which turn at midnight in a server's time zone."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

ALL_TIME = "all"
BEST_EVER = "best"
"""The other periods are seasons, such as `2026-12`, and days, such as `2026-12-25`."""
_EARLIEST_ZONE = 15 * 3600
"""No zone is more than 14 hours ahead of UTC. The rest allows for a small correction of the clock."""


def date_at(now: float, zone: str) -> str:
    return datetime.fromtimestamp(now, ZoneInfo(zone)).date().isoformat()


def has_begun(day: str, now: float) -> bool:
    """Anywhere on Earth. A stored date that has not was stored while the host's clock was wrong."""
    return day <= date_at(now + _EARLIEST_ZONE, "UTC")


def days_after(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def day_ends(day: str, zone: str) -> float:
    return datetime.combine(date.fromisoformat(days_after(day, 1)), time(), ZoneInfo(zone)).timestamp()


def season_at(now: float, zone: str) -> str:
    return season_of(date_at(now, zone))


def is_season(period: str) -> bool:
    return period.count("-") == 1


def season_of(day: str) -> str:
    return day[:7]


def season_before(season: str) -> str:
    return days_after(f"{season}-01", -1)[:7]


def season_after(season: str) -> str:
    return days_after(f"{season}-01", 31)[:7]


def season_ends(season: str, zone: str) -> float:
    return day_ends(days_after(f"{season_after(season)}-01", -1), zone)
