"""What carries from fight to fight, and from mission to mission."""

from contextlib import nullcontext

import pytest

from engine.core.contract import IllegalAction
from engine.core.dice import ScriptedDice, SeededDice
from engine.core.frozen import replace
from engine.lancer import actions as act
from engine.lancer.campaign import downtime, party, planning, progress, skills
from engine.lancer.campaign.reserves import given
from engine.lancer.campaign.state import MOST_ENTRIES, Campaign, PlannedFight, Stage
from engine.lancer.content.catalogue import armoury
from engine.lancer.game import LANCER
from engine.lancer.options import Difficulty
from engine.lancer.state import Question, Result
from engine.lancer.vocabulary import Ending, Fate
from tests.support.campaign import at_mission, decided, started

GRENADES, CORE, TOUGHER = "ms_pattern_b_hex_charges", "everest_core", "ms_personalizations"


def gear(state, key, unit="A"):
    return next(each for each in state.kits[unit] if each.item == key)


def battered(state, unit="A", **harm):
    changes = {GRENADES: {"charges": 1}, CORE: {"ready": False}, TOUGHER: {"destroyed": True}}
    state.kits[unit] = tuple(replace(each, **changes.get(each.item, {})) for each in state.kits[unit])
    for name, value in {"hp": 3, "structure": 2, "repairs": 4, "heat": 5, "overcharges": 2, **harm}.items():
        setattr(state.field.units[unit], name, value)
    return state


def stored(campaign):
    return Campaign.model_validate_json(campaign.model_dump_json())


def test_damage_repairs_limited_uses_and_core_power_carry_into_a_rest():
    campaign = at_mission("toll")
    first = started(campaign)
    most_hp = first.field.units["A"].stats.hp
    second = started(stored(decided(campaign, battered(first))))
    mech = second.field.units["A"]
    assert (mech.hp, mech.structure, mech.repairs, mech.overcharges, mech.heat) == (3, 2, 4, 2, 0)
    assert (gear(second, GRENADES).charges, gear(second, CORE).ready) == (1, False)
    assert (gear(second, TOUGHER).destroyed, mech.stats.hp) == (True, most_hp - 2)
    assert second.field.prompt.question is Question.REST
    repaired = LANCER.apply(second, 0, act.Repair(what="hp"), SeededDice("rest")).state
    fighting = LANCER.apply(repaired, 0, act.Ready(), SeededDice("rest")).state
    assert (fighting.field.round, fighting.field.units["A"].repairs) == (1, 3)


def test_on_easy_there_is_a_full_repair_between_fights():
    campaign = at_mission("toll").changed(difficulty=Difficulty.EASY)
    second = started(decided(campaign, battered(started(campaign))))
    assert (second.field.units["A"].structure, gear(second, CORE).ready) == (4, True)


def test_a_wreck_stays_its_own_pilots_when_someone_leaves():
    campaign = at_mission("toll", 3)
    first = started(campaign)
    first.field.units["B"].fate = Fate.WRECKED
    second = started(party.leave(decided(campaign, first), -1))
    assert [(mech.name, mech.fate) for mech in second.field.mechs()] == [
        ("Cleaver", Fate.WRECKED),
        ("Longshot", None),
    ]


def test_a_mech_too_small_to_leave_a_wreck_can_be_rebuilt():
    campaign = at_mission("toll", 2)
    second = started(decided(campaign, battered(started(campaign), fate=Fate.DESTROYED)))
    rebuilt = LANCER.apply(second, 0, act.Repair(what="wreck", target="A"), SeededDice("rest")).state
    assert (rebuilt.field.units["A"].fate, rebuilt.field.units["A"].structure) == (None, 1)


