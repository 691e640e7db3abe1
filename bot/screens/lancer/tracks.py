"""A unit's tracks and gear, as text."""

from collections.abc import Sequence
from itertools import accumulate

from bot.screens.lancer import effects, labels, talents
from bot.screens.text import bar, clip, joined, pips, plain
from engine.lancer.content.frames import Stats
from engine.lancer.content.items import Item, Slot
from engine.lancer.rules.cascade import is_cascading
from engine.lancer.rules.shaping import as_fitted
from engine.lancer.rules.statuses import all_of
from engine.lancer.situation import View
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Kind, Skill, Status


def states(view: View, unit: Unit, room: int = 150) -> str:
    """Counters and effects that end within the fight follow, as far as `room` characters allow."""
    field, found = view.field, []
    for status in all_of(view, unit):
        found.append(
            f"Burn\N{NO-BREAK SPACE}{unit.burn}" if status is Status.BURN else labels.status_name(status)
        )
    if unit.altitude:
        found.append(f"Flying at height\N{NO-BREAK SPACE}{unit.altitude}")
    if unit.kind is Kind.MECH and is_cascading(view, unit):
        found.append("AI in cascade")
    if field.round and not (unit.hex or unit.fate or unit.aboard):
        found.append("off the map")
    if unit.overshield:
        found.append(f"Overshield\N{NO-BREAK SPACE}{unit.overshield}")
    if unit.prepared:
        found.append(f"{labels.action_name(unit.prepared.action)} prepared")
    if unit.riding or (unit.aboard and unit.aboard != unit.partner):
        found.append(f"riding {labels.name(field, unit.riding or unit.aboard)}")
    if unit.kind is Kind.MECH and unit.is_present and field.units[unit.partner or ""].aboard != unit.id:
        found.append(f"flown by {labels.name(field, unit.driver)}" if unit.driver else "no pilot")
    if unit.meltdown:
        found.append(f"☢️ meltdown in\N{NO-BREAK SPACE}{max(0, unit.meltdown.at.turn - unit.turns)}")
    passing = [effects.title(each) for each in effects.shown(field, unit) if not each.outlasts]
    more = [*effects.counters(view, unit, changed_only=True), *passing]
    room -= len(", ".join(found))
    count = sum(length <= room for length in accumulate(len(name) + 2 for name in more))
    return ", ".join([*found, *map(plain, more[:count])]) + f" +{len(more) - count}" * (len(more) > count > 0)


def in_full(view: View, unit: Unit, player: str = "") -> str:
    """A player's mech, on two lines."""
    stats, said = unit.stats, states(view, unit)
    head = joined(labels.badge(view.field, unit.id), player, str(unit.hex or ""), said and f"*{said}*")
    if unit.fate:
        return joined(labels.badge(view.field, unit.id), player, f"*{unit.fate}*")
    first = joined(
        f"HP {unit.hp}/{stats.hp} {bar(unit.hp, stats.hp, 6)}",
        f"Structure {unit.structure}/{stats.structure}",
    )
    second = joined(
        f"Heat {unit.heat}/{stats.heat_cap} {bar(unit.heat, stats.heat_cap, 6)}",
        f"Stress {unit.stress}/{stats.stress}",
    )
    return f"{head}\n{first}\n{second}"


def in_brief(view: View, unit: Unit) -> str:
    stats, said = unit.stats, states(view, unit)
    return joined(
        labels.badge(view.field, unit.id),
        f"HP {unit.hp}/{stats.hp}"
        + (f" {pips(unit.structure, stats.structure)}" if stats.structure > 1 else ""),
        f"at {unit.hex}" if unit.kind is Kind.PILOT and unit.hex else "",
        f"armor {stats.armor}" if stats.armor else "",
        f"heat {unit.heat}/{stats.heat_cap}" if unit.heat else "",
        f"Stress {unit.stress}/{stats.stress}" if unit.stress < stats.stress else "",
        said and f"*{said}*",
    )


def defences(unit: Unit) -> str:
    stats = unit.stats
    return joined(
        f"Evasion {stats.evasion}",
        f"E-Defense {stats.e_defense}",
        f"armor {stats.armor}",
        f"Speed {stats.speed}",
        f"Size {labels.size(stats.size)}",
    )


def rolls(stats: Stats) -> list[str]:
    return [
        joined(
            f"Grit {stats.grit}",
            f"Sensors {stats.sensors}",
            f"Tech Attack {stats.tech_attack:+}",
            f"Save {stats.save}",
        ),
        joined(*(f"{skill.title()} {stats.skill(skill)}" for skill in Skill)),
    ]


def described(entries: Sequence[tuple[str, Item]], room: int) -> list[str]:
    """Each heading with what its item does. Descriptions shrink, and then go, before any name does."""
    texts = [(labels.marked(head, item), labels.about(item)) for head, item in entries]
    for most in (400, 140, 70, 35, 0):
        lines = [f"{head}: {clip(about, most)}" if most and about else head for head, about in texts]
        if len("\n".join(lines)) <= room:
            break
    return lines


def gear_lines(view: View, unit: Unit, room: int = 2600) -> list[str]:
    """All that the view knows of."""
    lines = []
    for fitted in view.fitted(unit):
        gear, item, fault = fitted.gear, as_fitted(view, unit, fitted).item, fitted.fault
        if item.slot is Slot.TALENT and not (fault or gear.charges):
            continue
        state = (
            f" (*{fault.removeprefix('is ')}*)"
            if fault
            else f" ({gear.charges} left)"
            if gear.charges
            else ""
        )
        mount = (
            f"`{gear.mount + 1}` "
            if item.slot is Slot.WEAPON and unit.kind is Kind.MECH and gear.mount is not None
            else ""
        )
        lines.append((f"{mount}**{item.name}**{state}", item))
    ranks = talents.gathered(item for *_, item in view.fitted(unit))
    return described([*lines, *((f"**{item.name}**", item) for item in ranks)], room)
