"""The answers of `/pack`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from discord import Embed

from bot.screens.screen import BRAND, Download, Picture, Screen
from bot.screens.text import DESCRIPTION_LIMIT, first_lines, joined, plain
from bot.store.packs import PackRow
from engine.files.packs import File

_UNAFFECTED = "Games in progress and their rematches keep their own copy."


@dataclass(frozen=True)
class Drawn:
    """A picture that another process has drawn."""

    image: bytes

    def png(self) -> bytes:
        return self.image


def contents(counts: Mapping[str, int]) -> str:
    """Such as "2 frames, 1 NPC class"."""

    def count(plural: str, number: int) -> str:
        noun = (
            plural if number > 1 else plural.removesuffix("es" if plural.endswith(("sses", "uses")) else "s")
        )
        return f"{number} {noun.replace('_', ' ').replace('npc', 'NPC')}"

    return ", ".join(count(*pair) for pair in counts.items() if pair[1]) or "nothing to play with"


def added(
    row: PackRow, warnings: Sequence[str], preview: Picture | None, replaced: File | None, *, playable: bool
) -> Screen:
    lines = [
        f"It has {row.summary}.",
        *(f"⚠️ {plain(warning)}" for warning in warnings),
        f"`/play {row.game}` offers it as `pack`. " * playable + "Games with a pack are unranked.",
        *([f"The pack that had this name is attached. {_UNAFFECTED}"] if replaced else []),
    ]
    title = f"{'Replaced' if replaced else 'Added'} {plain(row.name)}"
    embed = Embed(title=title, description=first_lines(lines, "…", DESCRIPTION_LIMIT), colour=BRAND)
    return Screen(embed=embed, picture=preview, download=Download(*replaced) if replaced else None)


def removed(row: PackRow, file: File) -> Screen:
    text = f"Removed **{plain(row.name)}**. {_UNAFFECTED} Here is its file, should you want it back."
    return Screen(text, download=Download(*file))


def exported(file: File) -> Screen:
    return Screen("Change what you like, then send it back with `/pack add`.", download=Download(*file))


def listing(own: Sequence[PackRow], hosted: Sequence[PackRow], most: int) -> Screen:
    """A list too long for one message comes whole as a file."""
    if not own and not hosted:
        return Screen("There are no packs yet. `/pack export` gives a file to start from, for `/pack add`.")
    rows = [(row, None) for row in own] + [(row, "from the host") for row in hosted]
    lines = [joined(f"**{plain(row.name)}**", row.game, origin, row.summary) for row, origin in rows]
    shown = first_lines(lines, "The whole list is attached.", DESCRIPTION_LIMIT)
    embed = Embed(title=f"Packs ({len(own)} of {most})", description=shown, colour=BRAND)
    whole = "".join(joined(row.name, row.game, origin, row.summary) + "\n" for row, origin in rows)
    fits = shown == "\n".join(lines)
    return Screen(embed=embed, download=None if fits else Download("packs.txt", whole.encode()))
