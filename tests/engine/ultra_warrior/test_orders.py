import itertools
import random

import pytest

from engine.core.match import Match
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import Species, Terrain
from engine.ultra_warrior.game import ULTRA_WARRIOR as GAME
from engine.ultra_warrior.ground import all_hexes
from engine.ultra_warrior.orders.next_action import next_action
from engine.ultra_warrior.orders.order import ATTACK, Order, has_objective, target_of, usual_order
from engine.ultra_warrior.orders.standing_orders import StandingOrders
from engine.ultra_warrior.orders.stops import OPTIONAL, Stop
from engine.ultra_warrior.scenarios import SCENARIOS, Options, scenario
from engine.ultra_warrior.targeting import targets
from tests.support.arena import HIT, MISS, WAIT, Arena, H, duel, fire, move


class Lance:
    """Seat 0's orders in an arena."""

    def __init__(self, arena, stops=OPTIONAL, **order):
        self.arena = arena
        self.orders = StandingOrders(stops=stops).give(self.view, "Lance", Order(**order))

    @property
    def view(self):
        return GAME.view(self.arena.state, 0)

    def wants(self):
        """His action, or else why he stopped."""
        action, self.orders = self.orders.follow(self.view)
        return action or self.orders.stopped_by(self.arena.field)

    def carries_on(self):
        self.orders = self.orders.carry_on(self.view)
        return self.wants()

    def round(self, reply=WAIT, rolls=(), own_rolls=()):
        action = self.wants()
        self.arena.do(action, own_rolls).do(reply, rolls)
        return action


def test_closing_moves_until_the_range_and_then_fires():
    lance = Lance(duel("1010", "1015"), task="close", range=3, weapon="frost")
    assert [lance.round(), lance.round(), lance.wants()] == [
        move("1011"),
        move("1012"),
        fire("frost", "Metlank"),
    ]


@pytest.mark.parametrize("limit", [5, None])
@pytest.mark.parametrize("cover", [act.MakeSmoke(), act.RaiseBarrier()])
def test_closing_waits_at_its_range_for_an_enemy_who_is_covered(cover, limit):
    arena = duel("1010", "1015").then(WAIT, cover, WAIT, cover)
    assert Lance(arena, (), task="close", range=limit, weapon="frost").wants() == WAIT


def test_the_best_weapon_breaks_a_barrier_and_burns_forest_in_the_way_from_its_range():
    barred = duel("1010", "1016").then(WAIT, act.RaiseBarrier(), WAIT, act.RaiseBarrier())
    assert Lance(barred, (), task="close", range=6).wants() == fire("disruptor", "Metlank")
    assert Lance(duel().lay("forest", "1012"), (), task="close", range=5).wants() == fire("electron", "1012")


@pytest.mark.parametrize(("weapon", "action"), [("heat", fire("heat", "1015")), ("frost", WAIT)])
def test_a_named_weapon_burns_the_forest_that_hides_his_enemy_if_it_can(weapon, action):
    assert Lance(duel().lay("forest", "1015"), (), task="close", range=5, weapon=weapon).wants() == action


def test_he_burns_no_forest_that_a_friend_stands_in():
    arena = Arena(2, Araman="1010", Soral="1012", Lance="1015").lay("forest", "1012").shields(first=1)
    order = Order(task="close", range=5)
    assert isinstance(
        next_action(arena.field, arena["Araman"], arena.state.sheets["Araman"], order), act.Move
    )


def test_closing_goes_round_at_its_range_to_a_line_of_fire():
    arena = duel("1010", "1015").lay("forest", "1012")
    lance = Lance(arena, (), task="close", range=5, weapon="frost")
    while isinstance(lance.wants(), act.Move):
        lance.round()
    assert (lance.wants(), arena["Lance"].hex.distance(H("1015"))) == (fire("frost", "Metlank"), 5)


def test_a_jajoz_lands_at_his_range_and_not_inside_it():
    arena = Arena(8, aliens=("jajoz", "wahn"))
    jajoz, enemy = arena.field.active()
    jajoz.hex, enemy.hex = H("1010"), H("1020")
    arena.shields().then(act.BeginTeleport(), WAIT)
    order = Order(task="close", range=8, weapon="heat")
    assert (
        next_action(arena.field, arena.field.up, arena.state.sheets[jajoz.name], order).hex.distance(
            H("1020")
        )
        == 8
    )


