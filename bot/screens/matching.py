"""Making sense of typed text. Discord lets a user send anything in place of an autocomplete choice."""

import difflib
import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from bot.screens.text import SEPARATOR, listed, plain, quoted
from bot.tables.table import Refusal
from engine.core.hexes import Hex
from engine.core.letters import ordinary

T = TypeVar("T")
_HEX = re.compile(r"(?:hex\s*)?(\d\d?)(?:(\d\d)|[\s,.;/-]+(\d\d?))", re.ASCII | re.IGNORECASE)


def fold(text: str) -> str:
    """Lower case, with no accents, punctuation or spaces."""
    return "".join(
        char for char in unicodedata.normalize("NFKD", ordinary(text)).casefold() if char.isalnum()
    )


def name_in(text: str) -> str:
    return text.partition(SEPARATOR.strip())[0].strip()


def maybe_hex(text: str) -> Hex | None:
    found = _HEX.fullmatch(name_in(ordinary(text)))
    return found and Hex(int(found[1]), int(found[2] or found[3]))


def read_hex(text: str) -> Hex:
    if spot := maybe_hex(text):
        return spot
    raise Refusal(f"{quoted(text)} is not a hex. Give its four digits, column then row, such as 0412.")


def resolve(text: str, options: Mapping[str, T], what: str) -> T:
    """The one option that the text names or is short for. Anything less sure is refused with the nearest."""
    for whole in (text, name_in(text)):
        if whole in options:  # A name from a pack may have no letters, or differ from another only in signs.
            return options[whole]
    typed = fold(name_in(text))
    names = {name: fold(name) for name in options if typed}
    exact = [name for name, folded in names.items() if folded == typed]
    starting = [name for name, folded in names.items() if _starts(folded, typed)]
    found = exact or starting or [name for name in names if starts_a_word(name, typed)]
    if len(found) == 1:
        return options[found[0]]
    close = difflib.get_close_matches(typed, sorted(set(names.values()))[:100], 3, 0.5)
    nearest = (
        found
        or [name for name, folded in names.items() if typed in folded]
        or [name for match in close for name, folded in names.items() if folded == match]
    )
    if nearest:
        hint = f" Did you mean {_some(nearest[:5])}?"
    else:
        hint = f" Try {_some(list(options)[:6])}." if options else ""
    raise Refusal(f"I cannot tell which {what} {quoted(text)} is.{hint}")


def starts_a_word(name: str, folded: str) -> bool:
    """Whether the name, read from the start of any of its words, begins that way."""
    words = [fold(word) for word in re.split(r"[\W_]+", unicodedata.normalize("NFC", name))]
    return any(_starts("".join(words[first:]), folded) for first in range(len(words)))


def _starts(name: str, start: str) -> bool:
    """A number is never short for a longer one: Ace 1 is not Ace 12."""
    return name.startswith(start) and not (start[-1:].isdigit() and name[len(start) :][:1].isdigit())


def _some(names: list[str]) -> str:
    return listed([plain(name) for name in names], "or")
