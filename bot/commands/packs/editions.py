"""A server's edition of a game: the pack that `/play` uses by default, and the name that it is ranked under.

The name belongs to one exact file. So a changed pack gets boards of its own, however it was changed,
and a file that comes back finds its old ones.
"""

import re
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from bot.commands.packs.library import Library, named
from bot.screens.text import quoted
from bot.store import editions
from bot.store.database import Database
from bot.store.editions import Choice
from bot.store.packs import PackRow
from bot.tables.table import Refusal
from engine.core.letters import is_mark

LONGEST_NAME = 40
MOST_VERSIONS = 100
"""How many files a server may name boards for, in each game. Later ones are named after their digest."""
_DIGEST = 12


class Edition(NamedTuple):
    row: PackRow
    name: str


class Editions:
    def __init__(self, database: Database, library: Library) -> None:
        self._database = database
        self._library = library

    async def of(self, guild_id: int | None, game: str) -> Edition | None:
        """None too if its pack has gone from the host's folder."""
        if guild_id is None:
            return None
        choice = await editions.get(self._database, guild_id, game)
        row = named(await self._library.offered(guild_id, game), choice.pack) if choice.pack else None
        if row is None:
            return None
        if _key(row) not in choice.boards and len(choice.boards) < MOST_VERSIONS:
            choice = await editions.change(self._database, guild_id, game, lambda now: _noting(now, row))
        return Edition(row, _name_for(row, choice.boards))

    async def names(self, guild_id: int, game: str) -> list[str]:
        """Of the boards that the server's editions have had, the newest first."""
        choice = await editions.get(self._database, guild_id, game)
        return list(dict.fromkeys(reversed(list(choice.boards.values()))))

    async def choose(self, guild_id: int, row: PackRow, boards: str | None = None) -> Edition:
        """With `boards`, its games count under that name, even if other rules have used it."""

        def chosen(choice: Choice) -> Choice:
            return _noting(choice, row, boards)._replace(pack=row.name)

        choice = await editions.change(self._database, guild_id, row.game, chosen)
        return Edition(row, _name_for(row, choice.boards))

    async def clear(self, guild_id: int, game: str) -> None:
        await editions.change(self._database, guild_id, game, lambda choice: choice._replace(pack=""))


def _key(row: PackRow) -> str:
    return row.digest[:_DIGEST]


def _noting(choice: Choice, row: PackRow, wanted: str | None = None) -> Choice:
    if _key(row) not in choice.boards and len(choice.boards) >= MOST_VERSIONS:
        if wanted:
            raise Refusal(f"A server may name the boards of {MOST_VERSIONS} files. Leave `boards` out.")
        return choice
    name = _as_given(wanted, choice.boards) if wanted else _name_for(row, choice.boards)
    return choice._replace(boards={**choice.boards, _key(row): name})


def _as_given(wanted: str, boards: Mapping[str, str]) -> str:
    name = _tidied(wanted)
    if not name:
        raise Refusal(f"{quoted(wanted)} cannot name a board. Use letters or digits.")
    return next((used for used in boards.values() if used.casefold() == name.casefold()), name)


def _name_for(row: PackRow, boards: Mapping[str, str]) -> str:
    if _key(row) in boards:
        return boards[_key(row)]
    base, taken = _tidied(row.name) or "Edition", {name.casefold() for name in boards.values()}
    if len(boards) >= MOST_VERSIONS:
        return _with_suffix(base, f" {_key(row)}")
    names = (_with_suffix(base, f" v{number}" if number > 1 else "") for number in count(1))
    return next(name for name in names if name.casefold() not in taken)


def _with_suffix(base: str, suffix: str) -> str:
    return base[: LONGEST_NAME - len(suffix)].strip() + suffix


def _tidied(name: str) -> str:
    """A board's name goes into titles and the ids of buttons, so it keeps no sign with a meaning there."""
    kept = "".join(char if char.isalnum() or is_mark(char) or char in "'’-" else " " for char in name)
    return re.sub(r"\s+", " ", kept).strip(" -")[:LONGEST_NAME].strip()
