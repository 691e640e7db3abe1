"""The rules of a fight, with no dice of their own. Real rolls and the odds both go through these."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from engine.vorpal import effects as fx
from engine.vorpal.cards import Fight, Monster
from engine.vorpal.state import Run
from engine.vorpal.stats import Stats, stats_with


class Blow(StrEnum):
    MISS = "miss"
    HIT = "hit"
    CRITICAL = "critical"


class FightState(NamedTuple):
    """Everything that changes in a fight."""

    health: int
    monster_health: int
    rounds: int = 0
    broken: bool = False


class Matchup(NamedTuple):
    """Everything that does not."""

    monster: Monster
    whole: Stats
    after_break: Stats | None
    """None if the monster breaks nothing that the hero has."""

    @classmethod
    def of(cls, run: Run, monster: Monster) -> "Matchup":
        breaks, gear = monster.ability(fx.BreaksGear), run.equipped
        whole = stats_with(*gear.values())
        at_risk = breaks and gear.pop(breaks.slot, None)
        return cls(monster, whole, stats_with(*gear.values()) if at_risk else None)

    def stats(self, state: FightState) -> Stats:
        return self.after_break if state.broken and self.after_break else self.whole

    def judge(self, state: FightState, dice: Sequence[int]) -> Blow:
        """All sixes is a Critical Hit. Otherwise the total must be higher than its Defense."""
        if min(dice) == 6 and not self.monster.ability(fx.NoCriticals):
            return Blow.CRITICAL
        return Blow.HIT if sum(dice) + self.stats(state).fight.bonus > self.monster.defense else Blow.MISS

    def damage(self, state: FightState, blow: Blow) -> int:
        """A critical does one per die, and never less than an ordinary hit."""
        if blow is Blow.MISS:
            return 0
        stats, brittle = self.stats(state), self.monster.ability(fx.Brittle)
        usual = stats.damage + (brittle.extra if brittle else 0)
        return usual if blow is Blow.HIT else max(usual, stats.fight.dice)

    def after_attack(self, state: FightState, blow: Blow) -> FightState:
        if blow is Blow.MISS:
            return self._healed(state) if self.monster.ability(fx.Regenerates) else state
        left = max(0, state.monster_health - self.damage(state, blow))
        blast = self.monster.ability(fx.Explodes) if left == 0 else None
        return FightState(
            max(0, state.health - (blast.damage if blast else 0)), left, state.rounds, state.broken
        )

    @property
    def strikes(self) -> int:
        flurry = self.monster.ability(fx.Flurry)
        return flurry.attacks if flurry else 1

    @property
    def strike_damage(self) -> int:
        heavy = self.monster.ability(fx.HeavyHits)
        return heavy.damage if heavy else 1

    @property
    def worst_round(self) -> int:
        """The most Health that one round can cost."""
        blast = self.monster.ability(fx.Explodes)
        return max(self.strikes * self.strike_damage, blast.damage if blast else 0)

    def monster_fight(self, state: FightState) -> Fight:
        fight, rage = self.monster.fight, self.monster.ability(fx.Enraged)
        if rage and state.monster_health < self.monster.health:
            return Fight(fight.dice, fight.bonus + rage.bonus)
        return fight

    def after_strike(self, state: FightState, total: int) -> FightState:
        """Its total must be higher than the hero's Defense. Monsters have no criticals."""
        if total <= self.stats(state).defense:
            return state
        breaks = self.monster.ability(fx.BreaksGear) if self.after_break else None
        broken = state.broken or (breaks is not None and total >= breaks.on_roll)
        state = FightState(
            max(0, state.health - self.strike_damage), state.monster_health, state.rounds, broken
        )
        return self._healed(state) if self.monster.ability(fx.Drains) else state

    def rounds_left(self, state: FightState) -> int | None:
        doom = self.monster.ability(fx.Doom)
        return doom.rounds - state.rounds if doom else None

    def _healed(self, state: FightState) -> FightState:
        return state._replace(monster_health=min(self.monster.health, state.monster_health + 1))


def fight_state(run: Run) -> FightState:
    return FightState(run.health, run.monster_health, run.rounds)
