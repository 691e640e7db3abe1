"""Score contests, through the real client."""

import json

import pytest

from tests.support import league
from tests.support.league import HOUR
from tests.support.night import begin, card, last_pinged, stored, trophies
from tests.support.world import answer, labels, refusal, said_privately, text


async def newest(world):
    return await world.services.tables.get(world.sql("SELECT max(id) FROM tables")[0][0])


async def finish(world):
    """The best computer player takes the newest run to its end."""

    class ToTheEnd:
        def apply(self, table, now):
            while table.match.waiting_on:
                table = league.turns.act(table, 0, table.match.think(0, "normal"))
            return table

    with world.env._bot_scope():
        await world.services.referee.submit(await newest(world), ToTheEnd())
    await world.env.advance_time(0.001)


@pytest.mark.parametrize("game", ["vorpal", "warp-lancer"])
async def test_a_whole_contest_deals_everyone_the_same_runs_and_hides_scores_until_it_is_over(world, game):
    people, seeds = await begin(world, 2, game=game, deals=2), []
    assert last_pinged(world) == {person.id for person in people.values()}
    for _ in range(2):
        assert "/tournament play" in said_privately(await people[1].press(card(world), "Play"))
        seeds.append((await newest(world)).match.chance)
        await finish(world)
    assert "every deal" in refusal(await people[1].slash("tournament play"))
    assert "Deal 1" not in labels(card(world))
    table = said_privately(await people[2].press(card(world), "The whole table"))
    assert "Seed1 · 2 of 2 played" in table
    assert "point" not in table
    await world.restart()
    for seed in seeds:
        await people[2].slash("tournament play")
        assert (await newest(world)).match.chance == seed
        await people[2].confirm("Resign", "resign")
    assert len(set(seeds)) == 2
    assert await trophies(world) == [1]
    assert "Seed1 · **2** points" in text(card(world))
    assert "beating a rival is 1 point" in text(card(world))
    assert f"won it on <t:{(await stored(world)).ends_at:.0f}:D>." in text(card(world))
    assert "Seed2" in said_privately(await world.one.press(card(world), "Deal 2"))
    assert not world.sql("SELECT * FROM standings")


async def test_a_run_gives_away_nothing_before_the_closing_time(world):
    people = await begin(world, 2, game="vorpal", deals=1)
    board = answer(await people[1].slash("tournament play")).message
    assert "plays the same deal in" in said_privately(await people[1].press(card(world), "Rules"))
    assert "Hint" not in labels(board)
    assert "no hints" in refusal(await people[1].slash("vorpal hint"))
    assert "Games to watch" not in said_privately(await people[2].slash("tables"))
    assert "not in this" in refusal(await world.one.slash("tournament play"))
    await people[1].slash("tournament play")
    assert len(world.sql("SELECT id FROM tables")) == 1
    assert "Play Vorpal" in labels((await people[1].slash("daily")).response.message)
    ended = answer(await people[1].confirm("Resign", "resign")).message
    assert {"Next deal"} == {"Next deal", "Step through", "Play again", "Share"} & set(labels(ended))
    exported = await answer(await people[1].confirm("Export", "privacy")).message.attachments[0].read()
    assert "sealed" in json.loads(exported)["games"][0]["withheld"]
    seen = [
        exported.decode(),
        await people[1].small_print(ended),
        repr([r.json for r in world.env.http_requests]),
    ]
    for secret in ((await newest(world)).match.chance, (await stored(world)).secret):
        assert all(secret not in each for each in seen)
    assert len(world.public()) == 2


async def test_stragglers_are_called_and_an_open_run_counts_as_far_as_it_got(world):
    people = await begin(world, 3, game="vorpal", deals=1, deadline="1 hour")
    await people[1].slash("tournament play")
    await finish(world)
    await people[2].slash("tournament play")
    await world.env.advance_time(HOUR - 500)
    assert last_pinged(world) == {people[2].id, people[3].id}
    await world.env.advance_time(501)
    assert await trophies(world) == [1]
    assert "Seed2 · **1** point" in text(card(world))
    assert "over" in refusal(await people[3].slash("tournament play"))


async def test_nobody_wins_a_trophy_by_resigning_or_by_leaving_a_run_open(world):
    people = await begin(world, 2, game="warp-lancer", deals=1, deadline="1 hour")
    await people[1].slash("tournament play")
    await people[1].confirm("Resign", "resign")
    await people[2].slash("tournament play")
    await world.env.advance_time(HOUR + 1)
    assert await trophies(world) == []
    assert "no winner" in world.public()[-1].content
    assert text(card(world)).count("finished no deal") == 2


async def test_a_voided_or_struck_run_scores_nothing_and_the_trophy_passes_on(world):
    people = await begin(world, 2, game="vorpal", deals=1)
    for person in people.values():
        await person.slash("tournament play")
        await finish(world)
    await world.person("Moderator", manage_messages=True).confirm("Void", "void", table=1)
    assert await trophies(world) == [2]
    asked = answer(await world.onlooker.confirm("Strike it out", "tournament correct", match="Seed2")).message
    assert "Deal 1: the run by Seed2. It scores nothing." in text(asked)
    await world.onlooker.press(asked, "Correct it")
    assert await trophies(world) == []


async def test_a_profile_shows_no_run_of_a_contest_until_the_contest_is_over(world):
    people = await begin(world, 2, game="vorpal", deals=1)

    async def profile():
        return text((await people[2].slash("profile", member=people[1].member)).response.message)

    before = await profile()
    await people[1].slash("tournament play")
    await people[1].confirm("Resign", "resign")
    assert await profile() == before
    await people[2].slash("tournament play")
    await people[2].confirm("Resign", "resign")
    assert "Lost · Vorpal" in await profile()


async def test_tables_says_that_a_contest_waits_for_you_until_you_have_played_every_deal(world):
    people = await begin(world, 2, game="vorpal", deals=2)
    assert "Waiting for you" not in said_privately(await world.one.slash("tables"))
    for left in ("2 deals", "1 deal"):
        shown = await people[1].slash("tables")
        assert f"has {left} for you" in said_privately(shown)
        await people[1].press(shown.response.message, "Open Vorpal Cup")
        assert "for you ·" not in said_privately(await people[1].slash("tables"))
        await people[1].confirm("Resign", "resign")
    assert "Waiting for you" not in said_privately(await people[1].slash("tables"))
