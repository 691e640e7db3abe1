"""One moment of a run. Its words and its picture are made together, from the same figures."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.pictures.warp_lancer.frame import Gauge, Stage
from bot.screens.warp_lancer.labels import WarpScene
from engine.warp_lancer import events as ev
from engine.warp_lancer.cards import Attack, Track
from engine.warp_lancer.state import View


class Face(NamedTuple):
    title: str
    colour: int
    stage: Stage
    shown: list[str]
    """What the stage shows, for a text board and the alt text."""
    said: list[str]
    """What every board says."""
    question: str = ""
    trade_label: str = ""
    """A store's, from the same rehearsal as its words."""


def latest(scene: WarpScene) -> Sequence[ev.Event]:
    """What the last press caused, as far back as events are kept."""
    return scene.events[-scene.fresh :] if scene.fresh else ()


def changes(events: Sequence[ev.Event]) -> Counter[Track]:
    """How each track has moved."""
    moved: Counter[Track] = Counter()
    for event in events:
        match event.type:
            case "gained":
                moved.update(event.goods)
            case "paid":
                moved.subtract(event.goods)
            case "bought":
                moved.update(event.goods)
                moved[Track.SHARDS] -= event.price
            case "sold":
                moved.update({Track.SHARDS: event.price, Track.MISSILES: -event.missiles})
            case "converted":
                moved.update({Track.SHARDS: -event.shards, Track.CRYSTALS: event.crystals})
            case "enemy-fired":
                moved[Track.HULL] -= event.volley.damage
            case "fired" if event.attack is Attack.LAUNCHER:
                moved[Track.MISSILES] -= len(event.volley.rolls)
    return moved


def hull_gauge(view: View, change: int) -> Gauge:
    return Gauge("Hull", view.hull, view.limit(Track.HULL), max(0, -change), max(0, change))
