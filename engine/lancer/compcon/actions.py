"""COMP/CON's `actions` and `active_effects`, and a weapon's `on_hit` and its like, as abilities."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from engine.lancer.compcon import text
from engine.lancer.compcon.bonuses import read_bonus_damage, read_bonuses
from engine.lancer.compcon.effects import LONGEST_RANGE, TEXTS, Outcome, area_of, reach_of, read_outcome
from engine.lancer.compcon.entries import Entry, as_number
from engine.lancer.compcon.results import is_uncounted, listed, read_results, until_of
from engine.lancer.compcon.wording import is_hedged, mentions, names_a_reach, restates, wording, words_in
from engine.lancer.content.abilities.ability import Ability, Lasting, Moment, Price
from engine.lancer.content.abilities.conditions import AttackTest, Condition, UnitTest
from engine.lancer.content.abilities.modifiers import AttackChanges, Profile
from engine.lancer.content.abilities.steps import Aim, AttackStep, Step, Until
from engine.lancer.content.weapons import Tags, Weapon
from engine.lancer.vocabulary import Cost

EVENTS: dict[str, tuple[Moment, ...]] = {
    "on_attack": ("hit", "missed"),
    "on_hit": ("hit",),
    "on_crit": ("hit",),
    "on_miss": ("missed",),
}
_COSTS: dict[str, Literal[Cost.QUICK, Cost.FULL, Cost.FREE, Cost.PROTOCOL, Cost.REACTION]] = {
    "quick": Cost.QUICK,
    "quick tech": Cost.QUICK,
    "invade": Cost.QUICK,
    "full": Cost.FULL,
    "full tech": Cost.FULL,
    "protocol": Cost.PROTOCOL,
    "reaction": Cost.REACTION,
}
_FREQUENCY = re.compile(r"([1-9]) ?/ ?(turn|round|scene|encounter|mission)")
_CONDITIONS = ("condition", "trigger", "init")
_AIMING = ("accuracy", "tech_accuracy", "attack_bonus", "tech_attack_bonus")
_ROLLED = ("tech", "melee", "ranged")
_MOST_ACCURACY, _MOST_BONUS = 9, 20


@dataclass
class Rules:
    """All that the fields of one item come to."""

    tags: Tags
    uses: list[Ability] = field(default_factory=list)
    """Those that a player picks by name."""
    others: list[Ability] = field(default_factory=list)
    effects: dict[str, Lasting] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)
    """All that a text needs to say the same."""
    is_whole: bool = True
    """Nothing is left to the table."""

    def take(self, entry: Entry, outcome: Outcome, *words: object) -> None:
        said = [*outcome.words, *words_in(*words, entry.word("name"), entry.word("frequency"))]
        is_read = entry.word("frequency") in ("", "unlimited") or bool(limit_of(entry))
        self.effects |= outcome.effects
        self.words += said
        self.is_whole &= outcome.is_whole and is_read and restates(wording(entry, *TEXTS), said)

    def unused(self, name: str) -> str:
        """As the name of a lasting effect."""
        return f"{name} {len(self.effects) + 1}" if name in self.effects else name


def manual_use(activation: str, name: str = "") -> Ability:
    """An Invade still makes its attack and deals its heat."""
    activation = activation.replace("_", " ").removesuffix(" action")
    cost, is_invade = _COSTS.get(activation, Cost.FREE), activation == "invade"
    return Ability(
        name=name, action=cost, manual=True, tech="tech" in activation, counts_as="invade" * is_invade
    )


def limit_of(entry: Entry) -> dict[str, Any]:
    """Its `frequency`, as fields of an ability."""
    found = _FREQUENCY.fullmatch(entry.word("frequency"))
    return {"times": int(found[1]), "limit": found[2].replace("encounter", "scene")} if found else {}


def price_of(entry: Entry, tags: Tags) -> dict[str, Any]:
    """`cost` counts Limited charges, and `heat_cost` takes the place of the item's own heat."""
    charges, heat = as_number(entry.raw("cost")), as_number(entry.value("heat_cost"))
    found = limit_of(entry)
    if tags.limited and charges is not None and charges in range(10) and charges != 1:
        found["spends"] = int(charges)
    has_own_heat = bool(tags.heat_self or tags.heat_dice)
    if heat is not None and has_own_heat and not (tags.limited or tags.recharge):
        found["spends"] = 0
    if heat is None and found.get("spends") == 0:
        heat = tags.heat_self
    if heat and 0 < heat < 100 and (not has_own_heat or found.get("spends") == 0):
        found["cost"] = Price(heat=int(heat))
    return found


def use_name(entry: Entry, owner: str) -> str:
    name = text.label(entry.string("name"))
    return "" if name.lower() == owner.lower() else name


