"""Each action as a menu entry: what it is, its chance, and what it costs."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.screens.lancer import costs, labels
from bot.screens.lancer.labels import label
from bot.screens.lancer.surroundings import Surroundings
from bot.screens.text import clip, counted, joined, listed, percent
from engine.lancer import actions as act
from engine.lancer.abilities.facts import Style
from engine.lancer.abilities.scope import Scope
from engine.lancer.abilities.weapon_choice import volley_of
from engine.lancer.computer import worth
from engine.lancer.computer.ability_worth import of_run
from engine.lancer.content.abilities.steps import AttackStep, DamageStep, Save
from engine.lancer.rules import brawling, repair, skill_checks, structure, systems, tech
from engine.lancer.rules.aiming import Odds, Volley, aim, volley_odds
from engine.lancer.rules.reactor import overcharge_heat
from engine.lancer.rules.readiness import unloaded
from engine.lancer.rules.rolls import CHECK_TARGET, chance, skill_accuracy
from engine.lancer.situation import View
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Status, UnitId

PURPOSES = {
    "stand": "Takes your whole move",
    "survey": "Full · Learn whether this is the true zone",
    "avert": "Full · Try to stop the countdown",
    "boot_up": "Full · Power up again",
    "escape": "Quick · Win a Hull contest to break the grapple",
    "buck": "Full · Win a Hull contest to throw off the rider",
    "reload": "Quick · Reload every Loading weapon",
    "lock_on": "Quick · The next attack on it gains +1 Accuracy",
    "invade": "Quick · A tech attack: 2 heat, Impaired and Slowed",
    "stabilize": "Full · Cool or repair, and reload or clear something",
    "scan": "Quick · Learn an enemy's gear and traits",
    "bolster": "Quick · +2 Accuracy on an ally's next check or save",
    "full_tech": "Full · Any two tech options, even the same twice",
    "ram": "Quick · Knock it Prone",
    "grapple": "Quick · Hold it in place",
    "release": "Free · Let go",
    "improvise": "Full · A melee attack that works even when Jammed",
    "hide": "Quick · Nobody can target you until you attack or lose cover",
    "search": "Quick · Systems against Agility, to find it",
    "skill_check": "Full",
    "disarm": "Quick · A Systems check. Failing sets it off",
    "disengage": "Full · Move without Overwatch or being stopped",
    "prepare": "Quick · Hold an action for a trigger. You can do nothing more this turn",
    "jockey": "Full · Ride an enemy mech",
    "mount": "Full · Climb in",
    "dismount": "Full · Climb out and go on foot",
    "eject": "Quick · Fly 6 spaces. The mech stays Impaired",
    "shut_down": "Quick · Clear all heat, but be Stunned until you Boot Up",
    "self_destruct": "Quick · 4d6 to all within 2. Eject first!",
}
_STUNTS = {"distract": "Impaired and Slowed", "shred": "2 heat", "damage": "4 kinetic"}
_MOST = 100
_ROOM_FOR_NAMES = 70
"""What a label has left, after the kind of attack and its chance."""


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


def best_entries(
    view: View, unit: Unit, actions: Iterable[act.Action], enough: int | None = None
) -> list[MenuEntry]:
    """Best first, without the pointless and the repeated. It looks no further once it has `enough`."""
    found: dict[object, MenuEntry] = {}
    for each in (_menu_entry(view, unit, action) for action in actions):
        key = each.effect or each.action
        if each.worth >= 0 and (key not in found or each.worth > found[key].worth):
            found.pop(key, None)  # Equal worths stay in the order of their actions.
            found[key] = each
            if len(found) == enough:
                break
    return [_finished(view, unit, each) for each in sorted(found.values(), key=lambda each: -each.worth)]


def menu_entry(view: View, unit: Unit, action: act.Action) -> MenuEntry:
    return _finished(view, unit, _menu_entry(view, unit, action))


def _finished(view: View, unit: Unit, found: MenuEntry) -> MenuEntry:
    warnings = (*found.warnings, *costs.warnings(view, unit, found.action))
    if not warnings and max(len(found.label), len(found.detail)) <= _MOST:
        return found
    detail = joined(costs.flagged(warnings), found.detail)
    return found._replace(label=clip(found.label, _MOST), detail=clip(detail, _MOST), warnings=warnings)


def _menu_entry(view: View, unit: Unit, action: act.Action) -> MenuEntry:
    if isinstance(action, act.Shot):
        return _shot(view, unit, action)
    field, title = view.field, labels.action_name(action.type)
    plain = MenuEntry(action, title, PURPOSES.get(action.type, ""))
    match action:
        case act.Ram() | act.Grapple() | act.Improvise():
            pushing = ", no push" if isinstance(action, act.Ram) and not action.push else ""
            return _attack(
                view, unit, plain._replace(label=title + pushing), brawling.check_brawl(view, unit, action)
            )
        case act.Invade():
            return _attack(view, unit, plain, Volley(tech.INVASION, [view.unit(action.target)], unit.spaces))
        case act.Activate():
            return _activation(view, unit, action)
        case act.Nominate():
            next_up = view.unit(action.target)
            return MenuEntry(action, label(field, next_up.id), f"{next_up.hp} of {next_up.stats.hp} HP")
        case act.Jockey():
            return plain._replace(label=f"Jockey {label(field, action.target)}: {_STUNTS[action.stunt]}")
        case act.Aimed():
            target = view.unit(action.target)
            friendly = isinstance(action, act.Bolster | act.Mount)
            useless = (target.side is unit.side) != friendly or (
                isinstance(action, act.Scan) and target.scanned
            )
            return plain._replace(label=f"{title} → {label(field, target.id)}", worth=-useless)
        case act.Disarm():
            return plain._replace(label=f"{title} the mine at {action.hex}")
        case act.Boost() | act.Move() | act.Dismount() | act.Eject():
            walker = view.unit(unit.partner) if isinstance(action, act.Eject) else unit
            foes = view.field.characters(unit.side.other)
            away = min((foe.at.distance(action.hex) for foe in foes), default=0)
            position = Surroundings(view, walker, foes)
            return MenuEntry(
                action,
                f"{title} to {action.hex}",
                joined(position.describe(action.hex), plain.detail),
                away + position.cover(action.hex),
            )
        case act.Stabilize():
            return _stabilizing(view, unit, action)
        case act.Prepare():
            return plain._replace(
                label=f"{labels.action_name(action.action)} when an enemy {labels.TRIGGERS[action.trigger]}"
            )
        case act.SelfDestruct():
            return plain._replace(label=f"{title} after {counted(action.turns, 'more turn')}")
        case act.SkillCheck():
            challenge = field.fight.challenges[action.challenge]
            accuracy = skill_accuracy(view, unit, challenge.skill)
            accuracy += skill_checks.challenge_accuracy(view, unit, challenge)
            passing = percent(chance(CHECK_TARGET - unit.stats.skill(challenge.skill), accuracy))
            detail = joined(
                "Full", f"{challenge.skill.title()} check", f"if you pass, {labels.REWARDS[challenge.reward]}"
            )
            return MenuEntry(action, joined(challenge.name, passing), detail)
        case act.Overcharge():
            heat = f"you have {unit.heat} of {unit.stats.heat_cap} heat"
            return MenuEntry(
                action,
                f"Overcharge: {overcharge_heat(view, unit)} heat",
                f"One more quick action, and {heat}",
            )
        case act.Sacrifice() if field.prompt:
            group = structure.sacrifices(view, unit, field.prompt.weapons)[action.gear]
            return MenuEntry(
                action, f"Lose {listed([fitted.item.name for fitted in group])}", labels.about(group[0].item)
            )
        case act.Repair():
            return _repair(view, unit, action)
    return plain


def _shot(view: View, unit: Unit, shot: act.Skirmish | act.Barrage | act.Fire | act.Fight) -> MenuEntry:
    """A Skirmish and a Barrage that are aimed alike read alike, so the entry is worked out once."""
    key = ("shot entry", unit.id, shot.weapon, shot.target, shot.hex, shot.using)
    found = view.remembered(key, lambda: _describe_shot(view, unit, shot))
    return found._replace(action=shot, effect=(shot.type, found.effect))


def _describe_shot(
    view: View, unit: Unit, shot: act.Skirmish | act.Barrage | act.Fire | act.Fight
) -> MenuEntry:
    _, gear, item = view.in_slot(unit, shot.weapon)
    assert item.weapon
    volley = aim(view, unit, shot)
    chances = volley_odds(view, unit, volley)
    twins = view.remembered(
        ("mounts", unit.id, item.name),
        lambda: {g.mount for _, g, i in view.working(unit) if i.name == item.name},
    )
    mount = f" (mount {gear.mount + 1})" if gear.mount is not None and len(twins) > 1 else ""
    aimed = item.name + mount + (f" at {shot.hex}" if shot.hex else "")
    start = MenuEntry(shot, aimed, labels.damage(volley.attack.weapon))
    found = _with_odds(view, unit, start, volley, chances)
    return found._replace(
        worth=found.worth and worth.of_volley(view, unit, volley, chances) + found.worth,
        effect=(item.name, gear.mount, shot.using, *chances),
    )


def _attack(view: View, unit: Unit, start: MenuEntry, volley: Volley) -> MenuEntry:
    return _with_odds(view, unit, start, volley, volley_odds(view, unit, volley))


def _with_odds(
    view: View, unit: Unit, start: MenuEntry, volley: Volley, odds: Mapping[UnitId, Odds]
) -> MenuEntry:
    field = view.field
    foes = [target for target in volley.targets if target.side is not unit.side]
    friends = [label(field, target.id) for target in volley.targets if worth.target_value(unit, target) < 0]
    targets = foes or volley.targets
    if not targets:
        return start._replace(label=f"{start.label} → nobody", worth=-1)
    first, best = targets[0], odds[targets[0].id]
    others = [joined(label(field, t.id), percent(odds[t.id].chance)) for t in targets[1:]]
    causes = [f"{cause} {amount:+}" for cause, amount in best.modifiers.items()]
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
            "" if others else f"it has {first.hp} HP{armor}",
            ", ".join(others or causes),
        ),
        worth=best.chance if foes else -1,
        warnings=(f"also {listed(friends)}",) if friends else (),
        chances=tuple((foe.id, odds[foe.id].chance) for foe in foes),
    )


def _activation(view: View, unit: Unit, action: act.Activate) -> MenuEntry:
    run, field = systems.check_activate(view, unit, action), view.field
    start = MenuEntry(action, use_label(view, unit, action), use_detail(view, unit, action))
    scope, first = Scope(view, run.source, run.facts), next(iter(run.steps), None)
    if isinstance(first, AttackStep) and (volley := volley_of(scope, first)):
        return _attack(view, unit, start, volley)
    if action.target:
        return start._replace(label=f"{start.label} → {label(field, action.target)}", worth=of_run(view, run))
    if action.hex is None:
        return start
    start = start._replace(label=f"{start.label} at {action.hex}", worth=max(0, of_run(view, run)))
    if not isinstance(first, Save | DamageStep):
        return start
    victims = scope.select(first.to)
    return start._replace(
        detail=f"Covers {listed([label(field, victim.id) for victim in victims]) or 'nobody'}",
        warnings=("catches your own side",) if any(v.side is unit.side for v in victims) else (),
        worth=of_run(view, run),
        effect=(action.gear, action.use, *(victim.id for victim in victims)),
    )


def use_label(view: View, unit: Unit, action: act.Activate) -> str:
    source = systems.hook_of(view, unit, action).source
    name = view.field.content.items[source.item].name
    return source.name if source.name == name or source.active else f"{name}: {source.name}"


def use_detail(view: View, unit: Unit, action: act.Activate) -> str:
    hook = systems.hook_of(view, unit, action)
    item = view.field.content.items[hook.source.item]
    return joined((hook.ability.action or "").title(), hook.ability.text or labels.note(item))


def _stabilizing(view: View, unit: Unit, action: act.Stabilize) -> MenuEntry:
    main = "Cool" if action.main == "cool" else "Repair"
    also = "put out the burn" if action.also == "burn" else "reload"
    if action.clear:
        whose = "" if action.ally in (None, unit.id) else f" on {label(view.field, action.ally)}"
        also = f"clear {labels.status_name(action.clear)}{whose}"
    cooled, mended = (
        "Clears all heat, and Exposed",
        f"Back to {unit.stats.hp} HP, for 1 of {counted(unit.repairs, 'repair')}",
    )
    is_idle = not (
        unit.heat or unit.marked(Status.EXPOSED) or action.also != "reload" or unloaded(view, unit)
    )
    is_pointless = is_idle if action.main == "cool" else unit.hp >= unit.stats.hp
    detail = joined("Full", cooled if action.main == "cool" else mended)
    return MenuEntry(action, f"{main} and {also}", detail, -is_pointless)


def _repair(view: View, unit: Unit, action: act.Repair) -> MenuEntry:
    if action.what == "wreck":
        wreck = view.unit(action.target)
        what = f"Rebuild {label(view.field, wreck.id)} ({wreck.rebuilt} of {repair.REBUILD} given)"
    elif action.what == "gear":
        what = f"Mend {view.in_slot(unit, action.gear or 0).item.name}"
    else:
        what = "Restore all HP" if action.what == "hp" else f"Restore 1 {action.what.title()}"
    return MenuEntry(
        action, what, f"{repair.price(view, unit, action)} of your {counted(unit.repairs, 'repair')}"
    )
