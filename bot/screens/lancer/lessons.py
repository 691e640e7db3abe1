"""A line on each control, for the first time that it matters. The most pressing comes first."""

from collections.abc import Container, Iterator

from bot.screens.lancer import costs, triggers
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.menu_entries import sensible
from engine.lancer import actions as act
from engine.lancer.choices import actor, each_legal
from engine.lancer.destinations import reach
from engine.lancer.rules.action_table import is_legal
from engine.lancer.rules.statuses import has
from engine.lancer.situation import View
from engine.lancer.state import Prompt, Question, Turn
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Kind, Status

_STABILIZE = {
    Status.EXPOSED: "Exposed doubles damage. **Stabilize**, in the top menu, ends it.",
    Status.BURN: "Burn hurts each turn. **Stabilize**, in the top menu, ends it.",
    Status.DANGER_ZONE: "Too much heat costs Stress. **Stabilize**, in the top menu, cools.",
}
_ROUND_OF: dict[str, int] = {
    "turn": 1,
    "attack": 1,
    "follow": 1,
    "structure": 1,
    "brace": 1,
    "cover": 2,
    "check": 2,
    "mounts": 3,
    "overcharge": 3,
    "odds": 4,
    "intel": 4,
    Status.DANGER_ZONE: 4,
}
"""When the coach gives each general lesson. Any other is about a danger, and is given as it arises."""


def coach(scene: LancerScene) -> str:
    """A guided game keeps no count of what it has said, so the round decides."""
    now = scene.view.field.round
    return next((line for key, line in lessons(scene) if _ROUND_OF.get(key, now) == now), "")


def lessons(scene: LancerScene, learned: Container[str] = ()) -> Iterator[tuple[str, str]]:
    """It leaves out those of the `learned` that take long to find."""
    view, field = scene.view, scene.view.field
    if scene.over or scene.menu or field.turn is None or (unit := actor(view)).kind is not Kind.MECH:
        return
    if field.prompt and field.prompt.asking:
        if triggers.from_now_on(scene, field.prompt):
            yield "trigger", "The menu can set a habit, such as **Never**, so that I stop asking."
    elif field.prompt:
        yield from _of_a_question(unit, field.prompt)
    elif unused := costs.unused_follow_up(view, unit):
        if unused == costs.SHOT:
            yield "follow", "**Fire** your next weapon now: it is free until you do anything else."
    elif has(view, unit, Status.STUNNED):
        if not is_legal(view, unit, act.BootUp()):
            yield Status.STUNNED, "Stunned, your mech cannot move or act. Press **End turn**."
    else:
        yield from _of_a_turn(view, unit, field.turn, learned)


def _of_a_question(unit: Unit, prompt: Prompt) -> Iterator[tuple[str, str]]:
    if prompt.question is Question.TRAUMA and prompt.weapons:
        yield "lost mount", "A mount holds one or two weapons. **Choose** the one you need least."
    elif prompt.question is Question.TRAUMA:
        yield "lost system", "A system is gear, such as grenades. **Choose** the one you need least."
    elif prompt.question is Question.BRACE and prompt.loss[0] >= unit.hp and unit.structure > 1:
        yield "lost structure", "0 HP costs 1 Structure and a risky roll. **Brace** if that avoids it."
    elif prompt.question is Question.BRACE:
        yield "brace", "A **Brace** costs most of a turn, so keep it to save Structure."


def _of_a_turn(view: View, unit: Unit, turn: Turn, learned: Container[str]) -> Iterator[tuple[str, str]]:
    if is_legal(view, unit, act.Stand()):
        yield Status.PRONE, "Prone makes you easy to hit. **Stand up** takes your move."
    ailments = [(status, line) for status, line in _STABILIZE.items() if has(view, unit, status)]
    if ailments and is_legal(view, unit, act.Stabilize()):
        yield from ailments
    if turn.opening and not ("turn" in learned and "cover" in learned) and reach(view, unit, boost=False):
        yield "turn", "**Move** and act in any order. If in doubt, press the blue button."
        yield "cover", "**Move** anywhere blue. A shield marks cover from the nearest enemy."
    knows_attacks = "attack" in learned and "odds" in learned
    if not knows_attacks and sensible(view, unit, each_legal(view, unit, "barrage"), enough=1):
        yield "attack", "Under **Attack**, a Skirmish fires one weapon and a Barrage two."
        yield "odds", "A percentage on the map is your chance to hit with the first **Attack**."
    if not (turn.quick or turn.extra) and is_legal(view, unit, act.Overcharge()):
        yield "overcharge", "**Overcharge** buys one more quick action with heat."
    yield "structure", "Blue ◆ are Structure, your lives: 0 HP costs one. See **My mech**."
    yield "mounts", "Weapons sit on mounts, and a Barrage fires two mounts. See **My mech**."
    if len(view.field.passed) < len(view.field.fight.challenges):
        yield "check", "A yellow ? is a Skill Check to try from beside it. **Intel** has its prize."
    yield "intel", "**Intel**, in the last menu, has each enemy's HP and known weapons."
