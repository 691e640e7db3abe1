"""The subcommands of `/encounter`."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from pydantic import ValidationError

from bot.commands.game_files import GameFiles
from bot.commands.lancer.encounter.editor import FIRST_TITLE, READY, Editor, exported
from bot.commands.lancer.encounter.importing import import_file
from bot.commands.lancer.encounter.library import Library, refusal_of
from bot.commands.lancer.encounter.playing import Playing
from bot.commands.lancer.npcs.roster import Roster
from bot.delivery.reply import Reply
from bot.interactions.handlers import Handlers
from bot.interactions.intents import Intent
from bot.screens.lancer.encounter.draft import FEATURE, USUAL_PARTY, Place
from engine.files.fields import tidy
from engine.lancer.content import maps
from engine.lancer.content.encounters import LONGEST_TITLE
from engine.lancer.content.missions import MOST_MECHS, Sitrep
from engine.lancer.preparing.editing import first_draft

_WHICH = "Which encounter"


def add_encounter_commands(
    handlers: Handlers, library: Library, playing: Playing, roster: Roster, files: GameFiles
) -> None:
    group = app_commands.Group(name="encounter", description="Prepare and run your own LANCER fights")
    _add_making(handlers, group, library, roster, files)
    _add_keeping(handlers, group, library)
    _add_playing(handlers, group, library, playing)
    library.documents.add_share_command(handlers, group)
    handlers.add_group(group)
    handlers.on_feature(FEATURE, Editor(library, playing, roster).on_click)


def _add_making(
    handlers: Handlers, group: app_commands.Group, library: Library, roster: Roster, files: GameFiles
) -> None:
    @handlers.command("new", "Start a fight that is ready to run, and change what you like", group)
    @app_commands.describe(
        title="Players see this",
        ground="A ready-made map, or a theme to generate one from",
        seed="The same theme and seed give the same map",
        sitrep="How it is won",
    )
    @app_commands.rename(ground="map")
    @app_commands.choices(
        ground=[
            *(Choice(name=f"Generated: {theme.name}", value=key) for key, theme in maps.THEMES.items()),
            *(Choice(name=board.name, value=key) for key, board in maps.our_maps().items()),
        ],
        sitrep=[Choice(name=each.title(), value=each.value) for each in Sitrep],
    )
    async def new(
        reply: Reply,
        title: Range[str, 1, LONGEST_TITLE] = FIRST_TITLE,
        ground: str = "",
        seed: Range[int, 0, 999_999] | None = None,
        sitrep: str = Sitrep.BASIC.value,
    ) -> None:
        seed = reply.interaction.id % 9973 if seed is None else seed
        board = maps.generated(ground, seed) if ground in maps.THEMES else maps.our_maps().get(ground)
        try:
            made = first_draft(tidy("", title, (), keeps_case=True), board, Sitrep(sitrep), seed)
        except ValidationError as error:
            raise refusal_of(error) from None
        await reply.privately(await library.screen(reply, await library.add(reply, made), notice=READY))

    @handlers.command("import", "Add an encounter from a file", group)
    @app_commands.describe(file="A .toml encounter, or an encounter that COMP/CON has exported")
    async def bring(reply: Reply, file: discord.Attachment) -> None:
        await reply.privately(await import_file(reply, file, library, roster, files))


def _add_keeping(handlers: Handlers, group: app_commands.Group, library: Library) -> None:
    named = app_commands.autocomplete(name=library.documents.complete)

    @handlers.command("list", "Your encounters, and those shared with you", group)
    async def show(reply: Reply) -> None:
        await reply.privately(await library.listing(reply))

    @named
    @handlers.command("edit", "Change an encounter's map, enemies, waves or victory", group)
    @app_commands.describe(name=_WHICH)
    async def edit(reply: Reply, name: str) -> None:
        await reply.privately(await library.screen(reply, await library.find(reply, name)))

    @named
    @handlers.command("preview", "See all of an encounter, with its waves and notes", group)
    @app_commands.describe(name=_WHICH, mechs="The size of the party")
    async def preview(reply: Reply, name: str, mechs: Range[int, 1, MOST_MECHS] = USUAL_PARTY) -> None:
        await reply.privately(
            await library.screen(reply, await library.find(reply, name), Place("preview", (mechs,)))
        )

    @named
    @handlers.command("copy", "Make a copy of an encounter, which is yours", group)
    @app_commands.describe(name=_WHICH)
    async def copy(reply: Reply, name: str) -> None:
        made = await library.add(reply, (await library.find(reply, name)).encounter)
        await reply.privately(await library.screen(reply, made, notice="This is your copy."))

    @named
    @handlers.command("export", "Get an encounter as a file that you can edit", group)
    @app_commands.describe(name=_WHICH)
    async def export(reply: Reply, name: str) -> None:
        await reply.privately(await exported(await library.find(reply, name)))

    @named
    @handlers.command("delete", "Delete one of your encounters", group)
    @app_commands.describe(name=_WHICH)
    async def delete(reply: Reply, name: str) -> None:
        draft = await library.find(reply, name)
        library.documents.require_owner(reply, draft.document, "delete")
        await reply.privately(await library.screen(reply, draft, Place("delete")))


def _add_playing(handlers: Handlers, group: app_commands.Group, library: Library, playing: Playing) -> None:
    named = app_commands.autocomplete(name=library.documents.complete)

    @named
    @handlers.command("play", "Open a lobby for an encounter", group)
    @app_commands.describe(name=_WHICH, game_master="Who runs the enemy. If the bot does, you get a mech")
    async def play(reply: Reply, name: str, game_master: Literal["me", "bot"] = "me") -> Intent | None:
        draft = await library.find(reply, name)
        return await playing.open_lobby(reply, draft.encounter, as_master=game_master == "me")

    @named
    @handlers.command("estimate", "See how hard an encounter is for this channel's lobby, or others", group)
    @app_commands.describe(
        name=_WHICH,
        mechs="The fewest mechs. Ready-made ones make up the number",
        thorough="Play for longer, which narrows the range",
        **dict.fromkeys(
            ("player1", "player2", "player3", "player4", "player5"), "With the mech they last chose"
        ),
    )
    async def estimate(
        reply: Reply,
        name: str,
        mechs: Range[int, 1, MOST_MECHS] | None = None,
        thorough: bool = False,
        player1: discord.Member | None = None,
        player2: discord.Member | None = None,
        player3: discord.Member | None = None,
        player4: discord.Member | None = None,
        player5: discord.Member | None = None,
    ) -> None:
        members = [each for each in (player1, player2, player3, player4, player5) if each]
        await playing.estimate(reply, await library.find(reply, name), members, mechs or 0, thorough=thorough)
