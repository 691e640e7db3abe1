"""Warp-Lancer behind the screens contract."""

from collections.abc import Mapping, Sequence

from bot.screens.contract import About, Boards, Caution, Controls, GameScreens, Review, Starter, Teacher
from bot.screens.rulebook import Topic, read_topics
from bot.screens.screen import Screen, Select
from bot.screens.text import joined, listed, plain
from bot.screens.warp_lancer import (
    board,
    cautions,
    labels,
    lessons,
    look,
    menu_entries,
    narration,
    previews,
    sheet,
)
from bot.screens.warp_lancer.labels import WarpScene
from engine.core.frozen import replace
from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import Options
from engine.warp_lancer.computer.tactics import suggested_power
from engine.warp_lancer.enemies import enemy_card
from engine.warp_lancer.events import Event
from engine.warp_lancer.state import Phase, View


class WarpLancerAbout(About[Options]):
    title = labels.TITLE
    pitch = "A solo starship run: fight, trade and refit your way to two bosses."
    starters = (Starter("Warp-Lancer"), Starter("Learn to fly", guided=True))

    def topics(self) -> Sequence[Topic]:
        return read_topics("warp_lancer")


class WarpLancerBoards(Boards[View, Event]):
    def board(self, scene: WarpScene) -> Screen:
        return board.board(scene)

    def text_board(self, scene: WarpScene) -> Screen:
        return board.text_board(scene)

    def page(self, scene: WarpScene, name: str) -> Screen:
        if name == "text":
            return replace(board.text_board(scene), rows=())
        return board.log(scene) if name == "log" else board.quadrant(scene)

    def look(self, scene: WarpScene, typed: str) -> Screen:
        return look.look(scene.view, typed) if typed.strip() else super().look(scene, typed)

    def sights(self, scene: WarpScene) -> Mapping[str, str]:
        return {name: name for name in look.sights(scene.view)}

    def sheet(self, scene: WarpScene) -> Screen:
        return sheet.sheet(scene)

    def narrate(self, scene: WarpScene) -> list[str]:
        return narration.narrate(scene.view, scene.events)


class WarpLancerControls(Controls[View, do.Action, Event]):
    def possible(self, scene: WarpScene) -> str:
        if scene.over:
            return ""
        names = []
        for row in board.board(scene).rows[:-1]:
            names += [row.placeholder] if isinstance(row, Select) else [plain(button.label) for button in row]
        return f"On the board now: {joined(*names)}"

    def caution(self, scene: WarpScene, action: do.Action) -> Caution | None:
        return cautions.caution(scene.view, action)


class WarpLancerTeacher(Teacher[View, do.Action, Event]):
    def coach(self, scene: WarpScene) -> str:
        return "" if scene.over else lessons.coach(scene.view)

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
            how = "Auto-power" if view.battle else "Refit" if view.phase is Phase.UPKEEP else "Move Crystals"
            return f"**{how}**, to get {listed(list(changes))}."
        label, detail = map(plain, menu_entries.describe(view, action))
        if view.store and not (view.store.basket or view.store.lots or isinstance(action, do.Proceed)):
            return f"**{previews.trade(view).label}** does the shopping, starting with: {label}."
        return f"**{label}**{f' ({detail})' if detail else ''}."


class WarpLancerReview(Review[View, Event]):
    def chapter(self, view: View) -> str:
        return board.position(view)


WARP_LANCER_SCREENS = GameScreens(
    WarpLancerAbout(), WarpLancerBoards(), WarpLancerControls(), WarpLancerTeacher(), WarpLancerReview()
)
