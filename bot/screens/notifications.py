"""The messages that call a player to a table, by DM or as a ping in its channel."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.screens import clocks, offers
from bot.screens.common import time_left
from bot.screens.contract import GameScreens, scene_of
from bot.screens.rankings import stakes
from bot.screens.refs import Ref, Verb, feature_ref
from bot.screens.screen import Button, Link, Row, Screen
from bot.screens.seats import missed
from bot.screens.table import closed, heading, whereabouts
from bot.screens.text import SMALL, listed, plain, timestamp
from bot.tables import clocks as deadlines
from bot.tables import rematch, results
from bot.tables.table import Notify, Offer, Table
from bot.tables.timing import Clock
from engine.core.contract import Seat, Verdict
from engine.core.frozen import replace

FEATURE = "notify"
_PLACES = {
    Notify.DM: ("By DM", "I send you a DM when a game waits for you, unless your DMs are closed to me."),
    Notify.CHANNEL: ("In the channel", "I ping you in a game's channel when it waits for you."),
    None: ("By the clock", "I ping you in the channel on a live clock, and send you a DM on any other."),
}
_VERDICTS = {Verdict.WIN: "🏆 **You won**", Verdict.LOSS: "🏳️ **You lost**", Verdict.DRAW: "🤝 **You drew**"}


def choice(where: Notify | None) -> Screen:
    buttons = [
        Button(label, feature_ref(FEATURE, place or "clock"), disabled=place is where)
        for place, (label, _) in _PLACES.items()
    ]
    return Screen(f"🔔 {_PLACES[where][1]} Reminders, offers and endings come the same way.", rows=[buttons])


def ping(table: Table, screens: GameScreens, seat: Seat, now: float, url: str) -> Screen:
    user_id, scene = table.players[seat].acting.user_id or 0, scene_of(table, seat)
    lines = [
        f"<@{user_id}> {screens.boards.wanted(scene_of(table, None), seat)}",
        *clocks.own_notices(table, seat, now, in_public=screens.boards.has_secrets(scene.view)),
        *(() if table.timing.clock is Clock.LIVE else missed(table, screens, seat)),
    ]
    # The prompt and the seat tell one ping from another, if its sending was never noted.
    own = Ref(Verb.SHEET, table.id, table.timing.awaited[seat].prompt, str(seat))
    rows: list[Row] = [[Button("My sheet", own, ButtonStyle.primary), _to_the_board(url)]]
    return Screen("\n".join(lines), rows=[*rows, *_stand_in_offer(table, seat)], pings=[user_id])


def call_by_dm(table: Table, screens: GameScreens, seat: Seat, now: float, url: str) -> Screen:
    """For a seat that has no sheet in its DMs."""
    notices, deadline = clocks.own_notices(table, seat, now), deadlines.deadlines(table).get(seat)
    lines = [
        f"🔔 **{screens.about.title}:** {screens.boards.wanted(scene_of(table, None), seat)}",
        heading(table, seat),
        *missed(table, screens, seat),
        *notices,
        *([time_left(deadline)] if deadline and not clocks.is_warned(table, seat, now) else []),
        f"{SMALL}`/notifications` moves these to the channel.",
    ]
    own = Ref(Verb.SHEET, table.id, table.timing.awaited[seat].prompt, str(seat))
    return Screen("\n".join(lines), rows=[[_to_the_board(url), Button("My sheet", own)]])


def stand_in_call(table: Table, seat: Seat) -> Screen | None:
    """The others can act on a miss even though the absent player is being called by DM."""
    rows = _stand_in_offer(table, seat)
    return (
        Screen(f"⏰ {plain(table.players[seat].acting.name)} is not answering.", rows=rows) if rows else None
    )


def offer_by_dm(table: Table, seat: Seat, offer: Offer) -> Screen:
    asked = offers.question(table, offer)
    return replace(asked, content=f"{asked.content}\n{heading(table, seat)}")


def offer_in_channel(table: Table, seats: Sequence[Seat], offer: Offer) -> Screen:
    asked, people = offers.question(table, offer), [table.players[seat].user_id or 0 for seat in seats]
    return replace(asked, content=f"{_mentions(people)} {asked.content}", pings=people)


def ending_by_dm(table: Table, screens: GameScreens, seat: Seat, ending: Screen | None, url: str) -> Screen:
    """With the ending's own embed and picture, if the game has one."""
    lines = [f"{_result(table, screens, seat)}", heading(table, seat), *stakes.for_seat(table, seat)]
    return replace(ending or Screen(), content="\n".join(lines), rows=[[*_again(table), _to_the_board(url)]])


