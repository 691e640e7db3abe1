"""The official supplements, whose frames and gear are built in beside the core book's."""

from functools import cache
from typing import Any

from engine.core.content import read_toml
from engine.lancer.content.parts import Catalogue, automate, core

TITLES = {
    "long_rim": "The Long Rim",
    "wallflower": "No Room for a Wallflower",
    "ktb": "The Karrakin Trade Baronies",
    "osr": "Operation Solstice Rain",
    "dustgrave": "Dustgrave",
    "ows": "Operation Winter Scar",
    "sotw": "Shadow of the Wolf",
    "ssmr": "Siren's Song, A Mountain's Remorse",
}
"""By the name of each one's files."""


@cache
def supplement(name: str) -> Catalogue:
    listed = read_toml("lancer", f"supplements/{name}.toml")
    automate(listed, name)
    return Catalogue.model_validate(listed)


@cache
def official() -> Catalogue:
    """The built-in catalogue: the core book, and then each supplement."""
    shelves = core(), *map(supplement, TITLES)
    kinds: dict[str, Any] = {
        kind: {key: entry for book in shelves for key, entry in getattr(book, kind).items()}
        for kind in Catalogue.model_fields
    }
    return Catalogue(**kinds)


@cache
def books() -> dict[str, str]:
    """By id, the supplement that each frame, talent and part is from. The core book's are not listed."""
    return {
        key: name
        for name in TITLES
        for book in [supplement(name)]
        for key in (*book.frames, *book.talents, *book.by_id())
    }


def title_of(key: str) -> str:
    """Of the supplement that has that id, or nothing."""
    return TITLES.get(books().get(key, ""), "")
