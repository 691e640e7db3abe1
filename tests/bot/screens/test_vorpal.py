import re
from dataclasses import replace
from functools import partial
from itertools import pairwise

import pytest
from discord import ButtonStyle

from bot.commands.submit import read_play
from bot.games import GAMES
from bot.screens.contract import Scene, scene_of
from bot.screens.refs import Verb, unpack
from bot.tables.requests.play import Shortcut
from bot.tables.table import Player, Status, Table
from bot.tables.venues import Channel
from engine.core.contract import Resign
from engine.core.match import Match, action_adapter
from engine.core.simulation import play_out
from engine.vorpal import actions as act
from engine.vorpal import effects as fx
from engine.vorpal.cards import built_in_deck
from engine.vorpal.shortcuts import fight_to_the_end
from engine.vorpal.state import LONGEST_FIGHT, Options
from tests.support.dungeon import EXIT, HIT, MISS, REST, Dungeon, gear, monster
from tests.support.limits import check_screen

GAME, SCREENS, *_ = GAMES["vorpal"]


def scene(dungeon, **changes):
    events, waiting_on = dungeon.events[-GAME.recent_events :], GAME.waiting_on(dungeon.state)
    shown = Scene(1, None, dungeon.run, events, ["One"], waiting_on, bool(dungeon.result), dungeon.fresh)
    return replace(shown, **changes)


def board(dungeon, **changes):
    return SCREENS.boards.board(scene(dungeon, **changes))


def blue(screen):
    return [button.label for button in screen.rows[0] if button.style is ButtonStyle.primary]


def log(dungeon):
    return SCREENS.boards.page(scene(dungeon), "log").embed


def presses(seed, ask=False):
    """The scenes of a run that follows the blue button."""
    match, _ = Match.start(GAME, Options(ask=ask), 1, seed)
    table = Table(
        GAME, Options(), Channel(1, 1), (Player(name="One", user_id=1),), Status.PLAYING, match=match
    )
    while not (shown := replace(scene_of(table, None), over=bool(table.match.outcome))).over:
        yield shown
        [ref] = [b.ref for b in SCREENS.boards.board(shown).rows[0] if b.style is ButtonStyle.primary]
        if ref.verb is Verb.SHORTCUT:
            match, _ = match.act(0, act.Attack())
            while fight_to_the_end(shown.view, match.view(0)):
                match, _ = match.act(0, act.Attack(), same_press=True)
        else:
            match, _ = match.act(0, action_adapter(GAME).validate_python(unpack(ref.argument)))
        table = replace(table, match=match)
    yield shown


def test_no_screen_or_hint_depends_on_the_order_of_the_deck():
    def everything(match):
        table = Table(
            GAME, Options(), Channel(1, 1), (Player(name="One", user_id=1),), Status.PLAYING, match=match
        )
        scene = scene_of(table, 0)
        screens = (
            SCREENS.boards.board(scene),
            SCREENS.boards.sheet(scene),
            SCREENS.boards.text_board(scene),
            SCREENS.boards.page(scene, "log"),
            SCREENS.boards.look(scene, "Nuclear Nessie"),
        )
        return (
            [screen.digest for screen in screens],
            screens[0].picture.drawing.png(),
            list(SCREENS.boards.sights(scene).items()),
            SCREENS.teacher.hint(scene, match.think(0, "hard")),
            SCREENS.controls.possible(scene),
        )

    for seed in range(3):
        for match, _ in list(play_out(GAME, Options(ask=seed % 2), ["easy"], str(seed)))[:-1]:
            turned_over = match.state.model_copy(update={"draw_pile": match.state.draw_pile[::-1]})
            assert everything(match) == everything(replace(match, state=turned_over))


def test_a_monster_shows_its_exact_odds():
    text = board(Dungeon(monster(health=1)).at(1)).embed.description
    assert "**55%** to win, for ~**0.4** Health\n**45% to lose the game** if you never run" in text


def test_the_recap_tells_the_last_press_in_order_and_the_log_has_its_dice():
    dungeon = Dungeon(monster(health=1), REST, monster(health=1)).attack((1, 2), (6, 3))
    assert board(dungeon).content == "You miss **Monster 0**, and it hits you for **1**."
    told = ["You slay **Monster 0** in 2 rounds: +100 ⭐, -1 ❤️", "You rest at **Rest 1**: +1 ❤️"]
    assert board(dungeon.attack(HIT)).content.splitlines() == told
    assert log(dungeon).description.splitlines()[1:-1] == [
        "`1` You [1 2] = 3 vs 7: miss · Monster 0 [6 3] = 9 vs 6: 🩸 **hit**",
        "`2` You [5 5] = 10 vs 7: **hit**",
        *told,
    ]
    assert board(dungeon.do(act.RunAway())).content == "You run from **Monster 2**, with great dignity."


