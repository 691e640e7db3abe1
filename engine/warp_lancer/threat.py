"""The exact risk of ending a turn: the Conditions and Hazards roll, and then the enemy fires."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.warp_lancer.cards import FACES, Attack, Effect, Role, Track
from engine.warp_lancer.encounters import Trouble, row_for
from engine.warp_lancer.load_out import effects, enemy_needs, system_for
from engine.warp_lancer.odds import hit_ways
from engine.warp_lancer.state import View

MOST_CASES = 120
"""A pack's Conditions and Hazards can combine in millions of ways. Past this many they are left out."""


class Threat(NamedTuple):
    hull: Fraction
    """What is lost on average, if the ship had enough to lose."""
    fatal: Fraction
    """The chance of losing the last Hull or the last Crew."""
    whole: bool = True
    """False if it counts the enemy's weapons alone."""


class _Case(NamedTuple):
    """One way that the rolls so far can have gone."""

    shield: int
    hull_lost: int = 0
    crew_lost: int = 0
    struck: int = 0
    knocked_out: frozenset[Role] = frozenset()


class _Guns(NamedTuple):
    lasers: tuple[int, ...]
    missiles: tuple[int, ...]
    """Each of these has the ways to get each number of hits."""
    beam: int


def ambush_threat(view: View) -> Threat:
    """It comes before your shield is first generated, and before any Condition or Hazard rolls."""
    return _under_fire(view, Counter([_Case(0)]), {frozenset(): effects(view)})


def turn_threat(view: View) -> Threat:
    """With the power as it is. A lingering Condition's last roll belongs to `odds.escape_odds`."""
    bonuses = {frozenset[Role](): effects(view)}
    cases = start = Counter([_Case(bonuses[frozenset()][Effect.SHIELD])])
    weakest = min(view.fight.enemies[index].hull for index in view.fight.targets())
    for held in sorted(view.fight.troubles, key=lambda held: held.card in view.cards.hazards):
        if not (card := view.cards.trouble(held.card)).at_start:
            cases = _rolled(view, card, cases, bonuses)
        # A boss that falls changes which cards roll and which face fires.
        if len(cases) > MOST_CASES or (view.final and any(case.struck >= weakest for case in cases)):
            return _under_fire(view, start, bonuses)._replace(whole=False)
    return _under_fire(view, cases, bonuses)


_Bonuses = dict[frozenset[Role], Counter[Effect]]


def _bonus(view: View, knocked_out: frozenset[Role], known: _Bonuses) -> Counter[Effect]:
    if knocked_out not in known:
        off = {key: 0 for role in knocked_out if (key := system_for(view, role))}
        known[knocked_out] = effects(view.model_copy(update={"power": view.power | off}))
    return known[knocked_out]


def _is_lost(view: View, case: _Case) -> bool:
    return case.hull_lost >= view.hull or case.crew_lost >= view.crew


def _is_settled(view: View, case: _Case) -> bool:
    return _is_lost(view, case) or all(enemy.hull <= case.struck for enemy in view.fight.enemies)


def _rolled(view: View, card: Trouble, cases: Counter[_Case], bonuses: _Bonuses) -> Counter[_Case]:
    after: Counter[_Case] = Counter()
    rows = [row_for(card.rows, face) for face in FACES]
    for case, ways in cases.items():
        if _is_settled(view, case):
            after[case] += ways * len(FACES)
            continue
        control = _bonus(view, case.knocked_out, bonuses)[Effect.DAMAGE_CONTROL]
        for row in (rows[min(len(FACES), face + control) - 1] for face in FACES):
            outcome = _Case(
                max(0, case.shield - row.drain),
                case.hull_lost + row.lose.get(Track.HULL, 0),
                case.crew_lost + row.lose.get(Track.CREW, 0),
                case.struck + row.strikes,
                case.knocked_out | {row.knock_out} if row.knock_out else case.knocked_out,
            )
            after[outcome] += ways
    return after


def _under_fire(view: View, cases: Counter[_Case], bonuses: _Bonuses) -> Threat:
    enemies = [view.fight.enemies[index] for index in view.fight.targets()]
    rolls = len(FACES) ** sum(enemy.line.lasers + enemy.line.missiles for enemy in enemies)
    lost = fatal = 0
    for case, ways in cases.items():
        lost += ways * rolls * case.hull_lost
        if _is_settled(view, case):
            fatal += ways * rolls * _is_lost(view, case)
            continue
        bonus = _bonus(view, case.knocked_out, bonuses)
        guns = tuple(
            _Guns(
                hit_ways(enemy.line.lasers, enemy_needs(bonus, Attack.LASER, enemy.aim)),
                hit_ways(enemy.line.missiles, enemy_needs(bonus, Attack.LAUNCHER, enemy.aim)),
                enemy.line.beam,
            )
            for enemy in enemies
        )
        left = view.hull - case.hull_lost
        for damage, more in _damage_ways(guns, case.shield):
            lost += ways * more * damage
            fatal += ways * more * (damage >= left)
    total = cases.total() * rolls
    return Threat(Fraction(lost, total), Fraction(fatal, total))


@lru_cache(512)
def _damage_ways(ships: tuple[_Guns, ...], full_shield: int) -> tuple[tuple[int, int], ...]:
    """Each amount of damage, with the ways that the enemy's dice can give it."""
    states = Counter({(full_shield, 0): 1})
    for guns in ships:
        burned: Counter[tuple[int, int]] = Counter()
        for ((shield, damage), ways), (burns, more) in product(states.items(), enumerate(guns.lasers)):
            left = max(0, shield - burns)
            burned[left, damage + max(0, burns - shield) + (0 if left else guns.beam)] += ways * more
        states = Counter()
        for ((shield, damage), ways), (blasts, more) in product(burned.items(), enumerate(guns.missiles)):
            states[shield, damage + blasts] += ways * more
    by_damage: Counter[int] = Counter()
    for (_, damage), ways in states.items():
        by_damage[damage] += ways
    return tuple(by_damage.items())
