from dataclasses import replace
from functools import partial

from bot.commands.submit import read_play
from bot.games import GAMES
from bot.screens.contract import Scene, scene_of
from bot.tables.requests.play import Shortcut
from bot.tables.table import Player, Status, Table
from bot.tables.venues import Channel
from engine.core.match import Match
from engine.core.simulation import play_out
from engine.vorpal import actions as act
from engine.vorpal import effects as fx
from engine.vorpal.cards import built_in_deck
from engine.vorpal.state import Options
from tests.support.dungeon import EXIT, HIT, MISS, REST, Dungeon, gear, monster
from tests.support.limits import check_screen

GAME, SCREENS, *_ = GAMES["vorpal"]


def board(dungeon):
    scene = Scene(
        1, None, dungeon.run, dungeon.events, ["One"], GAME.waiting_on(dungeon.state), bool(dungeon.result)
    )
    return SCREENS.boards.board(scene)


def test_no_screen_or_hint_depends_on_the_order_of_the_deck():
    def everything(match):
        table = Table(
            GAME, Options(), Channel(1, 1), (Player(name="One", user_id=1),), Status.PLAYING, match=match
        )
        scene = scene_of(table, 0)
        screens = (
            SCREENS.boards.board(scene),
            SCREENS.boards.sheet(scene),
            SCREENS.boards.page(scene, "text"),
        )
        return (
            [screen.digest for screen in screens],
            SCREENS.teacher.hint(scene, match.think(0, "hard")),
            SCREENS.controls.possible(scene),
        )

    for seed in range(3):
        for match, _ in list(play_out(GAME, Options(ask=seed % 2), ["easy"], str(seed)))[:-1]:
            turned_over = match.state.model_copy(update={"draw_pile": match.state.draw_pile[::-1]})
            assert everything(match) == everything(replace(match, state=turned_over))


def test_a_monster_shows_its_exact_odds():
    text = board(Dungeon(monster(health=1)).at(1)).embed.description
    assert "**55%** to win, **45% to lose the game**. It costs **0.4** Health" in text


def test_the_last_fights_dice_stay_up_with_what_followed_and_older_ones_go():
    dungeon = Dungeon(monster(health=1), REST, monster(health=1)).attack((1, 2), (6, 3)).attack(HIT)
    assert board(dungeon).content.splitlines() == [
        "-# `1` You [1 2] = 3 miss · It [6 3] = 9 🩸 **hit**",
        "-# `2` You [5 5] = 10 **hit**",
        "You slay **Monster 0** in 2 rounds: +100 ⭐, -1 ❤️",
        "You rest at **Rest 1**: +1 ❤️",
    ]
    assert board(dungeon.do(act.RunAway())).content == "You run from **Monster 2**, with great dignity."


def test_an_ambusher_is_named_before_its_dice_and_an_ending_forgets_the_last_fight():
    dungeon = Dungeon(monster(health=1), monster(fx.StrikesFirst())).attack(HIT, MISS)
    assert "You come upon **Monster 1**.\n-# `Ambush`" in board(dungeon).content
    assert (
        board(Dungeon(monster(health=1), EXIT, ask=True).attack(HIT).do(act.Leave())).content
        == "You take **Exit 1**."
    )


def test_a_paused_fight_says_why():
    assert "Your Health is low" in board(Dungeon().at(6).attack(MISS, HIT)).embed.description


def test_a_fight_that_cannot_be_survived_is_confirmed_even_by_shortcut():
    match = Match(GAME, Dungeon(monster(fx.Explodes(damage=2), health=1)).at(2).state, "seed", {})
    table = Table(
        GAME, Options(), Channel(1, 1), (Player(name="One", user_id=1),), Status.PLAYING, match=match
    )
    for order in (act.Attack(), Shortcut("fight")):
        read = partial(read_play, table, SCREENS, 1, lambda _, order=order: order, None)
        assert "cannot survive" in read().content
        assert read(confirmed=True).apply(table, now=0).new_moves


def test_the_sheet_lists_every_card_of_a_full_victory_pile():
    dungeon = Dungeon()
    dungeon.run.deck, dungeon.run.victory_pile = built_in_deck(), tuple(range(51))
    sheet = SCREENS.boards.sheet(Scene(1, 0, dungeon.run, [], ["One"], {0: "0"}, False))
    check_screen(sheet)
    assert sum(field.value.count(", ") + 1 for field in sheet.embed.fields[:-1]) == 51


def test_equipment_is_compared_with_what_is_worn():
    text = board(Dungeon(gear("armor", fx.FightBonus(bonus=-1), defense=9))).embed.description
    assert "🔻 Fight: 2d6 (you hit 42%) → **2d6-1 (you hit 28%)**" in text
    assert "✅ Defense: 6 (they hit 58%) → **9 (they hit 17%)**" in text


def test_a_300_round_fight_fits_and_keeps_its_result():
    dungeon = Dungeon(monster(health=1))
    for _ in range(299):
        dungeon.attack(MISS, MISS)
    screen = board(dungeon.attack(HIT))
    check_screen(screen)
    assert "in 300 rounds" in screen.content


def test_every_card_that_asks_has_a_screen_that_fits_and_says_whose_cards_these_are():
    for card in built_in_deck().cards:
        screen = board(Dungeon(card, ask=True, rolls=MISS * 2))
        check_screen(screen)
        assert card.kind == "rest" or card.flavour[:10] in screen.embed.description
        assert "not the publisher's cards" in screen.embed.footer.text
