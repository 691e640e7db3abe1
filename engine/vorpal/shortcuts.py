"""Fight to the end: ordinary rounds, for as long as there is nothing new to decide."""

from engine.vorpal.actions import Attack
from engine.vorpal.cards import Monster
from engine.vorpal.combat import Matchup, fight_state
from engine.vorpal.state import Run

FIGHT_TO_THE_END = "fight"
LOW_HEALTH = 5
BATCH = 200
"""The most rounds of one press. A pack's fight could go on for long enough to hold up other tables."""


def fight_to_the_end(pressed: Run, now: Run) -> Attack | None:
    monster = now.card
    if now.ending or now.draws != pressed.draws or not isinstance(monster, Monster):
        return None
    if now.rounds - pressed.rounds >= BATCH:
        return None
    # With no way out, stopping would offer no choice.
    if now.can_run_safely and (now.gear != pressed.gear or danger(now, monster) > danger(pressed, monster)):
        return None
    return Attack()


def danger(run: Run, monster: Monster) -> int:
    """2 if the next round could lose the game, 1 if Health is low, otherwise 0."""
    matchup = Matchup.of(run, monster)
    if run.health <= matchup.worst_round or matchup.rounds_left(fight_state(run)) == 1:
        return 2
    return int(run.health <= LOW_HEALTH)
