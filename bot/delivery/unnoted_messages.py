"""Finding a message that was sent without our hearing of it.

A nonce covers a repeat for only a few minutes, and an interaction's answer has none.
"""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

import discord

from bot.screens.refs import Ref
from bot.screens.screen import Button, Screen, Select

_LOOK_BACK = 25
_TIMESTAMP = re.compile(r"<t:\d+")


async def find(
    client: discord.Client,
    channel_id: int,
    after: int,
    known: Collection[int],
    is_it: Callable[[discord.Message], bool],
) -> discord.Message | None:
    with suppress(discord.Forbidden):
        async for message in client.get_partial_messageable(channel_id).history(limit=_LOOK_BACK):
            if message.id <= after:
                break
            if message.author == client.user and message.id not in known and is_it(message):
                return message
    return None


def is_of_table(message: discord.Message, table_id: int, *, sheet: bool) -> bool:
    """Whether it is that table's board or sheet, at any point of the game."""
    refs = [ref for text in _buttons(message) if (ref := Ref.parse(text)) and ref.table_id == table_id]
    return bool(message.embeds and refs) and any(ref.on_sheet for ref in refs) == sheet


def shows(message: discord.Message, screen: Screen) -> bool:
    """By its title, and by its buttons, which name the table and the prompt. Failing those, by its words."""
    if (message.embeds[0].title if message.embeds else None) != (
        screen.embed.title if screen.embed else None
    ):
        return False
    rows = [row for row in screen.rows if not isinstance(row, Select)]
    if refs := {str(button.ref) for row in rows for button in row if isinstance(button, Button)}:
        return refs == set(_buttons(message))
    return _TIMESTAMP.sub("", message.content).strip() == _TIMESTAMP.sub("", screen.content).strip()


def _buttons(message: discord.Message) -> Iterator[str]:
    for row in message.components:
        for part in getattr(row, "children", ()):
            if isinstance(part, discord.Button) and part.custom_id:
                yield part.custom_id
