"""What a game's own slash commands are built from."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from discord.app_commands import Choice, Group
from pydantic import BaseModel

from bot.commands.autocomplete import Completer, Labels, choices_matching
from bot.commands.hints import Hints
from bot.commands.opening import TableOpener
from bot.commands.packs import choosing
from bot.commands.packs.editions import Editions
from bot.commands.packs.library import Library
from bot.commands.submit import ReadOrder, read_play
from bot.commands.table_lookup import TableLookup
from bot.delivery.reply import Reply
from bot.interactions.intents import Intent, ReportMove
from bot.interactions.responder import Responder
from bot.runtime.pauses import with_pauses
from bot.screens.contract import GameScreens
from bot.screens.screen import Screen
from bot.store.database import DatabaseDown
from bot.tables.requests.play import Order, Repeat
from bot.tables.saving import UnreadableTable
from bot.tables.table import Player, Refusal, Table
from engine.core.contract import AnyGame

MakeLabels = Callable[[Any], Labels]
"""From the caller's view."""


class GameCommands:
    def __init__(
        self,
        rules: AnyGame,
        screens: GameScreens,
        responder: Responder,
        lookup: TableLookup,
        opener: TableOpener,
        library: Library,
        editions: Editions,
        hints: Hints,
    ) -> None:
        self.name = rules.name
        self._rules = rules
        self._screens = screens
        self._responder = responder
        self._lookup = lookup
        self._opener = opener
        self._library = library
        self._editions = editions
        self._hints = hints

    async def open_table(
        self,
        reply: Reply,
        chosen: Mapping[str, Any],
        pack: str | None = None,
        *,
        opponent: str | None = None,
        solo: bool = False,
        guided: bool = False,
    ) -> Intent | None:
        """With the `chosen` options. One that is None is left to the game's default.

        With no `pack`, it is the server's edition, if it has one.

        A `solo` game starts at once, as does one with one seat, or whose seats an `opponent` fills.
        """
        given = {name: value for name, value in chosen.items() if value is not None}
        # A lesson's coach speaks of the built-in game.
        options, edition = await self._options(reply.guild_id, given, choosing.BUILT_IN if guided else pack)
        return await self.open_with(
            reply, options, edition=edition, opponent=opponent, solo=solo, guided=guided
        )

    async def _options(
        self, guild_id: int | None, given: Mapping[str, Any], pack: str | None
    ) -> tuple[BaseModel, str]:
        """With the name of the server's edition, if that is what they play."""
        edition, options, row = await self._editions.of(guild_id, self.name), None, None
        if pack:
            row = choosing.picked(await self._library.offered(guild_id, self.name), pack)
            options = row and await choosing.options_with(self._library, guild_id, row, given)
        elif edition:
            row = edition.row
            options = await choosing.options_by_default(self._library, guild_id, edition, given)
        if options is None:
            return self._rules.options_type.model_validate(given), ""
        return options, edition.name if edition and edition.row == row else ""

    async def options_in_use(self, interaction: discord.Interaction) -> BaseModel:
        """Those of the caller's table, or else what `/play` would give here."""
        with suppress(Refusal, UnreadableTable, DatabaseDown):
            return (await self.find_table(interaction)).options
        with suppress(Refusal, DatabaseDown):
            return (await self._options(interaction.guild_id, {}, None))[0]
        default: BaseModel = self._rules.options_type()
        return default

    async def open_with(
        self,
        reply: Reply,
        options: BaseModel,
        *,
        edition: str = "",
        opponent: str | None = None,
        solo: bool = False,
        guided: bool = False,
        as_master: bool = False,
    ) -> Intent | None:
        """As `open_table`, with options that are whole."""
        draft = replace(await self._opener.draft_with_defaults(reply, self._rules, options), edition=edition)
        if as_master:
            draft = replace(draft, players=()).with_lobby(master=await self.person(reply))
        rivals = [Player.of_level(opponent)] * (draft.seating.fewest - 1) if opponent else []
        draft = replace(
            draft, players=(*draft.players, *rivals), teaching=replace(draft.teaching, guided=guided)
        )
        at_once = solo or opponent is not None or draft.seating.most == 1
        return await self._opener.open(reply, draft.with_lobby(quick_start=at_once))

    async def submit(
        self, interaction: discord.Interaction, read_order: ReadOrder, which: str | None = None
    ) -> None:
        """The whole of a command that makes a move."""

        async def read(reply: Reply) -> Intent | None:
            table = await self.find_table(interaction, which)
            if table.bookkeeping.last_command == interaction.id:
                raise Repeat
            seat = table.require_seat(reply.user_id)
            prompt = table.require_live_match().waiting_on.get(seat)
            play = await with_pauses(
                read_play,
                table,
                self._screens,
                reply.user_id,
                read_order,
                prompt,
                command_id=interaction.id,
                in_dm=reply.is_in_dm,
            )
            if isinstance(play, Screen):
                await reply.privately(play)
                return None
            return Intent(table, play, ReportMove())

        await self._responder.respond(interaction, read)

    def add_plain(self, group: Group, name: str, description: str, order: Order) -> None:
        """Add a subcommand that has no options, and always gives the same order."""

        @group.command(name=name, description=description)
        async def give(interaction: discord.Interaction) -> None:
            await self.submit(interaction, lambda _: order)

    def add_each(self, group: Group, orders: Mapping[str, tuple[Order, str]]) -> None:
        """Plain subcommands by name, each with its order and its description."""
        for name, (order, description) in orders.items():
            self.add_plain(group, name, description, order)

    def add_hint(self, group: Group) -> None:
        async def read(reply: Reply) -> Intent | None:
            return await self._hints.read(reply, await self.find_table(reply.interaction))

        @group.command(description="Ask what the computer would do")
        async def hint(interaction: discord.Interaction) -> None:
            await self._responder.respond(interaction, read)

    @property
    def own_tables(self) -> Completer:
        return self._lookup.completer()

    @property
    def packs(self) -> Completer:
        async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
            rows = await self._library.offered(interaction.guild_id, self.name)
            playable = [row for row in rows if self._screens.about.can_play(row.summary)]
            edition = await self._editions.of(interaction.guild_id, self.name)
            return choices_matching(choosing.labels_beside(edition, playable), typed)

        return complete

    def completer(self, labels: MakeLabels) -> Completer:
        async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
            return await self.suggest(interaction, labels, typed)

        return complete

    async def suggest(
        self, interaction: discord.Interaction, labels: MakeLabels, typed: str
    ) -> list[Choice[str]]:
        """Autocomplete from the caller's own view. Anyone who is not playing gets nothing."""
        try:
            table = await self.find_table(interaction, interaction.namespace.table)
            view = table.require_live_match().view(table.require_seat(interaction.user.id))
        except (Refusal, UnreadableTable, DatabaseDown):
            return []
        return choices_matching(await with_pauses(labels, view), typed)

    async def person(self, reply: Reply) -> Player:
        return await self._opener.person(reply)

    async def find_table(self, interaction: discord.Interaction, which: str | None = None) -> Table:
        return await self._lookup.find(interaction, which, self.name)
