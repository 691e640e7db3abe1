"""A server's seasons. They are its time zone's months, except that a change of zone turns none."""

from typing import Any

from bot.rankings import calendar
from bot.store.guilds import Guild

_NOTICE = 86400.0
"""A change of zone does not move an end that is, or would then be, nearer than this."""


def current(guild: Guild, now: float) -> str:
    by_zone = calendar.season_at(now, guild.zone)
    if guild.season is None or not calendar.has_begun(f"{guild.season}-01", now):
        return by_zone
    if now < ends(guild, guild.season):
        return guild.season
    return max(by_zone, calendar.season_after(guild.season))


def ends(guild: Guild, season: str) -> float:
    if season == guild.season and guild.season_ends_at is not None:
        return guild.season_ends_at
    return calendar.season_ends(season, guild.zone)


def moved(guild: Guild, zone: str, now: float) -> dict[str, Any]:
    """The settings that put the server in that zone, and keep it in the season that it is in."""
    season = current(guild, now)
    old, new = ends(guild, season), calendar.season_ends(season, zone)
    return {"zone": zone, "season": season, "season_ends_at": old if min(old, new) < now + _NOTICE else new}
