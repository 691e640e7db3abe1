import re
from dataclasses import replace
from itertools import pairwise

import pytest
from discord import ButtonStyle

from bot.games import GAMES
from bot.pictures import lettering
from bot.pictures.canvas import Box
from bot.pictures.warp_lancer import frame
from bot.screens import table as table_screens
from bot.screens.contract import Scene, scene_of
from bot.screens.screen import Select
from bot.screens.warp_lancer import labels, previews
from bot.screens.warp_lancer.recap import recap
from bot.tables.table import Player, Refusal, Status, Table
from bot.tables.venues import Channel
from engine.core.match import Match
from engine.core.simulation import play_out
from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import Options, standard_cards
from engine.warp_lancer.load_out import can_flee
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
            SCREENS.boards.text_board(own),
            *(SCREENS.boards.page(own, name) for name in ("full", "log")),
            *(SCREENS.boards.look(own, name) for name in SCREENS.boards.sights(own)),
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


def test_every_loot_card_says_what_it_does():
    texts = {key: labels.loot(card) for key, card in standard_cards().loot.items()}
    assert texts["rapid-laser"] == "3 laser dice, for 3◆"
    assert texts["deflector"] == "+1 Shield for 1◆; +2 Shield for 3◆"
    assert len(set(texts.values())) == len(texts)


def described(table):
    return SCREENS.boards.text_board(scene(table)).embed.description


def test_an_enemy_shows_the_odds_at_the_present_power_and_apart_those_at_auto_fights():
    table = voyage.Table().having(hull=1).fitted(engine=1, pin_laser=1).act(do.SaveLayout(layout="battle"))
    text = described(
        table.act(do.Power(card="engine", crystals=0)).meeting(voyage.ship(to_hit=4, missiles=1))
    )
    assert "Your lasers hit on 4+ (50%). Its missiles hit on 2+ (83%)." in text
    assert "a turn costs about **0.8** Hull, ☠️ **83% fatal**." in text
    assert "places spare Crystals. A turn then costs about **0.7** Hull, ☠️ **67% fatal**." in text


def test_the_fatal_risk_counts_a_minefield():
    table = voyage.Table().having(hull=2).meeting(voyage.ship(missiles=1, hazards=["mines"]))
    assert "☠️ **31% fatal**" in described(table)  # A 1 on the mines, or a 2 and then a hit.


def test_a_ship_with_no_weapon_control_is_told_so_and_is_asked_before_it_fights():
    table = voyage.Table().fitted(pin_laser=1).in_upkeep()
    assert (
        "nothing can fire" in SCREENS.controls.caution(scene(table), do.Uninstall(card="weapon-control"))[0]
    )
    table.act(do.Uninstall(card="weapon-control")).meeting(voyage.ship(lasers=1))
    assert "no Weapon Control is installed" in described(table)
    assert "Your lasers hit" not in described(table)
    assert SCREENS.controls.caution(scene(table), do.Engage()).label == "Fight unarmed"


@pytest.mark.parametrize(
    ("action", "asks"),
    [
        (do.Uninstall(card="pin-laser"), True),
        (do.Install(card="deflector", replacing="weapon-control"), True),
        (do.Install(card="twin-laser", replacing="pin-laser"), False),
        (do.Install(card="deflector"), False),
    ],
)
def test_any_refit_that_would_leave_the_ship_unarmed_asks_first(action, asks):
    table = voyage.Table().fitted(pin_laser=1).holding("deflector", "twin-laser").in_upkeep()
    assert bool(SCREENS.controls.caution(scene(table), action)) == asks


def test_the_risk_of_an_ambush_counts_no_shield():
    table = voyage.Table().fitted(bulwark=4).act(do.SaveLayout(layout="battle"))
    text = described(table.meeting(voyage.ship(lasers=3, card={"ambush": True})))
    assert "It fires first: about **2.5** Hull" in text
    assert "a turn costs about **0.0** Hull" in text


@pytest.mark.parametrize(("missiles", "warned"), [(0, True), (1, False)])
def test_a_ship_with_only_empty_launchers_is_warned(missiles, warned):
    table = voyage.Table().having(missiles=missiles).fitted(basic_launcher=1).meeting(voyage.ship())
    assert ("nothing to shoot with" in described(table)) == warned


