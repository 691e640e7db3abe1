import statistics

import pytest

from engine.core.dice import SeededDice
from engine.vorpal import actions as act
from engine.vorpal import effects as fx
from engine.vorpal.cards import built_in_deck
from engine.vorpal.game import VORPAL
from engine.vorpal.odds import odds
from tests.support.dungeon import MISS, Dungeon, gear, monster

KIT = (gear("weapon", fight="2d6+1"), gear("armor", defense=8), gear("relic", fx.FightBonus(bonus=1)))
FIGHTS = 300


def odds_of(dungeon):
    return odds(dungeon.run, dungeon.run.card)


def test_a_fight_of_one_hit_each_has_its_closed_form():
    mine, its = 15 / 36, 21 / 36
    win = mine / (1 - (1 - mine) * (1 - its))
    assert odds_of(Dungeon(monster(health=1)).at(1)) == pytest.approx((win, 1 - win))


def test_a_doom_is_beaten_by_any_hit_in_time():
    harmless = monster(fx.Doom(rounds=3), health=1, fight="1d6")
    assert odds_of(Dungeon(harmless)) == pytest.approx((1 - (21 / 36) ** 3, 0))
    assert odds_of(Dungeon(harmless).attack(MISS, [1])).win == pytest.approx(1 - (21 / 36) ** 2)


def test_criticals_alone_win_a_harmless_fight_and_without_them_it_is_never_won():
    assert odds_of(Dungeon(monster(fx.Regenerates(), defense=30, fight="1d6"))) == pytest.approx((1, 0))
    assert odds_of(Dungeon(monster(fx.NoCriticals(), defense=30, fight="1d6"))) == (0, 0)


ONE_OF_EACH = {
    ability.effect: card for card in built_in_deck().cards for ability in getattr(card, "abilities", ())
}


@pytest.mark.parametrize("effect", ONE_OF_EACH)
def test_the_odds_agree_with_simulation(effect):
    dungeon = Dungeon(*KIT, ONE_OF_EACH[effect], rolls=MISS * 2).at(4)
    dice, wins, losses = SeededDice(effect), [], []
    for _ in range(FIGHTS):
        state, healed = dungeon.state, 0
        while not state.run.ending and state.run.draws == dungeon.run.draws:
            state, events, _ = VORPAL.apply(state, 0, act.Attack(), dice)
            healed += sum(event.healed for event in events if event.type == "slew")
        wins.append(state.run.ending is None)
        losses.append(4 - state.run.health + healed)
    for exact, sample in zip(odds_of(dungeon), (wins, losses), strict=True):
        margin = 3.5 * statistics.pstdev(sample) / FIGHTS**0.5 + 1 / FIGHTS
        assert exact == pytest.approx(statistics.mean(sample), abs=margin)
