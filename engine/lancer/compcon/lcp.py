"""`.lcp` content packs, in the layouts of COMP/CON v2 and v3."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from engine.files.packs import title_from
from engine.files.uploads import BadFile, BadJson, check_values, decode, read_json
from engine.files.zips import unzip
from engine.lancer.compcon import text
from engine.lancer.compcon.entries import Entry, read_each
from engine.lancer.compcon.frames import read_frame
from engine.lancer.compcon.gear import read_core_bonus, read_system, read_talent
from engine.lancer.compcon.npcs import read_bestiary
from engine.lancer.compcon.weapons import read_mod, read_pilot_gear, read_weapon
from engine.lancer.content.catalogue import Bestiary, Forces
from engine.lancer.content.parts import Catalogue, Kind, Part
from engine.lancer.options import Options

T = TypeVar("T")

MANIFEST = "lcp_manifest.json"
READERS: Mapping[Kind, Callable[[Entry], Part]] = {
    "weapons": read_weapon,
    "systems": read_system,
    "mods": read_mod,
    "core_bonuses": read_core_bonus,
    "pilot_gear": read_pilot_gear,
}
_KINDS = {
    "frames": ("mf", 500),
    "weapons": ("mw", 2000),
    "systems": ("ms", 2000),
    "mods": ("wm", 500),
    "talents": ("t", 500),
    "core_bonuses": ("cb", 500),
    "pilot_gear": ("pg", 500),
    "npc_classes": ("npcc", 200),
    "npc_templates": ("npct", 50),
    "npc_features": ("npcf", 2000),
}
"""Each with its part of a made-up id, and the most that one pack may hold."""
_TEXT_OR_LAST_COMMA = re.compile(r"""("(?:[^"\\]++|\\.?)*+"?)|,(?=\s*+[\]}])""", re.DOTALL)
EntriesByKind = Mapping[str, dict[str, Entry]]


class Lcp(Catalogue):
    name: str
    author: str
    version: str
    tiers: tuple[Bestiary, Bestiary, Bestiary]
    listed: dict[str, int]
    warnings: tuple[str, ...] = ()
    """Each names an entry that was adjusted or left out."""

    def counts(self) -> dict[str, int]:
        """How many of each kind its files list."""
        return dict(self.listed)


def read_lcp(name: str, data: bytes) -> Lcp:
    files = unpacked(name, data)
    # A stray file beside the enclosing folder keeps `unzip` from removing that folder.
    manifests = [path for path in files if path.rpartition("/")[2] == MANIFEST]
    if not manifests:
        raise BadFile(name, f"a LANCER content pack is a zip with {MANIFEST} in it.")
    folder = min(manifests, key=len).removesuffix(MANIFEST)
    documents = {
        path.removeprefix(folder): content
        for path, content in sorted(files.items())
        if path.startswith(folder) and path.endswith(".json") and "/" not in path.removeprefix(folder)
    }
    check_values(name, documents.values())
    manifest = _manifest(documents.pop(MANIFEST))
    about = {key: text.title(manifest.string(key)) for key in ("name", "author", "version")}
    about["name"] = about["name"] or title_from(name)
    by_kind, listed = group_entries(manifest, documents)
    npcs = by_kind["npc_classes"], by_kind["npc_templates"], by_kind["npc_features"]
    tiers = tuple(read_bestiary(*npcs, tier) for tier in (1, 2, 3))
    catalogue = dict(read_catalogue(by_kind))
    if not any([*catalogue.values(), tiers[0].classes, tiers[0].items, tiers[0].templates]):
        manifest.progress.refuse_if_any_left_out()
    rest = {"tiers": tiers, "listed": listed, "warnings": manifest.progress.warnings()}
    return Lcp.model_validate(catalogue | about | rest)


def _manifest(content: bytes) -> Entry:
    """It only names the pack, so the pack can do without it."""
    blank = Entry(MANIFEST)
    try:
        return blank.holding(_typed_json(blank, content))
    except BadJson as fault:
        blank.progress.leave_out(fault, "file")
        return blank.holding({})


def _typed_json(source: Entry, content: bytes) -> Any:
    """Packs are typed by hand, and a comma after the last of a list can mean only one thing."""
    try:
        return read_json(source.file, content)
    except BadJson:
        mended = _TEXT_OR_LAST_COMMA.sub(lambda found: found[1] or " ", decode(source.file, content))
        value = read_json(source.file, mended.encode())
    source.warn("", "a comma before a closing bracket is ignored here, but COMP/CON cannot read this file.")
    return value


