"""Resigning, and ending a table with no result. Both ask first."""

from bot.commands.access import MODERATING, is_moderator
from bot.interactions.responder import Desk
from bot.delivery.reply import Reply
from bot.screens.refs import Ref, Verb
from bot.screens.screen import Screen
from bot.screens.table import confirmation, whereabouts
from bot.store import guilds
from bot.store.tables import TableRow
from bot.tables import ranking, rematch, turns
from bot.tables.saving import UnreadableTable
from bot.tables.table import Closure, Refusal, Status
from engine.core.contract import Resign


async def ask_to_resign(desk: Desk, reply: Reply, row: TableRow) -> None:
    table = desk.referee.read(row)
    table.require_seat(reply.user_id)
    if table.status is Status.LOBBY:
        raise Refusal("The game has not started, so there is nothing to lose. Press **Leave** in the lobby.")
    question = f"Resign from {whereabouts(table)}? It counts as a loss."
    await reply.privately(confirmation(question, "Resign", Ref(Verb.RESIGN, table.id)))


async def resign(desk: Desk, reply: Reply, table_id: int) -> None:
    await desk.referee.change(
        table_id, lambda table: turns.act(table, table.require_seat(reply.user_id), Resign())
    )
    await desk.tell(reply, table_id, "You have resigned.")


async def ask_to_end(desk: Desk, reply: Reply, row: TableRow) -> None:
    await _require_right_to_end(desk, reply, row.id)
    question = f"End table {row.id} for everyone? Nobody wins or loses, and the channel is free again."
    await reply.privately(confirmation(question, "End the table", Ref(Verb.END, row.id)))


async def end(desk: Desk, reply: Reply, table_id: int) -> None:
    readable = await _require_right_to_end(desk, reply, table_id)
    name = reply.interaction.user.display_name
    if reply.interaction.guild_id is not None:  # So that deleting their data finds the name in this table.
        await guilds.note_name(desk.database, reply.interaction.guild_id, reply.user_id, name)
    await desk.referee.close(table_id, Closure(reason="ended it", by=name, by_id=reply.user_id))
    if readable:
        await desk.tell(reply, table_id, "The table is closed.")
    else:
        await reply.update(
            Screen("The channel is free again. The unreadable save is kept for the bot's host.")
        )


async def _require_right_to_end(desk: Desk, reply: Reply, table_id: int) -> bool:
    """Moderators may end any table but a ranked game of their own, and players one that will not load.

    Returns whether it loads.
    """
    moderates = is_moderator(reply.interaction)
    try:
        table = await desk.referee.load(table_id)
    except UnreadableTable:
        if moderates or any(row.id == table_id for row in await desk.referee.store.live_with(reply.user_id)):
            return False
    else:
        own = table.status is Status.PLAYING and rematch.took_part(table, reply.user_id)
        if moderates and own and ranking.is_ranked(table):
            raise Refusal(
                "You are in this ranked game, so another moderator has to end it. You can `/resign`."
            )
        if moderates:
            return True
    raise Refusal(f"Only a moderator can end a table: {MODERATING}. A player can `/resign`.")
