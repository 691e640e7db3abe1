"""A run's state, split the way the table is: what lies face up, and the face-down decks."""

from enum import StrEnum

from pydantic import Field

from engine.core.model import Draft, Model
from engine.core.sharing import Shared
from engine.warp_lancer.card_set import BEACONS, MOST_CRYSTALS, CardSet, Length, Pilot, Sector, Ship
from engine.warp_lancer.cards import SECTORS, Supply, Track
from engine.warp_lancer.encounters import Deal, Line, Raider

ENCOUNTERS = BEACONS // 2
HALF_RUN_SECTORS = 3

Assignment = dict[str, int]
"""Crystals by installed card."""


class Phase(StrEnum):
    LAUNCH = "launch"
    BEACON = "beacon"
    """The Direct Beacon is face up, and there is a Warp to reach the Distant one."""
    HAIL = "hail"
    """An enemy would take a bribe."""
    EXPLORE = "explore"
    OFFER = "offer"
    STORE = "store"
    ATTACK = "attack"
    REASSIGN = "reassign"
    RETREAT = "retreat"
    """The enemy has attacked, and you could flee."""
    UPKEEP = "upkeep"
    SECTOR = "sector"
    OVER = "over"


class Ending(StrEnum):
    VICTORY = "victory"
    HULL = "hull"
    CREW = "crew"
    STALLED = "stalled"
    RESIGNED = "resigned"


class Layout(StrEnum):
    OPENING = "opening"
    BATTLE = "battle"


class MissilePolicy(StrEnum):
    NEVER = "never"
    NEEDED = "needed"
    ALWAYS = "always"


class UpkeepPolicy(StrEnum):
    LIT = "lit"
    ALWAYS = "always"


class Orders(Model):
    """Standing orders. They steer shortcuts and pauses, and change no rule."""

    missiles: MissilePolicy = MissilePolicy.NEEDED
    upkeep: UpkeepPolicy = UpkeepPolicy.LIT
    hull_alarm: int
    """Auto-fight stops for any damage that leaves this much Hull or less."""


class Enemy(Draft):
    name: str
    line: Line
    to_hit: int
    aim: int
    full_hull: int
    hull: int
    shield: int = 0
    cloak: int = 0
    wrecked: bool = False


class InPlay(Model):
    """A Condition or Hazard card, and the enemy that brought it, if one did."""

    card: str
    source: int | None = None


class Battle(Draft):
    enemies: list[Enemy]
    """A destroyed ship keeps its place, with no Hull."""
    troubles: tuple[InPlay, ...] = ()
    round: int = 0
    fired: tuple[str, ...] = ()
    reassigned: bool = False
    """Crystals have been moved this turn."""
    shield: int = 0
    harmed_in: int = 0
    """The last round in which either side lost Hull."""
    quiet_rounds: int = 0
    """The whole rounds since then."""
    conditions_gained: int = 0
    """Since the battle was set up."""
    faces_destroyed: int = 0

    def targets(self) -> list[int]:
        return [index for index, enemy in enumerate(self.enemies) if enemy.hull]

    def note_harm(self) -> None:
        self.harmed_in, self.quiet_rounds = self.round, 0


class Store(Draft):
    shelf: tuple[str, ...]
    bonus: Deal | None
    """None once it has been taken."""
    basket: tuple[str, ...] = ()
    lots: dict[Supply, int] = Field(default_factory=dict)
    """The supplies in the basket."""


class Run(Draft):
    """Everything face up. Its dicts are replaced and never changed, so copies may share them."""

    cards: Shared[CardSet]
    length: Length
    ship: str
    pilot: str
    quadrant: str
    route: tuple[str, ...]
    """The sectors entered so far, ending with this one."""
    tracks: dict[Track, int]
    installed: tuple[str, ...]
    power: Assignment
    """Has an entry for each installed system and weapon."""
    orders: Orders
    layouts: dict[Layout, Assignment] = Field(default_factory=dict)
    hold: tuple[str, ...] = ()
    new_loot: tuple[str, ...] = ()
    """Cards gained since the last Upkeep."""
    new_crystals: bool = False
    """Crystals have been found, or freed by a sale, since the last Upkeep."""
    crystals_declined: int = 0
    """How many Crystals the Shards would make that the player has already chosen to save instead."""
    phase: Phase = Phase.LAUNCH
    acts: int = 0
    encounter: int = 0
    """Which of this sector's encounters this is, from 1."""
    beacon: str | None = None
    raider: Raider | None = None
    stranded: bool = False
    """The sector ended with no Warp, so the Pirate Fighter came."""
    final: bool = False
    """The ship has reached Headquarters."""
    roll: int | None = None
    """The Explore Die, while it may be adjusted."""
    offer: Deal | None = None
    store: Store | None = None
    battle: Battle | None = None
    battles: int = 0
    victories: int = 0
    ending: Ending | None = None

    @property
    def ship_card(self) -> Ship:
        return self.cards.ships[self.ship]

    @property
    def pilot_card(self) -> Pilot:
        return self.cards.pilot(self.pilot)

    @property
    def sector(self) -> Sector:
        return self.cards.quadrants[self.quadrant].sectors[self.route[-1]]

    @property
    def last_sector(self) -> int:
        return HALF_RUN_SECTORS if self.length is Length.HALF else SECTORS

    @property
    def hull(self) -> int:
        return self.tracks[Track.HULL]

    @property
    def crew(self) -> int:
        return self.tracks[Track.CREW]

    @property
    def shards(self) -> int:
        return self.tracks[Track.SHARDS]

    @property
    def missiles(self) -> int:
        return self.tracks[Track.MISSILES]

    @property
    def warps(self) -> int:
        return self.tracks[Track.WARPS]

    @property
    def crystals(self) -> int:
        return self.tracks[Track.CRYSTALS]

    @property
    def reserve(self) -> int:
        return self.crystals - sum(self.power.values())

    @property
    def fight(self) -> Battle:
        """The battle, for rules that only apply during one."""
        assert self.battle is not None
        return self.battle

    @property
    def shop(self) -> Store:
        """The store, for rules that only apply in one."""
        assert self.store is not None
        return self.store

    def limit(self, track: Track) -> int:
        if track is Track.HULL:
            return self.ship_card.frame.hull
        return MOST_CRYSTALS if track is Track.CRYSTALS else int(getattr(self.cards.limits, track))

    def room(self, track: Track) -> int:
        return self.limit(track) - self.tracks[track]


class Decks(Draft):
    """Everything face down. Each deck is listed from the top."""

    beacons: tuple[str, ...]
    loot: tuple[str, ...]
    distant: str | None = None
    beacon_discards: tuple[str, ...] = ()
    loot_discards: tuple[str, ...] = ()


class State(Draft):
    run: Run
    decks: Decks


View = Run
"""The player and the channel both see all that is face up, and nothing else."""
