"""The legal actions, by kind. Hexes that only matter beside a unit are offered only there.

Of very many shots, only the likeliest are listed: see `targeting`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple, get_args

from engine.core.choices import Choice, Menu
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer.content import effects as fx
from engine.lancer.rules import action_table, movement, reactions, space, structure, systems
from engine.lancer.rules.pilots import EJECT_RANGE
from engine.lancer.rules.reactor import clearable
from engine.lancer.rules.repair import check_repair
from engine.lancer.rules.routes import Route, routes
from engine.lancer.rules.turns import waiting
from engine.lancer.rules.weapons import require_weapon
from engine.lancer.situation import Fitted, Situation, View
from engine.lancer.state import Prompt, Question
from engine.lancer.targeting import best_weapons, centres, listed_shots, victims_per_weapon
from engine.lancer.units import Unit, beside
from engine.lancer.vocabulary import Gait, Side, Trigger

Candidates = Callable[[Situation, Unit], Iterable[act.UnitAction]]
ShotKind = type[act.Skirmish | act.Barrage | act.Fire | act.Fight]
MOST_AIMED_USES = 8
_PRICED_APART = ("activate", "fight", "prepare")


class Way(NamedTuple):
    gait: Gait
    route: Route


def choices(view: View) -> Sequence[Choice[act.Action]]:
    field, prompt = view.field, view.field.prompt
    if view.seat is None or view.seat != field.awaited:
        return []
    unit = actor(view)
    if prompt:
        return answers(view, prompt)
    menus = [Menu[act.Action](name, partial(legal, view, unit, name)) for name in KINDS]
    return [*menus, act.EndTurn()]


def actor(situation: Situation) -> Unit:
    """Whom the open decision is about."""
    about = situation.field.prompt or situation.field.turn
    assert about
    return situation.field.units[about.unit]


def answers(situation: Situation, prompt: Prompt) -> list[act.Action]:
    unit = situation.unit(prompt.unit)
    match prompt.question:
        case Question.NOMINATE:
            return [act.Nominate(target=other.id) for other in waiting(situation, unit.side)]
        case Question.BRACE:
            return [act.Brace(), act.Decline()]
        case Question.OVERWATCH:
            shots = reactions.overwatch_shots(situation, unit, situation.unit(prompt.other))
            return [*(act.Skirmish(weapon=slot, target=prompt.other) for slot in shots), act.Decline()]
        case Question.PREPARED:
            return [*prepared_uses(situation, unit), act.Decline()]
        case Question.TRAUMA:
            return [
                act.Sacrifice(gear=slot) for slot in structure.sacrifices(situation, unit, prompt.weapons)
            ]
        case Question.RULING:
            return [*(act.Allow(accuracy=accuracy) for accuracy in (0, 1, -1)), act.Decline()]
        case Question.VERDICT:
            return [act.Allow(), act.Decline()]
        case Question.REST:
            return [*repairs(situation, unit), act.Ready()]


def legal(situation: Situation, unit: Unit, kind: str) -> list[act.UnitAction]:
    """Those of one kind, on the unit's own turn."""
    return list(each_legal(situation, unit, kind))


def each_legal(
    situation: Situation, unit: Unit, kind: str, *, full_tech: bool | None = None
) -> Iterator[act.UnitAction]:
    """`full_tech` keeps to the tech options that are halves of a Full Tech, or to those that are not."""
    rule = action_table.rule_named(kind)
    if unit.kind not in rule.who or (unit.aboard and kind != "dismount"):
        return
    if kind in ("move", "boost"):
        boost = kind == "boost"
        ways = reach(situation, unit, boost=boost)
        yield from (step_to(situation, unit, way, boost=boost) for way in ways.values())
    affordable: dict[bool, bool] = {}
    for action in KINDS[kind](situation, unit):
        if kind in _PRICED_APART:
            if action_table.is_legal(situation, unit, action):
                yield action
            continue
        # The rest cost the same whatever their target, except that tech can be half of a full action.
        is_full = isinstance(action, act.Tech) and action.full
        if full_tech not in (None, is_full):
            continue
        if is_full not in affordable:
            affordable[is_full] = action_table.passes(action_table.require_able, situation, unit, action)
        if not affordable[is_full]:
            return
        if rule.check is None or action_table.passes(rule.check, situation, unit, action):
            yield action


def prepared_uses(situation: Situation, unit: Unit) -> Iterator[act.UnitAction]:
    if unit.prepared is None:
        return
    if unit.prepared.action == "boost":
        ways = destinations(situation, unit, boost=True)
        yield from (step_to(situation, unit, way, boost=True) for way in ways.values())
        return
    candidates = KINDS[unit.prepared.action](situation, unit)
    yield from (
        use for use in candidates if action_table.passes(reactions.require_prepared, situation, unit, use)
    )


def repairs(situation: Situation, unit: Unit) -> list[act.Repair]:
    candidates = [
        *(act.Repair(what="wreck", target=mech.id) for mech in situation.field.mechs()),
        act.Repair(what="structure"),
        act.Repair(what="hp"),
        *(act.Repair(what="gear", gear=fitted.slot) for fitted in situation.fitted(unit)),
        act.Repair(what="stress"),
    ]
    return [action for action in candidates if action_table.passes(check_repair, situation, unit, action)]


