"""`/lancer import`: a COMP/CON pilot's mechs, into the player's hangar."""

import itertools
from collections.abc import Sequence

import discord
from discord import app_commands

from bot.commands.game_saves import GameSaves
from bot.commands.lancer.hangar import Hangar
from bot.delivery.reply import Reply
from bot.interactions.handlers import Handlers
from bot.screens.lancer.hangar import own_count
from bot.screens.lancer.importing import imported_screen, shortfall
from bot.screens.matching import resolve
from bot.tables.table import Refusal
from engine.lancer.compcon import Pilot
from engine.lancer.compcon.pilots import MOST_MECHS, try_pilot
from engine.lancer.content.builds import LONGEST_NAME, Build
from engine.lancer.content.catalogue import armoury


def add_import(handlers: Handlers, group: app_commands.Group, saves: GameSaves) -> None:
    @handlers.command("import", "Bring your mechs from COMP/CON", group)
    @app_commands.describe(file="A pilot's export, from v2 or v3", mech="Only the mech of this name")
    async def bring(reply: Reply, file: discord.Attachment, mech: str | None = None) -> None:
        pilot: Pilot = await saves.read_upload(reply, file, try_pilot)
        table_id = await saves.table_here(reply)
        hangar = Hangar(saves, reply, table_id)
        own = await hangar.own()
        builds = _berthed(_wanted(pilot, mech), own)
        for build in reversed(builds[1:]):
            await saves.choose(reply.user_id, build.name, build.model_dump_json())
        updated = [build.name for build in builds if any(old.name == build.name for old in own)]
        await hangar.keep(builds[0], imported_screen(table_id, pilot, builds, updated))


def _wanted(pilot: Pilot, name: str | None) -> list[Build]:
    """The one that is active in COMP/CON comes first."""
    if not pilot.mechs:
        raise Refusal("That pilot has no mech yet. Add one in COMP/CON, or build one with `/lancer hangar`.")
    mechs = (resolve(name, {mech.name: mech for mech in pilot.mechs}, "mech"),) if name else pilot.mechs
    builds = pilot._replace(mechs=mechs).builds
    if not builds:
        raise Refusal(f"Nothing was imported.\n{shortfall(pilot)}")
    return builds


def _berthed(builds: Sequence[Build], own: Sequence[Build]) -> list[Build]:
    """An earlier import of the same name and frame is brought up to date. No other mech is ever replaced."""
    found: list[Build] = []
    for build in builds:
        others = [old for old in own if not old.imported or old.frame != build.frame]
        taken = {other.name for other in (*armoury().builds, *others, *found)}
        numbered = (
            f"{build.name[: LONGEST_NAME - len(str(n)) - 1].rstrip()} {n}" for n in itertools.count(2)
        )
        name = next(name for name in itertools.chain([build.name], numbered) if name not in taken)
        found.append(build.model_copy(update={"name": name}))
    if own_count([*own, *found]) > MOST_MECHS:
        raise Refusal(
            f"A hangar holds {MOST_MECHS} mechs of your own, and you have {own_count(own)}. "
            "Nothing was imported. Scrap some in `/lancer hangar`, or name one with `mech:`."
        )
    return found
