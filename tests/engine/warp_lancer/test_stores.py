import pytest

from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import standard_cards
from engine.warp_lancer.cards import Supply, Track
from engine.warp_lancer.state import Phase
from engine.warp_lancer.stores import basket_total, price, sale_price
from tests.support.voyage import Table, store

SHELF = ("sunspear", "bulwark")


def shopping(table: Table | None = None, shards: int = 20, **bonus: object) -> Table:
    table = (table or Table()).having(shards=shards)
    table.state.decks.loot = (*SHELF, "deep-ear")
    return table.exploring(store(2, **bonus))


def test_the_explore_die_sets_how_many_cards_are_for_sale() -> None:
    bazaar = Table().run.cards.beacons["bazaar"]
    assert [len(Table().exploring(bazaar, roll).run.shop.shelf) for roll in (1, 3, 6)] == [2, 3, 4]


def test_the_basket_costs_nothing_until_checkout_and_loot_goes_to_the_hold() -> None:
    table = shopping().act(do.PickLoot(card="sunspear")).act(do.PickSupply(supply=Supply.MISSILES, lots=2))
    due = price(table.run, "sunspear") + 2
    assert (table.run.shards, basket_total(table.run)) == (20, due)
    run = table.act(do.Checkout()).run
    assert (run.shards, run.hold, run.missiles, run.shop.shelf) == (20 - due, ("sunspear",), 12, ("bulwark",))
    table.refuses(do.Checkout(), "empty").refuses(do.Install(card="sunspear"), "Upkeep")


def test_leaving_pays_for_the_basket_and_discards_the_shelf() -> None:
    table = shopping().act(do.PickSupply(supply=Supply.WARPS, lots=1)).act(do.PickLoot(card="bulwark"))
    table.act(do.PickLoot(card="bulwark", count=0)).act(do.Proceed())
    assert (table.run.warps, table.run.shards, table.run.phase) == (4, 17, Phase.UPKEEP)
    assert table.state.decks.loot_discards == SHELF


def test_the_basket_holds_only_what_is_for_sale_affordable_and_has_room() -> None:
    table = shopping(shards=15).refuses(do.PickLoot(card="deep-ear"), "not for sale")
    table.refuses(do.PickSupply(supply=Supply.WARPS, lots=4), "no room").act(do.PickLoot(card="sunspear"))
    table.refuses(do.PickLoot(card="bulwark"), "you have 15").refuses(do.PickLoot(card="sunspear"), "already")


def test_repairs_stop_at_the_hull_limit() -> None:
    table = Table()
    table = shopping(table.having(hull=table.run.limit(Track.HULL) - 1))
    assert table.act(do.PickSupply(supply=Supply.HULL, lots=1)).act(do.Checkout()).run.room(Track.HULL) == 0


def test_cards_sell_for_half_rounded_down_and_cannot_be_bought_back() -> None:
    table = shopping(Table().holding("basic-launcher")).act(do.Sell(card="basic-launcher"))
    assert (table.run.cards.loot["basic-launcher"].cost, table.run.shards, table.run.hold) == (5, 22, ())
    table.refuses(do.PickLoot(card="basic-launcher"), "not for sale")


def test_selling_an_installed_system_frees_its_crystals_and_its_augment() -> None:
    run = shopping(Table().fitted(deflector=3, echo_coil=0)).act(do.Sell(card="deflector")).run
    assert (run.reserve, run.hold, run.new_crystals) == (11, ("echo-coil",), True)


@pytest.mark.parametrize("key", ["engine", "sensors"])
def test_core_systems_cannot_be_sold(key: str) -> None:
    shopping().refuses(do.Sell(card=key), "core system")


def test_missiles_sell_in_pairs_for_a_shard() -> None:
    table = shopping(Table().having(missiles=5)).refuses(do.SellMissiles(pairs=3), "pairs")
    assert (table.act(do.SellMissiles(pairs=2)).run.missiles, table.run.shards) == (1, 22)


def test_the_bonus_action_is_taken_once_and_paid_in_full() -> None:
    table = shopping(cost={"shards": 2}, reward={"crew": 1}).act(do.Accept())
    assert (table.run.shards, table.run.crew) == (18, 5)
    table.refuses(do.Accept(), "no bonus")
    shopping(shards=1, cost={"shards": 2}, reward={"crew": 1}).refuses(do.Accept(), "whole cost")


def test_a_bonus_that_fills_a_track_takes_that_supply_out_of_the_basket() -> None:
    table = shopping(reward={"hull": 30}).act(do.PickSupply(supply=Supply.HULL, lots=1)).act(do.Accept())
    assert table.run.shop.lots == {}


def test_a_basket_that_a_bonus_makes_too_dear_is_emptied() -> None:
    table = shopping(shards=3, cost={"shards": 2}, loot=1).act(do.PickSupply(supply=Supply.WARPS, lots=1))
    assert table.act(do.Accept()).run.shop.lots == {}
    assert table.act(do.Proceed()).run.store is None


def test_crystals_are_not_made_in_a_store() -> None:
    shopping().refuses(do.Convert(), "Upkeep")


def test_a_discount_lowers_prices_but_never_below_the_sale_price() -> None:
    run = Table(discount=3).run
    assert price(run, "sunspear") == run.cards.loot["sunspear"].cost - 3
    assert all(price(run, key) >= sale_price(run, key) for key in run.cards.loot)


@pytest.mark.parametrize(("roll", "phase"), [(2, Phase.STORE), (4, Phase.EXPLORE)])
def test_a_store_asks_about_its_die_only_when_no_result_gives_all_that_the_others_do(roll, phase) -> None:
    table = Table().fitted(sensors=2).exploring(standard_cards().beacons["drydock"], roll)
    assert table.run.phase is phase
    assert phase is Phase.EXPLORE or table.run.shop.bonus
