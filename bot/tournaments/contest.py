"""A score contest: everyone plays the same few deals alone, and each deal ranks them."""

import hmac
from typing import NamedTuple

from bot.rankings.tally import Tally
from bot.store.tournaments import Game, Outcome, Tournament
from bot.tournaments.places import places
from engine.core.contract import RESIGNED
from engine.core.ranking import Ladder


class Line(NamedTuple):
    place: int
    seed: int
    points: float
    wins: int
    runs: int

    @property
    def tie_breaks(self) -> tuple[float, ...]:
        return self.wins, self.runs


def dice_seed(tournament: Tournament, deal: int) -> str:
    return hmac.digest(tournament.secret.encode(), f"deal {deal}".encode(), "sha256").hex()


def key(seed: int, deal: int) -> str:
    """A run is stored as a match of one."""
    return f"{deal}.{seed}"


def deal_of(run: Game) -> int:
    return int(run.match.partition(".")[0])


def runs(tournament: Tournament, seed: int) -> list[Game]:
    """One that was closed with no result, as a restore closes it, uses up no attempt."""
    return [game for game in tournament.games if game.first == seed and game.outcome != Outcome.STRUCK]


def finished(tournament: Tournament, seed: int) -> int:
    return sum(run.outcome == Outcome.PLAYED for run in runs(tournament, seed))


def next_deal(tournament: Tournament, seed: int) -> int | None:
    begun = {deal_of(run) for run in runs(tournament, seed)}
    return next((deal for deal in range(1, tournament.deals + 1) if deal not in begun), None)


def field(tournament: Tournament) -> list[int]:
    return [seed for seed in range(1, tournament.size + 1) if seed not in tournament.leavers]


def still_to_finish(tournament: Tournament) -> list[int]:
    return [seed for seed in field(tournament) if finished(tournament, seed) < tournament.deals]


def scores(tournament: Tournament, deal: int) -> dict[int, Tally]:
    """By seed, for the runs that count."""
    counted = _counted(tournament)
    return {run.first: Tally.model_validate_json(run.tally) for run in counted if deal_of(run) == deal}


def _counted(tournament: Tournament) -> list[Game]:
    return [
        run
        for run in tournament.games
        if run.outcome == Outcome.PLAYED
        and run.first not in tournament.leavers
        and run.match not in tournament.rulings
    ]


def table(tournament: Tournament, ladder: Ladder) -> list[Line]:
    """A run earns a point for each rival whom it beats on its deal, and half for each whom it equals.

    Raw scores are not added up, because one rich deal would outweigh the rest. Any run beats none.
    """
    seeds = field(tournament)
    points, wins, played = dict.fromkeys(seeds, 0.0), dict.fromkeys(seeds, 0), dict.fromkeys(seeds, 0)
    for deal in range(1, tournament.deals + 1):
        tallies = scores(tournament, deal)
        merits = {seed: tally.merit(ladder) for seed, tally in tallies.items()}
        for seed, merit in merits.items():
            better, equal = (
                sum(other > merit for other in merits.values()),
                [*merits.values()].count(merit) - 1,
            )
            points[seed] += len(seeds) - 1 - better - equal / 2
            wins[seed] += tallies[seed].wins
            played[seed] += 1
    order = places({seed: (points[seed], wins[seed], played[seed]) for seed in seeds})
    return [Line(place, seed, points[seed], wins[seed], played[seed]) for seed, place in order.items()]


def finishers(tournament: Tournament) -> set[int]:
    """Those who have played a deal to its end. A run that is still open at the closing time is resigned."""
    return {run.first for run in _counted(tournament) if run.ending != RESIGNED}


def winners(tournament: Tournament, ladder: Ladder) -> list[int]:
    eligible = finishers(tournament)
    lines = [line for line in table(tournament, ladder) if line.seed in eligible]
    return [line.seed for line in lines if line.place == lines[0].place]
