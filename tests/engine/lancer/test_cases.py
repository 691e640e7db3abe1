import pytest

from engine.lancer.cases.proof import faults_of
from tests.support.cases import cases_by_item, items


@pytest.mark.parametrize("key", cases_by_item())
def test_an_items_cases_pass_and_need_each_of_its_abilities(key):
    assert not faults_of(key, cases_by_item()[key], items())
