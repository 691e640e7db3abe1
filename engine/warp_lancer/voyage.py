"""The voyage: Beacons, events, the end of a sector, and the way to the Final Battle."""

from collections.abc import Mapping

from engine.warp_lancer import events as ev
from engine.warp_lancer.battle import set_up_battle
from engine.warp_lancer.cards import FACES, Effect, Track
from engine.warp_lancer.cargo import can_pay, gain, pay, settle
from engine.warp_lancer.encounters import EnemyCard, EventCard, EventRow, Raider, StoreCard, StoreRow, row_for
from engine.warp_lancer.enemies import can_bribe, enemy_card, enemy_here, prime_faces
from engine.warp_lancer.load_out import convertible, effects, upkeep_has_a_decision
from engine.warp_lancer.play import Play
from engine.warp_lancer.state import ENCOUNTERS, Layout, Phase, UpkeepPolicy, View
from engine.warp_lancer.stores import open_store
from engine.warp_lancer.upkeep import use_layout

HEADQUARTERS_MISSILES = 10


def travel_on(play: Play) -> None:
    """Gameplay 4 to 6: the next Beacon, the next sector or the Final Battle."""
    run = play.run
    if run.final:
        set_up_battle(play, prime_faces(run))
    elif run.encounter < ENCOUNTERS:
        _draw_beacons(play)
    elif not run.warps and not run.stranded:
        run.stranded = True
        _intercept(play, Raider.PIRATE)
    elif run.sector.number == run.last_sector:
        _reach_headquarters(play)
    elif len(run.sector.links) == 1:
        jump(play, run.sector.links[0])
    else:
        run.phase = Phase.SECTOR


def _draw_beacons(play: Play) -> None:
    """Gameplay 1."""
    run, decks = play.run, play.decks
    direct, decks.distant, decks.beacons = decks.beacons[0], decks.beacons[1], decks.beacons[2:]
    run.encounter += 1
    _reveal(play, direct, distant=False)
    if run.warps:
        run.phase = Phase.BEACON
    else:
        pass_distant(play)
        _resolve_beacon(play)


def _reveal(play: Play, key: str, distant: bool) -> None:
    run = play.run
    run.beacon, play.revealed = key, True
    play.tell(ev.BeaconRevealed(card=run.cards.beacons[key].name, encounter=run.encounter, distant=distant))


def pass_distant(play: Play) -> None:
    """The Distant Beacon is discarded unseen."""
    decks = play.decks
    if decks.distant:
        decks.beacon_discards += (decks.distant,)
        decks.distant = None


def warp(play: Play) -> None:
    distant, play.decks.distant = play.decks.distant, None
    assert distant is not None
    pay(play, ev.Cause.WARP, {Track.WARPS: 1})
    discard_beacon(play)
    _reveal(play, distant, distant=True)
    _resolve_beacon(play)


def discard_beacon(play: Play) -> None:
    run = play.run
    if run.beacon:
        play.decks.beacon_discards += (run.beacon,)
    run.beacon = run.raider = None


def _resolve_beacon(play: Play) -> None:
    """Gameplay 2. A bribe is offered before the fight, and never after it has begun."""
    if can_bribe(play.run):
        play.run.phase = Phase.HAIL
    else:
        engage(play)


def engage(play: Play) -> None:
    if card := enemy_card(play.run):
        set_up_battle(play, [enemy_here(play.run, card)], card.ambush)
    else:
        _explore(play)


def bribe(play: Play) -> None:
    """There is no reward, but the Pirate Fighter gives a stranded ship a Warp."""
    card = enemy_card(play.run)
    assert card is not None
    play.tell(ev.Bribed(enemy=card.name))
    pay(play, ev.Cause.BRIBE, {Track.SHARDS: card.bribe or 0})
    if play.run.stranded:
        gain(play, ev.Cause.BRIBE, {Track.WARPS: 1})
    begin_upkeep(play)


def _intercept(play: Play, raider: Raider) -> None:
    run = play.run
    run.raider = raider
    play.tell(ev.Intercepted(enemy=run.cards.raiders[raider].name, stranded=run.stranded))
    _resolve_beacon(play)


def explored_card(view: View) -> EventCard | StoreCard:
    assert view.beacon is not None
    card = view.cards.beacons[view.beacon]
    assert not isinstance(card, EnemyCard)
    return card


def within_reach(view: View, roll: int) -> list[int]:
    """The results that a roll may be moved to, nearest first. None is below 1 or above 6."""
    reach = effects(view)[Effect.SCAN]
    return sorted((face for face in FACES if abs(face - roll) <= reach), key=lambda face: abs(face - roll))


