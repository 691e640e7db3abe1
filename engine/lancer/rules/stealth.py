"""Hide and Search."""

from engine.core.contract import IllegalAction
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.play import Play
from engine.lancer.rules.rolls import contest
from engine.lancer.rules.space import require_reach
from engine.lancer.rules.statuses import clear, forbid, inflict
from engine.lancer.sight import Sight
from engine.lancer.terms import Cover, Skill, Status
from engine.lancer.units import Unit


def spotter(sight: Sight, unit: Unit) -> Unit | None:
    """A hostile character who sees it too clearly for it to hide."""
    lay, spaces = sight.lay, unit.spaces
    if unit.marked(Status.INVISIBLE) or lay.soft.issuperset(spaces):
        return None
    for other in sight.field.characters(unit.side.other):
        if (
            lay.sees(other.spaces, spaces)
            and lay.cover(other.spaces, spaces, unit.stats.size) is not Cover.HARD
        ):
            return other
    return None


def check_hide(sight: Sight, unit: Unit, action: act.Hide) -> None:
    forbid(sight, unit, "Hide", Status.ENGAGED, Status.HIDDEN)
    if other := spotter(sight, unit):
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


def check_search(sight: Sight, unit: Unit, action: act.Search) -> None:
    target = sight.unit(action.target)
    if target is unit or not target.is_present or not target.marked(Status.HIDDEN):
        raise IllegalAction("You can only Search for another character who is Hidden.")
    require_reach(sight, unit, target.spaces, unit.stats.sensors, seen=False)


def search(play: Play, unit: Unit, action: act.Search) -> None:
    target = play.unit(action.target)
    if contest(play, unit, Skill.SYSTEMS, target, Skill.AGILITY, "search"):
        clear(play, target, Status.HIDDEN)
