import pytest

from engine.core.choices import pick_evenly
from engine.core.contract import Resign
from engine.core.dice import SeededDice, Stream
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from tests.support.hangar import (
    Hangar,
    foe,
    mech,
    shoot,
    trait,
    weapon,
    zone,
)


def seen(t, seat=0):
    return [gear.item for gear in LANCER.view(t.state, seat).loadouts["1"]]


def armed(**settings):
    return Hangar(
        mech(weapon(name="Own")),
        foe(weapon(), trait("Plating", damage={"resists": ["kinetic", "heat"]})),
        **settings,
    )


def test_only_the_house_sees_an_unscanned_enemys_gear_until_the_end():
    t = armed()
    assert (seen(t), seen(t, None), seen(t, t.house)) == ([], [], ["Gun", "Plating"])
    assert seen(t.do(Resign(), seat=0)) == ["Gun", "Plating"]


def test_a_scan_shows_everything():
    t = armed().do(act.Scan(target="1"))
    assert seen(t) == list(t.told(ev.Learned)[0].items) == ["Gun", "Plating"]


def test_gear_is_learned_by_being_used_and_not_before():
    t = armed(first="1").do(shoot("A"), 1)
    assert seen(t) == ["Gun"]
    assert seen(t.end().do(shoot(), 15)) == ["Gun", "Plating"]


def test_spawning_and_repairing_an_enemy_names_none_of_its_gear():
    t = armed().edit(act.Spawn(enemy="dummy", hex="0101")).edit(act.FullRepair(target="2"))
    assert LANCER.view(t.state, 0).loadouts["2"] == ()
    assert not any("Secret" in event.model_dump_json() for event in t.history)


def test_the_true_zone_changes_nothing_that_the_party_sees():
    zones = [zone("0101", "0202"), zone("0801", "0902")]
    one, other = (armed(sitrep="recon", zones=zones, true_zone=number).turn_of("A") for number in (0, 1))
    assert one.history == other.history
    assert all(LANCER.view(one.state, seat) == LANCER.view(other.state, seat) for seat in (0, None))
    assert LANCER.view(other.state, other.house).true_zone == 1


@pytest.mark.parametrize("seed", "abc")
def test_no_event_of_a_real_mission_names_gear_that_is_still_unknown(seed):
    dice = SeededDice(seed)
    state = LANCER.start(Options(mission="recon", party=3), 2, dice).state
    for _ in range(40):
        action = pick_evenly(LANCER.choices(LANCER.view(state, state.field.awaited)), Stream(dice, "player"))
        state, events, *_ = LANCER.apply(state, state.field.awaited, action, dice)
        if state.field.result:
            break
        view, told = LANCER.view(state, 0), "".join(event.model_dump_json() for event in events)
        known = {gear.item for loadout in view.loadouts.values() for gear in loadout}
        unknown = {gear.item for loadout in state.kits.values() for gear in loadout} - known
        assert view.true_zone is None
        assert not [item for item in unknown if state.field.content.items[item].name in told]
