"""The standard move, Boost, standing up and Disengage."""

from engine.core.contract import IllegalAction
from engine.core.frozen import replace
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.abilities import lasting
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import Hook
from engine.lancer.abilities.paying import use_up
from engine.lancer.abilities.scope import Scope
from engine.lancer.agenda import Notice, Provoke, Walk
from engine.lancer.patterns import ray
from engine.lancer.play import Play
from engine.lancer.rules import flight, hazards, space
from engine.lancer.rules.readiness import is_tied_up
from engine.lancer.rules.routes import Route, route_to
from engine.lancer.rules.statuses import bears, clear, forbid, grapple_partners, has
from engine.lancer.situation import Situation
from engine.lancer.units import Unit, footprint
from engine.lancer.vocabulary import Gait, Side, Status, Trigger

_HELD = (Status.STUNNED, Status.IMMOBILIZED)


def allowance(situation: Situation, unit: Unit, *, boost: bool) -> int:
    turn, speed = situation.field.turn, max(0, unit.stats.speed + situation.added(unit, "speed"))
    if boost:
        return speed + situation.added(unit, "boost")
    return max(0, speed - turn.moved) if turn and turn.may_move else 0


def _asked(situation: Situation, unit: Unit, boost: bool, *about: str) -> Facts:
    in_water = ["in water"] * (unit.hex in situation.terrain.water)
    return Facts(unit.id, unit.id, ("boost" if boost else "move", *in_water, *about))


def flight_of(situation: Situation, unit: Unit, *about: str, boost: bool) -> Hook | None:
    """What lets it fly, the coolest first."""
    facts = _asked(situation, unit, boost, *about)
    found = situation.answers(unit, "can hover", facts) + situation.answers(unit, "can fly", facts)
    found += situation.answers(unit, "can drift", facts)
    if not found or unit.marked(Status.PRONE) or situation.cannot(unit, "fly"):
        return None
    return min(found, key=lambda hook: _heat_of(situation, hook))


def _heat_of(situation: Situation, hook: Hook) -> int:
    return Scope(situation, hook.source, Facts()).value(hook.ability.adds.get("flight heat", 0))


def heats_by_flying(situation: Situation, unit: Unit, step: act.Move | act.Boost) -> bool:
    """The heat comes once, at the end of the unit's own turn."""
    turn = situation.field.turn
    if step.gait is not Gait.FLY or turn is None or turn.unit != unit.id or turn.flew:
        return False
    hook = flight_of(situation, unit, boost=isinstance(step, act.Boost))
    return hook is not None and _heat_of(situation, hook) > 0


def flight_heat(situation: Situation, unit: Unit) -> int:
    heats = (_heat_of(situation, hook) for hook in situation.hooks.of(unit.id, "adds flight heat"))
    return min(heats, default=0)


def can_haul(situation: Situation, unit: Unit) -> bool:
    """The objective follows one standard move a round, of someone who began the turn beside it."""
    field, objective = situation.field, situation.field.objective
    return bool(
        field.turn and field.turn.can_haul and objective and objective.is_present and unit.gap(objective) <= 1
    ) and not is_contested(situation)


def is_contested(situation: Situation) -> bool:
    objective = situation.field.objective
    return objective is not None and all(
        any(
            unit.gap(objective) <= 1 and unit.can_touch(objective)
            for unit in situation.field.characters(side)
        )
        for side in Side
    )


def require_mobile(situation: Situation, unit: Unit, gait: Gait, *, boost: bool) -> None:
    require_free_to_move(situation, unit, boost=boost)
    require_gait(situation, unit, gait, boost=boost)


def require_free_to_move(situation: Situation, unit: Unit, *, boost: bool) -> None:
    forbid(situation, unit, "move", *_HELD)
    situation.forbid(unit, "move", _asked(situation, unit, boost))
    if boost:
        forbid(situation, unit, "Boost", Status.SLOWED)
        if is_tied_up(situation, unit):
            forbid(situation, unit, "Boost", Status.GRAPPLED)
    elif not allowance(situation, unit, boost=False):
        raise IllegalAction("You have no movement left this turn. A Boost would move you again.")


def require_gait(situation: Situation, unit: Unit, gait: Gait, *, boost: bool) -> None:
    turn = situation.field.turn
    if gait is Gait.FLY and flight_of(situation, unit, boost=boost) is None:
        raise IllegalAction("You cannot fly on this move.")
    if gait is Gait.TELEPORT:
        if not situation.can(unit, "teleport", _asked(situation, unit, boost)):
            raise IllegalAction("You cannot teleport on this move.")
        situation.forbid(unit, "teleport")
    if gait is Gait.JUMP:
        forbid(situation, unit, "jump", Status.PRONE)
        if boost or (turn and turn.moved):
            raise IllegalAction("A jump takes the place of your whole standard move.")


