"""Areas and auras, told apart by what they do."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.screens.lancer import effects
from engine.core.hexes import Hex
from engine.lancer.content.abilities.ability import Lasting
from engine.lancer.situation import View
from engine.lancer.units import Active, Unit, gap

MINE, HAZARD, AURA = "mine", "hazard", "aura"
_WORDS = {
    "difficult": "difficult ground",
    "opaque": "blocks sight",
    "sealed edge": "no sight or attack crosses its edge",
    "solid edge": "nothing crosses its edge",
}


class Patch(NamedTuple):
    active: Active
    kinds: tuple[str, ...]
    """The kinds of ground and of edge that it makes, or one of `MINE`, `HAZARD` and `AURA`."""
    hexes: tuple[Hex, ...]
    bearer: Unit | None = None

    @property
    def name(self) -> str:
        return f"{effects.title(self.active)} ({', '.join(_WORDS.get(kind, kind) for kind in self.kinds)})"

    def marked(self, kind: str) -> Iterable[Hex]:
        """The hexes in which a map shows that kind."""
        if kind not in self.kinds:
            return ()
        inside = set(self.hexes)
        return (
            [s for s in inside if not inside.issuperset(s.neighbours())] if kind.endswith("edge") else inside
        )


def patches(view: View) -> list[Patch]:
    return view.remembered("patches", lambda: list(_patches(view)))


def _patches(view: View) -> Iterator[Patch]:
    field = view.field
    for area in field.areas:
        effect = field.lasting(area)
        if not effect.quiet or effect.ground or effect.border:
            yield Patch(area, _kinds(effect), area.hexes[:1] if effect.mine else area.hexes)
    for unit in (unit for unit in field.present() if unit.effects):
        for active in unit.effects:
            effect = field.lasting(active)
            if effect.burst and not effect.quiet:
                yield Patch(
                    active, (HAZARD if effect.hazard else AURA,), _around(view, unit, effect.burst), unit
                )


def _kinds(effect: Lasting) -> tuple[str, ...]:
    if effect.mine:
        return (MINE,)
    border = [f"{effect.border} edge"] * bool(effect.border)
    return (*effect.ground, *border, *[HAZARD] * bool(effect.hazard)) or (AURA,)


def _around(view: View, unit: Unit, size: int) -> tuple[Hex, ...]:
    spaces, hexes = unit.spaces, view.terrain.hexes
    near = unit.at.within(size + 1) if 3 * size * size < len(hexes) else hexes
    return tuple(sorted(spot for spot in near if spot in hexes and gap(spaces, (spot,)) <= size))
