"""Names and short descriptions that several screens share."""

from bot.screens.contract import Scene
from bot.screens.text import counted, listed
from engine.core.hexes import Direction
from engine.ultra_warrior.charts import WEAPONS, Species, Terrain, Weapon
from engine.ultra_warrior.events import Event
from engine.ultra_warrior.orders.order import ATTACK, has_objective
from engine.ultra_warrior.state import Battlefield, Ending, Readied, Status, View, Warrior
from engine.ultra_warrior.victory import LAST_TURN, QUIET_TURNS

UwScene = Scene[View, Event]

TITLE = "Ultra-Warrior"
COLOUR = 0xE8A13C

DIRECTIONS = {
    Direction.NW: ("north-west", "↖️"),
    Direction.N: ("north", "⬆️"),
    Direction.NE: ("north-east", "↗️"),
    Direction.SW: ("south-west", "↙️"),
    Direction.S: ("south", "⬇️"),
    Direction.SE: ("south-east", "↘️"),
}
WEAPON_EMOJI = {
    Weapon.FROST: "❄️",
    Weapon.HEAT: "🔥",
    Weapon.ELECTRON: "⚡",
    Weapon.DISK: "💿",
    Weapon.DART: "🎯",
    Weapon.DISRUPTOR: "💥",
}
TERRAIN_EMOJI = {Terrain.FOREST: "🌲", Terrain.FIRE: "🔥", Terrain.LAVA: "🌋", Terrain.WATER: "🌊"}
ALIEN_GIFTS = {
    Species.VELTHRON: "shoots as if 3 hexes closer",
    Species.MOPHEK: "8 impulses a turn, not 6",
    Species.JAJOZ: "teleports up to 5 hexes in 2 impulses",
    Species.WAHN: "25 extra energy",
    Species.CEPTEL: "12 Life Levels: useless here, as losing the suit loses the game",
}
READIED = {
    Readied.SMOKE: "making Smoke",
    Readied.BARRIER: "raising a Barrier",
    Readied.TELEPORT: "about to teleport",
    Readied.DART: "dart loaded",
}
FATES = {
    Status.RESERVE: "in reserve",
    Status.KILLED: "killed",
    Status.DROWNED: "drowned",
    Status.WITHDRAWN: "withdrawn",
    Status.ESCAPED: "escaped with the Energizer",
}
ANY_HEX = "Fire at…"
DART_WARNING = "Next impulse you can only fire or unload it, so you cannot dodge Lava or Water."

_ENDINGS = {
    Ending.FORFEIT: "the other side gave up",
    Ending.GOAL_REACHED: "the goal is reached",
    Ending.ESCAPED: "the Energizer is off the map",
    Ending.EXHAUSTED: "nobody has anything left to fight with",
    Ending.STALEMATE: f"nothing was hit for {QUIET_TURNS} turns",
    Ending.TURN_LIMIT: f"turn {LAST_TURN} is over",
}
_TOWER_ENDINGS = {Ending.ELIMINATION: "nobody is left to face it", Ending.FORFEIT: "its challenger gave up"}


def price(weapon: Weapon) -> str:
    line = WEAPONS[weapon]
    effect = f"{line.damage} damage" if line.damage else "breaks a Barrier"
    return f"{effect}{', ignores shields' if weapon is Weapon.DISK else ''}, {line.energy} energy"


def hexes(distance: int) -> str:
    return counted(distance, "hex", "hexes")


def species_of(warrior: Warrior) -> str:
    """To follow his name."""
    return "" if warrior.species is Species.HUMAN else f" the {warrior.species.title()}"


def fate(field: Battlefield, warrior: Warrior) -> str:
    """Why he is not on the map."""
    if warrior.name == field.arriving:
        return "arrives now"
    if warrior.status is Status.RESERVE:
        return f"arrives if {field.scenario.force(warrior.name).replaces} falls"
    return FATES[warrior.status]


def usual(field: Battlefield, warrior: Warrior) -> str:
    """What the order does that a warrior with none is given."""
    return (
        "goes for the objective" if has_objective(field, warrior) else f"closes to {ATTACK.range} and fires"
    )


def commander(scene: UwScene, seat: int) -> str:
    """A player, with the warriors that are theirs."""
    own = [warrior.name + species_of(warrior) for warrior in scene.view.field.commanded_by(seat)]
    return f"{scene.names[seat]} ({listed(own)})"


def verdict(scene: UwScene) -> str:
    field = scene.view.field
    if field.result is None:
        return "🤝 **A draw**: the players agreed to it." if scene.drawn else "The game was called off."
    ending, winners = field.result.ending, _winning_seats(field)
    if ending is Ending.FORFEIT and scene.timed_out.issuperset(field.forfeited):
        who = listed([commander(scene, seat) for seat in winners])
        won = f"🏆 **{who} {'wins' if len(winners) == 1 else 'win'}**" if winners else "**The game is over**"
        return f"{won}: {listed([scene.names[seat] for seat in sorted(field.forfeited)])} ran out of time."
    if winners:
        who = listed([commander(scene, seat) for seat in winners])
        return f"🏆 **{who} {'wins' if len(winners) == 1 else 'win'}**: {_reason(field, ending)}."
    if field.scenario.tower:
        return f"**The tower wins**: {_TOWER_ENDINGS.get(ending) or _reason(field, ending)}."
    return f"🤝 **A draw**: {_reason(field, ending)}."


def _reason(field: Battlefield, ending: Ending) -> str:
    winner = field.result.winner if field.result else None
    beaten = [w for w in field.warriors.values() if w.side != winner and w.status is not Status.RESERVE]
    if ending in (Ending.ELIMINATION, Ending.SUIT_DESTROYED):
        reasons = [f"{warrior.name}'s EC Suit is destroyed" for warrior in beaten if warrior.active]
        for status, words in FATES.items():
            if names := [warrior.name for warrior in beaten if warrior.status is status]:
                reasons.append(f"{listed(names)} {'are' if names[1:] else 'is'} {words}")
        return listed(reasons)
    if ending is Ending.OUT_OF_TIME:
        return f"turn {field.turn} ended{' with the goal not reached' if field.scenario.goal else ''}"
    return _ENDINGS[ending]


def _winning_seats(field: Battlefield) -> list[int]:
    side = field.result.winner if field.result else None
    return sorted({w.seat for w in field.warriors.values() if w.side == side} - set(field.forfeited))
