"""The official supplements, whose frames and gear are built in beside the core book's."""

from functools import cache

from engine.core.content import read_toml
from engine.lancer.content.parts import Catalogue, automate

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
