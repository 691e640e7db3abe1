"""The clock is the test's own, so nothing here depends on the machine's speed."""

import asyncio
import itertools
import weakref

import pytest

from bot.games import GAMES
from bot.pictures import cache
from bot.runtime import pauses
from bot.runtime.pauses import with_pauses
from bot.screens.table import board
from engine.core.pausing import may_pause
from tests.loopback.stock import positions


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(pauses, "perf_counter", lambda: now[0])
    return now


@pytest.fixture
def always_pausing(monkeypatch):
    monkeypatch.setattr(pauses, "perf_counter", itertools.count().__next__)


def steps(clock, seen, name, count, seconds):
    for _ in range(count):
        may_pause()
        clock[0] += seconds
        seen.append(name)
    return name


async def test_long_work_lets_other_work_by_after_ten_milliseconds(clock):
    seen = []
    both = with_pauses(steps, clock, seen, "a", 7, 0.004), with_pauses(steps, clock, seen, "b", 4, 0.004)
    assert await asyncio.gather(*both) == ["a", "b"]
    assert "".join(seen) == "aaabbbaaaba"


@pytest.mark.parametrize(("seconds", "order"), [(0.001, "a done other"), (0.008, "a other done")])
async def test_only_a_long_last_stretch_is_followed_by_a_pause(clock, seconds, order):
    seen = []
    asyncio.get_running_loop().call_soon(seen.append, "other")
    await with_pauses(steps, clock, seen, "a", 1, seconds)
    seen.append("done")
    await asyncio.sleep(0)
    assert seen == order.split()


async def test_an_error_after_a_pause_reaches_the_caller(always_pausing):
    def fail():
        may_pause()
        raise KeyError("shield")

    with pytest.raises(KeyError, match="shield"):
        await with_pauses(fail)


async def test_work_goes_on_as_usual_after_other_work_has_failed():
    assert await with_pauses(int, "1") == 1
    with pytest.raises(ValueError, match="two"):
        await with_pauses(int, "two")
    assert await with_pauses(int, "3") == 3


async def test_nothing_of_finished_work_is_kept():
    sheet = {"shield"}
    given, result = weakref.ref(sheet), weakref.ref(await with_pauses(set.copy, sheet))
    del sheet
    assert (given(), result()) == (None, None)


async def test_work_that_is_cancelled_in_a_pause_goes_no_further(clock):
    seen = []
    task = asyncio.create_task(with_pauses(steps, clock, seen, "a", 9, 0.02))
    await asyncio.sleep(0)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert seen == ["a"]


async def test_other_code_never_pauses_though_some_work_is_waiting(clock):
    seen = []
    task = asyncio.create_task(with_pauses(steps, clock, seen, "a", 2, 0.02))
    await asyncio.sleep(0)
    steps(clock, seen, "b", 3, 0.02)
    await task
    assert "".join(seen) == "abbba"


def shown_and_played(table):
    screen, match = board(table, GAMES["lancer"].screens), table.match
    seat = min(match.waiting_on)
    return screen.digest, screen.png, match.act(seat, match.think(seat, "normal"))[0].state


async def test_lancer_tables_that_take_turns_at_every_pause_come_out_as_they_do_alone(always_pausing):
    tables = [table for table, _ in itertools.islice(positions("lancer"), 0, 12, 3)]
    cache.clear()
    work, turns = asyncio.gather(*(with_pauses(shown_and_played, table) for table in tables)), 0
    while not work.done():
        turns += 1
        await asyncio.sleep(0)
    cache.clear()
    assert work.result() == list(map(shown_and_played, tables))
    assert turns > 100
