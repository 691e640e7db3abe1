"""What a LANCER control or prompt says beforehand is what then happens."""

import itertools
import re
from copy import deepcopy

import pytest
from discord import ButtonStyle

from bot.screens.lancer import labels
from bot.screens.refs import Verb
from bot.screens.screen import Button, Select
from engine.core.frozen import replace
from engine.core.simulation import play_out
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.vocabulary import Ending, Fate, Habit, Status
from tests.support.hangar import Hangar, foe, mech, objective, shoot, weapon, zone
from tests.support.lancer_scenes import (
    SCREENS,
    action_of,
    blue,
    board,
    control,
    controls,
    said,
    scene,
    scene_at,
)


def hit_by(gun, *statuses, ruleset="reference", **fields):
    fight = Hangar(mech(brace=Habit.ASK, **fields), foe(gun), first="1", ruleset=ruleset)
    return fight.give("A", *statuses).do(shoot("A"), 15)


MIXED = weapon(
    damage=[{"kind": "energy", "amount": 5}, {"kind": "burn", "amount": 3}, {"kind": "heat", "amount": 4}]
)


@pytest.mark.parametrize("ruleset", ["reference", "core"])
@pytest.mark.parametrize("statuses", [(), (Status.SHREDDED,)])
@pytest.mark.parametrize("answer", ["Brace", "Take"])
def test_each_answer_to_a_brace_costs_what_the_prompt_said(ruleset, statuses, answer):
    fight = hit_by(MIXED, *statuses, ruleset=ruleset)
    told, button = said(fight), control(fight, answer)
    unit = fight.do(action_of(button))["A"]
    harm = f"{10 - unit.hp} damage, {unit.burn} Burn and {unit.heat} heat"
    assert button.label.endswith(f" {10 - unit.hp}")
    assert (f"makes it {harm}" if answer == "Brace" and not statuses else f"hit for **{harm}**") in told
    assert ("takes nothing off while Shredded" in told) == bool(statuses)


def test_a_hit_on_the_last_structure_is_called_a_wreck_and_the_loss_of_the_fight():
    fight = hit_by(weapon(12))
    fight["A"].structure = 1
    assert "which **wrecks it and loses the fight**. A Brace makes it 6 damage." in said(fight)
    assert blue(fight).label == "Brace: take 6"
    assert (fight.do(act.Decline())["A"].fate, fight.field.result.ending) == (Fate.WRECKED, Ending.DEFEATED)


def test_a_hit_that_costs_two_structure_says_so():
    fight = hit_by(weapon(21))
    assert re.search(
        r"costs 2 Structure: \d+% to .*makes it 11 damage, which costs 1 Structure\.", said(fight)
    )
    assert fight.do(act.Decline(), 6, 6, 6)["A"].structure == 2


def test_with_a_second_weapon_unfired_firing_is_blue_and_all_else_says_that_it_drops_the_shot():
    fight = Hangar(mech(weapon(), weapon(name="Other")), foe()).do(act.Barrage(weapon=0, target="1"), 1)
    assert action_of(blue(fight)) == act.Fire(weapon=1, target="1")
    others = [c for c in controls(board(fight)) if c.ref.verb is Verb.ACT and action_of(c).type != "fire"]
    assert {action_of(each).type for each in others} >= {"move", "overcharge", "end_turn"}
    assert all("drop" in each.label + (getattr(each, "description", "") or "") for each in others)
    assert "drops your free shot" in SCREENS.controls.caution(scene(fight), act.Overcharge()).question
    fight.do(act.Overcharge()).refuses(act.Fire(weapon=1, target="1"), "no attack to follow up")


@pytest.mark.parametrize(
    ("known", "warning"), [(True, "provokes Overwatch"), (False, "may provoke Overwatch")]
)
def test_every_move_that_provokes_overwatch_says_so_and_none_is_blue(known, warning):
    fight = Hangar(mech(weapon()), foe(weapon(name="Theirs"), at="0506", overwatch=Habit.ALWAYS))
    fight.state.kits["1"] = (replace(fight.gear("1"), known=known),)
    steps = [
        c for c in controls(board(fight)) if c.ref.verb is Verb.ACT and action_of(c).type in ("move", "boost")
    ]
    assert steps
    for step in steps:
        assert step.description.startswith(f"⚠️ {warning} by enemy 1")
        assert deepcopy(fight).do(action_of(step), 1, 1).attack.unit == "1"
    assert action_of(blue(fight)).type == "skirmish"
    assert warning in SCREENS.controls.form(scene(fight), "move").placeholder
    assert "Overwatch" not in repr(board(fight.do(act.Disengage())).rows[0])


