"""A Vorpal run through a stacked deck, with scripted dice. Scripted shuffles put a card at the bottom."""

from engine.core.dice import ScriptedDice
from engine.vorpal import actions as act
from engine.vorpal.cards import Deck, Equipment, Exit, Monster, RestArea
from engine.vorpal.game import VORPAL, deal
from engine.vorpal.state import Options

HIT, MISS, CRITICAL = (5, 5), (1, 1), (6, 6)
EXIT, REST = Exit(name="Exit"), RestArea(name="Rest")


def monster(*abilities, **numbers):
    return Monster(
        **{"name": "Monster", "health": 3, "fight": "2d6", "defense": 7, "points": 100} | numbers,
        abilities=abilities,
    )


def gear(slot, *perks, points=10, **numbers):
    return Equipment(name=slot, slot=slot, points=points, perks=perks, **numbers)


def stacked(*cards):
    return Deck(
        title="Test",
        cards=tuple(card.model_copy(update={"name": f"{card.name} {n}"}) for n, card in enumerate(cards)),
    )


class Dungeon:
    """The cards in order, then one more monster and an Exit unless `whole`."""

    def __init__(self, *cards, ask=False, whole=False, rolls=()):
        deck = stacked(*cards) if whole else stacked(*cards, monster(), EXIT)
        step = deal(deck, Options(ask=ask), ScriptedDice(rolls))
        self.state, self.events = step.state, list(step.events)
        self.fresh = len(step.events)

    @property
    def run(self):
        return self.state.run

    @property
    def healths(self):
        return self.run.health, self.run.monster_health

    @property
    def result(self):
        outcome = VORPAL.outcome(self.state)
        return outcome and (
            outcome.ending,
            outcome.standings[0].verdict,
            outcome.standings[0].scores["points"],
        )

    def at(self, health):
        self.run.health = health
        return self

    def do(self, action, *rolls, same_press=False):
        """Every scripted roll must be used."""
        script = [die for roll in rolls for die in roll]
        dice = ScriptedDice(script)
        step = VORPAL.apply(self.state, 0, action, dice)
        assert dice.counters.get("script", 0) == len(script)
        self.state = step.state
        self.events += step.events
        self.fresh = self.fresh * same_press + len(step.events)
        return self

    def attack(self, *rolls, same_press=False):
        return self.do(act.Attack(), *rolls, same_press=same_press)
