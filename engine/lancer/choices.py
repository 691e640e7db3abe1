"""The legal actions, by kind. Hexes that only matter beside a unit are offered only there.

Of very many shots, only the likeliest are listed: see `targeting`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple, get_args

from engine.core.choices import Choice, Menu
from engine.core.contract import IllegalAction
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer.abilities.aims import every_aim
from engine.lancer.abilities.hooks import VARIANT
from engine.lancer.content.abilities.steps import AttackStep
from engine.lancer.rules import action_table, movement, reactions, space, structure, systems
from engine.lancer.rules.pilots import EJECT_RANGE
from engine.lancer.rules.reactor import clearable
from engine.lancer.rules.repair import check_repair
from engine.lancer.rules.routes import Route, routes
from engine.lancer.rules.shaping import armament, variants_of
from engine.lancer.rules.turns import waiting
from engine.lancer.rules.weapons import require_weapon
from engine.lancer.situation import Fitted, Situation, View
from engine.lancer.state import Prompt, Question
from engine.lancer.targeting import best_weapons, listed_shots, victims_per_weapon
from engine.lancer.units import Unit, beside
from engine.lancer.vocabulary import Cost, Gait, Side, Trigger

Candidates = Callable[[Situation, Unit], Iterable[act.UnitAction]]
ShotKind = type[act.Skirmish | act.Barrage | act.Fire | act.Fight]
MOST_AIMED_USES = 16
MOST_VARIANTS = 9
_UNALIKE = (VARIANT, "free", "cannot act", "cannot skirmish", "cannot barrage")
"""With any of these, one weapon may cost less than another, or be barred where another is not."""
_PRICED_APART = ("activate", "prepare")
_GROUNDED, _ALOFT = (Gait.TELEPORT, Gait.WALK, Gait.JUMP, Gait.FLY), (Gait.TELEPORT, Gait.FLY, Gait.WALK)
_SHOTS = ("skirmish", "barrage", "fire", "fight")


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
        case Question.ABILITY:
            assert prompt.asking
            options = [act.Choose(option=number) for number in range(len(prompt.asking.options))]
            return [*options, *[act.Decline()] * prompt.asking.may_decline]
        case Question.TRAUMA:
            return [
                act.Sacrifice(gear=slot) for slot in structure.sacrifices(situation, unit, prompt.weapons)
            ]
        case Question.RULING:
            return [*(act.Allow(accuracy=accuracy) for accuracy in (0, 1, -1)), act.Decline()]
        case Question.VERDICT:
            return [act.Allow(), act.Decline()]
        case Question.REST:
            return [*repairs(situation, unit), *_activations(situation, unit), act.Ready()]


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
        if kind in _SHOTS:  # A shot is only listed once it has been paid for and aimed.
            yield action
            continue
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
    """One way to each hex: on foot, unless a jump or flight alone gets there, or gets there safely.

    Whatever hovers or is in the air already flies, and whatever can teleport does.
    """
    return situation.remembered(("destinations", unit.id, boost), lambda: _ways(situation, unit, boost))


def _ways(situation: Situation, unit: Unit, boost: bool) -> dict[Hex, Way]:
    found: dict[Hex, Way] = {}
    allowance = movement.allowance(situation, unit, boost=boost)
    is_aloft = unit.altitude or situation.can(unit, "hover")
    for gait in _ALOFT if is_aloft else _GROUNDED:
        if action_table.passes(partial(movement.require_mobile, boost=boost), situation, unit, gait):
            if gait is not Gait.FLY and unit.altitude > allowance:
                continue
            if gait is Gait.WALK:
                # Until the unit has moved, a Boost has the same walks as its standard move.
                search = partial(routes, situation, unit, allowance, gait)
                more = situation.remembered(("walks", unit.id, allowance), search)
            else:
                safe = {spot for spot, way in found.items() if not way.route.risky}
                more = routes(situation, unit, allowance, gait, needless=safe)
            for spot, route in more.items():
                if gait is Gait.FLY and movement.default_climb(situation, unit, spot, boost) > allowance:
                    continue
                if spot not in found or (found[spot].route.risky and not route.risky):
                    found[spot] = Way(gait, route)
    return found


def _others(situation: Situation, unit: Unit) -> list[str]:
    return [other.id for other in situation.field.present() if other is not unit]


def ready_weapons(situation: Situation, unit: Unit, kind: ShotKind) -> list[Fitted]:
    """Those that lack only a target, plainly or with some variant."""
    armed = armament(situation, unit)
    is_alike = kind is not act.Fight and not any(situation.hooks.of(unit.id, key) for key in _UNALIKE)
    if is_alike and armed and not _can_pay(situation, unit, kind(weapon=armed[0].slot)):
        return []
    if is_alike:
        return [
            each
            for each in armed
            if action_table.passes(require_weapon, situation, unit, kind(weapon=each.slot))
        ]
    return [each for each in armed if _ready_variants(situation, unit, kind, each.slot)]


def _ready_variants(situation: Situation, unit: Unit, kind: ShotKind, slot: int) -> list[str | None]:
    """None is the plain shot."""
    shots = [kind(weapon=slot, using=using) for using in (None, *variants_of(situation, unit, slot))]
    return [
        shot.using
        for shot in shots[:MOST_VARIANTS]
        if _can_pay(situation, unit, shot) and action_table.passes(require_weapon, situation, unit, shot)
    ]


def shots_with(
    situation: Situation, unit: Unit, kind: ShotKind, weapons: Sequence[Fitted]
) -> Iterator[act.UnitAction]:
    """`weapons` are ready ones. The more of them there are, the fewer shots each has listed."""
    has_variants = bool(situation.hooks.of(unit.id, VARIANT))
    ways = [
        (fitted, using)
        for fitted in weapons
        for using in (_ready_variants(situation, unit, kind, fitted.slot) if has_variants else [None])
    ]
    for fitted, using in ways:
        for shot in listed_shots(
            situation, unit, fitted, max(1, victims_per_weapon(situation, len(ways))), using
        ):
            yield kind(weapon=shot.weapon, target=shot.target, hex=shot.hex, using=using)


def granted(situation: Situation, unit: Unit, kind: str) -> Iterator[act.UnitAction]:
    """Those of one kind that it could take for nothing, on anyone's turn."""
    rule = action_table.rule_named("activate" if kind == "tech system" else kind)
    found: Iterable[act.UnitAction]
    if kind == "tech system":
        gear = (bare for bare, _ in systems.actions_of(situation, unit))
        quick = (bare for bare in gear if action_table.is_quick_tech(situation, unit, bare))
        found = (use for bare in quick for use in uses_of(situation, unit, bare))
    elif kind == "boost":
        found = (
            step_to(situation, unit, w, boost=True)
            for w in destinations(situation, unit, boost=True).values()
        )
    elif kind == "skirmish":
        armed = best_weapons(situation, unit, reactions.watchers(situation, unit))
        aimed = (
            s
            for each in armed
            for s in listed_shots(situation, unit, each, victims_per_weapon(situation, len(armed)))
        )
        found = (act.Skirmish(weapon=shot.weapon, target=shot.target, hex=shot.hex) for shot in aimed)
    elif kind == "activate":
        quick = (bare for bare, h in systems.actions_of(situation, unit) if h.ability.action is Cost.QUICK)
        found = (use for bare in quick for use in uses_of(situation, unit, bare))
    else:
        found = (action for action in KINDS[kind](situation, unit) if not getattr(action, "full", False))
    for action in found if unit.kind in rule.who else ():
        is_checked = (
            kind == "boost" or rule.check is None or action_table.passes(rule.check, situation, unit, action)
        )
        if is_checked and action_table.passes(action_table.require_allowed, situation, unit, action):
            yield action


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


