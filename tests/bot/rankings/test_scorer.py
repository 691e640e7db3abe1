"""Ratings against openskill itself, and running totals against a recount."""

import asyncio
import json
import random
import sqlite3
from contextlib import closing
from itertools import product
from pathlib import Path

import pytest
from openskill.models import PlackettLuce
from sqlalchemy import event, select, text

from bot.games import GAMES
from bot.rankings import calendar
from bot.rankings.scorer import Scorer
from bot.rankings.tally import Tally
from bot.store import personal, schema
from bot.store.database import Database
from bot.store.results import ResultStore
from bot.store.standings import Board, StandingStore
from bot.tables import turns
from bot.tables.table import Player, Refusal, Status, Table
from bot.tables.venues import Channel
from engine.core.contract import Resign
from engine.core.match import computers
from engine.core.ranking import DAILY, Placing
from engine.ultra_warrior.game import ULTRA_WARRIOR
from engine.vorpal.game import VORPAL
from tests.support.league import DAY, score
from tests.support.parts import Parts, at_once
from tests.support.stored import RELEASED, RULES, sql, sqlite_from

GUILD, PEOPLE = 100, range(1, 9)
RATED = Board(GUILD, "ultra-warrior", "rated")


@pytest.fixture
def parts(database):
    return Parts(database, {name: plugin.rules for name, plugin in GAMES.items()}, lambda: 0)


def random_games(count, draws=0.0):
    """Duels, teams and free-for-alls. Each is its teams and their verdicts."""
    luck = random.Random(7)
    for _ in range(count):
        sides, size = luck.choice([(2, 1), (2, 2), (3, 1), (4, 1)])
        players = luck.sample(PEOPLE, sides * size)
        best = ["draw", "draw"] if luck.random() < draws else ["win", "loss"]
        yield [players[side::sides] for side in range(sides)], [*best, "loss", "loss"][:sides]


async def record_all(parts, games):
    ids = []
    for number, (teams, verdicts) in enumerate(games):
        parts.clock = lambda number=number: number // 2 * 2 * DAY  # Two at a time, over two seasons.
        seats = [(user, side, verdicts[side]) for side, team in enumerate(teams) for user in team]
        ids.append(
            await score(parts, *RATED, seats, {seat[0]: "Name" for seat in seats[: 4 * (number < 20)]})
        )
    return ids


def by_openskill(games):
    """Its step is left out where a loser would gain by it, or a winner lose."""
    model = PlackettLuce()
    ratings = {user: model.rating() for user in PEOPLE}
    for teams, verdicts in games:
        ranks = [["win", "loss"].index(verdict) for verdict in verdicts]
        rated = model.rate([[ratings[user] for user in team] for team in teams], ranks=ranks)
        for team, after, verdict in zip(teams, rated, verdicts, strict=True):
            for user, rating in zip(team, after, strict=True):
                if (rating.ordinal() > ratings[user].ordinal()) == (verdict == "win"):
                    ratings[user] = rating
    return {
        user: (rating.mu, rating.sigma, round(1000 + 40 * rating.ordinal()))
        for user, rating in ratings.items()
    }


async def stored(parts, period):
    page = await StandingStore(parts.database).page(RATED, period, 0, 0)
    tallies = {line.user_id: (Tally.model_validate_json(line.detail), line.merit) for line in page.lines}
    return {user: (tally.mu, tally.sigma, merit) for user, (tally, merit) in tallies.items()}


async def everything(parts):
    tables = (schema.standings, schema.results, schema.board_sizes)
    return [await parts.database.rows(select(t).order_by(*t.primary_key)) for t in tables]


async def test_ratings_match_openskill_for_all_time_and_afresh_in_each_season(parts):
    games = list(random_games(60))
    await record_all(parts, games)
    assert await stored(parts, "all") == by_openskill(games)
    assert await stored(parts, "1970-01") == by_openskill(games[:32])
    assert await stored(parts, "1970-02") == by_openskill(games[32:])


async def test_a_recount_equals_the_running_value_on_every_kind_of_board(parts):
    await record_all(parts, random_games(20, draws=0.2))
    luck = random.Random(3)
    for name, plugin in GAMES.items():
        for ladder in plugin.rules.ladders:
            for day in range(1, 13) if ladder.key != "rated" else ():
                scores = {each.key: luck.randrange(1, 99) for each in ladder.scores}
                seat = (luck.choice([1, 2]), 0, luck.choice(["win", "loss"]), scores)
                date = f"1970-01-{day:02}" if ladder.key == "daily" else None
                grade = luck.choice(ladder.grades or [""])
                await score(
                    parts, GUILD, name, ladder.key, [seat], grade=grade, feat=luck.choice("ab"), period=date
                )
    running = await everything(parts)
    await parts.database.write(text("DELETE FROM standings"))
    await parts.database.write(text("UPDATE results SET rating = 0 WHERE rating IS NOT NULL"))
    await parts.recount(GUILD)
    assert await everything(parts) == running


