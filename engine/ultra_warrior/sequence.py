"""The sequence of play (3.2): everything that happens between two decisions."""

from engine.core.contract import Seat
from engine.ultra_warrior import events as ev
from engine.ultra_warrior import tally
from engine.ultra_warrior.charts import ENERGIZER_CHARGE, IMPULSES, Terrain
from engine.ultra_warrior.combat import fire_laser
from engine.ultra_warrior.play import Play
from engine.ultra_warrior.setup import reveal_aliens
from engine.ultra_warrior.state import Battlefield, Phase, Readied, Result, Status, TurnNote, Warrior
from engine.ultra_warrior.victory import deadline, result_at_turn_end, result_now

WARNING_TURNS = 2


def proceed(play: Play) -> None:
    """Run the game on until a player must decide, or it is over."""
    field = play.field
    while field.result is None:
        if result := result_now(play):
            _end_game(play, result)
        elif reserve := _replacement_due(field):
            field.phase, field.arriving = Phase.ARRIVAL, reserve.name
            return
        elif field.phase is Phase.IMPULSES:
            if _someone_is_up(play):
                return
        elif field.pending:
            return
        elif field.phase is Phase.ALIENS:
            reveal_aliens(play)
            begin_turn(play)
        else:
            tally.open_turn(field)
            _remove_markers(play)
            _roll_initiative(play)
            field.phase = Phase.IMPULSES
            _begin_impulse(play, 0)


def _someone_is_up(play: Play) -> bool:
    """Pass on to the next warrior who can act, unless a tower or a new turn may end the game first."""
    field = play.field
    while True:
        while pending := field.pending:
            if _has_impulse(play, field.warriors[pending[0]]):
                return True
            play.tell(ev.ImpulseLost(warrior=pending[0]))
            field.pending = pending[1:]
        _end_impulse(play)
        if field.scenario.tower or field.phase is not Phase.IMPULSES:
            return False


def begin_turn(play: Play) -> None:
    """3.22. Everyone is asked for a shield, even with no energy: skipping him would give that away."""
    field = play.field
    field.turn += 1
    field.phase, field.impulse = Phase.SHIELDS, 0
    field.pending = tuple(warrior.name for warrior in field.active())
    play.tell(ev.TurnBegan(turn=field.turn))
    for warrior in field.warriors.values():
        _fix_action_points(play, warrior)
        if warrior.readied is not Readied.DART:
            warrior.readied = None
    _recharge(play)
    for sheet in play.sheets.values():
        sheet.turns = (*sheet.turns, TurnNote(field.turn, sheet.energy.now, sheet.suit.now))
    ending, last_turn = deadline(field)
    if not field.scenario.turns and last_turn - field.turn < WARNING_TURNS:
        play.tell(ev.DrawLooms(ending=ending, last_turn=last_turn))


def _fix_action_points(play: Play, warrior: Warrior) -> None:
    """4.41 and 9.8."""
    sheet, traits = play.sheets[warrior.name], warrior.traits
    sheet.action_points = (
        len(traits.impulses) - (traits.life - sheet.life.now) // traits.life_per_action_point
    )


def _recharge(play: Play) -> None:
    """9.7, for a carrier whose suit can still hold energy (4.3)."""
    name = play.field.carrier
    if name and (sheet := play.sheets[name]).suit.now:
        sheet.energy = sheet.energy.to(sheet.energy.now + ENERGIZER_CHARGE)
        play.tell(
            ev.Recharged(audience=play.field.warriors[name].seat, warrior=name, energy=ENERGIZER_CHARGE)
        )


def _remove_markers(play: Play) -> None:
    """3.23."""
    field = play.field
    if field.smoke or field.barriers or field.refills:
        barriers = tuple(barrier.hex for barrier in field.barriers)
        play.tell(ev.MarkersRemoved(smoke=field.smoke, barriers=barriers, refilled=field.refills))
    for spot in field.refills:
        field.ground = field.ground.changed(spot, Terrain.WATER)
    field.smoke, field.barriers, field.refills = (), (), ()
    if field.eventful_turn < field.turn - 1:
        field.last_shot = None


def _roll_initiative(play: Play) -> None:
    """3.25: one die per player, and tied leaders roll again."""
    leaders = sorted({warrior.seat for warrior in play.field.active()})
    rounds: list[dict[Seat, int]] = []
    while len(leaders) > 1:
        rolls = {seat: play.dice.roll() for seat in leaders}
        rounds.append(rolls)
        leaders = [seat for seat in leaders if rolls[seat] == max(rolls.values())]
    play.field.first_seat = leaders[0]
    if rounds:
        play.tell(ev.InitiativeRolled(rounds=tuple(rounds), first=leaders[0]))


def _begin_impulse(play: Play, impulse: int) -> None:
    """3.25: clockwise from the first player. Impulses 0 and 7 are a Mophek's alone (9.8)."""
    field = play.field
    acting = [warrior for warrior in field.active() if impulse in warrior.traits.impulses]
    first, seats = field.first_seat, field.seats
    acting.sort(key=lambda warrior: (warrior.seat - first) % seats)
    field.impulse, field.pending = impulse, tuple(warrior.name for warrior in acting)
    if acting:
        play.tell(ev.ImpulseBegan(impulse=impulse))


def _has_impulse(play: Play, warrior: Warrior) -> bool:
    """4.41: the wounded lose their last impulses."""
    if warrior.damage_taken and warrior.damage_taken > play.field.scenario.force(warrior.name).suit:
        play.revealed = True  # He could be wounded, so either answer tells the table something.
    return play.field.impulse in warrior.traits.impulses[: play.sheets[warrior.name].action_points]


def _end_impulse(play: Play) -> None:
    field, tower = play.field, play.field.scenario.tower
    if tower and field.tower_strength and field.impulse in tower.fires_on:
        fire_laser(play, tower.hex, field.active()[0])
        if result := result_now(play):
            _end_game(play, result)
            return
    if field.impulse <= IMPULSES:
        _begin_impulse(play, field.impulse + 1)
    else:
        _end_turn(play)


def _end_turn(play: Play) -> None:
    """4.2: whatever is left in a shield is lost."""
    for sheet in play.sheets.values():
        sheet.shield = sheet.shield.to(0)
    if result := result_at_turn_end(play.field):
        _end_game(play, result)
    else:
        begin_turn(play)


def _replacement_due(field: Battlefield) -> Warrior | None:
    """9.3. Only a goal's defenders have replacements."""
    for warrior in field.warriors.values() if field.scenario.goal else ():
        if warrior.status is Status.RESERVE:
            fallen = field.scenario.force(warrior.name).replaces
            if fallen and not field.warriors[fallen].active:
                return warrior
    return None


def _end_game(play: Play, result: Result) -> None:
    if (shot := play.field.last_shot) and shot.hit and any(event.type == "shot" for event in play.events):
        play.field.last_shot = shot.model_copy(update={"final": True})
    field = play.field
    field.phase, field.result, field.pending, field.arriving = Phase.OVER, result, (), None
    play.tell(ev.Ended(ending=result.ending, winner=result.winner))
