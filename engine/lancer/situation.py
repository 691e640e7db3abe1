"""What a rule may look at: the field, and whatever gear the onlooker knows of.

Legality and odds are written against this, so one function serves both the referee and a player's view.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from engine.core.contract import IllegalAction, Seat
from engine.core.frozen import replace
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import Hook, Hooks, affects, asked_within
from engine.lancer.abilities.scope import Scope
from engine.lancer.content.abilities.modifiers import Ban, Permit, Quantity
from engine.lancer.content.amounts import formula
from engine.lancer.content.items import Item
from engine.lancer.state import Battlefield, Edit, Loadouts, PendingWave, State
from engine.lancer.terrain import Landscape, Terrain, is_over_walls, landscape_of, terrain_of
from engine.lancer.units import Gear, Unit
from engine.lancer.vocabulary import Side, Status, UnitId

T = TypeVar("T")
_DEEPEST = 2
_WEAPON = attrgetter("weapon")


class Fitted(NamedTuple):
    slot: int
    gear: Gear
    item: Item

    @property
    def fault(self) -> str | None:
        """Why it cannot be used now."""
        gear, item = self.gear, self.item
        if gear.destroyed:
            return "is destroyed"
        if gear.charges == 0 and not item.spare_charges:
            return "has no charges left"
        if gear.lying_at:
            return f"lies at {gear.lying_at}"
        if gear.ready:
            return None
        if item.once:
            return f"is used up until the next {item.once}"
        return "is recharging" if item.tags.recharge else "needs reloading"

    @property
    def is_unloaded(self) -> bool:
        """A weapon can be emptied by a profile that is Loading, though its own is not."""
        item = self.item
        return not self.gear.ready and (item.tags.loading or not (item.once or item.tags.recharge))

    def charges_short(self, unit: Unit) -> int:
        """How many more it could hold."""
        if self.gear.charges is None or self.item.tags.limited is None:
            return 0
        dice, sides, flat = formula(self.item.tags.limited)
        return max(0, (self.gear.rolled or dice * sides + flat + unit.stats.limited) - self.gear.charges)


@dataclass
class Situation:
    field: Battlefield
    loadouts: Loadouts
    _depth = 0

    def __post_init__(self) -> None:
        self.waves: tuple[PendingWave, ...] = ()
        """Only the rules themselves know of any."""

    @property
    def landscape(self) -> Landscape:
        return landscape_of(self.field)

    @property
    def terrain(self) -> Terrain:
        return terrain_of(self.field.rows)

    def sees(self, one: Unit, other: Unit) -> bool:
        if is_over_walls(one) or is_over_walls(other):
            return not self.field.parts(one.spaces, other.spaces)
        return self.landscape.sees(one.spaces, other.spaces)

    def remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        """Only a view keeps the answer, because nothing changes under a view."""
        return work()

    def fitted(self, unit: Unit) -> Iterator[Fitted]:
        items = self.field.content.items
        return (
            Fitted(slot, gear, items[gear.item]) for slot, gear in enumerate(self.loadouts.get(unit.id, ()))
        )

    def working(self, unit: Unit) -> list[Fitted]:
        items, loadout = self.field.content.items, self.loadouts.get(unit.id, ())
        return [
            Fitted(slot, gear, items[gear.item]) for slot, gear in enumerate(loadout) if not gear.destroyed
        ]

    def working_with(self, unit: Unit, test: Callable[[Item], object]) -> list[Fitted]:
        """The working gear whose item passes. It is several times quicker than sifting `working`."""
        items, loadout = self.field.content.items, self.loadouts.get(unit.id, ())
        return [
            Fitted(slot, gear, item)
            for slot, gear in enumerate(loadout)
            if test(item := items[gear.item]) and not gear.destroyed
        ]

    def weapons(self, unit: Unit) -> list[Fitted]:
        """Those that work, as they are printed."""
        return self.remembered(("weapons", unit.id), lambda: self.working_with(unit, _WEAPON))

    def carries(self, unit: Unit, name: str) -> bool:
        """A working item of that name."""
        items = self.field.content.items
        return name in [
            items[gear.item].name for gear in self.loadouts.get(unit.id, ()) if not gear.destroyed
        ]

    @cached_property
    def hooks(self) -> Hooks:
        return Hooks(self.field, self.loadouts)

    def answers(self, unit: Unit, question: str, facts: Facts | None = None, stage: int = 0) -> list[Hook]:
        """The modifiers that answer a question about the unit."""
        hooks = self.hooks.of(unit.id, question)
        # A modifier's condition can ask a question of its own, and two could go on asking each other.
        if not hooks or self._depth >= _DEEPEST:
            return []
        facts, hooks = facts or Facts(unit.id, unit.id), asked_within(hooks) if self._depth else hooks
        self._depth += 1
        try:
            return [hook for hook in hooks if hook.stage <= stage and affects(self, hook, unit, facts)]
        finally:
            self._depth -= 1

    def can(self, unit: Unit, permit: Permit, facts: Facts | None = None) -> Hook | None:
        """The ability that lets it."""
        found = self.answers(unit, f"can {permit}", facts)
        return found[0] if found else None

    def cannot(self, unit: Unit, ban: Ban, facts: Facts | None = None) -> Hook | None:
        """The ability that stops it."""
        found = self.answers(unit, f"cannot {ban}", facts)
        return found[0] if found else None

    def forbid(self, unit: Unit, ban: Ban, facts: Facts | None = None) -> None:
        if hook := self.cannot(unit, ban, facts):
            raise IllegalAction(f"{hook.source.name} does not allow that.")

    def added(self, unit: Unit, quantity: Quantity, facts: Facts | None = None) -> int:
        total = 0
        for hook in self.answers(unit, f"adds {quantity}", facts):
            scope = Scope(self, hook.source, facts or Facts(unit.id, unit.id))
            total += scope.value(hook.ability.adds[quantity])
        return total

    def immunity(self, unit: Unit, status: Status, by: UnitId | None = None) -> Hook | None:
        if not any(status in hook.ability.immune for hook in self.hooks.of(unit.id, "immune")):
            return None
        found = self.answers(unit, "immune", Facts(by, unit.id, (status,)))
        return next((hook for hook in found if status in hook.ability.immune), None)

    def is_immune(self, unit: Unit, status: Status) -> bool:
        return self.immunity(unit, status) is not None

    def is_imposed(self, unit: Unit, status: Status) -> bool:
        """Each modifier that tests for a status asks this again, so a view keeps the answer."""
        question = f"imposes {status}"
        if not self.hooks.of(unit.id, question):
            return False

        def work() -> bool:
            found = self.answers(unit, question)
            return any(not self.immunity(unit, status, hook.source.you) for hook in found)

        is_stand_in = unit is not self.field.units.get(unit.id)
        return work() if is_stand_in else self.remembered((question, unit.id, self._depth), work)

    def adjacency(self, unit: Unit) -> int:
        """How far away an ally still counts as adjacent, for the unit's own abilities."""
        return 1 + self.added(unit, "adjacency")

    def repair_stores(self, unit: Unit) -> list[Unit]:
        """Whose repairs it may spend, its own first. Between fights nobody is too far away."""
        lenders = [
            other
            for other in self.field.mechs()
            if other.id != unit.id
            and other.side is unit.side
            and self.can(other, "share repairs")
            and (
                not self.field.round
                or (unit.is_present and other.is_present and unit.gap(other) <= self.adjacency(other))
            )
        ]
        return [unit, *lenders]

    def repairs_of(self, unit: Unit) -> int:
        return sum(each.repairs for each in self.repair_stores(unit))

    def in_slot(self, unit: Unit, slot: int) -> Fitted:
        loadout = self.loadouts.get(unit.id, ())
        if not 0 <= slot < len(loadout):
            raise IllegalAction("You have no such gear.")
        return Fitted(slot, loadout[slot], self.field.content.items[loadout[slot].item])

    def unit(self, unit_id: UnitId | None) -> Unit:
        """One that an action names."""
        if (unit := self.field.find(unit_id)) is None:
            raise IllegalAction("There is no such unit in this fight." if unit_id else "That needs a target.")
        return unit


@dataclass
class View(Situation):
    seat: Seat | None = None
    true_zone: int | None = None
    last_edit: Edit | None = None
    """What the game master would take back. Only the house is given it."""

    @cached_property
    def landscape(self) -> Landscape:
        return landscape_of(self.field)

    @cached_property
    def terrain(self) -> Terrain:
        return self.landscape.terrain

    @cached_property
    def _answers(self) -> dict[Hashable, Any]:
        return {}

    def remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._answers:
            self._answers[key] = work()
        answer: T = self._answers[key]
        return answer


def view_of(state: State, seat: Seat | None) -> View:
    """The house sees all but an encounter's waves, because a player can take its seat.

    Once the mission is over, everyone sees all that has been on the map.
    """
    field = state.field
    if field.content.unseen:
        field = replace(field, content=field.content.as_seen(field.met))
    if field.result or (seat is not None and seat == field.house):
        return View(field, state.kits, seat, state.true_zone, state.edits[-1] if state.edits else None)
    loadouts = {
        unit: loadout
        if field.units[unit].own_side is Side.PARTY
        else tuple([gear for gear in loadout if gear.known])
        for unit, loadout in state.kits.items()
    }
    return View(field, loadouts, seat)
