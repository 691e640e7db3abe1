"""Enemy ships: meeting them, and damaging them."""

from engine.warp_lancer import battle_events as ev
from engine.warp_lancer.card_set import Length
from engine.warp_lancer.cards import Effect, Track
from engine.warp_lancer.cargo import can_pay
from engine.warp_lancer.encounters import EnemyCard, Hostile, Line
from engine.warp_lancer.load_out import effects
from engine.warp_lancer.play import Play
from engine.warp_lancer.state import Battle, Enemy, InPlay, View

STRANDED_SECTOR = 3


def enemy_card(view: View) -> EnemyCard | None:
    """The ship at this Beacon, or the raider that has come instead."""
    if view.raider:
        return view.cards.raiders[view.raider]
    card = view.cards.beacons[view.beacon] if view.beacon else None
    return card if isinstance(card, EnemyCard) else None


def can_bribe(view: View) -> bool:
    card = enemy_card(view)
    return card is not None and card.bribe is not None and can_pay(view, {Track.SHARDS: card.bribe})


def enemy_here(view: View, card: EnemyCard) -> Enemy:
    """It fights by this sector's line, and adds the sector's number to its Hull."""
    number = STRANDED_SECTOR if view.stranded else view.sector.number
    return make_enemy(card, card.lines[number - 1], card.hull + number)


def as_it_would_begin(view: View, card: EnemyCard) -> View:
    """The run with this enemy's battle set up, and no die rolled."""
    enemy, troubles = enemy_here(view, card), list[InPlay]()
    brought = [InPlay(card=key, source=0) for key in (*enemy.line.conditions, *enemy.line.hazards)]
    for new in [InPlay(card=view.sector.hazard), *brought] if view.sector.hazard else brought:
        if sum(held.card == new.card for held in troubles) < view.cards.trouble(new.card).copies:
            troubles.append(new)
    return view.model_copy(update={"battle": Battle(enemies=[enemy], troubles=tuple(troubles))})


def make_enemy(card: Hostile, line: Line, hull: int) -> Enemy:
    return Enemy(
        name=card.name,
        line=line,
        to_hit=card.to_hit,
        aim=card.aim,
        full_hull=hull,
        hull=hull,
        shield=line.shield,
    )


def prime_faces(view: View) -> list[Enemy]:
    return [make_enemy(boss.prime, boss.prime.line, boss.prime.hull) for boss in view.cards.bosses]


def damage_to_bosses(view: View) -> int:
    """All the Hull that they have lost, with that of any Prime face that has turned over."""
    if not view.final or view.battle is None:
        return 0
    faces = zip(view.cards.bosses, view.battle.enemies, strict=True)
    return sum(boss.prime.hull * face.wrecked + face.full_hull - face.hull for boss, face in faces)


def shield_value(view: View, enemy: Enemy) -> int:
    return enemy.line.shield and max(0, enemy.line.shield - effects(view)[Effect.JAMMING])


def appear(play: Play, index: int) -> None:
    enemy = play.run.fight.enemies[index]
    enemy.shield = shield_value(play.run, enemy)
    play.tell(ev.EnemyAppeared(enemy=enemy.name, hull=enemy.hull, shield=enemy.shield, wrecked=enemy.wrecked))
    for key in (*enemy.line.conditions, *enemy.line.hazards):
        add_trouble(play, key, index)


def add_trouble(play: Play, key: str, source: int | None = None) -> None:
    """A Condition or Hazard stacks only as far as there are cards of it."""
    cards, battle = play.run.cards, play.run.fight
    card = cards.trouble(key)
    if sum(held.card == key for held in battle.troubles) < card.copies:
        battle.troubles += (InPlay(card=key, source=source),)
        battle.conditions_gained += key in cards.conditions
        play.tell(ev.TroubleBegan(card=card.name, hazard=key in cards.hazards))


def damage_enemy(play: Play, index: int, damage: int) -> None:
    """Damage beyond its Hull is lost."""
    battle = play.run.fight
    enemy = battle.enemies[index]
    if damage:
        enemy.hull = max(0, enemy.hull - damage)
        battle.note_harm()


def check_destroyed(play: Play, index: int) -> None:
    """A ship's Conditions go with it, unless they linger. In a full run a Prime face turns over at once."""
    run, battle = play.run, play.run.fight
    enemy = battle.enemies[index]
    if enemy.hull:
        return
    play.tell(ev.EnemyDestroyed(enemy=enemy.name))
    battle.faces_destroyed += 1
    battle.troubles = tuple(
        held
        for held in battle.troubles
        if held.source != index or held.card in run.cards.hazards or run.cards.trouble(held.card).lingers
    )
    if run.final and run.length is Length.FULL and not enemy.wrecked:
        face = run.cards.bosses[index].wrecked
        battle.enemies[index] = make_enemy(face, face.line, face.hull)
        battle.enemies[index].wrecked = True
        appear(play, index)
