"""Recognising the core book's parts in an old import, which kept their names and not their ids."""

import zlib

from bot.store.migrations.lancer_abilities import Json, frozen


def entry_of(kind: str, key: str, item: Json) -> Json:
    """Empty for homebrew."""
    entry: Json = frozen("core_book")[kind].get(key.partition(".")[0], {})
    if not entry or zlib.crc32(item["text"].encode()) != entry.get("text", 0):
        return {}
    if not (weapon := item["weapon"]):
        return entry if not form_of(entry, key) else {}
    amounts = [part.split()[0] for part in form_of(entry, key).get("damage", ["none"])]
    return entry if [part["amount"] for part in weapon["damage"]][: len(amounts)] == amounts else {}


def form_of(entry: Json, key: str) -> Json:
    """The numbers of the profile that the key names. Empty if that makes no attack."""
    forms, number = entry.get("forms", []), int(key.rpartition(".")[2])
    form: Json = forms[number] if number < len(forms) else {}
    return form


def talent_of(key: str, item: Json) -> Json:
    """Its name ended with its rank, and its text listed the names of the ranks."""
    entry: Json = frozen("core_book")["talents"].get(key.partition(".")[0].rpartition("_")[0], {})
    return entry if zlib.crc32(item["text"].partition(", ")[0].encode()) == entry.get("text") else {}


def frame_of(key: str) -> Json:
    entry: Json = frozen("core_book")["frames"].get(key, {})
    return entry