def test_two_fires_are_shown_as_two_and_cannot_spread():
    text = described(voyage.Table().fighting(voyage.ship(conditions=["fire", "fire"])))
    assert "**Fire** ×2, each turn: 33% you lose 1 Hull, 33% it ends" in text


def test_between_rounds_the_enemy_is_shown_with_the_shield_that_it_will_have():
    table = voyage.Table().fitted(engine=1, pin_laser=1).fighting(voyage.ship(shield=1))
    assert "Shield **0**/1" in described(table.fire("pin-laser", 6))
    assert "Shield **1**/1" in described(table.end_turn())


def test_selling_weapon_control_asks_first():
    table = voyage.Table().fitted(pin_laser=1, twin_laser=0).exploring(voyage.store())
    assert [
        bool(SCREENS.controls.caution(scene(table), do.Sell(card=key)))
        for key in ("weapon-control", "pin-laser")
    ] == [True, False]


def test_an_event_shows_the_odds_of_each_row_with_and_without_sensors():
    card = voyage.event({"up_to": 2, "cost": {"hull": 2}}, {"reward": {"shards": 3}})
    text = described(voyage.Table().fitted(sensors=2).meeting(card))
    assert "On 1 to 2: lose 2 Hull (17%).\nOn 3 to 6: gain 3 Shards (83%)." in text
    assert "lose 2 Hull (33%)" in described(voyage.Table().meeting(card))


def test_the_buttons_for_a_nudged_die_say_what_each_result_does():
    card = voyage.event({"up_to": 2, "reward": {"missiles": 1}}, {"reward": {"shards": 3}})
    [row, _] = SCREENS.boards.board(scene(voyage.Table().fitted(sensors=2).exploring(card, 2))).rows
    assert [(button.label, button.style.name) for button in row] == [
        ("2: Gain 1 Missile", "secondary"),
        ("3: Gain 3 Shards", "primary"),
    ]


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
    assert len({SCREENS.boards.page(scene(table), "full").picture.drawing.png() for table in routes}) == 3


def scene_at(match):
    view, events = match.view(0), match.events_for(None)
    return Scene(1, None, view, events, ["One"], match.waiting_on, bool(match.outcome), match.fresh)


def pressed(match, shortcut):
    before, first = match.view(0), True
    while action := GAME.shortcuts[shortcut](before, match.view(0)):
        match, first = match.act(0, action, same_press=not first)[0], False
    return match


@pytest.mark.parametrize(("level", "ship"), [("hard", "anvil"), ("random", "needle"), ("easy", "magpie")])
def test_every_board_is_drawn_with_one_blue_button_and_a_lesson_names_only_what_is_there(level, ship):
    for match, _ in play_out(GAME, Options(ship=ship), [level], "look"):
        shown = scene_at(match)
        board = SCREENS.boards.board(shown)
        check_screen(board, draw=True)
        assert SCREENS.boards.text_board(shown).rows == board.rows
        assert len(board.rows) <= 4
        buttons = [button for row in board.rows if not isinstance(row, Select) for button in row]
        assert shown.over or [button.style for button in buttons].count(ButtonStyle.primary) == 1
        for lesson in SCREENS.teacher.lessons(shown).values():
            assert "hint" not in lesson.lower()
            assert all(name in repr(board.rows) for name in re.findall(r"\*\*(.+?)\*\*", lesson))


def test_the_picture_shows_the_dice_that_were_rolled_and_the_recap_says_who_did_what_in_order():
    table = voyage.Table().fitted(engine=1, twin_laser=2).act(do.SaveLayout(layout="battle"))
    match = pressed(table.meeting(voyage.ship(lasers=1, hazards=["mines"])).match((5, 2, 1, 6)), "fire-all")
    board = SCREENS.boards.board(scene_at(match))
    duel = board.picture.drawing.stage
    assert (duel.fired.rolls, duel.taken.rolls) == (((5, True), (2, False)), ((6, True),))
    assert (duel.ours.hull[1:4], duel.theirs[0].hull[1:4]) == ((17, 26, 3), (19, 20, 1))
    assert board.content.splitlines()[-3:] == [
        "You hit Test for **1**.",
        "Minefield costs you **2 Hull**.",
        "Test hits you for **1**.",
    ]
    assert "Your Twin Laser [5 2] on 4+" in SCREENS.boards.page(scene_at(match), "log").embed.description


