"""The actions open to a unit where it stands, other than its shots, each with what it is worth."""

import itertools
from collections.abc import Iterable, Iterator

from engine.core.contract import IllegalAction
from engine.core.frozen import replace
from engine.lancer import actions as act
from engine.lancer.abilities.hooks import Hook, charges_of
from engine.lancer.computer import outlook, supposing
from engine.lancer.computer.ability_worth import of_action
from engine.lancer.computer.aims import likely_aims
from engine.lancer.computer.appraisal import is_last_fight
from engine.lancer.computer.moves import Candidate
from engine.lancer.computer.objectives import known_zone, needed_checks
from engine.lancer.computer.shots import ScoredShot
from engine.lancer.content.abilities.steps import Aim
from engine.lancer.content.enemies import Role
from engine.lancer.gear_choices import MOST_AIMED_USES
from engine.lancer.rules import readiness, stealth, systems
from engine.lancer.rules.action_table import passes, require_able
from engine.lancer.rules.reactor import clearable
from engine.lancer.rules.statuses import has
from engine.lancer.situation import View
from engine.lancer.targeting import nearest_foes
from engine.lancer.units import Unit
from engine.lancer.values import field_of
from engine.lancer.vocabulary import Cost, Kind, Status

_MOST_AIMS = 24
"""Over all its actions of one cost."""

_FOES_WEIGHED = 3

_WORTH_A_PRESS = 0.3
_AN_ACCURACY = 0.2
_PATIENCE = 2.5
"""What a core power has to be worth for it to be spent early in a fight."""


def _valued(view: View, unit: Unit, actions: Iterable[act.UnitAction]) -> Iterator[Candidate]:
    """Those that can be aimed."""
    for action in actions:
        if (gain := of_action(view, unit, action)) is not None:
            yield Candidate(gain, action)


def quick_candidates(view: View, unit: Unit, shots: list[ScoredShot], *, core: bool) -> Iterator[Candidate]:
    """`shots` are those that could still follow."""
    near = sorted((foe for foe in nearest_foes(view, unit) if foe.is_machine), key=unit.gap)
    aimed_at = shots[0].aim.target if shots else None
    actions: list[act.UnitAction] = []
    hacked = [foe.id for foe in near if not foe.marked(Status.HIDDEN) and view.sees(unit, foe)][
        : _FOES_WEIGHED if unit.role is Role.HACKER or unit.stats.tech_attack > 1 else 1
    ]
    for foe in near if unit.is_machine else ():
        if unit.gap(foe) <= unit.stats.sensors and (
            foe.id in (*hacked, aimed_at) or foe.marked(Status.HIDDEN)
        ):
            kinds = (act.Search,) if foe.marked(Status.HIDDEN) else (act.Invade, act.LockOn)
            actions += [kind(target=foe.id) for kind in kinds]
        if unit.gap(foe) <= 1 and (foe in near[:_FOES_WEIGHED] or foe.id == aimed_at):
            actions += [act.Ram(target=foe.id, push=False), act.Grapple(target=foe.id)]
    if readiness.unloaded(view, unit):
        actions.append(act.Reload())
    may_lurk = unit.kind is not Kind.NPC or unit.role is Role.AMBUSHER
    if may_lurk and passes(stealth.check_hide, view, unit, act.Hide()):
        actions.append(act.Hide())
    if view.hooks.of(unit.id, "on acted") and unit.is_machine:
        friends = [each for each in view.field.characters(unit.side) if each.is_machine and each is not unit]
        actions += [act.Scan(target=foe.id) for foe in near[:1]]
        actions += [act.Bolster(target=each.id) for each in sorted(friends, key=unit.gap)[:1]]
    able = {each.type: each for each in actions}
    able = {kind: each for kind, each in able.items() if passes(require_able, view, unit, each)}
    for gain, action in _valued(view, unit, (each for each in actions if each.type in able)):
        is_before_a_shot = aimed_at and field_of(action, "target") == aimed_at
        yield Candidate(
            gain + (_for_the_shot(view, unit, action, shots[0]) if is_before_a_shot else 0), action
        )
    if has(view, unit, Status.GRAPPLED) and has(view, unit, Status.IMMOBILIZED):
        yield Candidate(0.5 * outlook.mobility(view, unit), act.Escape())
    yield from uses(view, unit, Cost.QUICK, core=core)


def _for_the_shot(view: View, unit: Unit, action: act.UnitAction, shot: ScoredShot) -> float:
    """What it adds to the shot that follows it, by the same modifiers and triggers as the rules will ask."""
    target = view.unit(shot.aim.target)
    if isinstance(action, act.Grapple):
        after, chance = supposing.with_units(view, replace(unit, holds=target.id)), 0.6
    elif isinstance(action, act.Ram):
        after, chance = supposing.with_status(view, target, Status.PRONE), 0.6
    elif isinstance(action, act.LockOn):
        if not view.hooks.of(unit.id, "attacks") and not view.hooks.of(unit.id, "on hit"):
            return _AN_ACCURACY * shot.worth
        after, chance = supposing.with_status(view, target, Status.LOCK_ON), 1
    else:
        return 0
    before, then = (of_action(each, each.unit(unit.id), shot.as_a(act.Skirmish)) for each in (view, after))
    return chance * ((then or 0) - (before or 0))


