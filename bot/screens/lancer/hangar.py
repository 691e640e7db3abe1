"""A player's own mechs, and the guided way to build one."""

import hashlib
import itertools
from collections.abc import Sequence

from discord import ButtonStyle

from bot.screens.lancer import labels
from bot.screens.lancer.mech_card import mech_card, stats_of
from bot.screens.refs import Ref, feature_ref
from bot.screens.screen import MOST_OPTIONS, Button, Option, Row, Screen, Select
from bot.screens.text import SMALL, clip, joined, plain
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.frames import FITS, Build, Mount
from engine.lancer.content.items import Slot, WeaponSize
from engine.lancer.vocabulary import Skill

FEATURE = "lancer-hangar"
STEPS = ("skills", "mount0", "mount1", "mount2", "systems", "pilot")
_SKILLS = {
    Skill.HULL: "+2 HP",
    Skill.AGILITY: "+1 Evasion",
    Skill.SYSTEMS: "+1 E-Defense and Tech Attack",
    Skill.ENGINEERING: "+1 heat cap",
}


def key_of(name: str) -> str:
    """A name may not fit in a `custom_id`."""
    return hashlib.sha256(name.encode()).hexdigest()[:8]


def ref_to(table_id: int, *parts: str) -> Ref:
    return feature_ref(FEATURE, *parts, table_id=table_id)._replace(on_sheet=True)


def mech_menus(table_id: int, builds: Sequence[Build], chosen: Build) -> list[Row]:
    """As many menus as they fill."""
    options = [
        Option(
            build.name,
            ref_to(table_id, "fly", key_of(build.name)),
            clip(build.role, 100) or "Your own",
            selected=build.name == chosen.name,
        )
        for build in builds
    ]
    return [
        Select("More mechs" if start else "Choose a mech", options[start : start + MOST_OPTIONS])
        for start in range(0, len(options), MOST_OPTIONS)
    ]


def hangar_screen(table_id: int, own: Sequence[Build]) -> Screen:
    """`own` starts with the chosen mech. `table_id` is the lobby that it was opened from, or 0."""
    chosen, ready_made = own[0] if own else armoury().builds[0], armoury().builds
    builds = {build.name: build for build in (*ready_made, *own)}
    key = key_of(chosen.name)
    if chosen.imported:
        buttons = [Button("Build a new mech", ref_to(table_id, "new", key_of(ready_made[0].name)))]
    else:
        buttons = [Button("Build a new mech from this", ref_to(table_id, "new", key), ButtonStyle.primary)]
    if chosen.name not in [build.name for build in ready_made]:
        buttons += [] if chosen.imported else [Button("Refit", ref_to(table_id, "step", key, STEPS[0]))]
        buttons.append(Button("Scrap", ref_to(table_id, "scrap", key)))
    note = "You fly this in your next mission, on any server. Higher tiers add skill points to it."
    more = "To refit it, import it again." if chosen.imported else "/lancer import reads COMP/CON pilots."
    menus = mech_menus(table_id, list(builds.values()), chosen)
    return Screen(embed=mech_card(chosen, f"{note} {more}"), rows=[*menus, buttons])


def scrap_question(table_id: int, build: Build) -> Screen:
    sure = Button("Scrap it", ref_to(table_id, "scrapped", key_of(build.name)), ButtonStyle.danger)
    return Screen(
        f"Scrap **{plain(build.name)}** for good?", rows=[[sure, Button("Keep it", ref_to(table_id, "open"))]]
    )


