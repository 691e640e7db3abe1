import pytest

from engine.warp_lancer import actions as do
from engine.warp_lancer.state import Layout
from tests.support.voyage import Table, ship


def test_five_shards_make_a_crystal_as_often_as_wanted() -> None:
    table = Table().having(shards=14).in_upkeep().act(do.Convert(crystals=2))
    assert (table.run.shards, table.run.crystals) == (4, 14)
    table.refuses(do.Convert(), "costs 5")


def test_there_are_only_twenty_five_crystals() -> None:
    Table().having(shards=10, crystals=24).in_upkeep().refuses(do.Convert(crystals=2), "25")


def test_a_card_takes_only_the_crystals_of_one_of_its_levels_and_only_from_the_reserve() -> None:
    table = Table().having(crystals=4).fitted(rapid_laser=0, slip_vanes=0).in_upkeep()
    table.refuses(do.Power(card="rapid-laser", crystals=2), "0 or 3").refuses(
        do.Power(card="engine", crystals=7), "takes"
    )
    table.refuses(do.Power(card="slip-vanes", crystals=1), "systems and weapons")
    table.act(do.Power(card="rapid-laser", crystals=3)).refuses(
        do.Power(card="engine", crystals=1), "reserve"
    )


@pytest.mark.parametrize(
    ("full", "card"),
    [
        (("pin-laser", "twin-laser", "swarm-pod"), "sunspear"),
        (("deflector", "scrap-claw"), "flak-screen"),
        (("slip-vanes", "deep-ear"), "lead-computer"),
    ],
)
def test_the_frame_limits_weapons_systems_and_augments(full: tuple[str, ...], card: str) -> None:
    table = (
        Table()
        .fitted(**dict.fromkeys(full, 0))
        .holding(card)
        .in_upkeep()
        .refuses(do.Install(card=card), "no room")
    )
    run = table.act(do.Install(card=card, replacing=full[0])).run
    assert (card in run.installed, run.hold) == (True, (full[0],))


def test_a_card_replaces_only_an_installed_card_of_its_own_type() -> None:
    table = Table().holding("sunspear").in_upkeep().refuses(do.Install(card="pin-laser"), "not in your hold")
    table.refuses(do.Install(card="sunspear", replacing="weapon-control"), "another weapon")
    table.refuses(do.Install(card="sunspear", replacing="pin-laser"), "not installed")


def test_no_two_systems_do_one_job_and_a_replacement_keeps_the_augment() -> None:
    table = Table().fitted(deflector=1, echo_coil=0).holding("bulwark").in_upkeep()
    table.refuses(do.Install(card="bulwark"), "already have").act(
        do.Install(card="bulwark", replacing="deflector")
    )
    assert table.run.hold == ("deflector",)


def test_an_augment_needs_its_system_and_a_system_takes_one() -> None:
    table = Table().fitted(slip_vanes=0).holding("echo-coil", "chaff-wake").in_upkeep()
    table.refuses(do.Install(card="echo-coil"), "not installed").refuses(
        do.Install(card="chaff-wake"), "already has"
    )


def test_uninstalling_returns_crystals_to_the_reserve_and_the_augment_to_the_hold() -> None:
    run = Table().fitted(deflector=3, echo_coil=0).in_upkeep().act(do.Uninstall(card="deflector")).run
    assert (run.reserve, run.hold) == (11, ("deflector", "echo-coil"))


def test_core_systems_stay_installed() -> None:
    table = Table().holding("deflector").in_upkeep().refuses(do.Uninstall(card="engine"), "core system")
    table.refuses(do.Install(card="deflector", replacing="sensors"), "core system")


def test_upkeep_restores_the_power_that_the_ship_set_out_with() -> None:
    table = Table().fitted(sunspear=5).act(do.Power(card="sensors", crystals=2)).fighting(ship(hull=1))
    table.act(do.CeaseFire()).act(do.Power(card="sensors", crystals=0)).end_turn()
    assert table.fire("sunspear").run.power["sensors"] == 2


def test_a_saved_layout_drops_cards_that_have_gone_and_takes_in_new_ones() -> None:
    table = Table().fitted(engine=3, pin_laser=1).holding("twin-laser").in_upkeep()
    table.refuses(do.UseLayout(layout=Layout.BATTLE), "not saved").act(do.SaveLayout(layout=Layout.BATTLE))
    table.act(do.Install(card="twin-laser", replacing="pin-laser")).act(
        do.Power(card="twin-laser", crystals=2)
    )
    table.act(do.Power(card="engine", crystals=0)).fighting(ship()).act(do.CeaseFire())
    power = table.act(do.UseLayout(layout=Layout.BATTLE)).run.power
    assert power == {"engine": 3, "sensors": 0, "weapon-control": 1, "twin-laser": 2}
    assert Layout.BATTLE not in table.act(do.ForgetBattleLayout()).run.layouts
