"""Turning catalogue parts into the items of one mech: mods and bonuses applied, and keys of their own."""

import hashlib
from collections.abc import Iterable, Sequence

from engine.lancer.compcon import text
from engine.lancer.compcon.gear import MOST_USES, changed, told_apart
from engine.lancer.compcon.weapons import MOST_AREA, MOST_DAMAGES
from engine.lancer.content.effects import Profile
from engine.lancer.content.items import Item, Slot, Stat, Use
from engine.lancer.content.parts import Part, Refit, Talent
from engine.lancer.vocabulary import Cost


def learned(talent: Talent, rank: int) -> Part:
    """A talent's ranks so far, as one part."""
    ranks = talent.ranks[:rank]
    last = max((number for number, each in enumerate(ranks) if each.exclusive and each.brings), default=0)
    bonuses: dict[Stat, int] = {}
    for stat, bonus in (pair for each in ranks for pair in each.bonuses.items()):
        bonuses[stat] = bonuses.get(stat, 0) + bonus
    uses = [use.model_copy(update={"name": use.name or each.name}) for each in ranks for use in each.uses]
    return Part(
        name=f"{talent.name} {rank}",
        slot=Slot.TALENT,
        text=", ".join(each.name for each in ranks),
        uses=told_apart(uses[:MOST_USES]),
        bonuses=bonuses,
        sets={stat: value for each in ranks for stat, value in each.sets.items()},
        knacks=tuple(knack for each in ranks for knack in each.knacks),
        manual=not ranks or any(each.manual for each in ranks),
        scaling=tuple(scaling for each in ranks for scaling in each.scaling),
        refits=tuple(refit for each in ranks for refit in each.refits),
        brings=tuple(
            key for n, each in enumerate(ranks) if n >= last or not each.exclusive for key in each.brings
        ),
    )


def refitted(item: Item, refit: Refit) -> Item:
    weapon = item.weapon
    if weapon is None or refit.melee not in (None, weapon.melee):
        return item
    if refit.deals and not any(part.kind in refit.deals for part in weapon.damage):
        return item
    tags = {
        name: getattr(item.tags, name) + value if type(value) is int else value
        for name, value in refit.tags
        if value
    }
    changes = {
        # A pattern is never enlarged, and has a range only if it had one before.
        "range": weapon.range and max(1, weapon.range + refit.range),
        "threat": max(1, min(weapon.threat + refit.threat, MOST_AREA)),
        "edge": weapon.edge + refit.edge,
        "damage": (*weapon.damage, *refit.damage)[:MOST_DAMAGES],
        "overpower": refit.overpower or weapon.overpower,
    }
    return item.model_copy(
        update={"weapon": weapon.model_copy(update=changes), "tags": item.tags.model_copy(update=tags)}
    )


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

    def fit(self, part: Part, profiles: Sequence[Item] = (), chosen: int = 0) -> str:
        """Returns its key, which follows from its data, since two players' mechs may differ under one id."""
        numbers = self._settled(part)
        forms = [form.model_copy(update=numbers) for form in profiles or part.profiles or [part.as_item()]]
        digest = hashlib.sha256("".join(form.model_dump_json() for form in forms).encode()).hexdigest()[:8]
        keys = [f"{text.slug(part.name)}.{digest}.{number}" for number in range(len(forms))]
        for key, form in zip(keys, forms, strict=True):
            switches = [
                Use(
                    name=f"switch to {text.clipped(other.name.partition(', ')[2], 30)}",
                    cost=Cost.FREE,
                    spends=False,
                    effect=Profile(type="profile", item=own),
                )
                for own, other in zip(keys, forms, strict=True)
                if own != key
            ]
            self.items[key] = form.model_copy(update={"uses": told_apart([*form.uses, *switches])})
        return keys[chosen if chosen < len(keys) else 0]

    def _settled(self, part: Part) -> dict[str, object]:
        """Its bonuses at this pilot's level."""
        first = part.profiles[0] if part.profiles else part
        adds, sets = dict(first.bonuses), dict(first.sets)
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
