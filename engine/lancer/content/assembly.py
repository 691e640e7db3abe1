"""Putting a build together from today's catalogue: its frame, its items, its loadout and its statistics."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.core.pausing import may_pause
from engine.lancer.content.builds import CHOSEN_HARMS, Build, Held, Mounted
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.frames import Frame, Mount, Stats, pilot_stats_with
from engine.lancer.content.items import Item
from engine.lancer.content.loaded_talents import holder_in, talents_of, while_working
from engine.lancer.content.parts import Catalogue, Kind, Part
from engine.lancer.content.reserves import reserves
from engine.lancer.content.supplements import books, official
from engine.lancer.content.weapons import WeaponType
from engine.lancer.vocabulary import Skill, Stat

ALTERED = "~"
"""In an item's key, it comes between the id and a digest, if the item is not the catalogue's own."""
_NO_HOMEBREW = Catalogue()


class Piece(NamedTuple):
    id: str
    part: Part
    mount: int | None = None
    serves: tuple[int, ...] = ()
    """The places in the loadout of the weapons that a mod or a core bonus is fitted to."""
    is_brought: bool = False
    """It comes with a frame, a talent or another part."""
    key: str = ""
    """Of its item in a fight."""


class Parts(NamedTuple):
    frame: Frame
    loadout: list[Piece]
    pilot_gear: list[Piece]
    lost: list[str]


class Assembly(NamedTuple):
    frame: Frame
    mounts: tuple[Mount, ...]
    """The build's, and then one for each weapon that is brought."""
    loadout: tuple[Piece, ...]
    pilot_gear: tuple[Piece, ...]
    items: dict[str, Item]
    stats: Stats
    pilot_stats: Stats
    missing: tuple[str, ...]
    """What the import left behind, and whatever has left the catalogue since."""

    @property
    def spent(self) -> int:
        """Of its SP."""
        return sum(piece.part.sp for piece in self.loadout)


def assemble(build: Build) -> Assembly:
    """It never fails: an id that nothing knows is left out and listed, and a lost frame becomes the first."""
    parts, items = parts_of(build), dict[str, Item]()
    loadout = tuple(_settled(parts.loadout, build.level, items))
    pilot_gear = tuple(_settled(parts.pilot_gear, build.level, items))
    brought = sum(piece.is_brought and piece.mount is not None for piece in loadout)
    return Assembly(
        frame=parts.frame,
        mounts=(*(mounted.mount for mounted in build.mounts), *[Mount.INTEGRATED] * brought),
        loadout=loadout,
        pilot_gear=pilot_gear,
        items=items,
        stats=mech_stats(build, parts.frame, [items[piece.key] for piece in loadout]),
        pilot_stats=pilot_stats_with([items[piece.key] for piece in pilot_gear], build.grit),
        missing=tuple(dict.fromkeys((*build.missing, *parts.lost))),
    )


def parts_of(build: Build) -> Parts:
    """The quick half of `assemble`. Its pieces have no keys yet."""
    shelf = Shelf(build.homebrew)
    frame, traits = shelf.frame(build.frame)
    armed = [_armed(shelf, mounted, number) for number, mounted in enumerate(build.mounts)]
    weapons = [weapon for mount in armed for weapon, _ in mount]
    mods = [
        mod._replace(serves=(place,))
        for place, (_, mod) in enumerate(pair for mount in armed for pair in mount)
        if mod
    ]
    systems = shelf.pieces("systems", build.systems)
    bonuses = [
        bonus._replace(serves=_served(bonus, build.mounts, weapons))
        for bonus in shelf.pieces("core_bonuses", build.core_bonuses)
    ]
    rest = [*traits, *bonuses, *_talents(shelf, build), *shelf.pieces("traits", build.extras)]
    arms, fixtures = _brought(shelf, build, [*weapons, *mods, *systems, *rest])
    carried = [
        _chosen(piece, held) for held in build.pilot_gear for piece in shelf.pieces("pilot_gear", [held.id])
    ]
    return Parts(frame, [*weapons, *arms, *mods, *systems, *fixtures, *rest], carried, shelf.lost)