@pytest.mark.parametrize(("energy", "action"), [(50, fire("frost", "1010")), (4, move("1011"))])
def test_he_leaves_harm_by_a_hex_inside_his_range_only_if_he_cannot_freeze_it(energy, action):
    arena = duel().lay("lava", *(str(spot) for spot in H("1010").within(1) if spot != H("1011")))
    assert Lance(arena.write("Lance", energy=energy), (), task="close", range=5).wants() == action


@pytest.mark.parametrize(("limit", "action"), [(8, WAIT), (None, move("1011"))])
def test_being_down_to_darts_takes_him_nearer_only_if_his_order_has_no_range(limit, action):
    arena = duel("1010", "1018").write("Lance", energy=0)
    assert Lance(arena, (), task="close", range=limit).wants() == action


def closing(number, species, rng):
    """Seat 0 closes, and the others walk at it or take cover. Yields each action with what led to it."""
    chosen = scenario(number)
    ground = chosen.ground
    for spot in rng.sample(list(all_hexes()), 120):
        if spot not in {force.start for force in chosen.forces}:
            ground = ground.changed(
                spot, rng.choice([Terrain.FOREST, Terrain.FOREST, Terrain.LAVA, Terrain.WATER])
            )
    forces = tuple(force.model_copy(update={"species": species}) for force in chosen.forces)
    pack = chosen.model_copy(update={"ground": ground, "forces": forces, "choose_aliens": False})
    match, _ = Match.start(GAME, Options(pack=pack), len(pack.seatings[0]), str(rng.random()))
    weapon = rng.choice([None, None, "frost", "heat", "dart"])
    limit, seizes = rng.randint(1, 6 if weapon == "dart" else 10), rng.random() < 0.5
    while match.waiting_on and match.state.field.turn < 7:
        seat = min(match.waiting_on)
        view = match.view(seat)
        field, up = view.field, view.field.up
        if up is None:
            action = match.think(seat, "easy")
        elif seat:
            order = Order(
                task="close", range=limit + 2, weapon="disk", first=("smoke", "barrier")[field.turn % 2]
            )
            action = next_action(field, up, view.sheets[up.name], order)
        else:
            task = "objective" if seizes and has_objective(field, up) else "close"
            order = Order(task=task, range=limit, weapon=weapon)
            action = next_action(field, up, view.sheets[up.name], order)
            yield field, order, action
        match, _ = match.act(seat, action)


@pytest.mark.parametrize("species", Species)
def test_no_order_closes_past_its_range(species):
    reached = 0
    for number in SCENARIOS:
        for field, order, action in closing(number, species, random.Random(f"{species} {number}")):
            me, target = field.up, target_of(field, field.up, order)
            if target and isinstance(action, act.Move | act.Teleport) and not field.ground.harms(me.hex):
                for spot in targets(field, me).values() if target != field.carrier else [field.energizer]:
                    assert action.hex.distance(spot) >= min(order.range, me.hex.distance(spot))
                    reached += action.hex.distance(spot) == order.range
    assert reached


def test_holding_never_moves_and_fires_only_within_its_range():
    lance = Lance(duel("1010", "1015"), task="hold", range=4, weapon="heat")
    assert [lance.round(move("1014")), lance.wants()] == [WAIT, fire("heat", "Metlank")]


def test_going_takes_the_cheapest_path_and_stops_once_on_arriving():
    arena = duel("1010", "2828").lay("forest", "1011")
    lance = Lance(arena, stops=(), task="go", hex=H("1011"))
    assert [lance.round(), lance.round(), lance.wants()] == [WAIT, move("1011"), Stop.ARRIVED]
    assert lance.carries_on() == lance.round() == lance.wants() == WAIT
    around = Lance(duel("1010", "2828").lay("forest", "1011", "1012"), task="go", hex=H("1013"))
    assert isinstance(around.wants(), act.Move)


