"""The running totals behind the leaderboards.

A page of a board is one query, which reads no results and sorts nothing: an index holds every board in
order, and its size is stored. A place is counted from the nearest checkpoint above it.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    ScalarSelect,
    Select,
    Tuple,
    and_,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    literal,
    select,
    true,
    tuple_,
    union_all,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database, set_brief
from bot.store.schema import board_sizes, checkpoints, members, standings

PAGE = 10
BETWEEN_CHECKPOINTS = 100

_others = standings.alias("other")
_c, _other, _size, _point = standings.c, _others.c, board_sizes.c, checkpoints.c
_WORTH = ("scores_overall", "merit", "tiebreak")
"""What a board is ordered by. The first puts those without a win last, whatever their rating."""
_KEY = ("guild_id", "game", "ladder", "period")
_SEASON_LENGTH = len("2026-12")


class Board(NamedTuple):
    guild_id: int
    game: str = ""
    """Empty for the overall board."""
    ladder: str = ""


class StandingRow(NamedTuple):
    """The schema explains the fields."""

    period: str
    user_id: int
    merit: int
    tiebreak: int
    scores_overall: bool
    tally: str
    strength: int = 0
    rivals: int = 0

    @property
    def worth(self) -> tuple[bool, int, int]:
        return self.scores_overall, self.merit, self.tiebreak


class Line(NamedTuple):
    place: int
    """Equals share one."""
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


class Title(NamedTuple):
    """First place on a board of a season that is over."""

    season: str
    game: str
    ladder: str


class SeasonChampion(NamedTuple):
    season: str
    user_id: int
    name: str


class Scoring(NamedTuple):
    """What one of a member's standings brings to the overall board."""

    period: str
    user_id: int
    game: str
    ladder: str
    strength: int
    rivals: int


def _same_board(one: Any, other: Any) -> list[ColumnElement[bool]]:
    return [one[name] == other[name] for name in _KEY]


def _worth(row: Any) -> Tuple:
    return tuple_(*(row[name] for name in _WORTH))


def _bound(row: Any) -> Tuple:
    """With bare columns in place of these sums, SQLite would search an index by the first alone."""
    return tuple_(row.scores_overall, row.merit + 0, row.tiebreak + 0)


def _better_than(row: Any, among: Any = _other) -> list[ColumnElement[bool]]:
    return [*_same_board(among, row), _worth(among) > _bound(row)]


def _place(row: Any) -> ColumnElement[int]:
    """Counted from the nearest checkpoint above it, or else from the top."""
    better = select(func.count()).where(*_better_than(row)).correlate_except(_others)
    between = better.where(_worth(_other) < _bound(_point)).scalar_subquery()
    nearest = select(_point.members + between).where(*_better_than(row, _point)).correlate_except(checkpoints)
    nearest = nearest.order_by(*(_point[name] for name in _WORTH)).limit(1)
    return func.coalesce(nearest.scalar_subquery(), better.scalar_subquery()) + 1


def _members(row: Any) -> ScalarSelect[int]:
    return select(_size.members).where(*_same_board(_size, row)).scalar_subquery()


def _lines(rows: Select[*tuple[Any, ...]], *, own: bool) -> Select[*tuple[Any, ...]]:
    found = rows.subquery()
    row, named = found.c, members.c
    line = _place(row), row.user_id, named.name, row.merit, row.tally
    return select(*line, _members(row).label("members"), literal(int(own)).label("own")).join_from(
        found, members, (named.guild_id == row.guild_id) & (named.user_id == row.user_id)
    )


_ON_BOARD = [_c[name] == bindparam(name) for name in _KEY]
_BEST_FIRST = [_c[name].desc() for name in (*_WORTH, "user_id")]
_FIELDS = [_c[name] for name in StandingRow._fields]
_PAGE = union_all(
    _lines(
        select(standings).where(*_ON_BOARD).order_by(*_BEST_FIRST).limit(PAGE).offset(bindparam("skip")),
        own=False,
    ),
    _lines(select(standings).where(*_ON_BOARD, _c.user_id == bindparam("caller")), own=True),
)


class StandingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(self, board: Board, period: str, number: int, caller: int) -> Page:
        """With the caller's own line, whichever page that is on."""
        wanted = board._asdict() | {"period": period, "skip": number * PAGE, "caller": caller}
        rows = await self._database.rows(_PAGE, wanted)
        lines = [Line._make(row[:-2]) for row in rows if not row.own]
        if number and not lines:  # The board has shrunk since its buttons were drawn.
            return await self.page(board, period, 0, caller)
        lines.sort(key=lambda line: (line.place, line.name.lower(), line.user_id))
        own = next((Line._make(row[:-2]) for row in rows if row.own), None)
        return Page(number, lines, own, (rows[0].members or 0) if rows else 0)

    async def places(self, guild_id: int, user_id: int, periods: Sequence[str]) -> list[Place]:
        query = select(_c.game, _c.ladder, _c.period, _place(_c), _members(_c), _c.tally).where(
            _c.user_id == user_id, _c.guild_id == guild_id, _c.period.in_(periods)
        )
        return [Place._make(row) for row in await self._database.rows(query)]

    async def boards(self, guild_id: int) -> list[Board]:
        """Those that anyone is on."""
        query = select(_size.guild_id, _size.game, _size.ladder).where(_size.guild_id == guild_id).distinct()
        return sorted(Board._make(row) for row in await self._database.rows(query))

    async def servers(self, user_id: int) -> list[int]:
        return [row.guild_id for row in await self._database.rows(_servers_of(user_id))]

    async def seasons(self, board: Board) -> list[str]:
        """Those in which anyone is on it, newest first."""
        query = select(_size.period).where(_on(board, _size), func.length(_size.period) == _SEASON_LENGTH)
        return sorted((row.period for row in await self._database.rows(query)), reverse=True)

    async def titles(self, guild_id: int, user_id: int, before: str) -> list[Title]:
        """Newest first, and a season's overall title before its others."""
        query = select(_c.period, _c.game, _c.ladder).where(
            _c.user_id == user_id,
            _c.guild_id == guild_id,
            _is_season_before(_c.period, before),
            _c.scores_overall,
            ~exists().where(*_better_than(_c)),
        )
        rows = await self._database.rows(query.order_by(_c.period.desc(), _c.game, _c.ladder))
        return [Title._make(row) for row in rows]

    async def champions(self, guild_id: int, before: str) -> list[SeasonChampion]:
        """Of the overall board, newest first. Equals share a title."""
        most = select(func.max(_other.merit)).where(
            *_same_board(_other, _size), _other.scores_overall == true()
        )
        seasons = (
            select(*(_size[name] for name in _KEY), most.scalar_subquery().label("merit"))
            .where(_on(Board(guild_id), _size), _is_season_before(_size.period, before))
            .subquery()
            .c
        )
        query = select(_c.period, _c.user_id, members.c.name).where(
            *_same_board(_c, seasons),
            _c.scores_overall == true(),
            _c.merit == seasons.merit,
            members.c.guild_id == _c.guild_id,
            members.c.user_id == _c.user_id,
        )
        rows = await self._database.rows(query.order_by(_c.period.desc(), _c.user_id))
        return [SeasonChampion._make(row) for row in rows]


