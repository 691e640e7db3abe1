"""Every step, and those that hold further steps: rolls, attacks, branches and questions."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from engine.lancer.content.abilities.aims import Aim
from engine.lancer.content.abilities.conditions import (
    AttackTest,
    Condition,
    Name,
    Number,
    Place,
    Role,
    Who,
)
from engine.lancer.content.abilities.durations import Until
from engine.lancer.content.abilities.effect_steps import Apply, Count, Create, Detonate, End, GearStep
from engine.lancer.content.abilities.modifiers import AttackChanges, Dealt, Profile
from engine.lancer.content.abilities.moving_steps import Hatch, Lift, MoveStep, Push, Put, Revive, Ride, Seize
from engine.lancer.content.abilities.turn_steps import Alter, Cue, Extra, Grant, Signal
from engine.lancer.content.abilities.unit_steps import (
    Clear,
    DamageStep,
    Delay,
    Destroy,
    Inflict,
    Restore,
    Scan,
)
from engine.lancer.content.sparse import Several, Sparse
from engine.lancer.vocabulary import Skill

__all__ = [
    "Aim",
    "Alter",
    "Apply",
    "AttackStep",
    "Branch",
    "Chance",
    "Choose",
    "Clear",
    "Contest",
    "Count",
    "Create",
    "Cue",
    "DamageStep",
    "Delay",
    "Destroy",
    "Detonate",
    "Each",
    "End",
    "Extra",
    "GearStep",
    "Grant",
    "Hatch",
    "If",
    "Inflict",
    "Lift",
    "MoveStep",
    "Pick",
    "Push",
    "Put",
    "Restore",
    "Revive",
    "Ride",
    "RollStep",
    "Save",
    "Scan",
    "Seize",
    "Signal",
    "Step",
    "Steps",
    "Until",
    "every_step",
]


class Save(Sparse):
    """Forces a save. Damage is rolled once, and is the `number` of the steps that follow for each victim."""

    type: Literal["save"]
    to: Who = "target"
    """Whom it is done to."""
    skill: Skill
    """The skill that is rolled."""
    damage: Several[Dealt] = ()
    """What a failure takes."""
    ap: bool = False
    """The damage ignores Armor."""
    half: bool = True
    """A pass takes half of the damage. Otherwise it takes none."""
    accuracy: Number = 0
    """Accuracy on the roll. It is negative for Difficulty."""
    check: bool = False
    """It needs 10, and not your Save Target."""
    failed: "Steps" = ()
    """The steps for each who fails, as the `target`."""
    passed: "Steps" = ()
    """The steps for each who passes, as the `target`."""


class Contest(Sparse):
    """A contested roll between you and another."""

    type: Literal["contest"]
    skill: Several[Skill] = ()
    """Each rolls its best of these. Without any, each makes an attack roll."""
    against: Role = "target"
    """Your opponent."""
    draws: bool = False
    """On a tie of skills, nothing follows. Otherwise you win it."""
    won: "Steps" = ()
    """The steps that follow if you win."""
    lost: "Steps" = ()
    """The steps that follow if you lose."""


class AttackStep(Sparse):
    """Makes an attack. Of several weapons that could make it, the one likely to deal the most is used."""

    type: Literal["attack"]
    to: Who = "target"
    """Whom it is done to."""
    by: Role = "you"
    """Who attacks."""
    weapon: AttackTest | None = None
    """The test that the weapon has to pass."""
    again: bool = False
    """With the weapon of the moment's attack, which is not spent a second time."""
    profile: Profile | None = None
    """For an attack that is made with no weapon of the mech's."""
    tech: bool = False
    """It is a tech attack."""
    way: Literal["ability", "weapon", "overwatch", "invade", "ram", "grapple"] = "ability"
    """What it counts as, for abilities that ask."""
    reach: Literal["range", "threat", "any"] = "range"
    """How far the weapon reaches for this attack."""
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
    """Changes to this attack alone."""
    hit: "Steps" = ()
    """The steps for each target that it hits."""


class RollStep(Sparse):
    """Rolls in the open. The total becomes the `number` of the steps that follow."""

    type: Literal["roll"]
    amount: Number
    """What is rolled."""
    matched: "Steps" = ()
    """In place of the steps that follow, if all its dice show the same."""
    alike: int | None = Field(default=None, ge=2)
    """So many dice that show the same are enough for that."""


class Chance(Sparse):
    """Rolls one die, and goes one of two ways."""

    type: Literal["chance"]
    least: int = Field(ge=1, le=20)
    """The lowest face that passes."""
    sides: int = Field(default=6, ge=2, le=20)
    """The sides of the die."""
    passed: "Steps" = ()
    """The steps that follow a pass."""
    failed: "Steps" = ()
    """The steps that follow a failure."""


class If(Sparse):
    """Goes one of two ways, by a condition."""

    type: Literal["if"]
    when: Condition
    """The condition."""
    then: "Steps" = ()
    """The steps that follow if it holds."""
    otherwise: "Steps" = ()
    """The steps that follow if it does not."""


class Each(Sparse):
    """Takes steps for several units, one by one."""

    type: Literal["each"]
    of: Who
    """The units."""
    do: "Steps"
    """The steps, in which each is the `target`."""
    nearest: int | None = Field(default=None, ge=1)
    """Only the nearest so many of them."""


class Pick(Sparse):
    """Asks for a unit, which becomes the `target`, or for a `hex`."""

    type: Literal["pick"]
    aim: Aim
    """What may be picked."""
    do: "Steps"
    """The steps that follow."""
    who: Role = "you"
    """Whose player picks."""
    optional: bool = False
    """It may be declined."""


class Branch(Sparse):
    """One option of a `choose` step."""

    name: Name
    """What its button says."""
    when: Condition | None = None
    """It is offered only while this holds."""
    reaction: bool = False
    """It takes the reaction of whoever chooses it."""
    do: "Steps"
    """Its steps."""


class Choose(Sparse):
    """Asks a player to choose between options."""

    type: Literal["choose"]
    options: Several[Branch]
    """The options."""
    who: Role = "you"
    """Whose player chooses."""
    optional: bool = False
    """It may be declined."""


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
# These name `Steps` before it exists. Unless finished here, they are built again in each model that has one.
for _holder in (Save, Contest, AttackStep, RollStep, Chance, If, Each, Pick, Branch, Choose):
    _holder.model_rebuild()
_NESTED = ("failed", "passed", "won", "lost", "hit", "then", "otherwise", "do", "matched")


def every_step(steps: tuple[Step, ...]) -> list[Step]:
    """With those inside other steps."""
    found = list(steps)
    for step in found:
        for holder in step.options if isinstance(step, Choose) else (step,):
            found += (inner for name in _NESTED for inner in getattr(holder, name, ()))
    return found
