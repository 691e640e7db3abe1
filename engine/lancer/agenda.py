"""What is left to resolve. A reaction interrupts an action, so the rest of it waits here, as state."""

from typing import Annotated, Literal

from pydantic import Field

from engine.core.hexes import Hex
from engine.core.model import Model
from engine.lancer.abilities.facts import Attack, Change, Facts, Source
from engine.lancer.content.abilities.ability import Moment
from engine.lancer.content.abilities.conditions import Way
from engine.lancer.content.abilities.steps import Save, Step
from engine.lancer.vocabulary import Gait, Harm, Side, Trigger, UnitId

Parts = tuple[tuple[Harm, int], ...]
"""Rolled damage, by kind."""


class _Task(Model):
    unit: UnitId


class Run(_Task):
    """The steps that an ability still has to take."""

    type: Literal["run"] = "run"
    source: Source
    facts: Facts
    steps: tuple[Step, ...]
    moment: Moment | None = None
    """It is a trigger of this moment, which has not been paid for yet."""


class Offer(_Task):
    """The triggers of one moment that have not had their say."""

    type: Literal["offer"] = "offer"
    runs: tuple[Run, ...]


class Finish(_Task):
    """Until the agenda gets here, the ability cannot set itself off."""

    type: Literal["finish"] = "finish"
    key: str


class Announce(_Task):
    """A moment that comes once all before it on the agenda has resolved."""

    type: Literal["announce"] = "announce"
    moment: Moment
    facts: Facts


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
    granted: Literal["special", "forced"] | None = None
    """An ability gave it."""
    provokes: bool = True
    altitude: int = 0
    covered: int = 0
    """The spaces that it has moved so far."""


class Shove(_Task):
    type: Literal["shove"] = "shove"
    by: UnitId
    steps: tuple[Hex, ...]
    about: tuple[str, ...] = ()
    covered: int = 0
    against: UnitId | None = None
    """An object that it has just run into. It goes on only if that has vanished."""


class OfferBrace(_Task):
    """The unit may Brace against the blow that is next on the agenda."""

    type: Literal["threaten"] = "threaten"


class Incoming(Model):
    """Damage on its way, with all that bears on how much of it is taken."""

    parts: Parts
    ap: bool = False
    irreducible: bool = False
    resisted: bool = False
    braced: bool = False
    reduced: int = 0
    source: str = ""
    by: UnitId | None = None
    attack: Attack | None = None
    about: tuple[str, ...] = ()


class Blow(_Task):
    type: Literal["blow"] = "blow"
    harm: Incoming
    origin: Hex | None = None
    knockback: int = 0
    rider: Run | None = None
    """What a hit does, for an attack that an ability made."""


class Outcome(Model):
    """One target, and the attack as it was rolled against that one."""

    target: UnitId
    attack: Attack


class Strike(_Task):
    """An attack. Each target is declared, rolled against and settled, and then damage is rolled once."""

    type: Literal["strike"] = "strike"
    attack: Attack
    targets: tuple[UnitId, ...]
    """Those that are not settled yet."""
    origin: tuple[Hex, ...]
    aimed: Hex | None = None
    stage: Literal["declare", "roll", "settle"] = "declare"
    current: Attack | None = None
    """The attack against the first of the targets, as triggers and the roll have left it."""
    reroll: bool = False
    prevented: bool = False
    outcomes: tuple[Outcome, ...] = ()
    rider: Run | None = None


class Breach(_Task):
    """It is about to lose a point of Structure, or of Stress."""

    type: Literal["breach"] = "breach"
    track: Literal["structure", "stress"]
    excess: int = 0
    prevented: bool = False


class Recoil(_Task):
    """What an attack costs the attacker, once it has resolved."""

    type: Literal["recoil"] = "recoil"
    heat: int
    reveals: bool = True


class FollowThrough(_Task):
    """An Overwatch's auxiliary weapon."""

    type: Literal["follow through"] = "follow through"
    weapon: int
    target: UnitId
    changes: tuple[Change, ...] = ()
    way: Way = "weapon"


class Saving(_Task):
    """A save that waits for triggers. Its damage has been rolled."""

    type: Literal["saving"] = "saving"
    source: Source
    facts: Facts
    step: Save
    parts: Parts
    prevented: bool = False
    stage: Literal["roll", "failed", "suffer"] = "roll"


class Melt(_Task):
    type: Literal["melt"] = "melt"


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


class Expire(_Task):
    """What lasted until the end of the character's turn is over."""

    type: Literal["expire"] = "expire"


class Drop(_Task):
    """A flyer falls, unless it may save and does."""

    type: Literal["drop"] = "drop"
    saves: bool = False


class Close(_Task):
    """The turn is over, once all that its end set off has resolved."""

    type: Literal["close"] = "close"
    side: Side | None = None
    """The one that it took the turn for."""


Task = Annotated[
    Run
    | Offer
    | Finish
    | Announce
    | Provoke
    | Walk
    | Shove
    | Strike
    | Breach
    | Expire
    | Drop
    | OfferBrace
    | Blow
    | Recoil
    | FollowThrough
    | Saving
    | Melt
    | Wound
    | Trauma
    | Notice
    | OfferPrepared
    | Tick
    | Close,
    Field(discriminator="type"),
]
