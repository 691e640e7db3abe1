"""The cards, and a deck of them."""

import re
from collections import Counter
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar

from pydantic import Field, GetCoreSchemaHandler, model_validator
from pydantic_core import CoreSchema, core_schema

from engine.core.content import read_toml
from engine.core.model import Model
from engine.vorpal.effects import Ability, NoCriticals, NoEscape, Perk, Slot

E = TypeVar("E")
CardId = int
"""A card's place in its deck's printed list, which says nothing of where it lies in the pile."""
MOST_CARDS = 120
_PLURALS: dict[Literal["monster", "equipment", "exit", "rest"], str] = {
    "monster": "monsters",
    "equipment": "items",
    "exit": "exits",
    "rest": "rest_areas",
}


class Fight(NamedTuple):
    """Six-sided dice and a bonus, written like 3d6+2."""

    dice: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.dice}d6{self.bonus:+}" if self.bonus else f"{self.dice}d6"

    @classmethod
    def parse(cls, text: object) -> "Fight":
        found = re.fullmatch(r"([1-6])d6([+-]\d\d?)?", str(text).lower().replace(" ", ""), re.ASCII)
        if not found:
            raise ValueError('a Fight score is 1 to 6 six-sided dice and a bonus, such as "2d6" or "3d6+2"')
        return cls(int(found[1]), int(found[2] or 0))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls.parse, serialization=core_schema.to_string_ser_schema()
        )


class _Card(Model):
    name: str = Field(min_length=1, max_length=48)
    flavour: str = Field(default="", max_length=160)
    icon: str = Field(default="", max_length=8)

    def __hash__(self) -> int:
        """Cards key the caches of every fight, and a name is enough to tell a deck's cards apart."""
        return hash(self.name)


class Monster(_Card):
    kind: Literal["monster"] = "monster"
    health: int = Field(ge=1, le=6)
    fight: Fight
    defense: int = Field(ge=0, le=30)
    points: int = Field(ge=0, le=9999)
    abilities: tuple[Ability, ...] = ()

    def ability(self, kind: type[E]) -> E | None:
        for ability in self.abilities:
            if type(ability) is kind:
                return ability
        return None

    @model_validator(mode="after")
    def _has_a_way_to_end(self) -> Self:
        if self.ability(NoEscape) and self.ability(NoCriticals):
            raise ValueError(
                f"{self.name} may not forbid both running and criticals: the fight might never end"
            )
        if len({ability.effect for ability in self.abilities}) < len(self.abilities):
            raise ValueError(f"{self.name} has the same ability twice")
        return self


class Equipment(_Card):
    kind: Literal["equipment"] = "equipment"
    slot: Slot
    fight: Fight | None = None
    defense: int | None = Field(default=None, ge=0, le=30)
    points: int = Field(ge=0, le=9999)
    perks: tuple[Perk, ...] = Field(default=(), max_length=4)

    @model_validator(mode="after")
    def _fits_its_slot(self) -> Self:
        if (self.fight is not None, self.defense is not None) != (
            self.slot is Slot.WEAPON,
            self.slot is Slot.ARMOR,
        ):
            raise ValueError(
                f'{self.name}: a weapon has "fight", armor has "defense", and a relic has neither'
            )
        return self


class Exit(_Card):
    kind: Literal["exit"] = "exit"


class RestArea(_Card):
    kind: Literal["rest"] = "rest"


Card = Annotated[Monster | Equipment | Exit | RestArea, Field(discriminator="kind")]


class Deck(Model):
    title: str = Field(min_length=1, max_length=60)
    cards: tuple[Card, ...] = Field(max_length=MOST_CARDS)

    @property
    def name(self) -> str:
        return self.title

    def counts(self) -> dict[str, int]:
        kinds = Counter(card.kind for card in self.cards)
        return {"cards": len(self.cards)} | {plural: kinds[kind] for kind, plural in _PLURALS.items()}

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if not any(isinstance(card, Exit) for card in self.cards):
            raise ValueError("a deck needs a Dungeon Exit")
        [(name, count)] = Counter(card.name for card in dict.fromkeys(self.cards)).most_common(1)
        if count > 1:
            raise ValueError(f"{count} different cards are called {name}")
        return self


@cache
def built_in_deck() -> Deck:
    return Deck.model_validate(read_toml("vorpal", "deck.toml"))
