import pytest

from bot.commands.warp_lancer import parsing
from tests.support.voyage import Table


@pytest.mark.parametrize(
    "text", ["weapon-control", "ｗｅａｐｏｎ－ｃｏｎｔｒｏｌ", "Ｗｅａｐｏｎ　Ｃｏｎｔｒｏｌ"]
)
def test_a_card_may_be_typed_in_full_width(text):
    assert parsing.card(Table().run, text) == "weapon-control"


def test_cards_whose_names_differ_only_in_their_marks_are_told_apart():
    table, names = Table(), {"engine": "ガン", "sensors": "カン"}
    loot = table.run.cards.loot
    table.with_cards(loot=loot | {key: loot[key].model_copy(update={"name": names[key]}) for key in names})
    assert [parsing.card(table.run, name) for name in names.values()] == list(names)
