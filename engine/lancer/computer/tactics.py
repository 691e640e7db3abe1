"""The actions open to a unit where it stands, each with what it is worth."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from engine.lancer import actions as act
from engine.lancer.abilities.facts import Facts, Source
from engine.lancer.abilities.scope import Scope
from engine.lancer.choices import MOST_AIMED_USES, uses_of
from engine.lancer.computer import worth
from engine.lancer.computer.ability_worth import of_run, of_steps
from engine.lancer.computer.objectives import known_zone
from engine.lancer.content.amounts import formula
from engine.lancer.content.enemies import Role
from engine.lancer.content.items import Item
from engine.lancer.content.missions import Sitrep
from engine.lancer.content.weapons import Shape
from engine.lancer.rules import readiness, systems, tech
from engine.lancer.rules.action_table import passes, require_able
from engine.lancer.rules.aiming import odds, reach_of, volley_odds
from engine.lancer.rules.reactor import clearable
from engine.lancer.rules.shaping import armament
from engine.lancer.rules.statuses import has
from engine.lancer.situation import Fitted, View
from engine.lancer.targeting import best_weapons, blasts, nearest_foes, victims_per_weapon, volleys
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Cost, Kind, Status

_MOST_AIMS = 40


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
        for fitted in armament(view, unit)
        if not fitted.fault and (steady or not fitted.item.tags.ordnance)
    ]
    found, weapons = [], best_weapons(view, unit, ready)
    for fitted in weapons:
        aims = _aims(view, unit, fitted.slot, fitted.item, foes)
        tried = [
            ScoredShot(worth.of_volley(view, unit, volley, volley_odds(view, unit, volley)), fitted, shot)
            for shot, volley in volleys(view, unit, aims, victims_per_weapon(view, len(weapons)))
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
        yield Candidate(
            hit * of_steps(Scope(view, Source(unit.id, "", ""), Facts(unit.id, foe.id)), tech.INVADED),
            act.Invade(target=foe.id),
        )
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
    yield from uses(view, unit, Cost.QUICK)


def _reloading(empty: list[Fitted]) -> float:
    damage = [part for fitted in empty if fitted.item.weapon for part in fitted.item.weapon.damage]
    return 0.5 * sum(formula(part.amount).mean for part in damage)


def uses(view: View, unit: Unit, *costs: Cost) -> Iterator[Candidate]:
    """The best aim of each of its actions that has such a cost."""
    found = [
        use
        for use, hook in systems.actions_of(view, unit)
        if hook.ability.action in costs and hook.ability.do
    ]
    for bare in found[:MOST_AIMED_USES]:
        if passes(require_able, view, unit, bare):
            aimed = itertools.islice(uses_of(view, unit, bare), _MOST_AIMS)
            tried = [Candidate(of_run(view, systems.check_activate(view, unit, use)), use) for use in aimed]
            yield from [max(tried, key=lambda candidate: candidate.worth)] if tried else []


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
    yield from uses(view, unit, Cost.FULL)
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
