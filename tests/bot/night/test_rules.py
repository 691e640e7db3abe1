"""Pairing, seeding, byes and tie-breaks, for any field and any results."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games import RULES, SCREENS
from bot.rankings.tally import Tally
from bot.screens.night import tournament as screens
from bot.screens.night.catalogue import Offers
from bot.store.tournaments import Entrant, Format, Game, Outcome, Phase, Tournament
from bot.tournaments import contest, corrections, knockout, progress, round_robin
from bot.tournaments.matches import State, next_game
from bot.tournaments.places import seeded
from engine.core.contract import RESIGNED
from tests.support.limits import check_screen

OFFERS = Offers(RULES, SCREENS)
LADDER = OFFERS.scores["vorpal"]


def started(kind, size, even=True, name="Player"):
    game, duel = ("vorpal", "") if kind is Format.CONTEST else ("ultra-warrior", "1")
    big = 2**62
    entrants = [Entrant(big + seed, name, seed) for seed in range(1, size + 1)]
    new = Tournament(
        big, big, big, name, game, kind, duel, even, "live", True, 600, 2, False, 0, "", entrants=entrants
    )
    return progress.start(new, {}, 0)


def with_game(tournament, match, outcome=Outcome.PLAYED, winner=0):
    seats, table_id = next_game(tournament, match).seats, len(tournament.games) + 1
    game = Game(
        match.key, table_id, table_id, *seats, 0, outcome, winner, "", 2**62, outcome is Outcome.PLAYING
    )
    return replace(tournament, games=(*tournament.games, game))


def ready(tournament):
    return [match for match in progress.matches(tournament) if match.state is State.READY]


def played_out(tournament, winner_of):
    while matches := ready(tournament):
        for match in matches:
            tournament = with_game(tournament, match, winner=winner_of(match))
    return progress.bring_up_to_date(tournament, None, 1)


@pytest.mark.parametrize("size", range(2, 65))
def test_a_draw_has_everyone_once_and_gives_its_byes_to_the_best_seeds(size):
    order = knockout.draw(size)
    assert sorted(filter(None, order)) == list(range(1, size + 1))
    byes = [
        first or second
        for first, second in zip(order[::2], order[1::2], strict=True)
        if not (first and second)
    ]
    assert sorted(byes) == list(range(1, len(order) - size + 1))


@given(st.integers(2, 64))
@settings(max_examples=25)
def test_if_the_favourites_always_win_each_round_holds_the_best_seeds(size):
    done = played_out(started(Format.KNOCKOUT, size), lambda match: min(match.seeds))
    assert len(done.games) == size - 1
    for round_ in range(2, knockout.rounds(size) + 1):
        seeds = sorted(
            seed for match in progress.matches(done) if match.round == round_ for seed in match.seeds
        )
        assert seeds == list(range(1, len(seeds) + 1))
    assert progress.winners(done, None) == [1]


@pytest.mark.parametrize("size", range(2, 13))
def test_in_a_round_robin_everyone_meets_everyone_once_and_the_top_two_last(size):
    rounds = round_robin.schedule(size)
    assert sorted(pair for pairs in rounds for pair in pairs) == list(combinations(range(1, size + 1), 2))
    assert len(rounds) == size - 1 + size % 2
    assert all(len({seed for pair in pairs for seed in pair}) == size // 2 * 2 for pairs in rounds)
    assert (1, 2) in rounds[-1]


@given(st.lists(st.none() | st.integers(900, 1100), min_size=2, max_size=20))
def test_seeds_go_by_rating_and_then_by_who_joined_first(ratings):
    known = {user: rating for user, rating in enumerate(ratings) if rating}
    order = seeded([Entrant(user, "", user) for user in reversed(range(len(ratings)))], known)
    keys = [(-known.get(each.user_id, 1000), each.joined_at) for each in order]
    assert keys == sorted(keys)
    assert [each.seed for each in order] == list(range(1, len(ratings) + 1))


@given(st.sampled_from([Format.KNOCKOUT, Format.ROUND_ROBIN]), st.integers(2, 9), st.booleans(), st.randoms())
@settings(max_examples=80)
def test_whatever_happens_nobody_is_due_at_two_games_and_it_ends_with_a_fair_winner(kind, size, even, luck):
    tournament, corrections_left = started(kind, size, even), 3
    while matches := ready(tournament):
        assert max(Counter(seed for match in matches for seed in match.seeds).values()) == 1
        assert not set(tournament.leavers) & {seed for match in matches for seed in match.seeds}
        match, event = luck.choice(matches), luck.randrange(12)
        if event == 11:
            tournament = progress.leave(tournament, luck.choice(tournament.entrants).user_id)
        elif event == 10 and corrections_left:
            key, corrections_left = luck.choice(list(corrections.subjects(tournament))), corrections_left - 1
            tournament = corrections.apply(
                tournament, key, luck.choice(corrections.possible(tournament, key))
            )
        else:
            outcome = Outcome.NO_SHOW if event == 9 else Outcome.PLAYED
            tournament = with_game(tournament, match, outcome, luck.choice([*match.seeds, 0]))
    done = progress.bring_up_to_date(tournament, None, 1)
    assert done.status == Phase.FINISHED
    assert all(
        len(match.games) <= 3 and match.winner in (0, *match.seeds) for match in progress.matches(done)
    )
    winners = [each.seed for each in done.entrants if each.has_trophy]
    assert not set(winners) & set(done.leavers)
    if kind is Format.KNOCKOUT:
        assert all(
            match.winner in winners for match in progress.matches(done) if set(winners) & set(match.seeds)
        )
    else:
        table = round_robin.table(done)
        points = [line.points for line in table if line.seed not in done.leavers]
        assert points == sorted(points, reverse=True)
        assert all(line.wins + line.draws + line.losses == size - 1 for line in table)
        assert all(line.points == points[0] for line in table if line.seed in winners)


def test_a_level_uneven_match_gives_each_player_each_side_then_a_decider_then_goes_by_seed():
    tournament, asked = started(Format.KNOCKOUT, 2, even=False), []
    for winner in (2, 1, 0):
        [match] = ready(tournament)
        asked.append(next_game(tournament, match))
        tournament = with_game(tournament, match, winner=winner)
    assert asked == [((1, 2), False), ((2, 1), False), ((1, 2), True)]
    assert progress.matches(tournament)[0][4:6] == (State.BY_SEED, 1)


def test_a_walkover_stands_when_its_winner_withdraws_later():
    tournament = replace(started(Format.KNOCKOUT, 4), leavers=[1, 4])
    assert progress.matches(tournament)[0].winner == 4


def test_a_round_robins_tie_goes_to_whoever_won_their_match_and_a_perfect_circle_is_shared():
    wins = {(1, 2): 2, (1, 3): 1, (1, 4): 1, (2, 3): 2, (2, 4): 4, (3, 4): 3}
    done = played_out(started(Format.ROUND_ROBIN, 4), lambda match: wins[match.seeds])
    assert [line[:3] for line in round_robin.table(done)] == [(1, 2, 2), (2, 1, 2), (3, 3, 1), (4, 4, 1)]
    circle = {(1, 2): 1, (2, 3): 2, (1, 3): 3}
    shared = played_out(started(Format.ROUND_ROBIN, 3), lambda match: circle[match.seeds])
    assert progress.winners(shared, None) == [1, 2, 3]


def test_a_tie_between_two_who_drew_goes_to_whoever_beat_the_stronger_rival():
    wins = {(1, 2): 0, (1, 3): 0, (1, 4): 1, (2, 3): 2, (2, 4): 0, (3, 4): 3}
    done = played_out(started(Format.ROUND_ROBIN, 4), lambda match: wins[match.seeds])
    assert [line[:3] for line in round_robin.table(done)[:2]] == [(1, 2, 2), (2, 1, 2)]


def test_losing_to_someone_who_then_leaves_early_costs_nothing():
    tournament = started(Format.ROUND_ROBIN, 4)
    tournament = replace(with_game(tournament, ready(tournament)[0], winner=4), leavers=[4])
    assert {line.seed: line.points for line in round_robin.table(tournament)} == {1: 1, 2: 1, 3: 1, 4: 0}


def with_runs(tournament, scores):
    """`scores` has each seed's runs, as whether it was won and its score, or None if it was not played."""
    games = [
        Game(contest.key(seed, deal), 0, 0, seed, 0, None, Outcome.PLAYED, 0, tally.model_dump_json())
        for seed, runs in enumerate(scores, 1)
        for deal, run in enumerate(runs, 1)
        if run and (tally := Tally(wins=int(run[0]), best=(run[0], [run[1]])))
    ]
    return progress.bring_up_to_date(replace(tournament, games=games), LADDER, 601)