@pytest.mark.parametrize(("first", "cover"), [("smoke", act.MakeSmoke()), ("barrier", act.RaiseBarrier())])
def test_cover_comes_first_and_then_he_fires_out_of_it(first, cover):
    lance = Lance(duel(), task="hold", weapon="heat", first=first)
    assert [lance.round(), lance.round(), lance.wants()] == [cover, cover, fire("heat", "Metlank")]


def test_a_dart_is_loaded_and_then_fired():
    lance = Lance(duel(), task="hold", weapon="dart")
    assert [lance.round(), lance.wants()] == [act.LoadDart(), fire("dart", "Metlank")]


def test_an_order_that_he_cannot_pay_for_holds_and_does_not_stop():
    assert Lance(duel().write("Lance", energy=4), task="hold", weapon="frost").wants() == WAIT


@pytest.mark.parametrize(("energy", "action"), [(5, "frost"), (4, "heat"), (1, "disk")])
def test_the_best_weapon_is_one_that_he_can_pay_for(energy, action):
    assert Lance(duel("1010", "1012").write("Lance", energy=energy), task="hold").wants().weapon == action


def test_the_first_shot_stops_him_once_and_not_before_the_orders_range():
    lance = Lance(duel("1001", "1017"), task="close", range=4)
    assert [type(lance.round()) for _ in range(2)] == [act.Move, act.Move]
    lance.arena["Metlank"].hex = H("1007")
    assert (lance.wants(), lance.wants()) == (Stop.SHOT, Stop.SHOT)
    assert lance.carries_on() == lance.round(own_rolls=HIT) == lance.wants() == fire("frost", "Metlank")


def test_an_order_that_names_its_weapon_fires_without_asking():
    lance = Lance(duel("1001", "1006"), task="close", range=4, weapon="heat")
    assert [lance.round(), lance.wants()] == [move("1002"), fire("heat", "Metlank")]


@pytest.mark.parametrize("shield", [0, 50])
def test_only_heavy_fire_stops_him_once_a_turn_whatever_his_shield_took(shield):
    lance = Lance(duel(Lance=shield), task="hold", range=1)
    for _ in range(3):
        assert lance.round(fire("heat", "Lance"), HIT) == WAIT
    assert (lance.wants(), lance.carries_on()) == (Stop.HIT, WAIT)
    for _ in range(2):
        assert lance.round(fire("frost", "Lance"), HIT) == WAIT
    assert lance.wants() == WAIT


@pytest.mark.parametrize("stops", [(Stop.HARM,), ()])
def test_harmful_ground_stops_him_or_else_he_dodges(stops):
    lance = Lance(duel(), stops, task="hold", range=1)
    lance.round(fire("heat", "Lance"), MISS)
    if stops:
        assert lance.wants() is Stop.HARM
    assert isinstance(lance.carries_on() if stops else lance.wants(), act.Move)


def test_harm_that_he_cannot_step_off_always_stops_him():
    lance = Lance(duel().lay("lava", *map(str, H("1010").neighbours())), (), task="hold", range=1)
    lance.round(fire("heat", "Lance"), MISS)
    assert (lance.wants(), lance.carries_on()) == (Stop.TRAPPED, fire("frost", "1010"))


def test_losing_the_target_to_smoke_stops_him():
    lance = Lance(duel(), task="hold", weapon="frost")
    for _ in range(2):
        lance.round(act.MakeSmoke(), own_rolls=HIT)
    assert (lance.wants(), lance.carries_on()) == (Stop.LOST, WAIT)


def test_an_order_that_can_strip_cover_does_not_stop_for_it():
    lance = Lance(duel(), [Stop.LOST], task="close", range=8)
    for _ in range(2):
        lance.round(act.MakeSmoke(), own_rolls=HIT)
    assert not isinstance(lance.wants(), Stop)


def test_advancing_sets_no_shield_only_while_no_shot_could_reach_him():
    lance = Lance(Arena(Lance="1001", Metlank="1028"), task="manual")
    lance.orders = lance.orders.advance(lance.view)
    assert (lance.wants(), lance.orders.of("Lance")) == (act.SetShield(warrior="Lance", amount=0), ATTACK)
    lance.arena["Metlank"].hex = H("1027")
    assert (lance.wants(), lance.orders.advancing) == (None, False)


