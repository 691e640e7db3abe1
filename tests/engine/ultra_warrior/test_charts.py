"""The printed tables, checked by playing them."""

import pytest

from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import Terrain, Weapon, chance
from tests.support.arena import HIT, MISS, WAIT, H, duel, fire, move

# The number needed at each range from 0 up to the weapon's longest.
FROST_ROW = [11, 11, 11, 10, 9, 8, 7, 6, 5, 5, 5, 4, 4, 4, 4, 4]
FIRE_TABLE = {
    "frost": FROST_ROW,
    "heat": [10, 10, 10, 9, 9, 8, 8, 7, 7, 6, 6, 6, 6, 6, 6, 6],
    "electron": [12, 12, 12, 11, 10, 9, 8, 7, 6, 5, 5, 4, 4, 3, 3, 3],
    "disk": FROST_ROW,
    "dart": FROST_ROW[:7],
    "disruptor": FROST_ROW[:9],
}
TERRAIN_CHANGES = {
    "heat": {"clear": "lava", "forest": "fire", "water": "clear", "ice": "water"},
    "frost": {"fire": "clear", "water": "ice", "lava": "clear"},
    "electron": {"forest": "fire"},
}


def ready_to_fire(weapon, distance):
    arena = duel("1005", f"10{5 + distance:02}")
    if weapon == "dart":
        arena.then(act.LoadDart(), WAIT)
    if weapon == "disruptor":
        arena.then(WAIT, act.RaiseBarrier(), WAIT, act.RaiseBarrier())
    return arena


@pytest.mark.parametrize(("terrain", "impulses"), [("clear", 1), ("ice", 1), ("forest", 2)])
def test_6_3_entering_a_hex_takes_its_cost_in_impulses(terrain, impulses):
    arena = duel().lay(terrain, "1011")
    for _ in range(impulses - 1):
        arena.refuses(move("1011"), "two impulses").then(WAIT, WAIT)
    assert arena.do(move("1011"))["Lance"].hex == H("1011")
    assert arena.sheet("Lance")[0] == 150


@pytest.mark.parametrize("terrain", ["fire", "water", "lava"])
def test_6_3_fire_water_and_lava_cannot_be_entered(terrain):
    duel().lay(terrain, "1011").then(WAIT, WAIT).refuses(move("1011"), f"{terrain.title()}, which nobody")


@pytest.mark.parametrize(
    ("weapon", "energy", "damage", "impulses"),
    [("heat", 3, 6, 1), ("frost", 5, 10, 1), ("electron", 1, 2, 1), ("dart", 0, 6, 2), ("disk", 1, 2, 1)],
)
def test_7_1_each_weapon_has_its_cost_and_damage(weapon, energy, damage, impulses):
    arena = ready_to_fire(weapon, 2).do(fire(weapon, "Metlank"), HIT)
    assert (arena.sheet("Lance")[0], arena.sheet("Metlank")[2]) == (150 - energy, 30 - damage)
    assert (arena.field.impulse, arena.up) == (impulses, "Metlank")


def test_7_1_the_disruptor_costs_6_and_does_no_damage():
    arena = ready_to_fire("disruptor", 2).do(fire("disruptor", "Metlank"), HIT)
    assert (arena.sheet("Lance")[0], arena.sheet("Metlank")[2]) == (144, 30)


@pytest.mark.parametrize(("action", "energy"), [(act.RaiseBarrier(), 4), (act.MakeSmoke(), 3)])
def test_7_1_barrier_and_smoke_take_two_impulses_and_are_paid_on_the_second(action, energy):
    arena = duel().then(action, WAIT)
    assert (arena.sheet("Lance")[0], arena.field.barriers, arena.field.smoke) == (150, (), ())
    arena.do(action)
    assert arena.sheet("Lance")[0] == 150 - energy
    assert len(arena.field.barriers + arena.field.smoke) == 1


@pytest.mark.parametrize("weapon", FIRE_TABLE)
def test_7_2_a_shot_hits_on_its_number_and_misses_on_one_more(weapon):
    for distance, needs in enumerate(FIRE_TABLE[weapon]):
        for total in {needs, min(needs + 1, 12)}:
            arena = ready_to_fire(weapon, distance).do(
                fire(weapon, "Metlank"), (total // 2, total - total // 2)
            )
            [shot] = arena.told("shot")
            assert (shot.range, shot.needs, shot.hit) == (distance, needs, total == needs)


@pytest.mark.parametrize("weapon", FIRE_TABLE)
def test_7_14_nothing_can_be_fired_at_past_the_longest_range(weapon):
    too_far = len(FIRE_TABLE[weapon])
    arena = ready_to_fire(weapon, too_far)
    arena.refuses(fire(weapon, "Metlank"), f"reaches {too_far - 1}")
    arena.refuses(fire(weapon, str(arena["Metlank"].hex)), f"reaches {too_far - 1}")


def test_the_shown_chance_is_that_of_two_dice():
    assert [round(chance(needs) * 36) for needs in range(2, 13)] == [1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36]


@pytest.mark.parametrize("terrain", Terrain)
@pytest.mark.parametrize("weapon", [weapon for weapon in Weapon if weapon != "disruptor"])
def test_8_3_a_shot_at_a_hex_changes_it_by_the_chart_with_no_roll(weapon, terrain):
    arena = ready_to_fire(weapon, 9).lay(terrain, "1008").do(fire(weapon, "1008"))
    assert arena.ground("1008") == TERRAIN_CHANGES.get(weapon, {}).get(terrain, terrain)


@pytest.mark.parametrize("terrain", ["clear", "ice", "fire", "water", "lava"])
def test_8_3_a_disruptor_that_misses_changes_nothing(terrain):
    arena = ready_to_fire("disruptor", 3).lay(terrain, "1008").do(fire("disruptor", "Metlank"), MISS)
    assert (arena.ground("1008"), len(arena.field.barriers)) == (terrain, 1)
