"""Lasting effects: how they begin, how long they last, and how they end."""

from collections.abc import Callable, Iterator

from engine.lancer import events as ev
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import applies, hooks_of
from engine.lancer.abilities.scope import Scope
from engine.lancer.content.abilities.steps import Apply, Create, Until
from engine.lancer.play import Play
from engine.lancer.rules.destruction import fall, put_down
from engine.lancer.rules.space import nearest_place
from engine.lancer.rules.statuses import clear_where, mark, next_turn
from engine.lancer.state import Battlefield
from engine.lancer.units import ROUND, Active, Mark, TurnBoundary, Unit
from engine.lancer.vocabulary import Fate, Kind, UnitId

MOST_EFFECTS = 24
"""On one unit."""
Deadline = tuple[TurnBoundary | None, UnitId | None]


def deadline(scope: Scope, until: Until, unit: Unit | None) -> Deadline:
    """When it ends, and whose turns that counts. `unit` is the one that it is put on."""
    field = scope.situation.field
    if until.endswith("next turn"):
        counted = scope.you if "your" in until else unit or scope.unit("target") or scope.you
        return next_turn(counted, at_start=until.startswith("start")), counted.id
    if until == "end of this turn" and field.turn:
        return TurnBoundary(field.units[field.turn.unit].turns), field.turn.unit
    if until in ("end of this turn", "end of this round", "end of next round"):
        return TurnBoundary(field.round + (until == "end of next round")), ROUND
    if until == "that status ends" and (model := model_mark(scope)):
        return model.until, model.whose or scope.facts.target
    return None, None


def model_mark(scope: Scope) -> Mark | None:
    """The status that the moment is about."""
    victim = scope.unit("target")
    return (
        next((m for m in reversed(victim.marks) if m.status in scope.facts.about), None) if victim else None
    )


def everywhere(field: Battlefield) -> Iterator[tuple[Unit | None, Active]]:
    """Each lasting effect, with its bearer."""
    yield from [(unit, active) for unit in field.units.values() for active in unit.effects]
    yield from ((None, area) for area in field.areas)


def new_effect(play: Play, scope: Scope, step: Apply | Create, bearer: Unit | None, count: int) -> Active:
    source, field = scope.source, play.field
    if field.item(source.item).effects[step.effect].unique:
        end_where(play, lambda unit, old: (old.name, old.source) == (step.effect, source.you), silent=True)
    field.begun += 1
    until, whose = deadline(scope, step.until, bearer)
    other, marked = step.other and scope.unit(step.other), scope.spaces(step.marks) if step.marks else ()
    return Active(
        id=field.begun,
        item=source.item,
        name=step.effect,
        source=source.you,
        slot=source.slot,
        until=until,
        whose=whose,
        outlasts=step.until == "full repair",
        other=other.id if other else None,
        marked=marked[0] if marked else None,
        count=count,
        tech=source.tech,
        intangible=field.item(source.item).effects[step.effect].intangible,
    )


def put_on(play: Play, unit: Unit, active: Active, *, stacks: bool = False) -> None:
    """It takes the place of the same effect from the same unit, unless they are linked to different ones."""
    lasting, same = play.field.lasting(active), (active.name, active.source, active.other)
    old = next((each for each in unit.effects if (each.name, each.source, each.other) == same), None)
    if old:
        active = active.model_copy(update={"id": old.id, "count": active.count + old.count * stacks})
    elif len(unit.effects) >= MOST_EFFECTS:
        return
    if lasting.away:
        active = active.model_copy(update={"marked": old.marked if old else unit.hex})
        _leave(play, unit)
    if lasting.converts and (you := play.unit(active.source)).side is not unit.side:
        # An enemy is still played by the house, which alone knows its gear.
        unit.loyalty = (unit.side, unit.seat)
        unit.side, unit.seat = you.side, unit.seat if unit.kind is Kind.NPC else you.seat
    unit.effects = (*(each for each in unit.effects if each is not old), active)
    play.rehook()
    if not (old or lasting.quiet or lasting.body):
        play.tell(ev.Lasted(unit=unit.id, name=active.name, on=True))
    for status in lasting.statuses:
        mark(play, unit, Mark(status=status, by=active.source, tech=active.tech, effect=active.id))


