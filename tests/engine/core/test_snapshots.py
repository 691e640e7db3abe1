import gc
import json
import weakref
from dataclasses import replace

import pytest

from engine.core import snapshots
from engine.core.match import Match
from engine.lancer.content.catalogue import armoury
from engine.lancer.game import LANCER
from engine.ultra_warrior.actions import SetShield
from engine.ultra_warrior.game import ULTRA_WARRIOR
from engine.ultra_warrior.scenarios import Options, scenario


def undoable(title="A duel ⚔️"):
    pack = scenario(1).model_copy(update={"title": title})
    match, _ = Match.start(ULTRA_WARRIOR, Options(pack=pack), 2, "seed")
    return match.act(0, SetShield(warrior="Lance", amount=7))[0]


def reloaded(match, text=None):
    return snapshots.load(match.game, text or snapshots.save(match), match.game.content(match.state))


def test_a_save_is_json_that_leaves_out_its_content_even_with_a_checkpoint():
    match = undoable()
    text = snapshots.save(match)
    assert json.loads(text)["state"]["field"]["scenario"] is None
    assert '"briefing"' not in text
    assert reloaded(match).state.field.scenario.title == "A duel ⚔️"
    assert reloaded(match).undo(0) == match.undo(0)


def test_tables_with_the_same_content_share_one_copy():
    match = undoable()
    loaded = reloaded(match)
    assert loaded.state.field.scenario is loaded.checkpoint.state.field.scenario is match.state.field.scenario
    one, other = (Match.start(LANCER, LANCER.options_type(), 2, seed)[0] for seed in "ab")
    assert (content := one.state.field.content) == other.state.field.content
    assert snapshots.load(LANCER, snapshots.save(other), content).state.field.content is content


def test_each_game_keeps_its_own_content_and_none_outlives_its_game():
    titles = [f"Duel {number}" for number in range(3)]
    matches = [reloaded(undoable(title)) for title in titles]
    first = weakref.ref(matches[0].state.field.scenario)
    assert first() is not None
    assert [match.state.field.scenario.title for match in matches] == titles
    matches.clear()
    gc.collect()
    assert first() is None


def test_a_saved_item_is_the_built_in_one_only_for_as_long_as_the_two_are_alike():
    match, _ = Match.start(LANCER, LANCER.options_type(), 2, "seed")
    kept, changed, *_ = (key for key in match.state.field.content.items if key in armoury().items)
    saved = LANCER.content(match.state).model_dump(mode="json")
    saved["items"][changed]["name"] = "As it was"
    content = LANCER.content_type.model_validate_json(json.dumps(saved))
    items = snapshots.load(LANCER, snapshots.save(match), content).state.field.content.items
    assert items[kept] is armoury().items[kept]
    assert items[changed].name == "As it was"


def test_a_checkpoint_with_other_content_keeps_it():
    match = replace(undoable("New"), checkpoint=undoable("Old").checkpoint)
    assert reloaded(match) == match


@pytest.mark.parametrize("layout", [{}, {"indent": 2, "sort_keys": True}])
def test_a_save_loads_however_its_json_is_laid_out(layout):
    match = undoable()
    assert reloaded(match, json.dumps(json.loads(snapshots.save(match)), **layout)) == match


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text.replace('"warriors"', '"warrior"'), r"state\.field\.warrior"),
        (lambda text: text.replace('"warriors":', ""), "Invalid JSON"),
        (lambda text: text.replace('"scenario":null,', ""), r"state\.field\.scenario"),
        (lambda text: text.replace('"format":2', '"format":1'), "format"),
        (lambda text: text[:900], "Invalid JSON"),
        (lambda text: text[:-9], "Invalid JSON"),
        (lambda text: "[]", "object"),
        (lambda text: "null", "object"),
    ],
)
def test_a_damaged_save_is_refused_with_its_cause(damage, cause):
    with pytest.raises(snapshots.UnreadableSnapshot, match=cause):
        reloaded(undoable(), damage(snapshots.save(undoable())))
