"""The answers of `/pack`."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from discord import Embed

from bot.screens.contract import About
from bot.screens.screen import BRAND, Download, Picture, Screen
from bot.screens.text import DESCRIPTION_LIMIT, first_lines, joined, plain
from bot.store.packs import PackRow
from engine.files.packs import File

ATTACHED = "Its abilities apply in each new game here, also to mechs that are already in hangars."
_MOST_WARNINGS = 5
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
    row: PackRow,
    warnings: Sequence[str],
    preview: Picture | None,
    replaced: File | None,
    ranking: str,
    about: About[Any],
) -> Screen:
    use = f"`/play {row.game}` offers it as `pack`." if about.can_play(row.summary) else about.if_unplayable
    lines = [
        f"It has {row.summary}.",
        *(f"⚠️ {plain(warning)}" for warning in warnings[:_MOST_WARNINGS]),
        *([f"⚠️ `gamewarden check` lists {more} more."] if (more := len(warnings[_MOST_WARNINGS:])) else []),
        f"{use} {ranking}".strip(),
        *([f"The pack that had this name is attached. {_UNAFFECTED}"] if replaced else []),
    ]
    title = f"{'Replaced' if replaced else 'Added'} {plain(row.name)}"
    embed = Embed(title=title, description=first_lines(lines, "…", DESCRIPTION_LIMIT), colour=BRAND)
    return Screen(embed=embed, picture=preview, download=Download(*replaced) if replaced else None)


def unranked(can_be_an_edition: bool) -> str:
    return "Games with a pack are unranked" + (
        ", unless `/pack edition` makes it this server's edition." if can_be_an_edition else "."
    )


def edition_replaced(name: str, earlier: str | None) -> str:
    """What the manager is told when a new file takes the place of the edition's."""
    if earlier in (None, name):
        return f"It is this server's edition, and is ranked under **{plain(name)}**."
    return (
        f"It is this server's edition. Its rules may have changed, so it is now ranked under "
        f"**{plain(name)}**, apart from **{plain(earlier or '')}**. To carry the old boards on, give their "
        "name as `boards` in `/pack edition`."
    )


def edition(row: PackRow, title: str, name: str, *, carries_on: bool) -> Screen:
    lines = [
        f"`/play {row.game}` uses **{plain(row.name)}**, which has {row.summary}.",
        f"Its games are ranked under **{plain(name)}**, apart from the built-in game's."
        + " Those boards carry on with the results that they already have." * carries_on,
        "Anyone can still set `pack` to Built-in game. Lessons and the daily always use that.",
    ]
    embed = Embed(title=f"This server's edition of {title}", description="\n\n".join(lines), colour=BRAND)
    return Screen(embed=embed)


def no_edition(game: str, title: str, ended: str | None) -> Screen:
    if ended:
        return Screen(_edition_ended(game, ended))
    return Screen(f"This server plays the built-in {title}. Give a `pack` to make that its edition.")


def _edition_ended(game: str, name: str) -> str:
    return (
        f"`/play {game}` is the built-in game again. The boards of **{plain(name)}** stay, "
        "and carry on if the same file becomes the edition again."
    )


def supplements(titles: Mapping[str, str], off: Container[str]) -> Screen:
    lines = [f"🚫 {title}: **off**" if name in off else f"✅ {title}" for name, title in titles.items()]
    lines.append(
        "\nA mech with gear from a book that is off stays in its hangar, but cannot join a game here. "
        "Games in progress go on."
    )
    embed = Embed(title="This server's LANCER supplements", description="\n".join(lines), colour=BRAND)
    return Screen(embed=embed.set_footer(text="To change one, give /pack supplement both options."))


def removed(row: PackRow, file: File, edition_ended: str | None) -> Screen:
    text = f"Removed **{plain(row.name)}**. {_UNAFFECTED} Here is its file, should you want it back."
    if edition_ended:
        text += f"\nIt was this server's edition. {_edition_ended(row.game, edition_ended)}"
    return Screen(text, download=Download(*file))


def exported(file: File) -> Screen:
    return Screen("Change what you like, then send it back with `/pack add`.", download=Download(*file))


def listing(
    own: Sequence[PackRow], hosted: Sequence[PackRow], most: int, editions: Container[PackRow]
) -> Screen:
    """A list too long for one message comes whole as a file."""
    if not own and not hosted:
        return Screen("There are no packs yet. `/pack export` gives a file to start from, for `/pack add`.")
    rows = [
        (row, joined("this server's edition" * (row in editions), "from the host" * (row in hosted)))
        for row in (*own, *hosted)
    ]
    lines = [joined(f"**{plain(row.name)}**", row.game, origin, row.summary) for row, origin in rows]
    shown = first_lines(lines, "The whole list is attached.", DESCRIPTION_LIMIT)
    embed = Embed(title=f"Packs ({len(own)} of {most})", description=shown, colour=BRAND)
    whole = "".join(joined(row.name, row.game, origin, row.summary) + "\n" for row, origin in rows)
    fits = shown == "\n".join(lines)
    return Screen(embed=embed, download=None if fits else Download("packs.txt", whole.encode()))
