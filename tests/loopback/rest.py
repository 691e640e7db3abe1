"""The HTTP side of the stand-in, with faults on demand."""

import asyncio
import json
from collections import Counter
from dataclasses import dataclass
from fnmatch import fnmatchcase

from aiohttp import web

from tests.loopback import shapes
from tests.loopback.channels import ChannelRoutes
from tests.loopback.limits import Limited, Limits
from tests.loopback.routing import MESSAGES, Refused, find_route, route

TOKEN = "loopback.stand-in.token"
MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7


@dataclass
class Fault:
    method: str
    path: str
    """With `*` for any part."""
    status: int = 0
    """0 is no error, for a fault that only holds a request up."""
    code: int = 0
    times: float = 1
    after_success: bool = False
    """The request takes effect, and the bot is told that it failed."""
    retry_after: float = 0.05
    until: asyncio.Event | None = None
    hits: int = 0
    held: dict | None = None
    """The body of the request that it is holding up."""


class Rest(ChannelRoutes):
    def __init__(self, discord):
        super().__init__(discord)
        self.limits = Limits()
        self.faults = []
        self.requests = Counter()
        """By handler."""
        self.uploads_limited = set()
        """The servers where Discord takes no files."""
        self.application = dict(shapes.APPLICATION)
        self.shards = 1
        self.start_limit = {"total": 1000, "remaining": 1000, "reset_after": 86_400_000, "max_concurrency": 1}
        self._commands = []

    async def serve(self, request):
        try:
            path, body = request.path.removeprefix("/api/v10"), _payload(request, await request.read())
        except ConnectionError:  # The bot was killed in mid-request.
            return web.Response(status=400)
        fault = self._fault(request.method, path)
        if fault and fault.until:
            fault.held = body
            await fault.until.wait()
        if fault and fault.status and not fault.after_success:
            return _failure(fault)
        response = self._handle(request, path, body)
        events, self._events = self._events, []
        for event in events:
            await self._discord.gateway.dispatch(*event)
        return _failure(fault) if fault and fault.status else response

    def _fault(self, method, path):
        for fault in self.faults:
            if fault.hits < fault.times and fault.method in ("*", method) and fnmatchcase(path, fault.path):
                fault.hits += 1
                return fault
        return None

    def _handle(self, request, path, body):
        is_interaction, headers = path.startswith(("/interactions/", "/webhooks/")), {}
        try:
            if not is_interaction and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Refused(401, 0)
            handler, parts = find_route(request.method, path)
            major = parts[: 2 if is_interaction else 1]  # A channel, a server, or a webhook with its token.
            headers = self.limits.spend(handler.__name__, major, is_interaction)
            self.requests[handler.__name__] += 1
            answer = handler(self, body, *parts)
        except Limited as limited:
            return _json(limited.body, 429, limited.headers)
        except Refused as refused:
            error = {"code": refused.code, "message": MESSAGES.get(refused.code, "Refused")}
            return _json(error, refused.status, headers)
        if handler.__name__ == "callback" and "with_response" not in request.query:
            answer = None  # Discord sends the message back only when it is asked to.
        return web.Response(status=204, headers=headers) if answer is None else _json(answer, 200, headers)

    @route("POST", "/interactions/*/*/callback")
    def callback(self, body, interaction_id, token):
        exchange, kind = self._exchange(token, 10062), body["type"]
        if exchange.kind:
            raise Refused(400, 40060)
        if exchange.age > self._discord.deadline:
            raise Refused(404, 10062)
        self._check_uploads(exchange.place, body.get("data", {}))
        exchange.acknowledge(kind)
        answer = {"interaction": {"id": interaction_id, "type": 3}, "resource": {"type": kind}}
        if kind in (MESSAGE, DEFERRED_MESSAGE):
            exchange.original = self._discord.post(exchange.place, body.get("data", {}))
            answer["interaction"]["response_message_id"] = exchange.original["id"]
        elif kind == UPDATE:
            _edit(exchange.original, body["data"])
        if kind in (MESSAGE, UPDATE):
            answer["resource"]["message"] = exchange.original
        if kind not in (DEFERRED_MESSAGE, DEFERRED_UPDATE) and not _only_clears_picks(body.get("data")):
            exchange.show(exchange.original)
        return answer

    @route("POST", "/webhooks/*/*")
    def follow_up(self, body, _application, token):
        exchange = self._answered(token)
        self._check_uploads(exchange.place, body)
        return exchange.show(self._discord.post(exchange.place, body))

    @route("GET", "/webhooks/*/*/messages/@original")
    def get_original(self, _body, _application, token):
        return self._answered(token).original

    @route("PATCH", "/webhooks/*/*/messages/@original")
    def edit_original(self, body, _application, token):
        exchange = self._answered(token)
        self._check_uploads(exchange.place, body)
        edited = _edit(exchange.original, body)
        return edited if _only_clears_picks(body) else exchange.show(edited)

    @route("DELETE", "/webhooks/*/*/messages/@original")
    def delete_original(self, _body, _application, token):
        exchange = self._answered(token)
        exchange.place.messages.pop(exchange.original["id"], None)

    @route("POST", "/channels/*/messages")
    def send(self, body, channel_id):
        place, nonce = self._chat(channel_id), body.get("enforce_nonce") and body.get("nonce")
        place.require_unlocked()
        place.require("send_messages_in_threads" if place.parent else "send_messages")
        self._check_contents(place, body)
        if place.archived:
            place.archived = False
            self._announce("THREAD_UPDATE", place)
        if nonce in place.nonces:
            return place.nonces[nonce]
        sent = self._discord.post(place, body)
        if nonce:
            place.nonces[nonce] = sent
        return sent

    @route("GET", "/channels/*/messages")
    def history(self, _body, channel_id):
        place = self._chat(channel_id)
        return place.public()[::-1] if place.allows("read_message_history") else []

    @route("GET", "/channels/*/messages/*")
    def fetch(self, _body, channel_id, message_id):
        if not (place := self._chat(channel_id)).allows("read_message_history"):
            raise Refused(403, 50001)
        return _message(place, message_id)

    @route("PATCH", "/channels/*/messages/*")
    def edit(self, body, channel_id, message_id):
        place = self._chat(channel_id)
        message = _message(place, message_id)
        place.require_unarchived()
        self._check_contents(place, body)
        return _edit(message, body)

    @route("DELETE", "/channels/*/messages/*")
    def delete(self, _body, channel_id, message_id):
        place = self._chat(channel_id)
        del place.messages[_message(place, message_id)["id"]]

    @route("POST", "/users/@me/channels")
    def open_dm(self, body):
        return shapes.channel(self._discord.dms(int(body["recipient_id"])))

    @route("GET", "/users/@me")
    def me(self, _body):
        return shapes.BOT

    @route("GET", "(?:/oauth2)?/applications/@me")
    def about(self, _body):
        return self.application

    @route("GET", "/gateway/bot")
    def gateway(self, _body):
        return {
            "url": self._discord.gateway_url,
            "shards": self.shards,
            "session_start_limit": self.start_limit,
        }

    @route("GET", "/applications/*/commands")
    def commands(self, _body, _application):
        return self._commands

    @route("PUT", "/applications/*/commands")
    def sync(self, body, application):
        self._commands = [command | {"id": "1", "application_id": application} for command in body]
        return self._commands

    def _chat(self, channel_id):
        place = self._place(channel_id)
        if place.type == shapes.VOICE and not place.allows("connect"):
            raise Refused(403, 50001)
        return place

    def _check_contents(self, place, body):
        """An answer to an interaction takes no permission, but a message sent through the channel does."""
        if body.get("embeds"):
            place.require("embed_links")
        if body.get("attachments"):
            place.require("attach_files")
        self._check_uploads(place, body)

    def _check_uploads(self, place, body):
        if body.get("attachments") and place.guild_id in self.uploads_limited:
            raise Refused(403, 400001)

    def _exchange(self, token, code):
        if token not in self._discord.exchanges:
            raise Refused(404, code)
        return self._discord.exchanges[token]

    def _answered(self, token):
        if not (exchange := self._exchange(token, 10015)).kind:
            raise Refused(404, 10015)
        return exchange


