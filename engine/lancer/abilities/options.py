"""The steps that ask something: what each offers, and what an answer does."""

from collections.abc import Iterator
from itertools import takewhile

from engine.core.contract import IllegalAction
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer.abilities import aims
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.measures import distance
from engine.lancer.abilities.scope import Scope
from engine.lancer.abilities.unit_steps import go_on
from engine.lancer.abilities.weapon_choice import can_reach, volley_of
from engine.lancer.agenda import FollowThrough, Run, Walk
from engine.lancer.choices import granted
from engine.lancer.content.abilities import steps as do
from engine.lancer.patterns import ray
from engine.lancer.play import Play
from engine.lancer.rules import action_table, hazards, movement, readiness, space
from engine.lancer.rules.routes import dash, routes
from engine.lancer.rules.statuses import has
from engine.lancer.situation import Situation
from engine.lancer.state import Option
from engine.lancer.units import Unit, footprint
from engine.lancer.values import field_of
from engine.lancer.vocabulary import Gait, Status

Asks = do.Pick | do.Choose | do.MoveStep | do.Grant
MOST_OPTIONS = 200
_FARTHEST = 20
_HELD = (Status.STUNNED, Status.IMMOBILIZED, Status.SLOWED)
_GAITS = {"fly": Gait.FLY, "teleport": Gait.TELEPORT}
_RUSHES = ("charge", "hurl")


def options_of(situation: Situation, run: Run, number: int = 0) -> list[Option]:
    """For its first step. One that asks nothing has a single option, unless it could do nothing."""
    scope, step = Scope(situation, run.source, run.facts), next(iter(run.steps), None)
    match step:
        case do.Pick():
            found = [
                Option(run=number, unit=target, hex=spot)
                for target, spot in aims.every_aim(scope, step.aim, step.do)
                if _can_follow(aims.require_aimed(scope, step.aim, step.do, target, spot), step.do)
            ]
        case do.Choose():
            found = [
                Option(run=number, branch=place)
                for place, branch in enumerate(step.options)
                if scope.holds(branch.when)
                and _can_follow(scope, branch.do)
                and (not branch.reaction or readiness.can_react(situation, scope.unit(step.who) or scope.you))
            ]
        case do.MoveStep() if not scope.formula(step.spaces).dice:
            found = [Option(run=number, hex=spot) for spot in _destinations(scope, step)]
        case do.Grant():
            found = [Option(run=number, action=action) for action in _actions(scope, step)]
        case _:
            found = [Option(run=number)] if _can_follow(scope, run.steps) else []
    return found[:MOST_OPTIONS]


def moved_to(situation: Situation, run: Run, option: Option, spot: Hex) -> Option:
    """The option with another hex, which has to be legal but need not be listed."""
    scope, step = Scope(situation, run.source, run.facts), next(iter(run.steps), None)
    if option.hex and isinstance(step, do.Pick):
        is_legal = _can_follow(aims.require_aimed(scope, step.aim, step.do, None, spot), step.do)
    else:
        is_legal = isinstance(step, do.MoveStep) and spot in _destinations(scope, step)
    if not is_legal:
        raise IllegalAction(f"{run.source.name} does not reach {spot}.")
    return option.model_copy(update={"hex": spot})


def _can_follow(scope: Scope, steps: tuple[do.Step, ...]) -> bool:
    """A choice that is put to someone else is no threat if one of its options would do nothing."""
    if steps and isinstance(steps[0], do.Choose) and steps[0].who != "you":
        return all(_can_follow(scope, branch.do) for branch in steps[0].options if scope.holds(branch.when))
    if steps and isinstance(steps[0], do.Grant):
        return any(_actions(scope, steps[0]))
    if steps and isinstance(steps[0], do.MoveStep) and steps[0].reaction:
        return bool(_destinations(scope, steps[0]))
    if steps and isinstance(steps[0], do.Alter) and steps[0].also:
        return can_reach(scope, scope.unit(steps[0].also))
    return not (steps and isinstance(steps[0], do.AttackStep) and volley_of(scope, steps[0]) is None)


