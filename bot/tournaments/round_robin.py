"""A round robin's schedule and table."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.tournaments import Tournament
from bot.tournaments.matches import NOBODY, Match, State, settle
from bot.tournaments.places import places


class Line(NamedTuple):
    place: int
    seed: int
    points: float
    wins: int
    draws: int
    losses: int
    tie_breaks: tuple[float, ...]


def schedule(size: int) -> list[list[tuple[int, int]]]:
    """By the circle method. In an odd field, each seed sits out one round. The top two meet in the last."""
    circle = [*range(1, size + 1), *[NOBODY] * (size % 2)]
    found = []
    for _ in circle[1:]:
        pairs = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        found.append([(min(pair), max(pair)) for pair in pairs if NOBODY not in pair])
        circle = [circle[0], circle[-1], *circle[1:-1]]
    return found


def matches(tournament: Tournament) -> list[Match]:
    """Nobody has two at once: a match waits until both its players have finished their earlier ones."""
    found = [
        settle(tournament, round_, number, *pair)
        for round_, pairs in enumerate(schedule(tournament.size), 1)
        for number, pair in enumerate(pairs, 1)
    ]
    found = _without_early_leavers(tournament, found)
    busy = {seed for match in found if match.state is State.PLAYING for seed in match.seeds}
    for index, match in enumerate(found):
        if match.state is State.READY:
            if busy.intersection(match.seeds):
                found[index] = match._replace(state=State.WAITING)
            busy.update(match.seeds)
    return found


def table(tournament: Tournament) -> list[Line]:
    """By points, then the points from matches among those who are level, then Sonneborn-Berger, then wins."""
    over, seeds = [match for match in matches(tournament) if match.is_over], range(1, tournament.size + 1)
    own = {seed: [match for match in over if seed in match.seeds] for seed in seeds}
    points = {seed: sum(_points(match, seed) for match in own[seed]) for seed in seeds}
    wins = {seed: sum(match.winner == seed for match in own[seed]) for seed in seeds}
    draws = {seed: sum(match.is_drawn for match in own[seed]) for seed in seeds}

    def merit(seed: int) -> tuple[float, ...]:
        taken = {match.rival_of(seed): _points(match, seed) for match in own[seed]}
        level = (
            rival for rival in taken if points[rival] == points[seed] and rival not in tournament.leavers
        )
        sonneborn_berger = sum(share * points[rival] for rival, share in taken.items())
        among_equals = sum(taken[rival] for rival in level)
        return seed not in tournament.leavers, points[seed], among_equals, sonneborn_berger, wins[seed]

    losses = {seed: len(own[seed]) - wins[seed] - draws[seed] for seed in seeds}
    return [
        Line(place, seed, points[seed], wins[seed], draws[seed], losses[seed], merit(seed)[2:])
        for seed, place in places({seed: merit(seed) for seed in seeds}).items()
    ]


def _points(match: Match, seed: int) -> float:
    return 0.5 if match.is_drawn else float(match.winner == seed)


def _without_early_leavers(tournament: Tournament, found: Sequence[Match]) -> list[Match]:
    """Everyone beats someone who left before playing half, so it does not matter who met them first."""
    played = [match for match in found if match.state in (State.WON, State.DRAWN, State.RULED)]
    early = [
        seed
        for seed in tournament.leavers
        if 2 * sum(seed in match.seeds for match in played) < tournament.size - 1
    ]

    def given_up(match: Match) -> Match:
        leaver = next((seed for seed in early if seed in match.seeds), None)
        if leaver is None or match.state is State.RULED or match.winner == match.rival_of(leaver):
            return match
        return match._replace(state=State.WALKOVER, winner=match.rival_of(leaver))

    return [given_up(match) for match in found]
