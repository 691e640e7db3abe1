"""What one game's players keep from game to game, such as mechs, and the lobby that they take them to."""

from contextlib import suppress

from bot.delivery.reply import Reply
from bot.scheduling.scheduler import Scheduler
from bot.store.player_saves import PlayerSaveStore
from bot.tables.referee import Referee
from bot.tables.requests.lobby import Bring
from bot.tables.table import Refusal, Status, Table
from bot.tables.tables import Tables


class NamedSaves:
    """Things of one kind that members keep, and that go into no game unless they are picked."""

    def __init__(self, store: PlayerSaveStore, kind: str) -> None:
        self._store = store
        self._kind = kind

    async def of(self, user_id: int) -> dict[str, str]:
        """By name, the last changed first."""
        return await self._store.of(user_id, self._kind)

    async def put(self, user_id: int, name: str, content: str) -> None:
        await self._store.choose(user_id, self._kind, name, content)

    async def discard(self, user_id: int, name: str) -> None:
        await self._store.discard(user_id, self._kind, name)


class GameSaves:
    def __init__(
        self, game: str, store: PlayerSaveStore, tables: Tables, referee: Referee, scheduler: Scheduler
    ) -> None:
        self._game = game
        self._store = store
        self._tables = tables
        self._referee = referee
        self._scheduler = scheduler

    async def of(self, user_id: int) -> dict[str, str]:
        """By name, the chosen one first."""
        return await self._store.of(user_id, self._game)

    async def choose(self, user_id: int, name: str, content: str, table_id: int = 0) -> None:
        """Keep it for the player's next game, and for that table too if they are in its lobby."""
        await self._store.choose(user_id, self._game, name, content)
        if table_id:
            with suppress(Refusal):
                await self._referee.submit(await self._tables.get(table_id), Bring(user_id, content))
                self._scheduler.wake(table_id)

    async def discard(self, user_id: int, name: str) -> None:
        await self._store.discard(user_id, self._game, name)

    def of_kind(self, plural: str) -> NamedSaves:
        return NamedSaves(self._store, f"{self._game} {plural}")

    async def wants_text_boards(self, user_id: int) -> bool:
        return await self._store.wants_text_boards(user_id)

    async def turned_off(self, guild_id: int | None) -> set[str]:
        """The game's supplements that the server does not allow."""
        return await self._store.supplements_off(guild_id, self._game) if guild_id else set()

    async def table_here(self, reply: Reply) -> int:
        """The id of this game's table in the channel, or 0."""
        row = await self._tables.in_channel(reply.channel_id)
        return row.id if row and row.game == self._game else 0

    async def lobby_here(self, reply: Reply) -> Table | None:
        """This game's table in the channel, if it has not started."""
        table_id = await self.table_here(reply)
        table = await self._tables.get(table_id) if table_id else None
        return table if table and table.status is Status.LOBBY else None
