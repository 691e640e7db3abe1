"""Opening a table, in a channel or in a new thread."""

from dataclasses import replace

import discord
from pydantic import BaseModel

from bot.commands.access import require_game_channel
from bot.interactions.responder import Desk
from bot.interactions.gate import Limit
from bot.commands.places import require_membership, require_room_for_a_board, thread_parent
from bot.delivery.reply import Reply
from bot.screens import table as table_screens
from bot.store import guilds
from bot.tables import clocks, lobby, rematch
from bot.runtime.locks import Locks
from bot.tables.table import Player, Refusal, Status, Table
from bot.tables.timing import DEFAULT_CLOCK, Clock
from bot.tables.turns import Stale
from engine.core.contract import AnyGame

_REMATCHES = Locks()


def person(interaction: discord.Interaction, brings: str | None = None) -> Player:
    return Player(name=interaction.user.display_name, user_id=interaction.user.id, brings=brings)


async def open_table(
    desk: Desk,
    reply: Reply,
    game: AnyGame,
    options: BaseModel,
    opponent: str | None = None,
    *,
    solo: bool = False,
    guided: bool = False,
) -> None:
    """A `solo` game starts at once, as does one whose seats an `opponent` fills. Otherwise a lobby opens."""
    table = await _table_here(desk, reply, game, options)
    rivals = [Player.of_level(opponent)] * (table.seating.fewest - 1) if opponent else []
    players, at_once = (*table.players, *rivals), solo or opponent is not None
    await _open(desk, reply, replace(table, players=players, quick_start=at_once, guided=guided))


async def join(desk: Desk, reply: Reply, table_id: int) -> None:
    player = await _equipped(desk, reply, (await desk.referee.load(table_id)).game)

    def seat(table: Table) -> Table:
        if table.status is not Status.LOBBY:
            raise Stale(table)
        return rematch.settle(lobby.join(table, player))

    await desk.show_board(reply, await desk.referee.change(table_id, seat), in_place=True)


async def play_again(desk: Desk, reply: Reply, finished: Table) -> None:
    """The same options again. Anyone may copy a solo game, but a rematch is for those who played."""
    solo = len(finished.players) == 1
    if not solo and not rematch.took_part(finished, reply.user_id):
        raise Refusal("A rematch is for those who played. Start your own game with `/play`.")
    # One at a time, so that of two who press together the second joins the first one's lobby.
    async with _REMATCHES.of(finished.id):
        row = await desk.referee.in_channel(reply.interaction.channel_id or 0)
        here = desk.referee.read(row) if row else None
        if here and reply.user_id in here.people:
            raise Refusal("You already have a game going here. `/board` brings it down.")
        if here and here.status is Status.LOBBY and here.lobby.invited and here.game is finished.game and not solo:
            player = await _equipped(desk, reply, finished.game)
            table = await desk.referee.change(here.id, lambda table: rematch.accept(table, finished, player))
            await desk.show_board(reply, table)
            return
        table = await _table_here(desk, reply, finished.game, finished.game.outfit(finished.options, []))
        await _open(
            desk, reply, replace(table, quick_start=True) if solo else rematch.invite(finished, table)
        )


async def _equipped(desk: Desk, reply: Reply, game: AnyGame) -> Player:
    """With what they keep from game to game, and the personal settings of their last orders."""
    player = person(reply.interaction, await desk.belongings.chosen(reply.user_id, game.name))
    last = await desk.referee.last_game(reply.user_id, game.name) if game.orders_type else None
    orders = last.orders_of(last.require_seat(reply.user_id)) if last else None
    return player.model_copy(update={"orders": orders.lapsed().model_dump_json()}) if orders else player


async def new_table(desk: Desk, reply: Reply, game: AnyGame, options: BaseModel) -> Table:
    await require_membership(reply.interaction)
    interaction, last = reply.interaction, await desk.referee.last_game(reply.user_id, game.name)
    players, learned = (await _equipped(desk, reply, game),), last.teaching.learned if last else frozenset()
    return Table(
        game,
        options,
        interaction.guild_id,
        interaction.channel_id or 0,
        players,
        learned=learned,
        opened_by=interaction.id,
    )


async def _table_here(desk: Desk, reply: Reply, game: AnyGame, options: BaseModel) -> Table:
    """As the server's settings have it. A rematch has no command, and keeps its options."""
    interaction = reply.interaction
    if interaction.guild_id is None:
        return await new_table(desk, reply, game, options)
    guild = await guilds.get(desk.database, interaction.guild_id)
    require_game_channel(interaction, guild)
    defaults = (guild.options or {}).get(game.name, {}) if interaction.command else {}
    if unsaid := {name: value for name, value in defaults.items() if name not in interaction.namespace}:
        options = game.options_type.model_validate(options.model_dump() | unsaid)
    return replace(await new_table(desk, reply, game, options), clock=Clock(guild.clock or DEFAULT_CLOCK))


async def _open(desk: Desk, reply: Reply, table: Table) -> None:
    interaction = reply.interaction
    await require_room_for_a_board(interaction)
    desk.door.count(Limit.GAMES, reply.user_id)
    table = await desk.referee.open(table)
    if table.status is Status.OFFERED:
        desk.courier.rounds.wake(table.id, clocks.expiry(table) or 0)
        await reply.privately(
            table_screens.thread_offer(table, possible=thread_parent(interaction) is not None)
        )
    else:
        await desk.show_board(reply, table)
