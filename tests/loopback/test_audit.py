"""The audit of `crash` finds each fault that it is there for."""

from dataclasses import replace

import pytest

from bot.screens.refs import Ref, Verb, pack
from bot.tables import absence, clocks, lobby, turns
from bot.tables.table import Player, Status
from engine.core.records import Entry
from engine.vorpal.shortcuts import FIGHT_TO_THE_END
from tests.loopback.audit import CLOCK_SECONDS, Replay, audit_clock, audit_presses
from tests.loopback.stock import opened


def replayed(table, moves):
    replay = Replay()
    replay.follow(table, [Entry.of(move) for move in moves])
    return replay


def played(actions):
    """A solo game, and the ref of each of its actions."""
    table, refs = opened("warp-lancer", "audit"), []
    for _ in range(actions):
        action = table.match.think(0, "normal")
        refs.append(Ref(Verb.ACT, 1, table.match.waiting_on[0], pack(action)))
        table = turns.act(table, 0, action)
    return table, refs


@pytest.mark.parametrize(
    ("logged", "lost_and_doubled"), [(3, (0, 0)), (4, (0, 0)), (2, (1, 0)), (1, (2, 0)), (5, (0, 1))]
)
def test_a_confirmed_action_must_be_logged_and_an_unanswered_one_may_be(logged, lost_and_doubled):
    table, refs = played(5)
    replay = replayed(table, table.new_moves[: logged + 1])
    assert audit_presses(table, replay, 0, refs[:4], refs[:3]) == lost_and_doubled


def test_a_shortcut_must_be_logged_whole_and_is_not_confused_with_single_moves():
    for seed in map(str, range(50)):
        before = opened("vorpal", seed)
        if before.status is Status.PLAYING and "attack" in pack(before.match.think(0, "normal")):
            table = turns.take_shortcut(before, 0, FIGHT_TO_THE_END)
            if len(table.new_moves) > 2:
                break
    refs = [Ref(Verb.SHORTCUT, 1, before.match.waiting_on[0], FIGHT_TO_THE_END)]
    assert audit_presses(table, replayed(table, table.new_moves), 0, refs, refs) == (0, 0)
    assert audit_presses(table, replayed(table, table.new_moves[:2]), 0, refs, refs) == (1, 1)
    replay = replayed(table, table.new_moves)
    singly = [
        Ref(Verb.ACT, 1, match.waiting_on[0], pack(action))
        for match, (_, action) in zip(replay.matches, replay.moves, strict=False)
    ]
    assert audit_presses(table, replay, 0, refs + singly, singly) == (0, 0)


def test_a_move_that_leaves_the_log_is_lost_whoever_made_it():
    table, _ = played(3)
    assert (
        replayed(table, table.new_moves).follow(table, [Entry.of(move) for move in table.new_moves[:2]]) == 2
    )


def test_a_clock_may_neither_forget_a_miss_nor_run_out_early():
    people = tuple(Player(name="Player", user_id=number) for number in (1, 2))
    unstarted = replace(opened("ultra-warrior", "audit"), players=people, match=None, status=Status.LOBBY)
    table = lobby.start(unstarted, 1, "audit")
    for day in range(2):
        table = absence.run_out(clocks.wind(table, day * clocks.DAY), (day + 1) * clocks.DAY)
    replay = replayed(table, table.new_moves)
    assert audit_clock(table, replay, 3, 2 * CLOCK_SECONDS) == (0, 0)
    assert audit_clock(table, replay, 4, 2 * CLOCK_SECONDS) == (1, 0)
    assert audit_clock(table, replay, 3, CLOCK_SECONDS) == (0, 1)
    assert audit_clock(table, replayed(table, table.new_moves[:-1]), 3, 2 * CLOCK_SECONDS) == (1, 0)
