"""Sets a run up in any position, and plays it with scripted dice."""

from typing import Any, Self, TypeVar

import pytest

from engine.core.contract import IllegalAction
from engine.core.dice import ScriptedDice
from engine.core.match import Match, Move
from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import CardSet, Frame, Length, Pilot, standard_cards
from engine.warp_lancer.cards import Augment, Track
from engine.warp_lancer.encounters import Boss, EnemyCard, EventCard, StoreCard
from engine.warp_lancer.events import Event
from engine.warp_lancer.game import WARP_LANCER
from engine.warp_lancer.setup import set_up
from engine.warp_lancer.state import ENCOUNTERS, Enemy, Layout, Phase, Run, UpkeepPolicy

T = TypeVar("T")

CARD = {"name": "Test", "flavour": "For tests."}
CORE = {"engine": 0, "sensors": 0, "weapon-control": 1}


def ship(hull: int = 19, to_hit: int = 4, card: dict[str, Any] | None = None, **line: Any) -> EnemyCard:
    """An enemy with the same line in every sector. By default it is unarmed, with 20 Hull in sector 1."""
    return EnemyCard.model_validate(
        CARD | {"hull": hull, "to_hit": to_hit, "lines": [line] * 5} | (card or {})
    )


def event(*rows: dict[str, Any]) -> EventCard:
    return EventCard.model_validate(CARD | {"rows": [{"up_to": 6, "text": "Text."} | row for row in rows]})


def store(shelf: int = 2, **bonus: Any) -> StoreCard:
    supplies = {
        "missiles": {"amount": 2, "price": 1},
        "warps": {"price": 3},
        "hull": {"amount": 3, "price": 2},
    }
    row = {"up_to": 6, "shelf": shelf, "bonus": {"text": "Text."} | bonus if bonus else None}
    return StoreCard.model_validate(CARD | {"supplies": supplies, "rows": [row]})


class Table:
    """The Anvil at launch, with round numbers and a pilot who has only these effects. Every Upkeep waits."""

    def __init__(self, length: Length = Length.HALF, **effects: int) -> None:
        cards = standard_cards()
        pilot = Pilot.model_validate(CARD | {"effects": effects, "bonus": {}})
        frame = Frame(hull=26, systems=5, augments=2, weapons=3)
        anvil = cards.ships["anvil"].model_copy(update={"frame": frame})
        cards = cards.model_copy(update={"pilots": {"test": pilot}, "ships": {"anvil": anvil}})
        self.state = set_up(cards, length, "anvil", "test", ScriptedDice([])).state
        self.run.orders = self.run.orders.model_copy(update={"upkeep": UpkeepPolicy.ALWAYS})
        self.events: list[Event] = []
        self.revealed = False
        self.having(hull=20, crew=4, shards=4, missiles=8, warps=3, crystals=12).fitted()

    @property
    def run(self) -> Run:
        return self.state.run

    @property
    def enemy(self) -> Enemy:
        return self.run.fight.enemies[0]

    @property
    def troubles(self) -> list[str]:
        return [held.card for held in self.run.fight.troubles]

    def having(self, **tracks: int) -> Self:
        self.run.tracks = self.run.tracks | {Track(track): amount for track, amount in tracks.items()}
        return self

    def fitted(self, **power: int) -> Self:
        """Install the core cards and these, whatever the frame. Underscores stand for hyphens."""
        cards = CORE | {key.replace("_", "-"): crystals for key, crystals in power.items()}
        run = self.run
        run.installed = tuple(cards)
        run.power = {key: n for key, n in cards.items() if not isinstance(run.cards.loot[key], Augment)}
        run.layouts = {Layout.OPENING: run.power}
        self.state.decks.loot = tuple(key for key in run.cards.loot if key not in cards)
        return self

    def holding(self, *keys: str) -> Self:
        self.run.hold = keys
        self.state.decks.loot = tuple(key for key in self.state.decks.loot if key not in keys)
        return self

    def with_cards(self, **fields: Any) -> Self:
        self.run.cards = self.run.cards.model_copy(update=fields)
        return self

    def in_sector(self, key: str) -> Self:
        """Of the first Quadrant, which is the one that scripted dice choose."""
        self.run.route += (key,)
        return self

    def meeting(self, direct: Any, distant: Any = None, *rolls: int) -> Self:
        """Reveal `direct` as the next Beacon."""
        first, second = self.state.decks.beacons[:2]
        self.with_cards(beacons=self.run.cards.beacons | {first: direct, second: distant or ship()})
        return self.act(do.Proceed(), *rolls)

    def fighting(self, card: EnemyCard, *rolls: int) -> Self:
        return self.meeting(card).act(do.Engage(), *rolls)

    def exploring(self, card: EventCard | StoreCard, roll: int = 3) -> Self:
        return self.meeting(card).act(do.Engage(), roll)

    def in_upkeep(self) -> Self:
        self.run.phase = Phase.UPKEEP
        return self

    def at_sector_end(self) -> Self:
        decks = self.state.decks
        decks.beacons, decks.beacon_discards = (), decks.beacons
        self.run.encounter = ENCOUNTERS
        return self.in_upkeep()

    def at_bosses(self, prime: dict[str, Any], wrecked: dict[str, Any] | None = None, hull: int = 2) -> Self:
        """Start the Final Battle against two like bosses, whose faces have these lines."""

        def boss(number: int) -> Boss:
            face = CARD | {"name": f"Boss {number}", "hull": hull, "to_hit": 4}
            faces = {"prime": face | {"line": prime}, "wrecked": face | {"line": wrecked or {}}}
            return Boss.model_validate(faces)

        self.run.final = True
        return self.with_cards(bosses=(boss(1), boss(2))).in_upkeep().act(do.Proceed())

    def act(self, action: do.Action, *rolls: int) -> Self:
        """The action must use exactly these rolls."""
        dice = ScriptedDice(rolls)
        self.state, events, self.revealed = WARP_LANCER.apply(self.state, 0, action, dice)
        self.events = list(events)
        assert dice.counters.get("script", 0) == len(rolls)
        return self

    def fire(self, weapon: str, *rolls: int, **fields: int) -> Self:
        return self.act(do.Fire(weapon=weapon, **fields), *rolls)

    def end_turn(self, *rolls: int) -> Self:
        if self.run.phase is Phase.ATTACK:
            self.act(do.CeaseFire())
        return self.act(do.EndTurn(), *rolls)

    def refuses(self, action: do.Action, reason: str) -> Self:
        with pytest.raises(IllegalAction, match=reason):
            self.act(action)
        return self

    def told(self, kind: type[T]) -> list[T]:
        return [event for event in self.events if isinstance(event, kind)]

    def match(self, chance: str | tuple[int, ...]) -> Match:
        return Match(WARP_LANCER, self.state, chance, {})


def edited_cards(*path: Any, to: Any) -> CardSet:
    """The standard set, validated again after one value in it is replaced."""
    fields = inner = standard_cards().model_dump(mode="json")
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = to
    return CardSet.model_validate(fields)


def press(match: Match, shortcut: str) -> tuple[Match, list[Move]]:
    pressed, moves = match.view(0), []
    while action := WARP_LANCER.shortcuts[shortcut](pressed, match.view(0)):
        match, move = match.act(0, action)
        moves.append(move)
        assert len(moves) < 2000
    return match, moves
