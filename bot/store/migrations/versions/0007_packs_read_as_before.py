"""Stored packs are rewritten where the readers have become stricter, so that each holds what it held.

Text becomes UTF-8. A spreadsheet's quotes are closed where they used to be taken to close, and a column of
copies, which used to be ignored, is renamed. An .lcp with too many values loses those that were never read.
A file's type used to be guessed from its content, so a name without the right extension is given it.
What the old readers did is repeated here, because the engine will go on changing.
"""

import csv
import hashlib
import io
import json
import re
import zipfile
from pathlib import PurePosixPath
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_SPREADSHEETS = (".csv", ".tsv")
_LOOKS_LIKE_TOML = re.compile(r"^[ \t]*+(?:\[\[?[\w.-]++\]|\w++ *+=)", re.MULTILINE)
_COUNTS = ("count", "copies", "quantity", "qty")

_MANIFEST = "lcp_manifest.json"
_MOST_VALUES, _MOST_LISTED, _LONGEST_TEXT = 2_000_000, 500, 3000
_READ_FILES = re.compile(
    r"(lcp_manifest|frames|weapons|systems|mods|talents|core_bonuses|pilot_gear|(license|npc[ct]?)_.*)\.json"
)
_READ_WHOLE = ("bonus", "override", "val")
_READ_KEYS = """
    accuracy actions activation activations active_actions active_effect active_effects active_name
    added_damage added_range added_tags agi agility allowed_sizes allowed_types armor attack_bonus attacks
    author base base_features bonuses core_system damage damage_types deployables description detail edef
    edefense effect eng engineering evade evasion exclusive heatcap heatcapacity hp hull id integrated
    item_prefix limited_bonus mechtype mount mounts name no_attack on_attack on_crit on_hit on_miss
    optional_features origin overwrite passive_actions passive_bonuses passive_effect passive_name profiles
    range range_types ranks repcap replace restricted_sizes restricted_types role save savetarget sensor
    sensor_range sensorrange sensors size skirmish sp speed stats stress structure sys systems tags
    tech_attack tech_type techattack template traits trigger type version weapon_sizes weapon_type
    weapon_types
"""
_READ = frozenset((*_READ_KEYS.split(), *_READ_WHOLE))


def upgrade() -> None:
    names = ("guild_id", "key", "game", "filename", "digest", "content")
    packs, connection = sa.table("packs", *map(sa.column, names)), op.get_bind()
    listed = sa.select(packs.c.guild_id, packs.c.key, packs.c.game, packs.c.filename)
    for guild_id, key, game, filename in connection.execute(listed).all():
        this = (packs.c.guild_id == sa.literal(guild_id, sa.BigInteger)) & (packs.c.key == key)
        old = bytes(connection.execute(sa.select(packs.c.content).where(this)).scalar_one())
        if (new := rewritten(game, filename, old)) != old:
            digest = hashlib.sha256(new).hexdigest()
            connection.execute(sa.update(packs).where(this).values(content=new, digest=digest))
        if (name := renamed(game, filename, old)) != filename:
            connection.execute(sa.update(packs).where(this).values(filename=name))


def renamed(game: str, filename: str, data: bytes) -> str:
    """The stem is kept, because a pack with no title takes it as one."""
    extensions: tuple[str, ...]
    if _is_zip(filename, data):
        extensions = (".lcp", ".zip") if game == "lancer" else (".zip", ".lcp")
    else:
        extensions = (
            _SPREADSHEETS if _is_spreadsheet(filename, _with_line_feeds(_decoded(data))) else (".toml",)
        )
    return filename if _suffix(filename) in extensions else PurePosixPath(filename).stem + extensions[0]


