"""Warp-Lancer behind the game contract."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle, product
from typing import Any

from engine.core.choices import Choice
from engine.core.contract import (
    Game,
    IllegalAction,
    Outcome,
    PromptId,
    Seat,
    Seating,
    Standing,
    Step,
    Verdict,
)
from engine.core.dice import Dice, Stream
from engine.core.ranking import DAILY, Ladder, Lineup, Measure, Placing, Score
from engine.warp_lancer.achievements import ACHIEVEMENTS
from engine.warp_lancer.actions import Action
from engine.warp_lancer.card_set import CardSet, Length, Options, standard_cards
from engine.warp_lancer.choices import choices
from engine.warp_lancer.computer.players import EASY, HARD, NORMAL
from engine.warp_lancer.decisions import decide
from engine.warp_lancer.enemies import damage_to_bosses
from engine.warp_lancer.events import Event
from engine.warp_lancer.play import Play
from engine.warp_lancer.setup import set_up
from engine.warp_lancer.shortcuts import SHORTCUTS
from engine.warp_lancer.state import HALF_RUN_SECTORS, Ending, State, View

PLAYER = 0
_HULL = Score("hull", "{} hull left")
_RUNS = {
    length: Ladder(length.value, f"{length.title()} Run", Measure.WIN_RATE, (_HULL,), par=par)
    for length, par in ((Length.HALF, 8), (Length.FULL, 6))
}
_HALF_RUN_PROGRESS = (
    Score("sector", "sector {}", names=((HALF_RUN_SECTORS + 1, "Headquarters"),)),
    Score("beacon", "beacon {}"),
    Score("boss_damage", "{} damage to the bosses"),
)
_DAILY = Ladder(DAILY, "Daily", Measure.BEST, (_HULL,), progress=_HALF_RUN_PROGRESS)


class WarpLancer(Game[Options, State, Action, Event, View]):
    name = "warp-lancer"
    rules_version = 1
    options_type = Options
    state_type = State
    content_type = CardSet
    action_type: Any = Action
    event_type: Any = Event
    computers: Mapping[str, Callable[[View, Stream], Action]] = {
        "easy": EASY.choose,
        "normal": NORMAL.choose,
        "hard": HARD.choose,
    }
    slow_computers = frozenset({"hard"})  # It gives the Hint, and weighs a pack's full hold for long.
    shortcuts: Mapping[str, Callable[[View, View], Action | None]] = SHORTCUTS
    ladders = (*_RUNS.values(), _DAILY)

    def variants(self) -> Sequence[Options]:
        cards = standard_cards()
        pairs = product(cards.ships, cards.pilots)
        lengths = cycle((Length.HALF, Length.HALF, Length.FULL))
        return [Options(run=next(lengths), ship=ship, pilot=pilot) for ship, pilot in pairs]

    def seating(self, options: Options) -> Seating:
        return Seating(1, 1)

    def start(self, options: Options, seats: int, dice: Dice) -> Step[State, Event]:
        cards = options.pack.card_set() if options.pack else standard_cards()
        return set_up(cards, options.run, options.ship, options.pilot, dice)

    def apply(self, state: State, seat: Seat, action: Action, dice: Dice) -> Step[State, Event]:
        if seat != PLAYER:
            raise IllegalAction("This is someone else's run.")
        play = Play(state, dice)
        decide(play, action)
        return play.step()

    def waiting_on(self, state: State) -> Mapping[Seat, PromptId]:
        return {} if state.run.ending else {PLAYER: str(state.run.acts)}

    def view(self, state: State, seat: Seat | None) -> View:
        return state.run

    def choices(self, view: View) -> Sequence[Choice[Action]]:
        return choices(view)

    def outcome(self, state: State) -> Outcome | None:
        run = state.run
        if run.ending is None:
            return None
        scores = {
            "hull": run.hull,
            "sector": run.sector.number + run.final,  # Headquarters comes after the last one.
            "beacon": run.encounter,
            "boss_damage": damage_to_bosses(run),
            "victories": run.victories,
            "crystals": run.crystals,
        }
        verdict = Verdict.WIN if run.ending is Ending.VICTORY else Verdict.LOSS
        return Outcome(ending=run.ending.value, standings=(Standing(side=0, verdict=verdict, scores=scores),))

    def placing(self, options: Options, lineup: Lineup) -> Placing:
        """Runs rank by their recent win rate, because a count of wins would reward playing the most."""
        return Placing(_RUNS[options.run])

    def daily(self, luck: Stream) -> Options:
        cards = standard_cards()
        return Options(
            run=Length.HALF, ship=luck.pick(list(cards.ships)), pilot=luck.pick(list(cards.pilots))
        )

    def content(self, state: State) -> CardSet:
        return state.run.cards

    def is_custom(self, options: Options) -> bool:
        return options.pack is not None

    achievements = ACHIEVEMENTS


WARP_LANCER = WarpLancer()
