"""Every option of the builder does what it says, on ready-made mechs and on odd ones."""

import pytest

from bot.screens.lancer import hangar, refits
from bot.screens.lancer.builder import menus, steps
from bot.screens.lancer.mech_card import readable
from bot.screens.screen import Select
from engine.core.contract import IllegalAction
from engine.core.dice import SeededDice, Stream
from engine.lancer.content.assembly import parts_of
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.legality import fault_in, is_licensed
from engine.lancer.content.supplements import official
from tests.support.limits import check_screen
from tests.support.random_builds import random_build

VANGUARD, _, _, SWITCHBOARD, *_ = armoury().builds
SUPERHEAVY = refits.refitted(VANGUARD, "mount2.0", ["mw_cyclone_pulse_rifle"])
UNSPENT = armoury().builds[-1].model_copy(update={"level": 12, "pilot_gear": ()})
ENGINEER = refits.refitted(VANGUARD, "talents", ["t_engineer=1"])
BUILDS = [
    SWITCHBOARD,
    SUPERHEAVY,
    UNSPENT,
    ENGINEER,
    random_build(12, Stream(SeededDice("builder"), "builds")),
]


def selects(build, *names, page=0):
    screens = [steps.step_screen(1, build, name, page=page) for name in names or steps.steps_of(build)]
    return [row for screen in screens for row in screen.rows if isinstance(row, Select)]


def picks(build, *names):
    """Each option that changes something, on every page, with its menu."""
    found = {
        option: menu
        for page in (0, 1)
        for menu in selects(build, *names, page=page)
        for option in menu.options
    }
    return [(menu, option) for option, menu in found.items() if "/set/" in option.ref.argument]


def picked(build, option):
    *_, part, value = option.ref.argument.split("/")
    return refits.refitted(build, part, [value])


def described(build, step):
    return {option.label.removesuffix(" ✋"): option.description for _, option in picks(build, step)}


@pytest.mark.parametrize("build", BUILDS)
def test_a_pick_gives_a_legal_mech_and_warns_of_what_it_takes_off_or_else_says_why_it_is_refused(build):
    had = refits.inventory(build)
    for menu, option in picks(build):
        if option.emoji == menus.REFUSED:
            with pytest.raises(IllegalAction) as refusal:
                picked(build, option)
            assert option.description.startswith(str(refusal.value)[:-1][:99])
            continue
        after, said = picked(build, option), f"{menu.placeholder} {option.label} {option.description}"
        assert fault_in(after) is None
        for thing in had - refits.inventory(after):
            assert thing.name in refits.report(build, after)
            name = thing.name.removeprefix("the ").removesuffix(" frame")
            assert name in said or " things: " in said


@pytest.mark.parametrize("build", BUILDS)
def test_no_menu_relies_on_a_held_pick_and_each_fitted_weapon_and_system_is_marked(build):
    options = [option for _, option in picks(build)]
    assert not any(option.selected for option in options)
    marked = " ".join(option.label for option in options if option.emoji == menus.FITTED)
    fitted = [
        p for p in parts_of(build).loadout if p.part.slot in ("weapon", "system", "mod") and not p.is_brought
    ]
    assert all(piece.part.name in marked for piece in fitted)


def test_everything_that_a_mech_could_take_is_on_offer():
    offered = " ".join(option.ref.argument for _, option in picks(UNSPENT))
    shelves = official().weapons | official().systems
    wanted = [key for key, part in shelves.items() if is_licensed(UNSPENT, part)]
    wanted += [key for key, part in official().pilot_gear.items() if not part.fitting.exotic]
    wanted += [*official().talents, *(key for key, frame in official().frames.items() if frame.has_a_licence)]
    wanted += ["mf_sagarmatha", "mf_chomolungma"]
    assert [key for key in wanted if key not in offered] == []


