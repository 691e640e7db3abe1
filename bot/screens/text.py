"""Keeping users' text plain, and ours within Discord's limits."""

import re
from collections.abc import Sequence

FIELD_LIMIT = 1024
_MARKUP = re.compile(r"[\\*_~|`\[\]<>#:-]|(?<=^\d)\.")


def plain(text: str) -> str:
    """Text that shows as typed: no formatting, link, emoji code or mention."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).replace("@", "@\N{ZERO WIDTH SPACE}")


def without_markup(text: str) -> str:
    """Our own Markdown as text for a terminal. Struck-out values go in brackets."""
    return re.sub(r"[*`]", "", re.sub(r"~~(.+?)~~", r"(\1)", text))


def quoted(text: str) -> str:
    return f'"{plain(clip(text, 40))}"'


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def last_lines(lines: Sequence[str], most: int, limit: int = FIELD_LIMIT) -> str:
    """The newest lines that fit."""
    kept = list(lines[-most:])
    while len(kept) > 1 and len("\n".join(kept)) > limit:
        del kept[0]
    return clip("\n".join(kept), limit)


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
