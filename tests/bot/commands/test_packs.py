"""`/pack`, and `/play` with a pack, through the real client."""

import asyncio
import os

import pytest

from bot.commands import attachments
from bot.commands.packs import library
from bot.commands.packs.reader import FileReader
from bot.runtime.workers import Limits, Workers
from bot.settings import SettingsError, load_settings
from engine.files.uploads import MOST_UPLOADED
from engine.vorpal.cards import built_in_deck
from tests.support.compcon import lcp_file
from tests.support.packs import CHASE, DECK, SET, SHEET, changed, read
from tests.support.world import answer, labels, open_world, refusal, said_privately, text


@pytest.fixture
def admin(world):
    return world.person("Admin", manage_guild=True)


async def add(admin, filename, content, channel=None, **options):
    data = content.encode() if isinstance(content, str) else content
    return await admin.slash("pack add", channel, file=(filename, data), **options)


async def download(result):
    file = next(file for file in answer(result).attachments if not file.filename.endswith(".png"))
    return file.filename, await file.read()


async def offered(person, game):
    return list(await person.suggestions(f"play {game}", "pack"))


async def test_a_pack_is_added_listed_offered_played_and_kept_over_a_restart(world, admin):
    added = said_privately(await add(admin, "Soup.csv", SHEET))
    assert "Added Soup\nIt has 3 cards, 1 monster, 1 item, 1 exit." in added
    await world.restart()
    assert "Packs (1 of 50)\n**Soup** · vorpal" in said_privately(await admin.slash("pack list"))
    assert (await offered(world.one, "vorpal"), await offered(world.one, "warp-lancer")) == (["Soup"], [])
    assert "Try Soup" in refusal(await world.one.slash("play vorpal", pack="zzz"))
    await world.one.slash("play vorpal", pack="soup · 3 cards")
    assert (await world.table()).match.state.run.deck == read("Soup.csv", SHEET)
    assert "Cards from a pack" in text(world.board())


async def test_a_game_its_rematch_and_its_record_outlive_their_pack(world, admin):
    await add(admin, "Soup.csv", SHEET)
    await world.one.slash("play vorpal", pack="Soup", ask=True)
    replaced = await add(admin, "other.toml", DECK, name="SOUP")
    assert "Replaced SOUP" in said_privately(replaced)
    assert read(*await download(replaced)) == read("Soup.csv", SHEET)
    assert await download(await admin.slash("pack remove", pack="soup")) == ("other.toml", DECK.encode())
    await world.restart()
    assert await offered(world.one, "vorpal") == []
    await world.one.press((await world.one.slash("resign")).response.message, "Resign")
    assert "Café Ogre" in (await download(await world.one.press(world.board(), "Download")))[1].decode()
    await world.one.press(world.board(), "Play again")
    table = await world.table()
    assert (table.id, table.match.state.run.deck) == (2, read("Soup.csv", SHEET))


async def test_packs_are_private_to_their_server_and_to_those_who_manage_it(world, admin):
    await add(admin, "Soup.csv", SHEET)
    guild = world.env.create_guild()
    channel, stranger = guild.create_text_channel("far"), world.person("Far", guild, manage_guild=True)
    assert "no packs yet" in said_privately(await stranger.slash("pack list", channel))
    for command in ("play vorpal", "pack export", "pack remove"):
        assert refusal(await stranger.slash(command, channel, pack="Soup"))
    assert "no pack" in refusal(await admin.slash_in_dm("play vorpal", pack="Soup"))

    assert "`/pack add`" in said_privately(await admin.confirm("Your own content", "help"))
    group = world.env.bot.tree.get_command("pack")
    assert group.default_permissions.manage_guild
    group.default_permissions = None  # As when a server's settings open the command to everyone.
    await world.env.bot.tree.sync()
    for command in ("pack remove", "pack export"):
        assert "Manage Server" in refusal(await world.one.slash(command, pack="Soup"))
    assert "Manage Server" in refusal(await add(world.one, "b.csv", SHEET))
    assert "Manage Server" in refusal(await world.one.slash("pack list"))
    assert await offered(admin, "vorpal") == ["Soup"]


