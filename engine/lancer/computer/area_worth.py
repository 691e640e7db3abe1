"""What an area, a mine or a deployed unit is worth: what it does to each unit, by how likely it is to."""

from engine.core.hexes import Hex
from engine.lancer.abilities.effect_steps import area_of
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import hooks_of
from engine.lancer.abilities.measures import Spaces, distance
from engine.lancer.abilities.scope import Scope
from engine.lancer.computer import outlook, supposing
from engine.lancer.computer.appraisal import Appraisal
from engine.lancer.computer.effect_worth import at_its_end, imagined, in_a_round, rounds_of
from engine.lancer.computer.worth import regard
from engine.lancer.content.abilities import steps as do
from engine.lancer.content.abilities.ability import Lasting
from engine.lancer.content.frames import Stats
from engine.lancer.situation import Situation
from engine.lancer.units import Active, Unit, footprint, fresh_unit, gap
from engine.lancer.vocabulary import Cover, Kind

_UNITS_WEIGHED = 4
_STAYS = 0.5
"""The chance that a unit is still there a round later."""
_WANDERS_IN = 0.4
_UNLIKELY = 0.05
_STAND_IN = "?"
_SHELTER = {"soft cover": 0.2, "hard cover": 0.3, "opaque": 0.3}


def of_creating(appraisal: Appraisal, scope: Scope, step: do.Create) -> float:
    situation, active = scope.situation, imagined(scope, step)
    lasting, place = situation.field.lasting(active), scope.spaces(step.at)
    if not place:
        return 0
    if appraisal.is_ahead:
        return 0.3
    hexes = (
        footprint(place[0], lasting.body.size) if lasting.body and not step.toward else area_of(scope, step)
    )
    olds = [old for old in _standing(situation, active.source) if old[1].name == active.name]
    gain = of_placing(appraisal, situation, active, hexes, rounds_of(situation, step.until, None))
    if lasting.body:
        gain += situation.remembered(
            ("deploying", active.name, active.source), lambda: _of_deploying(appraisal, situation, active)
        )
    if lasting.unique:
        return gain - sum(of_leaving(appraisal, situation, *old) for old in olds)
    # A second one on the same ground adds little, unless it has a body of its own to act with.
    is_covered = not lasting.body and any(distance(old.hexes, hexes) == 0 for _, old in olds)
    return gain * (0.3 if is_covered else 0.85 ** len(olds))


def _of_deploying(appraisal: Appraisal, situation: Situation, active: Active) -> float:
    """What a deployed unit does as it arrives. Its owner stands in for it."""
    facts, hooks = (
        Facts(active.source, active.source),
        hooks_of(situation.field.content, active, active.source),
    )
    return sum(appraisal.of_trigger(situation, hook, facts) for hook in hooks if "deploys" in hook.ability.on)


def _standing(situation: Situation, owner: str) -> list[tuple[Unit | None, Active]]:
    field = situation.field
    found: list[tuple[Unit | None, Active]] = [(None, area) for area in field.areas]
    found += [(unit, each) for unit in field.present() if unit.is_deployed for each in unit.effects]
    return [pair for pair in found if pair[1].source == owner]


def of_leaving(
    appraisal: Appraisal, situation: Situation, body: Unit | None, active: Active, at: Hex | None = None
) -> float:
    """One that is on the map, where it is or else `at` another hex."""
    key = ("without", active.name, active.source)
    before = situation.remembered(key, lambda: supposing.without_any(situation, active))
    hexes = (footprint(at, body.stats.size) if at else body.spaces) if body else active.hexes
    return of_placing(
        appraisal, before, active, hexes, 1 if active.until else outlook.rounds_ahead(situation)
    )


def of_body(appraisal: Appraisal, situation: Situation, body: Unit, at: Hex | None = None) -> float:
    """A deployed unit, to its owner."""
    own = (active for active in body.effects if situation.field.lasting(active).body)
    return situation.remembered(
        ("body", body.id, at),
        lambda: sum(of_leaving(appraisal, situation, body, active, at) for active in own),
    )


def of_placing(
    appraisal: Appraisal, situation: Situation, active: Active, hexes: Spaces, rounds: float
) -> float:
    if not hexes:
        return 0
    lasting, you = situation.field.lasting(active), situation.unit(active.source)
    radius, total = _radius(lasting), 0.0
    does_something = lasting.abilities or "difficult" in lasting.ground
    for away, unit in _nearest(situation, hexes):
        if away <= 1:
            total += (
                regard(you, unit)
                * _of_shelter(situation, lasting, hexes, unit, away)
                * (1 + _STAYS * (rounds > 1))
            )
        share = (
            _share(situation, lasting, hexes, unit, away - radius, rounds, is_own=unit.side is you.side)
            if does_something
            else 0
        )
        if share > _UNLIKELY:
            model = _model_for(situation, you, unit) if lasting.body else unit
            rate, last = _to_one_inside(appraisal, situation, active, model)
            total += share * rate + min(share, 0.8) * last
    if lasting.body and lasting.abilities and (foes := outlook.foes_of(situation, you)):
        # Of places that are otherwise alike, one out of the enemy's way is the better.
        total += 0.01 * min(5, distance(hexes, foes[0].spaces))
    return total


