"""What is left to resolve. A reaction interrupts an action, so the rest of it waits here, as state."""

from typing import Annotated, Literal

from pydantic import Field

from engine.core.hexes import Hex
from engine.core.model import Model
from engine.lancer.content.effects import Payload
from engine.lancer.vocabulary import Gait, Harm, Trigger, UnitId

Parts = tuple[tuple[Harm, int], ...]
"""Rolled damage, by kind."""


class _Task(Model):
    unit: UnitId


class Provoke(_Task):
    """The unit may Overwatch the mover."""

    type: Literal["provoke"] = "provoke"
    mover: UnitId


class Walk(_Task):
    type: Literal["walk"] = "walk"
    origin: Hex
    steps: tuple[Hex, ...]
    gait: Gait
    boost: bool
    haul: bool
    paid: int = 0
    """The standard movement that is given back if it never sets off."""


class OfferBrace(_Task):
    """The unit may Brace against the blow that is next on the agenda."""

    type: Literal["threaten"] = "threaten"


class Blow(_Task):
    type: Literal["blow"] = "blow"
    attacker: UnitId
    origin: Hex
    parts: Parts
    ap: bool
    hit: bool
    knockback: int = 0
    on_hit: Payload | None = None
    braced: bool = False


class Recoil(_Task):
    """What an attack costs the attacker, once it has resolved."""

    type: Literal["recoil"] = "recoil"
    heat: int


class FollowThrough(_Task):
    """An Overwatch's auxiliary weapon."""

    type: Literal["follow through"] = "follow through"
    weapon: int
    target: UnitId


class Wound(_Task):
    """Damage left over after a point of Structure."""

    type: Literal["wound"] = "wound"
    amount: int


class Trauma(_Task):
    type: Literal["trauma"] = "trauma"
    weapons: bool


class Notice(_Task):
    """The unit has done something that a prepared action may be waiting for."""

    type: Literal["notice"] = "notice"
    trigger: Trigger


class OfferPrepared(_Task):
    type: Literal["spring"] = "spring"
    other: UnitId


class Tick(_Task):
    """The start or the end of a character's turn."""

    type: Literal["tick"] = "tick"
    at_start: bool


class Close(_Task):
    """The turn is over, once all that its end set off has resolved."""

    type: Literal["close"] = "close"


Task = Annotated[
    Provoke
    | Walk
    | OfferBrace
    | Blow
    | Recoil
    | FollowThrough
    | Wound
    | Trauma
    | Notice
    | OfferPrepared
    | Tick
    | Close,
    Field(discriminator="type"),
]
