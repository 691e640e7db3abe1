"""A message described as data, so that it can be compared, checked and sent by any route."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from discord import ButtonStyle, Embed

from bot.screens.refs import Ref

BRAND = 0x5865F2
RED, BLUE, GREEN, GOLD, GREY = 0xD83C3E, 0x3C8DD8, 0x3BA55D, 0xF2C230, 0x4F545C
MOST_OPTIONS = 25
MOST_ROWS = MOST_IN_A_ROW = 5
_as_json = json.JSONEncoder(check_circular=False, default=repr).encode


class Button(NamedTuple):
    label: str
    ref: Ref
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    disabled: bool = False


class Link(NamedTuple):
    label: str
    url: str


class Option(NamedTuple):
    """Picking it does what a button with the same ref would."""

    label: str
    ref: Ref
    description: str | None = None
    emoji: str | None = None
    selected: bool = False


class Select(NamedTuple):
    placeholder: str
    options: Sequence[Option]
    several: bool = False
    """Whether more than one may be picked. They must then all be actions, or all for one feature."""


Row = Select | Sequence[Button | Link]


class Form(NamedTuple):
    """A modal with one text box."""

    title: str
    label: str
    placeholder: str
    text: str = ""
    """What the box holds when it opens."""
    longest: int = 100
    """Past 100 characters, the box takes several lines."""
    required: bool = True


class Drawing(Protocol):
    """Its `repr` must change whenever its picture does."""

    def png(self) -> bytes: ...


class Picture(NamedTuple):
    drawing: Drawing
    alt_text: str


class Download(NamedTuple):
    filename: str
    content: bytes


@dataclass(frozen=True)
class Screen:
    content: str = ""
    embed: Embed | None = None
    rows: Sequence[Row] = ()
    picture: Picture | None = None
    """Shown in the embed. It is drawn only if the screen is sent."""
    download: Download | None = None
    pings: Sequence[int] = ()
    """The only users whom the content may notify."""
    text_board: Callable[[], "Screen"] | None = None
    """Builds the board in words, for a channel where its picture cannot be uploaded."""

    @cached_property
    def png(self) -> bytes:
        return self.picture.drawing.png() if self.picture else b""

    @cached_property
    def digest(self) -> str:
        embed = None if self.embed is None else self.embed.to_dict()
        text = _as_json((self.content, embed, self.rows, self.picture))
        return hashlib.sha256(text.encode()).hexdigest()[:32]
