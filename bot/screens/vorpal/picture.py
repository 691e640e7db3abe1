"""A run as the value that its picture is drawn from."""

from collections.abc import Sequence
from functools import lru_cache

from bot.pictures import themes
from bot.pictures.shapes import emoji_code
from bot.pictures.vorpal.cards import Face, Wounds
from bot.pictures.vorpal.table import Hero, Roll, Step, Tabletop, Track
from bot.screens.screen import Picture
from bot.screens.text import joined
from bot.screens.vorpal import labels
from bot.screens.vorpal.decisions import Decision
from bot.screens.vorpal.labels import VorpalScene
from bot.screens.vorpal.narration import foes, last_press, worth
from engine.vorpal import events as ev
from engine.vorpal.cards import Card, Equipment, Monster
from engine.vorpal.combat import Blow, Matchup, fight_state
from engine.vorpal.effects import Slot, StrikesFirst
from engine.vorpal.state import DEFEATS_TO_LOSE, POINTS_TO_WIN, Run
from engine.vorpal.stats import MAX_HEALTH

_ICONS = {"Monster": "🐲", "Weapon": "🗡️", "Armor": "🛡️", "Relic": "🔮", "Dungeon Exit": "🚪", "Rest Area": "🏕️"}
_COLOURS = {Slot.WEAPON: themes.ORANGE, Slot.ARMOR: themes.SKY, Slot.RELIC: themes.VIOLET}
_BLOWS = {Blow.MISS: "MISS", Blow.HIT: "HIT", Blow.CRITICAL: "CRIT!"}
_SLOTS = tuple(Slot)
_SCORED = {"slew": "Slain", "equipped": "Equipped", "discarded": "Scored"}
_PASSED = {"ran-away": "Fled", "deadlocked": "Fled", "passed-exit": "Passed", "broke": "Broken"}


@lru_cache(maxsize=512)
def face(card: Card) -> Face:
    """A pack's card with no emoji for an icon gets that of its kind."""
    kind = labels.kind(card)
    icon = card.icon if emoji_code(card.icon) else _ICONS[kind]
    if isinstance(card, Monster):
        names = [labels.ability_name(effect) for effect in card.abilities]
        if len(names) > 2:
            names[1:] = [f"{len(names) - 1} more"]
        return Face(kind, card.name, icon, themes.RED, joined(*names), card.points, card.health, card.defense)
    if isinstance(card, Equipment):
        colour = themes.GOLD if card.points >= POINTS_TO_WIN else _COLOURS[card.slot]
        return Face(kind, card.name, icon, colour, labels.benefits(card), card.points)
    return Face(kind, card.name, icon, themes.GREEN, f"Leave with {POINTS_TO_WIN} Quest Points to win")


def gear_icons(run: Run) -> tuple[str, ...]:
    return tuple(face(run.deck.cards[run.gear[slot]]).icon if slot in run.gear else "" for slot in _SLOTS)


def monster_fight(run: Run, monster: Monster) -> str:
    """What it rolls now, which a Temper raises."""
    return str(Matchup(monster, run.stats, None).monster_fight(fight_state(run)))


def table_picture(scene: VorpalScene, card: Card, asked: Decision) -> Picture:
    run, stats, events = scene.view, scene.view.stats, last_press(scene)
    is_whole = scene.fresh == len(events)
    hero = Hero(
        Track(run.health, MAX_HEALTH, _health_gained(events) if is_whole else 0),
        Track(run.points, POINTS_TO_WIN, _points_gained(run, events)),
        Track(run.escapes_left, DEFEATS_TO_LOSE - 1),
        gear_icons(run),
        str(stats.fight),
        stats.defense,
        run.cards_left,
    )
    wounds, shown = None, face(card)
    about = f"{shown.kind}: {shown.name}. {shown.note}"
    if isinstance(card, Monster):
        lost = _damage_dealt(events) if run.rounds and is_whole else 0
        wounds = Wounds(run.monster_health, lost, monster_fight(run, card))
        about = (
            f"Monster: {shown.name}, Health {wounds.health} of {card.health}, Fight {wounds.fight}, "
            f"Defense {card.defense}, {card.points} points"
        )
    alt_text = (
        f"{about}. You have Health {run.health} of {MAX_HEALTH}, {hero.points.value} of {POINTS_TO_WIN} "
        f"Quest Points, Fight {hero.fight} and Defense {hero.defense}. Runs left: {hero.escapes.value}. "
        f"Cards left: {hero.cards_left}."
    )
    steps = tuple(filter(None, (_step(run, event) for event in events)))
    rolls, is_ambush = _last_rolls(run, events), False
    if rolls and isinstance(card, Monster) and not run.rounds and card.ability(StrikesFirst) is not None:
        rolls, is_ambush = rolls[-1:], True
    return Picture(Tabletop(shown, wounds, hero, asked.outlook, rolls, steps, is_ambush), alt_text)


def _health_gained(events: Sequence[ev.Event]) -> int:
    healed = sum(event.healed for event in events if event.type == "slew" or event.type == "rested")
    return healed - sum(
        event.damage for event in events if event.type == "struck" or event.type == "exploded"
    )


def _points_gained(run: Run, events: Sequence[ev.Event]) -> int:
    return sum(
        worth(run.deck.cards[event.card])
        for event in events
        if event.type == "slew" or event.type == "equipped" or event.type == "discarded"
    )


def _damage_dealt(events: Sequence[ev.Event]) -> int:
    dealt = sum(event.damage for event in events if event.type == "attacked")
    return max(0, dealt - sum(e.regained for e in events if e.type == "attacked" or e.type == "struck"))


def _last_rolls(run: Run, events: Sequence[ev.Event]) -> tuple[Roll, ...]:
    """Each side's last, in the order in which they fell."""
    latest = {event.type: place for place, event in enumerate(events)}
    places = sorted(latest[kind] for kind in ("attacked", "struck") if kind in latest)
    rolls, faced = [], foes(run, events)
    for place in places:
        event = events[place]
        if event.type == "attacked":
            icon, result = "", _BLOWS[event.blow]
        else:
            assert event.type == "struck"
            icon, result = face(run.deck.cards[faced[place]]).icon, "HIT" if event.damage else "MISS"
        rolls.append(Roll(icon, event.dice, sum(event.dice) + event.bonus, result, event.damage > 0))
    return tuple(rolls)


def _step(run: Run, event: ev.Event) -> Step | None:
    if event.type == "slew" or event.type == "equipped" or event.type == "discarded":
        card = run.deck.cards[event.card]
        return Step(face(card).icon, _SCORED[event.type], f"+{worth(card)}", themes.GOLD)
    if event.type == "rested":
        gain = f"+{event.healed} HP" if event.healed else ""
        return Step(face(run.deck.cards[event.card]).icon, "Rested", gain, themes.GREEN)
    if (
        event.type == "ran-away"
        or event.type == "deadlocked"
        or event.type == "passed-exit"
        or event.type == "broke"
    ):
        return Step(face(run.deck.cards[event.card]).icon, _PASSED[event.type], "", themes.VORPAL.muted)
    return None
