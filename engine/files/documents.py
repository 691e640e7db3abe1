"""What kind of file an upload is, and the fields of one that is TOML."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any, NamedTuple, Self

from engine.files.uploads import MOST_LEVELS, BadFile, check_depth, check_size, decode, too_deep, unzip

MOST_MARKS = 50_000
"""Keys, tables and list items. It is many times what the largest built-in set has."""

_SHEETS = (".csv", ".tsv")
_LOOKS_LIKE_TOML = re.compile(r"^[ \t]*+(?:\[\[?[\w.-]++\]|\w++ *+=)", re.MULTILINE)
# A closing quote is optional, so that an unclosed one is passed over once and not from every start.
_STRINGS_AND_COMMENTS = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)


class Upload(NamedTuple):
    name: str
    data: bytes
    fields: Mapping[str, Any]
    """Of a TOML file or a zip of them, with the top keys in lower case. Otherwise empty."""
    sheet: str | None = None
    """The text of a spreadsheet."""
    is_json: bool = False

    @property
    def is_zip(self) -> bool:
        return self.data.startswith(b"PK\x03\x04") or _suffix(self.name) in (".zip", ".lcp")

    @classmethod
    def open(cls, name: str, data: bytes) -> Self:
        """A phone or a paste may change a file's suffix, so the content decides where the suffix does not."""
        check_size(name, len(data))
        if not data:
            raise BadFile(name, "the file is empty.")
        if _suffix(name) in (".xlsx", ".xls", ".ods", ".numbers"):
            raise BadFile(name, "save the spreadsheet as CSV, and send that.")
        unread = cls(name, data, {})
        if unread.is_zip:
            return unread._with_members(unzip(name, data))
        text = decode(name, data)
        if _suffix(name) == ".json" or text[:200].lstrip().startswith("{"):
            return unread._replace(is_json=True)
        if _suffix(name) == ".toml" or (_suffix(name) not in _SHEETS and _LOOKS_LIKE_TOML.search(text)):
            return cls(name, data, _merged(name, {name: text}))
        return cls(name, data, {}, text)

    def _with_members(self, members: Mapping[str, bytes]) -> Self:
        """A zip with JSON in it is left to the game whose format that is."""
        suffixes = {path: _suffix(path) for path in sorted(members)}
        if ".json" in suffixes.values():
            return self
        documents = [path for path in suffixes if suffixes[path] == ".toml"]
        sheets = [path for path in suffixes if suffixes[path] in _SHEETS]
        check_size(self.name, sum(len(members[path]) for path in documents + sheets))
        if len(sheets) > 1 and not documents:
            raise BadFile(self.name, "a zip may hold only one spreadsheet. Put all the rows in one.")
        texts = {
            f"{self.name}/{path}": decode(f"{self.name}/{path}", members[path])
            for path in documents or sheets
        }
        if sheets and not documents:
            return self._replace(sheet=texts[f"{self.name}/{sheets[0]}"])
        return self._replace(fields=_merged(self.name, texts))


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _merged(name: str, texts: Mapping[str, str]) -> dict[str, Any]:
    """As if the files were one. The `/rules` topics that lie beside the built-in cards are left out."""
    _check_bulk(name, "\n".join(texts.values()))
    fields: dict[str, Any] = {}
    for path, text in texts.items():
        for key, value in _parse(path, text).items():
            if key.lower() in fields:
                raise BadFile(path, "this is given twice.", field=key)
            fields[key.lower()] = value
    fields.pop("topics", None)
    return fields


def _check_bulk(name: str, text: str) -> None:
    """Before parsing, which takes seconds a megabyte, and squares with the length of a dotted key."""
    bare = _STRINGS_AND_COMMENTS.sub("", text)
    if re.search(rf"(?:\.[^.=,\n]*+){{{MOST_LEVELS}}}|(?:[\[{{]\s*+){{{MOST_LEVELS + 1}}}", bare):
        raise too_deep(name)
    if sum(map(bare.count, "=,.[")) > MOST_MARKS:
        raise BadFile(name, f"a TOML file may hold at most {MOST_MARKS:,} keys and values.")


def _parse(name: str, text: str) -> dict[str, Any]:
    try:
        fields = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        problem = f"this is not valid TOML: {str(error)[-200:]}."
        if re.search(r"[^\S \t\n]", _STRINGS_AND_COMMENTS.sub("", text)):
            problem += " It has a no-break or wide space where only an ordinary one may be."
        raise BadFile(name, problem) from None
    except RecursionError:
        raise too_deep(name) from None
    except ValueError:
        raise BadFile(name, "a number in it is too long.") from None
    check_depth(name, fields)
    return fields
