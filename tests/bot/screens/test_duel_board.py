"""Ultra-Warrior's board: its controls, warnings, recap and ending."""

from dataclasses import replace

import pytest
from discord import ButtonStyle

from bot.screens.contract import Scene
from bot.screens.ultra_warrior.recap import recap
from engine.core.simulation import play_out
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.scenarios import SCENARIOS, Options
from tests.support.arena import HIT, MISS, WAIT, Arena, H, duel, fire, move
from tests.support.duel_scenes import GAME, SCREENS, buttons, ending_of, offered, said, scene
from tests.support.limits import check_screen


def test_the_board_says_who_is_up_and_what_happened_and_the_log_has_every_die():
    public = scene(duel().do(fire("frost", "Metlank"), (3, 4)))
    board, log = said(SCREENS.boards.board(public)), said(SCREENS.boards.page(public, "log"))
    for words in ("**Metlank** (Two) is up", "Frost **hits Metlank for 10**"):
        assert words in board
    assert "**Turn 1** · Impulse 1 of 6" in said(SCREENS.boards.text_board(public))
    assert "Initiative: Lance 6, Metlank 1" in log
    assert "Frost Bolt, range 5, needs 8 or less: 3+4, **hit for 10**" in log


@pytest.mark.parametrize("number", SCENARIOS)
def test_every_board_has_at_most_four_short_rows_a_whole_arrow_pad_and_one_blue_button(number):
    options = Options(scenario=number)
    seats = GAME.seating(options).fewest
    for match, _ in play_out(GAME, options, ["normal"] * seats, "rows"):
        public = Scene(1, None, match.view(None), match.events_for(None), "ABCD", match.waiting_on, False)
        board = SCREENS.boards.board(replace(public, over=bool(match.outcome), hints=True))
        check_screen(board)
        assert len(board.rows) <= 4
        assert sum(button.style is ButtonStyle.primary for button in buttons(board)) <= 1
        if match.state.field.up:
            assert [len(row) for row in board.rows[:2]] == [4, 4]
            assert all(len(button.label) <= 2 for row in board.rows[:2] for button in row[:3])
            assert len(board.rows[2]) <= 3


def test_a_shown_chance_and_price_are_what_the_shot_then_has():
    board, hits = said(SCREENS.boards.board(scene(duel()))), 0
    for dice in ((a, b) for a in range(1, 7) for b in range(1, 7)):
        arena = duel().do(fire("frost", "Metlank"), dice)
        hits += arena["Metlank"].damage_taken > 0
    assert f"Frost {hits / 36:.0%}" in offered(duel())
    arena = duel().do(fire("frost", "Metlank"), HIT)
    assert f"Frost does {30 - arena.sheet('Metlank')[2]} for {150 - arena.sheet('Lance')[0]} energy" in board


def test_shots_show_their_chance_beforehand_whatever_the_sheet_says():
    assert {"Frost 72%", "Heat 72%"} <= offered(duel()).keys()
    assert {"Electron Bolt at Metlank: 83%", "Energy Disk at Metlank: 72%"} <= offered(duel()).keys()
    assert offered(duel(Lance=150)) == offered(duel())


def test_a_blocked_shot_offers_the_blocker_and_loading_a_dart_warns():
    controls = offered(duel().lay("forest", "1012"))
    assert "Electron at 1012, in the way to Metlank" in controls
    assert "Frost 72%" not in controls
    assert "cannot dodge" in controls["Load a dart"].description


def test_harmful_ground_is_called_out_with_the_way_to_freeze_it():
    arena = duel().do(fire("heat", "Metlank"), MISS)
    assert "in Lava!" in said(SCREENS.boards.board(scene(arena)))
    assert "Step out now" in said(SCREENS.boards.board(scene(arena)))
    assert "Frost at 1015, your own hex" in offered(arena)


def trapped(terrain="lava"):
    return duel().lay(terrain, *map(str, H("1010").within(1)))


@pytest.mark.parametrize(("energy", "advice"), [(5, "Freeze your hex, or"), (4, "With no way out, you will")])
def test_a_trapped_warrior_is_never_told_to_step_out(energy, advice):
    arena = trapped().write("Lance", energy=energy)
    board, sheet = said(SCREENS.boards.board(scene(arena))), said(SCREENS.boards.sheet(scene(arena, 0)))
    assert "Step out" not in board + sheet
    assert "Freeze your hex, or take 12" in board
    assert f"{advice} take 12" in sheet
    assert offered(arena)["Freeze my hex"].style is ButtonStyle.primary
    assert arena.do(WAIT).sheet("Lance")[2] == 30 - 12


