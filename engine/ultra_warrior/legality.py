"""Whether an action is allowed.

The checks come in two layers. `check_field` reads public facts only, so the channel's buttons may
follow it. `check_sheet` reads the actor's own sheet, so its answer goes to him alone.
"""

from engine.core.contract import IllegalAction
from engine.core.hexes import Hex
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import BARRIER_ENERGY, SMOKE_ENERGY, TELEPORT_RANGE, Terrain, Weapon
from engine.ultra_warrior.fire_table import FireTable
from engine.ultra_warrior.ground import steps_to_edge
from engine.ultra_warrior.state import Battlefield, Readied, Sheet, Warrior
from engine.ultra_warrior.targeting import Aim, aim, check_on_map

TWO_IMPULSES: dict[type, Readied] = {
    act.MakeSmoke: Readied.SMOKE,
    act.RaiseBarrier: Readied.BARRIER,
    act.BeginTeleport: Readied.TELEPORT,
}
_ENERGY: dict[type, int] = {act.MakeSmoke: SMOKE_ENERGY, act.RaiseBarrier: BARRIER_ENERGY}


def allowed(
    field: Battlefield, warrior: Warrior, action: act.ImpulseAction, sheet: Sheet | None = None
) -> bool:
    """Without a sheet, this is what an onlooker would think."""
    try:
        check_field(field, warrior, action)
        if sheet:
            check_sheet(field, warrior, sheet, action)
    except IllegalAction:
        return False
    return True


def aim_if_allowed(
    field: Battlefield, warrior: Warrior, shot: act.Fire, sheet: Sheet | None = None
) -> Aim | None:
    try:
        if sheet:
            check_sheet(field, warrior, sheet, shot)
        return check_field(field, warrior, shot)
    except IllegalAction:
        return None


def check_field(field: Battlefield, warrior: Warrior, action: act.ImpulseAction) -> Aim | None:
    """Checking a shot aims it, so its aim is returned."""
    _check_dart(warrior, action)
    match action:
        case act.Move():
            _check_move(field, warrior, action.hex)
        case act.Fire() | act.FireAtHex():
            return aim(field, warrior, action)
        case act.MakeSmoke() if warrior.hex in field.smoke:
            raise IllegalAction("Your hex is already full of Smoke.")
        case act.RaiseBarrier() if field.barrier_of(warrior):
            raise IllegalAction("You already have a Barrier here.")
        case act.BeginTeleport() | act.Teleport():
            _check_teleport(field, warrior, action)
        case act.PickUp() | act.Drop() | act.Exit():
            _check_energizer(field, warrior, action)
    if type(action) in TWO_IMPULSES:
        _check_time(field, warrior, action, len(warrior.traits.impulses))
    return None


def without_a_suit(chart: FireTable) -> str:
    """What a warrior can still do, in words. A pack's darts may cost energy."""
    return "move" if chart.dart.energy else "move and use darts"


def check_sheet(field: Battlefield, warrior: Warrior, sheet: Sheet, action: act.ImpulseAction) -> None:
    """4.1 and 4.41."""
    cost = energy_cost(field, action)
    if cost > sheet.energy.now:
        if sheet.suit.now == 0:
            raise IllegalAction(
                f"Without an EC Suit you cannot use energy. You can still {without_a_suit(field.chart)}."
            )
        raise IllegalAction(f"That costs {cost} energy, and you have {sheet.energy.now}.")
    if type(action) in TWO_IMPULSES:
        _check_time(field, warrior, action, sheet.action_points)


def energy_cost(field: Battlefield, action: act.ImpulseAction) -> int:
    """7.1."""
    if isinstance(action, act.Shot):
        return field.chart.lines[action.weapon].energy
    return _ENERGY.get(type(action), 0)


def check_arrival(field: Battlefield, warrior: Warrior, spot: Hex) -> None:
    """9.3."""
    _check_enterable(field, spot)
    gap = field.scenario.force(warrior.name).keeps_away
    for enemy in field.enemies_of(warrior):
        if (distance := enemy.hex.distance(spot)) < gap:
            raise IllegalAction(
                f"{warrior.name} must arrive at least {gap} hexes from {enemy.name}, not {distance}."
            )


