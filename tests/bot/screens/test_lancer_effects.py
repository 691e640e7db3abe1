"""What abilities have done, in LANCER's log and recap, on the sheet, and on the map."""

from dataclasses import replace

import pytest

from bot.screens.lancer import labels
from bot.screens.lancer.mech_sheet import details
from bot.screens.lancer.menu_entries import menu_entry
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.content.items import Item
from engine.lancer.content.parts import core
from tests.support.hangar import H, Hangar, foe, mech, save, shoot, system, trait, weapon
from tests.support.lancer_scenes import SCREENS, board, said, scene, words
from tests.support.limits import check_screen


def log(fight):
    return "\n".join(SCREENS.boards.narrate(scene(fight)))


def giving(name, step, **effect):
    action = {"action": "free", "do": {"effect": name} | step} | (
        {"aim": {}} if step.get("to") == "target" else {}
    )
    return Item(name=f"{name} Kit", slot="system", abilities=action, effects={name: effect})


def test_a_roll_names_its_causes_and_bonus_damage_its_source():
    aim = trait("Crack Shot", attacks={"accuracy": 1, "bonus": {"amount": "1d6"}})
    fight = Hangar(mech(weapon(), aim, trait("Rage", attacks={"bonus": {"amount": 2}})), foe())
    fight.give("A", "impaired").do(shoot(), 15, 3)
    assert "with Gun, +1 Accuracy (Crack Shot), +1 Difficulty (Impaired), changed by Rage: d20 15" in log(
        fight
    )
    assert "Crack Shot's bonus 1d6 rolls 3. Rage adds 2. 1 1 takes **9**" in log(fight)
    assert "hits 1 1 (Crack Shot, Rage) for **9**" in said(fight)


@pytest.mark.parametrize("result", ["hit", "miss"])
def test_an_attack_that_an_ability_settles_is_not_put_down_to_invisibility(result):
    fight = Hangar(mech(weapon(), trait("Fate", attacks={"result": result})), foe()).do(shoot())
    assert f"changed by Fate: **{result}**, with no roll." in log(fight)


def test_a_trigger_that_turns_a_hit_into_a_miss_is_told():
    parry = trait("Parry", on="rolled", role="target", do={"type": "alter", "attack": {"result": "miss"}})
    fight = Hangar(mech(parry), foe(weapon()), first="1").do(shoot("A"), 15)
    assert "A A uses **Parry** and is **missed** after all." in said(fight)


def test_a_save_and_a_contest_name_the_abilities_in_them():
    contest = {"type": "contest", "skill": "hull"}
    fight = Hangar(
        mech(
            system(save("hull", to="you"), contest, ability={"aim": {}}),
            trait("Grit", checks={"accuracy": 1}),
        ),
        foe(),
    )
    fight.do(act.Activate(gear=0, target="1"), 9, 2, 9, 2, 3)
    assert "a Hull save, +1 Accuracy (Grit): d20 9 + accuracy 2 = 11" in log(fight)
    assert "ries Gadget on 1 1" in log(fight)


@pytest.mark.parametrize(
    ("event", "told"),
    [
        (ev.Lasted(unit="A", name="Ward", on=True), "is under **Ward**."),
        (ev.Lasted(unit="A", name="Fog", on=False, hex="0507"), "loses its Fog at 0507."),
        (ev.Counted(unit="A", name="Die", value=3), "has Die at 3."),
        (
            ev.NumberRolled(unit="A", name="Luck", amount="1d6", total=2, passed=False),
            "rolls 1d6 for Luck: 2, a **failure**.",
        ),
        (ev.Restored(unit="A", what="overshield", amount=4), "gains Overshield 4."),
        (ev.Restored(unit="A", what="repairs", amount=-1), "spends 1 repair."),
        (ev.Used(unit="A", name="*@everyone*"), "uses **\\*@\u200beveryone\\***."),
        (
            ev.DieRolled(unit="A", purpose="paint", faces=(6,)),
            "rolls 6 for its paint job, which leaves it at **1 HP**.",
        ),
        (ev.Did(unit="A", deed="turret", target="1"), "fires at 1 1."),
        (
            ev.Attacked(
                unit="A",
                target="1",
                origin="0505",
                hex="0510",
                weapon="Gun",
                bonus="grit",
                roll=None,
                smart=False,
                defence=8,
                hit=False,
                critical=False,
            ),
            "attacks 1 1 with Gun, but it is Invisible: **miss**.",
        ),
    ],
)
def test_new_events_and_those_of_older_fights_read_as_sentences(event, told):
    (line,) = SCREENS.boards.narrate(replace(scene(Hangar(mech(), foe())), events=[event]))
    assert line.endswith(f"A A {told}")


