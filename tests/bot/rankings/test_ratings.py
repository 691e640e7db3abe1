"""A loss never gains, a win never costs, and a draw between equals moves neither."""

import random
from dataclasses import replace

import pytest

from bot.rankings.ledger import Ledger
from bot.store.results import ResultRow
from engine.core.ranking import RATED

RESULT = ResultRow(1, 0, 1, "game", None, None, 0, "", "", "", "{}", 0, ladder=RATED.key)


def result(user_id, side, verdict, conceded=False):
    return replace(RESULT, user_id=user_id, side=side, verdict=verdict, conceded=conceded)


def random_game(luck, people):
    """Two to six players, alone or in teams. The lower an id, the likelier it is to win."""
    sides, size = luck.choice([(2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (2, 2), (3, 2), (2, 3)])
    players = sorted(luck.sample(people, sides * size), key=lambda user: user + luck.gauss(0, 3))
    drawn = luck.randint(2, sides) if luck.random() < 0.25 else 0
    verdicts = (["draw"] * drawn or ["win"]) + ["loss"] * sides
    return [
        result(user, seat // size, "loss", conceded=True)
        if luck.random() < 0.1
        else result(user, seat // size, verdicts[seat // size])
        for seat, user in enumerate(players)
    ]


def shown(ledger, people):
    return {user: ledger.tally("all", user).rating for user in people}


@pytest.mark.parametrize("seed", range(10))
def test_no_result_moves_a_rating_or_a_place_the_wrong_way(seed):
    luck, ledger, moved = random.Random(seed), Ledger(RATED), set()
    for number in range(200):
        people = range(1, 8 + number // 10)  # Newcomers keep arriving among the well known.
        game, before = random_game(luck, people), shown(ledger, people)
        ledger.add(game)
        after = shown(ledger, people)
        board = {
            user: ledger.row(period, user).worth[1:] for period, user in ledger.changed() if period == "all"
        }
        assert board == {user: (after[user], 0) for user in board}
        idle = set(people) - {each.user_id for each in game}
        for each in game:
            old, new = before[each.user_id], after[each.user_id]
            passed = sum(after[user] > new for user in idle) - sum(before[user] > old for user in idle)
            if each.verdict == "loss":
                assert (new <= old, passed >= 0) == (True, True)
            elif each.verdict == "win":
                assert (new >= old, passed <= 0) == (True, True)
            moved.add((each.verdict, (new > old) - (new < old)))
    assert moved >= {("win", 1), ("loss", -1), ("draw", 1), ("draw", -1)}


@pytest.mark.parametrize("seed", range(50))
def test_a_draw_between_equals_moves_neither_however_sure_their_ratings_are(seed):
    luck, ledger = random.Random(seed), Ledger(RATED)
    sides, size = luck.choice([(2, 1), (3, 1), (4, 1), (6, 1), (2, 2), (3, 2), (2, 3)])
    people, skill = range(1, sides * size + 1), luck.randrange(-5, 30)
    for user in people:
        tally = ledger.tally("all", user)
        tally.sigma = luck.uniform(1, 25 / 3)
        tally.mu = skill + 3 * tally.sigma
    drawn, before = luck.randint(2, sides), shown(ledger, people)
    game = [result(user, user % sides, "draw" if user % sides < drawn else "loss") for user in people]
    ledger.add(game)
    drew = [each.user_id for each in game if each.verdict == "draw"]
    assert shown(ledger, drew) == {user: before[user] for user in drew}


@pytest.mark.parametrize("seed", range(50))
def test_a_drawn_duel_only_brings_two_ratings_closer(seed):
    luck, ledger = random.Random(seed), Ledger(RATED)
    for _ in range(luck.randrange(1, 30)):
        winner, loser = luck.sample([1, 2, 3], 2)
        ledger.add([result(winner, 0, "win"), result(loser, 1, "loss")])
    before = shown(ledger, [1, 2])
    low, high = sorted(before, key=before.get)
    ledger.add([result(1, 0, "draw"), result(2, 1, "draw")])
    after = shown(ledger, [1, 2])
    assert before[low] <= after[low] <= after[high] + 1 <= before[high] + 1  # Each is rounded.
