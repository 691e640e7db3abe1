"""`scripts/bench NAME [--json]`."""

import argparse
import importlib
import json
import pkgutil
from pathlib import Path

names = [
    module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if module.name[0] != "_"
]
parser = argparse.ArgumentParser(prog="scripts/bench", description="Run one benchmark.")
parser.add_argument("name", choices=names)
parser.add_argument("--json", action="store_true", help="print one JSON object")
arguments = parser.parse_args()
figures = importlib.import_module(f"tests.benchmarks.{arguments.name}").measure()
print(
    json.dumps(figures) if arguments.json else "\n".join(f"{key}: {value}" for key, value in figures.items())
)
