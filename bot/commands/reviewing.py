"""Looking back at a finished game: its record, its steps and its film.

Replaying a long game takes seconds, so it is done in another process.
"""

import lzma
from dataclasses import replace

from bot.interactions.responder import Desk
from bot.interactions.gate import Limit
from bot.delivery.reply import Reply
from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.refs import Ref
from bot.screens.screen import Download, Screen
from bot.screens.steps import step_screen
from bot.tables.table import Refusal, Table
from engine.core.replaying import try_film, try_step

MOST_PLAIN_BYTES = 9 * 1024 * 1024
"""A larger record is compressed, to stay under Discord's 10 MiB."""
_OUTDATED = "I cannot replay this game: it was played under older rules."


async def send_record(desk: Desk, reply: Reply, table: Table) -> None:
    record = (await desk.referee.record(table)).model_dump_json(exclude_none=True).encode()
    download = Download(f"{table.game.name}-table-{table.id}.json", record)
    if len(record) > MOST_PLAIN_BYTES:
        await reply.promise()
        download = Download(
            f"{table.game.name}-table-{table.id}.json.xz", await desk.studio.run(lzma.compress, record)
        )
    await reply.privately(
        Screen("`gamewarden replay` plays this file back, and checks every roll.", download=download)
    )


async def show_step(desk: Desk, reply: Reply, table: Table, ref: Ref) -> None:
    """With no argument it opens a new message at the start. Otherwise it turns that message."""
    record = await desk.referee.record(table)
    if ref.argument and not ref.argument.isdecimal():
        raise Refusal(UNKNOWN_CONTROL)
    step = min(int(ref.argument or 0), len(record.actions))
    played = await desk.studio.run(try_step, type(table.game), record.model_dump_json(), step)
    if played is None:
        raise Refusal(_OUTDATED)
    played = played._replace(match=replace(played.match, game=table.game))
    screen = step_screen(table, desk.screens_of(table), played, step, len(record.actions))
    await (reply.update if ref.argument else reply.privately)(screen)


async def show_film(desk: Desk, reply: Reply, table: Table) -> None:
    desk.door.count(Limit.DOWNLOADS, reply.user_id)
    record = (await desk.referee.record(table)).model_dump_json()
    await reply.promise()
    film = await desk.studio.run(try_film, type(table.game), record, desk.screens_of(table).film)
    if film is None:
        raise Refusal(_OUTDATED)
    await reply.privately(
        Screen(f"Table {table.id}, replayed.", download=Download(f"table-{table.id}.gif", film))
    )
