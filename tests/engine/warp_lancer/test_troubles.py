from engine.warp_lancer import actions as do
from engine.warp_lancer import battle_events as ev
from engine.warp_lancer.state import Ending, Phase
from tests.support.voyage import Table, ship


def test_conditions_roll_before_hazards_and_the_oldest_first() -> None:
    table = Table().in_sector("3b").fighting(ship(conditions=["boarders", "fire"], hazards=["mines"]))
    rolled = [roll.card for roll in table.end_turn(3, 3, 3, 3).told(ev.TroubleRolled)]
    assert rolled == ["Boarders", "Fire", "Asteroid Field", "Minefield"]


def test_only_fire_stacks_and_only_as_far_as_its_cards() -> None:
    table = Table().fighting(ship(conditions=["fire"] * 3, hazards=["mines"] * 2))
    assert table.troubles == ["fire", "fire", "mines"]


def test_a_fire_that_spreads_is_first_rolled_next_turn() -> None:
    table = Table().fighting(ship(conditions=["fire"])).end_turn(1)
    assert (table.troubles, table.run.hull) == (["fire", "fire"], 19)


def test_a_row_that_clears_removes_one_card() -> None:
    assert Table().fighting(ship(conditions=["fire", "fire"])).end_turn(6, 3).troubles == ["fire"]


def test_damage_control_adds_to_the_roll_up_to_six() -> None:
    table = Table(damage_control=2).fighting(ship(conditions=["fire"], hazards=["mines"])).end_turn(1, 6)
    assert ([roll.result for roll in table.told(ev.TroubleRolled)], table.run.hull) == ([3, 6], 20)


def test_cloaking_rolls_as_your_turn_starts_and_lasts_that_turn() -> None:
    table = Table().fitted(twin_laser=2).fighting(ship(to_hit=3, conditions=["cloaking"]), 1)
    assert table.fire("twin-laser", 4, 5).enemy.hull == 19
    assert table.end_turn(6).fire("twin-laser", 3, 3).enemy.hull == 17


def test_cloaking_hides_only_the_boss_that_brought_it_and_goes_with_it() -> None:
    table = Table().fitted(sunspear=5)
    boss, other = table.run.cards.bosses
    line = type(boss.prime.line)
    cloaked, plain = (
        boss.prime.model_copy(update={"hull": 2, "line": line(conditions=keys)})
        for keys in (("cloaking", "fire"), ())
    )
    table.with_cards(
        bosses=(boss.model_copy(update={"prime": cloaked}), other.model_copy(update={"prime": plain}))
    )
    table.run.final = True
    table.act(do.Proceed(), 1)
    assert [enemy.cloak for enemy in table.run.fight.enemies] == [2, 0]
    assert table.fire("sunspear").troubles == ["fire"]


def test_a_knocked_out_system_stays_offline_until_crystals_next_move() -> None:
    table = Table().fitted(pin_laser=1).fighting(ship(conditions=["ion-lock"])).end_turn(1)
    assert (table.run.power["weapon-control"], table.run.reserve, table.run.phase) == (0, 11, Phase.REASSIGN)


def test_a_knocked_out_engine_neither_evades_nor_flees() -> None:
    table = Table().fitted(engine=3).fighting(ship(lasers=1, conditions=["ion-lock"])).end_turn(2, 2)
    assert (table.run.hull, table.run.fight.round) == (19, 2)


def test_a_drain_takes_the_shield_just_generated() -> None:
    assert Table().fitted(bulwark=4).fighting(ship(hazards=["ion-storm"])).end_turn(2).run.fight.shield == 1


def test_a_hazard_can_destroy_the_enemy_before_it_attacks() -> None:
    table = Table().fighting(ship(lasers=1, hazards=["asteroids", "mines"], reward={"shards": 1}))
    table.enemy.hull = 1
    assert (table.end_turn(6).run.phase, table.run.shards) == (Phase.UPKEEP, 5)


def test_death_is_checked_after_each_roll() -> None:
    table = Table().having(crew=1).fighting(ship(conditions=["boarders"], hazards=["asteroids"]))
    assert table.end_turn(1).run.ending is Ending.CREW


def test_the_sector_hazard_returns_for_each_battle() -> None:
    table = Table().in_sector("3b").fitted(sunspear=5).fighting(ship(hull=1)).fire("sunspear")
    assert table.fighting(ship()).troubles == ["asteroids"]


def test_each_fire_rolls_once_more_before_the_reward_and_can_kill() -> None:
    enemy = ship(hull=1, conditions=["fire", "fire", "boarders"], reward={"hull": 5})
    assert Table().fitted(sunspear=5).fighting(enemy).fire("sunspear", 1, 2).run.hull == 23
    assert (
        Table().having(hull=1).fitted(sunspear=5).fighting(enemy).fire("sunspear", 2).run.ending
        is Ending.HULL
    )


def test_fire_gets_its_last_roll_on_fleeing_too() -> None:
    assert (
        Table().fitted(engine=1).fighting(ship(conditions=["fire"])).end_turn(3).act(do.Flee(), 2).run.hull
        == 19
    )
