"""Quest for the Vorpal Laserblaster behind the screens contract."""

from collections.abc import Mapping, Sequence

from bot.screens.contract import (
    About,
    Boards,
    Caution,
    Controls,
    GameScreens,
    Review,
    Starter,
    Teacher,
)
from bot.screens.rulebook import Topic, read_topics
from bot.screens.screen import Screen
from bot.screens.text import listed
from bot.screens.vorpal import board, labels, lessons, narration, pages
from bot.screens.vorpal.labels import VorpalScene
from engine.vorpal import actions as act
from engine.vorpal.cards import Exit, Monster
from engine.vorpal.events import Event
from engine.vorpal.game import VORPAL
from engine.vorpal.odds import may_stall, odds
from engine.vorpal.state import POINTS_TO_WIN, Options, Run

_COMMANDS = {"attack": "`/vorpal fight`", "run": "`/vorpal run`"}
_ADVICE = {
    "attack": "**Fight.** It should cost too little Health to spend a Run on.",
    "run": "**Run.** This fight would cost enough Health to be worth one.",
    "equip": "**Equip it.** It should save you Health against the monsters that are left.",
    "discard": "**Discard it.** What you have suits the monsters that are left.",
    "leave": "**Leave.** That wins.",
    "deeper": "**Go deeper.** Leaving now loses.",
}


class VorpalAbout(About[Options]):
    title = labels.TITLE
    short_title = "Vorpal"
    pitch = "A five-minute solo dungeon of cosmic Scottish peril. Try this one first."
    starters = (Starter("Play Vorpal"), Starter("Learn Vorpal", guided=True))

    def topics(self) -> Sequence[Topic]:
        return read_topics("vorpal")


class VorpalBoards(Boards[Run, Event]):
    def board(self, scene: VorpalScene) -> Screen:
        return board.board(scene)

    def text_board(self, scene: VorpalScene) -> Screen:
        return board.board(scene, in_words=True)

    def page(self, scene: VorpalScene, name: str) -> Screen:
        return pages.log(scene) if name == board.LOG else pages.sheet(scene)

    def look(self, scene: VorpalScene, typed: str) -> Screen:
        return pages.card_page(scene.view, typed) if typed else super().look(scene, typed)

    def sights(self, scene: VorpalScene) -> Mapping[str, str]:
        return pages.sights(scene.view)

    def sheet(self, scene: VorpalScene) -> Screen:
        return pages.sheet(scene)

    def narrate(self, scene: VorpalScene) -> list[str]:
        return narration.narrate(scene.view, scene.events)


class VorpalControls(Controls[Run, act.Action, Event]):
    def possible(self, scene: VorpalScene) -> str:
        commands = [
            _COMMANDS.get(action.type, f"`/vorpal {action.type}`") for action in VORPAL.choices(scene.view)
        ]
        return f"You can {listed(commands, 'or')}."

    def caution(self, scene: VorpalScene, action: act.Action) -> Caution | None:
        run = scene.view
        if isinstance(action, act.RunAway) and action in VORPAL.choices(run) and not run.escapes_left:
            return Caution("You have no Runs left. Running a fifth time **loses the game**.", "Run and lose")
        if isinstance(action, act.Leave) and isinstance(run.card, Exit) and run.points < POINTS_TO_WIN:
            return Caution(
                f"You have {run.points} of {POINTS_TO_WIN} points. Leaving **loses the game**.",
                "Leave and lose",
            )
        if isinstance(action, act.Attack) and _is_hopeless(run):
            return Caution("You **cannot survive** this fight, and you could still run.", "Fight anyway")
        return None


def _is_hopeless(run: Run) -> bool:
    card = run.card
    if not (isinstance(card, Monster) and run.can_run_safely):
        return False
    return odds(run, card).win < 1e-13 and not may_stall(run, card)


class VorpalTeacher(Teacher[Run, act.Action, Event]):
    def coach(self, scene: VorpalScene) -> str:
        return "" if scene.over else lessons.coach(scene.view)

    def lessons(self, scene: VorpalScene) -> Mapping[str, str]:
        return {} if scene.over else lessons.lessons(scene.view)

    def hint(self, scene: VorpalScene, action: act.Action) -> str:
        if isinstance(action, act.Attack) and not scene.view.can_run_safely:
            return "**Fight.** There is no other way on."
        return _ADVICE[action.type]


class VorpalReview(Review[Run, Event]):
    def chapter(self, view: Run) -> str:
        return f"Card {view.draws}"


VORPAL_SCREENS = GameScreens(VorpalAbout(), VorpalBoards(), VorpalControls(), VorpalTeacher(), VorpalReview())
