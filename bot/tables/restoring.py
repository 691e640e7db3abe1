"""Games that come back from a backup. They may have ended since it was taken, and published their seeds."""

import logging
from contextlib import suppress
from dataclasses import replace

from bot.store import days
from bot.store.notes import BACKUP_TAKEN_AT, delete_note, read_notes
from bot.tables import lobby, turns
from bot.tables.referee import NoSuchTable, Referee
from bot.tables.saving import UnreadableTable
from bot.tables.table import Closure, Status, Table

log = logging.getLogger(__name__)

RESTORED = "it was restored from a backup, with new dice"


async def renew_dice_if_restored(referee: Referee) -> None:
    """At start-up. It is safe to cut short, and for several processes to do at once."""
    database = referee.store.database
    note = (await read_notes(database, BACKUP_TAKEN_AT)).get(BACKUP_TAKEN_AT)
    if note is None:
        return
    table_ids = await referee.store.with_status(Status.PLAYING)
    for table_id in table_ids:
        with suppress(NoSuchTable, UnreadableTable):
            await referee.change(table_id, lambda table: renewed(table, float(note)))
    await days.renew_secrets(database, lobby.new_seed)
    await delete_note(database, BACKUP_TAKEN_AT)
    log.warning("This database is a backup. Its %d games in progress have new dice", len(table_ids))


def renewed(table: Table, backup_taken_at: float) -> Table:
    """It is unranked too, because cards that are already shuffled and sheets that were shown stay known."""
    if table.status is not Status.PLAYING or table.restored_from == backup_taken_at:
        return table
    table = replace(table, restored_from=backup_taken_at, unranked=RESTORED)
    if table.daily:  # Its dice must be everyone's.
        return turns.close(table, Closure(reason="it was restored from a backup"))
    return replace(table, match=table.require_match().with_new_seed(lobby.new_seed()), answered=None)
