"""Applying an effect by hand, with the steps that an ability would take."""

from engine.core.contract import IllegalAction, Seat
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Facts, Source
from engine.lancer.abilities.measures import count_of, counter_of
from engine.lancer.abilities.paying import set_counter
from engine.lancer.agenda import Run
from engine.lancer.content.abilities import steps as do
from engine.lancer.content.abilities.modifiers import Dealt
from engine.lancer.content.amounts import formula
from engine.lancer.content.by_hand import BY_HAND, by_hand_item
from engine.lancer.play import Play
from engine.lancer.rules import action_table, manual_reactions, repair, systems
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import INFLICTABLE, Cost, Harm, Kind

MOST_COUNTERS = 12


def require_owner(situation: Situation, seat: Seat, tool: act.ByHand) -> None:
    """What a player who is not the game master needs."""
    unit = situation.field.units.get(tool.unit or "")
    if unit is None or unit.seat != seat or tool.gear is None or unit.fate:
        raise IllegalAction("Name the manual item of yours that does this. Only a game master needs none.")
    _, gear, item = situation.in_slot(unit, tool.gear)
    if not item.manual:
        raise IllegalAction(f"I apply all of {item.name} myself.")
    if gear.destroyed:
        raise IllegalAction(f"{item.name} is destroyed.")


def pay_for(play: Play, tool: act.ByHand) -> None:
    if tool.use is None or tool.gear is None:
        return
    unit, action = play.unit(tool.unit), act.Activate(gear=tool.gear, use=tool.use, target=tool.target)
    if systems.hook_of(play, unit, action).ability.action is Cost.REACTION:
        manual_reactions.react(play, unit.seat, act.React(unit=unit.id, gear=tool.gear, use=tool.use))
    elif play.field.turn is None or play.turn.unit != unit.id or play.field.prompt:
        raise IllegalAction("That action is taken on your own turn, once any open question is answered.")
    else:
        action_table.take(play, unit, action)


def names_in(play: Play, target: Unit, tool: act.ByHand) -> tuple[str, str]:
    """Of the item that does it, which is learned by this use, and of the target's item if that is known."""
    source = ""
    if tool.gear is not None:
        you = play.unit(tool.unit or target.id)
        play.show(you, tool.gear, announce=False)
        source = play.in_slot(you, tool.gear).item.name
    known = {slot: item.name for slot, gear, item in play.fitted(target) if gear.known}
    return source, "" if tool.item is None else known.get(tool.item, "")


def apply(play: Play, target: Unit, tool: act.ByHand) -> None:
    you = play.unit(tool.unit or target.id)
    if tool.what in ("push", "save") and tool.number and not you.is_present:
        raise IllegalAction("A push or a pull needs someone on the map, whom it goes from or toward.")
    if tool.what == "counter":
        _count(play, target, tool)
    elif tool.what in ("reload", "mend"):
        _refit(play, target, tool)
    else:
        name = by_hand_item().name if tool.gear is None else play.in_slot(you, tool.gear).item.name
        source, facts = Source(you.id, BY_HAND, name, bearer=you.id), Facts(you.id, target.id, hex=target.hex)
        play.field.chain = 0
        play.then(Run(unit=you.id, source=source, facts=facts, steps=_steps(tool)))


def _steps(tool: act.ByHand) -> tuple[do.Step, ...]:
    if tool.what in ("accuracy", "bonus"):
        return _lasting(tool)
    harm = tool.kind or Harm.KINETIC
    results: dict[str, do.Step] = {}
    if tool.status:
        if tool.status not in INFLICTABLE:
            raise IllegalAction(f"{tool.status.title()} cannot be put on: it follows from something else.")
        results["condition"] = do.Inflict(type="inflict", statuses=(tool.status,), until=tool.until)
    if tool.number:
        if tool.unit in (None, tool.target):
            raise IllegalAction("A push or a pull needs another character, whom it goes from or toward.")
        results["push"] = do.Push(type="push", spaces=abs(tool.number), pull=tool.number < 0)
    if tool.what == "save" and tool.skill:
        damage = (Dealt(amount=tool.amount, kind=harm),) if tool.amount else ()
        failed = tuple(results.values())
        return (do.Save(type="save", skill=tool.skill, damage=damage, failed=failed, check=not tool.unit),)
    if tool.amount:
        results["damage"] = do.DamageStep(type="damage", amount=tool.amount, kind=harm)
    if tool.what not in results:
        raise IllegalAction(f"That needs {_NEEDED[tool.what]}.")
    return (results[tool.what],)


_NEEDED = {"save": "a skill", "condition": "a status", "push": "a number of spaces", "damage": "an amount"}


def _lasting(tool: act.ByHand) -> tuple[do.Step, ...]:
    which = "Every" if tool.until else "Next"
    counts = {f"{which} roll": tool.number}
    if tool.what == "bonus":
        dice, sides, flat = formula(tool.amount or "0")
        if sides not in (0, 3, 6):
            raise IllegalAction("Bonus damage is a number, d3s or d6s.")
        counts = {f"{which} hit, d{sides}s": dice, f"{which} hit": flat}
    if not any(counts.values()):
        raise IllegalAction("That needs an amount other than 0.")
    until = tool.until or "end of the scene"
    return tuple(
        do.Apply(type="apply", effect=name, count=count, until=until, stacks=True)
        for name, count in counts.items()
        if count
    )


def _count(play: Play, unit: Unit, tool: act.ByHand) -> None:
    """A counter that comes to 0 is put away."""
    if not tool.name:
        raise IllegalAction("A counter needs a name.")
    if counter_of(play, unit, tool.name):
        set_counter(play, unit, tool.name, count_of(play, unit, tool.name) + tool.number)
        return
    counters = dict(unit.counters)
    if tool.name not in counters and len(counters) >= MOST_COUNTERS:
        raise IllegalAction(f"A unit keeps at most {MOST_COUNTERS} counters.")
    value = max(0, min(counters.pop(tool.name, 0) + tool.number, 999))
    unit.counters = (*counters.items(), *[(tool.name, value)] * bool(value))
    play.tell(ev.Counted(unit=unit.id, name=tool.name, value=value))


def _refit(play: Play, unit: Unit, tool: act.ByHand) -> None:
    """A reload also gives back a charge, or a use that was spent."""
    if tool.item is None:
        raise IllegalAction("That needs one of the target's items.")
    if (
        unit.kind is Kind.NPC
        and not unit.scanned
        and tool.gear is not None
        and play.unit(tool.unit).kind is not Kind.NPC
    ):
        raise IllegalAction("You do not know that enemy's gear.")
    slot, gear, item = play.in_slot(unit, tool.item)
    if tool.what == "mend" and gear.destroyed:
        repair.mend_gear(play, unit, slot)
    elif tool.what == "reload" and not (gear.ready and gear.charges is None):
        play.refit(
            unit, slot, ready=True, charges=None if gear.charges is None else min(gear.charges + 1, 99)
        )
    else:
        raise IllegalAction(f"{item.name} does not need that.")
