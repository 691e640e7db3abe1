"""A game goes on in words where Discord takes no files from the bot."""

import weakref

import discord
import pytest
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.http import router

from bot.delivery.payloads import for_sending
from bot.screens.screen import Download, Screen
from tests.support.duel import reach_first_impulse, who_is_up
from tests.support.world import controls, labels, said_privately, text


@pytest.fixture
def limited(world, monkeypatch):
    """The server's uploads are limited while the list holds anything."""
    dispatch, refusals, on = router.dispatch, [], [True]
    dms = [str(person.member.user.dm_channel.id) for person in (world.one, world.two)]

    def refuse_files(backend, method, path, **rest):
        if on and rest.get("files") and not any(channel in path for channel in dms):
            refusals.append(path)
            raise BackendError(403, 400001, "Access to file uploads has been limited for this guild")
        return dispatch(backend, method, path, **rest)

    monkeypatch.setattr(router, "dispatch", refuse_files)
    return on, refusals


def refs(message):
    return [control.get("value") or control["custom_id"] for control in controls(message)]


def deny_attach_files(world):
    denied = discord.Permissions(attach_files=True).value
    world.env.backend.set_overwrite(world.channel.id, Overwrite(world.env.backend.bot_user.id, 1, 0, denied))


async def test_a_duel_goes_on_as_text_after_one_refused_upload_and_the_picture_comes_back(world, limited):
    on, refusals = limited
    await reach_first_impulse(world)
    await who_is_up(world)[0].press(world.board(), "Wait")
    assert (world.board().attachments, len(refusals)) == ([], 1)
    assert all(words in text(world.board()) for words in ("Around", "does not let me upload", "🔒"))
    as_text = refs(world.board())
    on.clear()
    await world.env.advance_time(3601)
    await world.one.slash("board")
    assert (len(world.board().attachments), refs(world.board())) == (1, as_text)


@pytest.mark.parametrize("command", ["play lancer", "play ultra-warrior", "play warp-lancer"])
async def test_a_picture_game_starts_without_attach_files_and_uploads_nothing(world, command):
    deny_attach_files(world)
    await world.one.slash(command)
    for label in ("Add computer", "Start"):
        if label in labels(world.board()) and (label == "Start" or "ultra" in command):
            await world.one.press(world.board(), label)
    assert (await world.table()).match
    assert labels(world.board())
    assert not any(message.attachments for message in world.public())


async def test_a_record_that_cannot_be_uploaded_to_the_server_comes_by_dm(world, limited):
    await world.one.slash("play vorpal")
    await world.one.confirm("Resign", "resign")
    assert "by DM" in said_privately(await world.one.press(world.board(), "Download"))
    assert world.one.dms[-1].attachments[0].filename.endswith(".json")


def test_a_file_that_has_been_sent_is_freed_without_a_garbage_collection():
    (file,) = for_sending(Screen(download=Download("record.json", b"{}")))["files"]
    content = weakref.ref(file.fp)
    file.close()
    del file
    assert content() is None
