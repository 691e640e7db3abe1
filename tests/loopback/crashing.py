"""Killing the real process while people play, and auditing what it had told them."""

import asyncio
import random
import sys
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from sqlalchemy import func, select

from bot.delivery.plan import plan
from bot.games import GAMES, RULES
from bot.screens.refs import Verb, pack, unpack
from bot.screens.screen import Link, Select
from bot.store import schema
from bot.store.database import Database
from bot.store.tables import TableStore
from bot.store.writer import Writer
from bot.tables import saving, turns
from engine.core.match import action_adapter
from engine.core.records import Entry
from tests.loopback import crowd, shapes
from tests.loopback.process import Bot
from tests.loopback.server import PATIENCE, serve_discord

_PACE = 0.11
"""Seconds between one person's clicks, which keeps them under the flood limit."""


class Witness(crowd.Player):
    """Remembers each action that was confirmed, and clicks again whenever a click goes unanswered."""

    def __init__(self, discord, game, place):
        # A shortcut is many actions, which the screen does not list.
        super().__init__(discord, game, place, verbs=(Verb.ACT, Verb.CONFIRM, Verb.MENU))
        self.confirmed, self.repeats = [], 0
        self.pending = self.last_click = None

    async def play(self):
        await self.begin()
        if self.last_click:  # As from a phone that still shows the old board.
            await (await self.discord.click(self.user_id, *self.last_click)).answer()
        while self.pending or not self.is_finished:
            self.repeats += self.pending is not None
            if choice := self.pending[:3] if self.pending else self.choose():
                shown, ref, data = choice
                self.pending = shown, ref, data, await self.discord.click(self.user_id, shown, data)
                await self.pending[3].answer()
                self.review()
            await asyncio.sleep(_PACE)

    def review(self):
        if self.pending and self.pending[3].shown:
            (shown, ref, data, exchange), self.pending = self.pending, None
            if self.take_in(ref, exchange):
                self.confirmed.append(self.action_of(ref))
                self.last_click = shown, data

    def action_of(self, ref):
        return pack(action_adapter(GAMES[self.game].rules).validate_python(unpack(ref.argument)))


@dataclass
class Findings:
    """Faults are keyed by channel, so that one is not counted again after every kill."""

    kills: int = 0
    lost: dict = field(default_factory=dict)
    doubled: dict = field(default_factory=dict)
    stuck: set = field(default_factory=set)


def compare(confirmed, in_doubt, logged):
    """How many confirmed actions the log lacks, and how many it has that nobody asked for."""
    confirmed, logged = Counter(confirmed), Counter(logged)
    return (confirmed - logged).total(), (logged - confirmed - Counter(in_doubt)).total()


