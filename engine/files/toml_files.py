"""Parsing uploaded TOML within limits."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

from engine.files.uploads import MOST_LEVELS, BadFile, check_depth, too_deep

MOST_MARKS = 50_000
"""Keys, tables and list items. It is many times what the largest built-in set has."""

# A closing quote is optional, so that an unclosed one is passed over once and not from every start.
_STRINGS_AND_COMMENTS = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)


def read_fields(name: str, texts: Mapping[str, str]) -> dict[str, Any]:
    """As if the files, given by path, were one. Any `/rules` topics among them are left out."""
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
