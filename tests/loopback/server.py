"""A stand-in for Discord on 127.0.0.1, for a real bot process to connect to.

It covers what SimCord cannot: sockets, discord.py's own retries, rate limits, nonces, clicks at the same
moment, several processes, and a bot that is killed.
"""

import asyncio
import itertools
import time
from collections import OrderedDict
from contextlib import asynccontextmanager
from math import inf

from aiohttp import web
from discord.utils import DISCORD_EPOCH, snowflake_time

from tests.loopback import shapes
from tests.loopback.gateway import Gateway
from tests.loopback.places import Place
from tests.loopback.rest import DEFERRED_MESSAGE, Fault, Rest

PATIENCE = 180
"""Seconds after which a wait is given up as a hang. It is no measure of speed."""
_OPEN_EXCHANGES = 5_000


class Exchange:
    """One interaction, and what the bot has said to it."""

    def __init__(self, user_id, place, clicked):
        self.user_id, self.place, self.original = user_id, place, clicked
        self.kind = None
        """The type of the first response."""
        self.shown = []
        self.event = None
        self.sent_at, self.acknowledged_at = time.perf_counter(), None
        self.acknowledged, self.answered = asyncio.Event(), asyncio.Event()

    @property
    def age(self):
        return time.time() - snowflake_time(int(self.event["id"])).timestamp()

    def acknowledge(self, kind):
        self.kind, self.acknowledged_at = kind, time.perf_counter()
        self.acknowledged.set()

    def show(self, message):
        self.shown.append(message)
        self.answered.set()
        return message

    async def answer(self):
        """The first message that is more than a deferral or the clearing of a menu's pick."""
        async with asyncio.timeout(PATIENCE):
            await self.answered.wait()
        return self.shown[0]

    async def public_answer(self):
        """A slow command is deferred in private, and its public answer follows the first."""
        await self.answer()
        if self.kind == DEFERRED_MESSAGE:
            await until(self.place.public)
        assert self.place.public(), shapes.text(self.shown[0])
        return self.place.public()[-1]


class Discord:
    def __init__(self):
        self.port = 0
        self.guilds, self.places, self.exchanges = {}, {}, OrderedDict()
        self.gateway, self.rest = Gateway(self), Rest(self)
        self.lag = 0
        """The age in seconds that an interaction has when it is sent."""
        self.deadline = inf
        """The age past which a first answer is refused. Discord's is 3, which a busy machine could miss."""
        self._dms = {}
        self._ids = itertools.count(300_000_000_000)
        self._increments = itertools.count()

    @property
    def gateway_url(self):
        return f"ws://127.0.0.1:{self.port}/gateway"

    def new_id(self):
        return next(self._ids) << 22

    def _timed_id(self, seconds_ago=0):
        """For messages and interactions, whose ids the bot compares and reads the time from."""
        milliseconds = int((time.time() - seconds_ago) * 1000) - DISCORD_EPOCH
        return (milliseconds << 22) + next(self._increments) % (1 << 22)

    def new_guild(self, shard=0, of=1, joined=True):
        """One that the bot has not `joined` has its commands, as after an invite without the `bot` scope."""
        guild_id = next(number for number in self._ids if number % of == shard) << 22
        if joined:
            self.guilds[guild_id] = []
        return guild_id

    async def kick(self, guild_id):
        del self.guilds[guild_id]
        await self.gateway.dispatch(guild_id, "GUILD_DELETE", {"id": str(guild_id)})

    def new_channel(self, guild_id, **details):
        place = Place(self.new_id(), guild_id, **details)
        self.guilds.get(guild_id, []).append(place)
        return self.places.setdefault(place.id, place)

    def new_thread(self, parent, kind=shapes.PUBLIC_THREAD, **details):
        inherited = {"parent": parent, "permissions": parent.permissions}
        return self.new_channel(parent.guild_id, type=kind, **inherited, **details)

    def threads(self, parent):
        return [place for place in self.places.values() if place.parent is parent]

    def dms(self, user_id):
        if user_id not in self._dms:
            place = self._dms[user_id] = Place(self.new_id(), None, user_id)
            self.places[place.id] = place
        return self._dms[user_id]

    def post(self, place, body):
        message = shapes.message(self._timed_id(), place.id)
        message.update(
            {key: body[key] for key in ("content", "embeds", "components", "flags") if body.get(key)}
        )
        return place.messages.setdefault(message["id"], message)

    def fail(self, *args, **kwargs):
        self.rest.faults.append(fault := Fault(*args, **kwargs))
        return fault

    async def slash(self, user_id, place, name, /, **options):
        return await self._interact(user_id, place, None, {"type": 2, "data": shapes.command(name, options)})

    async def click(self, user_id, message, data):
        place = self.places[int(message["channel_id"])]
        return await self._interact(user_id, place, message, {"type": 3, "data": data, "message": message})

    async def press(self, user_id, message, label):
        """The button or menu option whose label starts that way."""
        found = [data for text, _, data in shapes.controls(message) if text.startswith(label)]
        assert found, f"no {label!r} among {[text for text, *_ in shapes.controls(message)]}"
        return await self.click(user_id, message, found[0])

    async def _interact(self, user_id, place, clicked, details):
        number = self._timed_id(self.lag)
        token = f"aW50ZXJhY3Rpb246{number}"
        exchange = self.exchanges[token] = Exchange(user_id, place, clicked)
        if len(self.exchanges) > _OPEN_EXCHANGES:
            self.exchanges.popitem(last=False)
        exchange.event = shapes.interaction(number, token, user_id, place) | details
        await self.gateway.dispatch(place.guild_id, "INTERACTION_CREATE", exchange.event)
        return exchange

    async def _serve(self, request):
        return await (self.gateway if request.path.startswith("/gateway") else self.rest).serve(request)


@asynccontextmanager
async def serve_discord(rate_limits=True):
    discord = Discord()
    if not rate_limits:
        discord.rest.limits.rates.clear()
    app = web.Application(client_max_size=16 << 20)
    app.router.add_route("*", "/{path:.*}", discord._serve)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        discord.port = runner.addresses[0][1]
        yield discord
    finally:
        await runner.cleanup()


async def until(condition):
    """Returns what the condition came to."""
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return found
