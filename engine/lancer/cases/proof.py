"""Whether an item's cases prove it: they pass, and without any one of its parts some case fails."""

from collections.abc import Iterator, Mapping, Sequence

from engine.lancer.cases.format import Case
from engine.lancer.cases.running import failure_of
from engine.lancer.content.abilities.ability import Ability
from engine.lancer.content.abilities.conditions import Condition
from engine.lancer.content.items import Item, Slot

_NEVER = Condition(unless=Condition())


def faults_of(key: str, cases: Sequence[Case], items: Mapping[str, Item]) -> list[str]:
    """`cases` are those of the item. It is proved if this is empty."""
    if not cases:
        return ["it has no case"]
    failures = ((case.name, failure_of(case, items, restarting=True)) for case in cases)
    if faults := [f"{name}: {failure}" for name, failure in failures if failure]:
        return faults
    stripped = dict(without_each_part(items[key]))
    if not stripped:
        return ["it does nothing"]
    return [
        f"its cases pass without {part}"
        for part, item in stripped.items()
        if not any(failure_of(case, {**items, key: item}) for case in cases)
    ]


def without_each_part(item: Item) -> Iterator[tuple[str, Item]]:
    if item.bonuses or item.sets:
        yield "its bonuses", item.model_copy(update={"bonuses": {}, "sets": {}})
    if item.slot is Slot.TALENT and item.brings:
        yield "its gear", item.model_copy(update={"brings": ()})
    if item.tags.ai and not item.abilities:
        yield "its AI", item.model_copy(update={"tags": item.tags.model_copy(update={"ai": False})})
    if item.counters:
        yield "its counters", item.model_copy(update={"counters": {}})
    if item.weapon and item.weapon.damage and not item.abilities:
        yield "its damage", item.model_copy(update={"weapon": item.weapon.model_copy(update={"damage": ()})})
    for number in range(len(item.abilities)):
        yield f"ability {number + 1}", item.model_copy(update={"abilities": _without(item.abilities, number)})
    for name, effect in item.effects.items():
        changes: dict[str, dict[str, object]] = {
            f"ability {number + 1}": {"abilities": _without(effect.abilities, number)}
            for number in range(len(effect.abilities))
        }
        changes |= {f"the {part}": {part: ()} for part in ("statuses", "ground") if getattr(effect, part)}
        for part, change in changes.items():
            effects = item.effects | {name: effect.model_copy(update=change)}
            yield f"{part} of {name}", item.model_copy(update={"effects": effects})


def _without(abilities: tuple[Ability, ...], number: int) -> tuple[Ability, ...]:
    """It keeps its place, and so an action can still be taken, and does nothing."""
    old = abilities[number]
    change: dict[str, object] = {"do": ()} if old.action and old.do else {"when": _NEVER, "can": ()}
    return (*abilities[:number], old.model_copy(update=change), *abilities[number + 1 :])
