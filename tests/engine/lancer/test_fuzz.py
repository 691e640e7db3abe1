"""Random legal play, mixed with everything that may be done at any moment."""

import random

import pytest

from engine.core.dice import SeededDice
from engine.core.hexes import Hex
from engine.lancer.abilities.asking import MOST_STEPS
from engine.lancer.content.catalogue import bestiary
from engine.lancer.content.enemies import Template
from engine.lancer.game import LANCER
from engine.lancer.vocabulary import Habit
from tests.support.fuzzing import at_close_quarters, play, play_to_the_end, random_fight
from tests.support.hangar import RULESETS, Hangar, foe, mech, objective, zone

LOADOUTS = (
    (("mw_pistol", "mw_tactical_knife"), "mw_mortar", "ms_pattern_b_hex_charges", "ms_expanded_compartment"),
    (
        "mw_shotgun",
        "mw_thermal_lance",
        "ms_turret_drones",
        "ms_comp_con_class_assistant_unit",
        "everest_core",
    ),
    ("mw_segment_knife", "ms_type_i_flight_system", "ms_personalizations", "ms_pattern_a_smoke_charges"),
)
STEPS = 120


def melee(seed, ruleset):
    """Everyone starts within reach of everyone, so that reactions come thick and fast."""
    luck = random.Random(seed)
    spots = [str(spot) for spot in luck.sample(Hex(5, 5).within(3), 19)]
    items = list(bestiary(1).items.values())
    habits = {"brace": Habit.ASK, "overwatch": Habit.ASK}
    party = [
        mech(*gear, key=key, at=spots.pop(), seat=seat, carries=["pg_light_a_c"], **habits)
        for seat, (key, gear) in enumerate(zip("ABC", LOADOUTS, strict=True))
    ]
    enemy = [
        foe(*luck.sample(items, 6), key=key, at=spots.pop(), hp=12, template=template, overwatch=Habit.ALWAYS)
        for key, template in zip("123", (Template.ELITE, Template.REGULAR, Template.GRUNT), strict=True)
    ]
    enemy.append(foe(*luck.sample(items, 6), key="4", at="0909", size=2, overwatch=Habit.ASK))
    cargo = [objective(spots.pop())] * (seed % 2)
    ground = dict(zip(spots, "!!!!^^*~=##", strict=False))
    sitrep = {"sitrep": "escort", "zones": (zone("0101", "0203"),)} if cargo else {}
    return Hangar(*party, *enemy, *cargo, ground=ground, ruleset=ruleset, fights=2, rounds=8, **sitrep).state


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("seed", range(10))
def test_no_mix_of_play_and_meddling_breaks_a_fight(seed, ruleset):
    play(melee(seed, ruleset), seed, STEPS)


@pytest.mark.parametrize("options", LANCER.variants(), ids=lambda options: options.mission)
def test_no_mix_of_play_and_meddling_breaks_a_mission(options):
    play(LANCER.start(options, 3, SeededDice(options.mission)).state, 1, STEPS // 3)


def test_an_action_leaves_the_state_that_it_was_given_untouched():
    state = melee(0, "core")
    saved = state.model_dump_json()
    play(state, 0, 30)
    assert state.model_dump_json() == saved


@pytest.mark.parametrize("seed", range(24))
def test_random_builds_fight_to_the_end_with_no_stuck_question_or_endless_chain(seed):
    assert play_to_the_end(at_close_quarters(random_fight(seed), seed), seed) < MOST_STEPS


@pytest.mark.parametrize("seed", range(100, 108))
def test_no_meddling_breaks_a_fight_of_random_builds(seed):
    play(at_close_quarters(random_fight(seed), seed), seed, STEPS)
