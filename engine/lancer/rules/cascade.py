"""An AI that slips its bounds and takes the controls."""

from engine.lancer import events as ev
from engine.lancer.play import Play
from engine.lancer.situation import Fitted, Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Kind, Status


def ais_of(situation: Situation, unit: Unit) -> list[Fitted]:
    return situation.working_with(unit, lambda item: item.tags.ai)


def test(play: Play, unit: Unit) -> None:
    """With each structure or overheat check, each NHP cascades on a 1 of a d20."""
    if unit.kind is not Kind.MECH or unit.marked(Status.SHUT_DOWN) or play.can(unit, "prevent cascade"):
        return
    for slot, gear, item in ais_of(play, unit):
        if not (item.tags.no_cascade or gear.cascading):
            face = play.dice.roll(20)
            play.tell(
                ev.NumberRolled(
                    unit=unit.id, name=f"{item.name}, cascade", amount="1d20", total=face, passed=face > 1
                )
            )
            if face == 1:
                play.refit(unit, slot, cascading=True)
                play.tell(ev.Did(unit=unit.id, deed="cascade", detail=item.name))


def is_cascading(situation: Situation, unit: Unit) -> bool:
    """An ability may let one AI hold another back."""
    if not [gear for gear in situation.loadouts.get(unit.id, ()) if gear.cascading]:
        return False
    ais = ais_of(situation, unit)
    enough = all if situation.can(unit, "hold back a cascade") else any
    return bool(ais) and enough(fitted.gear.cascading for fitted in ais)


def is_flown_by_its_ai(situation: Situation, unit: Unit) -> bool:
    return is_cascading(situation, unit) or situation.can(unit, "be flown by its ai") is not None


def end(play: Play, unit: Unit) -> None:
    for slot, gear, _ in play.fitted(unit):
        if gear.cascading:
            play.refit(unit, slot, cascading=False)
