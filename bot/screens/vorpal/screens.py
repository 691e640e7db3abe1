"""Quest for the Vorpal Laserblaster behind the screens contract."""

from collections.abc import Sequence
from dataclasses import replace

from discord import Embed

from bot.screens.contract import About, Boards, Caution, Controls, GameScreens, Teacher
from bot.screens.fitting import fitted
from bot.screens.rulebook import Topic, read_topics
from bot.screens.screen import BRAND, Screen
from bot.screens.text import counted, listed, plain
from bot.screens.vorpal import board, labels, narration
from bot.screens.vorpal.labels import VorpalScene
from engine.vorpal import actions as act
from engine.vorpal.cards import Exit, Monster
from engine.vorpal.events import Event
from engine.vorpal.game import VORPAL
from engine.vorpal.odds import odds
from engine.vorpal.state import POINTS_TO_WIN, Options, Run

_NAMES_A_FIELD = 20
_COMMANDS = {"attack": "`/vorpal fight`", "run": "`/vorpal run`"}
_ADVICE = {
    "attack": "**Fight.** It should cost less Health than an escape is worth.",
    "run": "**Run.** It would cost more than an escape is worth.",
    "equip": "**Equip it.** It should save you Health against the monsters that are left.",
    "discard": "**Discard it.** What you have suits the monsters that are left.",
    "leave": "**Leave.** That wins.",
    "deeper": "**Go deeper.** Leaving now loses.",
}


class VorpalAbout(About[Options]):
    title = labels.TITLE
    short_title = "Vorpal"
    pitch = "A five-minute solo dungeon of cosmic Scottish peril. Try this one first."

    def topics(self) -> Sequence[Topic]:
        return read_topics("vorpal")


class VorpalBoards(Boards[Run, Event]):
    def board(self, scene: VorpalScene) -> Screen:
        return board.board(scene)

    def page(self, scene: VorpalScene, name: str) -> Screen:
        return replace(board.board(scene), rows=()) if name == "text" else self.sheet(scene)

    def sheet(self, scene: VorpalScene) -> Screen:
        run = scene.view
        embed = Embed(
            title="Angus McFife II", description=f"{board.tracks(run)}\n{board.gear(run)}", colour=BRAND
        )
        for title, pile in (
            ("Victory Pile", run.victory_pile),
            ("Defeat Pile: monsters you fled", run.defeat_pile),
        ):
            names = [plain(run.deck.cards[card].name) for card in reversed(pile)] or ["Empty"]
            for start in range(0, len(names), _NAMES_A_FIELD):
                heading = "…" if start else f"{title} ({len(pile)})"
                embed.add_field(
                    name=heading, value=", ".join(names[start : start + _NAMES_A_FIELD]), inline=False
                )
        embed.set_footer(text=f"{counted(len(run.unseen()), 'card')} left in the deck")
        return Screen(embed=fitted(embed))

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
            return Caution(
                "You have no escapes left. Running a fifth time **loses the game**.", "Run and lose"
            )
        if isinstance(action, act.Leave) and isinstance(run.card, Exit) and run.points < POINTS_TO_WIN:
            return Caution(
                f"You have {run.points} of {POINTS_TO_WIN} points. Leaving **loses the game**.",
                "Leave and lose",
            )
        hopeless = isinstance(run.card, Monster) and run.can_run_safely and odds(run, run.card).win < 1e-13
        if isinstance(action, act.Attack) and hopeless:
            return Caution("You **cannot survive** this fight, and you could still run.", "Fight anyway")
        return None


class VorpalTeacher(Teacher[Run, act.Action, Event]):
    def hint(self, scene: VorpalScene, action: act.Action) -> str:
        if isinstance(action, act.Attack) and not scene.view.can_run_safely:
            return "**Fight.** There is no other way on."
        return _ADVICE[action.type]


VORPAL_SCREENS = GameScreens(VorpalAbout(), VorpalBoards(), VorpalControls(), VorpalTeacher())
