import pytest

from engine.core.contract import Resign, Verdict
from engine.core.dice import ScriptedDice, SeededDice
from engine.warp_lancer import actions as do
from engine.warp_lancer import events as ev
from engine.warp_lancer.card_set import Length, Options, standard_cards
from engine.warp_lancer.cards import Track
from engine.warp_lancer.game import WARP_LANCER
from engine.warp_lancer.state import Ending, Phase, UpkeepPolicy
from tests.support.voyage import Table, event, ship

NOTHING = event({})
GRADED = event({"up_to": 1}, *({"up_to": face, "reward": {"shards": face}} for face in range(2, 7)))


def test_the_anvil_launches_with_the_printed_crystals() -> None:
    run = WARP_LANCER.start(Options(), 1, ScriptedDice([])).state.run
    assert (run.ship_card.name, run.length, run.crystals) == ("The Anvil", Length.HALF, 8)
    assert run.power == {
        "weapon-control": 1,
        "engine": 1,
        "sensors": 2,
        "basic-launcher": 1,
        "rapid-laser": 3,
    }
    assert run.hull == run.ship_card.frame.hull


@pytest.mark.parametrize("pilot", standard_cards().pilots)
def test_a_pilot_adds_a_starting_bonus(pilot: str) -> None:
    run = WARP_LANCER.start(Options(pilot=pilot), 1, ScriptedDice([])).state.run
    for track, amount in run.cards.pilots[pilot].bonus.items():
        assert run.tracks[track] == run.ship_card.cargo.get(track, 0) + amount


def test_the_quadrant_is_random() -> None:
    faces = {WARP_LANCER.start(Options(), 1, SeededDice(str(n))).state.run.quadrant for n in range(30)}
    assert faces == set(standard_cards().quadrants)


def test_at_launch_only_crystals_move() -> None:
    table = Table().having(shards=10).act(do.Power(card="engine", crystals=1))
    table.refuses(do.Convert(), "Upkeep").refuses(do.Uninstall(card="weapon-control"), "Upkeep")


def test_staying_discards_the_distant_beacon_unseen() -> None:
    table = Table().meeting(ship())
    distant = table.state.decks.distant
    table.act(do.Engage())
    assert table.state.decks.beacon_discards == (distant,)
    assert not table.told(ev.BeaconRevealed)


def test_warping_costs_a_warp_and_is_final() -> None:
    table = Table().meeting(NOTHING, ship(card={"bribe": 1})).act(do.Warp())
    assert (table.run.warps, table.run.phase, table.revealed) == (2, Phase.HAIL, True)
    table.refuses(do.Warp(), "Direct Beacon")


def test_with_no_warp_the_direct_beacon_resolves_unasked() -> None:
    assert Table().having(warps=0).meeting(ship()).run.battle is not None


def test_a_sector_has_eight_encounters_and_then_costs_a_warp() -> None:
    table = Table().with_cards(beacons=dict.fromkeys(standard_cards().beacons, NOTHING))
    for _ in range(8):
        table.act(do.Proceed()).act(do.Engage(), 1)
    table.act(do.Proceed()).refuses(do.Jump(sector="3a"), "not connected").act(do.Jump(sector="2b"))
    assert (table.run.route, table.run.warps, table.run.encounter) == (("1", "2b"), 2, 1)
    assert len(table.state.decks.beacons) == 14


def test_a_single_link_is_taken_unasked() -> None:
    assert Table().in_sector("2b").at_sector_end().act(do.Proceed()).run.route[-1] == "3b"


def test_ending_a_sector_with_no_warp_brings_the_sector_three_pirate() -> None:
    table = Table().having(warps=0, shards=0).at_sector_end().act(do.Proceed())
    pirate = table.run.cards.raiders["pirate"]
    assert (table.enemy.hull, table.enemy.line) == (pirate.hull + 3, pirate.lines[2])


def test_after_beating_the_pirate_the_jump_is_free() -> None:
    table = Table().having(warps=0, shards=0).fitted(sunspear=5).at_sector_end()
    table.with_cards(raiders={"pirate": ship(hull=1, reward={"shards": 3})})
    table.act(do.Proceed()).fire("sunspear").act(do.Proceed())
    assert (table.run.phase, table.run.shards, table.run.warps) == (Phase.SECTOR, 3, 0)


def test_bribing_the_pirate_gives_the_warp_that_the_jump_spends() -> None:
    table = (
        Table().having(warps=0, shards=9).in_sector("3a").at_sector_end().act(do.Proceed()).act(do.Bribe())
    )
    assert table.run.warps == 1
    table.act(do.Proceed())
    assert (table.run.final, table.run.warps) == (True, 0)


def test_a_pirate_met_at_an_event_is_of_this_sector_and_gives_no_warp() -> None:
    table = Table().having(shards=9).exploring(event({"fight": "pirate"}))
    assert table.act(do.Bribe()).run.warps == 3
    table = Table().having(shards=0).exploring(event({"fight": "pirate"}))
    assert table.enemy.hull == table.run.cards.raiders["pirate"].hull + 1


