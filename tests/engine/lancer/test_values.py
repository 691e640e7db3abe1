"""The plain classes and the shortcuts that keep a click cheap."""

import pytest
from pydantic import ValidationError

from engine.core.frozen import replace
from engine.lancer import actions as act
from engine.lancer.affording import is_beyond_the_turn
from engine.lancer.choices import KINDS
from engine.lancer.rules.action_table import is_legal
from engine.lancer.state import State
from engine.lancer.units import Gear
from engine.lancer.values import cached_by_identity, differences, field_of
from tests.support.hangar import Hangar, foe, mech, trait, weapon


def test_a_copy_has_its_changes_and_leaves_the_original_alone():
    old = Gear("gun", mount=1)
    new = replace(old, ready=False)
    assert (new, old) == (Gear("gun", mount=1, ready=False), Gear("gun", mount=1))
    assert differences(old, new) == {"ready": True}
    with pytest.raises(AttributeError):
        replace(old, redy=False)


@pytest.mark.parametrize(("old", "new"), [('"hp":', '"hq":1,"hp":'), ('"ready":true', '"ready":"often"')])
def test_a_saved_unit_and_its_gear_are_still_checked_as_they_are_read(old, new):
    state = Hangar(mech(weapon()), foe()).state
    head, units, rest = state.model_dump_json().partition('"units":')
    assert State.model_validate_json(head + units + rest) == state
    with pytest.raises(ValidationError):
        State.model_validate_json(head + units + rest.replace(old, new, 1))


def test_a_cache_by_identity_tells_equal_things_apart_and_is_bounded():
    seen = []
    note = cached_by_identity(2)(seen.append)
    first, twin, third = [], [], []
    for each in (first, first, twin, first, third, first):
        note(each)
    assert list(map(id, seen)) == list(map(id, (first, twin, third, first)))


def test_a_field_that_an_action_lacks_is_none():
    assert [field_of(each, "target") for each in (act.Scan(target="1"), act.Hide(), None)] == [
        "1",
        None,
        None,
    ]


@pytest.mark.parametrize("free", [(), ("tech",), ("cool",), ("ram",), ("hide",)])
@pytest.mark.parametrize(("quick", "extra"), [(0, 0), (0, 1), (1, 0), (2, 0)])
def test_no_kind_that_is_passed_over_for_its_cost_has_a_legal_action(free, quick, extra):
    fight = Hangar(mech(weapon(), *[trait(free=free)] if free else [], at="0505"), foe(at="0506"))
    fight.field.turn.quick, fight.field.turn.extra = quick, extra
    situation, unit = fight.situation, fight["A"]
    passed_over = [kind for kind in KINDS if is_beyond_the_turn(situation, unit, kind)]
    assert bool(passed_over) == (quick < 2)
    assert not [
        a for kind in passed_over for a in KINDS[kind](situation, unit) if is_legal(situation, unit, a)
    ]
