"""Decks that users bring."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from engine.core.content import read_text
from engine.core.documents import Upload
from engine.core.fields import tidy, validate
from engine.core.packs import File, PackFormat, title_from
from engine.vorpal.cards import Deck, Equipment, Monster
from engine.vorpal.spreadsheet import TEXT, read_deck, write_deck
from engine.vorpal.state import POINTS_TO_WIN, Options


class Decks(PackFormat[Options, Deck]):
    kind = "vorpal-deck"
    noun = "a Vorpal deck"
    signs = "is a CSV file, or TOML with [[cards]]"

    def recognises(self, upload: Upload) -> bool:
        return upload.sheet is not None or "cards" in upload.fields

    def read(self, upload: Upload) -> Deck:
        if upload.sheet is not None:
            return read_deck(upload.name, upload.sheet)
        fields = {"title": title_from(upload.name)} | tidy(upload.name, upload.fields, TEXT)
        return validate(upload.name, Deck, fields)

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


DECKS = Decks()