@pytest.mark.parametrize(
    ("unit", "harm", "difficulty", "may_start"),
    [
        ("A", {"fate": Fate.VAPORIZED}, Difficulty.STANDARD, False),
        ("A", {"fate": Fate.VAPORIZED}, Difficulty.EASY, True),
        ("A", {"fate": Fate.WRECKED, "repairs": 3}, Difficulty.STANDARD, False),
        ("A", {"fate": Fate.WRECKED, "repairs": 4}, Difficulty.STANDARD, True),
        ("a", {"fate": Fate.KILLED}, Difficulty.EASY, False),
    ],
)
def test_a_fight_cannot_start_if_the_only_working_mech_sits_out(unit, harm, difficulty, may_start):
    campaign = at_mission("toll", 2).changed(difficulty=difficulty)
    campaign = decided(campaign, battered(started(campaign), unit, **harm))
    progress.require_ready(campaign)
    alone = campaign.with_pilot(campaign.pilots[1].changed(sits_out=True))
    with nullcontext() if may_start else pytest.raises(IllegalAction, match="a mech that can fight"):
        progress.require_ready(alone)


def test_resigning_does_not_save_reserves_for_another_mission():
    campaign = at_mission("toll", 2)
    campaign = campaign.with_pilot(given(campaign.pilots[0], ["bombardment"]))
    pilot = decided(campaign, battered(started(campaign), fate=Fate.WITHDRAWN)).pilots[0]
    assert (pilot.reserves, pilot.packed, pilot.wear) == ((), ("bombardment",), None)


def test_a_fight_counts_at_the_difficulty_that_it_began_with():
    state = started(at_mission("toll").changed(difficulty=Difficulty.EASY))
    assert decided(at_mission("toll").changed(difficulty=Difficulty.HARD), state).easiest is Difficulty.EASY


def test_a_drawn_fight_is_told_as_drawn_and_fails_the_mission():
    campaign = at_mission("toll")
    state = started(campaign)
    state.field.result = Result(ending=Ending.TIED, winner=None)
    after = progress.after_fight(progress.set_out(campaign, 1), 1, state)
    assert any(entry.text.startswith("The party drew ") for entry in after.journal)
    assert not after.flown[0].won


def test_a_guest_flies_at_the_partys_level_whatever_the_enemys_tier():
    state = started(at_mission("leg", level=3))
    joined = LANCER.apply(state, 0, act.Admit(), SeededDice("guest")).state
    assert (state.field.terms.tier, [mech.stats.grit for mech in joined.field.mechs()]) == (2, [2, 2])
    with pytest.raises(IllegalAction, match="level 4, and this campaign's party is of level 3"):
        LANCER.apply(state, 0, act.Admit(build=armoury().builds[0].promoted(4)), SeededDice("guest"))


def test_leaving_and_joining_again_repairs_nothing():
    campaign = at_mission("toll")
    campaign = decided(campaign, battered(started(campaign)))
    assert started(party.join(party.leave(campaign, -1), -1, "Back")).field.units["A"].structure == 2


@pytest.mark.parametrize("won", [True, False])
def test_a_mission_won_or_lost_brings_a_full_repair_and_a_level(won):
    campaign = at_mission("leg")
    after = decided(campaign, battered(started(campaign)), won=won)
    assert (after.stage, after.level, after.pilots[0].wear) == (Stage.DOWNTIME, 1, None)
    assert [each.won for each in after.flown] == [won]


def test_only_the_awaited_table_counts_and_only_once():
    campaign = at_mission("toll")
    state = started(campaign)
    waiting = progress.set_out(campaign, 5)
    assert progress.after_fight(waiting, 4, state) is waiting
    counted = decided(campaign, state)
    assert progress.after_fight(counted, 1, state) is counted


def test_reserves_last_for_a_whole_mission_and_no_longer():
    campaign = at_mission("toll")
    plain = started(campaign).field.units["A"].repairs
    campaign = campaign.with_pilot(given(campaign.pilots[0], ["repairs"]))
    for _ in range(2):
        state = started(campaign)
        assert state.field.units["A"].stats.repair_cap == plain + 2
        campaign = decided(campaign, state)
    assert (campaign.pilots[0].reserves, campaign.pilots[0].packed) == ((), None)


