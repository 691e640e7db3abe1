"""Killing the real process while people play, and auditing what it had told them."""

import asyncio
import random
import sys
import time
from collections import Counter, defaultdict
from contextlib import suppress

from sqlalchemy import select

from bot.games import RULES
from bot.screens.refs import Verb
from bot.store import schema
from bot.store.database import Database
from bot.store.tables import TableStore
from bot.store.writer import Writer
from bot.tables import saving, turns
from engine.core.records import Entry
from tests.loopback import audit
from tests.loopback.process import Bot
from tests.loopback.server import PATIENCE, serve_discord, until
from tests.loopback.witnesses import AbsentPair, Pair, Solo

KINDS = [*((Solo, game) for game in RULES), (Pair, "ultra-warrior"), (AbsentPair, "ultra-warrior")]
_NOTICED_WITHIN = 0.1
"""The bot may have been connected for this long before the trial sees that it is."""


class Trial:
    def __init__(self, discord, bot, url, seed, lanes):
        self.discord, self.bot, self.database = discord, bot, Database(url)
        self.store = TableStore(self.database, Writer(self.database))
        self.random = random.Random(seed)
        self.guild_id = discord.new_guild()
        self.kills, self.clock_moves = 0, {}
        # By party, so that a fault is not counted again after every kill.
        self.lost, self.doubled, self.stuck = Counter(), Counter(), set()
        self.parties, self._unaudited = [], []
        self._replays, self._texts = defaultdict(audit.Replay), {}
        self._kinds = KINDS * lanes
        self._playing = [self._new_party(lane) for lane in range(len(self._kinds))]
        self._counted_to = 0

    @property
    def witnesses(self):
        return [witness for party in self.parties for witness in party.witnesses]

    @property
    def confirmed(self):
        return [press for witness in self.witnesses for press in witness.confirmed]

    async def run(self, kills):
        while self.kills < kills:
            await self._start()
            if self.kills and self.random.random() < 0.1:  # While it is still catching up.
                await asyncio.sleep(self.random.uniform(0, 0.05))
                await self._kill()
            else:
                await self._audit()
                await self._play_until_killed(self.random.uniform(0.1, 1.5))
        await self._start()
        await self._let_the_clocks_run_out()
        self._unaudited = list(self.parties)
        await self._audit()

    async def _start(self):
        await self.bot.start()
        self._counted_to = time.monotonic() - _NOTICED_WITHIN

    async def _kill(self):
        await self.bot.kill()
        self.kills += 1
        self._count_time_served()

    def _count_time_served(self):
        now = time.monotonic()
        for party in self.parties:
            if party.is_timed:
                party.seconds_served += now - self._counted_to
        self._counted_to = now

    async def _play_until_killed(self, seconds):
        """The wait begins with the first new confirmation, so that a slow machine still gets some play.

        The first kill also waits for every table to be under way, so that a short trial covers every kind.
        """
        lanes = [asyncio.create_task(self._lane(number)) for number in range(len(self._playing))]
        before = len(self.confirmed)

        def is_under_way():
            firsts = [] if self.kills else self.parties[: len(lanes)]
            return len(self.confirmed) > before and all(party.is_under_way for party in firsts)

        await until(lambda: is_under_way() or any(lane.done() for lane in lanes))
        await asyncio.sleep(seconds)
        await self._kill()
        await asyncio.sleep(0.05)  # What it sent before it died still arrives.
        for lane in lanes:
            lane.cancel()
            with suppress(asyncio.CancelledError):
                await lane
        for party in self._playing:
            party.review()

    def _new_party(self, lane):
        kind, game = self._kinds[lane]
        self.parties.append(party := kind(self.discord, self.discord.new_channel(self.guild_id), game))
        return party

    async def _lane(self, number):
        while True:
            await self._playing[number].play()
            self._unaudited.append(self._playing[number])
            self._count_time_served()
            self._playing[number] = self._new_party(number)

    async def _let_the_clocks_run_out(self):
        """A duel that was under way at the last kill has to end with no click to remind the bot of it."""
        rows = await self.database.rows(
            select(schema.tables.c.channel_id).where(schema.tables.c.status == "playing")
        )
        channels = {row.channel_id for row in rows}
        timed = [party for party in self._playing if party.is_timed and party.place.id in channels]
        with suppress(TimeoutError):
            await until(lambda: all(party.is_finished for party in timed))
        self.stuck |= {party for party in timed if not party.is_finished}

    async def _audit(self):
        """With nobody clicking, so whatever is owed has to arrive by itself."""
        waiting, give_up_at = {*self._playing, *self._unaudited}, time.monotonic() + PATIENCE
        self._unaudited = []
        while waiting:
            before, now = await self._rows(waiting), time.time()
            up = {party: self._controls_up(party) for party in waiting}
            after, has_given_up = await self._rows(waiting), time.monotonic() > give_up_at
            for party, rows in after.items():
                # A clock may run out at any moment, so the messages count only if the table stood still.
                is_settled = rows == before[party] and all(
                    row.due_at is None or row.due_at > now for row in rows
                )
                if (is_settled or has_given_up) and await self._audit_one(party, rows, *up[party]):
                    waiting.remove(party)
            await asyncio.sleep(0.02)

    async def _rows(self, parties):
        columns, found = schema.tables.c, {party.place.id: [] for party in parties}
        query = select(columns.id, columns.channel_id, columns.version, columns.due_at).order_by(columns.id)
        for row in await self.database.rows(query.where(columns.channel_id.in_(found))):
            found[row.channel_id].append(row)
        return {party: found[party.place.id] for party in parties}

    def _controls_up(self, party):
        dms = {one.user_id: audit.controls_up(self.discord.dms(one.user_id)) for one in party.witnesses}
        return audit.controls_up(party.place), dms

    async def _audit_one(self, party, rows, in_channel, in_dms):
        """False if the table has changed since its messages were looked at."""
        if not rows:
            self.lost[party] = max(self.lost[party], len(in_channel))
            return True
        log = [Entry.model_validate_json(entry) for entry in await self.store.log(rows[0].id)]
        table = await self._load(rows[0].id)
        if table.version != rows[0].version:
            return False
        sent = [press.ref for witness in party.witnesses for press in witness.sent]
        extra, missing = audit.audit_messages(table, in_channel, in_dms, sent)
        faults = [audit.Faults(doubled=extra + len(rows) - 1), *self._audit_log(party, table, log)]
        lost, doubled = map(sum, zip(*faults, strict=True))
        if lost > self.lost[party] or doubled > self.doubled[party]:
            print(f"{type(party).__name__} of {table.game.name}: {faults}", file=sys.stderr)
            print("Logged:", [(entry.seat, entry.action) for entry in log], file=sys.stderr)
            for witness in party.witnesses:
                print("Sent:", *map(witness.describe, witness.sent), sep="\n  ", file=sys.stderr)
        self.lost[party], self.doubled[party] = max(lost, self.lost[party]), max(doubled, self.doubled[party])
        if missing or turns.computer_to_move(table):
            self.stuck.add(party)
            print(f"Stuck: {table.game.name} lacks {missing}, and has {in_channel, in_dms}", file=sys.stderr)
        return True

    def _audit_log(self, party, table, log):
        if not table.match:
            return [audit.Faults(lost=len(witness.confirmed)) for witness in party.witnesses]
        replay = self._replays[party]
        faults = [audit.Faults(lost=replay.follow(table, log))]
        if party.is_timed:
            self._count_time_served()
            self.clock_moves[party] = len(replay.moves)
            return [*faults, audit.audit_clock(table, replay, party.misses_shown, party.seconds_served)]
        for witness in party.witnesses:
            sent, confirmed = ([press.ref for press in each] for each in (witness.sent, witness.confirmed))
            faults.append(
                audit.audit_presses(table, replay, table.require_seat(witness.user_id), sent, confirmed)
            )
        return faults

    async def _load(self, table_id):
        row = await self.store.get(table_id)
        new = select(schema.contents).where(schema.contents.c.hash.not_in(self._texts))
        self._texts |= {content.hash: content.text for content in await self.database.rows(new)}
        return saving.from_texts(row, RULES, self._texts)


async def crash(url, folder, kills, seed, lanes):
    """`lanes` games of each of the `KINDS` are in play at once."""
    async with serve_discord() as discord:
        bot = Bot(discord, folder, database_url=url)
        bot.environment["LOOPBACK_LIVE_CLOCK"] = str(audit.CLOCK_SECONDS)
        trial = Trial(discord, bot, url, seed, lanes)
        try:
            await trial.run(kills)
        finally:
            await bot.kill()
            await trial.database.close()
    duellists = [one for party in trial.parties if len(party.witnesses) == 2 for one in party.witnesses]
    return {
        "kills": trial.kills,
        "lost": trial.lost.total(),
        "doubled": trial.doubled.total(),
        "stuck": len(trial.stuck),
        "errors": bot.log.count(" ERROR "),
        "games": len(trial.parties),
        "confirmed": len(trial.confirmed),
        "shortcuts": sum(press.ref.verb is Verb.SHORTCUT for press in trial.confirmed),
        "commands": sum(press.is_typed for press in trial.confirmed),
        "in_duels": sum(len(witness.confirmed) for witness in duellists),
        "by_the_clock": sum(trial.clock_moves.values()),
        "clicked_again": sum(witness.repeats for witness in trial.witnesses),
    }