@pytest.mark.parametrize(
    ("length", "sector", "final"), [("half", "3a", True), ("full", "3b", False), ("full", "5b", True)]
)
def test_the_final_fight_follows_sector_three_or_five(length: str, sector: str, final: bool) -> None:
    run = Table(Length(length)).in_sector(sector).at_sector_end().act(do.Proceed()).run
    assert (run.final, run.warps) == (final, 2)


@pytest.mark.parametrize(("before", "after"), [(3, 13), (20, 24)])
def test_headquarters_repairs_gives_ten_missiles_and_an_upkeep(before: int, after: int) -> None:
    run = Table().having(hull=1, missiles=before).in_sector("3a").at_sector_end().act(do.Proceed()).run
    assert (run.room(Track.HULL), run.missiles, run.phase) == (0, after, Phase.UPKEEP)


def test_without_sensors_the_explore_die_stands() -> None:
    assert Table().exploring(GRADED, 3).run.shards == 4 + 3


def test_sensors_move_the_explore_die_either_way_after_the_roll() -> None:
    table = Table().fitted(sensors=2).exploring(GRADED, 3)
    table.refuses(do.Adjust(result=5), "cannot move").act(do.Adjust(result=2))
    assert table.run.shards == 4 + 2


def test_an_explore_result_stays_between_one_and_six() -> None:
    run = Table(scan=1).fitted(sensors=2).exploring(GRADED, 6).run
    assert [choice.result for choice in WARP_LANCER.choices(run) if isinstance(choice, do.Adjust)] == [
        4,
        5,
        6,
    ]


def test_sensors_ask_nothing_when_every_result_in_reach_is_the_same_row() -> None:
    assert Table().fitted(sensors=2).exploring(NOTHING).run.phase is Phase.UPKEEP


def test_an_offer_may_be_paid_or_skipped() -> None:
    offer = event({"cost": {"missiles": 2}, "reward": {"crystals": 1}, "loot": 1})
    paid, skipped = (Table().exploring(offer).act(answer).run for answer in (do.Accept(), do.Decline()))
    assert (paid.missiles, paid.crystals, len(paid.hold)) == (6, 13, 1)
    assert (skipped.missiles, skipped.crystals, skipped.hold) == (8, 12, ())


@pytest.mark.parametrize("cost", [{"shards": 5}, {"crew": 4}, {"hull": 20}])
def test_an_offer_must_be_paid_in_full_and_may_not_be_fatal(cost: dict[str, int]) -> None:
    table = Table().exploring(event({"cost": cost, "loot": 1}))
    assert table.told(ev.Declined) == [ev.Declined(affordable=False)]


def test_a_forced_cost_takes_what_there_is() -> None:
    assert Table().exploring(event({"cost": {"shards": 9}})).told(ev.Paid)[0].goods == {Track.SHARDS: 4}


@pytest.mark.parametrize("track", ["hull", "crew"])
def test_no_hull_or_no_crew_loses(track: str) -> None:
    state = Table().exploring(event({"cost": {track: 30}})).state
    outcome = WARP_LANCER.outcome(state)
    assert outcome is not None
    assert (outcome.ending, outcome.standings[0].verdict, WARP_LANCER.waiting_on(state)) == (
        track,
        Verdict.LOSS,
        {},
    )


def test_gains_beyond_a_track_are_lost() -> None:
    table = Table().exploring(event({"reward": {"hull": 50, "warps": 9, "crystals": 30}}))
    assert (table.run.room(Track.HULL), table.run.warps, table.run.crystals) == (0, 6, 25)
    assert table.told(ev.Gained)[0].excess[Track.WARPS] == 6


def test_an_empty_loot_deck_is_rebuilt_from_the_discards_and_then_gives_fewer() -> None:
    table = Table()
    table.state.decks.loot, table.state.decks.loot_discards = ("sunspear",), ("bulwark",)
    assert table.exploring(event({"loot": 3})).run.hold == ("sunspear", "bulwark")


def test_sector_hazards_do_not_roll_at_events() -> None:
    assert Table().in_sector("3b").exploring(NOTHING).run.hull == 20


@pytest.mark.parametrize(
    ("row", "waits"),
    [
        ({}, False),
        ({"loot": 1}, True),
        ({"reward": {"shards": 1}}, True),
        ({"reward": {"crystals": 1}}, True),
    ],
)
def test_upkeep_waits_only_when_it_is_lit(row: dict[str, object], waits: bool) -> None:
    table = Table().act(do.SetOrders(upkeep=UpkeepPolicy.LIT)).exploring(event(row))
    assert table.run.phase is (Phase.UPKEEP if waits else Phase.BEACON)


def test_crystals_cannot_move_once_a_beacon_is_revealed() -> None:
    Table().meeting(NOTHING).refuses(do.Power(card="engine", crystals=1), "only move")


def test_resigning_loses_at_any_time() -> None:
    table = Table().fighting(ship()).act(Resign())
    assert table.run.ending is Ending.RESIGNED
    table.refuses(Resign(), "over")
