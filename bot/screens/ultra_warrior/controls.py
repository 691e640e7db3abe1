"""The board's buttons. They follow from the public field alone, so they say nothing about any sheet."""

from discord import ButtonStyle

from bot.screens.common import more_menu
from bot.screens.refs import Verb
from bot.screens.screen import MOST_OPTIONS, Button, Option, Row, Select
from bot.screens.text import percent
from bot.screens.ultra_warrior import menu_entries
from bot.screens.ultra_warrior.hazards import freeze
from bot.screens.ultra_warrior.labels import ANY_HEX, DIRECTIONS, TERRAIN_EMOJI, UwScene
from bot.screens.ultra_warrior.menu_entries import MenuEntry
from bot.screens.ultra_warrior.numbering import ref_to
from bot.screens.ultra_warrior.orders import standing_orders
from bot.screens.ultra_warrior.revising import AUTO
from engine.core.hexes import Direction
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.ground import on_map
from engine.ultra_warrior.legality import allowed
from engine.ultra_warrior.orders.order import MANUAL
from engine.ultra_warrior.state import Readied, Warrior
from engine.ultra_warrior.targeting import Aim

Aims = dict[act.Fire, Aim]
"""The legal shots of the warrior who is up, nearest target first."""

AUTO_PLAY = "Auto-play"
GROUND_SHOTS = "Fire at any hex"
ORDERS = "orders"
_AIMING = "aim"
_BESIDE_AUTO_PLAY = 2
"""A phone has room for three buttons with words in one row."""


def board_rows(scene: UwScene, aims: Aims, *, in_words: bool = False) -> list[Row]:
    """A sheet that stands in for the board has them too, for its own warrior's impulse."""
    field = scene.view.field
    more = more_menu(scene, log_option(scene), map_option(scene))
    if scene.over:
        return [[again_button(scene)], more]
    if field.up and scene.menu == _AIMING:
        return [*_aiming_rows(scene, field.up), more]
    if field.up:
        return _impulse_rows(scene, field.up, aims, more, in_words)
    if field.arriving:
        return [*arrival_rows(scene, field.warriors[field.arriving]), more]
    return [[Button("My sheet", scene.ref(Verb.SHEET), ButtonStyle.primary, "🛡️")], more]


def log_option(scene: UwScene) -> Option:
    return Option("Log", scene.ref(Verb.PAGE, "log"), "The latest actions, with every roll", "📜")


def map_option(scene: UwScene) -> Option:
    return Option("Full map", scene.ref(Verb.PAGE, "full"), "All of it, to zoom in on", "🗺️")


def again_button(scene: UwScene) -> Button:
    label = "Rematch" if scene.view.field.seats > 1 else "Play again"
    return Button(label, scene.ref(Verb.AGAIN), ButtonStyle.primary)


def arrival_rows(scene: UwScene, warrior: Warrior) -> list[Row]:
    field = scene.view.field
    spots = menu_entries.landing_spots(field, warrior)
    goal = field.scenario.goal.hex if field.scenario.goal else warrior.hex
    handy = sorted(list(spots)[: 2 * MOST_OPTIONS], key=goal.distance)[:12]
    options = [Option(str(spot), scene.act(act.Arrive(hex=spot)), spots[spot]) for spot in handy]
    sheet = [Button("My sheet", scene.ref(Verb.SHEET))] if scene.seat is None else []
    return [
        Select(f"Where does {warrior.name} arrive?", options),
        [Button("Another hex…", scene.ask("arrive")), *sheet],
    ]


