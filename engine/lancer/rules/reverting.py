"""Taking back a game master's edit, and keeping whatever else has happened since."""

from engine.core.contract import IllegalAction, Seat
from engine.lancer import events as ev
from engine.lancer.agenda import Trauma, Wound
from engine.lancer.play import Play
from engine.lancer.rules import hazards, space
from engine.lancer.rules.destruction import fall
from engine.lancer.rules.statuses import grapple_partner
from engine.lancer.state import Edit, Question
from engine.lancer.units import Unit
from engine.lancer.values import differences
from engine.lancer.vocabulary import Fate, Kind, Status, UnitId

_WHEREABOUTS = {"hex", "aboard", "riding"}


def revert(play: Play, player: Seat | None = None) -> Edit:
    """`player` is whoever takes it back, if not the game master."""
    if not play.edits:
        raise IllegalAction("There is no edit of this fight left to take back.")
    last, play.edits = play.edits[-1], play.edits[:-1]
    play.tell(ev.Edited(tool=None, units=tuple(after.id for _, after in last.units), seat=player))
    # Whoever has left the fight since, or resigned from it, stays out.
    gone = {after.id for _, after in last.units if _has_left(play, after)}
    # Pilots come last, because where one belongs depends on which mechs are back.
    for before, after in sorted(last.units, key=lambda pair: pair[1].kind is Kind.PILOT):
        if after.id not in gone:
            _restore(play, play.unit(after.id), before, after)
    for key in last.kits.keys() - gone:
        _restore_gear(play, key, last)
    for _, after in last.units:
        _settle(play, play.unit(after.id))
    _renew_trauma(play, last)
    play.rehook()
    return last


def settle_trauma(play: Play, undone: Edit, unit: Unit, had: int) -> bool:
    """Returns whether the Structure that an open System Trauma is about was lost only because of the edit.

    `had` is the unit's Structure before the edit was taken back.
    """
    before, after = next((pair for pair in undone.units if pair[1].id == unit.id), (None, unit))
    if before is None or before.structure - unit.structure >= after.structure - had:
        return False
    for index, task in enumerate(play.agenda):
        if isinstance(task, Wound) and task.unit == unit.id and task.amount >= unit.hp and unit.structure > 1:
            # The rest of the hit takes the point after all, and the table has been rolled for it already.
            play.agenda[index] = Wound(unit=unit.id, amount=task.amount - unit.hp)
            unit.structure, unit.hp = unit.structure - 1, unit.stats.hp
            return False
    return True


def _renew_trauma(play: Play, edit: Edit) -> None:
    """An edit that gave Structure back also lifted its System Trauma, which is now due again."""
    prompt = edit.prompt
    if prompt and prompt.question is Question.TRAUMA:
        for before, after in edit.units:
            if after.id == prompt.unit and before and before.structure < after.structure:
                play.agenda.append(Trauma(unit=prompt.unit, weapons=prompt.weapons))


def _has_left(play: Play, after: Unit) -> bool:
    resigned = after.kind in (Kind.MECH, Kind.PILOT) and after.seat in play.field.forfeited
    return resigned or play.unit(after.id).fate is not after.fate


def _restore(play: Play, unit: Unit, before: Unit | None, after: Unit) -> None:
    if before is None:
        fall(play, unit, Fate.WITHDRAWN)
        return
    changes = differences(before, after)
    if before.fate and not unit.fate:
        fall(play, unit, Fate.WRECKED if before.fate is Fate.WRECKED else Fate.DESTROYED)
        changes["hex"] = before.hex
    elif not after.fate:
        changes |= _with_later_changes(unit, before, after)
    host = before.aboard or before.riding
    if host and play.unit(host).fate:
        changes = {name: value for name, value in changes.items() if name not in _WHEREABOUTS}
    if before.holds and any(grapple_partner(play.field, one) for one in (unit, play.unit(before.holds))):
        changes.pop("holds", None)
    for name, value in changes.items():
        setattr(unit, name, value)
    unit.hp = min(unit.hp, unit.stats.hp)


def _with_later_changes(unit: Unit, before: Unit, after: Unit) -> dict[str, object]:
    """Tracks move back by as much as the edit moved them, so later damage and conditions stay."""
    stats = before.stats
    limits = {"heat": stats.heat_cap, "stress": stats.stress, "repairs": stats.repair_cap}
    found: dict[str, object] = {}
    for name in ("heat", "stress", "repairs", "burn", "overshield", "overcharges"):
        value = max(0, getattr(unit, name) + getattr(before, name) - getattr(after, name))
        found[name] = min(value, limits.get(name, value))
    lifted = [mark for mark in before.marks if mark not in after.marks and mark not in unit.marks]
    marks = (*(mark for mark in unit.marks if mark in before.marks or mark not in after.marks), *lifted)
    found["marks"] = marks
    ended = [each for each in before.effects if each not in after.effects and each not in unit.effects]
    found["effects"] = (*(e for e in unit.effects if e in before.effects or e not in after.effects), *ended)
    if (unit.hp, unit.structure) != (after.hp, after.structure):
        now, old, new = ((one.structure - 1) * stats.hp + one.hp for one in (unit, before, after))
        spare, hp = divmod(max(1, min(now + old - new, stats.structure * stats.hp)) - 1, stats.hp)
        is_down = unit.hp == 0 and any(mark.status is Status.DOWN_AND_OUT for mark in marks)
        found |= {"structure": spare + 1, "hp": 0 if is_down else hp + 1}
    return found


def _restore_gear(play: Play, key: UnitId, edit: Edit) -> None:
    """What has been learned stays known."""
    edited = (edit.kits_after or play.loadouts)[key]
    for slot, (old, new) in enumerate(zip(edit.kits[key], edited, strict=True)):
        changes = {name: value for name, value in differences(old, new).items() if name != "known"}
        play.refit(play.unit(key), slot, **changes)


def _settle(play: Play, unit: Unit) -> None:
    """Someone else may have taken its old place, and a pilot may have boarded or climbed a mech."""
    if unit.aboard:
        unit.hex = unit.riding = None
    elif unit.riding:
        unit.hex = play.unit(unit.riding).hex
    elif unit.is_present:
        hazards.put(play, unit, space.nearest_place(play.field, unit, unit.at) or unit.at)
