"""The options of an ability's question as menu entries, best first, and the one to suggest."""

from typing import NamedTuple

from bot.screens.lancer import costs, labels, prices
from bot.screens.lancer.entry import MenuEntry, with_outlook
from bot.screens.lancer.menu_entries import finished, rough_entry
from bot.screens.lancer.step_words import outline
from bot.screens.lancer.surroundings import surroundings_of
from bot.screens.text import joined
from bot.tables.table import Refusal
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer.abilities.aims import require_aimed
from engine.lancer.abilities.scope import Scope
from engine.lancer.computer.ability_worth import of_option
from engine.lancer.content.abilities import steps as do
from engine.lancer.situation import View
from engine.lancer.state import Asking, Option, Prompt
from engine.lancer.units import Unit
from engine.lancer.values import field_of

NUMBERED = 4
_LISTED = 18
"""A menu keeps the rest of its room for the settings."""
_HEXES_EACH = 8


class Answer(NamedTuple):
    entry: MenuEntry
    hex: Hex | None
    is_wanted: bool
    """It is better than declining."""


def answers_to(view: View, prompt: Prompt) -> list[Answer]:
    """Every option that needs no hex, as far as a menu has room, and the best hexes of the rest."""
    assert prompt.asking
    asking = prompt.asking
    return view.remembered("answers", lambda: _best(view, view.unit(prompt.unit), asking, _LISTED))


def every_answer(view: View, prompt: Prompt) -> list[Answer]:
    """For a slash command, which has room for more."""
    assert prompt.asking
    return _best(view, view.unit(prompt.unit), prompt.asking, 3 * _LISTED)


def suggested(view: View, prompt: Prompt) -> Answer | None:
    """None when declining is best."""
    found = answers_to(view, prompt)
    sound = next((each for each in found if each.is_wanted and not each.entry.warnings), None)
    return sound or (None if prompt.asking and prompt.asking.may_decline else found[0])


def numbered(view: View, prompt: Prompt) -> list[Hex]:
    return list(dict.fromkeys(each.hex for each in answers_to(view, prompt) if each.hex))[:NUMBERED]


def hex_of(option: Option) -> Hex | None:
    return option.hex or field_of(option.action, "hex")


def at_hex(asking: Asking, spot: Hex, run: int | None = None) -> act.Choose:
    """The answer for a typed hex. The engine judges one that is not listed."""
    placed = [(n, each) for n, each in enumerate(asking.options) if hex_of(each) and run in (None, each.run)]
    if exact := [number for number, option in placed if hex_of(option) == spot]:
        return act.Choose(option=exact[0])
    if movable := [number for number, option in placed if option.hex]:
        return act.Choose(option=movable[0], hex=spot)
    raise Refusal(f"That does not reach {spot}." if placed else "This question does not ask for a hex.")


def _best(view: View, unit: Unit, asking: Asking, most: int) -> list[Answer]:
    """Each ability that is on offer has its best option listed, however many another has."""
    worths = [_worth(view, unit, asking, option) for option in asking.options]
    seen: dict[tuple[int, bool], int] = {}
    places = {}
    for number in sorted(range(len(worths)), key=lambda number: -worths[number]):
        kind = (asking.options[number].run, bool(hex_of(asking.options[number])))
        seen[kind] = seen.get(kind, -1) + 1
        if not kind[1] or seen[kind] < _HEXES_EACH:
            places[number] = seen[kind]
    kept = set(sorted(places, key=places.__getitem__)[:most])
    return [
        Answer(entry_of(view, unit, asking, number), hex_of(asking.options[number]), worths[number] >= 0)
        for number in places
        if number in kept
    ]


def _worth(view: View, unit: Unit, asking: Asking, option: Option) -> float:
    """The computer's measure. The ability may be an enemy's, whose gain is the unit's loss."""
    owner = view.unit(asking.runs[option.run].source.you)
    return of_option(view, asking, option) * (1 if owner.side is unit.side else -1)


def _taker(scope: Scope, step: do.Step | None, asked: Unit) -> Unit:
    return (scope.unit(step.who) if isinstance(step, do.MoveStep | do.Grant) else None) or asked


def entry_of(view: View, unit: Unit, asking: Asking, number: int) -> MenuEntry:
    option = asking.options[number]
    run = asking.runs[option.run]
    scope, step = Scope(view, run.source, run.facts), next(iter(run.steps), None)
    name, taker = run.source.name, _taker(scope, step, unit)
    price = prices.price(view, run.source) if run.moment else ""
    start = MenuEntry(act.Choose(option=number), name, price[:1].upper() + price[1:])
    # The board gives the text of a single ability, and has no room for several.
    prefix, text = (f"{name}: ", prices.own_text(view, run.source)) if asking.runs[1:] else ("", "")
    match step:
        case do.Pick():
            aimed = require_aimed(scope, step.aim, step.do, option.unit, option.hex)
            start = start._replace(label=f"{name} at {option.hex}") if option.hex else start
            named = view.unit(option.unit) if option.unit else None
            found = with_outlook(view, start, aimed, step.do, text or outline(aimed, step.do), named)
        case do.Choose():
            branch = step.options[option.branch or 0]
            start = start._replace(
                label=prefix + branch.name, detail=joined(start.detail, "Reaction" * branch.reaction)
            )
            found = with_outlook(view, start, scope, branch.do, outline(scope, branch.do), None)
        case do.MoveStep() if option.hex:
            found = _move(view, start, prefix, step, taker, option.hex, is_own=taker is unit)
        case do.Grant() if option.action:
            found = _granted(view, start, prefix, taker, option.action)
        case _:
            found = with_outlook(view, start, scope, run.steps, text or outline(scope, run.steps), None)
    return finished(view, unit, found)


def _move(
    view: View, start: MenuEntry, prefix: str, step: do.MoveStep, mover: Unit, spot: Hex, *, is_own: bool
) -> MenuEntry:
    verb = "Push" if step.how == "slide" else "Move" if step.how == "walk" else step.how.title()
    whom = "" if is_own else f" {labels.label(view.field, mover.id)}"
    watched = costs.watched(view, mover) if step.provokes and is_own else ""
    return start._replace(
        label=f"{prefix}{verb}{whom} to {spot}",
        detail=joined(start.detail, surroundings_of(view, mover).describe(spot)),
        warnings=(watched,) if watched else (),
    )


def _granted(view: View, start: MenuEntry, prefix: str, taker: Unit, action: act.UnitAction) -> MenuEntry:
    found = rough_entry(view, taker, action)
    kind = f"{labels.action_name(action.type)}: " if isinstance(action, act.Shot | act.Stabilize) else ""
    return found._replace(
        action=start.action,
        label=prefix + kind + found.label,
        detail=prices.repriced(found.detail, start.detail or "Free"),
        warnings=(*found.warnings, *costs.warnings(view, taker, action)),
    )
