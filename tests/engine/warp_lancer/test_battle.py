import pytest

from engine.warp_lancer import actions as do
from engine.warp_lancer import battle_events as ev
from engine.warp_lancer.card_set import Length
from engine.warp_lancer.cards import Attack
from engine.warp_lancer.state import Ending, Phase
from tests.support.voyage import Table, ship


def test_enemy_hull_is_its_base_plus_the_sector() -> None:
    assert Table().in_sector("3a").fighting(ship(hull=4)).enemy.hull == 7


def test_a_bribe_gives_no_reward_and_upkeep_follows() -> None:
    run = Table().meeting(ship(card={"bribe": 3}, loot=1)).act(do.Bribe()).run
    assert (run.shards, run.hold, run.phase, run.warps) == (1, (), Phase.UPKEEP, 3)


def test_a_bribe_must_be_offered_affordable_and_before_the_fight() -> None:
    Table().meeting(ship()).refuses(do.Bribe(), "Nobody")
    Table().meeting(ship(card={"bribe": 5})).refuses(do.Bribe(), "costs 5")
    Table().fighting(ship(card={"bribe": 1})).refuses(do.Bribe(), "before a fight")


def test_an_ambusher_attacks_first_against_no_shield() -> None:
    assert Table().fitted(deflector=1).fighting(ship(card={"ambush": True}, lasers=1), 6).run.hull == 19


def test_laser_hits_take_the_shield_and_then_the_hull() -> None:
    enemy = Table().fitted(lattice_laser=3).fighting(ship(shield=2)).fire("lattice-laser", 4, 3, 5, 6).enemy
    assert (enemy.shield, enemy.hull) == (0, 19)


@pytest.mark.parametrize(
    ("to_hit", "aim", "roll", "hull"), [(2, 3, 1, 20), (9, 1, 6, 19), (5, 1, 4, 19), (5, 1, 3, 20)]
)
def test_aim_adds_to_each_die_but_one_misses_and_six_hits(
    to_hit: int, aim: int, roll: int, hull: int
) -> None:
    table = Table(laser_aim=aim).fitted(pin_laser=1).fighting(ship(to_hit=to_hit))
    assert table.fire("pin-laser", roll).enemy.hull == hull


def test_launchers_ignore_shields_and_spend_a_missile_a_die() -> None:
    table = Table().fitted(hornet_rack=2).fighting(ship(shield=3)).fire("hornet-rack", 4, 3)
    assert (table.enemy.shield, table.enemy.hull, table.run.missiles) == (3, 18, 6)


def test_launcher_aim_helps_launchers_alone() -> None:
    table = Table(launcher_aim=1).fitted(basic_launcher=1, pin_laser=1).fighting(ship())
    assert table.fire("pin-laser", 3).fire("basic-launcher", 3).enemy.hull == 18


def test_a_launcher_chooses_its_dice_up_to_the_stock() -> None:
    table = Table().having(missiles=2).fitted(swarm_pod=1, twin_laser=2).fighting(ship())
    table.refuses(do.Fire(weapon="swarm-pod", dice=3), "at most 2")
    table.refuses(do.Fire(weapon="twin-laser", dice=1), "Only a launcher")
    assert table.fire("swarm-pod", 6, dice=1).run.missiles == 1


def test_a_launcher_needs_ammunition() -> None:
    table = Table().having(missiles=0).fitted(swarm_pod=1, pin_laser=1).fighting(ship())
    table.refuses(do.Fire(weapon="swarm-pod"), "no Missiles")


def test_a_shield_stops_a_beam_and_loses_nothing() -> None:
    table = Table().fitted(sunspear=5, pin_laser=1, cutting_beam=2).fighting(ship(shield=1)).fire("sunspear")
    assert (table.enemy.shield, table.enemy.hull) == (1, 20)
    assert table.fire("pin-laser", 6).fire("cutting-beam").enemy.hull == 18


def test_beam_damage_adds_to_each_beam() -> None:
    table = Table().fitted(welding_beam=1, cutting_beam=2, focusing_iris=0).fighting(ship())
    assert table.fire("welding-beam").fire("cutting-beam").enemy.hull == 15


