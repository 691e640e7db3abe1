"""`/tables`: the caller's games, and what else is going on in the server."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from discord import ButtonStyle, Embed

from bot.screens.refs import Ref, feature_ref
from bot.screens.screen import BRAND, Button, Option, Row, Screen, Select
from bot.screens.text import FIELD_LIMIT, clip, joined, listed, plain, timestamp
from bot.tables.table import Player

FEATURE = "tables"
PAGE = 10
_ON_THE_FIRST_SCREEN = 8
"""Lines in all, which is what a phone shows. Every section that has any gets at least one."""
_NAMES, _NAME_LENGTH = 2, 20


class Section(StrEnum):
    """In the order in which they are shown."""

    WAITING = "waiting"
    OWN = "own"
    OPEN = "open"
    TOURNAMENTS = "tournaments"
    WATCH = "watch"


_TITLES = {
    Section.WAITING: ("🔔", "Waiting for you"),
    Section.OWN: ("⏳", "Waiting for others"),
    Section.OPEN: ("🪑", "Open seats"),
    Section.TOURNAMENTS: ("🏆", "Tournaments"),
    Section.WATCH: ("👀", "Games to watch"),
}
_NOTHING = "Nothing is going on here yet. `/play` starts a game, and `/challenge` asks someone for a duel."
_NOTHING_IN_A_DM = (
    "You are in no game. `/play` starts one, and in a server `/tables` also lists its open seats."
)


class Entry(NamedTuple):
    section: Section
    title: str
    detail: str
    """Safe to put in Markdown."""
    target: str | Ref
    """A link to its message. What has none, such as a private run, is opened by a control."""
    due_at: float | None = None


Entries = Mapping[Section, Sequence[Entry]]


def short_name(name: str) -> str:
    return plain(clip(name, _NAME_LENGTH))


def company(players: Sequence[Player], joint: str = "and") -> str:
    names = [short_name(player.name) for player in players]
    if len(names) > _NAMES:
        return f"{names[0]} and {len(names) - 1} more"
    return listed(names, joint)


def overview(entries: Entries, own_buttons: Sequence[Button] = (), *, in_dm: bool = False) -> Screen:
    embed = Embed(title="Tables", colour=BRAND)
    sections = [section for section in Section if entries.get(section)]
    spare, shown = _ON_THE_FIRST_SCREEN - len(sections), []
    for section in sections:
        first = list(entries[section][: 1 + spare])
        while len("\n".join(map(_line, first))) > FIELD_LIMIT:
            first.pop()
        spare -= len(first) - 1
        total = len(entries[section])
        count = f" ({len(first)} of {total})" if len(first) < total else ""
        embed.add_field(
            name=" ".join(_TITLES[section]) + count, value="\n".join(map(_line, first)), inline=False
        )
        shown += first
    if not sections:
        embed.description = _NOTHING_IN_A_DM if in_dm else _NOTHING
    more = [
        Option(
            f"{_TITLES[each][1]}: all {len(entries[each])}",
            feature_ref(FEATURE, each, 0),
            emoji=_TITLES[each][0],
        )
        for each in sections
        if entries[each][-1] not in shown
    ]
    rows: list[Row] = [*_openers(shown), *([Select("See the rest…", more)] if more else [])]
    return Screen(embed=embed, rows=[*rows, [Button("Refresh", feature_ref(FEATURE)), *own_buttons]])


def section_page(section: Section, entries: Sequence[Entry], number: int) -> Screen:
    pages = -(-len(entries) // PAGE)
    number = min(number, pages - 1)
    shown = entries[number * PAGE : (number + 1) * PAGE]
    embed = Embed(title=" ".join(_TITLES[section]), description="\n".join(map(_line, shown)), colour=BRAND)
    buttons = [Button("All tables", feature_ref(FEATURE))]
    if pages > 1:
        embed.set_footer(text=f"Page {number + 1} of {pages}")
    if number:
        buttons.append(Button("Previous", feature_ref(FEATURE, section, number - 1)))
    if number + 1 < pages:
        buttons.append(Button("Next", feature_ref(FEATURE, section, number + 1)))
    return Screen(embed=embed, rows=[*_openers(shown), buttons])


def _line(entry: Entry) -> str:
    title = plain(entry.title)
    head = f"[{title}]({entry.target})" if isinstance(entry.target, str) else f"**{title}**"
    gap = " · " if entry.section is Section.TOURNAMENTS else " "  # Other details go on from their titles.
    return "- " + joined(
        f"{head}{gap}{entry.detail}".strip(), f"⏰ {timestamp(entry.due_at)}" if entry.due_at else None
    )


def _openers(shown: Sequence[Entry]) -> list[Row]:
    found = [(clip(f"Open {each.title}", 80), each.target) for each in shown if isinstance(each.target, Ref)]
    if len(found) > 2:
        return [Select("Open…", [Option(label, ref) for label, ref in found])]
    return [[Button(label, ref, ButtonStyle.primary) for label, ref in found]] if found else []
