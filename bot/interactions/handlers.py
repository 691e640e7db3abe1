"""The one table of handlers. Features register their slash commands and their controls here.

Every button, menu and form is routed by its ref, so discord.py is given no view or modal to remember.
"""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import discord
from discord import app_commands

from bot.delivery.reply import Reply, clicked_refs
from bot.interactions.intents import Intent
from bot.interactions.responder import Responder
from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.refs import Ref, Verb
from bot.tables import rematch
from bot.tables.saving import UnreadableTable
from bot.tables.table import Refusal, Table
from bot.tables.tables import NoSuchTable, Tables

P = ParamSpec("P")
Command = app_commands.Command[Any, ..., None]


@dataclass(frozen=True)
class Click:
    """A press of a button, a pick from a menu, or a form that was filled in."""

    reply: Reply
    refs: list[Ref]
    """Several only if several options were picked. A feature's own name is cut from each argument."""
    typed: str
    found: Table | UnreadableTable | None
    """The table that the ref names, if it names one."""

    @property
    def ref(self) -> Ref:
        return self.refs[0]

    @property
    def user_id(self) -> int:
        return self.reply.user_id

    @property
    def table(self) -> Table:
        if not isinstance(self.found, Table):
            raise self.found or NoSuchTable()
        return self.found


ClickHandler = Callable[[Click], Awaitable[Intent | None]]


class Handlers:
    def __init__(self, tree: app_commands.CommandTree, responder: Responder, tables: Tables) -> None:
        self._tree = tree
        self._responder = responder
        self._tables = tables
        self._clicks: dict[tuple[Verb, str], ClickHandler] = {}

    def command(
        self, name: str, description: str, group: app_commands.Group | None = None
    ) -> Callable[[Callable[Concatenate[Reply, P], Awaitable[Intent | None]]], Command]:
        """Decorates a slash command's handler, which takes a `Reply` and then the command's options."""

        def register(handler: Callable[Concatenate[Reply, P], Awaitable[Intent | None]]) -> Command:
            @wraps(handler)  # discord.py reads the options from its signature.
            async def respond(interaction: discord.Interaction, /, *_: Any, **options: Any) -> None:
                await self._responder.respond(interaction, lambda reply: handler(reply, *_, **options))

            callback: Callable[..., Coroutine[Any, Any, None]] = respond
            command: Command = app_commands.command(name=name, description=description)(callback)
            (group or self._tree).add_command(command)
            return command

        return register

    def add_group(self, group: app_commands.Group) -> None:
        self._tree.add_command(group)

    def on_verb(self, verb: Verb, handler: ClickHandler) -> None:
        self._add((verb, ""), handler)

    def on_feature(self, name: str, handler: ClickHandler) -> None:
        """For the refs that `feature_ref` makes with this name."""
        self._add((Verb.FEATURE, name), handler)

    async def read_click(self, reply: Reply) -> Intent | None:
        """Find the click's handler and its table, and let the handler read it."""
        refs, feature = clicked_refs(reply.interaction), ""
        if refs and refs[0].verb is Verb.FEATURE:
            feature = refs[0].argument.partition("/")[0]
            refs = [ref._replace(argument=ref.argument.partition("/")[2]) for ref in refs]
        handler = self._clicks.get((refs[0].verb, feature)) if refs else None
        if handler is None:
            raise Refusal(UNKNOWN_CONTROL)
        found = await self._table_of(refs[0], reply.interaction) if refs[0].table_id else None
        return await handler(Click(reply, refs, _typed_text(reply.interaction), found))

    def _add(self, key: tuple[Verb, str], handler: ClickHandler) -> None:
        if self._clicks.setdefault(key, handler) is not handler:
            raise ValueError(f"{key} has two handlers")

    async def _table_of(self, ref: Ref, interaction: discord.Interaction) -> Table | UnreadableTable:
        """After a restore, a table can have the number of one that was lost, whose messages are still up."""
        try:
            table = await self._tables.get(ref.table_id)
        except UnreadableTable as error:
            return error
        if interaction.message is not None and interaction.message.id < table.bookkeeping.opened_by:
            raise NoSuchTable
        user_id = interaction.user.id  # A player can call up their own table anywhere.
        if interaction.guild_id != table.guild_id and not (
            user_id in table.people or rematch.took_part(table, user_id)
        ):
            raise NoSuchTable
        return table


def _typed_text(interaction: discord.Interaction) -> str:
    """The text in a submitted form's one box."""
    data: dict[str, Any] = dict(interaction.data or {})
    return "".join(str(part.get("component", {}).get("value", "")) for part in data.get("components", []))
