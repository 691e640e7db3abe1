"""The messages that a table should have up right now. It depends on the stored table and the time alone."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bot.screens import fixtures, notifications, pauses, sheets
from bot.screens import lobby as lobby_screens
from bot.screens import seats as seat_screens
from bot.screens import table as table_screens
from bot.screens.clocks import is_reminded
from bot.screens.contract import GameScreens
from bot.screens.screen import Screen
from bot.tables import agreements, clocks, lobby, notifying, rematch
from bot.tables.table import Player, Status, Table
from bot.tables.timing import PauseCause
from engine.core.contract import Seat
from engine.core.frozen import replace

BOARD, ENDING, DM, PING = "board", "ending", "sheet", "ping"
"""The kinds of slot. A slot names one message of a table, such as `sheet:1` or `ping:ending`."""
_ENDING_IS_NEWS_FOR = clocks.DAY


class Wanted(NamedTuple):
    screen: Screen
    page: str | None = ""
    """The message is edited for as long as this stays the same. Otherwise a new one replaces it.

    With None it is always edited, and if it has to be sent it makes no sound.
    """
    user_id: int | None = None
    """Set for a DM. Otherwise it goes to the table's channel."""
    send: bool = True
    """False if it is only worth updating where it is already up."""
    lasts: bool = False
    """It is edited as the game goes on, so a copy that was sent unheard may show an earlier state."""
    unlike: Screen | None = None
    """Another of the table's messages, which must not be taken for such a copy."""
    noted_as: str = ""
    """In place of the screen's digest, for a message that is known to be right without building it."""

    @property
    def digest(self) -> str:
        return self.noted_as or self.screen.digest


def has_messages(table: Table) -> bool:
    return table.status is not Status.OFFERED and not table.venue.is_private


def plan(
    table: Table,
    screens: GameScreens,
    now: float,
    board: Screen | None = None,
    board_id: int | None = None,
    settled: Collection[str] = (),
) -> dict[str, Wanted]:
    """By slot, in the order of sending.

    Passing the `board` saves building it again. The `settled` slots hold endings that are already right.
    """
    if not has_messages(table):
        return {}
    planner = _Planner(table, screens, now, board_id, settled)
    ending = planner.ending if planner.has_ended and ENDING not in settled else None
    wanted = {BOARD: Wanted(board or table_screens.board(table, screens), lasts=True, unlike=ending)}
    if ending:
        wanted[ENDING] = Wanted(ending, noted_as=ending_digest(table))
    if table.match is None:
        return wanted | planner.invitations() | planner.arrivals()
    return (
        wanted | planner.sheets() | planner.notices() | planner.calls() | planner.offer() | planner.endings()
    )


def ending_digest(table: Table) -> str:
    """Only a name in an ending can ever change, when its player deletes their data."""
    return hashlib.sha256(repr([player.name for player in table.players]).encode()).hexdigest()[:32]


def next_change(table: Table, now: float) -> float | None:
    """When the plan will next differ though nobody acts."""
    times = (_call_times(table, seat) + _side_call_times(table, seat) for seat in table.timing.awaited)
    calls = [at for each in times for at in each if at > now]
    calls += [at for at in [lobby.host_is_told_at(table)] if at and at > now]
    return min(filter(None, (*calls, clocks.next_deadline(table))), default=None)


