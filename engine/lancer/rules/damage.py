"""The order of damage: Exposed, armor, resistance, Overshield, HP. And burn."""

from typing import NamedTuple

from engine.lancer import events as ev
from engine.lancer.agenda import Parts
from engine.lancer.content.amounts import halved
from engine.lancer.play import Play
from engine.lancer.rules.heat import heat_up
from engine.lancer.rules.rolls import CHECK_TARGET, check
from engine.lancer.rules.structure import wound
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm, Skill, Status

_PHYSICAL = (Harm.KINETIC, Harm.ENERGY, Harm.EXPLOSIVE)


class DamageTaken(NamedTuple):
    damage: int
    burn: int
    heat: int
    armor: int
    resisted: bool
    doubled: bool


def damage_taken(
    situation: Situation, unit: Unit, parts: Parts, *, ap: bool = False, braced: bool = False
) -> DamageTaken:
    amounts: dict[Harm, int] = {}
    for kind, amount in parts:
        kind = Harm.ENERGY if kind is Harm.HEAT and not unit.stats.heat_cap else kind
        amounts[kind] = amounts.get(kind, 0) + amount
    if Harm.BURN in amounts and situation.is_immune(unit, Status.BURN):
        del amounts[Harm.BURN]
    physical = [kind for kind in _PHYSICAL if amounts.get(kind)]
    doubled = bool(physical) and unit.marked(Status.EXPOSED)
    shredded = unit.marked(Status.SHREDDED)
    resists = (
        set(Harm) if braced else {kind for fitted in situation.working(unit) for kind in fitted.item.resists}
    )
    resists = set() if shredded else {kind for kind in resists if amounts.get(kind)}
    armor = left = 0 if ap or shredded else unit.stats.armor
    for kind in sorted(physical, key=resists.__contains__):  # Armor is spent on unresisted damage first.
        amounts[kind] *= 1 + doubled
        stopped = min(left, amounts[kind])
        amounts[kind], left = amounts[kind] - stopped, left - stopped
    for kind in resists:
        amounts[kind] = halved(amounts[kind])
    damage = sum(amounts[kind] for kind in physical)
    return DamageTaken(
        damage, amounts.get(Harm.BURN, 0), amounts.get(Harm.HEAT, 0), armor - left, bool(resists), doubled
    )


def damage_now(situation: Situation, taken: DamageTaken) -> int:
    return taken.damage + taken.burn * situation.field.rules.burn_strikes_at_once


def suffer(
    play: Play, unit: Unit, parts: Parts, *, ap: bool = False, braced: bool = False, source: str = ""
) -> None:
    if unit.fate:
        return
    taken = damage_taken(play, unit, parts, ap=ap, braced=braced)
    _show_resistance(play, unit, parts)
    if taken.burn:
        unit.burn += taken.burn
        play.tell(ev.Burning(unit=unit.id, burn=unit.burn))
    if damage_now(play, taken) or taken.armor:
        _lose(play, unit, parts, damage_now(play, taken), taken, source)
    if taken.heat and not unit.fate:
        heat_up(play, unit, taken.heat, source)


def take_heat(play: Play, unit: Unit, amount: int, source: str = "") -> None:
    suffer(play, unit, ((Harm.HEAT, amount),), source=source)


def burn_at_start(play: Play, unit: Unit) -> None:
    if unit.burn and not play.field.rules.burn_strikes_at_once:
        _scorch(play, unit)
        saved = None if unit.fate else check(play, unit, Skill.ENGINEERING, "burn")
        if saved and saved.passed and saved.roll:
            set_burn(play, unit, unit.burn - 1 - (saved.roll.total - CHECK_TARGET))


def burn_at_end(play: Play, unit: Unit) -> None:
    if unit.burn and play.field.rules.burn_strikes_at_once:
        if check(play, unit, Skill.ENGINEERING, "burn").passed:
            set_burn(play, unit, 0)
        else:
            _scorch(play, unit)


def _scorch(play: Play, unit: Unit) -> None:
    """Marked burn was resisted when it was marked, and is not halved again."""
    _lose(play, unit, ((Harm.BURN, unit.burn),), unit.burn, DamageTaken(0, 0, 0, 0, False, False), "")


def set_burn(play: Play, unit: Unit, burn: int) -> None:
    unit.burn = max(0, burn)
    play.tell(ev.Burning(unit=unit.id, burn=unit.burn))


def _lose(play: Play, unit: Unit, parts: Parts, amount: int, taken: DamageTaken, source: str) -> None:
    absorbed = min(unit.overshield, amount)
    unit.overshield -= absorbed
    play.tell(
        ev.Damaged(
            unit=unit.id,
            parts=parts,
            doubled=taken.doubled,
            armor=taken.armor,
            resisted=taken.resisted,
            absorbed=absorbed,
            loss=amount - absorbed,
            source=source,
        )
    )
    wound(play, unit, amount - absorbed)


def _show_resistance(play: Play, unit: Unit, parts: Parts) -> None:
    if not unit.marked(Status.SHREDDED):
        for fitted in play.working(unit):
            if any(amount and kind in fitted.item.resists for kind, amount in parts):
                play.show(unit, fitted.slot)
