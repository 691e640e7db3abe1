"""Keeping right-to-left text from reordering the line around it.

Left alone, an Arabic or Hebrew name draws the numbers and signs after it into its own direction, and a
control character can turn the rest of a line round. Between Unicode's isolates, a name affects only itself.
"""

import re

_OPEN, _CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_ISOLATES = "\u2066-\u2069"
_OVERRIDES = "\u061c\u200e\u200f\u202a-\u202e"
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_LINE_BREAKS = "\n\r\x1c-\x1e\x85\u2029"
_WITHIN_A_NAME = " '’\u0300-\u036f\u200c\u200d-"

_CONCERNED = re.compile(f"[{_RIGHT_TO_LEFT}{_ISOLATES}{_OVERRIDES}]")
_CONTROL = re.compile(f"[{_ISOLATES}{_OVERRIDES}]")
_OVERRIDE = re.compile(f"[{_OVERRIDES}]")
_LETTER = re.compile(f"[{_RIGHT_TO_LEFT}]")
_PART = re.compile(
    f"(?P<isolated>{_OPEN}[^{_ISOLATES}{_LINE_BREAKS}]*{_CLOSE})"
    f"|(?P<words>[{_RIGHT_TO_LEFT}](?:[{_WITHIN_A_NAME}]*[{_RIGHT_TO_LEFT}])*)"
    f"|[{_ISOLATES}]"
)


def has_direction(text: str) -> bool:
    """Whether anything in it could reorder a line."""
    return _CONCERNED.search(text) is not None


def without_controls(text: str) -> str:
    return _CONTROL.sub("", text)


def isolated(text: str) -> str:
    """One line of a user's text, to go into a line of ours.

    If it is mostly right to left, it stays in one piece, so that its own numbers and signs read as typed.
    """
    if not has_direction(text):
        return text
    text = without_controls(text)
    others = sum(map(str.isalpha, _LETTER.sub("", text)))
    return f"{_OPEN}{text}{_CLOSE}" if len(_LETTER.findall(text)) > 2 * others else in_order(text)


def in_order(text: str) -> str:
    """Our own text, with every right-to-left name in it isolated. A second pass changes nothing."""

    def isolate(part: re.Match[str]) -> str:
        return f"{_OPEN}{part[0]}{_CLOSE}" if part["words"] else part["isolated"] or ""

    return _PART.sub(isolate, _OVERRIDE.sub("", text)) if has_direction(text) else text
