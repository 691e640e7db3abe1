"""The exact odds of fighting to the end, from the fight as a Markov chain.

A round goes the same way whatever the hero's Health, so its outcomes are worked out once for each position.
Chance is then carried forward through them until every fight has ended.
"""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from engine.vorpal import effects as fx
from engine.vorpal.cards import Monster
from engine.vorpal.combat import Blow, FightState, Matchup, fight_state
from engine.vorpal.state import Run
from engine.vorpal.stats import chance_to_beat, totals

_Position = tuple[int, bool]
"""The monster's Health, and whether the hero's gear has broken."""
_Outcomes = dict[tuple[_Position, int], float]
"""The chance of each next position, with the damage to the hero on the way there."""


class Odds(NamedTuple):
    win: float
    health_lost: float
    """On average, before any healing for the kill."""


def odds(run: Run, monster: Monster) -> Odds:
    matchup, state = Matchup.of(run, monster), fight_state(run)
    return _odds(matchup, (state.monster_health, state.broken), state.health, matchup.rounds_left(state))


def may_stall(run: Run, monster: Monster) -> bool:
    """Whether the fight has a real chance of reaching a pack's limit on rounds, which `odds` leaves out.

    It has none if either side can expect, at its worst, to land far more hits than it needs.
    """
    if run.longest_fight is None or monster.ability(fx.Doom) is not None:
        return False
    matchup, rounds = Matchup.of(run, monster), run.longest_fight - run.rounds
    gear, criticals = (
        (matchup.whole, matchup.after_break or matchup.whole),
        not monster.ability(fx.NoCriticals),
    )
    hits = min(chance_to_beat(stats.fight, monster.defense, criticals=criticals) for stats in gear)
    wounds = min(chance_to_beat(monster.fight, stats.defense) for stats in gear)
    regained = (1 - hits) * bool(monster.ability(fx.Regenerates)) + bool(monster.ability(fx.Drains))
    return (hits - regained) * rounds < 3 * run.monster_health + 10 and wounds * rounds < 3 * run.health + 10


@lru_cache(maxsize=4096)
def _odds(matchup: Matchup, start: _Position, full_health: int, rounds_left: int | None) -> Odds:
    """A stage is a round if a doom counts them, and otherwise a point of damage. No fight goes back one."""
    outcomes, timed = _outcomes(matchup), rounds_left is not None
    stages: defaultdict[int, dict[tuple[_Position, int], float]] = defaultdict(lambda: defaultdict(float))
    stages[0][start, full_health] = 1.0
    win = health_lost = 0.0
    for stage in range(full_health if rounds_left is None else rounds_left):
        for (position, health), chance in stages[stage].items():
            for (after, damage), share in outcomes[position].items():
                reached = chance * share
                if damage >= health:
                    health_lost += reached * health
                    continue
                health_lost += reached * damage
                if after[0] == 0:
                    win += reached
                else:
                    stages[stage + (1 if timed else damage)][after, health - damage] += reached
    return Odds(win, health_lost)


@lru_cache(maxsize=512)
def _outcomes(matchup: Matchup) -> dict[_Position, _Outcomes]:
    """Of one round if a doom counts them, and otherwise of all the rounds until a wound or the kill."""
    gear_states = (False, True) if matchup.after_break else (False,)
    positions = [(left, broken) for left in range(1, matchup.monster.health + 1) for broken in gear_states]
    strikes = {position: _strike(matchup, position) for position in positions}
    outcomes = {position: _round(matchup, position, strikes) for position in positions}
    if not matchup.monster.ability(fx.Doom):
        _skip_harmless_rounds(outcomes)
    return outcomes


def _round(matchup: Matchup, position: _Position, strikes: dict[_Position, _Outcomes]) -> _Outcomes:
    before = _with_health_to_spare(matchup, position)
    fight, criticals = matchup.stats(before).fight, not matchup.monster.ability(fx.NoCriticals)
    hit = chance_to_beat(fight, matchup.monster.defense, criticals=criticals)
    critical = criticals / 6**fight.dice
    outcomes: _Outcomes = defaultdict(float)
    for blow, chance in ((Blow.MISS, 1 - hit), (Blow.HIT, hit - critical), (Blow.CRITICAL, critical)):
        if chance > 0:
            outcomes[_change(before, matchup.after_attack(before, blow))] += chance
    for _ in range(matchup.strikes):
        earlier, outcomes = outcomes, defaultdict(float)
        for (now, damage), chance in earlier.items():
            for (after, more), share in strikes.get(now, {(now, 0): 1.0}).items():  # The dead do not strike.
                outcomes[after, damage + more] += chance * share
    return outcomes


def _strike(matchup: Matchup, position: _Position) -> _Outcomes:
    before = _with_health_to_spare(matchup, position)
    dice, bonus = matchup.monster_fight(before)
    ways: Counter[FightState] = Counter()
    for total, count in totals(dice).items():
        ways[matchup.after_strike(before, total + bonus)] += count
    return {_change(before, after): count / 6**dice for after, count in ways.items()}


def _with_health_to_spare(matchup: Matchup, position: _Position) -> FightState:
    return FightState(matchup.worst_round + 1, position[0], broken=position[1])


def _change(before: FightState, after: FightState) -> tuple[_Position, int]:
    return (after.monster_health, after.broken), before.health - after.health


def _skip_harmless_rounds(outcomes: dict[_Position, _Outcomes]) -> None:
    """Replace each harmless outcome, in place, by what follows it. This is Gauss-Jordan elimination.

    A position in which neither side can ever hit is left with no outcomes, so it is never won.
    """
    for position in outcomes:
        leaves = 1 - outcomes[position].pop((position, 0), 0)
        own = {after: share / leaves for after, share in outcomes[position].items() if leaves > 1e-12}
        outcomes[position] = own
        for other in outcomes.values():
            if chance := other.pop((position, 0), 0):
                for after, share in own.items():
                    other[after] = other.get(after, 0) + chance * share
