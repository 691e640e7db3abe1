"""A turn's two menus, and the menus that they open."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from bot.screens.lancer import flying, gear_menus, labels, move_purposes, prices
from bot.screens.lancer.entry import MenuEntry
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.menu_entries import (
    PURPOSES,
    as_numbered,
    as_option,
    best_entries,
    finished,
    menu_entry,
    opener,
    ranked,
    sensible,
    varied,
)
from bot.screens.lancer.move_purposes import Spot
from bot.screens.refs import pack
from bot.screens.screen import MOST_OPTIONS, Button, Option
from bot.screens.text import clip, percent
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer.affording import is_beyond_the_turn
from engine.lancer.choices import KINDS, each_legal
from engine.lancer.gear_choices import full_tech_gear
from engine.lancer.rules.action_table import rule_named
from engine.lancer.situation import View
from engine.lancer.units import Unit
from engine.lancer.values import field_of
from engine.lancer.vocabulary import UnitId

HEX_FORM = "hex:"
"""Starts the name of a form that asks for the hex of the action packed after it."""
NUMBERED = 4
"""How many of the spots have a number on the map."""
_TECH = ("lock_on", "invade", "scan", "bolster")
_SHOTS = ("fire", "barrage", "skirmish", "fight")
_BEFORE_SYSTEMS = ("reload", *_TECH)
_AFTER_SYSTEMS = ("ram", "grapple", "improvise", "search", "jockey", "full_tech", "overcharge")
OFFENSIVE = (*_SHOTS, *_BEFORE_SYSTEMS, *_AFTER_SYSTEMS)
_SELDOM = ("disengage", "prepare", "dismount", "eject", "shut_down", "self_destruct")
_BESIDE_MOVES = [kind for kind in KINDS if kind not in ("move", "boost", "activate", *OFFENSIVE, *_SELDOM)]
_SPOTS, _BOOST_SPOTS, _ODDS = 10, 5, 5


def spots(view: View, unit: Unit, *, boost: bool) -> list[Spot]:
    """The menu, the map and the blue button all ask."""
    most = _BOOST_SPOTS if boost else _SPOTS
    return view.remembered(
        ("spots", unit.id, boost), lambda: move_purposes.useful_spots(view, unit, most, boost=boost)
    )


def shots(view: View, unit: Unit, kind: str) -> list[MenuEntry]:
    return view.remembered(
        ("shots", unit.id, kind), lambda: best_entries(view, unit, _listed(view, unit, kind))
    )


def _listed(view: View, unit: Unit, kind: str) -> Iterable[act.UnitAction]:
    """Every shot that is listed has been aimed already, so none is checked again."""
    is_open = unit.kind in rule_named(kind).who and not unit.aboard
    return KINDS[kind](view, unit) if is_open and not is_beyond_the_turn(view, unit, kind) else ()


def odds(view: View, unit: Unit) -> dict[UnitId, str]:
    """For the map: the chance of the first shot that the menu lists at each of the likeliest targets."""
    found: dict[UnitId, str] = {}
    for target, chance in (
        pair for kind in _SHOTS for shot in shots(view, unit, kind) for pair in shot.chances
    ):
        if target not in found and len(found) < _ODDS:
            found[target] = percent(chance)
    return found


def moves_and_gear(scene: LancerScene, unit: Unit, first: Sequence[Option] = ()) -> list[Option]:
    """Protocols lead, because all else rules them out. If there is too much, the worst spots give way."""
    view, first = scene.view, [*first, *gear_menus.on_the_board(scene, unit, gear_menus.PROTOCOLS)]
    others = [*gear_menus.on_the_board(scene, unit, gear_menus.GEAR), *_entries(scene, unit, _BESIDE_MOVES)]
    if flying.can_change_height(view, unit):
        text = "Land or change height" if unit.altitude else "Take off"
        others.insert(0, opener(scene, text, flying.MENU, "Part of your move"))
    if seldom := [labels.action_name(kind) for kind in _SELDOM if next(each_legal(view, unit, kind), None)]:
        others.append(Option("More…", scene.open("more"), ", ".join(seldom)))
    room = MOST_OPTIONS - len(first) - len(others)
    walks, boosts = (spots(view, unit, boost=boost) for boost in (False, True))
    walks = walks[: max(NUMBERED, room - min(len(boosts), room // 3))]
    steps = [
        Option(
            clip(f"{'Boost: ' * (number >= len(walks))}{spot.purpose} ({spot.action.hex})", 100),
            scene.act(spot.action),
            clip(spot.detail, 100) or None,
            "💨" if number >= len(walks) else labels.keycap(number + 1) if number < NUMBERED else "🧭",
        )
        for number, spot in enumerate([*walks, *boosts][: max(NUMBERED, room)])
    ]
    return [*first, *steps, *others][:MOST_OPTIONS]


def attacks_and_tech(scene: LancerScene, unit: Unit) -> list[Option]:
    others = [
        *_entries(scene, unit, _BEFORE_SYSTEMS),
        *gear_menus.on_the_board(scene, unit, gear_menus.TECH),
        *_entries(scene, unit, _AFTER_SYSTEMS),
    ]
    found = []
    kinds = {kind: listed for kind in _SHOTS if (listed := shots(scene.view, unit, kind))}
    for kind, listed in kinds.items():
        name, room = labels.action_name(kind), (MOST_OPTIONS - len(others)) // len(kinds)
        has_more = len(listed) > room or any(field_of(shot.action, "hex") for shot in listed)
        found += [as_option(scene, shot, f"{name}: ") for shot in varied(listed, room - has_more)]
        if has_more:
            found.append(Option(f"{name}: all targets and hexes…", scene.open(kind)))
    return [*found, *others]


def _entries(scene: LancerScene, unit: Unit, kinds: Sequence[str]) -> Iterator[Option]:
    """A kind with a single use is taken at once. Any other opens its own menu."""
    for kind in kinds:
        some = itertools.islice(_each(scene, unit, kind), 2 if kind in _SELDOM else None)
        found = sensible(scene.view, unit, some, enough=1 if kind == "full_tech" else 2)
        if len(found) == 1 and kind != "full_tech":
            only = finished(scene.view, unit, found[0])
            yield as_option(scene, only, "Stabilize: " if kind == "stabilize" else "")
        elif found or (kind == "full_tech" and _has_tech_systems(scene.view, unit)):
            free = (
                prices.free_by(scene.view, unit, ranked(scene.view, unit, found)[0].action) if found else ""
            )
            yield opener(scene, labels.action_name(kind), kind, prices.repriced(PURPOSES.get(kind, ""), free))


def _is_in_full_tech(view: View) -> bool:
    turn = view.field.turn
    return bool(turn and turn.follow and turn.follow.second_tech)


def _has_tech_systems(view: View, unit: Unit) -> bool:
    return not _is_in_full_tech(view) and any(full_tech_gear(view, unit))


def _each(scene: LancerScene, unit: Unit, kind: str) -> Iterator[act.UnitAction]:
    is_full = kind == "full_tech"
    if is_full and _is_in_full_tech(scene.view):
        return
    for name in _TECH if is_full else [kind]:
        yield from each_legal(scene.view, unit, name, full_tech=is_full)


def submenu(scene: LancerScene, unit: Unit, menu: str) -> tuple[list[Option], list[Button]]:
    """Its options, and a button for each form that asks for a hex."""
    kind, *which = menu.split(":")
    if kind in gear_menus.GROUPS:
        return gear_menus.whole_group(scene, unit, gear_menus.GROUPS[kind]), []
    if kind == flying.MENU and unit.is_present:
        flights = flying.entries(scene.view, unit, spots(scene.view, unit, boost=False))
        return [as_option(scene, each) for each in flights], []
    if kind == "more":
        return list(_entries(scene, unit, _SELDOM)), []
    if kind not in (*KINDS, "full_tech"):
        return [], []
    actions = (
        gear_menus.aims(scene.view, unit, menu) if kind == "activate" else list(_each(scene, unit, kind))
    )
    if kind == "prepare" and not which:
        held = {action.action for action in actions if isinstance(action, act.Prepare)}
        names = [name for name in get_args(act.Preparable) if name in held]
        return [Option(f"Prepare {labels.action_name(n)}…", scene.open(f"prepare:{n}")) for n in names], []
    if kind == "prepare":
        actions = [a for a in actions if isinstance(a, act.Prepare) and [a.action] == which]
    anywhere = {
        a.model_copy(update={"hex": None}): a
        for a in actions
        if isinstance(a, act.Shot | act.Activate | act.Eject) and a.hex
    }
    forms = []
    for bare, aimed in anywhere.items():
        text = menu_entry(scene.view, unit, aimed).label.partition(f" {aimed.hex}")[0]
        label = f"{clip(text, 70)} any hex…" if len(anywhere) > 1 else "Any hex…"
        forms.append(Button(label, scene.ask(HEX_FORM + pack(bare))))
    if kind == "activate":
        hexes = aimed_hexes(scene.view, unit, menu)
        return [
            as_numbered(scene, each, field_of(each.action, "hex"), hexes)
            for each in _aimed(scene.view, unit, menu)
        ], forms
    is_starting = kind == "full_tech" and _has_tech_systems(scene.view, unit)
    systems = gear_menus.in_full_tech(scene, unit) if is_starting else []
    entries = varied(best_entries(scene.view, unit, actions), MOST_OPTIONS - len(systems))
    return [*systems, *(as_option(scene, each) for each in entries)], forms


def _aimed(view: View, unit: Unit, menu: str) -> list[MenuEntry]:
    """If every aim is a bad one, they are shown with their warnings, or the menu would not open."""

    def work() -> list[MenuEntry]:
        actions = gear_menus.aims(view, unit, menu)
        found = best_entries(view, unit, actions) or [menu_entry(view, unit, a) for a in actions[:NUMBERED]]
        return found[:MOST_OPTIONS]

    return view.remembered(("aimed", unit.id, menu), work)


def aimed_hexes(view: View, unit: Unit, menu: str) -> list[Hex]:
    """Those of an ability's menu that the map numbers."""
    entries = _aimed(view, unit, menu) if menu.startswith("activate:") else []
    return [spot for each in entries[:NUMBERED] if (spot := field_of(each.action, "hex"))]
