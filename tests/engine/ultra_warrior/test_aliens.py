import pytest

from engine.ultra_warrior import actions as act
from engine.ultra_warrior.game import ULTRA_WARRIOR
from tests.support.arena import HIT, WAIT, Arena, H, fire


def aliens(zenith, nadir="wahn", distance=5):
    return Arena(8, aliens=(zenith, nadir), Zenith="1005", Nadir=f"10{5 + distance:02}")


def impulses_of(arena, name):
    return [impulse for impulse, actor in arena.shields().wait_out_the_turn() if actor == name]


def test_a_choice_is_secret_until_both_have_chosen_and_duplicates_are_allowed():
    arenas = [Arena(8, aliens=[species]) for species in ("mophek", "wahn")]
    assert ULTRA_WARRIOR.view(arenas[0].state, 1) == ULTRA_WARRIOR.view(arenas[1].state, 1)
    arenas[0].refuses(act.ChooseAlien(species="human"), "one of the aliens").do(
        act.ChooseAlien(species="mophek")
    )
    assert arenas[0].told("aliens-revealed")[0].species == {"Zenith": "mophek", "Nadir": "mophek"}


def test_a_suit_at_zero_loses():
    arena = aliens("wahn").write("Nadir", suit=10).shields().do(fire("frost", "Nadir"), HIT)
    assert arena.verdicts == ("suit-destroyed", "win", "loss")


@pytest.mark.parametrize(("life", "points"), [(12, 6), (11, 6), (10, 5), (7, 4), (1, 1)])
def test_a_ceptel_has_twelve_life_and_loses_a_point_for_every_two(life, points):
    arena = aliens("ceptel")
    assert arena.sheet("Zenith")[3] == 12
    assert len(impulses_of(arena.write("Zenith", life=life).idle(1), "Zenith")) == points


@pytest.mark.parametrize(("distance", "needs"), [(1, 11), (5, 11), (6, 10), (18, 4)])
def test_a_velthron_counts_every_range_as_three_less(distance, needs):
    assert (
        aliens("velthron", distance=distance).shields().do(fire("frost", "Nadir"), HIT).told("shot")[0].needs
        == needs
    )


def test_a_velthron_reaches_18_9_and_11_but_sees_through_nothing():
    aliens("velthron", distance=19).shields().refuses(fire("frost", "Nadir"), "reaches 18")
    aliens("velthron", distance=10).shields().then(act.LoadDart(), WAIT).refuses(
        fire("dart", "Nadir"), "reaches 9"
    )
    barred = aliens("velthron", distance=12).shields().then(*[WAIT, act.RaiseBarrier()] * 2)
    barred.refuses(fire("disruptor", "Nadir"), "reaches 11")
    aliens("velthron").lay("forest", "1006").shields().refuses(fire("frost", "Nadir"), "blocks")


def test_a_mophek_acts_before_and_after_everyone():
    order = aliens("mophek").shields(first=1).wait_out_the_turn()
    assert (order[:3], order[-3:]) == (
        [(0, "Zenith"), (1, "Nadir"), (1, "Zenith")],
        [(6, "Nadir"), (6, "Zenith"), (7, "Zenith")],
    )


def test_a_mopheks_first_impulse_comes_after_markers_are_removed():
    arena = aliens("mophek").shields().then(WAIT, *[WAIT, act.MakeSmoke()] * 2)
    arena.wait_out_the_turn()
    assert arena.shields().do(fire("frost", "Nadir"), HIT).told("shot")


def test_two_mopheks_go_in_initiative_order_and_wounds_take_the_latest_impulses():
    assert aliens("mophek", "mophek").shields(first=1).field.pending == ("Nadir", "Zenith")
    assert impulses_of(aliens("mophek").write("Zenith", life=3).idle(1), "Zenith") == [0, 1, 2, 3, 4]


def test_a_jajoz_lands_on_the_second_impulse_on_clear_within_five_with_no_energy_or_line():
    arena = (
        aliens("jajoz", distance=12)
        .lay("forest", "1006")
        .lay("ice", "1007")
        .write("Zenith", energy=0)
        .shields()
    )
    arena.refuses(act.Teleport(hex="1010"), "two impulses").then(act.BeginTeleport(), WAIT)
    for spot, reason in (
        ("1011", "6 away"),
        ("1006", "Clear ground"),
        ("1007", "Clear ground"),
        ("1000", "off the map"),
    ):
        arena.refuses(act.Teleport(hex=spot), reason)
    assert arena.do(act.Teleport(hex="1010"))["Zenith"].hex == H("1010")
    arena.refuses(act.BeginTeleport(), "Only a Jajoz")


def test_a_teleport_cannot_span_two_turns():
    aliens("jajoz").shields().then(*[WAIT] * 10).refuses(act.BeginTeleport(), "this is your last")


def test_a_wahn_has_one_pool_of_175_and_loses_it_all_with_his_suit():
    assert aliens("wahn").shields(Zenith=160).sheet("Zenith")[:2] == (15, 160)
    assert (
        aliens("wahn").write("Nadir", suit=2).shields().do(fire("disk", "Nadir"), HIT).sheet("Nadir")[0] == 0
    )
