"""A screen for a channel where pictures cannot be uploaded. It keeps all of its controls."""

from copy import deepcopy
from dataclasses import replace

from discord import Embed

from bot.screens.fitting import fitted
from bot.screens.screen import Screen
from bot.screens.text import FIELD_LIMIT, SMALL, clip, plain

_WHY = f"{SMALL}Discord does not let me upload pictures here."


def without_picture(screen: Screen) -> Screen:
    if screen.picture is None:
        return screen
    embed = deepcopy(screen.embed) if screen.embed else Embed()
    alt_text = clip(plain(screen.picture.alt_text), FIELD_LIMIT - len(_WHY) - 1)
    told = "\n".join([embed.description or "", *(field.value or "" for field in embed.fields)])
    text_board = screen.text_board() if screen.text_board else None
    for field in text_board.fields if text_board else ():
        if (field.value or "").rpartition("\n")[2] not in told:
            embed.add_field(name=field.name, value=field.value, inline=False)
    embed.add_field(name="The picture, in words", value=f"{alt_text}\n{_WHY}", inline=False)
    return replace(screen, embed=fitted(embed), picture=None)
