"""The question of a Brace, with what each answer leads to."""

from discord import ButtonStyle

from bot.screens.lancer.costs import is_last_mech
from bot.screens.lancer.labels import LancerScene, name
from bot.screens.screen import Button
from bot.screens.text import listed
from engine.lancer import actions as act
from engine.lancer.consequences import Hit, hit_of
from engine.lancer.situation import View
from engine.lancer.state import Prompt
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Kind, Status


def question(view: View, prompt: Prompt) -> str:
    unit = view.unit(prompt.unit)
    bare, braced = (hit_of(view, prompt, braced=braced) for braced in (False, True))
    stakes, left = _stakes(view, unit, bare), _stakes(view, unit, braced)
    hit = f"{name(view.field, unit.id)} ({unit.hp} HP) is hit for **{_harm(bare)}**"
    if bare == braced:
        effect = "A Brace takes nothing off" + " while Shredded" * unit.marked(Status.SHREDDED)
    else:
        effect = f"A Brace makes it {_harm(braced)}" + (
            f", which {'still ' * (left == stakes)}{left}" if left else ""
        )
    price = "It makes you harder to hit, but cuts your next turn to one quick action."
    return f"{hit}{f', which **{stakes}**' if stakes else ''}. {effect}. {price}"


def buttons(scene: LancerScene, prompt: Prompt) -> list[Button]:
    """Bracing costs most of a turn, so it is blue only where it saves more than HP."""
    view, unit = scene.view, scene.view.unit(prompt.unit)
    bare, braced = (hit_of(view, prompt, braced=braced) for braced in (False, True))
    styles = [ButtonStyle.secondary, ButtonStyle.primary]
    if _stakes(view, unit, bare) != _stakes(view, unit, braced):
        styles.reverse()
    return [
        Button(f"Brace: take {braced.loss}", scene.act(act.Brace()), styles[0]),
        Button(f"Take {bare.loss}", scene.act(act.Decline()), styles[1]),
    ]


def _harm(hit: Hit) -> str:
    parts = zip((hit.loss, hit.burn, hit.heat), ("damage", "Burn", "heat"), strict=True)
    return listed([f"{amount} {kind}" for amount, kind in parts if amount]) or "no HP"


def _stakes(view: View, unit: Unit, hit: Hit) -> str:
    if unit.kind is Kind.PILOT:
        return "may kill" if hit.loss >= unit.hp else ""
    if hit.structure >= unit.structure:
        return "wrecks it and loses the fight" if is_last_mech(view, unit) else "wrecks it"
    if hit.structure:
        return f"costs {hit.structure} Structure"
    return "overheats it" if unit.heat + hit.heat > unit.stats.heat_cap else ""
