"""Systems, mods, talents, core bonuses and traits. What is only prose is marked manual."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from engine.lancer.compcon import text
from engine.lancer.compcon.bonuses import read_bonuses
from engine.lancer.compcon.entries import Entry, as_number
from engine.lancer.compcon.tags import ACTIONS, name_of, read_tags
from engine.lancer.content.abilities.ability import Ability
from engine.lancer.content.items import Slot
from engine.lancer.content.parts import Fitting, Part, Talent
from engine.lancer.vocabulary import Cost

MOST_USES = 8
MOST_RANKS = 5
PROSE = ("trigger", "effect", "on_attack", "on_hit", "on_crit", "on_miss", "active_effects")
_COSTS: dict[str, Literal[Cost.QUICK, Cost.FULL, Cost.FREE, Cost.PROTOCOL, Cost.REACTION]] = {
    "quick": Cost.QUICK,
    "quick tech": Cost.QUICK,
    "invade": Cost.QUICK,
    "full": Cost.FULL,
    "full tech": Cost.FULL,
    "protocol": Cost.PROTOCOL,
    "reaction": Cost.REACTION,
}
_FIXED = {"size", "structure", "stress"}
"""A mech cannot lose these in the middle of a fight."""


def manual_use(activation: str, name: str = "") -> Ability:
    """An Invade still makes its attack and deals its heat."""
    activation = activation.removesuffix(" action")
    cost, is_invade = _COSTS.get(activation, Cost.FREE), activation == "invade"
    return Ability(
        name=name, action=cost, manual=True, tech="tech" in activation, counts_as="invade" * is_invade
    )


def read_uses(actions: Sequence[Entry], owner: str) -> Iterator[Ability]:
    """Of actions and deployables. Either is a quick action unless it says otherwise."""
    for action in actions[:MOST_USES]:
        activation, name = action.word("activation") or "quick", text.label(action.string("name"))
        if activation not in ("downtime", "none"):
            yield manual_use(activation, "" if name.lower() == owner.lower() else name)


def read_part(entry: Entry, slot: Slot, *, name: str = "", activation: str = "") -> Part:
    """All that the kinds of gear share. `activation` is what it takes if it lists no actions."""
    name, actions = name or entry.name, entry.each("actions", "deployables")
    tagged = entry.each("tags")
    tags, damage, left = read_tags(tagged)
    bonuses = read_bonuses(entry.each("bonuses"), on_foot=slot in (Slot.SUIT, Slot.GEAR))
    left += bonuses.left + ([] if slot is Slot.WEAPON else [f"{each.amount} {each.kind}" for each in damage])
    prose = " ".join(
        [entry.prose(*PROSE), *(action.prose("trigger", "detail") for action in actions)]
    ).strip()
    # Only a weapon's or a suit's description is sure to be mere colour.
    prose = prose or ("" if slot in (Slot.WEAPON, Slot.SUIT) else entry.prose("description"))
    uses = list(read_uses(actions, name))
    activation = activation or next((ACTIONS[tag] for tag in map(name_of, tagged) if tag in ACTIONS), "")
    is_counted = tags.limited or tags.recharge or tags.heat_self or tags.heat_dice
    if not uses and slot is not Slot.WEAPON and (activation or is_counted):
        uses = [manual_use(activation)]
    is_fixed = not _FIXED.isdisjoint([*bonuses.adds, *bonuses.sets, *(each.stat for each in bonuses.scaling)])
    return Part(
        name=name,
        slot=slot,
        text=text.inert(" ".join([*(f"{each}." for each in left), prose])),
        sp=entry.number("sp", least=-99, most=99, default=0),
        tags=tags.model_copy(update={"indestructible": True}) if is_fixed else tags,
        abilities=(*told_apart(uses), *bonuses.abilities[:MOST_USES]),
        bonuses=bonuses.adds,
        sets=bonuses.sets,
        manual=bool(prose or left or uses),
        fitting=Fitting(ai_cap=bonuses.ai_cap),
        scaling=tuple(bonuses.scaling),
        source=manufacturer(entry),
        licence=entry.only_if(str, "license_id").word("license_id"),
        licence_rank=licence_rank(entry),
        brings=tuple(
            each.id.lower()
            for each in entry.only_if(list, "special_equipment").each(
                "integrated", *["special_equipment"] * (slot is Slot.TALENT)
            )
        ),
        exclusive=entry.flag("exclusive"),
    )


def manufacturer(entry: Entry) -> str:
    return text.inert(entry.only_if(str, "source").string("source"), text.LONGEST_LABEL).upper()


def licence_rank(entry: Entry) -> int:
    return max(0, min(int(as_number(entry.raw("license_level")) or 0), 99))


def told_apart(uses: Sequence[Ability]) -> tuple[Ability, ...]:
    """A command picks a use by its name."""
    names = [text.clipped(use.name, text.LONGEST_USE) for use in uses]
    return tuple(
        use.model_copy(update={"name": f"{name} {number}".strip() if names.count(name) > 1 else name})
        for number, (use, name) in enumerate(zip(uses, names, strict=True), 1)
    )


def changed(part: Part, **fields: Any) -> Part:
    return part.model_copy(update=fields)


def fitted(part: Part, **facts: Any) -> Part:
    return changed(part, fitting=part.fitting.model_copy(update=facts))


def left_to_the_table(part: Part, notes: Sequence[str]) -> Part:
    said = text.inert(" ".join([*(f"{note}." for note in notes), part.text]))
    return changed(part, manual=True, text=said) if notes else part


def read_system(entry: Entry) -> Part:
    return read_part(entry, Slot.SYSTEM)


def read_core_bonus(entry: Entry) -> Part:
    part = read_part(entry, Slot.CORE_BONUS)
    return fitted(part, goes_on="mount") if entry.raw("mounted_effect") else part


def read_talent(entry: Entry) -> Talent:
    name = entry.name
    ranks = [
        read_part(rank, Slot.TALENT, name=text.label(rank.string("name")) or name)
        for rank in entry.each("ranks")[:MOST_RANKS]
    ]
    return Talent(name=name, ranks=tuple(ranks))
