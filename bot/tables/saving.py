"""Tables to and from the store's rows."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import ValidationError

from bot.rankings.report import Report
from bot.store.tables import Commit, TableRow
from bot.tables.table import Awaited, Clock, Closure, Daily, Pause, Player, Status, Table, channel_claim
from engine.core import snapshots
from engine.core.contract import AnyGame, Seat
from engine.core.model import Model, explain
from engine.core.records import Entry


class UnreadableTable(Exception):
    """A stored table that will not load. Its text names the cause and no saved value."""

    def __init__(self, row: TableRow, cause: str) -> None:
        super().__init__(f"table {row.id} cannot be loaded: {cause}")
        self.row = row


class _Setup(Model):
    format: Literal[1]
    options: dict[str, Any]
    players: tuple[Player, ...]
    quick_start: bool
    rules_version: int
    awaited: Mapping[Seat, Awaited]
    closure: Closure | None
    learned: frozenset[str]
    master: Player | None = None
    menu: str = ""
    clock: Clock = Clock.NONE
    stand_ins: bool = False
    misses: Mapping[Seat, int] = {}
    active_at: float = 0
    downtime: float = 0
    invited: tuple[int | None, ...] = ()
    guided: bool = False
    daily: Daily | None = None
    unranked: str = ""
    last_command: int = 0
    answered: Awaited | None = None
    past_masters: tuple[int, ...] = ()
    yet_to_play: frozenset[Seat] = frozenset()
    pause: Pause | None = None
    opened_by: int = 0
    restored_from: float = 0


_AS_THEY_ARE = _Setup.model_fields.keys() - {"format", "options"}


def from_row(row: TableRow, games: Mapping[str, AnyGame]) -> Table:
    game = games.get(row.game)
    if game is None:
        raise UnreadableTable(row, f"this version has no game called {row.game}")
    try:
        setup = _Setup.model_validate_json(row.setup)
        options = game.options_type.model_validate(setup.options)
        for player in setup.players:
            if player.orders and game.orders_type:
                game.orders_type.model_validate_json(player.orders)
        match = None if row.snapshot is None else snapshots.load(game, row.snapshot)
    except ValidationError as error:
        raise UnreadableTable(row, explain(error)) from None
    except snapshots.UnreadableSnapshot as error:
        raise UnreadableTable(row, str(error)) from None
    return Table(
        game=game,
        options=options,
        guild_id=row.guild_id,
        channel_id=row.channel_id,
        status=Status(row.status),
        id=row.id,
        version=row.version,
        match=match,
        report=Report.model_validate_json(row.report) if row.report else None,
        **{name: getattr(setup, name) for name in _AS_THEY_ARE},
    )


def to_commit(before: Table | None, table: Table, now: float, due_at: float) -> Commit:
    match = table.match
    same_people = before is not None and before.people == table.people
    first_new = match.moves - len(table.new_moves) if match else 0
    return Commit(
        row=_to_row(table, now, due_at),
        people=None if same_people else table.people,
        log={n: Entry.of(move).model_dump_json() for n, move in enumerate(table.new_moves, first_new)},
        cut_log_to=first_new if before and before.match and first_new < before.match.moves else None,
        is_routine=same_people and before is not None and _place(before) == _place(table),
    )


def _place(table: Table) -> tuple[Status, int]:
    return table.status, table.channel_id


def _claim(table: Table) -> str:
    if table.daily:
        return f"daily:{table.guild_id}:{table.players[0].user_id}:{table.game.name}:{table.daily.date}"
    return channel_claim(table.channel_id)


def _to_row(table: Table, now: float, due_at: float) -> TableRow:
    kept = {name: getattr(table, name) for name in _AS_THEY_ARE}
    setup = _Setup(format=1, options=table.options.model_dump(mode="json"), **kept)
    live = table.status in (Status.LOBBY, Status.PLAYING)
    return TableRow(
        id=table.id,
        version=table.version,
        game=table.game.name,
        guild_id=table.guild_id,
        channel_id=table.channel_id,
        claim=_claim(table) if live else None,
        status=table.status.value,
        setup=setup.model_dump_json(),
        snapshot=snapshots.save(table.match) if table.match else None,
        updated_at=now,
        due_at=due_at,
    )
