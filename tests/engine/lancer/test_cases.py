"""The core book's items, each against its cases."""

import pytest

from engine.lancer.cases.format import Case
from engine.lancer.cases.proof import faults_of
from engine.lancer.content.abilities.conditions import UnitTest
from engine.lancer.vocabulary import Status
from tests.support.cases import cases_by_item, faults, items
from tests.support.hangar import trait


@pytest.mark.parametrize("key", [key for key, item in items().items() if not item.narrative])
def test_an_items_cases_pass_and_need_each_of_its_abilities(key):
    assert not faults(key)


def test_every_item_says_what_it_does_and_none_is_manual():
    assert [key for key, item in items().items() if item.manual or not item.text] == []


def test_a_narrative_item_has_no_rules():
    assert [key for key, item in items().items() if item.narrative and item.has_rules] == []


def test_every_case_is_of_an_item():
    assert cases_by_item().keys() <= items().keys()


def test_every_name_that_a_condition_asks_for_is_some_status_effect_or_item():
    def asked(value):
        if isinstance(value, UnitTest):
            yield from (*value.has, *value.lacks, *value.has_yours, *value.lacks_yours)
        inner = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ()
        for each in dict(value).values() if hasattr(value, "model_fields_set") else inner:
            yield from asked(each)

    known = {*Status, *(name for item in items().values() for name in (item.name, *item.effects))}
    assert set(asked(items())) - known == set()


@pytest.mark.parametrize(
    ("hp", "edge", "fault"), [(26, 1, None), (26, 0, "pass without ability 1"), (25, 1, "should be 25")]
)
def test_a_case_proves_an_item_only_if_it_passes_and_would_not_without_it(hp, edge, fault):
    line = {"do": "skirmish", "weapon": "gun", "target": "1", "dice": 10 - edge, "expect": {"1": {"hp": hp}}}
    case = Case(item="keen", name="Keen", units={"A": {"gear": ["gun"]}}, script=[line])
    found = faults_of("keen", [case], {"keen": trait(attacks={"edge": 1})})
    assert [fault in each for each in found] == ([True] if fault else [])
