"""The commands of `/npc`, and what its controls do."""

import asyncio
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from pydantic import ValidationError

from bot.commands.autocomplete import choices_matching
from bot.commands.game_files import GameFiles
from bot.commands.lancer.npcs.roster import Roster
from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.lancer.npcs import card, lists, statistics
from bot.screens.lancer.npcs.card import Kept
from bot.screens.lancer.npcs.controls import NPC, OURS, Deed, key_of, ref
from bot.screens.matching import resolve
from bot.screens.screen import Form, Screen
from bot.screens.text import joined, plain
from bot.store.packs import PackRow
from bot.tables.table import Refusal
from engine.core.model import explain
from engine.lancer.compcon.npc_exports import Export, try_npcs
from engine.lancer.compcon.text import printable
from engine.lancer.content import npc_edits
from engine.lancer.content.catalogue import Forces, bestiary
from engine.lancer.content.enemies import Template
from engine.lancer.content.npcs import LONGEST_NAME, Npc

_CLASSES, _TEMPLATES = "NPC class", "NPC template"
"""As a pack's summary counts them."""


def add_npc_commands(handlers: Handlers, roster: Roster, files: GameFiles) -> None:
    group = app_commands.Group(name=NPC, description="A LANCER game master's NPCs", guild_only=True)
    builder = _Builder(roster, files)

    async def own_classes(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        kinds = bestiary(1).classes
        return choices_matching(
            {key: joined(kind.name, kind.role.title()) for key, kind in kinds.items()}, typed
        )

    @handlers.command("new", "Build an NPC from a class, ours or a pack's", group)
    @app_commands.rename(kind="class")
    @app_commands.describe(
        kind="Pick one of ours, or type a pack's. Leave it out to choose from a menu", name="Its name"
    )
    @app_commands.autocomplete(kind=own_classes)
    async def new(
        reply: Reply, kind: str | None = None, name: Range[str, 1, LONGEST_NAME] | None = None
    ) -> None:
        if kind is None and name:
            raise Refusal("Choose its `class` too, or leave the name out and rename it afterwards.")
        if kind is None:
            await reply.privately(await builder.classes(reply, OURS, 0))
            return
        npc = await _made(npc_edits.changed, await builder.of_class(reply, kind), name=printable(name or ""))
        await reply.privately(card.card(await builder.shown(reply, await roster.add(reply, npc))))

    @handlers.command("list", "Show your NPCs", group)
    async def show(reply: Reply) -> None:
        await reply.privately(await builder.listing(reply))

    @handlers.command("edit", "Open one of your NPCs, to read, change, copy or delete it", group)
    @app_commands.describe(name="Which NPC")
    @app_commands.autocomplete(name=roster.documents.complete)
    async def edit(reply: Reply, name: str) -> None:
        await reply.privately(card.card(await builder.shown(reply, await roster.find(reply, name))))

    @handlers.command("import", "Bring NPCs from COMP/CON", group)
    @app_commands.describe(file="An export of NPCs or of an encounter, from v2 or v3")
    async def bring(reply: Reply, file: discord.Attachment) -> None:
        roster.documents.server_of(reply)
        export: Export = await files.read_upload(reply, file, try_npcs)
        brought = await roster.bring(reply, export)
        await reply.privately(await asyncio.to_thread(lists.imported, export, *brought))

    roster.documents.add_share_command(handlers, group)
    handlers.add_group(group)
    handlers.on_feature(NPC, builder.click)


class _Builder:
    """Every control names what it sets, and not a change, so pressing one twice does no harm."""

    def __init__(self, roster: Roster, files: GameFiles) -> None:
        self._roster = roster
        self._files = files

    async def click(self, click: Click) -> None:
        reply, (deed, *parts) = click.reply, click.ref.argument.split("/")
        match deed, parts:
            case Deed.ROSTER, [page]:
                screen: Screen | None = await self.listing(reply, _number(page))
            case Deed.CLASSES, [source, page]:
                screen = await self.classes(reply, source, _number(page))
            case Deed.CREATE, [source, code]:
                pack = await self._pack(reply, source)
                key = key_of(code, pack.tiers[0].classes if pack else bestiary(1).classes)
                made = await self._roster.add(reply, await _made(npc_edits.of_class, key, pack))
                screen = card.card(await self.shown(reply, made))
            case _, [document_id, *rest]:
                screen = await self._about(click, await self._roster.open(reply, document_id), deed, rest)
            case _:
                raise Refusal(UNKNOWN_CONTROL)
        if screen:
            await (reply.update if reply.is_private_message else reply.privately)(screen)

    async def shown(self, reply: Reply, kept: Kept) -> Kept:
        """With this server's written abilities, which are never stored with it."""
        return kept._replace(npc=await self._files.as_played(reply, kept.npc)) if kept.npc.source else kept

    async def listing(self, reply: Reply, page: int = 0, news: str = "") -> Screen:
        return lists.roster(await self._roster.documents.headings(reply), reply.user_id, page, news)

    async def classes(self, reply: Reply, source: str, page: int) -> Screen:
        pack = await self._pack(reply, source)
        shelf = pack.tiers[0] if pack else bestiary(1)
        return lists.classes(shelf, source, await self._packs(reply, _CLASSES), page)

    async def of_class(self, reply: Reply, typed: str) -> Npc:
        """Ours are suggested by their keys, and come before a pack's of the same name."""
        ours = bestiary(1).classes
        if typed in ours:
            return Npc(kind=typed)
        found: dict[str, tuple[str, Forces | None]] = {}
        for row in reversed(await self._packs(reply, _CLASSES)):
            pack = await self._forces(reply, row)
            found |= {kind.name: (key, pack) for key, kind in pack.tiers[0].classes.items()}
        found |= {kind.name: (key, None) for key, kind in ours.items()}
        return await _made(npc_edits.of_class, *resolve(typed, found, "class"))

    async def _about(self, click: Click, kept: Kept, deed: str, parts: list[str]) -> Screen | None:
        reply, npc, key = click.reply, kept.npc, kept.document.id
        kept = await self.shown(reply, kept)

        async def saved(edit: Callable[..., Npc], *arguments: Any, **fields: Any) -> Kept:
            edited = await _made(edit, npc, *arguments, **fields)
            return await self.shown(reply, await self._roster.save(reply, kept.document, edited))

        match deed, parts:
            case Deed.OPEN, []:
                return card.card(kept)
            case Deed.READ, [page]:
                return card.reading(kept, _number(page))
            case Deed.TIER, [tier]:
                return card.card(await saved(npc_edits.changed, tier=_number(tier) or None))
            case Deed.GRADE, [grade] if grade in set(Template):
                return card.card(await saved(npc_edits.changed, grade=grade))
            case Deed.FEATURES, [page]:
                return card.features(kept, _number(page))
            case Deed.FEATURE, [page, code, wanted]:
                feature = key_of(code, npc_edits.features_of(npc))
                return card.features(
                    await saved(npc_edits.with_feature, feature, wanted == "1"), _number(page)
                )
            case Deed.DRAWN, []:
                return card.features(await saved(npc_edits.changed, features=None), 0)
            case Deed.TEMPLATES, [source, page]:
                return await self._templates(reply, kept, source, _number(page))
            case Deed.TEMPLATE, [source, code, "0"]:
                kept = await saved(npc_edits.without_template, key_of(code, npc.templates))
                return await self._templates(reply, kept, source, 0)
            case Deed.TEMPLATE, [source, code, "1"]:
                pack = await self._pack(reply, source)
                template = key_of(code, pack.tiers[0].templates if pack else bestiary(1).templates)
                return await self._templates(
                    reply, await saved(npc_edits.with_template, template, pack), source, 0
                )
            case Deed.ASK_NAME, []:
                label = "Its name. Empty names it by its class."
                form = Form("Rename it", label, "Captain Vey", npc.name, LONGEST_NAME, required=False)
                await reply.ask(form, ref(Deed.NAME, key))
            case Deed.NAME, []:
                return card.card(await saved(npc_edits.changed, name=printable(click.typed)))
            case Deed.ASK_STATS, []:
                await reply.ask(statistics.form(npc.stats), ref(Deed.STATS, key))
            case Deed.STATS, []:
                return card.card(await saved(npc_edits.changed, stats=statistics.read(click.typed)))
            case Deed.COPY, []:
                copy = await self._roster.add(reply, npc.model_copy(update={"origin": ""}))
                return card.card(await self.shown(reply, copy), "This is the copy.")
            case Deed.ASK_DELETE | Deed.DELETE, []:
                return await self._deleting(reply, kept, is_sure=deed == Deed.DELETE)
            case _:
                raise Refusal(UNKNOWN_CONTROL)
        return None

    async def _deleting(self, reply: Reply, kept: Kept, *, is_sure: bool) -> Screen:
        documents = self._roster.documents
        documents.require_owner(reply, kept.document, "delete")
        if not is_sure:
            return card.deleting(kept)
        await documents.store.delete(kept.document)
        return await self.listing(reply, news=f"I have deleted **{plain(kept.document.name)}**.")

    async def _templates(self, reply: Reply, kept: Kept, source: str, page: int) -> Screen:
        """With no source named, it is the pack that the NPC came from, if that has templates."""
        packs, origin = await self._packs(reply, _TEMPLATES), kept.npc.source and kept.npc.source.pack
        source = source or next((lists.pack_code(row) for row in packs if row.name == origin), OURS)
        pack = await self._pack(reply, source)
        shelf = pack.tiers[0] if pack else bestiary(1)
        return card.templates(kept, lists.template_menus(kept, shelf, source, packs, page))

    async def _packs(self, reply: Reply, holding: str = "NPC") -> list[PackRow]:
        return [row for row in await self._files.packs(reply) if holding in row.summary]

    async def _pack(self, reply: Reply, code: str) -> Forces | None:
        """None for our own classes and templates."""
        if code == OURS:
            return None
        row = next((row for row in await self._packs(reply) if lists.pack_code(row) == code), None)
        if row is None:
            raise Refusal("That pack has been removed from this server.")
        return await self._forces(reply, row)

    async def _forces(self, reply: Reply, row: PackRow) -> Forces:
        return Forces.model_construct(pack=row.name, tiers=(await self._files.pack(reply, row)).tiers)


async def _made(edit: Callable[..., Npc], *arguments: Any, **fields: Any) -> Npc:
    try:
        return await asyncio.to_thread(edit, *arguments, **fields)
    except ValidationError as error:
        raise Refusal(f"I have changed nothing, as {plain(explain(error))}.") from None


def _number(part: str) -> int:
    if not part.isdecimal():
        raise Refusal(UNKNOWN_CONTROL)
    return int(part)
