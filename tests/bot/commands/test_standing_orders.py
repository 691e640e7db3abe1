"""Duels on standing orders, through the real client."""

import json
import re
import statistics

import pytest

from bot.tables import lobby
from engine.core.records import Record
from tests.support.duel import Commander, a_hex, fight_on_orders, start_duel, who_is_up
from tests.support.packs import CHASE
from tests.support.world import labels, open_world, refusal, said_privately, text

STYLES = (None, "Close to 2", "Close to 8", "Hold, fire Heat")


def sheet_of(person):
    return person.dms[-1]


async def reach_a_stop(world):
    """Returns who is stopped by his first shot."""
    await start_duel(world)
    for label in ("No stop for first shot", "Advance until contact", "Shield 6", "Shield 6"):
        for person in (world.one, world.two):
            await person.press(sheet_of(person), label)
    return who_is_up(world)[0]


async def give_at_a_stop(person, order):
    await person.press(sheet_of(person), "Orders")
    await person.press(sheet_of(person), order)


async def test_the_median_duel_takes_at_most_25_clicks_a_player(tmp_path, monkeypatch):
    """With the usual stops, for each pairing of styles. Join and Start count, as does each menu pick."""
    clicks = []
    for number, pair in enumerate((a, b) for at, a in enumerate(STYLES[:3]) for b in STYLES[at:]):
        monkeypatch.setattr(lobby, "new_seed", lambda number=number: f"clicks {number}")
        async with open_world(tmp_path / f"{number}.db") as world:
            await start_duel(world)
            commanders = [Commander(world.one, pair[0]), Commander(world.two, pair[1])]
            await fight_on_orders(world, *commanders)
            # Two who keep the same long range can use up every dart. No duel may end by standing still.
            assert (await world.table()).match.outcome.ending in ("elimination", "exhausted")
            clicks += [commanders[0].clicks + 2, commanders[1].clicks + 1]
    print(f"median {statistics.median(clicks)} of {sorted(clicks)}")
    assert statistics.median(clicks) <= 25


async def test_orders_and_the_same_actions_by_hand_give_the_same_log(tmp_path, seed):
    seed("same log")
    async with open_world(tmp_path / "orders.db") as world:
        world.restart_after_each_step = True
        await start_duel(world)
        await fight_on_orders(world, Commander(world.one, "Close to 8"), Commander(world.two))
        log = world.sql("SELECT number, entry FROM moves")
        [file] = (await world.one.press(world.public()[1], "Download")).response.attachments
        record = Record.model_validate(json.loads(await file.read()))
    async with open_world(tmp_path / "hand.db") as world:
        await start_duel(world)
        people = {person.id: person for person in (world.one, world.two)}
        seated = [people[player.user_id] for player in (await world.table()).players]
        for played in record.actions:
            await by_hand(seated[played.seat], **played.action)
        assert world.sql("SELECT number, entry FROM moves") == log
    assert {"move", "fire", "shield"} <= {played.action["type"] for played in record.actions}


async def by_hand(person, type, **fields):
    options = {
        "shield": lambda: {"amount": fields["amount"]},
        "move": lambda: {"to": fields["hex"]},
        "fire": lambda: fields,
        "fire-at-hex": lambda: {"weapon": fields["weapon"], "target": fields["hex"]},
    }
    await person.slash(f"uw {type.removesuffix('-at-hex')}", **options.get(type, dict)())


async def test_advancing_skips_the_empty_turn_and_the_board_recaps_it(world):
    await start_duel(world)
    for person in (world.one, world.two):
        await person.press(sheet_of(person), "Advance until contact")
    assert "**Turn 2** · Shields" in text(world.board())
    assert text(world.board()).count("moves 6 hexes to") == 2
    assert "Advance until contact" not in labels(sheet_of(world.one))
    assert "no shot could reach you" in refusal(await world.one.slash("uw advance"))
    assert said_privately(await world.one.press(world.board(), "Log")).count("moves to") == 12


