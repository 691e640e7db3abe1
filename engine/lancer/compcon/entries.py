"""One object of a COMP/CON file, read field by field so that any fault names its place."""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Self

from engine.files.uploads import BadFile
from engine.lancer.compcon import text

MOST_ENTRIES = 100_000
MOST_LISTED = 500
_BY_TIER = re.compile(r"\{([^{}/]*)/([^{}/]*)/([^{}/]*)\}")


@dataclass(frozen=True)
class Entry:
    """Keys may be in any case, and those that nobody asks for are ignored."""

    file: str
    fields: dict[str, Any] = field(default_factory=dict)
    title: str = ""
    path: str = ""
    tier: int = 0
    """From 1, for an NPC's data, where a value may be given for each tier."""
    tally: Iterator[int] = field(default_factory=itertools.count)
    """Shared by all the entries of an upload, to bound the work that it can cause."""

    def __bool__(self) -> bool:
        return bool(self.fields)

    def bad(self, key: str, problem: str) -> BadFile:
        return BadFile(self.file, problem, entry=self.title, field=f"{self.path}{key}")

    def holding(self, value: Any, key: str = "") -> Self:
        """A value as an entry. A bare id stands for an object that has only that."""
        if next(self.tally) > MOST_ENTRIES:
            raise BadFile(self.file, f"an upload may hold at most {MOST_ENTRIES:,} entries.")
        if isinstance(value, str):
            value = {"id": value} if value else {}
        if not isinstance(value, dict | None):
            raise self.bad(key, "this should be an object.")
        fields = {name.lower(): part for name, part in (value or {}).items() if part not in (None, "")}
        return replace(self, fields=fields, path=f"{self.path}{key}." if key else self.path)

    def titled(self, fallback: str) -> Self:
        """Faults from here on name this entry."""
        name = self.raw("name", "id")
        return replace(self, title=name if isinstance(name, str) else fallback, path="")

    def at_tier(self, tier: int) -> Self:
        return replace(self, tier=tier)

    def only_if(self, kind: type, key: str) -> Self:
        """Without that field, if it is of another type. Some are not worth refusing a pack over."""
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
        if found is None or isinstance(found, dict):  # Real packs give a list of one as the bare object.
            return [found] if found else []
        if not isinstance(found, list):
            raise self.bad(key, "this should be a list.")
        if len(found) > MOST_LISTED:
            raise self.bad(key, f"this may list at most {MOST_LISTED} entries.")
        return found

    def each(self, *keys: str) -> list[Self]:
        """The entries of these lists, without the empty ones that real files have."""
        found = (self.holding(part, f"{key}[{n}]") for key in keys for n, part in enumerate(self.values(key)))
        return [entry for entry in found if entry]

    def string(self, *keys: str, required: bool = False) -> str:
        found = self.value(*keys)
        if isinstance(found, dict | list | bool):
            raise self.bad(keys[0], "this should be text.")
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
        found = self.value(*keys)
        if found is None and default is not None:
            return default
        number = as_number(found)
        if number is None or number % 1 or not least <= number <= most:
            wanted = f"a whole number from {least} to {most}"
            raise self.bad(
                keys[0], f"this is missing: give {wanted}." if found is None else f"this should be {wanted}."
            )
        return int(number)

    def size(self, key: str) -> float:
        """An NPC may have a choice of sizes, and takes the first."""
        found = self.value(key)
        found = found[0] if isinstance(found, list) and found else found
        number = 0.5 if found in ("1/2", "½") else 1 if found is None else as_number(found)
        if number is None or number not in (0.5, *range(1, 11)):
            raise self.bad(key, "a size is 0.5, or a whole number from 1 to 10.")
        return number


def as_number(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and not isinstance(value, bool) else None
