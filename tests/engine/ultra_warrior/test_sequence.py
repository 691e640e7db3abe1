import pytest

from engine.core.contract import Resign
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.game import ULTRA_WARRIOR
from tests.support.arena import HIT, WAIT, Arena, H, duel, fire, move


def test_everyone_sets_shields_at_once_and_one_lock_keeps_the_others_prompt():
    arena = Arena().refuses(WAIT, "first set your shield")
    before = ULTRA_WARRIOR.waiting_on(arena.state)
    arena.do(act.SetShield(warrior="Metlank", amount=1), seat=1)
    assert (set(before), ULTRA_WARRIOR.waiting_on(arena.state)) == ({0, 1}, {0: before[0]})


def test_the_highest_die_leads_all_six_impulses():
    order = Arena().shields(rolls=[2, 5]).wait_out_the_turn()
    assert order == [(impulse, name) for impulse in range(1, 7) for name in ("Metlank", "Lance")]


def test_tied_leaders_roll_again_and_the_rest_follow_in_seat_order():
    arena = Arena(7, seats=4).shields(rolls=[5, 2, 5, 1, 3, 3, 1, 6])
    assert arena.told("initiative-rolled")[0].rounds == ({0: 5, 1: 2, 2: 5, 3: 1}, {0: 3, 2: 3}, {0: 1, 2: 6})
    assert arena.field.pending == ("Topaz", "Ember", "Azure", "Ruby")


def test_a_player_rolls_once_and_his_warriors_act_in_listed_order():
    assert Arena(2).shields(rolls=[1, 2]).field.pending == ("Araman", "Soral", "Lance")


def test_last_in_one_turn_and_first_in_the_next_acts_twice_running():
    arena = duel()
    assert arena.wait_out_the_turn()[-1][1] == arena.shields(first=1).up == "Metlank"


def test_nobody_acts_out_of_turn():
    duel().refuses(WAIT, "It is Lance's impulse", seat=1).refuses(
        act.SetShield(warrior="Lance", amount=1), "shields are set"
    )


def test_a_move_is_one_step_and_stays_on_the_map():
    duel("0101").refuses(move("0103"), "not next to").refuses(move("0100"), "off the map").refuses(
        move("0101"), "not next to"
    )


def test_an_idle_impulse_readies_any_forest_but_binds_to_nothing():
    for action in (move("1011"), move("1110"), WAIT, fire("heat", "1008")):
        assert duel().lay("forest", "1011").then(WAIT, WAIT, action).up == "Metlank"
    assert duel().lay("forest", "1011", "1009").then(WAIT, WAIT, move("1009"))["Lance"].hex == H("1009")


@pytest.mark.parametrize("busy", [fire("disk", "1008"), act.MakeSmoke()])
def test_only_an_idle_impulse_just_before_readies_forest(busy):
    duel().lay("forest", "1011").then(WAIT, WAIT, busy, WAIT).refuses(move("1011"), "two impulses")


def test_each_forest_hex_needs_its_own_idle_impulse():
    duel().lay("forest", "1011", "1012").then(WAIT, WAIT, move("1011"), WAIT).refuses(
        move("1012"), "two impulses"
    )


def test_an_idle_impulse_does_not_carry_into_the_next_turn():
    Arena(Lance="1010").lay("forest", "1011").idle(1).shields().refuses(move("1011"), "two impulses")


@pytest.mark.parametrize("action", [act.MakeSmoke(), act.RaiseBarrier()])
def test_a_two_impulse_action_cannot_begin_on_his_last_impulse(action):
    duel().then(*[WAIT] * 10).refuses(action, "this is your last")
    Arena().write("Lance", life=2).idle(1).shields().then(WAIT, WAIT).refuses(action, "this is your last")
    assert duel().then(*[WAIT] * 8, action, WAIT, action).sheet("Lance")[0] < 150


