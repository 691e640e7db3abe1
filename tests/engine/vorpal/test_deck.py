from collections import Counter

import pytest

from engine.core.dice import SeededDice
from engine.core.simulation import play_out
from engine.vorpal import actions as act
from engine.vorpal import effects as fx
from engine.vorpal.cards import Deck, built_in_deck
from engine.vorpal.game import VORPAL
from engine.vorpal.state import Options
from tests.support.dungeon import EXIT, REST, Dungeon, gear, monster

CARDS = built_in_deck().cards
MONSTERS = [card for card in CARDS if card.kind == "monster"]
EQUIPMENT = [card for card in CARDS if card.kind == "equipment"]


def test_the_deck_has_the_printed_counts_and_every_card_has_flavour():
    assert Counter(card.kind for card in CARDS) == {"monster": 33, "equipment": 18, "exit": 2, "rest": 2}
    assert Counter(piece.slot for piece in EQUIPMENT) == {"weapon": 6, "armor": 6, "relic": 6}
    assert all(card.flavour and card.icon for card in CARDS)


def test_the_laserblaster_is_a_weapon_worth_1992_and_the_rest_total_about_3000():
    [blaster] = [piece for piece in EQUIPMENT if piece.points == 1992]
    assert (blaster.name, blaster.slot) == ("Vorpal Laserblaster of Pittenweem", "weapon")
    assert 2900 <= sum(card.points for card in MONSTERS + EQUIPMENT) - 1992 <= 3100


def test_at_least_15_monsters_have_abilities_of_at_least_8_kinds():
    assert sum(bool(card.abilities) for card in MONSTERS) >= 15
    assert len({ability.effect for card in MONSTERS for ability in card.abilities}) >= 8


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: monster(fx.NoEscape(), fx.NoCriticals()), "might never end"),
        (lambda: monster(fx.Drains(), fx.Drains()), "same ability twice"),
        (lambda: monster(health=7), "less than or equal to 6"),
        (lambda: monster(fight="2d8"), "six-sided"),
        (lambda: gear("relic", fight="2d6"), "a relic has neither"),
        (lambda: Deck(title="Test", cards=(REST,)), "needs a Dungeon Exit"),
        (
            lambda: Deck(title="Test", cards=(EXIT, REST.model_copy(update={"name": "Exit"}))),
            "2 different cards are called Exit",
        ),
    ],
)
def test_faulty_cards_are_refused_with_the_cause(make, fault):
    with pytest.raises(ValueError, match=fault):
        make()


@pytest.mark.parametrize("level", ["random", "easy"])
def test_the_55_cards_are_conserved_in_every_state(level):
    for seed in range(40):
        for match, _ in play_out(VORPAL, Options(ask=seed % 2), [level], str(seed)):
            run = match.state.run
            held = (
                *run.gear.values(),
                *run.victory_pile,
                *run.defeat_pile,
                *match.state.draw_pile,
                run.face_up,
            )
            assert sorted(card for card in held if card is not None) == list(range(55))


def test_a_reshuffle_moves_the_whole_deck_and_the_same_card_may_come_straight_back():
    at_exit = Dungeon(EXIT, monster(), monster(), ask=True).state
    steps = [VORPAL.apply(at_exit, 0, act.GoDeeper(), SeededDice(str(seed))) for seed in range(40)]
    assert {step.state.run.face_up for step in steps} == {0, 1, 2, 3, 4}
