"""What has happened, as the start of an ability's question."""

from bot.screens.lancer import labels
from bot.screens.text import plain
from engine.lancer.abilities.facts import Facts
from engine.lancer.agenda import Run
from engine.lancer.state import Battlefield
from engine.lancer.vocabulary import Status

_SENTENCES = {
    "fight begins": "The fight begins",
    "rests": "The party Rests",
    "turn starts": "{actor} starts its turn",
    "turn ends": "{actor} ends its turn",
    "acted": "{actor} has used {deed}",
    "moves": "{actor} is about to move",
    "enters": "{actor} is on the move",
    "moved": "{actor} has moved",
    "attacks": "{actor} is about to attack {target}",
    "rolled": "{actor} rolls {result} on {target}",
    "hit": "{actor} has hit {target}",
    "missed": "{actor} has missed {target}",
    "attacked": "{actor} has attacked",
    "checked": "{actor} has {verdict} a roll",
    "reloads": "{actor} has reloaded",
    "deploys": "{actor} has deployed something",
    "cooled": "{actor} has cooled",
    "overheating": "{actor} is about to overheat",
    "stress lost": "{actor} has lost Stress",
    "losing structure": "{actor} is about to lose Structure",
    "structure lost": "{actor} has lost Structure",
    "destroyed": "{actor} is destroyed",
    "collides": "{target} is pushed into something",
    "damage coming": "{target} is about to take {number} damage, before armor",
    "damaged": "{target} has taken damage",
    "heated": "{target} has taken {number} heat",
    "inflicted": "{target} is now {status}",
    "cleared": "{target} is no longer {status}",
    "push coming": "{target} is about to be pushed",
}
_STATUSES = {status.value: labels.status_name(status) for status in Status}


def what_happened(field: Battlefield, run: Run) -> str:
    """Empty in the middle of an ability, where the news above tells it."""
    facts, sentence = run.facts, _SENTENCES.get(run.moment or "")
    if sentence is None:
        return ""
    actor, target = (labels.name(field, key) if key else "Something" for key in (facts.actor, facts.target))
    status = next((_STATUSES[word] for word in facts.about if word in _STATUSES), "affected")
    said = sentence.format(
        actor=actor,
        target=target,
        number=facts.number,
        status=status,
        deed=_deed(facts),
        result=_result(facts),
        verdict="passed" if "passed" in facts.about else "failed",
    )
    return (
        f"{said} with {plain(facts.attack.name)}." if facts.attack and run.moment == "attacks" else f"{said}."
    )


def _deed(facts: Facts) -> str:
    """An ability and a reaction have their own name second."""
    kind, *more = facts.about or ("an action",)
    if kind == "activate" and more:
        return plain(more[0])
    return (
        "a reaction"
        if kind == "reaction" and not more
        else labels.action_name(more[0] if kind == "reaction" else kind)
    )


def _result(facts: Facts) -> str:
    attack = facts.attack
    return "a critical hit" if attack and attack.critical else "a hit" if attack and attack.hit else "a miss"