@pytest.mark.parametrize("first", [None, "smoke", "barrier"])
def test_advancing_walks_on_and_keeps_an_order_to_hold_for_when_contact_comes(first):
    lance = Lance(Arena(Lance="1001", Metlank="1028"), task="hold", range=8, first=first)
    held, lance.orders = lance.orders.of("Lance"), lance.orders.advance(lance.view)
    assert lance.wants() == act.SetShield(warrior="Lance", amount=0)
    lance.arena.shields()
    assert lance.wants() == act.Move(hex="1002")
    lance.arena.do(act.Move(hex="1002")).wait_out_the_turn()
    assert (lance.wants(), lance.orders.of("Lance")) == (None, held)
    lance.arena.shields()
    assert lance.wants() == {None: WAIT, "smoke": act.MakeSmoke(), "barrier": act.RaiseBarrier()}[first]


def test_an_order_to_hold_that_is_given_during_an_advance_ends_it():
    lance = Lance(Arena(Lance="1001", Metlank="1028"), task="manual")
    lance.orders = lance.orders.advance(lance.view)
    lance.arena.shields()
    lance.orders = lance.orders.give(lance.view, "Lance", Order(task="hold"))
    assert lance.wants() == WAIT


def play_on_orders(number, orders_for, seed):
    """Seat 0 carries on at every stop, and the others play at random."""
    options = Options(scenario=number)
    match, _ = Match.start(GAME, options, GAME.seating(options).fewest, seed)
    orders = StandingOrders()
    while waiting := match.waiting_on:
        seat, view = min(waiting), match.view(min(waiting))
        if seat or not view.field.up:
            action = match.think(seat, "random" if seat else "normal")
        else:
            if view.field.up.name not in orders.given:
                orders = orders.give(view, view.field.up.name, orders_for(view.field, view.field.up))
            action, orders = orders.follow(view)
            if action is None:
                action, orders = orders.carry_on(view).follow(view)
        match, _ = match.act(seat, action)
    return match.outcome


@pytest.mark.parametrize("number", SCENARIOS)
def test_every_order_gives_a_legal_action_until_the_game_ends(number):
    kinds = itertools.product(("close", "hold"), (None, "dart", "heat"))
    for (task, weapon), first in zip(kinds, itertools.cycle((None, "smoke", "barrier", None))):
        order = Order(task=task, weapon=weapon, range=3, first=first)
        assert play_on_orders(number, lambda *_, order=order: order, f"{task} {weapon}")


@pytest.mark.parametrize(("number", "ending"), [(3, "goal-reached"), (6, "goal-reached"), (7, "escaped")])
def test_going_for_the_objective_wins_by_it(number, ending):
    assert play_on_orders(number, usual_order, "a").ending == ending


def test_an_order_boils_the_water_under_him_when_he_cannot_pay_to_freeze_it():
    pool = duel().lay("water", "1010", *map(str, H("1010").neighbours())).write("Lance", energy=4)
    lance = Lance(pool, task="close", range=4)
    assert lance.wants() == fire("heat", "1010")


def test_an_order_takes_no_shot_whose_miss_would_drown_him():
    lance = Lance(duel("1010", "1010").lay("ice", "1010").write("Lance", energy=4), (), task="close", range=4)
    assert lance.wants() == fire("disk", "Metlank")


def test_advancing_replaces_an_order_to_go_where_he_already_is():
    lance = Lance(Arena(Lance="1001", Metlank="1028"), task="go", hex="1001")
    lance.orders = lance.orders.advance(lance.view)
    assert (lance.wants(), lance.orders.of("Lance")) == (act.SetShield(warrior="Lance", amount=0), ATTACK)


@pytest.mark.parametrize(("enemy", "action"), [("1010", WAIT), ("1011", fire("heat", "Metlank"))])
def test_an_order_for_heat_holds_its_fire_where_a_miss_would_drown_him(enemy, action):
    arena = duel("1010", enemy).lay("ice", "1010")
    assert Lance(arena, task="hold", weapon="heat").wants() == action
