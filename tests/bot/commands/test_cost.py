"""How much work an ordinary click does, by count."""

from collections import Counter

import pytest
from sqlalchemy import event

from bot.screens import table as table_screens
from engine.core.match import Match
from tests.support.duel import a_step, reach_first_impulse, start_duel, who_is_up
from tests.support.world import labels, text


@pytest.fixture
def counted(world):
    """Reads outside a transaction, and commits, since it was last cleared."""
    database, counts = world.services.database, Counter()
    event.listen(database._reader.sync_engine, "before_cursor_execute", lambda *_: counts.update(["reads"]))
    event.listen(database._writer.sync_engine, "commit", lambda *_: counts.update(["commits"]))
    return counts


async def test_an_ordinary_click_costs_one_read_and_one_commit(world, counted):
    await reach_first_impulse(world)
    await who_is_up(world)[0].press(world.board(), a_step(world))
    counted.clear()
    await who_is_up(world)[0].press(world.board(), a_step(world))
    assert counted == {"reads": 1, "commits": 1}


async def test_opening_a_submenu_and_going_back_commit_nothing(world, counted):
    await world.one.slash("play lancer", mission="training")
    await world.one.press(world.board(), "Start")
    before = labels(world.board())
    counted.clear()
    await world.one.press(world.board(), "More…")
    assert "Back" in labels(world.board())
    await world.one.press(world.board(), "Back")
    assert (labels(world.board()), counted["commits"]) == (before, 0)


async def test_a_note_that_was_put_off_is_written_when_the_bot_stops(world):
    await world.one.slash("play vorpal")
    await world.one.press(world.board(), "One round")
    owed = "SELECT due_at <= updated_at FROM tables"
    assert world.sql(owed) == [(True,)]
    await world.env.bot.close()
    assert world.sql(owed) == [(False,)]


async def test_an_ending_is_built_once_and_replays_nothing(world, monkeypatch):
    await start_duel(world)
    built, ending = [], table_screens.ending
    monkeypatch.setattr(table_screens, "ending", lambda *given: built.append(1) or ending(*given))
    monkeypatch.delattr(Match, "start")
    await world.one.confirm("Resign", "resign")
    await world.two.slash("board")
    await world.two.slash("sheet")
    assert (len(built), sum("Game over" in text(message) for message in world.public())) == (1, 1)
