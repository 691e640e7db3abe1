"""Scenarios that users bring, each with its map."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from engine.core.content import read_text, read_toml
from engine.core.hexes import Hex
from engine.core.paths import cheapest_route
from engine.files.documents import Upload
from engine.files.fields import tidy, validate
from engine.files.packs import File, PackFormat, title_from
from engine.files.uploads import BadFile
from engine.ultra_warrior.charts import ENTRY_COST
from engine.ultra_warrior.ground import on_map
from engine.ultra_warrior.scenario_checks import faults
from engine.ultra_warrior.scenarios import MAPS, SCENARIOS, Options, Scenario

_TEXT = frozenset({"title", "briefing", "objective", "name", "replaces", "seatings"})


class Scenarios(PackFormat[Options, Scenario]):
    kind = "ultra-warrior-scenario"
    noun = "an Ultra-Warrior scenario"
    signs = "is TOML with [[forces]]"

    def recognises(self, upload: Upload) -> bool:
        return any(key in upload.fields for key in ("forces", "seatings", "ground", "terrain", "rows"))

    def read(self, upload: Upload) -> Scenario:
        fields = {"title": title_from(upload.name), "briefing": ""} | tidy(upload.name, upload.fields, _TEXT)
        fields["ground"] = _ground(upload.name, fields)
        scenario = _spelt_as_its_forces(validate(upload.name, Scenario, fields))
        for fault in faults(scenario):
            raise BadFile(upload.name, f"{fault.problem}.", entry=fault.entry, field=fault.field)
        return scenario

    def options(self, pack: Scenario, chosen: Mapping[str, Any]) -> Options:
        return Options.model_validate({**chosen, "pack": pack})

    def built_in(self) -> Mapping[str, Callable[[], File]]:
        return {f"Ultra-Warrior scenario {number}": partial(_with_its_map, number) for number in SCENARIOS}

    def warnings(self, pack: Scenario) -> Sequence[str]:
        def entry_cost(spot: Hex) -> int | None:
            return ENTRY_COST.get(pack.ground.at(spot)) if on_map(spot) else None

        prize = pack.goal.hex if pack.goal else pack.energizer
        seekers = (force for force in pack.forces if not pack.goal or force.side == pack.goal.side)
        return [
            f"{force.name} cannot walk to {prize} without changing the ground."
            for force in seekers
            if prize and force.start and cheapest_route(force.start, prize.distance, entry_cost) is None
        ]


def _ground(file: str, fields: dict[str, Any]) -> Any:
    """From a [ground] table, from the `rows` of a map file zipped with it, or from a built-in `terrain`."""
    number, rows, ground = (fields.pop(key, None) for key in ("terrain", "rows", "ground"))
    if ground is not None and (number, rows) != (None, None):
        raise BadFile(file, "give either this table or another map, not both.", field="ground")
    if isinstance(ground, dict) and ground.keys() == {"rows"}:
        rows = ground["rows"]
    if isinstance(rows, list):
        return {"rows": [row.upper() if isinstance(row, str) else row for row in rows]}
    if ground is not None or rows is not None:
        return {"rows": rows} if ground is None else ground
    if type(number) is not int or number not in MAPS:
        problem = f"give a built-in map from 1 to {MAPS[-1]}, or a [ground] table with the rows of your own."
        raise BadFile(file, problem, field="terrain")
    return read_toml("ultra_warrior", "maps", f"{number}.toml")


def _spelt_as_its_forces(scenario: Scenario) -> Scenario:
    """A warrior may be referred to in any letter case."""
    names = {force.name.casefold(): force.name for force in scenario.forces}

    def spelt(name: str) -> str:
        return names.get(name.casefold(), name)

    forces = (f.model_copy(update={"replaces": f.replaces and spelt(f.replaces)}) for f in scenario.forces)
    seatings = (tuple(tuple(map(spelt, seat)) for seat in seating) for seating in scenario.seatings)
    return scenario.model_copy(update={"forces": tuple(forces), "seatings": tuple(seatings)})


def _with_its_map(number: int) -> File:
    path = ("ultra_warrior", "scenarios", f"{number}.toml")
    ground = read_text("ultra_warrior", "maps", f"{read_toml(*path)['terrain']}.toml")
    fields = re.sub(r"(?m)^terrain = .*\n", "", read_text(*path))
    text = f"# docs/ultra-warrior.md explains every field.\n{fields}\n[ground]\n{ground}"
    return File(f"ultra-warrior-scenario-{number}.toml", text.encode())


SCENARIO_FILES = Scenarios()
