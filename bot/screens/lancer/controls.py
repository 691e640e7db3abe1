"""The menus and buttons for whoever is up. They hold only what is legal."""

import itertools
from collections.abc import Iterator, Sequence
from typing import get_args

from discord import ButtonStyle

from bot.screens.lancer import labels, move_purposes, rest
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.menu_entries import PURPOSES, MenuEntry, best_entries, menu_entry, use_label
from bot.screens.refs import pack
from bot.screens.screen import MOST_OPTIONS, Button, Option, Row, Select
from bot.screens.text import clip, joined
from engine.lancer import actions as act
from engine.lancer.choices import KINDS, actor, answers, each_legal, legal, usable_gear, uses_of
from engine.lancer.rules.action_table import is_legal
from engine.lancer.rules.systems import use_of
from engine.lancer.state import Prompt, Question
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Habit, Reaction

HEX_FORM = "hex:"
"""Starts the name of a form that asks for the hex of the action packed after it."""
_TECH = ("lock_on", "invade", "scan", "bolster")
_ATTACKS = ("fire", "barrage", "skirmish", "fight")
_SELDOM = ("disengage", "prepare", "dismount", "eject", "shut_down", "self_destruct")
_ELSEWHERE = ("move", "boost", "stand", "overcharge", "activate", *_ATTACKS, *_SELDOM)
_SPOTS, _BOOST_SPOTS, _SHOTS, _GEAR, _OVERWATCHES = 10, 5, 10, 8, 4


def decision_rows(scene: LancerScene) -> list[Row]:
    """At most four, so that the caller can add its own."""
    prompt, unit = scene.view.field.prompt, actor(scene.view)
    if prompt:
        return _prompt_rows(scene, unit, prompt)
    if scene.menu and (entries := _submenu(scene, unit, scene.menu)):
        title = labels.action_name(scene.menu.partition(":")[0])
        return [Select(f"{title}: choose…", entries[:MOST_OPTIONS]), [Button("Back", scene.open(""))]]
    menus = [
        Select("🦿 Move…", _moves(scene, unit)),
        Select(_attack_prompt(scene, unit), _attacks(scene, unit)),
        Select("🛠️ Tech, gear and other actions…", list(_others(scene, unit))[:MOST_OPTIONS]),
    ]
    return [*(menu for menu in menus if menu.options), _turn_buttons(scene, unit)]


def controls_for(scene: LancerScene, action: act.Action) -> list[Button | Option]:
    """Those of the board among which that action would be, without working out the other menus."""
    prompt, unit = scene.view.field.prompt, actor(scene.view)
    if prompt:
        rows = _prompt_rows(scene, unit, prompt)
        controls = itertools.chain(*(row.options if isinstance(row, Select) else row for row in rows))
        return [control for control in controls if isinstance(control, Button | Option)]
    if action.type in ("move", "boost"):
        return [*_moves(scene, unit)]
    if action.type in _ATTACKS:
        return [*_attacks(scene, unit)]
    return [*itertools.islice(_others(scene, unit), MOST_OPTIONS), *_turn_buttons(scene, unit)]


def _option(scene: LancerScene, each: MenuEntry, prefix: str = "") -> Option:
    return Option(clip(prefix + each.label, 100), scene.act(each.action), each.detail or None)


def _turn_buttons(scene: LancerScene, unit: Unit) -> list[Button]:
    view, turn = scene.view, scene.view.field.turn
    assert turn
    spent = not (turn.quick or turn.extra) or unit.prepared is not None
    buttons = [
        Button("End turn", scene.act(act.EndTurn()), ButtonStyle.success if spent else ButtonStyle.secondary)
    ]
    for action in (act.Stand(), act.Overcharge()):
        if is_legal(view, unit, action):
            style = ButtonStyle.primary if spent or action == act.Stand() else ButtonStyle.secondary
            buttons.append(Button(menu_entry(view, unit, action).label, scene.act(action), style))
    if unit.prepared:
        buttons.append(Button("Drop the prepared action", scene.act(act.Unprepare())))
    return [*buttons, Button("Undo", scene.undo())] if scene.can_undo else buttons


