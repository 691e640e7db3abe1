"""The `pack` option of each game's `/play`."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.commands.autocomplete import Labels
from bot.commands.packs.editions import Edition
from bot.commands.packs.library import Library, named
from bot.screens.matching import fold, name_in, resolve
from bot.screens.text import joined, plain
from bot.store.packs import PackRow
from bot.tables.table import Refusal
from engine.core.model import explain
from engine.files.uploads import BadFile

WHICH_PACK = "A pack from /pack add, or the built-in game"
BUILT_IN_NAME = "Built-in game"
BUILT_IN = joined(BUILT_IN_NAME, "no pack")
"""No pack can have this name, because none has the separator in it."""
_AS_TYPED = frozenset({"builtin", "builtingame", "none"})


def labels(rows: list[PackRow]) -> Labels:
    return {row.name: joined(row.name, row.summary) for row in rows}


def labels_beside(edition: Edition | None, rows: list[PackRow]) -> Labels:
    """For `/play`, which has the built-in game to offer only where that is not its default."""
    if edition is None:
        return labels(rows)
    own = {edition.row.name: joined(edition.row.name, "this server's edition")}
    return {BUILT_IN: BUILT_IN} | labels(rows) | own


def picked(rows: list[PackRow], typed: str) -> PackRow | None:
    """None for the built-in game."""
    row = None if typed == BUILT_IN else named(rows, name_in(typed))
    if row or fold(name_in(typed)) in _AS_TYPED:
        return row
    if not rows:
        raise Refusal("There is no pack for this game here. Anyone with Manage Server can `/pack add` one.")
    return resolve(typed, {row.name: row for row in rows}, "pack")


async def options_with(
    library: Library, guild_id: int | None, row: PackRow, chosen: Mapping[str, Any]
) -> BaseModel:
    try:
        return await library.options(guild_id, row, chosen)
    except ValidationError as error:
        raise Refusal(f"That does not go with **{plain(row.name)}**. {plain(explain(error))}.") from None
    except BadFile as fault:
        raise Refusal(plain(str(fault))) from None


async def options_by_default(
    library: Library, guild_id: int | None, edition: Edition, chosen: Mapping[str, Any]
) -> BaseModel | None:
    """None if the edition has nothing to bring. Nobody asked for it, so a refusal shows the way round."""
    try:
        if not await library.applies_to(guild_id, edition.row, chosen):
            return None
        return await options_with(library, guild_id, edition.row, chosen)
    except Refusal as refusal:
        way_round = f"That pack is this server's edition. To play without it, set `pack` to {BUILT_IN_NAME}."
        raise Refusal(f"{refusal} {way_round}") from None
