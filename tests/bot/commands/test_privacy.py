"""`/privacy`, and a server's data after the bot is removed."""

import json

import pytest

from bot.commands import privacy
from bot.store.player_saves import PlayerSaveStore
from bot.store.schema import metadata
from tests.support.duel import start_duel
from tests.support.league import DAY, board, duel, lines, says
from tests.support.world import labels, text


def dump(world):
    return {name: world.sql(f"SELECT * FROM {name}") for name in metadata.tables if name != "notes"}


async def export(person):
    [file] = (await person.confirm("Export", "privacy")).response.attachments
    return (await file.read()).decode()


async def delete(person):
    await person.press(
        (await person.confirm("Delete my data", "privacy")).response.message, "Delete everything"
    )


async def test_an_export_has_the_callers_own_data_and_no_secret_of_a_running_game(world, monkeypatch):
    await PlayerSaveStore(world.services.database).choose(world.one.id, "vorpal", "Keepsake", "{}")
    await duel(world, world.one, world.two)
    await start_duel(world)
    exported = await export(world.one)
    data = json.loads(exported)
    assert [
        data[key][0][field]
        for key, field in (("members", "name"), ("results", "verdict"), ("belongings", "name"))
    ] == ["One", "win", "Keepsake"]
    assert ["record" in game for game in data["games"]] == [False, True]
    assert (await world.table()).match.chance not in exported
    assert str(world.two.id) not in exported
    monkeypatch.setattr(privacy, "MOST_BYTES", len(exported) - 1)
    assert "does not fit" in json.loads(await export(world.one))["games"][1]["withheld"]


async def test_deletion_leaves_no_id_or_name_and_changes_no_opponents_result(world):
    gone = world.person("Zebedee", manage_messages=True)
    await PlayerSaveStore(world.services.database).choose(gone.id, "vorpal", "Keepsake", "{}")
    await duel(world, gone, world.two)
    await duel(world, world.one, gone)
    await world.one.slash("play vorpal")
    await gone.confirm("End", "end")
    await gone.slash("play vorpal")
    await gone.slash("daily", game="vorpal")
    await gone.slash_in_dm("play vorpal")
    others = [
        line.partition(" ")[2]
        for line in lines(await board(world.one, game="ultra-warrior"))
        if "Zebedee" not in line
    ]
    await delete(gone)
    for trace in (str(gone.id), "Zebedee", "Keepsake", str(gone.member.user.dm_channel.id)):
        assert trace not in str(dump(world))
    for _ in ("as they stand", "after a recount"):
        assert [
            line.partition(" ")[2] for line in lines(await board(world.one, game="ultra-warrior"))
        ] == others
        await world.parts.recount(world.guild.id)
    assert "1 won, 0 lost" in await says(world.one, "profile")


async def test_deletion_in_mid_game_is_a_resignation_and_the_opponent_keeps_the_game(world):
    await start_duel(world)
    await world.two.slash("uw shield", amount=0)
    await delete(world.two)
    assert lines(await board(world.one, game="ultra-warrior")) == [
        "🥇 **One** · **1138** provisional rating · 1 won, 0 lost"
    ]
    assert "A deleted player" in text(world.board())
    assert "Two" not in text(world.board())
    assert (await world.one.press(world.public()[1], "Download")).response.attachments
    await world.one.press(world.board(), "Rematch")
    assert "Join" in labels(world.board())


async def test_a_game_goes_on_without_a_teammate_who_deleted_their_data(world):
    await world.one.slash("play lancer", mission="skirmish")
    await world.two.press(world.board(), "Join")
    await world.one.press(world.board(), "Start")
    await delete(world.two)
    await world.one.confirm("Resign", "resign")
    assert str(world.two.id) not in str(dump(world))
    assert len(lines(await board(world.one, game="lancer"))) == 1


@pytest.mark.parametrize("leaves", ["by stepping down", "by being absent"])
async def test_a_past_game_master_gets_the_game_in_an_export_and_can_be_deleted_from_it(world, leaves):
    await world.one.slash("play lancer")
    await world.two.press(world.board(), "Be the game master")
    await world.one.press(world.board(), "Start")
    if leaves == "by stepping down":
        await world.two.slash("lancer gm step-down")
    else:
        await world.one.press(world.board(), "End turn")
        await world.parts.change(1, lambda table: table.with_timing(misses={1: 2}))
        await world.env.advance_time(DAY + 1)
    assert (world.two.id in (await world.table()).people) == (leaves == "by being absent")
    await world.restart()
    moderator = world.person("Mod", manage_messages=True)
    await moderator.confirm("End", "end")
    [game] = json.loads(await export(world.two))["games"]
    assert (game["table_id"], game["record"]["game"]) == (1, "lancer")
    assert json.loads(await export(moderator))["games"] == []
    await delete(world.two)
    for trace in (world.two.id, world.two.member.user.dm_channel.id):
        assert str(trace) not in str(dump(world))
    assert len(json.loads(await export(world.one))["games"]) == 1


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_servers_data_goes_30_days_after_the_bot_is_removed_and_no_others(world, while_down):
    elsewhere = world.env.create_guild("Elsewhere")
    await world.person("Stays", elsewhere).slash("play vorpal", elsewhere.create_text_channel("a"))
    await duel(world, world.one, world.two)
    await world.one.slash("daily", game="vorpal")
    world.env.backend.remove_guild(world.guild.id)
    await world.env.settle()
    if while_down:
        world.sql("UPDATE guilds SET removed_at = NULL")
    await world.restart()
    await world.env.advance_time(30 * DAY - 60)
    assert world.sql("SELECT count(*) FROM results WHERE guild_id = ?", world.guild.id) == [(3,)]
    await world.env.advance_time(61)
    assert str(world.guild.id) not in str(dump(world))
    assert world.sql("SELECT DISTINCT table_id FROM moves") == [(1,)]
    assert world.sql("SELECT name FROM members") == [("Stays",)]


async def test_a_server_that_has_the_bot_back_keeps_its_data(world):
    await duel(world, world.one, world.two)
    world.sql("UPDATE guilds SET removed_at = 0")
    await world.restart()
    await world.env.advance_time(31 * DAY)
    assert len(lines(await board(world.one, game="ultra-warrior", period="all time"))) == 2
