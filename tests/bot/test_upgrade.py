"""A database that the last release left in mid-play, and the buttons that its boards had."""

import json
from pathlib import Path

import pytest

from engine.core.playback import replay
from tests.support.league import DAY, says
from tests.support.stored import check_record
from tests.support.world import controls, labels, text

FIXTURES = Path(__file__).parents[1] / "fixtures"
CONTROLS = json.loads((FIXTURES / "controls-0005-mid-play.json").read_text(encoding="utf-8"))
FIRST_ID = 1456074443980800000


@pytest.fixture
async def stopped(world):
    """The dump's server, people and channels are given the ids that they have in this simulation."""
    made = {name: world.guild.create_text_channel(name) for name in (*CONTROLS, "finished")}
    stand_ins = {23: world.guild, 27: world.one, 28: world.two, **dict(enumerate(made.values(), 30))}
    by_id = {FIRST_ID + number: each for number, each in stand_ins.items()}
    await world.stop_and_load(FIXTURES / "database-0005-mid-play.sql", by_id)
    return made


@pytest.fixture
async def rooms(world, stopped):
    await world.restart()
    return stopped


@pytest.mark.parametrize("game", CONTROLS)
async def test_a_game_goes_on_by_its_old_buttons_and_its_record_verifies(world, rooms, game):
    room = rooms[game]
    before = await world.table(room)
    mover = next(p for p in (world.one, world.two) if before.seat_of(p.id) in before.match.waiting_on)
    await mover.slash("board", room)
    world.env.backend.get_message(room.id, world.board(room).id).components = CONTROLS[game]
    old = world.board(room)
    await mover.use(old, next(c for c in controls(old) if ":act:" in c.get("value", c.get("custom_id", ""))))
    assert (await world.table(room)).match.moves > before.match.moves
    await mover.confirm("Resign", "resign", room)
    table = await world.table(room)
    check_record(table, await world.parts.record(table))


async def test_a_finished_game_and_a_daily_in_progress_are_still_there(world, rooms):
    finished = await world.table(rooms["finished"])
    assert replay(finished.game, await world.parts.record(finished)).match.outcome == finished.match.outcome
    run = (await world.one.slash("daily", game="vorpal")).response.message
    assert ("Table 6" in text(run), bool(labels(run))) == (True, True)


async def test_a_save_that_would_not_load_is_kept_as_it_was_and_holds_up_no_other(world, stopped):
    world.sql("UPDATE tables SET snapshot = substr(snapshot, 1, 900) WHERE id = 1")
    kept = world.sql("SELECT setup, snapshot FROM tables WHERE id = 1")
    await world.restart()
    assert world.sql("SELECT setup, snapshot FROM tables WHERE id = 1") == kept
    assert (await world.table(stopped["lancer"])).match


async def test_its_results_are_in_the_league_and_its_winners_channel_has_only_winners(world, stopped):
    world.sql("UPDATE results SET verdict = iif(user_id, 'win', 'loss'), grade = 'hard'")
    world.sql("UPDATE guilds SET winners_channel_id = ?, season_to_announce = '2026-01'", world.channel.id)
    await world.restart()
    await world.restart(down_for=31 * DAY)
    [winners] = world.public()
    assert "🥇 **One** · **10** league points" in text(winners)
    assert "January 2026 · **One**" in await says(world.two, "hall-of-fame")
    profile = await says(world.one, "profile")
    assert ("League champion" in profile, "Outthought" in profile) == (True, True)
