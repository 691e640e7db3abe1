"""The overall title, on simulated leagues and in the cases that once made it meaningless."""

import json
import random
from collections import Counter
from math import exp

import pytest
from sqlalchemy import select

from bot.games import RULES
from bot.rankings import points
from bot.rankings.ledger import Ledger
from bot.store import personal, schema, standings
from bot.store.results import AGREED, ResultRow
from bot.store.standings import Board, StandingStore
from engine.core.ranking import find_ladder
from tests.support.league import score
from tests.support.parts import Parts

GUILD, SEASON, LEAGUES = 1, "1970-01", 40
RATED = ("ultra-warrior", "rated")
SKILLS = dict(enumerate([2, 1, 0.5, 0, 0, -0.5, -1, -1], 1))
"""By member. A gap of 1 wins 73% of duels."""
STRONGEST, GRINDER = 1, 4


class Season:
    """One month's boards, counted by the real ledger with no database."""

    def __init__(self):
        self._ledgers = {}

    def add(self, game, ladder, *seats, grade="", **scores):
        ledger = self._ledgers.setdefault((game, ladder), Ledger(find_ladder(RULES[game].ladders, ladder)))
        rows = [
            ResultRow(0, n, 1, game, user, None, n, "", verdict, "", json.dumps(scores), 0, ladder, grade)
            for n, (user, verdict) in enumerate(seats)
        ]
        ledger.add(rows)

    def totals(self):
        best = Counter()
        for (game, _), ledger in self._ledgers.items():
            rows = [ledger.row(period, user) for period, user in ledger.changed() if period == "all"]
            for row in points.with_rivals(sorted(rows, key=lambda row: row.worth, reverse=True)):
                best[row.user_id, game] = max(
                    best[row.user_id, game], points.points(row.strength, row.rivals)
                )
        return Counter({user: sum(n for (whose, _), n in best.items() if whose == user) for user, _ in best})


def simulated(seed, grinding):
    """Everyone plays ten of each kind of game. The grinder, of middling skill, plays that many times more."""
    luck, season = random.Random(seed), Season()

    def verdict(edge):
        return "win" if luck.random() < 1 / (1 + exp(-edge)) else "loss"

    turns = [user for user in SKILLS for _ in range(10 * (grinding if user == GRINDER else 1))]
    luck.shuffle(turns)
    for user in turns:
        skill, rival = SKILLS[user], luck.choice([other for other in SKILLS if other != user])
        own = verdict(skill - SKILLS[rival])
        season.add(*RATED, (user, own), (rival, "loss" if own == "win" else "win"))
        # An average player wins about 29% of Vorpal runs and 40% of Half Runs, and the best 38% and 60%.
        season.add("vorpal", "runs", (user, verdict(skill / 5 - 0.9)), points=luck.randint(1992, 3500))
        season.add("warp-lancer", "half", (user, verdict(skill * 0.4 - 0.4)), hull=luck.randint(1, 16))
        season.add("lancer", "computer", (user, verdict(skill * 0.6 - 1)), grade="hard")
    return season.totals()


@pytest.fixture(scope="module")
def leagues():
    return {grinding: [simulated(seed, grinding) for seed in range(LEAGUES)] for grinding in (1, 8)}


def titles(seasons):
    return Counter(totals.most_common(1)[0][0] for totals in seasons)


@pytest.mark.parametrize("grinding", [1, 8])
def test_the_strongest_regular_player_usually_wins(leagues, grinding):
    assert titles(leagues[grinding])[STRONGEST] >= 0.7 * LEAGUES, titles(leagues[grinding])


def test_playing_eight_times_as_much_wins_no_more_titles_or_points(leagues):
    steady, grinding = (sum(totals[GRINDER] for totals in leagues[times]) for times in (1, 8))
    assert titles(leagues[8])[GRINDER] <= 0.05 * LEAGUES
    assert grinding < 1.05 * steady


