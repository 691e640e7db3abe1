"""How the computer spends a turn, one action at a time."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.lancer import actions as act
from engine.lancer.computer import outlook
from engine.lancer.computer.conduct import conduct_of
from engine.lancer.computer.modifier_worth import endangers_friends
from engine.lancer.computer.moves import Candidate, best_move
from engine.lancer.computer.objectives import goal_of
from engine.lancer.computer.shots import ScoredShot, barrages, best_shots, with_auxiliaries
from engine.lancer.computer.tactics import full_candidates, quick_candidates, uses, worthy_uses
from engine.lancer.content.abilities.steps import Extra
from engine.lancer.content.amounts import formula
from engine.lancer.content.weapons import WeaponSize
from engine.lancer.rules import cascade, flight
from engine.lancer.rules.action_table import is_legal, is_quick_tech, listed_price, making_free
from engine.lancer.rules.reactor import overcharge_heat
from engine.lancer.rules.systems import actions_of, hook_of
from engine.lancer.rules.weapons import allows, size_of
from engine.lancer.situation import View
from engine.lancer.state import Turn
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Cost, Kind, Side, Status

_WORTH_AN_EXTRA_ACTION = 2.2
_WORTH_DOING = 0.1

_SETTING_UP = act.LockOn | act.Ram | act.Grapple | act.Reload | act.Activate


@dataclass(frozen=True)
class Style:
    caution: float
    """How much an HP that it may lose counts against one that it deals."""
    pushes_its_mech: bool
    """It Overcharges, spends core power, and uses variants and Full Tech."""
    keeps_moving: bool
    """It uses what is left of its move after acting."""


@dataclass(frozen=True)
class TurnPlan:
    style: Style
    view: View
    unit: Unit
    turn: Turn

    def next_action(self) -> act.Action:
        view, unit, turn = self.view, self.unit, self.turn
        if not unit.is_present or unit.prepared:
            return act.EndTurn()
        if cascade.is_flown_by_its_ai(view, unit):
            return self._as_a_passenger() or act.EndTurn()
        keeps_moving = self.style.keeps_moving or conduct_of(unit).withdraws
        may_move_on = (keeps_moving or not turn.moved) and not turn.steady
        return (
            self._follow_up()
            or self._open()
            or self._for_free()
            or self._act()
            or self._push()
            or (turn.quick < 2 and self._free_gear())
            or ((may_move_on or flight.stalls(view, unit)) and self._move(shots=0))
            or act.EndTurn()
        )

    @property
    def _shots(self) -> list[ScoredShot]:
        return best_shots(self.view, self.unit, variants=self.style.pushes_its_mech)

    def _first_legal(self, actions: Iterable[act.UnitAction]) -> act.UnitAction | None:
        return next((action for action in actions if is_legal(self.view, self.unit, action)), None)

    def _gear(self, cost: Cost) -> Iterator[act.Activate]:
        return worthy_uses(self.view, self.unit, cost, core=self.style.pushes_its_mech)

    def _free_gear(self) -> act.UnitAction | None:
        """What gives more actions is kept for when there is a shot to take with them."""
        return self._first_legal(use for use in self._gear(Cost.FREE) if not self._gives_more(use))

    def _gives_more(self, use: act.Activate) -> bool:
        ability = hook_of(self.view, self.unit, use).ability
        return ability.action is Cost.FREE and any(isinstance(step, Extra) for step in ability.do)

    def _as_a_passenger(self) -> act.UnitAction | None:
        """A cascade is left to run while it has only enemies to go for."""
        view, unit = self.view, self.unit
        if not cascade.is_cascading(view, unit):
            return self._first_legal(self._gear(Cost.PROTOCOL))
        foes = outlook.foes_of(view, unit)
        is_safe = not foes or outlook.contact(view, foes[0], unit) < 0.5
        return self._first_legal([act.ShutDown()] * (is_safe or endangers_friends(view, unit)))

    def _follow_up(self) -> act.UnitAction | None:
        follow = self.turn.follow
        if follow and follow.second_tech:
            return next((each.action for each in self._best_kinds(self._tech(self._quick()), 1)), None)
        if follow and (follow.second_weapon or any(self._may_follow(follow.mounts, follow.fired))):
            return self._first_legal(shot.as_a(act.Fire) for shot in self._shots)
        return None

    def _may_follow(self, mounts: tuple[int, ...], fired: tuple[int, ...]) -> Iterable[bool]:
        return (each.gear.mount in mounts and each.slot not in fired for each in self.view.weapons(self.unit))

    def _fires_ordnance(self, among: int) -> bool:
        """It has to come before anything else."""
        has_some = any(each.item.tags.ordnance for each in self.view.weapons(self.unit))
        return (
            self.turn.steady
            and has_some
            and any(shot.fitted.item.tags.ordnance for shot in self._shots[:among])
        )

    def _open(self) -> act.UnitAction | None:
        """Before its first action: protocols, standing up, and the move."""
        if not self.turn.steady:
            return None
        if opener := self._first_legal(itertools.chain(self._gear(Cost.PROTOCOL), [act.Stand()])):
            return opener
        return None if self._fires_ordnance(2) else self._move(shots=self.turn.quick)

    def _move(self, *, shots: int) -> act.UnitAction | None:
        if self._holds_its_ground():
            return None
        move = best_move(self.view, self.unit, self.style.caution, shots)
        return move.action if move and move.worth > _WORTH_DOING else None

    def _holds_its_ground(self) -> bool:
        return conduct_of(self.unit).holds and not self._is_hurried()

    def _for_free(self) -> act.UnitAction | None:
        view, unit = self.view, self.unit
        if self._fires_ordnance(2) and self.turn.quick:
            return None
        # What is not worth doing before its actions is looked at again after them, and not between them.
        if self.turn.quick > 1 and (gear := self._free_gear()):
            return gear
        if not (words := {word for hook in view.hooks.of(unit.id, "free") for word in hook.ability.free}):
            return None

        def is_free(action: act.UnitAction) -> bool:
            return making_free(view, unit, self.turn, action) is not None

        # Each kind is only weighed once some action of that kind proves to be free.
        wants_to_dash = "boost" in words and (self.style.keeps_moving or self.turn.quick)
        may_dash = (
            wants_to_dash
            and is_free(act.Boost(hex=unit.at))
            and (self.style.keeps_moving or self._is_hurried())
        )
        found = self._dash(min(2, self.turn.quick)) if may_dash else []
        others = (
            [each for each in self._one_of_each_kind() if is_free(each)]
            if words - {"boost", "skirmish"}
            else []
        )
        if any(not isinstance(each, act.Activate) for each in others):
            found += self._quick()
        elif others:
            found += uses(view, unit, Cost.QUICK, core=self.style.pushes_its_mech)
        if "skirmish" in words:
            found += self._single_shots()
        free = [each for each in found if is_free(each.action)]
        return next((each.action for each in self._best_kinds(free, 1)), None)

    def _one_of_each_kind(self) -> Iterator[act.UnitAction]:
        yield act.Hide()
        yield act.Reload()
        yield from (use for use, _ in actions_of(self.view, self.unit))
        for foe in outlook.foes_of(self.view, self.unit)[:2]:
            yield from (kind(target=foe.id) for kind in (act.LockOn, act.Invade, act.Ram, act.Grapple))

    def _quick(self) -> list[Candidate]:
        def work() -> list[Candidate]:
            can_follow = self.turn.quick + self.turn.extra > 1 and not self._fires_ordnance(1)
            after = self._skirmishes() if can_follow else []
            others = quick_candidates(self.view, self.unit, after, core=self.style.pushes_its_mech)
            return [*others, *self._single_shots()]

        return self.view.remembered(("quick", self.unit.id, self.style), work)

    def _single_shots(self) -> list[Candidate]:
        single = act.Fight if self.unit.kind is Kind.PILOT else act.Skirmish
        return [
            Candidate(with_auxiliaries(shot, self._shots), shot.as_a(single)) for shot in self._skirmishes()
        ]

    def _skirmishes(self) -> list[ScoredShot]:
        return [
            shot
            for shot in self._shots
            if size_of(shot.fitted) is not WeaponSize.SUPERHEAVY
            or allows(self.view, self.unit, shot.fitted, "skirmish")
        ]

    def _is_hurried(self) -> bool:
        """It has little to fire at from here, or the objective calls."""
        goal, shots = goal_of(self.view, self.unit), self._shots
        is_idle = not shots or sum(shot.worth for shot in shots) < 0.2 * outlook.might(self.view, self.unit)
        return is_idle or bool(goal and goal.pull >= 1 and goal.steps.get(self.unit.at))

    def _dash(self, shots: int) -> list[Candidate]:
        """A Boost, unless it would leave the objective behind."""
        objective = self.view.field.objective
        if self.unit.side is Side.PARTY and objective and objective.hex and self.unit.gap(objective) <= 1:
            return []
        dash = best_move(self.view, self.unit, self.style.caution, shots, boost=True)
        return [Candidate(0.7 * dash.worth, dash.action)] if dash else []

    def _act(self) -> act.UnitAction | None:
        """The best full action, or the first of the best two quick ones."""
        view, unit, turn = self.view, self.unit, self.turn
        if not (spare := turn.quick + turn.extra):
            return None
        if not turn.quick and (shot := self._best_kinds(self._single_shots(), 1)):
            return shot[0].action  # It was for a shot that it took the extra action.
        quick = self._quick()
        if self._is_hurried():
            quick = [*quick, *self._dash(int(spare > 1 and "skirmish" not in turn.taken))]
        pair = self._best_kinds(quick, 2)
        if turn.quick >= 2:
            fulls = [
                *full_candidates(view, unit, core=self.style.pushes_its_mech),
                *barrages(self._shots),
                *self._full_tech(quick),
            ]
            full = self._best_kinds(fulls, 1)
            if full and full[0].worth > sum(candidate.worth for candidate in pair):
                return full[0].action
        if spare > 1 and self._fires_ordnance(1):
            pair.sort(key=lambda candidate: not isinstance(candidate.action, act.Shot))
        elif spare > 1:
            # Whatever serves an attack comes before it, and hiding comes after.
            pair.sort(
                key=lambda each: (isinstance(each.action, act.Hide), not isinstance(each.action, _SETTING_UP))
            )
        return pair[0].action if pair else None

    def _tech(self, quick: list[Candidate]) -> list[Candidate]:
        return [each for each in quick if is_quick_tech(self.view, self.unit, each.action)]

    def _full_tech(self, quick: list[Candidate]) -> list[Candidate]:
        """It allows two options of one kind, which two quick actions do not."""
        if (
            not self.style.pushes_its_mech
            or self.unit.kind is not Kind.MECH
            or self.unit.marked(Status.JAMMED)
        ):
            return []
        ranked = sorted(self._tech(quick), key=lambda candidate: -candidate.worth)[:4]
        two = [each for each in ranked if is_legal(self.view, self.unit, each.action)][:2]
        if len(two) < 2:
            return []
        return [Candidate(two[0].worth + 0.8 * two[1].worth, two[0].action.model_copy(update={"full": True}))]

    def _push(self) -> act.UnitAction | None:
        """One more action, if there is a shot to take with it."""
        view, unit = self.view, self.unit
        if not self.style.pushes_its_mech or self.turn.extra or unit.kind is not Kind.MECH:
            return None
        count, sides, flat = formula(overcharge_heat(view, unit))
        room = unit.stats.heat_cap - unit.heat - count * sides - flat
        has_gear = self._first_legal(use for use, _ in actions_of(view, unit) if self._gives_more(use))
        gear = filter(self._gives_more, self._gear(Cost.FREE)) if has_gear else ()
        more = self._first_legal(itertools.chain(gear, [act.Overcharge()] * (room >= 0)))
        usable = [shot for shot in self._skirmishes() if not shot.fitted.item.tags.ordnance] if more else []
        if isinstance(more, act.Overcharge):
            usable = [shot for shot in usable if shot.fitted.item.tags.heat_self <= room]
        return more if usable and usable[0].worth >= _WORTH_AN_EXTRA_ACTION else None

    def _best_kinds(self, candidates: list[Candidate], most: int) -> list[Candidate]:
        """The best legal ideas, no two of which count as the same action."""
        chosen: dict[str, Candidate] = {}
        for candidate in sorted(candidates, key=lambda candidate: -candidate.worth):
            if len(chosen) == most or candidate.worth <= _WORTH_DOING:
                break
            kind = listed_price(self.view, self.unit, candidate.action).key
            if kind not in chosen and is_legal(self.view, self.unit, candidate.action):
                chosen[kind] = candidate
        return list(chosen.values())
