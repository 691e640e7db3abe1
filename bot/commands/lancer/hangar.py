"""`/lancer hangar`: choosing, building and keeping mechs. It needs no table."""

import asyncio
from collections.abc import Sequence

import discord
from discord.app_commands import Group

from bot.commands.game_files import GameFiles
from bot.commands.game_saves import GameSaves
from bot.commands.lancer.sheets import show_mech
from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.lancer import hangar as screens
from bot.screens.lancer import loaded_talent, mech_sheet, refits
from bot.screens.lancer.builder import steps
from bot.screens.refs import Ref
from bot.screens.screen import Form, Screen
from bot.screens.text import plain, quoted
from bot.tables.table import Refusal
from engine.lancer.compcon.pilots import MOST_MECHS
from engine.lancer.content import refitting
from engine.lancer.content.builds import LONGEST_NAME, Build
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.loaded_talents import loadable
from engine.lancer.options import Options

_PICKS = ("set", "yes", "disarm")
"""The first may lead to a question, and the others answer one."""


def add_hangar(handlers: Handlers, group: Group, saves: GameSaves, files: GameFiles) -> None:
    @handlers.command("hangar", "Choose or build the mech that you fly", group)
    async def show(reply: Reply) -> None:
        await Hangar(saves, files, reply, await saves.table_here(reply)).open()

    async def on_click(click: Click) -> None:
        await Hangar(saves, files, click.reply, click.ref.table_id).click(click.refs, click.typed)

    handlers.on_feature(screens.FEATURE, on_click)
    handlers.on_feature(mech_sheet.FEATURE, show_mech)


