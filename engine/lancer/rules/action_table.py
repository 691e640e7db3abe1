"""The table of actions: what each costs, who can take it, what refuses it and what it does."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.core.contract import IllegalAction
from engine.core.frozen import replace
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import Hook
from engine.lancer.abilities.paying import use_up
from engine.lancer.agenda import Notice
from engine.lancer.content.abilities.modifiers import Ban
from engine.lancer.content.abilities.steps import Extra
from engine.lancer.play import Play
from engine.lancer.rules import (
    brawling,
    cascade,
    movement,
    pilots,
    reactor,
    skill_checks,
    stealth,
    systems,
    tech,
    weapons,
)
from engine.lancer.rules.action_costs import Price, is_free, pay, require_affordable
from engine.lancer.rules.shaping import attack_with, chosen_variants
from engine.lancer.rules.statuses import clear, forbid
from engine.lancer.situation import Situation
from engine.lancer.state import FollowUp, Turn
from engine.lancer.units import Prepared, Unit
from engine.lancer.values import field_of
from engine.lancer.vocabulary import Cost, Kind, Status, Trigger

MECH, PILOT = (Kind.MECH,), (Kind.PILOT,)
MACHINES, PLAYERS, ANYONE = (Kind.MECH, Kind.NPC), (Kind.MECH, Kind.PILOT), (Kind.MECH, Kind.NPC, Kind.PILOT)
_WHILE_STUNNED = (act.Mount, act.Dismount, act.Eject, act.BootUp)
MOST_TAKEN = 16
"""A written effect could start itself afresh, with a new free action each time."""
_BANS: dict[str, tuple[Ban, ...]] = {
    ban: (ban,) for ban in ("boost", "skirmish", "barrage", "hide", "overcharge", "stabilize", "activate")
}
_WHO = {Kind.MECH: "A mech", Kind.NPC: "An enemy", Kind.PILOT: "A pilot on foot"}


class Rule(NamedTuple):
    cost: Cost
    who: tuple[Kind, ...]
    check: Callable[[Situation, Unit, Any], object] | None
    perform: Callable[[Play, Unit, Any], None]


def _check_prepare(situation: Situation, unit: Unit, action: act.Prepare) -> None:
    if unit.kind not in rule_named(action.action).who:
        raise IllegalAction(f"{_WHO[unit.kind]} cannot take that action, and so cannot prepare it.")
    if action.action == "reload":
        weapons.require_reload_action(situation, unit)
    if action.who is not None and (
        situation.unit(action.who) is unit or not situation.unit(action.who).is_present
    ):
        raise IllegalAction("The trigger has to be something that another character in the fight does.")


def _prepare(play: Play, unit: Unit, action: act.Prepare) -> None:
    unit.prepared = Prepared(
        action=action.action, trigger=action.trigger, who=action.who, steady=play.turn.steady
    )
    play.tell(
        ev.Did(unit=unit.id, deed=action.type, target=action.who, detail=f"{action.action} {action.trigger}")
    )


_TECH = Rule(Cost.QUICK, MACHINES, tech.check_tech, tech.use_tech)
RULES: dict[type[act.UnitAction], Rule] = {
    act.Move: Rule(Cost.MOVE, ANYONE, movement.check_move, movement.move),
    act.Stand: Rule(Cost.MOVE, ANYONE, movement.check_stand, movement.stand),
    act.Boost: Rule(Cost.QUICK, ANYONE, movement.check_move, movement.move),
    act.Disengage: Rule(Cost.FULL, ANYONE, None, movement.disengage),
    act.Skirmish: Rule(Cost.QUICK, MACHINES, weapons.check_shot, weapons.shoot),
    act.Barrage: Rule(Cost.FULL, MACHINES, weapons.check_shot, weapons.shoot),
    act.Fire: Rule(Cost.FREE, MACHINES, weapons.check_shot, weapons.shoot),
    act.Fight: Rule(Cost.FULL, PILOT, weapons.check_shot, weapons.shoot),
    act.Reload: Rule(Cost.QUICK, ANYONE, weapons.check_reload, weapons.reload),
    act.Ram: Rule(Cost.QUICK, MACHINES, brawling.check_brawl, brawling.brawl),
    act.Grapple: Rule(Cost.QUICK, MACHINES, brawling.check_brawl, brawling.brawl),
    act.Improvise: Rule(Cost.FULL, MACHINES, brawling.check_brawl, brawling.brawl),
    act.Release: Rule(Cost.FREE, MACHINES, brawling.check_release, brawling.release),
    act.Escape: Rule(Cost.QUICK, ANYONE, brawling.check_escape, brawling.escape),
    act.Bolster: _TECH,
    act.Scan: _TECH,
    act.LockOn: _TECH,
    act.Invade: _TECH,
    act.Hide: Rule(Cost.QUICK, ANYONE, stealth.check_hide, stealth.hide),
    act.Search: Rule(Cost.QUICK, ANYONE, stealth.check_search, stealth.search),
    act.Prepare: Rule(Cost.QUICK, ANYONE, _check_prepare, _prepare),
    act.Activate: Rule(Cost.QUICK, ANYONE, systems.check_activate, systems.activate),
    act.Disarm: Rule(Cost.QUICK, ANYONE, systems.check_disarm, systems.disarm),
    act.SkillCheck: Rule(Cost.FULL, PLAYERS, skill_checks.check_challenge, skill_checks.take_challenge),
    act.Attempt: Rule(Cost.FULL, PLAYERS, skill_checks.check_attempt, skill_checks.attempt),
    act.Survey: Rule(Cost.FULL, PLAYERS, skill_checks.check_survey, skill_checks.survey),
    act.Overcharge: Rule(Cost.FREE, MECH, None, reactor.overcharge),
    act.Stabilize: Rule(Cost.FULL, MACHINES, reactor.check_stabilize, reactor.stabilize),
    act.ShutDown: Rule(Cost.QUICK, MACHINES, None, reactor.shut_down),
    act.BootUp: Rule(Cost.FULL, MACHINES, reactor.check_boot_up, reactor.boot_up),
    act.SelfDestruct: Rule(Cost.QUICK, MECH, None, reactor.self_destruct),
    act.Avert: Rule(Cost.FULL, MACHINES, reactor.check_avert, reactor.avert),
    act.Mount: Rule(Cost.FULL, PILOT, pilots.check_mount, pilots.mount),
    act.Dismount: Rule(Cost.FULL, PLAYERS, pilots.check_exit, pilots.exit_mech),
    act.Eject: Rule(Cost.QUICK, MECH, pilots.check_exit, pilots.exit_mech),
    act.Jockey: Rule(Cost.FULL, PILOT, pilots.check_jockey, pilots.jockey),
    act.Buck: Rule(Cost.FULL, MACHINES, pilots.check_buck, pilots.buck),
}
_ALL_BANS: dict[type[act.UnitAction], tuple[Ban, ...]] = {
    kind: () if rule.cost is Cost.MOVE else ("act", *_BANS.get(kind.model_fields["type"].default, ()))
    for kind, rule in RULES.items()
}
_BY_NAME = {kind.model_fields["type"].default: rule for kind, rule in RULES.items()}


def rule_named(name: str) -> Rule:
    return _BY_NAME[name]


def listed_price(situation: Situation, unit: Unit, action: act.UnitAction) -> Price:
    """Before anything that the turn so far has made free."""
    match action:
        case act.Activate():
            return _activation_price(systems.hook_of(situation, unit, action), action)
        case act.Fight() if situation.in_slot(unit, action.weapon).item.tags.sidearm:
            return Price(Cost.QUICK, action.type)
        case act.Tech() if action.full:
            return Price(Cost.FULL)
        case act.Prepare():
            return Price(Cost.QUICK, action.action)
        case act.Move() | act.Release() | act.Fire():
            return Price(RULES[type(action)].cost)
    return Price(RULES[type(action)].cost, action.type)


def _activation_price(hook: Hook, action: act.Activate) -> Price:
    """An item is activated once a turn, though its protocols, free and manual actions are each their own."""
    ability, cost = hook.ability, hook.ability.action
    assert cost
    if action.full and cost is Cost.QUICK:
        return Price(Cost.FULL)
    if ability.counts_as:
        return Price(cost, ability.counts_as)
    holder = f"activate {action.gear}" if action.effect is None else f"effect {action.effect}"
    if cost is Cost.FREE and ability.limit:
        return Price(cost)
    is_its_own = ability.manual or ability.tech or cost in (Cost.FREE, Cost.PROTOCOL)
    return Price(cost, f"{holder} {action.use}" if is_its_own else holder)


def is_quick_tech(situation: Situation, unit: Unit, action: act.UnitAction) -> bool:
    """It can be half of a Full Tech."""
    if isinstance(action, act.Activate):
        ability = systems.hook_of(situation, unit, action).ability
        return systems.is_tech(ability) and ability.action is Cost.QUICK
    return isinstance(action, act.Tech)


def facts_of(situation: Situation, unit: Unit, action: act.UnitAction) -> Facts:
    attack = None
    if isinstance(action, act.Shot) and situation.in_slot(unit, action.weapon).item.weapon:
        attack = attack_with(situation, unit, action.weapon, action.using)
    about = _about(situation, unit, action)
    return Facts(unit.id, field_of(action, "target") or unit.id, about, attack, field_of(action, "hex"))


def _about(situation: Situation, unit: Unit, action: act.UnitAction) -> tuple[str, ...]:
    if isinstance(action, act.Stabilize):
        return action.type, action.main
    if not isinstance(action, act.Activate):
        return (action.type, "tech") if isinstance(action, act.Tech) else (action.type,)
    hook = systems.hook_of(situation, unit, action)
    is_core = (
        not hook.source.active and hook.ability.spends != 0 and situation.in_slot(unit, action.gear).item.core
    )
    item = situation.field.item(hook.source.item)
    about = (*systems.about(hook), *systems.threats(hook.ability), *["core power"] * is_core, item.slot)
    about += ("deployable",) * item.is_deployable
    return about + ("nhp",) * (item.tags.is_nhp and not hook.source.active)


def making_free(situation: Situation, unit: Unit, turn: Turn, action: act.UnitAction) -> Hook | None:
    """The ability that makes it a free action."""
    variants = chosen_variants(situation, unit, action.using) if isinstance(action, act.Shot) else []
    hooks = variants + situation.hooks.of(unit.id, "free")
    if turn.braced or not hooks:
        return None
    about = set(_about(situation, unit, action))
    if all(about.isdisjoint(hook.ability.free) for hook in hooks):
        return None
    found = variants + situation.answers(unit, "free", facts_of(situation, unit, action))
    return next((hook for hook in found if not about.isdisjoint(hook.ability.free)), None)


def price_of(situation: Situation, unit: Unit, turn: Turn, action: act.UnitAction) -> Price | None:
    """None for the second half of an action that is already paid for."""
    if isinstance(action, act.Fire):
        return None
    if turn.follow and turn.follow.second_tech and is_quick_tech(situation, unit, action):
        return None
    if not field_of(action, "full") and making_free(situation, unit, turn, action):
        return Price(Cost.FREE)
    return listed_price(situation, unit, action)


def require_allowed(situation: Situation, unit: Unit, action: act.UnitAction) -> None:
    """By any ability that forbids actions."""
    bans = _ALL_BANS[type(action)]
    if isinstance(action, act.Activate):
        bans += _BANS.get(systems.hook_of(situation, unit, action).ability.counts_as, ())
    if isinstance(action, act.Hide) and stealth.always_hides(situation, unit):
        hooks = situation.answers(unit, "cannot hide", facts_of(situation, unit, action))
        if all(situation.unit(hook.source.you).side is not unit.side for hook in hooks):
            bans = ("act",)
    for ban in bans:
        if situation.hooks.of(unit.id, f"cannot {ban}"):
            situation.forbid(unit, ban, facts_of(situation, unit, action))


def _ignores_a_stun(situation: Situation, unit: Unit, action: act.UnitAction) -> bool:
    return isinstance(action, _WHILE_STUNNED) or bool(
        situation.hooks.of(unit.id, "can act while stunned")
        and situation.can(unit, "act while stunned", facts_of(situation, unit, action))
    )


def require_able(situation: Situation, unit: Unit, action: act.UnitAction) -> None:
    """All that an action on its own turn needs, short of its own rule."""
    turn = situation.field.turn
    assert turn
    if unit.kind not in RULES[type(action)].who:
        raise IllegalAction(f"{_WHO[unit.kind]} cannot take that action.")
    if unit.aboard and not isinstance(action, act.Dismount):
        raise IllegalAction("A passenger can only Dismount.")
    if unit.hex is None and not unit.aboard and not isinstance(action, act.Activate):
        raise IllegalAction("You are off the map.")
    if unit.prepared:
        raise IllegalAction("You hold a prepared action, so you cannot move or act unless you drop it.")
    if len(turn.taken) >= MOST_TAKEN and isinstance(action, act.Activate):
        source = systems.hook_of(situation, unit, action).source
        if situation.field.item(source.item).written:
            raise IllegalAction(f"A turn holds at most {MOST_TAKEN} actions, free ones included.")
    if situation.hooks.of(unit.id, "can act regardless") and situation.can(
        unit, "act regardless", facts_of(situation, unit, action)
    ):
        require_affordable(replace(turn, braced=False), listed_price(situation, unit, action))
        return
    if unit.marks and not _ignores_a_stun(situation, unit, action):
        forbid(situation, unit, "do that", Status.SHUT_DOWN, Status.STUNNED)
    if not turn.ai_acts and cascade.is_flown_by_its_ai(situation, unit):
        _require_left_to_the_pilot(situation, unit, action)
    require_allowed(situation, unit, action)
    if price := price_of(situation, unit, turn, action):
        require_affordable(turn, price)


def _require_left_to_the_pilot(situation: Situation, unit: Unit, action: act.UnitAction) -> None:
    if cascade.is_cascading(situation, unit):
        if not isinstance(action, act.ShutDown | act.Eject | act.Dismount):
            raise IllegalAction(
                "Your NHP is in cascade. Shut Down to stop it, or end the turn and let it act."
            )
    elif (
        not isinstance(action, act.Overcharge)
        and listed_price(situation, unit, action).cost is not Cost.PROTOCOL
    ):
        raise IllegalAction("Your NHP has the controls. End the turn to let it act.")


def require_legal(situation: Situation, unit: Unit, action: act.UnitAction) -> None:
    require_able(situation, unit, action)
    if check := RULES[type(action)].check:
        check(situation, unit, action)


def passes(check: Callable[..., object], *arguments: object) -> bool:
    try:
        check(*arguments)
    except IllegalAction:
        return False
    return True


def is_legal(situation: Situation, unit: Unit, action: act.UnitAction) -> bool:
    return passes(require_legal, situation, unit, action)


def take(play: Play, unit: Unit, action: act.UnitAction) -> None:
    """An action on the unit's own turn."""
    if isinstance(action, act.Move | act.Boost):
        require_able(play, unit, action)  # The rest is checked as the move finds its route.
    else:
        require_legal(play, unit, action)
    turn = play.turn
    price, play.field.chain = price_of(play, unit, turn, action), 0
    if isinstance(action, act.Attempt):
        skill_checks.attempt(play, unit, action)
        return
    ends_hidden = isinstance(action, act.Boost) and boost_ends_hidden(play, unit, action)
    if price:
        pay(turn, price)
        giver = making_free(play, unit, turn, action) if price.cost is Cost.FREE else None
        if giver and not giver.ability.variant:
            play.tell(ev.Used(unit=giver.source.you, name=giver.source.name))
            use_up(play, [giver], facts_of(play, unit, action))
    if not isinstance(action, act.Fire):
        is_half = price and field_of(action, "full") and is_quick_tech(play, unit, action)
        turn.follow = FollowUp(second_tech=True) if is_half else None
    is_steady = keeps_steady(play, unit, action)
    perform(play, unit, action, *["follow-up"] * (price is None))
    turn.steady &= is_steady
    # Only once its route is fixed: a Hidden mover is not stopped by those whom it passes.
    if ends_hidden:
        clear(play, unit, Status.HIDDEN)


