"""The `pack` option of each game's `/play`."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.commands.autocomplete import Labels
from bot.commands.packs.library import Library, named
from bot.screens.matching import name_in, resolve
from bot.screens.text import joined, plain
from bot.store.packs import PackRow
from bot.tables.table import Refusal
from engine.core.model import explain
from engine.files.uploads import BadFile

WHICH_PACK = "Play with a pack from /pack add, unranked"


def labels(rows: list[PackRow]) -> Labels:
    return {row.name: joined(row.name, row.summary) for row in rows}


async def options_with_pack(
    library: Library, guild_id: int | None, game: str, typed: str, chosen: Mapping[str, Any]
) -> BaseModel:
    rows = await library.offered(guild_id, game)
    if not rows:
        raise Refusal("There is no pack for this game here. Anyone with Manage Server can `/pack add` one.")
    row = named(rows, name_in(typed)) or resolve(typed, {row.name: row for row in rows}, "pack")
    try:
        options = await library.options(guild_id, row, chosen)
    except ValidationError as error:
        raise Refusal(f"That does not go with **{plain(row.name)}**. {plain(explain(error))}.") from None
    except BadFile as fault:
        raise Refusal(plain(str(fault))) from None
    return options
