"""What abilities have left on a unit, in words: lasting effects, counters and spent uses."""

from collections.abc import Iterator

from bot.screens.lancer import labels
from bot.screens.lancer.by_hand import words as by_hand
from bot.screens.lancer.by_hand.sources import knows_gear
from bot.screens.text import joined, plain
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import usage_of
from engine.lancer.abilities.scope import Scope
from engine.lancer.content.by_hand import BY_HAND
from engine.lancer.situation import View
from engine.lancer.state import Battlefield
from engine.lancer.units import ROUND, Active, Unit

_PERIODS = {"turn": "turn", "round": "round", "scene": "fight", "mission": "mission"}


def shown(field: Battlefield, unit: Unit) -> list[Active]:
    """A deployed unit's own effect is left out, because the unit has its name."""
    return [each for each in unit.effects if not (field.lasting(each).quiet or field.lasting(each).body)]


def concerns_others(field: Battlefield, unit: Unit, active: Active) -> bool:
    """Someone else put it there, or it changes what happens to those who attack the unit or come near."""
    effect = field.lasting(active)
    return (
        active.source != unit.id
        or bool(effect.burst or effect.statuses)
        or any(
            each.defence or each.damage or each.affects or each.role or each.used_by or each.cannot
            for each in effect.abilities
        )
    )


def title(active: Active) -> str:
    if active.item == BY_HAND:
        return by_hand.lasting(active)
    return f"{active.name} {active.count}" if active.count else active.name


def short_title(active: Active) -> str:
    """For a token on the map."""
    return title(active).partition(" on ")[0] if active.item == BY_HAND else title(active)


def duration(field: Battlefield, active: Active) -> str:
    """Empty for what lasts the fight."""
    until, whose = active.until, active.whose or ROUND
    if until is None:
        return "until a Full Repair" * active.outlasts
    if whose == ROUND:
        return f"until round {until.turn} ends"
    if field.turn and field.turn.unit == whose and until.turn <= field.units[whose].turns:
        return "until this turn ends"
    return f"until {labels.name(field, whose)}'s next turn {'starts' if until.at_start else 'ends'}"


def line(field: Battlefield, active: Active, bearer: Unit | None = None, heading: str = "") -> str:
    """Whose it is, how long it lasts and what it does."""
    notes = (
        "" if bearer and bearer.id == active.source else f"from {labels.name(field, active.source)}",
        f"linked to {labels.name(field, active.other)}" if active.other else "",
        duration(field, active),
    )
    head = joined(f"**{plain(heading or title(active))}**", ", ".join(filter(None, notes)))
    text = "" if active.item == BY_HAND else field.lasting(active).text
    return f"{head}: {text}" if text else head


def lines(field: Battlefield, unit: Unit) -> list[str]:
    """A deployed unit's own effect is told too, because it says what the unit is for."""
    return [line(field, each, unit) for each in unit.effects if not field.lasting(each).quiet]


def counts(view: View, unit: Unit) -> dict[str, int]:
    """The counters of the gear that the view knows of, and those that are kept by hand."""
    starts, items = _starts(view, unit), () if knows_gear(view, unit) else view.field.content.items.values()
    secret = {name for item in items for name in item.counters} - starts.keys()
    return starts | {name: value for name, value in unit.counters if name not in secret}


def _starts(view: View, unit: Unit) -> dict[str, int]:
    return {name: each.start for *_, item in view.fitted(unit) for name, each in item.counters.items()}


def counters(view: View, unit: Unit, *, changed_only: bool = False) -> list[str]:
    if changed_only and not unit.counters:
        return []
    unchanged = _starts(view, unit) if changed_only else {}
    return [f"{name} {value}" for name, value in counts(view, unit).items() if value != unchanged.get(name)]


def spent_uses(view: View, unit: Unit) -> list[str]:
    """Such as "Afterburners (this round)", or "Parry (1 of 2 this fight)"."""
    return list(dict.fromkeys(_spent_uses(view, unit))) if unit.used else []


def _spent_uses(view: View, unit: Unit) -> Iterator[str]:
    filed = (*view.hooks.own.get(unit.id, {}).values(), *view.hooks.shared.values())
    for source, ability, *_ in (hook for hooks in filed for hook in hooks):
        # A limit that is kept for each target does not use the ability up.
        if source.you != unit.id or ability.quiet or ability.each in ("actor", "target"):
            continue
        usage = usage_of(Scope(view, source, Facts()), ability)
        if usage and (times := unit.used.count(usage)):
            share = f"{times} of {ability.times} " * (ability.times > 1)
            yield f"{source.name} ({share}this {_PERIODS[usage.period]})"