@dataclass
class _Planner:
    table: Table
    screens: GameScreens
    now: float
    board_id: int | None
    settled: Collection[str]

    @property
    def has_ended(self) -> bool:
        return self.table.match is not None and self.table.status is Status.OVER

    @cached_property
    def ending(self) -> Screen | None:
        return table_screens.ending(self.table, self.screens)

    def sheets(self) -> dict[str, Wanted]:
        """For someone who is called by DM, a new sheet is the call."""
        table, wanted = self.table, {}
        for seat in self._seats_with_sheets:
            sheet = sheets.in_dm(table, self.screens, seat, self.now, self.board_id)
            page = self._call(seat) if notifying.by_dm(table, seat) else None
            # The house's seat can pass to another person, whose sheet must not be an edit of the last one's.
            passed_on = len(table.bookkeeping.past_masters)
            slot = f"{DM}:{seat}" + f":after {passed_on}" * bool(passed_on)
            is_awaited = seat in table.timing.awaited
            wanted[slot] = Wanted(sheet, page, table.players[seat].user_id, send=is_awaited, lasts=True)
        return wanted

    def notices(self) -> dict[str, Wanted]:
        table, wanted = self.table, {}
        if table.fixture:
            opening = fixtures.opening(table, table.fixture, self._url)
            wanted[f"{PING}:opening"] = Wanted(opening, send=table.status is Status.PLAYING)
        for seat, player in enumerate(table.players):
            if player.user_id and table.pause_cause is PauseCause.CHANNEL_DELETED:
                notice = notifications.channel_deleted(table, self.screens)
                wanted[f"{DM}:{seat}:notice"] = Wanted(notice, "", player.user_id)
            if player.dms_closed:
                wanted[f"{PING}:{seat}:closed"] = Wanted(notifications.dms_are_closed(table, seat))
            if player.lent_for_them and player.borrower and table.status is Status.PLAYING:
                lent = seat_screens.lent_for_you(table, seat)
                wanted |= self._to(seat, "lent", lent, str(player.borrower.user_id), player)
        if table.timing.master_is_away and table.status is Status.PLAYING and table.house_seat is not None:
            wanted |= self._to(table.house_seat, "away", seat_screens.master_is_away(table))
        for seat in agreements.still_away(table):
            wanted |= self._to(seat, "resume", pauses.asked_back(table))
        return wanted

    def _to(
        self, seat: Seat, name: str, screen: Screen, page: str = "", player: Player | None = None
    ) -> dict[str, Wanted]:
        """A message for whoever plays the seat, or for `player`, in the place where they are called."""
        player = player or self.table.players[seat].acting
        return self._addressed(
            player, f"{seat}:{name}", screen, page, table_screens.heading(self.table, seat)
        )

    def _addressed(
        self, player: Player, slot: str, screen: Screen, page: str, heading: str
    ) -> dict[str, Wanted]:
        """A DM also says which table it is about, and a message in the channel pings them."""
        if notifying.prefers_dms(self.table, player):
            content = f"{screen.content}\n{heading}"
            return {f"{DM}:{slot}": Wanted(replace(screen, content=content), page, player.user_id)}
        ping = replace(screen, content=f"<@{player.user_id}> {screen.content}", pings=[player.user_id or 0])
        return {f"{PING}:{slot}": Wanted(ping, page)}

    def calls(self) -> dict[str, Wanted]:
        """One for each decision that keeps others waiting, and one more as its time runs out."""
        table, wanted = self.table, dict[str, Wanted]()
        for seat, wait in table.timing.awaited.items():
            if any(at <= self.now for at in _side_call_times(table, seat)):
                for other in wait.others:
                    call = seat_screens.side_is_up(table, self.screens, other, self._url)
                    wanted |= self._to(
                        other, "side", call, f"{wait.prompt} {table.players[other].acting.user_id}"
                    )
            if (page := self._call(seat)) is None:
                continue
            if not notifying.by_dm(table, seat):
                ping = notifications.ping(table, self.screens, seat, self.now, self._url)
                wanted[f"{PING}:{seat}"] = Wanted(ping, page)
                continue
            if seat not in self._seats_with_sheets:
                call = notifications.call_by_dm(table, self.screens, seat, self.now, self._url)
                wanted[f"{DM}:{seat}:call"] = Wanted(call, page, table.players[seat].acting.user_id)
            if stand_in := notifications.stand_in_call(table, seat):
                wanted[f"{PING}:{seat}:absent"] = Wanted(stand_in, None)
        return wanted

    def offer(self) -> dict[str, Wanted]:
        table, offer = self.table, self.table.offer
        if offer is None:
            return {}
        by_dm, in_channel = self._by_place(agreements.still_to_agree(table))
        wanted = {
            f"{DM}:{seat}:offer": Wanted(
                notifications.offer_by_dm(table, seat, offer), str(offer.number), table.players[seat].user_id
            )
            for seat in by_dm
        }
        if in_channel:
            wanted[f"{PING}:offer"] = Wanted(
                notifications.offer_in_channel(table, in_channel, offer), str(offer.number)
            )
        return wanted

    def endings(self) -> dict[str, Wanted]:
        table, wanted = self.table, {}
        if not table.timing.to_tell:
            return {}
        is_news, digest = self.now < table.timing.active_at + _ENDING_IS_NEWS_FOR, ending_digest(table)
        # Someone who has deleted their data has a negative id.
        seats = [seat for seat in sorted(table.timing.to_tell) if (table.players[seat].person or 0) > 0]
        by_dm, in_channel = self._by_place(seats)
        for seat in by_dm:
            if (slot := f"{DM}:{seat}:{ENDING}") not in self.settled:
                told = notifications.ending_by_dm(table, self.screens, seat, self.ending, self._url)
                wanted[slot] = Wanted(told, "", table.players[seat].person, is_news, noted_as=digest)
        if in_channel:
            told = notifications.ending_in_channel(table, self.screens, in_channel, self._url)
            wanted[f"{PING}:{ENDING}"] = Wanted(told, repr(in_channel), send=is_news)
        return wanted

    def invitations(self) -> dict[str, Wanted]:
        table = self.table
        missing = rematch.missing(table) if table.status is Status.LOBBY else []
        return {
            f"{DM}:rematch:{user_id}": Wanted(
                notifications.rematch_by_dm(table, self.screens, self._url), "", user_id
            )
            for user_id in table.lobby.invited_by_dm
            if user_id in missing
        }

    def arrivals(self) -> dict[str, Wanted]:
        """A lobby's host hears once of each person who joins."""
        table, host, at = self.table, lobby.host(self.table), lobby.host_is_told_at(self.table)
        if (
            at is None
            or at > self.now
            or not (host and host.user_id)
            or host.user_id == table.lobby.joined[-1]
        ):
            return {}
        told = lobby_screens.arrivals(table, self.screens, host.user_id, self._url)
        page, heading = str(len(table.lobby.joined)), table_screens.whereabouts(table)
        return self._addressed(host, f"host:{host.user_id}", told, page, heading)

    @cached_property
    def _seats_with_sheets(self) -> list[Seat]:
        return [
            seat
            for seat, player in enumerate(self.table.players)
            if player.user_id and self.screens.boards.has_secrets(self.table.require_match().view(seat))
        ]

    @property
    def _url(self) -> str:
        return table_screens.board_url(self.table, self.board_id)

    def _call(self, seat: Seat) -> str | None:
        """Names the latest call that is due for the seat's open decision."""
        table, wait = self.table, self.table.timing.awaited.get(seat)
        if wait is None or not any(at <= self.now for at in _call_times(table, seat)):
            return None
        # It leaves out downtime, or every restart would call everyone again.
        since = wait.since - table.timing.downtime
        page = f"{since:.0f} {wait.prompt}{' reminder' * is_reminded(table, seat, self.now)}"
        borrower = table.players[seat].borrower
        return f"{page} for {borrower.user_id}" if borrower else page

    def _by_place(self, seats: Collection[Seat]) -> tuple[list[Seat], list[Seat]]:
        by_dm = [seat for seat in seats if notifying.by_dm(self.table, seat)]
        return by_dm, [seat for seat in seats if seat not in by_dm]


def _call_times(table: Table, seat: Seat) -> list[float]:
    """A lone player hears only that the game is about to be given up."""
    if _is_silent(table) or table.players[seat].acting.computer:
        return []
    return [
        at
        for at in (notifying.first_notice(table, seat), clocks.reminders(table).get(seat))
        if at is not None
    ]


def _side_call_times(table: Table, seat: Seat) -> list[float]:
    at = None if _is_silent(table) else notifying.call_to_the_others(table, seat)
    return [] if at is None else [at]


def _is_silent(table: Table) -> bool:
    return bool(table.pause_cause or table.timing.recess) or not has_messages(table)
