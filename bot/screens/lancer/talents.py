"""A talent's ranks, gathered under its name."""

from collections.abc import Iterable
from functools import cache

from engine.lancer.content.items import Item, Slot
from engine.lancer.content.supplements import official


@cache
def _talent_names() -> dict[str, str]:
    return {rank.name: talent.name for talent in official().talents.values() for rank in talent.ranks}


def gathered(items: Iterable[Item]) -> list[Item]:
    """One item for each talent, such as "Ace 2". A pack's ranks keep their own names."""
    ranks: dict[str, list[Item]] = {}
    for item in (item for item in items if item.slot is Slot.TALENT):
        ranks.setdefault(_talent_names().get(item.name, item.name), []).append(item)
    return [
        own[0].model_copy(
            update={
                "name": f"{name} {len(own)}" if own[0].name in _talent_names() else name,
                "text": " ".join(rank.text for rank in own if rank.text),
                "manual": any(rank.manual for rank in own),
                "abilities": tuple(ability for rank in own for ability in rank.abilities),
            }
        )
        for name, own in ranks.items()
    ]