def _impulse_rows(scene: UwScene, warrior: Warrior, aims: Aims, more: Select, in_words: bool) -> list[Row]:
    """The arrows start two rows that no phone wraps, so that a thumb can stay where it is."""
    field = scene.view.field
    steps = [_step(scene, warrior, direction, in_words) for direction in DIRECTIONS]
    entries = menu_entries.plain_entries(field, warrior)
    can_wait = any(isinstance(entry.action, act.Wait) for entry in entries)
    due = _due(scene, warrior, entries, trapped=all(step.disabled for step in steps))
    nearest = next(iter(aims), None)
    fire = [
        Button(f"{shot.weapon.title()} {percent(aimed.chance)}", ref_to(scene, shot), ButtonStyle.danger)
        for shot, aimed in aims.items()
        if nearest and shot.target == nearest.target
    ]
    any_hex = Button(ANY_HEX, scene.ask("ground"))
    buttons = [*due, *fire, any_hex][:_BESIDE_AUTO_PLAY]
    # Whoever is up gets Auto-play, with an order or without, or it would show who has one.
    is_usual = all(button.style is not ButtonStyle.primary for button in due)
    is_stopped = scene.whole and standing_orders(scene).of(warrior.name) != MANUAL
    auto_play = Button(
        "Carry on" if is_stopped else AUTO_PLAY,
        scene.order(AUTO, once=True),
        ButtonStyle.primary if is_usual else ButtonStyle.secondary,
    )

    rest = [
        *(menu_entries.shot_entry(shot, aimed) for shot, aimed in aims.items()),
        *(entry for entry in entries if not isinstance(entry.action, act.Wait)),
        *menu_entries.ground_entries(field, warrior),
    ]
    shown = {button.ref for button in buttons}
    aiming = (
        [] if any_hex in buttons else [Option(GROUND_SHOTS, scene.open(_AIMING), "Type its number", "📍")]
    )
    room = MOST_OPTIONS - len(more.options) - len(aiming)
    options = [option for option in _options(scene, rest) if option.ref not in shown][:room]
    return [
        [*steps[:3], Button("Wait", scene.act(act.Wait()), disabled=not can_wait)],
        [
            *steps[3:],
            Button("Orders", scene.open(ORDERS))
            if scene.whole
            else Button("My sheet", scene.ref(Verb.SHEET)),
        ],
        [auto_play, *buttons],
        Select("More actions, log and help…", [*options, *aiming, *more.options]),
    ]


def _due(scene: UwScene, warrior: Warrior, entries: list[MenuEntry], *, trapped: bool) -> list[Button]:
    """The one action that his last impulse or his hex calls for. It is blue if he will usually want it."""
    field = scene.view.field
    in_harm = field.ground.harms(warrior.hex)
    if warrior.readied is Readied.TELEPORT:
        return [Button("Teleport to…", scene.ask("teleport"), ButtonStyle.primary)]
    for entry in entries:
        if isinstance(entry.action, act.UnloadDart):
            return [Button(entry.label, scene.act(entry.action))]
        wanted = isinstance(entry.action, act.PickUp) or menu_entries.finishes(warrior, entry.action)
        if isinstance(entry.action, act.Exit) or (wanted and not in_harm):
            return [Button(entry.label, scene.act(entry.action), ButtonStyle.primary)]
    if in_harm and trapped and allowed(field, warrior, freeze(warrior)):
        return [Button("Freeze my hex", scene.act(freeze(warrior)), ButtonStyle.primary)]
    return []


def _aiming_rows(scene: UwScene, warrior: Warrior) -> list[Row]:
    likely = _options(scene, menu_entries.ground_entries(scene.view.field, warrior))[:MOST_OPTIONS]
    buttons = [Button(ANY_HEX, scene.ask("ground"), ButtonStyle.primary), Button("Back", scene.open(""))]
    return [buttons, *([Select("Or a likely hex…", likely)] if likely else [])]


def _options(scene: UwScene, entries: list[MenuEntry]) -> list[Option]:
    return [Option(entry.label, ref_to(scene, entry.action), entry.detail, entry.emoji) for entry in entries]


def _step(scene: UwScene, warrior: Warrior, direction: Direction, in_words: bool) -> Button:
    field, spot = scene.view.field, warrior.hex.step(direction)
    move, terrain = act.Move(hex=spot), field.ground.at(spot)
    possible = allowed(field, warrior, move)
    name, arrow = DIRECTIONS[direction]
    if in_words:
        label = f"{name.capitalize()} {f'{spot} {terrain}' if on_map(spot) else 'edge'}"
    else:
        label = arrow if possible else TERRAIN_EMOJI.get(terrain, arrow)
    style = ButtonStyle.success if possible and field.ground.harms(warrior.hex) else ButtonStyle.secondary
    return Button(label, scene.act(move), style, disabled=not possible)
