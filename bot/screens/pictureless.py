"""A screen for a channel where pictures cannot be uploaded. It keeps all of its controls."""

from copy import deepcopy

from discord import Embed

from bot.screens.fitting import fitted
from bot.screens.screen import Screen
from bot.screens.text import FIELD_LIMIT, SMALL, clip, plain
from engine.core.frozen import replace

_WHY = f"{SMALL}Discord does not let me upload pictures here."


def without_picture(screen: Screen) -> Screen:
    if screen.picture is None:
        return screen
    shown = screen.text_board() if screen.text_board else screen
    embed = deepcopy(shown.embed) if shown.embed else Embed()
    if screen.text_board:
        embed.description = f"{embed.description or ''}\n{_WHY}".strip()
    else:
        alt_text = clip(plain(screen.picture.alt_text), FIELD_LIMIT - len(_WHY) - 1)
        embed.add_field(name="The picture, in words", value=f"{alt_text}\n{_WHY}", inline=False)
    return replace(shown, embed=fitted(embed), picture=None)
