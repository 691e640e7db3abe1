"""Statuses and conditions: who has them, and when they end."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.core.contract import IllegalAction
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Facts
from engine.lancer.agenda import Drop
from engine.lancer.state import Battlefield
from engine.lancer.units import Mark, TurnBoundary, Unit, beside
from engine.lancer.vocabulary import Kind, Status

if TYPE_CHECKING:
    from engine.lancer.play import Play
    from engine.lancer.situation import Situation

_IN_ORDER = list(Status)
_GROUNDING = (Status.STUNNED, Status.IMMOBILIZED, Status.SHUT_DOWN, Status.DOWN_AND_OUT)
UNTIL_CLEARED = (Status.PRONE, Status.LOCK_ON, Status.EXPOSED, Status.HIDDEN)


def has(situation: Situation, unit: Unit, status: Status) -> bool:
    """Marked on it, or following from something else."""
    if unit.marks and bears(situation, unit, status):
        return True
    return status in _FOLLOWS and _FOLLOWS[status](situation, unit)


def bears(situation: Situation, unit: Unit, status: Status) -> bool:
    """Marked on it, and not suspended as what tech did to it can be."""
    return unit.marked(status) and not (
        all(mark.tech for mark in unit.marks if mark.status is status) and situation.can(unit, "ignore tech")
    )


def all_of(situation: Situation, unit: Unit) -> list[Status]:
    if unit.fate:
        return []
    found = {mark.status for mark in unit.marks}
    found.update(status for status, follows in _FOLLOWS.items() if follows(situation, unit))
    return sorted(found, key=_IN_ORDER.index)


def is_shredded(situation: Situation, unit: Unit) -> bool:
    """A mark that it cannot be rid of does nothing while it is immune."""
    causes = [old.by for old in unit.marks if old.status is Status.SHREDDED]
    is_spared = bool(causes) and all(situation.immunity(unit, Status.SHREDDED, by) for by in causes)
    return not is_spared and has(situation, unit, Status.SHREDDED)


def forbid(situation: Situation, unit: Unit, doing: str, *statuses: Status) -> None:
    for status in statuses:
        if has(situation, unit, status):
            raise IllegalAction(f"You cannot {doing} while {status.title()}.")


def next_turn(unit: Unit, *, at_start: bool = False) -> TurnBoundary:
    """During its own turn, this is the following one."""
    return TurnBoundary(unit.turns + 1, at_start)


def mark(play: Play, unit: Unit, new: Mark) -> None:
    if unit.fate or not unit.is_character or new in unit.marks:
        return
    if new.status is Status.PRONE and unit.altitude:
        return
    if spared := play.immunity(unit, new.status, new.by):
        play.reveal(spared)
        return
    was_marked = unit.marked(new.status)
    if not was_marked:
        play.tell(ev.Marked(unit=unit.id, status=new.status, on=True))
    unit.marks = (*unit.marks, new)
    if unit.altitude and new.status in _GROUNDING:
        play.then(Drop(unit=unit.id))
    about = (new.status, *["tech"] * new.tech, *["again"] * was_marked)
    play.announce("inflicted", Facts(new.by, unit.id, about, hex=unit.hex))


def inflict(play: Play, unit: Unit, status: Status, by: Unit | None = None, *, tech: bool = False) -> None:
    """Until the end of its next turn, unless the status has an end of its own."""
    until = None if status in UNTIL_CLEARED else next_turn(unit)
    mark(play, unit, Mark(status=status, until=until, by=by.id if by else None, tech=tech))


def clear(play: Play, unit: Unit, status: Status) -> None:
    clear_where(play, unit, lambda old: old.status is status)


def clear_where(play: Play, unit: Unit, ends: Callable[[Mark], bool]) -> None:
    ended = [old.status for old in unit.marks if ends(old)]
    if ended:
        unit.marks = tuple(old for old in unit.marks if not ends(old))
    for status in dict.fromkeys(ended):
        if not unit.marked(status):
            play.tell(ev.Marked(unit=unit.id, status=status, on=False))
            play.announce("cleared", Facts(unit.id, unit.id, (status,)))


def engages(unit: Unit, other: Unit) -> bool:
    """Whether `unit` would be Engaged beside `other`. A mech pins a pilot, and never the reverse."""
    return (
        unit.side is not other.side
        and unit.is_character
        and other.is_character
        and unit.can_touch(other)
        and not (other.kind is Kind.PILOT and unit.is_machine)
        and not unit.marked(Status.HIDDEN)
        and not other.marked(Status.HIDDEN)
        and (unit.height == other.height or unit.rise(other) <= 1)
    )


def engaged_with(field: Battlefield, unit: Unit) -> list[Unit]:
    if not unit.is_present:
        return []
    ring, side = beside(unit.spaces), unit.side
    return [
        other
        for other in field.units.values()
        if other.side is not side
        and not ring.isdisjoint(other.spaces)
        and not other.fate
        and engages(unit, other)
    ]


def grapple_partner(field: Battlefield, unit: Unit) -> Unit | None:
    if unit.holds:
        return field.units[unit.holds]
    for other in field.units.values():
        if other.holds and unit.id in other.held:
            return other
    return None


def grapple_partners(field: Battlefield, unit: Unit) -> list[Unit]:
    """Whoever holds it, or everyone whom it holds."""
    partner = grapple_partner(field, unit)
    return [field.units[key] for key in unit.held] or ([partner] if partner else [])


def take_hold(play: Play, unit: Unit, target: Unit) -> None:
    """Nobody is in two characters' grapples, and whoever is held can hold nobody."""
    is_held = not unit.holds and grapple_partner(play.field, unit)
    if is_held or grapple_partner(play.field, target) or not (target.is_present and target.is_character):
        return
    if not (target.riding or play.cannot(target, "be grappled", Facts(unit.id, target.id))):
        unit.hold(*unit.held, target.id)
        play.tell(ev.Marked(unit=target.id, status=Status.GRAPPLED, on=True))


