"""Names and short descriptions that several screens share."""

from collections.abc import Iterable

from bot.screens.contract import Scene
from bot.screens.text import counted, joined, plain
from engine.lancer import events as ev
from engine.lancer.content.items import Item
from engine.lancer.content.missions import Reward, Sitrep
from engine.lancer.content.weapons import Tags, Weapon
from engine.lancer.rules.skill_checks import PLATING
from engine.lancer.situation import View
from engine.lancer.state import Battlefield
from engine.lancer.units import TERRAIN, Unit
from engine.lancer.vocabulary import Side, Status, Trigger, UnitId

LancerScene = Scene[View, ev.Event]

TITLE = "LANCER"
MANUAL = "✋"
NOTICE = (
    "Gamewarden is not an official Lancer product; it is a third party work, and is not affiliated with "
    "Massif Press. Gamewarden is published via the Lancer Third Party License.\n\n"
    "Lancer is copyright Massif Press\n\n"
    "Powered by Lancer, with thanks to Massif Press."
)
SIDE_EMOJI = {Side.PARTY: "🔵", Side.ENEMY: "🟥"}
_HAULING = "It follows the move of whoever starts a turn beside it, but never a Boost."
GOALS = {
    Sitrep.BASIC: "Destroy the enemy.",
    Sitrep.CONTROL: "Lead on points. Each round, a zone that you hold alone scores 1, and all four 1 more.",
    Sitrep.ESCORT: f"Bring the objective to the Exit. {_HAULING}",
    Sitrep.EXTRACTION: f"Fetch the objective to the Exit. {_HAULING}",
    Sitrep.GAUNTLET: "Outnumber the enemy in the zone at the end. A boss counts 4, an elite 2, a grunt ¼.",
    Sitrep.HOLDOUT: "At the end, have at most 3 enemies in the zone, and not their whole force.",
    Sitrep.RECON: "Hold the true zone alone at the end. Survey a zone from inside to learn if it is the one.",
}
REWARDS: dict[Reward | None, str] = {
    None: "the task is done",
    Reward.INTEL: "every enemy is scanned",
    Reward.STATIC: "every enemy is Impaired for a turn",
    Reward.PLATING: f"{PLATING} Overshield",
}
TRIGGERS = {Trigger.MOVES: "moves", Trigger.ATTACKS: "attacks", Trigger.ACTS: "takes any action"}
_PHONE_LINE = 32
_STATUS_NAMES = {Status.DOWN_AND_OUT: "Down and Out", Status.SURGING: "Core power"}
_ACTION_NAMES = {"fire": "Follow up", "improvise": "Improvised Attack", "self_destruct": "Self-Destruct"}


def label(field: Battlefield, unit: UnitId | None) -> str:
    """For a menu, where nothing is Markdown."""
    if unit and unit.startswith(TERRAIN) and (wall := field.find(unit)):
        return wall.name
    name = field.names[unit or ""].name
    if name == "Objective":
        return name
    return f"{name} ({unit})" if (unit or "").islower() else f"{name} {unit}"


def name(field: Battlefield, unit: UnitId | None) -> str:
    return plain(label(field, unit))


def badge(field: Battlefield, unit: UnitId) -> str:
    return f"{SIDE_EMOJI[field.names[unit].side]} **{name(field, unit)}**"


def height(lines: Iterable[str]) -> int:
    """About how many lines they take in an embed on a phone."""
    return sum(-(-len(line.replace("*", "")) // _PHONE_LINE) or 1 for line in lines)


def status_name(status: Status) -> str:
    return _STATUS_NAMES.get(status, status.title())


def action_name(kind: str) -> str:
    return _ACTION_NAMES.get(kind, kind.replace("_", " ").title())


def roll(rolled: ev.Roll, bonus: str) -> str:
    """Such as "d20 11 + grit 1 + accuracy 4 = 16". Several d6 are all shown, and the highest counts."""
    text = f"d20 {rolled.d20}"
    if rolled.bonus:
        text += f" {'+' if rolled.bonus > 0 else '−'} {bonus} {abs(rolled.bonus)}"
    if rolled.d6s:
        text += f" {'+ accuracy' if rolled.accuracy > 0 else '− difficulty'} {max(rolled.d6s)}"
        text += f" ({', '.join(map(str, rolled.d6s))})" if len(rolled.d6s) > 1 else ""
    return f"{text} = {rolled.total}" if rolled.bonus or rolled.d6s else text


def accuracy(amount: int) -> str:
    return f"+{abs(amount)} {'Accuracy' if amount > 0 else 'Difficulty'}"


def repairs(view: View, unit: Unit) -> str:
    """Its own, and those that an ally shares with it."""
    shared = view.repairs_of(unit) - unit.repairs
    return counted(unit.repairs, "repair") + f" and {shared} shared" * bool(shared)


def keycap(number: int) -> str:
    return f"{number}\ufe0f\u20e3"


def damage(weapon: Weapon) -> str:
    return " + ".join(f"{part.amount} {part.kind}" for part in weapon.damage)


def reach(weapon: Weapon) -> str:
    parts = [
        f"Range {weapon.range}" if weapon.range else "",
        f"{weapon.area.shape.title()} {weapon.area.size}" if weapon.area else "",
        f"Threat {weapon.threat}" if weapon.melee or weapon.threat > 1 else "",
    ]
    return ", ".join(part for part in parts if part)


def tags(of: Tags) -> str:
    special = {"ap": "AP", "ai": "AI", "heat_self": "Self-heat", "heat_dice": "Self-heat"}
    numbered = ("reliable", "knockback", "thrown", "heat_self", "heat_dice", "limited", "recharge")
    return ", ".join(
        special.get(tag, tag.title()) + (f" {value}" if tag in numbered else "")
        for tag, value in of
        if value and tag not in ("unique", "indestructible", "no_cascade")
    )


def size(of: float) -> str:
    return "½" if of < 1 else str(int(of))


def marked(text: str, item: Item) -> str:
    return f"{text} {MANUAL}" if item.manual else text


def manual(item: Item) -> str:
    return ("partly manual" if item.has_rules else "manual") * item.manual


def note(item: Item) -> str:
    """What it does, after whether the table has to apply that."""
    return joined(manual(item), item.text)


def bonuses(item: Item) -> str:
    said = ", ".join(f"{stat.replace('_', ' ').title()} {bonus:+}" for stat, bonus in item.bonuses.items())
    return said.replace("Hp", "HP").replace("Sp ", "SP ").replace("E Defense", "E-Defense")


def about(item: Item) -> str:
    weapon = item.weapon
    if weapon:
        return joined(damage(weapon), reach(weapon), tags(item.tags), note(item))
    costs = ", ".join(dict.fromkeys(use.action.title() for use in item.abilities if use.action)) * item.manual
    return joined(costs, note(item), "" if item.text else bonuses(item))
