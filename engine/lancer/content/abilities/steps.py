"""What an ability does, one step after another."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from engine.lancer.content.abilities.conditions import (
    AttackTest,
    Condition,
    Name,
    Number,
    Place,
    Role,
    UnitTest,
    Who,
)
from engine.lancer.content.abilities.modifiers import AttackChanges, Dealt, Profile
from engine.lancer.content.sparse import Several, Sparse
from engine.lancer.content.weapons import Shape
from engine.lancer.vocabulary import Harm, Skill, Status

Until = Literal[
    "end of their next turn",
    "start of their next turn",
    "end of your next turn",
    "start of your next turn",
    "end of this turn",
    "end of this round",
    "end of next round",
    "end of the scene",
    "full repair",
    "that status ends",
]
"""The last is for a moment in which a status was inflicted."""


class Aim(Sparse):
    """What is chosen: a unit, any hex that is not a wall, or a free space."""

    at: Literal["unit", "hex", "space"] = "unit"
    range: Number | None = None
    """Without one, your Sensors."""
    weapon: AttackTest | None = None
    """It also has to be in the range of one of your weapons that passes this."""
    of: Place = "actor"
    seen: bool = True
    who: UnitTest | None = None
    """Without one, any other character. For a hex, only the fields that measure are used."""
    yourself: bool = False
    """It may be you, whatever side `who` asks for."""
    beside: UnitTest | None = None
    """Someone who passes this has to be next to the hex, or to whoever would move there."""
    vacant: int = Field(default=0, ge=0, le=3)
    """No character may be within this distance of the hex."""
    vacant_of: UnitTest | None = None
    """Only those who pass this count for `vacant`."""
    apart: Several[Name] = ()
    """It may not be in or next to an area with one of these names. `mine` stands for every mine."""
    among: Several[Name] = ()
    """It has to be in an area of yours with one of these names."""


class DamageStep(Sparse):
    """It is rolled once for everyone."""

    type: Literal["damage"]
    to: Who = "target"
    amount: Number
    kind: Harm
    ap: bool = False
    half: bool = False
    irreducible: bool = False
    by: Role = "you"
    """Who counts as dealing it."""


class Save(Sparse):
    """Damage is rolled once, and is the `number` of the steps that follow for each victim."""

    type: Literal["save"]
    to: Who = "target"
    skill: Skill
    damage: Several[Dealt] = ()
    ap: bool = False
    half: bool = True
    """A pass takes half of the damage. Otherwise it takes none."""
    accuracy: Number = 0
    check: bool = False
    """It needs 10, and not your Save Target."""
    failed: "Steps" = ()
    passed: "Steps" = ()


class Contest(Sparse):
    """Between you and another."""

    type: Literal["contest"]
    skill: Several[Skill] = ()
    """Each rolls its best of these. Without any, each makes an attack roll."""
    against: Role = "target"
    draws: bool = False
    """On a tie of skills, nothing follows. Otherwise you win it."""
    won: "Steps" = ()
    lost: "Steps" = ()


class AttackStep(Sparse):
    """Of several weapons that could make it, the one likely to deal the most is used."""

    type: Literal["attack"]
    to: Who = "target"
    by: Role = "you"
    weapon: AttackTest | None = None
    again: bool = False
    """With the weapon of the moment's attack, which is not spent a second time."""
    profile: Profile | None = None
    """For an attack that is made with no weapon of the mech's."""
    tech: bool = False
    way: Literal["ability", "weapon", "overwatch", "invade", "ram", "grapple"] = "ability"
    reach: Literal["range", "threat", "any"] = "range"
    origin: Place | None = None
    """Where range, sight and cover are measured from, if not from the attacker."""
    via: Place | None = None
    """The weapon has to reach this place from where the attacker stands."""
    at: Place | None = None
    """Where its pattern is aimed, as long as `to` finds anyone."""
    single: bool = False
    """It leaves out the weapon's pattern."""
    reaction: bool = False
    """It takes the attacker's reaction."""
    changes: AttackChanges | None = None
    hit: "Steps" = ()


