"""Opening an upload as the type of file that its extension names."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any, NamedTuple, Self

from engine.files.toml_files import read_fields
from engine.files.uploads import BadFile, check_size, decode
from engine.files.zips import unzip

_SPREADSHEETS = (".csv", ".tsv")
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_ZIPS = (".zip", ".lcp")


class Upload(NamedTuple):
    name: str
    data: bytes
    fields: Mapping[str, Any]
    """Of a TOML file or a zip of them, with the top keys in lower case. Otherwise empty."""
    spreadsheet: str | None = None
    """The text of a spreadsheet, alone or in a zip."""

    @property
    def is_zip(self) -> bool:
        return _extension(self.name) in _ZIPS

    @property
    def is_json(self) -> bool:
        return _extension(self.name) == ".json"

    @classmethod
    def open(cls, name: str, data: bytes) -> Self:
        check_size(name, len(data))
        if not data:
            raise BadFile(name, "the file is empty.")
        unread, extension = cls(name, data, {}), _extension(name)
        if unread.is_json:
            return unread
        if unread.is_zip:
            return unread._with_members(unzip(name, data))
        if extension == ".toml":
            return unread._replace(fields=read_fields(name, {name: decode(name, data)}))
        if extension in _SPREADSHEETS:
            return unread._replace(spreadsheet=decode(name, data))
        if extension in _WORKBOOKS:
            raise BadFile(name, "save the spreadsheet as CSV, and send that.")
        problem = "rename this file to end in .toml, .csv, .tsv, .zip, .lcp or .json, whichever it is."
        raise BadFile(name, problem)

    def _with_members(self, members: Mapping[str, bytes]) -> Self:
        """A zip with JSON in it is left to the game whose format that is."""
        extensions = {path: _extension(path) for path in sorted(members)}
        if ".json" in extensions.values():
            return self
        tomls = [path for path in extensions if extensions[path] == ".toml"]
        spreadsheets = [path for path in extensions if extensions[path] in _SPREADSHEETS]
        check_size(self.name, sum(len(members[path]) for path in tomls + spreadsheets))
        if len(spreadsheets) > 1 and not tomls:
            raise BadFile(self.name, "a zip may hold only one spreadsheet. Put all the rows in one.")
        texts = {
            f"{self.name}/{path}": decode(f"{self.name}/{path}", members[path])
            for path in tomls or spreadsheets
        }
        if spreadsheets and not tomls:
            return self._replace(spreadsheet=texts[f"{self.name}/{spreadsheets[0]}"])
        return self._replace(fields=read_fields(self.name, texts))


def _extension(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
