"""The few aims of an ability that are worth weighing. Some may prove illegal."""

import itertools
from collections.abc import Iterator

from engine.core.hexes import Hex
from engine.lancer.abilities.aims import Aimed, every_aim, range_of
from engine.lancer.abilities.measures import distance
from engine.lancer.abilities.scope import Scope
from engine.lancer.computer import outlook
from engine.lancer.content.abilities.steps import Aim, Put, Step
from engine.lancer.patterns import ray
from engine.lancer.rules.systems import is_hostile

_FOES, _FRIENDS = 4, 3
_FARTHEST_JUMP = 8
_WIDEST = 5
"""No real pattern reaches farther from where it is aimed."""


def likely_aims(scope: Scope, aim: Aim, steps: tuple[Step, ...]) -> Iterator[Aimed]:
    """The most promising come first."""
    origin, most, field = scope.spaces(aim.of), range_of(scope, aim), scope.situation.field
    if aim.among or not origin or (aim.who and "object" in aim.who.kind and aim.at == "unit"):
        yield from every_aim(scope, aim, steps)
    elif aim.at == "unit":
        near = [(distance(origin, unit.spaces), unit) for unit in field.units.values() if unit.hex]
        # Friends and enemies take turns, since only the steps can tell which of them it is meant for.
        near.sort(key=lambda pair: (not pair[1].is_machine, pair[0]))
        foes, friends = (
            [unit.id for away, unit in near if away <= most and unit.side is side]
            for side in (scope.you.side.other, scope.you.side)
        )
        mixed = itertools.zip_longest(foes[::2], foes[1::2], friends)
        yield from ((key, None) for key in itertools.chain.from_iterable(mixed) if key)
    else:
        taken = {spot for unit in field.present() for spot in unit.spaces} if aim.at == "space" else set()
        spots = itertools.chain.from_iterable(itertools.zip_longest(*_groups(scope, aim, steps, most)))
        yield from (
            (None, spot)
            for spot in dict.fromkeys(spots)
            if spot and spot not in taken and distance(origin, (spot,)) <= most
        )


def _groups(scope: Scope, aim: Aim, steps: tuple[Step, ...], most: int) -> Iterator[list[Hex]]:
    """The hexes round each character, those toward its nearest enemy first."""
    situation, you, start = scope.situation, scope.you, scope.spaces(aim.of)[0]
    foes = outlook.foes_of(situation, you)[:_FOES]
    friends = sorted(
        (each for each in situation.field.characters(you.side) if each.is_machine),
        key=lambda each: start.distance(each.at),
    )
    is_harmful = is_hostile(steps)
    for unit in (*foes, *friends[: 0 if is_harmful else _FRIENDS]):
        facing = next((foe.at for foe in outlook.foes_of(situation, unit)), start)
        if start.distance(unit.at) <= most + 2:
            ring = unit.at.within(1 + aim.vacant + (unit.stats.size > 1))
            yield sorted(
                (spot for spot in ring if unit.at.distance(spot) > aim.vacant or not aim.vacant),
                key=lambda spot: (spot != unit.at, facing.distance(spot)),
            )
        elif unit in foes[:1] and (not is_harmful or start.distance(unit.at) <= most + _WIDEST):
            yield list(ray(start, unit.at, most))[::-1][:3]
    if steps and isinstance(steps[0], Put) and steps[0].who == "you":
        far = min(most, _FARTHEST_JUMP)
        yield [list(ray(start, spot, far))[-1] for spot in start.neighbours() if far > 0]
