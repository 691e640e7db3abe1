"""Unpacking a zip in memory, within limits."""

import io
import zipfile
import zlib
from pathlib import PurePosixPath

from engine.files.uploads import MEGABYTE, MOST_LEVELS, BadFile, check_size, too_deep

MOST_UNPACKED = 50 * MEGABYTE
MOST_MEMBERS = 2000

_ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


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
