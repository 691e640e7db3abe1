import pytest

from engine.core.contract import IllegalAction
from engine.vorpal import actions as act
from engine.vorpal import effects as fx
from tests.support.dungeon import CRITICAL, HIT, MISS, REST, Dungeon, gear, monster


def test_heavy_hits_and_brittleness_are_separate_damage():
    assert Dungeon(monster(fx.HeavyHits(damage=3))).attack(HIT, HIT).healths == (17, 2)
    assert Dungeon(monster(fx.Brittle(extra=1))).attack(HIT, HIT).healths == (19, 1)


def test_a_first_strike_comes_before_the_chance_to_run_and_can_kill():
    assert Dungeon(monster(fx.StrikesFirst()), rolls=HIT).do(act.RunAway()).run.health == 19
    assert Dungeon(monster(), monster(fx.StrikesFirst())).at(1).do(act.RunAway(), HIT).result[0] == "slain"


def test_a_flurry_attacks_twice_and_stops_at_the_heros_death():
    assert Dungeon(monster(fx.Flurry(attacks=2))).attack(MISS, HIT, HIT).run.health == 18
    assert Dungeon(monster(fx.Flurry(attacks=2))).at(1).attack(MISS, HIT).result[0] == "slain"


def test_regeneration_heals_on_a_miss_up_to_its_full_health():
    dungeon = Dungeon(monster(fx.Regenerates())).attack(HIT, MISS)
    assert [
        dungeon.run.monster_health,
        *(dungeon.attack(MISS, MISS).run.monster_health for _ in range(2)),
    ] == [2, 3, 3]


def test_draining_heals_on_its_hit():
    assert Dungeon(monster(fx.Drains())).attack(HIT, MISS).attack(HIT, HIT).healths == (19, 2)


def test_rage_adds_to_its_rolls_only_while_it_is_wounded():
    dungeon = Dungeon(monster(fx.Enraged(bonus=2)))
    assert dungeon.attack(MISS, (2, 3)).run.health == 20
    assert dungeon.attack(HIT, (2, 3)).run.health == 19


def test_no_escape_forbids_running():
    with pytest.raises(IllegalAction, match="no running"):
        Dungeon(monster(fx.NoEscape())).do(act.RunAway())


@pytest.mark.parametrize(("defense", "left"), [(12, 3), (7, 2)])
def test_with_no_criticals_sixes_are_an_ordinary_roll(defense, left):
    assert (
        Dungeon(monster(fx.NoCriticals(), defense=defense)).attack(CRITICAL, MISS).run.monster_health == left
    )


def test_a_high_enough_hit_breaks_gear_at_once_and_it_still_scores():
    wrecker = monster(fx.BreaksGear(slot="armor", on_roll=11))
    dungeon = Dungeon(gear("armor", defense=9), wrecker).attack(MISS, HIT)
    assert dungeon.run.gear == {"armor": 0}
    dungeon.attack(MISS, (5, 6))
    assert (dungeon.run.gear, dungeon.run.victory_pile, dungeon.run.points) == ({}, (0,), 10)
    assert dungeon.attack(MISS, (3, 4)).attack(MISS, CRITICAL).run.health == 16


def test_a_roll_that_misses_breaks_nothing():
    wrecker = monster(fx.BreaksGear(slot="armor", on_roll=8))
    assert Dungeon(gear("armor", defense=10), wrecker).attack(MISS, HIT).run.gear == {"armor": 0}


def test_doom_loses_the_game_unless_it_dies_by_its_last_round():
    def after_one_round():
        return Dungeon(monster(fx.Doom(rounds=2), health=1)).attack(MISS, MISS)

    assert after_one_round().attack(HIT).result is None
    assert after_one_round().attack(MISS, MISS).result == ("doomed", "loss", 0)


def test_an_explosion_hurts_and_if_both_die_the_hero_loses():
    bomb = monster(fx.Explodes(damage=2), fx.Nourishing(health=1), health=1)
    assert Dungeon(bomb).at(3).attack(HIT).run.health == 2
    assert Dungeon(bomb).at(2).attack(HIT).result == ("slain", "loss", 0)


def test_nourishment_from_the_monster_and_from_gear_adds_up_to_at_most_20():
    def fed(health):
        meal = monster(fx.Nourishing(health=2), health=1)
        return Dungeon(gear("relic", fx.Nourishing(health=1)), meal).at(health).attack(HIT).run.health

    assert (fed(10), fed(19)) == (13, 20)


def test_mighty_gear_adds_damage_and_restful_gear_changes_a_rest():
    assert Dungeon(gear("relic", fx.Mighty(extra=1))).attack(HIT, MISS).run.monster_health == 1
    assert (
        Dungeon(gear("relic", fx.Restful(extra=3)), monster(health=1), REST).at(5).attack(HIT).run.health
        == 13
    )
