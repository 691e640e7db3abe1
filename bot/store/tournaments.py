"""Tournaments, with their people and their games. Every change locks the tournament's own row first."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import guilds
from bot.store.database import Database
from bot.store.schema import entrants, members, organisers, results, tables, tournament_games, tournaments
from bot.store.shards import Shards

_c, _entrant, _game = tournaments.c, entrants.c, tournament_games.c
_STORED = [column for column in _c if column.name not in ("changed", "settled")]


class Format(StrEnum):
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round-robin"
    CONTEST = "contest"


class Phase(StrEnum):
    SIGN_UP = "sign-up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


LIVE = (Phase.SIGN_UP, Phase.RUNNING)


class Outcome(StrEnum):
    PLAYING = "playing"
    PLAYED = "played"
    """With no winner, a duel was drawn."""
    NO_SHOW = "no-show"
    """The loser never moved. With no winner, both were absent."""
    STRUCK = "struck"
    """It counts for nothing, and is played again if it is still needed."""


class AlreadyStarted(Exception):
    """That game of that match has a table."""


class Entrant(NamedTuple):
    user_id: int
    name: str
    joined_at: float
    seed: int = 0
    has_trophy: bool = False


class Game(NamedTuple):
    """The schema explains the fields, here and below."""

    match: str
    number: int
    table_id: int
    first: int
    second: int
    deadline: float | None = None
    outcome: str = Outcome.PLAYING
    winner: int = 0
    tally: str = ""
    channel_id: int = 0
    is_open: bool = False
    ending: str | None = None
    """These three are its table's."""


@dataclass(frozen=True)
class Tournament:
    id: int
    guild_id: int
    channel_id: int
    name: str
    game: str
    format: str
    duel: str
    even: bool
    clock: str
    ranked: bool
    allowance: float
    deals: int
    starts_itself: bool
    ends_at: float
    secret: str = field(repr=False)
    status: str = Phase.SIGN_UP
    reason: str = ""
    size: int = 0
    leavers: Sequence[int] = ()
    rulings: Mapping[str, Sequence[int]] = field(default_factory=dict)
    organiser: int | None = None
    organiser_name: str | None = None
    """Both are None once they have deleted their data."""
    entrants: Sequence[Entrant] = ()
    """By seed, and before the start in the order of joining. Those who deleted their data are missing."""
    games: Sequence[Game] = ()
    """Oldest first."""

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    def entrant(self, user_id: int) -> Entrant | None:
        return next((each for each in self.entrants if each.user_id == user_id), None)

    def seeded(self, seed: int) -> Entrant | None:
        return next((each for each in self.entrants if each.seed == seed), None)


class Summary(NamedTuple):
    id: int
    channel_id: int
    name: str
    game: str
    format: str
    status: str
    ends_at: float
    players: int


class TournamentStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, new: Tournament, check: Callable[[Sequence[int | None]], None]) -> None:
        """`check` may raise. It is given the organiser of each of the server's live tournaments."""
        live = select(organisers.c.user_id).select_from(tournaments.outerjoin(organisers))
        live = live.where(_c.guild_id == new.guild_id, _c.status.in_(LIVE))
        async with self._database.transaction() as connection:
            await guilds.lock(self._database, connection, new.guild_id)
            check((await connection.scalars(live)).all())
            row = _columns(new) | {"changed": True, "settled": False}
            await connection.execute(self._database.insert_if_new(tournaments), row)
            row = {"tournament_id": new.id, "user_id": new.organiser}
            await connection.execute(self._database.insert_if_new(organisers), row)

    async def get(self, tournament_id: int) -> Tournament | None:
        async with self._database.transaction() as connection:
            return await _read(connection, tournament_id)

    async def change(
        self, tournament_id: int, edit: Callable[[Tournament], Tournament], *, visiting: bool = False
    ) -> Tournament | None:
        """A visit takes up all the changes so far. Any other change asks for one."""
        async with self._database.transaction() as connection:
            return await _change(connection, tournament_id, edit, visiting=visiting)

    async def settle(self, tournament_id: int) -> None:
        await self._database.write(
            update(tournaments).where(_c.id == tournament_id, ~_c.changed).values(settled=True)
        )

    async def unsettled(self, shards: Shards, *, only_changed: bool = False) -> list[int]:
        query = select(_c.id).where(~_c.settled, shards.cover_column(_c.guild_id))
        return [
            row.id for row in await self._database.rows(query.where(_c.changed) if only_changed else query)
        ]

    async def latest(self, guild_id: int, most: int) -> list[Summary]:
        """The live ones first."""
        query = _summaries().where(_c.guild_id == guild_id).order_by(_c.status.in_(LIVE).desc(), _c.id.desc())
        return [Summary._make(row) for row in await self._database.rows(query.limit(most))]

    async def trophies(self, guild_id: int, user_id: int) -> list[Summary]:
        """The newest first."""
        won = select(_entrant.tournament_id).where(_entrant.user_id == user_id, _entrant.has_trophy)
        query = _summaries().where(_c.guild_id == guild_id, _c.id.in_(won)).order_by(_c.ends_at.desc())
        return [Summary._make(row) for row in await self._database.rows(query)]

    async def live_with(self, user_id: int) -> list[int]:
        entered = select(_entrant.tournament_id).where(_entrant.user_id == user_id)
        query = select(_c.id).where(_c.id.in_(entered), _c.status.in_(LIVE))
        return [row.id for row in await self._database.rows(query)]

    async def live_in(self, channel_id: int) -> list[int]:
        query = select(_c.id).where(~_c.settled, _c.channel_id == channel_id)
        return [row.id for row in await self._database.rows(query)]

    async def renew_secrets(self, new_secret: Callable[[], str]) -> None:
        """Every live contest is dealt again."""
        async with self._database.transaction() as connection:
            for each in (await connection.scalars(select(_c.id).where(_c.status.in_(LIVE)))).all():
                await connection.execute(update(tournaments).where(_c.id == each).values(secret=new_secret()))


