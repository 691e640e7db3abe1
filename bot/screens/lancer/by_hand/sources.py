"""What an effect is applied for: a manual item, perhaps with the action that pays for it."""

from typing import NamedTuple, Self

from bot.screens.lancer import labels
from bot.screens.lancer.activations import use_detail, use_label
from bot.screens.text import clip, joined
from engine.core.contract import IllegalAction
from engine.lancer import actions as act
from engine.lancer.abilities.hooks import Hook
from engine.lancer.choices import answers
from engine.lancer.content.items import Item
from engine.lancer.rules import systems
from engine.lancer.rules.action_table import require_legal
from engine.lancer.rules.manual_reactions import check_react
from engine.lancer.situation import View
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Cost, Kind, UnitId

NO_ACTION = " (no action)"
_LONGEST_NAME = 80


class Source(NamedTuple):
    """A game master may leave out the item, or the unit too."""

    unit: UnitId | None = None
    gear: int | None = None
    use: int | None = None
    full: bool = False
    ally: UnitId | None = None
    """Whom an Invade is aimed at."""

    @classmethod
    def of(cls, unit: UnitId, use: act.Activate) -> Self:
        return cls(unit, use.gear, use.use, bool(use.full), use.target)

    @classmethod
    def read(cls, code: str) -> Self:
        """Raises `ValueError` if it is no code."""
        unit, gear, use, full, ally = code.split(".")
        return cls(
            unit or None, int(gear) if gear else None, int(use) if use else None, bool(full), ally or None
        )

    @property
    def code(self) -> str:
        parts = (self.unit, self.gear, self.use, "f" * self.full, self.ally)
        return ".".join("" if part is None else str(part) for part in parts)

    @property
    def paid(self) -> "Source":
        """For the effects that follow the first."""
        return Source(self.unit, self.gear)

    @property
    def activation(self) -> act.Activate:
        return act.Activate(gear=self.gear or 0, use=self.use or 0, target=self.ally, full=self.full or None)

    def item(self, view: View) -> Item | None:
        return None if self.gear is None else view.in_slot(view.unit(self.unit), self.gear).item

    def hook(self, view: View) -> Hook:
        return systems.hook_of(view, view.unit(self.unit), self.activation)

    def payment(self, view: View) -> act.Activate | act.React:
        """The action by itself."""
        if self.hook(view).ability.action is Cost.REACTION:
            return act.React(unit=self.unit or "", gear=self.gear or 0, use=self.use or 0)
        return self.activation


def is_master(view: View) -> bool:
    return view.seat is not None and view.seat == view.field.master


def knows_gear(view: View, unit: Unit) -> bool:
    return unit.kind is not Kind.NPC or unit.scanned or view.seat == view.field.house


def does_nothing(view: View, unit: Unit, use: act.Activate) -> bool:
    """Whether all of its effect is left to the table. An Invade still attacks, unless it is at an ally."""
    source, ability, *_ = systems.hook_of(view, unit, use)
    if ability.do or source.active or not view.field.item(source.item).manual:
        return False
    if ability.counts_as == "invade":
        return use.target is not None and view.unit(use.target).side is unit.side
    return True


def obstacle(view: View, source: Source) -> str:
    """Why its action cannot be taken now, if it has one that cannot."""
    if source.use is None:
        return ""
    field, unit = view.field, view.unit(source.unit)
    try:
        action = source.payment(view)
        if isinstance(action, act.React):
            check_react(view, unit.seat, action)
        elif field.prompt and field.prompt.unit == unit.id and action in answers(view, field.prompt):
            return ""
        elif field.prompt or field.turn is None or field.turn.unit != unit.id:
            return "That action is taken on your own turn, once any open question is answered."
        else:
            require_legal(view, unit, action)
    except IllegalAction as error:
        return str(error)
    return ""


def owned(view: View) -> dict[str, Source]:
    """The seat's, by name: each action that does nothing by itself, and then each manual item at no cost."""
    units = [unit for unit in view.field.units.values() if unit.seat == view.seat and not unit.fate]
    items = {unit.id: [each for each in view.working(unit) if each.item.manual] for unit in units}
    has_several = sum(map(bool, items.values())) > 1
    actions, free = dict[str, Source](), dict[str, Source]()
    for unit in (unit for unit in units if items[unit.id]):
        prefix = f"{unit.id}: " * has_several
        uses = [use for use, _ in systems.actions_of(view, unit) if does_nothing(view, unit, use)]
        for use in uses:
            _file(actions, clip(prefix + use_label(view, unit, use), _LONGEST_NAME), Source.of(unit.id, use))
        for slot, _, item in items[unit.id]:
            suffix = NO_ACTION * any(use.gear == slot for use in uses)
            _file(free, clip(prefix + item.name, _LONGEST_NAME) + suffix, Source(unit.id, slot))
    for name, source in free.items():
        _file(actions, name, source)
    return actions


def _file(found: dict[str, Source], name: str, source: Source) -> None:
    found[f"{name} ({len(found) + 1})" if name in found else name] = source


def usable(view: View) -> dict[str, Source]:
    return {name: source for name, source in owned(view).items() if not obstacle(view, source)}


def detail(view: View, source: Source) -> str:
    """What it costs, and its text."""
    if source.use is not None:
        return use_detail(view, view.unit(source.unit), source.activation)
    item = source.item(view)
    return joined("Spends nothing", labels.note(item) if item else None)