@pytest.mark.parametrize(
    ("heat", "warning", "faces"), [(3, "", 0), (4, ", 33% to overheat", 1), (6, ", will overheat", 3)]
)
def test_overcharge_gives_its_true_chance_to_overheat(heat, warning, faces):
    fight = Hangar(mech(heat=heat, overcharges=1), foe()).do(act.Disengage())
    assert control(fight, "Overcharge").label == f"Overcharge: 1d3 heat{warning}"
    after = [deepcopy(fight).do(act.Overcharge(), face, *[6] * (heat + face > 6)) for face in (1, 2, 3)]
    assert sum(each["A"].stress == 3 for each in after) == faces


def test_an_overcharge_that_could_melt_the_reactor_down_asks_first():
    fight = Hangar(mech(heat=6), foe())
    assert SCREENS.controls.caution(scene(fight), act.Overcharge()) is None
    fight["A"].stress = 1
    assert "meltdown is 100%" in SCREENS.controls.caution(scene(fight), act.Overcharge()).question
    assert fight.do(act.Overcharge())["A"].meltdown


def test_a_weapon_whose_heat_must_overheat_says_so():
    fight = Hangar(mech(weapon(12, tags={"heat_self": 2}), heat=5), foe())
    shot = control(fight, "Skirmish: Gun")
    assert shot.description.startswith("⚠️ will overheat")
    assert fight.do(action_of(shot), 1, 6)["A"].stress == 3


def test_a_step_says_that_it_leaves_the_objective_exactly_when_it_does():
    fight = Hangar(
        mech(),
        objective("0504"),
        foe(at="1020"),
        sitrep="escort",
        zones=(zone("0520", "0622"),),
        objective="0504",
    )
    left = set()
    for step in board(fight).rows[0].options:
        if step.ref.verb is Verb.ACT and action_of(step).type in ("move", "boost"):
            after = deepcopy(fight).do(action_of(step))
            left.add(is_left := after["A"].gap(after["O"]) > 1)
            assert ("leaves the objective" in step.description) == is_left
            assert not (is_left and "Towards the 0520" in step.label)
    assert left == {True, False}


def test_a_lone_pilot_is_told_that_the_empty_mech_still_loses_the_mission():
    fight = Hangar(mech(), foe())
    exits = board(fight, menu="eject").rows[0].options
    assert all("if the empty mech falls, you lose" in each.description for each in exits)
    assert "**Lose:** your **empty mech**" in said(fight.do(action_of(exits[0])))
    fight.edit(act.Remove(target="A")).do(act.Allow())
    assert fight.field.result.ending is Ending.DEFEATED
    assert "empty mech" not in repr(board(Hangar(mech(), mech(key="B", at="0101"), foe()), menu="eject").rows)


def test_no_menu_offers_a_repair_at_full_hp_and_the_command_asks_first():
    fight, repairing = Hangar(mech(heat=2), foe()), act.Stabilize(main="repair")
    assert action_of(control(fight, "Stabilize")).main == "cool"
    assert "full HP" in SCREENS.controls.caution(scene(fight), repairing).question
    fight["A"].hp = 9
    assert repairing in map(action_of, board(fight, menu="stabilize").rows[0].options)
    assert SCREENS.controls.caution(scene(fight), repairing) is None


@pytest.mark.parametrize(
    ("gear", "count"), [([("mw_pistol", "mw_pistol")], 1), (["mw_pistol", "mw_pistol"], 2)]
)
def test_no_two_overwatch_controls_read_alike(gear, count):
    fight = Hangar(mech(*gear, overwatch=Habit.ASK), foe(at="0506"), first="1").do(act.Move(hex="0508"))
    shots = [each.label for each in controls(board(fight)) if each.label.startswith("Pistol")]
    assert len(shots) == len(set(shots)) == count


def test_a_shut_down_mech_is_shown_no_move():
    fight = Hangar(mech(), foe())
    assert "Move 4" in said(fight)
    assert "Move 4" not in said(fight.do(act.ShutDown()))
    assert blue(fight.turn_of("A")).label == "Boot Up"