def add_action(rules: Rules, entry: Entry, owner: str, activation: str = "") -> None:
    """It is a quick action unless it says otherwise."""
    activation = activation or entry.word("activation") or "quick"
    if activation in ("none", "passive"):
        add_active_effect(rules, entry, owner)
        return
    use = manual_use(activation, use_name(entry, owner)).model_copy(update=price_of(entry, rules.tags))
    if activation == "downtime" or use.action is Cost.REACTION:
        rules.uses += [use] * (activation != "downtime")
        rules.is_whole = False
        return
    rules.uses.append(_with_steps(rules, entry, use, owner, is_judged=False))


def _with_steps(rules: Rules, entry: Entry, use: Ability, owner: str, *, is_judged: bool) -> Ability:
    """It stays `manual` if a person has to judge when it may be used, or how far it reaches."""
    name, reach, area = rules.unused(use.name or owner), reach_of(entry), area_of(entry)
    attack = "invade" if use.counts_as else entry.word("attack") or "tech" * entry.flag("tech_attack")
    if attack and area:
        rules.is_whole = False
        return use
    outcome = read_outcome(entry, name, area=area, is_judged=is_judged, is_attack=bool(attack))
    for effect in (entry, *listed(entry, "active_effects")):
        add_lasting(outcome, effect, name, entry.word("duration"), wording(entry, *TEXTS))
    aiming = _aiming(entry, attack) if attack in _ROLLED and outcome.theirs else None
    outcome.is_whole &= aiming is not None or not _changes_a_roll(entry)
    spaces = reach.get("range") or reach.get("threat") or reach.get("line") or reach.get("cone")
    is_aimed = bool(outcome.theirs) and not (area and area.burst and area.of == "you")
    is_unmeasured = is_aimed and not spaces and not use.counts_as and names_a_reach(wording(entry, *TEXTS))
    is_manual = is_judged or is_unmeasured or bool(wording(entry, *_CONDITIONS))
    if not outcome.steps:
        rules.is_whole = False
        return use
    rules.take(
        entry,
        outcome,
        *(f"{kind} {size}" for kind, size in reach.items()),
        "all each area centered around" * bool(area),
        "sensors" * (not spaces),
        f"{attack} attack against hit success" * bool(attack),
        f"{use.action} {'tech' * use.tech}",
        "expend spend charge" * bool(rules.tags.limited),
        f"{use.cost.heat} heat" if use.cost else "",
    )
    rules.is_whole &= not is_manual
    aim = Aim(
        at="hex" if area and not area.burst else "unit",
        range=LONGEST_RANGE if is_unmeasured else spaces,
        who=UnitTest(side=outcome.side) if outcome.side and not area else None,
    )
    # An Invade makes its own attack.
    theirs = (
        [_attacking(attack, aiming, spaces or LONGEST_RANGE, outcome.theirs)] if aiming else outcome.theirs
    )
    return use.model_copy(
        update={
            "do": (*theirs, *outcome.own),
            "aim": aim if is_aimed else None,
            "manual": is_manual,
            "tech": use.tech or attack == "tech",
            "text": entry.prose(*_CONDITIONS, *TEXTS),
        }
    )


def _changes_a_roll(entry: Entry) -> bool:
    return any(map(entry.value, _AIMING))


def _aiming(entry: Entry, attack: str) -> tuple[int, int]:
    """The Accuracy of its own attack, and what that adds to its user's bonus. Tech may have its own."""

    def read(key: str, most: int) -> int:
        keys = (f"tech_{key}", key) if attack == "tech" else (key,)
        return entry.number(*keys, least=-most, most=most, default=0)

    return read("accuracy", _MOST_ACCURACY), read("attack_bonus", _MOST_BONUS)


def _attacking(attack: str, aiming: tuple[int, int], spaces: int, steps: list[Step]) -> AttackStep:
    (accuracy, bonus), is_tech = aiming, attack == "tech"
    tags = Tags(accurate=max(accuracy, 0), inaccurate=max(-accuracy, 0))
    weapon = Weapon(melee=True, threat=spaces) if attack == "melee" else Weapon(range=spaces)
    changes = AttackChanges(accuracy=accuracy * is_tech, edge=bonus)
    return AttackStep(
        type="attack",
        tech=is_tech,
        profile=None if is_tech else Profile(weapon=weapon, tags=tags),
        changes=None if changes == AttackChanges() else changes,
        hit=tuple(steps),
    )


def _modifiers(entry: Entry, *, is_judged: bool = False) -> tuple[list[Ability], list[str], bool]:
    """Its `bonuses` and `bonus_damage`, with their words, and whether that is all of them."""
    bonuses = read_bonuses(listed(entry, "bonuses"), passing=True)
    for each in listed(entry, "bonus_damage"):
        read_bonus_damage(bonuses, each, is_judged=is_judged)
    limit = limit_of(entry) if not entry.raw("activation") else {}
    return [each.model_copy(update=limit) for each in bonuses.abilities[:8]], bonuses.words, not bonuses.left


