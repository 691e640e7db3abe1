import asyncio
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from bot.runtime.workers import Limits, OverLimit, WorkerFailed, Workers
from bot.store.database import Database
from bot.tables import turns
from bot.tables.table import Player
from bot.tables.venues import Channel
from engine.core.contract import Resign
from engine.ultra_warrior.game import ULTRA_WARRIOR
from engine.ultra_warrior.scenarios import Options
from tests.loopback.process import ROOT
from tests.support.duel import Commander, fight_on_orders
from tests.support.parts import Parts, at_once
from tests.support.slow import Pondering
from tests.support.world import open_world


@pytest.fixture
async def workers():
    started = Workers()
    yield started
    await started.stop()


async def test_a_worker_is_another_process_and_is_replaced_if_it_dies(workers):
    first = await workers.run(os.getpid)
    assert first == await workers.run(os.getpid) != os.getpid()
    os.kill(first, signal.SIGKILL)
    assert await workers.run(os.getpid) not in (first, os.getpid())


async def test_a_job_that_fails_names_its_cause_and_the_next_one_runs(workers):
    with pytest.raises(WorkerFailed, match="ZeroDivisionError"):
        await workers.run(divmod, 1, 0)
    with pytest.raises(WorkerFailed, match="status 3"):
        await workers.run(os._exit, 3)
    assert await workers.run(divmod, 7, 2) == (3, 1)


async def test_a_job_whose_worker_dies_is_not_tried_again_and_the_job_behind_it_runs():
    workers = Workers(most=1)
    dying = workers.run(exec, "import os; print('once', file=open('tries', 'a'), flush=True); os._exit(3)")
    failed, behind = await asyncio.gather(dying, workers.run(divmod, 7, 2), return_exceptions=True)
    await workers.stop()
    assert (type(failed), behind) == (WorkerFailed, (3, 1))
    assert await asyncio.to_thread(Path("tries").read_text) == "once\n"


@pytest.mark.parametrize(("function", "argument"), [(sum, range(10**15)), (time.sleep, 600)])
async def test_a_job_that_overruns_is_stopped_whether_it_works_or_waits(workers, function, argument):
    with pytest.raises(OverLimit, match=r"more than 0\.05 seconds"):
        await workers.run_within(Limits(seconds=0.05), function, argument)
    assert await workers.run(divmod, 7, 2) == (3, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a process's memory")
async def test_a_limit_on_memory_stops_its_own_job_and_no_other(workers):
    large = "len(bytes(200 << 20))"
    with pytest.raises(OverLimit, match="more than 100 MB"):
        await workers.run_within(Limits(megabytes=100), eval, large)
    assert await workers.run_within(Limits(megabytes=100), abs, -1) == 1
    assert await workers.run(eval, large) == 200 << 20


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a named pipe")
def test_a_worker_with_an_endless_job_ends_after_the_bot_is_killed():
    program = """if True:
        import asyncio
        from bot.runtime.workers import Limits, Workers
        job = "import sys; sys.held = open(%r, 'w'); sum(range(10**15))" % input()
        asyncio.run(Workers().run_within(Limits(seconds=0.5), exec, job))
    """
    os.mkfifo("alive")
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, cwd=ROOT, text=True) as bot:
        print(Path("alive").resolve(), file=bot.stdin, flush=True)
        with Path("alive").open("rb") as alive:  # It opens once the job has begun, and ends with the worker.
            bot.kill()
            assert alive.read() == b""


async def test_another_table_plays_on_while_a_computer_thinks():
    game, database = Pondering(), Database("sqlite:///tables.db")
    await database.migrate()
    parts = Parts(database, {game.name: game}, lambda: 0)
    me = Player(name="One", user_id=1)
    table = at_once(game, Options(), 1, 1, (me, Player.of_level("slow")))
    thinking = asyncio.create_task(parts.open(table))
    while not await asyncio.to_thread(Path("thinking").exists):
        assert not thinking.done()
        await asyncio.sleep(0.01)
    other = await parts.open(replace(table, venue=Channel(1, 2), players=(me, Player.of_level("easy"))))
    other = await parts.change(other.id, lambda loaded: turns.act(loaded, 0, Resign()))
    assert (other.status, thinking.done()) == ("over", False)
    await asyncio.to_thread(Path("go").touch)
    assert len((await thinking).match.waiting_on) == 1
    await parts.workers.stop()
    await database.close()


async def test_a_computer_plays_the_same_in_a_worker_and_across_a_restart(tmp_path, monkeypatch, seed):
    seed("apart")
    logs = []
    for slow in (frozenset(), frozenset({"normal"})):
        monkeypatch.setattr(ULTRA_WARRIOR, "slow_computers", slow)
        async with open_world(tmp_path / f"{len(slow)}.db") as world:
            await world.one.slash("play ultra-warrior", opponent="normal")
            commander = Commander(world.one)
            await commander.step()
            await world.restart()
            await fight_on_orders(world, commander)
            logs.append(world.sql("SELECT entry FROM moves"))
    assert logs[0] == logs[1]