def test_each_online_weapon_fires_once_a_turn() -> None:
    table = Table().fitted(pin_laser=1, twin_laser=0, sunspear=5).fighting(ship()).fire("pin-laser", 1)
    table.refuses(do.Fire(weapon="pin-laser"), "already fired").refuses(
        do.Fire(weapon="twin-laser"), "own Crystals"
    )
    table.refuses(do.Fire(weapon="engine"), "not installed").refuses(
        do.Fire(weapon="sunspear", target=1), "no such"
    )


def test_without_weapon_control_the_turn_goes_straight_to_reassigning() -> None:
    table = Table().fitted(weapon_control=0, pin_laser=1).fighting(ship())
    table.refuses(do.Fire(weapon="pin-laser"), "not your turn")
    assert table.act(do.Power(card="weapon-control", crystals=1)).end_turn().run.phase is Phase.ATTACK


def test_crystals_move_only_after_the_attack() -> None:
    table = (
        Table().fitted(pin_laser=1).fighting(ship()).refuses(do.Power(card="engine", crystals=1), "only move")
    )
    table.act(do.CeaseFire()).act(do.Power(card="engine", crystals=1)).end_turn()
    table.refuses(do.Power(card="engine", crystals=0), "only move")


def test_the_enemy_shield_returns_each_turn_less_any_jamming() -> None:
    table = (
        Table()
        .fitted(twin_laser=2, static_veil=0)
        .fighting(ship(shield=2))
        .fire("twin-laser", 6, 6)
        .end_turn()
    )
    assert table.enemy.shield == 2
    assert (
        table.act(do.CeaseFire()).act(do.Power(card="static-veil", crystals=1)).end_turn().enemy.shield == 1
    )


def test_your_shield_starts_at_nothing_and_is_set_not_added() -> None:
    table = Table().fitted(deflector=3).fighting(ship())
    assert table.run.fight.shield == 0
    assert table.end_turn().end_turn().run.fight.shield == 2
    assert table.act(do.Power(card="deflector", crystals=1)).end_turn().run.fight.shield == 1


def test_an_augment_works_only_while_its_system_is_online() -> None:
    table = Table().fitted(deflector=0, echo_coil=0).fighting(ship())
    assert table.end_turn().run.fight.shield == 0
    assert table.act(do.Power(card="deflector", crystals=1)).end_turn().run.fight.shield == 2


@pytest.mark.parametrize(("engine", "needs"), [(0, 2), (1, 3), (3, 4)])
def test_the_engine_sets_what_enemies_need(engine: int, needs: int) -> None:
    assert Table().fitted(engine=engine).fighting(ship(lasers=2)).end_turn(needs - 1, needs).run.hull == 19


def test_enemies_also_miss_on_one_and_hit_on_six() -> None:
    assert Table(evasion=9).fighting(ship(lasers=2)).end_turn(5, 6).run.hull == 19
    assert Table().fighting(ship(card={"aim": 3}, lasers=2)).end_turn(1, 2).run.hull == 19


def test_enemy_aim_offsets_evasion() -> None:
    assert Table(evasion=2).fighting(ship(card={"aim": 1}, lasers=2)).end_turn(2, 3).run.hull == 19


def test_point_defence_stops_only_missiles() -> None:
    assert Table().fitted(flak_screen=2).fighting(ship(lasers=1, missiles=2)).end_turn(2, 3, 4).run.hull == 18


@pytest.mark.parametrize(("laser", "hull"), [(6, 16), (1, 19)])
def test_enemies_fire_lasers_then_missiles_then_beams(laser: int, hull: int) -> None:
    table = Table().fitted(deflector=1).fighting(ship(lasers=1, missiles=1, beam=3)).end_turn(laser, 6)
    assert [shot.attack for shot in table.told(ev.EnemyFired)] == [Attack.LASER, Attack.LAUNCHER, Attack.BEAM]
    assert table.run.hull == hull


