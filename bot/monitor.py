"""The optional health and Prometheus endpoints."""

from contextlib import suppress

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy import select

from bot import metrics
from bot.games import GAMES
from bot.settings import Settings, SettingsError
from bot.store.database import Database, DatabaseDown
from bot.store.tables import TableStore
from bot.tables.uptime import Uptime


class Monitor:
    def __init__(self, database: Database, store: TableStore, uptime: Uptime, settings: Settings) -> None:
        self._database = database
        self._store = store
        self._uptime = uptime
        self._shards = settings.shards
        self._host, self._port = settings.monitor_host, settings.monitor_port
        app = web.Application()
        app.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)

    async def start(self) -> None:
        host, port = self._host, self._port
        if port is None:
            return
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, host, port).start()
        except OSError as error:
            raise SettingsError(
                f"GAMEWARDEN_MONITOR_PORT: cannot listen on {host}:{port}: {error.strerror}"
            ) from None

    async def stop(self) -> None:
        await self._runner.cleanup()

    async def _health(self, _request: web.Request) -> web.Response:
        """The database's own words stay in the log, since they can name a host or a user."""
        with suppress(DatabaseDown):
            await self._database.rows(select(1))
        faults = ["the database is down"] if self._database.trouble else []
        faults += [f"shard {shard} is not connected" for shard in self._uptime.offline]
        return web.Response(text="\n".join(faults or ["ok"]) + "\n", status=503 if faults else 200)

    async def _metrics(self, _request: web.Request) -> web.Response:
        with suppress(DatabaseDown):
            live = await self._store.count_live(self._shards)
            for game in GAMES:
                metrics.LIVE_TABLES.labels(game).set(live.get(game, 0))
        for shard in self._shards.own:
            metrics.SHARD_UP.labels(shard).set(shard not in self._uptime.offline)
        metrics.DATABASE_UP.set(self._database.trouble is None)
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})
