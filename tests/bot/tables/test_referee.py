import asyncio

import pytest

from bot.store.database import Database
from bot.tables import turns
from bot.tables.requests.play import Play
from bot.tables.table import Player, Refusal
from engine.core.contract import Resign
from engine.ultra_warrior.actions import SetShield
from engine.ultra_warrior.game import ULTRA_WARRIOR
from engine.ultra_warrior.scenarios import Options
from tests.support.duel import start_duel
from tests.support.parts import Parts, at_once
from tests.support.world import refusal, said_privately, text

PLAYERS = (Player(name="One", user_id=2**63 - 1), Player(name="Two", user_id=2))
DUEL = at_once(ULTRA_WARRIOR, Options(), 1, 2**63 - 1, PLAYERS)


@pytest.fixture(params=["one process", "two processes"])
async def processes(request, database_url):
    """Two handles on one database, which share their locks or do not."""
    databases = [Database(database_url) for _ in range(2)]
    await databases[0].migrate()
    made = [Parts(database, {"ultra-warrior": ULTRA_WARRIOR}, lambda: 0) for database in databases]
    yield made if request.param == "two processes" else made[:1] * 2
    for database in databases:
        await database.close()


def click(process, table, seat, amount):
    shield = SetShield(warrior=("Lance", "Metlank")[seat], amount=amount)
    return process.referee.submit(
        table, Play(table.players[seat].user_id, shield, table.match.waiting_on[seat])
    )


async def test_two_secret_choices_at_the_same_instant_both_count(processes):
    table = await processes[0].open(DUEL)
    await asyncio.gather(*(click(processes[seat], table, seat, 10 + seat) for seat in (0, 1)))
    match = (await processes[0].load(table.id)).match
    assert [sheet.shield.now for sheet in match.state.sheets.values()] == [10, 11]
    assert len(await processes[0].store.log(table.id)) == match.moves == 3


async def test_the_same_click_twice_at_the_same_instant_counts_once(processes):
    table = await processes[0].open(DUEL)
    results = await asyncio.gather(*(click(process, table, 0, 10) for process in processes))
    assert sorted(len(result.new_moves) for result in results) == [0, 1]
    assert (await processes[0].load(table.id)).match.state.sheets["Lance"].energy.now == 140


async def test_two_games_opened_at_the_same_instant_do_not_share_a_channel(processes):
    tables = await asyncio.gather(*(parts.open(DUEL) for parts in processes))
    assert sorted(table.status for table in tables) == ["offered", "playing"]


async def test_the_record_is_sealed_until_the_game_ends(processes):
    table = await processes[0].open(DUEL)
    with pytest.raises(Refusal, match="sealed"):
        await processes[0].record(table)
    table = await processes[0].change(table.id, lambda loaded: turns.act(loaded, 0, Resign()))
    assert (await processes[0].record(table)).seed == table.match.chance


async def test_sides_are_drawn_by_lot_where_the_scenario_is_even(processes):
    first_seats = set()
    for _ in range(12):
        table = await processes[0].open(DUEL)
        first_seats.add(table.players[0].name)
        await processes[0].change(table.id, lambda loaded: turns.act(loaded, 0, Resign()))
    assert first_seats == {"One", "Two"}


async def test_a_failed_commit_changes_nothing_and_logs_no_secret(world, caplog):
    world.errors_expected = True
    await start_duel(world)
    before = await world.table()
    world.sql("CREATE TRIGGER broken BEFORE INSERT ON moves BEGIN SELECT RAISE(FAIL, 'disk full'); END")
    assert "went wrong" in said_privately(await world.one.slash("uw shield", amount=37))
    assert await world.table() == before
    assert "disk full" in caplog.text
    assert "amount" not in caplog.text.replace("amount, warrior", "")
    assert before.match.chance not in caplog.text


@pytest.mark.parametrize(
    "damage", ["substr(snapshot, 1, 900)", """replace(snapshot, '"format":2', '"format":99')"""]
)
async def test_an_unreadable_save_is_kept_reported_and_can_be_ended(world, caplog, damage):
    world.errors_expected = True
    await start_duel(world)
    world.sql(f"UPDATE tables SET snapshot = {damage}")
    kept = world.sql("SELECT setup, snapshot FROM tables WHERE id = 1")
    assert "`/end`" in said_privately(await world.one.press(world.board(), "My sheet"))
    assert "table 1 cannot be loaded" in caplog.text
    assert "test-seed" not in caplog.text
    assert "Only a moderator" in refusal(await world.onlooker.slash("end"))
    await world.one.press((await world.one.slash("end")).response.message, "End the table")
    assert "Seats" in text((await world.one.slash("play ultra-warrior")).response)
    assert world.sql("SELECT setup, snapshot FROM tables WHERE id = 1") == kept


async def test_a_command_that_was_read_before_the_game_moved_on_is_refused(processes):
    table = await processes[0].open(DUEL)
    await click(processes[0], table, 0, 10)
    late = Play(table.players[0].user_id, Resign(), table.match.waiting_on[0], command_id=1)
    with pytest.raises(Refusal, match="moved on"):
        await processes[1].referee.submit(table, late)
