"""The board's buttons. They follow from the public field alone, so they say nothing about any sheet."""

from discord import ButtonStyle

from bot.screens.common import help_button, hint_button
from bot.screens.refs import Verb
from bot.screens.screen import MOST_OPTIONS, Button, Option, Row, Select
from bot.screens.text import percent
from bot.screens.ultra_warrior import menu_entries
from bot.screens.ultra_warrior.labels import ANY_HEX, DIRECTIONS, TERRAIN_EMOJI, WEAPON_EMOJI, UwScene
from bot.screens.ultra_warrior.numbering import ref_to
from bot.screens.ultra_warrior.revising import CARRY_ON
from engine.core.hexes import Direction
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import Weapon
from engine.ultra_warrior.ground import on_map
from engine.ultra_warrior.legality import allowed
from engine.ultra_warrior.state import Readied, Warrior
from engine.ultra_warrior.targeting import Aim

Aims = dict[act.Fire, Aim]
"""The legal shots of the warrior who is up, nearest target first."""

_URGENT = (act.PickUp, act.Exit, act.UnloadDart)


def board_rows(scene: UwScene, aims: Aims) -> list[Row]:
    field = scene.view.field
    full_map = Button("Full map", scene.ref(Verb.PAGE, "full"))
    if scene.over:
        return [[again_button(scene), full_map]]
    rows: list[Row] = []
    if field.up:
        rows = _impulse_rows(scene, field.up, aims)
    elif field.arriving:
        rows = [
            _landing_menu(scene, field.warriors[field.arriving]),
            [Button("Another hex…", scene.ask("arrive"))],
        ]
    sheet = Button("My sheet", scene.ref(Verb.SHEET), ButtonStyle.secondary if rows else ButtonStyle.primary)
    # Whoever is up gets Carry on, with an order or without, or it would show who has one.
    carry_on = [Button("Carry on", scene.order(CARRY_ON, once=True), ButtonStyle.primary)] if field.up else []
    hint = hint_button(scene) if rows else []
    return [*rows, [*carry_on, sheet, *hint, full_map, help_button(scene)]]


def again_button(scene: UwScene) -> Button:
    label = "Rematch" if scene.view.field.seats > 1 else "Play again"
    return Button(label, scene.ref(Verb.AGAIN), ButtonStyle.success)


def _impulse_rows(scene: UwScene, warrior: Warrior, aims: Aims) -> list[Row]:
    """Movement stays in the same two rows every impulse, so that a thumb can stay where it is."""
    field = scene.view.field
    steps = [_step(scene, warrior, direction) for direction in DIRECTIONS]
    wait = Button("Wait", scene.act(act.Wait()), disabled=not allowed(field, warrior, act.Wait()))
    plain = [
        entry
        for entry in menu_entries.plain_entries(field, warrior)
        if not isinstance(entry.action, act.Wait)
    ]
    urgent = [o for o in plain if isinstance(o.action, _URGENT) or menu_entries.finishes(warrior, o.action)][
        :1
    ]
    extra = [Button(entry.label, scene.act(entry.action), ButtonStyle.success) for entry in urgent]

    legal_shots = list(aims)
    quick = [shot for shot in legal_shots if shot.target == legal_shots[0].target]
    fire = [
        Button(
            f"{shot.weapon.title()} {percent(aims[shot].chance)}",
            ref_to(scene, shot),
            ButtonStyle.danger,
            WEAPON_EMOJI[shot.weapon],
        )
        for shot in quick
    ]
    more = [
        *(entry for entry in plain if entry not in urgent),
        *(menu_entries.shot_entry(field, warrior, shot) for shot in legal_shots[len(quick) :]),
        *menu_entries.ground_entries(field, warrior),
    ]
    options = [Option(o.label, ref_to(scene, o.action), o.detail, o.emoji) for o in more[:MOST_OPTIONS]]
    freeze = act.FireAtHex(weapon=Weapon.FROST, hex=warrior.hex)
    if not extra and field.ground.harms(warrior.hex) and allowed(field, warrior, freeze):
        extra = [Button("Freeze my hex", scene.act(freeze), emoji=WEAPON_EMOJI[Weapon.FROST])]
    if warrior.readied is Readied.TELEPORT:
        extra = [Button("Teleport to…", scene.ask("teleport"), ButtonStyle.success)]
    return [
        [*steps[:3], wait, Button(ANY_HEX, scene.ask("ground"))],
        steps[3:] + extra,
        *([fire] if fire else []),
        *([Select("More actions…", options)] if options else []),
    ]


def _step(scene: UwScene, warrior: Warrior, direction: Direction) -> Button:
    field, spot = scene.view.field, warrior.hex.step(direction)
    move = act.Move(hex=spot)
    possible = allowed(field, warrior, move)
    obstacle = None if possible else TERRAIN_EMOJI.get(field.ground.at(spot))
    return Button(
        str(spot) if on_map(spot) else "edge",
        scene.act(move),
        ButtonStyle.success if possible and field.ground.harms(warrior.hex) else ButtonStyle.secondary,
        emoji=obstacle or DIRECTIONS[direction][1],
        disabled=not possible,
    )


def _landing_menu(scene: UwScene, warrior: Warrior) -> Select:
    field = scene.view.field
    spots = menu_entries.landing_spots(field, warrior)
    goal = field.scenario.goal.hex if field.scenario.goal else warrior.hex
    handy = sorted(list(spots)[: 2 * MOST_OPTIONS], key=goal.distance)[:12]
    options = [Option(str(spot), scene.act(act.Arrive(hex=spot)), spots[spot]) for spot in handy]
    return Select(f"Where does {warrior.name} arrive?", options)
