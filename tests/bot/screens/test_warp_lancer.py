from dataclasses import replace

import pytest

from bot.games import GAMES
from bot.screens import table as table_screens
from bot.screens.contract import Scene, scene_of
from bot.screens.warp_lancer import labels
from bot.screens.warp_lancer.board import route_picture
from bot.tables.table import Player, Status, Table
from bot.tables.venues import Channel
from engine.core.simulation import play_out
from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import Options, standard_cards
from engine.warp_lancer.shortcuts import SHORTCUTS
from tests.support import voyage
from tests.support.limits import check_screen

GAME, SCREENS, *_ = GAMES["warp-lancer"]


def scene(table):
    return Scene(
        1, None, table.run, table.events, ["One"], GAME.waiting_on(table.state), False, len(table.events)
    )


def test_no_screen_or_hint_depends_on_the_distant_beacon_or_the_order_of_a_deck():
    def everything(match):
        table = Table(
            GAME, Options(), Channel(1, 1), (Player(name="One", user_id=1),), Status.PLAYING, match=match
        )
        own = scene_of(table, 0)
        screens = (
            table_screens.board(table, SCREENS),
            SCREENS.boards.sheet(own),
            SCREENS.boards.page(own, "full"),
        )
        return (
            [screen.digest for screen in screens],
            SCREENS.teacher.hint(own, match.think(0, "hard")),
            SCREENS.controls.possible(own),
        )

    swapped = 0
    for match, _ in list(play_out(GAME, Options(), ["hard"], "secrets"))[:-1:2]:
        decks = match.state.decks
        hidden = [*decks.beacons, *filter(None, [decks.distant])][::-1]
        distant = hidden.pop() if decks.distant else None
        other = decks.model_copy(
            update={"beacons": tuple(hidden), "distant": distant, "loot": decks.loot[::-1]}
        )
        swapped += distant != decks.distant
        assert everything(match) == everything(
            replace(match, state=match.state.model_copy(update={"decks": other}))
        )
    assert swapped > 3


def test_a_board_does_not_plan_the_refit_of_a_packs_huge_hold(monkeypatch):
    table = voyage.Table().in_upkeep()
    table.run.hold = tuple(key for key in table.run.cards.loot if key not in table.run.installed) * 4
    monkeypatch.setitem(SHORTCUTS, "refit", lambda *_: pytest.fail("the board planned a refit"))
    buttons = SCREENS.boards.board(replace(scene(table), custom=True)).rows[0]
    assert [button.label for button in buttons[:2]] == ["Refit and go", "Refit"]


def test_every_loot_card_says_what_it_does():
    texts = {key: labels.loot(card) for key, card in standard_cards().loot.items()}
    assert texts["rapid-laser"] == "3 laser dice, for 3◆"
    assert texts["deflector"] == "+1 Shield for 1◆; +2 Shield for 3◆"
    assert len(set(texts.values())) == len(texts)


def described(table):
    return SCREENS.boards.board(scene(table)).embed.description


def test_an_enemy_shows_both_chances_to_hit_and_the_risk_at_the_power_that_auto_fight_will_use():
    table = voyage.Table().having(hull=1).fitted(engine=1).act(do.SaveLayout(layout="battle"))
    text = described(
        table.act(do.Power(card="engine", crystals=0)).meeting(voyage.ship(to_hit=4, missiles=1))
    )
    assert "You hit on 4+ (50%) · it hits on 3+ (67%)" in text
    assert (
        "moved your Crystals, an enemy turn costs **0.7** Hull on average, ☠️ **67% to destroy you**" in text
    )


def test_the_risk_of_an_ambush_counts_no_shield():
    table = voyage.Table().fitted(bulwark=4).act(do.SaveLayout(layout="battle"))
    text = described(table.meeting(voyage.ship(lasers=3, card={"ambush": True})))
    assert "it fires first, for **2.5** Hull" in text
    assert "an enemy turn costs **0.0** Hull" in text


@pytest.mark.parametrize(("missiles", "warned"), [(0, True), (1, False)])
def test_a_ship_with_only_empty_launchers_is_warned(missiles, warned):
    table = voyage.Table().having(missiles=missiles).fitted(basic_launcher=1).meeting(voyage.ship())
    assert ("nothing to shoot with" in described(table)) == warned


def test_two_fires_are_shown_as_two_and_cannot_spread():
    text = described(voyage.Table().fighting(voyage.ship(conditions=["fire", "fire"])))
    assert "**Fire** ×2, each rolling every turn: 33% you lose 1 Hull, 33% it ends" in text


def test_between_rounds_the_enemy_is_shown_with_the_shield_that_it_will_have():
    table = voyage.Table().fitted(engine=1, pin_laser=1).fighting(voyage.ship(shield=1))
    assert "Shield **0**/1" in described(table.fire("pin-laser", 6))
    assert "Shield **1**/1" in described(table.end_turn())


def test_selling_weapon_control_asks_first():
    table = voyage.Table().fitted(pin_laser=1).exploring(voyage.store())
    assert [
        bool(SCREENS.controls.caution(scene(table), do.Sell(card=key)))
        for key in ("weapon-control", "pin-laser")
    ] == [True, False]


def test_an_event_shows_the_odds_of_each_row_with_and_without_sensors():
    card = voyage.event({"up_to": 2, "cost": {"hull": 2}}, {"reward": {"shards": 3}})
    text = described(voyage.Table().fitted(sensors=2).meeting(card))
    assert "`1–2` lose 2 Hull (33%, 50% with Sensors)\n🎲 `3–6` gain 3 Shards (67%, 83% with Sensors)" in text


@pytest.mark.parametrize(("hull", "asks"), [(2, True), (3, False)])
def test_choosing_a_fatal_result_asks_first(hull, asks):
    card = voyage.event({"up_to": 2, "cost": {"hull": 2}}, {"reward": {"shards": 3}})
    table = voyage.Table().having(hull=hull).fitted(sensors=2).exploring(card, roll=2)
    assert bool(SCREENS.controls.caution(scene(table), do.Adjust(result=2))) == asks


def test_a_ship_that_holds_every_card_still_fits_on_the_screen():
    table = voyage.Table().having(shards=50).in_upkeep()
    table.holding(*(key for key in table.run.cards.loot if key not in table.run.installed))
    check_screen(SCREENS.boards.board(scene(table)))
    check_screen(SCREENS.boards.sheet(replace(scene(table), seat=0)))


def test_the_quadrant_picture_follows_the_route():
    routes = [voyage.Table(), voyage.Table().in_sector("2a"), voyage.Table().in_sector("2b")]
    assert len({route_picture(table.run).drawing.png() for table in routes}) == 3
