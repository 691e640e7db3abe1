"""What attack dice and beams do, the same for both sides."""

from collections.abc import Sequence

from engine.core.model import Model
from engine.warp_lancer.cards import Attack

BASE_TO_HIT = 2


class Volley(Model):
    """One weapon's attack. A beam has no `rolls` and no `needs`."""

    rolls: tuple[int, ...] = ()
    needs: int | None = None
    """The lowest face that hits, with every modifier counted."""
    hits: int
    shield_lost: int = 0
    damage: int


def needs(to_hit: int, modifier: int) -> int:
    """The lowest face that hits: a 1 always misses and a 6 always hits."""
    return min(6, max(2, to_hit - modifier))


def roll_volley(attack: Attack, rolls: Sequence[int], need: int, damage: int, shield: int) -> Volley:
    """Laser hits wear the shield down before they reach the hull. Missiles ignore it."""
    hits = sum(roll >= need for roll in rolls)
    blocked = min(hits, shield) if attack is Attack.LASER else 0
    return Volley(
        rolls=tuple(rolls), needs=need, hits=hits, shield_lost=blocked, damage=(hits - blocked) * damage
    )


def beam_volley(damage: int, shield: int) -> Volley:
    """A beam always hits, but any shield stops all of it and loses nothing."""
    return Volley(hits=1, damage=0 if shield else damage)
