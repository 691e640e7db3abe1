"""A menu's entry, and the odds that it gives for an attack, a save or an area."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.screens.lancer.by_hand import words as by_hand
from bot.screens.lancer.labels import damage, label
from bot.screens.text import clip, joined, listed, percent
from engine.lancer import actions as act
from engine.lancer.abilities.effect_steps import area_of
from engine.lancer.abilities.facts import Style
from engine.lancer.abilities.scope import Scope
from engine.lancer.abilities.unit_steps import aimed_at, fail_chance
from engine.lancer.abilities.weapon_choice import volley_of
from engine.lancer.computer import worth
from engine.lancer.content.abilities import steps as do
from engine.lancer.content.abilities.conditions import UnitTest
from engine.lancer.rules.aiming import Odds, Volley, volley_odds
from engine.lancer.rules.damage_dice import portions
from engine.lancer.rules.shaping import on_a_hit
from engine.lancer.situation import View
from engine.lancer.units import Unit
from engine.lancer.values import field_of
from engine.lancer.vocabulary import UnitId

_ROOM_FOR_NAMES = 70
"""What a label has left, after the kind of attack and its chance."""
_OF_THE_ROLL = {"accuracy", "edge", "roll", "ignores", "cover"}
"""Modifiers that leave the damage alone, so that a plain weapon costs no more work."""
_BOOKKEEPING = do.Count | do.GearStep | do.Signal | do.End
_SWEEPING = do.DamageStep | do.Inflict | do.Clear | do.Apply | do.Push | do.Restore | do.Scan


class MenuEntry(NamedTuple):
    action: act.Action
    label: str
    detail: str = ""
    worth: float = 0
    """Below 0 it does more harm than good, so a menu leaves it to the slash commands."""
    effect: object = None
    """Of several with the same effect, a menu shows only the best."""
    warnings: tuple[str, ...] = ()
    """What it costs that its name does not say. The detail starts with them."""
    chances: tuple[tuple[UnitId, float], ...] = ()


def with_odds(
    view: View, unit: Unit, start: MenuEntry, volley: Volley, odds: Mapping[UnitId, Odds], text: str = ""
) -> MenuEntry:
    """`text` matters more than the target's HP and the causes, and a long line is cut."""
    field = view.field
    foes = [target for target in volley.targets if target.side is not unit.side and not target.is_terrain]
    friends = [label(field, target.id) for target in volley.targets if worth.target_value(unit, target) < 0]
    targets = foes or volley.targets
    if not targets:
        return start._replace(label=f"{start.label} → nobody", worth=-1)
    first, best = targets[0], odds[targets[0].id]
    others = [joined(label(field, t.id), percent(odds[t.id].chance)) for t in targets[1:]]
    causes = [f"{by_hand.cause(cause)} {amount:+}" for cause, amount in best.modifiers.items()]
    armor = f", armor {first.stats.armor}" if first.stats.armor else ""
    # Where two long names would push the chance off the end, the token stands for its unit.
    whom = label(field, first.id)
    is_long = len(start.label) + len(whom) > _ROOM_FOR_NAMES
    hit = joined(first.id if is_long else whom, percent(best.chance))
    return start._replace(
        label=f"{clip(start.label, _ROOM_FOR_NAMES)} → {hit}"
        + (f", and {len(others)} more" if others else ""),
        detail=joined(
            whom if is_long else "",
            start.detail,
            "thrown" if volley.attack.style is Style.THROWN else "",
            "" if others or text else f"it has {first.hp} HP{armor}",
            ", ".join(others),
            text,
            "" if others else ", ".join(causes),
        ),
        worth=best.chance if foes else -1,
        warnings=(f"also {listed(friends)}",) if friends else (),
        chances=tuple((foe.id, odds[foe.id].chance) for foe in foes),
    )


def damage_of(view: View, unit: Unit, volley: Volley) -> str:
    """What a hit on its first enemy deals, with any bonus damage by its source."""
    target = next((each for each in volley.targets if each.side is not unit.side), None)
    hooks, attack = view.hooks, volley.attack
    modifiers = [hook.ability.attacks for hook in hooks.of(unit.id, "attacks")]
    modifiers += [hook.ability.defence for hook in hooks.of(target.id, "defence")] if target else []
    if not attack.changes and all(each and each.model_fields_set <= _OF_THE_ROLL for each in modifiers):
        return damage(attack.weapon)
    attack = on_a_hit(view, unit, attack, target)
    halved = "half of " * (len(volley.targets) > 1)
    said = " + ".join(
        f"{halved}{part.amount} ({by_hand.cause(source)})" if source else f"{part.amount} {part.kind}"
        for part, source in portions(view, unit, attack, target)
    )
    return f"{said}, halved" if said and any(each.changes.half for each in attack.changes) else said


