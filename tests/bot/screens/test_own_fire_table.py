"""A table's screens under a pack's fire table, and with the house draws off."""

from dataclasses import replace

from bot.games import SCREENS
from bot.screens import table as table_screens
from bot.screens.contract import scene_of
from bot.tables.table import Player, Status, Table
from bot.tables.venues import Channel
from engine.core.match import Match
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.game import ULTRA_WARRIOR as GAME
from engine.ultra_warrior.packs import SCENARIO_FILES
from engine.ultra_warrior.scenarios import Options, scenario
from tests.support.arena import fire
from tests.support.limits import check_screen
from tests.support.packs import FIRE_TABLE, changed, read

DUEL = SCREENS[GAME.name]


def table_of(options, match):
    players = (Player(name="One", user_id=1), Player(name="Two", user_id=2))
    return Table(GAME, options, Channel(1, 1), players, Status.PLAYING, match=match)


def test_the_board_look_hint_and_log_all_give_the_packs_numbers():
    text = changed(changed(FIRE_TABLE, "damage = 10", "damage = 17"), "12, 15]", "12, 41]")
    text = changed(text, "[11, 10, 9, 8, 7, 6, 5, 5, 4, 4]", "[12, 12, 12, 12, 12, 12, 12, 12, 12, 12]")
    options = SCENARIO_FILES.options(read("a.toml", text), {})
    open_ground = options.chosen.ground.model_copy(update={"rows": ("." * 28,) * 28})
    options = Options(pack=options.chosen.model_copy(update={"ground": open_ground}))
    match, _ = Match.start(GAME, options, 2, "numbers")
    for seat, name in enumerate(("Lance", "Metlank")):
        match, _ = match.act(seat, act.SetShield(warrior=name, amount=0))
    [seat] = match.waiting_on
    shot, table = fire("frost", ("Metlank", "Lance")[seat]), table_of(options, match)
    board = table_screens.board(table, DUEL)
    assert "Frost does 17 for 5 energy" in board.embed.description
    assert "Frost 100%" in repr(board.rows)
    assert "Frost 100%" in str(DUEL.boards.look(scene_of(table, seat), shot.target).embed.to_dict())
    assert "100%, 17 damage" in DUEL.teacher.hint(scene_of(table, seat), shot)
    after = table_of(options, match.act(seat, shot)[0])
    assert "hit for 17" in DUEL.boards.narrate(scene_of(after, None))[-1]
    assert f"hits {shot.target} for 17" in table_screens.board(after, DUEL).embed.description


def test_sheets_with_a_hundred_turns_of_shields_still_fit_discord():
    options = Options(pack=scenario(5).model_copy(update={"house_draws": False}))
    match, _ = Match.start(GAME, options, 2, "long")
    while match.waiting_on:
        seat, field = min(match.waiting_on), match.state.field
        shield = None if field.up else act.SetShield(warrior=field.undecided(seat)[0].name, amount=1)
        before, (match, _) = match, match.act(seat, shield or act.Wait())
    for menu in ("", "history"):
        check_screen(DUEL.boards.sheet(scene_of(table_of(options, before), 0, menu)))
    over = replace(table_of(options, match), status=Status.OVER)
    check_screen(table_screens.ending(over, DUEL))
    assert "turn 100 is over" in table_screens.board(over, DUEL).embed.description
