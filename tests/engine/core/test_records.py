import json
from functools import cache

import pytest

from engine.core.dice_check import check_draws
from engine.core.match import Match
from engine.core.playback import Outdated, replay
from engine.core.records import Entry, RecordError, make_record, read_record, with_moves
from engine.vorpal.game import VORPAL
from engine.vorpal.state import Options


@cache
def played(*restored_after):
    """A whole game that gets a new seed after each of these numbers of actions."""
    match, move = Match.start(VORPAL, Options(), 1, "a")
    log = [Entry.of(move)]
    while match.waiting_on:
        for number, actions in enumerate(restored_after):
            if actions == len(log) - 1:
                match = match.with_new_seed(f"later {number}")
        match, move = match.act(0, match.think(0, "normal"))
        log.append(Entry.of(move))
    return match, log


def fields_of(match, log):
    record = with_moves(make_record(match, Options(), 1, VORPAL.rules_version), log)
    return json.loads(record.model_dump_json(exclude_none=True))


def read(fields):
    return read_record(json.dumps(fields))


def as_released(entry):
    return Entry.model_validate_json(entry.model_dump_json(exclude={"draws"}))


@pytest.mark.parametrize("restored_after", [(), (0,), (3,), (3, 3), (2, 5)])
def test_a_record_logs_every_draw_and_checks_each_against_the_seed_of_its_time(restored_after):
    match, log = played(*restored_after)
    record = read(fields_of(match, log))
    assert len(record.later_seeds or ()) == len(restored_after)
    assert check_draws(record) == (sum(match.counters.values()), 0)
    assert replay(VORPAL, record).match == match


def test_the_draws_of_a_restored_game_do_not_follow_from_its_first_seed_alone():
    with pytest.raises(RecordError, match="does not follow from the seed"):
        check_draws(read(fields_of(*played(3)) | {"later_seeds": None}))


@pytest.mark.parametrize(
    "edit",
    [
        lambda draws: draws[0].__setitem__(3, draws[0][3] % 6 + 1),
        lambda draws: draws.pop(0),
        lambda draws: draws.insert(0, draws[0]),
        lambda draws: draws.reverse(),
    ],
    ids=["changed", "skipped", "used twice", "reordered"],
)
def test_a_draw_that_was_tampered_with_is_found_with_the_rules_and_without(edit):
    fields = fields_of(*played())
    number = next(number for number, draws in enumerate(fields["draws"]) if number and len(draws) > 1)
    edit(fields["draws"][number])
    with pytest.raises(RecordError, match=f"of action {number} does not follow from the seed"):
        check_draws(read(fields))
    with pytest.raises(RecordError, match=f"the draws of action {number} are not"):
        replay(VORPAL, read(fields))


def test_a_log_with_no_draws_makes_a_record_that_verifies_by_its_events():
    match, log = played()
    fields = fields_of(match, list(map(as_released, log)))
    assert "draws" not in fields
    assert replay(VORPAL, read(fields)).match == match
    assert check_draws(read(fields)) == (0, len(log))


def test_a_game_that_began_before_draws_were_logged_has_its_later_ones_checked():
    match, log = played()
    record = read(fields_of(match, [*map(as_released, log[:5]), *log[5:]]))
    assert check_draws(record) == (sum(len(entry.draws) for entry in log[5:]), 5)
    assert replay(VORPAL, record).match == match


@pytest.mark.parametrize("edit", [list.pop, lambda draws: draws.append([])])
def test_there_is_one_list_of_draws_for_each_move(edit):
    fields = fields_of(*played())
    edit(fields["draws"])
    with pytest.raises(RecordError, match="one for each action"):
        replay(VORPAL, read(fields))


def test_a_record_without_its_events_may_be_edited_into_another_game():
    fields = fields_of(*played()) | {"events": None, "seed": "other", "seed_hash": None, "actions": []}
    assert replay(VORPAL, read(fields)).match == Match.start(VORPAL, Options(), 1, "other")[0]


@pytest.mark.parametrize("sides", [0, 2**64 + 1])
def test_a_draw_on_an_impossible_die_is_refused(sides):
    with pytest.raises(RecordError, match=r"draws\.0\.0"):
        read(fields_of(*played()) | {"draws": [[["public", 0, sides, 1]]]})


@pytest.mark.parametrize("change", [{"options": {"torches": 3}}, {"seats": 2}])
def test_a_set_up_that_todays_rules_refuse_is_outdated_only_under_another_version(change):
    fields = fields_of(*played()) | change
    with pytest.raises(Outdated):
        replay(VORPAL, read(fields | {"rules_version": 0}))
    with pytest.raises(RecordError) as caught:
        replay(VORPAL, read(fields))
    assert caught.type is RecordError


def test_a_newer_format_is_named_before_any_field_that_is_not_understood():
    with pytest.raises(RecordError, match="format 2, from a newer Gamewarden"):
        read({"moves": [], "options": 7, "format": 2})
