"""`/pack`."""

from collections.abc import Callable, Mapping
from pathlib import PurePosixPath

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands.access import require_manager
from bot.commands.attachments import Attachments
from bot.commands.autocomplete import Labels, choices_matching
from bot.commands.packs.choosing import labels
from bot.commands.packs.edition_command import add_edition_command
from bot.commands.packs.editions import Editions
from bot.commands.packs.jobs import ReadPack
from bot.commands.packs.library import MOST_PACKS, Library, named, unpacked
from bot.commands.packs.supplement_command import add_supplement_command
from bot.delivery.reply import Reply
from bot.interactions.handlers import Handlers
from bot.runtime.workers import Limits
from bot.screens import packs as screens
from bot.screens.contract import GameScreens
from bot.screens.matching import name_in, resolve
from bot.screens.text import joined, plain, quoted
from bot.store.database import Database
from bot.store.packs import PackRow
from bot.tables.table import Refusal
from engine.core.contract import AnyGame
from engine.files.packs import LONGEST_NAME, AnyFormat, File

_BUILT_IN = "Built-in"


def add_pack_commands(
    handlers: Handlers,
    database: Database,
    library: Library,
    editions: Editions,
    attachments: Attachments,
    games: Mapping[str, AnyGame],
    formats: Mapping[str, AnyFormat],
    screens_by_game: Mapping[str, GameScreens],
) -> None:
    built_in = {
        f"{_BUILT_IN} {name}": make
        for format_ in formats.values()
        for name, make in format_.built_in().items()
    }
    group = app_commands.Group(
        name="pack",
        description="This server's own cards, scenarios and gear",
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @handlers.command("add", "Add or replace a deck, set, scenario, pack or abilities file", group)
    @app_commands.describe(
        file="A .toml, .csv, .zip, .lcp or .json file", name="In place of the name in the file"
    )
    async def add(
        reply: Reply,
        file: discord.Attachment,
        name: Range[str, 1, LONGEST_NAME] | None = None,
    ) -> None:
        guild_id = require_manager(reply.interaction, "Packs")
        async with attachments.uploaded(reply, file) as upload:
            before = {game: await editions.of(guild_id, game) for game in formats}
            row, reading, old = await library.add(guild_id, upload, name)
            warnings = await library.warnings_about(guild_id, row, reading)
            old = old and await _harmless(library, formats, guild_id, old)
            preview = screens_by_game[row.game].about.preview((await unpacked(reading)).pack)
            preview = preview and await library.drawn(guild_id, preview)
        ranking = screens.unranked(formats[row.game].can_be_an_edition)
        was, now = before[row.game], await editions.of(guild_id, row.game)
        if now and now.row == row:
            ranking = screens.edition_replaced(now.name, was and was.name)
        if formats[row.game].may_attach(row.summary):
            ranking = f"{screens.ATTACHED} {ranking}"
        await reply.privately(
            screens.added(row, warnings, preview, old, ranking, screens_by_game[row.game].about)
        )

    @handlers.command("list", "The packs that this server can play", group)
    async def show(reply: Reply) -> None:
        guild_id = require_manager(reply.interaction, "Packs")
        own = await library.own(guild_id)
        chosen = {edition.row for game in formats if (edition := await editions.of(guild_id, game))}
        await reply.privately(screens.listing(own, library.hosted(own), MOST_PACKS, chosen))

    @handlers.command("remove", "Remove a pack. Running games keep a copy", group)
    @app_commands.describe(pack="One of this server's packs")
    async def remove(reply: Reply, pack: str) -> None:
        guild_id = require_manager(reply.interaction, "Packs")
        row = await _named_in_full(library, guild_id, pack)
        file = await _harmless(library, formats, guild_id, await library.file(guild_id, row))
        edition = await editions.of(guild_id, row.game)
        ended = edition.name if edition and edition.row == row else None
        if ended:  # Or a later pack of that name, or the host's, would become the edition unasked.
            await editions.clear(guild_id, row.game)
        await library.remove(guild_id, row)
        await reply.privately(screens.removed(row, file, ended))

    @handlers.command("export", "Download a pack, or our content to start from", group)
    @app_commands.describe(pack="What to download", spreadsheet="As CSV, for a deck that can be one")
    async def export(reply: Reply, pack: str, spreadsheet: bool = False) -> None:
        guild_id = require_manager(reply.interaction, "Packs")
        own = await library.own(guild_id)
        sources: dict[str, PackRow | Callable[[], File]] = {**built_in, **{row.name: row for row in own}}
        source = named(own, name_in(pack)) or resolve(pack, sources, "pack")
        file = (
            await _harmless(library, formats, guild_id, await library.file(guild_id, source))
            if isinstance(source, PackRow)
            else source()
        )
        if spreadsheet:
            file = await _as_spreadsheet(formats, file, await library.read(guild_id, file, Limits()))
        await reply.privately(screens.exported(file))

    async def own_labels(interaction: discord.Interaction) -> Labels:
        return labels(await library.own(interaction.guild_id)) if interaction.permissions.manage_guild else {}

    @remove.autocomplete("pack")
    async def removable(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return choices_matching(await own_labels(interaction), typed)

    @export.autocomplete("pack")
    async def exportable(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        starts = {name: joined(name, "to start from") for name in built_in}
        return choices_matching(starts | await own_labels(interaction), typed)

    add_edition_command(handlers, group, library, editions, formats, screens_by_game)
    add_supplement_command(handlers, group, database, games)
    handlers.add_group(group)


async def _named_in_full(library: Library, guild_id: int, typed: str) -> PackRow:
    """A guess must not remove anything."""
    own, name = await library.own(guild_id), name_in(typed)
    if row := named(own, name):
        return row
    if named(library.hosted(own), name):
        raise Refusal(f"{quoted(name)} is the bot's host's, for every server, so only they can remove it.")
    if not own:
        raise Refusal("This server has no packs.")
    nearest = resolve(typed, {row.name: row for row in own}, "pack")
    raise Refusal(f"To remove **{plain(nearest.name)}**, give its whole name.")


async def _harmless(library: Library, formats: Mapping[str, AnyFormat], guild_id: int, file: File) -> File:
    """As it was uploaded. But a spreadsheet is written afresh, as a cell of it might run as a formula."""
    try:
        reading = await library.read(guild_id, file, Limits())
    except Refusal:  # An older version accepted it. It must still be possible to take it back and remove it.
        return (
            file._replace(name=f"{file.name}.txt") if file.name.lower().endswith((".csv", ".tsv")) else file
        )
    return await _as_spreadsheet(formats, file, reading) if reading.is_spreadsheet else file


async def _as_spreadsheet(formats: Mapping[str, AnyFormat], file: File, reading: ReadPack) -> File:
    format_ = formats[reading.game]
    content = format_.spreadsheet((await unpacked(reading)).pack)
    if content is None:
        raise Refusal(f"There is no spreadsheet form of {format_.noun}. Leave that option out.")
    return File(f"{PurePosixPath(file.name).stem}.csv", content)
