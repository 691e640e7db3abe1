"""The results of a table that has just ended, and passing them to the rankings."""

import json
from enum import StrEnum

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rankings import achievements
from bot.rankings.scorer import Scorer
from bot.store.results import AGREED, ResultRow
from bot.tables import agreements, ranking
from bot.tables.table import Player, Table
from engine.core.contract import Seat, Standing, Verdict
from engine.core.ranking import Placing


class Opposition(StrEnum):
    PEOPLE = "people"
    COMPUTER = "computer"
    NONE = "none"


class ResultRecorder:
    """One of the referee's listeners for endings."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer

    async def table_ended(self, connection: AsyncConnection, table: Table, now: float) -> None:
        if results := results_of(table, now):
            state = table.require_match().state
            proofs = achievements.proofs(table.game, results, state, table.venue.ends_at)
            await self._scorer.record(connection, results, proofs)


def results_of(table: Table, now: float) -> list[ResultRow]:
    if table.match is None or table.teaching.guided:
        return []
    outcome = table.match.outcome
    standings, is_drawn = standings_of(table), table.closure is not None and table.closure.drawn
    rows = []
    for seat, standing in standings.items():
        player = table.players[seat]
        lost = _has_given_up(player)
        # A concession was made while the game was ranked, and stands if it has become unranked since.
        placing = ranking.natural_placing(table) if player.conceded else ranking.placing(table)
        counts = placing if isinstance(placing, Placing) else None
        rows.append(
            ResultRow(
                table_id=table.id,
                seat=seat,
                guild_id=table.guild_id,
                game=table.game.name,
                user_id=player.person,
                computer=player.computer,
                side=standing.side,
                opposition=_opposition(table, standings, standing.side).value,
                verdict=_verdict(player, standing).value,
                ending=outcome.ending if outcome else AGREED if is_drawn else "closed",
                scores=json.dumps({} if lost else standing.scores),
                ended_at=now,
                ladder=counts.ladder.key if counts else None,
                grade=counts.grade if counts else "",
                feat=counts.feat if counts else "",
                conceded=lost,
                period=table.venue.period,
            )
        )
    return rows


def verdict_of(table: Table, seat: Seat) -> Verdict | None:
    """As the rankings have it. None if the game left the seat no result."""
    player, standing = table.players[seat], standings_of(table).get(seat)
    return None if standing is None else _verdict(player, standing)


def _verdict(player: Player, standing: Standing) -> Verdict:
    return Verdict.LOSS if _has_given_up(player) else standing.verdict


def _has_given_up(player: Player) -> bool:
    """By taking help in a ranked game, or by leaving it to a stand-in."""
    return player.conceded or player.replaces is not None


def standings_of(table: Table) -> dict[Seat, Standing]:
    """Of a table that is over. One that was closed has none, except that closing erases no concession."""
    if outcome := table.require_match().outcome:
        return dict(enumerate(outcome.standings))
    if table.closure and table.closure.drawn:
        return agreements.standings_if_drawn(table)
    return {
        seat: Standing(side=0, verdict=Verdict.LOSS)
        for seat, player in enumerate(table.players)
        if player.conceded
    }


def _opposition(table: Table, standings: dict[Seat, Standing], side: int) -> Opposition:
    rivals = [table.players[seat] for seat, standing in standings.items() if standing.side != side]
    if any(rival.person for rival in rivals):
        return Opposition.PEOPLE
    return Opposition.COMPUTER if rivals else Opposition.NONE
