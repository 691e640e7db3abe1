"""An ability's action as a menu entry."""

from bot.screens.lancer import labels, prices
from bot.screens.lancer.entry import MenuEntry, with_outlook
from bot.screens.lancer.step_words import outline
from bot.screens.lancer.surroundings import surroundings_of
from bot.screens.text import joined
from engine.lancer import actions as act
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.scope import Scope
from engine.lancer.agenda import Run
from engine.lancer.computer.ability_worth import of_steps
from engine.lancer.content.abilities.steps import Put
from engine.lancer.rules import systems
from engine.lancer.situation import View
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Cost


def use_label(view: View, unit: Unit, action: act.Activate) -> str:
    """Two drones or mines of one kind are told apart by their token or their hex."""
    source = systems.hook_of(view, unit, action).source
    if source.active:
        where = source.bearer if source.bearer else source.active.hex
        return source.name if where == unit.id else f"{source.name} ({where})"
    name = view.field.item(source.item).name
    return source.name if source.name == name else f"{name}: {source.name}"


def marked_label(view: View, unit: Unit, action: act.Activate) -> str:
    source, ability, *_ = systems.hook_of(view, unit, action)
    is_manual = ability.manual or view.field.item(source.item).manual
    return use_label(view, unit, action) + f" {labels.MANUAL}" * is_manual


def use_detail(view: View, unit: Unit, action: act.Activate) -> str:
    detail = joined(use_cost(view, unit, action), _text(view, unit, action))
    return prices.repriced(detail, prices.free_by(view, unit, action))


def use_cost(view: View, unit: Unit, action: act.Activate) -> str:
    source, ability, *_ = systems.hook_of(view, unit, action)
    action_cost = Cost.FULL if action.full else ability.action
    return joined("" if action_cost is Cost.REST else str(action_cost).title(), prices.price(view, source))


def _text(view: View, unit: Unit, action: act.Activate) -> str:
    source, ability, *_ = systems.hook_of(view, unit, action)
    return prices.own_text(view, source) or outline(Scope(view, source, Facts(unit.id)), ability.do)


def activation(view: View, unit: Unit, action: act.Activate) -> MenuEntry:
    """An aim is left out only if it harms nobody but the user's own side, since the rest is a judgement.

    Its worth says no more than that. Only a menu that has several to rank asks for `worth_of_use`.
    """
    run = _run_of(view, unit, action)
    scope, text = Scope(view, run.source, run.facts), _text(view, unit, action)
    if action.hex and _moves_the_user(run):
        text = surroundings_of(view, unit).describe(action.hex) or text
    name = marked_label(view, unit, action)
    start = MenuEntry(action, f"{name} at {action.hex}" if action.hex else name, use_cost(view, unit, action))
    named = view.unit(action.target) if action.target and not action.hex else None
    found = with_outlook(view, start, scope, run.steps, text, named)
    is_aimed = bool(action.hex or action.target)
    return found._replace(worth=-1 if found.worth < 0 and is_aimed else 0)


def worth_of_use(view: View, unit: Unit, action: act.Activate) -> float:
    def work() -> float:
        run = _run_of(view, unit, action)
        if action.hex and _moves_the_user(run):
            return surroundings_of(view, unit).cover(action.hex)
        return max(0, of_steps(Scope(view, run.source, run.facts), run.steps))

    return view.remembered(("worth of use", unit.id, action), work)


def _run_of(view: View, unit: Unit, action: act.Activate) -> Run:
    return view.remembered(("run", unit.id, action), lambda: systems.check_activate(view, unit, action))


def _moves_the_user(run: Run) -> bool:
    return bool(run.steps) and isinstance(run.steps[0], Put) and run.steps[0].who == "you"
