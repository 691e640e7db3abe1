"""Reading files that users bring, within limits. Nothing in one is evaluated, fetched or written."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Any

import charset_normalizer

MEGABYTE = 1024 * 1024
MOST_UPLOADED = 8 * MEGABYTE
MOST_UNPACKED = 50 * MEGABYTE
MOST_LEVELS = 64
MOST_MEMBERS = 2000
MOST_VALUES = 2_000_000

_LONGEST_PLACE = 80
_ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


class BadFile(Exception):
    """One line that names the file, the entry and the field. It quotes the file, so it is a user's text."""

    def __init__(self, file: str, problem: str, *, entry: str = "", field: str = "") -> None:
        self.file, self.problem, self.entry, self.field = file, problem, entry, field
        place = ", ".join(part[:_LONGEST_PLACE] for part in (file, entry, field) if part)
        line = " ".join(f"{place}: {problem}".split())
        super().__init__("".join(filter(str.isprintable, line)))


def check_size(name: str, size: int) -> None:
    if size > MOST_UPLOADED:
        raise BadFile(name, f"a file may be at most {MOST_UPLOADED // MEGABYTE} MB.")


def decode(name: str, data: bytes) -> str:
    """Every line ends in a line feed. Old code pages are refused, because they cannot be told apart."""
    found = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16"]).best()
    if found is None:
        raise BadFile(name, 'save this file as UTF-8 and send it again. In Excel, choose "CSV UTF-8".')
    return str(found).replace("\r\n", "\n").replace("\r", "\n")


def check_values(name: str, documents: Iterable[bytes]) -> None:
    """All the JSON of an upload, before it is parsed: megabytes of `{},` would take gigabytes to hold."""
    if sum(data.count(mark) for data in documents for mark in b",[{") > MOST_VALUES:
        raise BadFile(name, f"an upload may hold at most {MOST_VALUES:,} values.")


def check_depth(name: str, value: Any) -> None:
    level = [value]
    for _ in range(MOST_LEVELS + 1):
        nested = [part for part in level if isinstance(part, dict | list)]
        if not nested:
            return
        level = [inner for part in nested for inner in (part.values() if isinstance(part, dict) else part)]
    raise too_deep(name)


def too_deep(name: str) -> BadFile:
    return BadFile(name, f"a file may be nested at most {MOST_LEVELS} levels deep.")


def read_json(name: str, data: bytes) -> Any:
    """The caller checks the size, because a file from a zip has a larger allowance."""
    check_values(name, [data])
    try:
        value = json.loads(decode(name, data), strict=False)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadFile(name, f"this is not valid JSON ({error.msg}).", entry=place) from None
    except RecursionError:
        raise too_deep(name) from None
    except ValueError:
        raise BadFile(name, "a number in it is too long.") from None
    check_depth(name, value)
    return value


def unzip(name: str, data: bytes) -> dict[str, bytes]:
    """Each file by its path, without macOS's litter or any folder that encloses them all."""
    check_size(name, len(data))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            found = _unpack(name, archive)
    except _ZIP_FAULTS:
        raise BadFile(name, "this is not a zip, or it is damaged or locked with a password.") from None
    shared = 0
    while len({path.parts[shared] for path in found}) == 1 and all(
        len(path.parts) > shared + 1 for path in found
    ):
        shared += 1
    return {"/".join(path.parts[shared:]): content for path, content in found.items()}


def _unpack(name: str, archive: zipfile.ZipFile) -> dict[PurePosixPath, bytes]:
    members = archive.infolist()
    if len(members) > MOST_MEMBERS:
        raise BadFile(name, f"a zip may hold at most {MOST_MEMBERS:,} files.")
    if sum(member.file_size for member in members) > MOST_UNPACKED:
        raise BadFile(name, f"a zip may unpack to at most {MOST_UNPACKED // MEGABYTE} MB.")
    found = {}
    for member in members:
        written = member.filename.replace("\\", "/")
        path = PurePosixPath(written)
        if written.endswith("/") or not path.parts or _is_litter(path):
            continue
        if len(path.parts) > MOST_LEVELS:
            raise too_deep(name)
        # Only these two can be stopped at the declared size, which a bomb understates.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadFile(name, "zip it again with ordinary (Deflate) compression.", entry=written)
        with archive.open(member) as stream:
            found[path] = stream.read(member.file_size)
    return found


def _is_litter(path: PurePosixPath) -> bool:
    return "__MACOSX" in path.parts or path.name.startswith("._") or path.name in (".DS_Store", "Thumbs.db")
