"""Sets of cards that users bring."""

from collections.abc import Callable, Mapping
from typing import Any

from engine.core.content import read_text
from engine.files.fields import tidy, validate
from engine.files.file_types import Upload
from engine.files.packs import File, PackFormat, title_from
from engine.files.uploads import BadFile
from engine.warp_lancer.card_set import FILES, CardPack, CardSet, Options

MOST_TROUBLES = 20
"""With their copies. The exact odds of surviving them all are worked out for every board."""

_TEXT = frozenset({"title", "name", "flavour", "text"})


class CardSets(PackFormat[Options, CardPack]):
    kind = "warp-lancer-set"
    noun = "a Warp-Lancer set"
    signs = "is TOML with [ships], [loot] and [beacons]"
    can_be_an_edition = True

    def recognises(self, upload: Upload) -> bool:
        return not CardSet.model_fields.keys().isdisjoint(upload.fields)

    def read(self, upload: Upload) -> CardPack:
        fields = {"title": title_from(upload.name)} | tidy(upload.name, upload.fields, _TEXT)
        pack = validate(upload.name, CardPack, fields)
        if sum(card.copies for card in (*pack.conditions.values(), *pack.hazards.values())) > MOST_TROUBLES:
            problem = f"a set may have at most {MOST_TROUBLES} Conditions and Hazards, counting copies."
            raise BadFile(upload.name, problem, entry="conditions", field="copies")
        _check_names(upload.name, pack)
        return pack

    def options(self, pack: CardPack, chosen: Mapping[str, Any]) -> Options:
        return Options.model_validate({**chosen, "pack": pack})

    def built_in(self) -> Mapping[str, Callable[[], File]]:
        return {"Warp-Lancer set": _standard_file}


def _check_names(file: str, pack: CardPack) -> None:
    """Players type these names to choose between cards, so no two may read the same."""
    groups = [
        {f"loot.{key}": card.name for key, card in pack.loot.items()},
        {
            f"bosses[{number}].{side}": face.name
            for number, boss in enumerate(pack.bosses, 1)
            for side, face in boss
        },
        *(
            {f"quadrants.{face}.sectors.{key}": sector.name for key, sector in quadrant.sectors.items()}
            for face, quadrant in pack.quadrants.items()
        ),
    ]
    for names in groups:
        seen: dict[str, str] = {}
        for entry, name in names.items():
            first = seen.setdefault(name.casefold(), entry)
            # The two faces of one boss are never in play together.
            if first != entry and first.removesuffix("prime") != entry.removesuffix("wrecked"):
                raise BadFile(file, f'{first} is also called "{name}".', entry=entry, field="name")


def _standard_file() -> File:
    parts = ['title = "The standard set"\n', *(read_text("warp_lancer", f"{name}.toml") for name in FILES)]
    return File("warp-lancer-set.toml", "\n".join(parts).encode())


CARD_SETS = CardSets()