class Trial:
    def __init__(self, discord, bot, url, seed, lanes):
        self.discord, self.bot, self.findings = discord, bot, Findings()
        self.database = Database(url)
        self.store = TableStore(self.database, Writer(self.database))
        self.random = random.Random(seed)
        self.guild_id = discord.new_guild()
        self.everyone, self.unaudited = [], []
        self.playing = [self._newcomer(game) for game in list(GAMES) * lanes]

    async def run(self, kills):
        while self.findings.kills < kills:
            await self.bot.start()
            if self.findings.kills and self.random.random() < 0.1:  # While it is still catching up.
                await asyncio.sleep(self.random.uniform(0, 0.05))
            else:
                await self._audit()
                await self._play_until_killed(self.random.uniform(0.1, 1.5))
            await self.bot.kill()
            self.findings.kills += 1
        await self.bot.start()
        self.unaudited = list(self.everyone)
        await self._audit()

    async def _play_until_killed(self, seconds):
        """The wait begins with the first new confirmation, so that a slow machine still gets some play."""
        lanes = [asyncio.create_task(self._lane(number)) for number in range(len(self.playing))]
        before = self.confirmations
        async with asyncio.timeout(PATIENCE):
            while self.confirmations == before and not any(lane.done() for lane in lanes):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        await asyncio.sleep(seconds)
        await self.bot.kill()
        await asyncio.sleep(0.05)  # What it sent before it died still arrives.
        for lane in lanes:
            lane.cancel()
            with suppress(asyncio.CancelledError):
                await lane
        for witness in self.playing:
            witness.review()

    @property
    def confirmations(self):
        return sum(len(witness.confirmed) for witness in self.everyone)

    def _newcomer(self, game):
        self.everyone.append(witness := Witness(self.discord, game, self.discord.new_channel(self.guild_id)))
        return witness

    async def _lane(self, number):
        while True:
            await self.playing[number].play()
            self.unaudited.append(self.playing[number])
            self.playing[number] = self._newcomer(self.playing[number].game)

    async def _audit(self):
        """With nobody clicking, so whatever is owed has to arrive by itself."""
        overdue = select(func.count()).where(schema.tables.c.due_at <= time.time())
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while (await self.database.rows(overdue))[0][0]:  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
        for witness in {*self.playing, *self.unaudited}:
            await self._audit_one(witness)
        self.unaudited = []

    async def _audit_one(self, witness):
        findings, key = self.findings, witness.place.id
        rows = await self.database.rows(select(schema.tables.c.id).where(schema.tables.c.channel_id == key))
        if not rows:
            findings.lost[key] = len(witness.place.public())
            return
        texts = {row.hash: row.text for row in await self.database.rows(select(schema.contents))}
        table = saving.from_texts(await self.store.get(min(row.id for row in rows)), RULES, texts)
        log = [Entry.model_validate_json(entry) for entry in await self.store.log(table.id)]
        adapter, seat = action_adapter(table.game), table.require_seat(witness.user_id)
        logged = [pack(adapter.validate_python(entry.action)) for entry in log if entry.seat == seat]
        unanswered = witness.pending and witness.pending[1]
        in_doubt = [witness.action_of(unanswered)] if unanswered and unanswered.verb is not Verb.MENU else []
        lost, doubled = compare(witness.confirmed, in_doubt, logged)
        findings.lost[key] = max(lost, findings.lost.get(key, 0))
        wanted = plan(table, GAMES[table.game.name].screens, now=0).values()  # With no pings, then.
        in_channel = [_refs(one.screen) for one in wanted if one.user_id is None]
        in_dms = [_refs(one.screen) for one in wanted if one.user_id and one.send]
        up, sheets = (
            [{ref for _, ref, _ in shapes.controls(shown)} for shown in place.public() if not _is_ping(shown)]
            for place in (witness.place, self.discord.dms(witness.user_id))
        )
        doubled += len(rows) - 1 + max(0, len(up) - len(in_channel)) + max(0, len(sheets) - 1)
        findings.doubled[key] = max(doubled, findings.doubled.get(key, 0))
        arrived = all(refs in up for refs in in_channel) and all(refs in sheets for refs in in_dms)
        if not arrived or turns.computer_to_move(table):
            findings.stuck.add(key)
            print(f"Stuck: {table.game.name} wants {in_channel + in_dms}, has {up + sheets}", file=sys.stderr)


def _is_ping(shown):
    return shown["content"].startswith("<@")


def _refs(screen):
    controls = [one for row in screen.rows for one in (row.options if isinstance(row, Select) else row)]
    return {str(c.ref) for c in controls if not isinstance(c, Link) and not getattr(c, "disabled", False)}


async def crash(url, folder, kills, seed, lanes):
    """`lanes` games of each kind are in play at once."""
    async with serve_discord() as discord:
        bot = Bot(discord, folder, database_url=url)
        trial = Trial(discord, bot, url, seed, lanes)
        try:
            await trial.run(kills)
        finally:
            await bot.kill()
            await trial.database.close()
    found = trial.findings
    return {
        "kills": found.kills,
        "lost": sum(found.lost.values()),
        "doubled": sum(found.doubled.values()),
        "stuck": len(found.stuck),
        "errors": bot.log.count(" ERROR "),
        "games": len(trial.everyone),
        "confirmed": trial.confirmations,
        "clicked_again": sum(witness.repeats for witness in trial.everyone),
    }