def _moves(scene: LancerScene, unit: Unit) -> list[Option]:
    found = []
    for boost, most in ((False, _SPOTS), (True, _BOOST_SPOTS)):
        spots = move_purposes.useful_spots(scene.view, unit, most, boost=boost)
        prefix = "Boost: " if boost else ""
        for step, purpose, detail in spots:
            text = clip(f"{prefix}{purpose} ({step.hex})", 100)
            found.append(Option(text, scene.act(step), clip(detail, 100), "💨" if boost else "🦿"))
        if spots:
            detail = (
                "A quick action: move your Speed again"
                if boost
                else "Type one that has a blue mark on the map"
            )
            found.append(Option(f"{prefix}Any hex…", scene.ask("boost" if boost else "move"), detail, "📍"))
    return found


def _attack_prompt(scene: LancerScene, unit: Unit) -> str:
    following = next(each_legal(scene.view, unit, "fire"), None)
    return "🎯 Fire your next weapon, at no cost…" if following else "🎯 Attack…"


def _attacks(scene: LancerScene, unit: Unit) -> list[Option]:
    found = []
    for kind in _ATTACKS:
        name = labels.action_name(kind)
        shots = best_entries(scene.view, unit, legal(scene.view, unit, kind))
        found += [_option(scene, shot, f"{name}: ") for shot in shots[:_SHOTS]]
        if len(shots) > _SHOTS or any(getattr(shot.action, "hex", None) for shot in shots):
            found.append(Option(f"{name}: all targets and hexes…", scene.open(kind)))
    return found[:MOST_OPTIONS]


def _gear(scene: LancerScene, unit: Unit) -> list[Option]:
    view = scene.view
    gear = []
    for action in itertools.islice(usable_gear(view, unit), MOST_OPTIONS):
        slot, number = action.gear, action.use
        if action.hex or action.target:
            use = use_of(view, unit, action)
            detail = clip(
                joined(use.cost.title(), use.text or labels.note(view.in_slot(unit, slot).item)), 100
            )
            gear.append(
                Option(f"{use_label(view, unit, action)}…", scene.open(f"activate:{slot}:{number}"), detail)
            )
        else:
            gear.append(_option(scene, menu_entry(view, unit, action)))
    return gear


def _others(scene: LancerScene, unit: Unit) -> Iterator[Option]:
    view, gear = scene.view, _gear(scene, unit)
    if len(gear) > _GEAR:
        gear = [Option("Gear and talents…", scene.open("gear"), _how_many(gear))]
    kinds = [kind for kind in KINDS if kind not in _ELSEWHERE]
    cut = kinds.index("stabilize")
    yield from _entries(scene, unit, kinds[:cut])
    yield from gear
    yield from _entries(scene, unit, [*kinds[cut:], "full_tech"])
    if seldom := [labels.action_name(kind) for kind in _SELDOM if next(each_legal(view, unit, kind), None)]:
        yield Option("More…", scene.open("more"), ", ".join(seldom))


def _how_many(gear: list[Option]) -> str:
    if len(gear) < MOST_OPTIONS:
        return f"{len(gear)} to choose from"
    return f"The first {len(gear)}. /lancer activate has them all"


def _entries(scene: LancerScene, unit: Unit, kinds: Sequence[str]) -> Iterator[Option]:
    """A kind with a single use is taken at once. Any other opens its own menu."""
    for kind in kinds:
        some = itertools.islice(_each(scene, unit, kind), 2 if kind in _SELDOM else None)
        found = best_entries(scene.view, unit, some, enough=1 if kind == "full_tech" else 2)
        if len(found) == 1 and kind != "full_tech":
            yield _option(scene, found[0])
        elif found:
            yield Option(f"{labels.action_name(kind)}…", scene.open(kind), PURPOSES.get(kind))


def _each(scene: LancerScene, unit: Unit, kind: str) -> Iterator[act.UnitAction]:
    turn, is_full = scene.view.field.turn, kind == "full_tech"
    if is_full and turn and turn.follow and turn.follow.second_tech:
        return
    for name in _TECH if is_full else [kind]:
        yield from each_legal(scene.view, unit, name, full_tech=is_full)