async def test_same_again_repeats_any_shield_and_a_double_click_counts_once(world):
    await world.one.slash("play ultra-warrior", opponent="easy")
    await world.one.slash("uw stops", shot=False, ground=False, lost=False, hit=False)
    await world.one.slash("uw order", order="close 2 frost")
    await world.one.slash("uw shield", amount=7)
    panel = (await world.one.slash("sheet")).response.message
    await world.one.press(panel, "Same again (7)")
    await world.one.press_as_it_was(panel, "Same again (7)")
    assert "**Turn 3** · Shields" in text(world.board())
    assert sum('"amount":7' in entry for (entry,) in world.sql("SELECT entry FROM moves")) == 2


@pytest.mark.parametrize("answer", ["sheet", "board", "command", "new order", "by hand"])
async def test_a_stop_says_why_in_private_and_any_answer_goes_on(world, answer):
    person = await reach_a_stop(world)
    assert "has his first shot" in text(sheet_of(person))
    assert "first shot" not in text(world.board())
    moves = (await world.table()).match.moves
    await {
        "sheet": lambda: person.press(sheet_of(person), "Carry on"),
        "board": lambda: person.press(world.board(), "Auto-play"),
        "command": lambda: person.slash("uw resume"),
        "new order": lambda: give_at_a_stop(person, "Hold, fire Heat"),
        "by hand": lambda: person.press(world.board(), "Wait"),
    }[answer]()
    assert (await world.table()).match.moves > moves
    assert "first shot" not in text(sheet_of(person))
    assert "order:" in text(sheet_of(person))


async def test_changing_an_order_out_of_turn_sends_nothing_to_anyone_else(world):
    await reach_a_stop(world)
    _, waiting = who_is_up(world)
    before = len(world.env.http_requests)
    await waiting.press(sheet_of(waiting), "Smoke, then")
    await waiting.press(sheet_of(waiting), "Stop for heavy fire")
    assert {request.path.rpartition("/")[2] for request in world.env.http_requests[before:]} == {"callback"}
    assert "No stop for heavy fire" in labels(sheet_of(waiting))
    assert "not your turn" in refusal(await waiting.press(world.board(), "Auto-play"))


async def test_an_order_can_be_typed_into_a_form_after_a_restart(world):
    await start_duel(world)
    form = await world.one.press(sheet_of(world.one), "Type order")
    await world.restart()
    await world.one.fill(form, "1515", in_dm=True)
    assert "Go to 1515" in text(sheet_of(world.one))
    form = await world.one.press(sheet_of(world.one), "Type order")
    await world.one.fill(form, "Barrier, then Frost Bolts within 5", in_dm=True)
    assert "Barrier, then fire Frost Bolts within 5" in text(sheet_of(world.one))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("close 16 heat", "from 0 to 15"),
        ("hold 7 darts", "from 0 to 6"),
        ("go 2929", "off the map"),
        ("go", "needs one"),
        ("hold disruptor", "only breaks Barriers"),
        ("objective", "no objective"),
        ("close tower", "not an enemy"),
        ("@everyone dance", "I do not know"),
        ("...", "Give an order"),
    ],
)
async def test_a_bad_order_is_refused_with_its_cause(world, typed, cause):
    await start_duel(world)
    assert cause in refusal(await world.one.slash("uw order", order=typed))


async def test_auto_play_gives_the_usual_order_to_a_warrior_with_none(world):
    await start_duel(world)
    for person in (world.one, world.two):
        await person.slash("uw shield", amount=0)
    person, _ = who_is_up(world)
    assert "has no order" in refusal(await person.slash("uw resume"))
    assert "With none, it closes to 4 and fires" in text(world.board())
    await person.press(world.board(), "Auto-play")
    assert "moves to" in text(world.board())
    assert "order:** Close to 4" in text(sheet_of(person))


async def test_advancing_keeps_the_order_that_was_just_chosen(world):
    await world.one.slash("play ultra-warrior", opponent="easy")
    for label in ("Smoke, then", "Advance until contact"):
        await world.one.press(sheet_of(world.one), label)
    assert text(world.board()).count("moves 6 hexes to") == 2
    assert "order:** Smoke, then" in text(sheet_of(world.one))


async def test_what_an_order_did_cannot_be_undone(world):
    await start_duel(world)
    for person in (world.one, world.two):
        await person.slash("uw shield", amount=0)
    person, _ = who_is_up(world)
    assert "moves to" in said_privately(await person.slash("uw order", order="close 3"))
    assert "taken for you" in refusal(await person.slash("undo"))


