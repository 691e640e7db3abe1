"""A pack with written abilities: an `.lcp` that carries some, or an abilities file by itself."""

import difflib
from collections.abc import Iterator, Mapping, Sequence

from engine.files.packs import Trial, title_from
from engine.files.uploads import BadFile
from engine.lancer.cases.format import Case
from engine.lancer.cases.proof import without_each_part
from engine.lancer.cases.running import failure_of
from engine.lancer.compcon import Lcp
from engine.lancer.compcon.lcp import unpacked
from engine.lancer.content.catalogue import Bestiary, armoury
from engine.lancer.content.items import Item, Slot
from engine.lancer.homebrew.attaching import attached, items_in
from engine.lancer.homebrew.format import Automation
from engine.lancer.homebrew.reading import FILE_NAMES, Written, read_written

COUNTED_AS = "automated_items"
_NO_ENEMIES = Bestiary(classes={}, items={})


class Automated(Lcp):
    automations: dict[str, Automation]
    cases: tuple[Case, ...]
    faults: tuple[str, ...] = ()
    """Each has cost an item its written abilities."""
    is_alone: bool = False
    """It is an abilities file, for the items of other packs."""

    def counts(self) -> dict[str, int]:
        return self.listed | {COUNTED_AS: len(self.automations)}


def alone(file: str, written: Written) -> Automated:
    """Its author is at hand to mend a fault, so any refuses it."""
    if written.faults:
        raise written.faults[0]
    return Automated(
        name=written.name or title_from(file),
        author="",
        version="",
        tiers=(_NO_ENEMIES,) * 3,
        listed={},
        automations=written.items,
        cases=written.cases,
        is_alone=True,
    )


def with_its_abilities(pack: Lcp, file: str, data: bytes) -> Lcp:
    """A fault in them never costs the pack."""
    files = unpacked(file, data)
    path = min((path for path in files if path.rpartition("/")[2] in FILE_NAMES), key=len, default=None)
    if path is None:
        return pack
    try:
        written = read_written(path.rpartition("/")[2], files[path])
    except BadFile as fault:
        written = Written("", {}, (), [fault])
    faults = tuple(f"{fault} Those abilities are left out." for fault in written.faults)
    fields = dict(attached(pack, written.items))
    return Automated(**fields, automations=written.items, cases=written.cases, faults=faults)


def automations_of(packs: Sequence[Lcp]) -> dict[str, Automation]:
    """An abilities file outranks what an `.lcp` carries. Otherwise the earlier pack does."""
    found = sorted(
        (pack for pack in packs if isinstance(pack, Automated)), key=lambda pack: not pack.is_alone
    )
    return {key: each for pack in reversed(found) for key, each in pack.automations.items()}


def unmatched(pack: Automated, others: Sequence[Lcp]) -> Iterator[str]:
    """A warning for each id that none of the packs has."""
    known = _items_of([pack, *others])
    for key in (key for key in pack.automations if key.replace("+", " ") not in known and key not in known):
        near = difflib.get_close_matches(key, known, 1)
        hint = f" The nearest is {near[0]}." if near else ""
        yield f"No pack here has the id {key}, so its abilities wait for a mech or an NPC that does.{hint}"


def _items_of(packs: Sequence[Lcp]) -> dict[str, Item]:
    return {key: item for pack in reversed(packs) for key, item in items_in(pack, pack.tiers[0]).items()}


def trials(pack: Automated, others: Sequence[Lcp]) -> Trial:
    """An item that none of the packs has is tried as a system with no tags."""
    known = _items_of([pack, *others])
    blank = Item(name="Item", slot=Slot.SYSTEM)
    own = {
        key: known[key] if key in known and not pack.is_alone else each.laid_over(known.get(key, blank))
        for key, each in pack.automations.items()
    }
    items = armoury().items | known | own
    results = [(case, failure_of(case, items)) for case in pack.cases]
    failures = [f'Case "{case.name}", {failure}.' for case, failure in results if failure]
    notes = [*(() if failures else _unproved(pack, items)), *unmatched(pack, others)]
    return Trial(len(results) - len(failures), (*pack.faults, *failures), tuple(notes))


def _unproved(pack: Automated, items: Mapping[str, Item]) -> Iterator[str]:
    for key in pack.automations:
        cases = [case for case in pack.cases if key in case.item]
        for part, stripped in without_each_part(items[key]) if cases else ():
            if not any(failure_of(case, {**items, key: stripped}) for case in cases):
                yield f"The cases of {key} pass without {part}, so none of them tests that."