def _leave(play: Play, unit: Unit) -> None:
    spot, unit.hex, unit.holds, unit.riding = unit.hex, None, None, None
    for other in play.field.units.values():
        other.let_go(unit.id)
        if other.riding == unit.id and spot:
            put_down(play, other, spot)


def absence_of(field: Battlefield, unit: Unit) -> Active | None:
    """The effect that keeps it off the map."""
    return next((active for active in unit.effects if field.lasting(active).away), None)


def change(play: Play, bearer: Unit | None, active: Active, **changes: object) -> None:
    def changed(among: tuple[Active, ...]) -> tuple[Active, ...]:
        return tuple(each.model_copy(update=changes) if each.id == active.id else each for each in among)

    if bearer:
        bearer.effects = changed(bearer.effects)
    else:
        play.field.areas = changed(play.field.areas)
    play.rehook()


def end(
    play: Play, bearer: Unit | None, active: Active, *, silent: bool = False, by: Unit | None = None
) -> None:
    field, lasting = play.field, play.field.lasting(active)
    among = bearer.effects if bearer else field.areas
    current = next((each for each in among if each.id == active.id), None)
    if current is None:
        return
    if bearer:
        if lasting.away and current.marked:
            bearer.hex = nearest_place(field, bearer, current.marked) or current.marked
            bearer.level = play.terrain.level(bearer.spaces)
        if lasting.converts:
            bearer.change_back()
        current = current.model_copy(update={"hex": bearer.hex})
        bearer.effects = tuple(each for each in among if each.id != active.id)
    else:
        field.areas = tuple(each for each in among if each.id != active.id)
    play.rehook()
    holder = bearer.id if bearer else active.source
    if lasting.mine and not silent:
        play.tell(ev.Did(unit=holder, deed="detonate", hex=active.hex, detail=active.name))
    elif not (lasting.quiet or lasting.once or lasting.body or lasting.mine):
        play.tell(ev.Lasted(unit=holder, name=active.name, on=False, hex=None if bearer else active.hex))
    if not silent:
        party = by.id if by else holder
        facts, hooks = (
            Facts(party, party, hex=current.hex),
            hooks_of(field.content, current, bearer.id if bearer else None),
        )
        last_words = [h for h in hooks if "ends" in h.ability.on and applies(Scope(play, h.source, facts), h)]
        play.announce("ends", facts, last_words)
    for unit in field.units.values():
        clear_where(play, unit, lambda old: old.effect == active.id)
    if bearer and lasting.body and not bearer.fate:
        fall(play, bearer, Fate.WITHDRAWN)


def end_where(play: Play, ends: Callable[[Unit | None, Active], bool], *, silent: bool = False) -> None:
    for bearer, active in [pair for pair in everywhere(play.field) if ends(*pair)]:
        end(play, bearer, active, silent=silent)


def expire(play: Play, whose: UnitId, now: TurnBoundary) -> None:
    """Whatever was counting that unit's turns, or the rounds."""
    _end_due(play, lambda until, counted: counted == whose and until.has_come(now))


def expire_with_the_round(play: Play) -> None:
    """A unit that has left the fight has no more turns to count."""
    units, now = play.field.units, TurnBoundary(play.field.round)
    _end_due(play, lambda until, whose: until.has_come(now) if whose == ROUND else bool(units[whose].fate))


def _end_due(play: Play, is_due: Callable[[TurnBoundary, UnitId], bool]) -> None:
    end_where(play, lambda _, old: old.until is not None and is_due(old.until, old.whose or ROUND))
    for unit in [unit for unit in play.field.units.values() if unit.marks]:
        due = [old for old in unit.marks if old.until is not None and is_due(old.until, old.whose or unit.id)]
        clear_where(play, unit, due.__contains__)


def refresh(unit: Unit, *periods: str) -> None:
    """The uses of those periods come back."""
    if unit.used:
        unit.used = tuple(usage for usage in unit.used if usage.period not in periods)
