"""The fight that a case starts from: open ground, 16 hexes by 30, in the first round."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import get_args

from engine.core.dice import Dice
from engine.core.frozen import replace
from engine.core.hexes import Hex
from engine.lancer.abilities.facts import Facts
from engine.lancer.cases.format import Case, Failure, Standing
from engine.lancer.content.abilities.conditions import Track
from engine.lancer.content.catalogue import Content
from engine.lancer.content.enemies import Template
from engine.lancer.content.frames import Stats, pilot_stats_with
from engine.lancer.content.items import Item, Slot
from engine.lancer.content.missions import Board, Fight, Mission, Zone
from engine.lancer.content.weapons import Damage, Weapon, WeaponSize
from engine.lancer.options import Terms
from engine.lancer.play import Play
from engine.lancer.rules import deployment, turns
from engine.lancer.rulesets import RulesetName
from engine.lancer.state import Battlefield, State
from engine.lancer.units import Gear, Mark, Unit, fresh_unit
from engine.lancer.vocabulary import Habit, Harm, Kind, Side

_MECH = Stats(hp=10, evasion=8, heat_cap=6, repair_cap=5, sensors=10, speed=4, structure=4, stress=4)
_FOE = Stats(hp=30, evasion=10, heat_cap=10, sensors=10, speed=4)
_HIT = (Damage(kind=Harm.KINETIC, amount="4"),)
PROPS = {
    "gun": Item(name="Gun", slot=Slot.WEAPON, weapon=Weapon(range=10, bonus=0, damage=_HIT)),
    "blade": Item(name="Blade", slot=Slot.WEAPON, weapon=Weapon(melee=True, bonus=0, damage=_HIT)),
}
"""Each hits at +0 for 4 kinetic. An enemy has both, unless it is given gear."""
_OF_A_UNIT = {field.name for field in fields(Unit)}
_STARTS = {"A": Hex(5, 5), "1": Hex(5, 10)}


def arrange(case: Case, items: Mapping[str, Item], ruleset: RulesetName, dice: Dice) -> Play:
    rows = tuple("".join(case.ground.get(Hex(c, r), ".") for c in range(1, 17)) for r in range(1, 31))
    starts = tuple(Zone(name="start", first=spot, last=Hex(6, spot.row + 1)) for spot in _STARTS.values())
    fight = Fight(
        title="Case",
        board=Board(name="Range", rows=rows),
        sitrep="basic",
        starts=starts,
        roster=("none",),
        budgets=(1,) * 5,
        challenges=case.challenges,
    )
    units = {"A": Standing(), "1": Standing()} | case.units
    _require_places(units, case.first)
    carried = {key: _carried(key, standing, case, items) for key, standing in units.items()}
    keys = {key for groups in carried.values() for group in groups for key in group}
    if unknown := keys - items.keys() - PROPS.keys():
        raise Failure(f"there is no item called {min(unknown)}")
    content = Content.model_construct(
        mission=Mission(title="Case", briefing="", fights=(fight, fight)),
        items={key: PROPS.get(key) or items[key] for key in keys},
        classes={},
        templates={},
    )
    field = Battlefield(content=content, terms=Terms(ruleset=ruleset), sides=tuple(Side), units={}, names={})
    play = Play(State(field=field, kits={}), dice)
    for key, standing in units.items():
        _enlist(play, key, standing, carried[key])
    turns.begin_round(play)
    for unit in play.field.present():
        play.announce("fight begins", Facts(unit.id, unit.id, hex=unit.hex))
    turns.begin_turn(play, play.unit(case.first))
    return play


def _require_places(units: Mapping[str, Standing], first: str) -> None:
    if first not in units:
        raise Failure(f"there is no unit {first} to go first")
    for key, standing in units.items():
        if not (key.isdigit() or (len(key) == 1 and key.isupper())):
            raise Failure(f"unit {key} should be a capital letter or a number")
        spot = standing.at or _STARTS.get(key)
        if spot is None or not (1 <= spot.column <= 16 and 1 <= spot.row <= 30):
            raise Failure(f"unit {key} needs an `at` from 0101 to 1630")
        for name, value in (standing.model_extra or {}).items():
            if name not in Stats.model_fields and name.removesuffix("_left") not in _OF_A_UNIT:
                raise Failure(f"unit {key} has no statistic or track called {name}")
            if name in get_args(Track) and not isinstance(value, int):
                raise Failure(f"unit {key}'s {name} should be a whole number")


def _carried(key: str, standing: Standing, case: Case, items: Mapping[str, Item]) -> list[tuple[str, ...]]:
    groups = list(standing.gear) or ([(prop,) for prop in PROPS] if key.isdigit() else [])
    listed = {item for group in groups for item in group}
    brought = [gear for item in case.item if item in items for gear in items[item].brings]
    proved = dict.fromkeys([*case.item, *brought]) if key == "A" else {}
    return groups + [(item,) for item in proved if item not in listed]


def _is_worn(item: Item) -> bool:
    return item.slot in (Slot.SUIT, Slot.GEAR) or bool(item.weapon and item.weapon.size is WeaponSize.PILOT)


def _enlist(play: Play, key: str, standing: Standing, groups: list[tuple[str, ...]]) -> None:
    items, given, is_foe = play.field.content.items, dict(standing.model_extra or {}), key.isdigit()
    worn = [item for group in groups for item in group if _is_worn(items[item])]
    groups = [group for group in groups if group[0] not in worn]
    fitted = [items[item] for group in groups for item in group]
    numbers = {name: given.pop(name) for name in list(given) if name in Stats.model_fields}
    stats = Stats(**dict(_FOE.plus([("grit", 1)]) if is_foe else _MECH) | numbers)
    stats = stats.replaced(fitted).plus(*(item.bonuses.items() for item in fitted))
    unit = fresh_unit(key, key, Kind.NPC if is_foe else Kind.MECH, Side(is_foe), int(is_foe), stats)
    unit.hex, unit.brace, unit.overwatch = standing.at or _STARTS[key], standing.brace, standing.overwatch
    unit.marks = tuple(Mark(status=status) for status in standing.statuses)
    unit.counters, unit.template = tuple(standing.counters.items()), Template.REGULAR if is_foe else None
    for name, value in given.items():
        setattr(unit, name.removesuffix("_left"), value)
    unit.level = play.terrain.level(unit.spaces)
    play.enlist(unit, tuple(_loadout(play, unit, groups)))
    if not is_foe:
        suited = pilot_stats_with([items[item] for item in worn], stats.grit)
        pilot = fresh_unit(key.lower(), key.lower(), Kind.PILOT, unit.side, unit.seat, suited)
        unit.partner, pilot.partner, pilot.aboard, pilot.overwatch = pilot.id, key, key, Habit.NEVER
        play.enlist(pilot, tuple(deployment.new_gear(play, pilot, item) for item in worn))


def _loadout(play: Play, unit: Unit, groups: list[tuple[str, ...]]) -> Iterator[Gear]:
    items, slot = play.field.content.items, 0
    for mount, group in enumerate(groups):
        weapons = tuple(slot + place for place, key in enumerate(group) if items[key].weapon)
        for key in group:
            gear = deployment.new_gear(play, unit, key, mount if items[key].weapon else None)
            yield replace(gear, known=True, serves=() if items[key].weapon else weapons)
        slot += len(group)