@pytest.mark.parametrize(
    ("arena", "action", "asked"),
    [
        (duel().lay("water", "1010"), WAIT, "drowns"),
        (duel().lay("water", "1010"), fire("frost", "Metlank"), "drowns"),
        (duel().lay("ice", "1010"), fire("heat", "1010"), "drowns"),
        (duel().lay("lava", "1010").write("Lance", suit=12), WAIT, "destroys his suit"),
        (duel().lay("fire", "1010").write("Lance", suit=0), WAIT, "Life Levels"),
        (duel().lay("lava", "1010").write("Lance", suit=13), WAIT, None),
        (duel().lay("water", "1010"), move("1011"), None),
        (duel().lay("water", "1010"), fire("frost", "1010"), None),
        (trapped("water").write("Lance", energy=0), WAIT, None),
    ],
)
def test_an_action_that_throws_a_warrior_away_asks_first_if_he_has_a_choice(arena, action, asked):
    caution = SCREENS.controls.caution(scene(arena, 0), action)
    assert asked in caution.question if asked else caution is None


def test_the_second_half_of_an_action_is_a_button():
    assert "Finish Smoke" in offered(duel().then(act.MakeSmoke(), WAIT))
    assert {"Dart 72%", "Unload"} <= offered(duel().then(act.LoadDart(), WAIT)).keys()


def test_advice_never_suggests_what_the_rules_forbid():
    loaded = said(SCREENS.boards.board(scene(duel().then(act.LoadDart(), fire("heat", "1010")))))
    assert "in Lava!" in loaded
    assert "Step out" not in loaded
    assert "To enter Forest" in said(SCREENS.boards.board(scene(duel().lay("forest", "1009"))))
    assert "To enter Forest" not in said(
        SCREENS.boards.board(
            scene(duel().lay("forest", "1009").then(*[WAIT] * 8, fire("disk", "1010"), WAIT))
        )
    )


def test_the_ending_names_each_alien_and_the_true_reason():
    arena = Arena(8, aliens=["wahn", "jajoz"], Zenith="1010", Nadir="1012").write("Nadir", suit=2)
    ending = ending_of(arena.shields().do(fire("frost", "Nadir"), HIT))
    assert "(Zenith the Wahn) wins**: Nadir's EC Suit is destroyed." in said(ending)
    assert [field.name[2:] for field in ending.embed.fields] == ["Zenith the Wahn", "Nadir the Jajoz"]
    assert "Energy **170** · EC Suit **30**" in said(ending)
    assert "Lance is drowned" in said(ending_of(duel().lay("water", "1010").do(WAIT)))


def test_a_game_that_runs_out_of_turns_says_so_and_names_no_impulse():
    board = said(SCREENS.boards.board(scene(Arena(3).idle(7))))
    assert "**Turn 7 of 7** · Final position" in board
    assert "turn 7 ended with the goal not reached" in board
    assert "Mophek" not in board


def test_a_looming_draw_stays_on_the_board_for_the_whole_turn():
    arena = Arena().idle(6).shields().then(*[WAIT] * 11)
    assert "drawn after turn 8 unless something is hit" in said(SCREENS.boards.board(scene(arena)))


def test_the_recap_folds_a_run_of_like_actions():
    arena = duel()
    for rolls, spot in ((HIT, "1016"), (MISS, "1017"), (HIT, "1018")):
        arena.do(fire("frost", "Metlank"), rolls).do(move(spot))
    assert recap(scene(arena), 9) == [
        "`1–3` ❄️ Lance's Frost **hits Metlank for 20**, 2 of 3 shots.",
        "`1–3` Metlank moves 3 hexes to 1018.",
    ]


def test_the_recap_is_in_time_order_and_says_when_it_is_cut():
    arena = duel().then(move("1009"), WAIT, move("1008"), move("1016"), move("1007"), WAIT)
    lines = [
        "`1–2` Lance moves 2 hexes to 1008.",
        "`1` Metlank waits.",
        "`2` Metlank moves to 1016.",
        "`3` Lance moves to 1007.",
        "`3` Metlank waits.",
    ]
    assert recap(scene(arena), 9) == lines
    assert recap(scene(arena), 2) == ["*Earlier: see the log*", *lines[-2:]]
    arena.wait_out_the_turn()
    assert recap(scene(arena), 20)[0] == "*Last turn*"


def test_a_shot_whose_miss_would_drown_the_shooter_asks_first():
    arena, shot = duel("1010", "1010").lay("ice", "1010"), fire("heat", "Metlank")
    assert (
        SCREENS.controls.caution(scene(arena, 0), shot).question
        == "A miss leaves Lance in Water, where he drowns."
    )
    assert SCREENS.controls.caution(scene(arena, 0), fire("frost", "Metlank")) is None
    assert not arena.do(shot, MISS)["Lance"].active
