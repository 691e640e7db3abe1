"""All that a piece of gear can do. Rules know these, and never an item's name."""

from typing import Annotated, Literal

from pydantic import Field

from engine.core.model import Model
from engine.lancer.content.amounts import Amount
from engine.lancer.vocabulary import Harm, Skill, Status


class Damage(Model):
    kind: Harm
    amount: Amount


class Payload(Model):
    """What happens to a victim. A passed save halves the damage and stops the rest."""

    save: Skill | None = None
    damage: tuple[Damage, ...] = ()
    inflicts: tuple[Status, ...] = ()
    """Until the end of the victim's next turn. Prone and Lock On last as they always do."""
    push: int = 0
    """Spaces away from the source, or towards it if negative."""


class Grenade(Model):
    type: Literal["grenade"]
    range: int
    blast: int
    payload: Payload | None = None
    smoke: bool = False


class LayMine(Model):
    type: Literal["mine"]
    burst: int
    payload: Payload | None = None
    smoke: bool = False
    """A smoke mine is set off by its own side alone."""


class Shockwave(Model):
    type: Literal["shockwave"]
    burst: int
    payload: Payload


class DeployCover(Model):
    type: Literal["cover"]
    sections: int


class DeployTurret(Model):
    type: Literal["turret"]
    range: int
    damage: Damage


class ProjectShield(Model):
    type: Literal["shield"]


class Hack(Model):
    """A tech attack."""

    type: Literal["hack"]
    payload: Payload
    bonus: int | None = None
    """In place of Tech Attack."""
    invade: bool = False
    """It is an option of Invade, and so counts as that action."""


class Mend(Model):
    """A tech action on an ally."""

    type: Literal["mend"]
    hp: int = 0
    overshield: int = 0


class Cloak(Model):
    """Invisible until the start of the user's next turn."""

    type: Literal["cloak"]
    lasting: bool = False
    """For the rest of the fight instead."""


class Teleport(Model):
    type: Literal["teleport"]
    range: int


class Surge(Model):
    """For the rest of the fight, +1 Accuracy on every roll and a free Boost each turn."""

    type: Literal["surge"]


class ExtraAction(Model):
    """The next quick action is free."""

    type: Literal["extra action"]


class Profile(Model):
    """A weapon becomes another of its profiles."""

    type: Literal["profile"]
    item: str


class Manual(Model):
    """It is paid for and announced, and the table applies it."""

    type: Literal["manual"]


Effect = Annotated[
    Grenade
    | LayMine
    | Shockwave
    | DeployCover
    | DeployTurret
    | ProjectShield
    | Hack
    | Mend
    | Cloak
    | Teleport
    | Surge
    | ExtraAction
    | Profile
    | Manual,
    Field(discriminator="type"),
]


class BonusDamage(Model):
    amount: Amount
    when: Status
    """The attacker's own."""


Knack = Literal[
    "autopilot",
    "chameleon",
    "cheap structure",
    "cloaked turn",
    "cool flight",
    "core refresh",
    "criticals",
    "emergency vent",
    "fine hands",
    "flies on boost",
    "guardian",
    "heavy frame",
    "heavy shielding",
    "hover",
    "long boost",
    "long stride",
    "lucky paint",
    "mine proof",
    "paralysing",
    "passenger",
    "powered flight",
    "propulsion",
    "self repair",
    "shielded guns",
    "shredding hold",
    "shredding lock",
    "steady overcharge",
    "sure footing",
]
"""A passive rule that has no numbers. The game's page says what each does."""
