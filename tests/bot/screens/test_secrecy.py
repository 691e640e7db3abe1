"""Two games that differ only in one side's shields, orders or stops look the same to everyone else."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.commands.ultra_warrior import suggestions
from bot.delivery.plan import plan
from bot.games import GAMES
from bot.screens.contract import scene_of
from bot.tables import standing_orders, turns
from bot.tables.table import Player, Status, Table
from bot.tables.timing import Awaited
from bot.tables.venues import Channel
from engine.core.contract import IllegalAction
from engine.core.match import Match
from engine.ultra_warrior.actions import ChooseAlien, SetShield
from engine.ultra_warrior.orders.order import ATTACK, Order
from engine.ultra_warrior.orders.standing_orders import StandingOrders
from engine.ultra_warrior.orders.stops import OPTIONAL
from engine.ultra_warrior.scenarios import Options
from tests.support.arena import fire

GAME, SCREENS, *_ = GAMES["ultra-warrior"]
# What a difference in shields may rightly change in public: who dies, who is wounded, and the end.
TELLING = {"removed", "impulse-lost", "ended"}


def picture_of(screen):
    """A digest has only the drawing's `repr`."""
    return screen.picture and (screen.picture.drawing.png(), screen.picture.alt_text)


def looks(scene):
    sights = SCREENS.boards.sights(scene)
    asked = ["", "1414", *dict.fromkeys([*scene.view.field.warriors, *sights])]
    return sights, [SCREENS.boards.look(scene, typed).digest for typed in asked]


def read_by_all_but(table, hidden):
    """Every picture, text board and page, and all that `/look` says or suggests."""
    public = scene_of(table, None)
    pages = [SCREENS.boards.page(public, name) for name in ("text", "log", "full")]
    screens = [SCREENS.boards.board(public), SCREENS.boards.text_board(public), *pages]
    others = [scene_of(table, seat) for seat in range(len(table.players)) if seat != hidden]
    screens += [SCREENS.boards.sheet(replace(own, menu="history", words_only=True)) for own in others]
    screens += [SCREENS.boards.sheet(replace(own, whole=True, unseen=9)) for own in others]
    return [(each.digest, picture_of(each)) for each in screens], [looks(each) for each in (public, *others)]


def seen_by_all_but(table, hidden):
    """Every message, hint, list and refusal that anyone but the hidden seat can get."""
    match = table.match
    table = table.with_timing(
        awaited={seat: Awaited(prompt=p, since=0) for seat, p in match.waiting_on.items()}
    )
    seen = {slot: (w.screen.digest, w.page, w.send) for slot, w in plan(table, SCREENS, 60).items()}
    del seen[f"sheet:{hidden}"]
    seen["text"] = SCREENS.boards.text_board(scene_of(table, None)).digest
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
        seen[seat] = (
            view,
            match.events_for(seat),
            SCREENS.controls.possible(scene_of(table, seat)),
            lists,
            refusals,
        )
    return seen


def refusal(attempt):
    try:
        attempt()
    except IllegalAction as error:
        return str(error)
    return None


def public(table):
    return [event for event in table.new_moves[-1].events if event.audience is None]


def new_table(scenario, seed):
    options = Options(scenario=scenario)
    seats = GAME.seating(options).most
    players = tuple(Player(name=f"P{seat}", user_id=seat + 1) for seat in range(seats))
    return Table(
        GAME,
        options,
        Channel(1, 1),
        players,
        Status.PLAYING,
        match=Match.start(GAME, options, seats, seed)[0],
    )


def play_twins(scenario, hidden, seed, other_shields, seen_by_all_but=seen_by_all_but):
    """Returns how many compared positions came after a hit on a warrior whose sheets differed."""
    one = twin = new_table(scenario, seed)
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


@pytest.mark.parametrize(("scenario", "hidden"), [(1, 0), (3, 0), (5, 1), (8, 1)])
def test_no_picture_alt_text_page_or_look_shows_a_sheet(scenario, hidden):
    assert play_twins(scenario, hidden, "a", [1, 2, 3, 4], read_by_all_but)


def test_look_does_show_a_sheet_to_its_owner():
    table = new_table(1, "a")
    one, twin = (turns.act(table, 0, SetShield(warrior="Lance", amount=amount)) for amount in (0, 9))
    assert read_by_all_but(one, 0) == read_by_all_but(twin, 0)
    assert read_by_all_but(one, 1)[1] != read_by_all_but(twin, 1)[1]


def test_an_alien_shows_nowhere_until_all_have_chosen():
    one, twin = (turns.act(new_table(8, "a"), 0, ChooseAlien(species=each)) for each in ("wahn", "mophek"))
    assert read_by_all_but(one, 0) == read_by_all_but(twin, 0)
    assert seen_by_all_but(one, 0) == seen_by_all_but(twin, 0)


def ordered(table, seat, order, stops=OPTIONAL):
    orders, view = StandingOrders(stops=stops), table.match.view(seat)
    for name in view.sheets:
        orders = orders.give(view, name, order)
    return standing_orders.give(table, seat, orders)


def test_orders_and_stops_show_nowhere_before_they_act():
    table = new_table(1, "a")
    for _ in range(40):
        twin = ordered(table, 0, Order(task="hold", weapon="heat", first="smoke"), stops=())
        assert (
            seen_by_all_but(ordered(table, 0, ATTACK), 0)
            == seen_by_all_but(twin, 0)
            == seen_by_all_but(table, 0)
        )
        seat = min(table.match.waiting_on)
        table = turns.act(table, seat, table.match.think(seat, "easy"))


def step_on_orders(table, shields):
    """One action. Returns the table, and whether it had to ask a player for more than a shield."""
    seat, after = min(table.match.waiting_on), standing_orders.follow(table)
    view = table.match.view(seat)
    if len(after.new_moves) > len(table.new_moves):
        return after, False
    if view.field.up:
        return standing_orders.follow(
            standing_orders.give(after, seat, after.orders_of(seat).carry_on(view))
        ), True
    name = view.field.undecided(seat)[0].name
    shield = SetShield(warrior=name, amount=min(shields[seat], view.sheets[name].energy.now))
    return turns.act(after, seat, shield), False


@pytest.mark.parametrize("weapon", ["frost", "heat", None])
@pytest.mark.parametrize("seed", "ab")
def test_an_order_stops_at_the_same_moments_whether_or_not_the_shield_held(weapon, seed):
    """Until he is seen to hold his fire, or to fall. Not even holding his fire is a stop."""
    one = twin = ordered(
        ordered(new_table(1, seed), 0, Order(task="close", range=5, weapon=weapon)), 1, ATTACK
    )
    stops_with_different_suits = 0
    while not one.match.outcome:
        assert seen_by_all_but(one, 0) == seen_by_all_but(twin, 0)
        (one, asked), (twin, twin_asked) = step_on_orders(one, (0, 20)), step_on_orders(twin, (25, 20))
        assert asked == twin_asked
        suits = {table.match.state.sheets["Lance"].suit.now for table in (one, twin)}
        stops_with_different_suits += asked and len(suits) == 2
        if public(one) != public(twin):
            break
    assert stops_with_different_suits
