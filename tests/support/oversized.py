"""The costliest LANCER content that is accepted, and the most crowded field."""

from engine.core.dice import SeededDice
from engine.core.frozen import replace
from engine.lancer.abilities.effect_steps import _deploy
from engine.lancer.abilities.facts import Facts, Source
from engine.lancer.abilities.scope import Scope
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.enemies import Template
from engine.lancer.play import Play
from engine.lancer.rules import deployment, space
from engine.lancer.rules.game_master import MOST_ENEMIES
from engine.lancer.state import MOST_UNITS
from engine.lancer.units import Active
from engine.lancer.vocabulary import Side
from tests.support.compcon import (
    CLASS,
    FEATURES,
    FRAME,
    WEAPON,
    encoded,
    lcp_file,
    mount,
    saved_mech,
    saved_pilot,
)

PROSE = "Some rules text. " * 18


def _gun(number, shape):
    """No two neighbours have the same size of area, so that little can be shared between them."""
    area = [{"type": shape, "val": 30 - number % 25}] if shape else []
    return {
        "id": f"w{number}",
        "name": f"Gun {number}",
        "tags": [{"id": "tg_arcing"}, {"id": "tg_knockback", "val": 30}],
        "range": [{"type": "Range", "val": 50}, {"type": "Threat", "val": 30}, *area],
        "damage": [{"type": "Kinetic", "val": 1}],
    }


def pilot_file(shape="Blast", *, size=2, weapons=60, systems=12):
    """The weapons share one mount, and each system has eight Invade options."""
    guns = [{"id": f"w{n}", "data": WEAPON | _gun(n, shape) | {"mount": "Auxiliary"}} for n in range(weapons)]
    invades = [{"name": f"Option {n}", "activation": "Invade"} for n in range(8)]
    hacks = [{"id": f"s{n}", "data": {"name": f"Deck {n}", "actions": invades}} for n in range(systems)]
    stats = FRAME["stats"] | {"size": size, "speed": 30, "sensor_range": 99, "hp": 999}
    frame = FRAME | {"id": "mf_x", "stats": stats}
    return encoded(saved_pilot(saved_mech("mf_x", mount(*guns), systems=hacks, fields={"frameData": frame})))


def pack_file(shape="Cone", *, size=2, classes=150, features=1500):
    """Each class has 40 weapons of its own choosing and 40 optional ones."""
    guns = [FEATURES[0] | _gun(n, shape) | {"effect": PROSE} for n in range(features)]
    stats = CLASS["stats"] | {"size": size, "speed": 30, "activations": 1, "hp": 99, "sensor_range": 99}

    def kind(number):
        ids = [f"w{(10 * number + n) % features}" for n in range(80)]
        loadout = {"base_features": ids[:40], "optional_features": ids[40:]}
        return CLASS | {"id": f"c{number}", "name": f"Class {number}", "stats": stats} | loadout

    return lcp_file(npc_classes=[kind(n) for n in range(classes)], npc_features=guns, npc_templates=None)


def crowded(state):
    """With as many enemies as a game master can add, all scanned, and then turrets up to the limit."""
    play = Play(state, SeededDice("crowd"))
    field, kind = play.field, play.field.fight.roster[0]
    spots = play.dice.shuffled(sorted(play.terrain.open), "spots")
    while len(field.characters(Side.ENEMY)) < MOST_ENEMIES:
        enemy = deployment.recruit(play, kind, Template.REGULAR)
        enemy.hex = next(iter(space.places(field, enemy, spots)), None)
        if enemy.hex is None:
            del field.units[enemy.id], play.loadouts[enemy.id]
            break
    for enemy in field.characters(Side.ENEMY):
        play.loadouts[enemy.id] = tuple(replace(gear, known=True) for gear in play.loadouts[enemy.id])
    key, turret = "ms_turret_drones", armoury().items["ms_turret_drones"]
    field.content = field.content.model_copy(update={"items": field.content.items | {key: turret}})
    mech = field.mechs()[0]
    room = [spot for spot in spots if spot in space.free_hexes(field) and spot.distance(mech.at) > 3]
    scope = Scope(play, Source(mech.id, key, turret.name, 0, None, mech.id), Facts(mech.id))
    active = Active(id=0, item=key, name="Turret", source=mech.id)
    for spot in room[: MOST_UNITS - len(field.units)]:
        _deploy(play, scope, active, turret.effects["Turret"].body, spot)
    return play.step().state
