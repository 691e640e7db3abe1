"""A kept mech's sheet."""

from discord import Embed

from bot.screens.lancer import labels, tracks
from bot.screens.screen import BLUE
from bot.screens.text import clip, first_lines, joined, plain
from engine.lancer.content.catalogue import parts_of
from engine.lancer.content.frames import Build, Stats, mech_stats
from engine.lancer.content.items import Item, Slot
from engine.lancer.vocabulary import Skill

MANUAL_NOTE = (
    f"{labels.MANUAL} marks what is manual: I spend the action and announce it, "
    "and the table applies the effect with /lancer gm."
)
_ROOM = 950
"""For each of four fields, which with the rest stay within an embed's limit."""


def stats_of(build: Build) -> Stats:
    return mech_stats(build, *parts_of(build))


def mech_card(build: Build, note: str) -> Embed:
    (frame, items), stats = parts_of(build), stats_of(build)
    lines = [f"## {plain(build.name)}", build.role, *_numbers(stats, in_full=build.imported is not None)]
    embed = Embed(description="\n".join(filter(None, lines)), colour=BLUE)

    def add(title: str, entries: list[tuple[str, Item]], otherwise: str = "") -> None:
        if value := first_lines(tracks.described(entries, _ROOM), "…", _ROOM) or otherwise:
            embed.add_field(name=title, value=value, inline=False)

    def named(keys: tuple[str, ...], *slots: Slot) -> list[tuple[str, Item]]:
        return [(f"**{items[key].name}**", items[key]) for key in keys if items[key].slot in slots]

    weapons, empty = [], Item(name="", slot=Slot.WEAPON)
    for mount, held in zip(frame.mounts, build.mounts, strict=True):
        tag = f"`{mount.title()}`"
        weapons += [(f"{tag} **{items[key].name}**", items[key]) for key in held] or [(f"{tag} empty", empty)]
    spent = sum(items[key].sp for keys in (build.systems, *build.mounts) for key in keys)
    add(f"{frame.name}'s weapons", weapons, "None")
    add(f"Systems, {spent} of {stats.sp} SP", named(build.systems, Slot.SYSTEM, Slot.MOD), "None")
    if build.imported:
        add("Traits and core power", named((*frame.traits, *build.systems), Slot.TRAIT))
        add("Talents and core bonuses", named(build.systems, Slot.TALENT, Slot.CORE_BONUS))
    carried = ", ".join(labels.marked(items[key].name, items[key]) for key in build.pilot_gear)
    embed.add_field(name="Pilot", value=clip(carried, _ROOM // 2) or "Nothing", inline=False)
    if build.imported and build.imported.missing:
        embed.add_field(
            name="Left behind, for want of its pack", value=ids(build.imported.missing), inline=False
        )
    is_manual = any(item.manual for item in items.values())
    return embed.set_footer(text=f"{MANUAL_NOTE}\n{note}" if is_manual else note)


def ids(unknown: tuple[str, ...], room: int = 500) -> str:
    """One to a line."""
    return first_lines([plain(key) for key in unknown], "… and more.", room)


def _numbers(stats: Stats, *, in_full: bool) -> list[str]:
    """Every mech from the builder has the same armor, Size and Sensors."""
    rest = joined(
        f"armor {stats.armor}",
        f"Size {labels.size(stats.size)}",
        f"repair cap {stats.repair_cap}",
        f"Sensors {stats.sensors}",
        f"Tech Attack {stats.tech_attack:+}",
        f"Save {stats.save}",
    )
    return [
        joined(
            f"HP {stats.hp}",
            f"Evasion {stats.evasion}",
            f"E-Defense {stats.e_defense}",
            f"heat cap {stats.heat_cap}",
            f"Speed {stats.speed}",
        ),
        joined(rest, f"Structure {stats.structure}", f"Stress {stats.stress}", f"grit {stats.grit}")
        * in_full,
        joined(*(f"{skill.title()} {stats.skill(skill)}" for skill in Skill)),
    ]
