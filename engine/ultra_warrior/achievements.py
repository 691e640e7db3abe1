"""The fights worth telling of. A win that the other side resigned proves none of them."""

from engine.core.achievements import Achievement, Finish
from engine.ultra_warrior.state import Ending, LastShot, Sheet, State, Status, Warrior

_LONG_RANGE = 10


def _won_the_fight(finish: Finish) -> bool:
    return finish.won_a_contest and finish.ending != Ending.FORFEIT


def _defeated_the_enemy(finish: Finish) -> bool:
    return finish.won_a_contest and finish.ending in (Ending.ELIMINATION, Ending.SUIT_DESTROYED)


def _standing(state: State, seat: int) -> list[Warrior]:
    """On the map, or off it with the Energizer."""
    unbeaten = (Status.ACTIVE, Status.ESCAPED)
    return [warrior for warrior in state.field.commanded_by(seat) if warrior.status in unbeaten]


def _sheets(state: State, seat: int) -> list[Sheet]:
    return [state.sheets[warrior.name] for warrior in _standing(state, seat)]


def _enemies(state: State, seat: int) -> list[Warrior]:
    side = state.field.commanded_by(seat)[0].side
    return [warrior for warrior in state.field.warriors.values() if warrior.side != side]


def _is_unscathed(state: State, seat: int) -> bool:
    sheets = [state.sheets[warrior.name] for warrior in state.field.commanded_by(seat)]
    return all(sheet.suit.now == sheet.suit.first and sheet.life.now for sheet in sheets)


def _winning_shots(state: State, seat: int) -> list[tuple[LastShot, Sheet]]:
    """The hit that ended the fight, with the sheet of each of the seat's warriors in the hex that it left."""
    shot = state.field.last_shot
    if not (shot and shot.final and any(enemy.hex == shot.target for enemy in _enemies(state, seat))):
        return []
    return [(shot, state.sheets[own.name]) for own in _standing(state, seat) if own.hex == shot.origin]


def _ended_it_from_afar(state: State, seat: int) -> bool:
    return any(shot.origin.distance(shot.target) >= _LONG_RANGE for shot, _ in _winning_shots(state, seat))


def _ended_it_with_the_last_energy(state: State, seat: int) -> bool:
    """A shield could use up any spare energy at no risk, so a turn with one proves nothing."""
    return any(
        state.field.chart.lines[shot.weapon].energy
        and not sheet.energy.now
        and not any(note.shield for note in sheet.turns[-1:])
        for shot, sheet in _winning_shots(state, seat)
    )


def _outlived_a_partner(state: State, seat: int) -> bool:
    sides = {warrior.side for warrior in _standing(state, seat)}
    fallen = (Status.KILLED, Status.DROWNED)
    return any(other.side in sides and other.status in fallen for other in state.field.warriors.values())


ACHIEVEMENTS = (
    Achievement("hard", "🦾", "Outthought", "Beat the hard computer.", lambda finish: finish.beat("hard")),
    Achievement(
        "unscathed",
        "🛡️",
        "Not a Scratch",
        "Defeat the enemy with your suit untouched.",
        _defeated_the_enemy,
        _is_unscathed,
    ),
    Achievement(
        "no-suit",
        "🩲",
        "Who Needs a Suit?",
        "Win on your feet with your suit destroyed.",
        _won_the_fight,
        lambda state, seat: any(not sheet.suit.now for sheet in _sheets(state, seat)),
    ),
    Achievement(
        "no-energy",
        "🔋",
        "The Last Drop",
        "End a fight with the shot that takes your last energy, in a turn with no shield.",
        _defeated_the_enemy,
        _ended_it_with_the_last_energy,
    ),
    Achievement(
        "drowned",
        "🧊",
        "Thin Ice",
        "Win a fight in which an enemy drowns.",
        _won_the_fight,
        lambda state, seat: any(enemy.status is Status.DROWNED for enemy in _enemies(state, seat)),
    ),
    Achievement(
        "long-shot",
        "🎯",
        "Long Shot",
        f"End a fight with a hit from {_LONG_RANGE} hexes or more.",
        _defeated_the_enemy,
        _ended_it_from_afar,
    ),
    Achievement(
        "avenger",
        "🕯️",
        "For the Fallen",
        "Win two against two after your partner has died.",
        _won_the_fight,
        _outlived_a_partner,
    ),
    Achievement(
        "energizer",
        "💎",
        "Clean Getaway",
        "Carry the Energizer off the map.",
        lambda finish: finish.won_a_contest and finish.ending == Ending.ESCAPED,
    ),
    Achievement(
        "tower",
        "🗼",
        "Tower Toppler",
        "Win Scenario 6.",
        lambda finish: finish.won and finish.ladder == "tower",
    ),
)
