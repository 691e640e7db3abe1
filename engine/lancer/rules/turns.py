"""Rounds, alternating turns, and what happens as each turn starts and ends."""

from engine.core.contract import Seat
from engine.core.frozen import replace
from engine.lancer import events as ev
from engine.lancer.abilities import lasting
from engine.lancer.abilities.facts import Facts
from engine.lancer.agenda import Close, Expire, Tick
from engine.lancer.play import Play
from engine.lancer.rules import brawling, damage, flight, hazards, movement, sitreps, waves
from engine.lancer.rules.deployment import bring_reserves
from engine.lancer.rules.readiness import can_act
from engine.lancer.situation import Situation
from engine.lancer.state import Prompt, Question, Turn
from engine.lancer.units import TurnBoundary, Unit
from engine.lancer.vocabulary import Kind, Side, Status


def waiting(situation: Situation, side: Side) -> list[Unit]:
    """Those of a side who still have a turn to take this round."""
    units = situation.field.units.values()
    return [unit for unit in units if unit.turns_left and unit.side is side and can_act(situation, unit)]


def choosers(situation: Situation) -> list[Seat]:
    """The players with a turn left, while their side is choosing who goes next. Any of them may choose."""
    field, prompt = situation.field, situation.field.prompt
    if prompt is None or prompt.question is not Question.NOMINATE or prompt.seat == field.house:
        return []
    side = field.sides[prompt.seat]
    seats = {unit.seat for unit in waiting(situation, side)}
    return sorted(seat for seat in seats if field.sides[seat] is side and seat not in field.forfeited)


def begin_round(play: Play) -> None:
    field = play.field
    lasting.expire_with_the_round(play)
    field.round += 1
    play.tell(ev.RoundBegan(round=field.round))
    bring_reserves(play)
    waves.arrive_with_the_round(play)
    for unit in field.units.values():
        lasting.refresh(unit, "table round")
        unit.turns_left = unit.stats.activations if unit.is_character and not unit.fate else 0
    for unit in field.present():
        play.announce("round starts", Facts(unit.id, unit.id, hex=unit.hex))


def next_turn(play: Play) -> None:
    """The sides alternate, across rounds too. When one runs out, the other finishes."""
    field = play.field
    for side in (field.next_side, field.next_side.other):
        ready = waiting(play, side)
        if len(ready) == 1:
            begin_turn(play, ready[0])
            return
        if ready:
            # Someone who has changed sides for a turn chooses for neither, and nor does an ally.
            first = next((unit for unit in ready if not (unit.loyalty or unit.is_ally)), ready[0])
            last = field.units.get(field.last_actors[side] or "", first)
            chooser = first if last.seat in field.forfeited or last.loyalty or last.is_ally else last
            field.prompt = Prompt(question=Question.NOMINATE, seat=chooser.seat, unit=chooser.id)
            return
    idle = [unit for unit in field.present() if unit.turns_left]
    for unit in idle:  # Time passes for an empty mech too, or its meltdown would never come.
        unit.turns_left = 0
        play.then(Tick(unit=unit.id, at_start=True), Tick(unit=unit.id, at_start=False))
    if not idle and not sitreps.end_round(play):
        begin_round(play)


def begin_turn(play: Play, unit: Unit) -> None:
    field, objective = play.field, play.field.objective
    field.serial, field.chain = field.serial + 1, 0
    for anyone in field.units.values():
        lasting.refresh(anyone, "turn")
    unit.turns_left -= 1
    if (
        unit.kind is Kind.MECH
        and (pilot := field.units[unit.driver or unit.partner or unit.id]).aboard == unit.id
    ):
        pilot.turns_left = 0
    braced = unit.marked(Status.BRACED) and not play.can(unit, "act while braced")
    beside = bool(objective and objective.is_present and unit.is_present and unit.gap(objective) <= 1)
    field.turn = Turn(
        unit=unit.id,
        braced=braced,
        quick=min(2, 1 + play.added(unit, "braced actions")) if braced else 2,
        may_move=not braced,
        can_haul=beside and not unit.is_intangible and field.hauled_in != field.round,
    )
    play.tell(ev.TurnBegan(unit=unit.id))
    play.then(Tick(unit=unit.id, at_start=True))


