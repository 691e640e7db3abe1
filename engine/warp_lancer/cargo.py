"""The cargo tracks and the Loot deck."""

from engine.warp_lancer import events as ev
from engine.warp_lancer.cards import Goods, Track
from engine.warp_lancer.encounters import Deal
from engine.warp_lancer.play import Play, RunOver
from engine.warp_lancer.state import Ending, Run, View

VITAL = (Track.HULL, Track.CREW)


def can_pay(view: View, cost: Goods) -> bool:
    """An optional cost is paid in full, and may not be fatal."""
    return all(view.tracks[track] - amount >= (track in VITAL) for track, amount in cost.items())


def add(run: Run, goods: Goods) -> Goods:
    """Returns what the tracks had room for."""
    added = {track: fits for track, amount in goods.items() if (fits := min(amount, run.room(track)))}
    run.tracks = run.tracks | {track: run.tracks[track] + amount for track, amount in added.items()}
    return added


def remove(run: Run, goods: Goods) -> Goods:
    """Returns what there was to take."""
    taken = {track: had for track, amount in goods.items() if (had := min(amount, run.tracks[track]))}
    run.tracks = run.tracks | {track: run.tracks[track] - amount for track, amount in taken.items()}
    return taken


def check_survival(run: Run) -> None:
    if not run.hull:
        raise RunOver(Ending.HULL)
    if not run.crew:
        raise RunOver(Ending.CREW)


def pay(play: Play, cause: ev.Cause, cost: Goods) -> None:
    if taken := remove(play.run, cost):
        play.tell(ev.Paid(cause=cause, goods=taken))
        check_survival(play.run)


def gain(play: Play, cause: ev.Cause, goods: Goods, loot: int = 0) -> None:
    run = play.run
    added, drawn = add(run, goods), draw_loot(play, loot)
    excess = {track: over for track, amount in goods.items() if (over := amount - added.get(track, 0))}
    stow(run, drawn)
    run.new_crystals |= Track.CRYSTALS in added
    if added or excess or drawn:
        play.tell(ev.Gained(cause=cause, goods=added, excess=excess, loot=names(run, drawn)))


def settle(play: Play, cause: ev.Cause, deal: Deal) -> None:
    pay(play, cause, deal.cost)
    gain(play, cause, deal.reward, deal.loot)


def stow(run: Run, loot: tuple[str, ...]) -> None:
    run.hold += loot
    run.new_loot += loot


def draw_loot(play: Play, count: int) -> tuple[str, ...]:
    """An empty deck is rebuilt from the discards. With none of those either, fewer cards are drawn."""
    decks = play.decks
    if count > len(decks.loot):
        decks.loot += tuple(play.dice.shuffled(decks.loot_discards))
        decks.loot_discards = ()
    drawn, decks.loot = decks.loot[:count], decks.loot[count:]
    play.revealed |= bool(drawn)
    return drawn


def names(view: View, loot: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(view.cards.loot[key].name for key in loot)
