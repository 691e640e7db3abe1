"""Recognising the official books' parts in an old import, which kept their names and not their ids."""

import zlib
from functools import cache

from bot.store.migrations.lancer_abilities import Json, frozen


@cache
def _listed(kind: str) -> Json:
    return {**frozen("core_book")[kind], **frozen("supplements")[kind]}


def entry_of(kind: str, key: str, item: Json) -> Json:
    """Empty for homebrew."""
    entry: Json = _listed(kind).get(key.partition(".")[0], {})
    texts = entry.get("texts", [entry.get("text", 0)])
    if not entry or not (entry.get("any_text") or zlib.crc32(item["text"].encode()) in texts):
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
    entry: Json = _listed("talents").get(key.partition(".")[0].rpartition("_")[0], {})
    return entry if zlib.crc32(item["text"].partition(", ")[0].encode()) == entry.get("text") else {}


def frame_of(key: str) -> Json:
    entry: Json = _listed("frames").get(key, {})
    return entry
