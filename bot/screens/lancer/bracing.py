"""The question of a Brace, with what each answer leads to."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.screens.lancer.costs import is_last_mech
from bot.screens.lancer.labels import LancerScene, name
from bot.screens.screen import Button
from bot.screens.text import listed, percent
from engine.lancer import actions as act
from engine.lancer.consequences import Hit, heat_after, hit_of
from engine.lancer.heat_risk import meltdown_chance, overheats
from engine.lancer.situation import View
from engine.lancer.state import Prompt
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Kind, Status
from engine.lancer.wreck_risk import wreck_chance

_PRICE = "Then you are harder to hit, but cannot react, and next turn is 1 quick action, no move."


class _Stakes(NamedTuple):
    """What a hit costs beyond HP. The gravest comes first, so that two can be compared."""

    falls: float
    meltdown: float = 0
    structure: int = 0
    overheats: int = 0


def question(view: View, prompt: Prompt) -> str:
    unit = view.unit(prompt.unit)
    bare, braced = (hit_of(view, prompt, braced=braced) for braced in (False, True))
    stakes, left = (_told(view, unit, _stakes(view, unit, hit)) for hit in (bare, braced))
    hit = f"{name(view.field, unit.id)} ({unit.hp} HP) is hit for **{_harm(bare)}**"
    if bare == braced:
        effect = "A Brace takes nothing off" + " while Shredded" * unit.marked(Status.SHREDDED)
    else:
        rest = ", at the same cost" if left == stakes else f", which {left}"
        effect = f"A Brace makes it {_harm(braced)}{rest if left else ''}"
    price = _PRICE + " It ends Hidden." * unit.marked(Status.HIDDEN)
    return f"{hit}{f', which **{stakes}**' if stakes else ''}. {effect}. {price}"


def buttons(scene: LancerScene, prompt: Prompt) -> list[Button]:
    """Bracing costs most of a turn, so it is blue only where it saves more than HP."""
    view, unit = scene.view, scene.view.unit(prompt.unit)
    bare, braced = (hit_of(view, prompt, braced=braced) for braced in (False, True))
    styles = [ButtonStyle.secondary, ButtonStyle.primary]
    if _stakes(view, unit, braced) < _stakes(view, unit, bare):
        styles.reverse()
    return [
        Button(f"Brace: take {braced.loss}", scene.act(act.Brace()), styles[0]),
        Button(f"Take {bare.loss}", scene.act(act.Decline()), styles[1]),
    ]


def _harm(hit: Hit) -> str:
    parts = zip((hit.loss, hit.burn, hit.heat), ("damage", "Burn", "heat"), strict=True)
    return listed([f"{amount} {kind}" for amount, kind in parts if amount]) or "no HP"


def _stakes(view: View, unit: Unit, hit: Hit) -> _Stakes:
    falls = hit.loss >= unit.hp if unit.kind is Kind.PILOT else wreck_chance(view, unit, hit.loss)
    if falls == 1:
        return _Stakes(falls)
    times = overheats(unit, heat_after(view, unit, hit))
    return _Stakes(falls, meltdown_chance(view, unit, times), hit.structure, times)


def _told(view: View, unit: Unit, stakes: _Stakes) -> str:
    if stakes.falls and unit.kind is Kind.PILOT:
        return "may kill"
    is_last = is_last_mech(view, unit)
    if stakes.falls == 1:
        return "wrecks it" + " and loses the fight" * is_last
    wreck = f": {percent(stakes.falls)} to be wrecked{' and lose' * is_last}" if stakes.falls else ""
    return _short_of_a_wreck(stakes) + wreck


def _short_of_a_wreck(stakes: _Stakes) -> str:
    found = [f"costs {stakes.structure} Structure"] if stakes.structure else []
    if stakes.meltdown == 1:
        return listed([*found, "melts it down"])
    if stakes.overheats:
        found.append("overheats it" + f" {stakes.overheats} times" * (stakes.overheats > 1))
    if stakes.meltdown and stakes.structure:
        # The Structure table comes first and can change the Engineering check, so no figure would be exact.
        return listed([*found, "may melt it down"])
    return listed(found) + f", {percent(stakes.meltdown)} to melt down" * (stakes.meltdown > 0)
