"""Whatever a reader accepts can be played to an end, and shown."""

import itertools
import random
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.delivery.plan import plan
from bot.games import GAMES, PACK_FORMATS
from bot.screens import sheets
from bot.screens import table as table_screens
from bot.screens.contract import scene_of
from bot.screens.screen import Link, Screen, Select
from bot.tables.table import Status
from engine.core import playback, snapshots
from engine.core.simulation import play_out
from engine.files.file_types import Upload
from engine.files.uploads import BadFile
from tests.support.limits import check_screen
from tests.support.packs import BUILT_IN, read
from tests.support.wild import MAKERS, Wild
from tests.test_conformance import LONGEST_GAME, record_of, table_of

LEVELS = ("random", "easy", "normal", "hard")


def accepted(name, seed):
    for attempt in range(40):
        fields = MAKERS[name](Wild(random.Random(f"{seed}:{attempt}")))
        with suppress(BadFile):
            return PACK_FORMATS[name].read(Upload("wild.toml", b"", fields))
    raise AssertionError("everything was refused")


def check_shown(screen, *, draw=False):
    check_screen(screen, draw=draw)
    parts = [screen.content]
    if embed := screen.embed:
        parts += [embed.title, embed.description, *(text for f in embed.fields for text in (f.name, f.value))]
    for part in filter(None, parts):
        assert "@everyone" not in part
        assert "[a]" not in part


def check_table(table, *, draw):
    screens, match = GAMES[table.game.name].screens, table.match
    prompts = set()
    for wanted in plan(table, screens, now=60).values():
        check_shown(wanted.screen, draw=draw)
        for row in wanted.screen.rows:
            controls = row.options if isinstance(row, Select) else row
            prompts |= {control.ref.prompt for control in controls if not isinstance(control, Link)}
    assert prompts >= set(match.waiting_on.values())
    for page in ("text", "full"):
        check_shown(screens.boards.page(scene_of(table, None), page), draw=draw)
    for seat in range(len(table.players)):
        scene = scene_of(table, seat)
        check_shown(sheets.in_dm(table, screens, seat, now=0))
        check_shown(Screen(f"🚫 {screens.controls.possible(scene)}"))
        if seat in match.waiting_on:
            check_shown(Screen(screens.teacher.hint(scene, match.think(seat, "normal"))))


def play_and_show(name, seed, level, samples=8):
    plugin = GAMES[name]
    options = PACK_FORMATS[name].options(accepted(name, seed), {})
    seats = plugin.rules.seating(options).most
    steps = list(itertools.islice(play_out(plugin.rules, options, [level] * seats, str(seed)), LONGEST_GAME))
    last = steps[-1][0]
    assert len(last.outcome.standings) == seats
    assert snapshots.load(plugin.rules, snapshots.save(last), plugin.rules.content(last.state)) == last
    assert playback.replay(plugin.rules, record_of(options, seats, steps)).match == last
    for match, _ in (steps[0], *random.Random(seed).sample(steps, min(samples, len(steps))), steps[-1]):
        check_table(table_of(options, seats, match), draw=match is last and seed == 0)
    lobby = replace(table_of(options, seats, last), match=None, status=Status.LOBBY)
    check_shown(table_screens.board(lobby, plugin.screens))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", MAKERS)
def test_extreme_content_plays_to_an_end_replays_and_shows_as_plain_text_within_the_limits(name, seed):
    slow = GAMES[name].rules.slow_computers
    levels = [level for level in LEVELS if level not in slow]
    play_and_show(name, seed, levels[seed % len(levels)])


def test_a_fight_in_which_neither_side_can_hit_counts_as_an_escape_after_400_rounds():
    rows = "".join(f"monster,Wall {number},1,1d6,30,0,no-criticals\n" for number in range(5))
    deck = read("walls.csv", f"kind,name,health,fight,defense,points,effects\nexit,Door\n{rows}")
    steps = list(play_out(GAMES["vorpal"].rules, PACK_FORMATS["vorpal"].options(deck, {}), ["easy"], "0"))
    assert (len(steps) - 1, steps[-1][0].outcome.ending) == (5 * 400, "routed")


def test_a_scenario_with_a_turn_limit_and_no_goal_is_drawn_when_time_runs_out():
    duel = read("a.toml", "turns = 1\n" + BUILT_IN["Ultra-Warrior scenario 1"].content.decode())
    plugin = GAMES["ultra-warrior"]
    *_, (last, _) = play_out(
        plugin.rules, PACK_FORMATS["ultra-warrior"].options(duel, {}), ["easy", "easy"], "0"
    )
    assert (last.outcome.ending, {seat.verdict for seat in last.outcome.standings}) == (
        "out-of-time",
        {"draw"},
    )
