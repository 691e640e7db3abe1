from engine.ultra_warrior import actions as act
from tests.support.arena import HIT, MISS, WAIT, Arena, H, duel, fire, move

SMOKE, BARRIER, LOAD = act.MakeSmoke(), act.RaiseBarrier(), act.LoadDart()


def metlank_makes(cover, lance="1010"):
    return duel(lance).then(WAIT, cover, WAIT, cover)


def two_in_one_hex():
    return Arena(2, Lance="1010", Araman="1015", Soral="1015").shields()


def test_a_hit_spares_the_ground_and_a_miss_changes_it():
    assert duel().do(fire("heat", "Metlank"), HIT).ground("1015") == "clear"
    assert duel().do(fire("heat", "Metlank"), MISS).ground("1015") == "lava"


def test_a_miss_or_a_shot_at_the_hex_hurts_nobody_in_it():
    for arena in (
        two_in_one_hex().do(fire("frost", "Araman"), MISS),
        two_in_one_hex().do(fire("frost", "1015")),
    ):
        assert arena.sheet("Araman") == arena.sheet("Soral") == (75, 0, 30, 6)


def test_a_shot_at_an_ally_himself_or_nobody_is_refused():
    arena = two_in_one_hex().do(WAIT)
    arena.refuses(fire("heat", "Soral"), "your own side").refuses(fire("heat", "Araman"), "your own side")
    arena.refuses(fire("heat", "Tower"), "not on the map").refuses(fire("heat", "2915"), "off the map")


def test_a_blocked_shot_is_refused_and_the_first_blocker_is_offered():
    arena = duel().lay("forest", "1012", "1013").refuses(fire("heat", "Metlank"), "you can hit is 1012")
    assert arena.refuses(fire("heat", "1013"), "1012").do(fire("heat", "1012")).ground("1012") == "fire"


def test_the_blocker_that_is_offered_can_itself_be_hit():
    arena = duel("0308", "0806").lay("forest", "0607", "0508").refuses(fire("heat", "0607"), "blocks")
    assert (
        arena.refuses(fire("heat", "Metlank"), "you can hit is 0508")
        .do(fire("heat", "0508"))
        .told("ground-shot")
    )


def test_a_warrior_in_forest_cannot_be_targeted_but_his_hex_can_and_he_fires_out():
    arena = duel().lay("forest", "1015").refuses(fire("frost", "Metlank"), "Forest hides")
    assert (
        arena.do(WAIT).do(fire("frost", "Lance"), HIT).do(fire("electron", "1015")).ground("1015") == "fire"
    )


def test_along_a_hexside_both_hexes_must_block():
    arena = duel("1010", "1210")
    assert arena.lay("forest", "1110").do(fire("disk", "Metlank"), HIT).told("shot")
    arena.lay("forest", "1111").refuses(fire("disk", "Lance"), "blocks the line")


def test_fire_lava_water_and_warriors_block_nothing():
    arena = Arena(2, Lance="1010", Araman="1011", Soral="1015").shields()
    assert (
        arena.lay("fire", "1012")
        .lay("lava", "1013")
        .lay("water", "1014")
        .do(fire("disk", "Soral"), HIT)
        .told("shot")
    )


def test_fire_and_lava_neither_spread_nor_go_out():
    arena = Arena().lay("fire", "1012").lay("forest", "1013").lay("lava", "0505")
    before = arena.field.ground
    assert arena.idle(2).field.ground == before


def test_warriors_may_share_a_hex_where_forest_is_no_cover_but_smoke_is():
    assert (
        duel("1014")
        .do(move("1015"))
        .lay("forest", "1015")
        .do(fire("frost", "Lance"), HIT)
        .told("shot")[0]
        .range
        == 0
    )
    metlank_makes(SMOKE, lance="1015").refuses(fire("frost", "Metlank"), "Smoke hides")


def test_smoke_stops_every_weapon_and_covers_everyone_in_the_hex():
    arena = two_in_one_hex().then(WAIT, SMOKE, WAIT, WAIT, SMOKE, WAIT)
    arena.refuses(fire("disk", "Araman"), "Smoke hides").refuses(fire("frost", "Soral"), "Smoke hides")


