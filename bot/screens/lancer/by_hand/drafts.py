"""An effect that is being put together, one menu at a time. All of it fits in a control's ref."""

import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.screens.lancer import effects, labels
from bot.screens.lancer.by_hand.sources import Source, knows_gear
from bot.screens.lancer.by_hand.words import DURATIONS, UNTIMED
from bot.screens.refs import Ref, feature_ref
from bot.screens.text import counted, joined, quoted
from bot.tables.table import Refusal
from engine.core.letters import ordinary
from engine.lancer import actions as act
from engine.lancer.content.amounts import formula
from engine.lancer.situation import View
from engine.lancer.units import Unit
from engine.lancer.vocabulary import INFLICTABLE, Harm, Skill

FEATURE = "lancer-hand"
OPEN, SHOW, ASK, TYPED, APPLY, SPEND, UNDO, REVERT = "open", "at", "ask", "typed", "do", "pay", "undo", "rev"
"""What a control does. `OPEN` is on a board or a panel, and the others are on the private page."""
LONGEST_COUNTER = 30
_WAYS = {
    "accuracy": ("Accuracy or Difficulty", "On the next roll, or for a time"),
    "bonus": ("Bonus damage", "On the next hit, or for a time"),
    "damage": ("Damage or heat", "A number or dice, dealt now"),
    "save": ("A save", "Against damage, a condition or a push"),
    "condition": ("A condition", "With its duration"),
    "push": ("A push or a pull", "In a straight line"),
    "counter": ("A counter", "Add to one, or take from it"),
    "reload": ("A reload", "Of one item, or one charge back"),
    "mend": ("Mend an item", "One that is destroyed"),
}
_OFF_THE_MAP = ("counter", "reload", "mend")
_AMOUNTS = ("1d3", "1d6", "2d6", "3d6", "4d6", *map(str, range(1, 11)), "1d3+1", "1d6+1", "1d6+2", "1d6+4")
_NONE = "-"


class Draft(NamedTuple):
    source: Source = Source()
    answers: tuple[str, ...] = ()

    def then(self, answer: str) -> "Draft":
        return Draft(self.source, (*self.answers, answer))

    def ref(self, table_id: int, verb: str, moves: int | None = None) -> Ref:
        """A control that changes the game names the move that it was made for, so it works only once."""
        stamp = "" if moves is None else f".{moves}"
        return feature_ref(FEATURE, verb + stamp, self.source.code, *self.answers, table_id=table_id)


class Answer(NamedTuple):
    value: Any
    label: str
    detail: str = ""


class Step(NamedTuple):
    field: str
    question: str
    answers: dict[str, Answer]
    """By the short code that a ref holds."""


def read_amount(text: str, *, is_bonus: bool = False) -> str:
    try:
        amount = formula("".join(ordinary(text).lower().split()).removeprefix("+"))
    except ValueError:
        raise Refusal(f"{quoted(text)} is not an amount. Give a number or dice: 3, 1d6 or 2d6+4.") from None
    if not amount.mean:
        raise Refusal("That needs an amount other than 0.")
    if is_bonus and amount.dice and amount.sides not in (3, 6):
        raise Refusal("Bonus damage is a number, d3s or d6s.")
    return amount.written


def progress(view: View, draft: Draft) -> tuple[Draft, dict[str, Any], Step | None]:
    """The draft as far as its answers still hold, the fields that they fill, and the next step if any."""
    fields: dict[str, Any] = {"unit": draft.source.unit, "gear": draft.source.gear}
    held = Draft(draft.source)
    for step in _steps(view, draft.source, fields):
        code = next(iter(draft.answers[len(held.answers) :]), None)
        if code in step.answers:
            fields[step.field] = step.answers[code].value
        elif code and step.field == "amount":
            fields[step.field] = read_amount(code, is_bonus=fields["what"] == "bonus")
        else:
            return held, fields, step
        held = held.then(code)
    return held, fields, None


def _steps(view: View, source: Source, fields: dict[str, Any]) -> Iterator[Step]:
    """Each step depends on the `fields` that the caller has filled from those before."""
    ways = {
        what[:3]: Answer(what, *said) for what, said in _WAYS.items() if _targets(view, source.unit, what)
    }
    yield Step("what", "What does it do?", ways)
    what = fields["what"]
    if what == "push" and source.unit is None:
        yield Step("unit", "Away from whom, or toward whom?", _units(view, _targets(view, None, "damage")))
    yield Step("target", "To whom?", _units(view, _targets(view, fields["unit"], what), fields["unit"]))
    target = view.unit(fields["target"])
    if what == "save":
        yield from _of_a_save(view, fields)
    elif what == "accuracy":
        numbers = (1, 2, 3, -1, -2, -3, 4, 5, 6, -4, -5, -6)
        yield Step("number", "How much?", {str(n): Answer(n, labels.accuracy(n)) for n in numbers})
        yield _duration(view, fields, "On the next roll")
    elif what == "bonus":
        yield _amount("How much bonus damage?")
        yield _duration(view, fields, "On the next hit")
    elif what == "damage":
        yield _amount("How much?")
        yield _kind()
    elif what == "condition":
        yield from _condition(view, fields, "Which condition?")
    elif what == "push":
        yield _spaces("How far?")
    elif what == "counter":
        yield Step("name", "Which counter?", _counters(view, source, target))
        changes = (1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 10, -10)
        by = {str(n): Answer(n, f"Add {n}" if n > 0 else f"Take {-n}") for n in changes}
        yield Step("number", "By how much?", by)
    else:
        items = {str(slot): Answer(slot, name) for slot, name in in_need(view, target, what).items()}
        yield Step("item", "Which item?", items)


