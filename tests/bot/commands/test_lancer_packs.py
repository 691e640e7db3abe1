"""Tables with a pack's NPCs, and their records."""

import lzma

from bot.commands import reviewing
from engine.core import playback, records
from engine.lancer.game import LANCER
from tests.support.compcon import lcp_file
from tests.support.world import labels, refusal


async def add_pack(world):
    await world.person("Admin", manage_guild=True).slash("pack add", file=("scrapyard.lcp", lcp_file()))


async def test_npcs_are_named_only_from_a_pack_that_has_them(world):
    await add_pack(world)
    assert "choose a `pack` too" in refusal(await world.one.slash("play lancer", npcs="Welder"))
    assert "called Dragon" in refusal(await world.one.slash("play lancer", pack="Scrapyard", npcs="Dragon"))
    await world.one.slash("play lancer", pack="Scrapyard", npcs="Welder")
    assert (await world.table()).options.forces.pack == "Scrapyard"


async def test_a_record_too_large_for_discord_is_sent_compressed_and_still_replays(world, monkeypatch):
    monkeypatch.setattr(reviewing, "MOST_PLAIN_BYTES", 2_000)
    await add_pack(world)
    await world.one.slash("play lancer", pack="Scrapyard")
    await world.one.press(world.board(), "Start")
    await world.one.confirm("Resign", "resign")
    ending = next(message for message in world.public() if "Download the record" in labels(message))
    await world.one.press(ending, "Download")
    (file,) = world.one.sees()[-1].attachments
    assert file.filename.endswith(".json.xz")
    record = records.Record.model_validate_json(lzma.decompress(await file.read()))
    assert playback.replay(LANCER, record).match.outcome.ending == "resigned"
