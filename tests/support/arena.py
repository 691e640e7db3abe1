"""An Ultra-Warrior position set up by hand, and played with scripted dice."""

import pytest

from engine.core.contract import IllegalAction
from engine.core.dice import ScriptedDice
from engine.core.hexes import Hex
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import Terrain
from engine.ultra_warrior.game import ULTRA_WARRIOR as GAME
from engine.ultra_warrior.ground import Ground
from engine.ultra_warrior.scenarios import Options
from engine.ultra_warrior.state import Phase, Track

H = Hex.parse
HIT, MISS = (1, 1), (6, 6)
WAIT = act.Wait()


def move(spot):
    return act.Move(hex=spot)


def fire(weapon, target):
    return (
        act.FireAtHex(weapon=weapon, hex=target)
        if target.isdigit()
        else act.Fire(weapon=weapon, target=target)
    )


class Arena:
    """The scenario on clear ground. Keyword arguments place warriors."""

    def __init__(self, scenario=1, seats=None, aliens=None, **places):
        options = Options(scenario=scenario)
        step = GAME.start(options, seats or GAME.seating(options).fewest, ScriptedDice(()))
        self.state, self.events = step.state, list(step.events)
        self.field.ground = Ground(rows=("." * 28,) * 28)
        for name, spot in places.items():
            self[name].hex = H(spot)
        for seat, species in enumerate(aliens or ()):
            self.do(act.ChooseAlien(species=species), seat=seat)

    def __getitem__(self, name):
        return self.field.warriors[name]

    @property
    def field(self):
        return self.state.field

    @property
    def up(self):
        return self.field.up.name

    @property
    def verdicts(self):
        outcome = GAME.outcome(self.state)
        return outcome and (outcome.ending, *(headline.verdict for headline in outcome.standings))

    def lay(self, terrain, *spots):
        for spot in spots:
            self.field.ground = self.field.ground.changed(H(spot), Terrain(terrain))
        return self

    def write(self, name, **tracks):
        for track, value in tracks.items():
            setattr(self.state.sheets[name], track, Track(value))
        return self

    def ground(self, spot):
        return self.field.ground.at(H(spot))

    def sheet(self, name):
        """Energy, shield, suit and life."""
        sheet = self.state.sheets[name]
        return sheet.energy.now, sheet.shield.now, sheet.suit.now, sheet.life.now

    def told(self, kind):
        return [event for event in self.events if event.type == kind]

    def do(self, action, rolls=(), seat=None):
        """Every scripted roll must be used."""
        dice = ScriptedDice(rolls)
        step = GAME.apply(
            self.state, min(GAME.waiting_on(self.state)) if seat is None else seat, action, dice
        )
        assert dice.counters.get("script", 0) == len(rolls)
        self.state = step.state
        self.events += step.events
        return self

    def then(self, *actions):
        for action in actions:
            self.do(action)
        return self

    def refuses(self, action, because, seat=None):
        with pytest.raises(IllegalAction, match=because):
            self.do(action, seat=seat)
        return self

    def shields(self, first=0, rolls=None, **amounts):
        """Set every shield, 0 unless named, and let seat `first` win the initiative."""
        seats = sorted({warrior.seat for warrior in self.field.active()})
        if rolls is None:
            rolls = [6 if seat == first else 1 for seat in seats] if len(seats) > 1 else []
        names = self.field.pending
        for name in names:
            shield = act.SetShield(warrior=name, amount=amounts.get(name, 0))
            self.do(shield, rolls if name == names[-1] else (), self[name].seat)
        return self

    def wait_out_the_turn(self):
        """Returns who acted in which impulse."""
        order = []
        while self.field.phase is Phase.IMPULSES:
            order.append((self.field.impulse, self.up))
            self.do(WAIT)
        return order

    def idle(self, turns):
        for _ in range(turns):
            self.shields().wait_out_the_turn()
        return self


def duel(lance="1010", metlank="1015", **shields):
    """Scenario 1 at its first impulse, with Lance up."""
    return Arena(Lance=lance, Metlank=metlank).shields(**shields)