def _is_pinned(situation: Situation, unit: Unit) -> bool:
    """In a grapple only the larger moves, or whoever has won the turn's contest between equals."""
    partners, turn = grapple_partners(situation.field, unit), situation.field.turn
    if not partners or (turn and turn.unit == unit.id and turn.upper_hand):
        return False
    theirs = sum(brawling_size(situation, partner, unit) for partner in partners)
    return brawling_size(situation, unit, partners[0]) <= theirs


def _is_adrift(situation: Situation, unit: Unit) -> bool:
    """Without gravity, and with nothing of its own to fly by."""
    if not situation.can(unit, "drift"):
        return False
    facts = Facts(unit.id, unit.id, ("move", "boost", "in water"))
    return not (situation.can(unit, "fly", facts) or situation.can(unit, "hover", facts))


def _is_wading(situation: Situation, unit: Unit) -> bool:
    in_water = unit.hex in situation.terrain.water
    return in_water and not (unit.altitude or situation.can(unit, "swim") or situation.can(unit, "hover"))


def brawling_size(situation: Situation, unit: Unit, other: Unit, about: str = "grapple") -> float:
    """The Size that it counts as against the other, in a `grapple`, a `ram` or a `knockback`."""
    facts = Facts(unit.id, other.id, (about,))
    hooks = situation.answers(unit, "adds brawling size", facts)
    # Only an ability that names Knockback is about it.
    is_meant = about != "knockback" or any(h.ability.when and about in h.ability.when.about for h in hooks)
    more = situation.added(unit, "brawling size", facts) if is_meant else 0
    return int(unit.stats.size) + more if more else unit.stats.size


def _lacks_its_cockpit(situation: Situation, unit: Unit) -> bool:
    """Or has a stranger in it."""
    if unit.driver:
        return not situation.is_immune(unit, Status.IMPAIRED)
    return unit.ejected and not (
        situation.is_immune(unit, Status.IMPAIRED) or situation.can(unit, "eject safely")
    )


_FOLLOWS: dict[Status, Callable[[Situation, Unit], bool]] = {
    Status.DANGER_ZONE: lambda _, unit: 2 * unit.heat >= unit.stats.heat_cap > 0,
    Status.ENGAGED: lambda situation, unit: bool(engaged_with(situation.field, unit)),
    Status.BURN: lambda _, unit: unit.burn > 0,
    Status.GRAPPLED: lambda situation, unit: grapple_partner(situation.field, unit) is not None,
    Status.STUNNED: lambda _, unit: unit.marked(Status.SHUT_DOWN) or unit.marked(Status.DOWN_AND_OUT),
    Status.SLOWED: lambda situation, unit: (
        bool(unit.driver)
        or unit.marked(Status.PRONE)
        or _is_wading(situation, unit)
        or _is_adrift(situation, unit)
        or situation.is_imposed(unit, Status.SLOWED)
    ),
    Status.SHREDDED: lambda situation, unit: situation.is_imposed(unit, Status.SHREDDED),
    Status.IMPAIRED: _lacks_its_cockpit,
    Status.IMMOBILIZED: _is_pinned,
}