def _of_a_save(view: View, fields: dict[str, Any]) -> Iterator[Step]:
    yield Step("skill", "With which skill?", {skill[:3]: Answer(skill, skill.title()) for skill in Skill})
    yield _optional(_amount("Any damage? A pass halves it."), "No damage")
    if fields["amount"]:
        yield _kind()
    yield from _condition(view, fields, "Any condition if it fails?", "No condition")
    if fields["unit"] not in (None, fields["target"]) and view.unit(fields["unit"]).is_present:
        yield _optional(_spaces("Any push if it fails?"), "No push", 0)


def _optional(step: Step, label: str, value: int | None = None) -> Step:
    return step._replace(answers={_NONE: Answer(value, label)} | step.answers) if label else step


def _amount(question: str) -> Step:
    return Step("amount", question, {amount: Answer(amount, amount) for amount in _AMOUNTS})


def _kind() -> Step:
    return Step("kind", "Of what kind?", {kind[:3]: Answer(kind, kind.title()) for kind in Harm})


def _spaces(question: str) -> Step:
    answers = {
        str(n): Answer(n, f"{'Push' if n > 0 else 'Pull'} {counted(abs(n), 'space')}")
        for n in (*range(1, 11), *range(-1, -11, -1))
    }
    return Step("number", question, answers)


def _condition(view: View, fields: dict[str, Any], question: str, none: str = "") -> Iterator[Step]:
    statuses = {status[:3]: Answer(status, labels.status_name(status)) for status in INFLICTABLE}
    yield _optional(Step("status", question, statuses), none)
    if fields["status"] not in (None, *UNTIMED):
        yield _duration(view, fields)


def _duration(view: View, fields: dict[str, Any], once: str = "") -> Step:
    their, your = (
        f"{labels.label(view.field, fields[key] or fields['target'])}'s" for key in ("target", "unit")
    )
    answers = {
        str(number): Answer(until, "U" + text.format(their=their, your=your)[1:])
        for number, (until, text) in enumerate(DURATIONS.items())
        if their != your or "your" not in until
    }
    return _optional(Step("until", "For how long?", answers), once)


def _targets(view: View, by: str | None, what: str) -> list[Unit]:
    units = [unit for unit in view.field.units.values() if not (unit.fate or unit.is_terrain)]
    if what in ("reload", "mend"):
        return [unit for unit in units if in_need(view, unit, what)]
    if what == "push" and by and not view.unit(by).is_present:
        return []
    return [
        unit
        for unit in units
        if (unit.is_present or (what in _OFF_THE_MAP and not unit.aboard)) and (what, by) != ("push", unit.id)
    ]


def _units(view: View, units: list[Unit], by: str | None = None) -> dict[str, Answer]:
    """The nearest come first."""
    owner = view.unit(by) if by else None
    gaps = {u.id: owner.gap(u) for u in units if owner and owner.is_present and u.is_present}
    return {
        unit.id: Answer(
            unit.id,
            labels.label(view.field, unit.id),
            joined(f"{unit.hp} HP", unit.hex and f"at {unit.hex}", f"{gap} away" if gap else ""),
        )
        for unit in sorted(units, key=lambda unit: gaps.get(unit.id, 0))
        for gap in [gaps.get(unit.id) if unit is not owner else 0]
    }


def in_need(view: View, unit: Unit, what: str) -> dict[int, str]:
    """The names, by slot, of its items that a reload or a mending would help."""
    return {
        each.slot: each.item.name
        for each in (view.fitted(unit) if knows_gear(view, unit) else ())
        if (each.gear.destroyed if what == "mend" else not each.gear.ready or each.charges_short(unit))
    }


def _counters(view: View, source: Source, target: Unit) -> dict[str, Answer]:
    """A new one is named after the item, so that nothing has to be typed."""
    item, kept = source.item(view), effects.counts(view, target)
    names = [*kept, *([item.name[:LONGEST_COUNTER].strip()] if item else []), "Charges", "Marks"]
    return {
        f"{zlib.crc32(name.encode()):x}": Answer(name, name, f"Now {kept[name]}" if name in kept else "New")
        for name in names
        if len(name) <= LONGEST_COUNTER
    }


def orders(view: View, source: Source, tool: act.ByHand) -> list[act.Action]:
    """The effect, paid for. An action that `use` cannot describe is taken first, in the same press."""
    if source.use is not None and (source.full or source.ally or view.field.prompt):
        return [source.payment(view), tool]
    return [tool.model_copy(update={"use": source.use})]
