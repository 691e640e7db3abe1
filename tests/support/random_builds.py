"""Legal mechs drawn at random from the whole catalogue, to try the rules on."""

from collections.abc import Mapping
from contextlib import suppress

from engine.core.contract import IllegalAction
from engine.core.dice import Stream
from engine.lancer.content import refitting
from engine.lancer.content.builds import CHOSEN_HARMS, MOST_SKILL, Build, Held
from engine.lancer.content.frames import FITS, Mount
from engine.lancer.content.legality import MOST_RANK, POCKETS, budgets, is_licensed, may_fly
from engine.lancer.content.parts import Part
from engine.lancer.content.supplements import official
from engine.lancer.content.weapons import WeaponType

_TRIES = 12
"""At systems, of which many are refused."""


def random_build(level: int, stream: Stream, name: str = "Random") -> Build:
    """It spends all of its ranks and points, and favours the gear that its licences give."""
    licences = _ranks(
        [key for key, frame in official().frames.items() if frame.has_a_licence], {}, level, stream
    )
    skills = [0] * 4
    for _ in range(level + 2):
        skills[stream.pick([n for n, points in enumerate(skills) if points < MOST_SKILL])] += 1
    first = dict.fromkeys(stream.dice.shuffled(list(official().talents), stream.name)[:3], 1)
    talents = _ranks(list(official().talents), first, level, stream)
    build = Build(name=name, frame="", level=level, skills=tuple(skills), licences=licences, talents=talents)
    build = refitting.with_frame(
        build, stream.pick([key for key in official().frames if may_fly(build, key)])
    )
    build = _armed(_with_core_bonuses(build, stream), stream)
    for _ in range(_TRIES):
        with suppress(IllegalAction):
            build = refitting.with_systems(
                build, [*build.systems, _licensed(build, official().systems, stream)]
            )
    for slot, (most, _) in POCKETS.items():
        keys = [
            key
            for key, part in official().pilot_gear.items()
            if part.slot is slot and not part.fitting.exotic
        ]
        gear = [_chosen(stream.pick(keys), official().pilot_gear, stream) for _ in range(most)]
        build = refitting.with_pilot_gear(build, slot, gear)
    return build


def _ranks(keys: list[str], start: Mapping[str, int], points: int, stream: Stream) -> dict[str, int]:
    """Three points in four go to something that is already begun."""
    ranks = dict(start)
    for _ in range(points):
        begun = [key for key, rank in ranks.items() if rank < MOST_RANK]
        key = stream.pick(
            begun if begun and stream.roll(4) > 1 else [key for key in keys if key not in ranks]
        )
        ranks[key] = ranks.get(key, 0) + 1
    return ranks


def _with_core_bonuses(build: Build, stream: Stream) -> Build:
    for key in stream.dice.shuffled(list(official().core_bonuses), stream.name):
        if budgets(build)["core_bonuses"].left:
            with suppress(IllegalAction):
                build = refitting.with_core_bonuses(build, [*build.core_bonuses, key])
    places = [place for place, mounted in enumerate(build.mounts) if mounted.mount is not Mount.INTEGRATED]
    for key in build.core_bonuses:
        if official().core_bonuses[key].fitting.goes_on:
            build = refitting.with_mount_bonus(build, key, stream.pick(places))
    return build


def _armed(build: Build, stream: Stream) -> Build:
    mods = [key for key, mod in official().mods.items() if is_licensed(build, mod)]
    for mount, mounted in enumerate(build.mounts):
        for place, size in enumerate(stream.pick(FITS[mounted.mount])):
            sized = {key: part for key, part in official().weapons.items() if part.size is size}
            held = _chosen(_licensed(build, sized, stream), sized, stream)
            with suppress(IllegalAction):
                build = refitting.with_weapon(build, mount, place, held)
                if mods and stream.roll(2) > 1:
                    modded = held.model_copy(update={"mod": stream.pick(mods)})
                    build = refitting.with_weapon(build, mount, place, modded)
    return build


def _licensed(build: Build, shelf: Mapping[str, Part], stream: Stream) -> str:
    keys = [key for key, part in shelf.items() if is_licensed(build, part)]
    earned = [key for key in keys if shelf[key].licence]
    return stream.pick(earned if earned and stream.roll(4) > 1 else keys)


def _chosen(key: str, shelf: Mapping[str, Part], stream: Stream) -> Held:
    chooses = shelf[key].fitting.chooses
    return Held(
        id=key,
        damage=stream.pick(CHOSEN_HARMS) if "damage" in chooses else None,
        type=stream.pick(list(WeaponType)) if "type" in chooses else None,
    )
