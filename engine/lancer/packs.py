"""COMP/CON's files behind the packs contract."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.core.documents import Upload
from engine.core.packs import PackFormat
from engine.core.uploads import BadFile
from engine.lancer.compcon import Lcp, read_lcp, read_pilot, with_pack
from engine.lancer.options import Options

_STATS = {"hp": "HP", "armor": "Armor", "evasion": "Evasion", "heat_cap": "Heat Cap"}


class ContentPacks(PackFormat[Options, Lcp]):
    kind = "lcp"
    noun = "a LANCER content pack"
    signs = "is an .lcp file"

    def recognises(self, upload: Upload) -> bool:
        return upload.is_json or (upload.is_zip and not upload.fields and upload.sheet is None)

    def read(self, upload: Upload) -> Lcp:
        if not upload.is_zip:
            raise BadFile(
                upload.name, "JSON is no pack. A pilot goes to /lancer import, and a pack is an .lcp."
            )
        return read_lcp(upload.name, upload.data)

    def options(self, pack: Lcp, chosen: Mapping[str, Any]) -> Options:
        return with_pack(Options.model_validate(chosen), pack)

    def warnings(self, pack: Lcp) -> Sequence[str]:
        enemies = pack.tiers[0]
        if not enemies.classes:
            return ["It has no NPC classes for /play to field. Its frames and gear are for /lancer import."]
        manual = sum(item.manual for item in enemies.items.values())
        said = (
            f"{manual} of its {len(enemies.items)} NPC features have effects in prose, which take a "
            "game master. Alone, the bot plays their weapons and statistics."
        )
        return [said] if manual else []

    def examine(self, upload: Upload, packs: Sequence[Lcp]) -> tuple[dict[str, Any], list[str]] | None:
        if upload.is_zip or not upload.is_json:
            return None
        pilot = read_pilot(upload.name, upload.data, packs)
        report = pilot.report()
        lines = [f"A LANCER pilot of level {pilot.level}{'' if pilot.mechs else ', with no mech'}."]
        for mech in report["mechs"]:
            stats = ", ".join(
                f"{mech[key]} {label}" for key, label in _STATS.items() if mech.get(key) is not None
            )
            lines.append(f"{mech['name']} ({mech['frame']}): {stats or 'its frame is unknown'}")
        if unknown := (*pilot.unknown, *pilot.unknown_pilot_gear):
            lines.append(f"Unknown: {', '.join(unknown)}")
        if pilot.needs:
            lines.append(f"It needs: {', '.join(pilot.needs)}")
        return report, lines


CONTENT_PACKS = ContentPacks()
