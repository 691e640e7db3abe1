"""The one question that any ability asks: its words and its controls."""

from discord import ButtonStyle

from bot.screens.lancer import answers, labels, prices, triggers
from bot.screens.lancer.answers import Answer
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.menu_entries import as_numbered
from bot.screens.lancer.moments import what_happened
from bot.screens.screen import MOST_OPTIONS, Button, Option, Row, Select
from bot.screens.text import clip, listed, plain
from engine.lancer import actions as act
from engine.lancer.content.abilities.steps import Choose
from engine.lancer.situation import View
from engine.lancer.state import Asking, Prompt

FORM = "answer:"
"""Starts the name of the form that asks for a hex. The ability's place among those on offer follows."""
_TEXT, _MEANING, _HEADING = 130, 96, 60
_THIRD_OF_A_ROW, _HALF_A_ROW = 10, 22
_MOST_FORMS = 2


def names(asking: Asking) -> list[str]:
    return list(dict.fromkeys(run.source.name for run in asking.runs))


def heading(asking: Asking) -> str:
    offered = names(asking)
    said = listed(offered, "or") if len(offered) < 3 else f"{offered[0]} or {len(offered) - 1} more"
    return f"✨ {plain(clip(said, _HEADING))}{'?' * asking.may_decline}"


def text(view: View, prompt: Prompt) -> str:
    """What happened, what the ability does, and what the blue button does."""
    asking = prompt.asking
    assert asking
    run, best = asking.runs[0], answers.suggested(view, prompt)
    is_single = len(asking.runs) == 1
    price = prices.price(view, run.source) if is_single and run.moment else ""
    said = (
        what_happened(view.field, run),
        clip(prices.own_text(view, run.source), _TEXT) if is_single else "Take them in any order.",
        f"Cost: {price}." if price else "",
    )
    lines = [" ".join(filter(None, said)) or "choose one."]
    shown = best or (answers.answers_to(view, prompt)[0] if len(asking.options) == 1 else None)
    if shown and (meaning := _meaning(view, asking, shown, has_text=bool(said[1]))):
        lines.append(f"{'🔹 ' * (shown is best)}{plain(clip(meaning, _MEANING))}")
    return "\n".join(lines)


def _meaning(view: View, asking: Asking, answer: Answer, *, has_text: bool) -> str:
    """What its button has no room for. The text above has said the rest."""
    entry, run = answer.entry, asking.runs[0]
    is_a_branch = bool(run.steps) and isinstance(run.steps[0], Choose)
    if entry.warnings or is_a_branch or answer.hex or asking.runs[1:] or not has_text:
        is_told = _short(answer, asking) == entry.label
        return entry.detail if is_told else f"{entry.label} · {entry.detail}".removesuffix(" · ")
    if entry.detail.count("Covers "):
        return entry.detail[entry.detail.index("Covers ") :].partition(" · ")[0]
    return "" if _short(answer, asking) == entry.label else entry.label


def _short(answer: Answer, asking: Asking) -> str:
    """Its label on a button."""
    label = answer.entry.label
    if len(label) <= _HALF_A_ROW:
        return label
    if isinstance(answer.entry.action, act.Choose) and (
        action := asking.options[answer.entry.action.option].action
    ):
        return labels.action_name(action.type)
    return clip(label.partition(" → ")[0], _HALF_A_ROW)


def rows(scene: LancerScene, prompt: Prompt) -> list[Row]:
    view, asking = scene.view, prompt.asking
    assert asking
    found, best = answers.answers_to(view, prompt), answers.suggested(view, prompt)
    spots = answers.numbered(view, prompt)
    first = best or (found[0] if len(found) == 1 else None)
    forms = _forms(scene, asking)
    buttons = []
    if first:
        is_placed = first.hex in spots and bool(found[1:])
        label = (
            f"Hex {chr(ord('①') + spots.index(first.hex))}"
            if first.hex and is_placed
            else _short(first, asking)
        )
        style = (
            ButtonStyle.primary
            if best
            else ButtonStyle.danger
            if first.entry.warnings
            else ButtonStyle.secondary
        )
        buttons.append(Button(label, scene.act(first.entry.action), style))
    if asking.may_decline:
        style = ButtonStyle.secondary if best else ButtonStyle.primary
        buttons.append(Button("Decline", scene.act(act.Decline()), style))
    options = [as_numbered(scene, each.entry, each.hex, spots) for each in found if found[1:]]
    settings = triggers.from_now_on(scene, prompt)
    title = "From now on…" if not options else "Choose, or set a habit…" if settings else "Choose…"
    menu: list[Option] = [*options, *settings][:MOST_OPTIONS]
    return [[*buttons, *forms], *([Select(title, menu)] if menu else [])]


def _forms(scene: LancerScene, asking: Asking) -> list[Button]:
    placed = [option.run for option in asking.options if answers.hex_of(option)]
    runs = [run for run in dict.fromkeys(placed) if placed.count(run) > 1][:_MOST_FORMS]
    return [
        Button(
            f"{clip(asking.runs[run].source.name, _THIRD_OF_A_ROW)} hex…" if runs[1:] else "Any hex…",
            scene.ask(f"{FORM}{run}"),
        )
        for run in runs
    ]
