"""A LANCER warning or question is compared with what the rules then do."""

import re
from collections import Counter
from copy import deepcopy

import pytest

from bot.screens.lancer import costs
from bot.screens.text import percent
from engine.core.dice import SeededDice
from engine.lancer import actions as act
from engine.lancer.game import LANCER
from engine.lancer.rules.action_table import is_legal
from engine.lancer.vocabulary import Ending, Habit, Side, Status
from tests.support.hangar import (
    RULESETS,
    Hangar,
    boost,
    foe,
    mech,
    move,
    objective,
    shoot,
    system,
    trait,
    weapon,
    zone,
)
from tests.support.lancer_scenes import SCREENS, blue, control, said, scene
from tests.support.rolls import every_roll


def warned(fight, action):
    view = LANCER.view(fight.state, 0)
    return costs.warnings(view, view.unit("A"), action)


def asked(fight, action):
    caution = SCREENS.controls.caution(scene(fight, 0), action)
    return caution.question if caution else ""


def outcomes(fight, action, alike=lambda faces, sides: {}):
    """The chance of each harm."""
    found = Counter()
    for state, share in every_roll(fight, action, alike):
        after = state.field.units["A"]
        lost = fight["A"].stress - after.stress
        found["melt down"] += share * bool(after.meltdown)
        found["overheat twice or more"] += share * (lost > 1)
        found["overheat"] += share * (lost > 0)
    return found


def by_row(first, last=99):
    """From the first roll to the last, a d6 on the table counts only as a 1, a 2 to 4, or a 5 to 6."""
    return lambda faces, sides: {1: 1, 2: 3, 5: 2} if sides == 6 and first <= len(faces) <= last else {}


def assert_tells(fight, action, chances):
    shown = {}
    for warning in warned(fight, action):
        figure, harm = re.fullmatch(r"(will|\d+% to) (.+)", warning).groups()
        shown[harm] = "100%" if figure == "will" else figure.removesuffix(" to")
    assert shown == {harm: percent(chances[harm]) for harm in shown}
    graver = 0
    for harm, chance in chances.items():
        assert (harm in shown) == (chance > graver + 1e-4), harm
        graver = max(graver, chance)
    melts = chances["melt down"]
    assert ("melt down" in shown) == bool(melts) == bool(asked(fight, action))
    assert not melts or f"starts a meltdown is {percent(melts)}." in asked(fight, action)


@pytest.mark.parametrize(
    ("stress", "heat", "overcharges"), [(4, 6, 0), (3, 6, 0), (2, 6, 0), (1, 4, 1), (2, 6, 3), (2, 1, 3)]
)
def test_an_overcharge_gives_the_chances_that_every_roll_adds_up_to(stress, heat, overcharges):
    fight = Hangar(mech(heat=heat, overcharges=overcharges), foe())
    fight["A"].stress = stress
    assert_tells(fight, act.Overcharge(), outcomes(fight, act.Overcharge(), by_row(overcharges > 0)))


def test_the_chance_of_a_meltdown_counts_a_shunt_that_impairs_the_next_check():
    fight = Hangar(mech(system({"type": "extra"}, heat_self=7), heat=6), foe())
    assert_tells(fight, act.Activate(gear=0), outcomes(fight, act.Activate(gear=0), by_row(0, 2)))


@pytest.mark.parametrize("resists", [[], ["heat"]])
@pytest.mark.parametrize("tags", [{"heat_self": 2}, {"heat_dice": "2d3"}])
def test_a_weapon_or_system_that_heats_the_last_stress_says_so_and_asks(tags, resists):
    gear = (weapon(tags=tags), system({"type": "extra"}, **tags), trait(damage={"resists": resists}))
    fight = Hangar(mech(*gear, heat=5 if "heat_self" in tags else 4), foe())
    fight["A"].stress = 1
    for action in (shoot(), act.Activate(gear=1)):
        assert_tells(fight, action, outcomes(fight, action))


@pytest.mark.parametrize("heat", [5, 6])
def test_overkill_counts_towards_a_meltdown(heat):
    fight = Hangar(mech(weapon("1d6", tags={"overkill": True}), heat=heat), foe())
    fight["A"].stress = 1
    rolls = outcomes(fight, shoot(), lambda _, sides: {1: 1, 2: 5} if sides == 6 else {1: 9, 10: 10, 20: 1})
    assert_tells(fight, shoot(), rolls)
    fight["A"].heat = 0
    assert (warned(fight, shoot()), asked(fight, shoot())) == ([], "")