def check_move(situation: Situation, unit: Unit, action: act.Move | act.Boost) -> Route:
    boost = isinstance(action, act.Boost)
    require_mobile(situation, unit, action.gait, boost=boost)
    altitude = altitude_after(situation, unit, action)
    if action.hex == unit.hex and altitude == unit.altitude:
        raise IllegalAction(f"You are already at {action.hex}.")
    if not space.can_stop(situation, unit, space.require_on_map(situation.field, action.hex)):
        raise IllegalAction(f"There is no room at {action.hex}.")
    if isinstance(action, act.Move) and action.haul and not can_haul(situation, unit):
        raise IllegalAction(
            "The objective moves once a round, with someone who began the turn beside it, "
            "and not while both sides are next to it."
        )
    spaces = allowance(situation, unit, boost=boost)
    if (climb := flight.climb_of(situation, unit, action, altitude)) > spaces:
        raise IllegalAction(f"That goes {climb} spaces up or down, and you have {spaces} movement.")
    route = (
        Route((unit.at,), 0)
        if action.hex == unit.hex
        else route_to(situation, unit, spaces, action.gait, action.hex, altitude)
    )
    if route is None:
        raise IllegalAction(
            f"You cannot reach {action.hex} with {spaces} movement. Rough ground costs 2, "
            "and you stop on coming next to an enemy of your size or larger."
        )
    return route._replace(cost=max(route.cost, climb))


def altitude_after(situation: Situation, unit: Unit, step: act.Move | act.Boost) -> int:
    stays_up = step.gait is Gait.FLY and flight_of(situation, unit, "staying up", boost=False) is not None
    return flight.altitude_after(unit, step, stays_up)


def move(play: Play, unit: Unit, action: act.Move | act.Boost) -> None:
    boost, route, turn = isinstance(action, act.Boost), check_move(play, unit, action), play.turn
    own_turn, altitude = turn.unit == unit.id, altitude_after(play, unit, action)
    about = ("boost" if boost else "move", action.gait)
    if boost or not (own_turn and turn.moving):
        play.announce("moves", Facts(unit.id, unit.id, about, hex=unit.hex))
    if provokes(play, unit, boost=boost) and action.gait is not Gait.TELEPORT:
        provoke_all(play, unit)
    if not boost:
        turn.moved += route.cost
        turn.may_move = not (route.stops or action.gait is Gait.JUMP or play.cannot(unit, "turn"))
    if own_turn:
        turn.moving = not boost
    if action.gait is Gait.FLY:
        turn.flew |= heats_by_flying(play, unit, action)
        wings = flight_of(play, unit, boost=boost)
        use_up(play, [wings] if wings else [], Facts(unit.id, unit.id))
    haul = isinstance(action, act.Move) and action.haul
    play.then(
        Walk(
            unit=unit.id,
            origin=unit.at,
            steps=route.steps,
            gait=action.gait,
            boost=boost,
            haul=haul,
            paid=0 if boost else route.cost,
            altitude=altitude,
        )
    )
    if not is_disengaged(play, unit) and not play.can(unit, "move unanswered"):
        play.then(Notice(unit=unit.id, trigger=Trigger.MOVES))


def provoke_all(play: Play, unit: Unit) -> None:
    for other in play.field.characters(unit.side.other):
        if not play.can(unit, "move unanswered", Facts(unit.id, other.id)):
            play.then(Provoke(unit=other.id, mover=unit.id))


def provokes(situation: Situation, unit: Unit, *, boost: bool) -> bool:
    """Whether it is the start of a movement, which is what an Overwatch answers."""
    turn = situation.field.turn
    return not (turn and turn.unit == unit.id and (turn.disengaged or (turn.moving and not boost)))


def is_disengaged(situation: Situation, unit: Unit) -> bool:
    turn = situation.field.turn
    return turn is not None and turn.unit == unit.id and turn.disengaged


def walk(play: Play, unit: Unit, task: Walk) -> None:
    """As far as the next hazard. An Overwatch or a mine may have ended the move meanwhile."""
    if _is_cut_short(play, unit, task):
        if task.paid:
            play.turn.moved, play.turn.may_move = play.turn.moved - task.paid, True
        _step_aside(play, unit)
        return
    is_unanswered = not task.provokes or is_disengaged(play, unit) or play.can(unit, "move unanswered")
    about = (
        task.granted or ("boost" if task.boost else "move"),
        task.gait,
        *["unanswered"] * bool(is_unanswered),
    )
    if task.gait in (Gait.FLY, Gait.JUMP):
        if _pass_over(play, unit, task, about):
            return
        task = task.model_copy(update={"steps": task.steps[-1:]})
    unit.altitude = task.altitude
    count = hazards.until_eventful(play, unit, task.steps, about)
    steps, rest = task.steps[:count], task.steps[count:]
    unit.riding = None
    hazards.put(play, unit, steps[-1])
    how = "boost" if task.boost and task.gait is not Gait.TELEPORT else task.gait.value
    play.tell(ev.Moved(unit=unit.id, origin=task.origin, hex=steps[-1], how=how))
    trail = (task.origin, *steps)[-2]
    for held in grapple_partners(play.field, unit):
        _tow(play, unit, held, trail)
    if task.haul and (objective := play.field.objective) and objective.is_present:
        play.field.hauled_in = play.field.round
        _tow(play, unit, objective, trail)
    hazards.enter(play, unit, trail, about, airborne=task.gait is Gait.FLY)
    covered = task.covered + max(count, task.origin.distance(steps[-1]))
    if rest:
        play.then(task.model_copy(update={"origin": steps[-1], "steps": rest, "paid": 0, "covered": covered}))
    elif unit.is_present:
        hazards.arrive(play, unit, about, covered)


