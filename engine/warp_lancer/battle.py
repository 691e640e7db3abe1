"""A battle, in the printed order. Each function runs on until the player must decide or it is won."""

from engine.warp_lancer import battle_events as ev
from engine.warp_lancer.cards import Attack, Effect, Track, Weapon
from engine.warp_lancer.cargo import check_survival, gain, pay, remove
from engine.warp_lancer.enemies import add_trouble, appear, check_destroyed, damage_enemy, shield_value
from engine.warp_lancer.events import Cause
from engine.warp_lancer.gunnery import Volley, beam_volley, roll_volley
from engine.warp_lancer.load_out import can_flee, effects, enemy_needs, most_dice, ready_weapons, you_need
from engine.warp_lancer.play import Play, RunOver
from engine.warp_lancer.state import Battle, Ending, Enemy, Phase
from engine.warp_lancer.troubles import last_rolls, roll_troubles

STALL_WARNING = 10
STALL_LIMIT = 30
SPOILS = {Effect.REPAIR: Track.HULL, Effect.SALVAGE: Track.SHARDS, Effect.RESTOCK: Track.MISSILES}


def set_up_battle(play: Play, enemies: list[Enemy], ambush: bool = False) -> None:
    run = play.run
    run.battle = Battle(enemies=enemies)
    run.battles += 1
    play.tell(ev.BattleBegan(ambush=ambush, final=run.final))
    if run.sector.hazard and not run.final:
        add_trouble(play, run.sector.hazard)
    for index in range(len(enemies)):
        appear(play, index)
    run.battle.conditions_gained = 0
    if ambush:
        enemy_turn(play)
    else:
        your_turn(play)


def your_turn(play: Play) -> None:
    """Your turn, 1 and 2: the enemy's shield, then Cloaking."""
    run, battle = play.run, play.run.fight
    if battle.quiet_rounds >= STALL_LIMIT:
        raise RunOver(Ending.STALLED)
    battle.round += 1
    battle.fired, battle.reassigned = (), False
    play.tell(ev.RoundBegan(round=battle.round))
    for enemy in battle.enemies:
        enemy.shield, enemy.cloak = shield_value(run, enemy), 0
    roll_troubles(play, at_start=True)
    _await_weapons(play)


def _await_weapons(play: Play) -> None:
    play.run.phase = Phase.ATTACK if ready_weapons(play.run) else Phase.REASSIGN


def fire(play: Play, key: str, target: int, dice: int | None) -> None:
    """Your turn, 3: one weapon attacks one ship. A launcher spends a Missile for each die."""
    run, battle = play.run, play.run.fight
    weapon, enemy, bonus = run.cards.loot[key], battle.enemies[target], effects(run)
    assert isinstance(weapon, Weapon)
    if weapon.attack is Attack.BEAM:
        volley = beam_volley(weapon.damage + bonus[Effect.BEAM_DAMAGE], enemy.shield)
    else:
        rolls = [play.dice.roll() for _ in range(dice or most_dice(run, weapon))]
        need = you_need(bonus, weapon.attack, enemy)
        volley = roll_volley(weapon.attack, rolls, need, weapon.damage, enemy.shield)
    if weapon.attack is Attack.LAUNCHER:
        remove(run, {Track.MISSILES: len(volley.rolls)})
    battle.fired += (key,)
    enemy.shield -= volley.shield_lost
    damage_enemy(play, target, volley.damage)
    play.tell(
        ev.Fired(
            weapon=weapon.name,
            attack=weapon.attack,
            enemy=enemy.name,
            volley=volley,
            shield=enemy.shield,
            hull=enemy.hull,
        )
    )
    check_destroyed(play, target)
    _await_weapons(play)


def end_turn(play: Play) -> None:
    """Your turn, 6 to 8: your shield is set to its powered value, then Conditions and Hazards roll."""
    battle, shield = play.run.fight, effects(play.run)[Effect.SHIELD]
    if shield != battle.shield:
        battle.shield = shield
        play.tell(ev.ShieldGenerated(shield=shield))
    roll_troubles(play, at_start=False)
    if battle.targets():
        enemy_turn(play)


def enemy_turn(play: Play) -> None:
    """Each ship in order fires its lasers, its missiles and then its beam. Then you may flee."""
    run, battle = play.run, play.run.fight
    bonus = effects(run)
    for index in battle.targets():
        enemy = battle.enemies[index]
        for attack, dice in ((Attack.LASER, enemy.line.lasers), (Attack.LAUNCHER, enemy.line.missiles)):
            if dice:
                rolls = [play.dice.roll() for _ in range(dice)]
                need = enemy_needs(bonus, attack, enemy.aim)
                _suffer(play, enemy, attack, roll_volley(attack, rolls, need, 1, battle.shield))
        if enemy.line.beam:
            _suffer(play, enemy, Attack.BEAM, beam_volley(enemy.line.beam, battle.shield))
    battle.quiet_rounds = battle.round - battle.harmed_in
    if battle.quiet_rounds == STALL_WARNING:
        play.tell(ev.StallLooms(rounds_left=STALL_LIMIT - STALL_WARNING))
    if can_flee(run):
        run.phase = Phase.RETREAT
    else:
        your_turn(play)


def _suffer(play: Play, enemy: Enemy, attack: Attack, volley: Volley) -> None:
    run, battle = play.run, play.run.fight
    battle.shield -= volley.shield_lost
    if volley.damage:
        remove(run, {Track.HULL: volley.damage})
        battle.note_harm()
    play.tell(
        ev.EnemyFired(enemy=enemy.name, attack=attack, volley=volley, shield=battle.shield, hull=run.hull)
    )
    check_survival(run)


def flee(play: Play) -> None:
    pay(play, Cause.FLEE, {Track.WARPS: 1})
    _end_battle(play, fled=True)


def win_battle(play: Play) -> None:
    """End battle, 1 and 2. Beating the bosses wins at once, before any last roll."""
    run = play.run
    if run.final:
        run.victories += 1
        raise RunOver(Ending.VICTORY)
    line = run.fight.enemies[0].line
    _end_battle(play, fled=False)
    run.victories += 1
    gain(play, Cause.REWARD, line.reward, line.loot)
    bonus = effects(run)
    gain(
        play, Cause.EFFECTS, {track: min(bonus[effect], run.room(track)) for effect, track in SPOILS.items()}
    )


def _end_battle(play: Play, fled: bool) -> None:
    play.tell(ev.BattleEnded(fled=fled))
    last_rolls(play)
    play.run.battle = None