def test_the_recap_of_an_older_fight_still_tells_its_paint_job():
    events = [ev.DieRolled(unit="A", purpose="paint", faces=(6,))]
    shown = SCREENS.boards.board(replace(scene(Hangar(mech(), foe())), events=events))
    assert "left on **1 HP** by its paint job" in shown.embed.description


def test_an_enemys_counters_and_abilities_show_only_once_its_gear_is_known():
    def seen(fight):
        own = scene(fight, 0)
        screens = [board(fight), SCREENS.boards.text_board(own), SCREENS.boards.look(own, "1")]
        screens += [SCREENS.boards.page(own, page) for page in ("intel", "log", "full")]
        return repr([(each.embed.to_dict(), each.rows, each.picture) for each in screens])

    secret = trait("Ghost", counters={"Haunts": {}}, defence={"accuracy": -2})
    fight = Hangar(mech(weapon()), foe(secret, counters=(("Haunts", 2),)))
    assert "Ghost" not in seen(fight)
    assert "Haunts" not in seen(fight)
    assert "Haunts 2" in seen(fight.do(act.Scan(target="1")))
    assert "Ghost -2" in seen(fight)


def test_the_sheet_shows_counters_lasting_effects_and_spent_uses():
    ward = giving(
        "Ward", {"type": "apply", "to": "you", "until": "start of your next turn"}, text="It shines."
    )
    once = trait("First Blood", counters={"Die": {"start": 6}}, limit="round", attacks={"edge": 1})
    fight = Hangar(mech(weapon(), ward, once), foe()).do(act.Activate(gear=1)).do(shoot(), 15)
    own = scene(fight, 0)
    assert SCREENS.boards.sheet(own).embed.description.splitlines()[1:] == [
        "**Counters:** Die 6",
        "**Used:** First Blood (this round)",
        "**Ward** · until A A's next turn starts: It shines.",
    ]
    assert (
        details(own.view, fight["A"]).fields[0].value == "**Ward** · until A A's next turn starts: It shines."
    )
    assert "Ward" not in SCREENS.boards.sheet(scene(fight.turn_of("A"), 0)).embed.description


def test_the_sheet_only_names_effects_that_it_has_no_room_to_explain():
    ward = giving("Ward", {"type": "apply", "to": "you"}, text="It shines on and on. " * 9)
    own = scene(Hangar(mech(ward), foe()).do(act.Activate(gear=0)), 0)
    assert SCREENS.boards.sheet(own).embed.description.splitlines()[1:] == ["**In effect:** Ward"]


def test_a_talents_ranks_are_one_entry_on_the_sheet():
    ranks = [rank.as_item() for rank in core().talents["t_crack_shot"].ranks[:2]]
    own = scene(Hangar(mech(*ranks), foe()), 0)
    assert [chip.text for chip in SCREENS.boards.sheet(own).picture.drawing.chips] == ["Crack Shot 2"]
    assert (
        f"**Crack Shot 2**: {ranks[0].text} {ranks[1].text}"[:200]
        in details(own.view, own.view.unit("A")).description
    )


def test_the_sheet_of_a_mech_with_a_great_many_counters_and_effects_stays_short():
    kits = [giving(f"Long effect {n}", {"type": "apply", "to": "you"}) for n in range(20)]
    fight = Hangar(mech(*kits, trait(counters={f"Long counter {n}": {} for n in range(20)})), foe())
    for slot in range(20):
        fight.do(act.Activate(gear=slot))
    check_screen(sheet := SCREENS.boards.sheet(scene(fight, 0)))
    assert labels.height(sheet.embed.description.splitlines()) <= 13
    assert labels.height(said(fight).splitlines()) <= 16


