"""Abilities on LANCER's board: their question, their entries in the menus, and their odds."""

import gc
import weakref
from copy import deepcopy

import pytest

from bot.commands.lancer import autocomplete
from bot.screens.lancer import parsing, triggers
from bot.screens.lancer.menu_entries import menu_entry
from bot.screens.refs import Verb
from bot.screens.screen import Select
from bot.screens.text import percent
from bot.tables.table import Refusal
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.content.items import Item
from engine.lancer.vocabulary import Habit, Status
from tests.support.hangar import H, Hangar, foe, hack, inflict, mech, move, save, shoot, system, trait, weapon
from tests.support.lancer_scenes import SCREENS, action_of, blue, board, control, controls, said, scene, words
from tests.support.limits import check_form, check_screen
from tests.support.rolls import every_roll

ZAP = {"type": "damage", "amount": 3, "kind": "energy"}
DODGE = {"on": "missed", "role": "target", "reaction": True, "habit": "ask"}


def riposte(*steps, name="Riposte", **more):
    steps = steps or (ZAP | {"to": "actor"},)
    return trait(name, text="Strike back at whoever misses you.", do=steps, **DODGE | more)


def missed(*gear, others=(), **fields):
    return Hangar(mech(*gear, **fields), foe(weapon()), *others, first="1").do(shoot("A"), 1)


def opened(fight, start):
    return board(fight, menu=control(fight, start).ref.argument)


def entries(screen):
    return {each.label: each.description for each in screen.rows[0].options}


def test_a_question_says_what_happened_what_the_ability_does_and_what_it_costs():
    fight = missed(riposte(cost={"heat": 2}))
    asked = said(fight).partition("**✨ Riposte?**")[2]
    assert "1 1 has missed A A. Strike back at whoever misses you. Cost: reaction, 2 heat." in asked
    assert [each.label for each in board(fight).rows[0]] == ["Riposte", "Decline"]
    assert fight.do(action_of(blue(fight)))["1"].hp == 27


def test_a_question_out_of_turn_has_a_timer_a_call_and_a_text_board_with_its_controls():
    fight = missed(riposte())
    assert "Silence declines" in board(fight, deadline=1000).embed.description
    assert SCREENS.boards.wanted(scene(fight), 0) == "do you use Riposte?"
    in_words = SCREENS.boards.text_board(scene(fight))
    assert "Strike back" in words(in_words)
    assert in_words.rows == board(fight).rows


def test_an_answer_that_overheats_is_not_blue_and_one_that_melts_down_asks_first():
    fight = missed(riposte(cost={"heat": 3}), heat=5)
    fight["A"].stress = 1
    assert blue(fight).label == "Decline"
    assert "will melt down" in said(fight)
    assert "meltdown is 100%" in SCREENS.controls.caution(scene(fight, 0), act.Choose(option=0)).question


def test_a_choice_that_cannot_be_declined_describes_each_branch_by_its_steps():
    branches = [{"name": "Shock", "do": ZAP}, {"name": "Trip", "do": save("hull", inflict("prone"))}]
    gadget = system({"type": "choose", "options": branches}, ability={"aim": {}})
    fight = Hangar(mech(gadget), foe()).do(act.Activate(gear=0, target="1"))
    buttons, menu, _ = board(fight, deadline=1000).rows
    assert [each.label for each in buttons] == ["Shock"]
    assert {each.label: each.description for each in menu.options} == {
        "Shock": "3 energy",
        "Trip → 1 1 · 45% to fail Hull": "Hull save or Prone",
    }
    assert "Silence declines" not in board(fight, deadline=1000).embed.description


def test_several_triggers_are_one_question_with_the_text_and_the_settings_of_each():
    fight = missed(riposte(), riposte(inflict("slowed", to="actor"), name="Snare", reaction=False))
    shown = {each.label: each.description for each in board(fight).rows[1].options}
    assert "Strike back" in shown["Snare"]
    assert set(shown) >= {"Riposte", "Always Riposte", "Never Riposte", "Always Snare", "Never Snare"}


def test_a_granted_attack_has_the_odds_of_its_roll():
    fight = missed(weapon(), riposte({"type": "grant", "actions": "skirmish", "against": "actor"}))
    assert "Skirmish: Gun → 1 1 · 55%" in said(fight).replace("\\", "")
    assert fight.do(action_of(blue(fight)), 10).attack.hit


def test_a_move_numbers_its_best_hexes_on_the_map_and_has_a_form_for_the_rest():
    fight = missed(riposte({"type": "move", "spaces": 3}))
    screen, options = board(fight), fight.field.prompt.asking.options
    numbered = [each for each in screen.rows[1].options if each.emoji]
    assert [options[action_of(each).option].hex for each in numbered] == list(screen.picture.drawing.numbered)
    assert len(numbered) == 4
    form, own = control(fight, "Any hex").ref.argument, scene(fight, 0)
    check_form(SCREENS.controls.form(own, form))
    fight.refuses(SCREENS.controls.answer(own, form, "0520"), "does not reach 0520")
    assert fight.do(SCREENS.controls.answer(own, form, "0205"))["A"].hex == H("0205")