def rewritten(game: str, filename: str, data: bytes) -> bytes:
    """The same bytes, if the readers still take them as they did."""
    try:
        if _is_zip(filename, data):
            return _zip(game, data)
        return _text_file(game, filename, data)
    except (zipfile.BadZipFile, csv.Error, ValueError):  # It did not open before, and must not stop the bot.
        return data


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _is_zip(name: str, data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") or _suffix(name) in (".zip", ".lcp")


def _is_spreadsheet(name: str, text: str) -> bool:
    return _suffix(name) in _SPREADSHEETS or (_suffix(name) != ".toml" and not _LOOKS_LIKE_TOML.search(text))


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _text_file(game: str, name: str, data: bytes) -> bytes:
    text = _decoded(data)
    lines = _with_line_feeds(text)
    if game == "vorpal" and _is_spreadsheet(name, lines) and (requoted := _spreadsheet(lines)):
        return requoted.encode("utf-8-sig")
    return data if data in (text.encode(), text.encode("utf-8-sig")) else text.encode()


def _spreadsheet(text: str) -> str | None:
    """None if it needs no change."""
    for delimiter in ",;\t|":
        rows = [row for row in _rows(text, delimiter) if "".join(row).strip()]
        for row in rows[:30]:
            headings = [cell.strip().lower() for cell in row]
            if "name" in headings and ("kind" in headings or "type" in headings):
                if set(_COUNTS).isdisjoint(headings) and _is_plainly_quoted(text, delimiter):
                    return None
                row[:] = [f"{cell} (not used)" if cell.strip().lower() in _COUNTS else cell for cell in row]
                written = io.StringIO()
                # A line break in a cell has always been read as a space, and so has a tab.
                csv.writer(written, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(
                    [cell.replace("\n", "\t") or None for cell in each] for each in rows
                )
                return written.getvalue()
    return None


def _rows(text: str, delimiter: str, *, strict: bool = False) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict))
    except csv.Error:
        return []


def _is_plainly_quoted(text: str, delimiter: str) -> bool:
    rows = _rows(text, delimiter, strict=True)
    return bool(rows) and not any("\n" in cell for row in rows for cell in row)


def _zip(game: str, data: bytes) -> bytes:
    old = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for member in archive.infolist():
            written = member.filename.replace("\\", "/")
            path = PurePosixPath(written)
            is_litter = "__MACOSX" in path.parts or path.name.startswith("._")
            is_litter |= path.name in (".DS_Store", "Thumbs.db")
            if path.parts and not written.endswith("/") and not is_litter:
                with archive.open(member) as stream:
                    old[str(path)] = stream.read(member.file_size)
    read = (".json",) if game == "lancer" else (".toml", *_SPREADSHEETS)
    new = old | {path: _text_file(game, path, old[path]) for path in old if _suffix(path) in read}
    if game == "lancer":
        new = _within_the_limit(new)
    if new == old:
        return data
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in new.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def _within_the_limit(files: dict[str, bytes]) -> dict[str, bytes]:
    """Only the files beside the manifest count."""
    paths = {name: PurePosixPath(name.lower()) for name in files}
    manifest = min((path for path in paths.values() if path.name == _MANIFEST), key=lambda p: len(str(p)))
    counted = [name for name in files if paths[name].parent == manifest.parent and _suffix(name) == ".json"]
    if sum(files[name].count(mark) for name in counted for mark in b",[{") <= _MOST_VALUES:
        return files
    kept = dict(files)
    for name in counted:
        if _READ_FILES.fullmatch(paths[name].name) and files[name].strip():
            found = json.loads(_decoded(files[name]), strict=False)
            found = list(map(_as_read, found)) if isinstance(found, list) else _as_read(found)
            written = json.dumps(found, ensure_ascii=False, separators=(",", ":"))
            kept[name] = written.encode(errors="backslashreplace")
        else:
            del kept[name]
    return kept


def _as_read(value: Any) -> Any:
    if isinstance(value, str):
        return value[:_LONGEST_TEXT]
    if isinstance(value, list):
        return list(map(_as_read, value[:_MOST_LISTED]))
    if not isinstance(value, dict):
        return value
    filled = {key.lower(): part for key, part in value.items() if part not in (None, "")}
    kept = {
        key: part if key in _READ_WHOLE else _as_read(part) for key, part in filled.items() if key in _READ
    }
    return kept or ({"unused": True} if filled else {})  # An empty entry is passed over, and this was not.
