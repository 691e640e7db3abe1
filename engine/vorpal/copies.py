"""A card's `count` in a deck's file. A deck itself lists each copy."""

from typing import Any, TypeVar

from pydantic import Field

from engine.core.model import Model
from engine.files.fields import validate
from engine.files.uploads import BadFile
from engine.vorpal.cards import MOST_CARDS

T = TypeVar("T")


class _Copies(Model):
    count: int = Field(ge=0, le=MOST_CARDS)


def take_count(file: str, fields: dict[str, Any], entry: str) -> int:
    """It is taken out of the fields, which are then a card's."""
    return validate(file, _Copies, {"count": fields.pop("count", 1)}, entry=entry).count


def within_limit(file: str, cards: list[T]) -> list[T]:
    if len(cards) > MOST_CARDS:
        problem = f"a deck may have at most {MOST_CARDS} cards, counting copies, and this has {len(cards):,}."
        raise BadFile(file, problem)
    return cards
