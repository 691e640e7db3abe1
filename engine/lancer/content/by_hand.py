"""The lasting effects that a player or a game master can apply by hand."""

from functools import cache

from engine.core.content import read_toml
from engine.lancer.content.items import Item

BY_HAND = "by hand"


@cache
def by_hand_item() -> Item:
    return Item.model_validate(read_toml("lancer", "by_hand.toml"))
