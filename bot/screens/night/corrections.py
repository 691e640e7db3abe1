"""The questions that `/tournament correct` asks."""

from collections.abc import Sequence

from bot.screens.night import words
from bot.screens.refs import Ref
from bot.screens.screen import Button, Screen
from bot.screens.table import confirmation
from bot.screens.text import clip, counted
from bot.store.tournaments import Format, Tournament
from bot.tournaments import corrections, progress
from bot.tournaments.corrections import DRAW, REPLAY, STRIKE, UNDO

_LABELS = {
    DRAW: "Make it a draw",
    REPLAY: "Play it again",
    STRIKE: "Strike it out",
    UNDO: "Take the ruling back",
}
_DEEDS = {
    DRAW: "It counts as a draw.",
    REPLAY: "It is played again.",
    STRIKE: "It scores nothing.",
    UNDO: "It counts as it was played.",
}


def pair(seeds: Sequence[int]) -> str:
    """For a ref, so that it cannot act on other players who have since reached the same match."""
    return "v".join(map(str, seeds))


def labels(tournament: Tournament) -> dict[str, str]:
    """By key. Those that were played last come first."""
    found = {
        key: f"{_stage(tournament, key)}: {' v '.join(words.raw_name(tournament, seed) for seed in seeds)}"
        for key, seeds in corrections.subjects(tournament).items()
    }
    played = {game.match: game.table_id for game in tournament.games}
    return dict(sorted(found.items(), key=lambda item: -played.get(item[0], 0)))


def choices(tournament: Tournament, key: str) -> Screen:
    buttons = [
        Button(
            _LABELS.get(each) or f"{clip(words.raw_name(tournament, int(each)), 20)} wins",
            _ref(tournament, key, each),
        )
        for each in corrections.possible(tournament, key)
    ]
    match = next((match for match in progress.matches(tournament) if match.key == key), None)
    now = (
        f"{_stage(tournament, key)}: {words.match_line(tournament, match)}"
        if match
        else _subject(tournament, key)
    )
    return Screen(f"{now}.\nWhat should happen to it?", rows=[buttons])


def deed(tournament: Tournament, key: str, choice: str) -> str:
    done = _DEEDS.get(choice) or f"{words.name(tournament, int(choice))} wins it."
    return f"{_subject(tournament, key)}. {done}"


def question(before: Tournament, after: Tournament, key: str, choice: str) -> Screen:
    later = [game for game in corrections.dropped_games(before, after) if game.match != key]
    lines = [deed(before, key, choice)]
    if later:
        lines.append(f"⚠️ That undoes {counted(len(later), 'later game')}, and the bracket goes on from here.")
    lines.append("No rating changes. I will announce it in the tournament's channel.")
    return confirmation("\n".join(lines), "Correct it", _ref(before, key, choice, "sure"))


def _stage(tournament: Tournament, key: str) -> str:
    number = int(key.partition(".")[0])
    return f"Deal {number}" if tournament.format == Format.CONTEST else words.round_name(tournament, number)


def _subject(tournament: Tournament, key: str) -> str:
    names = " v ".join(words.name(tournament, seed) for seed in corrections.subjects(tournament)[key])
    subject = f"the run by {names}" if tournament.format == Format.CONTEST else names
    return f"{_stage(tournament, key)}: {subject}"


def _ref(tournament: Tournament, key: str, *rest: str) -> Ref:
    return words.ref(tournament, "fix", key, pair(corrections.subjects(tournament)[key]), *rest)
