"""Makes a table's messages match its plan: it sends the difference, and notes the messages' ids.

Doing that twice changes nothing, so it is also how the bot catches up after a restart or an outage. Only the
process that has the table's shard does it, so nothing is sent twice. It never changes a table.
"""

import logging
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from bot import metrics
from bot.delivery import errors
from bot.delivery.blocked_channels import BlockedChannels
from bot.delivery.ephemeral_messages import EphemeralMessages
from bot.delivery.plan import BOARD, DM, ENDING, PING, Wanted, ending_digest, has_messages, plan
from bot.delivery.sender import DmsClosed, MessageSender, is_up_to_date
from bot.runtime.locks import Locks
from bot.runtime.pauses import with_pauses
from bot.screens import sheets as sheet_screens
from bot.screens import table as table_screens
from bot.screens.contract import GameScreens
from bot.screens.screen import Screen
from bot.store.posts import Post, PostStore
from bot.store.shards import Shards
from bot.tables.requests.time import CHANNEL_DELETED
from bot.tables.table import Status, Table
from bot.tables.tables import Tables
from bot.tables.timing import PauseCause
from engine.core.contract import Seat

log = logging.getLogger(__name__)


class Shown(NamedTuple):
    """One of a table's messages that an interaction's own answer has just put right."""

    message_id: int
    screen: Screen
    is_board: bool = False
    is_new: bool = False


class Failure(NamedTuple):
    retry_after: float | None
    """The least wait before trying again, or None if there is no point."""
    cause: PauseCause = PauseCause.OUTAGE


class Delivered(NamedTuple):
    table: Table
    """The version whose plan was followed."""
    failures: Mapping[str, Failure] = {}
    """By slot."""
    was_answered: bool = False
    """It followed an interaction's answer, and nothing failed."""
    closed_dms: Collection[int] = ()
    """The people who could not be sent a DM."""


