"""Numbers, tests of units and conditions. Every field that is given must hold."""

from typing import Annotated, Literal

from pydantic import Discriminator, Field, Tag
from typing_extensions import TypeAliasType

from engine.lancer.content.amounts import Amount
from engine.lancer.content.sparse import Several, Sparse
from engine.lancer.content.weapons import WeaponSize, WeaponType
from engine.lancer.vocabulary import Harm, Kind, Stat

Name = Annotated[str, Field(min_length=1, max_length=80)]
MOST = 999
Small = Annotated[int, Field(ge=-MOST, le=MOST)]

Role = Literal["you", "bearer", "actor", "target", "first", "other", "pilot"]
"""
- `you`: whose item it is.
- `bearer`: who carries the lasting effect, or is the deployed unit. For an item's own ability, you.
- `actor` and `target`: the two parties of the moment. In an action they are its user and whom it is aimed
  at. Steps that go through units one by one make each of them the `target`.
- `first`: whoever was the target before that.
- `other`: whom the lasting effect was linked to as it began.
- `pilot`: the pilot of your mech.
"""
Place = Role | Literal["here", "hex", "marked", "area", "trail"]
"""
- `here`: the bearer or, for an effect on the ground, its centre.
- `hex`: the hex that was aimed at or picked. In a moment it is where that happened.
- `marked`: the hex that the lasting effect noted as it began.
- `area`: every hex that the lasting effect covers.
- `trail`: as a unit enters a hex, all that it has just left or passed over.
"""
Track = Literal["hp_left", "heat", "burn", "overshield", "structure_left", "stress_left", "repairs"]
Reading = Literal[
    "structure_lost",
    "grit",
    "counter",
    "count",
    "number",
    "distance",
    "units",
    "charges",
    "range",
    "total",
    "margin",
    "nhps",
]


class Measure(Sparse):
    """A number read from the fight. It is multiplied, divided and rounded up, added to, and then capped."""

    of: Stat | Track | Reading
    """What is read: a statistic, a track, or something about the moment."""
    who: Role = "you"
    """Whose statistic, track or counter it is."""
    name: str = ""
    """The name of the counter."""
    to: Place = "here"
    """Where a distance is measured to."""
    units: "UnitTest | None" = None
    """Whom `units` counts. With a statistic, it is summed over them."""
    times: Small = 1
    """It is multiplied by this."""
    over: int = Field(default=1, ge=1)
    """It is then divided by this, and rounded up."""
    plus: Small = 0
    """This is then added."""
    most: Small | None = None
    """It is then capped at this."""
    sides: int = Field(default=0, ge=0, le=20)
    """The result is a number of dice with this many sides."""


def _kind_of_number(value: object) -> str:
    return "number" if isinstance(value, int) else "dice" if isinstance(value, str) else "measure"


Number = TypeAliasType(
    "Number",
    Annotated[
        Annotated[Small, Tag("number")] | Annotated[Amount, Tag("dice")] | Annotated[Measure, Tag("measure")],
        Discriminator(_kind_of_number),
    ],
)


