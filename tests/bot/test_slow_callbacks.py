"""The clocks are the test's own, so nothing here depends on the machine's speed."""

import asyncio

import pytest
from prometheus_client import REGISTRY

from bot.runtime import slow_callbacks
from bot.runtime.slow_callbacks import watch_for_slow_callbacks


class Clocks:
    def __init__(self):
        self.wall = self.processor = self.readings = 0

    def read_processor(self):
        self.readings += 1
        return self.processor

    def work(self, seconds):
        self.wall += seconds
        self.processor += seconds

    def stand_still(self, seconds):
        self.wall += seconds


@pytest.fixture
def clocks(monkeypatch):
    clocks = Clocks()
    monkeypatch.setattr(slow_callbacks, "perf_counter", lambda: clocks.wall)
    monkeypatch.setattr(slow_callbacks, "thread_time", clocks.read_processor)
    return clocks


async def counted(*calls):
    """How many of these callbacks the metrics count as slow, and for how many seconds in all."""

    def read():
        return [REGISTRY.get_sample_value(f"gamewarden_slow_callback_seconds_{p}") for p in ("count", "sum")]

    before = read()
    for call in calls:
        asyncio.get_running_loop().call_soon(*call)
    await asyncio.sleep(0)
    return [after - earlier for after, earlier in zip(read(), before, strict=True)]


async def test_a_slow_callback_shows_in_the_metrics_with_its_own_time_alone(clocks):
    with watch_for_slow_callbacks():
        found = await counted(*[(clocks.work, 0.004)] * 20, (clocks.work, 0.08))
    assert found == [1, pytest.approx(0.08)]


async def test_a_callback_is_not_blamed_for_a_busy_machine(clocks):
    with watch_for_slow_callbacks():
        assert await counted((clocks.stand_still, 2)) == [0, 0]


async def test_quick_callbacks_share_a_reading_of_the_processors_clock(clocks):
    with watch_for_slow_callbacks():
        assert await counted(*[(clocks.work, 0.00001)] * 1000) == [0, 0]
    assert clocks.readings <= 11


async def test_nothing_is_watched_once_the_watch_has_ended(clocks):
    with watch_for_slow_callbacks():
        pass
    assert await counted((clocks.work, 1)) == [0, 0]


async def test_a_very_slow_callback_is_logged_by_name_and_without_its_arguments(clocks, caplog):
    async def ponder(_secret, seconds):
        clocks.work(seconds)
        await asyncio.sleep(0)

    with watch_for_slow_callbacks():
        await asyncio.gather(ponder("shield 6", 0.1), ponder("shield 6", 0.3))
    assert caplog.messages == [
        f"The event loop was held for 300 ms by {ponder.__qualname__} > sleep > __sleep0"
    ]
