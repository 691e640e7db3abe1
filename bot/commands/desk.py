"""What every command and click shares: answering, refusing, and showing a change once it is committed."""

import logging
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from urllib.parse import urlencode

import discord
from discord import app_commands
from pydantic import BaseModel

from bot.commands.finding import choices_matching, find_table
from bot.delivery import errors
from bot.delivery.courier import Courier, Shown
from bot.delivery.panels import Panels
from bot.delivery.reply import Reply
from bot.screens import table as table_screens
from bot.screens.contract import AnyScreens, Scene, scene_of
from bot.screens.refs import Ref, Verb, pack
from bot.screens.screen import Screen
from bot.screens.text import last_lines
from bot.store.results import ResultStore
from bot.tables import turns
from bot.tables.referee import Referee
from bot.tables.saving import UnreadableTable
from bot.tables.table import Refusal, Table
from engine.core.contract import IllegalAction, Seat
from engine.core.match import computers

log = logging.getLogger(__name__)


class Shortcut(NamedTuple):
    name: str


Order = BaseModel | Shortcut | list[BaseModel]
MakeOrder = Callable[[Scene[Any, Any]], Order]
Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


class Unconfirmed(Exception):
    """Nothing was done, because the player must answer this question first."""

    def __init__(self, question: Screen) -> None:
        self.question = question


@dataclass(frozen=True)
class Desk:
    referee: Referee
    courier: Courier
    results: ResultStore
    screens: Mapping[str, AnyScreens]
    hints: Panels = field(default_factory=Panels)
    """Each hint takes down the one before, or they would push the board off the screen."""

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

    def play(self, table: Table, seat: Seat, make_order: MakeOrder, *, confirmed: bool = False) -> Table:
        """Apply a player's action or shortcut. A refusal goes on to say what is possible."""
        table.require_live_match()
        scene, screens = scene_of(table, seat), self.screens_of(table)
        table = replace(table, learned=table.learned | set(table_screens.new_lessons(table, screens)))
        try:
            order = make_order(scene)
            if isinstance(order, list):
                return turns.act_together(table, seat, order)
            if not confirmed:
                _ask_first(table, screens, scene, order)
            if isinstance(order, Shortcut):
                return turns.take_shortcut(table, seat, order.name)
            return turns.act(table, seat, order)
        except (Refusal, IllegalAction) as refusal:
            raise Refusal(f"{refusal}\n{screens.possible(scene)}".strip()) from None

    async def command(
        self, interaction: discord.Interaction, game: str, make_order: MakeOrder, which: str | None = None
    ) -> None:
        """Take an order given by slash command.

        Anyone can read the options of a command that is answered in public. So a game with secrets
        answers privately, and one without them brings its board down.
        """
        async with self.answering(interaction) as reply:
            row = await find_table(self.referee, interaction, which, game)
            table = await self.referee.change(
                row.id, lambda table: self.play(table, table.require_seat(reply.user_id), make_order)
            )
            seat, here = table.require_seat(reply.user_id), table.channel_id == interaction.channel_id
            scene, screens = scene_of(table, seat), self.screens_of(table)
            if screens.sheet_page(scene) is not None:
                events = [e for move in table.new_moves for e in move.events if e.audience in (None, seat)]
                said = last_lines(screens.narrate(replace(scene, events=events)), 8) or "Done."
                await self.tell(
                    reply, table.id, said if here else f"{table_screens.whereabouts(table)}\n{said}"
                )
            elif here:
                await self.show_board(reply, table)
            else:
                await self.tell(reply, table.id, screens.page(scene, "text"))

    async def give_hint(self, reply: Reply, table: Table) -> None:
        seat, match = table.require_seat(reply.user_id), table.require_live_match()
        if seat not in match.waiting_on:
            raise Refusal("You have nothing to decide right now.")
        advice = match.think(seat, list(computers(table.game))[-1])
        screen = Screen(f"💡 {self.screens_of(table).hint(scene_of(table, seat), advice)}")
        message_id = await reply.privately(screen)
        await self.hints.track(table.id, reply.interaction, message_id, screen, self.referee.clock())

    def add_plain_command(
        self, group: app_commands.Group, game: str, name: str, description: str, order: Order
    ) -> None:
        """Add a subcommand that has no options, and always gives the same order."""

        @group.command(name=name, description=description)
        async def submit(interaction: discord.Interaction) -> None:
            await self.command(interaction, game, lambda _: order)

    def add_hint_command(self, group: app_commands.Group, game: str) -> None:
        @group.command(description="Ask what the computer would do")
        async def hint(interaction: discord.Interaction) -> None:
            async with self.answering(interaction) as reply:
                await self.give_hint(
                    reply, self.referee.read(await find_table(self.referee, interaction, game=game))
                )

    def completer(self, game: str, labels: Callable[[Any], dict[str, str]]) -> Completer:
        """An autocomplete callback for a list that depends on the view alone."""

        async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
            return await self.suggest(interaction, game, labels, typed)

        return complete

    async def suggest(
        self, interaction: discord.Interaction, game: str, labels: Callable[[Any], dict[str, str]], typed: str
    ) -> list[app_commands.Choice[str]]:
        """Autocomplete from the caller's own view. Anyone who is not playing gets nothing."""
        try:
            table = self.referee.read(
                await find_table(self.referee, interaction, interaction.namespace.table, game)
            )
            view = table.require_live_match().view(table.require_seat(interaction.user.id))
        except (Refusal, UnreadableTable):
            return []
        return choices_matching(labels(view), typed)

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


def _ask_first(
    table: Table, screens: AnyScreens, scene: Scene[Any, Any], order: BaseModel | Shortcut
) -> None:
    """Stop to confirm an action that throws the game away, or a shortcut that starts with one."""
    if isinstance(order, Shortcut):
        shortcut = table.game.shortcuts.get(order.name)
        action, argument = shortcut and shortcut(scene.view, scene.view), urlencode({"shortcut": order.name})
    else:
        action, argument = order, pack(order)
    if action and (caution := screens.caution(scene, action)):
        ref = Ref(Verb.CONFIRM, table.id, scene.waiting_on.get(scene.seat or 0, ""), argument)
        raise Unconfirmed(table_screens.confirmation(caution.question, caution.label, ref))