def uses(view: View, unit: Unit, cost: Cost, *, core: bool) -> list[Candidate]:
    """The best aim of each of its actions that has that cost."""

    def work() -> list[Candidate]:
        aims = (list(each) for each in _aims_of_each(view, unit, cost, core))
        return [max(each, key=lambda candidate: candidate.worth) for each in aims if each]

    return view.remembered(("uses", unit.id, cost, core), work)


def worthy_uses(view: View, unit: Unit, cost: Cost, *, core: bool) -> Iterator[act.Activate]:
    """Of those that take none of the turn's actions. All of them can be taken, so they need no ranking."""
    for aims in _aims_of_each(view, unit, cost, core):
        tried = []
        for candidate in aims:
            tried.append(candidate)
            target = view.field.find(field_of(candidate.action, "target"))
            if (
                target
                and target.is_deployed
                and target.side is unit.side
                and candidate.worth > _WORTH_A_PRESS
            ):
                break  # Its other drones will have their turn.
        best = max(tried, key=lambda candidate: candidate.worth, default=None)
        if best and best.worth > _WORTH_A_PRESS and isinstance(best.action, act.Activate):
            yield best.action


def _aims_of_each(view: View, unit: Unit, cost: Cost, core: bool) -> Iterator[Iterator[Candidate]]:
    found = [
        (use, hook)
        for use, hook in systems.actions_of(view, unit)
        if hook.ability.action is cost
        and hook.ability.do
        and not hook.ability.manual
        and (cost is Cost.REST or passes(require_able, view, unit, use))
    ][:MOST_AIMED_USES]
    for bare, hook in found:
        if (held_back := _held_back(view, unit, hook, core)) is not None:
            most = max(2, min(_aims_for(systems.aim_of(hook.ability)), _MOST_AIMS // len(found)))
            tried = _valued(view, unit, itertools.islice(_aimed(view, unit, bare, hook), 3 * most))
            yield _less(itertools.islice(tried, most), held_back)


def _less(candidates: Iterable[Candidate], held_back: float) -> Iterator[Candidate]:
    """What plainly hurts is left as it is."""
    return (Candidate(gain - held_back * (gain > -1), action) for gain, action in candidates)


def _aims_for(aim: Aim | None) -> int:
    """The hexes next to it differ little."""
    return 2 if aim is None or (aim.at != "unit" and aim.range == 1) else 4 if aim.at == "unit" else 5


def _held_back(view: View, unit: Unit, hook: Hook, core: bool) -> float | None:
    """What saving it for later is worth. None if it is not to be used at all."""
    if not (charges_of(hook.source, hook.ability) and view.field.item(hook.source.item).core):
        return 0
    is_pressed = unit.structure <= 2
    if not core or not (is_pressed or is_last_fight(view)):
        return None
    foes = outlook.foes_of(view, unit)
    is_in_the_thick = bool(foes) and outlook.contact(view, unit, foes[0]) > 0.5
    if not is_in_the_thick:
        return _PATIENCE
    # A core power does more than can be weighed, and is worth nothing once the mission is over.
    return -_PATIENCE if is_pressed or view.field.round > 1 else -1


def _aimed(view: View, unit: Unit, bare: act.Activate, hook: Hook) -> Iterator[act.Activate]:
    try:
        scope = systems.require_use(view, unit, bare)
    except IllegalAction:
        return
    aim = systems.aim_of(hook.ability)
    for target, spot in likely_aims(scope, aim, systems.steps_of(hook.ability)) if aim else [(None, None)]:
        yield bare.model_copy(update={"target": target, "hex": spot})


def full_candidates(view: View, unit: Unit, *, core: bool) -> Iterator[Candidate]:
    field = view.field
    if unit.meltdown:
        yield Candidate(30 if unit.meltdown.at.turn - unit.turns <= 2 else 3, act.Avert())
    if unit.marked(Status.SHUT_DOWN):
        yield Candidate(20, act.BootUp())
    if field.fight.searched and unit.kind is not Kind.NPC and known_zone(field) is None:
        yield Candidate(9, act.Survey())
    yield from (Candidate(20, act.SkillCheck(challenge=number)) for number in needed_checks(field))
    yield from uses(view, unit, Cost.FULL, core=core)
    if unit.kind is Kind.PILOT:
        yield Candidate(9, act.Mount(target=unit.partner or unit.id))
        return
    yield Candidate(3, act.Buck())
    beside = (foe for foe in nearest_foes(view, unit) if unit.gap(foe) <= 1)
    yield from _valued(
        view, unit, [*(act.Improvise(target=foe.id) for foe in beside), *_stabilizings(view, unit)]
    )


def _stabilizings(view: View, unit: Unit) -> Iterator[act.Stabilize]:
    if unit.kind is not Kind.MECH:
        yield act.Stabilize()
        return
    for main in ("cool", "repair") if unit.hp < unit.stats.hp and view.repairs_of(unit) else ("cool",):
        yield act.Stabilize(main=main)
        if unit.burn:
            yield act.Stabilize(main=main, also="burn")
        yield from (act.Stabilize(main=main, also="clear", clear=status) for status in clearable(unit)[:1])
