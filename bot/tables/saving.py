"""Tables to and from the store's rows."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Literal, NamedTuple

from pydantic import BaseModel, ValidationError

from bot.rankings.report import Report
from bot.store.tables import Commit, TableRow
from bot.tables.table import Bookkeeping, Closure, Fixture, LobbyState, Offer, Player, Status, Table, Teaching
from bot.tables.timing import Timing
from bot.tables.venues import Channel, ContestRun, DailyRun
from engine.core import snapshots
from engine.core.contract import AnyGame
from engine.core.model import Model, explain
from engine.core.pausing import may_pause
from engine.core.records import entry_text


class UnreadableTable(Exception):
    """A stored table that will not load. Its text names the cause and no saved value."""

    def __init__(self, row: TableRow, cause: str) -> None:
        super().__init__(f"table {row.id} cannot be loaded: {cause}")
        self.row = row


class Setup(Model):
    """All of a table that has no column of its own, apart from its match, options and content."""

    format: Literal[2]
    players: tuple[Player, ...]
    daily_run: DailyRun | None
    """A channel is in the row's own columns."""
    lobby: LobbyState
    timing: Timing
    teaching: Teaching
    bookkeeping: Bookkeeping
    unranked: str
    closure: Closure | None
    offer: Offer | None = None
    edition: str = ""
    casual: bool = False
    fixture: Fixture | None = None
    contest_run: ContestRun | None = None


class Saved(NamedTuple):
    commit: Commit
    table: Table
    """With the hashes that it was saved under."""


def read_setup(row: TableRow, games: Mapping[str, AnyGame]) -> tuple[AnyGame, Setup]:
    """The first step of loading. The set-up names the options and content that the second one needs."""
    if row.game not in games:
        raise UnreadableTable(row, f"this version has no game called {row.game}")
    with _reading(row):
        return games[row.game], Setup.model_validate_json(row.setup)


def read_content(row: TableRow, kind: type[BaseModel], text: str | None) -> BaseModel:
    if text is None:
        raise UnreadableTable(row, "its options or content are missing")
    with _reading(row):
        return kind.model_validate_json(text)


def from_row(
    row: TableRow, game: AnyGame, setup: Setup, options: BaseModel, content: BaseModel | None
) -> Table:
    if row.snapshot is not None and content is None:
        raise UnreadableTable(row, "its snapshot has no content")
    with _reading(row):
        for player in setup.players:
            if player.orders and game.orders_type:
                game.orders_type.model_validate_json(player.orders)
        match = snapshots.load(game, row.snapshot, content) if row.snapshot is not None and content else None
    return Table(
        game=game,
        options=options,
        venue=setup.daily_run or setup.contest_run or Channel(row.guild_id, row.channel_id),
        players=setup.players,
        status=Status(row.status),
        id=row.id,
        version=row.version,
        match=match,
        lobby=setup.lobby,
        timing=setup.timing,
        teaching=setup.teaching,
        bookkeeping=setup.bookkeeping,
        unranked=setup.unranked,
        closure=setup.closure,
        offer=setup.offer,
        edition=setup.edition,
        casual=setup.casual,
        fixture=setup.fixture,
        report=Report.model_validate_json(row.report) if row.report else None,
    )


def from_texts(row: TableRow, games: Mapping[str, AnyGame], texts: Mapping[str, str]) -> Table:
    """All the steps at once, with no cache. `texts` has the stored contents by hash."""
    game, setup = read_setup(row, games)
    options_hash, content_hash = setup.bookkeeping.options_hash, setup.bookkeeping.content_hash
    options = read_content(row, game.options_type, texts.get(options_hash))
    content = read_content(row, game.content_type, texts.get(content_hash)) if content_hash else None
    return from_row(row, game, setup, options, content)


def to_commit(before: Table | None, table: Table, now: float, due_at: float) -> Saved:
    texts = None
    if not (before and before.options is table.options and content_of(before) is content_of(table)):
        table, texts = _with_hashes(table)
    same_people = before is not None and before.people == table.people
    first_new = table.match.moves - len(table.new_moves) if table.match else 0
    commit = Commit(
        row=_to_row(table, now, due_at),
        people=None if same_people else table.people,
        log={n: entry_text(move) for n, move in enumerate(table.new_moves, first_new)},
        cut_log_to=first_new if before and before.match and first_new < before.match.moves else None,
        contents=texts,
        is_routine=same_people
        and before is not None
        and (before.status, before.venue) == (table.status, table.venue),
    )
    return Saved(commit, table)


def content_of(table: Table) -> BaseModel | None:
    return table.game.content(table.match.state) if table.match else None


def _with_hashes(table: Table) -> tuple[Table, dict[str, str]]:
    texts = {}

    def hashed(model: BaseModel) -> str:
        may_pause()
        text = model.model_dump_json(ensure_ascii=True)  # One emoji would make Python store it all wide.
        key = hashlib.sha256(text.encode()).hexdigest()
        texts[key] = text
        return key

    content = content_of(table)
    content_hash = None if content is None else hashed(content)
    return table.with_bookkeeping(options_hash=hashed(table.options), content_hash=content_hash), texts


def _to_row(table: Table, now: float, due_at: float) -> TableRow:
    setup = Setup(
        format=2,
        players=table.players,
        daily_run=table.venue if isinstance(table.venue, DailyRun) else None,
        lobby=table.lobby,
        timing=table.timing,
        teaching=table.teaching,
        bookkeeping=table.bookkeeping,
        unranked=table.unranked,
        closure=table.closure,
        offer=table.offer,
        edition=table.edition,
        casual=table.casual,
        fixture=table.fixture,
        contest_run=table.venue if isinstance(table.venue, ContestRun) else None,
    )
    is_live = table.status in (Status.LOBBY, Status.PLAYING)
    return TableRow(
        id=table.id,
        version=table.version,
        game=table.game.name,
        guild_id=table.guild_id,
        channel_id=table.channel_id,
        claim=table.venue.claim(table.game.name, min(table.people, default=None)) if is_live else None,
        status=table.status.value,
        setup=setup.model_dump_json(),
        snapshot=snapshots.save(table.match) if table.match else None,
        updated_at=now,
        due_at=due_at,
    )


@contextmanager
def _reading(row: TableRow) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise UnreadableTable(row, explain(error)) from None
    except snapshots.UnreadableSnapshot as error:
        raise UnreadableTable(row, str(error)) from None
