"""Keeping users' text plain, and ours within Discord's limits."""

import re
from collections.abc import Sequence
from functools import lru_cache

from bot.screens.direction import isolated, without_controls

CONTENT_LIMIT = 2000
TITLE_LIMIT = 256
FIELD_LIMIT = 1024
DESCRIPTION_LIMIT = 4096
SMALL = "-# "
"""Starts a line of small print."""
SEPARATOR = " · "
"""In an autocomplete label, what comes before the first of these is the choice's name."""
_MARKUP = re.compile(r"[\\*_~|`\[\]<>:]|^[#-]|(?<=^\d)\.")


@lru_cache(maxsize=512)
def plain(text: str) -> str:
    """Text that shows as typed: no formatting, link, emoji code or mention, and no effect on its line."""
    escaped = _MARKUP.sub(lambda found: "\\" + found[0], " ".join(without_controls(text).split()))
    return isolated(escaped.replace("@", "@\N{ZERO WIDTH SPACE}"))


def plain_lines(text: str) -> str:
    """As `plain`, but it keeps line breaks, with one empty line at most between paragraphs."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(plain, text.splitlines()))).strip()


def without_markup(text: str) -> str:
    """Our own Markdown as text for a terminal. Struck-out values go in brackets."""
    text = re.sub(r"~~(.+?)~~", r"(\1)", text)
    return re.sub(r"\\(.)|[*`]", lambda found: found[1] or "", text)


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


def first_lines(lines: Sequence[str], more: str, limit: int = FIELD_LIMIT) -> str:
    """As many as fit, and then `more` if any were left out."""
    kept = list(lines)
    while kept and len("\n".join(kept if len(kept) == len(lines) else [*kept, more])) > limit:
        kept.pop()
    return "\n".join(kept if len(kept) == len(lines) else [*kept, more])


def bar(value: int, most: int, cells: int = 10) -> str:
    """A track. It looks empty only at 0, and full only at the top."""
    filled = cells if value >= most else min(cells - 1, -(-value * cells // most))
    return "▰" * filled + "▱" * (cells - filled)


def pips(left: int, most: int) -> str:
    return "◆" * left + "◇" * (most - left)


def joined(*parts: str | None) -> str:
    return SEPARATOR.join(filter(None, parts))


def percent(chance: float) -> str:
    """Rounded, but never to a false certainty."""
    if 1e-13 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - 1e-13 else f"{abs(chance):.0%}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def timestamp(at: float) -> str:
    """Discord shows it as "in 2 minutes", and keeps it current."""
    return f"<t:{at:.0f}:R>"


def link_to(guild_id: int | None, channel_id: int, message_id: int | None = None) -> str:
    channel = f"https://discord.com/channels/{guild_id or '@me'}/{channel_id}"
    return f"{channel}/{message_id}" if message_id else channel
