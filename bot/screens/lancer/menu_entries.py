"""Each action as a menu entry: what it is, its chance, and what it costs."""

from collections.abc import Iterable, Sequence

from bot.screens.lancer import costs, labels, prices
from bot.screens.lancer.activations import activation, worth_of_use
from bot.screens.lancer.by_hand.entries import ref_for
from bot.screens.lancer.entry import MenuEntry, damage_of, with_odds, with_outlook
from bot.screens.lancer.labels import LancerScene, label
from bot.screens.lancer.step_words import outline
from bot.screens.lancer.surroundings import Surroundings
from bot.screens.screen import Option
from bot.screens.text import clip, counted, joined, listed, percent
from engine.core.frozen import replace
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer.abilities.hooks import Hook, charges_of, listeners
from engine.lancer.abilities.scope import Scope
from engine.lancer.computer import ability_worth, worth
from engine.lancer.content.abilities.steps import Alter, Step
from engine.lancer.rules import brawling, repair, skill_checks, structure, tech, weapons
from engine.lancer.rules.aiming import Volley, aim, volley_odds
from engine.lancer.rules.reactor import overcharge_heat
from engine.lancer.rules.readiness import unloaded
from engine.lancer.rules.rolls import CHECK_TARGET, chance, skill_accuracy
from engine.lancer.rules.shaping import chosen_variants, facts_of
from engine.lancer.situation import View
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Status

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
_A_CHARGE = 1.5
"""In HP, by the measure that ranks the shots."""
_LEAST_WORTH = 0.001


def as_option(scene: LancerScene, each: MenuEntry, prefix: str = "") -> Option:
    return Option(clip(prefix + each.label, _MOST), ref_for(scene, each.action), each.detail or None)


def as_numbered(scene: LancerScene, each: MenuEntry, spot: Hex | None, spots: Sequence[Hex]) -> Option:
    """With the number that its hex has on the map, if it has one."""
    emoji = labels.keycap(spots.index(spot) + 1) if spot and spot in spots else None
    return as_option(scene, each)._replace(emoji=emoji)


def opener(scene: LancerScene, text: str, menu: str, detail: str | None) -> Option:
    return Option(clip(text, _MOST - 1) + "…", scene.open(menu), clip(detail, _MOST) if detail else None)


def varied(entries: Sequence[MenuEntry], room: int) -> list[MenuEntry]:
    """As many as fit, in their order. The best of each weapon, variant or action is kept first."""
    seen: dict[object, int] = {}
    places = []
    for each in entries:
        way = (
            (each.action.weapon, each.action.using) if isinstance(each.action, act.Shot) else each.action.type
        )
        places.append(seen.get(way, 0))
        seen[way] = 1
    kept = sorted(range(len(entries)), key=places.__getitem__)[: max(0, room)]
    return [entries[number] for number in sorted(kept)]


def best_entries(
    view: View, unit: Unit, actions: Iterable[act.Action], enough: int | None = None
) -> list[MenuEntry]:
    """Best first, without the pointless and the repeated. It looks no further once it has `enough`."""
    return [finished(view, unit, each) for each in ranked(view, unit, sensible(view, unit, actions, enough))]


def sensible(
    view: View, unit: Unit, actions: Iterable[act.Action], enough: int | None = None
) -> list[MenuEntry]:
    """The same entries, before they are `ranked` and `finished`. It is enough for counting them."""
    found: dict[object, MenuEntry] = {}
    for action in actions:
        each = rough_entry(view, unit, action)
        rival = found.get(key := each.effect or action)
        if each.worth >= 0 and (rival is None or _worth(view, unit, each) > _worth(view, unit, rival)):
            found.pop(key, None)  # Equal worths stay in the order of their actions.
            found[key] = each
            if len(found) == enough:
                break
    return list(found.values())


def ranked(view: View, unit: Unit, entries: list[MenuEntry]) -> list[MenuEntry]:
    return sorted(entries, key=lambda each: -_worth(view, unit, each)) if len(entries) > 1 else entries


def _worth(view: View, unit: Unit, each: MenuEntry) -> float:
    return worth_of_use(view, unit, each.action) if isinstance(each.action, act.Activate) else each.worth


def menu_entry(view: View, unit: Unit, action: act.Action) -> MenuEntry:
    return finished(view, unit, rough_entry(view, unit, action))


def finished(view: View, unit: Unit, found: MenuEntry) -> MenuEntry:
    """With its warnings, and within Discord's limits."""
    warnings = tuple(dict.fromkeys((*found.warnings, *costs.warnings(view, unit, found.action))))
    if free := prices.free_by(view, unit, found.action):
        found = found._replace(detail=prices.repriced(found.detail, free))
    if not warnings and max(len(found.label), len(found.detail)) <= _MOST:
        return found
    detail = joined(costs.flagged(warnings), found.detail)
    return found._replace(label=clip(found.label, _MOST), detail=clip(detail, _MOST), warnings=warnings)


