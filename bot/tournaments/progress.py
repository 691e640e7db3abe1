"""A tournament from sign-up to trophy. Each function gives it back as it is after one change."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.store.tournaments import Entrant, Format, Game, Outcome, Phase, Tournament
from bot.tournaments import contest, knockout, round_robin
from bot.tournaments.matches import Match, State
from bot.tournaments.places import seeded
from engine.core.ranking import Ladder

FEWEST = 2
MOST = {Format.KNOCKOUT: 64, Format.ROUND_ROBIN: 12, Format.CONTEST: 64}


def matches(tournament: Tournament) -> list[Match]:
    if not tournament.size or tournament.format == Format.CONTEST:
        return []
    if tournament.format == Format.KNOCKOUT:
        return knockout.matches(tournament)
    return round_robin.matches(tournament)


def join(tournament: Tournament, entrant: Entrant) -> Tournament:
    return replace(tournament, entrants=(*tournament.entrants, entrant))


def leave(tournament: Tournament, user_id: int) -> Tournament:
    entrant = tournament.entrant(user_id)
    if entrant and tournament.status == Phase.SIGN_UP:
        return replace(tournament, entrants=[each for each in tournament.entrants if each != entrant])
    if entrant and tournament.status == Phase.RUNNING and entrant.seed not in tournament.leavers:
        return replace(tournament, leavers=[*tournament.leavers, entrant.seed])
    return tournament


def remove(tournament: Tournament, user_id: int) -> Tournament:
    """Their running game is struck and not resigned, or an organiser could hand out ranked losses."""
    entrant = tournament.entrant(user_id)
    own = [
        game
        for game in tournament.games
        if game.is_open and entrant and entrant.seed in (game.first, game.second)
    ]
    return strike(leave(tournament, user_id), own)


def start(tournament: Tournament, ratings: Mapping[int, int], now: float) -> Tournament:
    entrants = seeded(tournament.entrants, ratings)
    return replace(
        tournament,
        status=Phase.RUNNING,
        entrants=entrants,
        size=len(entrants),
        ends_at=now + tournament.allowance,
    )


def cancel(tournament: Tournament, reason: str, now: float) -> Tournament:
    return (
        replace(tournament, status=Phase.CANCELLED, reason=reason, ends_at=now)
        if tournament.is_live
        else tournament
    )


def end_sign_up(tournament: Tournament, ratings: Mapping[int, int], now: float) -> Tournament:
    """If its time has come."""
    if tournament.status != Phase.SIGN_UP or now < tournament.ends_at:
        return tournament
    if not tournament.starts_itself:
        return cancel(tournament, "nobody started it", now)
    if len(tournament.entrants) < FEWEST:
        return cancel(tournament, f"fewer than {FEWEST} players joined", now)
    return start(tournament, ratings, now)


def strike(tournament: Tournament, games: Sequence[Game]) -> Tournament:
    struck = {game.table_id for game in games}
    return replace(
        tournament,
        games=[
            game._replace(outcome=Outcome.STRUCK) if game.table_id in struck else game
            for game in tournament.games
        ],
    )


def needless_games(tournament: Tournament) -> list[Game]:
    """Those that are being played, and can no longer count."""
    running = [game for game in tournament.games if game.is_open]
    if tournament.status == Phase.CANCELLED:
        return running
    if tournament.format == Format.CONTEST:
        return [game for game in running if game.first in tournament.leavers]
    wanted = {game for match in matches(tournament) if match.state is State.PLAYING for game in match.games}
    return [game for game in running if game not in wanted]


def bring_up_to_date(tournament: Tournament, ladder: Ladder | None, now: float) -> Tournament:
    """Finish it, or after a correction reopen it or pass its trophy on. `ladder` orders a contest's runs."""
    # A table whose save will not load is closed with no word to its tournament.
    lost = [game for game in tournament.games if game.outcome == Outcome.PLAYING and not game.is_open]
    tournament = strike(tournament, lost)
    if tournament.status not in (Phase.RUNNING, Phase.FINISHED):
        return tournament
    if tournament.status == Phase.RUNNING:
        present = {*tournament.leavers, *(each.seed for each in tournament.entrants)}
        if deleted := [seed for seed in range(1, tournament.size + 1) if seed not in present]:
            tournament = replace(tournament, leavers=[*tournament.leavers, *deleted])
    is_over = _is_over(tournament, now)
    if is_over != (tournament.status == Phase.FINISHED):
        tournament = replace(tournament, status=Phase.FINISHED if is_over else Phase.RUNNING, ends_at=now)
    best = winners(tournament, ladder) if is_over else []
    return replace(
        tournament, entrants=[each._replace(has_trophy=each.seed in best) for each in tournament.entrants]
    )


def winners(tournament: Tournament, ladder: Ladder | None) -> list[int]:
    """Of one that is over. Someone who withdrew wins nothing, nor does someone who scored nothing."""
    if tournament.format == Format.KNOCKOUT:
        best = [matches(tournament)[-1].winner]
    elif ladder:
        best = [*contest.winners(tournament, ladder)]
    else:
        best = [line.seed for line in round_robin.table(tournament) if line.place == 1 and line.points]
    return [seed for seed in best if seed and seed not in tournament.leavers]


def _is_over(tournament: Tournament, now: float) -> bool:
    if tournament.format != Format.CONTEST:
        return all(match.is_over for match in matches(tournament))
    if tournament.status == Phase.FINISHED:  # Its scores are public, so it never reopens.
        return True
    is_being_played = any(game.outcome == Outcome.PLAYING for game in tournament.games)
    return not is_being_played and (now >= tournament.ends_at or not contest.still_to_finish(tournament))
