"""Abilities' actions in a turn's menus: the protocols, the tech systems and the rest of the gear."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from bot.screens.lancer.activations import marked_label, use_detail
from bot.screens.lancer.entry import MenuEntry
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.menu_entries import as_option, finished, menu_entry, opener, ranked, sensible
from bot.screens.screen import MOST_OPTIONS, Option
from engine.lancer import actions as act
from engine.lancer.gear_choices import full_tech_gear, usable_gear, uses_of
from engine.lancer.rules import systems
from engine.lancer.situation import View
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Cost


class Group(NamedTuple):
    menu: str
    title: str
    room: int
    """How many entries it may have in one of the board's two menus."""
    emoji: str | None = None


PROTOCOLS = Group("protocols", "More protocols", 4, "⚡")
TECH = Group("tech", "More tech systems", 5)
GEAR = Group("gear", "More gear and talents", 8)
GROUPS = {group.menu: group for group in (PROTOCOLS, TECH, GEAR)}
_MOST_USES, _MOST_HALVES, _FEW_AIMS = 40, 200, 6
_FULL = "full"


def uses(view: View, unit: Unit, group: Group) -> list[act.Activate]:
    """One legal action for each ability. What is free comes first."""

    def work() -> dict[Group, list[act.Activate]]:
        found: dict[Group, list[act.Activate]] = {each: [] for each in GROUPS.values()}
        listed = itertools.islice(usable_gear(view, unit), _MOST_USES)
        pairs = [(use, systems.hook_of(view, unit, use).ability) for use in listed]
        for use, ability in sorted(pairs, key=lambda pair: pair[1].action is not Cost.FREE):
            is_protocol = ability.action is Cost.PROTOCOL
            found[PROTOCOLS if is_protocol else TECH if systems.is_tech(ability) else GEAR].append(use)
        return found

    return view.remembered(("uses", unit.id), work)[group]


def on_the_board(scene: LancerScene, unit: Unit, group: Group) -> list[Option]:
    """Those that do not fit are one press further off."""
    found = uses(scene.view, unit, group)
    shown = found if len(found) <= group.room else found[: group.room - 1]
    options: list[Option] = []
    for number, use in enumerate(shown):
        spare = group.room - len(options) - len(found[number + 1 :])
        aimed = _free_aims(scene.view, unit, use, spare)
        options += [as_option(scene, each) for each in aimed] or [_option(scene, unit, use)]
    if more := len(found) - len(shown):
        is_cut = len(found) > MOST_OPTIONS
        detail = f"The first {MOST_OPTIONS}. /lancer activate has them all" if is_cut else f"{more} more"
        options.append(opener(scene, group.title, group.menu, detail))
    return [option._replace(emoji=group.emoji) for option in options]


def whole_group(scene: LancerScene, unit: Unit, group: Group) -> list[Option]:
    return [_option(scene, unit, use) for use in uses(scene.view, unit, group)[:MOST_OPTIONS]]


def halves(view: View, unit: Unit) -> list[act.Activate]:
    """One action for each system that can start a Full Tech."""
    found = itertools.islice(full_tech_gear(view, unit), _MOST_HALVES)
    return list({menu_of(use): use for use in found}.values())


def in_full_tech(scene: LancerScene, unit: Unit) -> list[Option]:
    return [_option(scene, unit, use) for use in halves(scene.view, unit)[: MOST_OPTIONS // 2]]


def menu_of(use: act.Activate) -> str:
    """The name of the menu in which it is aimed."""
    parts = ("activate", use.gear, use.use, use.effect, _FULL if use.full else None)
    return ":".join(str(part) for part in parts if part is not None)


def aims(view: View, unit: Unit, menu: str) -> list[act.UnitAction]:
    """Every listed aim of the ability that the menu names."""
    among: Sequence[act.Activate] = (
        halves(view, unit)
        if menu.endswith(_FULL)
        else [use for group in GROUPS.values() for use in uses(view, unit, group)]
    )
    use = next((use for use in among if menu_of(use) == menu), None)
    return [*uses_of(view, unit, use)] if use else []


def _option(scene: LancerScene, unit: Unit, use: act.Activate) -> Option:
    view = scene.view
    if only := _only_way(view, unit, use):
        return as_option(scene, only)
    return opener(scene, marked_label(view, unit, use), menu_of(use), use_detail(view, unit, use))


def _first_aims(view: View, unit: Unit, use: act.Activate) -> list[act.Activate]:
    """Enough to tell whether it has only a few."""
    return view.remembered(
        ("first aims", unit.id, use), lambda: list(itertools.islice(uses_of(view, unit, use), _FEW_AIMS + 1))
    )


def _free_aims(view: View, unit: Unit, use: act.Activate, room: int) -> list[MenuEntry]:
    """A free action may be taken every turn, or several times, so its targets are listed if they all fit."""
    if room < 2 or use.hex or use.target is None:
        return []
    if systems.hook_of(view, unit, use).ability.action is not Cost.FREE:
        return []
    some = _first_aims(view, unit, use)
    found = sensible(view, unit, some, room + 1) if len(some) <= _FEW_AIMS else []
    return [finished(view, unit, each) for each in ranked(view, unit, found)] if len(found) <= room else []


def _only_way(view: View, unit: Unit, use: act.Activate) -> MenuEntry | None:
    """With a single sensible target, a second menu would only cost a press."""
    if use.hex:
        return None
    if use.target is None:
        return menu_entry(view, unit, use)
    some = _first_aims(view, unit, use)
    if len(some) == 1:
        return menu_entry(view, unit, use)
    found = sensible(view, unit, some, enough=2) if len(some) <= _FEW_AIMS else []
    return finished(view, unit, found[0]) if len(found) == 1 else None