async def test_voiding_a_game_gives_the_ratings_of_a_history_without_it(parts):
    games = list(random_games(30))
    ids = await record_all(parts, games)
    assert not await parts.void(GUILD + 1, ids[3])
    assert await parts.void(GUILD, ids[3])
    assert await stored(parts, "all") == by_openskill(games[:3] + games[4:])


@pytest.mark.parametrize("resigner", [1, 2], ids=["the stand-in", "its opponent"])
async def test_an_absent_player_always_loses_rating_and_their_opponent_gains_only_by_winning(parts, resigner):
    absent = Player(name="Stand-in", computer="normal", replaces=1, conceded=True)
    table = await start(parts, ULTRA_WARRIOR, absent, Player(name="Two", user_id=2))
    seat = [player.person for player in table.players].index(resigner)
    table = await parts.change(table.id, lambda table: turns.act(table, seat, Resign()))
    moves = {table.players[c.seat].person: c.all_time[1] - c.all_time[0] for c in table.report.changes}
    assert moves[1] < 0
    assert moves[2] > 0 if resigner == 1 else moves[2] == 0


async def start(parts, game, *players, channel=1):
    return await parts.open(at_once(game, game.options_type(), GUILD, channel, players))


def resignation(user_id):
    return lambda table: turns.act(table, table.require_seat(user_id), Resign())


async def test_a_result_is_written_once_and_only_with_the_move_that_ends_the_game(parts, monkeypatch):
    table = await start(parts, VORPAL, Player(name="One", user_id=1))
    record = Scorer.record

    async def fail_after(*arguments):
        await record(*arguments)
        raise ZeroDivisionError

    with monkeypatch.context() as patch:
        patch.setattr(Scorer, "record", fail_after)
        with pytest.raises(ZeroDivisionError):
            await parts.change(table.id, resignation(1))
    assert (await parts.load(table.id)).status is Status.PLAYING
    assert await everything(parts) == [[], [], []]
    tries = await asyncio.gather(
        *(parts.change(table.id, resignation(1)) for _ in range(2)), return_exceptions=True
    )
    await parts.change(table.id, lambda loaded: loaded)
    standings, results, _ = await everything(parts)
    assert (sum(isinstance(each, Refusal) for each in tries), len(results)) == (1, 1)
    assert [Tally.model_validate_json(row.tally).losses for row in standings if row.game] == [1, 1, 1]


async def test_games_that_start_at_the_same_instant_cannot_pass_the_limits(parts):
    one, two = Player(name="One", user_id=1), Player(name="Two", user_id=2)
    duels = await asyncio.gather(*(start(parts, ULTRA_WARRIOR, one, two, channel=n) for n in range(1, 6)))
    runs = await asyncio.gather(*(start(parts, VORPAL, one, channel=n) for n in range(6, 9)))
    assert [sum(not table.unranked for table in tables) for tables in (duels, runs)] == [3, 1]


async def test_two_people_have_at_most_15_rated_games_in_30_days(parts):
    for day in range(15):
        parts.clock = lambda day=day: (day + 1) * DAY
        await score(parts, *RATED, [(1, 0, "win"), (2, 1, "loss")])
    pair = Player(name="One", user_id=1), Player(name="Two", user_id=2)
    assert "15 rated games in 30 days" in (await start(parts, ULTRA_WARRIOR, *pair)).unranked
    parts.clock = lambda: 31 * DAY
    assert not (await start(parts, ULTRA_WARRIOR, *pair, channel=2)).unranked


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("board", [RATED, Board(GUILD, "", "")], ids=["a game's", "overall"])
async def test_a_board_is_one_query_that_searches_an_index_and_reads_no_results(parts, board):
    await record_all(parts, random_games(3))
    database, sent = parts.database, []
    event.listen(database._reader.sync_engine, "before_cursor_execute", lambda *call: sent.append(call[2:4]))
    assert (await StandingStore(database).page(board, "all", 0, 1)).lines
    [(statement, values)] = sent
    with closing(sqlite3.connect("test.db")) as connection:
        plan = [row[3] for row in connection.execute(f"EXPLAIN QUERY PLAN {statement}", values)]
    assert "results" not in statement
    assert any(step.startswith("SEARCH standings USING INDEX") for step in plan)
    assert not any(step.startswith(("SCAN standings", "SCAN members")) for step in plan)