def reach(situation: Situation, unit: Unit, *, boost: bool) -> Mapping[Hex, Way]:
    """Where it can move or Boost to now, on its own turn."""
    return situation.remembered(("reach", unit.id, boost), lambda: _reach(situation, unit, boost))


def _reach(situation: Situation, unit: Unit, boost: bool) -> Mapping[Hex, Way]:
    probe = act.Boost(hex=Hex(0, 0)) if boost else act.Move(hex=Hex(0, 0))
    is_able = action_table.passes(action_table.require_able, situation, unit, probe)
    return destinations(situation, unit, boost=boost) if is_able else {}


def step_to(situation: Situation, unit: Unit, way: Way, *, boost: bool) -> act.Move | act.Boost:
    spot, gait = way.route.steps[-1], way.gait
    if boost:
        return act.Boost(hex=spot, gait=gait)
    return act.Move(hex=spot, gait=gait, haul=unit.side is Side.PARTY and movement.can_haul(situation, unit))


def destinations(situation: Situation, unit: Unit, *, boost: bool) -> Mapping[Hex, Way]:
    """One way to each hex: on foot, unless a jump or flight alone gets there, or gets there safely."""
    return situation.remembered(("destinations", unit.id, boost), lambda: _ways(situation, unit, boost))


def _ways(situation: Situation, unit: Unit, boost: bool) -> dict[Hex, Way]:
    found: dict[Hex, Way] = {}
    allowance = movement.allowance(situation, unit, boost=boost)
    for gait in (Gait.WALK, Gait.JUMP, Gait.FLY):
        if action_table.passes(partial(movement.require_mobile, boost=boost), situation, unit, gait):
            if gait is Gait.WALK:
                # Until the unit has moved, a Boost has the same walks as its standard move.
                search = partial(routes, situation, unit, allowance, gait)
                more = situation.remembered(("walks", unit.id, allowance), search)
            else:
                safe = {spot for spot, way in found.items() if not way.route.risky}
                more = routes(situation, unit, allowance, gait, needless=safe)
            for spot, route in more.items():
                if spot not in found or (found[spot].route.risky and not route.risky):
                    found[spot] = Way(gait, route)
    return found


def _others(situation: Situation, unit: Unit) -> list[str]:
    return [other.id for other in situation.field.present() if other is not unit]


def ready_weapons(situation: Situation, unit: Unit, kind: ShotKind) -> list[Fitted]:
    """Those that lack only a target."""
    armed = [fitted for fitted in situation.working(unit) if fitted.item.weapon]
    if kind is act.Fight:  # A Sidearm costs less than the pilot's other weapons.
        armed = [fitted for fitted in armed if _can_pay(situation, unit, kind(weapon=fitted.slot))]
    elif armed and not _can_pay(situation, unit, kind(weapon=armed[0].slot)):
        return []
    return [
        fitted
        for fitted in armed
        if action_table.passes(require_weapon, situation, unit, kind(weapon=fitted.slot))
    ]


def shots_with(
    situation: Situation, unit: Unit, kind: ShotKind, weapons: Sequence[Fitted]
) -> Iterator[act.UnitAction]:
    """`weapons` are ready ones. The more of them there are, the fewer shots each has listed."""
    for fitted in weapons:
        for shot in listed_shots(situation, unit, fitted, victims_per_weapon(situation, len(weapons))):
            yield kind(weapon=shot.weapon, target=shot.target, hex=shot.hex)


def _can_pay(situation: Situation, unit: Unit, action: act.UnitAction) -> bool:
    """From the turn's actions or, when a prepared action is set off, with that."""
    return action_table.passes(
        reactions.require_held if situation.field.prompt else action_table.require_able,
        situation,
        unit,
        action,
    )


def _shots(kind: ShotKind) -> Candidates:
    def candidates(situation: Situation, unit: Unit) -> Iterator[act.UnitAction]:
        turn = situation.field.turn
        if kind is act.Fire and not (turn and turn.follow):
            return
        ready = situation.remembered(("ready", unit.id, kind), lambda: ready_weapons(situation, unit, kind))
        yield from shots_with(situation, unit, kind, best_weapons(situation, unit, ready))

    return candidates


def _aimed(make: Callable[..., act.UnitAction], *variations: Mapping[str, object]) -> Candidates:
    return lambda situation, unit: (
        make(target=target, **fields) for fields in variations or [{}] for target in _others(situation, unit)
    )


def _adjacent(make: Callable[..., act.UnitAction], *variations: Mapping[str, object]) -> Candidates:
    def candidates(situation: Situation, unit: Unit) -> Iterator[act.UnitAction]:
        ring = beside(unit.spaces)
        near = [o.id for o in situation.field.present() if o is not unit and not ring.isdisjoint(o.spaces)]
        return (make(target=target, **fields) for fields in variations or [{}] for target in near)

    return candidates


def _only(*actions: act.UnitAction) -> Candidates:
    return lambda situation, unit: actions


