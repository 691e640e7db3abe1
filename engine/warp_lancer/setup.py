"""Setup, steps 1 to 7."""

from engine.core.contract import Step
from engine.core.dice import Dice
from engine.warp_lancer.card_set import CardSet, Length
from engine.warp_lancer.cards import Augment, Track
from engine.warp_lancer.cargo import add
from engine.warp_lancer.events import Event, Launched
from engine.warp_lancer.play import Play
from engine.warp_lancer.state import Decks, Layout, Orders, Run, State
from engine.warp_lancer.voyage import announce_sector


def set_up(cards: CardSet, length: Length, ship_id: str, pilot_id: str, dice: Dice) -> Step[State, Event]:
    ship, pilot = cards.ships[ship_id], cards.pilot(pilot_id)
    # Loot is shuffled last: its size depends on the ship, which must not change what lies ahead.
    quadrant = dice.shuffled(list(cards.quadrants))[0]
    beacons = tuple(dice.shuffled(list(cards.beacons)))
    decks = Decks(
        beacons=beacons, loot=tuple(dice.shuffled([key for key in cards.loot if key not in ship.load_out]))
    )
    power = {key: n for key, n in ship.load_out.items() if not isinstance(cards.loot[key], Augment)}
    run = Run(
        cards=cards,
        length=length,
        ship=ship_id,
        pilot=pilot_id,
        quadrant=quadrant,
        route=(cards.quadrants[quadrant].start,),
        tracks=dict.fromkeys(Track, 0) | {Track.HULL: ship.frame.hull},
        installed=tuple(ship.load_out),
        power=power,
        layouts={Layout.OPENING: power},
        orders=Orders(hull_alarm=ship.frame.hull // 4),
    )
    add(run, ship.cargo)
    add(run, pilot.bonus)
    play = Play(State(run=run, decks=decks), dice)
    play.tell(
        Launched(ship=ship.name, pilot=pilot.name, quadrant=cards.quadrants[quadrant].name, length=length)
    )
    announce_sector(play)
    return play.step()