def test_several_rounds_are_added_up_and_a_recap_that_is_cut_says_so():
    table = voyage.Table().fitted(engine=1, welding_beam=1).act(do.SaveLayout(layout="battle"))
    short = pressed(table.meeting(voyage.ship(hull=2, beam=1)).match(()), "auto-fight")
    assert SCREENS.boards.board(scene_at(short)).content.startswith(
        "⚔️ In 3 rounds you deal **3** damage and lose **2 Hull**.\n💥 **Test is destroyed!**"
    )
    assert "left out" in recap(short.view(0), short.events_for(None), whole=False)[0]
    assert "in the log" in recap(short.view(0), short.events_for(None) * 3)[0]


@pytest.mark.parametrize(
    ("line", "roll", "reason"),
    [
        ({"hazards": ["mines"]}, 1, "Your last Hull was lost to **Minefield**."),
        ({"missiles": 1}, 6, "Your last Hull was lost to the missiles of **Test**."),
        ({"conditions": ["boarders"]}, 1, "Your last Crew was lost to **Boarders**."),
    ],
)
def test_an_ending_gives_the_true_reason_and_the_score(line, roll, reason):
    table = voyage.Table().having(hull=1, crew=1).fighting(voyage.ship(**line)).end_turn(roll)
    text = SCREENS.boards.board(replace(scene(table), over=True)).embed.description
    assert reason in text
    assert "1 of 3 sectors, 1 of 8 Beacons and 0 of 1 battles won" in text


def test_a_card_whose_name_cannot_be_drawn_is_named_in_the_text():
    table = voyage.Table().holding("twin-laser").in_upkeep()
    loot = table.run.cards.loot
    table.with_cards(loot=loot | {"twin-laser": loot["twin-laser"].model_copy(update={"name": "双子激光"})})
    board = SCREENS.boards.board(scene(table))
    assert "双子激光" in board.embed.description
    assert board.picture.drawing.stage.wares[0].name == "Weapon"


def test_the_alt_text_says_what_the_picture_shows():
    table = voyage.Table().fitted(twin_laser=2).meeting(voyage.ship(lasers=2))
    alt_text = SCREENS.boards.board(scene(table)).picture.alt_text
    for fact in ("Beacon 1 of 8", "20/26 Hull, 4 Crew", "Test has 20/20 Hull", "2 lasers", "(Laser ×2) 2/2"):
        assert fact in alt_text


def test_look_describes_a_card_in_sight_and_refuses_one_that_is_not():
    shown = scene_at(Match.start(GAME, Options(), 1, "a")[0])
    assert "3 laser dice, for 3◆" in SCREENS.boards.look(shown, "rapid").embed.description
    with pytest.raises(Refusal, match="Sunspear"):
        SCREENS.boards.look(shown, "Sunspear")


def buttons(table):
    rows = SCREENS.boards.board(scene(table)).rows
    return {button.label: button for row in rows if not isinstance(row, Select) for button in row}


def test_one_round_says_which_cards_it_will_turn_off_and_the_recap_says_that_it_did():
    table = voyage.Table().fitted(sensors=0, engine=0, basic_launcher=1).act(do.SaveLayout(layout="battle"))
    table.act(do.Power(card="engine", crystals=1)).act(do.Power(card="sensors", crystals=2))
    table.meeting(voyage.ship(lasers=1))
    assert "One round likely turns off Engine and Sensors, so you **cannot flee**" in described(table)
    assert SCREENS.boards.board(scene_at(pressed(table.match((1, 6)), "fire-all"))).content.splitlines()[
        -3:
    ] == [
        "You miss Test (1 Missile).",
        "You turn Engine off and Sensors off, so you **cannot flee**.",
        "Test hits you for **1**.",
    ]


