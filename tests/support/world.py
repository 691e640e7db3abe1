"""A simulated server with the real bot in it, and people who can only do what Discord lets them."""

import json
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from types import SimpleNamespace

import discord
import simcord
from simcord.backend import serializers

from bot.app import create_bot
from bot.settings import Settings
from bot.tables.saving import to_commit
from tests.support.limits import check_request
from tests.support.parts import Parts

MOST_STEPS = 400


def unlimited_bot(settings):
    """SimCord's clock stands still between clicks, so that any eleven would be a flood."""
    bot = create_bot(settings)
    bot.limits.are_on = False
    return bot


@asynccontextmanager
async def open_world(database, **settings):
    settings = Settings(database_url=f"sqlite:///{database}", **settings)
    env = simcord.Env(unlimited_bot(settings), settle_timeout=8)  # Under the 10 s of the first retry.
    await env.start()
    try:
        yield World(env, settings, database)
    finally:
        await env.shutdown()
        await env.bot.release()
    env.raise_errors()
    for request in env.http_requests:
        if isinstance(request.json, dict):
            check_request(request.json)


class World:
    def __init__(self, env, settings, database):
        self.env, self.settings, self.database = env, settings, database
        self.errors_expected = False
        self.steps = 0
        self.restart_after_each_step = False
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("arena")
        self.one, self.two, self.onlooker = (self.person(name) for name in ("One", "Two", "Onlooker"))

    @property
    def services(self):
        """The bot's own parts, for the few tests that break or call one."""
        bot = self.env.bot
        scheduler = bot._responder._scheduler
        return SimpleNamespace(
            gate=bot._responder._gate,
            referee=scheduler._referee,
            tables=scheduler._tables,
            store=scheduler._store,
            database=scheduler._database,
            delivery=scheduler._delivery,
            scheduler=scheduler,
            uptime=scheduler._uptime,
            league=bot._guild_jobs._league,
            tournaments=bot._when_ready[-1].__self__,
        )

    @property
    def parts(self):
        """For a test to change tables behind the bot's back."""
        return Parts(self.services.database, clock=lambda: self.env.now().timestamp())

    async def deliver(self, table_id):
        with self.env._bot_scope():  # Only there does the bot see SimCord's clock.
            self.services.scheduler.wake(table_id)
        await self.env.advance_time(0.001)

    async def stand_still(self):
        """Stop the bot's timers, as if it had been killed."""
        await self.services.scheduler.stop()
        await self.services.uptime._timers.stop()
        await self.services.league.stop()

    def person(self, name, guild=None, **permissions):
        guild = guild or self.guild
        roles = (
            [guild.create_role("Role", permissions=discord.Permissions(**permissions))] if permissions else []
        )
        return Person(
            self,
            guild.add_member(
                self.env.create_user(f"user{len(self.env.backend.users)}"), roles=roles, nick=name
            ),
        )

    async def restart(self, down_for=0):
        """As after a crash: the old bot has no chance to note that it is stopping."""
        old = self.env.bot
        if down_for:
            await self.stand_still()
            await self.env.advance_time(down_for)
        await self.env.restart_bot(unlimited_bot(self.settings))
        await old.release()

    async def stop_and_load(self, dump, stand_ins):
        """A release's database. `stand_ins` has, by their old ids, its server, people and channels."""
        ids = {str(old): str(new.id) for old, new in stand_ins.items()}
        script = re.sub(r"\d{19}", lambda old: ids.get(old[0], old[0]), dump.read_text(encoding="utf-8"))
        await self.env.bot.release()
        for file in self.database.parent.glob(f"{self.database.name}*"):
            file.unlink()
        with closing(sqlite3.connect(self.database)) as connection:
            connection.executescript(script)
            connection.execute("PRAGMA journal_mode=WAL")
        self.sql("DELETE FROM posts")  # Their messages are not in this simulation.

    def public(self, channel=None):
        return [m for m in (channel or self.channel).history() if not m.flags.ephemeral and not m.is_system()]

    def pings(self):
        return [message for message in self.public() if message.content.startswith("<@")]

    def board(self, channel=None):
        """The newest lobby or board."""
        boards = [m for m in self.public(channel) if m.embeds and "Table " in (m.embeds[0].footer.text or "")]
        return [message for message in boards if not message.embeds[0].title.startswith("Game over")][-1]

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    async def table(self, channel=None):
        """The stored table, for assertions that no screen can support."""
        rows = self.sql("SELECT max(id) FROM tables WHERE channel_id = ?", (channel or self.channel).id)
        return await self.services.tables.get(rows[0][0])

    def edit_setup(self, edit):
        """Change the stored set-up of the only table, as JSON."""
        [(text,)] = self.sql("SELECT setup FROM tables")
        edit(setup := json.loads(text))
        self.sql("UPDATE tables SET setup = ?", json.dumps(setup))

    async def arrange(self, state):
        """Put the channel's game in a position that would take long to reach, and post its board."""
        table = await self.table()
        commit, _ = to_commit(None, replace(table, match=replace(table.match, state=state)), 0, 0)
        for key, content in commit.contents.items():
            self.sql("INSERT OR IGNORE INTO contents VALUES (?, ?)", key, content)
            self.sql("INSERT OR IGNORE INTO table_contents VALUES (?, ?)", table.id, key)
        row = commit.row
        self.sql("UPDATE tables SET setup = ?, snapshot = ? WHERE id = ?", row.setup, row.snapshot, table.id)
        await self.onlooker.slash("board")

    async def server_goes(self, *, unavailable=False):
        """The gateway says so. To requests, the server is still there."""
        self.env.backend.emit("GUILD_DELETE", {"id": str(self.guild.id), "unavailable": unavailable})
        await self.env.settle()

    async def server_comes_back(self):
        backend = self.env.backend
        backend.emit(
            "GUILD_CREATE", serializers.guild_create_payload(backend, backend.get_guild(self.guild.id))
        )
        await self.env.settle()

    async def call_in_the_channel(self):
        for person in (self.one, self.two):
            await person.slash("notifications", where="channel")

    def close_dms(self, person):
        path = f"/channels/{person.member.user.dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=403, code=50007, times=None)

    def requests(self, method, path_end):
        return [r for r in self.env.http_requests if r.method == method and r.path.endswith(path_end)]