class UnitTest(Sparse):
    """As a condition it tests one unit. In a step it picks out everyone who passes.

    Objects are picked only by `kind`, or by a pattern.
    """

    side: Literal["hostile", "allied", "own"] | None = None
    """Its side, as you see it."""
    same: Several[Role] = ()
    """It is one of these."""
    besides: Several[Role] = ()
    """It is none of these."""
    kind: Several[Kind | Literal["machine", "character", "object"]] = ()
    """It is of one of these kinds."""
    has: Several[Name] = ()
    """Any of these: a status in lower case, or the name of a lasting effect or of a working item."""
    lacks: Several[Name] = ()
    """It has none of these statuses, lasting effects and items."""
    has_yours: Several[Name] = ()
    """It has one of these lasting effects, and you caused that."""
    lacks_yours: Several[Name] = ()
    """It has none of these lasting effects from you."""
    did: Several[Name] = ()
    """Any of these since its turn last began: an action's type, `moved`, `moved by choice`, `attacked`,
    `forced a save`, `reacted`, `acted` (anything but a move, Boost or Hide), or a weapon that it fired."""
    did_not: Several[Name] = ()
    """It has done none of these since its turn last began. The words are those of `did`."""
    yours: bool | None = None
    """You deployed it."""
    acting: bool | None = None
    """It is its turn."""
    waiting: bool | None = None
    """It still has a turn to begin this round."""
    opening: bool | None = None
    """It is its turn, and it has taken nothing but protocols."""
    cascading: bool | None = None
    """One of its NHPs is in cascade."""
    terrain: bool | None = None
    """It is a wall or a barrier."""
    in_yours: Several[Name] = ()
    """It is in the area of an effect of yours with one of these names, or whose item has such a keyword."""
    flying: bool | None = None
    """It is in the air."""
    unloaded: bool | None = None
    """One of its weapons needs reloading."""
    short_of: Several[Literal["hp", "structure", "stress", "charges", "core", "weapon", "system"]] = ()
    """It has less than its most of any of these. It is short of a weapon or a system that is destroyed."""
    wrecked: bool | None = None
    """Only a test that asks for wrecks picks any."""
    crewed: bool | None = None
    """Its own pilot is inside it."""
    can: Several[Name] = ()
    """An ability lets it do any of these."""
    least_size: int | None = None
    """Its Size is at least this."""
    invulnerable: bool | None = None
    """It is immune to all damage."""
    armed_with: "AttackTest | None" = None
    """It has a working weapon that passes this."""
    holding: Role | None = None
    """It grapples that one."""
    held_by: Role | None = None
    """That one grapples it."""
    riding: Role | None = None
    """It rides on that one."""
    fits_on: Role | None = None
    """It and that one's riders are together smaller than that one."""

    of: Place = "here"
    """Distances, sight, cover and patterns are measured from here."""
    within: Number | None = None
    """It is at most this many spaces away."""
    beyond: Number | None = None
    """It is more than this many spaces away."""
    seen: bool | None = None
    """It is in line of sight."""
    covered: bool | None = None
    """It has cover."""
    in_soft_cover: bool | None = None
    """It is at least partly in brush, smoke or the like."""
    size: Several[Literal["smaller", "equal", "larger"]] = ()
    """How its Size compares with that of whoever is measured from."""
    higher: bool | None = None
    """It is higher up."""
    burst: Number | None = None
    """It is in a Burst of this size, which leaves out its centre. Walls shelter from every pattern."""
    blast: Number | None = None
    """It is in a Blast of this size, which takes in its centre."""
    line: Number | None = None
    """It is in a Line of this length."""
    cone: Number | None = None
    """It is in a Cone of this size."""
    toward: Place = "hex"
    """Where a Line or a Cone points."""
    backward: bool = False
    """The Line or the Cone points the opposite way."""
    margin: int = Field(default=0, ge=0, le=3)
    """The pattern also catches whoever is this near to it."""
    piercing: bool = False
    """Walls give no shelter from the pattern."""
    downward: bool = False
    """The pattern also catches whoever is any way below it."""
    inside: bool | None = None
    """It is at least partly in the lasting effect's area."""
    wholly_inside: bool | None = None
    """All of it is in the lasting effect's area."""
    behind: bool | None = None
    """Every line to it meets the lasting effect's area, if only at one of its ends."""
    was_inside: bool | None = None
    """It was in that area before the step that it has just taken."""
    near: "UnitTest | None" = None
    """Someone else passes this test, in which `here` is the unit being tested."""
    not_near: "UnitTest | None" = None
    """Nobody else passes this test, in which `here` is the unit being tested."""

    @property
    def is_pattern(self) -> bool:
        return any(size is not None for size in (self.burst, self.blast, self.line, self.cone))


Who = TypeAliasType(
    "Who",
    Annotated[
        Annotated[Role, Tag("role")] | Annotated[UnitTest, Tag("test")],
        Discriminator(lambda value: "role" if isinstance(value, str) else "test"),
    ],
)
Way = Literal["weapon", "overwatch", "ram", "grapple", "improvise", "invade", "ability"]
"""How an attack came to be made. `weapon` is a Skirmish, a Barrage or a pilot's Fight."""


