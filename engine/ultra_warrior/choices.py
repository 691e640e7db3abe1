"""Every legal action, worked out from a view."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TypeVar

from engine.core.choices import Choice, Menu
from engine.core.hexes import Hex
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import ALIENS, TELEPORT_RANGE, Weapon
from engine.ultra_warrior.ground import all_hexes, on_map
from engine.ultra_warrior.legality import aim_if_allowed, allowed
from engine.ultra_warrior.state import Battlefield, Phase, Readied, Sheet, View, Warrior
from engine.ultra_warrior.targeting import Aim, obstacle, reach, targets

A = TypeVar("A", bound=act.ImpulseAction)

_PLAIN_ACTIONS: tuple[act.ImpulseAction, ...] = (
    act.PickUp(),
    act.Exit(),
    act.Wait(),
    act.MakeSmoke(),
    act.RaiseBarrier(),
    act.LoadDart(),
    act.UnloadDart(),
    act.BeginTeleport(),
    act.Drop(),
)


def choices(view: View) -> Sequence[Choice[act.Action]]:
    field = view.field
    if field.arriving:
        spots = arrival_hexes(field, field.warriors[field.arriving]) if field.arriving in view.sheets else []
        return [act.Arrive(hex=spot) for spot in spots]
    if field.up:
        return (
            _impulse_choices(field, field.up, view.sheets[field.up.name])
            if field.up.seat == view.seat
            else []
        )
    undecided = [name for name in field.pending if name in view.sheets]
    if field.phase is Phase.ALIENS:
        return [act.ChooseAlien(species=alien) for alien in ALIENS if undecided]
    return [Menu(name, partial(_shields, name, view.sheets[name])) for name in undecided]


def moves(field: Battlefield, warrior: Warrior) -> list[act.Move]:
    return _legal(field, warrior, None, (act.Move(hex=spot) for spot in warrior.hex.neighbours()))


def teleports(field: Battlefield, warrior: Warrior) -> list[act.Teleport]:
    spots = warrior.hex.within(TELEPORT_RANGE) if warrior.readied is Readied.TELEPORT else []
    return _legal(field, warrior, None, (act.Teleport(hex=spot) for spot in spots))


def shots(field: Battlefield, warrior: Warrior, sheet: Sheet | None = None) -> list[act.Fire]:
    return list(aimed_shots(field, warrior, sheet))


def aimed_shots(field: Battlefield, warrior: Warrior, sheet: Sheet | None = None) -> dict[act.Fire, Aim]:
    """Nearest target first. Without a sheet, cost is ignored."""
    longest = max(field.chart.reaches.values()) + warrior.traits.range_bonus
    in_line = (
        name
        for name, spot in targets(field, warrior).items()
        if warrior.hex.distance(spot) <= longest and not obstacle(field, warrior.hex, spot)
    )
    options = (act.Fire(weapon=weapon, target=name) for name in in_line for weapon in Weapon)
    return {shot: aimed for shot in options if (aimed := aim_if_allowed(field, warrior, shot, sheet))}


def plain_actions(
    field: Battlefield, warrior: Warrior, sheet: Sheet | None = None
) -> list[act.ImpulseAction]:
    """The actions that need no hex or target."""
    return _legal(field, warrior, sheet, _PLAIN_ACTIONS)


def arrival_hexes(field: Battlefield, warrior: Warrior) -> list[Hex]:
    """9.3, nearest to the enemy first."""
    gap, enemies = field.scenario.force(warrior.name).keeps_away, field.enemies_of(warrior)
    nearest = {
        spot: min(spot.distance(enemy.hex) for enemy in enemies)
        for spot in all_hexes()
        if field.entry_cost(spot)
    }
    return sorted((spot for spot in nearest if nearest[spot] >= gap), key=nearest.__getitem__)


def _impulse_choices(field: Battlefield, warrior: Warrior, sheet: Sheet) -> list[Choice[act.Action]]:
    def at_range(weapon: Weapon, distance: int) -> list[act.FireAtHex]:
        spots = filter(on_map, warrior.hex.ring(distance))
        return _legal(field, warrior, sheet, (act.FireAtHex(weapon=weapon, hex=spot) for spot in spots))

    def ranges(weapon: Weapon) -> list[Menu[act.FireAtHex]]:
        # His own hex is always a fair target, so it shows whether the weapon can fire at all.
        usable = field.barriers if weapon is Weapon.DISRUPTOR else at_range(weapon, 0)
        distances = range(reach(field, warrior, weapon) + 1 if usable else 0)
        return [Menu(f"range {distance}", partial(at_range, weapon, distance)) for distance in distances]

    return [
        Menu("move", partial(moves, field, warrior)),
        Menu("teleport", partial(teleports, field, warrior)),
        Menu("fire", partial(shots, field, warrior, sheet)),
        Menu("fire at a hex", lambda: [Menu(weapon, partial(ranges, weapon)) for weapon in Weapon]),
        *plain_actions(field, warrior, sheet),
    ]


def _shields(name: str, sheet: Sheet) -> list[act.SetShield]:
    return [act.SetShield(warrior=name, amount=amount) for amount in range(sheet.energy.now + 1)]


def _legal(field: Battlefield, warrior: Warrior, sheet: Sheet | None, options: Iterable[A]) -> list[A]:
    return [action for action in options if allowed(field, warrior, action, sheet)]
