"""The fight as it would be after a change, so that the rules themselves can say what the change does."""

from engine.core.frozen import replace
from engine.lancer.situation import Situation, View
from engine.lancer.units import Active, Mark, Unit
from engine.lancer.vocabulary import Status


def with_units(situation: Situation, *changed: Unit) -> View:
    units = situation.field.units | {unit.id: unit for unit in changed}
    return View(replace(situation.field, units=units), situation.loadouts)


def with_status(situation: Situation, unit: Unit, status: Status) -> View:
    return with_units(situation, replace(unit, marks=(*unit.marks, Mark(status=status))))


def with_effect(situation: Situation, bearer: Unit | None, active: Active) -> View:
    """Without the statuses that it brings. With no bearer, it lies on the ground."""
    if bearer:
        return with_units(situation, replace(bearer, effects=(*bearer.effects, active)))
    field = situation.field
    return View(replace(field, areas=(*field.areas, active)), situation.loadouts)


def without_effect(situation: Situation, bearer: Unit, active: Active) -> View:
    effects = tuple(each for each in bearer.effects if each.id != active.id)
    marks = tuple(mark for mark in bearer.marks if mark.effect != active.id)
    return with_units(situation, replace(bearer, effects=effects, marks=marks))


def without_any(situation: Situation, like: Active) -> View:
    """Without the areas and the deployed units of that name, from that owner."""

    def is_alike(active: Active) -> bool:
        return (active.name, active.source) == (like.name, like.source)

    field = situation.field
    units = {
        key: replace(unit, effects=(), hex=None)
        if unit.is_deployed and any(map(is_alike, unit.effects))
        else unit
        for key, unit in field.units.items()
    }
    areas = tuple(area for area in field.areas if not is_alike(area))
    return View(replace(field, units=units, areas=areas), situation.loadouts)