def supplements_in(build: Build) -> dict[str, str]:
    """For each supplement that it draws on, the name of the first thing that it has from there."""
    parts = parts_of(build)
    things = [
        (build.frame, parts.frame.name),
        *((key, talent.name) for key in talents_of(build) if (talent := official().talents.get(key))),
        *((piece.id, piece.part.name) for piece in (*parts.loadout, *parts.pilot_gear)),
    ]
    return {books()[key]: name for key, name in reversed(things) if key in books()}


class Shelf:
    """The built-in catalogue comes first, so that homebrew gains automation if it ever joins it."""

    def __init__(self, homebrew: Catalogue | None) -> None:
        self.homebrew = homebrew or _NO_HOMEBREW
        self.lost: list[str] = []

    def frame(self, key: str) -> tuple[Frame, list[Piece]]:
        """With its traits."""
        frame = official().frames.get(key) or self.homebrew.frames.get(key)
        if frame is None:
            self.lost.append(key)
            frame = official().frames[armoury().builds[0].frame]
        return frame, self.pieces("traits", frame.traits)

    def part(self, kind: Kind, key: str) -> Part | None:
        found = official().parts(kind).get(key) or self.homebrew.parts(kind).get(key)
        return found or (reserves().get(key) if kind == "traits" else None)

    def pieces(self, kind: Kind, keys: Sequence[str]) -> list[Piece]:
        parts = [(key, self.part(kind, key)) for key in keys]
        self.lost += [key for key, part in parts if part is None]
        return [Piece(key, part) for key, part in parts if part]

    def ranks(self, key: str, rank: int) -> list[Piece]:
        """A talent's ranks so far. The gear of a lower rank may give way to a higher rank's."""
        talent = official().talents.get(key) or self.homebrew.talents.get(key)
        if talent is None:
            self.lost.append(key)
            return []
        ranks = dict(enumerate(talent.ranks[:rank], 1))
        last = max((number for number, part in ranks.items() if part.exclusive and part.brings), default=0)
        return [
            Piece(f"{key}.{number}", _changed(part, brings=()) if number < last and part.exclusive else part)
            for number, part in ranks.items()
        ]


def built_in(part: Part) -> Part:
    """Integrated gear costs nothing and cannot be destroyed."""
    if part.tags.indestructible and not part.sp:
        return part
    return _changed(part, sp=0, tags=part.tags.model_copy(update={"indestructible": True}))


def ai_room(pieces: Iterable[Piece]) -> int:
    """How many more AIs a mech with those takes."""
    return 1 + sum(piece.part.fitting.ai_cap - piece.part.tags.ai for piece in pieces)


def _changed(part: Part, **fields: object) -> Part:
    return part.model_copy(update=fields)


def _talents(shelf: Shelf, build: Build) -> Iterator[Piece]:
    for key, rank in talents_of(build).items():
        ranks = shelf.ranks(key, rank)
        if rank > build.talents.get(key, 0) and (holder := holder_in(build)):
            ranks[-1] = ranks[-1]._replace(part=while_working(ranks[-1].part, holder))
        yield from ranks


def _armed(shelf: Shelf, mounted: Mounted, number: int) -> list[tuple[Piece, Piece | None]]:
    """Each weapon with its mod."""
    found = []
    for held in mounted.weapons:
        for weapon in shelf.pieces("weapons", [held.id]):
            piece = _chosen(weapon, held)._replace(mount=number)
            if mounted.mount is Mount.INTEGRATED:
                piece = piece._replace(part=built_in(piece.part))
            found.append((piece, next(iter(shelf.pieces("mods", [held.mod] if held.mod else [])), None)))
    return found


def _chosen(piece: Piece, held: Held) -> Piece:
    weapon, chooses = piece.part.weapon, piece.part.fitting.chooses
    if weapon is None or not (chooses and (held.damage or held.type)):
        return piece
    if "damage" in chooses and weapon.damage and held.damage in CHOSEN_HARMS:
        first = weapon.damage[0].model_copy(update={"kind": held.damage})
        weapon = weapon.model_copy(update={"damage": (first, *weapon.damage[1:])})
    if "type" in chooses and held.type is WeaponType.MELEE:
        weapon = weapon.model_copy(update={"melee": True, "types": (), "range": 0})
    elif "type" in chooses and held.type:
        weapon = weapon.model_copy(update={"types": (held.type,)})
    return piece._replace(part=_changed(piece.part, weapon=weapon))


