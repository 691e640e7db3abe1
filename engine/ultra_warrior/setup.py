"""Setting a scenario up (9.0)."""

from engine.core.dice import Dice, ScriptedDice
from engine.core.hexes import Hex
from engine.ultra_warrior import events as ev
from engine.ultra_warrior.charts import TRAITS, Species
from engine.ultra_warrior.play import Play
from engine.ultra_warrior.scenarios import Force, Scenario
from engine.ultra_warrior.state import Battlefield, Sheet, State, Status, Track, Warrior

_OFF_MAP = Hex(0, 0)


def lay_out(scenario: Scenario, seats: int, dice: Dice) -> State:
    seating = scenario.seating(seats)
    assert seating is not None
    placed = [(seat, scenario.force(name)) for seat, names in enumerate(seating) for name in names]
    starts = [force.start for _, force in placed]
    if scenario.starts_drawn:
        starts = dice.shuffled(starts)
    warriors = {
        force.name: Warrior(
            name=force.name,
            side=force.side,
            seat=seat,
            species=force.species,
            status=Status.ACTIVE if start else Status.RESERVE,
            hex=start or _OFF_MAP,
        )
        for (seat, force), start in zip(placed, starts, strict=True)
    }
    field = Battlefield(
        scenario=scenario,
        ground=scenario.ground,
        warriors=warriors,
        timeouts=(0,) * seats,
        tower_strength=scenario.tower.strength if scenario.tower else 0,
        energizer=scenario.energizer,
    )
    return State(field=field, sheets={force.name: _fresh_sheet(force, force.species) for _, force in placed})


def as_written(scenario: Scenario) -> Battlefield:
    """For a preview: the most players, each warrior in the hex that is listed for him."""
    in_place = scenario.model_copy(update={"starts_drawn": False})
    return lay_out(in_place, max(map(len, scenario.seatings)), ScriptedDice(())).field


def reveal_aliens(play: Play) -> None:
    """9.8, once everyone has chosen."""
    for warrior in play.field.active():
        warrior.species = play.sheets[warrior.name].alien or warrior.species
        play.sheets[warrior.name] = _fresh_sheet(play.field.scenario.force(warrior.name), warrior.species)
    play.revealed = True
    play.tell(ev.AliensRevealed(species={warrior.name: warrior.species for warrior in play.field.active()}))


def _fresh_sheet(force: Force, species: Species) -> Sheet:
    """4.5. A Wahn's reserve is one pool with the rest of his energy."""
    traits = TRAITS[species]
    return Sheet(
        energy=Track(force.energy + traits.reserve_energy), suit=Track(force.suit), life=Track(traits.life)
    )