def end_turn(play: Play) -> None:
    turn = play.turn
    play.tell(ev.Did(unit=turn.unit, deed="end_turn"))
    play.then(*(Tick(unit=unit, at_start=False) for unit in (turn.unit, turn.shared_with) if unit))
    play.then(Close(unit=turn.unit, side=play.unit(turn.unit).side))


def close(play: Play, unit: Unit, side: Side) -> None:
    field = play.field
    ended, field.turn, field.next_side = field.turn, None, side.other
    if side is unit.own_side:
        field.last_actors = (
            (unit.id, field.last_actors[1]) if side is Side.PARTY else (field.last_actors[0], unit.id)
        )
    for mine in field.mines:
        if not mine.armed:
            lasting.change(play, None, mine, armed=True)
    sitreps.try_to_extract(play, unit)
    if ended is None or field.result:
        return
    if ended.cued:
        cue(play, play.unit(ended.cued), ended.paused)
    if ended.paused and field.turn is None:
        field.serial, field.turn = field.serial + 1, replace(ended.paused)
        play.tell(ev.TurnBegan(unit=ended.paused.unit))


def cue(play: Play, unit: Unit, paused: Turn | None) -> None:
    """It takes its turn out of the usual order, if it still has one."""
    if unit.turns_left and can_act(play, unit):
        begin_turn(play, unit)
        play.turn.paused = paused


def tick(play: Play, unit: Unit, task: Tick) -> None:
    """What ends at the start of a turn is over before its triggers, and what ends with it after them."""
    facts = Facts(unit.id, unit.id, hex=unit.hex)
    if task.at_start:
        _start(play, unit)
        pass_time(play, unit, at_start=True)
        if not unit.fate:
            play.announce("turn starts", facts)
        unit.deeds = ()
        return
    _end(play, unit)
    if not unit.fate and play.announce("turn ends", facts):
        play.then(Expire(unit=unit.id))
    else:
        pass_time(play, unit, at_start=False)


def pass_time(play: Play, unit: Unit, *, at_start: bool) -> None:
    now = TurnBoundary(unit.turns, at_start)
    lasting.expire(play, unit.id, now)
    if unit.meltdown and unit.meltdown.at.has_come(now):
        hazards.melt_down(play, unit)


def _start(play: Play, unit: Unit) -> None:
    unit.turns += 1
    unit.prepared = None
    unit.spent = ()
    lasting.refresh(unit, "round")
    damage.burn_at_start(play, unit)
    _recharge(play, unit)
    if play.field.turn and play.turn.unit == unit.id and not unit.fate:
        brawling.wrestle(play, unit)


def _recharge(play: Play, unit: Unit) -> None:
    """One d6 serves every item. It is rolled out of sight, though whatever is spent has been seen."""
    spent = [each for each in play.working_with(unit, lambda item: item.tags.recharge) if not each.gear.ready]
    face = play.dice.roll_privately(unit.seat) if spent else 0
    for slot, _, item in spent:
        if face >= item.tags.recharge:
            play.refit(unit, slot, ready=True)
            play.tell(ev.Did(unit=unit.id, deed="recharge", detail=item.name))


def _end(play: Play, unit: Unit) -> None:
    turn = play.field.turn
    if turn and turn.flew and unit.is_machine:
        damage.take_heat(play, unit, movement.flight_heat(play, unit), "flight")
    flight.keep_flying(play, unit)
    hazards.face_dangerous_terrain(play, unit)
    if not unit.fate:
        damage.burn_at_end(play, unit)