def _served(bonus: Piece, mounts: Sequence[Mounted], weapons: Sequence[Piece]) -> tuple[int, ...]:
    """A bonus serves the mount that it gives, or the one that it was put on."""
    places = [
        place
        for place, weapon in enumerate(weapons)
        if weapon.mount is not None
        and bonus.id in (*mounts[weapon.mount].bonuses, mounts[weapon.mount].added_by)
        and "core bonuses" not in weapon.part.fitting.refuses
    ]
    return tuple(places[:1] if bonus.part.fitting.goes_on == "weapon" else places)


def _brought(shelf: Shelf, build: Build, pieces: Sequence[Piece]) -> tuple[list[Piece], list[Piece]]:
    """Integrated weapons, and integrated systems. A talent's AI is optional, so it needs room."""
    choices = {held.id: held for held in build.integrated}
    keys = [key for piece in pieces for key in piece.part.brings]
    keys += [key for key in choices if key in shelf.homebrew.weapons or key in shelf.homebrew.systems]
    arms: list[Piece] = []
    fixtures: list[Piece] = []
    for key in dict.fromkeys(keys):
        kind: Kind = "weapons" if shelf.part("weapons", key) else "systems"
        if (part := shelf.part(kind, key)) is None:
            continue
        piece = _chosen(Piece(key, built_in(part), is_brought=True), choices.get(key) or Held(id=key))
        if kind == "weapons":
            arms.append(piece._replace(mount=len(build.mounts) + len(arms)))
        elif not part.tags.ai or key in choices or ai_room([*pieces, piece]) >= 0:
            fixtures.append(piece)
    return arms, fixtures


def _settled(pieces: Sequence[Piece], level: int, items: dict[str, Item]) -> Iterator[Piece]:
    """Each with its key. Its item joins `items`, with its bonuses at this pilot's level."""
    highest: dict[Stat, tuple[int, int]] = {}
    for place, piece in enumerate(pieces):
        for scaling in (each for each in piece.part.scaling if each.mode == "overwrite"):
            claim = scaling.by_level[level], -place
            highest[scaling.stat] = max(claim, highest.get(scaling.stat, claim))
    for place, piece in enumerate(pieces):
        adds, sets = dict(piece.part.bonuses), dict(piece.part.sets)
        for scaling in piece.part.scaling:
            if scaling.mode == "replace":
                sets[scaling.stat] = scaling.by_level[level]
            elif scaling.mode == "add":
                adds[scaling.stat] = adds.get(scaling.stat, 0) + scaling.by_level[level]
        adds = {stat: bonus for stat, bonus in adds.items() if stat not in highest}
        adds |= {stat: bonus for stat, (bonus, whose) in highest.items() if whose == -place}
        may_pause()
        key, item = _keyed(piece.id, vars(piece.part) | {"bonuses": adds, "sets": sets})
        items[key] = item
        yield piece._replace(key=key)


def _keyed(part_id: str, fields: dict[str, object]) -> tuple[str, Item]:
    """Any other item's key follows from its data, since two players' mechs may differ under one id."""
    values = {name: fields[name] for name in Item.model_fields}
    if (twin := armoury().items.get(part_id)) and vars(twin) == values:
        return part_id, twin
    item = Item.model_validate(values)
    return f"{part_id}{ALTERED}{hashlib.sha256(item.model_dump_json().encode()).hexdigest()[:8]}", item


def mech_stats(build: Build, frame: Frame, gear: Sequence[Item]) -> Stats:
    hull, agility, systems, engineering = build.skills
    training = {
        "hp": build.grit + 2 * hull,
        "repair_cap": hull // 2,
        "evasion": agility,
        "speed": agility // 2,
        "e_defense": systems,
        "tech_attack": systems,
        "sp": build.grit + systems // 2,
        "heat_cap": engineering,
        "limited": engineering // 2,
        "save": build.grit,
        "grit": build.grit,
    } | dict(zip(Skill, build.skills, strict=True))
    return frame.stats.replaced(gear).plus(training.items(), *(item.bonuses.items() for item in gear))