class Hangar:
    """One player's, for one interaction."""

    def __init__(self, saves: GameSaves, files: GameFiles, reply: Reply, table_id: int) -> None:
        self._saves, self._files, self._reply, self._table_id = saves, files, reply, table_id

    async def open(self) -> None:
        own = await self.own()
        shown = [await self.as_played(build) for build in own[:1]] + own[1:]
        await self._show(screens.hangar_screen(self._table_id, shown))

    async def as_played(self, build: Build) -> Build:
        """With this server's written abilities, to be shown and never stored."""
        if build.homebrew is None:
            return build
        return (await self._files.as_played(self._reply, Options(builds=(build,)))).builds[0] or build

    async def click(self, refs: list[Ref], text: str) -> None:
        # "More…" may be ticked along with picks, which then count instead.
        refs = [ref for ref in refs if ref.argument.startswith("set/")] or refs
        verb, key = [*refs[0].argument.split("/"), ""][:2]
        if verb == "open":
            await self.open()
            return
        own = await self.own()
        known = (*(b for b in own if not screens.is_ready_made(b)), *armoury().builds)
        build = next((b for b in known if screens.key_of(b.name) == key), None)
        if build is None:
            raise Refusal("That mech is no longer in your hangar. `/lancer hangar` shows what is.")
        if build.imported and verb in ("new", "named", "step", *_PICKS):
            raise Refusal(
                "An imported mech is refitted in COMP/CON. Then `/lancer import` brings it up to date."
            )
        await self._act(verb, build, own, refs, text)

    async def _act(self, verb: str, stored: Build, own: list[Build], refs: list[Ref], text: str) -> None:
        table_id, build = self._table_id, refitting.made_legal(stored)
        part, value = [*refs[0].argument.split("/"), "", ""][2:4]
        others = [other for other in own if other.name != stored.name]
        successor = (others or armoury().builds)[0]
        match verb:
            case "fly":
                shown = [await self.as_played(build), *others]
                await self.keep(build, screens.hangar_screen(table_id, shown, _lost(stored, build)))
            case "details":
                await self._show(screens.details_screen(table_id, await self.as_played(stored)))
            case "new":
                form = Form("A new mech", f"Its name, in at most {LONGEST_NAME} characters", "Rust Bucket")
                named = f"{screens.FEATURE}/named/{screens.key_of(build.name)}"
                await self._reply.ask(form, refs[0]._replace(argument=named))
            case "named":
                fresh = build.model_copy(update={"name": _new_name(text, own), "role": ""})
                await self.keep(fresh, await self._step(fresh, "level", _lost(stored, build)))
            case "read":
                await self._show(screens.item_screen(table_id, await self.as_played(stored), int(part)))
            case "step":
                said = _lost(stored, build)
                await self._show(await self._step(build, part, said, page=int(value or 0)))
            case _ if verb in _PICKS:
                await self._pick(stored, build, part, refs, is_sure=verb != "set")
            case "talents":
                off = await self._saves.turned_off(self._reply.guild_id)
                await self._show(loaded_talent.talent_screen(table_id, stored, off))
            case "load":
                await self._load(stored, part, others)
            case "scrap":
                await self._show(screens.scrap_question(table_id, build, successor))
            case "scrapped":
                await self._saves.discard(self._reply.user_id, build.name)
                said = f"Scrapped **{plain(build.name)}**."
                await self.keep(successor, screens.hangar_screen(table_id, others, said))
            case _:
                raise Refusal(UNKNOWN_CONTROL)

    async def _load(self, stored: Build, talent: str, others: list[Build]) -> None:
        if talent and talent not in loadable(stored):
            raise Refusal("That mech can no longer load that talent. `/lancer hangar` shows what it has.")
        build = stored.model_copy(update={"loaded_talent": talent})
        said = loaded_talent.holding(build)
        await self.keep(build, screens.hangar_screen(self._table_id, [build, *others], said))

    async def _pick(self, stored: Build, build: Build, part: str, refs: list[Ref], *, is_sure: bool) -> None:
        values = [ref.argument.rpartition("/")[2] for ref in refs]
        changed = refits.refitted(build, part, values)
        if (
            not is_sure
            and not values[1:]
            and (asked := steps.question(self._table_id, build, changed, part, values[0]))
        ):
            await self._show(asked)
            return
        step, said = steps.step_after(changed, part), refits.report(stored, changed)
        new = [thing.id for thing in refits.inventory(changed) - refits.inventory(build)]
        await self.keep(changed, await self._step(changed, step, said, new=new))

    async def _step(
        self, build: Build, name: str, said: str, *, page: int = 0, new: Sequence[str] = ()
    ) -> Screen:
        """A step tries each of its options on the mech, which takes too long for the event loop."""
        off = await self._saves.turned_off(self._reply.guild_id)
        return await asyncio.to_thread(
            steps.step_screen, self._table_id, build, name, said, page=page, new=new, off=off
        )

    async def own(self) -> list[Build]:
        stored = await self._saves.of(self._reply.user_id)
        builds = []
        for content in stored.values():
            builds.append(Build.model_validate_json(content))
            await asyncio.sleep(0)  # A hangar of large imports must not hold up other tables.
        return builds

    async def keep(self, build: Build, screen: Screen) -> None:
        """It also becomes the player's mech in the lobby that the hangar was opened from."""
        await self._saves.choose(self._reply.user_id, build.name, build.model_dump_json(), self._table_id)
        await self._show(screen)

    async def _show(self, screen: Screen) -> None:
        """A form is answered by a new message: in the demo, a menu that a form replaces will not open."""
        if screen.text_board and await self._saves.wants_text_boards(self._reply.user_id):
            screen = screen.text_board()
        interaction, message = self._reply.interaction, self._reply.interaction.message
        in_place = (
            message and message.flags.ephemeral and interaction.type is discord.InteractionType.component
        )
        await (self._reply.update if in_place else self._reply.privately)(screen)


def _lost(stored: Build, legal: Build) -> str:
    lost = refits.names(refits.inventory(stored) - refits.inventory(legal))
    return lost and f"The armoury has changed, and what no longer fits was taken off: {lost}."


def _new_name(text: str, own: list[Build]) -> str:
    name = " ".join(text.split())
    ready_made = {build.name for build in armoury().builds}
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise Refusal(f"A mech's name is from 1 to {LONGEST_NAME} printable characters.")
    if name in ready_made or any(build.name == name for build in own):
        raise Refusal(f"You already have a mech called {quoted(name)}.")
    if screens.own_count(own) >= MOST_MECHS:
        raise Refusal(screens.FULL)
    return name
