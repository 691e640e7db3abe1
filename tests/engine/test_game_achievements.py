"""What each achievement takes, on finished games with one thing changed."""

import pytest

from engine.core.achievements import Finish
from engine.core.frozen import replace
from engine.core.hexes import Hex
from engine.core.match import Match
from engine.lancer.game import LANCER
from engine.lancer.vocabulary import Fate
from engine.ultra_warrior.charts import Weapon
from engine.ultra_warrior.game import ULTRA_WARRIOR
from engine.ultra_warrior.state import LastShot, Status
from engine.vorpal.game import VORPAL
from engine.warp_lancer.cards import Track
from engine.warp_lancer.game import WARP_LANCER
from tests.support.arena import HIT, WAIT, duel, fire


def start(game, seats, seed="feat 0", **options):
    return Match.start(game, game.options_type(**options), seats, seed)[0]


def earned(game, state, ladder, *, won=True, ending="", grade="", feat="", **scores):
    finish = Finish(won, ending, ladder, grade, feat, scores)
    reached = [each for each in game.achievements if each.by_result(finish)]
    return {each.key for each in reached if each.by_state is None or each.by_state(state, 0)}


def played_out(game, seed):
    match = start(game, 1, seed)
    while match.waiting_on:
        match, _ = match.act(0, match.think(0, "normal"))
    [standing] = match.outcome.standings
    won = standing.verdict == "win"
    return earned(game, match.state, "", won=won, ending=match.outcome.ending, **standing.scores)


def test_every_vorpal_achievement_comes_up_in_real_runs_and_none_in_most():
    runs = [played_out(VORPAL, f"feat {number}") for number in range(40)]
    for each in VORPAL.achievements:
        assert 0 < sum(each.key in run for run in runs) < len(runs) / 2, each.key
    assert not any({"laserblaster", "no-laserblaster"} <= run for run in runs)
    assert all(run == {"fell-rich"} for run in runs if "fell-rich" in run)


def test_resigning_with_enough_points_is_no_story():
    assert earned(VORPAL, None, "runs", won=False, ending="resigned", gathered=2500) == set()


def test_warp_lancer_honours_close_calls_and_clean_runs():
    state = start(WARP_LANCER, 1).state
    state.run.tracks = state.run.tracks | {Track.CREW: 3, Track.MISSILES: 1}
    assert earned(WARP_LANCER, state, "full", hull=20, victories=11) == {"full-run", "high-hull"}
    state.run.tracks = state.run.tracks | {Track.HULL: 2, Track.CREW: 2, Track.MISSILES: 0}
    found = earned(WARP_LANCER, state, "half", hull=2, victories=10)
    assert found == {"low-hull", "few-crew", "no-missiles", "few-victories"}
    assert earned(WARP_LANCER, state, "half", won=False, ending="hull", hull=0, victories=0) == set()
    assert played_out(WARP_LANCER, "feat 1") == {"one-boss"}


@pytest.mark.parametrize(("distance", "is_long"), [(9, False), (10, True)])
def test_a_long_shot_is_the_winners_own_last_hit_on_an_enemy(distance, is_long):
    state = start(ULTRA_WARRIOR, 2).state
    [own], [enemy] = map(state.field.commanded_by, (0, 1))
    own.hex, enemy.hex, enemy.status = Hex(1, 1), Hex(1, 1 + distance), Status.KILLED
    state.field.last_shot = LastShot(
        origin=own.hex, target=enemy.hex, weapon=Weapon.HEAT, hit=True, final=True
    )
    assert earned(ULTRA_WARRIOR, state, "rated", ending="elimination") == {
        "unscathed",
        *["long-shot"] * is_long,
    }
    assert earned(ULTRA_WARRIOR, state, "rated", ending="forfeit") == set()


