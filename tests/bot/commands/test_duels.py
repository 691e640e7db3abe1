"""Whole games through the real client."""

import json
import re

import pytest

from bot.games import GAMES
from bot.tables import lobby
from engine.core.playback import replay
from engine.core.records import Record
from tests.support.arena import HIT, Arena, H, duel, fire
from tests.support.duel import Duellist, start_duel, who_is_up
from tests.support.world import controls, labels, open_world, refusal, said_privately, text


async def by_dm_button(person, amount):
    preset = f"Shield {amount}"
    await person.press(person.dms[-1], preset if preset in labels(person.dms[-1]) else "Shield 0")


async def by_dm_command(person, amount):
    if "🚫" in text((await person.slash_in_dm("uw shield", amount=amount)).response):
        await person.slash_in_dm("uw shield", amount=0)


async def by_my_sheet(person, amount):
    sheet = (await person.press(person.world.board(), "My sheet")).response
    assert sheet.ephemeral
    preset = f"Shield {amount}"
    await person.press(sheet.message, preset if preset in labels(sheet.message) else "Shield 0")


async def duel_to_the_leaderboard(world, set_shield, by_slash=False):
    await start_duel(world)
    board_id = world.board().id
    winner = await Duellist(world, set_shield, by_slash).play_to_the_end()
    board, ending = [message for message in world.public() if message.embeds]
    assert board.id == board_id
    assert text(ending).count("EC Suit **") == 2
    assert "Life **0**" in text(ending)
    places = text((await world.onlooker.slash("leaderboard", game="ultra-warrior")).response).splitlines()
    assert places[1] == f"🥇 **{winner}** · **1138** provisional rating · 1 won, 0 lost"
    assert places[2].endswith("**927** provisional rating · 0 won, 1 lost")


async def test_a_duel_by_buttons_with_shields_set_in_dms(world):
    await duel_to_the_leaderboard(world, by_dm_button)
    sheet, ending = world.one.dms
    assert ("🏆" in text(sheet), "Rematch" in labels(ending)) == (True, True)


async def test_a_duel_by_slash_commands_with_shields_set_in_dms(world):
    await duel_to_the_leaderboard(world, by_dm_command, by_slash=True)


async def test_a_duel_with_dms_closed(world):
    for person in (world.one, world.two):
        world.close_dms(person)
    await duel_to_the_leaderboard(world, by_my_sheet)
    assert world.one.dms == []
    assert len(world.requests("POST", f"{world.one.member.user.dm_channel.id}/messages")) == 1


async def test_a_duel_with_a_restart_after_every_action(world):
    world.restart_after_each_step = True
    await duel_to_the_leaderboard(world, by_dm_button)


async def test_the_channel_and_the_opponent_get_the_same_messages_whatever_the_shield(tmp_path, monkeypatch):
    monkeypatch.setattr(lobby, "new_seed", lambda: "twins")

    async def overheard(shield):
        async with open_world(tmp_path / f"{shield}.db") as world:
            await start_duel(world)
            heard = []

            async def set_shield(person, _):
                await by_dm_button(person, shield if person is world.one else 20)

            duellist = Duellist(world, set_shield)
            while hits_on_one(world) < 2:
                await duellist.step()
                messages = (*world.two.sees(), *world.two.dms)
                heard.append(
                    [(m.id, text(m), controls(m), [await a.read() for a in m.attachments]) for m in messages]
                )
            return heard, text(world.one.dms[-1])

    (heard, own_sheet), (twin_heard, twin_own_sheet) = await overheard(0), await overheard(20)
    assert heard == twin_heard
    assert "suit takes" in own_sheet
    assert "suit takes" not in twin_own_sheet


def hits_on_one(world):
    name = re.search(r"\*\*(\w+)\*\* \(One\)", text(world.board()))[1]
    hit = re.search(rf"{name} is in [^.]* hit for (\d+)", world.board().attachments[0].description)
    return int(hit[1]) // 10 if hit else 0


async def test_the_computer_replies_at_once_and_the_record_replays(world):
    await world.one.slash("play ultra-warrior", scenario=1, opponent="normal")
    assert "Waiting for One." in text(world.board())
    while "🏆" not in text(world.board()):
        if "Waiting for" in text(world.board()):
            await by_dm_button(world.one, 0)
        elif "anyway" in str(
            labels((asked := await world.one.press(world.board(), "Wait")).response.message)
        ):
            await world.one.press(asked.response.message, "Do it anyway")
    assert "0 won, 1 lost on normal" in text(
        (await world.one.slash("leaderboard", game="ultra-warrior")).response
    )
    [file] = (await world.onlooker.press(world.public()[1], "Download")).response.attachments
    record = Record.model_validate(json.loads(await file.read()))
    assert replay(GAMES["ultra-warrior"].rules, record).match.state == (await world.table()).match.state


async def test_one_player_sets_a_shield_for_each_of_two_warriors(world):
    await start_duel(world, scenario=2)
    assert await world.two.suggestions("uw shield", "warrior") == {"Araman": "Araman", "Soral": "Soral"}
    await world.two.slash("uw shield", amount=7, warrior="sor")
    assert "locked in" not in text(world.board())
    await world.two.press(world.two.dms[-1], "Shield 12")
    assert text(world.board()).count("locked in") == 2
    assert [sheet.shield.now for sheet in (await world.table()).match.view(1).sheets.values()] == [12, 7]


