"""The public tallies, and the sheets that `hard` draws from them."""

from engine.ultra_warrior import actions as act
from engine.ultra_warrior.computer.hard.guesses import guess
from engine.ultra_warrior.state import Hit, Tally
from tests.support.arena import HIT, MISS, WAIT, Arena, duel, fire


def guesses(arena, name="Metlank"):
    return [guess(arena.field, arena[name], trial) for trial in range(1, 101)]


def frosted(times, arena, name="Metlank"):
    for _ in range(times):
        arena.do(fire("frost", name), HIT).do(WAIT)
    return arena


def test_a_tally_notes_what_an_onlooker_saw():
    arena = duel().do(fire("disk", "Metlank"), HIT).do(fire("frost", "Lance"), MISS)
    arena.do(fire("heat", "Metlank"), HIT)
    hits = (Hit(2, ignores_shield=True), Hit(6, ignores_shield=False))
    assert arena["Metlank"].tallies == (
        Tally(turn=1, gap=5, spent=5, hits=hits, paid_after=1, longest_shot=("frost", 5)),
    )


def test_smoke_is_tallied_once_it_is_paid_for():
    arena = duel().then(act.MakeSmoke(), WAIT)
    assert arena["Lance"].tallies[-1].spent == 0
    assert arena.do(act.MakeSmoke())["Lance"].tallies[-1].spent == 3


def test_tallies_are_the_same_whatever_the_shields_are():
    assert frosted(2, duel(Metlank=0)).field == frosted(2, duel(Lance=7, Metlank=60)).field


def test_guessed_shields_vary_and_are_paid_for_out_of_energy():
    drawn = guesses(duel().then(WAIT, fire("frost", "2012")))
    assert len({each.shield for each in drawn}) > 20
    assert {each.energy + each.shield for each in drawn} == {145}


def test_a_disk_always_tears_the_guessed_suit():
    assert {each.suit for each in guesses(duel().do(fire("disk", "Metlank"), HIT))} == {28}


def test_a_battered_warrior_may_have_no_suit_until_he_is_seen_to_spend_energy():
    arena = frosted(4, duel(Metlank=40))
    assert {each.suit > 0 for each in guesses(arena)} == {True, False}
    assert all(each.suit > 0 for each in guesses(arena.then(WAIT, fire("frost", "2012"))))


def test_whoever_fights_on_where_a_lost_suit_loses_still_has_one():
    arena = frosted(4, Arena(4, Alaron="1010", Riunité="1015").shields(Riunité=40), "Riunité")
    assert all(each.suit > 0 for each in guesses(arena, "Riunité"))


def test_an_enemy_is_mostly_expected_to_fire_as_he_did():
    arena = duel("1010", "1022").do(WAIT).do(fire("heat", "Lance"), MISS)
    assert 60 < sum(each.stance[:2] == ("heat", 12) for each in guesses(arena)) < 100
