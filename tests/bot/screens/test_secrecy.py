"""Two games that differ only in one side's shields look the same to everyone else."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.commands.ultra_warrior import suggestions
from bot.delivery.plan import plan
from bot.games import GAMES
from bot.screens.contract import scene_of
from bot.tables import turns
from bot.tables.table import Awaited, Player, Status, Table
from engine.core.contract import IllegalAction
from engine.core.match import Match
from engine.ultra_warrior.actions import SetShield
from engine.ultra_warrior.scenarios import Options
from tests.support.arena import fire

GAME, SCREENS, _ = GAMES["ultra-warrior"]
# What a difference in shields may rightly change in public: who dies, who is wounded, and the end.
TELLING = {"removed", "impulse-lost", "ended"}


def seen_by_all_but(table, hidden):
    """Every message, page, hint, list and refusal that anyone but the hidden seat can get."""
    match = table.match
    table = replace(table, awaited={seat: Awaited(prompt=p, since=0) for seat, p in match.waiting_on.items()})
    seen = {slot: (w.screen.digest, w.page, w.send) for slot, w in plan(table, SCREENS, 60).items()}
    del seen[f"sheet:{hidden}"]
    seen["text"] = SCREENS.page(scene_of(table, None), "text").digest
    for seat in set(range(len(table.players))) - {hidden}:
        view = match.view(seat)
        lists = [
            suggestions.steps(view),
            suggestions.landings(view),
            suggestions.weapons(view),
            suggestions.targets(view, "frost", ""),
        ]
        tries = [
            lambda name=name, seat=seat: match.act(seat, fire("frost", name)) for name in view.field.warriors
        ]
        refusals = [refusal(attempt) for attempt in (*tries, lambda seat=seat: match.undo(seat))]
        seen[seat] = (view, match.events_for(seat), SCREENS.possible(scene_of(table, seat)), lists, refusals)
    return seen


def refusal(attempt):
    try:
        attempt()
    except IllegalAction as error:
        return str(error)
    return None


def public(table):
    return [event for event in table.new_moves[-1].events if event.audience is None]


def play_twins(scenario, hidden, seed, other_shields):
    """Returns how many compared positions came after a hit on a warrior whose sheets differed."""
    options = Options(scenario=scenario)
    seats = GAME.seating(options).most
    players = tuple(Player(name=f"P{seat}", user_id=seat + 1) for seat in range(seats))
    one = twin = Table(
        GAME, options, 1, 1, players, Status.PLAYING, match=Match.start(GAME, options, seats, seed)[0]
    )
    telling_positions = 0
    while waiting := one.match.waiting_on:
        assert seen_by_all_but(one, hidden) == seen_by_all_but(twin, hidden)
        sheets = zip(
            one.match.view(hidden).sheets.values(), twin.match.view(hidden).sheets.values(), strict=True
        )
        telling_positions += any(a.suit != b.suit for a, b in sheets)
        seat = min(waiting)
        action = twin_action = one.match.think(seat, "easy")
        if seat == hidden and isinstance(action, SetShield):
            energy = twin.match.state.sheets[action.warrior].energy.now
            twin_action = SetShield(
                warrior=action.warrior, amount=min(energy, other_shields[one.match.state.field.turn % 4])
            )
        if refusal(lambda twin=twin, seat=seat, tried=twin_action: twin.match.act(seat, tried)):
            assert seat == hidden  # He cannot afford it, so he must be seen to do something else.
            break
        one, twin = turns.act(one, seat, action), turns.act(twin, seat, twin_action)
        if public(one) != public(twin):
            first = next(
                (a, b) for a, b in zip([*public(one), None], [*public(twin), None], strict=False) if a != b
            )
            assert {event.type for event in first if event} & TELLING
            break
        if one.match.outcome:
            break
    return telling_positions


@settings(max_examples=15)
@given(
    st.sampled_from([1, 2, 3, 4, 5, 7, 8]),
    st.integers(0, 1),
    st.text("abc", max_size=4),
    st.lists(st.integers(0, 40), min_size=4, max_size=4),
)
def test_shields_stay_secret_until_a_rule_makes_the_difference_public(scenario, hidden, seed, other_shields):
    play_twins(scenario, hidden, seed, other_shields)


def test_the_twins_are_compared_after_their_suits_have_come_to_differ():
    assert play_twins(1, 0, "a", [0, 0, 0, 0]) > 3
