"""Slips in `.env` and the environment. Were one ignored, the bot might start on a new, empty database."""

import re
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from io import StringIO
from typing import NamedTuple

from dotenv.parser import parse_stream

PREFIX = "GAMEWARDEN_"
_DATABASE = f"{PREFIX}DATABASE_URL"
_NAME = re.compile(r"[A-Za-z_][\w.-]*", re.ASCII)
_SWALLOWED_SETTING = re.compile(rf"\n\s*(export\s+)?({PREFIX}|DISCORD_TOKEN)", re.IGNORECASE)
_DATABASE_URL = re.compile(r"(sqlite|postgres)[\w+]*:/")
_SET_BY_KUBERNETES = re.compile(rf"{PREFIX}(\w+_)?(SERVICE_HOST|SERVICE_PORT\w*|PORT_\d+_\w+)")
"""It gives a container such variables for a service called gamewarden."""


class Typo(NamedTuple):
    """It quotes no value, since one may be a secret."""

    fault: str
    fix: str
    is_fatal: bool = True


def in_lines(text: str) -> Iterator[Typo]:
    for binding in parse_stream(StringIO(text)):
        whole = binding.original.string
        number = binding.original.line + whole.removesuffix(whole.lstrip()).count("\n")
        line = whole.strip().partition("\n")[0]
        is_assignment = binding.value is not None and _NAME.fullmatch(binding.key or "")
        if binding.error or (binding.key and not is_assignment):
            yield Typo(f"Line {number} of .env {_fault_in(line)}.", "Write it as NAME=value.")
        elif _SWALLOWED_SETTING.search(binding.value or ""):
            yield Typo(f"Line {number} of .env has a quote that is not closed.", "Close it on that line.")


def in_names(
    settings: Collection[str], environment: Mapping[str, str], written: Mapping[str, str]
) -> Iterator[Typo]:
    """Other programs have variables too, so a name is reported only if it seems to be meant for this one."""
    given = {name.upper() for source in (written, environment) for name in source if source[name].strip()}
    # The prefix would make any two names look alike.
    by_short_name = {name.removeprefix(PREFIX): name for name in settings}
    for name, value in sorted({**written, **environment}.items()):
        upper = name.upper()
        if upper == _DATABASE and upper not in given:
            yield Typo(f"{name} is empty.", "Give it a URL, or remove it to use gamewarden.db.")
        if upper in settings or upper == f"{PREFIX}DISCORD_TOKEN":
            continue
        if _SET_BY_KUBERNETES.fullmatch(upper) or value.startswith("tcp://"):
            continue
        rest = _after_our_prefix(upper)
        alike = get_close_matches(rest or upper, by_short_name, 1, cutoff=0.8)
        meant = by_short_name[alike[0]] if alike else _DATABASE if _DATABASE_URL.match(value) else None
        fault = f"{name} is not a setting."
        if meant and rest:
            yield Typo(fault, f"Rename it {meant}.")
        elif upper.startswith(PREFIX):
            yield Typo(fault, f"Remove it, or use one of {', '.join(settings)}.")
        elif meant and name in written:
            yield Typo(fault, f"Rename it {meant}, or set that as well.", is_fatal=meant not in given)


def _after_our_prefix(name: str) -> str | None:
    """The prefix may be misspelt, or be written as two words."""
    head, _, rest = re.sub(r"[.-]", "_", name).replace("GAME_", "GAME", 1).partition("_")
    return rest.lstrip("_") if get_close_matches(head, [PREFIX[:-1]], cutoff=0.8) else None


def _fault_in(line: str) -> str:
    if re.match(r"(export\s+)?[\w.-]+\s*:", line):
        return "has a colon where the = belongs"
    if line.count('"') % 2 or line.count("'") % 2:
        return "has a quote that is not closed"
    return "cannot be read as a setting" if "=" in line else "has no ="
