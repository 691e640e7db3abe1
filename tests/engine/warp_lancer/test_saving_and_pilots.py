import pytest

from engine.core.match import Match
from engine.core.simulation import play_out
from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import Options
from engine.warp_lancer.choices import fly_on
from engine.warp_lancer.game import WARP_LANCER
from engine.warp_lancer.load_out import effects
from engine.warp_lancer.state import Phase
from tests.support.voyage import Table, event


def after_an_event(row, *, saving=True):
    """The ship left its last Upkeep with 6 Shards."""
    table = Table().having(shards=6).act(do.SetOrders(upkeep="lit")).in_upkeep()
    table.with_cards(beacons=dict.fromkeys(table.run.cards.beacons, event(row)))
    return table.act(fly_on(table.run) if saving else do.Proceed()).act(do.Engage(), 3)


@pytest.mark.parametrize(
    ("row", "stops"),
    [({}, False), ({"reward": {"shards": 3}}, False), ({"reward": {"shards": 4}}, True), ({"loot": 1}, True)],
)
def test_upkeep_does_not_ask_again_about_shards_that_are_being_saved(row, stops):
    assert (after_an_event(row).run.phase is Phase.UPKEEP) == stops


def test_upkeep_asks_again_once_the_savings_are_spent_and_earned_back():
    table = after_an_event({"cost": {"shards": 4}}).having(shards=9)
    assert table.act(do.Engage(), 3).run.phase is Phase.UPKEEP


def test_a_plain_proceed_as_older_records_have_it_still_stops_at_the_next_upkeep():
    assert after_an_event({}, saving=False).run.phase is Phase.UPKEEP


def test_a_ship_with_no_pilot_has_no_ability_or_bonus_and_the_same_voyage_ahead():
    alone, flown = (Match.start(WARP_LANCER, Options(pilot=key), 1, "a")[0] for key in ("none", "okoro"))
    assert (alone.view(0).shards, flown.view(0).shards) == (4, 6)
    assert effects(flown.view(0)) - effects(alone.view(0)) == {"repair": 1}
    assert alone.state.decks == flown.state.decks
    *_, (last, _) = play_out(WARP_LANCER, Options(pilot="none"), ["hard"], "a")
    assert last.outcome
