"""Makes a table's messages match its plan.

A commit marks the table as due. The courier then compares the plan with what is up, sends the
difference, and clears the mark. Doing that twice changes nothing, so it is also how the bot catches up
after a restart or an outage. The table is due again when its next ping or deadline comes.

Only the process that has the table's shard does this, so nothing is sent twice and each clock fires once.
"""

import logging
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from bot import metrics
from bot.delivery import errors
from bot.delivery.sender import Mail, is_up_to_date
from bot.delivery.blocked_channels import BlockedChannels
from bot.delivery.ephemeral_messages import EphemeralMessages
from bot.delivery.plan import BOARD, CHANNEL_DELETED, ENDING, Wanted, is_channel_deleted, next_change, plan
from bot.scheduling.scheduler import RETRY_DELAYS, Rounds
from bot.delivery.uploads import Uploads
from bot.screens import table as table_screens
from bot.screens.contract import AnyScreens
from bot.screens.screen import Screen
from bot.store.database import DatabaseDown
from bot.store.posts import Post
from bot.store.tables import HANDED_OVER
from bot.tables import clocks
from bot.runtime.locks import Locks
from bot.tables.referee import NoSuchTable, Referee
from bot.tables.saving import UnreadableTable
from bot.tables.table import Refusal, Table
from bot.tables.timing import PauseCause

log = logging.getLogger(__name__)


class Shown(NamedTuple):
    """What an interaction's own answer has just put up."""

    message_id: int
    screen: Screen
    board_of: int | None = None
    """The table's version, if it is the board."""
    is_new: bool = False
    may_be_overwritten: bool = False
    """An earlier delivery was still under way, and its edit may have reached Discord last."""


class _Failure(NamedTuple):
    wait: float | None
    """The least wait before trying again, or None if there is no point."""
    cause: PauseCause = PauseCause.OUTAGE