def explore_options(view: View, roll: int) -> dict[int, EventRow | StoreRow]:
    """Each row within reach of a roll, under the nearest result that gives it."""
    rows: tuple[EventRow | StoreRow, ...] = explored_card(view).rows
    options: dict[int, EventRow | StoreRow] = {}
    for result in within_reach(view, roll):
        row = row_for(rows, result)
        if all(row is not other for other in options.values()):
            options[result] = row
    return dict(sorted(options.items()))


def _explore(play: Play) -> None:
    run = play.run
    run.roll = play.dice.roll()
    play.tell(ev.Explored(card=explored_card(run).name, roll=run.roll))
    if result := obvious_result(explore_options(run, run.roll)):
        settle_explore(play, result)
    else:
        run.phase = Phase.EXPLORE


def obvious_result(options: Mapping[int, EventRow | StoreRow]) -> int | None:
    """The one that is taken without asking, if there is one."""
    rows = options.values()
    return next((face for face, row in options.items() if all(covers(row, other) for other in rows)), None)


def covers(row: EventRow | StoreRow, other: EventRow | StoreRow) -> bool:
    """Whether a row gives all that another does, so that there is nothing to ask."""
    if isinstance(row, StoreRow) and isinstance(other, StoreRow):
        return row.shelf >= other.shelf and other.bonus in (None, row.bonus)
    return row is other


def settle_explore(play: Play, result: int) -> None:
    run, card = play.run, explored_card(play.run)
    assert run.roll is not None
    roll, run.roll = run.roll, None
    if isinstance(card, StoreCard):
        play.tell(ev.ExploreSettled(card=card.name, roll=roll, result=result, text=None))
        open_store(play, card, row_for(card.rows, result))
    else:
        row = row_for(card.rows, result)
        play.tell(ev.ExploreSettled(card=card.name, roll=roll, result=result, text=row.text))
        _follow_event(play, row)


def _follow_event(play: Play, row: EventRow) -> None:
    """Events 1."""
    if row.fight:
        _intercept(play, row.fight)
    elif not row.optional:
        settle(play, ev.Cause.EVENT, row)
        begin_upkeep(play)
    elif can_pay(play.run, row.cost):
        play.run.offer, play.run.phase = row.deal(), Phase.OFFER
    else:
        play.tell(ev.Declined(affordable=False))
        begin_upkeep(play)


def answer_offer(play: Play, accepted: bool) -> None:
    offer, play.run.offer = play.run.offer, None
    assert offer is not None
    if accepted:
        settle(play, ev.Cause.EVENT, offer)
    else:
        play.tell(ev.Declined(affordable=True))
    begin_upkeep(play)


def begin_upkeep(play: Play) -> None:
    """Gameplay 3. It restores the Opening layout, and waits only if it is lit or the player asked it to."""
    run = play.run
    discard_beacon(play)
    use_layout(play, Layout.OPENING)
    run.crystals_declined = min(run.crystals_declined, convertible(run))
    if run.final or run.orders.upkeep is UpkeepPolicy.ALWAYS or upkeep_has_a_decision(run):
        run.phase = Phase.UPKEEP
    else:
        travel_on(play)


def _leave_sector(play: Play) -> None:
    """Gameplay 5. A ship that has dealt with the Pirate Fighter jumps even with no Warp."""
    pay(play, ev.Cause.JUMP, {Track.WARPS: 1})
    play.run.stranded, play.run.encounter = False, 0


def jump(play: Play, sector: str) -> None:
    decks = play.decks
    _leave_sector(play)
    decks.beacons, decks.beacon_discards = tuple(play.dice.shuffled(decks.beacon_discards)), ()
    play.run.route += (sector,)
    announce_sector(play)
    _draw_beacons(play)


def announce_sector(play: Play) -> None:
    sector = play.run.sector
    hazard = play.run.cards.hazards[sector.hazard].name if sector.hazard else None
    play.tell(ev.SectorEntered(sector=sector.name, number=sector.number, hazard=hazard))


def _reach_headquarters(play: Play) -> None:
    run = play.run
    _leave_sector(play)
    run.final = True
    play.tell(ev.HeadquartersReached())
    gain(
        play, ev.Cause.HEADQUARTERS, {Track.HULL: run.room(Track.HULL), Track.MISSILES: HEADQUARTERS_MISSILES}
    )
    begin_upkeep(play)
