from collections import Counter
from typing import Any

import pytest
from pydantic import ValidationError

from engine.core.content import read_toml
from engine.warp_lancer.card_set import Length, Options, standard_cards
from engine.warp_lancer.cards import Augment, Effect, System
from engine.warp_lancer.game import WARP_LANCER
from tests.support.voyage import edited_cards

CARDS = standard_cards()


def test_the_set_has_the_printed_counts() -> None:
    piles = (
        CARDS.beacons,
        CARDS.loot,
        CARDS.quadrants,
        CARDS.bosses,
        CARDS.ships,
        CARDS.raiders,
        CARDS.pilots,
    )
    assert [len(pile) for pile in piles] == [16, 32, 4, 2, 4, 2, 5]
    assert [sum(card.copies for card in pile.values()) for pile in (CARDS.conditions, CARDS.hazards)] == [
        5,
        5,
    ]


def test_no_two_cards_share_a_name() -> None:
    piles = (CARDS.beacons, CARDS.loot, CARDS.raiders, CARDS.conditions, CARDS.hazards)
    assert max(Counter(card.name for pile in piles for card in pile.values()).values()) == 1


def test_every_kind_of_effect_is_on_some_card() -> None:
    sources = [pilot.effects for pilot in CARDS.pilots.values()]
    sources += [card.effects for card in CARDS.loot.values() if isinstance(card, Augment)]
    sources += [
        level.effects for card in CARDS.loot.values() if isinstance(card, System) for level in card.levels
    ]
    assert {effect for source in sources for effect in source} == set(Effect)


def test_the_variants_reach_every_ship_pilot_and_length() -> None:
    variants = WARP_LANCER.variants()
    assert {(options.ship, options.run) for options in variants} == {
        (s, n) for s in CARDS.ships for n in Length
    }
    assert {options.pilot for options in variants} == set(CARDS.pilots)


def test_an_unknown_ship_is_refused_with_the_known_ones() -> None:
    with pytest.raises(ValidationError, match="choose from anvil"):
        Options(ship="dinghy")


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        (("beacons", "bazaar", "supplies", "missiles"), {"amount": 3, "price": 1}, "less than it pays"),
        (("beacons", "picket", "lines", 0), {"lasers": 2}, "cannot hurt"),
        (("beacons", "picket", "lines", 0, "conditions"), ["plague"], "no Condition plague"),
        (("beacons", "geode", "rows", 3, "up_to"), 5, "end at 6"),
        (("beacons", "derelict", "rows", 1, "loot"), 1, "a fight has no"),
        (("beacons", "geode", "rows", 0, "cost"), {"crystals": 1}, "cannot be a cost"),
        (("conditions", "fire", "rows", 2, "reward"), {"shards": 1}, "Extra inputs"),
        (("loot", "pin-laser", "damage"), 2, "1 damage a hit"),
        (("loot", "sunspear", "dice"), 1, "beams roll no dice"),
        (("loot", "pin-laser", "dice"), 99, "less than or equal"),
        (("loot", "engine", "levels", 1, "crystals"), 1, "more Crystals"),
        (("loot", "a-very-long-card-id"), {}, "pattern"),
        (("ships", "anvil", "load_out", "anchor"), 0, "no Loot card anchor"),
        (("ships", "anvil", "load_out"), {"engine": 1}, "needs an Engine"),
        (("ships", "anvil", "load_out", "echo-coil"), 0, "each augment"),
        (("ships", "anvil", "load_out", "engine"), 3, "cannot assign"),
        (("ships", "anvil", "frame", "weapons"), 1, "frame allows"),
        (("quadrants", "ember", "sectors", "2a", "links"), ["1"], "next number"),
        (("quadrants", "ember", "sectors", "2a", "hazard"), "fog", "no Hazard fog"),
    ],
)
def test_a_faulty_set_is_refused_with_the_cause(path: tuple[Any, ...], value: Any, fault: str) -> None:
    with pytest.raises(ValidationError, match=fault):
        edited_cards(*path, to=value)


def test_rules_topics_fit_their_screens_and_say_that_the_cards_are_original() -> None:
    topics = read_toml("warp_lancer", "rules.toml")["topics"]
    assert (topics[0]["title"], "not the publisher's" in topics[0]["text"]) == ("How to play", True)
    for topic in topics:
        assert len("".join(f"- {line}\n" for line in topic.get("house", ()))) <= 900
        assert len(topic["text"]) <= 1500
        assert "{" not in topic["text"]
