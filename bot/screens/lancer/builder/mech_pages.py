"""The builder's steps about the mech: its frame, each mount and its systems."""

from collections.abc import Iterator

from bot.screens.lancer import labels, refits
from bot.screens.lancer.builder.menus import Menu, Offer, Page, entry, held_offers, list_offers, priced
from bot.screens.text import joined
from engine.lancer.content.assembly import assemble
from engine.lancer.content.builds import Build, Mounted
from engine.lancer.content.frames import FITS, Frame, Mount
from engine.lancer.content.legality import is_licensed, may_fly
from engine.lancer.content.mounts import braces, sizes_of
from engine.lancer.content.parts import Part
from engine.lancer.content.supplements import official
from engine.lancer.content.weapons import WeaponSize

_SIZES = list(WeaponSize)
_TAKES = {
    Mount.MAIN: "one Main or Auxiliary weapon",
    Mount.HEAVY: "one weapon of any size",
    Mount.AUX_AUX: "two Auxiliary weapons",
    Mount.MAIN_AUX: "an Auxiliary weapon beside a Main or another Auxiliary",
    Mount.FLEX: "one Main weapon or two Auxiliaries",
    Mount.AUX: "one Auxiliary weapon",
    Mount.SUPERHEAVY: "one Superheavy weapon",
    Mount.INTEGRATED: "one Auxiliary weapon, with no mod",
}


def _figures(frame: Frame) -> str:
    stats = frame.stats
    return joined(
        f"Size {labels.size(stats.size)}",
        f"HP {stats.hp}",
        f"Armor {stats.armor}",
        f"Evasion {stats.evasion}",
        f"Speed {stats.speed}",
        f"{stats.sp} SP",
        ", ".join(mount.title() for mount in frame.mounts),
    )


def frame(build: Build) -> Page:
    now = official().frames[build.frame]
    offers = [
        Offer(f"{each.name} ({each.source})", "frame", key, _figures(each), key == build.frame, [build.frame])
        for key, each in official().frames.items()
        if may_fly(build, key)
    ]
    return Page(
        f"**{now.name}**: {_figures(now)}"
        + "\nA licence at rank II gives another frame." * all(rank < 2 for rank in build.licences.values()),
        [entry(key, official().traits[key]) for key in now.traits],
        [Menu(f"Frame: {now.name}", offers)],
    )


def _licensed(build: Build, shelf: dict[str, Part]) -> dict[str, Part]:
    """What its licences give comes before GMS's."""
    ordered = sorted(shelf.items(), key=lambda pair: not pair[1].licence)
    return {key: part for key, part in ordered if is_licensed(build, part)}


def is_bracing(build: Build, number: int) -> bool:
    needed, empty = braces(build.mounts)
    return number in empty and needed >= len(empty)


def mount(build: Build, number: int) -> Page:
    mounted, assembly = build.mounts[number], assemble(build)
    if is_bracing(build, number):
        extras = Menu("Core bonuses…", [offer for offer in _bonuses(build, number) if offer.is_fitted])
        return Page("It stays empty, because a Superheavy weapon takes up two mounts.", menus=[extras])
    weapons = sorted(
        _licensed(build, official().weapons).items(), key=lambda p: -_SIZES.index(p[1].size or _SIZES[0])
    )
    menus = []
    for place, title in enumerate(("Weapon", "Second Auxiliary")[: len(mounted.weapons) + 1]):
        before, now = sizes_of(mounted.weapons[:place]), next(iter(mounted.weapons[place:]), None)
        shelf = {key: part for key, part in weapons if (*before, part.size) in FITS[mounted.mount]}
        offers = list(held_offers(f"mount{number}.{place}", shelf, now, "Empty"))
        # The way to empty it stays on the first page.
        offers.sort(key=lambda offer: bool(offer.value))
        menus.append(Menu(f"{title}: {official().weapons[now.id].name if now else 'empty'}", offers))
    menus.append(Menu("Mods and core bonuses…", [*_mods(build, mounted, number), *_bonuses(build, number)]))
    places = {place for place, piece in enumerate(assembly.loadout) if piece.mount == number}
    shown = [
        p
        for p in assembly.loadout
        if p.mount == number or places.intersection(p.serves) or p.id in mounted.bonuses
    ]
    return Page(
        f"It takes {_TAKES[mounted.mount]}. {assembly.stats.sp - assembly.spent} SP free.",
        [entry(piece.id, piece.part) for piece in shown],
        menus,
    )


def _mods(build: Build, mounted: Mounted, number: int) -> Iterator[Offer]:
    for place, held in enumerate(mounted.weapons):
        part, weapon = f"mod{number}.{place}", official().weapons[held.id].name
        on = f" on {('first', 'second')[place]} weapon" * (len(mounted.weapons) > 1)
        for key, mod in _licensed(build, official().mods).items():
            if key == held.mod:
                yield Offer(
                    f"Take off {priced(mod)}",
                    part,
                    "",
                    joined(f"On {weapon}", labels.about(mod)),
                    True,
                    [key],
                )
            else:
                yield Offer(f"Fit {priced(mod)}{on}", part, key, labels.about(mod))


def _bonuses(build: Build, number: int) -> Iterator[Offer]:
    for key in build.core_bonuses:
        part = official().core_bonuses[key]
        if key in build.mounts[number].bonuses:
            yield Offer(
                f"Take off {part.name}", f"on{number}", refits.TAKE_OFF + key, labels.about(part), True
            )
        elif part.fitting.goes_on:
            verb = "Move" if any(key in mounted.bonuses for mounted in build.mounts) else "Put"
            yield Offer(
                labels.marked(f"{verb} {part.name} here", part),
                f"on{number}",
                refits.FIT + key,
                labels.about(part),
            )


def systems(build: Build) -> Page:
    assembly, shelf = assemble(build), _licensed(build, official().systems)
    return Page(
        f"**{assembly.stats.sp - assembly.spent}** of {assembly.stats.sp} SP free. Tick several for a swap.",
        [entry(key, shelf[key], f"{shelf[key].name} ({shelf[key].sp} SP)") for key in build.systems],
        [Menu("Fit or take off systems…", list(list_offers("system", shelf, build.systems)), several=True)],
    )
