"""How each hex lies to the enemy: the nearest one, the cover from it, and the enemy's Threat."""

from typing import NamedTuple

from bot.screens.lancer.labels import label
from bot.screens.text import joined
from engine.core.hexes import Hex
from engine.lancer.rules.reactions import watchers
from engine.lancer.situation import View
from engine.lancer.targeting import nearest_foes
from engine.lancer.units import Unit, beside, footprint, gap
from engine.lancer.vocabulary import Cover, Status

_SHORT_THREAT = 5


class Nearest(NamedTuple):
    foe: Unit
    distance: int


class Surroundings:
    """The map and both kinds of move ask about the same hexes, so each answer is kept."""

    def __init__(self, view: View, unit: Unit, foes: list[Unit]) -> None:
        # The view keeps this, so keeping the view would make a cycle that only a collection frees.
        self._field, self._landscape = view.field, view.landscape
        self.foes, self._size = foes, unit.stats.size
        self._footprints = [foe.spaces for foe in foes]
        self._nearest: dict[Hex, Nearest] = {}
        self._cover: dict[Hex, Cover] = {}
        self._sight: dict[Hex, bool] = {}

    def nearest(self, spot: Hex) -> Nearest | None:
        if self.foes and spot not in self._nearest:
            spaces = footprint(spot, self._size)
            gaps = [gap(spaces, theirs) for theirs in self._footprints]
            least = min(gaps)
            self._nearest[spot] = Nearest(self.foes[gaps.index(least)], least)
        return self._nearest.get(spot)

    def cover(self, spot: Hex) -> Cover:
        """From the nearest enemy. Being out of its sight is as good as hard cover."""
        if spot not in self._cover:
            self._cover[spot] = self._cover_at(spot)
        return self._cover[spot]

    def _cover_at(self, spot: Hex) -> Cover:
        nearest = self.nearest(spot)
        if nearest is None:
            return Cover.NONE
        landscape, theirs, ours = self._landscape, nearest.foe.spaces, footprint(spot, self._size)
        return landscape.cover(theirs, ours, self._size) if landscape.sees(theirs, ours) else Cover.HARD

    def sees_any(self, spot: Hex) -> bool:
        if spot not in self._sight:
            self._sight[spot] = any(self._landscape.sees((spot,), at) for at in self._footprints)
        return self._sight[spot]

    def describe(self, spot: Hex) -> str:
        nearest = self.nearest(spot)
        if nearest is None:
            return ""
        cover = self.cover(spot)
        shelter = f"{cover.name.lower()} cover" if cover else "no cover"
        is_seen = self._landscape.sees(nearest.foe.spaces, footprint(spot, self._size))
        return joined(
            f"{nearest.distance} from {label(self._field, nearest.foe.id)}",
            shelter if is_seen else "unseen by it",
        )


def surroundings_of(view: View, unit: Unit) -> Surroundings:
    """Its enemies are listed nearest first."""
    return view.remembered(
        ("surroundings", unit.id),
        lambda: Surroundings(view, unit, sorted(nearest_foes(view, unit), key=unit.gap)),
    )


def threatened(view: View, foes: list[Unit]) -> set[Hex]:
    """Where starting a move provokes an Overwatch, as far as their gear is known."""
    found: set[Hex] = set()
    for foe in (foe for foe in foes if foe.is_machine and not foe.marked(Status.HIDDEN)):
        threat = max((item.weapon.threat for *_, item in watchers(view, foe) if item.weapon), default=1)
        spaces = foe.spaces
        if threat == 1:
            found |= beside(spaces)
            continue
        among = foe.at.within(threat + 1) if threat <= _SHORT_THREAT else view.terrain.open - found
        found.update(spot for spot in among if gap(spaces, (spot,)) <= threat)
    return found & view.terrain.open