def test_a_two_impulse_action_is_announced_and_may_be_abandoned_at_no_cost():
    arena = duel().then(act.MakeSmoke(), WAIT, act.RaiseBarrier(), WAIT, move("1011"), WAIT, act.MakeSmoke())
    assert [(event.what, event.audience) for event in arena.told("began")] == [
        ("smoke", None),
        ("barrier", None),
        ("smoke", None),
    ]
    assert (arena.sheet("Lance")[0], arena.field.smoke, arena.field.barriers) == (150, (), ())


def test_markers_go_once_the_next_shields_are_set():
    arena = duel().then(act.MakeSmoke(), act.RaiseBarrier(), act.MakeSmoke(), act.RaiseBarrier())
    arena.wait_out_the_turn()
    assert len(arena.field.smoke) == len(arena.field.barriers) == 1
    assert arena.shields().field.smoke == arena.field.barriers == ()


def test_eight_quiet_turns_draw_with_a_warning_for_the_last_two():
    arena = Arena().idle(5)
    assert not arena.told("draw-looms")
    assert arena.idle(2).verdicts is None
    assert [event.last_turn for event in arena.told("draw-looms")] == [8, 8]
    assert arena.idle(1).verdicts == ("stalemate", "draw", "draw")


@pytest.mark.parametrize(("action", "rolls"), [(fire("disk", "Metlank"), HIT), (fire("heat", "1010"), ())])
def test_a_hit_or_terrain_damage_restarts_the_quiet_count(action, rolls):
    arena = (
        Arena(Lance="1010", Metlank="1015").idle(7).shields(Metlank=50).do(action, rolls).lay("clear", "1010")
    )
    arena.wait_out_the_turn()
    assert arena.idle(7).verdicts is None
    assert arena.idle(1).verdicts[0] == "stalemate"


def test_turn_thirty_is_the_last():
    arena = Arena(Lance="1010", Metlank="1015")
    while arena.verdicts is None:
        arena.shields(Metlank=2).do(fire("electron", "Metlank"), HIT).wait_out_the_turn()
    assert (arena.field.turn, arena.verdicts) == (30, ("turn-limit", "draw", "draw"))
    assert len(arena.told("draw-looms")) == 2


def spent():
    arena = duel().write("Lance", energy=1).write("Metlank", energy=0)
    arena["Lance"].darts = arena["Metlank"].darts = 0
    return arena


def test_it_is_a_draw_once_nobody_has_energy_or_darts():
    assert spent().do(WAIT).verdicts is None
    assert spent().do(fire("disk", "Metlank"), HIT).verdicts == ("exhausted", "draw", "draw")


def test_it_is_no_draw_while_someone_stands_on_harmful_ground():
    arena = spent().lay("water", "1015").do(fire("disk", "Metlank"), HIT)
    assert arena.verdicts is None
    assert arena.do(WAIT).verdicts == ("elimination", "win", "loss")


def test_an_absent_player_gets_no_shield_steps_out_of_harm_or_holds():
    arena = Arena(Lance="1010").do(act.TimeOut(), seat=0).shields().lay("lava", "1010").do(act.TimeOut())
    assert arena.sheet("Lance") == (150, 0, 30, 6)
    assert arena["Lance"].hex.distance(H("1010")) == 1
    assert duel().do(act.TimeOut()).told("waited")
    assert duel().then(act.LoadDart(), WAIT, act.TimeOut()).told("unloaded")


def test_three_missed_decisions_in_a_row_forfeit():
    missed = (act.TimeOut(), WAIT)
    arena = duel().then(*missed, *missed, WAIT, WAIT, *missed, *missed)
    assert arena.verdicts is None
    assert arena.do(act.TimeOut()).verdicts == ("forfeit", "loss", "win")


def test_a_player_may_resign_out_of_turn_and_nothing_follows_the_end():
    arena = duel().do(Resign(), seat=1)
    assert arena.verdicts == ("forfeit", "win", "loss")
    arena.refuses(Resign(), "over", seat=0)


def test_whoever_resigns_loses_even_if_his_side_wins():
    arena = Arena(5, seats=4).do(Resign(), seat=2).refuses(Resign(), "You have left", seat=2)
    assert arena.do(Resign(), seat=1).do(Resign(), seat=3).verdicts == (
        "forfeit",
        "win",
        "loss",
        "loss",
        "loss",
    )
