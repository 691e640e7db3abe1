"""The computer's choice as advice, in the words of the control that does it."""

from bot.screens.lancer import labels
from bot.screens.lancer.answers import entry_of
from bot.screens.lancer.controls import controls_for
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.menu_entries import menu_entry
from bot.screens.screen import Option
from bot.screens.text import joined, plain
from engine.lancer import actions as act
from engine.lancer.choices import actor


def hint(scene: LancerScene, action: act.Action) -> str:
    ref = scene.act(action)
    for control in controls_for(scene, action):
        if control.ref == ref:
            detail = control.description if isinstance(control, Option) else None
            return joined(f"**{plain(control.label)}**", plain(detail or ""))
    view, unit = scene.view, actor(scene.view)
    if isinstance(action, act.Choose) and view.field.prompt and view.field.prompt.asking:
        advice = entry_of(view, unit, view.field.prompt.asking, action.option)
    else:
        advice = menu_entry(view, unit, action)
    kind = f"{labels.action_name(action.type)}: " if isinstance(action, act.Shot | act.Stabilize) else ""
    how = None
    if isinstance(action, act.Move | act.Boost):
        how = f"type `{'boost ' * isinstance(action, act.Boost)}{action.hex}` under **Any hex…**"
    return joined(f"**{kind}{plain(advice.label)}**", plain(advice.detail), how)