class Person:
    def __init__(self, world, member):
        self.world, self.member, self.id = world, member, member.id

    @property
    def dms(self):
        return self.member.user.dm_channel.history()

    def sees(self, channel=None):
        return (channel or self.world.channel).history(viewer=self.member)

    async def slash(self, name, channel=None, /, **options):
        return await self._answered(self.member.slash(channel or self.world.channel, name, **options))

    async def slash_in_dm(self, name, /, **options):
        return await self._answered(self.member.user.slash(name, **options))

    async def suggestions(self, name, option, typed="", /, **filled):
        choices = await self.member.autocomplete(self.world.channel, name, option, typed, **filled)
        return {choice["value"]: choice["name"] for choice in choices}

    async def press(self, message, label):
        """The button or menu option whose label starts that way."""
        found = [control for control in controls(message) if control["label"].startswith(label)]
        assert found, f"no {label!r} among {labels(message)}"
        return await self.use(message, found[0])

    async def hint(self, message):
        """What **Hint** says, past the warning in a ranked game."""
        result = await self.press(message, "Hint")
        if "count as a loss" in said_privately(result):
            result = await self.press(answer(result).message, "Take the hint")
        return said_privately(result)

    async def switch_text_boards(self, board):
        page = answer(await self.press(board, "Board as text")).message
        return await self.use(page, controls(page)[0])

    async def small_print(self, board):
        return said_privately(await self.press(board, "About this table"))

    async def confirm(self, label, name, channel=None, /, **options):
        """A command that asks first, and then its button."""
        return await self.press((await self.slash(name, channel, **options)).response.message, label)

    async def use(self, message, control):
        if "menu" in control:
            return await self._answered(
                self._in(message).select(message, [control["value"]], custom_id=control["menu"])
            )
        return await self._answered(self._in(message).click(message, custom_id=control["custom_id"]))

    async def press_as_it_was(self, message, label):
        """A click from a client that still shows an older form of the message."""
        stored = self.world.env.backend.get_message(message.channel.id, message.id)
        stored.components = [row.to_dict() for row in message.components]
        return await self.press(message, label)

    async def fill(self, shown, text, *, in_dm=False):
        if shown.modal is None:  # A pick from a menu leads to its form by way of a button.
            shown = await self.press(answer(shown).message, "Type it")
        actor = self.member.user if in_dm else self.member
        return await self._answered(actor.submit_modal(shown, {"answer": text}))

    def _in(self, message):
        in_dm = self.world.env.backend.get_channel(message.channel.id).guild_id is None
        return self.member.user if in_dm else self.member

    async def _answered(self, step):
        result = await step
        self.world.steps += 1
        assert self.world.steps < MOST_STEPS, "the test is going round in circles"
        assert result.acknowledged
        if self.world.restart_after_each_step:
            await self.world.restart()
        return result


def controls(message):
    """Every button and menu option, flat."""
    found = []
    for row in message.components:
        for control in row.to_dict()["components"]:
            found += [option | {"menu": control["custom_id"]} for option in control.get("options", [])] or [
                control
            ]
    return found


def labels(message):
    return [control["label"] for control in controls(message) if not control.get("disabled")]


def text(message):
    """All that a message says."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [
            embed.title,
            embed.description,
            *(f"{f.name}\n{f.value}" for f in embed.fields),
            embed.footer.text,
        ]
    return "\n".join(part for part in parts if part)


def answer(result):
    """A pick from a menu is first answered by editing its message, so anything new follows that."""
    return result.followups[0] if result.followups and _was_an_edit(result) else result.response


def _was_an_edit(result):
    return result._interaction.message_id == result._interaction.source_message_id


def said_privately(result):
    assert answer(result).ephemeral
    return text(answer(result))


def refusal(result):
    said = said_privately(result)
    assert said.startswith("🚫"), said
    return said
