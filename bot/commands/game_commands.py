"""What a game's own slash commands are built from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import discord
from discord.app_commands import Choice, Group

from bot.commands.autocomplete import Completer, Labels, choices_matching
from bot.interactions.responder import Desk, Repeat
from bot.commands.table_lookup import find_table, table_completer
from bot.commands.hints import give_hint
from bot.commands.opening import open_table
from bot.commands.submit import MakeOrder, Order, carry_out
from bot.commands.packs import choosing
from bot.delivery.reply import Reply
from bot.screens.contract import scene_of
from bot.screens.table import whereabouts
from bot.screens.text import last_lines
from bot.store.database import DatabaseDown
from bot.tables.saving import UnreadableTable
from bot.tables.table import Refusal, Table

MakeLabels = Callable[[Any], Labels]
"""From the caller's view."""
_LINES_TOLD = 8


@dataclass(frozen=True)
class GameCommands:
    """The desk, as one game's commands see it."""

    desk: Desk
    name: str

    async def play(
        self,
        interaction: discord.Interaction,
        chosen: Mapping[str, Any],
        pack: str | None = None,
        *,
        opponent: str | None = None,
        solo: bool = False,
        guided: bool = False,
    ) -> None:
        """Open a table with the `chosen` options. One that is None is left to the game's default."""
        desk, rules = self.desk, self.desk.referee.games[self.name]
        given = {name: value for name, value in chosen.items() if value is not None}
        async with desk.answering(interaction) as reply:
            if pack:
                options = await choosing.options_with_pack(
                    desk.packs, interaction.guild_id, self.name, pack, given
                )
            else:
                options = rules.options_type.model_validate(given)
            await open_table(desk, reply, rules, options, opponent, solo=solo, guided=guided)

    async def submit(
        self, interaction: discord.Interaction, make_order: MakeOrder, which: str | None = None
    ) -> None:
        desk, screens = self.desk, self.desk.screens[self.name]
        async with desk.answering(interaction) as reply:
            row = await find_table(desk.referee, interaction, which, self.name)

            def once(table: Table) -> Table:
                if table.bookkeeping.last_command == interaction.id:
                    raise Repeat
                table = replace(table, last_command=interaction.id)
                return carry_out(table, screens, table.require_seat(reply.user_id), make_order)

            await self._report(reply, await desk.referee.change(row.id, once))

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
        @group.command(description="Ask what the computer would do")
        async def hint(interaction: discord.Interaction) -> None:
            async with self.desk.answering(interaction) as reply:
                await give_hint(self.desk, reply, await self._table(interaction))

    @property
    def own_tables(self) -> Completer:
        return table_completer(self.desk.referee)

    @property
    def packs(self) -> Completer:
        async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
            rows = await self.desk.packs.offered(interaction.guild_id, self.name)
            can_play = self.desk.screens[self.name].can_play
            return choices_matching(choosing.labels([row for row in rows if can_play(row.summary)]), typed)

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
            table = await self._table(interaction, interaction.namespace.table)
            view = table.require_live_match().view(table.require_seat(interaction.user.id))
        except (Refusal, UnreadableTable, DatabaseDown):
            return []
        return choices_matching(labels(view), typed)

    async def _table(self, interaction: discord.Interaction, which: str | None = None) -> Table:
        return self.desk.referee.read(await find_table(self.desk.referee, interaction, which, self.name))

    async def _report(self, reply: Reply, table: Table) -> None:
        """Anyone can read the options of a command that is answered in public.

        So a game with secrets answers privately, and one without them brings its board down.
        """
        seat, here = table.require_seat(reply.user_id), table.channel_id == reply.interaction.channel_id
        scene, screens = scene_of(table, seat), self.desk.screens[self.name]
        if screens.sheet_page(scene) is not None:
            events = [e for move in table.new_moves for e in move.events if e.audience in (None, seat)]
            said = last_lines(screens.narrate(replace(scene, events=events)), _LINES_TOLD)
            said = "\n".join(filter(None, (said, screens.describe_orders(scene)))) or "Done."
            await self.desk.tell(reply, table.id, said if here else f"{whereabouts(table)}\n{said}")
        elif here:
            await self.desk.show_board(reply, table)
        else:
            await self.desk.tell(reply, table.id, screens.page(scene, "text"))