_OF_PLAYERS = (
    _c.user_id.in_(bindparam("user_ids", expanding=True)),
    _c.guild_id == bindparam("guild_id"),
    _c.period.in_(bindparam("periods", expanding=True)),
)
_READ = select(*_FIELDS).where(*_OF_PLAYERS, _c.game == bindparam("game"), _c.ladder == bindparam("ladder"))
_TOP = select(*_FIELDS).where(*_ON_BOARD).order_by(*_BEST_FIRST).limit(bindparam("most"))
_PLACE = select(_place(_c), _members(_c)).where(*_ON_BOARD, _c.user_id == bindparam("user_id"))
_SCORINGS = select(*(_c[name] for name in Scoring._fields)).where(*_OF_PLAYERS)
_SET_RIVALS = update(standings).where(*(_c[name] == bindparam(f"of_{name}") for name in (*_KEY, "user_id")))
_GROW = (
    update(board_sizes)
    .where(*(_size[name] == bindparam(f"of_{name}") for name in _KEY))
    .values(members=_size.members + bindparam("joined"))
    .returning(_size.members)
)
_NEW_SIZE = insert(board_sizes)
_WAS_ABOVE = exists().where(
    *_same_board(_c, _point), _c.user_id == bindparam("of_user_id"), _worth(_c) >= _worth(_point)
)
_IS_ABOVE = tuple_(*(bindparam(f"of_{name}", type_=_c[name].type) for name in _WORTH)) >= _worth(_point)
_PASS_CHECKPOINTS = (
    update(checkpoints)
    .where(*(_point[name] == bindparam(f"of_{name}") for name in _KEY), _IS_ABOVE != _WAS_ABOVE)
    .values(members=_point.members + case((_IS_ABOVE, 1), else_=-1))
)


async def read(
    connection: AsyncConnection, board: Board, periods: Sequence[str], user_ids: Iterable[int]
) -> list[StandingRow]:
    wanted = board._asdict() | {"periods": periods, "user_ids": list(user_ids)}
    return [StandingRow(*row) for row in await connection.execute(_READ, wanted)]


async def top(connection: AsyncConnection, board: Board, period: str, most: int) -> list[StandingRow]:
    wanted = board._asdict() | {"period": period, "most": most}
    return [StandingRow(*row) for row in await connection.execute(_TOP, wanted)]


async def place_of(connection: AsyncConnection, board: Board, row: StandingRow) -> tuple[int, int]:
    """The place of a row that has been stored, and how many are on its board."""
    wanted = board._asdict() | {"period": row.period, "user_id": row.user_id}
    place, size = (await connection.execute(_PLACE, wanted)).one()
    return place, size


async def scorings(
    connection: AsyncConnection, guild_id: int, periods: Collection[str], user_ids: Collection[int]
) -> list[Scoring]:
    """Their rows on the overall board are among these, with no game."""
    wanted = {"guild_id": guild_id, "periods": list(periods), "user_ids": list(user_ids)}
    return [Scoring(*row) for row in await connection.execute(_SCORINGS, wanted)]


async def everyone_in(connection: AsyncConnection, guild_id: int, period: str) -> list[int]:
    query = select(_c.user_id).where(_c.guild_id == guild_id, _c.period == period).distinct()
    return list(await connection.scalars(query))


async def write(connection: AsyncConnection, board: Board, rows: Sequence[StandingRow]) -> None:
    """New rows. `count_members` must follow."""
    if rows:
        await connection.execute(insert(standings), [board._asdict() | row._asdict() for row in rows])


async def replace(
    database: Database, connection: AsyncConnection, board: Board, rows: Sequence[StandingRow]
) -> None:
    """`note_joins` must follow if any is new."""
    if rows:
        moves = [
            {f"of_{name}": value for name, value in (board._asdict() | row._asdict()).items()} for row in rows
        ]
        await connection.execute(_PASS_CHECKPOINTS, moves)
        await connection.execute(
            database.upsert_whole(standings), [board._asdict() | row._asdict() for row in rows]
        )


async def set_rivals(connection: AsyncConnection, board: Board, rows: Sequence[StandingRow]) -> None:
    if rows:
        of_board = {f"of_{name}": value for name, value in board._asdict().items()}
        changes = [{"of_period": row.period, "of_user_id": row.user_id, "rivals": row.rivals} for row in rows]
        await connection.execute(_SET_RIVALS, [of_board | change for change in changes])


async def count_members(connection: AsyncConnection, board: Board, periods: Collection[str]) -> None:
    """Work out the board's sizes and checkpoints afresh."""
    set_brief(connection, False)
    await connection.execute(delete(checkpoints).where(_on(board, _point), _point.period.in_(periods)))
    for period, size in await _store_sizes(connection, board, periods):
        if size >= BETWEEN_CHECKPOINTS:
            await _space_checkpoints(connection, board, period)


