"""Reading a typed time zone. Only a zone's own name is certain. Anything else gives zones to choose from."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from bot.screens.matching import fold, starts_a_word
from engine.core.content import read_toml

_MOST_OFFERED = 5
_LONGEST_TEXT = 100
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?:[:.]?([0-5]\d))?", re.ASCII)
_SPELT_OUT = re.compile(r"(standard|daylight|summer)?time$")
# In these zones' own names, the sign is the reverse of what anyone expects.
_FIXED = {f"Etc/GMT{-hours:+}": f"UTC{hours:+} all year" for hours in range(-12, 15) if hours}


def title(zone: str) -> str:
    """Its name for people, which `named` reads back."""
    return _FIXED.get(zone, zone)


def place(zone: str) -> str:
    """Short enough for a button. An outdated name keeps its region, since "Eastern" alone says little."""
    return (zone.rpartition("/")[2] if zone in _countries() else title(zone)).replace("_", " ")


def is_offered(zone: str) -> bool:
    return zone in _FIXED or zone in _zones()


def named(text: str) -> str | None:
    """The zone that is called that, in full or by its city, unless the name has another meaning too."""
    typed = fold(text[:_LONGEST_TEXT])
    found = [zone for zone, name in _FIXED.items() if name == text]
    found += [zone for zone in _zones() if fold(zone) == typed]
    if not found and typed not in _other_names():
        found = [zone for zone in _countries() if fold(place(zone)) == typed]
    return found[0] if len(found) == 1 else None


def meanings(text: str, now: float) -> list[str]:
    """What an offset, an abbreviation, a city or a country may stand for, likeliest first."""
    if (offset := _read_offset(text[:_LONGEST_TEXT])) is not None:
        return _at_offset(offset, now)
    typed = _SPELT_OUT.sub("", fold(text[:_LONGEST_TEXT]))
    in_country = [zone for zone, country in _countries().items() if fold(country) == typed]
    by_city = [zone for zone in _zones() if fold(zone.rpartition("/")[2]) == typed]
    return _first_few(_other_names().get(typed) or _best_known_first(in_country) or by_city)


def nearest(text: str) -> list[str]:
    """For part of a name, or a misspelt one."""
    typed = fold(text[:_LONGEST_TEXT])
    names = {fold(name): [zone] for zone in _countries() for name in (zone, place(zone))} | _other_names()
    close = (zone for name in difflib.get_close_matches(typed, names, 3, 0.8) for zone in names[name])
    return _first_few(_best_known_first(_starting(typed)) or close) if typed else []


def suggestions(text: str, now: float) -> list[str]:
    """For autocomplete."""
    return list(dict.fromkeys([*meanings(text, now), *_best_known_first(_starting(fold(text)))]))


def _starting(typed: str) -> list[str]:
    return [zone for zone in ("UTC", *_countries()) if starts_a_word(zone, typed)]


def _read_offset(text: str) -> timedelta | None:
    bare = "".join(unicodedata.normalize("NFKC", text).casefold().split()).replace("\N{MINUS SIGN}", "-")
    if found := _OFFSET.fullmatch(bare):
        return timedelta(hours=int(found[2]), minutes=int(found[3] or 0)) * (-1 if found[1] == "-" else 1)
    return None


def _at_offset(offset: timedelta, now: float) -> list[str]:
    """The zone that keeps it all year comes first, then places that have it today."""

    def has_it(zone: str) -> bool:
        return datetime.fromtimestamp(now, ZoneInfo(zone)).utcoffset() == offset

    return _first_few(filter(has_it, ("UTC", *_FIXED, *_best_known_first(_countries()))))


def _first_few(zones: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(zones))[:_MOST_OFFERED]


def _best_known_first(zones: Iterable[str]) -> list[str]:
    known = dict.fromkeys(["UTC", *(zone for meant in _other_names().values() for zone in meant)])
    order = {zone: number for number, zone in enumerate(known)}
    return sorted(zones, key=lambda zone: order.get(zone, len(order)))


@cache
def _zones() -> list[str]:
    """Outdated names, such as Asia/Calcutta, included."""
    return ["UTC", *sorted(zone for zone in available_timezones() if "/" in zone and zone[:4] != "Etc/")]


@cache
def _countries() -> dict[str, str]:
    """The country of each zone that has its present name."""

    def rows(name: str) -> list[list[str]]:
        lines = (files("tzdata") / "zoneinfo" / name).read_text("utf-8").splitlines()
        return [line.split("\t") for line in lines if not line.startswith("#")]

    names = {row[0]: row[1] for row in rows("iso3166.tab")}
    return {row[2]: names[row[0]] for row in rows("zone.tab")}


@cache
def _other_names() -> dict[str, list[str]]:
    """Folded."""
    data = read_toml("server", "zones.toml")
    found: dict[str, list[str]] = defaultdict(list)
    for abbreviations, zones in data["abbreviations"].items():
        for abbreviation in abbreviations.split():
            found[fold(abbreviation)] += zones
    for zone, places in data["places"].items():
        for name in places:
            found[fold(name)].append(zone)
    return dict(found)