async def test_aliens_are_chosen_in_private_and_a_jajoz_teleports_by_form_or_command(world):
    await start_duel(world, scenario=8)
    await world.one.press(world.one.dms[-1], "Jajoz")
    assert "Jajoz" not in text(world.board()) + text(world.two.dms[-1]).replace("**Jajoz**:", "")
    await world.two.slash("uw alien", species="jajoz")
    for person in (world.one, world.two):
        await by_dm_button(person, 0)
    first, second = who_is_up(world)
    await first.press(world.board(), "Begin a teleport")
    await second.slash("uw teleport")
    near_first = next(iter(await first.suggestions("uw teleport", "to")))
    await first.fill(await first.press(world.board(), "Teleport to"), near_first)
    assert "1 to 5 hexes" in refusal(await second.slash("uw teleport", to="0114"))
    label = next(iter((await second.suggestions("uw teleport", "to")).values()))
    assert "teleports to" in said_privately(await second.slash("uw teleport", to=label))
    assert text(world.board()).count("teleports to") == 2


@pytest.mark.parametrize("way", ["menu", "sheet", "form", "command"])
async def test_golbar_is_placed_from_the_board_or_by_command(world, way):
    await start_duel(world, scenario=3)
    arena = Arena(3, Lance="1010", Aramas="1012").write("Aramas", suit=0).shields()
    await world.arrange(arena.do(fire("frost", "Aramas"), (*HIT, 6)).state)
    assert "at least 6 hexes" in refusal(await world.two.slash("uw arrive", at="1011"))
    spot = next(iter(await world.two.suggestions("uw arrive", "at")))
    if way == "menu":
        await world.two.press(world.board(), spot := labels(world.board())[0])
    elif way == "sheet":
        sheet = (await world.two.press(world.board(), "My sheet")).response.message
        await world.two.press(sheet, spot := labels(sheet)[0])
    elif way == "form":
        await world.two.fill(await world.two.press(world.board(), "Another hex"), spot)
    else:
        await world.two.slash("uw arrive", at=spot)
    assert f"**Golbar arrives** in {spot}" in text(world.board())


async def test_the_energizer_is_picked_up_and_carried_off_by_buttons(world):
    await start_duel(world, scenario=7)
    arena = Arena(7, Azure="0110")
    arena.field.energizer = H("0110")
    await world.arrange(arena.shields().state)
    carrier, rival = who_is_up(world)
    for person, label in ((carrier, "Pick up"), (rival, "Wait"), (carrier, "Leave the map")):
        await person.press(world.board(), label)
    assert "the Energizer is off the map" in text(world.board())


async def test_a_game_against_the_computer_can_be_played_in_a_dm(world):
    await world.one.slash_in_dm("play ultra-warrior", scenario=6, opponent="easy")
    await world.one.press(world.one.dms[1], "Shield 0")
    await world.one.press(world.one.dms[0], "⬇️")
    assert "Lucas moves to 0405" in text(world.one.dms[0])


async def test_any_hex_can_be_fired_at_while_shots_fill_the_row(world):
    await start_duel(world)
    await world.arrange(duel().state)
    person, _ = who_is_up(world)
    await person.press(world.board(), "Fire at any hex")
    await person.fill(await person.press(world.board(), "Fire at…"), "heat 1212")
    assert "1212 turns to **Lava**" in text(world.board())


async def test_waiting_in_water_asks_first(world):
    await start_duel(world)
    await world.arrange(duel().lay("water", "1010").state)
    person, _ = who_is_up(world)
    asked = await person.press(world.board(), "Wait")
    assert ("drowns" in said_privately(asked), "🏆" in text(world.board())) == (True, False)
    await person.press(asked.response.message, "Do it anyway")
    assert "Lance is drowned" in text(world.board())


async def test_a_sheets_history_and_the_log_are_one_press_away_in_a_dm(world):
    await start_duel(world, scenario=2)
    await world.two.press(world.two.dms[-1], "Shield 12")
    await world.two.press(world.two.dms[-1], "History")
    assert "Energy **63**, was ~~75~~" in text(world.two.dms[-1])
    assert "**Turn 1** begins" in said_privately(await world.two.press(world.two.dms[-1], "Log"))


async def test_a_duel_is_played_on_text_boards_and_look_answers_in_private(world):
    await world.one.slash("text-boards")
    await world.one.slash("play ultra-warrior", scenario=6, opponent="easy")
    await world.one.slash("uw shield", amount=0)
    await world.one.press(world.board(), "South 0405")
    assert (world.board().attachments, "0405 Clear" in text(world.board())) == ([], True)
    assert (await world.one.suggestions("look", "at", "tow")) == {"Tower": "Tower · 1414"}
    assert "72 strength left" in said_privately(await world.one.slash("look", at="Tower"))
    assert "off the map" in refusal(await world.one.slash("look", at="2929"))
