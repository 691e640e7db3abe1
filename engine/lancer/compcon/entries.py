"""One object of a COMP/CON file, read field by field so that any fault names its place.

An odd value is adjusted or ignored, with a warning. An entry that cannot do without it raises `BadFile`,
and `Entry.or_left_out` turns that into a warning too. So a reader need not guard against either.
"""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from pydantic import ValidationError

from engine.files.uploads import BadFile
from engine.lancer.compcon import text

T = TypeVar("T")

MOST_ENTRIES = 100_000
MOST_LISTED = 500
MOST_WARNINGS = 100
_BY_TIER = re.compile(r"\{([^{}/]*)/([^{}/]*)/([^{}/]*)\}")


class TooManyEntries(BadFile):
    """A fault of the whole upload, which leaving one entry out would not mend."""


@dataclass
class Progress:
    """What all the entries of one upload share."""

    entries: int = 0
    """How many have been read, to bound the work that an upload can cause."""
    _counted: dict[tuple[int, int], object] = field(default_factory=dict)
    adjusted: dict[str, None] = field(default_factory=dict)
    left_out: dict[str, BadFile] = field(default_factory=dict)
    """Both are keyed by the warning, because an NPC is read once for each tier."""

    def count(self, value: object, tier: int) -> None:
        """An object counts once for each tier, or a reader that looked closer would refuse stored packs."""
        if isinstance(value, dict):
            self.entries += (id(value), tier) not in self._counted
            self._counted[id(value), tier] = value  # Keeping it keeps its id from being used again.
        elif value is not None:
            self.entries += 1

    def warnings(self) -> tuple[str, ...]:
        """What was left out comes first."""
        found = [*self.left_out, *self.adjusted]
        rest = found[MOST_WARNINGS:]
        return (*found[:MOST_WARNINGS], *[f"There are {len(rest):,} more odd values."] * bool(rest))

    def leave_out(self, fault: BadFile, what: str = "entry") -> None:
        self.left_out[f"{fault} That {what} is left out."] = fault

    def refuse_if_any_left_out(self) -> None:
        """For an upload of which nothing could be read."""
        for fault in self.left_out.values():
            raise fault