def add_lasting(
    outcome: Outcome, effect: Entry, name: str, duration: str, around: str, usual: Until | None = None
) -> None:
    """An effect that an action turns on. `duration` and `around` are that action's duration and text."""
    abilities, words, is_whole = _modifiers(effect)
    duration = effect.word("duration") or duration
    until, said = until_of(duration) or usual, wording(effect, *TEXTS)
    is_inner = not effect.raw("activation") and wording(effect, *TEXTS) != around
    if is_inner:
        own = list(read_results(effect))
        kept = [each for each in own if each.is_own and isinstance(each.what, Ability)]
        until = until or next((each.until for each in kept if each.until), None)
        kept = [each for each in kept if each.until in (None, until)]
        abilities += [each.what for each in kept if isinstance(each.what, Ability)]
        words += [word for each in kept for word in each.words]
        is_whole &= len(kept) == len(own) and restates(said, words) and not _changes_a_roll(effect)
    is_open = (
        bool(is_inner and wording(effect, *_CONDITIONS)) or is_hedged(said) or mentions(said, "next (?!turn)")
    )
    is_untimed = not until and mentions(f"{said} {around}", "until", "turn", "round")
    is_untimed |= is_uncounted(duration)
    if abilities and not is_open and not is_untimed:
        outcome.own.append(outcome.lasting(name, abilities[:8], until, "you", effect.prose(*TEXTS)))
        outcome.words += [*words, *words_in("until rest", until or "end of the scene")]
    outcome.is_whole &= is_whole and not (abilities and (is_open or is_untimed))


def add_active_effect(rules: Rules, entry: Entry, owner: str) -> None:
    """One with a condition is its player's to call for, as it is in COMP/CON."""
    said, results = wording(entry, *TEXTS), list(read_results(entry))
    is_open = bool(wording(entry, *_CONDITIONS) or entry.raw("duration")) or is_hedged(said)
    is_open |= any(each.until for each in results)
    # Bonus damage that its own text qualifies is also its player's to call for.
    is_open |= _modifiers(entry)[0] != _modifiers(entry, is_judged=True)[0]
    abilities, words, is_whole = _modifiers(entry, is_judged=is_open)
    standing = [each.what for each in results if each.is_own and isinstance(each.what, Ability)]
    if not is_open and len(standing) == len(results):
        rules.others += [*abilities, *standing]
        words += [word for each in results for word in each.words]
        is_whole &= not (any(map(entry.raw, ("add_special", "save", "attack"))) or _changes_a_roll(entry))
        rules.take(entry, Outcome(words=words, is_whole=is_whole))
        return
    rules.is_whole = False
    called = {"name": use_name(entry, owner), "text": entry.prose(*_CONDITIONS, *TEXTS), "manual": True}
    variants = [each for each in abilities if each.attacks and each.attacks.bonus]
    rules.uses += [each.model_copy(update=called | {"variant": True}) for each in variants[:1]]
    if results and not variants:
        free = Ability.model_validate(called | {"action": Cost.FREE, "spends": 0} | limit_of(entry))
        use = _with_steps(rules, entry, free, owner, is_judged=True)
        rules.uses += [use] * bool(use.do)


def add_event(rules: Rules, entry: Entry, key: str, owner: str) -> None:
    """A weapon's or a mod's `on_hit`, or one of its like."""
    is_critical = key == "on_crit"
    outcome = read_outcome(entry, rules.unused(owner))
    abilities, words, is_whole = _modifiers(entry)
    is_qualified = is_hedged(wording(entry, *TEXTS)) or entry.raw("duration")
    is_open = bool(wording(entry, *_CONDITIONS)) or (abilities and is_qualified)
    if is_open or (abilities and key == "on_miss") or reach_of(entry) or entry.raw("attack"):
        rules.is_whole = False
        return
    when = Condition(attack=AttackTest(critical=True)) if is_critical else Condition()
    for each in abilities:
        rules.others.append(each.model_copy(update={"when": Condition(all=(when, each.when or when))}))
    if outcome.steps:
        on: tuple[Moment, ...] = ("attacked",) if key == "on_attack" and not outcome.theirs else EVENTS[key]
        at_a_character = when.model_copy(update={"target": UnitTest(kind=("character",))})
        trigger = Ability(on=on, when=at_a_character if outcome.theirs else when, do=outcome.steps)
        rules.others.append(trigger.model_copy(update=limit_of(entry)))
    outcome.is_whole &= is_whole and bool(abilities or outcome.steps) and not _changes_a_roll(entry)
    rules.take(entry, outcome, *words, key.replace("_", " "), "critical" * is_critical, "weapon attack hit")
