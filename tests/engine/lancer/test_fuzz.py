"""Random legal play, mixed with everything that may be done at any moment."""

import random
from collections import Counter

import pytest

from engine.core.choices import pick_evenly
from engine.core.contract import IllegalAction, Resign
from engine.core.dice import SeededDice, Stream
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer.agenda import Walk
from engine.lancer.content.catalogue import bestiary
from engine.lancer.content.enemies import Template
from engine.lancer.game import LANCER
from engine.lancer.state import State
from engine.lancer.vocabulary import Fate, Habit, Harm, Kind, Reaction, Status, Track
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


def meddle(field, luck):
    target, spot = luck.choice(list(field.units)), luck.choice(Hex(5, 5).within(4))
    if field.prompt and luck.random() < 0.6:
        target = luck.choice([field.prompt.unit, field.prompt.other or field.prompt.unit])
    seat = luck.randrange(len(field.sides))
    if luck.random() < 0.02:
        return seat, Resign()
    if luck.random() < 0.1:
        habit = act.SetHabit(reaction=luck.choice(list(Reaction)), habit=luck.choice(list(Habit)))
        return seat, luck.choice([habit, act.Unprepare()])
    if field.master is None:
        return seat, act.Claim()
    return field.master, luck.choice(
        [
            act.Spawn(enemy="dummy", template=luck.choice(list(Template)), hex=spot),
            act.Remove(target=target),
            *[act.Inflict(target=target, kind=luck.choice(list(Harm)), amount=luck.randint(1, 22))] * 3,
            act.SetTrack(target=target, track=luck.choice(list(Track)), value=luck.randint(0, 4)),
            act.SetStatus(target=target, status=luck.choice(list(Status)), on=luck.random() < 0.7),
            act.Place(target=target, hex=spot),
            act.FullRepair(target=target),
            *[act.Revert()] * 4,
            act.StepDown(),
        ]
    )


def hold_invariants(state):
    field = state.field
    assert field.result or (field.awaited is not None and field.awaited not in field.forfeited)
    passing = {task.unit for task in state.agenda if isinstance(task, Walk)}
    headline = [unit for unit in field.present() if not unit.riding and unit.id not in passing]
    assert field.result or max(Counter(s for unit in headline for s in unit.spaces).values(), default=1) == 1
    for unit in field.units.values():
        stats = unit.stats
        if unit.fate:
            assert not any((unit.hp, unit.structure, unit.stress, unit.heat, unit.burn, unit.marks))
            assert not any((unit.aboard, unit.riding, unit.holds, unit.meltdown, unit.prepared))
            assert unit.hex is None or unit.fate is Fate.WRECKED
            continue
        assert 0 < unit.hp <= stats.hp or (unit.hp == 0 and unit.marked(Status.DOWN_AND_OUT))
        assert 0 < unit.structure <= stats.structure
        assert 0 <= unit.stress <= stats.stress
        assert 0 <= unit.heat <= stats.heat_cap
        assert 0 <= unit.repairs <= stats.repair_cap
        assert unit.seat not in field.forfeited or unit.kind not in (Kind.MECH, Kind.PILOT) or field.result
        if field.round:
            assert (unit.hex is None) == (unit.aboard is not None)
            assert not unit.aboard or field.units[unit.aboard].is_present
            assert not unit.riding or field.units[unit.riding].hex == unit.hex


def play(state, seed, steps):
    luck, dice = random.Random(seed), SeededDice(str(seed))
    for step in range(steps):
        field = state.field
        if field.result:
            break
        if luck.random() < (0.4 if field.prompt else 0.15):
            try:
                state = LANCER.apply(state, *meddle(field, luck), dice).state
            except IllegalAction:
                continue
        else:
            action = pick_evenly(LANCER.choices(LANCER.view(state, field.awaited)), Stream(dice, "player"))
            assert action is not None
            state = LANCER.apply(state, field.awaited, action, dice).state
        hold_invariants(state)
        if step % 25 == 0 or state.agenda:
            assert State.model_validate_json(state.model_dump_json()) == state
    return state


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
