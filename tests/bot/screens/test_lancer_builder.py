"""Every option of the builder does what it says, on every ready-made mech and on odd ones."""

import itertools

import pytest

from bot.screens.lancer import builder, hangar, refits
from bot.screens.lancer.mech_card import stats_of
from bot.screens.screen import Select
from engine.lancer.content.catalogue import armoury
from tests.support.limits import check_screen

VANGUARD, *_, SWITCHBOARD, _ = armoury().builds
SUPERHEAVY = refits.refitted(VANGUARD, "mount2.0", ["mw_cyclone_pulse_rifle"])
UNSUITED = VANGUARD.model_copy(update={"pilot_gear": VANGUARD.pilot_gear[1:]})
BUILDS = [*armoury().builds, SUPERHEAVY, UNSUITED]


def menus(build, *steps):
    rows = [row for step in steps or hangar.STEPS for row in builder.step_screen(1, build, step).rows]
    return [row for row in rows if isinstance(row, Select)]


def picked(build, option):
    *_, part, value = option.ref.argument.split("/")
    return refits.refitted(build, part, [value])


def gear(build):
    return [
        armoury().items[key].name for key in itertools.chain(*build.mounts, build.systems, build.pilot_gear)
    ]


@pytest.mark.parametrize("build", BUILDS)
def test_no_pick_takes_off_anything_that_its_menu_or_its_option_does_not_name(build):
    for menu in menus(build):
        for option in menu.options:
            if (option.description or "").startswith("Free "):
                continue
            after, said = picked(build, option), f"{menu.placeholder} {option.label} {option.description}"
            if (key := option.ref.argument.rpartition("/")[2].lstrip("+")) in armoury().items:
                assert armoury().items[key].name in gear(after)
            for name in set(gear(build)):
                if gear(after).count(name) < gear(build).count(name):
                    assert name in said
                    assert name in refits.report(build, after)


@pytest.mark.parametrize("build", BUILDS)
def test_what_is_fitted_shows_in_words_and_no_menu_relies_on_a_held_pick(build):
    options = [option for menu in menus(build) for option in menu.options]
    assert not any(option.selected for option in options)
    marked = " ".join(option.label for option in options if option.emoji == builder.FITTED)
    assert all(name in marked for name in gear(build))


def test_a_system_says_how_many_sp_it_lacks():
    build = refits.refitted(VANGUARD, "system", ["-ms_personalizations"])
    details = {option.label: option.description for option in menus(build, "systems")[0].options}
    assert details["Fit Type-I Flight System (3 SP)"].startswith("Free 2 SP for it")
    assert not details["Fit Manipulators (1 SP)"].startswith("Free")


def test_skills_warn_of_the_system_that_they_no_longer_pay_for():
    option = menus(SWITCHBOARD, "skills")[0].options[0]
    assert option.description == "Also takes off Manipulators · +4 HP, +1 repair"
    assert stats_of(picked(SWITCHBOARD, option)).hp == stats_of(SWITCHBOARD).hp + 4


def test_a_mount_that_a_superheavy_takes_up_says_so_and_offers_nothing():
    assert "Superheavy" in builder.step_screen(1, SUPERHEAVY, "mount0").content
    assert menus(SUPERHEAVY, "mount0") == []


def test_the_systems_menu_of_an_earlier_release_still_names_the_whole_set():
    assert refits.refitted(VANGUARD, "systems", ["ms_manipulators"]).systems == ("ms_manipulators",)


def test_every_hangar_screen_fits():
    builds = [build.model_copy(update={"name": f"{number:*^20}"}) for number, build in enumerate(BUILDS * 4)]
    screens = [hangar.hangar_screen(999_999_999, builds)]
    screens += [
        builder.step_screen(999_999_999, *each) for each in itertools.product(builds[:7], hangar.STEPS)
    ]
    for screen in screens:
        check_screen(screen)
        check_screen(screen.text_board())