def may_decline(step: Asks) -> bool:
    if isinstance(step, do.MoveStep):
        return step.toward is None and step.away is None and not step.whole
    return not step.required if isinstance(step, do.Grant) else step.optional


def chooser(scope: Scope, step: do.Step | None) -> Unit | None:
    """Who is asked, if not whoever has the ability."""
    match step:
        case do.Choose(who=who) | do.Pick(who=who) if who != "you":
            return scope.unit(who)
        case do.MoveStep(theirs=True) | do.Grant(theirs=True):
            return scope.unit(step.who)
    return None


def _ways(scope: Scope, step: do.MoveStep, unit: Unit) -> dict[Hex, tuple[Hex, ...]]:
    """The hexes that it passes, by the last of them."""
    situation, spaces = scope.situation, min(scope.value(step.spaces), _FARTHEST)
    if not (step.forced or step.how == "slide"):
        spaces += situation.added(unit, "special move")
    if step.how in _RUSHES:
        return _charge(scope, step, unit, spaces)
    if step.how == "dash":
        goals = scope.spaces(step.toward or "hex")[:1]
        return {goal: steps for goal in goals if (steps := dash(situation, unit, spaces, goal))}
    if step.how != "slide":
        found = routes(situation, unit, spaces, _GAITS.get(step.how, Gait.WALK), unhindered=not step.provokes)
        if step.whole:
            farthest = max(map(unit.at.distance, found), default=0)
            found = {spot: route for spot, route in found.items() if unit.at.distance(spot) == farthest}
        if step.straight:
            direct = {spot for spot, route in found.items() if len(route.steps) == unit.at.distance(spot)}
            ends = {s for s in direct if list(ray(unit.at, s, unit.at.distance(s) + 1))[-1] not in direct}
            found = {spot: route for spot, route in found.items() if spot in ends}
        return {spot: route.steps for spot, route in found.items()}
    free, ways = set(space.places(situation.field, unit, unit.at.within(spaces))), {}
    for spot in unit.at.within(spaces):
        steps = tuple(ray(unit.at, spot, unit.at.distance(spot))) if spot != unit.at else ()
        # It may be sent into something, as long as that is at the end of its way.
        is_short = step.whole and len(steps) < spaces and spot in free
        if steps and spot in situation.terrain.hexes and free.issuperset(steps[:-1]) and not is_short:
            ways[spot] = steps
    return ways


def _charge(scope: Scope, step: do.MoveStep, unit: Unit, spaces: int) -> dict[Hex, tuple[Hex, ...]]:
    field, size, goal = scope.situation.field, unit.stats.size, scope.spaces(step.toward or "hex")
    if not goal or goal[0] == unit.at:
        return {}
    passed = (o for o in field.present() if o.is_character and (step.how == "hurl" or o.stats.size <= size))
    clear = space.free_hexes(field, unit).union(*(other.spaces for other in passed))
    steps = tuple(takewhile(lambda spot: space.fits(clear, spot, size), ray(unit.at, goal[0], spaces)))
    return {end: steps[: steps.index(end) + 1] for end in space.places(field, unit, steps)[-1:]}


def _about(step: do.MoveStep) -> list[str]:
    return ["knockback"] * step.knockback + ["irresistible"] * step.irresistible


