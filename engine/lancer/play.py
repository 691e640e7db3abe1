"""The working copy that rules change while one action resolves."""

from typing import Any

from engine.core.contract import Step
from engine.core.dice import Dice
from engine.core.frozen import replace
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import Hook, listeners
from engine.lancer.agenda import Announce, Finish, Offer, Run, Task
from engine.lancer.content.abilities.ability import Moment
from engine.lancer.situation import Situation
from engine.lancer.state import NameTag, State, Turn
from engine.lancer.units import Gear, Unit
from engine.lancer.values import field_of


class Play(Situation):
    def __init__(self, state: State, dice: Dice) -> None:
        # Shallow copies are enough: everything below the field, its turn and its units is immutable.
        super().__init__(replace(state.field), dict(state.kits))
        self.field.units = {name: replace(unit) for name, unit in state.field.units.items()}
        self.field.turn = state.field.turn and replace(state.field.turn)
        self.agenda: list[Task] = list(state.agenda)
        self.reserves, self.true_zone, self.edits = state.reserves, state.true_zone, state.edits
        self.waves = state.waves
        self.dice = dice
        self.events: list[ev.Event] = []
        self.revealed = False
        self.may_ask = True
        self._added = 0

    @property
    def turn(self) -> Turn:
        assert self.field.turn, "only a turn's own actions ask for it"
        return self.field.turn

    def tell(self, event: ev.Event) -> None:
        self.events.append(event)
        for key in (field_of(event, "unit"), field_of(event, "target")):
            if key and key not in self.field.names and (wall := self.field.find(key)):
                self.field.names = self.field.names | {key: NameTag(wall.name, wall.side)}

    def then(self, *tasks: Task) -> None:
        """Resolve these next, after any that the same step has already added."""
        self.agenda[self._added : self._added] = tasks
        self._added += len(tasks)

    def triggers(self, moment: Moment, facts: Facts) -> list[Hook]:
        found = listeners(self, moment, facts)
        busy = {(task.unit, task.key) for task in self.agenda if isinstance(task, Finish)} if found else ()
        return [h for h in found if h.ability.repeats or (h.source.you, h.source.key) not in busy]

    def announce(self, moment: Moment, facts: Facts, hooks: list[Hook] | None = None) -> bool:
        """Puts the moment's triggers next on the agenda. Returns whether there are any."""
        runs = tuple(
            Run(unit=source.you, source=source, facts=facts, steps=ability.do, moment=moment)
            for source, ability, *_ in (self.triggers(moment, facts) if hooks is None else hooks)
        )
        if runs:
            self.then(Offer(unit=runs[0].unit, runs=runs))
        return bool(runs)

    def announce_later(self, moment: Moment, facts: Facts) -> None:
        """Once the tasks that this step has added so far are resolved."""
        if self.hooks.is_answered(f"on {moment}"):
            self.then(Announce(unit=facts.actor or facts.target or "", moment=moment, facts=facts))

    def rehook(self) -> None:
        """After any change to who has which abilities."""
        self.__dict__.pop("hooks", None)

    def next_task(self) -> Task:
        self._added = 0
        return self.agenda.pop(0)

    def enlist(self, unit: Unit, loadout: tuple[Gear, ...] = ()) -> None:
        self.field.units[unit.id], self.loadouts[unit.id] = unit, loadout
        self.field.names = self.field.names | {unit.id: NameTag(unit.name, unit.side)}
        self.rehook()

    def refit(self, unit: Unit, slot: int, **changes: Any) -> None:
        loadout = self.loadouts[unit.id]
        self.loadouts[unit.id] = (
            *loadout[:slot],
            replace(loadout[slot], **changes),
            *loadout[slot + 1 :],
        )
        if "destroyed" in changes or "cascading" in changes:
            self.rehook()

    def spend_repairs(self, unit: Unit, amount: int) -> None:
        for store in self.repair_stores(unit):
            spent = min(amount, store.repairs)
            store.repairs, amount = store.repairs - spent, amount - spent

    def show(self, unit: Unit, slot: int | None, *, announce: bool = True) -> None:
        """An enemy's gear is learned when it is used."""
        if slot is not None and not (fitted := self.in_slot(unit, slot)).gear.known:
            self.refit(unit, slot, known=True)
            self.revealed = True
            if announce:
                self.tell(ev.Learned(unit=unit.id, items=(fitted.item.name,)))

    def reveal(self, hook: Hook | None) -> None:
        if hook and not hook.source.active:
            self.show(self.unit(hook.source.you), hook.source.slot)

    def step(self) -> Step[State, ev.Event]:
        state = State.model_construct(
            field=self.field,
            kits=self.loadouts,
            agenda=tuple(self.agenda),
            reserves=self.reserves,
            waves=self.waves,
            true_zone=self.true_zone,
            edits=self.edits,
        )
        return Step(state, self.events, self.revealed)
