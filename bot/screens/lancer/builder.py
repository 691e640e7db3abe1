"""The guided way to build a mech.

No option is sent as already picked. A client would refuse to pick it again, and may not show it at all.
Each menu and each option says in words what is fitted instead.
"""

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.screens.lancer import labels, refits
from bot.screens.lancer.hangar import STEPS, key_of, ref_to
from bot.screens.lancer.mech_card import sheet_screen, stats_of
from bot.screens.screen import Button, Option, Screen, Select
from bot.screens.text import clip, joined, plain
from engine.core.contract import IllegalAction
from engine.lancer.content.builds import Build
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.items import Slot
from engine.lancer.content.weapons import WeaponSize
from engine.lancer.vocabulary import Skill

FITTED, WARNING = "✅", "⚠️"
_SKILL_GAINS = {
    "hp": "HP",
    "repair_cap": "repair",
    "evasion": "Evasion",
    "speed": "Speed",
    "e_defense": "E-Defense",
    "tech_attack": "Tech Attack",
    "sp": "SP",
    "heat_cap": "heat cap",
    "limited": "Limited use",
}


class _Choice(NamedTuple):
    label: str
    value: str
    detail: str = ""


def step_screen(table_id: int, build: Build, step: str, said: str = "") -> Screen:
    """`said` tells what the last pick changed."""
    key, number = key_of(build.name), STEPS.index(step)
    question, menus = _step(table_id, build, step)
    backward = [Button("Back", ref_to(table_id, "step", key, STEPS[number - 1]))] if number else []
    onward = [
        Button("Next", ref_to(table_id, "step", key, later), ButtonStyle.primary)
        for later in STEPS[number + 1 :][:1]
    ]
    done = Button("Done", ref_to(table_id, "open"), ButtonStyle.secondary if onward else ButtonStyle.primary)
    heading = f"{said}\n**Step {number + 1} of {len(STEPS)}:** {question}".strip()
    return sheet_screen(build, heading, "Every pick is saved at once.", [*menus, [*backward, *onward, done]])


def step_after(build: Build, part: str) -> str:
    """A pick that leaves nothing to choose in its step goes on to the next."""
    if part.startswith(("system", "pilot")):
        return "systems" if part.startswith("system") else "pilot"
    step, _, place = part.partition(".")
    has_more = place == "0" and len(_step(0, build, step)[1]) > 1
    return step if has_more else STEPS[STEPS.index(step) + 1]


def unarmed_question(table_id: int, build: Build, part: str) -> Screen:
    key = key_of(build.name)
    sure = Button("Take it off", ref_to(table_id, "disarm", key, part, ""), ButtonStyle.danger)
    keep = Button("Keep it", ref_to(table_id, "step", key, part.partition(".")[0]))
    return Screen(
        f"That is the last weapon of **{plain(build.name)}**. Leave it unarmed?", rows=[[sure, keep]]
    )


def _step(table_id: int, build: Build, step: str) -> tuple[str, list[Select]]:
    if step == "skills":
        title, now = f"Skills: {refits.skills(build.skills)}", "".join(map(str, build.skills))
        return "spend your two skill points.", [
            _menu(table_id, build, step, title, now, _skill_choices(build))
        ]
    if step == "systems":
        return _systems(table_id, build)
    if step == "pilot":
        return "equip your pilot, in case you have to get out.", _pilot_menus(table_id, build)
    return _mount(table_id, build, step)


def _menu(table_id: int, build: Build, part: str, title: str, now: str, choices: Iterable[_Choice]) -> Select:
    """Only what the rules allow. An option that takes off more than it replaces says so first."""
    options = []
    for label, value, detail in choices:
        try:
            after = refits.refitted(build, part, [value])
        except IllegalAction:
            continue
        lost = refits.taken_off(build, after)
        if now in lost:
            lost.remove(now)
        warning = f"Also takes off {refits.names(lost)}" if lost else ""
        if not value and after != build and not any(after.mounts):
            warning = "Leaves you unarmed"
        options.append(
            Option(
                label + " (now)" * (value == now),
                ref_to(table_id, "set", key_of(build.name), part, value),
                clip(joined(warning, detail), 100) or None,
                FITTED if value == now else WARNING if warning else None,
            )
        )
    return Select(title, options)


def _skill_choices(build: Build) -> list[_Choice]:
    untrained, found = stats_of(build.model_copy(update={"skills": (0, 0, 0, 0)})), []
    for pair in itertools.combinations_with_replacement(Skill, 2):
        ranks = tuple(pair.count(skill) for skill in Skill)
        trained = stats_of(build.model_copy(update={"skills": ranks}))
        gains = {
            name: getattr(trained, stat) - getattr(untrained, stat) for stat, name in _SKILL_GAINS.items()
        }
        detail = ", ".join(f"{gain:+} {name}" for name, gain in gains.items() if gain)
        found.append(_Choice(refits.skills(ranks), "".join(map(str, ranks)), detail))
    return found


def _mount(table_id: int, build: Build, step: str) -> tuple[str, list[Select]]:
    items, number = armoury().items, int(step[-1])
    name, held = f"{armoury().frames[build.frame].mounts[number].title()} mount", build.mounts[number]
    choices = [
        _Choice(item.name, key, joined(size.title(), labels.about(item)))
        for size in reversed(WeaponSize)
        for key, item in items.items()
        if item.weapon and item.weapon.size is size
    ]
    menus = []
    for place, title in enumerate((name, "Second Auxiliary")[: len(held) + 1]):
        now = held[place] if held[place:] else ""
        shown = f"{title}: {items[now].name if now else 'empty'}"
        menus.append(_menu(table_id, build, f"{step}.{place}", shown, now, [*choices, _Choice("Empty", "")]))
    if menus := [menu for menu in menus if len(menu.options) > 1]:
        return f"fill the {name}.", menus
    return f"the {name} stays empty, because a Superheavy weapon takes up two mounts.", []


def _systems(table_id: int, build: Build) -> tuple[str, list[Select]]:
    """Each option changes its own system and no other, and several can be picked for a swap."""
    items, most = armoury().items, stats_of(build).sp
    free = most - sum(items[key].sp for key in build.systems)
    spare = [key for key, item in items.items() if item.slot is Slot.SYSTEM and key not in build.systems]

    def option(key: str, change: str, verb: str, emoji: str, warning: str = "") -> Option:
        item, ref = items[key], ref_to(table_id, "set", key_of(build.name), "system", change + key)
        return Option(f"{verb} {item.name} ({item.sp} SP)", ref, clip(joined(warning, item.text), 100), emoji)

    options = [option(key, refits.TAKE_OFF, "Take off", FITTED) for key in dict.fromkeys(build.systems)]
    for key in spare:
        short = items[key].sp - free
        options.append(option(key, refits.FIT, "Fit", "➕", f"Free {short} SP for it" * (short > 0)))
    return (
        f"fit systems, with {free} of {most} SP free. Tick several for a swap.",
        [Select("Fit or take off systems…", options, several=True)],
    )


def _pilot_menus(table_id: int, build: Build) -> list[Select]:
    items, menus = armoury().items, []
    for place, (title, keys) in enumerate(refits.pilot_choices().items()):
        now = next((key for key in build.pilot_gear if key in keys), "")
        choices: Sequence[_Choice] = [_Choice(items[key].name, key, labels.about(items[key])) for key in keys]
        shown = f"{title}: {items[now].name if now else 'none'}"
        menus.append(_menu(table_id, build, f"pilot{place}", shown, now, choices))
    return [menu for menu in menus if menu.options]
