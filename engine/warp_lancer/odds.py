"""Exact chances for every gamble, from what is face up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb
from typing import NamedTuple

from engine.warp_lancer.actions import Fire
from engine.warp_lancer.cards import FACES, Attack, Effect, Track, Weapon
from engine.warp_lancer.encounters import TroubleRow, row_for
from engine.warp_lancer.load_out import effects, most_dice, you_need
from engine.warp_lancer.state import Phase, View
from engine.warp_lancer.troubles import trouble_result

CERTAIN = Fraction(1)
ONE_FACE = Fraction(1, len(FACES))

Spread = dict[int, Fraction]
"""The chance of each amount that is possible."""


class DamageOdds(NamedTuple):
    damage: Spread
    kill: Fraction

    @property
    def expected(self) -> Fraction:
        return sum((amount * chance for amount, chance in self.damage.items()), Fraction())


def hit_chance(needs: int) -> Fraction:
    return (len(FACES) + 1 - needs) * ONE_FACE


@lru_cache(512)
def hit_ways(dice: int, needs: int) -> tuple[int, ...]:
    """For each number of hits, in how many ways the dice can give it."""
    hitting, missing = len(FACES) + 1 - needs, needs - 1
    return tuple(comb(dice, n) * hitting**n * missing ** (dice - n) for n in range(dice + 1))


def hit_spread(dice: int, needs: int) -> Spread:
    return {n: Fraction(ways, len(FACES) ** dice) for n, ways in enumerate(hit_ways(dice, needs))}


def shot_odds(view: View, shot: Fire) -> DamageOdds:
    """The Hull damage of a legal shot."""
    weapon, enemy, bonus = view.cards.loot[shot.weapon], view.fight.enemies[shot.target], effects(view)
    assert isinstance(weapon, Weapon)
    if weapon.attack is Attack.BEAM:
        return _odds(
            [(0 if enemy.shield else weapon.damage + bonus[Effect.BEAM_DAMAGE], CERTAIN)], enemy.hull
        )
    hits = hit_spread(shot.dice or most_dice(view, weapon), you_need(bonus, weapon.attack, enemy))
    shield = enemy.shield if weapon.attack is Attack.LASER else 0
    return _odds([(max(0, n - shield) * weapon.damage, chance) for n, chance in hits.items()], enemy.hull)


def _odds(cases: Iterable[tuple[int, Fraction]], hull: int) -> DamageOdds:
    spread: defaultdict[int, Fraction] = defaultdict(Fraction)
    for damage, chance in cases:
        spread[damage] += chance
    kill = sum((chance for damage, chance in spread.items() if damage >= hull), Fraction())
    return DamageOdds(dict(sorted(spread.items())), kill)


def trouble_odds(view: View, key: str) -> list[tuple[TroubleRow, Fraction]]:
    """Each row of a Condition or Hazard, with damage control as it is powered."""
    rows = view.cards.trouble(key).rows
    results = [row_for(rows, trouble_result(view, roll)) for roll in FACES]
    return [(row, results.count(row) * ONE_FACE) for row in rows]


def escape_odds(view: View) -> Fraction:
    """The chance of living through the last rolls, on fleeing or winning. Fleeing itself never fails."""
    alive = {(view.hull, view.crew): CERTAIN}
    for held in view.fight.troubles:
        if not view.cards.trouble(held.card).lingers:
            continue
        after: defaultdict[tuple[int, int], Fraction] = defaultdict(Fraction)
        for (hull, crew), (row, chance) in product(alive, trouble_odds(view, held.card)):
            left = hull - row.lose.get(Track.HULL, 0), crew - row.lose.get(Track.CREW, 0)
            if min(left) > 0:
                after[left] += alive[hull, crew] * chance
        alive = after
    return sum(alive.values(), Fraction())


def warp_odds(view: View) -> Mapping[str, Fraction]:
    """The share of each type among the other Beacons. It counts no cards: what is left stays secret."""
    assert view.phase is Phase.BEACON
    types = Counter(card.type for key, card in view.cards.beacons.items() if key != view.beacon)
    return {kind: Fraction(count, types.total()) for kind, count in types.items()}
