"""Taking a LANCER action the way a person would: by the board's controls, or by a slash command."""

from bot.screens.lancer import labels
from bot.screens.lancer.activations import use_label
from bot.screens.lancer.menu_entries import menu_entry
from bot.screens.refs import Ref, Verb, pack
from engine.lancer import actions as act
from engine.lancer.choices import actor
from engine.lancer.state import Question
from tests.support.world import controls

_PLAIN = {
    "stand": "stand",
    "overcharge": "overcharge",
    "release": "release",
    "end_turn": "end",
    "ready": "ready",
    "escape": "quick escape",
    "hide": "quick hide",
    "reload": "quick reload",
    "shut_down": "quick shut-down",
    "disengage": "full disengage",
    "survey": "full survey",
    "boot_up": "full boot-up",
    "avert": "full avert",
    "buck": "full buck",
    "brace": "react brace",
    "decline": "react decline",
}
_LISTED = {
    "stabilize": "full stabilize",
    "skill_check": "full check",
    "repair": "repair",
    "sacrifice": "react sacrifice",
}
_GROUPS = {
    "nominate": "next",
    "improvise": "full improvise",
    "mount": "pilot mount",
    "dismount": "full dismount",
    "barrage": "full barrage",
    "fire": "fire",
    "fight": "pilot fight",
    "jockey": "pilot jockey",
    "move": "move",
}


def as_command(view, action):
    """The name and options of the `/lancer` command."""
    unit, kind, prompt = actor(view), action.type, view.field.prompt
    name = _GROUPS.get(kind, f"quick {kind.replace('_', '-')}")
    target = getattr(action, "target", None) and labels.label(view.field, action.target)
    aim = target or (getattr(action, "hex", None) and str(action.hex))
    if kind in _PLAIN:
        return _PLAIN[kind], {}
    if kind in _LISTED:
        return _LISTED[kind], {"choice": menu_entry(view, unit, action).label}
    match action:
        case act.Move() | act.Boost():
            return name, {"to": aim, "gait": action.gait.value}
        case act.Shot():
            name = "react overwatch" if prompt and prompt.question is Question.OVERWATCH else name
            return name, {"weapon": view.in_slot(unit, action.weapon).item.name} | (
                {"target": aim} if aim else {}
            )
        case act.Activate():
            return "activate", {"gear": use_label(view, unit, action)} | ({"target": aim} if aim else {})
        case act.Tech(full=True):
            return "full tech", {"option": kind, "target": target}
        case act.Prepare():
            return name, {"action": action.action, "when": action.trigger.value}
        case act.SelfDestruct():
            return name, {"turns": action.turns}
        case act.Aimed():
            return name, {"target": target} | action.model_dump(include={"push", "stunt"})
    return name, {"at": aim}


def _control(message, verb, argument):
    for control in controls(message):
        ref = Ref.parse(control.get("value") or control.get("custom_id", ""))
        if ref and (ref.verb, ref.argument) == (verb, argument):
            return control
    return None


async def by_clicks(person, view, action):
    """Returns False, with nothing done, if the menus leave that action to the slash commands."""
    world, packed = person.world, pack(action)
    stage = f"activate:{action.gear}:{action.use}" if action.type == "activate" else action.type
    if not _control(world.board(), Verb.ACT, packed) and (menu := _control(world.board(), Verb.MENU, stage)):
        await person.use(world.board(), menu)
    if control := _control(world.board(), Verb.ACT, packed):
        await confirm(person, await person.use(world.board(), control))
    elif form := _control(world.board(), Verb.ASK, action.type):
        await person.fill(await person.use(world.board(), form), str(action.hex))
    return bool(control or form)


async def by_command(person, view, action):
    name, options = as_command(view, action)
    await confirm(person, await person.slash(f"lancer {name}", **options))


async def confirm(person, result):
    """Say yes to a caution, and fail on a refusal."""
    if (answer := result.response) and answer.ephemeral:
        assert not answer.content.startswith("🚫"), answer.content
        if answer.components and not answer.embeds:
            await person.use(answer.message, controls(answer.message)[0])