async def mark(connection: AsyncConnection, tournament_id: int, *, changed: bool = True) -> None:
    """Writing its row holds off other writers until the transaction ends."""
    await connection.execute(
        update(tournaments).where(_c.id == tournament_id).values(changed=changed, settled=False)
    )


async def change_by_table(
    connection: AsyncConnection, table_id: int, edit: Callable[[Tournament], Tournament]
) -> Tournament | None:
    """The tournament that the table is a game of, if there is one."""
    tournament_id = await connection.scalar(select(_game.tournament_id).where(_game.table_id == table_id))
    return None if tournament_id is None else await _change(connection, tournament_id, edit)


async def add_game(tournament_id: int, game: Game, connection: AsyncConnection, table_id: int) -> None:
    """As a write in the commit that creates its table."""
    row = game._asdict() | {"tournament_id": tournament_id, "table_id": table_id}
    del row["channel_id"], row["is_open"], row["ending"]
    await mark(connection, tournament_id)
    try:
        await connection.execute(insert(tournament_games), row)
    except IntegrityError:
        raise AlreadyStarted from None


async def end_game(
    connection: AsyncConnection,
    tournament_id: int,
    table_id: int,
    outcome: Outcome,
    seat: int | None,
    tally: str,
) -> None:
    """`seat` is the winner's. A game that was struck while it ran stays struck."""
    await mark(connection, tournament_id)
    winner = 0 if seat is None else (_game.first, _game.second)[seat]
    running = (_game.table_id == table_id) & (_game.outcome == Outcome.PLAYING)
    await connection.execute(
        update(tournament_games).where(running).values(outcome=outcome, winner=winner, tally=tally)
    )


async def _change(
    connection: AsyncConnection,
    tournament_id: int,
    edit: Callable[[Tournament], Tournament],
    *,
    visiting: bool = False,
) -> Tournament | None:
    await mark(connection, tournament_id, changed=not visiting)
    before = await _read(connection, tournament_id)
    if before is None:
        return None
    after = edit(before)
    await _write(connection, before, after)
    return after


def _summaries() -> Any:
    joined = (
        select(func.count()).select_from(entrants).where(_entrant.tournament_id == _c.id).scalar_subquery()
    )
    players = func.coalesce(func.nullif(_c.size, 0), joined)
    return select(_c.id, _c.channel_id, _c.name, _c.game, _c.format, _c.status, _c.ends_at, players)


def _columns(tournament: Tournament) -> dict[str, Any]:
    return {column.name: getattr(tournament, column.name) for column in _STORED}


async def _read(connection: AsyncConnection, tournament_id: int) -> Tournament | None:
    is_organiser = (members.c.guild_id == _c.guild_id) & (members.c.user_id == organisers.c.user_id)
    query = select(*_STORED, organisers.c.user_id.label("organiser"), members.c.name.label("organiser_name"))
    query = query.select_from(tournaments.outerjoin(organisers).outerjoin(members, is_organiser))
    row = (await connection.execute(query.where(_c.id == tournament_id))).first()
    if row is None:
        return None
    named = (members.c.guild_id == row.guild_id) & (members.c.user_id == _entrant.user_id)
    people = await connection.execute(
        select(_entrant.user_id, members.c.name, _entrant.joined_at, _entrant.seed, _entrant.has_trophy)
        .join_from(entrants, members, named)
        .where(_entrant.tournament_id == tournament_id)
        .order_by(_entrant.seed, _entrant.joined_at, _entrant.user_id)
    )
    ending = select(func.min(results.c.ending)).where(results.c.table_id == _game.table_id).scalar_subquery()
    of_its_table = tables.c.channel_id, tables.c.claim.is_not(None), ending
    games = await connection.execute(
        select(*(_game[name] for name in Game._fields[: -len(of_its_table)]), *of_its_table)
        .join_from(tournament_games, tables)
        .where(_game.tournament_id == tournament_id)
        .order_by(_game.table_id)
    )
    found = Tournament(**row._asdict())
    return replace(found, entrants=tuple(map(Entrant._make, people)), games=tuple(map(Game._make, games)))


async def _write(connection: AsyncConnection, before: Tournament, after: Tournament) -> None:
    """Only what differs. A game is added with its table, and here its outcome alone can change."""
    if _columns(after) != _columns(before):
        await connection.execute(update(tournaments).where(_c.id == after.id).values(_columns(after)))
    old = {each.user_id: each for each in before.entrants}
    for each in after.entrants:
        row = {"joined_at": each.joined_at, "seed": each.seed, "has_trophy": each.has_trophy}
        if (was := old.pop(each.user_id, None)) is None:
            await connection.execute(
                insert(entrants), row | {"tournament_id": after.id, "user_id": each.user_id}
            )
        elif was != each:
            same = (_entrant.tournament_id == after.id) & (_entrant.user_id == each.user_id)
            await connection.execute(update(entrants).where(same).values(row))
    if old:
        await connection.execute(
            delete(entrants).where(_entrant.tournament_id == after.id, _entrant.user_id.in_(old))
        )
    for game in set(after.games) - set(before.games):
        await connection.execute(
            update(tournament_games).where(_game.table_id == game.table_id).values(outcome=game.outcome)
        )
