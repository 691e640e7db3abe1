"""Games that come back from a backup. They may have ended since it was taken, and published their seeds."""

import logging
from contextlib import suppress
from dataclasses import dataclass

from bot.store import days
from bot.store.database import Database
from bot.store.notes import BACKUP_TAKEN_AT, delete_note, read_notes
from bot.store.tables import TableStore
from bot.store.tournaments import TournamentStore
from bot.tables import lobby, turns
from bot.tables.referee import Referee
from bot.tables.saving import UnreadableTable
from bot.tables.table import Closure, Status, Table
from bot.tables.tables import NoSuchTable, Tables
from engine.core.frozen import replace

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RenewDice:
    """It is unranked too, because cards that are already shuffled and sheets that were shown stay known."""

    backup_taken_at: float
    seed: str

    def apply(self, table: Table, now: float) -> Table:
        if table.status is not Status.PLAYING or table.bookkeeping.restored_from == self.backup_taken_at:
            return table
        table = table.with_bookkeeping(restored_from=self.backup_taken_at).with_timing(answered=None)
        table = replace(table, unranked="it was restored from a backup, with new dice")
        if table.venue.is_private:  # Its dice must be everyone's.
            return turns.close(table, Closure(reason="it was restored from a backup"))
        return replace(table, match=table.require_match().with_new_seed(self.seed))


async def renew_dice_if_restored(
    database: Database, store: TableStore, tables: Tables, referee: Referee
) -> None:
    """At start-up. It is safe to cut short, and for several processes to do at once."""
    note = (await read_notes(database, BACKUP_TAKEN_AT)).get(BACKUP_TAKEN_AT)
    if note is None:
        return
    table_ids = await store.with_status(Status.PLAYING)
    for table_id in table_ids:
        with suppress(NoSuchTable, UnreadableTable):
            await referee.submit(await tables.get(table_id), RenewDice(float(note), lobby.new_seed()))
    await days.renew_secrets(database, lobby.new_seed)
    await TournamentStore(database).renew_secrets(lobby.new_seed)
    await delete_note(database, BACKUP_TAKEN_AT)
    log.warning("This database is a backup. Its %d games in progress have new dice", len(table_ids))
