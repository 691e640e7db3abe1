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
    extra: dict[str, int]
    """Added to the statistics, on top of whatever the class and a pack's template give."""
    options: int
    price: float
    """Against a fight's budget, in regulars."""
    weight: float
    """In a Gauntlet's zone."""
    hp: int | None = None
    """In place of its own."""

    def applied_to(self, stats: Stats) -> Stats:
        graded = stats.plus(self.extra.items())
        return graded.model_copy(update={"hp": self.hp or graded.hp})


GRADES = {
    Template.GRUNT: Grade({}, options=0, price=0.4, weight=0.25, hp=1),
    Template.REGULAR: Grade({}, options=1, price=1, weight=1),
    Template.ELITE: Grade({"structure": 1, "stress": 1, "activations": 1}, options=1, price=2.2, weight=2),
    Template.BOSS: Grade({"structure": 3, "stress": 3, "activations": 1}, options=2, price=3.8, weight=4),
}
