import itertools
from copy import deepcopy
from dataclasses import replace

import pytest

from bot.commands.lancer import autocomplete
from bot.games import GAMES
from bot.screens import table as table_screens
from bot.screens.contract import scene_of
from bot.screens.lancer import labels
from bot.screens.refs import Verb, unpack
from bot.screens.rulebook import search
from bot.screens.screen import Select
from bot.screens.text import plain
from bot.tables.table import Player, Status, Table
from bot.tables.venues import Channel
from engine.core.choices import flatten
from engine.core.match import action_adapter
from engine.core.simulation import play_out
from engine.lancer import events as ev
from engine.lancer import vocabulary
from engine.lancer.actions import Stabilize
from engine.lancer.choices import KINDS
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.units import Gear
from tests.support.limits import check_screen

SCREENS = GAMES["lancer"].screens


def tables(options, party="normal", seed="screens", step=1):
    players = (Player(name="Ann", user_id=1), Player(name="GM", user_id=2))
    for match, _ in itertools.islice(play_out(LANCER, options, [party, "normal"], seed), 0, None, step):
        if not match.outcome:
            yield Table(LANCER, options, Channel(1, 1), players, Status.PLAYING, id=999_999_999, match=match)


def all_the_party_sees(table):
    scene, own = scene_of(table, None), scene_of(table, 0)
    screens = [table_screens.board(table, SCREENS), SCREENS.boards.sheet(own)]
    screens += [SCREENS.boards.page(scene, page) for page in ("text", "full", "intel", "log")]
    screens += [SCREENS.boards.look(own, sight) for sight in SCREENS.boards.sights(own)]
    seen = [(s.content, s.embed.to_dict(), s.rows, s.picture) for s in screens]
    seen += [
        SCREENS.controls.possible(own),
        SCREENS.boards.wanted(scene, 1),
        autocomplete.steps(boost=False)(own.view),
    ]
    if 0 in own.waiting_on:
        seen.append(SCREENS.teacher.hint(own, table.match.think(0, "hard")))
    return repr(seen)


def test_no_screen_depends_on_unscanned_gear_or_the_true_zone():
    hidden_seen = 0
    for table in tables(Options(mission="recon", party=2), step=4):
        state = table.match.state
        others = [Gear(item=item, known=False) for item in ("flak_cannon", "lift_fans", "ceramic_tiles")]
        loadouts = {
            unit: (
                *(gear for gear in loadout if gear.known),
                *others * any(not gear.known for gear in loadout),
            )
            for unit, loadout in state.kits.items()
        }
        twin = state.model_copy(update={"kits": loadouts, "true_zone": (state.true_zone + 1) % 4})
        seen = all_the_party_sees(table)
        assert seen == all_the_party_sees(replace(table, match=replace(table.match, state=twin)))
        carried = [gear for loadout in state.kits.values() for gear in loadout]
        for item in {gear.item for gear in carried} - {gear.item for gear in carried if gear.known}:
            hidden_seen += 1
            assert state.field.content.items[item].name not in seen
    assert hidden_seen


def test_every_stage_of_every_menu_fits_and_offers_only_legal_actions():
    opened = set()
    hurt = next(table for table in tables(Options()) if not table.match.state.field.prompt)
    hurt = replace(hurt, match=replace(hurt.match, state=deepcopy(hurt.match.state)))
    hurt.match.state.field.units["A"].hp = hurt.match.state.field.units["A"].heat = 1
    for table in (hurt, *tables(Options(mission="control", party=5), party="random", step=11)):
        (seat,) = table.match.waiting_on
        stages, done = [""], set()
        while stages:
            done.add(stage := stages.pop())
            screen = (
                SCREENS.boards.sheet(scene_of(table, 1, stage))
                if seat
                else table_screens.board(table, SCREENS, menu=stage)
            )
            check_screen(screen)
            for control in itertools.chain(
                *(row.options if isinstance(row, Select) else row for row in screen.rows)
            ):
                if control.ref.verb is Verb.ACT:
                    table.match.act(
                        seat, action_adapter(LANCER).validate_python(unpack(control.ref.argument))
                    )
                elif control.ref.verb is Verb.MENU and control.ref.argument not in done:
                    stages.append(control.ref.argument)
        opened |= {stage.partition(":")[0] for stage in done}
    assert opened >= {"more", "prepare", "eject", "activate", "lock_on", "full_tech", "stabilize"}


def test_every_offered_action_can_be_told_and_given_as_a_hint():
    told = {}
    for table in tables(Options(mission="escort", party=5), party="random", step=12):
        (seat,) = table.match.waiting_on
        for action in flatten(LANCER.choices(table.match.view(seat))):
            if action.type not in told:
                assert SCREENS.teacher.hint(scene_of(table, seat), action)
                after, move = table.match.act(seat, action)
                told[action.type] = SCREENS.boards.narrate(
                    replace(scene_of(replace(table, match=after), None), events=move.events)
                )
    assert len(told) > 25
    assert {kind for kind, lines in told.items() if not lines} <= {"end_turn", "nominate", "decline"}


@pytest.mark.parametrize(
    ("roll", "expected"),
    [
        (ev.Roll(d20=11, bonus=1, accuracy=1, d6s=(4,)), "d20 11 + grit 1 + accuracy 4 = 16"),
        (ev.Roll(d20=11, bonus=0, accuracy=-2, d6s=(2, 5)), "d20 11 − difficulty 5 (2, 5) = 6"),
        (ev.Roll(d20=3, bonus=0, accuracy=0, d6s=()), "d20 3"),
    ],
)
def test_a_roll_is_broken_down(roll, expected):
    assert labels.roll(roll, "grit") == expected


def test_the_map_shows_reach_cover_and_threat_on_a_players_turn():
    table = next(tables(Options()))
    drawing = table_screens.board(table, SCREENS).picture.drawing
    shown = {marker.figure.label for marker in drawing.markers} | {w.label for w in drawing.washes if w.hexes}
    assert shown >= {"Can move", "Hard cover", "Soft cover", "Enemy Threat"}


def test_rules_explains_every_action_status_and_condition():
    topics = {topic.title: topic for topic in SCREENS.about.topics()}
    names = [labels.action_name(kind) for kind in KINDS if kind != "fire"]
    names += ["Brace", "Overwatch", *map(labels.status_name, list(vocabulary.Status)[:16])]
    for name in names:
        found = search(topics, name)[:3]
        assert any(name.lower() in (title + topics[title].text).lower() for title in found), name


@pytest.mark.parametrize("mission", ["recon", "operation"])
def test_the_hint_at_a_prompt_names_a_control_that_is_on_the_board(mission):
    for table in tables(Options(mission=mission, party=2)):
        if 0 in table.match.waiting_on and table.match.state.field.prompt:
            said = SCREENS.teacher.hint(scene_of(table, 0), table.match.think(0, "hard"))
            rows = table_screens.board(table, SCREENS).rows
            controls = itertools.chain(*(row.options if isinstance(row, Select) else row for row in rows))
            assert any(f"**{plain(control.label)}**" in said for control in controls), said


def test_a_hint_can_advise_clearing_ones_own_condition():
    scene = scene_of(next(tables(Options())), 0)
    assert "Cool and clear Impaired" in SCREENS.teacher.hint(scene, Stabilize(also="clear", clear="impaired"))
