"""`hard`: a search for every decision that an enemy can affect, and `normal`'s rules of thumb for the rest."""

from collections.abc import Callable, Sequence
from functools import cache

from engine.core.dice import Stream
from engine.core.hexes import Hex
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import Species, Weapon
from engine.ultra_warrior.computer import stances
from engine.ultra_warrior.computer.grid import hex_of
from engine.ultra_warrior.computer.heuristics import NORMAL
from engine.ultra_warrior.computer.luck import TRIALS
from engine.ultra_warrior.computer.options import order_of, worth_weighing
from engine.ultra_warrior.computer.reflexes import approach, foe_of, order_for
from engine.ultra_warrior.computer.search import Option, Search
from engine.ultra_warrior.computer.sketch import Order
from engine.ultra_warrior.computer.stances import Stance
from engine.ultra_warrior.computer.tactics import Tactics
from engine.ultra_warrior.computer.worlds import Worlds, post_for
from engine.ultra_warrior.danger import damage_to_expect, out_of_danger
from engine.ultra_warrior.state import Field, Phase, Readied, View, Warrior
from engine.ultra_warrior.targeting import reach

# The work of one decision, in impulses played out.
_FOR_SHIELD = 9000
_FOR_STANCE = 1800
_FOR_ORDER = 2400
_FOR_REMATCH = 1200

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
_ON_ERRAND = (stances.DASH, stances.BRAWL, stances.RUSH, stances.SKIRMISH, stances.MELT, stances.HUNT)
_GUARDING = (stances.BRAWL, stances.AMBUSH, stances.DASH, stances.HUNT)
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


def _effort(field: Field) -> int:
    """A race against the clock is played out to its end, which takes longer."""
    return 2 if field.scenario.turns else 1


def _stances(field: Field, me: Warrior) -> Sequence[Stance]:
    if field.scenario.goal and field.scenario.goal.side != me.side:
        return _GUARDING
    return _ON_ERRAND if field.scenario.goal or field.energizer else _DUELLING


def _shield(view: View, me: Warrior, stream: Stream) -> int:
    """The best of a ladder of amounts. Its rungs are rolled anew each turn, so the result cannot be read."""
    field, energy = view.field, view.sheets[me.name].energy.now
    if not energy or out_of_danger(field, me):
        return 0
    top = min(energy, max(12, round(damage_to_expect(field, me))))
    amounts = [0, *(min(energy, max(0, round(top * share) + stream.roll(9) - 5)) for share in _SHARES[1:])]
    options = [Option(stance, shield=amount) for amount in amounts for stance in _stances(field, me)]
    return Search(Worlds(view, stream.roll(TRIALS)), me.name).best(options, _FOR_SHIELD * _effort(field)).shield


def _impulse(view: View, me: Warrior, stream: Stream) -> act.Action:
    field = view.field
    if me.readied is Readied.TELEPORT or not _in_contact(field, me):
        return NORMAL.choose(view, stream)
    actions = worth_weighing(field, me, view.sheets[me.name])
    worlds = Worlds(view, stream.roll(TRIALS))
    search = Search(worlds, me.name)

    @cache
    def route_to(spot: Hex) -> Order | None:
        step = Tactics(field, me, view.sheets[me.name]).advance(spot.distance)
        order = order_of(field, step) if step and not field.ground.harms(me.hex) else None
        if step and order:
            actions[order] = step
        return order

    openings = [Option(stance, order=_opening(worlds, me, stance, route_to)) for stance in _stances(field, me)]
    legal = [option for option in openings if option.order in actions] or [Option(stances.BRAWL)]
    effort = _effort(field)
    usual = search.best(legal, _FOR_STANCE * effort)
    rival = search.best([usual._replace(order=order) for order in actions], _FOR_ORDER * effort)
    # The best of many is often just the luckiest, so it must win again on fresh dice.
    order = search.best([usual, rival], _FOR_REMATCH * effort).order if usual.order else rival.order
    assert order is not None
    return actions[order]


def _in_contact(field: Field, me: Warrior) -> bool:
    return any(
        me.hex.distance(enemy.hex) <= max(reach(me, Weapon.HEAT), reach(enemy, Weapon.HEAT)) + 1
        for enemy in field.enemies_of(me)
    )


def _opening(worlds: Worlds, me: Warrior, stance: Stance, route_to: Callable[[Hex], Order | None]) -> Order:
    """The stance's next order. A sketch walks as the crow flies, so a real route replaces its approach."""
    sketch = worlds.sketch(0)
    unit = sketch.units[worlds.names.index(me.name)]
    unit.stance = stance
    order, foe = order_for(sketch, unit), foe_of(sketch, unit)
    if foe and not sketch.objective.course and not stance.hides and order == approach(sketch, unit, foe.cell):
        return route_to(hex_of(foe.cell)) or order
    return order
