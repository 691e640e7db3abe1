"""The one message of a run, as a picture or in words, and its pages."""

from collections import Counter
from collections.abc import Iterator

from discord import Embed

from bot.pictures.warp_lancer.frame import Board, Gauge, Progress, Slot, Stage, Stock, drawable
from bot.screens import common
from bot.screens.fitting import fitted
from bot.screens.screen import BRAND, Picture, Screen
from bot.screens.text import (
    DESCRIPTION_LIMIT,
    SMALL,
    clip,
    first_lines,
    joined,
    last_lines,
    plain,
    without_markup,
)
from bot.screens.warp_lancer import beacons, combat, controls, icons, labels, stops
from bot.screens.warp_lancer.ending import ending
from bot.screens.warp_lancer.face import Face, changes, hull_gauge, latest
from bot.screens.warp_lancer.labels import WarpScene
from bot.screens.warp_lancer.narration import narrate
from bot.screens.warp_lancer.recap import recap
from engine.core.frozen import replace
from engine.warp_lancer.card_set import settings
from engine.warp_lancer.cards import Track
from engine.warp_lancer.enemies import enemy_card
from engine.warp_lancer.load_out import augment_on
from engine.warp_lancer.state import ENCOUNTERS, Phase, View

_CARGO = (Track.CREW, Track.MISSILES, Track.WARPS, Track.SHARDS)
_LONGEST_ALT_TEXT = 1024
_MOST_SHOWN = 2800
"""In characters. It leaves a text board room for its warnings and its question."""


def board(scene: WarpScene) -> Screen:
    view, face = scene.view, _face(scene)
    picture = _picture(view, face.stage, face.shown, changes(latest(scene)), duel=_is_duel(scene))
    return replace(_message(scene, face, []), picture=picture)


def text_board(scene: WarpScene) -> Screen:
    view, face = scene.view, _face(scene)
    words = first_lines(_in_words(view, face.shown), "`/look` has the rest.", _MOST_SHOWN)
    return _message(scene, face, [words])


def quadrant(scene: WarpScene) -> Screen:
    view = scene.view
    card, lines = view.cards.quadrants[view.quadrant], stops.route_lines(view)
    description = "\n".join([f"*{plain(card.flavour)}*", *lines])
    return Screen(
        embed=fitted(Embed(title=plain(card.name), description=description, colour=BRAND)),
        picture=_picture(view, stops.route(view), lines, Counter(), duel=False),
    )


def log(scene: WarpScene) -> Screen:
    lines = narrate(scene.view, scene.events)
    told = last_lines(lines, len(lines), DESCRIPTION_LIMIT - 100) or "Nothing has happened yet."
    whole = any(event.type == "launched" for event in scene.events)
    cut = "" if whole else f"{SMALL}Anything earlier is in Step through, once the run is over.\n"
    return Screen(embed=Embed(title="The log, oldest first", description=cut + told, colour=BRAND))


def _face(scene: WarpScene) -> Face:
    view = scene.view
    if scene.over:
        return ending(scene)
    if view.battle:
        return combat.battle(view, latest(scene))
    if card := enemy_card(view):
        return combat.standoff(view, card, latest(scene))
    if view.store:
        return beacons.store(view)
    if view.beacon:
        return beacons.encounter(view)
    return {Phase.LAUNCH: stops.launch, Phase.SECTOR: stops.crossroads}.get(view.phase, stops.upkeep)(view)


def _is_duel(scene: WarpScene) -> bool:
    return not scene.over and bool(scene.view.battle or enemy_card(scene.view))


def _message(scene: WarpScene, face: Face, shown: list[str]) -> Screen:
    question = [f"**{scene.names[0]}**, {face.question}"] * bool(face.question)
    embed = Embed(
        title=face.title, description="\n".join([*shown, *face.said, *question]), colour=face.colour
    )
    embed.set_footer(text=f"Table {scene.table_id}")
    rows = [common.ending_buttons(scene)] if scene.over else controls.board_rows(scene, face.trade_label)
    happened = recap(scene.view, latest(scene), whole=scene.fresh <= len(scene.events))
    return Screen(
        content=last_lines(happened, len(happened), 1400),
        embed=fitted(embed),
        rows=[*rows, controls.more(scene)],
    )


def _picture(view: View, stage: Stage, shown: list[str], moved: Counter[Track], *, duel: bool) -> Picture:
    if view.final:
        progress = Progress("Headquarters", 0, 0, labels.LENGTHS[view.length])
    else:
        place = f"Sector {view.sector.number} of {view.last_sector}"
        progress = Progress(place, view.encounter, ENCOUNTERS, drawable(view.sector.name, ""))
    in_use = Gauge("Crystals in use", view.crystals - view.reserve, view.crystals)
    gauges = None if duel else (hull_gauge(view, moved[Track.HULL]), in_use)
    cargo = tuple(
        Stock(
            icons.TRACKS[track],
            labels.amount(track, view.tracks[track]),
            (moved[track] > 0) - (moved[track] < 0),
            view.tracks[track] <= {Track.CREW: 1, Track.WARPS: 0}.get(track, -1),
        )
        for track in _CARGO
    )
    slots = tuple(_slot(view, key) for key in view.power)
    words = f"{position(view)}. {tracks(view)} {' '.join(shown)} Power: {', '.join(_power(view))}."
    alt_text = clip(without_markup(words), _LONGEST_ALT_TEXT)
    return Picture(Board(progress, stage, gauges, slots, cargo), alt_text)


def _slot(view: View, key: str) -> Slot:
    card = view.cards.loot[key]
    augmented = card.type == "system" and augment_on(view, card.role) is not None
    return Slot(
        icons.loot(card),
        drawable(card.name, labels.job(card)),
        labels.strength(card),
        view.power[key],
        settings(card)[-1],
        icons.COLOURS[card.type],
        augmented,
    )


def position(view: View) -> str:
    if view.final:
        return "Headquarters"
    beacon = f"Beacon {view.encounter} of {ENCOUNTERS}" if view.encounter else None
    return joined(f"Sector {view.sector.number} of {view.last_sector}", beacon)


def tracks(view: View) -> str:
    cargo = ", ".join(labels.amount(track, view.tracks[track]) for track in _CARGO)
    crystals = labels.amount(Track.CRYSTALS, view.crystals) + f" ({view.reserve} spare)" * bool(view.reserve)
    hull = f"**{view.hull}**/{view.limit(Track.HULL)} Hull"
    return f"{plain(view.ship_card.name)} has {hull}, {cargo} and {crystals}."


def _in_words(view: View, shown: list[str]) -> list[str]:
    """All that the picture shows. The ship comes first, so that a pack's long hold cannot crowd it out."""
    return [f"{position(view)}. {tracks(view)}", f"**Power:** {', '.join(_power(view))}.", *shown]


def _power(view: View) -> Iterator[str]:
    for key, held in view.power.items():
        card = view.cards.loot[key]
        fitted_on = augment_on(view, card.role) if card.type == "system" else None
        note = (
            plain(view.cards.loot[fitted_on].name)
            if fitted_on
            else card.type == "weapon" and labels.job(card)
        )
        yield f"{plain(card.name)}{f' ({note})' if note else ''} {held}/{settings(card)[-1]}"
