"""A run. Everything is public except the order of the draw pile."""

from enum import StrEnum

from engine.core.model import Draft, Model
from engine.core.sharing import Shared
from engine.vorpal.cards import Card, CardId, Deck, Equipment, Monster
from engine.vorpal.effects import NoEscape, Slot
from engine.vorpal.stats import MAX_HEALTH, Stats, stats_with

POINTS_TO_WIN = 1992
DEFEATS_TO_LOSE = 5
LONGEST_FIGHT = 400
"""In rounds, with a pack. Its cards may leave both sides unable to hurt the other."""


class Options(Model):
    ask: bool = False
    """Stop at every Exit and every piece of equipment, even when the choice is obvious."""
    pack: Deck | None = None


class Ending(StrEnum):
    VICTORY = "victory"
    LEFT_SHORT = "left-short"
    SLAIN = "slain"
    ROUTED = "routed"
    DOOMED = "doomed"
    RESIGNED = "resigned"


class Run(Draft):
    """The cards on the table and the tracks. This is also the game's view."""

    deck: Shared[Deck]
    ask: bool
    health: int = MAX_HEALTH
    gear: dict[Slot, CardId]
    victory_pile: tuple[CardId, ...] = ()
    defeat_pile: tuple[CardId, ...] = ()
    face_up: CardId | None = None
    monster_health: int = 0
    rounds: int = 0
    health_before_fight: int = MAX_HEALTH
    draws: int = 0
    decisions: int = 0
    ending: Ending | None = None
    longest_fight: int | None = None

    @property
    def card(self) -> Card | None:
        return None if self.face_up is None else self.deck.cards[self.face_up]

    @property
    def equipped(self) -> dict[Slot, Equipment]:
        cards = self.deck.cards
        return {
            slot: piece for slot, card in self.gear.items() if isinstance(piece := cards[card], Equipment)
        }

    @property
    def stats(self) -> Stats:
        return stats_with(*self.equipped.values())

    def stats_if_equipped(self, piece: Equipment) -> Stats:
        return stats_with(*(self.equipped | {piece.slot: piece}).values())

    @property
    def points(self) -> int:
        """Equipment and the Victory Pile both count."""
        cards = map(self.deck.cards.__getitem__, (*self.gear.values(), *self.victory_pile))
        return sum(card.points for card in cards if card.kind == "monster" or card.kind == "equipment")

    @property
    def cards_left(self) -> int:
        seen = len(self.gear) + len(self.victory_pile) + len(self.defeat_pile) + (self.face_up is not None)
        return len(self.deck.cards) - seen

    @property
    def escapes_left(self) -> int:
        return max(0, DEFEATS_TO_LOSE - 1 - len(self.defeat_pile))

    @property
    def can_run_safely(self) -> bool:
        return isinstance(self.card, Monster) and not self.card.ability(NoEscape) and self.escapes_left > 0

    def unseen(self) -> list[Card]:
        """What is in the draw pile, in printed order."""
        seen = {*self.gear.values(), *self.victory_pile, *self.defeat_pile, self.face_up}
        return [card for number, card in enumerate(self.deck.cards) if number not in seen]


class State(Draft):
    run: Run
    draw_pile: tuple[CardId, ...]
    """The top card is first."""
