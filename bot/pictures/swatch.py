"""A theme's 256 colours.

Parts that share a palette are pasted together without conversion, and their PNG has one byte a pixel to
compress, which takes a seventh of the time of full colour.
"""

from functools import lru_cache

from PIL import Image

from bot.pictures.cache import Sprite
from bot.pictures.themes import ACCENTS, BLACK, TINTS, WHITE, Colour, Theme, light, mix

# The colours that cover Twemoji best, the most needed first.
_EMOJI = (
    "fccc4c 3888c0 fcfcfc dc2c44 282c30 74b054 98a8b4 f4900c ccd4dc 64747c 9064cc c0684c 54acec 644400 "
    "d89c80 a0041c 206498 fce8b4 fcac30 000000 fcd880 88c8f8 f4a8b8 3c701c e8586c f8743c 5c9038 a4d088 "
    "e0e8ec bc1830 642010 543488 744ca8 884838 1010bc a88cd8 fcdc5c dc541c 585858 ec9444 a48c80 8898a4 "
    "c4e4b0 fc7890 b8dcf4 004874 14bc60 bcbcc0 30343c b08824 3cc8b8 6ca4d0 e854d0 808084 68e090 981ce8 "
    "147468 fce41c 644418 f4c8d0 bcc828 340c10 983c04 3894d8 9cc4e0 a8b8c0 ecb87c f08c24 fc886c c8b0e4 "
    "e80040 fcf4d8 5864b4 fc5010 c43800 846458 e85448 a47c58 ec94a0 f0d0a0 201c20 b80050 d070b8 f83c30 "
    "1c5000 289090 d8a838 e0e854 d0780c 881c28 a0ac54 e4a8a8 c03860 fcfc84 304070 707434 984c1c dcccbc "
    "449800 bc9064 44dcd4 c05828 588cb0 ac6cec f4f8f8 404040 fca840 e06000 e82024 ac743c 501018 fcb800 "
    "fcc824 fcf864 a4503c 84b4d8 cce0f0 586874 805c0c f4dccc e87420 1c547c e85c28 fc445c f0c4fc d4c4ec "
    "a4a8ac e4a054 "
)
_GREYS = 12
_FAINTEST = 40
_VISIBLE = bytes([0] * _FAINTEST + [255] * (256 - _FAINTEST))


class Swatch:
    def __init__(self, theme: Theme) -> None:
        wanted = [
            *(theme.back, theme.well, theme.panel, theme.edge, theme.muted, theme.accent, WHITE, BLACK),
            *ACCENTS,
            *theme.extras,
            *(mix(theme.panel, other, 0.5) for other in (theme.back, theme.edge)),
            *(mix(theme.edge, theme.muted, share) for share in (0.33, 0.67)),
            *(theme.tint(WHITE, step / _GREYS) for step in range(1, _GREYS)),
            *(theme.tint(accent, strength) for accent in ACCENTS for strength in TINTS),
            *map(light, ACCENTS),
            *(f"#{colour}" for colour in _EMOJI.split()),
        ]
        # Pillow finds the nearest colour by six bits a channel, so only these can match exactly.
        rounded = (bytes(channel & 0xFC for channel in bytes.fromhex(colour[1:])) for colour in wanted)
        self._colours = list(dict.fromkeys(rounded))[:256]
        self.rgb = b"".join(self._colours)
        self._image = Image.new("P", (1, 1))
        self._image.putpalette(self.rgb)
        self.index = lru_cache(maxsize=1024)(self._index)
        self.ramp = lru_cache(maxsize=256)(self._ramp)

    def colour(self, index: int) -> Colour:
        return "#" + self._colours[index].hex()

    def reduce(self, picture: Image.Image) -> Image.Image:
        """From RGB to indexes. They are kept as a grey image, which has no palette to copy around."""
        indexed = picture.quantize(palette=self._image, dither=Image.Dither.NONE)
        return Image.frombytes("L", picture.size, indexed.tobytes())

    def sprite(self, picture: Image.Image, behind: int) -> Sprite:
        """An RGBA picture, with its edges smoothed against the colour that will be behind it."""
        flat = Image.new("RGB", picture.size, self.colour(behind))
        flat.paste(picture, mask=picture)
        return Sprite(self.reduce(flat), _mask(picture.getchannel("A")))

    def inked(self, coverage: Image.Image, ink: Colour, behind: int) -> Sprite:
        """The same for something of one colour, given how much of each pixel it covers."""
        indexes = coverage.tobytes().translate(self.ramp(ink, behind))
        return Sprite(Image.frombytes("L", coverage.size, indexes), _mask(coverage))

    def _index(self, colour: Colour) -> int:
        return self.reduce(Image.new("RGB", (1, 1), colour)).tobytes()[0]

    def _ramp(self, ink: Colour, behind: int) -> bytes:
        strip = Image.new("RGB", (256, 1), self.colour(behind))
        strip.paste(ink, mask=Image.frombytes("L", strip.size, bytes(range(256))))
        return self.reduce(strip).tobytes()


def _mask(coverage: Image.Image) -> Image.Image:
    return Image.frombytes("1", coverage.size, coverage.tobytes().translate(_VISIBLE), "raw", "1;8")


@lru_cache(maxsize=16)
def swatch_of(theme: Theme) -> Swatch:
    return Swatch(theme)