async def test_a_missed_decision_keeps_the_order_and_the_player_is_told_what_was_done(world):
    person = await reach_a_stop(world)
    await world.env.advance_time(86401)
    table = await world.table()
    assert table.timing.misses == {table.seat_of(person.id): 1}
    assert '"type":"fire"' in "".join(entry for (entry,) in world.sql("SELECT entry FROM moves"))
    assert "order:** Close to 4" in text(sheet_of(person))
    assert "You missed your last decision, so I carried on with your order." in text(sheet_of(person))
    assert "your order" not in text(world.board())


async def test_a_missed_shield_is_told_until_the_player_is_back(world):
    await start_duel(world)
    await world.one.press(sheet_of(world.one), "Shield 0")
    await world.env.advance_time(86401)
    assert "so I set your shield to 0." in text(sheet_of(world.two))
    assert "shield to 0" not in text(sheet_of(world.one)) + text(world.board())
    await world.one.slash("uw order", order="close 4")
    await world.two.slash("uw order", order="close 4")
    assert "You missed" not in sheet_of(world.two).content


async def test_a_warrior_on_an_order_keeps_his_last_shield_when_his_player_misses_one(world):
    await start_duel(world)
    for person in (world.one, world.two):
        await person.press(sheet_of(person), "Close to 4")
    for person, label in ((world.one, "Shield 0"), (world.two, "Shield 12"), (world.one, "Shield 0")):
        await person.press(sheet_of(person), label)
    await world.env.advance_time(86401)
    assert sum('"amount":12' in entry for (entry,) in world.sql("SELECT entry FROM moves")) == 2
    assert "I set your last shield again" in text(sheet_of(world.two))


async def test_stops_are_remembered_for_the_next_game_and_orders_are_not(world):
    await world.one.slash("play ultra-warrior", opponent="easy")
    await world.one.slash("uw order", order="hold heat")
    await world.one.press(sheet_of(world.one), "Stop for harmful ground")
    await world.one.press((await world.one.slash("resign")).response.message, "Resign")
    await world.one.press(world.board(), "Rematch")
    assert "No stop for harmful ground" in labels(sheet_of(world.one))
    assert "order:" not in text(sheet_of(world.one))


async def test_each_of_two_warriors_has_an_order_of_his_own(world):
    await start_duel(world, scenario=2)
    await world.two.press(sheet_of(world.two), "Soral: Hold, fire Heat")
    await world.two.slash("uw order", order="go 1410", warrior="ara")
    assert "Araman's order:** Go to 1410" in text(sheet_of(world.two))
    assert "Soral's order:** Hold" in text(sheet_of(world.two))
    assert "[Board](" in text(sheet_of(world.two))


async def test_a_typed_order_is_for_both_warriors_unless_it_names_one(world):
    await start_duel(world, scenario=2)
    for typed in ("hold 5", "Soral ｇｏ １４１０"):
        await world.two.fill(await world.two.press(sheet_of(world.two), "Type order"), typed, in_dm=True)
    assert "Araman's order:** Hold" in text(sheet_of(world.two))
    assert "Soral's order:** Go to 1410" in text(sheet_of(world.two))


async def test_a_warrior_with_a_name_outside_english_is_played_by_buttons_and_full_width_typing(world):
    scenario = CHASE.replace("Lance", "Илья Муромец").replace("Aramas", "宮本武蔵").encode()
    await world.person("Admin", manage_guild=True).slash("pack add", file=("a.toml", scenario), name="Cast")
    await world.one.slash("play ultra-warrior", pack="Cast")
    await world.two.press(world.board(), "Join")
    await world.one.press(world.board(), "Start")
    for person in (world.one, world.two):
        await person.press(sheet_of(person), "Shield 6")
    wide = a_hex(world).translate(str.maketrans("0123456789", "０１２３４５６７８９"))
    assert "moves to" in said_privately(await who_is_up(world)[0].slash("uw move", to=wide))
    await who_is_up(world)[0].press(world.board(), "Heat")
    assert re.search("(宮本武蔵|Илья Муромец)'s Heat .*(Илья Муромец|宮本武蔵)", text(world.board()))
