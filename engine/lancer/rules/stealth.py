"""Hide and Search."""

from engine.core.contract import IllegalAction
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.play import Play
from engine.lancer.rules.rolls import contest
from engine.lancer.rules.space import require_reach
from engine.lancer.rules.statuses import clear, forbid, inflict
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Cover, Skill, Status


def spotter(situation: Situation, unit: Unit) -> Unit | None:
    """A hostile character who sees it too clearly for it to hide."""
    landscape, spaces = situation.landscape, unit.spaces
    if (
        unit.marked(Status.INVISIBLE)
        or (unit.altitude <= 1 and landscape.soft.issuperset(spaces))
        or situation.can(unit, "hide anywhere")
        or always_hides(situation, unit)
    ):
        return None
    for other in situation.field.characters(unit.side.other):
        if situation.sees(other, unit) and (
            unit.altitude > 1 or landscape.cover(other.spaces, spaces, unit.stats.size) is not Cover.HARD
        ):
            return other
    return None


def always_hides(situation: Situation, unit: Unit) -> bool:
    """It is in an area of soft cover, where neither engagement nor an enemy's gear keeps it from hiding."""
    if not situation.can(unit, "always hide in soft cover"):
        return False
    return (unit.altitude <= 1 and situation.landscape.soft.issuperset(unit.spaces)) or any(
        ability.defence and ability.defence.cover == "soft" and (ability.affects or source.bearer is None)
        for source, ability, *_ in situation.answers(unit, "defence")
    )


def check_hide(situation: Situation, unit: Unit, action: act.Hide) -> None:
    forbid(situation, unit, "Hide", *[Status.ENGAGED] * (not always_hides(situation, unit)), Status.HIDDEN)
    if other := spotter(situation, unit):
        raise IllegalAction(
            f"The enemy at {other.hex} sees you. Get out of sight, behind hard cover, or into brush or smoke."
        )


def hide(play: Play, unit: Unit, action: act.Hide) -> None:
    play.tell(ev.Did(unit=unit.id, deed=action.type))
    inflict(play, unit, Status.HIDDEN, unit)


def expose_the_uncovered(play: Play) -> None:
    for unit in play.field.present():
        if unit.marked(Status.HIDDEN) and spotter(play, unit):
            clear(play, unit, Status.HIDDEN)


def check_search(situation: Situation, unit: Unit, action: act.Search) -> None:
    target = situation.unit(action.target)
    if target is unit or not target.is_present or not target.marked(Status.HIDDEN):
        raise IllegalAction("You can only Search for another character who is Hidden.")
    require_reach(situation, unit, target.spaces, unit.stats.sensors, seen=False, target=target)


def search(play: Play, unit: Unit, action: act.Search) -> None:
    target = play.unit(action.target)
    if contest(play, unit, Skill.SYSTEMS, target, Skill.AGILITY, "search"):
        clear(play, target, Status.HIDDEN)
    if target.side is not unit.side:
        clear(play, unit, Status.HIDDEN)
