"""The top of the panel: every unit's state and the latest news, in the room that a phone has left."""

from collections.abc import Collection, Sequence

from bot.screens.lancer import board, labels, tracks
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.panel import handing
from bot.screens.lancer.recap import summary
from bot.screens.text import first_lines, joined, pips
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Side, UnitId

_NEWS, _STATES, _ROSTER = 3, 40, 2400
_SHORTENED = ((), (Side.PARTY,), (Side.PARTY, Side.ENEMY))
"""The sides whose units share a line, in the order that is tried."""


def above(
    scene: LancerScene, below: list[str], units: Sequence[Unit], concerned: Collection[UnitId], room: int
) -> list[str]:
    """`below`, under the overview. The units that the decision is about always keep their whole lines.

    Older news gives way first, since the board has it too, then the other units' details, then all news.
    """
    view, field = scene.view, scene.view.field
    top = [board.headline(scene)] if field.result or not field.round else []
    if view.true_zone is not None:
        top.append(f"The true zone is **{field.fight.zones[view.true_zone].name}**.")
    latest = _news(scene, 1)
    for sides in _SHORTENED:
        roster = _roster(scene, units, {u.id for u in units if u.side in sides and u.id not in concerned})
        spare = room - _height([*top, roster, *below])
        if spare >= _height(latest):
            news = _news(scene, min(_NEWS, spare))
            return [*top, roster, *(news if _height(news) <= spare else latest), *below]
    return [*top, roster, *below]


def _height(lines: list[str]) -> int:
    return labels.height("\n".join(lines).splitlines())


def _news(scene: LancerScene, room: int) -> list[str]:
    return [f"> {line}" for line in summary(scene, max(1, room))]


def _roster(scene: LancerScene, units: Sequence[Unit], shortened: Collection[UnitId]) -> str:
    lines = []
    for side in dict.fromkeys(unit.side for unit in units):
        own = [unit for unit in units if unit.side is side]
        brief = [unit for unit in own if unit.id in shortened]
        brief = brief if brief[1:] else []  # One alone would take a line either way.
        lines += [_in_full(scene, unit) for unit in own if unit not in brief]
        if brief:
            lines.append(f"{labels.SIDE_EMOJI[side]} {joined(*(_in_brief(scene, unit) for unit in brief))}")
    return first_lines(lines, "… **Intel** has the rest.", _ROSTER)


def _in_full(scene: LancerScene, unit: Unit) -> str:
    stats, states = unit.stats, tracks.states(scene.view, unit, _STATES)
    parts = (
        labels.SIDE_EMOJI[unit.side] + _bot_mark(scene, unit),
        _heading(unit, labels.name(scene.view.field, unit.id)),
        f"{unit.hp}/{stats.hp}",
        pips(unit.structure, stats.structure) if stats.structure > 1 else "",
        f"🔥\N{WORD JOINER}{unit.heat}/{stats.heat_cap}" if stats.heat_cap else "",
        states and f"*{states}*",
    )
    return " ".join(filter(None, parts))


def _in_brief(scene: LancerScene, unit: Unit) -> str:
    """By the letter or number on its token."""
    return f"{_bot_mark(scene, unit)}{_heading(unit, unit.id)}\N{NO-BREAK SPACE}{unit.hp}/{unit.stats.hp}"


def _heading(unit: Unit, name: str) -> str:
    return f"**{name}**:" if unit.turns_left else f"{name}:"


def _bot_mark(scene: LancerScene, unit: Unit) -> str:
    return handing.BOT * (unit.seat == scene.seat and handing.orders_of(scene).runs(scene.view, unit.id))