def test_a_nine_nil_duellist_is_far_ahead_of_one_win_in_scenario_6_and_of_a_losing_streak():
    season = Season()
    for rival in (11, 12, 13) * 3:
        season.add(*RATED, (1, "win"), (rival, "loss"))
    season.add("ultra-warrior", "tower", (2, "win"), impulses=24, suit=10)
    for verdict in ("win", *["loss"] * 10):
        season.add("vorpal", "runs", (3, verdict), points=4900)
    for user, grade in ((4, "hard"), (5, "easy"), (6, "random")):
        for _ in range(10):
            season.add("lancer", "computer", (user, "win"), grade=grade)
    assert [season.totals()[user] for user in range(1, 7)] == [122, 23, 0, 120, 12, 0]


def test_the_same_result_is_worth_more_in_a_larger_field_up_to_double():
    def leader_among(others):
        season = Season()
        for user in range(1, others + 2):
            season.add("vorpal", "runs", (user, "win"), points=3000 if user == 1 else 2000)
        return season.totals()[1]

    assert [leader_among(others) for others in (0, 1, 5, 10, 50)] == [20, 22, 30, 40, 40]


@pytest.fixture
def parts(database):
    return Parts(database)


async def stored(parts):
    tables = (schema.standings, schema.board_sizes)
    return [await parts.database.rows(select(t).order_by(*t.primary_key)) for t in tables]


async def test_points_kept_game_by_game_equal_a_recount_through_voids_and_deletions(parts):
    luck, people, games = random.Random(5), list(range(1, 21)), []
    for number in range(90):
        one, two = luck.sample(people, 2)
        if number % 2:
            games.append(await score(parts, GUILD, *RATED, [(one, 0, "win"), (two, 1, "loss")]))
        else:
            run = (one, 0, luck.choice(["win", "win", "loss"]), {"points": luck.choice([2000, 2500, 3000])})
            games.append(await score(parts, GUILD, "vorpal", "runs", [run]))
        if number == 40:
            await parts.void(GUILD, games[7])
        if number in (60, 89):
            async with parts.database.transaction() as connection:
                leader = (await standings.top(connection, Board(GUILD, *RATED), SEASON, 1))[0].user_id
            people.remove(leader)
            await personal.erase_person(
                parts.database, leader, -leader, lambda row: "{}", parts.scorer.remove_member
            )
    running = await stored(parts)
    await parts.recount(GUILD)
    assert await stored(parts) == running


async def test_places_counted_from_checkpoints_stay_right_as_members_pass_them(parts, monkeypatch):
    monkeypatch.setattr(standings, "BETWEEN_CHECKPOINTS", 4)
    luck, boards = random.Random(9), (Board(GUILD, "warp-lancer", "half"), Board(GUILD))
    for number in range(45):
        user = luck.randint(1, 10)
        run = (user, 0, luck.choice(["win", "loss"]), {"hull": luck.randint(1, 2)})
        await score(parts, *boards[0], [run], {user: "Name"})
        if number == 20:
            await personal.erase_person(
                parts.database, user, -1, lambda row: "{}", parts.scorer.remove_member
            )
        for board in boards:
            async with parts.database.transaction() as connection:
                rows = await standings.top(connection, board, SEASON, 10)
            page = await StandingStore(parts.database).page(board, SEASON, 0, 0)
            counted = {row.user_id: 1 + sum(other.worth > row.worth for other in rows) for row in rows}
            assert {line.user_id: line.place for line in page.lines} == counted
    assert len(await parts.database.rows(select(schema.checkpoints))) >= 5


async def test_an_agreed_draw_earns_no_points_for_either_player(parts):
    names = {1: "One", 2: "Two", 3: "Three"}
    await score(parts, GUILD, *RATED, [(1, 0, "win"), (2, 1, "loss")], names)

    async def league():
        page = await StandingStore(parts.database).page(Board(GUILD), SEASON, 0, 0)
        return {line.user_id: line.merit for line in page.lines if line.merit}

    before = await league()
    await score(parts, GUILD, *RATED, [(1, 0, "draw"), (3, 1, "draw")], ending=AGREED)
    assert before
    assert await league() == before
