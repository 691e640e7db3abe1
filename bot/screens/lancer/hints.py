"""The computer's choice as advice, in the words of the control that does it."""

from dataclasses import replace

from bot.screens.lancer import labels
from bot.screens.lancer.controls import decision_rows
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.menu_entries import menu_entry
from bot.screens.screen import Button, Option, Select
from bot.screens.text import joined, plain
from engine.lancer import actions as act
from engine.lancer.choices import actor


def hint(scene: LancerScene, action: act.Action) -> str:
    for row in decision_rows(replace(scene, menu="")):
        for control in row.options if isinstance(row, Select) else row:
            if isinstance(control, Button | Option) and control.ref == scene.act(action):
                detail = control.description if isinstance(control, Option) else None
                return joined(f"**{plain(control.label)}**", plain(detail or ""))
    advice = menu_entry(scene.view, actor(scene.view), action)
    kind = f"{labels.action_name(action.type)}: " if isinstance(action, act.Shot | act.Stabilize) else ""
    how = "use **Any hex…**" if isinstance(action, act.Move | act.Boost) else None
    return joined(f"**{kind}{plain(advice.label)}**", plain(advice.detail), how)