def _check_dart(warrior: Warrior, action: act.ImpulseAction) -> None:
    """7.33: a loaded dart is fired or unloaded, and nothing else."""
    fires_dart = isinstance(action, act.Shot) and action.weapon is Weapon.DART
    needs_dart = fires_dart or isinstance(action, act.UnloadDart)
    if warrior.readied is Readied.DART:
        if not needs_dart:
            raise IllegalAction("You have a dart loaded: all you can do is fire it or unload it.")
    elif (needs_dart or isinstance(action, act.LoadDart)) and warrior.darts == 0:
        raise IllegalAction("You have no darts left.")
    elif needs_dart:
        raise IllegalAction("No dart is loaded. Loading one takes an impulse.")


def _check_time(field: Battlefield, warrior: Warrior, action: act.ImpulseAction, action_points: int) -> None:
    """5.0: points are not saved up, so both impulses of an action fall in one turn."""
    last_impulse = warrior.traits.impulses.start + action_points - 1
    if warrior.readied is not TWO_IMPULSES[type(action)] and field.impulse >= last_impulse:
        raise IllegalAction("That takes two impulses of one turn, and this is your last.")


def _check_move(field: Battlefield, warrior: Warrior, spot: Hex) -> None:
    """6.0."""
    if warrior.hex.distance(spot) != 1:
        raise IllegalAction(f"You move one hex an impulse, and {spot} is not next to {warrior.hex}.")
    if _check_enterable(field, spot) == 2 and warrior.readied is not Readied.FOREST:
        raise IllegalAction("Forest takes two impulses of one turn: wait for one, then step in on the next.")


def _check_enterable(field: Battlefield, spot: Hex) -> int:
    """6.1. Returns what entering costs."""
    if cost := field.entry_cost(spot):
        return cost
    check_on_map(spot)
    if spot == field.tower_hex:
        raise IllegalAction(f"{spot} is closed until the tower falls.")
    raise IllegalAction(f"{spot} is {field.ground.at(spot).title()}, which nobody can enter.")


def _check_teleport(field: Battlefield, warrior: Warrior, action: act.BeginTeleport | act.Teleport) -> None:
    """9.8."""
    if not warrior.traits.teleports:
        raise IllegalAction("Only a Jajoz can teleport.")
    begun = warrior.readied is Readied.TELEPORT
    if isinstance(action, act.BeginTeleport):
        if begun:
            raise IllegalAction("Your teleport is ready: name the hex to land in.")
        return
    if not begun:
        raise IllegalAction("A teleport takes two impulses: begin it now, and name the hex on the next.")
    _check_enterable(field, action.hex)
    if not 1 <= (distance := warrior.hex.distance(action.hex)) <= TELEPORT_RANGE:
        raise IllegalAction(
            f"A teleport goes 1 to {TELEPORT_RANGE} hexes, and {action.hex} is {distance} away."
        )
    if (terrain := field.ground.at(action.hex)) is not Terrain.CLEAR:
        raise IllegalAction(f"A teleport must end on Clear ground, and {action.hex} is {terrain.title()}.")


def _check_energizer(field: Battlefield, warrior: Warrior, action: act.PickUp | act.Drop | act.Exit) -> None:
    """9.7."""
    if field.energizer is None:
        raise IllegalAction("There is no Energizer in this scenario.")
    if isinstance(action, act.PickUp):
        if field.carrier:
            raise IllegalAction(f"{field.carrier} has the Energizer, and keeps it until he drops it or dies.")
        if field.energizer != warrior.hex:
            raise IllegalAction(f"The Energizer is in {field.energizer}. Go there first.")
    elif field.carrier != warrior.name:
        raise IllegalAction("You are not carrying the Energizer.")
    elif isinstance(action, act.Exit) and steps_to_edge(warrior.hex):
        raise IllegalAction("You can only leave from a hex on the edge of the map.")
