"""What a table says about time: the lobby's choice of clock, pings, reminders and missed decisions."""

from bot.screens.contract import GameScreens, scene_of
from bot.screens.refs import Ref, Verb
from bot.screens.screen import Button, Option, Screen
from bot.screens.text import SMALL, plain, timestamp
from bot.tables import absence, clocks
from bot.tables.absence import Penalty
from bot.tables.clocks import MISSES_TO_FORFEIT
from bot.tables.table import Table
from bot.tables.timing import Clock
from engine.core.contract import Seat

CLOCKS = {
    Clock.LIVE: "90 seconds for each decision",
    Clock.SLOW: "a day for each decision",
    Clock.NONE: "take as long as you like",
}
_ABSENCE = {False: "forfeit the game", True: "hand the seat to the computer, which is still a loss"}


def summary(table: Table) -> str:
    text = f"{table.timing.clock.title()}: {CLOCKS[table.timing.clock]}."
    if table.timing.clock is not Clock.NONE:
        text += f" {MISSES_TO_FORFEIT} misses in a row {_ABSENCE[table.timing.stand_ins]}."
    return text


def options(table: Table) -> list[Option]:
    """The lobby's choices, apart from those in force."""
    found = [
        Option(f"Clock: {clock}", Ref(Verb.SET_CLOCK, table.id, argument=clock), text.capitalize(), "⏰")
        for clock, text in CLOCKS.items()
        if clock is not table.timing.clock
    ]
    if table.timing.clock is not Clock.NONE:
        other = not table.timing.stand_ins
        found.append(
            Option(
                f"Absent players: {'the computer takes over' if other else 'forfeit'}",
                Ref(Verb.SET_STAND_INS, table.id, argument="on" if other else ""),
                f"{MISSES_TO_FORFEIT} misses in a row {_ABSENCE[other]}",
                "💤",
            )
        )
    return found


def notices(table: Table) -> list[str]:
    """For the top of the board."""
    paused = ["⏸️ The clock is paused until I can post in this channel again."]
    return paused * bool(table.pause_cause) + [
        f"⏰ {plain(table.players[seat].name)} ran out of time"
        + (", and forfeits." if missed >= MISSES_TO_FORFEIT else f": miss {missed} of {MISSES_TO_FORFEIT}.")
        for seat, missed in sorted(table.timing.misses.items())
        if missed
    ]


def channel_deleted(table: Table, screens: GameScreens) -> Screen:
    """A DM for each player."""
    return Screen(
        f"⏸️ The channel of your {screens.about.title} game at table {table.id} was deleted. The game is "
        "saved and paused. To go on, type `/board` in a free channel of that server. "
        f"Otherwise it ends {timestamp(clocks.expiry(table) or 0)}."
    )


def ping(table: Table, screens: GameScreens, seat: Seat, *, reminder: bool) -> Screen:
    user_id = table.players[seat].user_id
    lines = [f"<@{user_id}> {screens.boards.wanted(scene_of(table, None), seat)}"]
    missed = 0 if table.timing.awaited[seat].patience else table.timing.misses.get(seat, 0)
    if reminder or missed:
        lines.append(f"⏰ {_warning(table, seat)}")
    lines.append(f"{SMALL}Lost the board? `/board` brings it down here.")
    offer = Button("Let the computer take over instead of a forfeit", Ref(Verb.STAND_IN, table.id))
    forfeits = not table.timing.stand_ins and seat != table.house_seat
    return Screen("\n".join(lines), rows=[[offer]] if missed and forfeits else [], pings=user_id)


def _warning(table: Table, seat: Seat) -> str:
    deadline = clocks.deadlines(table).get(seat)
    if deadline is None:
        fate = "as a loss" if seat in absence.deserters(table) else "with no result"
        return f"Unless someone plays, this game ends {fate} {timestamp(clocks.expiry(table) or 0)}."
    fate = {
        Penalty.SAFE_MOVE: "I make a safe move for you",
        Penalty.FORFEIT: "you forfeit",
        Penalty.STAND_IN: "the computer takes your seat"
        + ", which counts as a loss" * (seat != table.house_seat),
        Penalty.NO_RESULT: "the game ends with no result, as nobody is playing",
    }[absence.penalty(table, seat)]
    return f"Your time runs out {timestamp(deadline)}, and then {fate}."
