"""LANCER behind the screens contract."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from pydantic import ValidationError

from bot.screens.contract import (
    UNKNOWN_CONTROL,
    About,
    Boards,
    Briefing,
    Caution,
    Controls,
    GameScreens,
    Setting,
    Teacher,
)
from bot.screens.lancer import board, hangar, labels, narration, pages, parsing
from bot.screens.lancer.controls import HEX_FORM
from bot.screens.lancer.hints import hint
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.lessons import lessons
from bot.screens.lancer.map import map_picture
from bot.screens.matching import read_hex
from bot.screens.refs import unpack
from bot.screens.rulebook import Topic, read_topics
from bot.screens.screen import Form, Screen
from bot.screens.text import clip, joined, listed
from bot.tables.table import Refusal
from engine.core.contract import IllegalAction, Seat
from engine.core.dice import SeededDice
from engine.core.match import action_adapter
from engine.lancer import actions as act
from engine.lancer.choices import actor, each_legal
from engine.lancer.content.catalogue import armoury, missions
from engine.lancer.content.items import Slot
from engine.lancer.content.missions import MOST_MECHS, Mission, Sitrep
from engine.lancer.events import Event
from engine.lancer.game import LANCER
from engine.lancer.options import LEVEL_OF_TIER, Options
from engine.lancer.rules import mission, weapons
from engine.lancer.situation import View
from engine.lancer.state import Question
from engine.lancer.vocabulary import Kind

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
        Setting("standard", "Difficulty: standard", "A sound party wins about two in three"),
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
    pitch = "Mech combat on a hex map, for 1 to 5 against the bot or each other."
    notice = labels.NOTICE
    server_options = MappingProxyType({"ruleset": _SETTINGS["ruleset"]})

    def topics(self) -> Sequence[Topic]:
        items = armoury().items.values()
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

    def briefing(self, options: Options, seats: int) -> Briefing:
        chosen = missions()[options.mission]
        total, fight = seats + (not chosen.versus), chosen.fights[0]
        field = mission.set_up(options, total, SeededDice("briefing")).field
        field.units = {key: unit for key, unit in field.units.items() if unit.kind is not Kind.NPC}
        goal = (
            ""
            if chosen.versus
            else f"\n\n**{'First' if chosen.fights[1:] else 'To win'}:** {labels.GOALS[fight.sitrep]}"
        )
        limit = "" if fight.sitrep is Sitrep.BASIC else f" You have {field.last_round} rounds."
        checks = "".join(
            f"\n**Skill Check:** {c.name}, and {labels.REWARDS[c.reward]}." for c in fight.challenges
        )
        terms = joined(
            None if chosen.versus else options.difficulty.title(),
            f"Tier {options.tier}",
            f"{options.ruleset.title()} rules",
        )
        settings = {"mission": [_setting(name, each) for name, each in missions().items()]} | _SETTINGS
        return Briefing(
            title=joined(self.title, chosen.title),
            text=f"{chosen.briefing}{goal}{limit}{checks}\n\n{terms}",
            seats=[
                listed([labels.badge(field, m.id) for m in field.mechs() if m.seat == seat])
                for seat in range(seats)
            ],
            settings={
                key: values for key, values in settings.items() if key != "difficulty" or not chosen.versus
            },
            picture=map_picture(View(field, {}), whole=True),
            buttons=[("My mech", f"{hangar.FEATURE}/open")],
        )

    def can_play(self, contents: str) -> bool:
        return "NPC class" in contents


class LancerBoards(Boards[View, Event]):
    def board(self, scene: LancerScene) -> Screen:
        return board.board(scene)

    def page(self, scene: LancerScene, name: str) -> Screen:
        return {"text": pages.as_text, "intel": pages.intel, "log": pages.log}.get(name, pages.full_map)(
            scene
        )

    def sheet(self, scene: LancerScene) -> Screen:
        return pages.sheet(scene)

    def sheet_page(self, scene: LancerScene) -> str | None:
        """Only the game master has secrets."""
        field = scene.view.field
        return (
            f"round {field.stage}.{field.round}"
            if scene.seat is not None and scene.seat == field.house
            else None
        )

    def narrate(self, scene: LancerScene) -> list[str]:
        return narration.narrate(scene, scene.events)

    def wanted(self, scene: LancerScene, seat: Seat) -> str:
        field = scene.view.field
        if seat == field.house:
            return "the game master is up: press **Game master's panel** on the board."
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
        view, unit = scene.view, actor(scene.view)
        if isinstance(action, act.SelfDestruct):
            return Caution(
                "Nothing can stop it, and it kills a pilot who is still inside. Self-Destruct?",
                "Self-Destruct",
            )
        if not isinstance(action, act.Shot) or view.field.prompt:
            return None
        try:
            targets = weapons.check_shot(view, unit, action).targets
        except IllegalAction:
            return None
        own = [t for t in targets if t.kind is Kind.OBJECTIVE or (t.side is unit.side and t.is_character)]
        return (
            Caution(
                f"That also attacks {listed([labels.name(view.field, t.id) for t in own])}. Fire?", "Fire"
            )
            if own
            else None
        )

    def form(self, scene: LancerScene, name: str) -> Form:
        title = name.title() if name in ("move", "boost") else "Choose a hex"
        return Form(title, "Hex: column, then row", f"You are at {actor(scene.view).hex}")

    def answer(self, scene: LancerScene, name: str, text: str) -> act.Action:
        if name in ("move", "boost"):
            return parsing.read_step(scene.view, text, boost=name == "boost")
        try:
            fields = unpack(name.removeprefix(HEX_FORM)) | {"hex": str(read_hex(text))}
            action: act.Action = action_adapter(LANCER).validate_python(fields)  # type: ignore[assignment]
        except ValidationError:
            raise Refusal(UNKNOWN_CONTROL) from None
        return action


class LancerTeacher(Teacher[View, act.Action, Event]):
    def lessons(self, scene: LancerScene) -> Mapping[str, str]:
        return {} if scene.over else dict(lessons(scene))

    def hint(self, scene: LancerScene, action: act.Action) -> str:
        return hint(scene, action)


LANCER_SCREENS = GameScreens(LancerAbout(), LancerBoards(), LancerControls(), LancerTeacher())


def _kind_of(each: Mission) -> str:
    if each.versus:
        return "Player against player"
    return f"{len(each.fights)} fights" if each.fights[1:] else each.fights[0].sitrep.title()


def _setting(name: str, each: Mission) -> Setting:
    return Setting(name, f"{name.title()}: {each.title}", clip(joined(_kind_of(each), each.briefing), 100))
