"""Reads the built-in content in `data/`."""

import tomllib
from importlib.resources import files
from typing import Any


def read_toml(*path: str) -> dict[str, Any]:
    return tomllib.loads(files("data").joinpath(*path).read_text(encoding="utf-8"))
