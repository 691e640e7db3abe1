"""What a restore from a backup does to buttons and to dice."""

import re

import pytest

from bot.store.backups import back_up, copy_in
from engine.core import playback, records
from tests.support.duel import reach_first_impulse, start_duel, who_is_up
from tests.support.stored import WITH_EVERYTHING, sql, sqlite_from
from tests.support.world import labels, refusal, text


def take_backup(world):
    back_up(world.settings.database_url, world.database.with_name("backup.db"))


async def restore(world, *, by_hand=False):
    await world.env.bot.release()
    for file in world.database.parent.glob(f"{world.database.name}*"):
        file.unlink()
    backup = world.database.with_name("backup.db")
    if by_hand:
        world.database.write_bytes(backup.read_bytes())
    else:
        copy_in(backup, world.settings.database_url)
    await world.restart()
    await world.env.advance_time(1)


@pytest.mark.parametrize("same_server", [False, True])
async def test_a_lost_tables_buttons_do_not_act_on_the_table_that_gets_its_number(world, same_server):
    take_backup(world)
    await world.one.slash("play ultra-warrior")
    lost = world.board()
    await restore(world)
    guild = world.guild if same_server else world.env.create_guild()
    room = guild.create_text_channel("private")
    await world.env.settle()
    await world.person("Stranger", guild).slash("play ultra-warrior", room)
    for label in labels(lost):
        assert "no longer exists" in refusal(await world.two.press(lost, label))
    assert (text(world.board()), list((await world.table(room)).people.values())) == (
        text(lost),
        ["Stranger"],
    )


async def test_a_table_saved_before_buttons_were_dated_takes_clicks_from_its_own_server_only(world):
    await world.one.slash("play ultra-warrior")
    world.edit_setup(lambda setup: setup["bookkeeping"].pop("opened_by"))
    await world.two.press(world.board(), "Join")
    assert len((await world.table()).people) == 2
    world.sql("UPDATE tables SET guild_id = 5")
    assert "no longer exists" in refusal(await world.onlooker.press(world.board(), "Join"))


@pytest.mark.parametrize("by_hand", [False, True])
async def test_a_restored_game_goes_on_unranked_with_a_seed_that_nobody_has_seen(world, by_hand):
    await reach_first_impulse(world)
    take_backup(world)
    await world.two.confirm("Resign", "resign")
    published = re.search(r"🔑 Seed `(\S+)`", await world.one.small_print(world.board()))[1]
    await restore(world, by_hand=by_hand)
    seed = (await world.table()).match.chance
    assert seed != published
    assert "Unranked, because it was restored" in text(world.board())
    await world.restart()
    assert (await world.table()).match.chance == seed
    for _ in range(3):
        await who_is_up(world)[0].press(world.board(), "Wait")
    await world.one.confirm("Resign", "resign")
    assert world.sql("SELECT DISTINCT ladder FROM results") == [(None,)]


async def test_a_restored_games_record_replays_through_both_seeds(world):
    await world.one.slash("play vorpal")
    await world.one.press(world.board(), "One round")
    take_backup(world)
    await restore(world)
    await world.one.press(world.board(), "Fight to the end")
    if (await world.table()).match.outcome is None:
        await world.one.confirm("Resign", "resign")
    table = await world.table()
    record = await world.parts.record(table)
    assert playback.replay(table.game, record).match.state == table.match.state
    with pytest.raises(records.RecordError):
        playback.replay(table.game, record.model_copy(update={"later_seeds": None}))


async def test_a_restore_closes_a_daily_at_no_cost_and_deals_the_day_again(world):
    await world.one.slash("daily", game="vorpal")
    secret = world.sql("SELECT secret FROM days")
    take_backup(world)
    await restore(world)
    await world.two.slash("daily", game="vorpal")
    await world.one.slash("daily", game="vorpal")
    assert world.sql("SELECT status FROM tables ORDER BY id") == [("over",), ("playing",), ("playing",)]
    assert (world.sql("SELECT * FROM results"), world.sql("SELECT secret FROM days") == secret) == ([], False)


async def test_an_ordinary_restart_changes_no_dice(world):
    await start_duel(world)
    before = (await world.table()).match.chance
    await world.restart()
    assert (await world.table()).match.chance == before


@pytest.mark.parametrize(("journal", "is_backup"), [("DELETE", True), ("WAL", False)])
def test_a_backup_from_before_backups_had_a_note_gets_one_as_it_is_copied(database_url, journal, is_backup):
    old = sqlite_from(WITH_EVERYTHING)
    sql(old, f"PRAGMA journal_mode={journal}")
    copy_in(old, database_url)
    assert bool(sql(database_url, "SELECT 1 FROM notes WHERE name = 'backup_taken_at'")) == is_backup
