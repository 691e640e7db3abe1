"""The websocket side of the stand-in: sessions, shards, heartbeats and resuming."""

import json
from collections import deque
from contextlib import suppress

from aiohttp import web

from tests.loopback import shapes

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
REFUSE, HANG_UP = "refuse", "hang up"


class Session:
    def __init__(self, name, shard, socket):
        self.name, self.shard, self.socket = name, shard, socket
        self.sequence = 0
        self.sent = deque(maxlen=500)

    def covers(self, guild_id):
        """What happens in DMs goes to shard 0."""
        shard_id, count = self.shard
        return ((guild_id or 0) >> 22) % count == shard_id

    async def send(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        with suppress(ConnectionError):  # A resume will ask for it.
            await self.socket.send_str(frame)


class Gateway:
    def __init__(self, discord):
        self._discord = discord
        self.sessions = []
        self.identifies = 0
        self.resumes = 0
        self.refusing, self.refusals = False, 0
        self.resume_address_fault = None
        """With REFUSE or HANG_UP, only the main address works."""
        self.forgetful = False
        """Whether every new session is invalidated at once."""

    async def dispatch(self, guild_id, event, data):
        """To every session that covers the server, as when two processes hold one shard."""
        for session in self.sessions:
            if session.covers(guild_id):
                await session.send(event, data)

    async def drop(self, code=4000):
        for session in self.sessions:
            await session.socket.close(code=code)

    async def serve(self, request):
        fault = self.resume_address_fault if request.path.endswith("/resume") else None
        if self.refusing or fault == REFUSE:
            self.refusals += 1
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        if fault == HANG_UP:
            self.refusals += 1
            await socket.close(code=4000)
            return socket
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._receive(socket, **frame.json())
        return socket

    async def _receive(self, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op == IDENTIFY:
            await self._identify(socket, d.get("shard", [0, 1]))
        elif op == RESUME:
            await self._resume(socket, d["session_id"], d["seq"])

    async def _identify(self, socket, shard):
        self.identifies += 1
        self._discord.rest.start_limit["remaining"] -= 1
        if self.forgetful:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        session = Session(f"session-{self.identifies}", shard, socket)
        guilds = {guild: places for guild, places in self._discord.guilds.items() if session.covers(guild)}
        ready = {
            "v": 10,
            "user": shapes.BOT,
            "application": shapes.APPLICATION,
            "session_id": session.name,
            "resume_gateway_url": f"{self._discord.gateway_url}/resume",
            "shard": shard,
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
        }
        await session.send("READY", ready)
        for guild_id, places in guilds.items():
            await session.send("GUILD_CREATE", shapes.guild(guild_id, places))
        self.sessions = [old for old in self.sessions if old.shard != shard or not old.socket.closed]
        self.sessions.append(session)

    async def _resume(self, socket, name, seen):
        session = next((session for session in self.sessions if session.name == name), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        self.resumes += 1
        session.socket = socket
        for number, frame in list(session.sent):
            if number > seen:
                await socket.send_str(frame)
        await session.send("RESUMED", {})
