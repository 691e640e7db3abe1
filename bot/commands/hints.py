"""Hints. In a ranked game the first one concedes it, after a warning."""

from bot.interactions.responder import Desk
from bot.delivery.reply import Reply
from bot.screens.contract import scene_of
from bot.screens.refs import Ref, Verb
from bot.screens.screen import Screen
from bot.screens.table import confirmation
from bot.tables import ranking
from bot.tables.table import Refusal, Table
from engine.core.contract import Seat
from engine.core.match import computers

_WARNING = (
    "This game is ranked, and a hint makes it **count as a loss** for you, however it ends. "
    "Further hints are then free. To practise with hints, play in a DM with me."
)


async def give_hint(desk: Desk, reply: Reply, table: Table, *, confirmed: bool = False) -> None:
    if not ranking.at_stake(table, _advisable_seat(table, reply.user_id)):
        await _advise(desk, reply, table, in_place=confirmed)
    elif not confirmed:
        ref = Ref(Verb.HINT, table.id, argument="sure")
        await reply.privately(confirmation(_WARNING, "Take the hint and the loss", ref))
    else:
        table = await desk.referee.change(
            table.id, lambda loaded: ranking.concede(loaded, _advisable_seat(loaded, reply.user_id))
        )
        try:
            await _advise(desk, reply, table, in_place=True)
        finally:
            await desk.courier.deliver(table.id)


def _advisable_seat(table: Table, user_id: int) -> Seat:
    seat, match = table.require_seat(user_id), table.require_live_match()
    if not table.allows_hints:
        raise Refusal("There are no hints in a rated game between people.")
    if seat not in match.waiting_on:
        raise Refusal("You have nothing to decide right now.")
    return seat


async def _advise(desk: Desk, reply: Reply, table: Table, *, in_place: bool) -> None:
    seat = _advisable_seat(table, reply.user_id)
    advice = await desk.referee.think(table.require_match(), seat, list(computers(table.game))[-1])
    screen = Screen(f"💡 {desk.screens_of(table).hint(scene_of(table, seat), advice)}")
    warning = reply.interaction.message if in_place else None
    if warning:
        await reply.update(screen)
    message_id = warning.id if warning else await reply.privately(screen)
    await desk.hints.track(table.id, reply.interaction, message_id, screen, desk.referee.clock())