def test_an_ambusher_is_named_after_the_last_kill_and_an_ending_forgets_the_last_fight():
    dungeon = Dungeon(monster(health=1), monster(fx.StrikesFirst())).attack(HIT, MISS)
    assert board(dungeon).content.endswith("+100 ⭐\n**Monster 1** strikes first and misses.")
    assert board(dungeon).picture.drawing.is_ambush
    assert "You come upon **Monster 1**.\n`Ambush` Monster 1" in log(dungeon).description
    assert (
        board(Dungeon(monster(health=1), EXIT, ask=True).attack(HIT).do(act.Leave())).content
        == "You take **Exit 1**."
    )


def test_a_recap_that_is_cut_says_so():
    lines = board(Dungeon(monster(), *[REST] * 9).do(act.RunAway())).content.splitlines()
    assert (len(lines), lines[2]) == (5, "-# … 6 more lines are in the Log.")


@pytest.mark.parametrize("seed", "123")
def test_the_pictures_numbers_and_changes_are_what_happened_and_the_text_board_has_them(seed):
    for before, after in pairwise(list(presses(seed, ask=seed == "1"))[:-1]):
        screen, words = SCREENS.boards.board(after), SCREENS.boards.text_board(after)
        drawing, run, text = screen.picture.drawing, after.view, words.embed.description
        assert drawing.hero.health == (run.health, 20, run.health - before.view.health)
        assert drawing.hero.points == (run.points, 1992, run.points - before.view.points)
        assert drawing.hero.cards_left == len(run.unseen())
        assert (words.picture, words.rows, words.content) == (None, screen.rows, screen.content)
        assert f"Health **{run.health}** of 20, Quest Points **{run.points}**" in text
        assert (
            f"Fight **{drawing.hero.fight}**, Defense **{drawing.hero.defense}**, {run.escapes_left} Run"
            in text
        )
        assert all(piece.name in text for piece in run.equipped.values())
        if drawing.wounds:
            assert (
                f"Health **{run.monster_health}** of {run.card.health}, Fight **{drawing.wounds.fight}**"
                in text
            )


def test_a_wounded_monster_with_a_temper_shows_the_fight_that_it_rolls():
    dungeon = Dungeon(monster(fx.Enraged(bonus=3))).attack(HIT, MISS)
    drawing = board(dungeon).picture.drawing
    assert drawing.wounds == (2, 1, "2d6+3")
    assert [(roll.total, roll.result) for roll in drawing.rolls] == [(10, "HIT"), (5, "MISS")]


def test_the_blue_button_follows_the_figures_shown_and_one_that_loses_says_so():
    assert blue(board(Dungeon())) == ["Fight to the end"]
    assert blue(board(Dungeon().at(2))) == ["Run (4 left)"]
    assert blue(board(Dungeon(monster(fx.NoEscape())).at(2))) == ["Fight to the end"]
    assert blue(board(Dungeon(gear("armor", defense=9), ask=True))) == ["Equip"]
    assert blue(board(Dungeon(gear("armor", defense=2), ask=True))) == ["Discard"]
    assert blue(board(Dungeon(monster(health=1, points=1992), EXIT).attack(HIT))) == ["Leave (and win)"]
    short = board(Dungeon(EXIT, ask=True))
    assert (blue(short), short.rows[0][0].label) == (["Go deeper"], "Leave (and lose)")


def test_a_fight_that_may_reach_a_packs_limit_says_so_and_promises_no_death():
    dungeon = Dungeon(monster(fx.NoCriticals(), fight="1d6", defense=30), monster())
    dungeon.run.longest_fight = 2
    assert "After 2 more rounds it counts as a Run" in board(dungeon).embed.description
    assert SCREENS.controls.caution(scene(dungeon), act.Attack()) is None
    assert dungeon.attack(MISS, (6,)).attack(MISS, (6,)).run.escapes_left == 3


def test_a_packs_ordinary_fight_keeps_its_odds():
    for card in built_in_deck().cards:
        if card.kind == "monster":
            dungeon = Dungeon(card, rolls=MISS * 2)
            dungeon.run.longest_fight = LONGEST_FIGHT
            assert "to win" in board(dungeon).embed.description, card.name