def boost_ends_hidden(situation: Situation, unit: Unit, action: act.Boost) -> bool:
    """Asked before it is paid for. A prepared one is never free."""
    field = situation.field
    if field.prompt or field.turn is None or not field.rules.free_boost_keeps_hidden:
        return True
    price = price_of(situation, unit, field.turn, action)
    return not (price and is_free(field.turn, price))


def perform(play: Play, unit: Unit, action: act.UnitAction, *about: str) -> None:
    facts = facts_of(play, unit, action)
    facts = replace(facts, about=(*facts.about, *about))
    RULES[type(action)].perform(play, unit, action)
    unit.note(action.type, *["acted"] * (not isinstance(action, act.Move | act.Stand | act.Boost | act.Hide)))
    play.announce_later("acted", facts)
    slips_away = isinstance(action, act.Boost) and movement.is_disengaged(play, unit)
    if not isinstance(action, act.Move) and not slips_away:
        play.then(Notice(unit=unit.id, trigger=Trigger.ACTS))


def keeps_steady(situation: Situation, unit: Unit, action: act.UnitAction) -> bool:
    """Ordnance may follow a protocol, or whatever only grants the action that fires it."""
    if isinstance(action, act.Activate):
        ability = systems.hook_of(situation, unit, action).ability
        only_grants = bool(ability.do) and all(isinstance(step, Extra) for step in ability.do)
        return ability.action is Cost.PROTOCOL or only_grants
    return isinstance(action, act.Overcharge | act.Stand)