class Delivery:
    def __init__(
        self,
        tables: Tables,
        posts: PostStore,
        sender: MessageSender,
        blocked: BlockedChannels,
        sheets: EphemeralMessages,
        screens: Mapping[str, GameScreens],
        shards: Shards,
        clock: Callable[[], float],
    ) -> None:
        self._tables = tables
        self._posts = posts
        self._sender = sender
        self._blocked = blocked
        self._sheets = sheets
        self._screens = screens
        self._shards = shards
        self._clock = clock
        self._locks = Locks()
        self._unsure: set[int] = set()

    def doubt(self, table_id: int) -> None:
        """The table's messages may not be as they were noted: its last delivery may have been cut short."""
        self._unsure.add(table_id)
        self._posts.forget(table_id)

    async def deliver(self, committed: Table, shown: Shown | None = None) -> Delivered:
        lock = self._locks.of(committed.id)
        # If an earlier delivery is still under way, its edit may reach Discord after the answer did.
        may_be_overwritten = lock.locked()
        async with lock:
            table = await self._tables.newest(committed)
            if self._shards.cover(table.guild_id):
                board = (
                    shown.screen if shown and shown.is_board and table.version == committed.version else None
                )
                posts = await self._note(table, shown, may_be_overwritten)
                delivered = await self._send_the_difference(
                    table, posts, board, was_answered=shown is not None
                )
            else:
                delivered = Delivered(table)
                if shown:
                    await self._posts.mark(table.id, shown.message_id, shown.screen.digest)
            await self._refresh_ephemeral_sheets(table)
            return delivered

    async def sheet_in_dm(self, table: Table, seat: Seat, menu: str = "") -> Screen:
        """For the answer to a click on it, which must match the plan or it would be edited again."""
        if not self._shards.cover(table.guild_id):
            self._posts.forget(table.id)  # Another process changes them.
        board = (await self._posts.of(table.id)).get(BOARD)
        screens, board_id = self._screens[table.game.name], board.message_id if board else None
        return await with_pauses(sheet_screens.in_dm, table, screens, seat, self._clock(), board_id, menu)

    async def try_the_board(self, seen: Table) -> Failure | None:
        """Edit or post it whether or not it has changed. That is the test of whether anyone can play."""
        async with self._locks.of(seen.id):
            table = await self._tables.newest(seen)
            wanted = Wanted(
                await with_pauses(table_screens.board, table, self._screens[table.game.name]), lasts=True
            )
            post = (await self._posts.of(table.id)).get(BOARD)
            return await self._put_right(table, BOARD, wanted, post._replace(digest="") if post else None)

    async def _note(self, table: Table, shown: Shown | None, may_be_overwritten: bool) -> dict[str, Post]:
        """The table's posts, with what the answer showed."""
        posts = await self._posts.of(table.id) if has_messages(table) else {}
        if table.id in self._unsure:
            # An answer or a send that was never noted may have changed one, though the plan is as it was.
            doubtful = [slot for slot in posts if slot.startswith(DM) or (slot == BOARD and shown is None)]
            posts |= {slot: posts[slot]._replace(digest="") for slot in doubtful}
        if shown is None:
            return posts
        if shown.is_new:
            new = Post(table.id, BOARD, table.channel_id, shown.message_id, "", shown.screen.digest)
            await self._sender.replace(posts.get(BOARD), new)
            return posts | {BOARD: new}
        for slot, post in posts.items():
            if post.message_id == shown.message_id:
                posts[slot] = post._replace(digest="" if may_be_overwritten else shown.screen.digest)
                self._posts.note_digest(posts[slot])
        return posts

    async def _send_the_difference(
        self, table: Table, posts: dict[str, Post], board: Screen | None, *, was_answered: bool
    ) -> Delivered:
        wanted, owed = await self._owed(table, posts, board)
        failures, closed_dms, reached_the_channel = {}, set(), False
        while owed:
            slot = owed.pop(0)
            try:
                failure = await self._put_right(table, slot, wanted.get(slot), posts.get(slot))
            except DmsClosed:
                closed_dms.add(wanted[slot].user_id or 0)
                continue
            if failure:
                failures[slot] = failure
                continue
            reached_the_channel |= slot in wanted and not slot.startswith(DM)
            if slot == BOARD and _board_id(noted := await self._posts.of(table.id)) != _board_id(posts):
                posts[BOARD] = noted[BOARD]  # The other messages link to it.
                wanted, owed = await self._owed(table, posts, wanted[BOARD].screen)
                owed = [slot for slot in owed if slot != BOARD]
        if any(failure.retry_after is not None for failure in failures.values()):
            self._unsure.add(table.id)
        elif not table.pause_cause:
            self._unsure.discard(table.id)
        if reached_the_channel and not failures:
            self._blocked.note_success(table.guild_id, table.channel_id)
        if table.status is Status.OVER:
            self._posts.forget(table.id)
        return Delivered(table, failures, was_answered and not failures, closed_dms)

    async def _owed(
        self, table: Table, posts: dict[str, Post], board: Screen | None
    ) -> tuple[dict[str, Wanted], list[str]]:
        """The plan, and the slots that differ from it."""
        settled = [
            slot for slot in posts if slot.endswith(ENDING) and posts[slot].digest == ending_digest(table)
        ]
        wanted = await with_pauses(
            plan, table, self._screens[table.game.name], self._clock(), board, _board_id(posts), settled
        )
        is_calling = any(
            slot not in posts for slot in wanted if slot.startswith(PING) or slot.endswith(":call")
        )
        if BOARD in posts and is_calling and table.status is Status.PLAYING:
            # Discord does not tell us of deleted messages, so make sure of the board before pointing at it.
            posts[BOARD] = await self._sender.verified(posts[BOARD])
        return wanted, [
            slot
            for slot in wanted | posts
            if slot not in settled
            and (slot.startswith(DM) or not table.pause_cause)  # A paused table's channel is out of reach.
            and not is_up_to_date(table, wanted.get(slot), posts.get(slot))
        ]

    async def _put_right(
        self, table: Table, slot: str, wanted: Wanted | None, post: Post | None
    ) -> Failure | None:
        in_channel = wanted.user_id is None if wanted else bool(post and post.channel_id == table.channel_id)
        if in_channel and (failure := self._known_failure(table)):
            return failure
        try:
            if wanted:
                unsure = table.id in self._unsure or (slot == BOARD and post is None)
                await self._sender.bring_up_to_date(table, slot, wanted, post, self._clock(), unsure=unsure)
            elif post:
                await self._sender.remove(post)
        except errors.FAILURES as error:
            log.warning("Could not deliver %s at table %d: %s", slot, table.id, errors.describe(error))
            metrics.DISCORD_ERRORS.labels(errors.status(error)).inc()
            retry_after, code = (
                getattr(error, "retry_after", 0) if errors.may_pass(error) else None,
                errors.code(error),
            )
            if in_channel and code == errors.CHANNEL_GONE:
                return Failure(None, PauseCause.CHANNEL_DELETED)
            if in_channel and code in errors.NOT_ALLOWED and table.guild_id:
                await self._blocked.report(table.guild_id, table.channel_id, code, table.id, table.people)
                return Failure(retry_after, PauseCause.NO_ACCESS)
            return Failure(retry_after)
        return None

    def _known_failure(self, table: Table) -> Failure | None:
        """What a request to the table's channel would meet, so that it need not be made."""
        if table.closure == CHANNEL_DELETED or table.pause_cause is PauseCause.CHANNEL_DELETED:
            return Failure(None, PauseCause.CHANNEL_DELETED)
        if self._blocked.is_server_away(table.guild_id):
            return Failure(None, PauseCause.SERVER_AWAY)
        return Failure(0, PauseCause.NO_ACCESS) if self._blocked.is_hopeless(table.channel_id) else None

    async def _refresh_ephemeral_sheets(self, table: Table) -> None:
        for seat, player in enumerate(table.players):
            if player.user_id and self._sheets.is_open(table.id, player.user_id):
                screens, in_dm = (
                    self._screens[table.game.name],
                    self._sheets.is_in_dm(table.id, player.user_id),
                )
                sheet = await with_pauses(
                    sheet_screens.ephemeral, table, screens, seat, self._clock(), asked_in_dm=in_dm
                )
                await self._sheets.refresh(table.id, player.user_id, sheet)


def _board_id(posts: Mapping[str, Post]) -> int | None:
    return posts[BOARD].message_id if BOARD in posts else None