def unpacked(name: str, data: bytes) -> dict[str, bytes]:
    """Shops and release pages wrap an `.lcp` in another zip."""
    files = {path.lower(): content for path, content in unzip(name, data).items()}
    wrapped = [content for path, content in files.items() if path.endswith(".lcp")]
    if not wrapped or any(path.endswith(MANIFEST) for path in files):
        return files
    if wrapped[1:]:
        raise BadFile(name, "this zip holds several packs. Unzip it, and add each .lcp by itself.")
    return {path.lower(): content for path, content in unzip(name, wrapped[0]).items()}


def group_entries(manifest: Entry, documents: Mapping[str, bytes]) -> tuple[EntriesByKind, dict[str, int]]:
    """Every entry by its kind and its id, and how many there are of each kind."""
    prefix = f"{manifest.word('item_prefix')}__" if manifest.word("item_prefix") else ""
    by_kind: dict[str, dict[str, Entry]] = defaultdict(dict)
    listed = dict.fromkeys(_KINDS, 0)
    for file, content in documents.items():
        owner = ""
        for kind, entry in _entries(replace(manifest, file=file), content):
            letters, most = _KINDS[kind]
            listed[kind] += 1
            if listed[kind] > most:
                raise BadFile(file, f"a pack may hold at most {most:,} {kind.replace('_', ' ')}.")
            key = entry.id.lower() or f"{prefix}{letters}_{text.slug(entry.string('name'))}"
            if not entry.id and key in by_kind[kind]:  # All names in another script make the same id.
                key = f"{key}_{listed[kind]}"
            if kind in ("npc_classes", "npc_templates"):
                owner = key
            elif owner:
                entry = replace(entry, fields={"origin": owner} | entry.fields)
            by_kind[kind][key] = _named(entry, letters)
    return by_kind, listed


def _named(entry: Entry, letters: str) -> Entry:
    """One that has data but no name is named after its id."""
    if entry.raw("name") is not None or not entry.id or entry.fields.keys() <= {"id", "origin"}:
        return entry
    name = entry.id.removeprefix(f"{letters}_").replace("_", " ").title()
    entry.warn("name", "this is missing, so its id is used.")
    return replace(entry, fields=entry.fields | {"name": name})


def _entries(source: Entry, content: bytes) -> Iterator[tuple[str, Entry]]:
    """A bundle's class or template comes before its features. Files of other kinds are not read."""
    stem = source.file.removesuffix(".json")
    if stem not in _KINDS and not stem.startswith(("license_", "npcc_", "npct_", "npc_")):
        return
    try:
        found = _typed_json(source, content) if content.strip() else []
    except BadJson as fault:  # COMP/CON skips such a file too, so packs with one are in use.
        source.progress.leave_out(fault, "file")
        return
    if not isinstance(found, list | dict):
        source.progress.leave_out(BadFile(source.file, "this should be a list."), "file")
        return
    entries = []
    for number, value in enumerate(found if isinstance(found, list) else [found], 1):
        entry = replace(source, title=f"entry {number}").holding(value).titled(f"entry {number}")
        if entry:
            entries.append((_kind_of(stem, entry), entry))
    yield from sorted(entries, key=lambda pair: pair[0] == "npc_features")


def _kind_of(stem: str, entry: Entry) -> str:
    if stem in _KINDS:
        return stem
    if stem.startswith("license_"):
        marks = {
            "frames": ("mechtype",),
            "weapons": ("mount", "damage", "range", "profiles"),
            "mods": ("allowed_types", "allowed_sizes", "restricted_types", "restricted_sizes", "added_tags"),
        }
        return next((kind for kind, keys in marks.items() if entry.raw(*keys) is not None), "systems")
    if stem.startswith(("npcc_", "npc_classes")) and entry.raw("role"):
        return "npc_classes"
    is_template = stem.startswith("npc_templates") or (stem.startswith("npct_") and entry.raw("template"))
    return "npc_templates" if is_template else "npc_features"


def read_catalogue(by_kind: EntriesByKind) -> Catalogue:
    frames = read_each(by_kind["frames"], read_frame)
    parts = {kind: _read_all(by_kind[kind], read) for kind, read in READERS.items()}
    return Catalogue(
        frames={key: frame for key, (frame, _) in frames.items()},
        traits={key: trait for _, traits in frames.values() for key, trait in traits.items()},
        talents=_read_all(by_kind["talents"], read_talent),
        **parts,
    )


def _read_all(entries: Mapping[str, Entry], read: Callable[[Entry], T]) -> dict[str, T]:
    return read_each(entries, lambda entry, _: read(entry))


def with_pack(options: Options, pack: Lcp) -> Options:
    """The pack's NPCs in place of the mission's enemies."""
    if not pack.tiers[0].classes:
        raise BadFile(
            pack.name, "it has no NPC classes to field. Its frames and gear are for /lancer import."
        )
    return options.model_copy(update={"forces": Forces(pack=pack.name, tiers=pack.tiers)})
