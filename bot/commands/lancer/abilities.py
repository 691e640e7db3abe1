"""Answering an ability's question, and setting when it is asked."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Group

from bot.commands.autocomplete import Labels
from bot.commands.game_commands import GameCommands
from bot.commands.lancer.subcommands import Adder
from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.interactions.intents import Intent, Replace, ReportMove, ShowBoard
from bot.screens.contract import scene_of
from bot.screens.lancer import answers, parsing, triggers
from bot.screens.lancer.entry import MenuEntry
from bot.screens.matching import maybe_hex, name_in, resolve
from bot.screens.text import clip, joined
from bot.tables import turns
from bot.tables.requests.play import Play
from bot.tables.table import Refusal
from engine.lancer import actions as act
from engine.lancer.situation import View
from engine.lancer.vocabulary import Habit

_LONGEST_VALUE = 90


def add_choose(add: Adder) -> None:
    def labels(view: View) -> Labels:
        return {
            name: joined(name, each.label.partition(" · ")[2], each.detail)
            for name, each in _options(view).items()
        }

    def read(view: View, option: str) -> act.Action:
        parsing.own_actor(view)
        asking = view.field.prompt and view.field.prompt.asking
        if not asking:
            raise Refusal("No ability is asking you anything now.")
        if spot := maybe_hex(option):
            return answers.at_hex(asking, spot)
        return resolve(option, _options(view), "option").action

    @add.group.command(description="Answer an ability's question")
    @app_commands.describe(option="Which, or a hex")
    @app_commands.autocomplete(option=add.game.completer(labels))
    async def choose(interaction: discord.Interaction, option: str) -> None:
        await add.game.submit(interaction, lambda scene: read(scene.view, option))


def _options(view: View) -> dict[str, MenuEntry]:
    prompt, found = view.field.prompt, dict[str, MenuEntry]()
    if prompt and prompt.asking and prompt.seat == view.seat:
        for entry, *_ in answers.every_answer(view, prompt):
            name = clip(name_in(entry.label), _LONGEST_VALUE)
            found[f"{name} ({len(found) + 1})" if name in found else name] = entry
    return found


def add_triggers(handlers: Handlers, group: Group, game: GameCommands) -> None:
    def labels(view: View) -> Labels:
        about = triggers.texts(view)
        return {
            name: joined(name, f"now: {habit}", about.get(name)) for name, habit in triggers.own(view).items()
        }

    @handlers.command("triggers", "Review or set when your abilities ask you", group)
    @app_commands.describe(trigger="Leave both out to see them all", setting="For this mission")
    @app_commands.autocomplete(trigger=game.completer(labels))
    async def review(
        reply: Reply, trigger: str | None = None, setting: Literal["always", "ask", "never"] | None = None
    ) -> Intent | None:
        table = await game.find_table(reply.interaction)
        scene = scene_of(table, table.require_seat(reply.user_id))
        if trigger is None and setting is None:
            await reply.privately(triggers.screen(scene))
            return None
        if trigger is None or setting is None:
            raise Refusal("Give both a `trigger` and its `setting`, or neither to see them all.")
        if not (own := triggers.own(scene.view)):
            raise Refusal("None of your abilities asks you anything.")
        name = resolve(trigger, {name: name for name in own}, "trigger")
        action = act.SetTrigger.model_validate({"name": name, "habit": Habit(setting)})
        play = Play(reply.user_id, action, command_id=reply.interaction.id, in_dm=reply.is_in_dm)
        return Intent(table, play, ReportMove())

    async def on_click(click: Click) -> Intent | None:
        table, ref = click.table, click.ref
        scene = scene_of(table, table.require_seat(click.user_id))
        if not ref.argument:
            await click.reply.privately(triggers.screen(scene))
            return None
        if ref.prompt and not turns.is_open(table, ref.prompt):
            return Intent(table, None, ShowBoard(in_place=True))
        if ref.prompt:
            turns.require_turn(table, click.user_id, ref.prompt)
        if (action := triggers.read(scene.view, ref.argument)) is None:
            raise Refusal("You no longer have that trigger. `/lancer triggers` lists yours.")
        page = Replace(triggers.screen(scene, {action.name: action.habit}))
        play = Play(click.user_id, action, ref.prompt or None, in_dm=click.reply.is_in_dm)
        return Intent(table, play, ShowBoard(in_place=True) if ref.prompt else page)

    handlers.on_feature(triggers.FEATURE, on_click)
