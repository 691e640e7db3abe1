"""Warp-Lancer behind the screens contract."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.screens.contract import About, Boards, Caution, Controls, GameScreens, Teacher
from bot.screens.rulebook import Topic, read_topics
from bot.screens.screen import Screen, Select
from bot.screens.text import joined, listed, plain
from bot.screens.warp_lancer import board, controls, labels, lessons, menu_entries, narration
from bot.screens.warp_lancer.labels import WarpScene
from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import Options
from engine.warp_lancer.cards import Role
from engine.warp_lancer.cargo import VITAL
from engine.warp_lancer.computer.tactics import suggested_power
from engine.warp_lancer.encounters import EventCard, row_for
from engine.warp_lancer.enemies import enemy_card
from engine.warp_lancer.events import Event
from engine.warp_lancer.legality import refusal
from engine.warp_lancer.load_out import system_for
from engine.warp_lancer.state import Phase, View
from engine.warp_lancer.voyage import explored_card


class WarpLancerAbout(About[Options]):
    title = labels.TITLE
    pitch = "A solo starship run: fight, trade and refit your way to two bosses."

    def topics(self) -> Sequence[Topic]:
        return read_topics("warp_lancer")


class WarpLancerBoards(Boards[View, Event]):
    def board(self, scene: WarpScene) -> Screen:
        return board.board(scene)

    def page(self, scene: WarpScene, name: str) -> Screen:
        return (
            replace(board.board(scene), rows=(), picture=None)
            if name == "text"
            else board.quadrant(scene.view)
        )

    def sheet(self, scene: WarpScene) -> Screen:
        return board.sheet(scene)

    def narrate(self, scene: WarpScene) -> list[str]:
        return narration.narrate(scene.view, scene.events)


class WarpLancerControls(Controls[View, do.Action, Event]):
    def possible(self, scene: WarpScene) -> str:
        if scene.over:
            return ""
        names = []
        for row in controls.board_rows(scene):
            names += [row.placeholder] if isinstance(row, Select) else [plain(button.label) for button in row]
        return f"On the board now: {joined(*names)}"

    def caution(self, scene: WarpScene, action: do.Action) -> Caution | None:
        view = scene.view
        if not isinstance(action, do.Adjust | do.Sell) or refusal(view, action):
            return None
        if isinstance(action, do.Sell):
            is_vital = action.card == system_for(view, Role.WEAPON_CONTROL)
            return (
                Caution("Without Weapon Control, **none of your weapons can fire**.", "Sell it")
                if is_vital
                else None
            )
        card = explored_card(view)
        row = row_for(card.rows, action.result) if isinstance(card, EventCard) else None
        if row and not row.optional and any(row.cost.get(track, 0) >= view.tracks[track] for track in VITAL):
            return Caution(
                f"On a {action.result} you {labels.deal(row)}, which **ends the run**.", "Take it and lose"
            )
        return None


class WarpLancerTeacher(Teacher[View, do.Action, Event]):
    def lessons(self, scene: WarpScene) -> Mapping[str, str]:
        return {} if scene.over else lessons.lessons(scene.view)

    def hint(self, scene: WarpScene, action: do.Action) -> str:
        if isinstance(action, do.Stay) or (isinstance(action, do.Engage) and enemy_card(scene.view)):
            return "**Fight.** Auto-fight will do."
        view = scene.view
        if isinstance(action, do.Power):
            wanted = suggested_power(view, view.orders.missiles).items()
            changes = (
                f"{plain(view.cards.loot[key].name)} {count}◆"
                for key, count in wanted
                if count > view.power[key]
            )
            how = (
                "Suggest power" if view.battle else "Refit" if view.phase is Phase.UPKEEP else "Move Crystals"
            )
            return f"**{how}**, to get {listed(list(changes))}."
        label, detail = map(plain, menu_entries.describe(view, action))
        if view.store and not isinstance(action, do.Proceed):
            return f"**Suggest purchases** does the shopping, starting with: {label}."
        return f"**{label}**{f' ({detail})' if detail else ''}."


WARP_LANCER_SCREENS = GameScreens(
    WarpLancerAbout(), WarpLancerBoards(), WarpLancerControls(), WarpLancerTeacher()
)