def _nearest(situation: Situation, hexes: Spaces) -> list[tuple[int, Unit]]:
    """The machines that it is likeliest to matter to, each with its distance."""
    machines = situation.remembered(
        "machines", lambda: [each for each in situation.field.present() if each.is_machine]
    )
    middle = hexes[len(hexes) // 2]
    near = sorted(machines, key=lambda each: middle.distance(each.at))[:_UNITS_WEIGHED]
    # Only the hex of it that is nearest to the unit's anchor is measured from.
    return [(gap((min(hexes, key=each.at.distance),), each.spaces), each) for each in near]


def _model_for(situation: Situation, owner: Unit, unit: Unit) -> Unit:
    """Drones are moved often, so one enemy and one ally stand for all that they might be put beside."""
    if unit.id == owner.id or not owner.hex:
        return unit
    alike = (
        each for each in situation.field.characters(unit.side) if each.is_machine and each.id != owner.id
    )
    return situation.remembered(("model", owner.id, unit.side), lambda: min(alike, key=owner.gap))


def _radius(lasting: Lasting) -> int:
    """How far from its own hexes it acts."""
    tests = [
        test
        for each in lasting.abilities
        for test in (each.affects, each.used_by, each.when and each.when.actor)
    ]
    reaches = [test.within for test in tests if test and isinstance(test.within, int)]
    return max(lasting.burst, lasting.mine, *reaches, 0)


def _share(
    situation: Situation,
    lasting: Lasting,
    hexes: Spaces,
    unit: Unit,
    outside: int,
    rounds: float,
    *,
    is_own: bool,
) -> float:
    """The rounds that the unit is likely to spend in it."""
    if lasting.trips and lasting.trips.side == "own":
        return 0
    if lasting.mine and is_own:
        return 0.1 * (outside <= 0)
    if outside <= 0:
        return 0.7 if lasting.mine else 1 + (rounds - 1) * (_STAYS if _radius(lasting) < 5 else 0.9)
    foes = outlook.foes_of(situation, unit)
    if is_own or not foes or outside > 2 * unit.stats.speed:
        return 0
    middle = hexes[len(hexes) // 2]
    detour = middle.distance(unit.at) + middle.distance(foes[0].at) - unit.gap(foes[0])
    comes = min(1, outlook.mobility(situation, unit) / 2)
    return _WANDERS_IN * comes * max(0, 1 - outside / (2 * unit.stats.speed + 1)) / (1 + max(0, detour) / 3)


def _to_one_inside(
    appraisal: Appraisal, situation: Situation, active: Active, unit: Unit
) -> tuple[float, float]:
    """To its owner, in a round and as it ends. The same answer serves wherever it is put."""

    def work() -> tuple[float, float]:
        you, lasting, body = situation.unit(active.source), situation.field.lasting(active), None
        if lasting.body:
            body = fresh_unit(
                _STAND_IN, active.name, lasting.body.kind, you.side, you.seat, Stats(hp=1, evasion=0)
            )
            body.hex, body.partner, body.flat = unit.at, you.id, True
        # It is taken to have been there long enough to be armed.
        placed = active.model_copy(
            update={"hex": unit.at, "hexes": () if body else unit.spaces, "count": max(1, active.count)}
        )
        after = supposing.with_effect(situation, body, placed)
        hooks = list(hooks_of(after.field.content, placed, body.id if body else None))
        slowed = 0.3 * outlook.mobility(situation, unit) if "difficult" in lasting.ground else 0
        last = sum(at_its_end(appraisal, after, hook, unit) for hook in hooks)
        return in_a_round(appraisal, situation, after, hooks, [unit]) - regard(you, unit) * slowed, last

    return situation.remembered(("inside", active.item, active.name, active.source, unit.id), work)


def _of_shelter(situation: Situation, lasting: Lasting, hexes: Spaces, unit: Unit, away: int) -> float:
    """To a unit that has no cover from the nearest enemy, in a round."""
    is_solid = lasting.body is not None and lasting.body.kind is Kind.COVER and not lasting.body.flat
    share = max([_SHELTER["hard cover"] * is_solid, *(_SHELTER.get(kind, 0) for kind in lasting.ground)])
    foes = outlook.foes_of(situation, unit) if share else []
    if not foes or unit.gap(foes[0]) <= 1:
        return 0
    foe = foes[0]
    is_between = away == 0 or distance(hexes, foe.spaces) < unit.gap(foe)
    is_bare = situation.landscape.cover(foe.spaces, unit.spaces, unit.stats.size) is Cover.NONE
    return share * outlook.exposure(situation, unit) if is_between and is_bare else 0
