"""The working copy that rules change while one action resolves."""

from typing import Any

from engine.core.contract import Step
from engine.core.dice import Dice
from engine.lancer import events as ev
from engine.lancer.agenda import Task
from engine.lancer.situation import Situation
from engine.lancer.state import NameTag, State, Turn
from engine.lancer.units import Gear, Unit


class Play(Situation):
    def __init__(self, state: State, dice: Dice) -> None:
        # Shallow copies are enough: everything below the field, its turn and its units is immutable.
        super().__init__(state.field.draft(), dict(state.kits))
        self.field.units = {name: unit.draft() for name, unit in state.field.units.items()}
        self.field.turn = state.field.turn and state.field.turn.draft()
        self.agenda: list[Task] = list(state.agenda)
        self.reserves, self.true_zone, self.edits = state.reserves, state.true_zone, state.edits
        self.dice = dice
        self.events: list[ev.Event] = []
        self.revealed = False
        self._added = 0

    @property
    def turn(self) -> Turn:
        assert self.field.turn, "only a turn's own actions ask for it"
        return self.field.turn

    def tell(self, event: ev.Event) -> None:
        self.events.append(event)

    def then(self, *tasks: Task) -> None:
        """Resolve these next, after any that the same step has already added."""
        self.agenda[self._added : self._added] = tasks
        self._added += len(tasks)

    def next_task(self) -> Task:
        self._added = 0
        return self.agenda.pop(0)

    def enlist(self, unit: Unit, loadout: tuple[Gear, ...] = ()) -> None:
        self.field.units[unit.id], self.loadouts[unit.id] = unit, loadout
        self.field.names = self.field.names | {unit.id: NameTag(unit.name, unit.side)}

    def refit(self, unit: Unit, slot: int, **changes: Any) -> None:
        loadout = self.loadouts[unit.id]
        self.loadouts[unit.id] = (
            *loadout[:slot],
            loadout[slot].model_copy(update=changes),
            *loadout[slot + 1 :],
        )

    def show(self, unit: Unit, slot: int | None, *, announce: bool = True) -> None:
        """An enemy's gear is learned when it is used."""
        if slot is not None and not (fitted := self.in_slot(unit, slot)).gear.known:
            self.refit(unit, slot, known=True)
            self.revealed = True
            if announce:
                self.tell(ev.Learned(unit=unit.id, items=(fitted.item.name,)))

    def step(self) -> Step[State, ev.Event]:
        state = State.model_construct(
            field=self.field,
            kits=self.loadouts,
            agenda=tuple(self.agenda),
            reserves=self.reserves,
            true_zone=self.true_zone,
            edits=self.edits,
        )
        return Step(state, self.events, self.revealed)
