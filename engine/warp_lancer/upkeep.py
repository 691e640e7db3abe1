"""Upkeep: making Crystals, changing the load-out, and assigning power."""

from engine.warp_lancer import events as ev
from engine.warp_lancer.cards import Augment, System, Track
from engine.warp_lancer.cargo import add, remove
from engine.warp_lancer.load_out import SHARDS_PER_CRYSTAL, augment_on, convertible, layout_power
from engine.warp_lancer.play import Play
from engine.warp_lancer.state import Assignment, Layout


def convert(play: Play, crystals: int) -> None:
    shards = crystals * SHARDS_PER_CRYSTAL
    remove(play.run, {Track.SHARDS: shards})
    add(play.run, {Track.CRYSTALS: crystals})
    play.tell(ev.Converted(shards=shards, crystals=crystals))


def install(play: Play, key: str, replacing: str | None) -> None:
    """A system that replaces one of the same role takes over its augment."""
    run = play.run
    card = run.cards.loot[key]
    if replacing:
        old = run.cards.loot[replacing]
        if isinstance(card, System) and isinstance(old, System) and card.role is old.role:
            _take_out(play, replacing)
        else:
            uninstall(play, replacing)
    run.hold = tuple(other for other in run.hold if other != key)
    run.installed += (key,)
    if not isinstance(card, Augment):
        run.power = run.power | {key: 0}
    play.tell(ev.Installed(card=card.name))


def uninstall(play: Play, key: str) -> None:
    """Its Crystals go to the reserve, and it goes to the hold with any augment."""
    card = play.run.cards.loot[key]
    _take_out(play, key)
    if isinstance(card, System) and (augment := augment_on(play.run, card.role)):
        _take_out(play, augment)


def _take_out(play: Play, key: str) -> None:
    run = play.run
    run.installed = tuple(other for other in run.installed if other != key)
    run.power = {other: crystals for other, crystals in run.power.items() if other != key}
    run.hold += (key,)
    play.tell(ev.Uninstalled(card=run.cards.loot[key].name))


def assign(play: Play, power: Assignment, layout: Layout | None = None) -> None:
    run = play.run
    changed = {run.cards.loot[key].name: n for key, n in power.items() if n != run.power[key]}
    if changed:
        run.power = run.power | power
        if run.battle:
            run.battle.reassigned = True
        play.tell(ev.PowerChanged(crystals=changed, layout=layout))


def use_layout(play: Play, layout: Layout) -> None:
    assign(play, layout_power(play.run, layout), layout)


def save_layout(play: Play, layout: Layout) -> None:
    play.run.layouts = play.run.layouts | {layout: play.run.power}
    play.tell(ev.LayoutChanged(layout=layout, saved=True))


def forget_battle_layout(play: Play) -> None:
    play.run.layouts = {Layout.OPENING: play.run.layouts[Layout.OPENING]}
    play.tell(ev.LayoutChanged(layout=Layout.BATTLE, saved=False))


def end_upkeep(play: Play, *, saving: bool) -> None:
    """The power that the ship sets out with is the Opening layout that the next Upkeep restores."""
    run = play.run
    run.layouts = run.layouts | {Layout.OPENING: run.power}
    run.new_loot, run.new_crystals = (), False
    run.crystals_declined = convertible(run) if saving else 0