class Inflict(Sparse):
    type: Literal["inflict"]
    to: Who = "target"
    statuses: Several[Status] = ()
    """Without any, it is the one that the moment is about."""
    until: Until | None = None
    """Without one, it is the end of their next turn. Prone, Lock On, Exposed and Hidden last as usual."""


class Clear(Sparse):
    type: Literal["clear"]
    to: Who = "target"
    statuses: Several[Status] = ()
    """Burn and Grappled may be among them."""
    worst: bool = False
    """Only the first of them that it has."""
    tech: bool = False
    """Also all that tech actions caused."""
    cascade: bool = False
    """Also any cascade."""
    own: bool = True
    """Even what it brought on itself."""
    carried: bool = False
    """Even what a lasting effect carries. The rest of that effect goes on."""
    onto: Role | None = None
    """This one gets what was cleared, until the end of its next turn."""


class Delay(Sparse):
    """Each status, lasting effect and meltdown that is timed on it has one more turn to run."""

    type: Literal["delay"]
    to: Who = "target"


class Apply(Sparse):
    """Starts one of the item's lasting effects on units. It replaces the same one from you."""

    type: Literal["apply"]
    effect: Name
    to: Who = "target"
    until: Until = "end of the scene"
    other: Role | None = None
    marks: Place | None = None
    count: Number = 0
    stacks: bool = False
    """Its count is added to that of the one it replaces."""


class Create(Sparse):
    """Puts one of the item's lasting effects on the map: as a unit if it has a body, or else as an area."""

    type: Literal["create"]
    effect: Name
    at: Place = "hex"
    shape: Shape = Shape.BLAST
    size: Number = 0
    toward: Place | None = None
    """Where a Line or a Cone points. A Line without this is centred there, and lies across your sight."""
    backward: bool = False
    hollow: bool = False
    """The place itself is left out of the area."""
    copies: int = Field(default=1, ge=1, le=4)
    """Further bodies go next to the first. With `toward`, one goes in each free space of the shape."""
    joins: bool = False
    """Its hexes are added to your area of that name, if there is one."""
    like: Role | None = None
    """The body has that one's Size."""
    square: bool = False
    """The area is `size` hexes each way, with the place at its top left."""
    until: Until = "end of the scene"
    other: Role | None = None
    marks: Place | None = None
    count: Number = 0


class End(Sparse):
    """Ends this lasting effect or, by name, yours. A deployed unit leaves the map with its effect."""

    type: Literal["end"]
    effect: Several[Name] = ()
    on: Who | None = None
    """Without this, wherever they are."""
    systems_but: Name | None = None
    """Instead, all that your systems keep on you, unless the system has an ability with this keyword."""
    anyones: bool = False
    silent: bool = False
    """The effect's `ends` moment is left out, so a mine does not go off."""


class Detonate(Sparse):
    """Sets off every mine within that distance."""

    type: Literal["detonate"]
    of: Place = "you"
    within: Number


class Push(Sparse):
    """In a straight line away from a place or, with `pull`, toward it."""

    type: Literal["push"]
    to: Who = "target"
    spaces: Number
    origin: Place = "you"
    pull: bool = False
    knockback: bool = False
    """It counts as Knockback."""
    teleports: bool = False
    """It passes whatever is between, and fails if there is no room at the end."""
    along: Place | None = None
    """Everyone goes the same way instead: the one in which this lies from the origin."""


class MoveStep(Sparse):
    """You choose where to, unless it goes `toward` or `away` from a place as far as it can."""

    type: Literal["move"]
    who: Role = "you"
    spaces: Number
    how: Literal["walk", "fly", "teleport", "slide", "charge", "hurl", "dash"] = "walk"
    """A slide is a push in any direction. A charge goes straight `toward` a place and on past it, over any
    ground and through characters that are no larger, until something stops it. A hurl is a charge through
    characters of any Size. A dash goes straight to the place or not at all, and no ground slows it."""
    toward: Place | None = None
    away: Place | None = None
    straight: bool = False
    """It goes in one direction, as far as it can."""
    provokes: bool = False
    """Otherwise it ignores engagement, and nobody can react to it."""
    forced: bool = False
    """It is involuntary, so being Slowed or Immobilized does not stop it."""
    theirs: bool = False
    """Its own player chooses."""
    reaction: bool = False
    """It takes the mover's reaction."""
    whole: bool = False
    """It cannot be declined, and goes its full length unless it runs into something."""
    knockback: bool = False
    """A slide counts as Knockback."""
    irresistible: bool = False
    """A slide moves even what cannot be moved."""


