"""Work that every fight needs once, done as the bot starts so that no player's click has to wait for it."""

from functools import cache

from engine.core.lines import Marked
from engine.lancer.content.catalogue import armoury, bestiary, missions
from engine.lancer.content.supplements import books
from engine.lancer.options import LEVEL_OF_TIER
from engine.lancer.terrain import terrain_of


@cache
def preload() -> None:
    armoury()
    books()
    for tier in LEVEL_OF_TIER:
        bestiary(tier)
    terrains = [terrain_of(fight.board.rows) for mission in missions().values() for fight in mission.fights]
    # A line is traced once for each length and direction, and those from the corners have nearly all of them.
    largest, nothing = max(terrains, key=lambda terrain: len(terrain.hexes)), Marked(())
    for corner in largest.corners:
        for spot in largest.hexes:
            nothing.between(corner, spot)
