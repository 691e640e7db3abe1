"""Which achievements a finished game proves."""

import json
from collections.abc import Sequence
from typing import Any

from bot.store.achievements import Proof
from bot.store.results import AGREED, ResultRow
from engine.core.achievements import Achievement, Finish
from engine.core.contract import AnyGame, Verdict
from engine.core.ranking import edition_of


def in_reach(game: AnyGame, result: ResultRow) -> list[Achievement]:
    """Those that the result allows. It takes a ranked game of the built-in content, played unaided."""
    if not result.ladder or edition_of(result.ladder) or (result.user_id or 0) <= 0:
        return []
    if result.conceded or result.voided or result.ending == AGREED:
        return []
    won, scores = result.verdict == Verdict.WIN, json.loads(result.scores)
    finish = Finish(won, result.ending, result.ladder, result.grade, result.feat, scores)
    return [each for each in game.achievements if each.by_result(finish)]


def proofs(
    game: AnyGame, results: Sequence[ResultRow], state: Any, sealed_until: float | None
) -> list[Proof]:
    """Without a `state`, only those that a result alone proves. A daily's could give its deal away."""
    return [
        Proof(
            row.user_id or 0,
            row.guild_id or 0,
            row.game,
            each.key,
            row.table_id,
            sealed_until or row.ended_at,
        )
        for row in results
        for each in in_reach(game, row)
        if each.by_state is None or (state is not None and each.by_state(state, row.seat))
    ]
