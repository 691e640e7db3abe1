"""A line on each mechanic, for the first time that it comes up."""

from collections.abc import Iterator

from bot.screens.lancer.labels import LancerScene
from engine.lancer.choices import actor, each_legal
from engine.lancer.rules.statuses import has
from engine.lancer.vocabulary import Kind, Status

_STATUSES = {
    Status.ENGAGED: "**Engaged** gives your guns +1 Difficulty, and moving off lets the enemy attack.",
    Status.DANGER_ZONE: "Heat past your cap costs **Stress**, and may melt the reactor. Stabilize cools you.",
    Status.EXPOSED: "**Exposed** doubles the damage that you take, until you Stabilize and cool.",
    Status.IMPAIRED: "**Impaired** gives +1 Difficulty, which takes a d6 off each of your rolls.",
    Status.BURN: "**Burn** hurts you every turn, until an Engineering roll or Stabilize puts it out.",
    Status.PRONE: "**Prone** makes you slow and easy to hit. Standing up takes your move.",
    Status.JAMMED: "**Jammed** stops your weapons and tech. You can still Ram, Grapple, punch or Stabilize.",
    Status.STUNNED: "**Stunned** costs you this turn.",
}


def lessons(scene: LancerScene) -> Iterator[tuple[str, str]]:
    view, field, turn = scene.view, scene.view.field, scene.view.field.turn
    if turn is None or field.prompt or (unit := actor(view)).kind is not Kind.MECH:
        return
    yield (
        "turn",
        "On your turn, **move**, and take **one full action or two quick ones**, in any order.",
    )
    yield "attack", "A **Skirmish** is quick and fires one weapon. A **Barrage** is full and fires two."
    if not turn.opening:
        yield (
            "cover",
            "On the map, a dot is a hex in reach, and a shield has **cover** from the nearest enemy.",
        )
    if next(each_legal(view, unit, "fire"), None):
        yield "follow", "Your next weapon fires at no cost, but only if you do nothing else first."
    if not turn.quick:
        yield (
            "overcharge",
            "Out of actions? **Overcharge** buys one more quick action with heat, and costs more each time.",
        )
    if unit.structure < unit.stats.structure:
        yield (
            "structure",
            "At 0 HP you lose a point of **Structure** and your HP refills. Losing the last wrecks the mech.",
        )
    yield from ((status.value, line) for status, line in _STATUSES.items() if has(view, unit, status))
