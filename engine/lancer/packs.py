"""COMP/CON's files behind the packs contract."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from engine.files.file_types import Upload
from engine.files.packs import PackFormat, Trial
from engine.files.uploads import BadFile, read_json
from engine.lancer.compcon import Lcp, read_lcp, read_pilot, with_pack
from engine.lancer.compcon.npc_exports import is_npc_export, read_npcs
from engine.lancer.content.catalogue import Forces
from engine.lancer.homebrew.attaching import attached, require_bearable
from engine.lancer.homebrew.pack import (
    COUNTED_AS,
    Automated,
    alone,
    automations_of,
    trials,
    unmatched,
    with_its_abilities,
)
from engine.lancer.homebrew.reading import from_fields, is_abilities, read_written
from engine.lancer.options import Options
from engine.lancer.pack_sampling import can_run, sampled
from engine.lancer.preparing.files import is_encounter, read_encounter, report_on

_MOST_UNMATCHED = 8
_STATS = {"hp": "HP", "armor": "Armor", "evasion": "Evasion", "heat_cap": "Heat Cap"}
_TOO_MANY = "It has more NPCs than one table takes, so each draws some. /play lancer npcs: asks for any."
_NONE_TO_RUN = "I cannot run any of its classes alone. Name those that you want, with /play lancer npcs:."
_MOST_NAMED = 8


class ContentPacks(PackFormat[Options, Lcp]):
    kind = "lcp"
    noun = "a LANCER content pack"
    signs = "is an .lcp file, or TOML with [items] for its abilities"

    def recognises(self, upload: Upload) -> bool:
        is_lcp = upload.is_zip and not upload.fields and upload.spreadsheet is None
        return upload.is_json or is_lcp or is_abilities(upload.fields)

    def misdirected(self, upload: Upload) -> str:
        return "an encounter is no pack. It goes to /encounter import." * is_encounter(upload)

    def read(self, upload: Upload) -> Lcp:
        if upload.is_zip and upload.fields:
            return alone(upload.name, from_fields(upload.name, upload.fields))
        if _is_abilities_file(upload):
            return alone(upload.name, read_written(upload.name, upload.data))
        if not upload.is_zip:
            raise BadFile(
                upload.name, "JSON is no pack. A pilot goes to /lancer import, and a pack is an .lcp."
            )
        return with_its_abilities(read_lcp(upload.name, upload.data), upload.name, upload.data)

    def options(self, pack: Lcp, chosen: Mapping[str, Any]) -> Options:
        """Beside the options, `chosen` may have `draw`, a seed, and `npcs`, names parted by commas."""
        given = dict(chosen)
        seed, wanted = str(given.pop("draw", "")), _keys_named(pack, str(given.pop("npcs", "")))
        options = with_pack(Options.model_validate(given), pack)
        assert options.forces
        forces = sampled(options.forces, seed, wanted)
        if not wanted <= {*forces.tiers[0].classes, *forces.tiers[0].templates}:
            raise BadFile(pack.name, "those NPCs are more than one table takes. Name fewer.")
        if any(all(kind.benched for kind in tier.classes.values()) for tier in forces.tiers):
            raise BadFile(pack.name, _NONE_TO_RUN)
        return options.model_copy(update={"forces": forces})

    def warnings(self, pack: Lcp) -> Sequence[str]:
        if not isinstance(pack, Automated):
            return [*self._npc_warnings(pack), *pack.warnings]
        return [] if pack.is_alone else [*pack.faults, *self._npc_warnings(pack), *pack.warnings]

    def trial(self, pack: Lcp, others: Sequence[Lcp]) -> Trial | None:
        return trials(pack, others) if isinstance(pack, Automated) else None

    def may_attach(self, summary: str) -> bool:
        return COUNTED_AS.replace("_", " ").removesuffix("s") in summary

    def attached(self, options: Options, packs: Sequence[Lcp]) -> Options:
        found = attached(options, automations) if (automations := automations_of(packs)) else options
        require_bearable(found)
        return found

    def among(self, pack: Lcp, others: Sequence[Lcp]) -> Sequence[str]:
        return list(islice(unmatched(pack, others), _MOST_UNMATCHED)) if isinstance(pack, Automated) else ()

    def _npc_warnings(self, pack: Lcp) -> Sequence[str]:
        enemies = pack.tiers[0]
        if not enemies.classes:
            return []
        manual = sum(item.manual for item in enemies.items.values())
        said = (
            f"{manual} of its {len(enemies.items)} NPC features have effects in prose, which take a "
            "game master. Alone, the bot plays their weapons and statistics."
        )
        taken = sampled(Forces(pack=pack.name, tiers=pack.tiers), "").tiers[0]
        is_whole = (len(taken.classes), len(taken.templates)) == (
            len(enemies.classes),
            len(enemies.templates),
        )
        idle = [kind.name for kind in enemies.classes.values() if not can_run(kind, enemies.items)]
        named = ", ".join(idle[:_MOST_NAMED]) + f" and {len(idle) - _MOST_NAMED} more" * bool(
            idle[_MOST_NAMED:]
        )
        benched = f"I cannot run these classes alone, so I field them only when asked to: {named}."
        return [*([said] if manual else []), *([benched] if idle else []), *([] if is_whole else [_TOO_MANY])]

    def examine(self, upload: Upload, packs: Sequence[Lcp]) -> tuple[dict[str, Any], list[str]] | None:
        if is_encounter(upload):
            return report_on(read_encounter(upload))
        if not upload.is_json or _is_abilities_file(upload):
            return None
        if is_npc_export(upload.name, upload.data):
            export = read_npcs(upload.name, upload.data, packs)
            return export.report(), export.lines()
        pilot = read_pilot(upload.name, upload.data, packs)
        report = pilot.report()
        lines = [f"A LANCER pilot of level {pilot.level}{'' if pilot.mechs else ', with no mech'}."]
        for mech in report["mechs"]:
            stats = ", ".join(
                f"{mech[key]} {label}" for key, label in _STATS.items() if mech.get(key) is not None
            )
            lines.append(f"{mech['name']} ({mech['frame']}): {stats or 'its frame is unknown'}")
            kinds = {"manual": "Left to the table", "narrative": "Nothing in a fight"}
            lines += [f"  {label}: {', '.join(mech[key])}" for key, label in kinds.items() if mech.get(key)]
        if unknown := (*pilot.unknown, *pilot.unknown_pilot_gear):
            lines.append(f"Unknown: {', '.join(unknown)}")
        if pilot.needs:
            lines.append(f"It needs: {', '.join(pilot.needs)}")
        return report, [*lines, *(f"Warning: {warning}" for warning in pilot.warnings)]


def _is_abilities_file(upload: Upload) -> bool:
    return is_abilities(read_json(upload.name, upload.data) if upload.is_json else upload.fields)


def _keys_named(pack: Lcp, names: str) -> set[str]:
    """Of classes and templates."""
    enemies = pack.tiers[0]
    keys = {kind.name.casefold(): key for key, kind in enemies.templates.items()}
    keys |= {kind.name.casefold(): key for key, kind in enemies.classes.items()}
    typed = [name for part in names.split(",") if (name := " ".join(part.split()))]
    for name in typed:
        if name.casefold() not in keys:
            raise BadFile(pack.name, f"it has no NPC class or template called {name}.")
    return {keys[name.casefold()] for name in typed}


CONTENT_PACKS = ContentPacks()
