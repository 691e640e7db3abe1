import pytest

from engine.core.dice import ScriptedDice
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.damage import take_damage
from engine.ultra_warrior.play import Play
from tests.support.arena import HIT, MISS, WAIT, Arena, duel, fire, move


def hurt(arena, name, damage, rolls=()):
    play = Play(arena.state, ScriptedDice(rolls))
    take_damage(play, play.field.warriors[name], damage)
    arena.state = play.step().state
    return arena.sheet(name)


def test_4_5_the_first_two_turns_of_the_example():
    arena = Arena().write("Lance", energy=100).shields(Lance=10)
    assert hurt(arena, "Lance", 6) == (90, 4, 30, 6)
    arena.wait_out_the_turn()
    assert hurt(arena.shields(Lance=5), "Lance", 8) == (85, 0, 27, 6)
    sheet = arena.state.sheets["Lance"]
    assert (sheet.energy.struck, sheet.shield.struck, sheet.suit.struck) == (
        (100, 90),
        (0, 10, 4, 0, 5),
        (30,),
    )


def test_4_5_turn_seven_of_the_example():
    arena = Arena().write("Lance", energy=20, suit=6).shields(Lance=15)
    assert arena.sheet("Lance") == (5, 15, 6, 6)
    assert [hurt(arena, "Lance", damage) for damage in (10, 10, 5)] == [
        (5, 5, 6, 6),
        (5, 0, 1, 6),
        (0, 0, 0, 6),
    ]
    assert hurt(arena, "Lance", 6, [2]) == (0, 0, 0, 4)
    assert hurt(arena, "Lance", 2, [5]) == (0, 0, 0, 0)
    assert arena["Lance"].status == "killed"


@pytest.mark.parametrize("amount", [-1, 151])
def test_a_shield_is_from_zero_to_the_energy_left(amount):
    Arena().refuses(act.SetShield(warrior="Lance", amount=amount), "from 0 to your energy, which is 150")


def test_a_shield_may_take_all_the_energy_and_is_lost_at_the_end_of_the_turn():
    arena = duel(Lance=150).refuses(fire("electron", "Metlank"), "costs 1 energy, and you have 0")
    arena.wait_out_the_turn()
    assert arena.sheet("Lance") == (0, 0, 30, 6)


def test_a_warrior_with_no_energy_is_still_asked_for_a_shield():
    arena = duel(Lance=150)
    arena.wait_out_the_turn()
    assert arena.field.pending == ("Lance", "Metlank")


def test_nobody_sets_another_players_shield_or_sets_one_twice():
    arena = Arena().refuses(act.SetShield(warrior="Metlank", amount=5), "is for Lance", seat=0)
    arena.do(act.SetShield(warrior="Lance", amount=5)).refuses(
        act.SetShield(warrior="Lance", amount=6), "locked in", seat=0
    )


def test_a_disk_ignores_the_shield_without_draining_it():
    assert duel(Metlank=20).do(fire("disk", "Metlank"), HIT).sheet("Metlank") == (130, 20, 28, 6)


def test_losing_the_suit_loses_all_energy_and_shield_and_the_excess_damage():
    arena = duel(Metlank=20).write("Metlank", suit=1).do(fire("disk", "Metlank"), HIT)
    assert arena.sheet("Metlank") == (0, 0, 0, 6)


def test_with_no_suit_he_can_move_and_use_darts_but_not_energy():
    arena = duel().write("Lance", suit=0, energy=0).refuses(act.MakeSmoke(), "Without an EC Suit")
    arena.then(move("1011"), WAIT, act.LoadDart(), WAIT).do(fire("dart", "Metlank"), HIT)
    assert arena.sheet("Metlank")[2] == 24


def test_with_no_suit_any_hit_costs_one_private_die_of_life():
    arena = duel().write("Metlank", suit=0, energy=0).do(fire("electron", "Metlank"), (*HIT, 4))
    assert arena.sheet("Metlank")[3] == 2
    assert [(event.audience, event.life_die) for event in arena.told("damaged")] == [(1, 4)]


def test_wounds_cost_the_last_impulses_from_the_next_turn_on():
    arena = duel().write("Metlank", suit=0, energy=0).do(fire("electron", "Metlank"), (*HIT, 2))
    assert [i for i, name in arena.wait_out_the_turn() if name == "Metlank"] == [1, 2, 3, 4, 5, 6]
    arena.shields()
    assert not arena.told("impulse-lost")
    assert [i for i, name in arena.wait_out_the_turn() if name == "Metlank"] == [1, 2, 3, 4]
    assert [event.audience for event in arena.told("impulse-lost")] == [None, None]


def test_a_lost_impulse_has_no_terrain_check():
    arena = Arena(Lance="1010", Metlank="1015").write("Metlank", life=1).idle(1).shields().then(WAIT, WAIT)
    arena.lay("water", "1015").wait_out_the_turn()
    assert arena["Metlank"].active


@pytest.mark.parametrize(("terrain", "damage"), [("fire", 6), ("lava", 12)])
def test_harmful_ground_hurts_at_the_end_of_each_of_his_own_impulses(terrain, damage):
    arena = duel(Metlank=4).lay(terrain, "1015").do(WAIT)
    assert arena.sheet("Metlank")[1:3] == (4, 30)
    assert arena.do(WAIT).sheet("Metlank")[1:3] == (0, 34 - damage)
    assert arena.then(WAIT, WAIT).sheet("Metlank")[2] == 34 - 2 * damage


@pytest.mark.parametrize("action", [WAIT, act.LoadDart(), act.MakeSmoke(), fire("disk", "1012")])
def test_anything_but_leaving_takes_the_damage(action):
    assert duel().lay("lava", "1010").do(action).sheet("Lance")[2] == 18


@pytest.mark.parametrize("terrain", ["fire", "lava", "water"])
@pytest.mark.parametrize("escape", [move("1011"), fire("frost", "1010")])
def test_stepping_out_or_freezing_his_own_hex_saves_him(terrain, escape):
    arena = duel().lay(terrain, "1010").do(escape)
    assert (arena["Lance"].active, arena.sheet("Lance")[2]) == (True, 30)


@pytest.mark.parametrize("cover", [act.MakeSmoke(), act.RaiseBarrier()])
def test_the_ground_changes_and_hurts_under_smoke_and_barriers(cover):
    arena = duel().then(WAIT, cover, WAIT, cover, fire("heat", "1015"), WAIT)
    assert (arena.ground("1015"), arena.sheet("Metlank")[2]) == ("lava", 18)


def test_with_no_suit_harmful_ground_costs_one_die():
    assert duel().write("Lance", suit=0).lay("lava", "1010").do(WAIT, [3]).sheet("Lance")[3] == 3


def test_water_drowns_whatever_the_shield():
    arena = duel(Metlank=100).lay("ice", "1015").do(fire("heat", "Metlank"), MISS).do(WAIT)
    assert (arena["Metlank"].status, arena.sheet("Metlank")[3]) == ("drowned", 0)
    assert arena.verdicts == ("elimination", "win", "loss")
