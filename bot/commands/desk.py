"""What every command and click shares: answering, refusing, and showing a change once it is committed."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import discord

from bot.commands.orders import Unconfirmed
from bot.commands.packs.library import Library
from bot.delivery import errors
from bot.delivery.courier import Courier, Shown
from bot.delivery.panels import Panels
from bot.delivery.reply import Reply
from bot.screens import table as table_screens
from bot.screens.contract import AnyScreens, scene_of
from bot.screens.refs import Ref
from bot.screens.screen import Screen
from bot.store.belongings import BelongingStore
from bot.store.results import ResultStore
from bot.tables.referee import Referee
from bot.tables.saving import UnreadableTable
from bot.tables.table import Refusal, Table
from bot.tables.workers import Workers
from engine.core.contract import IllegalAction
from engine.core.match import computers

log = logging.getLogger(__name__)

Aside = Callable[[Reply, list[Ref], str], Awaitable[None]]
"""Gets what was clicked or picked, with its own name cut from each argument, and any typed text."""


@dataclass(frozen=True)
class Desk:
    referee: Referee
    courier: Courier
    results: ResultStore
    belongings: BelongingStore
    screens: Mapping[str, AnyScreens]
    packs: Library
    asides: dict[str, Aside] = field(default_factory=dict)
    hints: Panels = field(default_factory=Panels)
    """Each hint takes down the one before, or they would push the board off the screen."""
    studio: Workers = field(default_factory=lambda: Workers(most=1))
    """Replays take seconds to draw, so they queue apart from the computers' thinking."""

    def screens_of(self, table: Table) -> AnyScreens:
        return self.screens[table.game.name]

    @asynccontextmanager
    async def answering(self, interaction: discord.Interaction) -> AsyncIterator[Reply]:
        """The one place where a refusal or a failure becomes a private answer."""
        reply, answer = Reply(interaction), None
        try:
            yield reply
        except (Refusal, IllegalAction) as refusal:
            answer = Screen(f"🚫 {refusal}")
        except Unconfirmed as unconfirmed:
            answer = unconfirmed.question
        except UnreadableTable as error:
            log.error("%s", error)
            answer = Screen(
                f"⚠️ I cannot read the save of table {error.row.id}. It is kept, and reported "
                "to the bot's host. A player or a moderator can free the channel with `/end`."
            )
        except Exception as error:
            if isinstance(error, discord.HTTPException) and error.code in errors.INTERACTION_EXPIRED:
                log.warning("An interaction expired before it was answered")
            else:
                log.exception("An interaction failed")
                answer = Screen("⚠️ Something went wrong on my side. `/board` shows where the game stands.")
        finally:
            reply.finish()
        if answer:
            with suppress(discord.HTTPException):
                await reply.privately(answer)

    async def give_hint(self, reply: Reply, table: Table) -> None:
        seat, match = table.require_seat(reply.user_id), table.require_live_match()
        if not table.allows_hints:
            raise Refusal("There are no hints in a rated game between people.")
        if seat not in match.waiting_on:
            raise Refusal("You have nothing to decide right now.")
        advice = await self.referee.think(match, seat, list(computers(table.game))[-1])
        screen = Screen(f"💡 {self.screens_of(table).hint(scene_of(table, seat), advice)}")
        message_id = await reply.privately(screen)
        await self.hints.track(table.id, reply.interaction, message_id, screen, self.referee.clock())

    async def tell(self, reply: Reply, table_id: int, answer: str | Screen) -> None:
        """Confirm a change privately, then deliver it."""
        screen = Screen(answer) if isinstance(answer, str) else answer
        try:
            await (reply.update if reply.is_private_message else reply.privately)(screen)
        finally:
            await self.courier.deliver(table_id)

    async def show_board(self, reply: Reply, table: Table, *, in_place: bool = False) -> None:
        """Answer with the board, in place of the clicked message or as a new one, then deliver the rest."""
        screen, shown = table_screens.board(table, self.screens_of(table)), None
        clicked = reply.interaction.message if in_place else None
        try:
            if clicked:
                await reply.update(screen)
                shown = Shown(clicked.id, screen.digest)
            else:
                shown = Shown(await reply.publicly(screen), screen.digest, new_board=True)
        finally:
            await self.courier.deliver(table.id, shown)

    async def show_sheet(self, reply: Reply, table: Table, *, in_place: bool = False) -> None:
        """Answer with the caller's sheet, then deliver the rest. It never replaces a public message."""
        seat, interaction, shown = table.require_seat(reply.user_id), reply.interaction, None
        clicked = interaction.message if in_place and reply.is_private_message else None
        in_dm = clicked is not None and not clicked.flags.ephemeral
        screen = table_screens.sheet(table, self.screens_of(table), seat, in_dm=in_dm)
        try:
            if clicked:
                await reply.update(screen)
            message_id = clicked.id if clicked else await reply.privately(screen)
            if in_dm:
                shown = Shown(message_id, screen.digest)
            else:
                await self.courier.panels.track(
                    table.id, interaction, message_id, screen, self.referee.clock()
                )
        finally:
            await self.courier.deliver(table.id, shown)