def ending_in_channel(table: Table, screens: GameScreens, seats: Sequence[Seat], url: str) -> Screen:
    people = [table.players[seat].person or 0 for seat in seats]
    lines = [
        " ".join([f"<@{person}> {_result(table, screens, seat)}", *stakes.for_seat(table, seat)[:1]])
        for seat, person in zip(seats, people, strict=True)
    ]
    return Screen("\n".join(lines), rows=[[*_again(table), _to_the_board(url)]], pings=people)


def rematch_by_dm(table: Table, screens: GameScreens, url: str) -> Screen:
    who = listed([plain(name) for name in table.people.values()])
    lines = [
        f"⚔️ **{who} would like a rematch** of {screens.about.title}.",
        f"{whereabouts(table)} · {stakes.in_words(table)}",
        f"⏰ The offer ends {timestamp(deadlines.expiry(table) or 0)}.",
    ]
    accept = Button("Rematch", Ref(Verb.AGAIN, table.lobby.rematch_of, str(table.id)), ButtonStyle.primary)
    return Screen("\n".join(lines), rows=[[accept, _to_the_board(url)]])


def rematch_receipt(table: Table) -> Screen:
    if table.match:
        state = "The rematch has begun."
    elif missing := rematch.missing(table):
        ends = timestamp(deadlines.expiry(table) or 0)
        state = f"I have asked {_mentions(missing)} for a rematch. The offer ends {ends}."
    else:
        state = "Its lobby is open. Press **Start** there."
    return Screen(f"⚔️ {state}\n{whereabouts(table)} · {stakes.in_words(table)}")


def dms_are_closed(table: Table, seat: Seat) -> Screen:
    user_id = table.players[seat].person or 0
    return Screen(
        f"<@{user_id}> Your DMs are closed to me, so I will ping you here instead. `/sheet` shows what only "
        "you may see. If you open them, `/notifications` switches back.",
        pings=[user_id],
    )


def channel_deleted(table: Table, screens: GameScreens) -> Screen:
    """A DM for each player."""
    return Screen(
        f"⏸️ The channel of your {screens.about.title} game at table {table.id} was deleted. The game is "
        "saved and paused. To go on, type `/board` in a free channel of that server. "
        f"Otherwise it ends {timestamp(deadlines.expiry(table) or 0)}."
    )


def _result(table: Table, screens: GameScreens, seat: Seat) -> str:
    verdict, game = results.verdict_of(table, seat), screens.about.short_title or screens.about.title
    if verdict is None:
        return closed(table.closure) if table.closure else f"{game} is over."
    late = seat in deadlines.timed_out(table) or table.players[seat].replaces
    return f"{_VERDICTS[verdict]} at {game}{', because your time ran out' if late else ''}."


def _stand_in_offer(table: Table, seat: Seat) -> list[Row]:
    offer = Button("Let the computer take over instead of a forfeit", Ref(Verb.STAND_IN, table.id))
    forfeits = not table.timing.stand_ins and seat != table.house_seat and not table.players[seat].borrower
    return [[offer]] if forfeits and clocks.misses(table, seat) else []


def _again(table: Table) -> list[Button]:
    label = "Rematch" if len(table.players) > 1 else "Play again"
    return [] if table.keeps_secrets else [Button(label, Ref(Verb.AGAIN, table.id), ButtonStyle.primary)]


def _to_the_board(url: str) -> Link:
    return Link("Go to the board", url)


def _mentions(people: Sequence[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in people)
