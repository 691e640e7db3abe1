"""Holding a stored table against what its players were told, and against the messages that are up."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from bot.delivery.plan import plan
from bot.games import SCREENS
from bot.screens import sheets
from bot.screens import table as table_screens
from bot.screens.refs import Verb, unpack
from bot.screens.screen import Link, Select
from bot.tables import turns
from bot.tables.clocks import MISSES_TO_FORFEIT
from bot.tables.table import Refusal, Status
from engine.core.match import Match, action_adapter
from tests.loopback import shapes

CLOCK_SECONDS = 1.0
"""What the live clock allows for a decision while the bot is being killed."""


class Faults(NamedTuple):
    lost: int = 0
    doubled: int = 0


class Replay:
    """Each moment of a table's log. It is kept between audits, so that each replays only what is new."""

    def __init__(self):
        self.matches, self.moves = [], []

    def follow(self, table, log):
        """Returns how many moves that the log once had are now gone or changed."""
        adapter = action_adapter(table.game)
        moves = [(entry.seat, adapter.validate_python(entry.action)) for entry in log[1:]]
        kept = 0
        while kept < min(len(moves), len(self.moves)) and moves[kept] == self.moves[kept]:
            kept += 1
        gone, self.moves = len(self.moves) - kept, moves
        self.matches = self.matches[: kept + 1] or [
            Match.start(table.game, table.options, len(table.players), table.match.chance)[0]
        ]
        for move in moves[kept:]:
            self.matches.append(self.matches[-1].act(*move)[0])
        return gone


def audit_presses(table, replay, seat, sent, confirmed):
    """Each of the seat's moves must come from a sent ref, and each confirmed ref must have its moves.

    A ref names the prompt that it answers, and the replay says which prompt each move answered.
    """
    by_prompt = defaultdict(list)
    for ref in sent:
        if ref.verb is not Verb.MENU:
            by_prompt[ref.prompt].append(ref)
    done, explained = set(), set()
    for number, (match, (mover, _)) in enumerate(zip(replay.matches, replay.moves, strict=False)):
        for ref in by_prompt[match.waiting_on[seat]] if mover == seat else ():
            moves = _moves_of(ref, table, match, seat)
            if moves and moves == replay.moves[number : number + len(moves)]:
                done.add(ref)
                explained.update(range(number, number + len(moves)))
    own = {number for number, (mover, _) in enumerate(replay.moves) if mover == seat}
    # A click on a rival's prompt that has passed is answered with the board, just as a move is.
    asked = {(one == seat, prompt) for match in replay.matches for one, prompt in match.waiting_on.items()}
    owed = {ref for ref in confirmed if (True, ref.prompt) in asked or (False, ref.prompt) not in asked}
    return Faults(len(owed - done), len(own - explained))


def _moves_of(ref, table, match, seat):
    fields = unpack(ref.argument)
    if shortcut := ref.argument if ref.verb is Verb.SHORTCUT else fields.get("shortcut"):
        try:
            after = turns.take_shortcut(
                replace(table, match=match, status=Status.PLAYING, new_moves=()), seat, shortcut
            )
        except Refusal:
            return []
        return [(move.seat, move.action) for move in after.new_moves]
    return [(seat, action_adapter(table.game).validate_python(fields))]


def audit_clock(table, replay, misses_shown, seconds_served):
    """For a duel that nobody plays. Each miss has its move, and none comes before its time."""
    misses = [table.timing.misses.get(seat, 0) for seat in range(2)]
    moves = [sum(mover == seat for mover, _ in replay.moves) for seat in range(2)]
    # While both are away, the last miss is held back though the clock goes on moving for them.
    surplus = [min(made, MISSES_TO_FORFEIT - 1) - missed for made, missed in zip(moves, misses, strict=True)]
    deadlines = sum(moves) - 1  # The two shields are due together.
    return Faults(
        lost=max(0, misses_shown - sum(misses)) + sum(-one for one in surplus if one < 0),
        doubled=max(0, deadlines - int(seconds_served / CLOCK_SECONDS))
        + sum(one for one in surplus if one > 0),
    )


def controls_up(place):
    """The refs on each message but the pings."""
    lasting = [shown for shown in place.public() if not shown["content"].startswith("<@")]
    return [{ref for _, ref, _ in shapes.controls(shown)} for shown in lasting]


def audit_messages(table, in_channel, in_dms, sent):
    """How many messages are up that should not be, and the refs of each that should be up and is not.

    A board or sheet may have been left on a menu that one of the `sent` refs opened, until the game moves on.
    """
    wanted = plan(table, SCREENS[table.game.name], now=0).values()  # With no pings, then.
    extra = max(0, len(in_channel) - sum(one.user_id is None for one in wanted))
    extra += sum(max(0, len(sheets) - 1) for sheets in in_dms.values())
    places = {None: in_channel, **in_dms}
    menus = {ref.argument for ref in sent if ref.verb is Verb.MENU and turns.is_open(table, ref.prompt)}
    missing = []
    for one in wanted:
        forms = [one.screen, *(_on_menu(table, one.user_id, menu) for menu in menus)]
        if one.send and not any(_refs(form) in places[one.user_id] for form in forms):
            missing.append(_refs(one.screen))
    return extra, missing


def _on_menu(table, user_id, menu):
    screens = SCREENS[table.game.name]
    if user_id is None:
        return table_screens.board(table, screens, menu=menu)
    return sheets.in_dm(table, screens, table.require_seat(user_id), now=0, menu=menu)


def _refs(screen):
    controls = [one for row in screen.rows for one in (row.options if isinstance(row, Select) else row)]
    return {str(c.ref) for c in controls if not isinstance(c, Link) and not getattr(c, "disabled", False)}
