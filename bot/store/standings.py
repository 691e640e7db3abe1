"""The running totals behind the leaderboards. A board is one query, and reads no results."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Subquery,
    Text,
    bindparam,
    case,
    cast,
    delete,
    func,
    insert,
    literal,
    select,
    tuple_,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.schema import members, standings

PAGE = 10
POINTS_FOR_FIRST = 10
"""On the overall board. Each place after it scores one fewer, down to 1."""

_c = standings.c
_WORTH = ("scores_overall", "merit", "tiebreak")
"""What a board is ordered by. The first puts those without a win last, whatever their rating."""


class Board(NamedTuple):
    guild_id: int
    game: str
    """Empty for the overall board."""
    ladder: str


class StandingRow(NamedTuple):
    period: str
    user_id: int
    merit: int
    tiebreak: int
    scores_overall: bool
    tally: str


class Line(NamedTuple):
    place: int
    """Equals share one."""
    position: int
    user_id: int
    name: str
    merit: int
    detail: str
    """The tally. On the overall board, `game=points` for each game, with commas between."""


class Page(NamedTuple):
    number: int
    """From 0."""
    lines: list[Line]
    own: Line | None
    members: int

    @property
    def pages(self) -> int:
        return -(-self.members // PAGE)


class Place(NamedTuple):
    game: str
    ladder: str
    period: str
    place: int
    members: int
    tally: str


class StandingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(self, board: Board, period: str, page: int, caller: int) -> Page:
        """With the caller's own line, whichever page that is on."""
        if not board.game:
            return await self._overall(board.guild_id, period, page, caller)
        entries = select(_c.user_id, *(_c[name] for name in _WORTH), _c.tally.label("detail"))
        return await self._page(
            board.guild_id, entries.where(_on(board), _c.period == period).subquery(), page, caller
        )

    async def _overall(self, guild_id: int, period: str, page: int, caller: int) -> Page:
        """Each member's best place in each game, as points, added up."""
        placed = _placed(guild_id, [period]).c
        points = case(
            (~placed.scores_overall, 0),
            (placed.place < POINTS_FOR_FIRST, POINTS_FOR_FIRST + 1 - placed.place),
            else_=1,
        )
        by_game = select(placed.user_id, placed.game, func.max(points).label("points"))
        best = by_game.group_by(placed.user_id, placed.game).subquery().c
        entries = select(
            best.user_id,
            cast(func.sum(best.points), BigInteger).label("merit"),
            literal(0).label("tiebreak"),
            literal(0).label("scores_overall"),
            func.aggregate_strings(best.game + "=" + cast(best.points, Text), ",").label("detail"),
        )
        return await self._page(guild_id, entries.group_by(best.user_id).subquery(), page, caller)

    async def places(self, guild_id: int, user_id: int, periods: Sequence[str]) -> list[Place]:
        placed = _placed(guild_id, periods).c
        query = select(placed.game, placed.ladder, placed.period, placed.place, placed.members, placed.tally)
        return [Place._make(row) for row in await self._database.rows(query.where(placed.user_id == user_id))]

    async def _page(self, guild_id: int, entries: Subquery, number: int, caller: int) -> Page:
        entry = entries.c
        order: list[ColumnElement[Any]] = [entry[name].desc() for name in _WORTH]
        ranked = (
            select(
                func.rank().over(order_by=order).label("place"),
                func.row_number()
                .over(order_by=[*order, func.lower(members.c.name), entry.user_id])
                .label("position"),
                entry.user_id,
                members.c.name,
                entry.merit,
                entry.detail,
                func.count().over().label("members"),
            )
            .join_from(
                entries, members, (members.c.guild_id == guild_id) & (members.c.user_id == entry.user_id)
            )
            .subquery()
        )
        first, last = number * PAGE + 1, (number + 1) * PAGE
        wanted = ranked.c.position.between(first, last) | (ranked.c.user_id == caller)
        rows = await self._database.rows(select(ranked).where(wanted).order_by(ranked.c.position))
        found = [Line._make(row[:-1]) for row in rows]
        lines = [line for line in found if first <= line.position <= last]
        if number and not lines:  # The board has shrunk since its buttons were drawn.
            return await self._page(guild_id, entries, 0, caller)
        own = next((line for line in found if line.user_id == caller), None)
        return Page(number, lines, own, rows[0].members if rows else 0)


_OF_PLAYERS = select(*(_c[name] for name in StandingRow._fields)).where(
    *(_c[name] == bindparam(name) for name in Board._fields),
    _c.period.in_(bindparam("periods", expanding=True)),
    _c.user_id.in_(bindparam("user_ids", expanding=True)),
)


async def read(
    connection: AsyncConnection, board: Board, periods: Sequence[str], user_ids: Iterable[int]
) -> list[StandingRow]:
    wanted = board._asdict() | {"periods": periods, "user_ids": list(user_ids)}
    return [StandingRow(*row) for row in await connection.execute(_OF_PLAYERS, wanted)]


_IS_BETTER = tuple_(*(_c[name] for name in _WORTH)) > tuple_(
    *(bindparam(name, type_=_c[name].type) for name in _WORTH)
)
_PLACE = select(func.count().filter(_IS_BETTER), func.count()).where(
    *(_c[name] == bindparam(name) for name in (*Board._fields, "period"))
)


async def place_of(connection: AsyncConnection, board: Board, row: StandingRow) -> tuple[int, int]:
    """The place of a row that has been stored, and how many are on its board. It sorts nothing."""
    better, members = (await connection.execute(_PLACE, board._asdict() | row._asdict())).one()
    return better + 1, members


async def write(connection: AsyncConnection, board: Board, rows: Sequence[StandingRow]) -> None:
    if rows:
        await connection.execute(insert(standings), [board._asdict() | row._asdict() for row in rows])


async def replace(
    database: Database, connection: AsyncConnection, board: Board, rows: Sequence[StandingRow]
) -> None:
    if rows:
        await connection.execute(
            database.upsert_whole(standings), [board._asdict() | row._asdict() for row in rows]
        )


async def clear_board(connection: AsyncConnection, board: Board) -> None:
    await connection.execute(delete(standings).where(_on(board)))


async def clear_period(connection: AsyncConnection, guild_id: int, period: str) -> bool:
    """Whether there was anything to clear."""
    cleared = await connection.execute(delete(standings).where(_c.guild_id == guild_id, _c.period == period))
    return cleared.rowcount > 0


def _on(board: Board) -> ColumnElement[bool]:
    return (_c.guild_id == board.guild_id) & (_c.game == board.game) & (_c.ladder == board.ladder)


def _placed(guild_id: int, periods: Sequence[str]) -> Subquery:
    board = (_c.period, _c.game, _c.ladder)
    place = func.rank().over(partition_by=board, order_by=[_c[name].desc() for name in _WORTH])
    return (
        select(standings, place.label("place"), func.count().over(partition_by=board).label("members"))
        .where(_c.guild_id == guild_id, _c.period.in_(periods))
        .subquery()
    )