def test_a_mech_cannot_be_changed_in_mid_mission_or_be_above_the_party():
    campaign, cleaver = at_mission("toll"), party.starters()[1]
    with pytest.raises(IllegalAction, match="level 1, and the party is of level 0"):
        party.fly(campaign, -1, cleaver.promoted(1))
    with pytest.raises(IllegalAction, match="out on a mission"):
        party.fly(decided(campaign, started(campaign)), -1, cleaver)


def test_a_person_takes_a_computers_place_in_a_full_party():
    campaign = party.join(at_mission("leg", 5), 42, "Ada")
    assert [pilot.id for pilot in campaign.pilots] == [-1, -2, -3, -4, 42]


@pytest.mark.parametrize(("die", "count"), [(7, 1), (8, 1), (17, 1), (18, 2)])
def test_downtime_gives_by_the_roll_and_comes_once(die, count):
    campaign = downtime.take(
        at_mission("leg").changed(stage=Stage.DOWNTIME), -1, "scrounge", ScriptedDice([die])
    )
    assert (len(campaign.pilots[0].reserves), "ammo" in campaign.pilots[0].reserves) == (count, die < 8)
    with pytest.raises(IllegalAction, match="have had this downtime"):
        downtime.take(campaign, -1, "focus", ScriptedDice([]))


@pytest.mark.parametrize(
    ("stakes", "accuracy", "dice", "result"),
    [
        ("normal", 0, [8], "10 (8 + 2) on a check with Hack or Fix: a success."),
        ("normal", -2, [12, 2, 5], "9 (12 + 2 - 5) on a check with Hack or Fix: a failure."),
        ("risky", 0, [17], "a success, at a cost."),
        ("heroic", 0, [17], "a failure."),
        ("heroic", 1, [17, 1], "a success."),
    ],
)
def test_a_check_adds_its_trigger_and_the_highest_d6(stakes, accuracy, dice, result):
    campaign = skills.make_check(at_mission("leg"), -1, "hack", stakes, accuracy, "", ScriptedDice(dice))
    assert campaign.journal[-1].text.endswith(result)


def test_the_chance_of_a_check_counts_its_difficulty():
    assert (skills.chance(2), skills.chance(2, difficult=True)) == (0.65, 0.475)


def test_a_new_pilot_has_four_triggers_and_each_level_adds_a_rank_up_to_three():
    campaign = at_mission("leg", 2)
    first, second = campaign.pilots
    assert [*first.triggers.values()] == [1] * 4
    assert not first.triggers.keys() & second.triggers.keys()
    with pytest.raises(IllegalAction, match="any higher"):
        skills.raised(campaign, first.changed(triggers={"hack": 1}), "hack")
    veteran = skills.as_suggested(campaign.changed(level=12), first)
    assert (sum(veteran.triggers.values()), max(veteran.triggers.values())) == (16, 3)


def test_a_plan_keeps_the_fights_that_have_begun():
    campaign = Campaign(name="Ours")
    for number, title in ((None, "A"), (1, "B"), (2, "C")):
        campaign = planning.add_fight(campaign, number, PlannedFight(encounter=title, title=title))
    assert [each.title for each in planning.bring_forward(campaign, 2).plan] == ["C", "A"]
    underway = progress.go_on(campaign).changed(fight=1)
    for change, reason in (
        (lambda: planning.remove_fight(underway, 1, 0), "has begun"),
        (lambda: planning.remove_fight(underway, 1, 1), "needs a fight to come"),
        (lambda: planning.bring_forward(underway, 2), "any sooner"),
        (lambda: planning.mission_numbered(underway, 9), "no mission 9"),
    ):
        with pytest.raises(IllegalAction, match=reason):
            change()
    assert len(planning.remove_fight(underway, 2, 0).plan) == 1


def test_the_journal_keeps_its_latest_entries():
    campaign = Campaign(name="Ours")
    for number in range(MOST_ENTRIES + 1):
        campaign = campaign.noting("", str(number))
    assert (len(campaign.journal), campaign.journal[0].text) == (MOST_ENTRIES, "1")