def test_a_contests_trophy_passes_over_a_leader_who_resigned_every_deal():
    done = with_runs(started(Format.CONTEST, 3), [[(False, 2)] * 2, [(False, 1), None], [None, (False, 0)]])
    runs = [run._replace(ending=RESIGNED) if run.first == 1 else run for run in done.games]
    resigned = replace(done, games=runs)
    assert contest.table(resigned, LADDER)[0].seed == 1
    assert contest.winners(resigned, LADDER) == [2, 3]


RUN = st.none() | st.tuples(st.booleans(), st.integers(0, 3))


@given(st.lists(st.tuples(RUN, RUN), min_size=2, max_size=8))
def test_a_contest_gives_a_point_for_each_rival_beaten_on_each_deal(scores):
    def earned(own, rival):
        return 0 if own is None else 1 if rival is None or own > rival else 0.5 * (own == rival)

    for line in contest.table(with_runs(started(Format.CONTEST, len(scores)), scores), LADDER):
        rivals = [runs for seed, runs in enumerate(scores, 1) if seed != line.seed]
        assert line.points == sum(sum(map(earned, scores[line.seed - 1], runs)) for runs in rivals)


@pytest.mark.parametrize("kind", Format)
def test_every_page_of_the_largest_field_with_the_longest_names_fits_discord(kind):
    tournament = started(kind, progress.MOST[kind], name="*_" * 16)
    stages = [replace(tournament, status=Phase.SIGN_UP, size=0), tournament]
    if kind is Format.CONTEST:
        stages.append(with_runs(tournament, [[(True, 10**6)] * 2] * tournament.size))
    else:
        stages.append(played_out(tournament, lambda match: 0))
        for match in ready(tournament):
            tournament = with_game(tournament, match, Outcome.PLAYING)
        stages.append(tournament)
    for stage in stages:
        check_screen(card := screens.card(stage, OFFERS))
        for option in card.rows[-1].options if stage.size else ():
            *_, page, number, start = option.ref.argument.split("/")
            check_screen(screens.page(stage, OFFERS, page, int(number), int(start)))