@pytest.mark.parametrize("ship", ["anvil", "lantern"])
def test_what_a_board_says_of_a_refit_or_a_trade_is_what_the_press_then_does(ship):
    checked = set()
    for match, _ in play_out(GAME, Options(ship=ship), ["hard"], "truth"):
        before = match.view(0)
        if before.phase == "upkeep":
            said, after = previews.refit(before), pressed(match, "refit").view(0)
            assert said in SCREENS.boards.board(scene_at(match)).embed.description
            made = after.crystals - before.crystals
            assert re.findall(r"(\d+) Shards into (\d+)", said) == [(str(5 * made), str(made))] * bool(made)
            assert ("cannot flee" in said) == (can_flee(before) and not can_flee(after))
            for key, held in before.power.items():
                assert after.power.get(key, -1) >= held or before.cards.loot[key].name in said
            checked.add("refit" if said else "")
        elif before.store and not (before.store.basket or before.store.lots):
            said, after = previews.trade(before).line, pressed(match, "suggest-purchases").view(0)
            assert ("takes the bonus" in said) == (before.store.bonus != after.store.bonus)
            for key in set(before.hold) ^ set(after.hold):
                assert before.cards.loot[key].name in said or "may then" in said
            checked.add("trade" if said else "")
    assert checked >= {"refit", "trade"}


def test_the_trade_button_names_the_hull_and_the_missiles_that_it_would_give_up():
    store = voyage.store(cost={"hull": 2}, reward={"crystals": 1})
    table = voyage.Table().having(missiles=0).fitted(pin_laser=1).exploring(store)
    assert "Trade (−2 Hull)" in buttons(table)
    assert "takes the bonus" in described(table)
    unneeded = voyage.Table().fitted(pin_laser=1).exploring(voyage.store())
    assert "Trade (−8 Missiles)" in buttons(unneeded)
    assert "**Trade** sells 8 Missiles" in described(unneeded)


@pytest.mark.parametrize(("roll", "offered"), [(2, [3]), (4, [4, 5]), (5, [4, 6]), (6, [6])])
def test_no_button_offers_a_result_that_another_beats_in_every_way(roll, offered):
    table = voyage.Table().fitted(sensors=2).exploring(standard_cards().beacons["geode"], roll)
    assert [int(label[0]) for label in buttons(table)] == offered


@pytest.mark.parametrize(("label", "name"), [("Explore", "explore"), ("Warp away (1 Warp)", "warp-away")])
@pytest.mark.parametrize(("roll", "shards", "phase"), [(2, 6, "upkeep"), (4, 4, "explore")])
def test_the_die_is_nudged_unasked_only_if_one_result_is_plainly_best(label, name, roll, shards, phase):
    geode = standard_cards().beacons["geode"]
    table = voyage.Table().fitted(sensors=2).meeting(geode, geode)
    assert buttons(table)[label].ref == scene(table).shortcut(name)
    after = pressed(table.match((roll,)), name).view(0)
    assert (after.shards, after.phase) == (shards, phase)


def test_a_row_that_can_be_rolled_is_never_shown_as_impossible_and_an_advised_fight_gives_its_reason():
    def ship():
        return voyage.Table().having(hull=26, crew=8).fitted(sensors=2, engine=2, hailstorm=5)

    distress = standard_cards().beacons["distress"]
    assert "3 Hull (by choice)" in described(ship().meeting(distress))
    rolled = ship().exploring(distress, 3)
    assert buttons(rolled)["2: A.I. Scout attacks"].style is ButtonStyle.primary
    assert re.search(r"Scout pays \*\*3 Shards\*\* for about \S+ Hull, which is the best", described(rolled))


def test_a_tile_has_its_cards_own_name_and_no_standard_name_is_cut():
    table = voyage.Table().fitted(scrap_claw=0, static_veil=0).in_upkeep()
    slots = SCREENS.boards.board(scene(table)).picture.drawing.slots
    assert [slot.label for slot in slots][-2:] == ["Scrap Claw", "Static Veil"]
    for card in (card for card in standard_cards().loot.values() if card.type != "augment"):
        for tile in (frame.tiles(6, 0)[0], frame.tiles(7, 0)[0]):
            lines = (
                lettering.fit(line, width=frame.room_in(tile)) for line in frame.name_lines(card.name, tile)
            )
            assert " ".join(line.text for line in lines) == card.name


def test_the_fullest_cargo_keeps_its_items_apart():
    texts = ("8 Crew", "24 Missiles", "6 Warps", "50 Shards")
    boxes = frame.stock_boxes(
        Box(0, 0, frame.INNER, 48), tuple(frame.Stock("", text, -1, False) for text in texts)
    )
    assert all(right.x - left.right >= 16 for left, right in pairwise(boxes))
    assert boxes[-1].right <= frame.INNER
