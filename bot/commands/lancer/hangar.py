"""`/lancer hangar`: choosing, building and keeping mechs. It needs no table."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

import discord
from discord.app_commands import Group

from bot.commands.game_saves import GameSaves
from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.lancer import hangar as screens
from bot.screens.refs import Ref
from bot.screens.screen import Form, Screen
from bot.screens.text import quoted
from bot.tables.table import Refusal
from engine.lancer.compcon.pilots import MOST_MECHS
from engine.lancer.content import refitting
from engine.lancer.content.catalogue import armoury, as_stocked
from engine.lancer.content.frames import LONGEST_NAME, Build

_REFITTED = "The armoury has changed since you built this mech, and gear that no longer fits was taken off."


def add_hangar(handlers: Handlers, group: Group, saves: GameSaves) -> None:
    @handlers.command("hangar", "Choose or build the mech that you fly", group)
    async def show(reply: Reply) -> None:
        await Hangar(saves, reply, await saves.table_here(reply)).open()

    async def on_click(click: Click) -> None:
        await Hangar(saves, click.reply, click.ref.table_id).click(click.refs, click.typed)

    handlers.on_feature(screens.FEATURE, on_click)


def own_count(builds: Sequence[Build]) -> int:
    """A ready-made mech is stored when it is chosen, and takes no room."""
    return len({build.name for build in builds} - {build.name for build in armoury().builds})


class Hangar:
    """One player's, for one interaction."""

    def __init__(self, saves: GameSaves, reply: Reply, table_id: int) -> None:
        self._saves, self._reply, self._table_id = saves, reply, table_id

    async def open(self) -> None:
        await self._show(screens.hangar_screen(self._table_id, await self.own()))

    async def click(self, refs: list[Ref], text: str) -> None:
        verb, key, part = [*refs[0].argument.split("/"), "", ""][:3]
        if verb == "open":
            await self.open()
            return
        own = await self.own()
        build = next((b for b in (*own, *armoury().builds) if screens.key_of(b.name) == key), None)
        if build is None:
            raise Refusal("That mech is no longer in your hangar. `/lancer hangar` shows what is.")
        if build.imported and verb in ("new", "named", "step", "set"):
            raise Refusal(
                "An imported mech is refitted in COMP/CON. Then `/lancer import` brings it up to date."
            )
        stored, build = build, refitting.made_legal(build)
        match verb:
            case "fly":
                others = [other for other in own if other is not stored]
                screen = screens.hangar_screen(self._table_id, [build, *others])
                await self.keep(build, screen if build == stored else replace(screen, content=_REFITTED))
            case "new":
                form = Form("A new mech", f"Its name, in at most {LONGEST_NAME} characters", "Rust Bucket")
                await self._reply.ask(form, refs[0]._replace(argument=f"{screens.FEATURE}/named/{key}"))
            case "named":
                fresh = build.model_copy(update={"name": _new_name(text, own), "role": ""})
                await self.keep(fresh, screens.step_screen(self._table_id, fresh, screens.STEPS[0]))
            case "step" if part in screens.STEPS:
                await self._show(screens.step_screen(self._table_id, build, part))
            case "set":
                await self._refit(build, part, [ref.argument.rpartition("/")[2] for ref in refs])
            case "scrap":
                await self._show(screens.scrap_question(self._table_id, build))
            case "scrapped":
                await self._saves.discard(self._reply.user_id, build.name)
                left = [other for other in own if other is not stored] or [armoury().builds[0]]
                await self.keep(left[0], screens.hangar_screen(self._table_id, left))
            case _:
                raise Refusal(UNKNOWN_CONTROL)

    async def _refit(self, build: Build, part: str, values: list[str]) -> None:
        """A choice that completes its step goes on to the next."""
        step, _, place = part.partition(".")
        if step == "skills":
            changed = refitting.with_skills(build, tuple(map(int, values[0])))
        elif step == "systems":
            changed = refitting.with_systems(build, values)
        elif step.startswith("pilot"):
            step, changed = "pilot", refitting.with_pilot_gear(build, int(step[-1]), values[0])
        else:
            changed = refitting.with_weapon(build, int(step[-1]), int(place), values[0] or None)
        shown = screens.step_screen(self._table_id, changed, step)
        if len(shown.rows) == 2 or place == "1":
            shown = screens.step_screen(self._table_id, changed, screens.STEPS[screens.STEPS.index(step) + 1])
        await self.keep(changed, shown)

    async def own(self) -> list[Build]:
        stored = await self._saves.of(self._reply.user_id)
        builds = []
        for content in stored.values():
            builds.append(as_stocked(Build.model_validate_json(content)))
            await asyncio.sleep(0)  # A hangar of large imports must not hold up other tables.
        return builds

    async def keep(self, build: Build, screen: Screen) -> None:
        """It also becomes the player's mech in the lobby that the hangar was opened from."""
        await self._saves.choose(self._reply.user_id, build.name, build.model_dump_json(), self._table_id)
        await self._show(screen)

    async def _show(self, screen: Screen) -> None:
        """A form is answered by a new message: in the demo, a menu that a form replaces will not open."""
        interaction, message = self._reply.interaction, self._reply.interaction.message
        in_place = (
            message and message.flags.ephemeral and interaction.type is discord.InteractionType.component
        )
        await (self._reply.update if in_place else self._reply.privately)(screen)


def _new_name(text: str, own: list[Build]) -> str:
    name = " ".join(text.split())
    ready_made = {build.name for build in armoury().builds}
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise Refusal(f"A mech's name is from 1 to {LONGEST_NAME} printable characters.")
    if name in ready_made or any(build.name == name for build in own):
        raise Refusal(f"You already have a mech called {quoted(name)}.")
    if own_count(own) >= MOST_MECHS:
        raise Refusal(f"A hangar holds {MOST_MECHS} mechs of your own. Scrap one first.")
    return name
