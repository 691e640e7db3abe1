"""`/lancer gm claim` and `step-down`: who is the game master."""

import discord
from discord import ButtonStyle

from bot.interactions.responder import Desk
from bot.commands.table_lookup import find_table
from bot.commands.lancer.subcommands import Adder
from bot.commands.opening import person
from bot.delivery.reply import Reply
from bot.screens.refs import Ref, feature_ref
from bot.screens.screen import Button, Screen
from bot.screens.table import confirmation
from bot.screens.text import plain
from bot.tables import lobby, ranking, turns
from bot.tables.table import Player, Refusal, Status, Table
from engine.lancer import actions as act

_CONSENT, _TOOLS = "lancer-gm", "lancer-tools"


def add_claiming(add: Adder) -> None:
    desk = add.game.desk

    @add.group.command(description="Run the enemy, or as a player get the tools. The game becomes unranked")
    async def claim(interaction: discord.Interaction) -> None:
        async with desk.answering(interaction) as reply:
            row = await find_table(desk.referee, interaction, game=add.game.name)
            await _claim(desk, reply, desk.referee.read(row))

    @add.group.command(name="step-down", description="Hand the enemy back to the bot")
    async def step_down(interaction: discord.Interaction) -> None:
        async with desk.answering(interaction) as reply:
            row = await find_table(desk.referee, interaction, game=add.game.name)
            await desk.referee.change(row.id, lambda table: _step_down(table, reply.user_id))
            await desk.tell(reply, row.id, "You are no longer the game master.")

    async def consent(reply: Reply, refs: list[Ref], text: str) -> None:
        """The onlooker has the last word, so nobody is seated, or named again, by an old offer."""
        claimant, _, sponsor = refs[0].argument.partition("/")
        if not sponsor:
            table = await desk.referee.load(refs[0].table_id)
            _bring_in(table, reply.user_id)
            ref = feature_ref(_CONSENT, claimant, reply.user_id, table_id=table.id)
            agreed = f"🎭 {plain(table.people[reply.user_id])} agrees. <@{claimant}> can take over."
            await reply.update(Screen(agreed, rows=[[Button("Take over", ref, ButtonStyle.primary)]]))
            return
        if claimant != str(reply.user_id):
            raise Refusal("That is for whoever offered to be the game master.")
        master = person(reply.interaction)
        await desk.referee.change(
            refs[0].table_id, lambda table: _take_the_house(_bring_in(table, int(sponsor)), master)
        )
        try:
            said = f"🎭 {plain(master.name)} is the game master, and runs the enemy from `/sheet`."
            await reply.update(Screen(said))
        finally:
            await desk.courier.deliver(refs[0].table_id)

    async def confirm(reply: Reply, refs: list[Ref], text: str) -> None:
        await _give_tools(desk, reply, refs[0].table_id)

    desk.asides.update({_CONSENT: consent, _TOOLS: confirm})


async def _claim(desk: Desk, reply: Reply, table: Table) -> None:
    """An onlooker needs a player's consent, or anyone could take over a stranger's game."""
    claimant = person(reply.interaction)
    if table.status is Status.LOBBY:
        await desk.show_board(
            reply, await desk.referee.change(table.id, lambda table: lobby.preside(table, claimant))
        )
    elif reply.user_id in table.people and ranking.at_stake(table, table.require_seat(reply.user_id)):
        _take_the_tools(table, reply.user_id)  # A refusal is better heard before the question than after.
        question = (
            "This game is ranked. Claiming game master makes it **count as a loss** for you, however it ends."
        )
        await reply.privately(
            confirmation(question, "Claim it and take the loss", feature_ref(_TOOLS, table_id=table.id))
        )
    elif reply.user_id in table.people:
        await _give_tools(desk, reply, table.id)
    else:
        _take_the_house(table, claimant)
        ref = feature_ref(_CONSENT, reply.user_id, table_id=table.id)
        offer = (
            f"🎭 {plain(claimant.name)} offers to run the enemy as game master. "
            "The game would be unranked. Any player may agree"
            + (
                ", and it then **counts as a loss** for the one who does."
                if ranking.is_ranked(table)
                else "."
            )
        )
        await reply.publicly(Screen(offer, rows=[[Button("Agree", ref, ButtonStyle.primary)]]))


async def _give_tools(desk: Desk, reply: Reply, table_id: int) -> None:
    await desk.referee.change(table_id, lambda table: _take_the_tools(table, reply.user_id))
    await desk.tell(
        reply,
        table_id,
        "You have the game master's tools. The bot still runs the enemy, and keeps its secrets.",
    )


def _bring_in(table: Table, user_id: int) -> Table:
    """Whoever has nothing left to lose cannot make the game unranked for those who have."""
    seat, resigned = table.require_seat(user_id), table.require_live_match().view(None).field.forfeited
    seated = [table.require_seat(other) for other in table.people]
    at_stake = [other for other in seated if other not in resigned and ranking.at_stake(table, other)]
    if seat in resigned or (at_stake and seat not in at_stake):
        raise Refusal("This game is already a loss for you, so that is for the other players to decide.")
    return ranking.bring_in_master(table, seat)


def _take_the_tools(table: Table, user_id: int) -> Table:
    return turns.act(_bring_in(table, user_id), table.require_seat(user_id), act.Claim())


def _take_the_house(table: Table, player: Player) -> Table:
    if table.house_seat is None:
        raise Refusal("A fight between players has no enemy for a game master to run.")
    if player.user_id in table.people:
        raise Refusal("You already have a seat at this table.")
    return turns.reseat(table, table.house_seat, player)


def _step_down(table: Table, user_id: int) -> Table:
    if table.status is Status.LOBBY:
        raise Refusal("The mission has not started. Press **Leave** in the lobby.")
    seat = table.require_seat(user_id)
    return (
        turns.reseat(table, seat, lobby.HOUSE)
        if seat == table.house_seat
        else turns.act(table, seat, act.StepDown())
    )
