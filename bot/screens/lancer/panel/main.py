"""The panel itself: every unit's state, the latest news, and the turn that is proposed."""

from dataclasses import replace

from discord import ButtonStyle, Embed

from bot.screens import seats
from bot.screens.common import time_left
from bot.screens.fitting import fitted
from bot.screens.lancer import board, labels, predicates
from bot.screens.lancer.by_hand import entries as by_hand
from bot.screens.lancer.by_hand import reminders
from bot.screens.lancer.controls import decision_rows
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.map import map_picture
from bot.screens.lancer.panel import handing, overview, proposal, tools
from bot.screens.lancer.text_board import add_map
from bot.screens.refs import Verb, feature_ref
from bot.screens.screen import RED, Button, Option, Picture, Row, Screen, Select
from bot.screens.text import clip, without_markup
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.choices import actor
from engine.lancer.proposals import Proposal
from engine.lancer.rules.turns import waiting
from engine.lancer.state import Question
from engine.lancer.units import Unit

_BY_HAND = "turn"
"""The menu that has an enemy's own controls in place of the proposal."""
_LINES_BESIDE_A_MAP = 14
"""With more, a page's map would push its top off a phone."""
_LINES, _LINES_BY_HAND = 20, 16
"""What fits a phone, beside the map and the controls."""


def panel(scene: LancerScene) -> Screen:
    if not scene.over and (page := tools.page(scene)):
        lines, rows = page
        is_about_a_place = scene.menu.startswith((tools.UNIT, tools.ADD))
        has_room = labels.height("\n".join(lines).splitlines()) <= _LINES_BESIDE_A_MAP
        return _screen(scene, lines, rows, _map(scene) if is_about_a_place and has_room else None)
    offered = handing.orders_of(scene).on_offer(scene.view) if scene.seat in scene.waiting_on else None
    due = reminders.due(scene, offered.unit if offered else None)
    told, manual = reminders.lines(scene, due), reminders.options(scene, due)
    concerned = proposal.concerned(offered) if offered else set()
    if scene.seat not in scene.waiting_on:
        lines, rows, picture = _waiting(scene), [], _map(scene)
    elif offered and not _is_by_hand(scene):
        lines, picture = _proposed(scene, offered), _map(scene, offered)
        rows = [
            [handing.play_button(scene, "Play it"), Button("Change…", scene.open(_BY_HAND)), _narrate(scene)]
        ]
    else:
        scene = replace(scene, menu="") if scene.menu == _BY_HAND else scene
        lines, rows, picture = _by_hand(scene, offered), decision_rows(scene), board.map_for(scene)
        if offered:
            rows = [*rows, [handing.play_button(scene, "Play the proposal", ButtonStyle.secondary)]]
        rows = [*rows, _tools(scene, manual, with_units=True)]
        # Its own controls take the room of the other units' lines, and the map still shows their damage.
        concerned.add(actor(scene.view).id)
        lines = overview.above(scene, [*lines, *told], _deciding(scene), concerned, _LINES_BY_HAND)
        return _screen(scene, lines, rows, picture)
    if not scene.over:
        rows = rows or [[*handing.back_button(scene), _narrate(scene)]]
        rows += [*tools.units_menu(scene), _tools(scene, manual)]
    lines = overview.above(scene, [*lines, *told], tools.roster(scene), concerned, _LINES)
    return _screen(scene, lines, rows, picture)


def _screen(scene: LancerScene, lines: list[str], rows: list[Row], picture: Picture | None) -> Screen:
    embed = Embed(title=f"🎭 {board.title(scene)}", description="\n".join(lines), colour=RED)
    embed.set_footer(text="Game master's panel")
    if scene.words_only:
        add_map(embed, scene)
    is_drawn = scene.view.field.round and not scene.words_only
    return Screen(embed=fitted(embed), rows=rows, picture=picture if is_drawn else None)


def _is_by_hand(scene: LancerScene) -> bool:
    """A game master who has begun a turn with its own controls keeps them until it ends."""
    turn = scene.view.field.turn
    has_begun = turn is not None and not turn.opening
    return bool(scene.menu) or (has_begun and not handing.orders_of(scene).has_accepted_this_turn(scene.view))


def _deciding(scene: LancerScene) -> list[Unit]:
    """The unit that the decision is about, or all that could go next."""
    unit, prompt = actor(scene.view), scene.view.field.prompt
    return waiting(scene.view, unit.side) if prompt and prompt.question is Question.NOMINATE else [unit]