def test_smoke_allows_fire_out_stays_put_and_blocks_a_line():
    arena = metlank_makes(SMOKE).do(WAIT).do(fire("disk", "Lance"), HIT).then(WAIT, move("1016"))
    assert arena.refuses(fire("frost", "Metlank"), "Smoke blocks.*1015").field.smoke == (H("1015"),)


def test_a_dart_at_a_smoke_hex_clears_it_with_no_roll_and_hurts_nobody():
    arena = (
        metlank_makes(SMOKE)
        .then(LOAD, WAIT)
        .refuses(fire("dart", "Metlank"), "Smoke hides")
        .do(fire("dart", "1015"))
    )
    assert (arena.field.smoke, arena.sheet("Metlank")[2], arena["Lance"].darts) == ((), 30, 5)


def test_a_barrier_stops_every_shot_at_its_maker_even_from_his_own_hex():
    for lance in ("1010", "1015"):
        metlank_makes(BARRIER, lance).refuses(fire("disk", "Metlank"), "behind a Barrier")


def test_a_barrier_protects_nobody_else_and_does_not_hinder_its_maker():
    arena = two_in_one_hex().then(WAIT, BARRIER, WAIT, WAIT, BARRIER, WAIT)
    assert len(arena.do(fire("frost", "Soral"), HIT).do(fire("frost", "Lance"), HIT).told("shot")) == 2


def test_a_barrier_stays_put_blocks_no_line_and_covers_him_again_if_he_returns():
    arena = metlank_makes(BARRIER).then(WAIT, move("1016")).do(fire("frost", "Metlank"), HIT)
    arena.do(move("1015")).refuses(fire("frost", "Metlank"), "behind a Barrier")


def test_a_disruptor_hit_destroys_a_barrier_occupied_or_not():
    assert metlank_makes(BARRIER).do(fire("disruptor", "Metlank"), HIT).field.barriers == ()
    assert (
        metlank_makes(BARRIER).then(WAIT, move("1016")).do(fire("disruptor", "1015"), HIT).field.barriers
        == ()
    )


def test_a_disruptor_needs_a_barrier_to_fire_at():
    duel().refuses(fire("disruptor", "Metlank"), "only breaks Barriers").refuses(
        fire("disruptor", "1012"), "only breaks"
    )


def test_a_dart_is_loaded_first_and_then_must_be_fired_or_unloaded():
    arena = duel().refuses(fire("dart", "Metlank"), "No dart is loaded").then(LOAD, WAIT)
    for action in (WAIT, move("1011"), fire("frost", "1010"), LOAD, SMOKE):
        arena.refuses(action, "fire it or unload it")
    arena.do(act.UnloadDart())
    assert (arena["Lance"].darts, arena.up) == (6, "Metlank")


def test_a_loaded_dart_carries_into_the_next_turn():
    arena = duel().then(*[WAIT] * 10, LOAD, WAIT).shields().refuses(WAIT, "dart loaded")
    assert arena.do(fire("dart", "Metlank"), HIT).sheet("Metlank")[2] == 24


def test_there_are_six_darts():
    arena = Arena(Lance="1010", Metlank="1015")
    for _ in range(2):
        arena.shields()
        for _ in range(3):
            arena.then(LOAD, WAIT).do(fire("dart", "Metlank"), MISS).do(WAIT)
    arena.shields().refuses(LOAD, "no darts left")


def test_boiled_water_refills_next_turn_only_if_other_water_lay_beside_it():
    arena = duel().lay("water", "1012", "1112").then(fire("heat", "1012"), fire("heat", "1112"))
    arena.wait_out_the_turn()
    assert (arena.ground("1012"), arena.ground("1112")) == ("clear", "clear")
    assert (arena.shields().ground("1012"), arena.ground("1112")) == ("water", "clear")


def test_a_second_heat_blast_makes_lava_and_cancels_the_refill():
    arena = duel().lay("water", "1012", "1112").then(fire("heat", "1012"), fire("heat", "1012"))
    arena.wait_out_the_turn()
    assert arena.shields().ground("1012") == "lava"


def test_someone_standing_on_a_refill_has_his_next_impulse_to_leave():
    arena = duel().lay("water", "1011", "1012").then(fire("heat", "1011"), WAIT, move("1011"))
    arena.wait_out_the_turn()
    assert arena.shields(first=1).do(WAIT).ground("1011") == "water"
    assert arena.do(move("1010"))["Lance"].active
