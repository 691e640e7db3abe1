"""Conditions and Hazards: when they are rolled, and what their rows do."""

from engine.warp_lancer import battle_events as ev
from engine.warp_lancer.cards import Effect, Role, Track
from engine.warp_lancer.cargo import pay
from engine.warp_lancer.encounters import TroubleRow, row_for
from engine.warp_lancer.enemies import add_trouble, check_destroyed, damage_enemy
from engine.warp_lancer.events import Cause
from engine.warp_lancer.load_out import effects, system_for
from engine.warp_lancer.play import Play
from engine.warp_lancer.state import InPlay, View


def trouble_result(view: View, roll: int) -> int:
    return min(6, roll + effects(view)[Effect.DAMAGE_CONTROL])


def roll_troubles(play: Play, at_start: bool) -> None:
    """Conditions, then Hazards, oldest first. A card that arrives meanwhile waits for the next turn."""
    cards, battle = play.run.cards, play.run.fight
    for held in sorted(battle.troubles, key=lambda held: held.card in cards.hazards):
        if cards.trouble(held.card).at_start == at_start and held in battle.troubles and battle.targets():
            row = _roll(play, held, last=False)
            _harm_ship(play, row)
            _change_battle(play, held, row)


def last_rolls(play: Play) -> None:
    """Each Condition that lingers is rolled once more. Only its losses count, as the battle is over."""
    for held in play.run.fight.troubles:
        if play.run.cards.trouble(held.card).lingers:
            pay(play, Cause.TROUBLE, _roll(play, held, last=True).lose)


def _roll(play: Play, held: InPlay, last: bool) -> TroubleRow:
    card, roll = play.run.cards.trouble(held.card), play.dice.roll()
    result = trouble_result(play.run, roll)
    row = row_for(card.rows, result)
    play.tell(ev.TroubleRolled(card=card.name, roll=roll, result=result, row=row, last=last))
    return row


def _harm_ship(play: Play, row: TroubleRow) -> None:
    battle = play.run.fight
    if row.lose:
        pay(play, Cause.TROUBLE, row.lose)
    if row.lose.get(Track.HULL):
        battle.note_harm()
    if drained := min(row.drain, battle.shield):
        battle.shield -= drained
        play.tell(ev.ShieldDrained(amount=drained, shield=battle.shield))
    if row.knock_out:
        _knock_out(play, row.knock_out)


def _knock_out(play: Play, role: Role) -> None:
    """The system's Crystals wait in the reserve until they can next be reassigned."""
    run = play.run
    key = system_for(run, role)
    if key and run.power[key]:
        play.tell(ev.KnockedOut(card=run.cards.loot[key].name, crystals=run.power[key]))
        run.power = run.power | {key: 0}


def _change_battle(play: Play, held: InPlay, row: TroubleRow) -> None:
    battle = play.run.fight
    if row.clears:
        place = battle.troubles.index(held)
        battle.troubles = battle.troubles[:place] + battle.troubles[place + 1 :]
    if row.starts:
        add_trouble(play, row.starts)
    for index in battle.targets():
        enemy = battle.enemies[index]
        if held.source in (None, index):
            enemy.cloak += row.cloak
        if row.strikes:
            damage_enemy(play, index, row.strikes)
            play.tell(ev.EnemyStruck(enemy=enemy.name, damage=row.strikes, hull=enemy.hull))
            check_destroyed(play, index)