def _message(place, message_id):
    if message_id not in place.messages:
        raise Refused(404, 10008)
    return place.messages[message_id]


def _only_clears_picks(body):
    """Such an edit is no answer: a question or a refusal follows it, and it confirms no action."""
    return "components" in body and not body.keys() & {"content", "embeds"}


def _edit(message, body):
    for key, empty in (("content", ""), ("embeds", []), ("components", [])):
        if key in body:
            message[key] = body[key] or empty
    return message


def _payload(request, raw):
    """The JSON, which is the first part of an upload. aiohttp's reader would slow the benchmarks."""
    if request.content_type == "multipart/form-data":
        start = raw.index(b"\r\n\r\n") + 4
        raw = raw[start : raw.index(b"\r\n--", start)]
    return json.loads(raw) if raw else {}


def _failure(fault):
    error = {"code": fault.code, "message": MESSAGES.get(fault.code, "Fault")}
    if fault.status != 429:
        return _json(error, fault.status)
    limited = Limited(fault.retry_after, {})
    return _json(limited.body | (error if fault.code else {}), 429, limited.headers)


def _json(value, status=200, headers=None):
    """discord.py wants this exact content type, and takes a 429 without `Via` for a ban."""
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback", **(headers or {})}
    return web.Response(body=json.dumps(value).encode(), status=status, headers=headers)