def test_a_typed_hex_need_not_be_among_those_that_a_pick_lists():
    pick = {
        "type": "pick",
        "aim": {"at": "space", "range": 5, "of": "you"},
        "do": {"type": "create", "effect": "Fog"},
    }
    fight = missed(riposte(pick, effects={"Fog": {"ground": "soft cover"}}))
    assert H("0902") not in [option.hex for option in fight.field.prompt.asking.options]
    fight.do(SCREENS.controls.answer(scene(fight, 0), control(fight, "Any hex").ref.argument, "0902"))
    assert fight.field.areas[0].hex == H("0902")


def test_the_longest_name_still_fits_a_custom_id_and_sets_its_own_trigger():
    fight = missed(riposte(name="長" * 80))
    check_screen(board(fight))
    action = triggers.read(scene(fight, 0).view, control(fight, "Never").ref.argument.partition("/")[2])
    assert (action.name, action.habit) == ("長" * 80, Habit.NEVER)
    check_screen(triggers.screen(scene(fight, 0)))


def test_the_channel_is_not_told_what_a_game_master_is_asked():
    branches = [{"name": "Secret plan", "do": ZAP}, {"name": "Other plan", "do": ZAP}]
    gadget = system({"type": "choose", "options": branches}, ability={"aim": {}})
    fight = Hangar(mech(), foe(gadget), first="1").do(act.Activate(gear=0, target="A"))
    assert "Secret plan" not in repr([board(fight).embed.to_dict(), board(fight).rows, board(fight).picture])
    assert "Secret plan" in repr(SCREENS.boards.sheet(scene(fight, 1)).rows)


ZERO_IN = trait(
    "Zero In",
    text="Harder to hit with, and it hurts more.",
    variant=True,
    cost={"heat": 1},
    attacks={"accuracy": -1, "bonus": {"amount": "1d6"}},
)


def test_a_variant_is_an_entry_with_its_own_odds_cost_and_text():
    fight = Hangar(mech(weapon(), ZERO_IN), foe())
    entry = control(fight, "Skirmish: Gun + Zero In")
    assert entry.label.endswith("1 1 · 38%")
    assert entry.description.startswith("1 heat · 4 kinetic + 1d6 (Zero In) · Harder to hit with")
    assert control(fight, "Skirmish: Gun →").label.endswith("55%")
    assert fight.do(action_of(entry), 15, 1, 6)["1"].hp == 20


def test_each_weapon_and_variant_keeps_an_entry_in_a_full_menu():
    foes = [foe(key=str(n), at=f"{n:02}10") for n in range(1, 10)]
    fight = Hangar(mech(weapon(9, name="Big"), weapon(1, name="Small"), ZERO_IN), *foes)
    for name in ("Big →", "Big + Zero In", "Small →", "Small + Zero In"):
        assert control(fight, f"Skirmish: {name}")


def test_a_weapon_is_shown_as_abilities_have_left_it_with_their_names():
    scope = trait("Scope", attacks={"accuracy": 1, "range": 5, "bonus": {"amount": 2}})
    fight = Hangar(mech(weapon(), scope), foe(at="0518"))
    assert control(fight, "Skirmish: Gun").description == "4 kinetic + 2 (Scope) · it has 30 HP · Scope +1"
    assert "Range 15" in autocomplete.weapons(act.Skirmish)(scene(fight, 0).view)["Gun"]
    assert "Range 15" in SCREENS.boards.sheet(scene(fight, 0)).picture.alt_text


def test_an_auxiliary_that_follows_is_promised_no_bonus_damage():
    pistols = tuple(weapon(name=name, size="auxiliary") for name in ("Left", "Right"))
    fight = Hangar(mech(pistols, trait("Rage", attacks={"bonus": {"amount": 2}})), foe()).do(shoot(), 15)
    entry = control(fight, "Follow up: Right")
    assert "Rage" not in entry.description
    assert fight.do(action_of(entry), 15)["1"].hp == 30 - 6 - 4


def test_protocols_lead_the_first_menu_only_while_they_are_allowed():
    fight = Hangar(mech(system({"type": "extra"}, name="Stance", cost="protocol")), foe())
    menu = board(fight).rows[0]
    assert ("Protocol" in menu.placeholder, menu.options[0].label, menu.options[0].emoji) == (
        True,
        "Stance",
        "⚡",
    )
    fight.do(move("0506"))
    assert "Stance" not in repr(board(fight).rows)
    assert "Protocol" not in board(fight).rows[0].placeholder