def test_an_overwatch_that_melts_the_reactor_down_asks_first():
    gun = weapon(tags={"heat_self": 1})
    fight = Hangar(mech(gun, heat=6, overwatch=Habit.ASK), foe(at="0506"), first="1").do(move("0508"))
    fight["A"].stress = 1
    assert "meltdown is 100%" in asked(fight, shoot())
    assert not asked(fight, shoot(slot=7))
    assert fight.do(shoot(), 1, 1)["A"].meltdown


def test_always_overwatch_asks_before_a_shot_that_risks_a_meltdown():
    def provoked(stress, *rolls):
        gun = weapon(tags={"heat_self": 1})
        fight = Hangar(mech(gun, heat=6, overwatch=Habit.ALWAYS), foe(at="0506"), first="1")
        fight["A"].stress = stress
        return fight.do(move("0508"), *rolls)

    assert "meltdown is 100%" in asked(provoked(1), shoot())
    assert provoked(4, 1, 1, 6).asked is None


def test_an_overwatch_holds_back_a_second_weapon_that_risks_a_meltdown():
    mount = weapon(size="main"), weapon(name="Hot", size="auxiliary", tags={"heat_self": 1})
    for stress, rolls in ((1, (1, 1)), (4, (1, 1, 1, 1, 6))):
        fight = Hangar(mech(mount, heat=6, overwatch=Habit.ALWAYS), foe(at="0506"), first="1")
        fight["A"].stress = stress
        assert not fight.do(move("0508"), *rolls)["A"].meltdown


def test_a_flight_that_melts_the_reactor_down_asks_first():
    fight, flight = Hangar(mech("ms_type_i_flight_system", heat=5), foe()), move("0503", gait="fly")
    fight["A"].stress = 1
    assert warned(fight, flight) == ["will melt down", "flight adds heat"]
    assert "meltdown is 100%" in asked(fight, flight)
    assert fight.do(flight).end(20)["A"].meltdown


def burnt(*gear, hp, stress, habit=Habit.ASK, rolls=()):
    torch = weapon(damage=[{"kind": "kinetic", "amount": 2}, {"kind": "heat", "amount": 2}])
    fight = Hangar(mech(*gear, brace=habit, heat=5), foe(torch), first="1")
    fight["A"].hp, fight["A"].stress = hp, stress
    return fight.do(shoot("A"), 15, *rolls)


def test_asking_only_about_grave_hits_includes_one_that_risks_a_meltdown():
    assert "to melt down" in said(burnt(hp=10, stress=2, habit=Habit.GRAVE))
    assert burnt(hp=10, stress=4, habit=Habit.GRAVE, rolls=[6]).asked is None


def test_a_brace_that_prevents_a_meltdown_says_so_and_is_blue():
    fight = burnt(hp=1, stress=1)
    assert "which **costs 1 Structure and melts it down**" in said(fight)
    assert "1 heat, which costs 1 Structure." in said(fight)
    assert blue(fight).label == "Brace: take 1"
    bare, braced = (deepcopy(fight).do(answer, 6)["A"] for answer in (act.Decline(), act.Brace()))
    assert (bare.structure, bool(bare.meltdown), braced.structure, braced.meltdown) == (3, True, 3, None)


def test_a_brace_gives_the_chance_of_the_meltdown_that_it_prevents():
    fight = burnt(hp=10, stress=2)
    melts = outcomes(fight, act.Decline(), by_row(0))["melt down"]
    assert f"**overheats it, {percent(melts)} to melt down**" in said(fight)


def test_a_hit_that_vents_the_heat_is_not_said_to_overheat():
    fight = burnt(trait(on="structure lost", do={"type": "restore", "what": "heat"}), hp=1, stress=1)
    assert "**costs 1 Structure**" in said(fight)
    assert fight.do(act.Decline(), 6)["A"].stress == 1


def test_a_brace_says_that_it_costs_reactions():
    fight = Hangar(mech(weapon(), brace=Habit.ASK, overwatch=Habit.ASK), foe(weapon(), at="0506"), first="1")
    assert "cannot react" in said(fight.do(shoot("A"), 20, 1))
    assert fight.do(act.Brace()).has("A", Status.BRACED)
    assert fight.do(move("0508")).asked is None


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("free", ["", "overcharge", "surge"])
@pytest.mark.parametrize("step", [move("0506"), move("0504"), boost("0506"), boost("0504")])
def test_a_step_says_that_it_ends_hidden_exactly_when_it_does(ruleset, free, step):
    fight = Hangar(mech(), foe(at="0520"), ruleset=ruleset, ground={"0505": "*", "0506": "*"})
    fight.give("A", Status.HIDDEN, *[Status.SURGING] * (free == "surge"))
    if free == "overcharge":
        fight.do(act.Overcharge())
    assert fight.has("A", Status.HIDDEN)
    assert ("ends Hidden" in warned(fight, step)) == (not fight.do(step).has("A", Status.HIDDEN))


