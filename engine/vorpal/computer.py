"""Computer players. `hard` also gives the Hint."""

from functools import lru_cache

from engine.core.dice import Stream
from engine.vorpal import actions as act
from engine.vorpal import effects as fx
from engine.vorpal.cards import Equipment, Monster, RestArea
from engine.vorpal.combat import Blow, FightState, Matchup
from engine.vorpal.odds import odds
from engine.vorpal.state import POINTS_TO_WIN, Run
from engine.vorpal.stats import MAX_HEALTH, Stats, chance_to_beat

_DEATH = 25
"""What losing the game is worth, in Health."""


def easy(run: Run, _stream: Stream) -> act.Action:
    """Takes whatever it finds, and runs only at death's door."""
    if isinstance(run.card, Monster):
        return act.RunAway() if run.can_run_safely and run.health <= 2 else act.Attack()
    return act.Equip() if isinstance(run.card, Equipment) else _at_exit(run)


def normal(run: Run, _stream: Stream) -> act.Action:
    """Weighs its equipment, and runs from any fight that could well kill it."""
    if isinstance(run.card, Monster):
        return act.RunAway() if run.can_run_safely and odds(run, run.card).win < 0.85 else act.Attack()
    return _weigh(run, run.card) if isinstance(run.card, Equipment) else _at_exit(run)


def hard(run: Run, _stream: Stream) -> act.Action:
    """Also spends its escapes on the fights that would cost the most Health."""
    if isinstance(run.card, Monster):
        if not run.can_run_safely:
            return act.Attack()
        chances = odds(run, run.card)
        cost = chances.health_lost + (1 - chances.win) * _DEATH
        return act.RunAway() if cost > _worth_of_an_escape(run) else act.Attack()
    return _weigh(run, run.card) if isinstance(run.card, Equipment) else _at_exit(run)


def _at_exit(run: Run) -> act.Action:
    return act.Leave() if run.points >= POINTS_TO_WIN else act.GoDeeper()


def _worth_of_an_escape(run: Run) -> float:
    """An escape is worth more when few are left, and less when the way out is near."""
    journey = 0.5 if run.points >= POINTS_TO_WIN else 1
    return 2 + journey * 7 / run.escapes_left


def _weigh(run: Run, piece: Equipment) -> act.Action:
    unseen = run.unseen()
    monsters = [card for card in unseen if isinstance(card, Monster)]
    rests = sum(isinstance(card, RestArea) for card in unseen)

    def health_cost(stats: Stats) -> float:
        healing = len(monsters) * (stats.kill_healing + rests * stats.rest / len(unseen) * 1.5)
        return sum(_rough_health_cost(monster, stats) for monster in monsters) - 0.7 * healing

    return (
        act.Equip() if health_cost(run.stats_if_equipped(piece)) < health_cost(run.stats) else act.Discard()
    )


@lru_cache(maxsize=2048)
def _rough_health_cost(monster: Monster, stats: Stats) -> float:
    """The Health that a fight costs, from average rounds. The exact odds of every card would be too slow."""
    matchup, state = Matchup(monster, stats, None), FightState(MAX_HEALTH, max(1, monster.health - 1))
    hits = -(-monster.health // matchup.damage(state, Blow.HIT))
    aim = max(0.02, chance_to_beat(stats.fight, monster.defense, criticals=True))
    turns = hits / aim - (0 if monster.ability(fx.StrikesFirst) else 1)
    each = (
        matchup.strikes * matchup.strike_damage * chance_to_beat(matchup.monster_fight(state), stats.defense)
    )
    return min(10, turns * each)
