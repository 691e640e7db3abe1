"""The slash commands."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands.game_commands import GameCommands
from bot.commands.game_services import GameServices
from bot.commands.packs.choosing import WHICH_PACK
from bot.commands.table_lookup import WHICH_TABLE
from bot.commands.ultra_warrior import suggestions
from bot.commands.ultra_warrior.designer import Designer
from bot.commands.ultra_warrior.orders import add_order_commands
from bot.delivery.reply import Reply
from bot.interactions.handlers import Handlers
from bot.interactions.intents import Intent
from bot.screens.matching import read_hex
from bot.screens.ultra_warrior import parsing
from bot.screens.ultra_warrior.labels import ALIEN_GIFTS
from engine.core.letters import ordinary
from engine.core.match import computers
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import Species
from engine.ultra_warrior.game import ULTRA_WARRIOR
from engine.ultra_warrior.scenarios import SCENARIOS, scenario

_ORDERS: dict[str, tuple[act.Action, str]] = {
    "wait": (act.Wait(), "Do nothing, so that you can enter Forest next"),
    "load": (act.LoadDart(), "Load a dart: you cannot dodge next impulse"),
    "unload": (act.UnloadDart(), "Put your loaded dart back"),
    "smoke": (act.MakeSmoke(), "Make Smoke: 2 impulses, 3 energy"),
    "barrier": (act.RaiseBarrier(), "Raise a Barrier: 2 impulses, 4 energy"),
    "pickup": (act.PickUp(), "Pick up the Energizer"),
    "drop": (act.Drop(), "Drop the Energizer, which is free"),
    "exit": (act.Exit(), "Leave the map with the Energizer"),
}


def add_commands(
    handlers: Handlers, play: app_commands.Group, game: GameCommands, services: GameServices
) -> None:
    @handlers.command(game.name, "A hex duel with secret shields", play)
    @app_commands.describe(
        number="1 is the plain duel", opponent="Start at once against the computer", pack=WHICH_PACK
    )
    @app_commands.autocomplete(pack=game.packs)
    @app_commands.rename(number="scenario")
    @app_commands.choices(
        number=[Choice(name=f"{number}. {scenario(number).title}", value=number) for number in SCENARIOS]
    )
    @app_commands.choices(opponent=[Choice(name=level, value=level) for level in computers(ULTRA_WARRIOR)])
    async def start(
        reply: Reply,
        number: int | None = None,
        opponent: str | None = None,
        pack: str | None = None,
    ) -> Intent | None:
        return await game.open_table(reply, {"scenario": number}, pack, opponent=opponent)

    group = app_commands.Group(name="uw", description="Ultra-Warrior actions")
    _add_secret_choices(group, game)
    _add_aimed_actions(group, game)
    add_order_commands(group, game)
    game.add_hint(group)

    @handlers.command("learn", "Learn the game in a two-minute guided duel", group)
    async def learn(reply: Reply) -> Intent | None:
        return await game.open_table(reply, {}, opponent="easy", guided=True)

    game.add_each(group, _ORDERS)
    handlers.add_group(group)
    Designer(game, services.saves.of_kind("scenarios"), services.files).register(handlers)


def _add_secret_choices(group: app_commands.Group, game: GameCommands) -> None:
    @group.command(description="Set your secret shield for this turn")
    @app_commands.describe(
        amount="From 0 to your energy", warrior="Whose, if you command several", table=WHICH_TABLE
    )
    @app_commands.autocomplete(warrior=game.completer(suggestions.unshielded), table=game.own_tables)
    async def shield(
        interaction: discord.Interaction, amount: int, warrior: str | None = None, table: str | None = None
    ) -> None:
        await game.submit(interaction, lambda scene: parsing.shield_for(scene.view, amount, warrior), table)

    @group.command(description="Choose your alien in secret")
    @app_commands.describe(species="Each has one gift", table=WHICH_TABLE)
    @app_commands.choices(
        species=[Choice(name=f"{a.title()}: {gift}", value=a.value) for a, gift in ALIEN_GIFTS.items()]
    )
    @app_commands.autocomplete(table=game.own_tables)
    async def alien(interaction: discord.Interaction, species: str, table: str | None = None) -> None:
        await game.submit(interaction, lambda _: act.ChooseAlien(species=Species(species)), table)


def _add_aimed_actions(group: app_commands.Group, game: GameCommands) -> None:
    @group.command(description="Step into the next hex")
    @app_commands.describe(to="A hex such as 1502, or a direction such as SE")
    @app_commands.autocomplete(to=game.completer(suggestions.steps))
    async def move(interaction: discord.Interaction, to: str) -> None:
        await game.submit(interaction, lambda scene: parsing.read_step(scene.view.field, to))

    @group.command(description="Fire at an enemy or at a hex")
    @app_commands.describe(
        weapon="A dart must be loaded first", target="A name or a hex; else the nearest enemy"
    )
    @app_commands.autocomplete(weapon=game.completer(suggestions.weapons))
    async def fire(interaction: discord.Interaction, weapon: str, target: str | None = None) -> None:
        await game.submit(
            interaction,
            lambda scene: parsing.read_shot(scene.view.field, parsing.read_weapon(weapon), target),
        )

    @group.command(description="Jajoz only: begin a teleport, or land it")
    @app_commands.describe(to="The hex, on the second impulse only")
    @app_commands.autocomplete(to=game.completer(suggestions.landings))
    async def teleport(interaction: discord.Interaction, to: str | None = None) -> None:
        await game.submit(
            interaction, lambda _: act.Teleport(hex=read_hex(ordinary(to))) if to else act.BeginTeleport()
        )

    @group.command(description="Place a warrior who is joining the fight")
    @app_commands.describe(at="A hex such as 1502")
    @app_commands.autocomplete(at=game.completer(suggestions.landings))
    async def arrive(interaction: discord.Interaction, at: str) -> None:
        await game.submit(interaction, lambda _: act.Arrive(hex=read_hex(ordinary(at))))

    @fire.autocomplete("target")
    async def targets(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
        weapon, text = interaction.namespace.weapon, ordinary(text)
        return await game.suggest(interaction, lambda view: suggestions.targets(view, weapon, text), text)