@dataclass(frozen=True)
class Entry:
    """Keys may be in any case, and those that nobody asks for are ignored."""

    file: str
    fields: dict[str, Any] = field(default_factory=dict)
    title: str = ""
    path: str = ""
    tier: int = 0
    """From 1, for an NPC's data, where a value may be given for each tier."""
    progress: Progress = field(default_factory=Progress)

    def __bool__(self) -> bool:
        return bool(self.fields)

    def bad(self, key: str, problem: str) -> BadFile:
        return BadFile(self.file, problem, entry=self.title, field=f"{self.path}{key}")

    def warn(self, key: str, problem: str) -> None:
        self.progress.adjusted[str(self.bad(key, problem))] = None

    @contextmanager
    def or_left_out(self) -> Iterator[None]:
        """A fault in the block ends it with a warning, and costs only this entry."""
        try:
            yield
        except TooManyEntries:
            raise
        except BadFile as fault:
            self.progress.leave_out(fault)
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"]))
            self.progress.leave_out(self.bad(where, "this is more than the bot can play."))

    def holding(self, value: Any, key: str = "") -> Self:
        """A value as an entry. A bare id stands for an object that has only that."""
        self.progress.count(value, self.tier)
        if self.progress.entries > MOST_ENTRIES:
            raise TooManyEntries(self.file, f"an upload may hold at most {MOST_ENTRIES:,} entries.")
        if isinstance(value, str):
            value = {"id": value} if value else {}
        if not isinstance(value, dict | None):
            if value:
                self.warn(key, "this should be an object, so it is ignored.")
            value = None
        fields = {name.lower(): part for name, part in (value or {}).items() if part not in (None, "")}
        return replace(self, fields=fields, path=f"{self.path}{key}." if key else self.path)

    def titled(self, fallback: str) -> Self:
        """Faults from here on name this entry."""
        name = self.raw("name", "id")
        return replace(self, title=name if isinstance(name, str) else fallback, path="")

    def at_tier(self, tier: int) -> Self:
        return replace(self, tier=tier)

    def only_if(self, kind: type, key: str) -> Self:
        """Without that field, if it is of another type. Some are not worth a warning."""
        if isinstance(self.raw(key), kind | None):
            return self
        return replace(self, fields={name: value for name, value in self.fields.items() if name != key})

    def raw(self, *keys: str) -> Any:
        """The first of these that it has."""
        return next((self.fields[key.lower()] for key in keys if key.lower() in self.fields), None)

    def value(self, *keys: str) -> Any:
        found = self.raw(*keys)
        if self.tier and isinstance(found, list):
            found = found[: self.tier][-1] if found else None
        if isinstance(found, str):
            return _BY_TIER.sub(lambda each: each[self.tier or 1], found[: 10 * text.LONGEST_TEXT])
        return found

    def child(self, key: str) -> Self:
        return self.holding(self.raw(key), key)

    def values(self, key: str) -> list[Any]:
        found = self.raw(key)
        if found is None or isinstance(found, dict | str):  # Real packs give a list of one without brackets.
            return [found] if found else []
        if not isinstance(found, list):
            if found:
                self.warn(key, "this should be a list, so it is ignored.")
            return []
        if len(found) > MOST_LISTED:
            raise self.bad(key, f"this may list at most {MOST_LISTED} entries.")
        return found

    def each(self, *keys: str) -> list[Self]:
        """The entries of these lists, without the empty ones that real files have."""
        found = (self.holding(part, f"{key}[{n}]") for key in keys for n, part in enumerate(self.values(key)))
        return [entry for entry in found if entry]

    def string(self, *keys: str, required: bool = False) -> str:
        found = self.value(*keys)
        if isinstance(found, list) and all(isinstance(part, str) for part in found):
            found = " ".join(found[:MOST_LISTED])
        if isinstance(found, dict | list | bool):
            if required:
                raise self.bad(keys[0], "this should be text.")
            if found:
                self.warn(keys[0], "this should be text, so it is ignored.")
            found = None
        written = "" if found is None else str(found).strip()
        if required and not text.printable(written):
            raise self.bad(keys[0], "this is missing.")
        return written

    def word(self, *keys: str) -> str:
        return self.string(*keys).lower()

    def flag(self, key: str) -> bool:
        return self.raw(key) in (True, "true", "True", "TRUE")

    def prose(self, *keys: str) -> str:
        """All of these as one text. In v3 an effect may be an object, or a list of them."""
        found = []
        for key in keys:
            is_plain = not isinstance(self.raw(key), dict | list)
            listed = self.values(key) if isinstance(self.raw(key), list) else [self.raw(key)]
            parts = [] if is_plain else [self.holding(part, key) for part in listed]
            found += [part.string("detail", "description", "name", "id") or "…" for part in parts if part]
            found += [self.string(key)] if is_plain else []
        return text.inert(" ".join(found))

    @property
    def id(self) -> str:
        return text.printable(self.string("id"))[: text.LONGEST_ID]

    @property
    def name(self) -> str:
        return text.label(self.string("name", required=True)) or "Unnamed"

    def number(self, *keys: str, least: int, most: int, default: int | None = None) -> int:
        """An odd number becomes the nearest that will do, and what is no number becomes the default."""
        found, wanted = self.value(*keys), f"a whole number from {least} to {most}"
        number = as_number(found)
        if number is not None:
            used = max(least, min(math.ceil(number), most))
        elif default is not None:
            used = default
        else:
            raise self.bad(
                keys[0], f"this is missing: give {wanted}." if found is None else f"this should be {wanted}."
            )
        if found is not None and used != number:
            self.warn(keys[0], f"this should be {wanted}, so {used} is used.")
        return used

    def size(self, key: str) -> float:
        """An NPC may have a choice of sizes, and takes the first."""
        found = self.value(key)
        found = found[0] if isinstance(found, list) and found else found
        number = 0.5 if found in ("1/2", "½") else 1 if found is None else as_number(found)
        used = 1 if number is None else 0.5 if number < 1 else min(math.ceil(number), 10)
        if used != number:
            self.warn(key, f"a size is 0.5, or a whole number from 1 to 10, so {used} is used.")
        return used


def read_each(entries: Mapping[str, Entry], read: Callable[[Entry, str], T]) -> dict[str, T]:
    """`read` takes an entry and its key. Those that it cannot read are left out."""
    found = {}
    for key, entry in entries.items():
        with entry.or_left_out():
            found[key] = read(entry, key)
    return found


def as_number(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and not isinstance(value, bool) else None
