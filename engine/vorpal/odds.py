"""The exact odds of fighting to the end, from the fight as a Markov chain.

The hero's Health, his gear and a doom's countdown only go one way, so they order the chain into
layers. Within a layer only the monster's Health varies, in both directions, and that small system of
equations is solved outright.
"""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from engine.vorpal import effects as fx
from engine.vorpal.cards import Monster
from engine.vorpal.combat import Blow, FightState, Matchup, fight_state
from engine.vorpal.state import Run
from engine.vorpal.stats import chance_to_beat, totals

Spread = dict[FightState, float]
_Key = tuple[int, int, int, bool]
"""A `FightState` as a plain tuple, which is quicker to make."""


class Odds(NamedTuple):
    win: float
    health_lost: float
    """On average, before any healing for the kill."""


def odds(run: Run, monster: Monster) -> Odds:
    return _chain(Matchup.of(run, monster)).value(fight_state(run))


@lru_cache(maxsize=512)  # About 16 kB each.
def _chain(matchup: Matchup) -> "_Chain":
    return _Chain(matchup)


class _Chain:
    def __init__(self, matchup: Matchup) -> None:
        self._matchup = matchup
        self._timed = matchup.monster.ability(fx.Doom) is not None
        self._safe = matchup.worst_round + 1
        """From this much Health up, a round goes the same way."""
        self._solved: dict[_Key, Odds] = {}
        # A pack's monster may have every ability at once, which would take seconds without these.
        self._rounds: dict[FightState, Spread] = {}
        self._strikes: dict[FightState, Spread] = {}

    def value(self, state: FightState) -> Odds:
        if state.rounds and not self._timed:
            state = state._replace(rounds=0)
        if state in self._solved:
            return self._solved[state]
        if state.health == 0 or state.monster_health == 0 or self._matchup.rounds_left(state) == 0:
            return Odds(float(state.health > 0 and state.monster_health == 0), 0)
        self._solve_layer(state)
        return self._solved[state]

    def _solve_layer(self, start: FightState) -> None:
        """Each row says: my value, less my share of the layer's values, is what I get from leaving it."""
        health, left, rounds, broken = start
        # With a doom every round leaves the layer, so there is nothing to solve together.
        lefts = [left] if self._timed else range(1, self._matchup.monster.health + 1)
        layer: dict[_Key, int] = {(health, left, rounds, broken): place for place, left in enumerate(lefts)}
        spare, rows = max(0, health - self._safe), []
        for place, left in enumerate(lefts):
            row = [0.0] * (len(layer) + 2)
            row[place] = 1.0
            for end, chance in self._round(FightState(health - spare, left, 0, broken)).items():
                after = (end.health + spare, end.monster_health, rounds + self._timed, end.broken)
                if after in layer:
                    row[layer[after]] -= chance
                else:
                    win, health_lost = self._solved.get(after) or self.value(FightState(*after))
                    row[-2] += chance * win
                    row[-1] += chance * (health_lost + health - after[0])
            rows.append(row)
        _eliminate(rows)
        self._solved |= {state: Odds(row[-2], row[-1]) for state, row in zip(layer, rows, strict=True)}

    def _round(self, state: FightState) -> Spread:
        if state not in self._rounds:
            self._rounds[state] = self._work_out_round(state)
        return self._rounds[state]

    def _work_out_round(self, state: FightState) -> Spread:
        """It goes the same way whatever its number."""
        matchup, fight = self._matchup, self._matchup.stats(state).fight
        criticals = not matchup.monster.ability(fx.NoCriticals)
        hit = chance_to_beat(fight, matchup.monster.defense, criticals=criticals)
        critical = criticals / 6**fight.dice
        spread: Spread = defaultdict(float)
        for blow, chance in ((Blow.MISS, 1 - hit), (Blow.HIT, hit - critical), (Blow.CRITICAL, critical)):
            if chance > 0:
                spread[matchup.after_attack(state, blow)] += chance
        for _ in range(matchup.strikes):
            spread = self._strike(spread)
        return spread

    def _strike(self, before: Spread) -> Spread:
        spread: Spread = defaultdict(float)
        for state, chance in before.items():
            if state.health == 0 or state.monster_health == 0:
                spread[state] += chance
                continue
            if state not in self._strikes:
                self._strikes[state] = self._work_out_strike(state)
            for after, share in self._strikes[state].items():
                spread[after] += chance * share
        return spread

    def _work_out_strike(self, state: FightState) -> Spread:
        dice, bonus = self._matchup.monster_fight(state)
        ways: Counter[FightState] = Counter()
        for total, count in totals(dice).items():
            ways[self._matchup.after_strike(state, total + bonus)] += count
        return {after: count / 6**dice for after, count in ways.items()}


def _eliminate(rows: list[list[float]]) -> None:
    """Gauss-Jordan, in place. A zero pivot is a fight in which neither side can hit: it is never won."""
    for index, pivot_row in enumerate(rows):
        pivot = pivot_row[index]
        pivot_row[:] = [entry / pivot if pivot > 1e-12 else 0.0 for entry in pivot_row]
        for row in rows:
            if row is not pivot_row and (factor := row[index]):
                row[:] = [entry - factor * base for entry, base in zip(row, pivot_row, strict=True)]
