"""What a finished board says that the game did to the rankings."""

import random
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event, select

from bot.games import GAMES
from bot.rankings.report import Report
from bot.screens.rankings import words
from bot.store import schema
from bot.store.standings import Board, StandingStore
from tests.support.league import board, duel, lines, play_out, says, score, solo
from tests.support.parts import Parts
from tests.support.world import text


@pytest.fixture
def parts(database):
    return Parts(database, {name: plugin.rules for name, plugin in GAMES.items()}, lambda: 0)


async def test_a_won_run_ends_with_the_place_and_the_figure_that_the_leaderboard_then_shows(world, seed):
    await solo(world, world.two, "vorpal", "runs", "win", {"points": 99_000})
    await solo(world, world.onlooker, "vorpal", "runs", "loss")
    seed("run 12")
    await world.one.slash("play vorpal")
    figure = f"**{(await play_out(world)).match.state.run.points:,}** points in 1 run"
    assert f"This season\n🥈 **2nd of 3** · {figure}" in text(world.board())
    assert lines(await board(world.one, game="vorpal"))[1].startswith(f"🥈 **One** · {figure}")


async def test_losses_alone_earn_no_place_on_the_ending_the_leaderboard_or_the_profile(world):
    for _ in range(2):
        await world.one.slash("play vorpal")
        await world.one.confirm("Resign", "resign")
    assert "This season\nNo win yet · 0 won, 2 lost" in text(world.board())
    assert lines(await board(world.one, game="vorpal"))[0].startswith("`–` **One**")
    profile = await says(world.one, "profile")
    assert "Points carried out · no win yet" in profile
    assert "1st" not in profile


async def test_a_rating_without_a_win_takes_no_place_from_someone_who_has_one(world):
    one, two, three = world.one, world.two, world.onlooker
    await duel(world, two, one)
    for _ in range(8):
        seats = [(one.id, 0, "win"), (two.id, 1, "loss")]
        await score(world.parts, world.guild.id, "ultra-warrior", "rated", seats)
    await duel(world, one, three)
    page = await StandingStore(world.parts.database).page(
        Board(world.guild.id, "ultra-warrior", "rated"), "all", 0, 0
    )
    assert page.lines[2].merit > page.lines[1].merit
    shown = lines(await board(one, game="ultra-warrior"))
    assert [line.split(" · ")[0] for line in shown] == ["🥇 **One**", "🥈 **Two**", "`–` **Onlooker**"]


@pytest.mark.parametrize("hinted", [False, True])
async def test_a_win_after_a_hint_is_called_a_loss_on_its_board_as_on_the_profile(world, seed, hinted):
    seed("run 12")
    await world.one.slash("play vorpal")
    if hinted:
        await world.one.confirm("Take the hint", "vorpal hint")
    assert (await play_out(world)).match.outcome.standings[0].verdict == "win"
    assert ("ranked as a loss" in world.board().embeds[0].title) == hinted
    assert ("No win yet" in text(world.board())) == hinted
    assert ("🔴 Lost by taking help" if hinted else "🟢 Won") in await says(world.one, "profile")


async def test_a_report_stored_before_places_were_kept_still_shows_its_ratings(world):
    await duel(world, world.one, world.two)
    change = '{"seat":0,"season":[1000,1138],"all_time":[1000,1138],"provisional":true}'
    world.sql("UPDATE tables SET report = ?", f'{{"changes":[{change}],"voided":false,"shared":false}}')
    await world.parts.database.write(schema.tables.update().values(due_at=0))
    await world.restart()
    assert "This season\nprovisional rating **1138** (+138)\n" in text(world.board())


async def test_every_reported_place_is_the_one_on_the_board(parts):
    luck, names = random.Random(1), dict.fromkeys(range(1, 7), "Name")
    for _ in range(30):
        game, ladder, seats = luck.choice([("warp-lancer", "half", 1), ("ultra-warrior", "rated", 2)])
        people, verdicts = luck.sample(list(names), seats), luck.sample(["win", "loss"], seats)
        rows = [(people[n], n, verdicts[n], {"hull": luck.randrange(1, 3)}) for n in range(seats)]
        table_id = await score(parts, 1, game, ladder, rows, names)
        [(stored,)] = await parts.database.rows(
            select(schema.tables.c.report).where(schema.tables.c.id == table_id)
        )
        places = Report.model_validate_json(stored).places
        assert len(places) == seats
        for new in places:
            page = await StandingStore(parts.database).page(
                Board(1, game, ladder), "1970-01", 0, people[new.seat]
            )
            assert (new.place, new.members) == (
                (page.own.place, page.members) if new.tally.wins else (None, 0)
            )


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_counting_a_game_searches_indexes_for_a_few_rows_and_sorts_nothing(parts):
    for user_id in range(1, 15):
        await score(parts, 1, "vorpal", "runs", [(user_id, 0, "win", {"points": 2000 + user_id})])
    sent = []
    event.listen(
        parts.database._writer.sync_engine, "before_cursor_execute", lambda *call: sent.append(call[2:4])
    )
    await score(parts, 1, "vorpal", "runs", [(1, 0, "win", {"points": 2000})])
    reads = [(statement, values) for statement, values in sent if statement.startswith("SELECT")]
    with closing(sqlite3.connect("test.db")) as connection:
        plans = [
            row[3] for each in reads for row in connection.execute(f"EXPLAIN QUERY PLAN {each[0]}", each[1])
        ]
    assert len(sent) <= 16
    assert not any("SCAN" in step or "TEMP B-TREE" in step for step in plans)
    assert all("ladder=?" in step or "user_id=?" in step for step in plans if step.startswith("SEARCH"))


def test_places_are_spelled_as_in_english():
    spelled = [words.place_among(place, 200).split()[0] for place in (1, 2, 3, 4, 11, 12, 13, 21, 102, 111)]
    assert spelled == ["1st", "2nd", "3rd", "4th", "11th", "12th", "13th", "21st", "102nd", "111th"]