def _activations(situation: Situation, unit: Unit) -> Iterator[act.Activate]:
    """A mech can have hundreds of uses. Past the first few, each is listed with one target only."""
    for number, first in enumerate(usable_gear(situation, unit)):
        yield from uses_of(situation, unit, first) if number < MOST_AIMED_USES else [first]


def usable_gear(situation: Situation, unit: Unit) -> Iterator[act.Activate]:
    """One legal action for each use that has any."""
    aims: dict[object, act.Activate | None] = {}
    for slot, _, item in situation.working(unit):
        for number, use in enumerate(item.uses):
            bare = act.Activate(gear=slot, use=number)
            if _can_pay(situation, unit, bare) and action_table.passes(
                systems.require_use, situation, unit, bare
            ):
                # Where a use can be aimed depends on its effect alone, and is the same for all tech attacks.
                key = fx.Hack if isinstance(use.effect, fx.Hack) else use.effect
                if key not in aims:
                    aims[key] = next(uses_of(situation, unit, bare), None)
                if found := aims[key]:
                    yield act.Activate(gear=slot, use=number, target=found.target, hex=found.hex)


def uses_of(situation: Situation, unit: Unit, use: act.Activate) -> Iterator[act.Activate]:
    """One use that can be paid for, aimed at each place where it is legal."""
    make, effect = (
        partial(act.Activate, gear=use.gear, use=use.use),
        systems.use_of(situation, unit, use).effect,
    )
    aimed: Iterable[act.Activate] = [make()]
    if isinstance(effect, fx.ProjectShield | fx.Hack | fx.Mend):
        aimed = (make(target=target) for target in _others(situation, unit))
    elif isinstance(effect, fx.Grenade):
        friends = [friend.at for friend in situation.field.characters(unit.side)] if effect.smoke else []
        aimed = (make(hex=spot) for spot in dict.fromkeys([*friends, *centres(situation, unit)]))
    elif isinstance(effect, fx.LayMine | fx.DeployCover | fx.DeployTurret | fx.Teleport):
        radius = effect.range if isinstance(effect, fx.Teleport) else 1
        aimed = (make(hex=spot) for spot in space.around(unit, radius))
    return (
        action for action in aimed if action_table.passes(systems.check_activate, situation, unit, action)
    )


def _stabilizings(situation: Situation, unit: Unit) -> Iterator[act.Stabilize]:
    for main in ("cool", "repair"):
        yield act.Stabilize(main=main)
        if unit.burn:
            yield act.Stabilize(main=main, also="burn")
        for patient in situation.field.characters(unit.side):
            for status in clearable(patient):
                yield act.Stabilize(main=main, also="clear", clear=status, ally=patient.id)


def _exits(make: Callable[..., act.UnitAction], radius: int) -> Candidates:
    return lambda situation, unit: (
        make(hex=spot) for spot in space.around(situation.unit(unit.aboard or unit.id), radius)
    )


_HALVES: tuple[dict[str, object], ...] = ({}, {"full": True})
KINDS: dict[str, Candidates] = {
    "move": _only(),
    "boost": _only(),
    "stand": _only(act.Stand()),
    "skirmish": _shots(act.Skirmish),
    "barrage": _shots(act.Barrage),
    "fire": _shots(act.Fire),
    "fight": _shots(act.Fight),
    "survey": _only(act.Survey()),
    "avert": _only(act.Avert()),
    "boot_up": _only(act.BootUp()),
    "escape": _only(act.Escape()),
    "buck": _only(act.Buck()),
    "reload": _only(act.Reload()),
    "lock_on": _aimed(act.LockOn, *_HALVES),
    "invade": _aimed(act.Invade, *_HALVES),
    "activate": _activations,
    "stabilize": _stabilizings,
    "scan": _aimed(act.Scan, *_HALVES),
    "bolster": _aimed(act.Bolster, *_HALVES),
    "ram": _adjacent(act.Ram, {}, {"push": False}),
    "grapple": _adjacent(act.Grapple),
    "release": _only(act.Release()),
    "improvise": _adjacent(act.Improvise),
    "hide": _only(act.Hide()),
    "search": _aimed(act.Search),
    "skill_check": lambda situation, _: (
        act.SkillCheck(challenge=n) for n in range(len(situation.field.fight.challenges))
    ),
    "disarm": lambda situation, _: (act.Disarm(hex=mine.hex) for mine in situation.field.mines),
    "disengage": _only(act.Disengage()),
    "prepare": _only(
        *(act.Prepare(action=name, trigger=when) for name in get_args(act.Preparable) for when in Trigger)
    ),
    "overcharge": _only(act.Overcharge()),
    "jockey": _aimed(act.Jockey, *({"stunt": stunt} for stunt in ("distract", "shred", "damage"))),
    "mount": _aimed(act.Mount),
    "dismount": _exits(act.Dismount, 1),
    "eject": _exits(act.Eject, EJECT_RANGE),
    "shut_down": _only(act.ShutDown()),
    "self_destruct": _only(*(act.SelfDestruct(turns=turns) for turns in (1, 2, 3))),
}
"""In the order in which a menu lists them."""
