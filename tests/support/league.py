"""Quick ways to a server with results in it."""

import json
from dataclasses import replace

from sqlalchemy import insert

from bot.store import guilds, schema
from bot.store.results import ResultRow
from bot.tables import turns
from tests.support.world import text

HOUR, DAY = 3600, 86400


async def duel(world, winner, loser, channel=None):
    """Through the real client. Returns the finished board."""
    await winner.slash("play ultra-warrior", channel)
    await loser.press(world.board(channel), "Join")
    await loser.press(world.board(channel), "Start")
    await loser.slash("uw shield", channel, amount=0)  # Before that, resigning leaves no result.
    await loser.confirm("Resign", "resign", channel)
    return world.board(channel)


async def play_out(world, level="hard"):
    """Finish the newest table, with a computer choosing each person's moves."""

    def to_the_end(table):
        while waiting := table.match.waiting_on:
            table = turns.act(table, min(waiting), table.match.think(min(waiting), level))
        return table

    table = await world.parts.change(world.sql("SELECT max(id) FROM tables")[0][0], to_the_end)
    await world.deliver(table.id)
    return table


async def score(parts, guild_id, game, ladder, seats, names=None, **shared):
    """Count a game that nobody has to play. A seat is a user id, a side, a verdict and any scores."""
    database = parts.database
    for user_id, name in (names or {}).items():
        await guilds.note_name(database, guild_id, user_id, name)
    row = {"version": 1, "game": game, "guild_id": guild_id, "channel_id": 1, "status": "over", "setup": "{}"}
    async with database.transaction() as connection:
        table_id = await connection.scalar(
            insert(schema.tables).values(**row, updated_at=0).returning(schema.tables.c.id)
        )
        results = [
            ResultRow(
                table_id,
                seat,
                guild_id,
                game,
                user_id,
                None,
                side,
                "",
                verdict,
                "",
                json.dumps(dict(*scores)),
                parts.clock(),
            )
            for seat, (user_id, side, verdict, *scores) in enumerate(seats)
        ]
        await parts.scorer.record(
            connection, [replace(result, ladder=ladder, **shared) for result in results]
        )
    return table_id


async def solo(world, person, game, ladder, verdict, scores=(), **shared):
    names = {person.id: world.env.backend.get_member(world.guild.id, person.id).nick}
    return await score(
        world.parts, world.guild.id, game, ladder, [(person.id, 0, verdict, scores)], names, **shared
    )


async def board(person, channel=None, **options):
    return (await person.slash("leaderboard", channel, **options)).response.message


def lines(message):
    return message.embeds[0].description.replace(" 👈", "").splitlines()


async def says(person, name, /, **options):
    return text((await person.slash(name, **options)).response)
