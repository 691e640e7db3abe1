"""Ultra-Warrior behind the game contract."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.core.choices import Choice
from engine.core.contract import Game, Outcome, PromptId, Seat, Seating, Standing, Step, Verdict
from engine.core.dice import Dice
from engine.core.ranking import (
    AGAINST_COMPUTER,
    RATED,
    Ladder,
    Lineup,
    Measure,
    Placing,
    Score,
    Unranked,
    contest,
)
from engine.ultra_warrior.achievements import ACHIEVEMENTS
from engine.ultra_warrior.actions import Action, TimeOut
from engine.ultra_warrior.charts import IMPULSES
from engine.ultra_warrior.choices import choices
from engine.ultra_warrior.computer.players import COMPUTERS, PLANS
from engine.ultra_warrior.decisions import decide, time_out_in_words, waiting_on
from engine.ultra_warrior.events import Event
from engine.ultra_warrior.orders.standing_orders import StandingOrders
from engine.ultra_warrior.play import Play
from engine.ultra_warrior.scenarios import SCENARIOS, Options, Scenario
from engine.ultra_warrior.sequence import begin_turn, proceed
from engine.ultra_warrior.setup import lay_out
from engine.ultra_warrior.state import DRAWS, Ending, Phase, Result, State, View

_TOWER = Ladder(
    "tower",
    "Scenario 6",
    Measure.BEST,
    (Score("impulses", "{} impulses", fewest=True), Score("suit", "{} suit left")),
    par=22,
)


class UltraWarrior(Game[Options, State, Action, Event, View]):
    name = "ultra-warrior"
    rules_version = 1
    options_type = Options
    state_type = State
    content_type = Scenario
    action_type: Any = Action
    event_type: Any = Event
    computers = COMPUTERS
    slow_computers = frozenset({"hard"})
    orders_type = StandingOrders
    plans = PLANS
    ladders = (RATED, AGAINST_COMPUTER, _TOWER)
    recent_events = 96  # A whole turn of four warriors, for its recap.

    def variants(self) -> Sequence[Options]:
        return [Options(scenario=number) for number in SCENARIOS]

    def seating(self, options: Options) -> Seating:
        chosen = options.chosen
        sizes = [len(seating) for seating in chosen.seatings]
        return Seating(min(sizes), max(sizes), chosen.sides_drawn)

    def start(self, options: Options, seats: int, dice: Dice) -> Step[State, Event]:
        play = Play(lay_out(options.chosen, seats, dice), dice)
        if play.field.scenario.choose_aliens:
            play.field.phase, play.field.pending = Phase.ALIENS, tuple(play.field.warriors)
        else:
            begin_turn(play)
        return play.step()

    def apply(self, state: State, seat: Seat, action: Action, dice: Dice) -> Step[State, Event]:
        play = Play(state, dice)
        decide(play, seat, action)
        proceed(play)
        return play.step()

    def waiting_on(self, state: State) -> Mapping[Seat, PromptId]:
        return waiting_on(state.field)

    def view(self, state: State, seat: Seat | None) -> View:
        own = [] if seat is None else state.field.commanded_by(seat)
        return View(field=state.field, seat=seat, sheets={w.name: state.sheets[w.name] for w in own})

    def choices(self, view: View) -> Sequence[Choice[Action]]:
        return choices(view)

    def outcome(self, state: State) -> Outcome | None:
        result = state.field.result
        if result is None:
            return None
        standings = tuple(_standing(state, result, seat) for seat in range(state.field.seats))
        return Outcome(ending=result.ending.value, standings=standings)

    def content(self, state: State) -> Scenario:
        return state.field.scenario

    def is_custom(self, options: Options) -> bool:
        return options.pack is not None

    def rated(self, options: Options) -> bool:
        """Sides are drawn in just those scenarios that are even."""
        return options.pack is None and options.chosen.sides_drawn

    def placing(self, options: Options, lineup: Lineup) -> Placing | Unranked:
        chosen = options.chosen
        if chosen.tower:
            return Placing(_TOWER)
        if not self.rated(options):
            return Unranked("this scenario's sides are uneven")
        return contest(lineup, [chosen.force(names[0]).side for names in chosen.seating(len(lineup)) or ()])

    def standing_if_drawn(self, state: State, seat: Seat) -> Standing:
        field = state.field
        side = field.commanded_by(seat)[0].side
        is_in = seat not in field.forfeited and any(other.side == side for other in field.active())
        return Standing(side=side, verdict=Verdict.DRAW if is_in else Verdict.LOSS)

    def fallback_in_words(self, view: View) -> str:
        return time_out_in_words(view.field)

    def fallback(self, view: View) -> Action:
        return TimeOut()

    achievements = ACHIEVEMENTS


def _standing(state: State, result: Result, seat: Seat) -> Standing:
    """Whoever forfeits loses, even if his side goes on to win. So does a side wiped out before a draw."""
    field = state.field
    warrior = field.commanded_by(seat)[0]
    drawn = result.ending in DRAWS or (result.ending is Ending.OUT_OF_TIME and not field.scenario.goal)
    if seat in field.forfeited:
        verdict = Verdict.LOSS
    elif drawn and any(other.side == warrior.side for other in field.active()):
        verdict = Verdict.DRAW
    else:
        verdict = Verdict.WIN if warrior.side == result.winner else Verdict.LOSS
    scores = {}
    if verdict is Verdict.WIN and result.ending is Ending.GOAL_REACHED:
        impulses = (field.turn - 1) * IMPULSES + field.impulse
        scores = {"impulses": impulses, "suit": state.sheets[warrior.name].suit.now}
    return Standing(side=warrior.side, verdict=verdict, scores=scores)


ULTRA_WARRIOR = UltraWarrior()
