"""Hands each action to its rule, and holds the decisions that are not impulses."""

from engine.core.contract import IllegalAction, PromptId, Resign, Seat
from engine.core.hexes import Hex
from engine.ultra_warrior import actions as act
from engine.ultra_warrior import events as ev
from engine.ultra_warrior.charts import ALIENS, Species
from engine.ultra_warrior.choices import arrival_hexes, moves
from engine.ultra_warrior.damage import remove
from engine.ultra_warrior.impulse import take_impulse
from engine.ultra_warrior.legality import check_arrival
from engine.ultra_warrior.play import Play
from engine.ultra_warrior.state import Battlefield, Phase, Readied, Status, Warrior

TIMEOUTS_TO_FORFEIT = 3


def waiting_on(field: Battlefield) -> dict[Seat, PromptId]:
    if up := field.up:
        return {up.seat: f"i{field.acts}.{up.seat}"}
    if field.arriving:
        return {field.warriors[field.arriving].seat: f"r{field.acts}"}
    prompts: dict[Seat, PromptId] = {}
    for number, warrior in enumerate(field.warriors.values()):
        if warrior.name in field.pending:  # Each seat's prompt lists its own undecided warriors.
            prompts[warrior.seat] = prompts.get(warrior.seat, f"s{field.turn}.") + str(number)
    return prompts


def decide(play: Play, seat: Seat, action: act.Action) -> None:
    field = play.field
    if field.result:
        raise IllegalAction("The game is over.")
    if seat in field.forfeited:
        raise IllegalAction("You have left this game.")
    if isinstance(action, Resign):
        _resign(play, seat)
        return
    up = field.up
    if seat not in ([up.seat] if up else waiting_on(field)):
        raise IllegalAction(_why_not_now(field, seat))
    missed = field.timeouts[seat] + 1 if isinstance(action, act.TimeOut) else 0
    if missed != field.timeouts[seat]:
        field.timeouts = (*field.timeouts[:seat], missed, *field.timeouts[seat + 1 :])
    match action:
        case _ if up and isinstance(action, act.ImpulseAction):
            take_impulse(play, up, action)
        case act.TimeOut():
            _time_out(play, seat)
        case act.ChooseAlien() if field.phase is Phase.ALIENS:
            _choose_alien(play, field.undecided(seat)[0], action.species)
        case act.SetShield() if field.phase is Phase.SHIELDS:
            _set_shield(play, seat, action)
        case act.Arrive() if field.arriving:
            _arrive(play, field.warriors[field.arriving], action.hex)
        case _:
            raise IllegalAction(_what_is_due(field))


def _why_not_now(field: Battlefield, seat: Seat) -> str:
    if not any(w.status in (Status.ACTIVE, Status.RESERVE) for w in field.commanded_by(seat)):
        return "You have no warrior left on the map."
    if field.up:
        return f"It is {field.up.name}'s impulse."
    if field.arriving:
        return f"{field.arriving} has to arrive first."
    return f"You are locked in. The game is waiting for {' and '.join(field.pending)}."


def _what_is_due(field: Battlefield) -> str:
    if field.up:
        return f"Not now: shields are set for this turn, and {field.up.name} has an impulse to spend."
    if field.arriving:
        return f"Not now: first choose the hex where {field.arriving} arrives."
    return f"Not now: first {'choose your alien' if field.phase is Phase.ALIENS else 'set your shield'}."


def _choose_alien(play: Play, warrior: Warrior, species: Species) -> None:
    """9.8."""
    if species not in ALIENS:
        raise IllegalAction(f"Choose one of the aliens: {', '.join(alien.title() for alien in ALIENS)}.")
    play.sheets[warrior.name].alien = species
    play.tell(ev.AlienChosen(audience=warrior.seat, warrior=warrior.name, species=species))
    _lock_in(play, warrior)


def _set_shield(play: Play, seat: Seat, action: act.SetShield) -> None:
    """4.2."""
    undecided = {warrior.name: warrior for warrior in play.field.undecided(seat)}
    if action.warrior not in undecided:
        raise IllegalAction(f"The shield that you still have to set is for {' and '.join(undecided)}.")
    sheet = play.sheets[action.warrior]
    if not 0 <= action.amount <= sheet.energy.now:
        raise IllegalAction(f"A shield is a whole number from 0 to your energy, which is {sheet.energy.now}.")
    sheet.energy = sheet.energy.less(action.amount)
    sheet.shield = sheet.shield.to(action.amount)
    if sheet.turns:
        sheet.turns = (*sheet.turns[:-1], sheet.turns[-1]._replace(shield=action.amount))
    play.tell(ev.ShieldSet(audience=seat, warrior=action.warrior, amount=action.amount))
    _lock_in(play, undecided[action.warrior])


def _lock_in(play: Play, warrior: Warrior) -> None:
    field = play.field
    field.pending = tuple(name for name in field.pending if name != warrior.name)
    if not field.undecided(warrior.seat):
        play.tell(ev.LockedIn(seat=warrior.seat))


def _arrive(play: Play, warrior: Warrior, spot: Hex) -> None:
    """9.3. He has no shield, and acts from the next impulse."""
    check_arrival(play.field, warrior, spot)
    warrior.status, warrior.hex = Status.ACTIVE, spot
    play.field.phase, play.field.arriving = Phase.IMPULSES, None
    play.tell(ev.Arrived(warrior=warrior.name, hex=spot))


def _resign(play: Play, seat: Seat) -> None:
    field = play.field
    field.forfeited = (*field.forfeited, seat)
    play.tell(ev.Forfeited(seat=seat))
    for warrior in field.commanded_by(seat):
        if warrior.status in (Status.ACTIVE, Status.RESERVE):
            remove(play, warrior, Status.WITHDRAWN)
        if warrior.name == field.arriving:
            field.phase, field.arriving = Phase.IMPULSES, None


def _time_out(play: Play, seat: Seat) -> None:
    """House ruling: an absent player gets no shield, steps out of harm if he can, and otherwise holds."""
    field = play.field
    play.tell(ev.TimedOut(seat=seat, in_a_row=field.timeouts[seat]))
    play.revealed = True  # Nobody may undo a missed decision.
    if field.timeouts[seat] >= TIMEOUTS_TO_FORFEIT:
        _resign(play, seat)
    elif field.up:
        take_impulse(play, field.up, _safe_action(field, field.up))
    elif field.arriving:
        warrior = field.warriors[field.arriving]
        _arrive(play, warrior, arrival_hexes(field, warrior)[0])
    else:
        for warrior in field.undecided(seat):
            if field.phase is Phase.ALIENS:
                _choose_alien(play, warrior, Species.WAHN)
            else:
                _set_shield(play, seat, act.SetShield(warrior=warrior.name, amount=0))


def time_out_in_words(field: Battlefield) -> str:
    if field.arriving:
        return f"placed {field.arriving} for you"
    if field.up is None:
        return "chose the Wahn for you" if field.phase is Phase.ALIENS else "set your shield to 0"
    match _safe_action(field, field.up):
        case act.Move(hex=spot):
            return f"moved {field.up.name} out of harm, to {spot}"
        case act.UnloadDart():
            return f"unloaded {field.up.name}'s dart"
    return f"had {field.up.name} wait"


def _safe_action(field: Battlefield, warrior: Warrior) -> act.ImpulseAction:
    if warrior.readied is Readied.DART:
        return act.UnloadDart()
    ways_out = moves(field, warrior) if field.ground.harms(warrior.hex) else []
    return ways_out[0] if ways_out else act.Wait()
