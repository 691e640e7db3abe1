from dataclasses import FrozenInstanceError

import pytest

from engine.core.contract import BaseEvent, IllegalAction, Resign
from engine.core.match import KEPT_WITHDRAWN, Match, keep_latest
from engine.ultra_warrior.actions import SetShield
from engine.ultra_warrior.game import ULTRA_WARRIOR
from engine.ultra_warrior.scenarios import Options
from tests.support.arena import WAIT, duel, fire, move


def match_of(arena, *rolls):
    return Match(ULTRA_WARRIOR, arena.state, rolls, {})


def test_an_action_that_rolled_and_revealed_nothing_can_be_taken_back_once():
    before = match_of(duel())
    undone = before.act(0, move("1011"))[0].undo(0)
    assert (undone.state, undone.recent, undone.moves) == (before.state, before.recent, before.moves)
    with pytest.raises(IllegalAction, match="nothing to take back"):
        undone.undo(0)


def test_a_roll_cannot_be_taken_back():
    with pytest.raises(IllegalAction, match="rolled dice"):
        match_of(duel(), 6, 6).act(0, fire("frost", "Metlank"))[0].undo(0)


def test_nothing_is_taken_back_once_someone_else_has_acted():
    with pytest.raises(IllegalAction, match="Someone else"):
        match_of(duel()).act(0, WAIT)[0].act(1, WAIT)[0].undo(0)


@pytest.mark.parametrize("life", [1, 6])
def test_an_action_that_shows_whether_an_enemy_is_wounded_stands_either_way(life):
    arena = duel().write("Metlank", life=life)
    arena["Metlank"].damage_taken = 32
    arena.wait_out_the_turn()
    with pytest.raises(IllegalAction, match="revealed"):
        match_of(arena.shields().then(WAIT, WAIT)).act(0, WAIT)[0].undo(0)


@pytest.mark.parametrize("suit", [0, 20])
def test_a_refused_undo_does_not_show_that_an_enemy_rolled_in_private(suit):
    burned, _ = match_of(duel().write("Lance", suit=suit).lay("fire", "1010"), 1).act(0, WAIT)
    with pytest.raises(IllegalAction, match="Someone else acted last"):
        burned.undo(1)


def test_a_prompt_that_an_undo_took_away_comes_back_under_a_new_id():
    first, _ = match_of(duel()).act(0, WAIT)
    second, _ = first.undo(0).act(0, move("1011"))
    assert first.waiting_on[1] != second.waiting_on[1]


def test_a_match_remembers_only_the_prompts_that_its_latest_undos_took_away():
    match, most = match_of(duel(), *[6, 1] * 30), 0
    while match.waiting_on:
        seat = min(match.waiting_on)
        name = match.state.field.commanded_by(seat)[0].name
        action = WAIT if match.state.field.up else SetShield(warrior=name, amount=0)
        match, _ = match.act(seat, action)
        if match.checkpoint and match.waiting_on and action == WAIT:
            stale = set(match.waiting_on.values())
            match, _ = match.undo(seat).act(seat, action)
            assert stale.isdisjoint(match.waiting_on.values())
        most = max(most, len(match.withdrawn))
    assert most == KEPT_WITHDRAWN


def test_undoing_a_shield_leaves_the_others_prompt_alone():
    match, _ = Match.start(ULTRA_WARRIOR, Options(), 2, "seed")
    assert match.act(0, SetShield(warrior="Lance", amount=7))[0].undo(0).waiting_on == match.waiting_on


def test_resigning_cannot_be_taken_back():
    match, _ = Match.start(ULTRA_WARRIOR, Options(scenario=7), 3, "seed")
    with pytest.raises(IllegalAction, match="stands"):
        match.act(0, Resign())[0].undo(0)


def test_a_seat_hears_public_events_and_its_own():
    match, _ = Match.start(ULTRA_WARRIOR, Options(), 2, "seed")
    match, _ = match.act(0, SetShield(warrior="Lance", amount=7))
    heard = {seat: [event.type for event in match.events_for(seat)] for seat in (None, 0, 1)}
    assert heard[None] == heard[1] == ["turn-began", "locked-in"]
    assert heard[0] == ["turn-began", "shield-set", "locked-in"]


class Note(BaseEvent):
    number: int


def test_each_audience_keeps_its_own_latest_events_and_the_earlier_list_is_untouched():
    notes = [Note(number=n, audience=seat) for n, seat in enumerate([0, None, 1, None, 0, None, 0, None])]
    earlier = notes[:4]
    later = keep_latest(earlier, notes[4:], 2)
    assert [note.number for note in later] == [2, 4, 5, 6, 7]
    assert later == keep_latest((), notes, 2)
    assert earlier == notes[:4]


def test_a_match_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        match_of(duel()).moves = 2


def test_a_draft_is_a_copy_that_refuses_a_misspelt_field():
    warrior = duel()["Lance"]
    draft = warrior.draft()
    draft.damage_taken = 5
    assert warrior.damage_taken == 0
    with pytest.raises(ValueError, match="no field"):
        draft.damage_takn = 5


def test_the_number_of_players_must_suit_the_game():
    with pytest.raises(IllegalAction, match="takes 2 players, not 3"):
        Match.start(ULTRA_WARRIOR, Options(), 3, "seed")
