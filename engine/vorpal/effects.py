"""Everything that a card can do. A card is its numbers plus some of these."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from engine.core.model import Model

E = TypeVar("E")
Amount = Annotated[int, Field(ge=1, le=20)]
Modifier = Annotated[int, Field(ge=-20, le=20)]


class Slot(StrEnum):
    WEAPON = "weapon"
    ARMOR = "armor"
    RELIC = "relic"


class HeavyHits(Model):
    """Each of its hits does this much damage."""

    effect: Literal["heavy-hits"] = "heavy-hits"
    damage: Amount


class Brittle(Model):
    """Each of your hits does this much more."""

    effect: Literal["brittle"] = "brittle"
    extra: Amount


class StrikesFirst(Model):
    """It takes a turn as soon as it is drawn."""

    effect: Literal["strikes-first"] = "strikes-first"


class Flurry(Model):
    """It attacks this many times a turn."""

    effect: Literal["flurry"] = "flurry"
    attacks: int = Field(ge=2, le=3)


class Regenerates(Model):
    """It regains 1 Health when you miss."""

    effect: Literal["regenerates"] = "regenerates"


class Drains(Model):
    """It regains 1 Health when it hits."""

    effect: Literal["drains"] = "drains"


class Enraged(Model):
    """It adds this to its rolls while it is wounded."""

    effect: Literal["enraged"] = "enraged"
    bonus: Amount


class NoEscape(Model):
    effect: Literal["no-escape"] = "no-escape"


class NoCriticals(Model):
    effect: Literal["no-criticals"] = "no-criticals"


class BreaksGear(Model):
    """A hit with a total of at least `on_roll` sends that piece to the Victory Pile."""

    effect: Literal["breaks-gear"] = "breaks-gear"
    slot: Slot
    on_roll: int = Field(ge=1, le=60)


class Doom(Model):
    """You lose the game if it is alive at the end of this round."""

    effect: Literal["doom"] = "doom"
    rounds: Amount


class Explodes(Model):
    """It does this much damage as it dies."""

    effect: Literal["explodes"] = "explodes"
    damage: Amount


class Nourishing(Model):
    """Killing it restores Health. On equipment, killing any monster does."""

    effect: Literal["nourishing"] = "nourishing"
    health: Amount


class FightBonus(Model):
    effect: Literal["fight"] = "fight"
    dice: int = Field(default=0, ge=0, le=2)
    bonus: Modifier = 0


class DefenseBonus(Model):
    effect: Literal["defense"] = "defense"
    bonus: Modifier


class Mighty(Model):
    """Each of your hits does this much more."""

    effect: Literal["mighty"] = "mighty"
    extra: Amount


class Restful(Model):
    """A Rest Area restores this much more."""

    effect: Literal["restful"] = "restful"
    extra: int = Field(ge=-4, le=15)


Ability = Annotated[
    HeavyHits
    | Brittle
    | StrikesFirst
    | Flurry
    | Regenerates
    | Drains
    | Enraged
    | NoEscape
    | NoCriticals
    | BreaksGear
    | Doom
    | Explodes
    | Nourishing,
    Field(discriminator="effect"),
]
Perk = Annotated[FightBonus | DefenseBonus | Mighty | Restful | Nourishing, Field(discriminator="effect")]


def of_kind(effects: Iterable[object], kind: type[E]) -> list[E]:
    return [effect for effect in effects if type(effect) is kind]
