"""The hero's numbers with some equipment on, and the chances that follow from them."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from engine.vorpal.cards import Equipment, Fight
from engine.vorpal.effects import DefenseBonus, FightBonus, Mighty, Nourishing, Restful, of_kind

MAX_HEALTH = 20
BASE_DEFENSE = 6
BASE_FIGHT = Fight(2)
REST = 5


class Stats(NamedTuple):
    fight: Fight
    defense: int
    damage: int
    rest: int
    """Health from a Rest Area."""
    kill_healing: int
    """Health from each kill."""


@lru_cache(maxsize=1024)
def stats_with(*gear: Equipment) -> Stats:
    """A Weapon and Armor replace the base values. Everything else adds to them."""
    perks = [perk for piece in gear for perk in piece.perks]
    dice, bonus = next((piece.fight for piece in gear if piece.fight), BASE_FIGHT)
    defense = next((piece.defense for piece in gear if piece.defense is not None), BASE_DEFENSE)
    boosts = of_kind(perks, FightBonus)
    return Stats(
        fight=Fight(dice + sum(boost.dice for boost in boosts), bonus + sum(boost.bonus for boost in boosts)),
        defense=defense + sum(perk.bonus for perk in of_kind(perks, DefenseBonus)),
        damage=1 + sum(perk.extra for perk in of_kind(perks, Mighty)),
        rest=max(0, REST + sum(perk.extra for perk in of_kind(perks, Restful))),
        kill_healing=sum(perk.health for perk in of_kind(perks, Nourishing)),
    )


@lru_cache(maxsize=64)
def totals(dice: int) -> dict[int, int]:
    """In how many ways that many dice show each total."""
    if dice == 0:
        return {0: 1}
    ways: Counter[int] = Counter()
    for total, count in totals(dice - 1).items():
        for face in range(1, 7):
            ways[total + face] += count
    return dict(ways)


@lru_cache(maxsize=1024)
def chance_to_beat(fight: Fight, defense: int, *, criticals: bool = False) -> float:
    """A roll must be higher than the Defense. With `criticals`, all sixes hit anyway."""
    ways = sum(count for total, count in totals(fight.dice).items() if total + fight.bonus > defense)
    return float(max(ways, criticals) / 6**fight.dice)
