"""Asking a computer player for its choice. One that thinks for long does so in a worker process."""

import logging
from contextlib import suppress
from functools import partial

from pydantic import BaseModel

from bot.runtime.pauses import with_pauses
from bot.runtime.workers import WorkerFailed, Workers
from bot.tables import standing_orders
from bot.tables.requests.play import ComputerMove
from bot.tables.table import Status, Table
from engine.core.contract import Seat
from engine.core.match import RANDOM, Match, think_apart

log = logging.getLogger(__name__)


class Computers:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers

    async def think(self, match: Match, seat: Seat, level: str) -> BaseModel:
        if level not in match.game.slow_computers:
            return await with_pauses(match.think, seat, level)
        think = partial(think_apart, type(match.game), level, match.view(seat), match.stream(seat))
        with suppress(WorkerFailed):  # A worker that was killed must not cost the computer its move.
            return await self._workers.run(think)
        return await self._workers.run(think)

    async def think_ahead(self, table: Table) -> Table:
        """Work out what is proposed to each awaited person. After a fault, they play with no proposal."""
        match = table.match if table.status is Status.PLAYING else None
        for seat in match.waiting_on if match else ():
            if not (table.players[seat].user_id and (orders := table.orders_of(seat))):
                continue
            try:
                latest = await with_pauses(orders.think_ahead, table.require_match().view(seat))
            except Exception as error:
                log.error("A proposal failed at table %d: %s", table.id, type(error).__name__)
            else:
                table = table if latest is orders else standing_orders.give(table, seat, latest)
        return table

    async def move(self, table: Table, seat: Seat, level: str, now: float) -> Table:
        """A fault in a computer must not wedge the table, nor show a refusal that cites its secrets."""
        match = table.require_match()
        try:
            move = ComputerMove(seat, await self.think(match, seat, level))
            return await with_pauses(move.apply, table, now)
        except Exception as error:
            log.error("The %s computer failed at table %d: %s", level, table.id, type(error).__name__)
            safe = table.game.fallback(match.view(seat)) or match.think(seat, RANDOM)
            return ComputerMove(seat, safe).apply(table, now)
