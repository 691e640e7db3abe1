"""What the player can do. Every field is a short scalar, so that an action fits in a button."""

from typing import Annotated, Literal

from pydantic import Field

from engine.core.contract import Resign
from engine.core.model import Model
from engine.warp_lancer.cards import Amount, Few, Id, Positive, Some, Supply
from engine.warp_lancer.state import Layout, MissilePolicy, UpkeepPolicy


class Proceed(Model):
    """Launch, end an Upkeep, or pay for the basket and leave a store."""

    type: Literal["proceed"] = "proceed"
    saving: bool | None = None
    """The Shards are being saved, so Upkeep need not wait again until they would make another Crystal."""


class Engage(Model):
    """Stay at the Direct Beacon, or refuse to pay a bribe."""

    type: Literal["engage"] = "engage"


class Warp(Model):
    type: Literal["warp"] = "warp"


class Bribe(Model):
    type: Literal["bribe"] = "bribe"


class Jump(Model):
    type: Literal["jump"] = "jump"
    sector: Id


class Adjust(Model):
    """Settle the Explore Die on a result within reach of the roll."""

    type: Literal["adjust"] = "adjust"
    result: int = Field(ge=1, le=6)


class Accept(Model):
    """Take an event's offer or a store's bonus action."""

    type: Literal["accept"] = "accept"


class Decline(Model):
    type: Literal["decline"] = "decline"


class PickLoot(Model):
    """Put a card in the basket, or back on the shelf."""

    type: Literal["pick"] = "pick"
    card: Id
    count: int = Field(default=1, ge=0, le=1)


class PickSupply(Model):
    """Set how many lots of a supply are in the basket."""

    type: Literal["supply"] = "supply"
    supply: Supply
    lots: Amount


class Checkout(Model):
    type: Literal["checkout"] = "checkout"


class Sell(Model):
    type: Literal["sell"] = "sell"
    card: Id


class SellMissiles(Model):
    type: Literal["sell-missiles"] = "sell-missiles"
    pairs: Positive = 1


class Convert(Model):
    type: Literal["convert"] = "convert"
    crystals: Positive = 1


class Install(Model):
    type: Literal["install"] = "install"
    card: Id
    replacing: Id | None = None


class Uninstall(Model):
    type: Literal["uninstall"] = "uninstall"
    card: Id


class Power(Model):
    """Set a card's Crystals, taking from or returning to the reserve."""

    type: Literal["power"] = "power"
    card: Id
    crystals: Few


class UseLayout(Model):
    type: Literal["use-layout"] = "use-layout"
    layout: Layout


class SaveLayout(Model):
    type: Literal["save-layout"] = "save-layout"
    layout: Layout


class ForgetBattleLayout(Model):
    type: Literal["forget-layout"] = "forget-layout"


class SetOrders(Model):
    """Change the standing orders that are given, and keep the others."""

    type: Literal["orders"] = "orders"
    missiles: MissilePolicy | None = None
    upkeep: UpkeepPolicy | None = None
    hull_alarm: Amount | None = None


class Fire(Model):
    """`dice` is for launchers, which otherwise roll as many as they can."""

    type: Literal["fire"] = "fire"
    weapon: Id
    target: int = Field(default=0, ge=0, le=1)
    dice: Some | None = None


class CeaseFire(Model):
    type: Literal["cease-fire"] = "cease-fire"


class EndTurn(Model):
    type: Literal["end-turn"] = "end-turn"


class Flee(Model):
    type: Literal["flee"] = "flee"


class Stay(Model):
    type: Literal["stay"] = "stay"


Action = Annotated[
    Proceed
    | Engage
    | Warp
    | Bribe
    | Jump
    | Adjust
    | Accept
    | Decline
    | PickLoot
    | PickSupply
    | Checkout
    | Sell
    | SellMissiles
    | Convert
    | Install
    | Uninstall
    | Power
    | UseLayout
    | SaveLayout
    | ForgetBattleLayout
    | SetOrders
    | Fire
    | CeaseFire
    | EndTurn
    | Flee
    | Stay
    | Resign,
    Field(discriminator="type"),
]
