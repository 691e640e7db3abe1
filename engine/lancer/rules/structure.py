"""Losing HP: Structure and its table, and a pilot going Down and Out."""

from engine.lancer import events as ev
from engine.lancer.abilities import lasting
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.paying import use_up
from engine.lancer.agenda import Breach, Drop, Trauma, Wound
from engine.lancer.content.items import Slot
from engine.lancer.play import Play
from engine.lancer.rules import cascade
from engine.lancer.rules.destruction import destroy
from engine.lancer.rules.rolls import check
from engine.lancer.rules.statuses import inflict, mark
from engine.lancer.situation import Fitted, Situation
from engine.lancer.state import Prompt, Question
from engine.lancer.units import Mark, Unit
from engine.lancer.vocabulary import Kind, Skill, Status


def wound(play: Play, unit: Unit, amount: int) -> None:
    """Take damage that has been through every reduction."""
    if not amount:
        return
    if unit.marked(Status.DOWN_AND_OUT):
        destroy(play, unit)
    elif amount < unit.hp:
        unit.hp -= amount
    elif unit.kind is Kind.PILOT:
        _drop(play, unit)
    elif (
        unit.is_machine
        and unit.structure
        and play.announce("losing structure", Facts(unit.id, unit.id, hex=unit.hex))
    ):
        play.then(Breach(unit=unit.id, track="structure", excess=amount - unit.hp))
    else:
        _lose_structure(play, unit, amount - unit.hp)


def breach(play: Play, unit: Unit, task: Breach) -> None:
    """A loss that is prevented leaves it at 1 HP."""
    if task.prevented:
        unit.hp = 1
    else:
        _lose_structure(play, unit, task.excess)


def _drop(play: Play, pilot: Unit) -> None:
    face = play.dice.roll()
    play.tell(ev.DieRolled(unit=pilot.id, purpose="down", faces=(face,)))
    pilot.hp = int(face == 6)
    if face == 1:
        destroy(play, pilot)
    elif face < 6:
        mark(play, pilot, Mark(status=Status.DOWN_AND_OUT))


def _lose_structure(play: Play, unit: Unit, excess: int) -> None:
    """A mech that stands without Structure stays at 0 HP, and rolls on the table whenever it is damaged."""
    had = unit.structure
    stands = had <= 1 and play.can(unit, "stand without structure") is not None
    unit.structure, unit.hp = max(0, had - 1), 0 if stands else unit.stats.hp
    count = unit.stats.structure - unit.structure + play.added(unit, "structure dice")
    dice = roll_table(play, unit, count) if count > 0 and (unit.structure or stands) else ()
    row = _row(dice) if dice else None
    if unit.stats.structure > 1:
        play.tell(ev.TableRolled(unit=unit.id, track="structure", left=unit.structure, dice=dice, row=row))
    if row is ev.Row.GLANCING_BLOW:
        inflict(play, unit, Status.IMPAIRED)
    elif row is ev.Row.SYSTEM_TRAUMA:
        face = play.dice.roll()
        play.tell(ev.DieRolled(unit=unit.id, purpose="trauma", faces=(face,)))
        play.then(Trauma(unit=unit.id, weapons=face <= 3))
    elif row is ev.Row.DIRECT_HIT:
        _direct_hit(play, unit)
    elif row or not (unit.structure or stands):
        destroy(play, unit)
    if not unit.fate:
        shake(play, unit)
    if had and not unit.fate:
        play.announce("structure lost", Facts(unit.id, unit.id, hex=unit.hex))
    if excess and not stands:
        play.then(Wound(unit=unit.id, amount=excess))


def roll_table(play: Play, unit: Unit, count: int) -> tuple[int, ...]:
    """For Structure or Stress. Of two rolls, the milder counts."""
    hook = play.can(unit, "roll a table twice")
    rolls = [tuple(play.dice.roll() for _ in range(count)) for _ in range(2 if hook else 1)]
    use_up(play, [hook] if hook else [], Facts(unit.id, unit.id))
    return max(rolls, key=lambda dice: (-dice.count(1), min(dice, default=0)))


def shake(play: Play, unit: Unit) -> None:
    """Besides its table, a lost point of Structure or Stress may bring a flyer down, or set an AI loose."""
    play.then(*[Drop(unit=unit.id, saves=True)] * bool(unit.altitude))
    cascade.test(play, unit)


def _row(dice: tuple[int, ...]) -> ev.Row:
    if dice.count(1) > 1:
        return ev.Row.CRUSHING_HIT
    lowest = min(dice)
    return ev.Row.DIRECT_HIT if lowest == 1 else ev.Row.SYSTEM_TRAUMA if lowest < 5 else ev.Row.GLANCING_BLOW


def _direct_hit(play: Play, unit: Unit) -> None:
    if unit.structure >= 3 or (unit.structure == 2 and check(play, unit, Skill.HULL, "direct hit").passed):
        inflict(play, unit, Status.STUNNED)
    else:
        destroy(play, unit)


def sacrifices(situation: Situation, unit: Unit, weapons: bool) -> dict[int, list[Fitted]]:
    """What System Trauma may take: each mount or each system, by its first slot."""
    breakable = [
        fitted
        for fitted in situation.working(unit)
        if fitted.item.slot is (Slot.WEAPON if weapons else Slot.SYSTEM)
        and not fitted.item.tags.indestructible
    ]
    groups: dict[int | None, list[Fitted]] = {}
    for fitted in breakable:
        groups.setdefault(fitted.gear.mount if weapons else fitted.slot, []).append(fitted)
    return {
        group[0].slot: group
        for group in groups.values()
        if any(f.gear.charges != 0 or f.item.spare_charges for f in group)
    }


def trauma(play: Play, unit: Unit, task: Trauma) -> None:
    for weapons in (task.weapons, not task.weapons):
        groups = sacrifices(play, unit, weapons)
        if weapons and groups and (spare := play.can(unit, "keep its weapons")):
            play.tell(ev.Used(unit=unit.id, name=spare.source.name))
            use_up(play, [spare], Facts(unit.id, unit.id))
            return
        if play.may_ask and len(groups) > 1:
            play.field.prompt = trauma_prompt(play, unit, weapons)
            return
        if groups:
            sacrifice(play, unit, groups[max(groups)])
            return
    play.tell(ev.GearLost(unit=unit.id, items=()))
    _direct_hit(play, unit)


def trauma_prompt(play: Play, unit: Unit, weapons: bool) -> Prompt:
    rest = sum(due.amount for due in play.agenda if isinstance(due, Wound) and due.unit == unit.id)
    return Prompt(question=Question.TRAUMA, seat=unit.seat, unit=unit.id, weapons=weapons, loss=(rest, rest))


def sacrifice(play: Play, unit: Unit, group: list[Fitted]) -> None:
    for fitted in group:
        play.refit(unit, fitted.slot, destroyed=True, known=True)
        unit.stats = unit.stats.plus((stat, -bonus) for stat, bonus in fitted.item.bonuses.items())
    unit.hp, slots = min(unit.hp, unit.stats.hp), [fitted.slot for fitted in group]
    lasting.end_where(
        play, lambda bearer, old: bearer is unit and old.source == unit.id and old.slot in slots
    )
    play.revealed = True
    play.tell(ev.GearLost(unit=unit.id, items=tuple(fitted.item.name for fitted in group)))
