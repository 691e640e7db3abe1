"""Enemy classes, and the templates that change them."""

from enum import StrEnum
from typing import NamedTuple

from engine.core.model import Model
from engine.lancer.content.frames import Stats


class Role(StrEnum):
    """How the computer plays it."""

    SOLDIER = "soldier"
    BRAWLER = "brawler"
    ARTILLERY = "artillery"
    HACKER = "hacker"
    AMBUSHER = "ambusher"
    SUPPORT = "support"


class EnemyClass(Model):
    name: str
    role: Role
    stats: Stats
    gear: tuple[str, ...]
    options: tuple[str, ...]
    """Each enemy has some of these, drawn in secret."""


class PackTemplate(Model):
    """A content pack's template: more gear, for any class."""

    name: str
    gear: tuple[str, ...]
    options: tuple[str, ...]


class Template(StrEnum):
    GRUNT = "grunt"
    REGULAR = "regular"
    ELITE = "elite"
    BOSS = "boss"


class Grade(NamedTuple):
    changes: dict[str, int]
    options: int
    price: float
    """Against a fight's budget, in regulars."""
    weight: float
    """In a Gauntlet's zone."""


GRADES = {
    Template.GRUNT: Grade({"hp": 1}, options=0, price=0.4, weight=0.25),
    Template.REGULAR: Grade({}, options=1, price=1, weight=1),
    Template.ELITE: Grade({"structure": 2, "stress": 2, "activations": 2}, options=1, price=2.2, weight=2),
    Template.BOSS: Grade({"structure": 4, "stress": 4, "activations": 2}, options=2, price=3.8, weight=4),
}
