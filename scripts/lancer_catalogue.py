"""Counts what LANCER's core catalogue automates, or writes `data/lancer/catalogue.toml` anew."""

import argparse
from pathlib import Path
from typing import Any, get_args

import tomli_w

from engine.lancer.compcon.entries import Entry
from engine.lancer.compcon.lcp import READERS, group_entries, read_catalogue
from engine.lancer.content.assembly import built_in
from engine.lancer.content.parts import Catalogue, Kind, core, hand_written

CATALOGUE = Path(__file__).parent.parent / "data" / "lancer" / "catalogue.toml"
HEADING = """\
# The core book's frames and gear, as ids, names and numbers. Lancer is copyright Massif Press.
# `scripts/lancer-catalogue --from` writes this file from their lancer-data. Edit those in abilities/ instead.
"""
FOR_BUILDING = ("source", "fitting")
"""All that is written of the gear whose numbers are in our own files."""


def counts() -> dict[str, list[int]]:
    """For each kind: in all, automated, partly automated, and manual."""
    kinds = {kind: [[part] for part in core().parts(kind).values()] for kind in get_args(Kind)}
    traits = kinds.pop("traits")
    kinds = {
        "frames": [[core().traits[key] for key in frame.traits] for frame in core().frames.values()],
        "frame_traits": [parts for parts in traits if not parts[0].core],
        "core_powers": [parts for parts in traits if parts[0].core],
        **kinds,
        "talents": [list(talent.ranks) for talent in core().talents.values()],
    }
    found = {}
    for kind, entries in kinds.items():
        manual = [parts for parts in entries if any(part.manual for part in parts)]
        # The bot always applies a frame's statistics and mounts, whatever it leaves of the frame's traits.
        partly = sum(kind == "frames" or any(part.has_rules for part in parts) for parts in manual)
        found[kind] = [len(entries), len(entries) - len(manual), partly, len(manual) - partly]
    return found


def write(folder: Path) -> None:
    files = {
        f"{kind}.json": (folder / f"{kind}.json").read_bytes() for kind in ("frames", "talents", *READERS)
    }
    by_kind, _ = group_entries(Entry("core"), files)
    real = {
        kind: {key: entry for key, entry in entries.items() if not key.startswith("missing_")}
        for kind, entries in by_kind.items()
    }
    catalogue, own = _with_integrated_gear(read_catalogue(real)), hand_written()
    replaced = {
        key for frame in own.keys() & catalogue.frames.keys() for key in catalogue.frames[frame].traits
    }
    kinds = {
        kind: {
            key: {name: entry[name] for name in entry if name in FOR_BUILDING}
            if key in own
            else _without_text(entry)
            for key, entry in entries.items()
            if key not in replaced
        }
        for kind, entries in catalogue.model_dump(
            mode="json", exclude_defaults=True, exclude_none=True
        ).items()
    }
    CATALOGUE.write_text(f"{HEADING}\n{tomli_w.dumps(kinds)}", encoding="utf-8")


def _with_integrated_gear(catalogue: Catalogue) -> Catalogue:
    brought = {key for part in catalogue.by_id().values() for key in part.brings}
    return catalogue.model_copy(
        update={
            kind: {key: built_in(part) if key in brought else part for key, part in parts.items()}
            for kind, parts in (("weapons", catalogue.weapons), ("systems", catalogue.systems))
        }
    )


def _without_text(value: Any) -> Any:
    """The prose is Massif's own."""
    if isinstance(value, dict):
        return {key: _without_text(part) for key, part in value.items() if key != "text"}
    return list(map(_without_text, value)) if isinstance(value, list) else value


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/lancer-catalogue", description=__doc__)
    parser.add_argument("--from", dest="folder", type=Path, help="the `lib` folder of lancer-data")
    if folder := parser.parse_args().folder:
        write(folder)
    print("| Kind | In all | Automated | Partly | Manual |\n|---|--:|--:|--:|--:|")
    for kind, numbers in counts().items():
        print(f"| {kind.replace('_', ' ').capitalize()} | {' | '.join(map(str, numbers))} |")


if __name__ == "__main__":
    main()