def with_outlook(
    view: View, start: MenuEntry, scope: Scope, steps: Sequence[do.Step], text: str, named: Unit | None
) -> MenuEntry:
    """With whom an ability's first step reaches, and its odds. `named` is the unit that it is aimed at.

    Later steps get no odds, because the earlier ones may change them.
    """
    step = _first(scope, steps)
    if isinstance(step, do.AttackStep) and (volley := volley_of(scope, step)):
        by = scope.unit(step.by) or scope.you
        weapon = volley.attack.name if volley.attack.name != scope.source.name else ""
        armed = start._replace(detail=joined(start.detail, weapon, damage_of(view, by, volley)))
        found = with_odds(view, by, armed, volley, volley_odds(view, by, volley), text)
        effect = (scope.source.key, scope.source.active, start.label.partition(" at ")[0], *found.chances)
        return found._replace(effect=effect if volley.attack.weapon.area else None)
    aimed = start._replace(label=f"{start.label} → {label(view.field, named.id)}") if named else start
    victims = _reached(scope, step)
    if victims is None:
        return aimed._replace(detail=joined(start.detail, text))
    save = (
        step if isinstance(step, do.Save) else _first(scope, step.do) if isinstance(step, do.Each) else None
    )
    is_each_saving = isinstance(save, do.Save) and (save is step or save.to == "target")
    fails = {
        each.id: fail_chance(scope._replace(facts=aimed_at(scope.facts, each)), save, each)
        for each in victims
        if is_each_saving and isinstance(save, do.Save)
    }
    harmed = [each for each in victims if _harms(step, each)]
    own = [each for each in harmed if worth.target_value(scope.you, each) < 0]
    aimed = aimed._replace(
        warnings=("catches your own side",) * bool(own),
        worth=-1 if own and len(own) == len(harmed) else 0,
        chances=tuple((each.id, fails[each.id]) for each in victims if each.id in fails and each not in own),
    )
    if isinstance(save, do.Save) and fails and len(victims) == 1 and isinstance(step, do.Save | do.Each):
        (victim,) = victims
        if not _is_an_area(step):
            whom = "" if victim is named else f" → {label(view.field, victim.id)}"
            odds = f"{percent(fails[victim.id])} to fail {save.skill.title()}"
            return aimed._replace(label=joined(aimed.label + whom, odds), detail=joined(start.detail, text))
    return aimed._replace(
        detail=joined(start.detail, _covers(view, victims, fails), text),
        effect=(scope.source.key, scope.source.active, *(each.id for each in victims))
        if scope.facts.hex and not named and not isinstance(step, do.Create)
        else None,
    )


def _first(scope: Scope, steps: Sequence[do.Step]) -> do.Step | None:
    for step in steps:
        if isinstance(step, do.If):
            if inner := _first(scope, step.then if scope.holds(step.when) else step.otherwise):
                return inner
        elif not isinstance(step, _BOOKKEEPING):
            return step
    return None


def _is_an_area(step: do.Save | do.Each) -> bool:
    return isinstance(step.to if isinstance(step, do.Save) else step.of, UnitTest)


def _reached(scope: Scope, step: do.Step | None) -> list[Unit] | None:
    """None for a step that neither forces a save nor reaches over an area."""
    if isinstance(step, do.Save) or (isinstance(step, _SWEEPING) and isinstance(step.to, UnitTest)):
        return _without_walls(scope.select(step.to))
    if isinstance(step, do.Each) and not step.nearest:
        return _without_walls(scope.select(step.of))
    if isinstance(step, do.Create) and step.size:
        hexes = set(area_of(scope, step))
        return [unit for unit in scope.situation.field.present() if not hexes.isdisjoint(unit.spaces)]
    return None


def _without_walls(units: list[Unit]) -> list[Unit]:
    """They would crowd out those who matter."""
    return [unit for unit in units if not unit.is_terrain] or units


def _harms(step: do.Step | None, unit: Unit) -> bool:
    if isinstance(step, do.Each):
        return any(_harms(inner, unit) for inner in step.do if field_of(inner, "to") == "target")
    if isinstance(step, do.Inflict):
        return worth.status_value(unit, step.statuses) > 0
    return isinstance(step, do.Save | do.DamageStep) and step.to != "you"


def _covers(view: View, victims: Sequence[Unit], fails: Mapping[UnitId, float]) -> str:
    names = [label(view.field, each.id) for each in victims]
    if fails:
        odds = [percent(fails[each.id]) for each in victims]
        odds[0] += " to fail"
        names = [f"{name} ({chance})" for name, chance in zip(names, odds, strict=True)]
    return f"Covers {listed(names) or 'nobody'}"