def _waiting(scene: LancerScene) -> list[str]:
    if not board.is_open(scene):
        return []
    view, orders = scene.view, handing.orders_of(scene)
    prompt = view.field.prompt
    is_anyones = prompt is not None and prompt.question is Question.NOMINATE
    lines = ["", f"**Waiting for {'the party' if is_anyones else scene.names[view.field.awaited or 0]}**"]
    if orders.runs_everyone(view):
        lines.append(
            f"I run the enemy {'until you take it back' if orders.whole_side else 'for this round'}."
        )
    elif orders.accepted:
        lines.append("The turn goes on once they have answered.")
    return lines


def _proposed(scene: LancerScene, offered: Proposal) -> list[str]:
    view = scene.view
    is_spoiled = handing.orders_of(scene).has_accepted_this_turn(view)
    return [
        "",
        f"**▶ Proposed for {labels.name(view.field, offered.unit)}**",
        *["Its next step is no longer possible, so this is the rest of its turn."] * is_spoiled,
        *proposal.lines(view, offered),
        *(["", time_left(scene.deadline)] if scene.deadline else []),
    ]


def _by_hand(scene: LancerScene, offered: Proposal | None) -> list[str]:
    view, (heading, text) = scene.view, board.decision(scene)
    lines = ["", f"**{heading}**", text]
    if scene.can_undo and not view.field.prompt:
        lines.append(f"↩️ Undo takes back {_last_press(scene)}.")
    if offered:
        steps = proposal.in_brief(view, offered)
        lines.append(f"Proposed for {labels.name(view.field, offered.unit)}: {steps}")
    return lines


def _last_press(scene: LancerScene) -> str:
    field, events = scene.view.field, scene.events[len(scene.events) - scene.fresh :]
    if any(isinstance(event, ev.Did) and event.deed == "end_turn" for event in events):
        return "the end of the last turn"
    if any(isinstance(event, ev.TurnBegan) for event in events):
        return f"the choice of {labels.name(field, actor(scene.view).id)}"
    said = next(filter(None, (predicates.predicate(field, event) for event in events)), "")
    return f"this: it {said.removesuffix('.')}" if said else "your last setting"


def _map(scene: LancerScene, offered: Proposal | None = None) -> Picture | None:
    """It numbers the hexes that the proposal moves to."""
    steps = (step.action for step in (offered.steps if offered else ()))
    spots = [action.hex for action in steps if isinstance(action, act.Move | act.Boost)]
    return map_picture(scene.view, scene.events, destinations=spots) if scene.view.field.round else None


def _narrate(scene: LancerScene) -> Button:
    return Button("Narrate…", tools.asking(scene, tools.SAY))


def _undo_step(scene: LancerScene) -> list[Option]:
    if not (scene.can_undo and scene.seat in scene.waiting_on) or scene.view.field.prompt:
        return []
    said = clip(without_markup(f"Takes back {_last_press(scene)}"), 100)
    return [Option("Undo the last step", scene.undo(), said, "↩️")]


def _tools(scene: LancerScene, manual: list[Option], *, with_units: bool = False) -> Select:
    """An enemy's own controls leave room for one menu only, so that one then has the units too."""
    adding = Option("Add an enemy…", tools.opening(scene, tools.ADD), None, "➕")
    group = feature_ref(seats.PAGE, table_id=scene.table_id)
    notes = feature_ref(tools.FEATURE, tools.NOTES, table_id=scene.table_id)
    is_prepared = scene.view.field.content.mission.prepared
    options = [
        *manual,
        *_undo_step(scene),
        *tools.undo_option(scene),
        *handing.options(scene),
        *[Option("Narrate…", tools.asking(scene, tools.SAY), None, "🎭")] * with_units,
        *[Option("A unit's sheet and tools…", tools.opening(scene, tools.UNIT), None, "🛠️")] * with_units,
        *[adding] * bool(scene.view.field.round),
        *[Option("My notes and waves", notes, "From your saved encounter", "🔒")] * is_prepared,
        by_hand.on_the_panel(scene),
        Option(
            "Intel", scene.ref(Verb.PAGE, "intel"), "How the fight is won, and what the players know", "📡"
        ),
        Option("Log", scene.ref(Verb.PAGE, "log"), "Every roll", "📜"),
        Option("Pause, clock and loans", group, "For a player who is away", "👥"),
        *handing.settings(scene),
    ]
    return Select(
        f"{labels.MANUAL} Manual features, and more…" if manual else "Undo, the bot and more…", options
    )
