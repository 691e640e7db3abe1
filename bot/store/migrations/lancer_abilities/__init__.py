"""Migration 0012's conversions, from JSON to JSON, of what LANCER stored before it had abilities.

What the old rules did is frozen here, because the engine will go on changing.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

Json = dict[str, Any]


@cache
def frozen(name: str) -> Json:
    """One of the tables beside this file."""
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
