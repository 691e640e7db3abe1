"""Seasons and days, which turn at midnight in a server's time zone."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

ALL_TIME = "all"
"""The other periods are seasons, such as `2026-12`, and days, such as `2026-12-25`."""


def date_at(now: float, zone: str) -> str:
    return datetime.fromtimestamp(now, ZoneInfo(zone)).date().isoformat()


def days_after(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def day_ends(day: str, zone: str) -> float:
    return datetime.combine(date.fromisoformat(days_after(day, 1)), time(), ZoneInfo(zone)).timestamp()


def season_at(now: float, zone: str) -> str:
    return date_at(now, zone)[:7]


def season_before(season: str) -> str:
    return days_after(f"{season}-01", -1)[:7]


def season_ends(season: str, zone: str) -> float:
    following = days_after(f"{season}-01", 31)[:7]
    return day_ends(days_after(f"{following}-01", -1), zone)