async def test_a_refused_upload_or_removal_changes_nothing(world, admin, monkeypatch):
    monkeypatch.setattr(library, "MOST_PACKS", 1)
    await add(admin, "Soup.csv", SHEET)
    before = world.sql("SELECT * FROM packs")
    bad = changed(changed(SHEET, "2d6+1", "2d7"), "Café Ogre", "**@everyone**")
    assert 'row 2 "\\*\\*@\u200beveryone\\*\\*", fight' in refusal(await add(admin, "Soup.csv", bad))
    assert "8 MB" in refusal(await add(admin, "Soup.csv", b" " * (MOST_UPLOADED + 1)))
    assert "at most 50 packs" in refusal(await add(admin, "Stew.csv", SHEET))
    assert "already a pack for vorpal" in refusal(await add(admin, "set.toml", SET, name="Soup"))
    assert "whole name" in refusal(await admin.slash("pack remove", pack="So"))
    assert world.sql("SELECT * FROM packs") == before
    assert "Replaced" in said_privately(await add(admin, "Soup.csv", SHEET))


async def test_a_column_that_is_not_used_is_named_when_the_pack_is_added(admin):
    added = await add(admin, "Soup.csv", SHEET.replace("\n", ",artist\n"))
    assert '⚠️ These columns are not used\\: "artist".' in said_privately(added)


async def test_the_limit_on_time_refuses_a_new_file_and_never_a_stored_pack(world, admin, monkeypatch):
    await add(admin, "Soup.csv", SHEET)
    await world.restart()
    monkeypatch.setattr(library, "UPLOAD_LIMITS", Limits(seconds=0.05))
    for result in (
        await add(admin, "set.toml", SET),
        await world.one.slash("lancer import", file=("pilot.json", b"{}")),
    ):
        assert refusal(result).endswith("it takes more than 0.05 seconds.")
    await world.one.slash("play vorpal", pack="Soup")
    assert (await world.table()).match.state.run.deck == read("Soup.csv", SHEET)


async def test_a_member_has_one_file_read_at_a_time(world, admin, monkeypatch):
    async def slowly(attachment):
        await asyncio.sleep(60 if attachment.filename == "Slow.csv" else 0)
        return await download(attachment)

    download = attachments._download
    monkeypatch.setattr(attachments, "_download", slowly)
    await add(admin, "Slow.csv", SHEET)
    assert "still reading your last file" in refusal(await add(admin, "Soup.csv", SHEET))
    other = world.person("Other", manage_guild=True)
    assert "Added" in said_privately(await add(other, "Stew.csv", SHEET))
    await world.env.advance_time(61)
    assert refusal(await add(admin, "Soup.csv", "nonsense"))
    assert "Added" in said_privately(await add(admin, "Soup.csv", SHEET))


async def test_servers_take_turns_to_have_their_files_read():
    reader, order = FileReader(workers := Workers(most=1)), []

    async def send(guild_id):
        order.append(await reader.run(guild_id, "a.csv", Limits(), abs, guild_id))

    await asyncio.gather(*map(send, (1, 1, 1, 1, 2)))
    await workers.stop()
    assert order == [1, 2, 1, 1, 1]


async def test_a_file_whose_worker_dies_gets_one_line_and_the_host_is_told(caplog):
    reader = FileReader(workers := Workers(most=1))
    said = await reader.run(1, "a.lcp", Limits(), os._exit, 9)
    await workers.stop()
    assert said == "a.lcp: the process that was reading this failed. It may be too large."
    assert "status 9" in caplog.text


async def test_export_gives_built_in_content_and_never_a_formula(world, admin):
    names = await admin.suggestions("pack export", "pack")
    assert len(names) == 11
    sheet = await admin.slash("pack export", pack="Built-in Vorpal deck", spreadsheet=True)
    assert read(*await download(sheet)) == built_in_deck()
    assert (await download(await admin.slash("pack export", pack="warp")))[1] == SET.encode()
    assert "no spreadsheet form" in refusal(await admin.slash("pack export", pack="warp", spreadsheet=True))
    await add(admin, "Soup.csv", changed(SHEET, "Ladle", "=1+1"))
    assert b'"\'=1+1"' in (await download(await admin.slash("pack export", pack="Soup")))[1]


async def test_a_scenario_is_previewed_and_played_from_a_lobby(world, admin):
    added = await add(admin, "a.toml", CHASE.replace("Lance", "Red Baron"), name="Chase")
    assert (await added.response.attachments[0].read()).startswith(b"\x89PNG")
    assert "not both" in refusal(await world.one.slash("play ultra-warrior", pack="Chase", scenario=2))
    await world.one.slash("play ultra-warrior", pack="Chase")
    await admin.slash("pack remove", pack="Chase")
    assert not any(label.startswith("1. ") for label in labels(world.board()))
    await world.two.press(world.board(), "Join")
    await world.one.press(world.board(), "Start")
    assert "Red Baron" in text(world.board())


