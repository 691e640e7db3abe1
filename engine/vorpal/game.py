"""Quest for the Vorpal Laserblaster behind the game contract."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from engine.core.contract import (
    Game,
    IllegalAction,
    Outcome,
    PromptId,
    Resign,
    Seat,
    Seating,
    Standing,
    Step,
    Verdict,
)
from engine.core.dice import Dice, Stream
from engine.core.ranking import DAILY, Ladder, Lineup, Measure, Placing, Score
from engine.vorpal import actions as act
from engine.vorpal import computer, dungeon, fighting
from engine.vorpal.achievements import ACHIEVEMENTS
from engine.vorpal.cards import Deck, Equipment, Exit, Monster, built_in_deck
from engine.vorpal.effects import NoEscape
from engine.vorpal.events import Event
from engine.vorpal.play import Play
from engine.vorpal.shortcuts import FIGHT_TO_THE_END, fight_to_the_end
from engine.vorpal.state import LONGEST_FIGHT, Ending, Options, Run, State

_FACING: dict[type, str] = {Monster: "a monster", Equipment: "a piece of equipment", Exit: "a Dungeon Exit"}
_POINTS = (Score("points", "{} points"),)
_RUNS = Ladder("runs", "Points carried out", Measure.AVERAGE, _POINTS, par=15_000)
_DAILY = Ladder(DAILY, "Daily", Measure.BEST, _POINTS, progress=(Score("gathered", "{} points gathered"),))


class Vorpal(Game[Options, State, act.Action, Event, Run]):
    name = "vorpal"
    rules_version = 1
    options_type = Options
    state_type = State
    content_type = Deck
    action_type: Any = act.Action
    event_type: Any = Event
    computers: Mapping[str, Callable[[Run, Stream], act.Action]] = {
        "easy": computer.easy,
        "normal": computer.normal,
        "hard": computer.hard,
    }
    shortcuts: Mapping[str, Callable[[Run, Run], act.Action | None]] = {FIGHT_TO_THE_END: fight_to_the_end}
    ladders = (_RUNS, _DAILY)

    def variants(self) -> Sequence[Options]:
        return [Options(), Options(ask=True)]

    def seating(self, options: Options) -> Seating:
        return Seating(1, 1)

    def start(self, options: Options, seats: int, dice: Dice) -> Step[State, Event]:
        return deal(options.pack or built_in_deck(), options, dice)

    def apply(self, state: State, seat: Seat, action: act.Action, dice: Dice) -> Step[State, Event]:
        if state.run.ending:
            raise IllegalAction("The game is over.")
        play = Play(state, dice)
        play.run.decisions += 1
        match action, state.run.card:
            case Resign(), _:
                play.end(Ending.RESIGNED)
            case act.Attack(), Monster() as monster:
                fighting.fight_round(play, monster)
            case act.RunAway(), Monster() as monster:
                fighting.run_away(play, monster)
            case act.Equip(), Equipment() as piece:
                dungeon.equip(play, piece)
            case act.Discard(), Equipment():
                dungeon.discard(play)
            case act.Leave(), Exit():
                dungeon.leave(play)
            case act.GoDeeper(), Exit():
                dungeon.go_deeper(play)
            case _, card:
                raise IllegalAction(f"Not now: you are facing {_FACING[type(card)]}.")
        dungeon.draw_on(play)
        return play.step()

    def waiting_on(self, state: State) -> Mapping[Seat, PromptId]:
        return {} if state.run.ending else {0: str(state.run.decisions)}

    def view(self, state: State, seat: Seat | None) -> Run:
        return state.run

    def choices(self, view: Run) -> Sequence[act.Action]:
        match None if view.ending else view.card:
            case Monster() as monster:
                return [act.Attack()] if monster.ability(NoEscape) else [act.Attack(), act.RunAway()]
            case Equipment():
                return [act.Equip(), act.Discard()]
            case Exit():
                return [act.Leave(), act.GoDeeper()]
        return []

    def outcome(self, state: State) -> Outcome | None:
        run = state.run
        if run.ending is None:
            return None
        won = run.ending is Ending.VICTORY
        scores = {"points": run.points * won, "gathered": run.points}
        standing = Standing(side=0, verdict=Verdict.WIN if won else Verdict.LOSS, scores=scores)
        return Outcome(ending=run.ending.value, standings=(standing,))

    def placing(self, options: Options, lineup: Lineup) -> Placing:
        """Winning is mostly luck, so runs rank by the points carried out, which makes each Exit a gamble."""
        return Placing(_RUNS)

    def content(self, state: State) -> Deck:
        return state.run.deck

    def is_custom(self, options: Options) -> bool:
        return options.pack is not None

    achievements = ACHIEVEMENTS


def deal(deck: Deck, options: Options, dice: Dice) -> Step[State, Event]:
    pile = tuple(dice.shuffled(range(len(deck.cards))))
    run = Run(deck=deck, ask=options.ask, gear={}, longest_fight=LONGEST_FIGHT if options.pack else None)
    play = Play(State(run=run, draw_pile=pile), dice)
    dungeon.draw_on(play)
    return play.step()


VORPAL = Vorpal()
