"""The colours of the pictures: accents that all of them share, and a mood for each game."""

from functools import lru_cache
from typing import NamedTuple

Colour = str
"""As `#rrggbb`, so that it can go straight into SVG."""

WHITE = "#fcf8f0"
BLACK = "#0c0c10"
RED = "#f04c54"
ORANGE = "#fc9438"
GOLD = "#fcd050"
GREEN = "#58dc88"
TEAL = "#30d0c4"
SKY = "#60c4fc"
BLUE = "#3c80f4"
VIOLET = "#ac7cfc"
PINK = "#fc78b8"
ACCENTS = (RED, ORANGE, GOLD, GREEN, TEAL, SKY, BLUE, VIOLET, PINK)
TINTS = (0.12, 0.22, 0.35, 0.5, 0.72)
"""The strengths of an accent that every palette holds."""


@lru_cache(maxsize=2048)
def mix(one: Colour, other: Colour, share: float) -> Colour:
    """`share` of the way from one colour to the other."""
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(low + (high - low) * share) for low, high in pairs).hex()


def light(colour: Colour) -> Colour:
    """For a highlight, or for coloured text on that colour's tint."""
    return mix(colour, WHITE, 0.45)


class Theme(NamedTuple):
    back: Colour
    well: Colour
    """Darker than the background, for an empty slot or track."""
    panel: Colour
    edge: Colour
    muted: Colour
    """For labels."""
    accent: Colour
    extras: tuple[Colour, ...] = ()
    """Up to about 50 more colours that must be exact. Each takes the place of a rare emoji colour."""

    def tint(self, colour: Colour, strength: float = 0.22) -> Colour:
        """The colour as a dark surface."""
        return mix(self.back, colour, strength)


VORPAL = Theme("#1c1428", "#100c18", "#302448", "#5c4884", "#bcacdc", GOLD)
WARP_LANCER = Theme("#081028", "#040814", "#142448", "#304c84", "#98b0e0", SKY)
ULTRA_WARRIOR = Theme("#201814", "#140c0c", "#382c24", "#685440", "#d0b89c", ORANGE)
LANCER = Theme("#10181c", "#080c10", "#202c34", "#405864", "#a0b8c4", TEAL)
LEAGUE = Theme("#14142c", "#0c0c1c", "#24284c", "#484c88", "#b0b4e0", GOLD)
