"""What a trigger is worth in a round: its steps in a likely moment, by how often that moment comes."""

from collections.abc import Sequence

from engine.core.frozen import replace
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import Hook, applies
from engine.lancer.abilities.scope import Scope
from engine.lancer.computer import outlook
from engine.lancer.computer.appraisal import Appraisal
from engine.lancer.content.abilities.ability import SUFFERED, Moment
from engine.lancer.situation import Situation
from engine.lancer.units import Unit

_OF_ONE: dict[Moment, float] = {
    "turn starts": 1,
    "turn ends": 1,
    "moves": 0.8,
    "moved": 0.8,
    "enters": 0.8,
    "acted": 0.7,
    "saves": 0.2,
    "checked": 0.2,
    "losing structure": 0.25,
    "structure lost": 0.25,
    "overheating": 0.1,
}
"""How often each comes to a unit in a round."""
_OF_TWO: dict[Moment, float] = {
    "attacks": 1.3,
    "rolled": 1.3,
    "attacked": 1.3,
    "hit": 0.8,
    "missed": 0.5,
    "damage coming": 0.8,
    "damaged": 0.8,
    "heated": 0.3,
}
"""The same, between an attacker and a target in its reach."""
_USUAL_HARM = 5


def of_trigger_in_a_round(
    appraisal: Appraisal, situation: Situation, hook: Hook, subjects: Sequence[Unit]
) -> float:
    ability, total, times = hook.ability, 0.0, 0.0
    parties = [each for each in subjects if ability.role == "anyone" or each.id == hook.source.bearer]
    for moment in ability.on:
        for party in parties:
            for often, facts in _likely(situation, hook, moment, situation.unit(party.id)):
                if applies(Scope(situation, hook.source, facts), hook):
                    total, times = total + often * appraisal.of_trigger(situation, hook, facts), times + often
                    break
    is_limited = (ability.limit or ability.reaction) and ability.each not in ("actor", "target")
    return total * min(1, ability.times / times) if is_limited and times else total


def _likely(situation: Situation, hook: Hook, moment: Moment, party: Unit) -> list[tuple[float, Facts]]:
    """Ways in which the moment may come to it, each with how often."""
    if moment in _OF_ONE:
        about: tuple[str, ...] = ("move", "walk") if moment in ("moves", "moved", "enters") else ()
        return [
            (
                _OF_ONE[moment],
                Facts(party.id, party.id, about, hex=None if moment == "enters" else party.hex, number=2),
            )
        ]
    foes, role = outlook.foes_of(situation, party), hook.ability.role
    if moment not in _OF_TWO or not foes:
        return []
    is_target = role == "target" or (role is None and moment in SUFFERED)
    pairs = [(foes[0], party)] if is_target else [(party, foes[0])]
    if role == "anyone":
        pairs.append((foes[0], party))
    found = []
    for actor, target in pairs:
        often = _OF_TWO[moment] * outlook.contact(situation, actor, target)
        often *= outlook.attention(situation, actor, target) if target is party else 1
        for attack in outlook.attacks_of(situation, actor)[:2]:
            rolled = attack if moment == "attacks" else replace(attack, hit=moment != "missed")
            about = (
                ("heat",) if moment == "heated" else ("attack", *(part.kind for part in attack.weapon.damage))
            )
            found.append((often, Facts(actor.id, target.id, about, rolled, target.hex, _USUAL_HARM)))
    return found
