"""Looking back at a finished game: its record, its steps and its film."""

from collections.abc import Mapping

from bot.interactions.handlers import Click, Handlers
from bot.interactions.limits import Limit, UserLimits
from bot.runtime.pauses import with_pauses
from bot.screens.contract import UNKNOWN_CONTROL, GameScreens
from bot.screens.refs import Verb
from bot.screens.screen import Download, Screen
from bot.screens.steps import page_of, step_screen, told_screen
from bot.tables.records import Records
from bot.tables.table import Refusal

MOST_PLAIN_BYTES = 9 * 1024 * 1024
"""A larger record is compressed, to stay under Discord's 10 MiB."""
_CHECKABLE = "`gamewarden replay` plays this file back, and checks every roll."
_FROM_OLDER_RULES = "This game began under older rules. `gamewarden replay` says what it can still check."
_OUTDATED = "I cannot replay this game: it was played under older rules. **Step through** tells it in words."


def add_review_clicks(
    handlers: Handlers, records: Records, screens: Mapping[str, GameScreens], limits: UserLimits
) -> None:
    async def send_record(click: Click) -> None:
        table = click.table
        download = Download(f"{table.game.name}-table-{table.id}.json", (await records.text(table)).encode())
        if len(download.content) > MOST_PLAIN_BYTES:
            download = Download(f"{download.filename}.xz", await records.compressed(download.content))
        is_current = table.bookkeeping.rules_version == table.game.rules_version
        said = _CHECKABLE if is_current else _FROM_OLDER_RULES
        await click.reply.privately(Screen(said, download=download))

    async def show_step(click: Click) -> None:
        """With no argument it opens a new message at the start. Otherwise it turns that message."""
        table, wanted = click.table, click.ref.argument
        if wanted and not wanted.isdecimal():
            raise Refusal(UNKNOWN_CONTROL)
        step = min(int(wanted or 0), table.require_match().moves - 1)
        game = screens[table.game.name]
        chapters = await records.chapters(table, game.review.chapter)
        if chapters and (played := await records.step(table, step)):
            screen = await with_pauses(step_screen, table, game, played, step, chapters)
        else:
            steps = page_of(table, step)
            screen = told_screen(table, game, steps, await records.stored_events(table, steps))
        await (click.reply.update if wanted else click.reply.privately)(screen)

    async def show_film(click: Click) -> None:
        table = click.table
        limits.count(Limit.DOWNLOADS, click.user_id)
        await click.reply.promise()
        film = await records.film(table, screens[table.game.name].review.film)
        if film is None:
            raise Refusal(_OUTDATED)
        download = Download(f"table-{table.id}.gif", film)
        await click.reply.privately(Screen(f"Table {table.id}, replayed.", download=download))

    handlers.on_verb(Verb.RECORD, send_record)
    handlers.on_verb(Verb.STEP, show_step)
    handlers.on_verb(Verb.FILM, show_film)
