"""How a tournament stands: its bracket or its table, as a picture and in words."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.pictures.tournaments import Bracket, Side, Standing, Standings, Tie
from bot.screens.night import words
from bot.screens.night.tables import short_name
from bot.screens.rankings import words as rankings
from bot.screens.screen import Picture
from bot.screens.text import clip, counted, joined
from bot.store.tournaments import Format, Phase, Tournament
from bot.tournaments import contest, knockout, round_robin
from bot.tournaments.matches import NOBODY, Match, State
from bot.tournaments.places import places
from engine.core.ranking import Ladder

_ROUNDS_DRAWN = 4
_LINES_DRAWN = 12
_ALT_TEXT_LIMIT = 1024
_TIE_BREAKS = {
    Format.ROUND_ROBIN: ("on head-to-head results", "for results against stronger rivals", "on wins"),
    Format.CONTEST: ("on runs won", "on runs played"),
}


class Part(NamedTuple):
    """As much of a bracket as fits a phone: all that leads to one match, from four rounds back."""

    name: str
    last_round: int
    number: int


def parts(tournament: Tournament) -> list[Part]:
    """The one with the final is last."""
    rounds = knockout.rounds(tournament.size)
    if rounds <= _ROUNDS_DRAWN:
        return [Part(counted(tournament.size, "player"), rounds, 0)]
    count = 2 ** (rounds - _ROUNDS_DRAWN)
    sections = [Part(f"Part {number + 1} of {count}", _ROUNDS_DRAWN, number) for number in range(count)]
    return [*sections, Part("The last 16", rounds, 0)]


def current_part(tournament: Tournament, matches: Sequence[Match]) -> Part:
    """The first that is still being played, until the last 16 are known."""
    *sections, last = parts(tournament)
    for part in sections:
        early = _columns(matches, part)[: last.last_round - _ROUNDS_DRAWN]
        if not all(match.is_over for column in early for match in column):
            return part
    return last


def bracket(tournament: Tournament, matches: Sequence[Match], part: Part) -> Picture:
    columns = _columns(matches, part)
    has_the_final = columns[-1][0] == matches[-1] and tournament.status == Phase.FINISHED
    champion = next((each.name for each in tournament.entrants if each.has_trophy and has_the_final), "")
    drawing = Bracket(
        tournament.name,
        part.name,
        tuple(words.round_name(tournament, column[0].round) for column in columns),
        tuple(tuple(_tie(tournament, match) for match in column) for column in columns),
        champion,
    )
    won = f" {champion} won." if champion else ""
    return Picture(drawing, f"The bracket of {tournament.name}.{won} The menu has every round in words.")


def lines(tournament: Tournament, ladder: Ladder | None) -> list[Standing]:
    """A contest shows only how far everyone is until it is over, or later players would know what to beat."""
    if tournament.format == Format.ROUND_ROBIN or ladder is None:
        return [
            Standing(
                line.place if line.points else None,
                words.raw_name(tournament, line.seed),
                "withdrew"
                if line.seed in tournament.leavers
                else rankings.record(line.wins, line.losses, line.draws),
                words.points(line.points),
            )
            for line in round_robin.table(tournament)
        ]
    if tournament.status != Phase.FINISHED:
        done = {seed: contest.finished(tournament, seed) for seed in contest.field(tournament)}
        return [
            Standing(None, words.raw_name(tournament, seed), f"{done[seed]} of {tournament.deals} played", "")
            for seed in sorted(done, key=lambda seed: -done[seed])
        ]
    return [
        Standing(
            line.place if line.runs else None,
            words.raw_name(tournament, line.seed),
            f"won {line.wins} of {line.runs}" if line.runs else "no run",
            words.points(line.points),
        )
        for line in contest.table(tournament, ladder)
    ]


def table(tournament: Tournament, standing: Sequence[Standing]) -> Picture:
    shown = tuple(standing[:_LINES_DRAWN])
    part = (
        f"{len(shown)} of {len(standing)}" if len(shown) < len(standing) else counted(len(standing), "player")
    )
    told = " ".join(f"{joined(line.name, line.record, line.points)}." for line in shown)
    return Picture(Standings(tournament.name, part, shown), clip(f"The table. {told}", _ALT_TEXT_LIMIT))


def table_in_words(tournament: Tournament, ladder: Ladder | None) -> list[str]:
    """With the reason for whatever the points alone do not explain."""
    said = [*map(_in_words, lines(tournament, ladder))]
    if tournament.format == Format.ROUND_ROBIN or ladder is None:
        return [*map(joined, said, _tie_breaks(tournament, round_robin.table(tournament)))]
    if tournament.status != Phase.FINISHED:
        return said
    ranked, finishers = contest.table(tournament, ladder), contest.finishers(tournament)
    gave_up = ["finished no deal" * bool(line.runs and line.seed not in finishers) for line in ranked]
    return [*map(joined, said, _tie_breaks(tournament, ranked), gave_up)]


def _tie_breaks(tournament: Tournament, ranked: Sequence[round_robin.Line | contest.Line]) -> list[str]:
    """For each line, what puts it ahead of the next if they are level on points."""
    found = []
    for line, below in pairwise(ranked):
        is_level = line.points and line.points == below.points and below.seed not in tournament.leavers
        compared = zip(_TIE_BREAKS[Format(tournament.format)], line.tie_breaks, below.tie_breaks, strict=True)
        found.append(next((f"ahead {how}" for how, own, other in compared if is_level and own > other), ""))
    return [*found, ""]


def _in_words(line: Standing) -> str:
    scored = line.points and f"**{line.points}** point{'s' * (line.points not in ('1', '½'))}"
    return joined(f"{rankings.place_mark(line.place)} {short_name(line.name)}", scored, line.record)


def deal_in_words(tournament: Tournament, ladder: Ladder, deal: int) -> list[str]:
    tallies = contest.scores(tournament, deal)
    return [
        joined(
            f"{rankings.place_mark(place)} {words.name(tournament, seed)}",
            rankings.standing(ladder, tallies[seed]),
        )
        for seed, place in places({seed: tally.merit(ladder) for seed, tally in tallies.items()}).items()
    ]


def _columns(matches: Sequence[Match], part: Part) -> list[list[Match]]:
    found = []
    for round_ in range(max(1, part.last_round - _ROUNDS_DRAWN + 1), part.last_round + 1):
        count = 2 ** (part.last_round - round_)
        found.append([match for match in matches if match.round == round_][part.number * count :][:count])
    return found


def _tie(tournament: Tournament, match: Match) -> Tie:
    def side(seed: int | None) -> Side:
        if not seed:
            return Side("bye" if seed == NOBODY else "")
        has_won = match.winner == seed
        return Side(words.raw_name(tournament, seed), seed, has_won, match.is_over and not has_won)

    is_live = match.state is State.PLAYING and tournament.status == Phase.RUNNING
    return Tie((side(match.first), side(match.second)), is_live)
