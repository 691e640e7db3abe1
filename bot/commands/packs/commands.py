"""`/pack`."""

from collections.abc import Callable
from pathlib import PurePosixPath

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands.access import require_manager
from bot.commands.attachments import uploaded
from bot.commands.autocomplete import Labels, choices_matching
from bot.interactions.responder import Desk
from bot.commands.packs.choosing import labels
from bot.commands.packs.jobs import ReadPack
from bot.commands.packs.library import MOST_PACKS, Library, named, unpacked
from bot.screens import packs as screens
from bot.screens.matching import name_in, resolve
from bot.screens.screen import Picture
from bot.screens.text import joined, plain, quoted
from bot.store.packs import PackRow
from bot.tables.table import Refusal
from bot.runtime.workers import Limits
from engine.core.packs import LONGEST_NAME, File, Reading

_BUILT_IN = "Built-in"


def add_pack_commands(tree: app_commands.CommandTree, desk: Desk) -> None:
    library = desk.packs
    built_in = {
        f"{_BUILT_IN} {name}": make
        for format_ in library.formats.values()
        for name, make in format_.built_in().items()
    }
    group = app_commands.Group(
        name="pack",
        description="This server's own cards, scenarios and gear",
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @group.command(description="Add a deck, set, scenario or content pack, or replace one of the same name")
    @app_commands.describe(file="A .toml, .csv, .zip or .lcp file", name="In place of the name in the file")
    async def add(
        interaction: discord.Interaction,
        file: discord.Attachment,
        name: Range[str, 1, LONGEST_NAME] | None = None,
    ) -> None:
        async with desk.answering(interaction) as reply:
            guild_id = require_manager(interaction, "Packs")
            async with uploaded(desk, reply, file) as upload:
                row, reading, old = await library.add(guild_id, upload, name)
                old = old and await _harmless(library, guild_id, old)
                preview = await _preview(desk, await unpacked(reading))
            playable = desk.screens[row.game].can_play(row.summary)
            await reply.privately(screens.added(row, reading.warnings, preview, old, playable=playable))

    @group.command(name="list", description="The packs that this server can play")
    async def show(interaction: discord.Interaction) -> None:
        async with desk.answering(interaction) as reply:
            own = await library.own(require_manager(interaction, "Packs"))
            await reply.privately(screens.listing(own, library.hosted(own), MOST_PACKS))

    @group.command(description="Remove a pack. Games in progress keep their copy")
    @app_commands.describe(pack="One of this server's packs")
    async def remove(interaction: discord.Interaction, pack: str) -> None:
        async with desk.answering(interaction) as reply:
            guild_id = require_manager(interaction, "Packs")
            row = await _named_in_full(library, guild_id, pack)
            file = await _harmless(library, guild_id, await library.file(guild_id, row))
            await library.store.remove(guild_id, row)
            await reply.privately(screens.removed(row, file))

    @group.command(description="Download built-in content to start from, or one of this server's packs")
    @app_commands.describe(pack="What to download", spreadsheet="As CSV, for a deck that can be one")
    async def export(interaction: discord.Interaction, pack: str, spreadsheet: bool = False) -> None:
        async with desk.answering(interaction) as reply:
            guild_id = require_manager(interaction, "Packs")
            own = await library.own(guild_id)
            sources: dict[str, PackRow | Callable[[], File]] = {**built_in, **{row.name: row for row in own}}
            source = named(own, name_in(pack)) or resolve(pack, sources, "pack")
            file = (
                await _harmless(library, guild_id, await library.file(guild_id, source))
                if isinstance(source, PackRow)
                else source()
            )
            if spreadsheet:
                file = await _as_spreadsheet(library, file, await library.read(guild_id, file, Limits()))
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

    tree.add_command(group)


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


async def _preview(desk: Desk, reading: Reading) -> Picture | None:
    """A new map has nothing cached, and takes too long to draw between other tables' clicks."""
    picture = desk.screens[reading.game].preview(reading.pack)
    return picture and picture._replace(
        drawing=screens.Drawn(await desk.packs.workers.run(picture.drawing.png))
    )


async def _harmless(library: Library, guild_id: int, file: File) -> File:
    """As it was uploaded. But a spreadsheet is written afresh, as a cell of it might run as a formula."""
    try:
        reading = await library.read(guild_id, file, Limits())
    except Refusal:  # An older version accepted it. It must still be possible to take it back and remove it.
        return (
            file._replace(name=f"{file.name}.txt") if file.name.lower().endswith((".csv", ".tsv")) else file
        )
    return await _as_spreadsheet(library, file, reading) if reading.is_spreadsheet else file


async def _as_spreadsheet(library: Library, file: File, reading: ReadPack) -> File:
    format_ = library.formats[reading.game]
    content = format_.spreadsheet((await unpacked(reading)).pack)
    if content is None:
        raise Refusal(f"There is no spreadsheet form of {format_.noun}. Leave that option out.")
    return File(f"{PurePosixPath(file.name).stem}.csv", content)