def step_screen(table_id: int, build: Build, step: str) -> Screen:
    key, number = key_of(build.name), STEPS.index(step)

    def option(text: str, value: str, detail: str, chosen: bool, part: str = step) -> Option:
        return Option(
            clip(text, 100),
            ref_to(table_id, "set", key, part, value),
            clip(detail, 100) or None,
            None,
            chosen,
        )

    items, rows = armoury().items, list[Row]()
    if step == "skills":
        question = "spend your two skill points"
        rows.append(
            Select(
                "Skills",
                [
                    option(*choice, choice[1] == "".join(map(str, build.skills)))
                    for choice in _skill_choices()
                ],
            )
        )
    elif step == "systems":
        question = f"pick systems for up to {stats_of(build).sp} SP"
        systems = {key: item for key, item in items.items() if item.slot is Slot.SYSTEM}
        choices = [option(f"{i.name} ({i.sp} SP)", k, i.text, k in build.systems) for k, i in systems.items()]
        rows.append(Select("Systems", choices, several=True))
    elif step == "pilot":
        question = "equip your pilot, in case you have to get out"
        for place, (title, keys) in enumerate(pilot_choices().items()):
            rows.append(
                Select(
                    title,
                    [
                        option(
                            items[k].name, k, labels.about(items[k]), k in build.pilot_gear, f"pilot{place}"
                        )
                        for k in keys
                    ],
                )
            )
    else:
        mount, held = armoury().frames[build.frame].mounts[int(step[-1])], build.mounts[int(step[-1])]
        question = f"fill the {mount.title()} mount"
        for place, keys in enumerate(_weapon_choices(mount, held)):
            part, fitted = f"{step}.{place}", held[place : place + 1]
            choices = [
                option(
                    items[k].name, k, joined(_size(k).title(), labels.about(items[k])), (k,) == fitted, part
                )
                for k in keys
            ]
            rows.append(
                Select(
                    "A second Auxiliary" if place else "Weapon",
                    [*choices, option("Empty", "", "", not fitted, part)],
                )
            )
    back = Button("Back", ref_to(table_id, "step", key, STEPS[number - 1]), disabled=not number)
    onward = [
        Button("Next", ref_to(table_id, "step", key, step), ButtonStyle.primary)
        for step in STEPS[number + 1 :][:1]
    ]
    done = Button("Done", ref_to(table_id, "open"), ButtonStyle.secondary if onward else ButtonStyle.success)
    heading = f"**Step {number + 1} of {len(STEPS)}:** {question}.\n{SMALL}Every choice is saved at once."
    return Screen(heading, mech_card(build, "Everest, licence level 0"), [*rows, [back, *onward, done]])


def _size(key: str) -> WeaponSize:
    weapon = armoury().items[key].weapon
    assert weapon
    return weapon.size


def _skill_choices() -> list[tuple[str, str, str]]:
    found = []
    for pair in itertools.combinations_with_replacement(Skill, 2):
        text = " and ".join(f"{skill.title()} {pair.count(skill)}" for skill in dict.fromkeys(pair))
        second = {
            Skill.HULL: "+1 repair",
            Skill.AGILITY: "+1 Speed",
            Skill.SYSTEMS: "+1 SP",
            Skill.ENGINEERING: "+1 Limited use",
        }
        detail = (
            f"{_SKILLS[pair[0]]} twice, and {second[pair[0]]}"
            if pair[0] is pair[1]
            else ", ".join(map(_SKILLS.__getitem__, pair))
        )
        found.append((text, "".join(str(pair.count(skill)) for skill in Skill), detail))
    return found


def _weapon_choices(mount: Mount, held: tuple[str, ...]) -> list[list[str]]:
    """For the mount's first place and, if what is there leaves room, its second. Largest first."""
    weapons = sorted(
        (k for k, item in armoury().items.items() if item.weapon),
        key=lambda k: -list(WeaponSize).index(_size(k)),
    )
    first = {sizes[0] for sizes in FITS[mount]}
    second = {sizes[1] for sizes in FITS[mount] if held and sizes[1:] and sizes[0] is _size(held[0])}
    return [[key for key in weapons if _size(key) in sizes] for sizes in (first, second) if sizes]


def pilot_choices() -> dict[str, list[str]]:
    items = armoury().items
    arms = {
        key: item.weapon
        for key, item in items.items()
        if item.weapon and item.weapon.size is WeaponSize.PILOT
    }
    return {
        "Hardsuit": [key for key, item in items.items() if item.slot is Slot.SUIT],
        "Gun": [key for key, weapon in arms.items() if not weapon.melee],
        "Blade": [key for key, weapon in arms.items() if weapon.melee],
    }
