"""What can be done to a table once its game has started."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from pydantic import BaseModel

from bot.tables.table import Closure, Player, Refusal, Status, Table
from engine.core.contract import IllegalAction, PromptId, Resign, Seat
from engine.core.frozen import replace

T = TypeVar("T")


def act(table: Table, seat: Seat, action: BaseModel, *, same_press: bool = False) -> Table:
    if not isinstance(action, Resign):
        table.require_unpaused()
    return note_presence(_apply(table, seat, action, same_press), seat)


def act_for(table: Table, seat: Seat, action: BaseModel) -> Table:
    """On the player's behalf. It cannot be undone, and does not show that they are there."""
    after = _apply(table, seat, action, same_press=False)
    match = after.require_match()
    return replace(after, match=replace(match, checkpoint=None)) if match.checkpoint else after


def note_presence(table: Table, seat: Seat) -> Table:
    timing = table.timing
    if seat not in timing.misses and seat not in timing.yet_to_play:
        return table
    return table.with_timing(
        misses=_without(timing.misses, seat),
        done_for=_without(timing.done_for, seat),
        yet_to_play=timing.yet_to_play - {seat},
        master_is_away=timing.master_is_away and seat != table.house_seat,
    )


def start_afresh(table: Table, seat: Seat) -> Table:
    """For a seat that someone else now plays. They inherit no miss, and get the whole time for a decision.

    That is once between two moves, or passing a seat to and fro would put off a deadline for ever.
    """
    timing, moves = table.timing, table.require_match().moves
    if timing.passed_at.get(seat) == moves:
        return table
    return table.with_timing(
        awaited={of: replace(wait, prompt="") if of == seat else wait for of, wait in timing.awaited.items()},
        misses=_without(timing.misses, seat),
        done_for=_without(timing.done_for, seat),
        presses=_without(timing.presses, seat),
        yet_to_play=timing.yet_to_play - {seat},
        passed_at={**timing.passed_at, seat: moves},
    )


def _without(by_seat: Mapping[Seat, T], seat: Seat) -> dict[Seat, T]:
    return {other: value for other, value in by_seat.items() if other != seat}


def _apply(table: Table, seat: Seat, action: BaseModel, same_press: bool) -> Table:
    match, move = table.require_live_match().act(seat, action, same_press=same_press)
    timing = table.timing
    answered = timing.awaited.get(seat) if match.checkpoint else None
    return replace(
        table,
        match=match,
        offer=None,  # Or someone could wait to see the dice, and then accept.
        status=Status.OVER if match.outcome else Status.PLAYING,
        timing=timing if answered is timing.answered else replace(timing, answered=answered),
        new_moves=(*table.new_moves, move),
    )


def act_together(table: Table, seat: Seat, actions: Sequence[BaseModel]) -> Table:
    """Several picks from one menu, all or none. One that is refused is tried again after the others."""
    before, left = table, list(actions)
    while left:
        refusals = []
        for action in list(left):
            try:
                table = act(table, seat, action, same_press=table is not before)
                left.remove(action)
                break
            except IllegalAction as refusal:
                refusals.append(refusal)
        else:
            raise refusals[0]
    return table


def take_shortcut(table: Table, seat: Seat, name: str) -> Table:
    """Submit a shortcut's actions one by one, as if the player had."""
    pressed = table.require_live_match().view(seat)
    shortcut, before = table.game.shortcuts.get(name), table
    while shortcut and table.status is Status.PLAYING:
        action = shortcut(pressed, table.require_match().view(seat))
        if action is None:
            break
        table = act(table, seat, action, same_press=table is not before)
    if table is before:
        raise Refusal("That has nothing to do right now.")
    return table


def is_open(table: Table, prompt: PromptId) -> bool:
    return table.status is Status.PLAYING and prompt in table.require_match().waiting_on.values()


def require_turn(table: Table, user_id: int, prompt: PromptId) -> Seat:
    """The seat that a click on an open prompt acts for, which must be awaited or have a share in it."""
    seat, match = table.require_seat(user_id), table.require_match()
    if match.waiting_on.get(seat) != prompt:
        if seat in table.game.shared_with(match.view(seat)):
            return seat
        raise Refusal("It is not your turn. The board shows who is up, and `/sheet` shows your own state.")
    return seat


def close(table: Table, closure: Closure) -> Table:
    if table.status is Status.OVER:
        raise Refusal("This table has already ended.")
    return replace(table, status=Status.OVER, closure=closure, offer=None)


def computer_to_move(table: Table) -> tuple[Seat, str] | None:
    if table.match and table.status is Status.PLAYING:
        for seat in sorted(table.match.waiting_on):
            if (level := table.players[seat].acting.computer) and not _waits_for_people(table, seat):
                return seat, level
    return None


def _waits_for_people(table: Table, seat: Seat) -> bool:
    """A computer leaves a shared decision to the people whom it is between, for as long as patience lasts."""
    return len(sharers(table, seat)) > 1 and bool(table.game.patience(table.require_match().view(seat)))


def sharers(table: Table, seat: Seat) -> tuple[Seat, ...]:
    """A seat for each of the other people who may take an awaited seat's decision."""
    if not table.game.is_for_groups:
        return ()
    shared = table.game.shared_with(table.require_match().view(seat))
    by_person = {table.players[other].acting.user_id: other for other in shared}
    own = table.players[seat].acting.user_id
    return tuple(other for user_id, other in by_person.items() if user_id not in (None, own))


def with_seat(table: Table, seat: Seat, player: Player) -> Table:
    table = replace(table, players=(*table.players[:seat], player, *table.players[seat + 1 :]), offer=None)
    timing = table.timing
    return table.with_timing(
        presses=_without(timing.presses, seat),
        done_for=_without(timing.done_for, seat),
        master_is_away=timing.master_is_away and seat != table.house_seat,
    )


def reseat(table: Table, seat: Seat, player: Player) -> Table:
    """Pass a seat between a person and the computer."""
    action = table.game.handover(table.require_live_match().view(seat), to_person=player.computer is None)
    leaver = table.players[seat].user_id
    # Only in a server: it is by their servers that `/privacy` finds the tables that name someone.
    if seat == table.house_seat and table.guild_id and leaver and leaver != player.user_id:
        table = table.with_bookkeeping(past_masters=tuple({*table.bookkeeping.past_masters, leaver}))
    table = with_seat(table, seat, player)
    return table if action is None else act_for(table, seat, action)
