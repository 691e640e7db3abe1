"""`/lancer import`: a COMP/CON pilot's mechs, into the player's hangar."""

import discord
from discord import app_commands

from bot.commands.game_files import GameFiles
from bot.commands.game_saves import GameSaves
from bot.commands.lancer.hangar import Hangar
from bot.delivery.reply import Reply
from bot.interactions.handlers import Handlers
from bot.runtime.pauses import with_pauses
from bot.screens.lancer.hangar import own_count
from bot.screens.lancer.importing import imported_screen, shortfall
from bot.screens.matching import resolve
from bot.tables.table import Refusal
from engine.lancer.compcon import Pilot
from engine.lancer.compcon.pilots import MOST_MECHS, try_pilot
from engine.lancer.compcon.updates import arrivals
from engine.lancer.content.assembly import supplements_in
from engine.lancer.content.builds import Build


def add_import(handlers: Handlers, group: app_commands.Group, saves: GameSaves, files: GameFiles) -> None:
    @handlers.command("import", "Bring your mechs from COMP/CON", group)
    @app_commands.describe(file="A pilot's export, from v2 or v3", mech="Only the mech of this name")
    async def bring(reply: Reply, file: discord.Attachment, mech: str | None = None) -> None:
        pilot: Pilot = await files.read_upload(reply, file, try_pilot)
        table_id = await saves.table_here(reply)
        hangar = Hangar(saves, files, reply, table_id)
        own = await hangar.own()
        placed = arrivals(_wanted(pilot, mech), own)
        builds = [arrival.build for arrival in placed]
        renamed = {old.name for _, old in placed if old} - {build.name for build in builds}
        if own_count([*own, *builds]) - len(renamed) > MOST_MECHS:
            raise Refusal(
                f"A hangar holds {MOST_MECHS} mechs of your own, and you have {own_count(own)}. "
                "Nothing was imported. Scrap some in `/lancer hangar`, or name one with `mech:`."
            )
        for build in reversed(builds):
            await saves.choose(reply.user_id, build.name, build.model_dump_json())
        for name in renamed:
            await saves.discard(reply.user_id, name)
        off = await saves.turned_off(reply.guild_id)
        banned = [book for book in supplements_in(builds[0]) if book in off]
        shown = [placed[0]._replace(build=await hangar.as_played(builds[0])), *placed[1:]]
        await hangar.keep(builds[0], await with_pauses(imported_screen, table_id, pilot, shown, banned))


def _wanted(pilot: Pilot, name: str | None) -> list[Build]:
    """The one that is active in COMP/CON comes first."""
    if not pilot.mechs:
        raise Refusal("That pilot has no mech yet. Add one in COMP/CON, or build one with `/lancer hangar`.")
    mechs = (resolve(name, {mech.name: mech for mech in pilot.mechs}, "mech"),) if name else pilot.mechs
    builds = pilot._replace(mechs=mechs).builds
    if not builds:
        raise Refusal(f"Nothing was imported.\n{shortfall(pilot)}")
    return builds