def test_a_token_is_ringed_only_by_an_effect_that_concerns_others():
    private = giving("Focus", {"type": "apply", "to": "you"}, abilities={"attacks": {"accuracy": 1}})
    brand = giving("Brand", {"type": "apply", "to": "target"}, text="Everyone can see it.")
    fight = Hangar(mech(private, brand), foe()).do(act.Activate(gear=0)).do(act.Activate(gear=1, target="1"))
    picture = board(fight).picture
    assert [(each.hex, each.figure.label) for each in picture.drawing.auras] == [
        (H("0510"), "Under an effect")
    ]
    assert "1 is under Brand." in picture.alt_text
    for screen in (SCREENS.boards.look(scene(fight, 0), "1"), SCREENS.boards.text_board(scene(fight))):
        assert "**Brand** · from A A: Everyone can see it." in words(screen)


@pytest.mark.parametrize(
    ("effect", "drawn", "told"),
    [
        ({"ground": "soft cover"}, "Area of soft cover", "soft cover"),
        ({"ground": "hard cover"}, "Area of hard cover", "hard cover"),
        ({"ground": "difficult"}, "Difficult area", "difficult ground"),
        ({"ground": "obstruction"}, "Obstruction", "obstruction"),
        ({"ground": "opaque"}, "Blocks sight", "blocks sight"),
        ({"ground": "no stopping"}, "No stopping", "no stopping"),
        ({"hazard": "all"}, "Hazard", "hazard"),
        ({"abilities": {"attacks": {"accuracy": 1}}}, "Area of an effect", "aura"),
    ],
)
def test_an_area_is_drawn_by_what_it_does_and_told_in_words(effect, drawn, told):
    kit = giving("Patch", {"type": "create", "at": "you", "size": 1}, text="It hums.", **effect)
    fight = Hangar(mech(kit), foe()).do(act.Activate(gear=0))
    own = scene(fight, 0)
    check_screen(whole := SCREENS.boards.page(own, "full"), draw=True)
    drawing, hexes = whole.picture.drawing, fight.field.areas[0].hexes
    assert H("0506") in hexes
    assert [look.label for _, look in (*drawing.markers, *drawing.changes)] == [drawn] * len(hexes)
    for screen in (whole, SCREENS.boards.look(own, "0506"), SCREENS.boards.text_board(own)):
        assert f"Patch ({told})" in words(screen)
        assert "It hums." in words(screen)


def test_only_the_edge_of_an_enclosure_is_drawn():
    fight = Hangar(mech(giving("Dome", {"type": "create", "at": "you", "size": 2}, border="solid")), foe())
    whole = SCREENS.boards.page(scene(fight.do(act.Activate(gear=0))), "full")
    assert [marker.hex.distance(H("0505")) for marker in whole.picture.drawing.markers] == [2] * 12
    assert "Dome (nothing crosses its edge)" in words(whole)


def test_an_area_that_reaches_a_wall_names_only_those_who_matter():
    blast = save("agility", to={"blast": 1, "of": "hex"}, damage={"amount": 3})
    fight = Hangar(mech(system(blast, ability={"aim": {"at": "hex"}})), foe(), ground={"0610": "#"})
    entry = menu_entry(scene(fight).view, fight["A"], act.Activate(gear=0, hex="0510"))
    assert "Covers 1 1 (45% to fail) ·" in entry.detail


def test_an_aura_moves_with_its_bearer():
    fight = Hangar(mech(giving("Field", {"type": "apply", "to": "you"}, burst=1)), foe())
    fight.do(act.Activate(gear=0)).do(act.Move(hex="0502"))
    drawing = SCREENS.boards.page(scene(fight), "full").picture.drawing
    assert {marker.hex for marker in drawing.markers} == set(H("0502").within(1))


def test_a_high_flyer_is_not_said_to_be_behind_a_wall():
    walls = dict.fromkeys(("0409", "0509", "0609"), "#")
    for altitude, told in ((0, "out of sight"), (4, "no cover")):
        own = scene(Hangar(mech(), foe(altitude=altitude), ground=walls), 0)
        assert f"**Line of fire:** {told}" in words(SCREENS.boards.look(own, "1"))


def test_raised_ground_and_a_flyer_are_drawn_and_told():
    fight = Hangar(mech(altitude=2), foe(), ground={"0707": "2"})
    own = scene(fight, 0)
    check_screen(whole := SCREENS.boards.page(own, "full"), draw=True)
    assert [each.figure.label for each in whole.picture.drawing.auras] == ["Flying"]
    assert "Flying at height\N{NO-BREAK SPACE}2" in words(SCREENS.boards.text_board(own))
    assert "ground 2 up" in words(SCREENS.boards.look(own, "0707"))
