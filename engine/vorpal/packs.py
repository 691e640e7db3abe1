"""Decks that users bring."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from engine.core.content import read_text
from engine.core.model import Model
from engine.files.fields import tidy, validate
from engine.files.file_types import Upload
from engine.files.packs import File, PackFormat, title_from
from engine.vorpal.cards import Card, Deck, Equipment, Monster
from engine.vorpal.copies import take_count, within_limit
from engine.vorpal.spreadsheet import TEXT, read_deck, unused_columns, write_deck
from engine.vorpal.state import POINTS_TO_WIN, Options

_MOST_NAMED = 10


class _Listed(Model):
    cards: tuple[Card, ...]


class Decks(PackFormat[Options, Deck]):
    kind = "vorpal-deck"
    noun = "a Vorpal deck"
    signs = "is a CSV file, or TOML with [[cards]]"
    can_be_an_edition = True

    def recognises(self, upload: Upload) -> bool:
        return upload.spreadsheet is not None or "cards" in upload.fields

    def read(self, upload: Upload) -> Deck:
        if upload.spreadsheet is not None:
            return read_deck(upload.name, upload.spreadsheet)
        fields = {"title": title_from(upload.name)} | tidy(upload.name, upload.fields, TEXT)
        if isinstance(fields.get("cards"), list):
            fields["cards"] = _with_copies(upload.name, fields["cards"])
        return validate(upload.name, Deck, fields)

    def passed_over(self, upload: Upload) -> Sequence[str]:
        unused = [] if upload.spreadsheet is None else unused_columns(upload.name, upload.spreadsheet)
        names = [f'"{heading[:32]}"' for heading in unused[:_MOST_NAMED]]
        if len(unused) > _MOST_NAMED:
            names.append(f"and {len(unused) - _MOST_NAMED:,} more")
        return [f"These columns are not used: {', '.join(names)}."] if names else []

    def options(self, pack: Deck, chosen: Mapping[str, Any]) -> Options:
        return Options.model_validate({**chosen, "pack": pack})

    def built_in(self) -> Mapping[str, Callable[[], File]]:
        return {"Vorpal deck": lambda: File("vorpal-deck.toml", read_text("vorpal", "deck.toml").encode())}

    def spreadsheet(self, pack: Deck) -> bytes:
        return write_deck(pack)

    def warnings(self, pack: Deck) -> Sequence[str]:
        points = sum(card.points for card in pack.cards if isinstance(card, Monster | Equipment))
        if points >= POINTS_TO_WIN:
            return ()
        return [f"Nobody can win: the cards total {points} points, and a win takes {POINTS_TO_WIN}."]


def _with_copies(file: str, listed: list[Any]) -> list[Any]:
    """The cards are checked before they are copied, so that a fault names a card's place in the file."""
    counts = [
        take_count(file, card, f"cards[{number}]") if isinstance(card, dict) else 1
        for number, card in enumerate(listed, 1)
    ]
    cards = validate(file, _Listed, {"cards": listed}).cards
    return within_limit(file, [card for card, count in zip(cards, counts, strict=True) for _ in range(count)])


DECKS = Decks()
