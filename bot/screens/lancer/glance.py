"""What a mech's drawn sheet shows, and the words for whatever it cannot draw."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.pictures.themes import GOLD, PINK, TEAL, VIOLET
from bot.screens.lancer import art, labels, sheet_picture, talents
from bot.screens.lancer.sheet_picture import Arm, Chip, SheetPicture, Track
from bot.screens.screen import Picture
from bot.screens.text import clip, joined, plain
from engine.lancer.content.items import Item, Slot
from engine.lancer.content.weapons import Weapon
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm, Skill

_ALT_TEXT_LIMIT = 1024
LEFT_OUT_ROOM = 300
_INNATE = (Slot.TRAIT, Slot.TALENT, Slot.CORE_BONUS)
_ICONS = {Harm.ENERGY: "⚡", Harm.EXPLOSIVE: "💥", Harm.BURN: "🔥", Harm.HEAT: "🔥"}


class Piece(NamedTuple):
    item: Item
    fault: str = ""
    """Why it cannot be used now."""
    charges: int | None = None


class Glance(NamedTuple):
    picture: Picture
    left_out: str
    """A line for the message, naming the gear that the picture has no room or no letters for."""


def glance(mech: Unit, title: str, subtitle: str, gear: Sequence[Piece], room: int = LEFT_OUT_ROOM) -> Glance:
    """Passive traits are left to the sheet's details, so that the loadout stands out.

    `room` is for the names of what the picture leaves out, in characters.
    """
    stats = mech.stats
    weapons = [piece for piece in gear if piece.item.weapon]
    mods = [piece.item.name for piece in gear if piece.item.slot is Slot.MOD]
    arms = [
        arm._replace(name=f"{arm.name} ×{count}") if count > 1 else arm
        for arm, count in Counter(_arm(p, p.item.weapon, mods) for p in weapons if p.item.weapon).items()
    ]
    chips = [
        _chip(piece) for piece in gear if piece.item.slot in (Slot.SYSTEM, Slot.MOD) and not piece.item.weapon
    ]
    others = [piece for piece in gear if piece.item.slot in _INNATE and not piece.item.weapon]
    chips += [_chip(piece) for piece in others if piece.item.once or piece.charges is not None]
    chips += [Chip(item.name, VIOLET) for item in talents.gathered(piece.item for piece in gear)]
    drawn_arms = [arm for arm in arms if sheet_picture.arm_fits(arm.name)][: sheet_picture.MOST_ARMS]
    drawn_chips = sheet_picture.chips_that_fit(chips, len(drawn_arms))
    figure, colour = art.look_of([piece.item for piece in weapons])
    drawing = SheetPicture(
        title=title if sheet_picture.title_fits(title) else "Mech",
        subtitle=subtitle,
        figure=figure,
        colour=colour,
        size=stats.size,
        hp=Track(mech.hp, stats.hp),
        heat=Track(mech.heat, stats.heat_cap),
        structure=Track(mech.structure, stats.structure),
        stress=Track(mech.stress, stats.stress),
        figures=(
            ("Evasion", str(stats.evasion)),
            ("E-Def", str(stats.e_defense)),
            ("Armor", str(stats.armor)),
            ("Speed", str(stats.speed)),
            ("Sensors", str(stats.sensors)),
            ("Repairs", str(mech.repairs)),
        ),
        skills=tuple((skill.title(), str(stats.skill(skill))) for skill in Skill),
        arms=tuple(drawn_arms),
        chips=tuple(drawn_chips),
        banner=mech.fate.title() if mech.fate else "",
    )
    rest = [joined(arm.name, arm.fault) for arm in arms if arm not in drawn_arms]
    rest += [chip.text for chip in (Counter(chips) - Counter(drawn_chips)).elements()]
    return Glance(Picture(drawing, _alt_text(title, drawing)), _also(rest, room))


def _arm(piece: Piece, weapon: Weapon, mods: Sequence[str]) -> Arm:
    """A mod's name follows its weapon's. Where both are too long, the mod's own chip has to do."""
    name = piece.item.name
    bare, _, mod = name.rpartition(" + ")
    if bare and not sheet_picture.arm_fits(name) and any(each.startswith(mod.rstrip("…")) for each in mods):
        name = bare
    kinds = list(dict.fromkeys(part.kind for part in weapon.damage))
    detail = joined(labels.reach(weapon), f"{piece.charges} left" if piece.charges else None)
    tagged = joined(detail, labels.tags(piece.item.tags))
    return Arm(
        name=name,
        icon="⚔️" if weapon.melee else next((_ICONS[kind] for kind in kinds if kind in _ICONS), "🎯"),
        damage=" + ".join(str(part.amount) for part in weapon.damage),
        kind="mixed" if kinds[1:] else "".join(kinds),
        detail=tagged if sheet_picture.arm_fits(tagged) else detail,
        fault=piece.fault[:1].upper() + piece.fault[1:],
    )


def _chip(piece: Piece) -> Chip:
    item = piece.item
    state = "used" if piece.fault.startswith("used up") else piece.fault.replace("has no charges", "0")
    state = state or (f"{piece.charges} left" if piece.charges else "")
    colour = GOLD if item.slot in _INNATE else PINK if item.slot is Slot.MOD else TEAL
    return Chip(f"{item.name}: {state}" if state else item.name, colour, spent=bool(piece.fault))


def _also(names: Sequence[str], room: int) -> str:
    """Whole names only, and a count of those that the line has no room for."""
    shown: list[str] = []
    for name in names:
        if sum(map(len, shown)) + len(name) > room:
            break
        shown.append(plain(name))
    more = [f"and {len(names) - len(shown)} more in **Details**"] if names[len(shown) :] else []
    return f"Also fitted: {', '.join([*shown, *more])}." if names else ""


def _alt_text(title: str, sheet: SheetPicture) -> str:
    tracks = {"HP": sheet.hp, "Heat": sheet.heat, "Structure": sheet.structure, "Stress": sheet.stress}
    parts = (
        joined(f"The sheet of {title}", sheet.subtitle, sheet.banner),
        ", ".join(f"{label} {now} of {most}" for label, (now, most) in tracks.items()),
        ", ".join(f"{label} {value}" for label, value in (*sheet.figures, *sheet.skills)),
        *(f"{arm.name}: {arm.damage} {arm.kind}, {arm.fault or arm.detail}" for arm in sheet.arms),
        ", ".join(chip.text for chip in sheet.chips),
    )
    return clip(" ".join(f"{part}." for part in parts if part), _ALT_TEXT_LIMIT)
