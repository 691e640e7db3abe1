"""What an action or an effect does to whom, as our steps: its results, with their saves and their area."""

from dataclasses import dataclass, field
from typing import Literal

from engine.lancer.compcon import text
from engine.lancer.compcon.entries import Entry, as_number
from engine.lancer.compcon.results import SCENE, Result, listed, read_results, save_of
from engine.lancer.compcon.wording import is_hedged, mentions, sentences_about, wording, words_in
from engine.lancer.content.abilities.ability import Ability, Lasting
from engine.lancer.content.abilities.conditions import UnitTest, Who
from engine.lancer.content.abilities.modifiers import Dealt
from engine.lancer.content.abilities.steps import Apply, DamageStep, Save, Step, Until
from engine.lancer.content.weapons import Shape
from engine.lancer.vocabulary import Skill

TEXTS = ("detail", "effect")
LARGEST_AREA, LONGEST_RANGE = 10, 50
_UNREAD = ("add_special", "remove_special", "add_immunity", "sub_actions")
_SIDES: dict[str, Literal["allied", "hostile"]] = {"ally": "allied", "enemy": "hostile"}
_SAVING = "save succeed succeeds pass passes fail fails failure failed success successful"


@dataclass
class Outcome:
    own: list[Step] = field(default_factory=list)
    """What happens to its user."""
    theirs: list[Step] = field(default_factory=list)
    """What happens to the `target`, or to those in its area."""
    effects: dict[str, Lasting] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)
    """All that a text needs to say the same."""
    is_whole: bool = True
    """None of its fields was left to the table."""
    side: Literal["allied", "hostile"] | None = None

    @property
    def steps(self) -> tuple[Step, ...]:
        return (*self.theirs, *self.own)

    def lasting(self, name: str, abilities: list[Ability], until: Until | None, to: Who, said: str) -> Apply:
        """The step that starts a new lasting effect."""
        name = f"{name} {len(self.effects) + 1}" if name in self.effects else name
        self.effects[name] = Lasting(text=said, abilities=tuple(abilities))
        return Apply(type="apply", effect=name, to=to, until=until or SCENE)


def reach_of(entry: Entry) -> dict[str, int]:
    """Its `range`, by kind."""
    found = {
        each.word("type") or "range": as_number(each.value("val")) or 0 for each in listed(entry, "range")
    }
    return {
        kind: int(spaces)
        for kind, spaces in found.items()
        if 1 <= spaces <= (LARGEST_AREA if kind in set(Shape) else LONGEST_RANGE)
    }


def area_of(entry: Entry) -> UnitTest | None:
    """A Burst with a Range is round its target."""
    reach = reach_of(entry)
    shapes = [kind for kind in reach if kind in set(Shape)]
    if len(shapes) != 1:
        return None
    centre = "hex" if shapes == ["blast"] else "target" if {"burst", "range"} <= reach.keys() else "you"
    return UnitTest.model_validate({shapes[0]: reach[shapes[0]], "of": centre, "kind": "character"})


def read_outcome(
    entry: Entry, name: str, *, area: UnitTest | None = None, is_judged: bool = False, is_attack: bool = True
) -> Outcome:
    """With `is_judged`, a person decides when it happens, so a condition in its text is no obstacle."""
    said, found = wording(entry, *TEXTS), Outcome(is_whole=not any(map(entry.raw, _UNREAD)))
    results = list(read_results(entry))
    is_judged = is_judged and len(results) == 1
    groups: dict[tuple[bool, Skill | None], list[Result]] = {}
    for result in results:
        save = None if result.is_own else save_of(result.entry) or save_of(entry)
        is_doubtful = _is_doubtful(result, said, save, area, is_judged=is_judged, is_attack=is_attack)
        if result.what is None or is_doubtful or (_is_aoe(entry) and not (area or result.is_own)):
            found.is_whole = False
            continue
        groups.setdefault((result.is_own, save), []).append(result)
        found.words += [*result.words, *(words_in("until", result.until) if result.until else ())]
        found.side = found.side or _SIDES.get(result.entry.word("target"))
    found.is_whole &= save_of(entry) is None or any(save for _, save in groups)
    found.words += words_in("hostile enemy" if found.side == "hostile" else "allied ally" * bool(found.side))
    to: Who = area.model_copy(update={"side": found.side}) if area else "target"
    for (is_own, save), group in groups.items():
        if save:
            found.theirs.append(_saved(found, entry, name, group, save, to))
        else:
            steps = _steps(found, entry, name, group, "you" if is_own else to)
            (found.own if is_own else found.theirs).extend(steps)
    return found


def _is_doubtful(
    result: Result, said: str, save: Skill | None, area: UnitTest | None, *, is_judged: bool, is_attack: bool
) -> bool:
    """Whether the text shows that the field alone would be the wrong rule."""
    about, what, entry = sentences_about(said, result.keyword), result.what, result.entry
    if is_hedged(about) and not is_judged:
        return True
    if result.is_timed and not result.until and mentions(said, "until", "duration", "turn", "round"):
        return True
    if isinstance(what, DamageStep) and mentions(about, "bonus", "additional ", "extra", "attacks", "weapon"):
        return True
    if result.is_own:
        return bool(save_of(entry))
    is_spread = _is_aoe(entry) or mentions(about, "characters", "burst", "blast", "cone", "each", "up to")
    is_picked = (
        mentions(about, "hostile", "allie", "enem", "your choice") and entry.word("target") not in _SIDES
    )
    return bool(
        (is_picked if area else is_spread)
        or (save is None and mentions(about, "save", "check", "fail", "success"))
        or (save is None and isinstance(what, DamageStep) and mentions(said, "save"))
        or (not is_attack and (entry.raw("attack") or mentions(said, "attack", r"hit\b")))
        or mentions(about, "you take", "you become", "you gain", "you are", "your mech")
        or entry.word("target") not in ("", "any", "target", *_SIDES)
    )


def _is_aoe(entry: Entry) -> bool:
    return bool(entry.raw("aoe") or entry.only_if(dict, "save").child("save").raw("aoe"))


def _steps(found: Outcome, entry: Entry, name: str, group: list[Result], to: Who) -> list[Step]:
    steps: list[Step] = []
    lasting: dict[Until | None, list[Ability]] = {}
    for result in group:
        if isinstance(result.what, Ability):
            lasting.setdefault(result.until, []).append(result.what)
        elif result.what:
            steps.append(result.what.model_copy(update={"to": to}))
    said = text.inert(entry.prose(*TEXTS))
    return steps + [found.lasting(name, abilities, until, to, said) for until, abilities in lasting.items()]


def _saved(found: Outcome, entry: Entry, name: str, group: list[Result], skill: Skill, to: Who) -> Save:
    """As in COMP/CON, the first damage says whether a save halves it or avoids it."""
    harms = [(each.entry, each.what) for each in group if isinstance(each.what, DamageStep)]
    rest = [each for each in group if not isinstance(each.what, DamageStep)]
    halves = bool(harms) and harms[0][0].flag("save_half")
    found.words += words_in(skill, _SAVING, "half halved" * halves)
    return Save(
        type="save",
        to=to,
        skill=skill,
        damage=tuple(Dealt(amount=step.amount, kind=step.kind) for _, step in harms),
        ap=any(step.ap for _, step in harms),
        half=halves or not harms,
        failed=tuple(_steps(found, entry, name, rest, "target")),
    )
