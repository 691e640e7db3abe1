"""Guesses at another warrior's sheet and habits, from his public tallies alone."""

from itertools import count
from typing import NamedTuple

from engine.ultra_warrior.charts import DARTS, ENERGIZER_CHARGE, Weapon
from engine.ultra_warrior.computer.hard import stances
from engine.ultra_warrior.computer.hard.quick_chart import quick_chart
from engine.ultra_warrior.computer.hard.sampling import sample
from engine.ultra_warrior.computer.hard.stances import Stance, shield_for, threat_from
from engine.ultra_warrior.state import Battlefield, Readied, Warrior

_ATTEMPTS = 6
_USUAL = (stances.RUSH, stances.BRAWL, stances.BRAWL, stances.SKIRMISH, stances.SNIPE)
_RACING = (stances.DASH, stances.DASH, stances.DASH, stances.BRAWL)
_MAIN_WEAPONS = (Weapon.FROST, Weapon.HEAT, Weapon.DISK)
_TRUE_TO_FORM = 0.8
# Each guess asks `sample` its own questions.
_NERVE, _RESERVE, _FORM, _HABIT, _DRY, _SHIELDS, _WOUNDS = 0, 1, 2, 3, 4, 5, 40


class Guess(NamedTuple):
    energy: int
    shield: int
    suit: int
    life: int
    life_at_turn_start: int
    stance: Stance


def guess(field: Battlefield, warrior: Warrior, trial: int) -> Guess:
    """One sheet that he could have. Shields are drawn for each of his turns until they fit what was seen."""
    habit = _habit(field, warrior, trial)
    for attempt in range(_ATTEMPTS):
        # Whatever does not fit had too little shield, so each attempt allows more.
        nerve = 1.1 * sample(trial, _NERVE) + 0.2 * attempt
        stance = habit._replace(nerve=nerve, reserve=25 + int(35 * sample(trial, _RESERVE)))
        sheet, fits = _play_through(field, warrior, stance, trial + attempt * 1009)
        if fits:
            break
    if _down_to_darts(warrior) and sample(trial, _DRY) < _TRUE_TO_FORM:
        return sheet._replace(energy=0, shield=0)
    return sheet


def _habit(field: Battlefield, warrior: Warrior, trial: int) -> Stance:
    """Mostly he will fire as he did lately. If he has yet to fire, he is waiting to be nearer."""
    shots = [shot for tally in warrior.tallies if (shot := tally.longest_shot) and shot[0] in _MAIN_WEAPONS]
    goal = field.scenario.goal
    options: tuple[Stance, ...] = _RACING if goal and goal.side == warrior.side else _USUAL
    if sample(trial, _FORM) < _TRUE_TO_FORM:
        bonus = warrior.traits.range_bonus
        if shots:
            weapon, distance = max(shots[-2:], key=lambda shot: shot[1])
            return Stance(weapon, max(distance - bonus, stances.RUSH.opens_at))
        nearest = min((tally.gap for tally in warrior.tallies if tally.gap is not None), default=99)
        options = tuple(stance for stance in options if stance.opens_at + bonus < nearest + 2) or options
    return options[int(sample(trial, _HABIT) * len(options))]


def _down_to_darts(warrior: Warrior) -> bool:
    """Few use darts while they have energy."""
    uses_darts = warrior.readied is Readied.DART or warrior.darts < DARTS
    return uses_darts and not any(tally.spent for tally in warrior.tallies[-2:])


def _play_through(field: Battlefield, warrior: Warrior, stance: Stance, trial: int) -> tuple[Guess, bool]:
    """His sheet after those turns, and whether it fits. If not, he keeps the least he can have."""
    force, traits, tallies = field.scenario.force(warrior.name), warrior.traits, warrior.tallies
    enemy = next((other.traits for other in field.warriors.values() if other.side != warrior.side), traits)
    energy, suit, life = force.energy + traits.reserve_energy, force.suit, traits.life
    chart = quick_chart(field.chart)
    owed = sum(tally.spent for tally in tallies)
    shield, fits, life_at_turn_start, dice = 0, True, life, count(_WOUNDS)
    for tally in tallies:
        energy += ENERGIZER_CHARGE if tally.recharged and suit else 0
        threat = 0 if tally.gap is None else threat_from(chart, enemy, tally.gap)
        threat *= 0.7 + 0.6 * sample(trial, _SHIELDS + tally.turn)
        shield = max(0, min(shield_for(stance, energy, threat), energy - owed))
        energy, owed, life_at_turn_start = energy - shield - tally.spent, owed - tally.spent, life
        for number, hit in enumerate(tally.hits):
            if not suit:
                life -= 1 + int(6 * sample(trial, next(dice)))
                continue
            absorbed = 0 if hit.ignores_shield else min(shield, hit.damage)
            shield, suit = shield - absorbed, suit - hit.damage + absorbed
            if suit <= 0 and (owed or number < tally.paid_after or field.scenario.suit_loss_defeats):
                suit, fits = 2, False
            elif suit <= 0:
                suit = energy = shield = 0
        if life <= 0:
            life, fits = 1, False
    if not tallies or tallies[-1].turn != field.turn:
        shield, life_at_turn_start = 0, life
        energy += ENERGIZER_CHARGE if field.carrier == warrior.name and suit else 0
    return Guess(max(0, energy), shield, suit, life, life_at_turn_start, stance), fits
