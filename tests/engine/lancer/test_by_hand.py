"""Effects that a player applies for a manual item, or a game master for anything."""

import pytest

from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.vocabulary import Status
from tests.support.hangar import H, Hangar, foe, mech, shoot, system, weapon

ODD = system(ability={"manual": True}, limited=2).model_copy(update={"manual": True})


def fight(**fields):
    return Hangar(mech(weapon(tags={"loading": True}), ODD, save=12, **fields), foe(weapon(name="Theirs")))


def hand(what, target="1", **how):
    return act.ByHand(what=what, target=target, **{"unit": "A", "gear": 1} | how)


def test_a_player_needs_a_manual_item_of_their_own_and_a_game_master_none():
    t = fight().refuses(hand("damage", amount=3, gear=0), "apply all of Gun")
    t.refuses(hand("damage", amount=3, gear=None), "manual item of yours").refuses(
        hand("damage", amount=3, unit="1"), "of yours"
    )
    assert t.edit(hand("damage", amount="2d6", unit=None, gear=None), 2, 5)["1"].hp == 23


def test_an_items_action_is_paid_for_with_its_effect_and_not_without_it():
    t = fight().refuses(hand("damage", use=0), "needs an amount")
    assert (t.field.turn.quick, t.gear("A", 1).charges) == (2, 2)
    t.do(hand("damage", amount=3, kind="heat", use=0))
    assert (t.field.turn.quick, t.gear("A", 1).charges, t["1"].heat) == (1, 1, 3)
    t.turn_of("1").refuses(hand("damage", amount=3, use=0), "your own turn", seat=0)


def test_accuracy_is_for_the_next_roll_unless_it_has_a_duration():
    t = fight().do(hand("accuracy", "A", number=2))
    assert t.do(shoot(), 1, 1, 1).attack.roll.accuracy == 2
    assert t.do(act.Invade(target="1"), 1).attack.roll.accuracy == 0
    t.do(hand("accuracy", number=-1, until="end of their next turn")).turn_of("1")
    assert [t.do(each, 1, 1).attack.roll.accuracy for each in (shoot("A"), act.Invade(target="A"))] == [
        -1,
        -1,
    ]
    assert not t.end()["1"].effects


def test_bonus_damage_waits_for_a_hit():
    t = fight().do(hand("bonus", "A", amount="1d6+2")).do(shoot(), 1).do(act.Reload()).turn_of("A")
    assert (t.do(shoot(), 15, 5)["1"].hp, t["A"].effects) == (19, ())


@pytest.mark.parametrize(("d20", "hp", "spot", "prone"), [(11, 24, "0512", True), (12, 27, "0510", False)])
def test_a_save_is_against_the_owners_target_and_a_pass_takes_only_half_the_damage(d20, hp, spot, prone):
    t = fight().do(hand("save", skill="hull", amount=6, status="prone", number=2), d20)
    assert (t["1"].hp, t["1"].hex, t.has("1", Status.PRONE)) == (hp, H(spot), prone)


def test_a_condition_lasts_as_long_as_it_is_told_to():
    t = fight().do(hand("condition", status="slowed", until="end of your next turn")).turn_of("A")
    assert (t.has("1", Status.SLOWED), t.end().has("1", Status.SLOWED)) == (True, False)
    t.refuses(hand("condition", status="engaged"), "follows from", seat=0)


def test_a_negative_push_pulls():
    assert fight().do(hand("push", number=-9))["1"].hex == H("0506")


def test_a_counter_is_kept_by_name_until_it_comes_to_nothing():
    t = (
        fight()
        .do(hand("counter", "A", name="Souls", number=3))
        .do(hand("counter", "A", name="Souls", number=-1))
    )
    assert t["A"].counters == (("Souls", 2),)
    assert t.do(hand("counter", "A", name="Souls", number=-5))["A"].counters == ()


def test_one_item_is_reloaded_or_mended_and_an_enemys_stays_secret():
    t = fight().refuses(hand("reload", "A", item=0), "does not need").do(shoot(), 1)
    assert t.do(hand("reload", "A", item=0)).gear("A").ready
    t.do(act.Claim(), seat=1).do(act.Inflict(target="A", amount=10), 3, 1, seat=1)
    assert (t.gear("A").destroyed, t.do(hand("mend", "A", item=0)).gear("A").destroyed) == (True, False)
    for slot in (0, 9):
        t.refuses(hand("mend", item=slot), "do not know")


def test_a_game_master_who_flies_a_mech_cannot_probe_an_enemys_gear():
    t = fight().do(act.Claim(), seat=0)
    for slot in (0, 9):
        t.refuses(hand("mend", item=slot, unit=None, gear=None), "do not know", seat=0)
    t = fight().do(act.Claim(), seat=1)
    t.refuses(hand("mend", item=0, unit=None, gear=None), "Theirs does not need", seat=1)


def test_a_player_takes_back_only_their_own_last_effect():
    t = fight().do(hand("accuracy", "A", number=1)).do(act.Revert())
    assert (t["A"].effects, t.told(ev.Edited)[0].tool) == ((), None)
    t.edit(hand("damage", amount=1, gear=None)).refuses(act.Revert(), "Only the game master", seat=0)