def test_what_an_ability_makes_free_says_so():
    fight = Hangar(mech(trait("Reflexes", free=["lock_on", "boost"])), foe(), foe(key="2", at="0710"))
    assert control(fight, "Lock On").description.startswith("Free (Reflexes) · The next attack")
    assert all(detail.startswith("Free (Reflexes)") for detail in entries(opened(fight, "Lock On")).values())
    assert "Free (Reflexes)" in control(fight, "Boost:").description


def test_a_tech_system_is_among_the_tech_options_and_either_half_of_a_full_tech():
    fight = Hangar(mech(hack(inflict("jammed"))), foe())
    assert "Gadget → 1 1 · 65%" in [each.label for each in board(fight).rows[1].options]
    half = next(each for each in controls(opened(fight, "Full Tech")) if each.label.startswith("Gadget"))
    second = control(fight.do(action_of(half), 1), "Gadget")
    assert second.description.startswith("Free (Full Tech)")
    assert fight.do(action_of(second), 15).has("1", Status.JAMMED)


def test_each_deployed_unit_offers_its_own_action_in_the_menu_and_by_name():
    fire = {"name": "Detonate", "action": "free", "do": {"type": "end"}}
    drones = Item(
        name="Drones",
        slot="system",
        abilities={
            "action": "free",
            "limit": "turn",
            "times": 2,
            "aim": {"at": "space"},
            "do": {"type": "create", "effect": "Bomb"},
        },
        effects={"Bomb": {"body": {}, "abilities": fire}},
    )
    fight = (
        Hangar(mech(drones), foe()).do(act.Activate(gear=0, hex="0707")).do(act.Activate(gear=0, hex="0307"))
    )
    view, second = scene(fight, 0).view, action_of(control(fight, "Detonate (B2)"))
    assert list(autocomplete.gear(view)) == ["Detonate (B1)", "Detonate (B2)"]
    assert parsing.read_activation(view, "Detonate (B2)", None) == second
    fight.do(second)
    assert [fight[key].is_present for key in ("B1", "B2")] == [True, False]


def test_an_area_says_whom_it_catches_with_the_chance_that_each_really_fails():
    sturdy = trait("Sturdy", checks={"accuracy": 1})
    blast = save("hull", inflict("prone"), to={"burst": 2, "of": "you"})
    fight = Hangar(mech(system(blast)), mech(sturdy, key="B", at="0506", hull=2), foe(at="0504"))
    entry, fails = control(fight, "Gadget"), {"B": 0, "1": 0}
    for after, share in every_roll(fight, action_of(entry)):
        for key in fails:
            fails[key] += share * after.field.units[key].marked(Status.PRONE)
    assert entry.description.startswith("⚠️ catches your own side")
    assert f"Covers B B ({percent(fails['B'])} to fail) and 1 1 ({percent(fails['1'])})" in entry.description


def test_a_weapon_that_makes_no_attack_roll_gives_the_chance_that_its_save_really_fails():
    fight = Hangar(mech("mw_gravity_gun"), foe(at="0511", hull=3))
    entry = control(fight, "Skirmish: Gravity Gun")
    rolls = every_roll(fight, action_of(entry))
    hurt = sum(share for after, share in rolls if after.field.units["1"].hp < fight["1"].hp)
    assert entry.description.startswith(f"Covers 1 1 ({percent(hurt)} to fail) · Hull save or 1d6 energy")
    assert "%" not in entry.label


def test_a_free_actions_few_targets_are_on_the_board_itself():
    zap = trait("Zap", action="free", aim={"range": 10}, do=ZAP)
    fight = Hangar(mech(zap), foe(), foe(key="2", at="0610"))
    assert fight.do(action_of(control(fight, "Zap → 2 2")))["2"].hp == fight["1"].hp - 3


def test_always_is_not_offered_where_it_would_go_on_asking():
    shown = [each.label for each in controls(board(missed(riposte({"type": "move", "spaces": 2}))))]
    assert "Never Riposte" in shown
    assert "Always Riposte" not in shown


def test_stabilize_counts_the_repairs_that_an_ally_shares():
    lender = mech(trait("Spares", can="share repairs"), key="B", at="0506")
    fight = Hangar(mech(repairs=0), lender, foe())
    fight["A"].hp, fight["B"].repairs = 1, 3
    view = scene(fight, 0).view
    entry = menu_entry(view, view.unit("A"), act.Stabilize(main="repair"))
    assert entry.detail.endswith("for 1 of 0 repairs and 3 shared")


