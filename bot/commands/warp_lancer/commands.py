"""The slash commands."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Group, Range

from bot.commands.game_commands import GameCommands
from bot.commands.game_services import GameServices
from bot.commands.packs.choosing import WHICH_PACK
from bot.commands.warp_lancer import parsing
from bot.delivery.reply import Reply
from bot.interactions.handlers import Handlers
from bot.interactions.intents import Intent
from bot.screens.text import joined
from bot.screens.warp_lancer import labels
from bot.screens.warp_lancer.labels import WarpScene
from bot.tables.requests.play import Order, Shortcut
from bot.tables.table import Refusal
from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import standard_cards
from engine.warp_lancer.choices import fly_on
from engine.warp_lancer.state import Layout, Phase

_ORDERS: dict[str, tuple[Order, str]] = {
    "skip": (do.Warp(), "Spend a Warp on an unseen Beacon instead"),
    "bribe": (do.Bribe(), "Pay the enemy to go away"),
    "accept": (do.Accept(), "Take an event's trade, or a store's bonus"),
    "decline": (do.Decline(), "Refuse an event's trade"),
    "fight": (Shortcut("auto-fight"), "Auto-fight until something needs you"),
    "round": (Shortcut("fire-all"), "Play one whole round of the battle"),
    "cease": (do.CeaseFire(), "Fire no more weapons this turn"),
    "end": (do.EndTurn(), "End your turn, and let the enemy attack"),
    "flee": (do.Flee(), "Spend a Warp to leave the battle"),
}
_LAYOUT_ORDERS: dict[str, do.Action] = {
    "save battle": do.SaveLayout(layout=Layout.BATTLE),
    "save opening": do.SaveLayout(layout=Layout.OPENING),
    "use battle": do.UseLayout(layout=Layout.BATTLE),
    "use opening": do.UseLayout(layout=Layout.OPENING),
    "forget battle": do.ForgetBattleLayout(),
}


def add_commands(handlers: Handlers, play: Group, game: GameCommands, _: GameServices) -> None:
    cards = standard_cards()

    @handlers.command(game.name, "A solo starship run", play)
    @app_commands.describe(
        ship="The Anvil is the one to learn on",
        pilot="Each has one gift, or fly with none",
        run="How far to go",
        pack=WHICH_PACK,
    )
    @app_commands.autocomplete(pack=game.packs)
    @app_commands.choices(
        ship=[Choice(name=ship.name, value=key) for key, ship in cards.ships.items()],
        pilot=[
            Choice(name=joined(p.name, labels.effects(p.effects)), value=key)
            for key, p in cards.pilot_choices().items()
        ],
        run=[Choice(name=name, value=length.value) for length, name in labels.LENGTHS.items()],
    )
    async def start(
        reply: Reply,
        ship: str | None = None,
        pilot: str | None = None,
        run: str | None = None,
        pack: str | None = None,
    ) -> Intent | None:
        return await game.open_table(reply, {"ship": ship, "pilot": pilot, "run": run}, pack, solo=True)

    group = Group(name="warp", description="Warp-Lancer actions")
    game.add_each(group, _ORDERS)
    game.add_hint(group)
    _add_voyage(group, game)
    _add_store(Group(name="store", description="Buy and sell", parent=group), game)
    _add_ship(Group(name="ship", description="Refit, power and standing orders", parent=group), game)
    handlers.add_group(group)


def _add_voyage(group: Group, game: GameCommands) -> None:
    def engagement(scene: WarpScene) -> do.Action:
        return do.Stay() if scene.view.phase is Phase.RETREAT else do.Engage()

    @group.command(description="Launch, fly on, or pay and leave a store")
    async def go(interaction: discord.Interaction) -> None:
        await game.submit(interaction, lambda scene: fly_on(scene.view))

    @group.command(description="Take on this Beacon, or fight on by hand")
    async def engage(interaction: discord.Interaction) -> None:
        await game.submit(interaction, engagement)

    @group.command(description="Settle the Explore Die")
    @app_commands.describe(result="A result within reach of your Sensors")
    async def adjust(interaction: discord.Interaction, result: Range[int, 1, 6]) -> None:
        await game.submit(interaction, lambda _: do.Adjust(result=result))

    @group.command(description="Fire one weapon")
    @app_commands.describe(
        weapon="A powered weapon", target="Which boss", missiles="For a launcher; all if left out"
    )
    @app_commands.autocomplete(weapon=game.completer(parsing.weapons), target=game.completer(parsing.targets))
    async def fire(
        interaction: discord.Interaction,
        weapon: str,
        target: str | None = None,
        missiles: Range[int, 1, 9] | None = None,
    ) -> None:
        await game.submit(interaction, lambda scene: parsing.shot(scene.view, weapon, target, missiles))

    @group.command(description="Choose the next sector")
    @app_commands.describe(sector="One that this sector links to")
    @app_commands.autocomplete(sector=game.completer(parsing.sectors))
    async def jump(interaction: discord.Interaction, sector: str) -> None:
        await game.submit(interaction, lambda scene: parsing.jump(scene.view, sector))


def _add_store(group: Group, game: GameCommands) -> None:
    @group.command(description="Put something in the basket, or take it out")
    @app_commands.describe(item="A card or a supply", count="How many lots of a supply; 0 puts it back")
    @app_commands.autocomplete(item=game.completer(parsing.wares))
    async def basket(interaction: discord.Interaction, item: str, count: Range[int, 0, 60] = 1) -> None:
        await game.submit(interaction, lambda scene: parsing.pick(scene.view, item, count))

    @group.command(description="Sell a card at half price, or Missiles")
    @app_commands.describe(item="A card, or Missiles", pairs="How many pairs of Missiles")
    @app_commands.autocomplete(item=game.completer(parsing.for_sale))
    async def sell(interaction: discord.Interaction, item: str, pairs: Range[int, 1, 60] = 1) -> None:
        await game.submit(interaction, lambda scene: parsing.sale(scene.view, item, pairs))

    game.add_plain(group, "pay", "Pay for the basket, and stay in the store", do.Checkout())
    game.add_plain(group, "suggest", "Fill the basket, and spend nothing yet", Shortcut("suggest-basket"))
    game.add_plain(group, "trade", "Sell spares, take a good bonus, buy", Shortcut("suggest-purchases"))


def _add_ship(group: Group, game: GameCommands) -> None:
    installed = game.completer(parsing.installed)

    @group.command(description="Turn Shards into Crystals, at 5 each")
    @app_commands.describe(crystals="How many to make")
    async def convert(interaction: discord.Interaction, crystals: Range[int, 1, 25] = 1) -> None:
        await game.submit(interaction, lambda _: do.Convert(crystals=crystals))

    @group.command(description="Install a card from the hold")
    @app_commands.describe(card="A card in the hold", replacing="What it replaces, if the frame is full")
    @app_commands.autocomplete(card=game.completer(parsing.held), replacing=installed)
    async def install(interaction: discord.Interaction, card: str, replacing: str | None = None) -> None:
        def action(scene: WarpScene) -> do.Install:
            old = parsing.card(scene.view, replacing) if replacing else None
            return do.Install(card=parsing.card(scene.view, card), replacing=old)

        await game.submit(interaction, action)

    @group.command(description="Move a card to the hold")
    @app_commands.describe(card="An installed card")
    @app_commands.autocomplete(card=installed)
    async def uninstall(interaction: discord.Interaction, card: str) -> None:
        await game.submit(interaction, lambda scene: do.Uninstall(card=parsing.card(scene.view, card)))

    @group.command(description="Set the Crystals on a system or weapon")
    @app_commands.describe(card="An installed system or weapon", crystals="0 turns it off")
    @app_commands.autocomplete(card=game.completer(parsing.powered))
    async def power(interaction: discord.Interaction, card: str, crystals: Range[int, 0, 9]) -> None:
        await game.submit(
            interaction, lambda scene: do.Power(card=parsing.card(scene.view, card), crystals=crystals)
        )

    @group.command(description="Save or use a power layout")
    @app_commands.describe(choice="Battle for Auto-fight, Opening for Beacons")
    @app_commands.choices(choice=[Choice(name=name, value=name) for name in _LAYOUT_ORDERS])
    async def layout(interaction: discord.Interaction, choice: str) -> None:
        await game.submit(interaction, lambda _: _LAYOUT_ORDERS[choice])

    @group.command(description="Change your standing orders")
    @app_commands.describe(
        missiles="When shortcuts fire them",
        upkeep="When to stop for it",
        alarm="The Hull at which Auto-fight stops",
    )
    @app_commands.choices(
        upkeep=[Choice(name=name, value=policy.value) for policy, name in labels.UPKEEP_POLICIES.items()]
    )
    async def orders(
        interaction: discord.Interaction,
        missiles: Literal["never", "needed", "always"] | None = None,
        upkeep: str | None = None,
        alarm: Range[int, 0, 60] | None = None,
    ) -> None:
        def action(_: WarpScene) -> do.SetOrders:
            if (missiles, upkeep, alarm) == (None, None, None):
                raise Refusal("Give at least one option. `/sheet` shows your orders.")
            return do.SetOrders.model_validate({"missiles": missiles, "upkeep": upkeep, "hull_alarm": alarm})

        await game.submit(interaction, action)

    game.add_plain(group, "refit", "Auto-install, make Crystals and set power", Shortcut("refit"))
    game.add_plain(group, "suggest", "Let your engineer move the Crystals", Shortcut("suggest-power"))