def rough_entry(view: View, unit: Unit, action: act.Action) -> MenuEntry:
    """Before it is `finished`."""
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
            return activation(view, unit, action)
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
    is_plain = isinstance(shot, act.Fire) and weapons.fires_as_auxiliary(
        view, unit, view.in_slot(unit, shot.weapon), shot
    )
    key = ("shot entry", unit.id, shot.weapon, shot.target, shot.hex, shot.using, is_plain)
    found = view.remembered(key, lambda: _describe_shot(view, unit, shot, has_bonus=not is_plain))
    return found._replace(action=shot, effect=(shot.type, found.effect))


def _describe_shot(
    view: View, unit: Unit, shot: act.Skirmish | act.Barrage | act.Fire | act.Fight, *, has_bonus: bool
) -> MenuEntry:
    _, gear, item = view.in_slot(unit, shot.weapon)
    volley = aim(view, unit, shot) if has_bonus else weapons.without_bonus(aim(view, unit, shot))
    chances, variants = volley_odds(view, unit, volley), chosen_variants(view, unit, shot.using)
    twins = view.remembered(
        ("mounts", unit.id, item.name),
        lambda: {each.gear.mount for each in view.working_with(unit, lambda other: other.name == item.name)},
    )
    mount = f" (mount {gear.mount + 1})" if gear.mount is not None and len(twins) > 1 else ""
    names = " + ".join([labels.marked(item.name, item) + mount, *(hook.source.name for hook in variants)])
    detail = joined(*(prices.price(view, hook.source) for hook in variants), damage_of(view, unit, volley))
    text = joined(labels.manual(item), *(prices.own_text(view, hook.source) for hook in variants))
    start = MenuEntry(shot, names + (f" at {shot.hex}" if shot.hex else ""), detail)
    if instead := _in_place_of_a_roll(view, unit, volley):
        scope, steps = instead
        named = None if shot.hex else volley.targets[0]
        found = with_outlook(view, start, scope, steps, text or outline(scope, steps), named)
        value = found.worth or ability_worth.of_steps(scope, tuple(steps))
    else:
        found = with_odds(view, unit, start, volley, chances, text)
        value = found.worth and worth.of_volley(view, unit, volley, chances) + found.worth
        if found.worth > 0 and not found.warnings:
            # Whether a shot is worth its heat is the player's to judge, so it is listed with its warning.
            value = max(_LEAST_WORTH, value)
    for source, ability, *_ in variants if value > 0 else ():
        scope = Scope(view, source, facts_of(unit, volley.attack, volley.targets[0]))
        is_scarce = charges_of(source, ability) or ability.limit in ("scene", "mission")
        cost = ability_worth.price(scope, ability) + _A_CHARGE * bool(is_scarce)
        value = max(_LEAST_WORTH, value + ability_worth.of_steps(scope, ability.do) - cost)
    return found._replace(worth=value, effect=(item.name, gear.mount, shot.using, *chances))


def _in_place_of_a_roll(view: View, unit: Unit, volley: Volley) -> tuple[Scope, tuple[Step, ...]] | None:
    """What a weapon does, if it always calls off its own attack roll."""
    if not (volley.targets and view.hooks.of(unit.id, "on attacks")):
        return None
    facts = facts_of(unit, volley.attack, volley.targets[0])

    def own(moment: str) -> list[Hook]:
        heard = listeners(view, moment, facts)
        return [hook for hook in heard if hook.source.you == unit.id and not hook.ability.habit]

    steps = (step for hook in own("attacks") for step in hook.ability.do)
    if not any(isinstance(step, Alter) and step.prevent for step in steps):
        return None
    aimed = replace(facts, hex=volley.aimed or facts.hex)
    return next(((Scope(view, hook.source, aimed), hook.ability.do) for hook in own("attacked")), None)


def _attack(view: View, unit: Unit, start: MenuEntry, volley: Volley) -> MenuEntry:
    return with_odds(view, unit, start, volley, volley_odds(view, unit, volley))


def _stabilizing(view: View, unit: Unit, action: act.Stabilize) -> MenuEntry:
    main = "Cool" if action.main == "cool" else "Repair"
    also = "put out the burn" if action.also == "burn" else "reload"
    if action.clear:
        whose = "" if action.ally in (None, unit.id) else f" on {label(view.field, action.ally)}"
        also = f"clear {labels.status_name(action.clear)}{whose}"
    cooled, mended = (
        "Clears all heat, and Exposed",
        f"Back to {unit.stats.hp} HP, for 1 of {labels.repairs(view, unit)}",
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
    # Shared repairs cannot go into a wreck.
    store = counted(unit.repairs, "repair") if action.what == "wreck" else labels.repairs(view, unit)
    return MenuEntry(action, what, f"{repair.price(view, unit, action)} of your {store}")
