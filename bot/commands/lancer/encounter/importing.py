"""`/encounter import`."""

import asyncio
from dataclasses import replace

import discord

from bot.commands.game_files import GameFiles
from bot.commands.lancer.encounter.library import Library
from bot.commands.lancer.npcs.roster import Roster
from bot.delivery.reply import Reply
from bot.screens.lancer.encounter.pages import KEEP_NPCS
from bot.screens.screen import Button, Screen
from bot.screens.text import CONTENT_LIMIT, first_lines, listed, plain
from bot.store.documents import DocumentRefused
from bot.tables.table import Refusal
from engine.lancer.compcon.npc_exports import Export
from engine.lancer.content.encounters import Encounter
from engine.lancer.preparing.importing import from_compcon, try_import

MOST_AT_ONCE = 20


async def import_file(
    reply: Reply, file: discord.Attachment, library: Library, roster: Roster, files: GameFiles
) -> Screen:
    """The page of the first encounter in it. A backup of COMP/CON can hold several."""
    library.documents.server_of(reply)
    found: Encounter | Export = await files.read_upload(reply, file, try_import)
    if isinstance(found, Encounter):
        return await library.screen(reply, await library.add(reply, found), notice="It is imported.")
    drafts, warnings = [], [f"Some NPCs need {listed(found.needs)}."] * bool(found.needs)
    if left := len(found.encounters[MOST_AT_ONCE:]):
        warnings.append(f"One file may bring {MOST_AT_ONCE} encounters, so {left} are left out.")
    for number, exported in enumerate(found.encounters[:MOST_AT_ONCE]):
        whole = await roster.completed(reply, exported)
        made = await asyncio.to_thread(from_compcon, whole, reply.interaction.id % 9973 + number)
        try:
            drafts.append(await library.add(reply, made.encounter))
        except DocumentRefused as refusal:
            warnings.append(f"{exported.name} is left out. {refusal}")
        else:
            warnings += made.warnings
    said = [f"⚠️ {plain(each)}" for each in dict.fromkeys((*warnings, *found.warnings))]
    if not drafts:
        raise Refusal(first_lines(["Nothing was imported.", *said], "…", CONTENT_LIMIT - 10))
    others = f" `/encounter list` has the other {len(drafts) - 1}." * bool(drafts[1:])
    notice = first_lines([f"It is imported, on a generated map.{others}", *said], "…", CONTENT_LIMIT)
    screen = await library.screen(reply, drafts[0], notice=notice)
    if not await roster.lacking(reply, drafts[0].encounter):
        return screen
    return replace(screen, rows=[*screen.rows, [Button(KEEP_NPCS, drafts[0].ref("keep"))]])