def test_the_run_ends_the_moment_the_hull_does() -> None:
    assert Table().having(hull=1).fighting(ship(lasers=1, missiles=1)).end_turn(6).run.ending is Ending.HULL


def test_fleeing_follows_the_enemy_attack_and_skips_reward_and_upkeep() -> None:
    table = Table().fitted(engine=1).fighting(ship(loot=1)).refuses(do.Flee(), "after an enemy attacks")
    run = table.act(do.Power(card="engine", crystals=3)).end_turn().act(do.Flee()).run
    assert (run.warps, run.hold, run.phase, run.encounter, run.power["engine"]) == (2, (), Phase.BEACON, 2, 3)


def test_fleeing_needs_an_online_engine_and_a_warp() -> None:
    assert Table().fighting(ship()).end_turn().run.fight.round == 2
    assert Table().having(warps=0).fitted(engine=1).meeting(ship()).end_turn().run.fight.round == 2


def test_victory_pays_the_reward_and_the_spoils_of_online_effects() -> None:
    table = Table().fitted(sunspear=5, mender_drones=2, scrap_claw=1, shell_press=0)
    run = table.fighting(ship(hull=1, reward={"shards": 3}, loot=1)).fire("sunspear").run
    assert (run.shards, run.hull, run.missiles, len(run.hold), run.phase) == (8, 22, 10, 1, Phase.UPKEEP)


def test_a_battle_with_no_hull_lost_warns_at_ten_rounds_and_is_lost_at_thirty() -> None:
    table = Table().fighting(ship())
    warned = [round_ for round_ in range(1, 30) if table.end_turn().told(ev.StallLooms)]
    assert (warned, table.run.ending) == ([10], None)
    assert table.end_turn().run.ending is Ending.STALLED


def test_any_hull_lost_restarts_the_stall_count() -> None:
    table = Table().fighting(ship(lasers=1)).end_turn(1).end_turn(1).end_turn(6).end_turn(1)
    assert table.run.fight.quiet_rounds == 1


def test_bosses_add_no_sector_bring_no_sector_hazard_and_attack_in_order() -> None:
    table = Table().in_sector("3b").at_bosses({"lasers": 1}, hull=9)
    assert ([enemy.hull for enemy in table.run.fight.enemies], table.troubles) == ([9, 9], [])
    assert [shot.enemy for shot in table.end_turn(1, 1).told(ev.EnemyFired)] == ["Boss 1", "Boss 2"]


def test_there_is_no_fleeing_the_final_battle() -> None:
    Table().fitted(engine=1).at_bosses({}).end_turn().refuses(do.Flee(), "not from a boss")


def test_a_half_run_is_won_by_destroying_both_prime_faces_with_no_last_fire_roll() -> None:
    table = Table().fitted(sunspear=5, cutting_beam=2).at_bosses({"conditions": ["fire"]})
    table.fire("sunspear", target=1).refuses(do.Fire(weapon="cutting-beam", target=1), "no such")
    assert table.fire("cutting-beam").run.ending is Ending.VICTORY


def test_a_prime_face_turns_over_at_once_as_a_new_ship_and_excess_damage_is_lost() -> None:
    table = Table(Length.FULL).fitted(sunspear=5, pin_laser=1)
    table.at_bosses({}, {"shield": 1, "lasers": 1, "conditions": ["boarders"]}).fire("sunspear")
    assert (table.enemy.wrecked, table.enemy.hull, table.enemy.shield, table.troubles) == (
        True,
        2,
        1,
        ["boarders"],
    )
    assert table.fire("pin-laser", 6).enemy.shield == 0
    assert table.end_turn(3, 6).run.hull == 19


def test_a_full_run_is_won_by_destroying_both_wrecked_faces() -> None:
    table = Table(Length.FULL).fitted(sunspear=5, cutting_beam=2).at_bosses({})
    table.fire("sunspear").fire("cutting-beam").end_turn().fire("sunspear", target=1)
    assert table.run.ending is None
    assert table.fire("cutting-beam", target=1).run.ending is Ending.VICTORY
