"""The cases of LANCER's built-in items."""

import tomllib
from functools import cache
from pathlib import Path

from engine.lancer.cases.format import Cases
from engine.lancer.content.parts import core

FOLDER = Path(__file__).parent.parent / "cases"


@cache
def items():
    return {key: part.as_item() for key, part in core().by_id().items()}


@cache
def cases_by_item():
    found = {}
    for path in sorted(FOLDER.glob("*.toml")):
        for case in Cases.model_validate(tomllib.loads(path.read_text(encoding="utf-8"))).case:
            for key in case.item:
                found.setdefault(key, []).append(case)
    return found
