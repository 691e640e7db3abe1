"""What a button, a menu option or a form stands for, packed into its `custom_id`.

A ref holds nothing secret and nothing that lives only in memory, so it works after a restart. Old
messages keep their refs for ever: add verbs, but never change the layout or what a verb means.
"""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from pydantic import BaseModel


class Verb(StrEnum):
    JOIN = "join"
    LEAVE = "leave"
    ADD_COMPUTER = "add"
    SET_COMPUTERS = "level"
    ROTATE_SEATS = "swap"
    SET_OPTIONS = "set"
    START = "start"
    THREAD = "thread"
    ACT = "act"
    CONFIRM = "confirm"
    SHORTCUT = "shortcut"
    HINT = "hint"
    AGAIN = "again"
    ASK = "ask"
    ANSWER = "answer"
    BOARD = "board"
    SHEET = "sheet"
    PAGE = "page"
    HELP = "help"
    RECORD = "record"
    RESIGN = "resign"
    END = "end"
    CANCEL = "cancel"
    PRESIDE = "preside"
    MENU = "menu"
    UNDO = "undo"
    SET_CLOCK = "clock"
    SET_STAND_INS = "absent"
    STAND_IN = "standin"
    ORDERS = "orders"
    """Changes standing orders. With no prompt it works at any time."""
    ASK_ORDERS = "askorders"
    FILM = "film"
    STEP = "step"
    MOVE_HERE = "here"
    ABOUT = "about"
    TEXT_BOARDS = "words"
    HIDE = "hide"
    ABORT = "abort"
    ACCEPT = "accept"
    DECLINE = "decline"
    FEATURE = "aside"
    """For a feature's own control. The argument is the feature's name, a slash, and the rest."""


_LAYOUT = re.compile(rf"gw:([bs]):({'|'.join(Verb)}):(\d{{1,9}}):([^:]*):(.*)", re.ASCII)


class Ref(NamedTuple):
    verb: Verb
    table_id: int
    prompt: str = ""
    argument: str = ""
    on_sheet: bool = False
    """Whether it sits on a player's private sheet, not on the board."""

    def __str__(self) -> str:
        return f"gw:{'s' if self.on_sheet else 'b'}:{self.verb}:{self.table_id}:{self.prompt}:{self.argument}"

    @classmethod
    def parse(cls, text: str) -> "Ref | None":
        found = _LAYOUT.fullmatch(text)
        return found and cls(Verb(found[2]), int(found[3]), found[4], found[5], found[1] == "s")


def feature_ref(name: str, *parts: object, table_id: int = 0) -> Ref:
    return Ref(Verb.FEATURE, table_id, argument="/".join(map(str, (name, *parts))))


@lru_cache(maxsize=4096)
def pack(action: BaseModel) -> str:
    """An action's fields as a query string.

    They must all be plain values. Boards offer the same few again and again.
    """
    return urlencode(action.model_dump(mode="json", exclude_none=True))


def unpack(argument: str) -> dict[str, str]:
    return dict(parse_qsl(argument))
