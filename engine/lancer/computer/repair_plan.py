"""All that Repair as suggested would do, worked out beforehand."""

from engine.core.dice import ScriptedDice
from engine.lancer import events as ev
from engine.lancer.computer.answers import suggested_repair
from engine.lancer.play import Play
from engine.lancer.rules.repair import repair
from engine.lancer.situation import View
from engine.lancer.state import State
from engine.lancer.units import Unit


def repair_plan(view: View, unit: Unit) -> list[tuple[ev.Did, int]]:
    """Each repair as it would be told, with its cost. They are tried on a copy, and roll no dice."""
    play = Play(State.model_construct(field=view.field, kits=view.loadouts), ScriptedDice([]))
    mech, costs = play.unit(unit.id), []
    while action := suggested_repair(View(play.field, play.loadouts), mech):
        had = play.repairs_of(mech)
        repair(play, mech, action)
        costs.append(had - play.repairs_of(mech))
    return list(zip((event for event in play.events if isinstance(event, ev.Did)), costs, strict=True))
