"""A tournament's rules, as its players read them."""

from discord import Embed

from bot.screens.night import words
from bot.screens.screen import GOLD, Screen
from bot.screens.text import plain
from bot.store.tournaments import Format, Tournament

_OF_A_FORMAT = {
    Format.KNOCKOUT: (
        "Seeds go by rating, and the best get any byes.",
        "A tied match gets one more game, with even sides. If that is drawn, the higher seed goes through.",
        "If you withdraw, your opponent goes through.",
    ),
    Format.ROUND_ROBIN: (
        f"Everyone meets everyone. {words.SCORING[Format.ROUND_ROBIN]}",
        "Ties go by the matches between those players, then by the points of those they beat, then by wins.",
        "If you withdraw, you lose your remaining matches, or all of them if you played fewer than half.",
    ),
}


def rules_screen(tournament: Tournament) -> Screen:
    lines = _of_a_contest(tournament) if tournament.format == Format.CONTEST else _of_duels(tournament)
    text = "\n".join(f"- {line}" for line in lines)
    return Screen(embed=Embed(title=f"Rules of {plain(tournament.name)}", description=text, colour=GOLD))


def _of_duels(tournament: Tournament) -> list[str]:
    uneven = ["The sides are uneven, so a match is two games, and you take each side once."]
    return [
        *_OF_A_FORMAT[Format(tournament.format)],
        *uneven * (not tournament.even),
        "Your game starts as soon as you and your opponent are free, and I ping you.",
        f"Each game has {words.span(tournament.allowance)}, even if it is paused. "
        "Whoever has taken longer by then loses.",
        "If you never move, you lose the match. If neither of you does, you both lose it.",
        "There are no hints, and no game can be aborted.",
    ]


def _of_a_contest(tournament: Tournament) -> list[str]:
    return [
        f"Everyone plays {words.same_deals(tournament)} in private, once and with no hints.",
        "Runs are ranked as in the daily: wins by their score, and then losses by how far they got.",
        "On each deal you earn 1 point for every rival whom you beat, and ½ for every one whom you equal.",
        "Ties go to whoever won more runs, then to whoever played more, and are otherwise shared.",
        "The trophy goes to the best placed of those who played a deal to its end, without resigning it.",
        f"It closes after {words.span(tournament.allowance)}, or once everyone has finished. A run that is "
        "still open then counts as far as it got.",
        "Scores are hidden until the end, and seeds and records until the closing time.",
    ]