@pytest.mark.parametrize(
    ("dungeon", "reason", "score"),
    [
        (lambda: Dungeon(monster(health=1, points=2000), EXIT).attack(HIT).do(act.Leave()), "alive", 2000),
        (lambda: Dungeon().at(1).attack(MISS, HIT), "**Monster 0** took your last Health", 0),
        (lambda: Dungeon(monster(fx.Explodes(damage=2), health=1)).at(2).attack(HIT), "exploded", 0),
        (lambda: Dungeon(EXIT, ask=True).do(act.Leave()), "1992 points short", 0),
        (lambda: Dungeon(monster(health=1), EXIT, whole=True).attack(HIT), "ran out of cards", 0),
        (lambda: Dungeon(monster(fx.Doom(rounds=1))).attack(MISS, MISS), "did not stop **Monster 0**", 0),
    ],
)
def test_an_ending_gives_the_true_reason_and_the_score_that_is_recorded(dungeon, reason, score):
    ended = dungeon()
    screen = board(ended)
    check_screen(screen, draw=True)
    assert reason in screen.embed.description
    assert f"Final score: {score}" in screen.embed.description
    assert ended.result[2] == score


def test_a_run_that_the_clock_ended_is_not_called_abandoned():
    dungeon = Dungeon().do(Resign())
    assert "abandon" in board(dungeon).embed.title
    assert "The clock ran out" in board(dungeon, timed_out={0}).embed.description


def test_a_name_that_the_fonts_lack_stays_in_the_text_and_the_card_shows_its_kind():
    screen = board(Dungeon(monster(name="龍の王", icon=":own:")))
    drawing = screen.picture.drawing
    assert "龍の王" in screen.embed.title
    assert "龍の王" in screen.picture.alt_text
    assert drawing.png() == drawing._replace(face=drawing.face._replace(name="Monster", icon="🐲")).png()


def test_a_lesson_names_only_buttons_that_can_be_pressed():
    for shown in presses("1", ask=True):
        live = [button.label for button in SCREENS.boards.board(shown).rows[0] if not button.disabled]
        for line in filter(None, (*SCREENS.teacher.lessons(shown).values(), SCREENS.teacher.coach(shown))):
            names = re.findall(r"\*\*(.+?)\*\*", line)
            assert names
            assert all(any(label.startswith(name) for label in live) for name in names)


def test_a_lesson_stops_explaining_run_after_the_third_kill():
    told = {}
    for shown in (shown for seed in "123" for shown in presses(seed)):
        run = shown.view
        if not shown.over and run.card.kind == "monster" and run.can_run_safely:
            kills = sum(run.deck.cards[card].kind == "monster" for card in run.victory_pile)
            told[min(kills, 3)] = SCREENS.teacher.coach(shown).startswith("**Run**")
    assert told == {0: False, 1: True, 2: True, 3: False}


def test_an_ending_has_two_buttons_and_its_record_in_the_menu():
    buttons, menu = board(Dungeon().do(Resign())).rows
    assert [button.label for button in buttons] == ["Play again", "Step through"]
    assert Verb.RECORD in [option.ref.verb for option in menu.options]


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
    assert "Fight 2d6 → **2d6-1**, Defense 6 → **9**" in text
    assert "🔻 You hit 42% → **28%**\n✅ They hit 58% → **17%**" in text


def test_a_300_round_fight_fits_and_keeps_its_result():
    dungeon = Dungeon(monster(health=1))
    for _ in range(299):
        dungeon.attack(MISS, MISS, same_press=True)
    screen = board(dungeon.attack(HIT, same_press=True))
    check_screen(screen)
    assert "in 300 rounds" in screen.content
    assert "This is the end of it" in screen.content
    assert "Only the latest" in log(dungeon).footer.text


def test_every_card_that_asks_has_a_screen_that_fits_and_a_picture():
    for card in built_in_deck().cards:
        screen = board(Dungeon(card, ask=True, rolls=MISS * 2))
        check_screen(screen, draw=True)
        assert card.kind == "rest" or card.flavour[:10] in screen.embed.description
        assert card.kind == "rest" or screen.picture.drawing.face.icon == card.icon


def test_the_piles_and_the_introduction_say_whose_cards_these_are():
    assert "not the publisher's cards" in SCREENS.boards.sheet(scene(Dungeon())).embed.footer.text
    assert "not the publisher's cards" in SCREENS.about.topics()[0].text
