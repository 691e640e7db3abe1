"""What the hero can do."""

from typing import Annotated, Literal

from pydantic import Field

from engine.core.contract import Resign
from engine.core.model import Model


class Attack(Model):
    """One round: your attack, then the monster's."""

    type: Literal["attack"] = "attack"


class RunAway(Model):
    type: Literal["run"] = "run"


class Equip(Model):
    type: Literal["equip"] = "equip"


class Discard(Model):
    type: Literal["discard"] = "discard"


class Leave(Model):
    type: Literal["leave"] = "leave"


class GoDeeper(Model):
    type: Literal["deeper"] = "deeper"


Action = Annotated[
    Attack | RunAway | Equip | Discard | Leave | GoDeeper | Resign, Field(discriminator="type")
]
