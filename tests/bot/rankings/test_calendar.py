"""Days and seasons through any changes of time zone, and the zones that can be typed."""

import random
from dataclasses import replace
from zoneinfo import available_timezones

import pytest

from bot.rankings import calendar, daily, seasons
from bot.screens import zones
from bot.store.days import Day
from bot.store.guilds import Guild
from engine.core.content import read_toml
from tests.support.league import DAY, HOUR

ZONES = ["Etc/GMT+12", "America/Los_Angeles", "UTC", "Europe/London", "Asia/Kolkata", "Pacific/Kiritimati"]
START = calendar.day_ends("2026-03-24", "UTC")


@pytest.mark.parametrize("seed", range(20))
def test_no_change_of_zone_skips_repeats_or_squeezes_a_day(seed):
    luck, zone = random.Random(seed), "UTC"
    day = Day(1, *daily.date_and_end(None, zone, START), "")
    for hour in range(20 * 24):
        now = START + hour * HOUR
        date, ends_at = daily.date_and_end(day, zone, now)
        if (date, ends_at) != (day.date, day.ends_at):
            assert (now >= day.ends_at, date) == (True, calendar.days_after(day.date, 1))
            assert ends_at - day.ends_at >= 12 * HOUR
            day = Day(1, date, ends_at, "")
        if hour < 15 * 24 and luck.random() < 0.03:
            zone = luck.choice(ZONES)
    assert day.ends_at == calendar.day_ends(day.date, zone)


@pytest.mark.parametrize("seed", range(20))
def test_no_change_of_zone_turns_a_season_or_ends_one_at_less_than_a_days_notice(seed):
    luck, guild, seen = random.Random(seed), Guild(1), []
    for hour in range(14 * 24):
        now = START + hour * HOUR
        seen.append(season := seasons.current(guild, now))
        if luck.random() < 0.1:
            end = seasons.ends(guild, season)
            guild = replace(guild, **seasons.moved(guild, luck.choice(ZONES), now))
            assert seasons.current(guild, now) == season
            assert seasons.ends(guild, season) >= min(end, now + DAY)
    assert seen == sorted(seen)
    assert set(seen) == {"2026-03", "2026-04"}


def test_a_season_that_was_kept_under_a_wrong_date_is_dropped():
    guild = Guild(1, **seasons.moved(Guild(1), "Asia/Tokyo", START + 365 * DAY))
    assert seasons.current(guild, START) == "2026-03"


def test_every_zone_that_can_be_offered_exists_and_is_read_back_from_its_title():
    data = read_toml("server", "zones.toml")
    offered = {*data["places"], *(zone for meant in data["abbreviations"].values() for zone in meant)}
    offered |= {zone for hours in range(-12, 15) for zone in zones.meanings(f"UTC{hours:+}", START)}
    assert offered <= available_timezones()
    for zone in offered:
        assert zones.is_offered(zone)
        assert zones.named(zones.title(zone)) == zone
