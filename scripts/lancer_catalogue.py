"""Counts what LANCER's catalogue automates, or writes a book's file of names and numbers anew."""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, get_args

import tomli_w

from engine.lancer.compcon.entries import Entry
from engine.lancer.compcon.gear import changed, fitted
from engine.lancer.compcon.lcp import READERS, EntriesByKind, group_entries, read_catalogue
from engine.lancer.content.assembly import built_in
from engine.lancer.content.parts import Catalogue, Kind, Part, core, hand_written
from engine.lancer.content.supplements import TITLES, supplement
from tests.support.cases import faults

CATALOGUE = Path(__file__).parent.parent / "data" / "lancer" / "catalogue.toml"
HEADING = """\
# The frames and gear of {book}, as ids, names and numbers. Lancer is copyright Massif Press.
# `scripts/lancer-catalogue --from` writes this file from their data. Edit those in abilities/ instead.
"""
COLUMNS = ("all", "automated", "narrative", "manual")
FOR_BUILDING = ("source", "fitting")
"""All that is written of the gear whose numbers are in our own files."""


def standing_of(key: str, part: Part) -> str:
    """Whatever its cases do not prove counts as manual, however much of it the bot applies."""
    if part.manual:
        return "manual"
    return "narrative" if part.narrative else "manual" if faults(key) else "automated"


def counts(*catalogues: Catalogue) -> dict[str, Counter[str]]:
    """By kind. A talent counts once for each rank, and a frame by its traits and its core power."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    kinds = {key: kind for each in catalogues for kind in get_args(Kind) for key in each.parts(kind)}
    for key, part in (pair for each in catalogues for pair in each.by_id().items()):
        kind = "core_powers" if part.core else kinds.get(key, "talent_ranks")
        found[kind].update(("all", standing_of(key, part)))
    return found


def totals(by_kind: dict[str, Counter[str]]) -> dict[str, int]:
    return {column: sum(counted[column] for counted in by_kind.values()) for column in COLUMNS}


def write(folder: Path, name: str | None = None) -> None:
    """The core book's file, or that of the supplement with that name."""
    paths = [folder / f"{kind}.json" for kind in ("frames", "talents", *READERS)]
    files = {path.name: path.read_bytes() for path in paths if path.exists()}
    by_kind, _ = group_entries(Entry("core"), files)
    real = {
        kind: {key: entry for key, entry in entries.items() if not key.startswith("missing_")}
        for kind, entries in by_kind.items()
    }
    catalogue, own = _with_integrated_gear(read_catalogue(defaultdict(dict, real))), hand_written()
    catalogue = _with_licences(catalogue, real) if name else catalogue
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
    path = CATALOGUE.parent / "supplements" / f"{name}.toml" if name else CATALOGUE
    heading = HEADING.format(book=TITLES[name] if name else "the core book")
    path.write_text(f"{heading}\n{tomli_w.dumps(kinds)}", encoding="utf-8")


def _with_integrated_gear(catalogue: Catalogue) -> Catalogue:
    brought = {key for part in catalogue.by_id().values() for key in part.brings}
    return catalogue.model_copy(
        update={
            kind: {key: built_in(part) if key in brought else part for key, part in parts.items()}
            for kind, parts in (("weapons", catalogue.weapons), ("systems", catalogue.systems))
        }
    )


def _with_licences(catalogue: Catalogue, entries: EntriesByKind) -> Catalogue:
    """Supplements often give a licence only by its frame's name, and they mark exotic gear with a tag."""
    ids = {frame.name.lower(): key for key, frame in (core().frames | catalogue.frames).items()}

    def marked(part: Part, entry: Entry) -> Part:
        if any(tag.id == "tg_exotic" for tag in entry.each("tags")):
            return fitted(part, exotic=True)
        return changed(part, licence=part.licence or ids.get(entry.word("license"), ""))

    frames = {
        key: frame.model_copy(update={"variant_of": ids[parent]})
        for key, frame in catalogue.frames.items()
        if frame.licence_rank and (parent := entries["frames"][key].word("variant"))
    }
    gear = {
        kind: {key: marked(part, entries[kind][key]) for key, part in catalogue.parts(kind).items()}
        for kind in READERS
    }
    return catalogue.model_copy(update={"frames": catalogue.frames | frames, **gear})


def _without_text(value: Any) -> Any:
    """The prose is Massif's own."""
    if isinstance(value, dict):
        return {key: _without_text(part) for key, part in value.items() if key != "text"}
    return list(map(_without_text, value)) if isinstance(value, list) else value


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/lancer-catalogue", description=__doc__)
    parser.add_argument("--from", dest="folder", type=Path, help="the `lib` folder of lancer-data")
    parser.add_argument("--supplement", choices=TITLES, help="the folder is this supplement's")
    parser.add_argument("--json", action="store_true", help="print the totals as JSON")
    arguments = parser.parse_args()
    if arguments.folder:
        write(arguments.folder, arguments.supplement)
        return
    by_kind = counts(core())
    if arguments.json:
        print(json.dumps({"core": totals(by_kind), "supplements": totals(counts(*map(supplement, TITLES)))}))
        return
    print("| Kind | In all | Automated | Narrative | Manual |\n|---|--:|--:|--:|--:|")
    for kind, counted in {**by_kind, "total": totals(by_kind)}.items():
        print(f"| {kind.replace('_', ' ').capitalize()} | {' | '.join(str(counted[c]) for c in COLUMNS)} |")


if __name__ == "__main__":
    main()
