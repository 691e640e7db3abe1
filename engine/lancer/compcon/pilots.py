"""COMP/CON's pilot exports, v2 and v3. Only the mechs and what they need are read, and nothing personal."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.files.uploads import BadFile, check_size, read_json
from engine.lancer.compcon import text
from engine.lancer.compcon.entries import Entry
from engine.lancer.compcon.lcp import Lcp
from engine.lancer.compcon.lookup import Lookup
from engine.lancer.compcon.mechs import read_build, read_training
from engine.lancer.content.assembly import assemble
from engine.lancer.content.builds import LONGEST_NAME, MOST_SKILL, Build
from engine.lancer.content.parts import LEVELS
from engine.lancer.content.supplements import official
from engine.lancer.vocabulary import Skill

MOST_MECHS = 50
"""In a file, and in a hangar."""
_REPORTED = {"e_defense": "edef", "limited": "limited_bonus"}
_BUILT_IN_PACKS = (
    "Lancer Long Rim Data",
    "Lancer Wallflower Data",
    "Lancer KTB Data",
    "Operation Solstice Rain Data",
    "LANCER: Dustgrave",
    "Operation Winter Scar",
    "Shadow of the Wolf",
    "Siren's Song, A Mountain's Remorse",
)
"""What COMP/CON calls the supplements."""
_EXPORT = "In COMP/CON, open one pilot and choose Export Pilot."


class Mech(NamedTuple):
    name: str
    frame: str
    active: bool
    build: Build | None
    """None if its frame is unknown."""
    unknown: tuple[str, ...]

    def report(self) -> dict[str, Any]:
        found: dict[str, Any] = {"name": self.name, "frame": self.frame, "active": self.active}
        found |= {"manual": [], "narrative": []}
        if self.build:
            assembly = assemble(self.build)
            found |= {_REPORTED.get(stat, stat): value for stat, value in assembly.stats}
            found["manual"] = sorted({item.name for item in assembly.items.values() if item.manual})
            found["narrative"] = sorted({item.name for item in assembly.items.values() if item.narrative})
        return found | {"playable": self.build is not None, "unknown": list(self.unknown)}


class Pilot(NamedTuple):
    level: int
    skills: tuple[int, ...]
    mechs: tuple[Mech, ...]
    unknown: tuple[str, ...]
    unknown_pilot_gear: tuple[str, ...]
    needs: tuple[str, ...]
    """The packs that the file names and that were not at hand, if anything is unknown."""

    @property
    def builds(self) -> list[Build]:
        """Of its playable mechs. The one that is active in COMP/CON comes first."""
        return [mech.build for mech in sorted(self.mechs, key=lambda mech: not mech.active) if mech.build]

    def report(self) -> dict[str, Any]:
        return {
            "kind": "pilot",
            "level": self.level,
            "hase": list(self.skills),
            "mechs": [mech.report() for mech in self.mechs],
            "unknown": list(self.unknown),
            "unknown_pilot_gear": list(self.unknown_pilot_gear),
            "needs": list(self.needs),
        }


def read_pilot(name: str, data: bytes, packs: Sequence[Lcp] = ()) -> Pilot:
    """Every mech comes at full repair: a file's current HP and heat are left over from some other game."""
    check_size(name, len(data))
    pilot = _unwrapped(name, data)
    skills = _skills(pilot)
    # Without a level, only a beginner's two skill points say what it is.
    level = pilot.number("level", least=0, most=LEVELS[-1], default=0 if sum(skills) <= 2 else None)
    saved = pilot.each("mechs")
    if len(saved) > MOST_MECHS:
        raise pilot.bad("mechs", f"a player may have at most {MOST_MECHS} mechs.")
    shared = Lookup(packs)
    training = read_training(pilot, shared)
    active = pilot.string("favorite_mech") or pilot.child("state").string("active_mech_id")
    mechs = []
    for number, entry in enumerate(saved, 1):
        entry, lookup = entry.titled(f"mech {number}"), shared.continued()
        title = text.clipped(text.without_html(entry.string("name")), LONGEST_NAME) or f"Mech {number}"
        frame = entry.child("frame").id or entry.child("frameData").id
        if not frame:
            raise entry.bad("frame", "this is missing.")
        frame = frame.lower() if frame.lower() in official().frames else frame
        bare = Build.model_validate(
            {"name": title, "frame": frame.lower(), "level": level, "skills": skills, "imported": True}
        )
        build = read_build(entry, bare, training, lookup)
        mechs.append(
            Mech(title, frame, bool(active) and entry.id == active, build, tuple(sorted(lookup.unknown)))
        )
    unknown = tuple(sorted(shared.unknown.union(*(mech.unknown for mech in mechs))))
    needs = _needs(pilot, packs) if unknown or training.missing else ()
    return Pilot(level, skills, tuple(mechs), unknown, training.missing, needs)


def try_pilot(name: str, data: bytes, packs: Sequence[Lcp]) -> Pilot | str:
    """`read_pilot` for another process, with the fault as its answer."""
    try:
        return read_pilot(name, data, packs)
    except BadFile as fault:
        return str(fault)


def _unwrapped(name: str, data: bytes) -> Entry:
    if name.lower().endswith((".zip", ".lcp")):
        raise BadFile(name, "this is a zip, not a pilot. A content pack is added with /pack add.")
    found = read_json(name, data)
    pilot = Entry(name).holding(found if isinstance(found, dict) else {})
    if "group" in pilot.word("EXPORT_TYPE"):
        raise BadFile(name, f"this is a group of pilots. {_EXPORT}")
    if pilot.raw("EXPORT_TYPE"):
        inner = pilot.raw("data")
        pilot = pilot.holding(
            read_json(name, inner.encode(errors="replace")) if isinstance(inner, str) else inner
        )
    if pilot.raw("callsign", "mechSkills", "mechs") is None:
        raise BadFile(name, f"this is not a COMP/CON pilot. {_EXPORT}")
    return pilot


def _skills(pilot: Entry) -> tuple[int, ...]:
    written = pilot.values("mechSkills") or [0] * len(Skill)
    if len(written) != len(Skill):
        raise pilot.bad("mechSkills", "this should be four numbers: Hull, Agility, Systems and Engineering.")
    skills = pilot.holding(dict(zip(Skill, written, strict=True)), "mechSkills")
    return tuple(skills.number(skill, least=0, most=MOST_SKILL) for skill in Skill)


def _needs(pilot: Entry, packs: Sequence[Lcp]) -> tuple[str, ...]:
    """An old file gives each pack as "Name @ 1.0.7"."""
    names = (brew.string("LcpName") or brew.id.partition(" @ ")[0] for brew in pilot.each("brews"))
    at_hand = {name.lower() for name in (*_BUILT_IN_PACKS, *(pack.name for pack in packs))}
    found = dict.fromkeys(text.title(name) for name in names)
    return tuple(name for name in found if name and name.lower() not in at_hand)
