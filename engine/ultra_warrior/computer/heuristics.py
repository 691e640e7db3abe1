"""`easy` and `normal`: rules of thumb that follow each scenario's victory condition."""

from dataclasses import dataclass

from engine.core.dice import Stream
from engine.core.hexes import Hex
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import Species, Weapon
from engine.ultra_warrior.choices import arrival_hexes
from engine.ultra_warrior.computer.shields import sensible_shield
from engine.ultra_warrior.computer.tactics import Plan, Remaining, Tactics
from engine.ultra_warrior.ground import steps_to_edge
from engine.ultra_warrior.scenarios import TOWER
from engine.ultra_warrior.state import Battlefield, Phase, View, Warrior
from engine.ultra_warrior.targeting import targets

_KEPT_FOR_LAVA = 35


@dataclass(frozen=True)
class Player:
    aliens: tuple[Species, ...]
    nerves: tuple[float, ...]
    """Shields as shares of the damage to expect. One is picked each turn, so they cannot be read exactly."""
    worth: float
    """The least chance to hit that it will stop and fire at."""
    cunning: bool
    """Whether it strips cover, guards a goal and fights for the Energizer."""

    def choose(self, view: View, stream: Stream) -> act.Action:
        field = view.field
        if field.arriving:
            return act.Arrive(hex=_arrival(field, field.warriors[field.arriving]))
        if field.up:
            return self._impulse(Tactics(field, field.up, view.sheets[field.up.name])) or act.Wait()
        if field.phase is Phase.ALIENS:
            return act.ChooseAlien(species=stream.pick(self.aliens))
        name = next(name for name in field.pending if name in view.sheets)
        amount = sensible_shield(field, field.warriors[name], view.sheets[name], stream.pick(self.nerves))
        return act.SetShield(warrior=name, amount=amount)

    def _impulse(self, tactics: Tactics) -> Plan:
        field, me, goal = tactics.field, tactics.me, tactics.field.scenario.goal
        hostile = targets(field, me)
        target = field.carrier if field.carrier in hostile else next(iter(hostile), None)
        if dart := tactics.use_loaded_dart(target):
            return dart
        if field.carrier == me.name:
            return tactics.first_allowed(act.Exit()) or self._run(tactics, steps_to_edge, target)
        if field.energizer and not field.carrier:
            return self._seize(tactics, field.energizer, target)
        if goal and goal.side == me.side and target != TOWER:
            return self._run(tactics, goal.hex.distance, target)
        if goal and goal.side != me.side and target and self.cunning:
            return self._guard(tactics, goal.hex, target, hostile[target])
        return self._fight(tactics, target, hostile[target]) if target else None

    def _seize(self, tactics: Tactics, prize: Hex, target: str | None) -> Plan:
        if tactics.me.hex == prize:
            return tactics.first_allowed(act.PickUp())
        return self._run(tactics, prize.distance, target)

    def _run(self, tactics: Tactics, remaining: Remaining, target: str | None) -> Plan:
        """Head for a hex. Stop for a good shot only when there is no clock to beat."""
        duels = self.cunning and not tactics.field.scenario.turns and remaining(tactics.me.hex) > 1
        return (
            tactics.escape_harm(remaining)
            or (tactics.shoot(target, self.worth) if target and duels else None)
            or tactics.advance(remaining)
            or (tactics.shoot(target, 0) if target else None)
        )

    def _guard(self, tactics: Tactics, goal: Hex, target: str, runner: Hex) -> Plan:
        """9.3: get to the enemy's goal first, and turn it to Lava when he is about to enter."""

        def remaining(here: Hex) -> int:
            return abs(here.distance(goal) - 1)

        foul = runner.distance(goal) <= 2 and tactics.me.hex != goal and not tactics.field.ground.harms(goal)
        return (
            tactics.escape_harm(remaining)
            or (tactics.first_allowed(act.FireAtHex(weapon=Weapon.HEAT, hex=goal)) if foul else None)
            or (tactics.shoot(target, self.worth) if tactics.sheet.energy.now > _KEPT_FOR_LAVA else None)
            or tactics.advance(remaining)
            or tactics.load_dart(runner)
        )

    def _fight(self, tactics: Tactics, target: str, spot: Hex) -> Plan:
        def remaining(here: Hex) -> int:
            return max(0, here.distance(spot) - 1)

        # The tower has no shield and never moves, so only sure shots are worth their energy.
        worth = max(self.worth, 0.9) if target == TOWER and self.cunning else self.worth
        return (
            tactics.escape_harm(remaining)
            or tactics.shoot(target, worth)
            or (tactics.strip_cover(target, spot) if self.cunning else None)
            or tactics.load_dart(spot)
            or tactics.advance(remaining)
            or tactics.advance(spot.distance)
        )


def _arrival(field: Battlefield, warrior: Warrior) -> Hex:
    """Between the enemy and his goal, as near to him as the rules allow."""
    runner = field.enemies_of(warrior)[0].hex
    goal = field.scenario.goal.hex if field.scenario.goal else runner
    return min(
        arrival_hexes(field, warrior), key=lambda spot: 2 * spot.distance(runner) + spot.distance(goal)
    )


EASY = Player(aliens=(Species.JAJOZ, Species.WAHN), nerves=(0, 0.2, 0.4), worth=0.4, cunning=False)
NORMAL = Player(aliens=(Species.VELTHRON, Species.MOPHEK), nerves=(0.7, 0.85, 1), worth=0.7, cunning=True)
