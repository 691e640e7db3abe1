"""The actions open to a unit where it stands, each with what it is worth."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from engine.lancer import actions as act
from engine.lancer.choices import MOST_AIMED_USES
from engine.lancer.computer import worth
from engine.lancer.computer.objectives import known_zone
from engine.lancer.content import effects as fx
from engine.lancer.content.amounts import formula
from engine.lancer.content.enemies import Role
from engine.lancer.content.items import Item, Shape
from engine.lancer.content.missions import Sitrep
from engine.lancer.patterns import disc
from engine.lancer.rules import readiness, space, systems, tech
from engine.lancer.rules.aiming import odds, reach_of, volley_odds
from engine.lancer.rules.hazards import caught
from engine.lancer.rules.reactor import clearable
from engine.lancer.rules.statuses import has
from engine.lancer.situation import Fitted, View
from engine.lancer.targeting import MOST_VICTIMS, best_weapons, blasts, nearest_foes, volleys
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Cover, Kind, Status


class Candidate(NamedTuple):
    """It may yet turn out to be illegal."""

    worth: float
    action: act.UnitAction


class ScoredShot(NamedTuple):
    worth: float
    fitted: Fitted
    aim: act.Shot

    def as_a(self, kind: type[act.Skirmish | act.Barrage | act.Fire | act.Fight]) -> act.UnitAction:
        return kind(weapon=self.aim.weapon, target=self.aim.target, hex=self.aim.hex)


def best_shots(view: View, unit: Unit) -> list[ScoredShot]:
    """The best use of each weapon, best first."""
    foes, turn = nearest_foes(view, unit), view.field.turn
    steady = turn is not None and (turn.steady or (turn.follow is not None and turn.follow.steady))
    ready = [
        fitted
        for fitted in view.fitted(unit)
        if fitted.item.weapon and not readiness.fault_of(fitted) and (steady or not fitted.item.tags.ordnance)
    ]
    found, weapons = [], best_weapons(view, unit, ready)
    for fitted in weapons:
        aims = _aims(view, unit, fitted.slot, fitted.item, foes)
        tried = [
            ScoredShot(worth.of_volley(unit, volley, volley_odds(view, unit, volley)), fitted, shot)
            for shot, volley in volleys(view, unit, fitted.item, aims, MOST_VICTIMS // len(weapons))
        ]
        if tried:
            found.append(max(tried, key=lambda shot: shot.worth))
    return sorted((shot for shot in found if shot.worth > 0), key=lambda shot: -shot.worth)


def _aims(view: View, unit: Unit, slot: int, item: Item, foes: list[Unit]) -> list[act.Shot]:
    area, reach = item.weapon and item.weapon.area, reach_of(item)
    if area and area.shape is Shape.BLAST:
        found = blasts(view, unit, area.size)
        near = [spot for spot in found if unit.at.distance(spot) <= reach]
        return [act.Shot(weapon=slot, hex=spot) for spot in sorted(near, key=lambda s: -found[s].score)[:4]]
    return [act.Shot(weapon=slot, target=foe.id) for foe in foes if unit.gap(foe) <= reach]


def quick_candidates(view: View, unit: Unit, shots: list[ScoredShot]) -> Iterator[Candidate]:
    foes = nearest_foes(view, unit)
    near = [foe for foe in foes if foe.is_machine and unit.gap(foe) <= unit.stats.sensors]
    for foe in near:
        if foe.marked(Status.HIDDEN):
            yield Candidate(1.5, act.Search(target=foe.id))
            continue
        hit = odds(view, unit, tech.INVASION, foe, unit.spaces).chance
        yield Candidate(hit * worth.payload_value(foe, tech.INVADED), act.Invade(target=foe.id))
        if not foe.marked(Status.LOCK_ON):
            aimed_at = sum(shot.worth for shot in shots[:1] if shot.aim.target == foe.id)
            yield Candidate(0.9 + 0.2 * aimed_at, act.LockOn(target=foe.id))
        if unit.gap(foe) <= 1 and not foe.marked(Status.PRONE):
            yield Candidate(2 if unit.role is Role.BRAWLER else 1.2, act.Ram(target=foe.id, push=False))
    if empty := readiness.unloaded(view, unit):
        yield Candidate(_reloading(empty), act.Reload())
    if unit.role is Role.AMBUSHER:
        yield Candidate(2.5, act.Hide())
    if has(view, unit, Status.IMMOBILIZED):
        yield Candidate(0.5, act.Escape())
    uses = (
        (act.Activate(gear=fitted.slot, use=number), use.effect)
        for fitted in view.fitted(unit)
        for number, use in enumerate(() if readiness.fault_of(fitted) else fitted.item.uses)
        if not isinstance(use.effect, fx.Manual | fx.Profile)
    )
    for use, effect in itertools.islice(uses, MOST_AIMED_USES):
        yield from _uses(view, unit, use, effect, foes)


def _reloading(empty: list[Fitted]) -> float:
    damage = [part for fitted in empty if fitted.item.weapon for part in fitted.item.weapon.damage]
    return 0.5 * sum(formula(part.amount).mean for part in damage)


def _uses(
    view: View, unit: Unit, use: act.Activate, effect: fx.Effect, foes: list[Unit]
) -> Iterator[Candidate]:
    def at(**where: object) -> act.Activate:
        return use.model_copy(update=where)

    nearest = min(foes, key=unit.gap, default=None)
    if nearest is None:
        return
    distance = unit.gap(nearest)
    in_the_open = (
        distance > 2 and view.landscape.cover(nearest.spaces, unit.spaces, unit.stats.size) is Cover.NONE
    )
    forward = sorted(space.around(unit, 1), key=nearest.at.distance)[:2]
    match effect:
        case fx.Grenade(payload=fx.Payload() as payload):
            for foe in (foe for foe in foes if unit.gap(foe) <= effect.range):
                victims = caught(view, disc(foe.at, effect.blast), (foe.at,))
                yield Candidate(worth.of_payload(unit, payload, victims), at(hex=foe.at))
        case fx.Grenade() if (
            in_the_open and unit.at not in view.landscape.soft and 2 * unit.hp < unit.stats.hp
        ):
            yield Candidate(1.5, at(hex=unit.at))
        case fx.LayMine(payload=fx.Payload()) if 2 < distance <= 7 and unit.kind is Kind.NPC:
            yield from (Candidate(2, at(hex=spot)) for spot in forward)
        case fx.DeployCover() if in_the_open:
            yield from (Candidate(1.6, at(hex=spot)) for spot in forward)
        case fx.DeployTurret() if sum(other.is_machine for other in view.field.characters(unit.side)) > 1:
            yield from (Candidate(2.5, at(hex=spot)) for spot in space.around(unit, 1))
        case fx.Shockwave():
            yield Candidate(worth.of_payload(unit, effect.payload, systems.shaken(view, unit, effect)), use)
        case fx.Hack():
            for foe in foes:
                hit = odds(view, unit, tech.INVASION, foe, unit.spaces).chance
                yield Candidate(
                    hit * worth.target_value(unit, foe) * worth.payload_value(foe, effect.payload),
                    at(target=foe.id),
                )
        case fx.Mend():
            for ally in view.field.characters(unit.side):
                gain = min(effect.hp, ally.stats.hp - ally.hp) + 0.6 * max(
                    0, effect.overshield - ally.overshield
                )
                yield Candidate(gain * ally.is_machine, at(target=ally.id))
        case fx.Cloak():
            yield Candidate(3, use)
        case fx.Teleport() if distance <= 1 or (unit.role is Role.AMBUSHER and distance <= effect.range + 1):
            wanted = 1 if unit.role is Role.AMBUSHER else effect.range
            spots = sorted(
                space.around(unit, effect.range), key=lambda s: abs(s.distance(nearest.at) - wanted)
            )
            yield from (Candidate(2.5 * (distance != wanted), at(hex=spot)) for spot in spots[:4])


def full_candidates(view: View, unit: Unit) -> Iterator[Candidate]:
    field, stats = view.field, unit.stats
    if unit.meltdown:
        yield Candidate(30 if unit.meltdown.at.turn - unit.turns <= 2 else 3, act.Avert())
    if unit.marked(Status.SHUT_DOWN):
        yield Candidate(20, act.BootUp())
    if field.fight.sitrep is Sitrep.RECON and unit.kind is not Kind.NPC and known_zone(field) is None:
        yield Candidate(9, act.Survey())
    if unit.kind is Kind.PILOT:
        yield Candidate(9, act.Mount(target=unit.partner or unit.id))
        return
    yield Candidate(3, act.Buck())
    for foe in field.characters(unit.side.other):
        if unit.gap(foe) <= 1:
            yield Candidate(2 * worth.target_value(unit, foe), act.Improvise(target=foe.id))
    seconds = [Candidate(_reloading(readiness.unloaded(view, unit)), act.Stabilize())]
    if unit.kind is Kind.MECH:
        seconds.append(Candidate(1.4 * unit.burn, act.Stabilize(also="burn")))
        seconds += [
            Candidate(0.5, act.Stabilize(also="clear", clear=status)) for status in clearable(unit)[:1]
        ]
    also, action = max(seconds, key=lambda candidate: candidate.worth)
    yield Candidate(also + 0.6 * unit.heat + 8 * unit.marked(Status.EXPOSED), action)
    if unit.repairs:
        # The last Structure is worth far more than the first.
        healed = (stats.hp - unit.hp) * (0.5 + 0.25 * (stats.structure - unit.structure))
        yield Candidate(also + healed, action.model_copy(update={"main": "repair"}))
