"""The Rest between two fights."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.screens.lancer.labels import LancerScene, name
from bot.screens.screen import Button, Option, Row, Select
from bot.screens.text import counted
from engine.lancer import actions as act
from engine.lancer.computer.players import REPAIR_AS_SUGGESTED, suggested_repair
from engine.lancer.situation import View
from engine.lancer.units import Unit


def question(view: View, unit: Unit) -> str:
    return f"{name(view.field, unit.id)} has {counted(unit.repairs, 'repair')} left for the whole mission."


def rows(scene: LancerScene, unit: Unit, options: Sequence[Option]) -> list[Row]:
    wanted = suggested_repair(scene.view, unit) is not None
    ready = [
        Button("Ready", scene.act(act.Ready()), ButtonStyle.secondary if wanted else ButtonStyle.success)
    ]
    if wanted:
        ready.insert(
            0, Button("Repair as suggested", scene.shortcut(REPAIR_AS_SUGGESTED), ButtonStyle.success)
        )
    return [*([Select("Spend repairs…", options)] if options else []), ready]
