"""A proposed turn is what then happens."""

import pytest

from engine.core.frozen import replace
from engine.core.match import Match
from engine.lancer import actions as act
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.orders import MasterOrders
from engine.lancer.proposals import can_propose, propose
from engine.lancer.vocabulary import Fate, Habit
from tests.support.hangar import Hangar, foe, mech, weapon

HOUSE = 1


def proposed(state):
    return propose(LANCER.view(state, HOUSE))


def play(match, proposal):
    """Accepts it. Returns the match, and the actions of the house's turn."""
    orders, done = MasterOrders(proposal=proposal).accepting(match.view(HOUSE)), []
    while orders.accepted and not match.outcome:
        (seat,) = match.waiting_on
        action, orders = orders.follow(match.view(HOUSE)) if seat == HOUSE else (None, orders)
        done += [action] if action else []
        if action or orders.accepted:
            match, _ = match.act(seat, action or match.think(seat, "normal"))
    return match, [action for action in done if not isinstance(action, act.Nominate)]


@pytest.mark.parametrize("mission", ["skirmish", "control"])
def test_an_accepted_turn_does_what_was_proposed_in_order_and_nothing_else(mission):
    match, _ = Match.start(LANCER, Options(mission=mission, party=2, rounds=3), 2, mission)
    whole_turns = 0
    while not match.outcome:
        (seat,) = match.waiting_on
        if not can_propose(match.view(seat)):
            match, _ = match.act(seat, match.think(seat, "normal"))
            continue
        proposal = proposed(match.state)
        match, done = play(match, proposal)
        ways = [proposal.steps, *[proposal.if_recharged] * (proposal.if_recharged is not None)]
        plans = [[*(step.action for step in steps), act.EndTurn()] for steps in ways]
        assert any(plan[: len(done)] == done for plan in plans)
        whole_turns += done in plans
    assert whole_turns >= 5


def test_a_chance_is_given_only_until_the_first_roll():
    t = Hangar(mech(weapon(name="Own"), hp=40), foe(weapon(5), weapon(5, name="Other")), first="1")
    first, second = (step for step in proposed(t.state).steps if isinstance(step.action, act.Shot))
    assert (first.chance, second.chance) == (0.65, None)


def test_a_move_that_provokes_says_so():
    shotgun, blade = weapon(1, name="Own", threat=3), weapon(9, melee=True)
    t = Hangar(mech(shotgun, overwatch=Habit.ALWAYS), foe(blade, at="0508"), first="1")
    steps = proposed(t.state).steps
    assert [step.action.type for step in steps if step.provokes] == ["move"]


def test_gear_that_may_recharge_gets_a_second_plan_which_is_played_only_if_it_does():
    cannon = weapon(9, name="Cannon", tags={"recharge": 5})
    t = Hangar(mech(weapon(name="Own"), hp=40), foe(cannon), foe(weapon(1), key="2", at="0516"))
    t.state.kits["1"] = (replace(t.state.kits["1"][0], ready=False),)
    proposal = proposed(t.end().state)
    assert "Cannon" not in [step.gear for step in proposal.steps]
    assert "Cannon" in [step.gear for step in proposal.if_recharged]
    for face, steps in ((5, proposal.if_recharged), (4, proposal.steps)):
        _, done = play(Match(LANCER, t.state, (face, *[1] * 9), {}), proposal)
        assert done == [*(step.action for step in steps), act.EndTurn()]


def test_a_turn_stops_short_of_shooting_a_wreck():
    units = mech(weapon(name="Own"), hp=40), mech(key="B", at="1818"), foe(weapon(5), weapon(5, name="Other"))
    t = Hangar(*units, first="1")
    view = LANCER.view(t.state, t.field.house)
    proposal = propose(view)
    shots = tuple(step for step in proposal.steps if isinstance(step.action, act.Shot))
    orders = MasterOrders(proposal=proposal.model_copy(update={"steps": shots})).accepting(view)
    t["A"].fate = Fate.WRECKED
    action, after = orders.follow(LANCER.view(t.state, t.field.house))
    assert (bool(shots), action, after.accepted) == (True, None, None)
