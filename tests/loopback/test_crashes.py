import asyncio
import resource
import signal
from math import inf

import pytest
from sqlalchemy import make_url

from tests.loopback import shapes
from tests.loopback.crashing import crash
from tests.loopback.crowd import Player
from tests.loopback.duel import Duel
from tests.loopback.process import Bot
from tests.loopback.server import until
from tests.support import postgres


async def test_kills_in_mid_play_lose_nothing_double_nothing_and_wedge_nothing(database_url, tmp_path):
    found = await crash(database_url, tmp_path, kills=3, seed="short", lanes=1)
    assert [found[key] for key in ("kills", "lost", "doubled", "stuck", "errors")] == [3, 0, 0, 0, 0]
    assert all(found[key] > 0 for key in ("confirmed", "in_duels", "by_the_clock"))


async def test_a_board_that_went_up_just_before_a_kill_is_not_posted_again(discord, channel, bot):
    discord.fail("POST", "/interactions/*", 502, after_success=True, times=inf)
    player = Player(discord, "vorpal", channel)
    await player.begin()
    await bot.kill()
    discord.rest.faults.clear()
    await bot.start()
    await until(lambda: discord.rest.requests["edit"] or discord.rest.requests["send"])
    assert len(channel.public()) == 1


async def test_sigterm_finishes_what_is_in_flight_and_turns_latecomers_away(discord, channel, bot):
    duel = await Duel(discord, channel).start()
    held = discord.fail("POST", "/interactions/*", until=asyncio.Event())
    in_flight = await duel.shield(duel.people[0], 6)
    await until(lambda: held.hits)
    bot.process.send_signal(signal.SIGTERM)
    await until(lambda: "Stopping" in bot.log)
    assert "restarting" in (await (await duel.shield(duel.people[1], 6)).answer())["content"]
    held.until.set()
    assert await bot.finish() == 0
    assert in_flight.shown
    assert "locked in" in shapes.text(duel.board)
    assert "Traceback" not in bot.log


async def refused_and_then_taken(duel, bot, mend):
    """The database has just been broken."""
    one, two = duel.people
    assert (
        "database is full or out of reach, so that was not done"
        in ((await (await duel.shield(one, 6)).answer())["content"])
    )
    assert "locked in" not in shapes.text(duel.board)
    mend()
    for person in (one, two):
        assert "database" not in (await (await duel.shield(person, 6)).answer())["content"]
    await duel.board_says("is up")
    assert len(duel.place.public()) == 1
    assert "The database is back" in bot.log


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_refuses_the_action_and_play_resumes_when_there_is_room(discord, channel, bot):
    duel = await Duel(discord, channel).start()
    limits = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    # Room for the log, and for no more of the database.
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (16_384, limits[1]))
    await refused_and_then_taken(
        duel, bot, lambda: resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, limits)
    )


async def test_a_lost_server_refuses_the_action_and_play_resumes_when_it_is_back(
    discord, channel, tmp_path, postgres_url
):
    url = make_url(postgres_url)
    admin = url.set(database="postgres").render_as_string(hide_password=False)

    def hang_up():
        postgres.sql(
            admin,
            f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = '{url.database}'",
        )

    def allow(connections):
        postgres.sql(admin, f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS {connections}")

    async with Bot(discord, tmp_path, database_url=postgres_url) as bot:
        duel = await Duel(discord, channel).start()
        hang_up()  # As when the server restarts while the bot is idle, which no player should notice.
        assert "Shield" in shapes.text(await duel.press(duel.people[0], duel.board, "My sheet"))
        allow(False)
        hang_up()
        await refused_and_then_taken(duel, bot, lambda: allow(True))
        assert url.password not in bot.log
