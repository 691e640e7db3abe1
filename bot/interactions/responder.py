"""The whole way of a command or click. `Responder.respond` is the function to read first."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress

import discord

from bot import metrics
from bot.delivery import errors
from bot.delivery.blocked_channels import BlockedChannels
from bot.delivery.reply import Reply
from bot.interactions.answers import Answers
from bot.interactions.failures import Explanation, explain, refusal_of_a_move
from bot.interactions.gate import InteractionGate
from bot.interactions.intents import Handler
from bot.interactions.which_table import HeldCommands
from bot.scheduling.scheduler import Scheduler
from bot.screens.contract import GameScreens
from bot.tables.referee import Referee
from bot.tables.requests import Request
from bot.tables.requests.play import Play
from bot.tables.table import Refusal, Table
from engine.core.contract import IllegalAction


class Responder:
    def __init__(
        self,
        gate: InteractionGate,
        held: HeldCommands,
        referee: Referee,
        answers: Answers,
        scheduler: Scheduler,
        blocked: BlockedChannels,
        screens: Mapping[str, GameScreens],
    ) -> None:
        self._gate = gate
        self._held = held
        self._referee = referee
        self._answers = answers
        self._scheduler = scheduler
        self._blocked = blocked
        self._screens = screens

    async def respond(self, interaction: discord.Interaction, read: Handler) -> None:
        """Admit it, read it into a request, commit that, answer, and deliver whatever else is owed."""
        reply = await self._gate.admit(interaction)
        if reply is None:
            return
        async with self._explaining_failures(reply):
            intent = await self._held.read(reply, read)
            if intent is None:
                return
            table = await self._commit(intent.table, intent.request) if intent.request else intent.table
            shown = None
            try:
                shown = await self._answers.give(reply, table, intent.answer)
            finally:  # The change stands even if Discord did not take the answer.
                await self._scheduler.deliver(table, shown)

    async def _commit(self, table: Table, request: Request) -> Table:
        try:
            return await self._referee.submit(table, request)
        except (Refusal, IllegalAction) as error:
            if isinstance(request, Play):
                raise refusal_of_a_move(
                    error, table, self._screens[table.game.name], request.user_id
                ) from None
            raise

    @asynccontextmanager
    async def _explaining_failures(self, reply: Reply) -> AsyncIterator[None]:
        """The one place where a refusal or a failure becomes a private answer."""
        explanation = Explanation("done", None)
        try:
            yield
        except Exception as error:
            explanation = explain(error)
        finally:
            reply.stop_waiting()
        metrics.INTERACTIONS.labels(explanation.outcome).inc()
        with suppress(*errors.FAILURES):
            if explanation.screen:
                await reply.privately(explanation.screen)
            await self._blocked.mention(reply)
