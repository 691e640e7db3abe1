"""`/scenario`, and the controls of the scenario designer.

Every change is saved before it is shown, and a control holds all that it means, so a restart loses nothing.
"""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands.game_commands import GameCommands
from bot.commands.game_files import GameFiles
from bot.commands.game_saves import NamedSaves
from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.interactions.intents import Intent
from bot.runtime.locks import Locks
from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.screen import Download, Screen
from bot.screens.text import plain
from bot.screens.ultra_warrior.designer import edits, pages
from bot.screens.ultra_warrior.designer.design import FEATURE, MOST_DESIGNS, Design, Saved
from bot.tables import lobby
from bot.tables.table import Refusal
from engine.core.dice import SeededDice, Stream
from engine.ultra_warrior.design.revising import BadChange
from engine.ultra_warrior.design.warriors import blank
from engine.ultra_warrior.packs import read_scenario, scenario_file
from engine.ultra_warrior.scenarios import SCENARIOS, Options, Scenario, scenario

_FULL = f"You may keep at most {MOST_DESIGNS} scenarios. Open one from `/scenario list` and delete it first."
_GONE = "That scenario has been deleted. `/scenario list` shows those that you have."
_OUTDATED = "The warriors had changed since that control was shown, so it did nothing."
_SHARED = "Anyone can `/scenario import` this file, and a server's manager can `/pack add` it."
_ROOM_IN_A_TITLE = 56
"""It leaves room for the number that tells a copy apart."""


class Designer:
    def __init__(self, game: GameCommands, kept: NamedSaves, files: GameFiles) -> None:
        self._game = game
        self._files = files
        self._kept = kept
        self._locks = Locks()

    def register(self, handlers: Handlers) -> None:
        group = app_commands.Group(name="scenario", description="Design your own Ultra-Warrior scenarios")

        @handlers.command("new", "Design an Ultra-Warrior scenario", group)
        @app_commands.describe(start="A built-in scenario to change; else from scratch")
        @app_commands.choices(start=[Choice(name=f"{n}. {scenario(n).title}", value=n) for n in SCENARIOS])
        async def new(reply: Reply, start: int = 0) -> None:
            await reply.privately(await self._page(reply, await self._add(reply, _starting_point(start))))

        @handlers.command("list", "Open, play, share or delete your scenarios", group)
        async def show(reply: Reply) -> None:
            await reply.privately(pages.listing(await self._all(reply)))

        @handlers.command("import", "Add a scenario that someone has shared", group)
        @app_commands.describe(file="A .toml file, or a .zip with its map")
        async def bring(reply: Reply, file: discord.Attachment) -> None:
            found: Scenario = await self._files.read_upload(reply, file, read_scenario)
            await reply.privately(await self._page(reply, await self._add(reply, found)))

        handlers.add_group(group)
        handlers.on_feature(FEATURE, self._on_click)

    async def _on_click(self, click: Click) -> Intent | None:
        reply = click.reply
        match click.ref.argument.split("/"):
            case ["", _, "list", _]:
                await reply.update(pages.listing(await self._all(reply)))
            case ["", _, "new", _, number]:
                await reply.update(
                    await self._page(reply, await self._add(reply, _starting_point(int(number))))
                )
            case [key, revision, "ask", page, *parts]:
                answer = click.ref._replace(
                    argument="/".join([FEATURE, key, revision, "typed", page, *parts])
                )
                await reply.ask(edits.form(parts), answer)
            case [key, revision, "pick" | "typed" | "undo" as verb, page, *parts]:
                await self._edit(click, key, revision, verb, page, parts)
            case [key, _, "play", _, *level]:
                options = Options(pack=(await self._load(reply, key)).scenario)
                return await self._game.open_with(reply, options, opponent=next(iter(level), None))
            case [key, _, verb, page]:
                await self._manage(reply, await self._load(reply, key), verb, page)
            case _:
                raise Refusal(UNKNOWN_CONTROL)
        return None

    async def _manage(self, reply: Reply, design: Design, verb: str, page: str) -> None:
        match verb:
            case "show":
                await reply.update(await self._page(reply, design, page))
            case "copy":
                await reply.update(await self._page(reply, await self._add(reply, design.scenario)))
            case "share":
                await reply.privately(Screen(_SHARED, download=Download(*scenario_file(design.scenario))))
            case "confirm":
                await reply.update(pages.deletion_question(design))
            case "delete":
                async with self._locks.of(reply.user_id):
                    await self._kept.discard(reply.user_id, design.key)
                notice = f"Deleted **{plain(design.scenario.title)}**."
                await reply.update(pages.listing(await self._all(reply), notice))
            case _:
                raise Refusal(UNKNOWN_CONTROL)

    async def _edit(
        self, click: Click, key: str, revision: str, verb: str, page: str, parts: list[str]
    ) -> None:
        """The answer is inside the lock too, or two quick changes could leave the older one showing."""
        reply = click.reply
        async with self._locks.of(reply.user_id):
            before = await self._load(reply, key)
            if revision != str(before.saved.revision):
                await reply.update(replace(await self._page(reply, before), content=_OUTDATED))
                return
            after = _edited(before, verb, parts, click.typed)
            if after is not before:
                await self._kept.put(reply.user_id, key, after.saved.model_dump_json())
            await reply.update(await self._page(reply, after, page))

    async def _add(self, reply: Reply, new: Scenario) -> Design:
        async with self._locks.of(reply.user_id):
            titles = [design.scenario.title for design in await self._all(reply)]
            if len(titles) >= MOST_DESIGNS:
                raise Refusal(_FULL)
            numbered = (f"{new.title[:_ROOM_IN_A_TITLE].strip()} {n}" for n in range(2, MOST_DESIGNS + 2))
            title = next(title for title in (new.title, *numbered) if title not in titles)
            design = Design(
                f"{reply.interaction.id:x}", Saved(scenario=new.model_copy(update={"title": title}))
            )
            await self._kept.put(reply.user_id, design.key, design.saved.model_dump_json())
        return design

    async def _all(self, reply: Reply) -> list[Design]:
        kept = await self._kept.of(reply.user_id)
        return [Design(key, Saved.model_validate_json(text)) for key, text in kept.items()]

    async def _load(self, reply: Reply, key: str) -> Design:
        text = (await self._kept.of(reply.user_id)).get(key)
        if text is None:
            raise Refusal(_GONE)
        return Design(key, Saved.model_validate_json(text))

    async def _page(self, reply: Reply, design: Design, name: str = "") -> Screen:
        screen = pages.page(design, name)
        return replace(screen, picture=screen.picture and await self._files.drawn(reply, screen.picture))


def _starting_point(number: int) -> Scenario:
    return scenario(number) if number in SCENARIOS else blank()


def _edited(design: Design, verb: str, parts: list[str], text: str) -> Design:
    if verb == "undo":
        return design.then(design.saved.before, is_undo=True) if design.saved.before else design
    try:
        if verb == "typed":
            after = edits.typed(design.scenario, parts, text)
        else:
            after = edits.picked(design.scenario, parts, Stream(SeededDice(lobby.new_seed()), "scatter"))
    except BadChange as fault:
        raise Refusal(f"{plain(str(fault))} Nothing was changed.") from None
    return design if after == design.scenario else design.then(after)
