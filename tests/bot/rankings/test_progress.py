"""On the boards of the solo games, going further ranks higher and quitting never beats playing on."""

import json
from itertools import pairwise

import pytest

from bot.rankings.tally import Tally
from bot.store.results import ResultRow
from engine.core.contract import Resign
from engine.core.match import Match
from engine.core.ranking import DAILY
from engine.vorpal.game import VORPAL
from engine.warp_lancer.card_set import Length
from engine.warp_lancer.game import WARP_LANCER


def merit(match, ladder):
    [standing] = match.outcome.standings
    scores, tally = json.dumps(standing.scores), Tally()
    tally.count(ladder, ResultRow(1, 0, 1, "", 1, None, 0, "", standing.verdict.value, "", scores, 0))
    return tally.merit(ladder)


def endings(game, options, seed, level):
    """A resignation before each decision, which is also how a day runs out, and then the real end."""
    match, _ = Match.start(game, options, 1, str(seed))
    while not match.outcome:
        yield match.act(0, Resign())[0]
        match, _ = match.act(0, match.think(0, level))
    yield match


def daily_of(game):
    return next(ladder for ladder in game.ladders if ladder.key == DAILY)


@pytest.mark.parametrize(
    ("game", "options", "levels"),
    [
        (VORPAL, VORPAL.options_type(), ["random"] * 20 + ["normal"] * 20),
        (WARP_LANCER, WARP_LANCER.options_type(run=Length.HALF), ["random", "easy", "normal"] * 4),
    ],
    ids=["vorpal", "warp-lancer"],
)
def test_no_later_ending_ranks_below_an_earlier_resignation_on_any_board(game, options, levels):
    verdicts, losers = set(), set()
    for seed, level in enumerate(levels):
        run = list(endings(game, options, seed, level))
        for ladder in game.ladders:
            merits = [merit(match, ladder) for match in run]
            assert merits == sorted(merits)
        verdicts.add(verdict := run[-1].outcome.standings[0].verdict)
        if verdict == "loss":
            losers.add(merit(run[-1], daily_of(game)))
    assert verdicts == {"win", "loss"}
    assert len(losers) > 3


def test_each_beacon_and_each_hit_on_a_boss_ranks_higher_in_the_warp_lancer_daily():
    def place(match):
        run = match.state.run
        bosses = [enemy.hull for enemy in run.battle.enemies] if run.final and run.battle else None
        return run.route, run.encounter, run.final, bosses

    options, hits = WARP_LANCER.options_type(run=Length.HALF), 0
    for seed in range(3):
        for earlier, later in pairwise(endings(WARP_LANCER, options, seed, "normal")):
            (*was, hulls_then), (*now, hulls) = place(earlier), place(later)
            hit = bool(hulls_then) and hulls != hulls_then
            if was != now or hit:
                assert merit(later, daily_of(WARP_LANCER)) > merit(earlier, daily_of(WARP_LANCER))
            hits += hit
    assert hits


def test_damage_to_a_prime_face_still_counts_once_it_has_turned_over():
    options = WARP_LANCER.options_type(run=Length.FULL)
    runs = (list(endings(WARP_LANCER, options, seed, "normal")) for seed in range(20))
    won = next(run for run in runs if run[-1].outcome.ending == "victory")
    damage = [match.outcome.standings[0].scores["boss_damage"] for match in won]
    assert damage == sorted(damage)
    assert damage[-1] == sum(boss.prime.hull + boss.wrecked.hull for boss in won[-1].state.run.cards.bosses)