@pytest.mark.parametrize("is_a_question", [False, True])
def test_a_boards_view_is_freed_without_a_collection(is_a_question):
    fight = missed(riposte({"type": "move", "spaces": 2})) if is_a_question else Hangar(mech(weapon()), foe())
    shown = scene(fight)
    view = weakref.ref(shown.view)
    gc.disable()
    try:
        SCREENS.boards.board(shown)
        del shown
        assert view() is None
    finally:
        gc.enable()


def test_an_abilitys_best_hexes_are_numbered_on_the_map():
    fight = Hangar(mech("ms_pattern_b_hex_charges"), foe(at="0509"))
    screen = opened(fight, "Pattern-B HEX Charges: grenade")
    first = screen.rows[0].options[0]
    assert (first.emoji[0], action_of(first).hex) == ("1", screen.picture.drawing.numbered[0])
    assert first.description.startswith("Quick · 1 of 3 charges · Covers 1 1 (45% to fail)")


def test_gear_that_works_in_a_rest_is_offered_there():
    kit = system({"type": "restore", "what": "repairs", "amount": 1}, name="Spares", cost="rest")
    fight = Hangar(mech(weapon(99), kit, repairs=1), foe(), fights=2)
    assert "Spares" not in repr(board(fight).rows)
    fight.do(shoot(), 15)
    assert list(autocomplete.gear(scene(fight, 0).view)) == ["Spares"]
    assert fight.do(action_of(control(fight, "Spares")))["A"].repairs == 2


def test_a_manual_item_is_marked_wherever_it_is_offered():
    gun, gadget = (each.model_copy(update={"manual": True}) for each in (weapon(), system({"type": "extra"})))
    fight = Hangar(mech(gun, gadget), foe())
    view = scene(fight, 0).view
    for entry in (control(fight, "Skirmish: Gun"), control(fight, "Gadget")):
        assert "✋" in entry.label
        assert "manual" in entry.description
    assert "✋" in autocomplete.weapons(act.Skirmish)(view)["Gun"]
    assert "manual" in autocomplete.gear(view)["Gadget"]


def test_every_action_of_a_mech_with_30_systems_is_at_most_two_presses_away():
    kinds = [{"cost": "protocol"}, {"ability": {"tech": True}}, {}]
    gear = [system({"type": "extra"}, name=f"Item {n}", **kinds[n % 3]) for n in range(30)]
    fight = Hangar(mech(weapon(), *gear), foe())
    check_screen(first := board(fight))
    screens = [board(fight, menu=each.ref.argument) for each in controls(first) if each.ref.verb is Verb.MENU]
    offered = {each.label for screen in (first, *screens) for each in controls(screen)}
    assert offered >= {item.name for item in gear}
    assert len(first.rows) == 4


def test_a_typed_shot_takes_up_to_three_variants_by_name():
    steady = trait("Steady", variant=True, attacks={"accuracy": 2})
    fight = Hangar(mech(weapon(), ZERO_IN, steady), foe())
    view = scene(fight, 0).view
    assert list(autocomplete.variants(view, act.Skirmish, "Gun")) == ["Zero In", "Steady"]
    assert "38%" in autocomplete.targets(view, act.Skirmish, "Gun", "Zero In")["1 1"]
    with pytest.raises(Refusal, match="at most 3"):
        parsing.read_shot(view, act.Skirmish, "Gun", "1", "a+b+c+d")
    fight.do(parsing.read_shot(view, act.Skirmish, "Gun", "1", "zero + steady"), 15, 1, 1)
    assert [each.name for each in fight.told(ev.Used)] == ["Zero In", "Steady"]


def test_a_flyer_can_take_off_and_land_and_is_told_before_it_falls():
    fight = Hangar(mech(trait("Wings", can="fly")), foe())
    climb = next(each for each in controls(opened(fight, "Take off")) if each.label == "Climb to height 2")
    fight.do(action_of(climb)).turn_of("A")
    assert "Flying at height\N{NO-BREAK SPACE}2" in said(fight)
    assert control(fight, "End turn").label == "End turn, fall"
    assert deepcopy(fight).end()["A"].altitude == 0
    menu = opened(fight, "Land or change height").rows[0]
    assert isinstance(menu, Select)
    assert fight.do(action_of(menu.options[0]))["A"].altitude == 0
    assert control(fight, "End turn").label == "End turn"


def test_the_board_counts_actions_beyond_the_usual_two():
    fight = Hangar(mech(system({"type": "extra", "quick": 2, "free": False}, cost="protocol")), foe())
    fight.do(act.Activate(gear=0))
    assert "4 quick actions (a full one takes 2)" in said(fight)


def test_a_rolled_move_of_any_length_can_be_saved_while_it_is_asked_about():
    fight = Hangar(mech(system({"type": "move", "spaces": "1d6+999"})), foe())
    fight.do(act.Activate(gear=0), 6)
    assert fight.state.field.prompt.asking
    assert type(fight.state).model_validate_json(fight.state.model_dump_json()) == fight.state
