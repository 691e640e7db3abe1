"""What users bring: a scenario with its map, changes to the rules, or both."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import tomli_w

from engine.core.content import read_text, read_toml
from engine.core.hexes import Hex
from engine.core.paths import cheapest_route
from engine.files.fields import tidy, validate
from engine.files.file_types import Upload
from engine.files.packs import File, PackFormat, title_from
from engine.files.uploads import BadFile
from engine.ultra_warrior.charts import ENTRY_COST, WEAPON_TITLES
from engine.ultra_warrior.ground import on_map
from engine.ultra_warrior.scenario_checks import faults
from engine.ultra_warrior.scenarios import MAPS, SCENARIOS, Options, Ruleset, Scenario
from engine.ultra_warrior.victory import LAST_TURN_WITHOUT_DRAWS

_TEXT = frozenset({"title", "briefing", "objective", "name", "replaces", "seatings"})
_EXPLAINED = "# docs/ultra-warrior-packs.md explains every field.\n"
_RULES = ("fire_table", "house_draws")
_SCENARIO = ("forces", "seatings", "ground", "terrain", "rows")
_TEMPLATE_HEAD = """\
# Type in the numbers from your own copy of the game. They apply to all eight scenarios.
# docs/ultra-warrior-packs.md explains every field.
title = "Our edition"

# With false, a game with no turn limit goes on until someone wins, or to turn {last_turn}.
house_draws = true

"""


class Scenarios(PackFormat[Options, Scenario | Ruleset]):
    kind = "ultra-warrior-scenario"
    noun = "an Ultra-Warrior pack"
    signs = "is TOML with [[forces]] or [fire_table]"
    can_be_an_edition = True

    def recognises(self, upload: Upload) -> bool:
        return any(key in upload.fields for key in (*_SCENARIO, *_RULES))

    def read(self, upload: Upload) -> Scenario | Ruleset:
        fields = {"title": title_from(upload.name)} | tidy(upload.name, upload.fields, _TEXT)
        if not any(key in fields for key in _SCENARIO):
            return _ruleset(upload.name, fields)
        fields["ground"] = _ground(upload.name, fields)
        scenario = _spelt_as_its_forces(validate(upload.name, Scenario, {"briefing": ""} | fields))
        for fault in faults(scenario):
            raise BadFile(upload.name, f"{fault.problem}.", entry=fault.entry, field=fault.field)
        return scenario

    def options(self, pack: Scenario | Ruleset, chosen: Mapping[str, Any]) -> Options:
        """A numbered scenario takes the place of the pack's own, if the pack has rules to bring to it."""
        rules = pack.ruleset if isinstance(pack, Scenario) and "scenario" in chosen else None
        return Options.model_validate({**chosen, "pack": rules or pack})

    def applies_to(self, pack: Scenario | Ruleset, chosen: Mapping[str, Any]) -> bool:
        return "scenario" not in chosen or isinstance(pack, Ruleset) or pack.ruleset is not None

    def built_in(self) -> Mapping[str, Callable[[], File]]:
        scenarios = {
            f"Ultra-Warrior scenario {number}": partial(_with_its_map, number) for number in SCENARIOS
        }
        return {"Ultra-Warrior fire table": _fire_table_template, **scenarios}

    def warnings(self, pack: Scenario | Ruleset) -> Sequence[str]:
        lines = pack.fire_table.lines if pack.fire_table else {}
        return [
            *(out_of_reach(pack) if isinstance(pack, Scenario) else ()),
            *(
                f"The {WEAPON_TITLES[weapon]} is surer at a longer range than at a shorter one."
                for weapon, line in lines.items()
                if any(near < far for near, far in pairwise(line.to_hit))
            ),
        ]


def read_scenario(name: str, data: bytes, _packs: Sequence[object]) -> Scenario | str:
    """For a member's import, in another process, with the fault as its answer."""
    try:
        upload = Upload.open(name, data)
        pack = SCENARIO_FILES.read(upload) if SCENARIO_FILES.recognises(upload) else None
        if not isinstance(pack, Scenario):
            raise BadFile(name, "this holds no Ultra-Warrior scenario, which is TOML with [[forces]].")
    except BadFile as fault:
        return str(fault)
    return pack


def scenario_file(scenario: Scenario) -> File:
    """It reads back as the same scenario."""
    fields = scenario.model_dump(mode="json", exclude_defaults=True)
    fields["ground"]["rows"] = [" ".join(row) for row in scenario.ground.rows]
    stem = "-".join(re.findall(r"[a-z0-9]+", scenario.title.lower())) or "scenario"
    return File(f"{stem}.toml", f"{_EXPLAINED}{tomli_w.dumps(fields)}".encode())


def out_of_reach(scenario: Scenario) -> Iterator[str]:
    """Each search of a walled-off map is slow, so the warnings come one at a time."""

    def entry_cost(spot: Hex) -> int | None:
        return ENTRY_COST.get(scenario.ground.at(spot)) if on_map(spot) else None

    goal = scenario.goal
    prize = goal.hex if goal else scenario.energizer
    seekers = (force for force in scenario.forces if not goal or force.side == goal.side)
    return (
        f"{force.name} cannot walk to {prize} without changing the ground."
        for force in seekers
        if prize and force.start and cheapest_route(force.start, prize.distance, entry_cost) is None
    )


def _ruleset(file: str, fields: Mapping[str, Any]) -> Ruleset:
    if stray := next(
        (key for key in fields if key in Scenario.model_fields.keys() - {"title", *_RULES}), None
    ):
        raise BadFile(file, "this belongs to a scenario, and the file has no [[forces]].", field=stray)
    rules = validate(file, Ruleset, fields)
    if rules.fire_table is None and rules.house_draws:
        raise BadFile(file, "this changes nothing. Give a [fire_table], or set house_draws to false.")
    return rules


def _fire_table_template() -> File:
    text = _TEMPLATE_HEAD.format(last_turn=LAST_TURN_WITHOUT_DRAWS) + read_text(
        "ultra_warrior", "fire_table.toml"
    )
    return File("ultra-warrior-fire-table.toml", text.encode())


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
    text = f"{_EXPLAINED}{fields}\n[ground]\n{ground}"
    return File(f"ultra-warrior-scenario-{number}.toml", text.encode())


SCENARIO_FILES = Scenarios()
