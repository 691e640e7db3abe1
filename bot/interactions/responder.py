"""What every command and click shares: answering, refusing, and showing a change once it is committed."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import discord

from bot import metrics
from bot.interactions.gate import Door
from bot.commands.submit import Unconfirmed
from bot.commands.packs.library import Library
from bot.delivery import errors
from bot.delivery.delivery import Courier, Shown
from bot.delivery.ephemeral_messages import EphemeralMessages
from bot.delivery.reply import Reply
from bot.screens import table as table_screens
from bot.screens.contract import AnyScreens
from bot.screens.refs import Ref
from bot.screens.screen import Screen
from bot.store.player_saves import PlayerSaveStore
from bot.store.database import Database, DatabaseDown
from bot.store.results import ResultStore
from bot.store.standings import StandingStore
from bot.store.tables import PRIVATE
from bot.tables.referee import Referee
from bot.tables.saving import UnreadableTable
from bot.tables.table import Refusal, Table
from bot.runtime.workers import Workers
from engine.core.contract import IllegalAction

log = logging.getLogger(__name__)

_WHERE_IT_STANDS = "`/board` shows where the game stands."

Aside = Callable[[Reply, list[Ref], str], Awaitable[None]]
"""Gets what was clicked or picked, with its own name cut from each argument, and any typed text."""


class Repeat(Exception):
    """Another process got the same interaction, as when an old one is still stopping, and answers it."""


@dataclass(frozen=True)
class Desk:
    door: Door
    referee: Referee
    courier: Courier
    results: ResultStore
    belongings: PlayerSaveStore
    screens: Mapping[str, AnyScreens]
    packs: Library
    hints: EphemeralMessages
    """Each hint takes down the one before, or they would push the board off the screen."""
    asides: dict[str, Aside] = field(default_factory=dict)
    studio: Workers = field(default_factory=lambda: Workers(most=1))
    """Replays take seconds to draw, so they queue apart from the computers' thinking."""

    @property
    def database(self) -> Database:
        return self.referee.store.database

    @property
    def standings(self) -> StandingStore:
        return StandingStore(self.database)

    def screens_of(self, table: Table) -> AnyScreens:
        return self.screens[table.game.name]

    @asynccontextmanager
    async def answering(self, interaction: discord.Interaction) -> AsyncIterator[Reply]:
        """The one place where a refusal or a failure becomes a private answer."""
        reply, outcome, answer = self.door.reply_to(interaction), "done", None
        try:
            yield reply
        except Exception as error:
            outcome, answer = _explain(error)
        finally:
            reply.finish()
        metrics.INTERACTIONS.labels(outcome).inc()
        with suppress(*errors.FAILURES):
            if answer:
                await reply.privately(answer)
            await self.courier.obstacles.mention(reply)

    async def tell(self, reply: Reply, table_id: int, answer: str | Screen) -> None:
        """Confirm a change privately, then deliver it. A private table's board can only come as an answer."""
        row = None
        with suppress(DatabaseDown):  # The change is saved, and must be confirmed all the same.
            row = await self.referee.store.get(table_id)
        if row and row.channel_id == PRIVATE:
            await self.show_board(reply, self.referee.read(row), in_place=reply.is_private_message)
            return
        screen = Screen(answer) if isinstance(answer, str) else answer
        try:
            await (reply.update if reply.is_private_message else reply.privately)(screen)
        finally:
            await self.courier.deliver(table_id)

    async def show_board(self, reply: Reply, table: Table, *, in_place: bool = False) -> None:
        """Answer with the board, in place of the clicked message or as a new one, then deliver the rest."""
        clicked, shown = reply.interaction.message if in_place else None, None
        try:
            screen = table_screens.board(table, self.screens_of(table), self.referee.clock())
            if table.daily:
                table.require_seat(reply.user_id)
                await (reply.update if clicked and reply.is_private_message else reply.privately)(screen)
            elif clicked:
                await reply.update(screen)
                shown = Shown(clicked.id, screen, table.version)
            else:
                shown = Shown(await reply.publicly(screen), screen, table.version, is_new=True)
        finally:
            await self.courier.deliver(table.id, shown)

    async def show_sheet(self, reply: Reply, table: Table, *, in_place: bool = False) -> None:
        """Answer with the caller's sheet, then deliver the rest. It never replaces a public message."""
        seat, interaction, shown = table.require_seat(reply.user_id), reply.interaction, None
        clicked = interaction.message if in_place and reply.is_private_message else None
        in_dm = clicked is not None and not clicked.flags.ephemeral
        try:
            screen = table_screens.sheet(table, self.screens_of(table), seat, in_dm=in_dm)
            if clicked:
                await reply.update(screen)
            message_id = clicked.id if clicked else await reply.privately(screen)
            if in_dm:
                shown = Shown(message_id, screen)
            else:
                await self.courier.panels.track(
                    table.id, interaction, message_id, screen, self.referee.clock()
                )
        finally:
            await self.courier.deliver(table.id, shown)


def _explain(error: Exception) -> tuple[str, Screen | None]:
    """The outcome for the metrics, and what the user is told."""
    match error:
        case Refusal() | IllegalAction():
            return "refused", Screen(f"🚫 {error}")
        case Unconfirmed():
            return "done", error.question
        case Repeat():
            return "refused", None
        case DatabaseDown():
            fate = "that may not have been saved" if error.in_doubt else "that was not done"
            return "database_down", Screen(
                f"⚠️ My database is full or out of reach, so {fate}. Games are safe, and their clocks are "
                "paused. Try again in a minute, and tell the bot's host if it goes on."
            )
        case UnreadableTable():
            log.error("%s", error)
            return "failed", Screen(
                f"⚠️ I cannot read the save of table {error.row.id}. It is kept, and reported "
                "to the bot's host. A player or a moderator can free the channel with `/end`."
            )
    if isinstance(error, errors.FAILURES) and errors.code(error) != errors.BAD_PAYLOAD:
        log.warning("Discord did not take an answer: %s", errors.describe(error))
        metrics.DISCORD_ERRORS.labels(errors.status(error)).inc()
        if errors.code(error) in errors.INTERACTION_EXPIRED:
            return "undelivered", None
        return "undelivered", Screen(f"⚠️ Discord would not take my answer. {_WHERE_IT_STANDS}")
    log.error("An interaction failed", exc_info=error)
    return "failed", Screen(f"⚠️ Something went wrong on my side. {_WHERE_IT_STANDS}")
