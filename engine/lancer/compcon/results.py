"""The single results that COMP/CON can list: `damage`, `add_status`, `add_resist` and `add_other`."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.lancer.compcon.entries import Entry
from engine.lancer.compcon.formulas import amount, number_of
from engine.lancer.compcon.wording import words_in
from engine.lancer.content.abilities.ability import Ability
from engine.lancer.content.abilities.modifiers import AttackChanges, DamageChanges
from engine.lancer.content.abilities.steps import DamageStep, Inflict, Restore, Until
from engine.lancer.vocabulary import INFLICTABLE, Harm, Skill, Status

KEYS = ("damage", "add_status", "add_resist", "add_other")
SCENE: Until = "end of the scene"
_STATUSES = {status.replace(" ", ""): status for status in INFLICTABLE} | {"slow": Status.SLOWED}
_UNTIMED = (Status.PRONE, Status.LOCK_ON)
"""The rules say how these end."""
_SKILLS = {spelling: skill for skill in Skill for spelling in (skill.value, skill[:3])}
_ROUNDS: dict[str, Until] = {"1": "end of this round", "2": "end of next round"}
_RESTORED: dict[str, Literal["overshield", "hp", "repairs"]] = {
    "overshield": "overshield",
    "hp": "hp",
    "repairs": "repairs",
}


class Result(NamedTuple):
    entry: Entry
    what: DamageStep | Inflict | Restore | Ability | None
    """An ability lasts `until`. None is what the bot has no rule for."""
    keyword: str = ""
    """What its item's text would call it."""
    words: tuple[str, ...] = ()
    """All that a text needs to say the same."""
    until: Until | None = None

    @property
    def is_own(self) -> bool:
        return self.entry.word("target") == "self"

    @property
    def is_timed(self) -> bool:
        """It goes on until its duration is over."""
        what = self.what
        return isinstance(what, Ability) or (isinstance(what, Inflict) and what.until is not None)


def status_of(written: object) -> Status | None:
    return _STATUSES.get(re.sub(r"[^a-z]", "", str(written).lower()))


def save_of(entry: Entry) -> Skill | None:
    """A number under this key is a deployable's Save Target."""
    written = entry.child("save").word("stat") if isinstance(entry.raw("save"), dict) else entry.raw("save")
    return _SKILLS.get(str(written).lower())


def until_of(duration: str) -> Until | None:
    """COMP/CON looks only for these words in it. Without any, an effect lasts for the scene."""
    if "round" in duration:
        return _ROUNDS.get(duration.rpartition("_")[2])
    if "turn" not in duration:
        return None
    if "target" in duration:
        return "start of their next turn" if "start" in duration else "end of their next turn"
    if "start" in duration:
        return "start of your next turn"
    return "end of your next turn" if "next" in duration else "end of this turn"


def is_uncounted(duration: str) -> bool:
    """Whether it is a number of rounds that the bot cannot count. COMP/CON reads that from its end."""
    return "round" in duration and until_of(duration) is None


def protection(kind: str, *, immune: bool) -> Ability | None:
    """Against a kind of damage, `all` of it, or a status."""
    if immune and (status := status_of(kind)):
        return Ability(immune=(status,))
    if kind != "all" and kind not in set(Harm):
        return None
    kinds: tuple[Harm | Literal["damage"], ...] = ("damage",) if kind == "all" else (Harm(kind),)
    return Ability(damage=DamageChanges(immune=kinds) if immune else DamageChanges(resists=kinds))


def listed(entry: Entry, key: str) -> list[Entry]:
    """One alone may be written without its list."""
    value = entry.raw(key)
    values = value if isinstance(value, list) else [value]
    return [entry.holding(each, key) for each in values[:8] if each and isinstance(each, dict | str)]


def read_results(entry: Entry) -> Iterator[Result]:
    for key, read in zip(KEYS, (_damage, _status, _resistance, _other), strict=True):
        for each in listed(entry, key):
            duration = each.word("duration") or entry.word("duration")
            result = read(each, until_of(duration))
            yield Result(each, None) if result.is_timed and is_uncounted(duration) else result


def _damage(entry: Entry, _: Until | None) -> Result:
    kind, written = entry.word("type"), entry.value("val", "damage")
    value = amount(written) or number_of(written)
    if kind not in set(Harm) or not value or value == "0" or entry.raw("bonus"):
        return Result(entry, None)
    flags = {flag: entry.flag(flag) for flag in ("ap", "irreducible")}
    step = DamageStep.model_validate({"type": "damage", "amount": value, "kind": kind} | flags)
    return Result(entry, step, kind, (*words_in(written, kind, *filter(flags.get, flags)), "damage"))


def _status(entry: Entry, until: Until | None) -> Result:
    if entry.word("id") == "immunity":
        return _protected(entry, entry.word("val"), until, immune=True)
    if (status := status_of(entry.id)) is None:
        return Result(entry, None)
    step = Inflict(type="inflict", statuses=(status,), until=None if status in _UNTIMED else until or SCENE)
    return Result(entry, step, status[:4], (*words_in(status), "knocked", "falls", "condition"), until)


def _resistance(entry: Entry, until: Until | None) -> Result:
    if entry.raw("vulnerable"):
        return Result(entry, None)
    kind = entry.word("immunity", "resist", "resistance") or "all"
    return _protected(entry, kind, until, immune=bool(entry.raw("immunity")))


def _protected(entry: Entry, kind: str, until: Until | None, *, immune: bool) -> Result:
    words = ("immune", "immunity") if immune else ("resistance", "resistant")
    said = (*words, *words_in(kind, status_of(kind) or ""), "damage")
    return Result(entry, protection(kind, immune=immune), words[0][:5], said, until)


def _other(entry: Entry, until: Until | None) -> Result:
    """COMP/CON adds the value to the track."""
    kind, written = entry.word("type", "id"), entry.value("val")
    words = tuple(words_in(kind, written))
    if kind == "cover" and written in ("soft", "hard"):
        return Result(entry, Ability(defence=AttackChanges(cover=written)), kind, words, until)
    value = number_of(written) or amount(written)
    if not value or value == "0":
        return Result(entry, None)
    if kind == "heat" and isinstance(value, int) and value < 0:
        return Result(entry, Restore(type="restore", what="heat", amount=-value), kind, (*words, "clear"))
    if kind == "heat":
        return Result(entry, DamageStep(type="damage", amount=value, kind=Harm.HEAT), kind, words)
    if kind not in _RESTORED or (isinstance(value, int) and value < 0):
        return Result(entry, None)
    step = Restore(type="restore", what=_RESTORED[kind], amount=value)
    return Result(entry, step, kind, (*words, "regain", "regains", "restore", "restores"))
