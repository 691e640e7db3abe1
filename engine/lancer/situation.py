"""What a rule may look at: the field, and whatever gear the onlooker knows of.

Legality and odds are written against this, so one function serves both the referee and a player's view.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeVar

from engine.core.contract import IllegalAction, Seat
from engine.lancer.content.effects import Knack
from engine.lancer.content.items import Item, Roll
from engine.lancer.state import Battlefield, Loadouts, State
from engine.lancer.terrain import Landscape, Terrain, landscape_of, terrain_of
from engine.lancer.units import Gear, Unit
from engine.lancer.vocabulary import Side, Status, UnitId

T = TypeVar("T")


class Fitted(NamedTuple):
    slot: int
    gear: Gear
    item: Item


@dataclass
class Situation:
    field: Battlefield
    loadouts: Loadouts

    @property
    def landscape(self) -> Landscape:
        return landscape_of(self.field)

    @property
    def terrain(self) -> Terrain:
        return terrain_of(self.field.fight.board.rows)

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

    def knack(self, unit: Unit, knack: Knack) -> int | None:
        """The slot of the working item that gives it."""
        items = self.field.content.items
        for slot, gear in enumerate(self.loadouts.get(unit.id, ())):
            if knack in items[gear.item].knacks and not gear.destroyed:
                return slot
        return None

    def has_knack(self, unit: Unit, knack: Knack) -> bool:
        return self.knack(unit, knack) is not None

    def is_immune(self, unit: Unit, status: Status) -> bool:
        return any(status in fitted.item.immune for fitted in self.working(unit))

    def gear_accuracy(self, unit: Unit, roll: Roll) -> int:
        """The Accuracy that its gear gives that kind of roll."""
        items, loadout = self.field.content.items, self.loadouts.get(unit.id, ())
        return sum(items[gear.item].accuracy.get(roll, 0) for gear in loadout if not gear.destroyed)

    def in_slot(self, unit: Unit, slot: int) -> Fitted:
        loadout = self.loadouts.get(unit.id, ())
        if not 0 <= slot < len(loadout):
            raise IllegalAction("You have no such gear.")
        return Fitted(slot, loadout[slot], self.field.content.items[loadout[slot].item])

    def unit(self, unit_id: UnitId | None) -> Unit:
        """One that an action names."""
        if unit_id not in self.field.units:
            raise IllegalAction("There is no such unit in this fight." if unit_id else "That needs a target.")
        return self.field.units[unit_id]


@dataclass
class View(Situation):
    seat: Seat | None = None
    true_zone: int | None = None

    @cached_property
    def landscape(self) -> Landscape:
        return landscape_of(self.field)

    @cached_property
    def terrain(self) -> Terrain:
        return self.landscape.terrain

    def knack(self, unit: Unit, knack: Knack) -> int | None:
        return self.remembered(("knack", unit.id, knack), partial(super().knack, unit, knack))

    @cached_property
    def _answers(self) -> dict[Hashable, Any]:
        return {}

    def remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._answers:
            self._answers[key] = work()
        answer: T = self._answers[key]
        return answer


def view_of(state: State, seat: Seat | None) -> View:
    """The house sees everything, and so does everyone once the mission is over."""
    field = state.field
    if field.result or (seat is not None and seat == field.house):
        return View(field, state.kits, seat, state.true_zone)
    loadouts = {
        unit: loadout
        if field.units[unit].side is Side.PARTY
        else tuple(gear for gear in loadout if gear.known)
        for unit, loadout in state.kits.items()
    }
    return View(field, loadouts, seat)
