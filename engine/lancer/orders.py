"""A game master's standing orders: the turn that is proposed or under way, and what the computer runs."""

from typing import Any, Self

from engine.core.contract import Orders
from engine.lancer import actions as act
from engine.lancer.choices import actor
from engine.lancer.proposals import Planned, Proposal, can_propose, next_up, propose
from engine.lancer.rules.action_table import is_legal
from engine.lancer.situation import View
from engine.lancer.state import Question
from engine.lancer.vocabulary import Fate, UnitId

_JUDGEMENTS = (Question.RULING, Question.VERDICT)


class MasterOrders(Orders):
    """They do nothing for any seat but the house's."""

    proposal: Proposal | None = None
    accepted: Proposal | None = None
    """What is left of the proposal that is being played."""
    serial: int = 0
    """The turn that the accepted proposal is for."""
    units: tuple[tuple[int, UnitId], ...] = ()
    """Those that the computer runs, each with the number of its fight."""
    round: tuple[int, int] | None = None
    """The fight and the round in which the computer runs every unit."""
    whole_side: bool = False
    proposes: bool = True
    asks_about_reactions: bool = False

    def changed(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def lapsed(self) -> Self:
        return type(self)()

    def on_offer(self, view: View) -> Proposal | None:
        proposal = self.proposal if self.proposes else None
        return proposal if proposal and proposal.asked == view.field.asked and can_propose(view) else None

    def accepting(self, view: View) -> Self:
        serial = view.field.serial + bool(view.field.prompt)
        return self.changed(accepted=self.on_offer(view), proposal=None, serial=serial)

    def has_accepted_this_turn(self, view: View) -> bool:
        return view.field.turn is not None and self.serial == view.field.serial

    def runs_everyone(self, view: View) -> bool:
        return self.whole_side or self.round == (view.field.stage, view.field.round)

    def runs(self, view: View, unit: UnitId) -> bool:
        """Whether the computer does."""
        return self.runs_everyone(view) or (view.field.stage, unit) in self.units

    def left_to_computer(self) -> Self:
        return self.changed(whole_side=True, accepted=None)

    def taken_back(self) -> Self:
        return self.changed(whole_side=False, round=None, units=())

    def think_ahead(self, view: View) -> Self:
        return self.changed(proposal=propose(view)) if self.proposes and can_propose(view) else self

    def unattended(self, view: View) -> tuple[Self, str]:
        return (self.accepting(view) if self.on_offer(view) else self), "played the turn that I had proposed"

    def follow(self, view: View) -> tuple[act.Action | None, Self]:
        field, plan = view.field, self.accepted
        if plan is None:
            return None, self
        if field.prompt and field.prompt.question is Question.NOMINATE and field.asked == plan.asked:
            return act.Nominate(target=plan.unit), self
        if not self.has_accepted_this_turn(view):
            return None, self.changed(accepted=None)
        if field.prompt:
            return None, self
        steps = _chosen(view, plan)
        if not steps:
            return act.EndTurn(), self.changed(accepted=None)
        if not _is_possible(view, steps[0].action):
            return None, self.changed(accepted=None)
        rest = Proposal(asked=plan.asked, unit=plan.unit, steps=steps[1:])
        return steps[0].action, self.changed(accepted=rest)

    def leaves_to_computer(self, view: View) -> bool:
        field, prompt = view.field, view.field.prompt
        if view.seat != field.house or (prompt and prompt.question in _JUDGEMENTS):
            return False
        if self.runs_everyone(view) or (self.units and self.runs(view, next_up(view))):
            return True
        if prompt is None or prompt.question is Question.NOMINATE:
            return False
        if field.turn and field.units[field.turn.unit].seat == view.seat:
            return self.accepted is not None
        # An Overwatch is a question only for a game master who has chosen to be asked.
        return not self.asks_about_reactions and prompt.question is not Question.OVERWATCH


def _chosen(view: View, plan: Proposal) -> tuple[Planned, ...]:
    is_recharged = all(view.in_slot(view.unit(plan.unit), slot).gear.ready for slot in plan.recharging)
    return plan.if_recharged if plan.if_recharged is not None and is_recharged else plan.steps


def _is_possible(view: View, action: act.UnitAction) -> bool:
    """The rules allow an attack on a wreck, but that is not what was proposed."""
    target = view.field.find(getattr(action, "target", None))
    return not (target and target.fate is Fate.WRECKED) and is_legal(view, actor(view), action)
