"""Frames, with their traits and core systems."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from engine.lancer.compcon import text
from engine.lancer.compcon.actions import add_lasting
from engine.lancer.compcon.bonuses import SPELLINGS
from engine.lancer.compcon.effects import Outcome
from engine.lancer.compcon.entries import Entry
from engine.lancer.compcon.gear import changed, licence_rank, manufacturer, read_part
from engine.lancer.compcon.results import listed
from engine.lancer.compcon.tags import ACTIONS, name_of
from engine.lancer.compcon.wording import restates, wording
from engine.lancer.content.abilities.steps import Until
from engine.lancer.content.frames import Frame, Mount, Stats
from engine.lancer.content.items import Slot
from engine.lancer.content.parts import Part
from engine.lancer.vocabulary import Cost, Stat

MOST_TRAITS = 12
_LIMITS: dict[Stat, tuple[int, int]] = {
    "hp": (1, 999),
    "armor": (0, 99),
    "heat_cap": (0, 99),
    "speed": (0, 30),
    "structure": (1, 12),
    "stress": (1, 12),
    "activations": (1, 6),
}
_REQUIRED = ("hp", "evasion")
_PASSIVE = {"effect": "passive_effect", "bonuses": "passive_bonuses", "active_effects": "passive_effects"}
_USES: dict[str, Until] = {
    "turn": "end of this turn",
    "next turn": "end of your next turn",
    "round": "end of this round",
    "next round": "end of next round",
    "scene": "end of the scene",
    "encounter": "end of the scene",
    "mission": "full repair",
}


def read_stats(entry: Entry, defaults: Mapping[str, int]) -> Stats:
    if not entry:
        raise replace(entry, path="").bad(entry.path.rstrip("."), "this is missing.")
    found: dict[str, float] = {**defaults, "size": entry.size("size")}
    for stat, keys in SPELLINGS.items():
        if stat != "size" and (stat in _REQUIRED or entry.value(*keys) is not None):
            least, most = _LIMITS.get(stat, (-99, 99))
            default = None if stat in _REQUIRED else defaults.get(stat, max(least, 0))
            found[stat] = entry.number(*keys, least=least, most=most, default=default)
    return Stats.model_validate(found)


def read_mount(written: object) -> Mount:
    """Packs invent mounts, and a pilot's file says what each one holds."""
    name = "".join(str(written).lower().split()).replace("auxiliary", "aux").replace("flexible", "flex")
    return Mount(name) if name in set(Mount) else Mount.MAIN


def read_frame(entry: Entry, key: str) -> tuple[Frame, dict[str, Part]]:
    """With its traits, by keys that start with its own."""
    name, stats = entry.name, read_stats(entry.child("stats"), {"structure": 4, "stress": 4})
    traits: dict[str, Part] = {}
    for number, trait in enumerate(entry.each("traits")[:MOST_TRAITS], 1):
        part = read_part(trait, Slot.TRAIT, name=text.label(trait.string("name")) or "Trait")
        own = f"{key}_{text.slug(part.name)}"
        traits[f"{own}_{number}" if own in traits else own] = part
    traits |= {f"{key}_{suffix}": part for suffix, part in _core_system(entry.child("core_system"))}
    mounts = tuple(map(read_mount, entry.values("mounts")))
    frame = Frame(
        name=name,
        stats=stats,
        mounts=mounts,
        traits=tuple(traits),
        source=manufacturer(entry),
        licence_rank=licence_rank(entry),
    )
    return frame, traits


def _core_system(system: Entry) -> Iterator[tuple[str, Part]]:
    """The core power, and apart from it whatever can be used without spending it."""
    if not system:
        return
    name = text.label(system.string("active_name", "name")) or "Core power"
    tagged = next((ACTIONS[tag] for tag in map(name_of, system.each("tags")) if tag in ACTIONS), "protocol")
    active = {"effect": system.raw("active_effect"), "integrated": system.raw("integrated")}
    power = read_part(
        replace(system, fields=active), Slot.TRAIT, name=name, activation=system.word("activation") or tagged
    )
    yield "core_power", changed(_with_active_effects(power, system), once="full repair", core=True)
    rest = {key: system.raw(own) for key, own in _PASSIVE.items()}
    # What can be done only under the core power is for its player to judge.
    powered = [each.fields | {"condition": f"{name} is active."} for each in system.each("active_actions")]
    rest["actions"] = [*system.values("passive_actions"), *powered]
    rest |= {
        key: [*system.values(key), *system.values(f"active_{key}")] for key in ("deployables", "counters")
    }
    if any(rest.values()):
        name = text.label(system.string("passive_name", "name")) or "Core system"
        yield "core_system", read_part(replace(system, fields=rest), Slot.TRAIT, name=name)


def _with_active_effects(power: Part, system: Entry) -> Part:
    """`active_bonuses` and `active_effects` hold for as long as its `use` says."""
    outcome, said = Outcome(), wording(system, "active_effect")
    bonuses = system.holding({"bonuses": system.raw("active_bonuses")})
    for effect in (bonuses, *listed(system, "active_effects")):
        add_lasting(outcome, effect, power.name, "", said, _USES.get(system.word("use")))
    if not outcome.own or not power.abilities or power.abilities[0].action is Cost.REACTION:
        return power
    use = power.abilities[0].model_copy(update={"do": tuple(outcome.own), "manual": False})
    is_whole = outcome.is_whole and restates(said, outcome.words)
    return changed(power, abilities=(use,), effects=outcome.effects, manual=not is_whole)
