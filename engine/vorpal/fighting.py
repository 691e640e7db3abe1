"""Meeting a monster, fighting a round, and running away."""

from engine.core.contract import IllegalAction
from engine.vorpal import effects as fx
from engine.vorpal import events as ev
from engine.vorpal.cards import Monster
from engine.vorpal.combat import Matchup, fight_state
from engine.vorpal.play import Play
from engine.vorpal.state import DEFEATS_TO_LOSE, Ending


def meet(play: Play, monster: Monster) -> None:
    run = play.run
    run.monster_health, run.rounds, run.health_before_fight = monster.health, 0, run.health
    if monster.ability(fx.StrikesFirst):
        _monster_turn(play, Matchup.of(run, monster))


def fight_round(play: Play, monster: Monster) -> None:
    """The hero attacks first. If both die, his death is checked first."""
    run, matchup = play.run, Matchup.of(play.run, monster)
    run.rounds += 1
    _attack(play, matchup)
    if run.health == 0:
        play.end(Ending.SLAIN)
    elif run.monster_health == 0:
        _slay(play, monster)
    else:
        _monster_turn(play, matchup)
        if run.ending is None and matchup.rounds_left(fight_state(run)) == 0:
            play.end(Ending.DOOMED)
        elif run.ending is None and run.rounds == run.longest_fight:
            _give_up(play, ev.Deadlocked(card=play.take_face_up(), rounds=run.rounds))


def run_away(play: Play, monster: Monster) -> None:
    """There is no parting blow, and no points."""
    if monster.ability(fx.NoEscape):
        raise IllegalAction("There is no running from this monster.")
    _give_up(play, ev.RanAway(card=play.take_face_up()))


def _give_up(play: Play, how: ev.RanAway | ev.Deadlocked) -> None:
    play.run.defeat_pile += (how.card,)
    play.tell(how)
    if len(play.run.defeat_pile) >= DEFEATS_TO_LOSE:
        play.end(Ending.ROUTED)


def _attack(play: Play, matchup: Matchup) -> None:
    run, before = play.run, fight_state(play.run)
    dice = play.dice.roll_several(matchup.whole.fight.dice)
    blow = matchup.judge(before, dice)
    after = matchup.after_attack(before, blow)
    run.health, run.monster_health = after.health, after.monster_health
    regained = max(0, after.monster_health - before.monster_health)
    bonus, damage = matchup.whole.fight.bonus, matchup.damage(before, blow)
    play.tell(
        ev.Attacked(round=run.rounds, dice=dice, bonus=bonus, blow=blow, damage=damage, regained=regained)
    )
    if (
        after.monster_health == 0
        and run.face_up is not None
        and (blast := matchup.monster.ability(fx.Explodes))
    ):
        play.tell(ev.Exploded(card=run.face_up, damage=blast.damage))


def _monster_turn(play: Play, matchup: Matchup) -> None:
    for _ in range(matchup.strikes):
        matchup = _strike(play, matchup)
        if play.run.health == 0:
            play.end(Ending.SLAIN)
            return


def _strike(play: Play, matchup: Matchup) -> Matchup:
    """Returns the matchup as it goes on, which differs once gear has broken."""
    run, before = play.run, fight_state(play.run)
    fight = matchup.monster_fight(before)
    dice = play.dice.roll_several(fight.dice)
    after = matchup.after_strike(before, sum(dice) + fight.bonus)
    run.health, run.monster_health = after.health, after.monster_health
    play.tell(
        ev.Struck(
            round=run.rounds,
            dice=dice,
            bonus=fight.bonus,
            defense=matchup.whole.defense,
            damage=matchup.strike_damage if after.health < before.health else 0,
            regained=after.monster_health - before.monster_health,
        )
    )
    if after.broken and (breaks := matchup.monster.ability(fx.BreaksGear)):
        card = run.gear.pop(breaks.slot)
        run.victory_pile += (card,)
        play.tell(ev.Broke(card=card))
        return Matchup.of(run, matchup.monster)
    return matchup


def _slay(play: Play, monster: Monster) -> None:
    run, card, meal = play.run, play.take_face_up(), monster.ability(fx.Nourishing)
    run.victory_pile += (card,)
    lost = run.health_before_fight - run.health
    healed = play.heal(run.stats.kill_healing + (meal.health if meal else 0))
    play.tell(ev.Slew(card=card, rounds=run.rounds, health_lost=lost, healed=healed))