def test_a_meltdown_is_not_called_a_certain_loss_because_a_win_stops_it():
    fight = Hangar(mech(weapon(30)), foe())
    assert asked(fight, act.SelfDestruct()).startswith("Unless you win first")
    assert fight.do(act.SelfDestruct()).do(shoot(), 15).field.result.winner is Side.PARTY


def test_every_action_says_that_it_rules_out_ordnance_exactly_when_it_does():
    gear = ("mw_anti_materiel_rifle", weapon(), "ms_pattern_b_hex_charges", system({"type": "extra"}))
    fight = Hangar(mech(*gear), foe()).give("A", Status.INVISIBLE)
    assert "no Ordnance after it" in control(fight, "Hide").description
    kinds = {
        (action.type, getattr(action, "gear", None), getattr(action, "weapon", None)): action
        for action in fight.choices()
        if isinstance(action, act.UnitAction) and action.type != "prepare" and getattr(action, "weapon", 1)
    }
    assert {kind for kind, _, _ in kinds} >= {"hide", "activate", "barrage", "overcharge", "stabilize"}
    for action in kinds.values():
        after = LANCER.apply(fight.state, 0, action, SeededDice("ordnance")).state
        view = LANCER.view(after, 0)
        shots = (shoot(), act.Fire(weapon=0, target="1"))
        can_fire = any(is_legal(view, view.unit("A"), shot) for shot in shots)
        assert ("no Ordnance after it" in warned(fight, action)) == (not can_fire), action


HERE, THERE, FAR = zone("0404", "0606"), zone("0409", "0611"), zone("1020", "1121")


@pytest.mark.parametrize(
    ("settings", "is_lost"),
    [
        ({}, True),
        ({"sitrep": "gauntlet", "zones": (HERE,)}, False),
        ({"sitrep": "gauntlet", "zones": (FAR,)}, True),
        ({"sitrep": "holdout", "zones": (HERE,)}, False),
        ({"sitrep": "holdout", "zones": (THERE,)}, True),
        ({"sitrep": "control", "zones": (HERE, FAR)}, False),
        ({"sitrep": "control", "zones": (HERE, THERE)}, False),
        ({"sitrep": "control", "zones": (THERE, FAR)}, True),
        ({"sitrep": "recon", "zones": (THERE, FAR), "true_zone": 1}, True),
        ({"sitrep": "recon", "zones": (HERE, FAR), "true_zone": 0}, False),
        ({"sitrep": "escort", "zones": (HERE,), "objective": "0504"}, False),
        ({"sitrep": "escort", "zones": (FAR,), "objective": "0504"}, True),
    ],
)
def test_end_turn_asks_first_exactly_when_time_runs_out_on_a_loss(settings, is_lost):
    fight = Hangar(mech(), foe(), objective("0504") * ("objective" in settings), **settings)
    assert not asked(fight, act.EndTurn())
    fight.field.round = fight.field.last_round
    assert ("you lose when the round ends" in asked(fight, act.EndTurn())) == is_lost
    assert (fight.turn_of("A").field.result.ending is Ending.OBJECTIVE_FAILED) == is_lost


def test_end_turn_does_not_ask_while_an_ally_has_a_turn_to_come():
    fight = Hangar(mech(), mech(key="B", at="0101"), foe())
    fight.field.round = fight.field.last_round
    assert not asked(fight, act.EndTurn())
    assert asked(fight.turn_of("B"), act.EndTurn())


@pytest.mark.parametrize("true_zone", [0, 1])
def test_end_turn_gives_away_no_true_zone_and_goes_by_the_surveys(true_zone):
    fight = Hangar(mech(), foe(), sitrep="recon", zones=(HERE, FAR), true_zone=true_zone)
    fight.field.round = fight.field.last_round
    assert not asked(fight, act.EndTurn())
    assert bool(asked(fight.do(act.Survey()), act.EndTurn())) == bool(true_zone)


def test_end_turn_asks_first_when_the_last_mech_would_melt_down():
    fight = Hangar(mech(), foe()).do(act.SelfDestruct())
    assert not asked(fight, act.EndTurn())
    assert "melts down as this turn ends" in asked(fight.turn_of("A"), act.EndTurn())
    assert fight.end().field.result.ending is Ending.DEFEATED
