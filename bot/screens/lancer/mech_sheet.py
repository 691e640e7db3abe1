"""A player's mech during a mission."""

from discord import Embed

from bot.screens.lancer import tracks
from bot.screens.lancer.labels import LancerScene
from bot.screens.refs import Ref, feature_ref
from bot.screens.screen import BLUE, Option, Row, Screen, Select
from bot.screens.text import counted, first_lines, joined
from engine.lancer.rules.reactor import overcharge_heat
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Habit, Reaction, Skill

HABIT_FEATURE = "lancer-habit"
HABITS = {
    Reaction.BRACE: {
        Habit.ASK: "Brace: ask me",
        Habit.GRAVE: "Brace: ask only when a hit would cost Structure",
        Habit.ALWAYS: "Brace: always",
        Habit.NEVER: "Brace: never",
    },
    Reaction.OVERWATCH: {
        Habit.ASK: "Overwatch: ask me",
        Habit.ALWAYS: "Overwatch: always",
        Habit.NEVER: "Overwatch: never",
    },
}
_MORE = "… and more than fits."


def mech_sheet(scene: LancerScene) -> Screen:
    view, field = scene.view, scene.view.field
    own = [mech for mech in field.mechs() if mech.seat == scene.seat]
    up = field.turn and field.units[field.turn.unit]
    mech = next((mech for mech in own if up and mech.id in (up.id, up.partner)), own[0])
    pilot, stats = field.units[mech.partner or ""], mech.stats
    numbers = [
        tracks.in_full(view, mech),
        tracks.defences(mech),
        joined(
            f"Grit {stats.grit}",
            f"Sensors {stats.sensors}",
            f"Tech Attack {stats.tech_attack:+}",
            f"Save {stats.save}",
        ),
        joined(*(f"{skill.title()} {stats.skill(skill)}" for skill in Skill)),
        joined(counted(mech.repairs, "repair"), f"next Overcharge {overcharge_heat(view, mech)} heat"),
    ]
    gear = first_lines(tracks.gear_lines(view, mech), _MORE, 2600)
    embed = Embed(title="Your mech", description="\n".join(numbers) + f"\n\n{gear}", colour=BLUE)
    on_foot = [
        tracks.in_full(view, pilot) if pilot.fate else tracks.in_brief(view, pilot),
        tracks.defences(pilot),
    ]
    embed.add_field(name="Pilot", value=first_lines([*on_foot, *tracks.gear_lines(view, pilot, 800)], _MORE))
    if len(own) > 1:
        embed.set_footer(text="You have several mechs. This sheet follows the one whose turn it is.")
    return Screen(
        embed=embed, rows=[] if scene.over else [_habits(scene, mech, reaction) for reaction in Reaction]
    )


def _habits(scene: LancerScene, unit: Unit, reaction: Reaction) -> Row:
    def ref(habit: Habit) -> Ref:
        return feature_ref(HABIT_FEATURE, reaction, habit, table_id=scene.table_id)._replace(on_sheet=True)

    now = getattr(unit, reaction)
    return Select(
        reaction.title(), [Option(text, ref(h), selected=h is now) for h, text in HABITS[reaction].items()]
    )
