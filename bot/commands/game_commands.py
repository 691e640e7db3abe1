"""What a game's own slash commands are built from."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import discord
from discord.app_commands import Choice, Group

from bot.commands.autocomplete import Completer, Labels, choices_matching
from bot.commands.hints import Hints
from bot.commands.opening import TableOpener
from bot.commands.packs import choosing
from bot.commands.packs.library import Library
from bot.commands.submit import ReadOrder, read_play
from bot.commands.table_lookup import TableLookup
from bot.delivery.reply import Reply
from bot.interactions.intents import Intent, ReportMove
from bot.interactions.responder import Responder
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
        hints: Hints,
    ) -> None:
        self.name = rules.name
        self._rules = rules
        self._screens = screens
        self._responder = responder
        self._lookup = lookup
        self._opener = opener
        self._library = library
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

        A `solo` game starts at once, as does one with one seat, or whose seats an `opponent` fills.
        """
        given = {name: value for name, value in chosen.items() if value is not None}
        if pack:
            options = await choosing.options_with_pack(self._library, reply.guild_id, self.name, pack, given)
        else:
            options = self._rules.options_type.model_validate(given)
        draft = await self._opener.draft_with_defaults(reply, self._rules, options)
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
            play = read_play(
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
            return choices_matching(choosing.labels(playable), typed)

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
        return choices_matching(labels(view), typed)

    async def person(self, reply: Reply) -> Player:
        return await self._opener.person(reply)

    async def find_table(self, interaction: discord.Interaction, which: str | None = None) -> Table:
        return await self._lookup.find(interaction, which, self.name)
