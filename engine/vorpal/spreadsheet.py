"""A deck as a spreadsheet, with one card a row and effects such as `heavy-hits damage=2, strikes-first`."""

import difflib
import re
from typing import Any, get_args

from pydantic import BaseModel

from engine.files.fields import tidy, validate
from engine.files.packs import title_from
from engine.files.spreadsheets import Row, read_rows, whole_number, write_rows
from engine.files.uploads import BadFile
from engine.vorpal.cards import MOST_CARDS, Card, Deck, Equipment, Exit, Monster, RestArea
from engine.vorpal.copies import take_count, within_limit
from engine.vorpal.effects import Ability, Perk

TEXT = frozenset({"title", "deck", "name", "flavour", "icon"})
"""The fields whose letter case matters."""

_COLUMNS = (
    "kind",
    "name",
    "icon",
    "flavour",
    "health",
    "fight",
    "defense",
    "points",
    "slot",
    "effects",
    "deck",
)
_NUMBERS = ("health", "defense", "points", "count")
_SPELLINGS = {"type": "kind", "flavor": "flavour", "defence": "defense", "effect": "effects"} | dict.fromkeys(
    ("copies", "quantity", "qty"), "count"
)
_KINDS: dict[str, type[Card]] = {"monster": Monster, "equipment": Equipment, "exit": Exit, "rest": RestArea}
_WORDS = {"rest area": "rest", "dungeon exit": "exit", "item": "equipment", "armour": "armor"}
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
"""Letters and digits as East Asian keyboards type them."""
_EFFECTS_FIELD = {"monster": "abilities", "equipment": "perks"}
_PARAMETERS = {
    effect.model_fields["effect"].default: list(effect.model_fields)[1:]
    for union in (Ability, Perk)
    for effect in get_args(get_args(union)[0])
}


def read_deck(file: str, text: str) -> Deck:
    rows = _rows(file, text)
    title = next((row.cells["deck"] for row in rows if "deck" in row.cells), title_from(file))
    headings = _our_headings(rows)
    cards = [card for row in rows for card in _cards(file, row, headings)]
    return validate(file, Deck, tidy(file, {"title": title}, TEXT) | {"cards": within_limit(file, cards)})


def unused_columns(file: str, text: str) -> list[str]:
    """The headings of an author's own columns, if anything is written under them."""
    rows = _rows(file, text)
    ours = _our_headings(rows)
    return list(dict.fromkeys(heading for row in rows for heading in row.cells if heading not in ours))


def _rows(file: str, text: str) -> list[Row]:
    return read_rows(file, text, {"kind": (*_KINDS, *_WORDS), "name": ()}, _SPELLINGS, MOST_CARDS)


def _our_headings(rows: list[Row]) -> set[str]:
    """With those that look like ours, which are refused and not passed over, or a typo would lose them."""
    known = (*_COLUMNS, *_EFFECTS_FIELD.values())
    return {
        heading
        for heading in {heading for row in rows for heading in row.cells}
        if heading == "count" or difflib.get_close_matches(heading[:32], known, 1, 0.8)
    }


def _cards(file: str, row: Row, headings: set[str]) -> list[Card]:
    """The row's card, as many times as it has copies."""
    meant = {key: cell for key, cell in row.cells.items() if key in headings or _names_an_effect(cell)}
    meant |= {key: cell.translate(_FULL_WIDTH) for key, cell in meant.items() if key not in TEXT}
    fields = tidy(file, meant, TEXT)
    fields.pop("deck", None)
    entry = f"row {row.number}" + (f' "{fields["name"][:32]}"' if "name" in fields else "")
    fields |= {key: _WORDS.get(fields[key], fields[key]) for key in ("kind", "slot") if key in fields}
    fields |= {key: whole_number(fields[key]) for key in _NUMBERS if key in fields}
    kind = fields.get("kind")
    if kind not in _KINDS:
        raise BadFile(file, f"this should be one of {', '.join(_KINDS)}.", entry=entry, field="kind")
    try:
        cells = [fields.pop(key) for key in ("effects", *_EFFECTS_FIELD.values()) if key in fields]
        if effects := [part for part in re.split("[,;|]", ",".join(cells)) if part.strip()]:
            fields[_EFFECTS_FIELD.get(kind, "effects")] = [_effect(part) for part in effects]
    except ValueError as error:
        raise BadFile(file, str(error), entry=entry, field="effects") from None
    count = take_count(file, fields, entry)
    return [validate(file, _KINDS[kind], fields, entry=entry)] * count


def _names_an_effect(cell: str) -> bool:
    return re.split("[ ,;|]", cell.lower(), maxsplit=1)[0] in _PARAMETERS


def _effect(text: str) -> dict[str, Any]:
    """Its values are named, or else all given in order. A space may stand for a hyphen."""
    words = re.sub(r" ?[=:] ?", "=", text).split()
    length = 2 if "-".join(words[:2]) in _PARAMETERS else 1
    name, values = "-".join(words[:length]), words[length:]
    if name not in _PARAMETERS:
        raise ValueError(f'there is no effect "{name[:32]}". Choose from {", ".join(_PARAMETERS)}.')
    keys = _PARAMETERS[name]
    named = dict(value.split("=", 1) for value in values if "=" in value)
    if len(named) == len(values) and named.keys() <= set(keys):
        return {"effect": name} | named
    if not named and len(values) == len(keys):
        return {"effect": name} | dict(zip(keys, values, strict=True))
    raise ValueError(f'write this as "{" ".join([name, *(f"{key}=..." for key in keys)])}".')


def write_deck(deck: Deck) -> bytes:
    rows = [card.model_dump(mode="json") | {"effects": _written(card)} for card in deck.cards]
    rows[0]["deck"] = deck.title
    return write_rows(_COLUMNS, rows)


def _written(card: Card) -> str:
    def words(effect: BaseModel) -> str:
        values = effect.model_dump(mode="json")
        return " ".join([values.pop("effect"), *(f"{key}={value}" for key, value in values.items())])

    return ", ".join(map(words, getattr(card, _EFFECTS_FIELD.get(card.kind, ""), ())))
