"""Whether each of a player's triggers is taken always, never, or after asking."""

import hashlib
from collections.abc import Mapping

from discord import Embed

from bot.screens.lancer.labels import LancerScene
from bot.screens.refs import Ref, feature_ref
from bot.screens.screen import BLUE, MOST_OPTIONS, Option, Screen, Select
from bot.screens.text import clip, first_lines, plain
from engine.lancer import actions as act
from engine.lancer.abilities.asking import optional_triggers
from engine.lancer.situation import View
from engine.lancer.state import Prompt
from engine.lancer.vocabulary import Habit

FEATURE = "lancer-trigger"
SETTINGS = {Habit.ALWAYS: "Always", Habit.ASK: "Ask me", Habit.NEVER: "Never"}
_MENUS = {Habit.ALWAYS: "Always take…", Habit.ASK: "Ask me about…", Habit.NEVER: "Never take…"}
_MOST_ON_A_BOARD = 3
_ROOM = 1200


def own(view: View) -> dict[str, Habit]:
    return {} if view.seat is None else optional_triggers(view, view.seat)


def _key(name: str) -> str:
    """A name may be too long for a custom id."""
    return hashlib.sha256(name.encode()).hexdigest()[:10]


def read(view: View, argument: str) -> act.SetTrigger | None:
    """What a ref of this feature sets. None if the caller has no such trigger."""
    key, _, habit = argument.partition("/")
    name = next((name for name in own(view) if _key(name) == key), None)
    if name is None or habit not in SETTINGS:
        return None
    return act.SetTrigger.model_validate({"name": name, "habit": Habit(habit)})


def page_ref(scene: LancerScene) -> Ref:
    return feature_ref(FEATURE, table_id=scene.table_id)._replace(on_sheet=True)


def _ref(scene: LancerScene, name: str, habit: Habit) -> Ref:
    return feature_ref(FEATURE, _key(name), habit, table_id=scene.table_id)


def from_now_on(scene: LancerScene, prompt: Prompt) -> list[Option]:
    """For the triggers that the question is about. Each also answers it, so its ref has the prompt."""
    asking, settings = prompt.asking, optional_triggers(scene.view, prompt.seat)
    assert asking
    asked = {run.source.name: number for number, run in enumerate(asking.runs) if run.moment}
    options = []
    for name in [name for name in asked if name in settings][:_MOST_ON_A_BOARD]:
        ways = [option for option in asking.options if option.run == asked[name]]
        has_ways = len(ways) > 1
        details = {
            Habit.ALWAYS: "I ask only when there are several ways" if has_ways else "Now, and from now on",
            Habit.NEVER: "Now, and from now on. My mech can change it",
        }
        if has_ways and (ways[0].hex or ways[0].branch is not None):
            # It will have several hexes or branches next time too, so Always would go on asking.
            del details[Habit.ALWAYS]
        options += [
            Option(
                clip(f"{SETTINGS[habit]} {name}", 100),
                _ref(scene, name, habit)._replace(prompt=scene.waiting_on[prompt.seat]),
                detail,
            )
            for habit, detail in details.items()
            if habit is not settings[name]
        ]
    return options


def texts(view: View) -> dict[str, str]:
    """What each trigger of the seat's gear does."""
    found: dict[str, str] = {}
    for unit in (unit for unit in view.field.units.values() if unit.seat == view.seat):
        for *_, item in view.fitted(unit):
            lists = [(name, effect.text, effect.abilities) for name, effect in item.effects.items()]
            for name, text, abilities in ((item.name, item.text, item.abilities), *lists):
                found |= {
                    each.name or name: each.text or text or item.text for each in abilities if each.habit
                }
    return found


def screen(scene: LancerScene, changed: Mapping[str, Habit] | None = None) -> Screen:
    """`changed` is about to be set."""
    settings, about = own(scene.view) | dict(changed or {}), texts(scene.view)
    lines = []
    for habit, title in SETTINGS.items():
        names = [plain(name) for name, now in settings.items() if now is habit]
        lines += [f"**{title}:** {', '.join(names)}"] * bool(names)
    intro = "These abilities of yours wait for their moment. Each setting lasts for this mission."
    none = "None of your abilities asks you anything. They apply by themselves, or are in the menus."
    text = f"{intro}\n\n{first_lines(lines, '… and more than fits.', _ROOM)}" if settings else none
    rows = []
    for habit, title in () if scene.over else _MENUS.items():
        options = [
            Option(
                name, _ref(scene, name, habit)._replace(on_sheet=True), clip(about.get(name, ""), 100) or None
            )
            for name, now in settings.items()
            if now is not habit
        ]
        rows += [Select(title, options[:MOST_OPTIONS])] * bool(options)
    return Screen(embed=Embed(title="Your triggers", description=text, colour=BLUE), rows=rows)