@pytest.mark.parametrize(
    ("ruleset", "told"), [("reference", "takes **1** energy."), ("core", "takes **5** (1 energy + 4 burn).")]
)
def test_the_parts_of_a_loss_add_up_to_it(ruleset, told):
    torch = weapon(damage=[{"kind": "energy", "amount": 1}, {"kind": "burn", "amount": 4}])
    fight = Hangar(mech(torch), foe(), ruleset=ruleset).do(shoot(), 15)
    assert SCREENS.boards.narrate(scene(fight))[-1].endswith(told)


def test_long_names_never_push_a_shots_chance_off_its_label():
    fight = Hangar(mech(weapon(name="W" * 60)), foe())
    fight.field.names["1"] = fight.field.names["1"]._replace(name="N" * 60)
    shot = control(fight, "Skirmish: ")
    assert shot.label == f"Skirmish: {'W' * 60} → 1 · 55%"
    assert shot.description.startswith("N" * 60)


def test_the_hex_form_boosts_only_when_told_to():
    at = scene(Hangar(mech(), foe()), 0)
    typed = [SCREENS.controls.answer(at, "move", text) for text in ("0503", "Boost to 0503")]
    assert typed == [act.Move(hex="0503"), act.Boost(hex="0503")]


def phone_rows(rows):
    """A phone has 302 pixels for a row. A button takes about 7 for each character, and 36 around them."""
    count = 0
    for row in rows:
        count, used = count + 1, 0
        for width in [] if isinstance(row, Select) else [36 + 7 * len(each.label) for each in row]:
            count, used = (count + 1, width) if used and used + width > 302 else (count, used + width)
    return count


@pytest.mark.parametrize(("mission", "party", "level"), [("training", 1, "normal"), ("control", 5, "random")])
def test_every_board_fits_a_phone_with_one_blue_button_and_no_form_in_a_menu(mission, party, level):
    game = play_out(LANCER, Options(mission=mission, party=party), [level, "normal"], "phone")
    for match, _ in itertools.islice(game, 150):
        if 0 in match.waiting_on:
            screen = SCREENS.boards.board(scene_at(match))
            assert phone_rows(screen.rows) <= 4, screen.rows
            assert labels.height(screen.embed.description.splitlines()) <= 16
            assert re.match(r"\*\*Win:\*\* .+\n\*\*Lose:\*\* ", screen.embed.description)
            found = controls(screen)
            assert all(isinstance(each, Button) for each in found if each.ref.verb is Verb.ASK)
            assert sum(getattr(each, "style", None) is ButtonStyle.primary for each in found) <= 1


def test_the_map_numbers_the_menus_spots_and_shows_its_chances():
    screen = board(Hangar(mech(weapon()), foe()))
    numbered = [each for each in screen.rows[0].options if each.emoji and each.emoji[0].isdigit()]
    assert [action_of(each).hex for each in numbered] == list(screen.picture.drawing.numbered) != []
    assert [note.text for note in screen.picture.drawing.notes] == ["55%"]


@pytest.mark.parametrize("mission", ["training", "escort", "recon"])
def test_the_blue_button_alone_plays_a_mission_to_its_end_and_attacks_on_the_way(mission):
    match, _ = next(play_out(LANCER, Options(mission=mission, difficulty="easy"), ["normal"] * 2, "blue"))
    attacks = 0
    while not match.outcome:
        (seat,) = match.waiting_on
        if seat:
            action = match.think(seat, "normal")
        else:
            found = controls(SCREENS.boards.board(scene_at(match)))
            action = action_of(next(c for c in found if getattr(c, "style", None) is ButtonStyle.primary))
        match, move = match.act(seat, action)
        attacks += sum(isinstance(event, ev.Attacked) and event.unit == "A" for event in move.events)
    assert attacks


def test_a_lesson_is_short_and_names_a_control_that_is_on_the_board():
    taught = set()
    for match, _ in play_out(LANCER, Options(party=2), ["normal"] * 2, "lessons"):
        if 0 in match.waiting_on and (lessons := SCREENS.teacher.lessons(at := scene_at(match))):
            screen = SCREENS.boards.board(at)
            shown = [each.label for each in controls(screen)]
            shown += [row.placeholder for row in screen.rows if isinstance(row, Select)]
            for line in lessons.values():
                assert len(line) <= 75
                assert any(line.split("**")[1] in each for each in shown), line
            taught |= set(lessons)
    assert taught >= {"turn", "attack", "follow", "overcharge", "cover"}
