"""The slash commands for standing orders."""

import discord
from discord import app_commands

from bot.commands.game_commands import GameCommands
from bot.commands.table_lookup import WHICH_TABLE
from bot.commands.ultra_warrior import suggestions
from bot.screens.ultra_warrior.order_parsing import give_typed
from bot.screens.ultra_warrior.orders import standing_orders
from engine.ultra_warrior.orders.standing_orders import StandingOrders
from engine.ultra_warrior.orders.stops import Stop


def add_order_commands(group: app_commands.Group, game: GameCommands) -> None:
    @group.command(description="Give a secret order that plays for you")
    @app_commands.describe(
        order="Such as: close 4 frost, smoke hold 6, go 1412",
        warrior="Whose, if you command several; else all",
        table=WHICH_TABLE,
    )
    @app_commands.autocomplete(warrior=game.completer(suggestions.own_warriors), table=game.own_tables)
    async def order(
        interaction: discord.Interaction, order: str, warrior: str | None = None, table: str | None = None
    ) -> None:
        await game.submit(interaction, lambda scene: give_typed(scene, order, warrior), table)

    @group.command(description="Carry on with your order after a stop")
    async def resume(interaction: discord.Interaction) -> None:
        await game.submit(interaction, lambda scene: standing_orders(scene).carry_on(scene.view))

    @group.command(description="Walk on, unshielded, until shots can reach")
    async def advance(interaction: discord.Interaction) -> None:
        await game.submit(interaction, lambda scene: standing_orders(scene).advance(scene.view))

    @group.command(description="Choose when your orders stop and ask you")
    @app_commands.describe(
        shot="Before a first shot with no weapon named",
        ground="On harmful ground; if not, you dodge it",
        lost="When your target is covered or gone",
        hit="Under heavy fire",
    )
    async def stops(
        interaction: discord.Interaction,
        shot: bool | None = None,
        ground: bool | None = None,
        lost: bool | None = None,
        hit: bool | None = None,
    ) -> None:
        wanted = {Stop.SHOT: shot, Stop.HARM: ground, Stop.LOST: lost, Stop.HIT: hit}
        await game.submit(interaction, lambda scene: _with_stops(standing_orders(scene), wanted))


def _with_stops(orders: StandingOrders, wanted: dict[Stop, bool | None]) -> StandingOrders:
    for stop, on in wanted.items():
        if on is not None:
            orders = orders.stopping(stop, on)
    return orders
