"""Turning catalogue parts into the items of one mech: mods and bonuses applied, and keys of their own."""

import hashlib
from collections.abc import Iterable

from engine.lancer.compcon import text
from engine.lancer.compcon.gear import changed
from engine.lancer.content.items import Item
from engine.lancer.content.parts import Part, Talent
from engine.lancer.vocabulary import Stat


def learned(talent: Talent, rank: int) -> list[Part]:
    """A talent's ranks so far. The gear of a lower rank may give way to a higher rank's."""
    ranks = talent.ranks[:rank]
    last = max((number for number, each in enumerate(ranks) if each.exclusive and each.brings), default=0)
    return [changed(each, brings=()) if n < last and each.exclusive else each for n, each in enumerate(ranks)]


class GearFitter:
    """Collects one mech's items."""

    def __init__(self, level: int, parts: Iterable[Part]) -> None:
        self.items: dict[str, Item] = {}
        self._level = level
        self._highest: dict[Stat, int] = {}
        for scaling in (each for part in parts for each in part.scaling if each.mode == "overwrite"):
            value = scaling.by_level[level]
            self._highest[scaling.stat] = max(value, self._highest.get(scaling.stat, value))
        self._granted: set[Stat] = set()

    def fit(self, part: Part) -> str:
        """Returns its key, which follows from its data, since two players' mechs may differ under one id."""
        item = part.as_item().model_copy(update=self._settled(part))
        key = f"{text.slug(part.name)}.{hashlib.sha256(item.model_dump_json().encode()).hexdigest()[:8]}"
        self.items[key] = item
        return key

    def _settled(self, part: Part) -> dict[str, object]:
        """Its bonuses at this pilot's level."""
        adds, sets = dict(part.bonuses), dict(part.sets)
        for scaling in part.scaling:
            if scaling.mode == "replace":
                sets[scaling.stat] = scaling.by_level[self._level]
            elif scaling.mode == "add":
                adds[scaling.stat] = adds.get(scaling.stat, 0) + scaling.by_level[self._level]
        adds = {stat: bonus for stat, bonus in adds.items() if stat not in self._highest}
        for scaling in (each for each in part.scaling if each.mode == "overwrite"):
            stat, value = scaling.stat, scaling.by_level[self._level]
            if stat not in self._granted and value == self._highest.get(stat):
                adds[stat] = value
                self._granted.add(stat)
        return {"bonuses": adds, "sets": sets}


def on_weapon(mod: Part, weapon: Part) -> Part:
    return changed(mod, text=text.clipped(f"On the {weapon.name}. {mod.text}".strip(), text.LONGEST_TEXT))
