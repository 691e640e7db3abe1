"""The legal actions, by kind. Hexes that only matter beside a unit are offered only there.

Of very many shots, only the likeliest are listed: see `targeting`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import get_args

from engine.core.choices import Choice, Menu
from engine.lancer import actions as act
from engine.lancer.affording import is_beyond_the_turn
from engine.lancer.destinations import destinations, reach, step_to
from engine.lancer.gear_choices import activations, uses_of
from engine.lancer.rules import action_table, reactions, space, structure, systems
from engine.lancer.rules.pilots import EJECT_RANGE
from engine.lancer.rules.reactor import clearable
from engine.lancer.rules.repair import check_repair
from engine.lancer.rules.turns import waiting
from engine.lancer.shot_choices import ShotKind, ready_weapons, shots_with
from engine.lancer.situation import Situation, View
from engine.lancer.state import Prompt, Question
from engine.lancer.targeting import best_weapons, listed_shots, victims_per_weapon
from engine.lancer.units import Unit, beside
from engine.lancer.values import field_of
from engine.lancer.vocabulary import Cost, Trigger, UnitId

Candidates = Callable[[Situation, Unit], Iterable[act.UnitAction]]
"""With any of these, one weapon may cost less than another, or be barred where another is not."""
_PRICED_APART = ("activate", "prepare")
_SHOTS = ("skirmish", "barrage", "fire", "fight")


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
            return [*repairs(situation, unit), *activations(situation, unit), act.Ready()]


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
    if unit.hex is None and not unit.aboard and kind != "activate":
        return
    if is_beyond_the_turn(situation, unit, kind):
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
        # A rule's own check is the quicker to refuse an action with no target, such as standing up.
        is_aimed = isinstance(action, act.Aimed) or field_of(action, "hex")
        if not (is_aimed or _passes_its_check(rule, situation, unit, action)):
            continue
        if is_full not in affordable:
            affordable[is_full] = action_table.passes(action_table.require_able, situation, unit, action)
        if not affordable[is_full]:
            return
        if not is_aimed or _passes_its_check(rule, situation, unit, action):
            yield action


def _passes_its_check(
    rule: action_table.Rule, situation: Situation, unit: Unit, action: act.UnitAction
) -> bool:
    return rule.check is None or action_table.passes(rule.check, situation, unit, action)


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


def _others(situation: Situation, unit: Unit) -> list[str]:
    return [other.id for other in situation.field.present() if other is not unit]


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
        found = (action for action in KINDS[kind](situation, unit) if not field_of(action, "full"))
    for action in found if unit.kind in rule.who else ():
        is_checked = kind == "boost" or _passes_its_check(rule, situation, unit, action)
        if is_checked and action_table.passes(action_table.require_allowed, situation, unit, action):
            yield action


def _shots(kind: ShotKind) -> Candidates:
    def candidates(situation: Situation, unit: Unit) -> Iterator[act.UnitAction]:
        turn = situation.field.turn
        if kind is act.Fire and not (turn and turn.follow):
            return
        ready = situation.remembered(("ready", unit.id, kind), lambda: ready_weapons(situation, unit, kind))
        yield from shots_with(situation, unit, kind, best_weapons(situation, unit, ready))

    return candidates


def _aimed(make: Callable[..., act.UnitAction], *variations: Mapping[str, object]) -> Candidates:
    @lru_cache(maxsize=64)
    def made(variation: int, target: UnitId) -> act.UnitAction:
        return make(target=target, **(variations[variation] if variations else {}))

    return lambda situation, unit: (
        made(number, target) for number in range(len(variations) or 1) for target in _others(situation, unit)
    )


def _adjacent(make: Callable[..., act.UnitAction], *variations: Mapping[str, object]) -> Candidates:
    def candidates(situation: Situation, unit: Unit) -> Iterator[act.UnitAction]:
        ring = beside(unit.spaces)
        near = [o.id for o in situation.field.present() if o is not unit and not ring.isdisjoint(o.spaces)]
        return (make(target=target, **fields) for fields in variations or [{}] for target in near)

    return candidates


def _grapples(situation: Situation, unit: Unit) -> Iterable[act.UnitAction]:
    return (_FAR_GRAPPLES if situation.added(unit, "grapple range") else _GRAPPLES)(situation, unit)


def _only(*actions: act.UnitAction) -> Candidates:
    return lambda situation, unit: actions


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


_GRAPPLES, _FAR_GRAPPLES = _adjacent(act.Grapple), _aimed(act.Grapple)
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
    "activate": activations,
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