async def test_a_sets_own_ships_are_chosen_before_launch_and_its_names_stay_text(world, admin):
    mine = changed(changed(SET, ".needle", ".mule"), 'name = "Engine"', 'name = "[a](b)"')
    await add(admin, "a.toml", changed(mine, "The Needle", "The Mule"), name="Mine")
    assert "choose from anvil, mule" in refusal(
        await world.one.slash("play warp-lancer", pack="Mine", ship="needle")
    )
    await world.one.slash("play warp-lancer", pack="Mine", run="full")
    await world.one.press(world.board(), "The Mule")
    assert "The Mule · Full run" in text(world.board())
    said = refusal(await world.one.slash("warp ship power", card="engine", crystals=2))
    assert "\\[a\\](b)" in said
    assert "[a]" not in said + text(world.board())


async def test_a_content_packs_npcs_are_fielded_and_one_with_none_is_not_offered_and_says_why(world, admin):
    gear = await add(admin, "a.lcp", lcp_file(npc_classes=None), name="Gear")
    assert "no NPC classes" in said_privately(gear)
    assert "offers it" not in said_privately(gear)
    assert "⚠️" not in said_privately(gear)
    assert "/lancer import" in refusal(await world.one.slash("play lancer", pack="Gear"))
    added = said_privately(await add(admin, "a.lcp", lcp_file()))
    assert ("1 NPC class," in added, "`/play lancer` offers it" in added) == (True, True)
    assert await offered(world.one, "lancer") == ["Scrapyard"]
    await world.one.slash("play lancer", pack="Scrapyard")
    await admin.slash("pack remove", pack="Scrapyard")
    await world.one.press(world.board(), "Start")
    table = await world.table()
    assert (table.status, table.options.forces.pack) == ("playing", "Scrapyard")


async def test_a_deck_that_ends_as_it_is_dealt_frees_the_channel(world, admin):
    await add(admin, "Door.csv", "kind,name\nexit,Door\n")
    await world.one.slash("play vorpal", pack="Door")
    assert "Play again" in labels(world.board())
    assert world.sql("SELECT status, claim FROM tables") == [("over", None)]


async def test_the_hosts_folder_serves_every_server_and_a_bad_file_in_it_is_only_reported(tmp_path, caplog):
    folder = tmp_path / "packs"
    folder.mkdir()
    for name, content in {"Soup.csv": SHEET, "bad.toml": "cards = 3", "README.md": "Ours"}.items():
        (folder / name).write_text(content, encoding="utf-8")
    async with open_world(tmp_path / "test.db", packs_folder=folder) as world:
        admin = world.person("Admin", manage_guild=True)
        assert "**Soup** · vorpal · from the host" in said_privately(await admin.slash("pack list"))
        assert "only they can remove it" in refusal(await admin.slash("pack remove", pack="Soup"))
        assert "Cards from a pack" in text((await admin.slash_in_dm("play vorpal", pack="Soup")).response)
        await add(admin, "a.toml", DECK, name="soup")
        assert list(await admin.suggestions("play vorpal", "pack")) == ["soup"]
        await admin.slash("play vorpal", pack="soup")
        assert (await world.table()).match.state.run.deck == built_in_deck()
    assert [record.getMessage() for record in caplog.records if "pack" in record.name] == [
        "A pack is left out: bad.toml, cards: this should be a list."
    ]


def test_a_missing_folder_names_its_setting(monkeypatch):
    monkeypatch.setenv("GAMEWARDEN_PACKS_FOLDER", "nowhere")
    with pytest.raises(SettingsError, match="GAMEWARDEN_PACKS_FOLDER"):
        load_settings()


async def test_a_servers_packs_go_with_its_other_data(world, admin):
    await add(admin, "Soup.csv", SHEET)
    world.env.backend.remove_guild(world.guild.id)
    await world.env.settle()
    await world.env.advance_time(29 * 86_400)
    assert world.sql("SELECT name FROM packs")
    await world.env.advance_time(2 * 86_400)
    assert not world.sql("SELECT name FROM packs")
