from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

import pytest

from engine.core import snapshots
from engine.core.choices import Menu, flatten
from engine.core.contract import IllegalAction
from engine.core.dice import SeededDice
from engine.core.match import Match, action_adapter
from engine.core.simulation import play_out
from engine.warp_lancer import actions as do
from engine.warp_lancer import events as ev
from engine.warp_lancer.card_set import Options, settings
from engine.warp_lancer.cards import Supply, Track
from engine.warp_lancer.game import WARP_LANCER
from engine.warp_lancer.state import Phase, State
from tests.support.voyage import Table, event, ship, store

VARIANTS = pytest.mark.parametrize(
    "options", WARP_LANCER.variants(), ids=lambda o: f"{o.run}-{o.ship}-{o.pilot}"
)


def positions(options: Options, level: str, seed: str = "seed") -> Iterator[Match]:
    return (match for match, _ in play_out(WARP_LANCER, options, [level], seed))


def assert_conserved(state: State) -> None:
    run, decks = state.run, state.decks
    loot = (
        *run.installed,
        *run.hold,
        *decks.loot,
        *decks.loot_discards,
        *(run.store.shelf if run.store else ()),
    )
    beacons = (*decks.beacons, *decks.beacon_discards, *filter(None, (run.beacon, decks.distant)))
    assert (sorted(loot), sorted(beacons)) == (sorted(run.cards.loot), sorted(run.cards.beacons))
    assert all(0 <= run.tracks[track] <= run.limit(track) for track in Track)
    assert run.reserve >= 0
    assert all(key in run.installed and n in settings(run.cards.loot[key]) for key, n in run.power.items())
    cards = [run.cards.loot[key] for key in run.installed]
    assert all(
        sum(other.type == card.type for other in cards) <= run.ship_card.frame.slots(card) for card in cards
    )
    held = [trouble.card for trouble in run.battle.troubles] if run.battle else []
    assert all(held.count(key) <= run.cards.trouble(key).copies for key in held)


@VARIANTS
def test_cards_and_crystals_are_conserved(options: Options) -> None:
    for seed, level in enumerate(["random"] * 4 + ["hard"]):
        crystals = None
        for match, move in play_out(WARP_LANCER, options, [level], str(seed)):
            assert_conserved(match.state)
            made = sum(told.crystals for told in move.events if isinstance(told, ev.Converted))
            found = sum(
                told.goods.get(Track.CRYSTALS, 0) for told in move.events if isinstance(told, ev.Gained)
            )
            assert crystals is None or match.state.run.crystals == crystals + made + found
            crystals = match.state.run.crystals


@pytest.mark.parametrize("level", ["random", "hard"])
def test_nothing_depends_on_the_decks_or_the_distant_beacon_until_a_step_reveals_it(level: str) -> None:
    for match in positions(Options(), level):
        decks, dice = match.state.decks, SeededDice(str(match.moves))
        hidden = dice.shuffled([*decks.beacons, *filter(None, [decks.distant])])
        distant = decks.distant and hidden.pop()
        changes = {"beacons": tuple(hidden), "distant": distant, "loot": tuple(dice.shuffled(decks.loot))}
        twin = replace(match, state=State(run=match.state.run, decks=decks.model_copy(update=changes)))
        assert twin.view(0) == twin.view(None) == match.view(0)
        for action in WARP_LANCER.choices(match.view(0)):
            if not isinstance(action, Menu):
                one, other = (
                    WARP_LANCER.apply(m.state, 0, action, SeededDice("dice")) for m in (match, twin)
                )
                assert one.revealed == other.revealed
                assert one.revealed or (one.state.run, one.events) == (other.state.run, other.events)


def test_every_choice_is_accepted_fits_a_button_and_leaves_the_state_untouched() -> None:
    for match in (*positions(Options(), "random"), *list(positions(Options(ship="magpie"), "hard"))[::4]):
        before = match.state.model_dump_json()
        for action in flatten(WARP_LANCER.choices(match.view(0))):
            assert_conserved(match.act(0, action)[0].state)
            packed = urlencode(action.model_dump(mode="json", exclude_none=True))
            assert action_adapter(WARP_LANCER).validate_python(dict(parse_qsl(packed))) == action
        assert match.state.model_dump_json() == before


def test_the_longest_possible_action_fits_a_button() -> None:
    assert len(urlencode(do.Install(card="a" * 16, replacing="b" * 16).model_dump())) <= 65


@VARIANTS
@pytest.mark.parametrize("level", WARP_LANCER.computers)
def test_computers_finish_on_offered_choices_and_prompts_never_repeat(options: Options, level: str) -> None:
    prompts = []
    for match in positions(options, level):
        if match.waiting_on:
            prompts.append(match.waiting_on[0])
            assert match.think(0, level) in flatten(WARP_LANCER.choices(match.view(0)))
    assert len(set(prompts)) == len(prompts)


@pytest.mark.parametrize("level", WARP_LANCER.computers)
def test_a_hint_is_legal_wherever_a_player_has_got_to(level: str) -> None:
    for seed in "abcd":
        for match in positions(Options(), "random", seed):
            if match.waiting_on:
                match.act(0, match.think(0, level))


def test_every_pause_survives_a_restart() -> None:
    seen = {match.state.run.phase: match for seed in "abc" for match in positions(Options(), "hard", seed)}
    seen[Phase.HAIL] = (
        Table().having(warps=0).meeting(ship(card={"bribe": 1}, missiles=1), ship(missiles=1)).match("seed")
    )
    assert set(seen) == set(Phase)
    for match in seen.values():
        loaded = snapshots.load(WARP_LANCER, snapshots.save(match), WARP_LANCER.content(match.state))
        assert loaded == match
        assert match.outcome or loaded.think(0, "hard") == match.think(0, "hard")


def test_only_the_one_seat_may_act() -> None:
    with pytest.raises(IllegalAction, match="someone else"):
        Table().match("seed").act(1, do.Proceed())


@pytest.mark.parametrize(
    ("table", "action"),
    [
        (Table(), do.Proceed()),
        (Table().meeting(event({})), do.Engage()),
        (Table().meeting(event({})), do.Warp()),
        (Table().exploring(event({"cost": {"shards": 1}, "loot": 1})), do.Accept()),
        (Table().fitted(pin_laser=1).fighting(ship()), do.Fire(weapon="pin-laser")),
        (Table().fitted(sunspear=5).fighting(ship(hull=1, loot=1)), do.Fire(weapon="sunspear")),
    ],
)
def test_a_draw_or_a_roll_cannot_be_undone(table: Table, action: do.Action) -> None:
    with pytest.raises(IllegalAction, match="rolled dice or revealed"):
        table.match("seed").act(0, action)[0].undo(0)


@pytest.mark.parametrize(
    ("table", "action"),
    [
        (Table().exploring(store()), do.PickSupply(supply=Supply.WARPS, lots=1)),
        (Table().exploring(store()).act(do.PickSupply(supply=Supply.WARPS, lots=1)), do.Checkout()),
        (Table().exploring(store()), do.Sell(card="weapon-control")),
        (Table().having(shards=5).in_upkeep(), do.Convert()),
        (Table().fighting(ship()), do.Power(card="engine", crystals=1)),
    ],
)
def test_trades_and_power_changes_can_be_undone(table: Table, action: do.Action) -> None:
    assert table.match("seed").act(0, action)[0].undo(0).state == table.state
