"""A tournament's people, rounds and matches in words."""

from bot.screens.fixtures import TOURNAMENT
from bot.screens.night.tables import short_name
from bot.screens.refs import Ref, feature_ref
from bot.screens.text import counted, joined, link_to
from bot.store.tournaments import Format, Phase, Tournament
from bot.tables import anonymise
from bot.tournaments import knockout
from bot.tournaments.matches import Match, State, legs, next_game

FORMATS = {Format.KNOCKOUT: "Knockout", Format.ROUND_ROBIN: "Round robin", Format.CONTEST: "Score contest"}
SCORING = {
    Format.ROUND_ROBIN: "A win is 1 point, and a draw is ½.",
    Format.CONTEST: "On each deal, beating a rival is 1 point, and equalling one is ½.",
}
_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")
_HOW = {
    State.NO_SHOW: ", who did not play",
    State.WALKOVER: ", who withdrew",
    State.BY_SEED: " as the higher seed",
    State.RULED: " by the organiser's ruling",
}


def ref(tournament: Tournament, action: str, *parts: object) -> Ref:
    return feature_ref(TOURNAMENT, action, tournament.id, *parts)


def raw_name(tournament: Tournament, seed: int) -> str:
    entrant = tournament.seeded(seed)
    return entrant.name if entrant else anonymise.NAME


def name(tournament: Tournament, seed: int) -> str:
    return short_name(raw_name(tournament, seed))


def span(seconds: float) -> str:
    length, unit = next(
        each for each in ((86400, "day"), (3600, "hour"), (60, "minute")) if seconds >= each[0]
    )
    return counted(round(seconds / length), unit)


def same_deals(tournament: Tournament) -> str:
    return "the same deal" if tournament.deals == 1 else f"the same {tournament.deals} deals"


def points(value: float) -> str:
    return f"{int(value)}{'½' * (value % 1 > 0)}".removeprefix("0") or "0"


def round_name(tournament: Tournament, round_: int) -> str:
    to_go = knockout.rounds(tournament.size) - round_
    is_named = tournament.format == Format.KNOCKOUT and to_go < len(_LAST_ROUNDS)
    return _LAST_ROUNDS[to_go] if is_named else f"Round {round_}"


def title_of_next_game(tournament: Tournament, match: Match) -> str:
    leg = f"Game {len(match.games) + 1}" if legs(tournament) > 1 else None
    stage = "Decider" if next_game(tournament, match).is_decider else leg
    return joined(round_name(tournament, match.round), stage, tournament.name)


def match_line(tournament: Tournament, match: Match) -> str:
    first, second = (
        name(tournament, seed) if seed else "*to be decided*" for seed in (match.first, match.second)
    )
    if match.state is State.BYE:
        return (
            f"**{name(tournament, match.winner)}** has a bye" if match.winner else "Nobody reached this match"
        )
    if match.winner:
        winner, loser = name(tournament, match.winner), name(tournament, match.rival_of(match.winner))
        return f"**{winner}** beat {loser}{_HOW.get(match.state, '')}"
    if match.is_over:
        return (
            f"{first} drew with {second}{_HOW.get(match.state, '')}"
            if match.is_drawn
            else f"{first} and {second} were both absent"
        )
    if match.state is State.PLAYING and tournament.status == Phase.RUNNING:
        return f"{first} v {second} · [watch]({link_to(tournament.guild_id, match.games[-1].channel_id)})"
    return f"{first} v {second}"
