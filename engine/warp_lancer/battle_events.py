"""What happened in a battle. Every event is public, and calls cards by their printed names."""

from typing import Literal

from engine.core.contract import BaseEvent
from engine.warp_lancer.cards import Attack
from engine.warp_lancer.encounters import TroubleRow
from engine.warp_lancer.gunnery import Volley


class BattleBegan(BaseEvent):
    type: Literal["battle-began"] = "battle-began"
    ambush: bool
    final: bool


class EnemyAppeared(BaseEvent):
    type: Literal["enemy-appeared"] = "enemy-appeared"
    enemy: str
    hull: int
    shield: int
    wrecked: bool


class TroubleBegan(BaseEvent):
    type: Literal["trouble-began"] = "trouble-began"
    card: str
    hazard: bool


class RoundBegan(BaseEvent):
    type: Literal["round-began"] = "round-began"
    round: int


class Fired(BaseEvent):
    """`shield` and `hull` are what the target has left."""

    type: Literal["fired"] = "fired"
    weapon: str
    attack: Attack
    enemy: str
    volley: Volley
    shield: int
    hull: int


class EnemyFired(BaseEvent):
    """`shield` and `hull` are what you have left."""

    type: Literal["enemy-fired"] = "enemy-fired"
    enemy: str
    attack: Attack
    volley: Volley
    shield: int
    hull: int


class ShieldGenerated(BaseEvent):
    type: Literal["shield-generated"] = "shield-generated"
    shield: int


class TroubleRolled(BaseEvent):
    """`row` is the card's line for the result. The events that follow say what came of it."""

    type: Literal["trouble-rolled"] = "trouble-rolled"
    card: str
    roll: int
    result: int
    row: TroubleRow
    last: bool


class ShieldDrained(BaseEvent):
    type: Literal["shield-drained"] = "shield-drained"
    amount: int
    shield: int


class KnockedOut(BaseEvent):
    type: Literal["knocked-out"] = "knocked-out"
    card: str
    crystals: int


class EnemyStruck(BaseEvent):
    type: Literal["enemy-struck"] = "enemy-struck"
    enemy: str
    damage: int
    hull: int


class EnemyDestroyed(BaseEvent):
    type: Literal["enemy-destroyed"] = "enemy-destroyed"
    enemy: str


class StallLooms(BaseEvent):
    type: Literal["stall-looms"] = "stall-looms"
    rounds_left: int


class BattleEnded(BaseEvent):
    type: Literal["battle-ended"] = "battle-ended"
    fled: bool


BattleEvent = (
    BattleBegan
    | EnemyAppeared
    | TroubleBegan
    | RoundBegan
    | Fired
    | EnemyFired
    | ShieldGenerated
    | TroubleRolled
    | ShieldDrained
    | KnockedOut
    | EnemyStruck
    | EnemyDestroyed
    | StallLooms
    | BattleEnded
)