class AttackTest(Sparse):
    """A test of an attack, or of a weapon. Every field that is given must hold."""

    style: Several[Literal["melee", "ranged", "thrown", "tech"]] = ()
    """It is of one of these styles. A thrown weapon's attack is melee too."""
    way: Several[Way] = ()
    """It came to be made in one of these ways."""
    this: bool | None = None
    """It is made with this weapon, or with one that this mod or core bonus is fitted to."""
    weapon: bool | None = None
    """It is made with any weapon."""
    item: Several[Name] = ()
    """The id of its weapon."""
    drone: bool | None = None
    """It is made by a system that deploys a drone."""
    unloaded: bool | None = None
    """Its weapon needs reloading."""
    fired: bool | None = None
    """Its weapon has attacked in this turn."""
    reloaded_by: Several[Name] = ()
    """An ability with one of these names has reloaded its weapon in this turn."""
    type: Several[WeaponType] = ()
    """Its weapon is of one of these types."""
    size: Several[WeaponSize] = ()
    """Its weapon is of one of these sizes."""
    deals: Several[Harm] = ()
    """Its weapon deals one of these kinds of damage."""
    tag: Several[Name] = ()
    """It has one of these tags, such as `ap` or `loading`."""
    pattern: bool | None = None
    """It is a Line, a Cone, a Blast or a Burst."""
    using: Several[Name] = ()
    """The name of a variant that was chosen, or of the ability that made or changed the attack."""
    reaction: bool | None = None
    """It is made as a reaction."""
    lock: bool | None = None
    """It consumes Lock On."""
    bonus: bool | None = None
    """It may deal bonus damage."""
    first: bool | None = None
    """It is the roll against the first of its targets."""
    cover: Several[Literal["none", "soft", "hard"]] = ()
    """Its target has one of these kinds of cover."""
    hit: bool | None = None
    """It has hit."""
    critical: bool | None = None
    """It is a critical hit."""
    d20: Several[int] = ()
    """Its die showed one of these."""
    invisible: bool | None = None
    """Its target counted as Invisible."""

    @property
    def stage(self) -> int:
        """When it can be told: at once, once cover is known, or once the attack has been rolled."""
        is_late = self.d20 or any(each is not None for each in (self.hit, self.critical, self.invisible))
        return 2 if is_late else int(bool(self.cover))


class Comparison(Sparse):
    """A test of a number."""

    value: Number
    """The number that is tested."""
    least: Number | None = None
    """It is at least this."""
    most: Number | None = None
    """It is at most this."""


class Condition(Sparse):
    """Every field that is given must hold."""

    you: UnitTest | None = None
    """You pass this test."""
    bearer: UnitTest | None = None
    """The bearer passes this test."""
    actor: UnitTest | None = None
    """The actor passes this test."""
    target: UnitTest | None = None
    """The target passes this test."""
    other: UnitTest | None = None
    """The unit that the lasting effect is linked to passes this test."""
    hex: UnitTest | None = None
    """The hex passes this test. Only the fields that measure are used."""
    attack: AttackTest | None = None
    """There is an attack, and it passes this test."""
    about: Several[Name] = ()
    """Any of these words describes the moment or the question."""
    not_about: Several[Name] = ()
    """None of these words describes the moment or the question."""
    compare: Several[Comparison] = ()
    """Each of these comparisons holds."""
    someone: UnitTest | None = None
    """At least one unit passes this test."""
    nobody: UnitTest | None = None
    """No unit passes this test."""
    mine: UnitTest | None = None
    """A mine lies there. Only the fields that measure are used."""
    standing: Several[Name] = ()
    """A lasting effect of yours with one of these names is somewhere in the fight."""
    ready: bool = False
    """The item itself is loaded, charged and not used up."""
    ruleset: Literal["reference", "core"] | None = None
    """The game is played by these rules."""
    any: Several["Condition"] = ()
    """At least one of these holds."""
    all: Several["Condition"] = ()
    """Each of these holds."""
    unless: "Condition | None" = None
    """This does not hold."""

    @property
    def stage(self) -> int:
        nested = (*self.any, *self.all, *([self.unless] if self.unless else ()))
        return max([self.attack.stage if self.attack else 0, *(each.stage for each in nested)])


Measure.model_rebuild()  # It names tests that come after it.
