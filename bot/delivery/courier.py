"""Makes a table's messages match its plan.

A commit marks the table as due. The courier then compares the plan with what is up, sends the
difference, and clears the mark. Doing that twice changes nothing, so it is also how the bot catches up
after a restart or an outage. The table is due again when its next ping or deadline comes.
"""

import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import aiohttp
import discord

from bot.delivery import errors
from bot.delivery.mail import Mail
from bot.delivery.panels import Panels
from bot.delivery.plan import BOARD, ENDING, Wanted, next_change, plan
from bot.screens import table as table_screens
from bot.screens.contract import AnyScreens
from bot.store.posts import Post
from bot.tables.alarms import Alarms
from bot.tables.locks import TableLocks
from bot.tables.referee import NoSuchTable, Referee
from bot.tables.saving import UnreadableTable
from bot.tables.table import Closure, Refusal, Table

log = logging.getLogger(__name__)

RETRY_DELAYS = (10.0, 30.0, 120.0, 600.0)
CHANNEL_DELETED = Closure(reason="its channel was deleted")


class Shown(NamedTuple):
    """What an interaction's own answer has just put up."""

    message_id: int
    digest: str
    new_board: bool = False


class Courier:
    def __init__(self, referee: Referee, mail: Mail, screens: Mapping[str, AnyScreens]) -> None:
        self.panels = Panels()
        self._referee = referee
        self._mail = mail
        self._screens = screens
        self._locks = TableLocks()
        self._alarms = Alarms(referee.clock)

    async def resume(self) -> None:
        await self._referee.uptime.start()
        for table_id, due_at in (await self._referee.store.due()).items():
            self._wake_at(table_id, due_at)
            await self._referee.uptime.watch(table_id, due_at)

    async def stop(self) -> None:
        await self._alarms.stop()
        await self._referee.uptime.stop()

    async def channel_deleted(self, channel_id: int) -> None:
        if row := await self._referee.in_channel(channel_id):
            with suppress(Refusal):
                await self._referee.close(row.id, CHANNEL_DELETED)
            self._wake_at(row.id, 0)

    async def deliver(self, table_id: int, shown: Shown | None = None, attempt: int = 0) -> None:
        """Never raises: whatever fails is logged, and tried again if that could help."""
        async with self._locks.of(table_id):
            self._alarms.cancel(table_id)
            try:
                await self._deliver(table_id, shown, attempt)
            except NoSuchTable:
                log.info("Table %d has been deleted", table_id)
            except UnreadableTable as error:
                log.error("%s", error)
            except Exception:
                log.exception("Delivery failed at table %d", table_id)
                if attempt < len(RETRY_DELAYS):
                    self._wake_at(table_id, self._referee.clock() + RETRY_DELAYS[attempt], attempt + 1)

    async def _deliver(self, table_id: int, shown: Shown | None, attempt: int) -> None:
        table, now = await self._referee.catch_up(table_id), self._referee.clock()
        posts = await self._mail.posts.of(table_id)
        if shown:
            await self._note(table, posts, shown)
        screens = self._screens[table.game.name]
        wanted = plan(table, screens, now)
        if ENDING in wanted:
            wanted = plan(table, screens, now, await self._referee.history(table))
        if BOARD in posts and any(slot.startswith("ping") and slot not in posts for slot in wanted):
            # Discord does not tell us of deleted messages, so make sure of the board before pointing at it.
            posts[BOARD] = await self._mail.verified(posts[BOARD])
        done = [
            await self._settle(table, slot, wanted.get(slot), posts.get(slot), now) for slot in wanted | posts
        ]
        await self._refresh_panels(table, now)
        retry = not all(done) and attempt < len(RETRY_DELAYS)
        due_at = now + RETRY_DELAYS[attempt] if retry else next_change(table, now)
        # When the retries run out, the table stays due: the next restart or action takes it up.
        await self._referee.store.set_due(table.id, table.version, due_at if all(done) else now)
        if due_at is not None and table_id not in self._alarms:
            self._wake_at(table_id, due_at, attempt + 1 if retry else 0)
        await self._referee.uptime.watch(table_id, due_at)

    async def _note(self, table: Table, posts: dict[str, Post], shown: Shown) -> None:
        slot = next((slot for slot, post in posts.items() if post.message_id == shown.message_id), None)
        if shown.new_board:
            slot, post = BOARD, Post(table.id, BOARD, table.channel_id, shown.message_id, "", shown.digest)
        elif slot:
            post = replace(posts[slot], digest=shown.digest)
        else:
            return
        await self._mail.replace(posts.get(slot), post)
        posts[slot] = post

    async def _settle(
        self, table: Table, slot: str, wanted: Wanted | None, post: Post | None, now: float
    ) -> bool:
        """False if it is worth trying again later."""
        if table.closure == CHANNEL_DELETED and (wanted is None or wanted.user_id is None):
            return True
        try:
            if wanted:
                await self._mail.bring_up_to_date(table, slot, wanted, post, now)
            elif post:
                await self._mail.remove(post)
        except discord.HTTPException as error:
            log.warning(
                "Discord refused %s at table %d: status %d, code %d", slot, table.id, error.status, error.code
            )
            if error.code == errors.CHANNEL_GONE and slot == BOARD:
                await self.channel_deleted(table.channel_id)
            return error.status < 500 and error.status != 429
        except (aiohttp.ClientError, OSError) as error:
            log.warning(
                "Could not reach Discord for %s at table %d: %s", slot, table.id, type(error).__name__
            )
            return False
        return True

    async def _refresh_panels(self, table: Table, now: float) -> None:
        for seat, player in enumerate(table.players):
            if player.user_id and self.panels.is_open(table.id, player.user_id, now):
                sheet = table_screens.sheet(table, self._screens[table.game.name], seat, in_dm=False)
                await self.panels.refresh(table.id, player.user_id, sheet)

    def _wake_at(self, table_id: int, due_at: float, attempt: int = 0) -> None:
        self._alarms.set(table_id, due_at, lambda: self.deliver(table_id, attempt=attempt))