def test_ultra_warrior_honours_what_a_win_cost():
    state = start(ULTRA_WARRIOR, 4, scenario=5).state
    [own] = state.field.commanded_by(0)
    sheet = state.sheets[own.name]
    sheet.suit, sheet.energy = sheet.suit.less(1), sheet.energy.to(0)
    assert earned(ULTRA_WARRIOR, state, "rated", ending="elimination") == set()
    sheet.suit = sheet.suit.to(0)
    for other in state.field.warriors.values():
        other.status = Status.ACTIVE if other is own else Status.DROWNED
    assert earned(ULTRA_WARRIOR, state, "rated", ending="elimination") == {"no-suit", "drowned", "avenger"}
    assert earned(ULTRA_WARRIOR, state, "tower", ending="goal-reached") == {"tower"}


def test_lancer_honours_clean_sorties_and_narrow_ones():
    state = start(LANCER, 4, mission="skirmish").state
    own = next(mech for mech in state.field.mechs() if mech.seat == 0)
    assert earned(LANCER, state, "missions", grade="hard") == {"hard-mission", "whole", "squad"}
    assert earned(LANCER, state, "missions", grade="easy", feat="operation") == {"operation"}
    own.structure, own.stress = 1, 2
    assert earned(LANCER, state, "missions", grade="standard") == {"last-structure", "hot-reactor", "squad"}
    own.fate = Fate.WRECKED
    assert earned(LANCER, state, "computer", grade="hard") == {"mech-lost", "hard"}
    assert earned(LANCER, state, "rated", ending="resigned") == set()


def test_a_laserblaster_in_the_victory_pile_is_carried_out():
    state = start(VORPAL, 1).state
    cards = enumerate(state.run.deck.cards)
    state.run.victory_pile = tuple(number for number, card in cards if getattr(card, "points", 0) == 1992)
    assert earned(VORPAL, state, "runs") & {"laserblaster", "no-laserblaster"} == {"laserblaster"}


@pytest.mark.parametrize("change", [{"forfeited": (1,)}, {"stage": 2}])
def test_not_everyone_comes_home_after_a_resignation_or_a_chance_to_rebuild(change):
    state = start(LANCER, 4, mission="skirmish").state
    state = state.model_copy(update={"field": replace(state.field, **change)})
    assert "squad" not in earned(LANCER, state, "missions", grade="standard")


def near_death(arena):
    sheet = arena.state.sheets["Metlank"]
    sheet.suit, sheet.life = sheet.suit.to(0), sheet.life.to(1)
    return arena


def feats(arena):
    return earned(ULTRA_WARRIOR, arena.state, "rated", ending=arena.field.result.ending)


@pytest.mark.parametrize("ground", ["water", "lava"])
def test_a_long_shot_must_end_the_fight_itself(ground):
    killed = near_death(duel("1010", "1020")).lay(ground, "1020").do(fire("disk", "Metlank"), (*HIT, 1))
    assert "long-shot" in feats(killed)
    wounded = near_death(duel("1010", "1020").lay(ground, "1020").do(fire("disk", "Metlank"), HIT))
    assert "long-shot" not in feats(wounded.do(WAIT, (1,) if ground == "lava" else ()))


@pytest.mark.parametrize(("energy", "shield", "is_earned"), [(5, 0, True), (6, 0, False), (5, 40, False)])
def test_the_last_drop_is_a_winning_shot_with_no_energy_put_into_a_shield(energy, shield, is_earned):
    arena = near_death(duel("1010", "1012"))
    sheet = arena.state.sheets["Lance"]
    sheet.energy, sheet.turns = sheet.energy.to(energy), (sheet.turns[-1]._replace(shield=shield),)
    assert ("no-energy" in feats(arena.do(fire("frost", "Metlank"), (*HIT, 1)))) is is_earned


def test_a_winner_who_escapes_with_no_suit_needed_none():
    state = start(ULTRA_WARRIOR, 2, scenario=7).state
    [own] = state.field.commanded_by(0)
    own.status, sheet = Status.ESCAPED, state.sheets[own.name]
    sheet.suit = sheet.suit.to(0)
    assert earned(ULTRA_WARRIOR, state, "rated", ending="escaped") == {"no-suit", "energizer"}