def _pass_over(play: Play, unit: Unit, task: Walk, about: tuple[str, ...]) -> bool:
    """A flight or a jump pauses in the air at the first hex where a mine or an ability notices it."""
    start, goal = task.origin, task.steps[-1]
    if start == goal or not (play.field.mines or play.hooks.is_answered("on enters")):
        return False
    line = task.steps if len(task.steps) > 1 else ray(start, goal, start.distance(goal))
    way = [spot for spot in line if play.terrain.hexes.issuperset(footprint(spot, unit.stats.size))]
    unit.altitude = max(1, task.altitude)
    for count, (last, spot) in enumerate(zip([start, *way], way[:-1], strict=False), 1):
        unit.hex, facts = spot, Facts(unit.id, unit.id, about, hex=last, number=last.distance(spot))
        mines = hazards.tripped_in_the_air(play, unit) if task.gait is Gait.FLY else []
        if mines or play.triggers("enters", facts):
            unit.riding = None
            hazards.put(play, unit, spot)
            how = "boost" if task.boost else task.gait.value
            play.tell(ev.Moved(unit=unit.id, origin=start, hex=spot, how=how))
            for mine in mines:
                lasting.end(play, None, mine, by=unit)
            play.announce("enters", facts)
            rest = {"origin": spot, "steps": tuple(way[count:]), "paid": 0, "covered": task.covered + count}
            play.then(task.model_copy(update=rest))
            return True
    unit.hex = start
    return False


def _is_cut_short(play: Play, unit: Unit, task: Walk) -> bool:
    return (
        unit.hex != task.origin
        or (task.granted != "forced" and any(has(play, unit, status) for status in _HELD))
        or (not task.granted and play.cannot(unit, "move", _asked(play, unit, task.boost)) is not None)
        or (task.boost and (bears(play, unit, Status.SLOWED) or unit.marked(Status.PRONE)))
        or (task.gait is Gait.JUMP and unit.marked(Status.PRONE))
        or (task.gait is Gait.FLY and (unit.marked(Status.PRONE) or play.cannot(unit, "fly") is not None))
        or not space.can_stop(play, unit, task.steps[-1])
    )


def _step_aside(play: Play, unit: Unit) -> None:
    """A move may be cut short while it is passing through someone."""
    if unit.riding or space.can_stop(play, unit, unit.at):
        return
    if spot := space.nearest_place(play.field, unit, unit.at):
        hazards.put(play, unit, spot)


def _tow(play: Play, unit: Unit, load: Unit, trail: Hex) -> None:
    beside = [
        spot
        for spot in space.places(play.field, load, space.around(unit, 2))
        if unit.gap(replace(load, hex=spot)) == 1
    ]
    if beside and not load.riding:
        goal = frozenset() if load.is_character else play.field.fight.exit.hexes
        spot = min(beside, key=lambda spot: (spot not in goal, spot.distance(trail)))
        if spot != load.hex:
            last = load.at
            play.tell(ev.Moved(unit=load.id, origin=last, hex=spot, how="dragged"))
            hazards.put(play, load, spot)
            if load.is_character:
                hazards.enter(play, load, last, ("forced",))


def check_stand(situation: Situation, unit: Unit, action: act.Stand) -> None:
    if not unit.marked(Status.PRONE):
        raise IllegalAction("You are not Prone.")
    forbid(situation, unit, "stand up", *_HELD)
    turn = situation.field.turn
    if not turn or turn.moved or not turn.may_move:
        raise IllegalAction("Standing up takes your whole standard move.")


def stand(play: Play, unit: Unit, action: act.Stand) -> None:
    play.turn.may_move = False
    play.tell(ev.Did(unit=unit.id, deed=action.type))
    clear(play, unit, Status.PRONE)


def disengage(play: Play, unit: Unit, action: act.Disengage) -> None:
    play.turn.disengaged = True
    play.tell(ev.Did(unit=unit.id, deed=action.type))
