"""A search for each decision that an enemy can affect, and `normal`'s rules of thumb for the rest."""

from collections.abc import Sequence

from engine.core.dice import Stream
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import Species, Weapon
from engine.ultra_warrior.computer.hard import stances
from engine.ultra_warrior.computer.hard.footwork import approach
from engine.ultra_warrior.computer.hard.luck import TRIALS
from engine.ultra_warrior.computer.hard.options import order_of, worth_weighing
from engine.ultra_warrior.computer.hard.reflexes import foe_of, order_for
from engine.ultra_warrior.computer.hard.search import Option, Search
from engine.ultra_warrior.computer.hard.sketch import Order
from engine.ultra_warrior.computer.hard.stances import Stance
from engine.ultra_warrior.computer.hard.worlds import Worlds, post_for
from engine.ultra_warrior.computer.heuristics import NORMAL
from engine.ultra_warrior.computer.tactics import Tactics
from engine.ultra_warrior.danger import damage_to_expect, out_of_danger
from engine.ultra_warrior.state import Field, Phase, Readied, View, Warrior
from engine.ultra_warrior.targeting import reach, targets

# The work of one decision, in impulses played out.
_FOR_SHIELD = 8000
_FOR_STANCE = 1400
_FOR_ORDER = 1800
_FOR_REMATCH = 900
_LONG_GAME = 7

_ALIENS = (Species.VELTHRON, Species.MOPHEK)
_DUELLING = (
    stances.BRAWL,
    stances.RUSH,
    stances.SKIRMISH,
    stances.SNIPE,
    stances.PIERCE,
    stances.MELT,
    stances.HIDE,
)
_SCRAMBLING = (stances.DASH, stances.BRAWL, stances.RUSH, stances.SKIRMISH, stances.MELT, stances.HUNT)
_RACING = (stances.DASH, stances.BRAWL, stances.RUSH)
_GUARDING = (stances.BRAWL, stances.AMBUSH, stances.MOAT, stances.DASH)
_SHARES = (0, 0.2, 0.4, 0.6, 0.8, 1)


def choose(view: View, stream: Stream) -> act.Action:
    field = view.field
    if field.arriving:
        return act.Arrive(hex=post_for(field, field.warriors[field.arriving]))
    if field.phase is Phase.ALIENS:
        return act.ChooseAlien(species=stream.pick(_ALIENS))
    if field.scenario.tower:  # It has no secrets and makes no choices, so there is nothing to outguess.
        return NORMAL.choose(view, stream)
    if field.up:
        return _impulse(view, field.up, stream)
    name = next(name for name in field.pending if name in view.sheets)
    return act.SetShield(warrior=name, amount=_shield(view, field.warriors[name], stream))


def _stances(field: Field, me: Warrior) -> Sequence[Stance]:
    if goal := field.scenario.goal:
        return _RACING if goal.side == me.side else _GUARDING
    return _SCRAMBLING if field.energizer else _DUELLING


def _shield(view: View, me: Warrior, stream: Stream) -> int:
    """The best of a ladder of amounts. Its rungs are rolled anew each turn, so the result cannot be read."""
    field, energy = view.field, view.sheets[me.name].energy.now
    if not energy or out_of_danger(field, me):
        return 0
    top = min(energy, max(12, round(damage_to_expect(field, me))))
    amounts = [0, *(min(energy, max(0, round(top * share) + stream.roll(9) - 5)) for share in _SHARES[1:])]
    options = [Option(stance, shield=amount) for amount in amounts for stance in _stances(field, me)]
    search = Search(Worlds(view, stream.roll(TRIALS)), me.name)
    best = search.best(options, _FOR_SHIELD)
    return search.best([best._replace(shield=0), best], _FOR_REMATCH).shield


def _impulse(view: View, me: Warrior, stream: Stream) -> act.Action:
    """First the best stance, then the best order to begin it with."""
    field, sheet = view.field, view.sheets[me.name]
    if me.readied is Readied.TELEPORT or not _in_contact(field, me):
        return NORMAL.choose(view, stream)
    advance = Tactics(field, me, sheet).advance(next(iter(targets(field, me).values())).distance)
    actions = worth_weighing(field, me, sheet, advance)
    worlds, route = Worlds(view, stream.roll(TRIALS)), order_of(field, advance) if advance else None
    search = Search(worlds, me.name)
    openings = [Option(stance, order=_opening(worlds, me, stance, route)) for stance in _stances(field, me)]
    legal = [option for option in openings if option.order in actions]
    usual = search.best(legal or [openings[0]._replace(order=next(iter(actions)))], _FOR_STANCE)
    if not _stand_off(field):
        rival = search.best([usual._replace(order=order) for order in actions], _FOR_ORDER)
        # The best of many is often just the luckiest, so it must win again on fresh dice.
        usual = search.best([usual, rival], _FOR_REMATCH)
    assert usual.order is not None
    return actions[usual.order]


def _stand_off(field: Field) -> bool:
    """A long game in which nothing has happened this turn. These can last, and get a third of the work."""
    return field.turn > _LONG_GAME and field.eventful_turn < field.turn


def _in_contact(field: Field, me: Warrior) -> bool:
    return any(
        me.hex.distance(enemy.hex) <= max(reach(me, Weapon.HEAT), reach(enemy, Weapon.HEAT)) + 1
        for enemy in field.enemies_of(me)
    )


def _opening(worlds: Worlds, me: Warrior, stance: Stance, route: Order | None) -> Order:
    """The stance's next order. A sketch walks as the crow flies, so a real route replaces its approach."""
    sketch = worlds.sketch(0)
    unit = sketch.units[worlds.names.index(me.name)]
    unit.stance = stance
    order, foe = order_for(sketch, unit), foe_of(sketch, unit)
    closes = foe and not stance.hides and order == approach(sketch, unit, foe.cell)
    hurries = sketch.objective.course or worlds.field.ground.harms(me.hex)
    return route if route and closes and not hurries else order
