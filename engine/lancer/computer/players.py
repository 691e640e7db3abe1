"""The computer's levels, and how one spends a turn or answers a prompt."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from engine.core.dice import Stream
from engine.lancer import actions as act
from engine.lancer.choices import actor, answers, reach, repairs, step_to
from engine.lancer.computer.ability_worth import of_option
from engine.lancer.computer.objectives import goal_of
from engine.lancer.computer.positions import PositionScorer
from engine.lancer.computer.tactics import (
    Candidate,
    ScoredShot,
    best_shots,
    full_candidates,
    quick_candidates,
    uses,
)
from engine.lancer.content.abilities.steps import Extra
from engine.lancer.content.amounts import formula
from engine.lancer.content.enemies import Role
from engine.lancer.content.weapons import WeaponSize
from engine.lancer.rules import reactions, structure
from engine.lancer.rules.action_table import is_legal
from engine.lancer.rules.reactor import overcharge_heat
from engine.lancer.rules.statuses import has
from engine.lancer.rules.systems import hook_of
from engine.lancer.rules.turns import waiting
from engine.lancer.rules.weapons import size_of
from engine.lancer.situation import Fitted, View
from engine.lancer.state import Prompt, Question, Turn
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Cost, Fate, Kind, Side, Status

_CAUTION = {Role.BRAWLER: 0.2, Role.AMBUSHER: 0.6, Role.ARTILLERY: 1.6, Role.HACKER: 1.6, Role.SUPPORT: 1.6}
_WORTH_AN_EXTRA_ACTION = 2.2
_RISK = 2.5


@dataclass(frozen=True)
class Player:
    caution: float
    """How much an HP that it may lose counts against one that it deals."""
    pushes_its_mech: bool
    """It Overcharges, and spends core power."""
    keeps_moving: bool
    """It uses what is left of its move after acting."""

    def choose(self, view: View, stream: Stream) -> act.Action:
        field, unit = view.field, actor(view)
        if field.prompt:
            return answer(view, field.prompt)
        turn = field.turn
        assert turn
        if not unit.is_present or unit.prepared:
            return act.EndTurn()
        is_done = unit.kind is Kind.NPC and not (turn.quick or turn.follow)
        shots = [] if is_done or has(view, unit, Status.JAMMED) else best_shots(view, unit)
        return (
            _first_legal(view, unit, (shot.as_a(act.Fire) for shot in shots if turn.follow))
            or self._open(view, unit, turn, shots)
            or self._act(view, unit, turn, shots)
            or self._push(view, unit, turn, shots)
            or ((self.keeps_moving or not turn.moved) and not turn.steady and self._move(view, unit, shots=0))
            or act.EndTurn()
        )

    def _open(self, view: View, unit: Unit, turn: Turn, shots: list[ScoredShot]) -> act.Action | None:
        """Before its first action: protocols, standing up, and the move, unless Ordnance comes first."""
        if not turn.steady:
            return None
        is_last_fight = view.field.stage == len(view.field.content.mission.fights) - 1
        wants_core = self.pushes_its_mech and (is_last_fight or unit.structure <= 2)
        openers = [*_free_uses(view, unit, Cost.PROTOCOL, core=wants_core, extra=False), act.Stand()]
        if opener := _first_legal(view, unit, openers):
            return opener
        if any(shot.fitted.item.tags.ordnance for shot in shots[:2]):
            return None
        return self._move(view, unit, shots=turn.quick)

    def _move(self, view: View, unit: Unit, *, shots: int, boost: bool = False) -> act.UnitAction | None:
        candidate = self._best_move(view, unit, shots, boost)
        return candidate.action if candidate and candidate.worth > 0.1 else None

    def _best_move(self, view: View, unit: Unit, shots: int, boost: bool) -> Candidate | None:
        ways = reach(view, unit, boost=boost)
        if not ways:
            return None
        scorer = PositionScorer(
            view, unit, can_fire=shots > 0, caution=self.caution * _CAUTION.get(unit.role or Role.SOLDIER, 1)
        )
        scores = {
            spot: scorer.worth(spot, shots) - _RISK * route.risky - 0.01 * route.cost
            for spot, (_, route) in ways.items()
        }
        best = max(scores, key=scores.__getitem__)
        staying = (
            scorer.worth(unit.at, shots)
            + 1.5 * has(view, unit, Status.ENGAGED)
            - _RISK * (unit.at in view.terrain.dangerous)
        )
        return Candidate(scores[best] - staying, step_to(view, unit, ways[best], boost=boost))

    def _act(self, view: View, unit: Unit, turn: Turn, shots: list[ScoredShot]) -> act.UnitAction | None:
        """The best full action, or the first of the best two quick ones."""
        spare = turn.quick + turn.extra
        quick = list(quick_candidates(view, unit, shots)) if spare else []
        single = act.Fight if unit.kind is Kind.PILOT else act.Skirmish
        quick += [
            Candidate(shot.worth + _auxiliary(shot, shots), shot.as_a(single)) for shot in shots if spare
        ]
        hauling = unit.side is Side.PARTY and view.field.objective and unit.gap(view.field.objective) <= 1
        goal = goal_of(view, unit)
        hurried = not shots or (goal and goal.pull >= 1 and goal.steps.get(unit.at))
        if (spare or view.hooks.of(unit.id, "free")) and hurried and not hauling:
            dash = self._best_move(view, unit, int(spare > 1 and "skirmish" not in turn.taken), True)
            quick += [Candidate(0.7 * dash.worth, dash.action)] if dash else []
        pair = _best_kinds(view, unit, quick, 2)
        if turn.quick == 2:
            full = _best_kinds(view, unit, [*full_candidates(view, unit), *_barrages(shots)], 1)
            if full and full[0].worth > sum(candidate.worth for candidate in pair):
                return full[0].action
        # Lock On and a Boost serve the attack that follows them. Ordnance cannot wait.
        ordnance = any(shot.fitted.item.tags.ordnance for shot in shots[:1])
        if spare > 1 and not ordnance:
            pair.sort(
                key=lambda candidate: not isinstance(candidate.action, act.LockOn | act.Ram | act.Reload)
            )
        return pair[0].action if pair else None

    def _push(self, view: View, unit: Unit, turn: Turn, shots: list[ScoredShot]) -> act.UnitAction | None:
        light = [shot for shot in shots if size_of(shot.fitted) is not WeaponSize.SUPERHEAVY]
        usable = [shot for shot in light if not shot.fitted.item.tags.ordnance]
        if not self.pushes_its_mech or turn.extra or not usable or usable[0].worth < _WORTH_AN_EXTRA_ACTION:
            return None
        count, sides, flat = formula(overcharge_heat(view, unit))
        worst = unit.heat + count * sides + flat + usable[0].fitted.item.tags.heat_self
        overcharge = [act.Overcharge()] if worst <= unit.stats.heat_cap else []
        return _first_legal(
            view, unit, [*_free_uses(view, unit, Cost.FREE, core=False, extra=True), *overcharge]
        )


def _free_uses(view: View, unit: Unit, cost: Cost, *, core: bool, extra: bool) -> list[act.UnitAction]:
    """Those that are worth taking, best first. `extra` ones give more actions."""
    found: list[act.UnitAction] = []
    for candidate in sorted(uses(view, unit, cost), key=lambda candidate: -candidate.worth):
        assert isinstance(candidate.action, act.Activate)
        hook = hook_of(view, unit, candidate.action)
        gives_more = any(isinstance(step, Extra) for step in hook.ability.do)
        is_core = not hook.source.active and view.field.item(hook.source.item).core
        if candidate.worth > 0.5 and gives_more == extra and (core or not is_core):
            found.append(candidate.action)
    return found


def _first_legal(view: View, unit: Unit, actions: Iterable[act.UnitAction]) -> act.UnitAction | None:
    return next((action for action in actions if is_legal(view, unit, action)), None)


def _best_kinds(view: View, unit: Unit, candidates: list[Candidate], most: int) -> list[Candidate]:
    """The best legal ideas, no two of a kind."""
    chosen: dict[object, Candidate] = {}
    for candidate in sorted(candidates, key=lambda candidate: -candidate.worth):
        kind = candidate.action.gear if isinstance(candidate.action, act.Activate) else candidate.action.type
        if (
            len(chosen) < most
            and candidate.worth > 0.1
            and kind not in chosen
            and is_legal(view, unit, candidate.action)
        ):
            chosen[kind] = candidate
    return list(chosen.values())


def _auxiliary(shot: ScoredShot, shots: list[ScoredShot]) -> float:
    beside = (
        other for other in shots if other is not shot and other.fitted.gear.mount == shot.fitted.gear.mount
    )
    return sum(other.worth for other in beside if size_of(other.fitted) is WeaponSize.AUXILIARY)


def _barrages(shots: list[ScoredShot]) -> list[Candidate]:
    huge = [shot for shot in shots if size_of(shot.fitted) is WeaponSize.SUPERHEAVY]
    mounts = {shot.fitted.gear.mount: shot for shot in reversed(shots) if shot not in huge}
    totals = sorted((shot.worth + _auxiliary(shot, shots) for shot in mounts.values()), reverse=True)
    candidates = [Candidate(shot.worth, shot.as_a(act.Barrage)) for shot in huge]
    if len(mounts) > 1:
        candidates.append(
            Candidate(sum(totals[:2]), max(mounts.values(), key=lambda shot: shot.worth).as_a(act.Barrage))
        )
    return candidates


def answer(view: View, prompt: Prompt) -> act.Action:
    unit = view.unit(prompt.unit)
    match prompt.question:
        case Question.NOMINATE:
            return act.Nominate(
                target=min(waiting(view, unit.side), key=lambda other: _urgency(view, other)).id
            )
        case Question.BRACE if prompt.loss[1] < unit.hp <= prompt.loss[0] and unit.structure <= 2:
            return act.Brace()
        case Question.OVERWATCH if (
            slot := reactions.best_overwatch(view, unit, view.unit(prompt.other))
        ) is not None:
            return act.Skirmish(weapon=slot, target=prompt.other)
        case Question.PREPARED:
            offered = answers(view, prompt)
            return next(
                (use for use in offered if getattr(use, "target", None) == prompt.other), act.Decline()
            )
        case Question.ABILITY if asking := prompt.asking:
            sign = 1 if view.unit(asking.runs[0].source.you).side is unit.side else -1
            worths = [sign * of_option(view, asking, option) for option in asking.options]
            if max(worths) > 0 or not asking.may_decline:
                return act.Choose(option=worths.index(max(worths)))
        case Question.TRAUMA:
            groups = structure.sacrifices(view, unit, prompt.weapons)
            return act.Sacrifice(gear=min(groups, key=lambda slot: _usefulness(groups[slot])))
        case Question.RULING:
            return act.Allow()
        case Question.REST:
            return suggested_repair(view, unit) or act.Ready()
    return act.Decline()


def _urgency(view: View, unit: Unit) -> tuple[bool, int, int]:
    """Whoever is nearest the enemy goes first, and those with a turn to spare before the rest."""
    foes = view.field.characters(unit.side.other) if unit.is_present else []
    return not unit.is_machine, -unit.turns_left, min((unit.gap(foe) for foe in foes), default=0)


def _usefulness(group: list[Fitted]) -> float:
    weapons = [fitted.item.weapon for fitted in group if fitted.item.weapon]
    return sum(formula(part.amount).mean for weapon in weapons for part in weapon.damage) + group[0].item.sp


def suggested_repair(view: View, unit: Unit) -> act.Repair | None:
    def is_wanted(repair: act.Repair) -> bool:
        if repair.what == "gear":
            return view.in_slot(unit, repair.gear or 0).item.weapon is not None
        if repair.what == "wreck":
            return view.unit(view.unit(repair.target).partner).fate is not Fate.KILLED
        return {"hp": 3 * unit.hp < 2 * unit.stats.hp, "stress": unit.stress <= 2}.get(repair.what, True)

    return next(filter(is_wanted, repairs(view, unit)), None)


def repair_as_suggested(pressed: View, now: View) -> act.Action | None:
    prompt, first = now.field.prompt, pressed.field.prompt
    is_same_rest = (
        prompt and first and prompt.question is first.question is Question.REST and prompt.unit == first.unit
    )
    return answer(now, prompt) if prompt and is_same_rest and now.field.stage == pressed.field.stage else None


REPAIR_AS_SUGGESTED = "repair"
SHORTCUTS: Mapping[str, Callable[[View, View], act.Action | None]] = {
    REPAIR_AS_SUGGESTED: repair_as_suggested
}
COMPUTERS: Mapping[str, Callable[[View, Stream], act.Action]] = {
    "easy": Player(caution=0, pushes_its_mech=False, keeps_moving=False).choose,
    "normal": Player(caution=0.3, pushes_its_mech=True, keeps_moving=False).choose,
    "hard": Player(caution=0.5, pushes_its_mech=True, keeps_moving=True).choose,
}