class Courier:
    def __init__(
        self,
        referee: Referee,
        mail: Mail,
        obstacles: BlockedChannels,
        uploads: Uploads,
        screens: Mapping[str, AnyScreens],
    ) -> None:
        self.panels = EphemeralMessages(uploads)
        self.uploads = uploads
        self.obstacles = obstacles
        self.rounds = Rounds(referee, lambda table_id, attempt: self.deliver(table_id, attempt=attempt))
        self._referee = referee
        self._mail = mail
        self._screens = screens
        self._locks = Locks()
        self._servers_away: set[int] = set()

    async def channel_deleted(self, channel_id: int) -> None:
        """A game in progress waits to be moved, so that deleting its channel neither loses nor escapes it."""
        if row := await self._referee.in_channel(channel_id):
            paused = None
            with suppress(Refusal, UnreadableTable):
                paused = (await self._set_pause(self._referee.read(row), PauseCause.CHANNEL_DELETED)).pause
            if not paused:
                with suppress(Refusal):
                    await self._referee.close(row.id, CHANNEL_DELETED)
            self.obstacles.clear(row.guild_id, channel_id)
            self.rounds.wake(row.id)

    async def server_changed(self, guild_id: int, *, away: bool) -> None:
        """Nobody can play in a server that is unavailable, or that the bot has been removed from."""
        (self._servers_away.add if away else self._servers_away.discard)(guild_id)
        with suppress(DatabaseDown):  # Its tables are looked at again before any clock runs out.
            for table_id in await self._referee.store.live_in(guild_id):
                self.rounds.wake(table_id)

    def is_away(self, guild_id: int | None) -> bool:
        return guild_id in self._servers_away

    def permissions_changed(self, guild_id: int) -> None:
        for table_id in self.obstacles.tables_in(guild_id):
            self.rounds.wake(table_id)

    async def deliver(self, table_id: int, shown: Shown | None = None, attempt: int = 0) -> None:
        """Never raises: whatever fails is logged, and tried again if that could help."""
        lock = self._locks.of(table_id)
        if shown and lock.locked():
            shown = shown._replace(may_be_overwritten=True)
        async with lock:
            self.rounds.cancel(table_id)
            try:
                if not self._referee.store.database.trouble:  # What was sent could not be remembered.
                    await self._deliver(table_id, shown, attempt)
            except NoSuchTable:
                log.info("Table %d has been deleted", table_id)
            except UnreadableTable as error:
                log.error("%s", error)
            except DatabaseDown:
                log.warning("Table %d will be delivered when the database is back", table_id)
            except Exception:
                log.exception("Delivery failed at table %d", table_id)
                self.rounds.follow_up(table_id, None, attempt, wait=0)

    async def _deliver(self, table_id: int, shown: Shown | None, attempt: int) -> None:
        self._referee.uptime.allow_for_a_jump()
        table, now = await self._referee.load(table_id), self._referee.clock()
        if not self._referee.shards.cover(table.guild_id):
            if shown:
                await self._mail.posts.mark(table_id, shown.message_id, shown.screen.digest)
            await self._referee.store.set_due(table_id, None, HANDED_OVER)
            await self._refresh_panels(table, now)
            return
        posts = await self._mail.posts.of(table.id)
        unsaved = await self._note(table, posts, shown) if shown else []
        if BOARD in posts and not shown and table.id in self.rounds.unsure:
            # An answer that was never noted may have changed it, though the plan is now as it was before.
            posts[BOARD] = posts[BOARD]._replace(digest="")
        failures: dict[str, _Failure] = {}
        # No clock starts again, and none runs out, unless the players can be shown the board.
        if clocks.can_pause(table) and (
            table.timing.pause or clocks.is_due(table, now) or self.is_away(table.guild_id)
        ):
            await self._save(unsaved)
            failures = await self._try_the_board(table, posts, now)
            table = await self._set_pause(table, failures[BOARD].cause if failures else None)
            posts = await self._mail.posts.of(table.id)
        if clocks.is_due(table, now) or clocks.needs_winding(table, now):
            table = await self._referee.catch_up(table_id)
        board = shown.screen if shown and shown.board_of == table.version else None
        failures |= await self._send_the_difference(table, posts, unsaved, board, now)
        if (
            clocks.can_pause(table)
            and not table.timing.pause
            and any(not slot.startswith("sheet") for slot in failures)
        ):
            if BOARD not in failures:
                failures |= await self._try_the_board(table, await self._mail.posts.of(table.id), now)
            if BOARD in failures:
                table = await self._set_pause(table, failures[BOARD].cause)
        wait = max((failure.wait for failure in failures.values() if failure.wait is not None), default=None)
        due_at = next_change(table, now)
        # When the retries run out, the table stays due: the next restart or action takes it up.
        await self._referee.store.set_due(table.id, table.version, due_at if wait is None else now, unsaved)
        paused = self._referee.uptime.is_paused(table.guild_id)
        self.rounds.follow_up(table_id, due_at, attempt, wait, paused=paused)
        await self._referee.uptime.watch(table_id, due_at)
        await self._refresh_panels(table, now)

    async def _try_the_board(self, table: Table, posts: dict[str, Post], now: float) -> dict[str, _Failure]:
        """Edit or post it whether or not it has changed. That is the test of whether anyone can play."""
        wanted = plan(table, self._screens[table.game.name], now)[BOARD]
        post = posts[BOARD]._replace(digest="") if BOARD in posts else None
        failure = await self._settle(table, BOARD, wanted, post, now)
        return {BOARD: failure} if failure else {}

    async def _set_pause(self, table: Table, cause: PauseCause | None) -> Table:
        """With no cause, the clock runs."""
        if cause == (table.timing.pause.cause if table.timing.pause else None) or not clocks.can_pause(table):
            return table
        now = self._referee.clock()

        def edit(loaded: Table) -> Table:
            if loaded.channel_id != table.channel_id:  # It has been moved meanwhile.
                return loaded
            return clocks.pause(loaded, cause, now) if cause else clocks.resume(loaded, now)

        return await self._referee.change(table.id, edit)

    async def _save(self, unsaved: list[Post]) -> None:
        while unsaved:
            await self._mail.posts.put(unsaved.pop())

    async def _send_the_difference(
        self, table: Table, posts: dict[str, Post], unsaved: list[Post], board: Screen | None, now: float
    ) -> dict[str, _Failure]:
        """By slot. If there is nothing to send, the `unsaved` posts are left for the caller's own write."""
        screens = self._screens[table.game.name]
        wanted = plan(table, screens, now, board)
        if ENDING in wanted:
            ending = table_screens.ending(table, screens, await self._referee.history(table))
            wanted[ENDING] = Wanted(ending or wanted[ENDING].screen)
        is_paused = table.timing.pause is not None and clocks.can_pause(table)
        if (
            BOARD in posts
            and not is_paused
            and any(slot.startswith("ping") and slot not in posts for slot in wanted)
        ):
            # Discord does not tell us of deleted messages, so make sure of the board before pointing at it.
            posts[BOARD] = await self._mail.verified(posts[BOARD])
        owed = [
            slot
            for slot in wanted | posts
            if not is_up_to_date(table, wanted.get(slot), posts.get(slot))
            and (slot.startswith("sheet") or not is_paused)
        ]
        if owed:
            await self._save(unsaved)
        tried = {
            slot: await self._settle(table, slot, wanted.get(slot), posts.get(slot), now) for slot in owed
        }
        failures = {slot: failure for slot, failure in tried.items() if failure}
        if not failures and any(slot in wanted and wanted[slot].user_id is None for slot in owed):
            self.obstacles.note_success(table.guild_id, table.channel_id)
        return failures

    async def _note(self, table: Table, posts: dict[str, Post], shown: Shown) -> list[Post]:
        digest = shown.screen.digest
        if shown.is_new:
            old = posts.get(BOARD)
            posts[BOARD] = Post(table.id, BOARD, table.channel_id, shown.message_id, "", digest)
            await self._mail.replace(old, posts[BOARD])
            return []
        digest = "" if shown.may_be_overwritten else digest
        noted = [
            post._replace(digest=digest) for post in posts.values() if post.message_id == shown.message_id
        ]
        posts.update({post.slot: post for post in noted})
        return noted

    async def _settle(
        self, table: Table, slot: str, wanted: Wanted | None, post: Post | None, now: float
    ) -> _Failure | None:
        in_channel = wanted.user_id is None if wanted else bool(post and post.channel_id == table.channel_id)
        if in_channel and is_channel_deleted(table):
            return _Failure(None, PauseCause.CHANNEL_DELETED)
        if in_channel and self.is_away(table.guild_id):
            return _Failure(None, PauseCause.SERVER_AWAY)
        if in_channel and self.obstacles.is_hopeless(table.channel_id):
            return _Failure(RETRY_DELAYS[0], PauseCause.NO_ACCESS)
        try:
            if wanted:
                unsure = table.id in self.rounds.unsure or (slot == BOARD and post is None)
                await self._mail.bring_up_to_date(table, slot, wanted, post, now, unsure=unsure)
            elif post:
                await self._mail.remove(post)
        except errors.FAILURES as error:
            log.warning("Could not deliver %s at table %d: %s", slot, table.id, errors.describe(error))
            metrics.DISCORD_ERRORS.labels(errors.status(error)).inc()
            code, cause = errors.code(error), PauseCause.OUTAGE
            if in_channel and code == errors.CHANNEL_GONE:
                cause = PauseCause.CHANNEL_DELETED
                await self.channel_deleted(table.channel_id)
            elif in_channel and code in errors.NOT_ALLOWED and table.guild_id:
                cause = PauseCause.NO_ACCESS
                await self.obstacles.report(table.guild_id, table.channel_id, code, table.id, table.people)
            return _Failure(getattr(error, "retry_after", 0) if errors.may_pass(error) else None, cause)
        return None

    async def _refresh_panels(self, table: Table, now: float) -> None:
        for seat, player in enumerate(table.players):
            if player.user_id and self.panels.is_open(table.id, player.user_id, now):
                sheet = table_screens.sheet(table, self._screens[table.game.name], seat, in_dm=False)
                await self.panels.refresh(table.id, player.user_id, sheet)
