"""An ability's steps in a few words, for a choice that has no text of its own."""

from collections.abc import Iterator, Sequence

from bot.screens.lancer import labels
from bot.screens.text import counted, listed, percent
from engine.lancer.abilities.scope import Scope
from engine.lancer.content.abilities import steps as do
from engine.lancer.content.abilities.conditions import Number, Who

_RESTORED = {
    "hp": "regain {} HP",
    "heat": "clear {} heat",
    "overshield": "Overshield {}",
    "structure": "regain {} Structure",
    "stress": "regain {} Stress",
    "repairs": "regain {} repairs",
    "charges": "regain {} charges",
    "loading": "reload",
    "core": "regain core power",
    "wreck": "rebuild the wreck",
    "weapon": "mend a weapon",
    "system": "mend a system",
    "max hp": "+{} HP",
    "deployable charges": "regain {} charges",
}
_MOVES = {
    "walk": "move",
    "fly": "fly",
    "teleport": "teleport",
    "slide": "push",
    "charge": "charge",
    "hurl": "charge",
    "dash": "charge",
}
_RESULTS = {"miss": "it misses", "hit": "it hits", "critical": "it is critical"}
_GEAR = {
    "spend": "spend it",
    "refund": "it is not spent",
    "destroy": "it is destroyed",
    "retrieve": "pick up",
}


def outline(scope: Scope, steps: Sequence[do.Step]) -> str:
    text = _clauses(scope, steps)
    return text[:1].upper() + text[1:]


def _clauses(scope: Scope, steps: Sequence[do.Step]) -> str:
    return ", ".join(filter(None, _each_clause(scope, steps)))


def _each_clause(scope: Scope, steps: Sequence[do.Step]) -> Iterator[str]:
    for step in steps:
        if isinstance(step, do.RollStep):
            # What follows depends on the dice, so it has no figures yet.
            yield f"roll {_amount(scope, step.amount)}"
            return
        yield _on_units(scope, step) or _on_the_fight(scope, step)


def _amount(scope: Scope, number: Number) -> str:
    return scope.formula(number).written


def _whom(scope: Scope, who: Who, joint: str) -> str:
    """The target is named elsewhere."""
    if who == "target" and scope.facts.target != scope.source.you:
        return ""
    units = scope.select(who)
    names = ["you" if unit is scope.you else labels.label(scope.situation.field, unit.id) for unit in units]
    return f" {joint} {listed(names) if len(names) < 3 else counted(len(names), 'target')}" if names else ""


def _on_units(scope: Scope, step: do.Step) -> str:
    match step:
        case do.DamageStep():
            amount = "half of " * step.half + _amount(scope, step.amount)
            return f"{amount} {step.kind}{_whom(scope, step.to, 'to')}"
        case do.Save():
            damage = " + ".join(f"{_amount(scope, p.amount)} {p.kind or 'kinetic'}" for p in step.damage)
            fate = listed([part for part in (damage, _clauses(scope, step.failed)) if part])
            return f"{step.skill.title()} {'check' if step.check else 'save'}" + f" or {fate}" * bool(fate)
        case do.Contest():
            rolls = listed([skill.title() for skill in step.skill], "or") if step.skill else "Attack Rolls"
            return f"win a contest of {rolls}: {_clauses(scope, step.won)}"
        case do.AttackStep():
            hit = _clauses(scope, step.hit)
            return ("tech attack" if step.tech else "attack") + f": {hit}" * bool(hit)
        case do.Inflict():
            return listed([*map(labels.status_name, step.statuses)]) + _whom(scope, step.to, "for")
        case do.Clear():
            cleared = listed([*map(labels.status_name, step.statuses)], "or" if step.worst else "and")
            return f"clear {cleared or 'what tech caused'}{_whom(scope, step.to, 'from')}"
        case do.Push():
            whom = " you" * (step.to == "you")
            return f"{'pull' if step.pull else 'push'}{whom} {_amount(scope, step.spaces)}"
        case do.MoveStep():
            return f"{_MOVES[step.how]} {_amount(scope, step.spaces)}"
        case do.Put():
            return "swap places" if step.swap else "teleport"
        case do.Restore():
            amount = "all" if step.amount is None else _amount(scope, step.amount)
            is_a_loss = step.amount is not None and scope.value(step.amount) < 0
            return f"lose {step.what}" if is_a_loss else _RESTORED[step.what].format(amount)
        case do.Lift():
            return f"lift to height {step.altitude}" if step.altitude else "bring to the ground"
        case do.Seize():
            return "Grapple"
        case do.Scan():
            return "Scan"
        case do.Destroy():
            return ("destruction" if step.how in ("wreck", "vaporize") else "a meltdown") + _whom(
                scope, step.to, "for"
            )
    return ""


def _on_the_fight(scope: Scope, step: do.Step) -> str:
    match step:
        case do.Apply() | do.Create():
            effect = scope.situation.field.item(scope.source.item).effects[step.effect]
            return "" if effect.quiet else effect.text.removesuffix(".") or step.effect
        case do.End() if step.effect:
            return f"end {listed(step.effect)}"
        case do.Count() if step.counter:
            change = f"{scope.value(step.add):+}" if step.set is None else f"to {_amount(scope, step.set)}"
            return f"{step.counter} {change}"
        case do.GearStep():
            return _GEAR[step.change]
        case do.Extra():
            return f"{step.quick:+} quick action"
        case do.Cue():
            return "take the turn now" if step.now else "take the next turn"
        case do.Grant():
            return f"a free {listed([*map(labels.action_name, step.actions)], 'or')}"
        case do.Alter():
            return _alteration(scope, step)
        case do.If():
            return _clauses(scope, step.then if scope.holds(step.when) else step.otherwise)
        case do.Each() | do.Pick():
            return _clauses(scope, step.do)
        case do.Chance():
            return f"{percent(1 - (step.least - 1) / step.sides)}: {_clauses(scope, step.passed)}"
        case do.Choose():
            return listed([each.name for each in step.options if scope.holds(each.when)], "or")
    return ""


def _alteration(scope: Scope, step: do.Alter) -> str:
    changes = step.attack
    accuracy = scope.value(changes.accuracy) if changes else 0
    parts = (
        "prevent it" * step.prevent,
        "reroll it" * step.reroll,
        "halve the damage" * (step.resist or bool(changes and (changes.half or changes.resisted))),
        f"{_amount(scope, step.reduce)} less damage" * bool(step.reduce),
        "it has a second target" * bool(step.also),
        "someone else takes half as well" * bool(step.share),
        "someone else takes it" * bool(step.redirect),
        labels.accuracy(accuracy) * bool(accuracy),
        _RESULTS[changes.result] if changes and changes.result else "",
        *(
            f"+{_amount(scope, part.amount)} damage"
            for part in ((*changes.bonus, *changes.extra) if changes else ())
        ),
    )
    return ", ".join(filter(None, parts))
