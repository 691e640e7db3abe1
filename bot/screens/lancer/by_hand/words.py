"""Effects that are applied by hand, in words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.screens.lancer import labels
from bot.screens.lancer.labels import MANUAL, LancerScene, name
from bot.screens.text import counted, listed, plain
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.content.abilities.steps import Until
from engine.lancer.content.by_hand import by_hand_item
from engine.lancer.state import Battlefield
from engine.lancer.units import Active
from engine.lancer.vocabulary import Harm, Status

DURATIONS: dict[Until, str] = {
    "end of their next turn": "until {their} next turn ends",
    "start of their next turn": "until {their} next turn starts",
    "end of your next turn": "until {your} next turn ends",
    "start of your next turn": "until {your} next turn starts",
    "end of this turn": "until this turn ends",
    "end of this round": "until this round ends",
    "end of next round": "until the next round ends",
    "end of the scene": "until the fight ends",
    "full repair": "until a Full Repair",
}
UNTIMED = (Status.PRONE, Status.LOCK_ON, Status.EXPOSED, Status.HIDDEN)
"""Each of these ends in a way of its own, so it needs no duration."""


def cause(text: str) -> str:
    """What a roll's line calls the ability or the lasting effect of that name."""
    return "By hand" if text in by_hand_item().effects else text


def lasting(active: Active) -> str:
    """Such as "+2 Accuracy on the next roll"."""
    when, _, dice = active.name.lower().partition(", ")
    when = when.replace("next", "the next")
    if when.endswith("roll"):
        return f"{labels.accuracy(active.count) if active.count else 'No Accuracy'} on {when}"
    return f"+{active.count}{dice.removesuffix('s')} damage on {when}"


def order(field: Battlefield, tool: act.ByHand, item: str = "") -> str:
    """It starts with a bare verb, as in "give Trooper 1 +1 Difficulty…". `item` is the target's."""
    who, number = name(field, tool.target), tool.number
    match tool.what:
        case "accuracy":
            return f"give {who} {labels.accuracy(number)} on {_which(field, tool, 'roll')}"
        case "bonus":
            return f"give {who} +{tool.amount} damage on {_which(field, tool, 'hit')}"
        case "damage":
            return f"deal {_damage(tool)} to {who}"
        case "save":
            return _save(field, tool)
        case "condition":
            return f"give {who} {_condition(field, tool)}"
        case "push":
            return f"{'push' if number > 0 else 'pull'} {who} {counted(abs(number), 'space')}"
        case "counter":
            counter = f"{who}'s counter “{plain(tool.name or '')}”"
            return f"add {number} to {counter}" if number > 0 else f"take {-number} from {counter}"
    return f"{tool.what} {who}'s {plain(item)}" if item else f"{tool.what} an item of {who}"


def _which(field: Battlefield, tool: act.ByHand, noun: str) -> str:
    return f"every {noun} {_until(field, tool)}" if tool.until else f"the next {noun}"


def _until(field: Battlefield, tool: act.ByHand) -> str:
    your = "its" if tool.unit in (None, tool.target) else f"{name(field, tool.unit)}'s"
    return DURATIONS.get(tool.until or "end of their next turn", "").format(their="its", your=your)


def _damage(tool: act.ByHand) -> str:
    return f"{tool.amount} {tool.kind or Harm.KINETIC}"


def _condition(field: Battlefield, tool: act.ByHand) -> str:
    status = labels.status_name(tool.status) if tool.status else ""
    return status if tool.status in UNTIMED and not tool.until else f"{status} {_until(field, tool)}"


def _save(field: Battlefield, tool: act.ByHand) -> str:
    skill, spaces = (tool.skill or "").title(), counted(abs(tool.number), "space")
    harms = [
        f"{_damage(tool)} (half on a pass)" if tool.amount else "",
        _condition(field, tool) if tool.status else "",
        f"a {'push' if tool.number > 0 else 'pull'} of {spaces}" if tool.number else "",
    ]
    roll = f"{'an' if skill.startswith(('A', 'E')) else 'a'} {skill} {'save' if tool.unit else 'check'}"
    against = f" against {listed([*filter(None, harms)])}" * any(harms)
    return f"make {name(field, tool.target)} roll {roll}{against}"


def author(scene: LancerScene, event: ev.Edited) -> str:
    return "🎭 The game master" if event.seat is None else f"{MANUAL} {scene.names[event.seat]}"


def sentence(scene: LancerScene, event: ev.Edited, tool: act.ByHand) -> str:
    field = scene.view.field
    verb, _, rest = order(field, tool, event.item).partition(" ")
    owner = name(field, tool.unit) if tool.unit else ""
    item = f"**{plain(event.source)}**" if event.source else ""
    reason = f"{owner}'s {item}" if owner and item and event.seat is None else item or owner
    verb += "es" if verb == "push" else "s"
    return f"{author(scene, event)} {verb} {rest}{reason and f', for {reason}'}."


def without_repeats(events: Sequence[ev.Event]) -> Iterator[ev.Event]:
    """An effect's own sentence says what it starts, and that its item was not left to the table."""
    for event, following in pairwise([*events, None]):
        is_applied = isinstance(following, ev.Edited) and bool(following.source)
        if isinstance(event, ev.Did) and is_applied and event.deed in ("manual", "react"):
            if event.deed == "react":
                yield event.model_copy(update={"deed": "react by hand"})
        elif event and not (isinstance(event, ev.Lasted) and event.name in by_hand_item().effects):
            yield event