class Put(Sparse):
    """Teleports to a place, or as near as there is room."""

    type: Literal["put"]
    who: Role = "you"
    at: Place = "hex"
    provokes: bool = False
    """Its own choice to go can be answered with an Overwatch."""
    swap: bool = False
    """With the unit that is there."""
    willing: bool = False
    """It goes by its own choice."""


class Revive(Sparse):
    """Your destroyed mech is back with its pilot aboard, full HP, 1 Structure and 1 Stress."""

    type: Literal["revive"]
    at: Place = "here"


class Hatch(Sparse):
    """Your pilot climbs out to ride on the mech, or back in."""

    type: Literal["hatch"]
    out: bool


class Lift(Sparse):
    """Takes it to an altitude, or down to the ground unharmed."""

    type: Literal["lift"]
    to: Who = "target"
    altitude: int = Field(ge=0, le=10)


class Ride(Sparse):
    type: Literal["ride"]
    who: Role = "you"
    on: Role | None = None
    """Without one, it gets down."""


class Seize(Sparse):
    """You grapple whoever is next to you with no roll, besides any that you already hold."""

    type: Literal["seize"]
    to: Who = "target"
    alone: bool = False
    """Only if neither of you is in a grapple."""


class Cue(Sparse):
    """It takes its turn as soon as this one ends or, with `now`, while this one waits."""

    type: Literal["cue"]
    who: Role = "target"
    now: bool = False


class Count(Sparse):
    type: Literal["count"]
    counter: str = ""
    """Without one, it is the lasting effect's own count."""
    who: Role = "you"
    add: Number = 0
    set: Number | None = None


class RollStep(Sparse):
    """It becomes the `number` of the steps that follow."""

    type: Literal["roll"]
    amount: Number
    matched: "Steps" = ()
    """In place of the steps that follow, if all its dice show the same."""
    alike: int | None = Field(default=None, ge=2)
    """So many dice that show the same are enough for that."""


class Chance(Sparse):
    type: Literal["chance"]
    least: int = Field(ge=1, le=20)
    sides: int = Field(default=6, ge=2, le=20)
    passed: "Steps" = ()
    failed: "Steps" = ()


class Restore(Sparse):
    type: Literal["restore"]
    to: Who = "you"
    what: Literal[
        "hp",
        "max hp",
        "heat",
        "overshield",
        "structure",
        "stress",
        "repairs",
        "charges",
        "deployable charges",
        "loading",
        "core",
        "wreck",
        "weapon",
        "system",
    ]
    """`heat` is cleared, `charges` go to each Limited item, and `loading` reloads that many weapons.
    `deployable charges` go to the one drone or deployable system that is shortest of them. Only what was
    deployed gains `max hp`. `weapon` and `system` mend one that is destroyed: the hardest-hitting, or that
    of the most SP."""
    amount: Number | None = None
    """Without one, all of it. Repairs may be negative."""
    adds: bool = False
    """Overshield is added to what it has, and may be negative. Otherwise the higher counts."""
    weapon: AttackTest | None = None
    """Only weapons that pass this are reloaded."""
    as_grunt: bool = False
    """An enemy's wreck comes back as a Grunt with no Heat Cap, with all its gear and a turn this round."""


class GearStep(Sparse):
    """Changes this item."""

    type: Literal["gear"]
    change: Literal["spend", "refund", "destroy", "retrieve"]
    """`retrieve` picks up every thrown weapon."""
    charges: int = Field(default=1, ge=1, le=9)


class Scan(Sparse):
    type: Literal["scan"]
    to: Who = "target"