def _destinations(scope: Scope, step: do.MoveStep) -> list[Hex]:
    situation, unit = scope.situation, scope.unit(step.who)
    if unit is None or not unit.is_present or (step.reaction and not readiness.can_react(situation, unit)):
        return []
    if step.forced or step.how == "slide":
        if hazards.holding_firm(situation, unit, Facts(scope.source.you, unit.id, (step.how, *_about(step)))):
            return []
    elif any(has(situation, unit, status) for status in _HELD) or situation.cannot(unit, "move"):
        return []
    if (step.how == "fly" and situation.cannot(unit, "fly")) or (
        step.how == "teleport" and situation.cannot(unit, "teleport")
    ):
        return []
    ways = _ways(scope, step, unit)
    if (place := step.toward or step.away) is None or step.how in (*_RUSHES, "dash"):
        return sorted(ways, key=unit.at.distance)
    goal, sign = scope.spaces(place), 1 if step.toward else -1

    def remoteness(spot: Hex) -> tuple[int, int]:
        return sign * distance(footprint(spot, unit.stats.size), goal), unit.at.distance(spot)

    best = min([unit.at, *ways], key=remoteness)
    return [best] if best != unit.at else []


def _actions(scope: Scope, step: do.Grant) -> Iterator[act.UnitAction]:
    situation, unit = scope.situation, scope.unit(step.who)
    if (
        unit is None
        or not unit.is_present
        or situation.field.turn is None
        or has(situation, unit, Status.STUNNED)
    ):
        return
    if step.reaction and not readiness.can_react(situation, unit):
        return
    targets = None if step.against is None else {each.id for each in scope.select(step.against)}
    for kind in step.actions:
        for action in granted(situation, unit, kind):
            if step.when and not scope._replace(facts=action_table.facts_of(situation, unit, action)).holds(
                step.when
            ):
                continue
            if targets is None or field_of(action, "target") in targets or not hasattr(action, "target"):
                yield action


def take_option(play: Play, run: Run, option: Option) -> None:
    """The first step is done as the option says, and the rest follow."""
    scope, step = Scope(play, run.source, run.facts), next(iter(run.steps), None)
    match step:
        case do.Pick():
            aimed = aims.require_aimed(scope, step.aim, step.do, option.unit, option.hex)
            go_on(play, aimed, step.do)
        case do.Choose():
            branch = step.options[option.branch or 0]
            if branch.reaction:
                readiness.spend_reaction(play, scope.unit(step.who) or scope.you)
            go_on(play, scope, branch.do)
        case do.MoveStep() if option.hex:
            _move(play, scope, step, option.hex)
        case do.Grant() if option.action and (unit := scope.unit(step.who)):
            _act(play, unit, step, option.action)
        case _:
            go_on(play, scope, run.steps)
            return
    go_on(play, scope, run.steps[1:])


def _move(play: Play, scope: Scope, step: do.MoveStep, spot: Hex) -> None:
    unit = scope.unit(step.who)
    assert unit
    steps, name = _ways(scope, step, unit)[spot], scope.source.name
    if step.reaction:
        readiness.spend_reaction(play, unit)
    if step.how == "slide":
        hazards.shove(play, unit, steps, scope.you, (name, *_about(step)))
        return
    kind, gait = "forced" if step.forced else "special", _GAITS.get(step.how, Gait.WALK)
    play.announce(
        "moves",
        Facts(unit.id, unit.id, (kind, gait, name, *["unanswered"] * (not step.provokes)), hex=unit.hex),
    )
    if step.provokes:
        movement.provoke_all(play, unit)
    play.then(
        Walk(
            unit=unit.id,
            origin=unit.at,
            steps=steps,
            gait=gait,
            boost=False,
            haul=False,
            granted=kind,
            provokes=step.provokes,
            altitude=unit.altitude,
        )
    )


def _act(play: Play, unit: Unit, step: do.Grant, action: act.UnitAction) -> None:
    follow, is_own_turn = play.turn.follow, play.turn.unit == unit.id
    if step.reaction:
        readiness.spend_reaction(play, unit)
    action_table.perform(play, unit, action)
    if isinstance(action, act.Skirmish) and action.target and (follow or not is_own_turn):
        play.turn.follow = follow
        play.then(FollowThrough(unit=unit.id, weapon=action.weapon, target=action.target))