def _submenu(scene: LancerScene, unit: Unit, menu: str) -> list[Option]:
    kind, *which = menu.split(":")
    if kind == "gear":
        return _gear(scene, unit)
    if kind == "more":
        return list(_entries(scene, unit, _SELDOM))
    if kind not in (*KINDS, "full_tech"):
        return []
    actions: list[act.UnitAction]
    if kind == "activate":
        use = next((a for a in usable_gear(scene.view, unit) if [str(a.gear), str(a.use)] == which), None)
        actions = [*uses_of(scene.view, unit, use)] if use else []
    else:
        actions = list(_each(scene, unit, kind))
    if kind == "prepare" and not which:
        names = [
            name
            for name in get_args(act.Preparable)
            if any(getattr(a, "action", "") == name for a in actions)
        ]
        return [
            Option(f"Prepare {labels.action_name(name)}…", scene.open(f"prepare:{name}")) for name in names
        ]
    if kind == "prepare":
        actions = [a for a in actions if isinstance(a, act.Prepare) and [a.action] == which]
    anywhere = {
        a.model_copy(update={"hex": None}): a
        for a in actions
        if isinstance(a, act.Shot | act.Activate | act.Eject) and a.hex
    }
    forms = []
    for bare, aimed in anywhere.items():
        text = menu_entry(scene.view, unit, aimed).label.partition(f" {aimed.hex}")[0]
        forms.append(Option(f"{text} any hex…", scene.ask(HEX_FORM + pack(bare)), emoji="📍"))
    listed = best_entries(scene.view, unit, actions)[: MOST_OPTIONS - len(forms)]
    return [*(_option(scene, each) for each in listed), *forms]


def _prompt_rows(scene: LancerScene, unit: Unit, prompt: Prompt) -> list[Row]:
    def button(text: str, action: act.Action, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(clip(text, 80), scene.act(action), style)

    def habit(text: str, reaction: Reaction, new: Habit) -> Option:
        return Option(text, scene.act(act.SetHabit(reaction=reaction, habit=new)))

    listed = [a for a in answers(scene.view, prompt) if not isinstance(a, act.Decline | act.Ready)]
    if prompt.question is Question.OVERWATCH:
        listed = listed[:_OVERWATCHES]
    if prompt.question is Question.PREPARED:
        found = best_entries(scene.view, unit, listed)
    else:
        found = [menu_entry(scene.view, unit, action) for action in listed]
    options = [_option(scene, each) for each in found[:MOST_OPTIONS]]
    buttons = [button(each.label, each.action, ButtonStyle.primary) for each in found]
    match prompt.question:
        case Question.BRACE:
            habits = [
                habit("Only ask when a hit would cost Structure", Reaction.BRACE, Habit.GRAVE),
                habit("Always Brace", Reaction.BRACE, Habit.ALWAYS),
                habit("Never Brace", Reaction.BRACE, Habit.NEVER),
            ]
            taking = button(f"Take {prompt.loss[0]}", act.Decline())
            return [
                [button(f"Brace: take {prompt.loss[1]}", act.Brace(), ButtonStyle.primary), taking],
                Select("From now on…", habits),
            ]
        case Question.OVERWATCH:
            habits = [
                habit(f"{new.title()} Overwatch", Reaction.OVERWATCH, new)
                for new in (Habit.ALWAYS, Habit.NEVER)
            ]
            return [[*buttons, button("Hold fire", act.Decline())], Select("From now on…", habits)]
        case Question.PREPARED:
            return [
                *([Select("Take it now…", options)] if options else []),
                [button("Keep waiting", act.Decline())],
            ]
        case Question.RULING:
            rulings = (("Roll it", 0), ("Roll with Accuracy", 1), ("Roll with Difficulty", -1))
            allowed = [
                button(text, act.Allow(accuracy=accuracy), ButtonStyle.primary) for text, accuracy in rulings
            ]
            return [[*allowed, button("Not possible", act.Decline())]]
        case Question.VERDICT:
            return [
                [
                    button("End the fight", act.Allow(), ButtonStyle.danger),
                    button("Take it back", act.Decline()),
                ]
            ]
        case Question.REST:
            return rest.rows(scene, unit, options)
    return [buttons] if len(buttons) <= 5 else [Select("Choose…", options)]
