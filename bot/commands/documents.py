"""A game master's documents as a member reaches them: only those that they own or have been named for."""

from collections.abc import Sequence

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands.autocomplete import choices_matching
from bot.delivery.reply import Reply
from bot.interactions.handlers import Handlers
from bot.screens.matching import fold, resolve
from bot.screens.screen import Screen
from bot.screens.text import clip, joined, listed, plain
from bot.store.database import Database
from bot.store.documents import Document, DocumentKind, DocumentStore, Heading
from bot.tables.table import Refusal


class Documents:
    def __init__(self, store: DocumentStore, server: int | None = None) -> None:
        self.store = store
        self._server = server
        self._noun = store.kind.noun

    @classmethod
    def of(cls, database: Database, kind: DocumentKind) -> "Documents":
        return cls(DocumentStore(database, kind))

    def in_server(self, server: int | None) -> "Documents":
        """For the controls of a table, which may be pressed in a DM."""
        return Documents(self.store, server)

    def server_of(self, reply: Reply) -> int:
        if (server := self._server or reply.guild_id) is None:
            raise Refusal(f"Your {self._noun}s are kept in a server, so use this command there.")
        return server

    async def headings(self, reply: Reply) -> list[Heading]:
        return await self.store.headings(self.server_of(reply), reply.user_id)

    async def open(self, reply: Reply, document_id: str) -> Document:
        """One that has gone and one that is somebody else's are refused in the same words."""
        found = await self.store.get(document_id)
        if found is None or found.guild_id != self.server_of(reply) or not found.may_edit(reply.user_id):
            raise Refusal(f"That {self._noun} has been deleted, or is not shared with you.")
        return found

    async def find(self, reply: Reply, typed: str) -> Document:
        """By a choice from `complete`, or by its name. The member's own comes before a shared namesake."""
        headings = sorted(await self.headings(reply), key=lambda each: each.owner == reply.user_id)
        if not headings:
            raise Refusal(f"You have no {self._noun}s in this server yet.")
        if all(each.id != typed for each in headings):
            typed = resolve(typed, {each.name: each.id for each in headings}, self._noun)
        return await self.open(reply, typed)

    def require_owner(self, reply: Reply, document: Document, deed: str) -> None:
        if document.owner != reply.user_id:
            raise Refusal(f"Only its owner, <@{document.owner}>, can {deed} this {self._noun}.")

    async def free_name(self, reply: Reply, name: str, longest: int) -> str:
        """The name, with a number after it if the member already has one of that name."""
        return numbered(name, await self.headings(reply), longest)

    async def complete(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        if interaction.guild_id is None:
            return []
        headings = await self.store.headings(interaction.guild_id, interaction.user.id)
        labels = {each.id: clip(joined(each.name, each.summary), 100) for each in headings}
        return choices_matching(labels, typed)

    def add_share_command(self, handlers: Handlers, group: app_commands.Group) -> None:
        noun = self._noun

        @app_commands.autocomplete(name=self.complete)
        @app_commands.describe(
            name=f"Which {noun}",
            member="Who may see all of it, secrets too, and change it",
            remove="Take their access away instead",
        )
        @handlers.command("share", f"Let a member see and change one of your {noun}s", group)
        async def share(reply: Reply, name: str, member: discord.User, remove: bool = False) -> None:
            document = await self.find(reply, name)
            if not (remove and member.id == reply.user_id):
                self.require_owner(reply, document, "share")
            if member.bot or member.id == document.owner:
                raise Refusal("Name another member, who is not a bot or the owner.")
            editors = {*document.editors} - {member.id} if remove else {*document.editors, member.id}
            await reply.privately(Screen(who_may_edit(await self.store.share(document, editors))))


def who_may_edit(document: Document) -> str:
    people = listed([f"<@{user_id}>" for user_id in (document.owner, *document.editors)])
    return f"Only {people} can see and change **{plain(document.name)}**."


def numbered(name: str, others: Sequence[Heading], longest: int) -> str:
    taken = {fold(each.name) or each.name for each in others}
    names = (name, *(f"{name[: longest - len(str(n)) - 1]} {n}" for n in range(2, len(others) + 3)))
    return next(each for each in names if (fold(each) or each) not in taken)
