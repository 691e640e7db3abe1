"""Tables to and from the store's rows."""

import json
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Literal

from pydantic import ValidationError

from bot.store.results import ResultRow
from bot.store.tables import Commit, TableRow
from bot.tables.table import Awaited, Clock, Closure, Player, Status, Table, channel_claim
from engine.core import snapshots
from engine.core.contract import AnyGame, Outcome, Seat, Verdict
from engine.core.model import Model, explain
from engine.core.records import Entry


class Opposition(StrEnum):
    PEOPLE = "people"
    COMPUTER = "computer"
    NONE = "none"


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
        **{name: getattr(setup, name) for name in _AS_THEY_ARE},
    )


def to_commit(before: Table | None, table: Table, now: float) -> Commit:
    match = table.match
    first_new = match.moves - len(table.new_moves) if match else 0
    outcome = match.outcome if match and table.new_moves else None
    return Commit(
        row=_to_row(table, now),
        people=None if before and before.people == table.people else table.people,
        log={n: Entry.of(move).model_dump_json() for n, move in enumerate(table.new_moves, first_new)},
        cut_log_to=first_new if before and before.match and first_new < before.match.moves else None,
        results=_results(table, outcome, now) if outcome and outcome.ranked and not table.guided else (),
    )


def _to_row(table: Table, now: float) -> TableRow:
    kept = {name: getattr(table, name) for name in _AS_THEY_ARE}
    setup = _Setup(format=1, options=table.options.model_dump(mode="json"), **kept)
    live = table.status in (Status.LOBBY, Status.PLAYING)
    return TableRow(
        id=table.id,
        version=table.version,
        game=table.game.name,
        guild_id=table.guild_id,
        channel_id=table.channel_id,
        claim=channel_claim(table.channel_id) if live else None,
        status=table.status.value,
        setup=setup.model_dump_json(),
        snapshot=snapshots.save(table.match) if table.match else None,
        updated_at=now,
        due_at=None if table.status is Status.OFFERED else now,
    )


def _results(table: Table, outcome: Outcome, now: float) -> list[ResultRow]:
    seated = list(zip(table.players, outcome.standings, strict=True))

    def opposition(side: int) -> Opposition:
        rivals = [player for player, standing in seated if standing.side != side]
        if any(rival.user_id or rival.replaces for rival in rivals):
            return Opposition.PEOPLE
        return Opposition.COMPUTER if rivals else Opposition.NONE

    return [
        ResultRow(
            seat=seat,
            guild_id=table.guild_id,
            game=table.game.name,
            options=table.options.model_dump_json(),
            user_id=player.user_id or player.replaces,
            computer=player.computer,
            side=standing.side,
            opposition=opposition(standing.side).value,
            verdict=(Verdict.LOSS if player.replaces else standing.verdict).value,
            ending=outcome.ending,
            scores=json.dumps({} if player.replaces else standing.scores),
            ended_at=now,
        )
        for seat, (player, standing) in enumerate(seated)
    ]
