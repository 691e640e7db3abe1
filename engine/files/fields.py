"""From fields as people type them to a model, or to a fault that names the entry and the field."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from engine.files.uploads import BadFile

M = TypeVar("M", bound=BaseModel)

_JOINER = "\N{ZERO WIDTH JOINER}"
_PROBLEMS = {
    "missing": "this is missing",
    "extra_forbidden": "there is no such field here",
    "union_tag_not_found": "{discriminator} is missing",
    "union_tag_invalid": "{discriminator} should be one of {expected_tags}",
    "string_too_short": "this may not be empty",
    "int_parsing": "this should be a whole number",
    "model_type": "this should be a table of fields",
    "tuple_type": "this should be a list",
}


def tidy(file: str, value: Any, verbatim: Collection[str], *, keeps_case: bool = False) -> Any:
    """Keys and words in lower case, but for the text under the keys in `verbatim`. Text is one line."""
    if isinstance(value, str):
        line = unicodedata.normalize("NFC", " ".join(value.split()))
        # What cannot be seen could make two names look alike, or turn a whole message right to left.
        line = "".join(c for c in line if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf")).strip()
        return line if keeps_case else line.lower()
    if isinstance(value, list):
        return [tidy(file, item, verbatim, keeps_case=keeps_case) for item in value]
    if not isinstance(value, Mapping):
        return value
    fields = {}
    for written, item in value.items():
        key = written.strip().lower()
        if key in fields:
            raise BadFile(file, "this is given twice in one entry.", field=written)
        fields[key] = tidy(file, item, verbatim, keeps_case=key in verbatim)
    return fields


def validate(file: str, model: type[M], fields: Mapping[str, Any], *, entry: str = "") -> M:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        errors = error.errors(include_input=False, include_url=False)
    # A misspelt field is also a missing one, and the spelling is what has to be fixed.
    first = next((found for found in errors if found["type"] == "extra_forbidden"), errors[0])
    if first["type"] in _PROBLEMS:
        problem = _PROBLEMS[first["type"]].format(**first.get("ctx", {}))
    else:
        problem = first["msg"].removeprefix("Value error, ").replace("Input should", "this should")
    named, field = _locate(fields, first["loc"])
    raise BadFile(file, f"{problem}.", entry=entry or named, field=field)


def _locate(fields: Any, path: Sequence[str | int]) -> tuple[str, str]:
    """The innermost entry that has a name, and the way from it to the field. Lists count from 1."""
    entry, steps = "", []
    for depth, step in enumerate(path, 1):
        if isinstance(fields, list) and isinstance(step, int) and step < len(fields):
            steps.append(f"[{step + 1}]")
            fields = fields[step]
        elif isinstance(fields, Mapping) and step in fields and not _is_tag(fields, step, path[depth:]):
            steps.append(f".{step}")
            fields = fields[step]
        elif depth == len(path) and step != "[key]" and not _is_tag(fields, step, ()):
            return entry, "".join([*steps, f".{step}"]).lstrip(".")
        else:
            continue
        if isinstance(fields, Mapping) and isinstance(fields.get("name"), str):
            entry, steps = f'{entry} {"".join(steps).lstrip(".")} "{fields["name"][:32]}"'.strip(), []
    return entry, "".join(steps).lstrip(".")


def _is_tag(fields: Any, step: str | int, rest: Sequence[str | int]) -> bool:
    """pydantic puts the kind of a card in the path as if it were a field."""
    return isinstance(fields, Mapping) and step in fields.values() and (bool(rest) or step not in fields)