async def note_joins(connection: AsyncConnection, board: Board, periods: Sequence[str]) -> None:
    """A period is named once for each newcomer. Checkpoints stay right, and are spaced out now and then."""
    for period, joined in sorted(Counter(periods).items()):
        key = board._asdict() | {"period": period}
        size = await connection.scalar(_GROW, {f"of_{name}": key[name] for name in _KEY} | {"joined": joined})
        if size is None:
            await connection.execute(_NEW_SIZE, key | {"members": (size := joined)})
        if size % BETWEEN_CHECKPOINTS < joined:
            await count_members(connection, board, [period])


async def _store_sizes(
    connection: AsyncConnection, board: Board, periods: Collection[str]
) -> list[tuple[str, int]]:
    key = [_c[name] for name in _KEY]
    counts = select(*key, func.count()).where(_on(board), _c.period.in_(periods)).group_by(*key)
    await connection.execute(delete(board_sizes).where(_on(board, _size), _size.period.in_(periods)))
    stored = (
        insert(board_sizes).from_select([*_KEY, "members"], counts).returning(_size.period, _size.members)
    )
    return [(period, size) for period, size in await connection.execute(stored)]


async def _space_checkpoints(connection: AsyncConnection, board: Board, period: str) -> None:
    names, order = (*_KEY, *_WORTH), _BEST_FIRST[:-1]
    so_far = func.count().over(order_by=order).label("members")  # It takes in a row's equals too.
    number = func.row_number().over(order_by=order).label("number")
    rows = (
        select(*(_c[name] for name in names), so_far, number)
        .where(_on(board), _c.period == period)
        .subquery()
        .c
    )
    spaced = select(*(rows[name] for name in names), rows.members).where(
        rows.number % BETWEEN_CHECKPOINTS == 0
    )
    await connection.execute(insert(checkpoints).from_select([*names, "members"], spaced.distinct()))


async def clear_board(connection: AsyncConnection, board: Board) -> None:
    for table in (standings, board_sizes, checkpoints):
        await connection.execute(delete(table).where(_on(board, table.c)))


async def clear_server(connection: AsyncConnection, guild_id: int) -> None:
    for table in (standings, board_sizes, checkpoints):
        await connection.execute(delete(table).where(table.c.guild_id == guild_id))


async def clear_period(connection: AsyncConnection, guild_id: int, period: str, *, but: str) -> bool:
    """On every ladder but one. Returns whether there was anything to clear."""
    for table in (checkpoints, board_sizes, standings):
        cleared = await connection.execute(
            delete(table).where(table.c.guild_id == guild_id, table.c.period == period, table.c.ladder != but)
        )
    return cleared.rowcount > 0


async def clear_overall(connection: AsyncConnection, guild_id: int, period: str) -> None:
    await connection.execute(delete(standings).where(_on(Board(guild_id)), _c.period == period))


async def servers_of(connection: AsyncConnection, user_id: int) -> list[int]:
    return list(await connection.scalars(_servers_of(user_id)))


async def remove_member(connection: AsyncConnection, guild_id: int, user_id: int) -> dict[Board, list[str]]:
    """Returns the boards that they were on, with the periods."""
    theirs = delete(standings).where(_c.user_id == user_id, _c.guild_id == guild_id)
    left: dict[Board, list[str]] = {}
    for game, ladder, period in await connection.execute(theirs.returning(_c.game, _c.ladder, _c.period)):
        left.setdefault(Board(guild_id, game, ladder), []).append(period)
    return left


def _servers_of(user_id: int) -> Select[int]:
    """In order, so that two transactions lock them in the same one."""
    return select(_c.guild_id).where(_c.user_id == user_id).distinct().order_by(_c.guild_id)


def _on(board: Board, row: Any = _c) -> ColumnElement[bool]:
    return and_(*(row[name] == value for name, value in board._asdict().items()))


def _is_season_before(period: ColumnElement[str], season: str) -> ColumnElement[bool]:
    return (period < season) & (func.length(period) == _SEASON_LENGTH)