class Destroy(Sparse):
    type: Literal["destroy"]
    to: Who = "target"
    how: Literal["wreck", "vaporize", "meltdown", "countdown", "vanish", "scrap"] = "wreck"
    """With `countdown`, it melts down at the end of its next turn. A mech that vanishes is back, unharmed,
    after the fight. To `scrap` what was deployed destroys its system too, unless that is Limited."""


class Extra(Sparse):
    """More quick actions this turn. Free ones may repeat an action, as an Overcharge's does."""

    type: Literal["extra"]
    quick: int = Field(default=1, ge=-2, le=2)
    free: bool = True
    again: bool = False
    """This item may be activated once more."""


class Grant(Sparse):
    """Offers one of these actions at once, for nothing. A `tech system` is any Quick Tech of its gear."""

    type: Literal["grant"]
    who: Role = "you"
    actions: Several[
        Literal[
            "skirmish",
            "boost",
            "ram",
            "grapple",
            "improvise",
            "lock_on",
            "invade",
            "scan",
            "bolster",
            "hide",
            "search",
            "activate",
            "reload",
            "stabilize",
            "tech system",
        ]
    ]
    against: Who | None = None
    when: Condition | None = None
    """Asked of each action, with what it is `about` and its `hex`."""
    theirs: bool = False
    """Its own player chooses."""
    reaction: bool = False
    """It takes that unit's reaction."""


class Alter(Sparse):
    """Changes what is about to happen. It belongs to a moment that comes before its result."""

    type: Literal["alter"]
    attack: AttackChanges | None = None
    reroll: bool = False
    shift: Number = 0
    """Added to an attack roll that has been made. Only the first shift of a roll counts."""
    prevent: bool = False
    escape: bool = False
    """With damage that is prevented, the hit's Knockback and other effects are too."""
    resist: bool = False
    reduce: Number = 0
    redirect: Role | None = None
    """The attack, the damage or the failed save goes to this one instead."""
    also: Role | None = None
    """The attack has this target too, if it can reach it."""
    share: Role | None = None
    """This one takes half of the damage as well."""


class Signal(Sparse):
    """Announces the moment `signal`, about this word, for your other abilities to answer."""

    type: Literal["signal"]
    word: Name


class If(Sparse):
    type: Literal["if"]
    when: Condition
    then: "Steps" = ()
    otherwise: "Steps" = ()


class Each(Sparse):
    type: Literal["each"]
    of: Who
    do: "Steps"
    nearest: int | None = Field(default=None, ge=1)
    """Only so many of them."""


class Pick(Sparse):
    """Asks for a unit, which becomes the `target`, or for a `hex`."""

    type: Literal["pick"]
    aim: Aim
    do: "Steps"
    who: Role = "you"
    """Whose player picks."""
    optional: bool = False


class Branch(Sparse):
    name: Name
    when: Condition | None = None
    reaction: bool = False
    """It takes the reaction of whoever chooses it."""
    do: "Steps"


class Choose(Sparse):
    type: Literal["choose"]
    options: Several[Branch]
    who: Role = "you"
    optional: bool = False


Step = Annotated[
    DamageStep
    | Save
    | Contest
    | AttackStep
    | Inflict
    | Clear
    | Delay
    | Apply
    | Create
    | End
    | Detonate
    | Push
    | MoveStep
    | Put
    | Revive
    | Hatch
    | Lift
    | Ride
    | Seize
    | Cue
    | Count
    | RollStep
    | Chance
    | Restore
    | GearStep
    | Scan
    | Destroy
    | Extra
    | Grant
    | Alter
    | Signal
    | If
    | Each
    | Pick
    | Choose,
    Field(discriminator="type"),
]
Steps = TypeAliasType("Steps", Several[Step])
_NESTED = ("failed", "passed", "won", "lost", "hit", "then", "otherwise", "do", "matched")


def every_step(steps: tuple[Step, ...]) -> list[Step]:
    """With those inside other steps."""
    found = list(steps)
    for step in found:
        for holder in step.options if isinstance(step, Choose) else (step,):
            found += (inner for name in _NESTED for inner in getattr(holder, name, ()))
    return found