def _grapples(situation: Situation, unit: Unit) -> Iterable[act.UnitAction]:
    return (_aimed if situation.added(unit, "grapple range") else _adjacent)(act.Grapple)(situation, unit)


def _only(*actions: act.UnitAction) -> Candidates:
    return lambda situation, unit: actions


def _activations(situation: Situation, unit: Unit) -> Iterator[act.Activate]:
    """A mech can have hundreds of uses. Past the first few, each is listed with one target only."""
    for number, first in enumerate(usable_gear(situation, unit)):
        yield from uses_of(situation, unit, first) if number < MOST_AIMED_USES else [first]


def usable_gear(situation: Situation, unit: Unit) -> Iterator[act.Activate]:
    """One legal action for each ability that has any."""
    for bare, _ in systems.actions_of(situation, unit):
        is_paid = not situation.field.round or _can_pay(situation, unit, bare)
        if is_paid and (found := next(uses_of(situation, unit, bare), None)):
            yield found


def uses_of(situation: Situation, unit: Unit, use: act.Activate) -> Iterator[act.Activate]:
    """One use that can be paid for, aimed at each place where it is legal."""
    try:
        scope = systems.require_use(situation, unit, use)
    except IllegalAction:
        return
    ability = systems.hook_of(situation, unit, use).ability
    aim, steps = systems.aim_of(ability), systems.steps_of(ability)
    for target, spot in every_aim(scope, aim, steps) if aim else [(None, None)]:
        action = use.model_copy(update={"target": target, "hex": spot})
        needs_more = steps and isinstance(steps[0], AttackStep)
        if not needs_more or action_table.passes(systems.check_activate, situation, unit, action):
            yield action


def full_tech_gear(situation: Situation, unit: Unit) -> Iterator[act.Activate]:
    """Its systems' quick tech actions, each as the first half of a Full Tech."""
    for bare, hook in systems.actions_of(situation, unit):
        half = bare.model_copy(update={"full": True})
        if (
            systems.is_tech(hook.ability)
            and hook.ability.action is Cost.QUICK
            and _can_pay(situation, unit, half)
        ):
            yield from uses_of(situation, unit, half)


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
    "grapple": _grapples,
    "release": _only(act.Release()),
    "improvise": _adjacent(act.Improvise),
    "hide": _only(act.Hide()),
    "search": _aimed(act.Search),
    "skill_check": lambda situation, _: (
        act.SkillCheck(challenge=n) for n in range(len(situation.field.fight.challenges))
    ),
    "disarm": lambda situation, _: (act.Disarm(hex=mine.hexes[0]) for mine in situation.field.mines),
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
