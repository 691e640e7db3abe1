"""Reads the built-in content in `data/`."""

import tomllib
from importlib.resources import files
from typing import Any


def read_text(*path: str) -> str:
    return files("data").joinpath(*path).read_text(encoding="utf-8")


def read_toml(*path: str) -> dict[str, Any]:
    return tomllib.loads(read_text(*path))