async def test_results_from_before_there_were_standings_are_kept():
    with closing(sqlite3.connect("old.db")) as connection, connection:
        connection.executescript(
            (Path(__file__).parents[2] / "fixtures/database-0001.sql").read_text("utf-8")
        )
        connection.executemany(
            """INSERT INTO results VALUES
            (1, ?, 100, ?, NULL, ?, 5, 'ultra-warrior', '{"scenario":1}', 'people', ?, 'forfeit', '{}')""",
            [(0, 300, 0, "win"), (1, 301, 1, "loss")],
        )
    database = Database("sqlite:///old.db")
    await database.migrate()
    for _ in range(2):
        await Scorer(database, {name: plugin.rules for name, plugin in GAMES.items()}).clear_backlog()
    kept = await ResultStore(database).of_table(1)
    await database.close()
    assert [(result.user_id, result.verdict) for result in kept] == [(300, "win"), (301, "loss")]


async def test_an_upgrade_recounts_the_standings_and_keeps_every_place_and_meeting():
    """Under schema 0005 a drawn duel raised both ratings, and a lost daily was ranked by sector and hull."""
    path = sqlite_from(next(dump for dump in RELEASED if dump.stem == "database-0005"))
    rows = [
        (number, seat, "ultra-warrior", "rated", "draw", "{}", "1970-01")
        for number in (901, 902, 903)
        for seat in (0, 1)
    ]
    rows += [
        (904 + seat, seat, "warp-lancer", DAILY, "loss", json.dumps(scores), "1970-01-01")
        for seat, scores in enumerate([{"sector": 3, "hull": 20}, {"sector": 4, "hull": 0}])
    ]
    sql(path, "INSERT INTO guilds (guild_id, games) VALUES (7, 5)")
    sql(path, "INSERT INTO standings VALUES (7, 'all', 'ultra-warrior', 'rated', 1, 1032, 0, false, '{}')")
    sql(path, "INSERT INTO members VALUES (7, 1, 'One'), (7, 2, 'Two')")
    for number, seat, game, ladder, verdict, scores, period in rows:
        sql(
            path,
            f"""INSERT OR IGNORE INTO tables (id, version, game, guild_id, channel_id, status, setup,
            updated_at) VALUES ({number}, 1, '{game}', 7, 1, 'over', '{{}}', 0)""",
        )
        sql(
            path,
            f"""INSERT INTO results (table_id, seat, guild_id, game, options, user_id, side, opposition,
            verdict, ending, scores, ended_at, ladder, period, serial, rating)
            VALUES ({number}, {seat}, 7, '{game}', '', {seat + 1}, {seat}, '', '{verdict}', '', '{scores}', 5,
            '{ladder}', '{period}', {number - 900}, {1032 if ladder == "rated" else "NULL"})""",
        )
    database = Database(f"sqlite:///{path}")
    await database.migrate()
    parts = Parts(database, RULES, lambda: 10)
    await parts.scorer.clear_backlog()
    rated = await StandingStore(database).page(Board(7, "ultra-warrior", "rated"), "all", 0, 0)
    daily = await StandingStore(database).page(Board(7, "warp-lancer", DAILY), "1970-01-01", 0, 0)
    await personal.erase_person(database, 2, -2, lambda row: row.setup)
    pair = Player(name="One", user_id=1), Player(name="Two", user_id=2)
    table = await parts.open(Table(ULTRA_WARRIOR, ULTRA_WARRIOR.options_type(), Channel(7, 2), pair))
    await database.close()
    assert [line.merit for line in rated.lines] == [1000, 1000]
    assert [(line.place, line.name) for line in daily.lines] == [(1, "Two"), (2, "One")]
    assert "3 rated games in 24 hours" in table.unranked


def test_a_day_and_a_season_follow_the_clocks_going_forward():
    zone = "Europe/London"
    assert calendar.day_ends("2026-03-29", zone) - calendar.day_ends("2026-03-28", zone) == 23 * 3600
    for season, following in (("2026-03", "2026-04"), ("2026-12", "2027-01"), ("2028-02", "2028-03")):
        end = calendar.season_ends(season, zone)
        assert [calendar.season_at(at, zone) for at in (end - 1, end)] == [season, following]
        assert calendar.season_before(following) == season


@pytest.mark.parametrize("game", [plugin.rules for plugin in GAMES.values()], ids=GAMES)
def test_every_set_up_is_placed_on_one_of_its_games_ladders_at_a_grade_that_it_has(game):
    placed = set()
    for options in game.variants():
        seating = game.seating(options).of_players
        for seats, level in product(range(seating.fewest, seating.most + 1), [None, *computers(game)]):
            placing = game.placing(options, [None, *[level] * (seats - 1)])
            if isinstance(placing, Placing):
                assert placing.grade in (placing.ladder.grades or [""])
                placed.add(placing.ladder)
    assert placed == {ladder for ladder in game.ladders if ladder.key != DAILY}
