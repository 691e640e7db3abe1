"""Finding a person in tables, and taking one who deletes their data out of those that others share."""

import json
from contextlib import suppress
from dataclasses import dataclass

from bot.store.tables import TableRow
from bot.tables import agreements, loans, lobby, notifying, ranking, turns
from bot.tables.table import Notify, Player, Status, Table
from engine.core.contract import IllegalAction
from engine.core.frozen import replace

NAME = "A deleted player"


@dataclass(frozen=True)
class Withdraw:
    """Leave a lobby, step down as game master, or resign."""

    user_id: int

    def apply(self, table: Table, now: float) -> Table:
        for lent, player in enumerate(table.players if table.status is Status.PLAYING else ()):
            if player.borrower and self.user_id in player.people:
                table = loans.take_back(table, lent)
        seat = table.own_seat(self.user_id)
        if table.status is Status.LOBBY and self.user_id in table.people:
            return lobby.leave(table, self.user_id)
        if table.status is not Status.PLAYING or seat is None:
            return table
        if seat == table.house_seat:
            return replace(turns.reseat(table, seat, lobby.HOUSE), unranked=ranking.MASTERED)
        with suppress(IllegalAction):  # They may be out already, in a game that goes on without them.
            quiet = table.with_player(seat, notify=Notify.CHANNEL)  # They are not to be told of the end.
            return agreements.resign(notifying.note_press(quiet, seat, now, in_dm=False), seat)
        return table


def once_ran(row: TableRow, user_id: int) -> bool:
    """Whether they have been its game master, and handed the seat back."""
    try:
        return user_id in json.loads(row.setup)["bookkeeping"]["past_masters"]
    except (ValueError, KeyError, TypeError):
        return False


def anonymised(row: TableRow, user_id: int, alias: int) -> str | None:
    """The set-up without the person, or None if nobody else was at the table.

    It works on the JSON, so that it also reaches a save whose game will not load.
    """
    try:
        setup = json.loads(row.setup)
        seated = [Player.model_validate(player) for player in setup["players"]]
        waiting, kept = setup["lobby"], setup["bookkeeping"]
    except (ValueError, KeyError, TypeError):
        return None
    seated = [
        player.model_copy(update={"borrower": None}) if player.acting.user_id == user_id else player
        for player in seated
    ]
    master = waiting.get("master") or {}
    past_masters = kept.get("past_masters", [])
    people = {player.person for player in seated} | {master.get("user_id"), *past_masters}
    if people - {None} == {user_id}:
        return None
    # As a seat that the computer has taken over, nobody is pinged for it and no DM is sent.
    ghost = Player(name=NAME, computer=lobby.DEFAULT_LEVEL, replaces=alias)
    setup["players"] = [
        (
            ghost.model_copy(update={"conceded": player.conceded}) if player.person == user_id else player
        ).model_dump()
        for player in seated
    ]
    for key in ("invited", "invited_by_dm", "joined"):
        waiting[key] = [invited for invited in waiting.get(key, []) if invited != user_id]
    kept["past_masters"] = [past for past in past_masters if past != user_id]
    if master.get("user_id") == user_id:
        waiting["master"] = None
    if (closure := setup.get("closure")) and closure.get("by_id") == user_id:
        closure.update(by="A moderator", by_id=None)
    return json.dumps(setup)
