from engine.lancer import actions as act
from engine.lancer.foresight import revert_ends_fight
from engine.lancer.state import Question
from engine.lancer.vocabulary import Habit
from tests.support.hangar import Hangar, foe, hurt, mech, shoot, weapon


def with_only_an_added_enemy(**settings):
    t = Hangar(mech(weapon(30)), foe(), **settings).edit(act.Spawn(enemy="dummy", hex="0508"))
    return t.do(shoot(), 15)


def test_taking_back_the_last_enemy_is_foreseen_to_end_the_fight_and_changes_nothing():
    t = with_only_an_added_enemy()
    before = t.state.model_dump_json()
    assert revert_ends_fight(t.state, t.house)
    assert t.state.model_dump_json() == before
    assert t.edit(act.Revert()).field.result


def test_so_is_the_end_of_a_fight_that_a_rest_follows():
    t = with_only_an_added_enemy(fights=2)
    assert revert_ends_fight(t.state, t.house)


def test_so_is_an_end_that_waits_for_a_brace():
    t = Hangar(mech(weapon(30, name="Own"), brace=Habit.ASK), foe()).edit(
        act.Spawn(enemy="dummy", hex="0508")
    )
    t.do(shoot(), 15).turn_of("2").do(shoot("A"), 15)
    assert t.asked is Question.BRACE
    assert revert_ends_fight(t.state, t.house)


def test_taking_back_any_other_edit_needs_no_question():
    for amount in (1, 30):
        t = Hangar(mech(), foe()).edit(hurt("1", amount))
        assert not revert_ends_fight(t.state, t.house)
