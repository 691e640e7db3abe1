"""A proposed turn, in words."""

from collections.abc import Sequence

from bot.screens.lancer import labels
from bot.screens.text import joined, listed, percent, plain
from engine.lancer import actions as act
from engine.lancer.proposals import Planned, Proposal
from engine.lancer.situation import View
from engine.lancer.state import Battlefield
from engine.lancer.vocabulary import UnitId

_VERBS = {
    "fire": "Fire",
    "lock_on": "Lock On to",
    "improvise": "Improvised Attack on",
    "search": "Search for",
}
_NOTHING = "It does nothing more, and ends its turn."


def lines(view: View, proposal: Proposal) -> list[str]:
    """The other plan is a paragraph, because Markdown would number a second list on from the first."""
    steps = [f"{number}. {_step(view.field, step)}" for number, step in enumerate(proposal.steps, 1)]
    other = _if_recharged(view, proposal)
    return [*(steps or [_NOTHING]), *["", other] * bool(other)]


def in_brief(view: View, proposal: Proposal) -> str:
    return "\n".join(filter(None, (_in_a_line(view.field, proposal.steps), _if_recharged(view, proposal))))


def concerned(proposal: Proposal) -> set[UnitId]:
    """The unit that would act, and all that either of its plans is aimed at."""
    steps = (*proposal.steps, *(proposal.if_recharged or ()))
    aimed_at = (unit for step in steps for unit in (getattr(step.action, "target", None), *step.caught))
    return {proposal.unit, *filter(None, aimed_at)}


def _if_recharged(view: View, proposal: Proposal) -> str:
    if proposal.if_recharged is None:
        return ""
    unit = view.unit(proposal.unit)
    names = [plain(view.in_slot(unit, slot).item.name) for slot in proposal.recharging]
    plan = _in_a_line(view.field, proposal.if_recharged)
    return f"**If {listed(names)} {'recharge' if names[1:] else 'recharges'}**, then instead: {plan}"


def _in_a_line(field: Battlefield, steps: Sequence[Planned]) -> str:
    return "; ".join(_step(field, step) for step in steps) or _NOTHING


def _step(field: Battlefield, step: Planned) -> str:
    action, aimed_at = step.action, getattr(step.action, "target", None)
    caught = [labels.name(field, unit) for unit in step.caught if unit != aimed_at]
    return joined(
        _deed(field, step),
        f"catches {listed(caught)}" if caught else "",
        f"{percent(step.chance)} to hit" if step.chance is not None else "",
        f"height {action.altitude}" if isinstance(action, act.Move | act.Boost) and action.altitude else "",
        "⚠️ provokes Overwatch" * step.provokes,
    )


def _deed(field: Battlefield, step: Planned) -> str:
    action, gear = step.action, plain(step.gear)
    target, spot = getattr(action, "target", None), getattr(action, "hex", None)
    # Whatever the turn itself deploys has no name yet.
    whom = target and (labels.name(field, target) if field.find(target) else "what it has just deployed")
    verb = _VERBS.get(action.type) or labels.action_name(action.type)
    if isinstance(action, act.Move | act.Boost):
        return f"{verb} to {spot}"
    if isinstance(action, act.Shot):
        return f"{verb}: {gear} at {whom or spot}"
    if isinstance(action, act.Activate):
        return f"Use {gear}" + f" on {whom}" * bool(whom) + f" at {spot}" * bool(spot)
    if isinstance(action, act.Stabilize):
        return f"{verb}: {action.main}"
    return " ".join(filter(None, (verb, whom, spot and f"at {spot}")))
