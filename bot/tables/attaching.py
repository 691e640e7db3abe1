"""Giving a game, as it starts, what its server's packs attach to its content."""

from typing import Protocol

from pydantic import BaseModel

from bot.tables import turns
from bot.tables.table import Table
from engine.core.frozen import replace
from engine.core.match import Match


class Attacher(Protocol):
    async def attached(self, guild_id: int | None, game: str, options: BaseModel) -> BaseModel:
        """The same object, if nothing is attached to it."""


async def with_attachments(attacher: Attacher, before: Table | None, table: Table) -> Table:
    """A game can start in many ways, so it is set up again afterwards, with the same seed."""
    if table.match is None or (before and before.match) or not table.game.is_custom(table.options):
        return table
    options = await attacher.attached(table.guild_id, table.game.name, table.options)
    if options is table.options:
        return table
    match, opening = Match.start(table.game, options, len(table.players), table.match.chance)
    started = replace(table, options=options, match=match, new_moves=(opening,))
    for seat, action, *_ in table.new_moves:
        if seat is not None and action is not None:
            started = turns.act_for(started, seat, action)
    return started