def test_an_offer_names_its_supplement_and_none_is_of_exotic_gear():
    assert described(VANGUARD, "frame")["Sagarmatha (GMS)"].startswith("No Room for a Wallflower")
    offered = " ".join(option.ref.argument for _, option in picks(UNSPENT))
    assert [key for key, part in official().by_id().items() if part.fitting.exotic and key in offered] == []


def test_every_frame_can_be_picked_from_a_menu_that_fits():
    bare = VANGUARD.model_copy(update={"level": 2, "name": "*" * 40})
    for key, frame in official().frames.items():
        licences = {frame.variant_of or key: 2} if frame.licence_rank else {}
        build = bare.model_copy(update={"licences": licences})
        check_screen(steps.step_screen(999_999_999, build, "frame"))
        assert key in [picked(build, option).frame for _, option in picks(build, "frame")]


def test_a_system_that_does_not_fit_says_what_it_would_cost():
    details = described(refits.refitted(VANGUARD, "system", ["-ms_personalizations"]), "systems")
    assert details["Fit Type-I Flight System (3 SP)"].startswith("That comes to 8 SP, and this mech has 6")
    assert details["Fit Manipulators (1 SP)"] == official().systems["ms_manipulators"].text


def test_skills_warn_of_the_system_that_they_no_longer_pay_for():
    assert described(SWITCHBOARD, "skills")["Systems 1"].startswith("Also takes off Manipulators")


def test_a_manual_item_is_marked_where_it_is_offered(monkeypatch):
    key = "ms_manipulators"
    monkeypatch.setitem(official().systems, key, official().systems[key].model_copy(update={"manual": True}))
    assert "Fit Manipulators (1 SP) ✋" in [option.label for _, option in picks(VANGUARD, "systems")]


def test_a_mount_that_a_superheavy_takes_up_says_so_and_offers_nothing():
    assert "Superheavy" in steps.step_screen(1, SUPERHEAVY, "mount1").embed.description
    assert selects(SUPERHEAVY, "mount1") == []


def test_the_menus_of_an_earlier_release_keep_their_meaning():
    assert refits.refitted(VANGUARD, "systems", ["ms_manipulators"]).systems == ("ms_manipulators",)
    assert refits.refitted(VANGUARD, "skills", ["0110"]).skills == (0, 1, 1, 0)
    found = refits.refitted(
        refits.refitted(VANGUARD, "pilot1", ["pg_heavy_signature"]), "pilot2", ["pg_heavy_a_c"]
    )
    assert [held.id for held in found.pilot_gear] == [
        "pg_assault_hardsuit",
        "pg_heavy_signature",
        "pg_heavy_a_c",
    ]


def test_a_button_for_a_mount_that_has_gone_is_refused_or_leads_to_the_overview():
    with pytest.raises(IllegalAction, match="no longer has that mount"):
        refits.refitted(VANGUARD, "mount3.0", ["mw_pistol"])
    assert steps.step_screen(1, VANGUARD, "mount3").picture


def test_every_hangar_screen_fits():
    table = 999_999_999
    builds = [build.model_copy(update={"name": f"{number:*^40}"}) for number, build in enumerate(BUILDS * 10)]
    horus = refits.refitted(builds[2], "licences", ["mf_goblin=3"])
    longest = "+" + max(official().core_bonuses, key=len)
    screens = [hangar.hangar_screen(table, builds), steps.step_screen(table, horus, "bonuses")]
    screens.append(steps.question(table, horus, VANGUARD, "cb", longest))
    for build in builds[: len(BUILDS)]:
        screens += [
            steps.step_screen(table, build, name) for name in (*steps.steps_of(build), hangar.OVERVIEW)
        ]
        screens += [
            hangar.details_screen(table, build),
            hangar.item_screen(table, build, len(readable(build)) - 1),
        ]
    for screen in screens:
        assert len(screen.rows) <= 4
        check_screen(screen)
        check_screen(screen.text_board() if screen.text_board else screen)
