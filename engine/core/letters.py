"""Text in any script: how long it is to a reader, and what was meant by typing it."""

import re
import unicodedata

from pydantic import AfterValidator

_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
_SIGNS = str.maketrans("‐‒–—−、،؛。", "-----,,;.")
# A raised or lowered digit is left alone, or "d6²" would be read as "d62".
_ALL_BUT_RAISED_DIGITS = re.compile("[^⁰¹²³⁴-⁹₀-₉]+")


def ordinary(typed: str) -> str:
    """With full-width and other compatibility forms made plain, digits from 0 to 9, and nothing invisible."""
    if typed.isascii():
        return typed
    text = _ALL_BUT_RAISED_DIGITS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), typed)
    visible = (char for char in text if char in _JOINERS or unicodedata.category(char) != "Cf")
    return "".join(str(unicodedata.decimal(char, char)) for char in visible).translate(_SIGNS)


def is_mark(char: str) -> bool:
    """Whether it belongs to the letter before it, as an accent or a vowel sign does."""
    return char in _JOINERS or unicodedata.category(char).startswith("M")


def length(text: str) -> int:
    """A letter and its marks count as one."""
    return sum(not is_mark(char) for char in unicodedata.normalize("NFC", text))


def at_most(characters: int, *, marks: int) -> AfterValidator:
    """A limit for a model's text. Marks have one too, because Discord's own limits count each of them."""

    def check(text: str) -> str:
        if len(text) <= characters:
            return text
        if (counted := length(text[: characters + marks + 1])) > characters:
            raise ValueError(f"this should have at most {characters} characters")
        if len(text) - counted > marks:
            raise ValueError(f"this should have at most {marks} accents and other marks")
        return text

    return AfterValidator(check)
