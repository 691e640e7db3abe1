"""LANCER behind the screens contract."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from types import MappingProxyType

from pydantic import ValidationError

from bot.screens.contract import (
    UNKNOWN_CONTROL,
    About,
    Boards,
    Briefing,
    Caution,
    Controls,
    Duel,
    GameScreens,
    Review,
    Setting,
    Starter,
    Teacher,
)
from bot.screens.lancer import (
    ability_question,
    answers,
    board,
    catalogue,
    costs,
    goals,
    hangar,
    labels,
    looking,
    narration,
    pages,
    parsing,
)
from bot.screens.lancer.campaign.common import story_ref
from bot.screens.lancer.catching_up import account
from bot.screens.lancer.hints import hint
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.lessons import coach, lessons
from bot.screens.lancer.map import map_picture, warm_up
from bot.screens.lancer.mech_sheet import mech_sheet
from bot.screens.lancer.panel import handing
from bot.screens.lancer.panel.main import panel
from bot.screens.lancer.text_board import text_board
from bot.screens.lancer.turn_menus import HEX_FORM
from bot.screens.matching import read_hex
from bot.screens.refs import unpack
from bot.screens.rulebook import Topic, read_topics
from bot.screens.screen import Form, Screen
from bot.screens.text import clip, counted, joined, listed, plain, plain_lines
from bot.tables.table import Refusal
from engine.core.contract import Orders, Seat
from engine.core.dice import SeededDice
from engine.core.match import action_adapter
from engine.lancer import actions as act
from engine.lancer.choices import actor, each_legal
from engine.lancer.content.catalogue import missions
from engine.lancer.content.items import Slot
from engine.lancer.content.missions import MOST_MECHS, Mission
from engine.lancer.content.parts import core
from engine.lancer.destinations import reach
from engine.lancer.events import Event
from engine.lancer.game import LANCER
from engine.lancer.options import LEVEL_OF_TIER, TRAINING, Options
from engine.lancer.rules import mission
from engine.lancer.situation import View
from engine.lancer.state import Question
from engine.lancer.vocabulary import Kind

_LONGEST_STORY = 2400
_USUAL = ("move", "fire", "skirmish", "barrage", "fight", "boost", "overcharge")
_WANTED = {
    Question.NOMINATE: "choose who goes next.",
    Question.BRACE: "you are hit. Do you Brace?",
    Question.OVERWATCH: "an enemy is moving. Do you take your Overwatch?",
    Question.PREPARED: "your prepared action is set off.",
    Question.TRAUMA: "choose what your mech loses.",
    Question.REST: "make your repairs.",
}
_SETTINGS = {
    "difficulty": [
        Setting("easy", "Difficulty: easy", "Fewer enemies, and a Full Repair between fights"),
        Setting("standard", "Difficulty: standard", "A sound party wins about three in five"),
        Setting("hard", "Difficulty: hard", "About a third more enemies"),
    ],
    "tier": [
        Setting(str(tier), f"Tier {tier}", f"Licence level {level}, and enemies to match")
        for tier, level in LEVEL_OF_TIER.items()
    ],
    "ruleset": [
        Setting(
            "reference", "Rules: reference", "The quick reference, where a mech can Reload as a quick action"
        ),
        Setting("core", "Rules: core", "The published game"),
    ],
    "party": [
        Setting(str(n), f"Mechs: at least {n}", "Spare mechs are dealt to the players")
        for n in range(1, MOST_MECHS + 1)
    ],
    "patience": [
        Setting(str(s), f"Reactions: {text} to answer", "Then silence declines")
        for s, text in ((60, "a minute"), (600, "10 minutes"), (86_400, "a day"))
    ],
}


class LancerAbout(About[Options]):
    title = labels.TITLE
    if_unplayable = (
        "It has no NPC classes for `/play` to field. Any frames and gear are for `/lancer import`."
    )
    pitch = "Mech combat on a hex map, for 1 to 5. Its **Story** is a campaign that I run."
    notice = labels.NOTICE
    starters = (
        Starter("Learn LANCER", {"mission": TRAINING, "difficulty": "easy"}, guided=True),
        Starter("LANCER", {"mission": "skirmish", "difficulty": "easy"}),
    )
    other_starters = (("Story", story_ref()),)
    server_options = MappingProxyType({"ruleset": _SETTINGS["ruleset"]})

    def duels(self) -> Sequence[Duel]:
        return [
            Duel(
                f"{key}-{tier}-{mechs}",
                f"Tier {tier}, {side}",
                {"mission": key, "tier": tier, "party": mechs},
            )
            for key, each in missions().items()
            if each.versus
            for mechs, side in ((1, "one mech each"), (2, "two mechs each"))
            for tier in LEVEL_OF_TIER
        ]

    def topics(self) -> Sequence[Topic]:
        items = core().by_id().values()
        arms = [item for item in items if item.weapon]
        charts = {
            "weapons": "\n".join(
                f"**{i.name}** ({i.weapon.size}): {labels.about(i)}" for i in arms if i.weapon
            ),
            "systems": "\n".join(
                f"**{i.name}** ({i.sp} SP): {i.text}" for i in items if i.slot is Slot.SYSTEM
            ),
            "traits": "\n".join(f"**{i.name}**: {i.text}" for i in items if i.slot is Slot.TRAIT),
            "sitreps": "\n".join(f"**{sitrep.title()}**: {goal}" for sitrep, goal in labels.GOALS.items()),
        }
        return read_topics("lancer", charts)

    def entries(self) -> Sequence[Topic]:
        return catalogue.entries()

    def briefing(self, options: Options, seats: int) -> Briefing:
        chosen = options.played
        total, fight = seats + (not chosen.versus), chosen.fights[0]
        field = mission.set_up(options, total, SeededDice("briefing")).field
        field.units = {key: unit for key, unit in field.units.items() if unit.kind is not Kind.NPC}
        goal = (
            ""
            if chosen.versus
            else f"\n\n**{'First' if chosen.fights[1:] else 'To win'}:** {goals.briefed(fight)}"
        )
        is_timed = fight.rounds or not goals.is_to_the_death(fight)
        limit = f" You have {counted(field.last_round, 'round')}." if is_timed else ""
        terms = joined(
            None if chosen.versus else options.difficulty.title(),
            f"Tier {options.tier}",
            f"{options.ruleset.title()} rules",
        )
        settings = {"mission": [_setting(name, each) for name, each in missions().items()]} | _SETTINGS
        story = clip(plain_lines(chosen.briefing), _LONGEST_STORY) if chosen.prepared else chosen.briefing
        return Briefing(
            title=joined(self.title, plain(chosen.title)),
            text=f"{story}{goal}{limit}\n\n{terms}".strip(),
            seats=[
                listed([labels.badge(field, m.id) for m in field.mechs() if m.seat == seat])
                for seat in range(seats)
            ],
            settings={key: values for key, values in settings.items() if key not in _idle_settings(options)},
            picture=map_picture(View(field, {}), whole=True),
            buttons=[("My mech", f"{hangar.FEATURE}/open")],
        )

    def can_play(self, contents: str) -> bool:
        return "NPC class" in contents


class LancerBoards(Boards[View, Event]):
    def board(self, scene: LancerScene) -> Screen:
        return board.board(scene)

    def warm_up(self) -> None:
        warm_up()

    def page(self, scene: LancerScene, name: str) -> Screen:
        if name == "text":  # Boards that were posted earlier may still ask for it.
            return replace(text_board(scene), rows=())
        return {"intel": pages.intel, "log": pages.log}.get(name, pages.full_map)(scene)

    def text_board(self, scene: LancerScene) -> Screen:
        return text_board(scene)

    def look(self, scene: LancerScene, typed: str) -> Screen:
        return looking.look(scene, typed)

    def sights(self, scene: LancerScene) -> Mapping[str, str]:
        return looking.sights(scene)

    def sheet(self, scene: LancerScene) -> Screen:
        return panel(scene) if scene.seat == scene.view.field.house else mech_sheet(scene)

    def catch_up(self, scene: LancerScene) -> list[str]:
        return account(scene)

    def has_secrets(self, view: View) -> bool:
        return view.seat is not None and view.seat == view.field.house

    def narrate(self, scene: LancerScene) -> list[str]:
        return narration.narrate(scene, scene.events)

    def wanted(self, scene: LancerScene, seat: Seat) -> str:
        field = scene.view.field
        if seat == field.house:
            return "the game master is up."
        if field.prompt and (asking := field.prompt.asking):
            offered = plain(clip(listed(ability_question.names(asking), "or"), 100))
            return f"do you use {offered}?" if asking.may_decline else f"{offered} needs your choice."
        return (
            _WANTED.get(field.prompt.question, "the game master is up.")
            if field.prompt
            else "it is your turn."
        )


class LancerControls(Controls[View, act.Action, Event]):
    def possible(self, scene: LancerScene) -> str:
        view = scene.view
        if scene.seat not in scene.waiting_on or view.field.prompt:
            return ""
        usual = [kind for kind in _USUAL if next(each_legal(view, actor(view), kind), None)]
        names = listed([*map(labels.action_name, usual), "end your turn"], "or")
        return f"You can {names}. The board has the rest."

    def caution(self, scene: LancerScene, action: act.Action) -> Caution | None:
        return costs.caution(scene.view, actor(scene.view), action)

    def revise(self, scene: LancerScene, argument: str, text: str) -> Orders:
        return handing.revised(scene, argument)

    def form(self, scene: LancerScene, name: str) -> Form:
        view, unit = scene.view, actor(scene.view)
        here = f"You are at {unit.hex}"
        if name not in ("move", "boost") or not unit.is_present:
            return Form("Choose a hex", "Hex: column, then row", here)
        boost, objective = name == "boost", view.field.objective
        watched = costs.overwatch(view, unit, boost=boost)
        is_escorting = objective is not None and objective.is_present and unit.gap(objective) <= 1
        notes = [here, watched and f"Moving {watched}", "No Boost brings the objective" * is_escorting]
        may_choose = not boost and reach(view, unit, boost=True)
        return Form(
            "Boost" if boost else "Move",
            "Column, then row. To Boost: boost 0507" if may_choose else "Hex: column, then row",
            clip(". ".join(filter(None, notes)), 100),
        )

    def answer(self, scene: LancerScene, name: str, text: str) -> act.Action:
        if name.startswith(ability_question.FORM):
            asking, run = scene.view.field.prompt and scene.view.field.prompt.asking, name.partition(":")[2]
            if not (asking and run.isdecimal()):
                raise Refusal(UNKNOWN_CONTROL)
            return answers.at_hex(asking, read_hex(text), int(run))
        if name in ("move", "boost"):
            spot, boosts = re.subn(r"(?i)^\s*boost(\s+to)?", "", text)
            return parsing.read_step(scene.view, spot, boost=name == "boost" or boosts > 0)
        try:
            fields = unpack(name.removeprefix(HEX_FORM)) | {"hex": str(read_hex(text))}
            action: act.Action = action_adapter(LANCER).validate_python(fields)  # type: ignore[assignment]
        except ValidationError:
            raise Refusal(UNKNOWN_CONTROL) from None
        return action


class LancerTeacher(Teacher[View, act.Action, Event]):
    def coach(self, scene: LancerScene) -> str:
        return coach(scene)

    def lessons(self, scene: LancerScene) -> Mapping[str, str]:
        return dict(lessons(scene))

    def next_lesson(self, scene: LancerScene, learned: Container[str]) -> dict[str, str]:
        return dict(islice((each for each in lessons(scene, learned) if each[0] not in learned), 1))

    def hint(self, scene: LancerScene, action: act.Action) -> str:
        return hint(scene, action)


class LancerReview(Review[View, Event]):
    def chapter(self, view: View) -> str:
        field = view.field
        moment = f"Round {field.round}" if field.round else "Rest"
        return f"Fight {field.stage + 1}, {moment.lower()}" if field.content.mission.fights[1:] else moment


LANCER_SCREENS = GameScreens(LancerAbout(), LancerBoards(), LancerControls(), LancerTeacher(), LancerReview())


def _idle_settings(options: Options) -> tuple[str, ...]:
    """Those that would change nothing."""
    if encounter := options.encounter:
        return ("mission",) if any(force.dealt for force in encounter.forces) else ("mission", "difficulty")
    return ("difficulty",) if options.is_versus else ("patience",) if options.mission == TRAINING else ()


def _kind_of(each: Mission) -> str:
    if each.versus:
        return "Player against player"
    return f"{len(each.fights)} fights" if each.fights[1:] else each.fights[0].sitrep.title()


def _setting(name: str, each: Mission) -> Setting:
    return Setting(name, f"{name.title()}: {each.title}", clip(joined(_kind_of(each), each.briefing), 100))
