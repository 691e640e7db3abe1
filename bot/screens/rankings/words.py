"""Standings in words, by the measure of their board. Every figure comes with what it counts."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from bot.pictures.rankings.honours import Figure
from bot.rankings import calendar
from bot.rankings.calendar import ALL_TIME, BEST_EVER
from bot.rankings.points import CONTENDERS, FULL_STRENGTH, PERCENT_A_RIVAL
from bot.rankings.tally import FIRST_RATING, LAST_GAMES, PROVISIONAL_GAMES, Tally
from bot.screens.text import counted, joined, listed, plain
from bot.store.standings import Line, SeasonChampion
from engine.core.contract import Verdict
from engine.core.ranking import DAILY, Ladder, Measure, Score

NO_WIN = "no win yet"
OVERALL = (
    f"Each game gives up to {FULL_STRENGTH} league points for how well you do on your best board, not "
    f"counting dailies, and {PERCENT_A_RIVAL}% more for every rival below you in its top {CONTENDERS}."
)
_MOST_NAMES = 3
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_NEEDS_A_WIN = "A place takes a win."


def period_name(period: str) -> str:
    if period == ALL_TIME:
        return "All time"
    if period == BEST_EVER:
        return "Best ever"
    if calendar.is_season(period):
        return f"{date.fromisoformat(f'{period}-01'):%B %Y}"
    day = date.fromisoformat(period)
    return f"{day.day} {day:%B %Y}"


def nobody_yet(command: str) -> str:
    return f"Nobody has finished a ranked game here yet. Start one with `/{command}`."


def names(equals: Sequence[Line | SeasonChampion]) -> str:
    shown = [f"**{plain(each.name)}**" for each in equals[:_MOST_NAMES]]
    return listed([*shown, "others"] if len(equals) > _MOST_NAMES else shown)


def place_mark(place: int | None, *, won: bool = True) -> str:
    """A daily's losers have places, but no medals."""
    return _MEDALS[place] if won and place in _MEDALS else f"`{place or '–'}`"


def medal(place: int) -> str:
    return _MEDALS.get(place, "🏅")


def place_among(place: int, members: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending} of {members}"


def daily_place(place: int, members: int) -> str:
    return f"{place_among(place, members)} so far" if members > 1 else "First to finish"


def record(wins: int, losses: int, draws: int = 0) -> str:
    return f"{wins} won, {losses} lost" + (f", {draws} drawn" if draws else "")


def record_of(verdicts: Counter[str]) -> str:
    return record(verdicts[Verdict.WIN], verdicts[Verdict.LOSS], verdicts[Verdict.DRAW])


def bold(figure: Figure) -> str:
    return f"**{figure.value}** {figure.unit}".strip()


def league_points(points: int) -> Figure:
    return _count(points, "league point")


def figure(ladder: Ladder, tally: Tally) -> Figure:
    """What it is ranked by."""
    merit, _ = tally.merit(ladder)
    runs = f"last {LAST_GAMES} runs" if tally.games > LAST_GAMES else counted(tally.games, "run")
    match ladder.measure:
        case Measure.RATING:
            return Figure(str(tally.rating), "provisional rating" if tally.provisional else "rating")
        case Measure.PEAK if tally.wins:
            return Figure(str(tally.peak), "peak rating")
        case Measure.TOTAL:
            return Figure(str(merit), f"{'win' if merit == 1 else 'wins'} in {counted(tally.games, 'day')}")
        case Measure.AVERAGE:  # The sum gives the same order, and is a number that the player has seen.
            return Figure(f"{merit:,}", f"{_name(ladder.scores[0])} in {runs}")
        case Measure.WIN_RATE:
            return Figure(str(merit), f"{'win' if merit == 1 else 'wins'} in {runs}")
        case Measure.BEST if ladder.key == DAILY:
            return next(iter(_best(ladder, tally)), Figure("No score", ""))
        case Measure.BEST if tally.wins:
            value, unit = next(iter(_best(ladder, tally)), Figure("Won", ""))
            return Figure(value, f"{unit} to win" if ladder.scores[0].fewest else unit)
        case Measure.CLEARS:
            return _count(merit, "star")
        case Measure.RECORD if merit:
            return Figure(ladder.grades[merit - 1].capitalize(), "computer beaten")
    return Figure("0", f"wins in {counted(tally.games, 'game')}")


def standing(ladder: Ladder, tally: Tally) -> str:
    """Its figure, and then what lies behind that."""
    first, played = bold(figure(ladder, tally)), record(tally.wins, tally.losses, tally.draws)
    merit, tiebreak = tally.merit(ladder)
    match ladder.measure:
        case Measure.WIN_RATE:
            left = f"{ladder.scores[0].wording.format(tiebreak)}{' in all' * (merit > 1)}" if merit else None
            return joined(first, left, played if tally.games > LAST_GAMES else None)
        case Measure.TOTAL:
            return joined(
                first, f"{ladder.scores[0].wording.format(f'{tally.total:,}')} in all" if merit else None
            )
        case Measure.PEAK if not tally.wins:
            return played
        case Measure.BEST if ladder.key == DAILY:
            streak = f"🔥 {tally.days} days in a row" if tally.days > 1 else None
            return joined("🏆 won" if tally.wins else "💀 lost", *_scores(ladder, tally), streak)
        case Measure.BEST:
            return joined(first, *_scores(ladder, tally)[1:], played) if tally.wins else played
        case Measure.CLEARS:
            cleared = Counter(tally.cleared.values())
            grades = [f"{cleared[grade]} on {grade}" for grade in ladder.grades[::-1] if cleared[grade]]
            return joined(first, f"cleared {listed(grades)}" if grades else played)
        case Measure.RECORD:
            met = [grade for grade in ladder.grades[::-1] if grade in tally.by_grade]
            records = (f"{record(*tally.by_grade[grade])} on {grade}" for grade in met)
            return joined(first if merit else None, *records)
    return joined(first, played)


def explanation(ladder: Ladder) -> str:
    names = [_name(score) for score in ladder.scores]
    match ladder.measure:
        case Measure.RATING:
            rule = (
                f"Ratings start at {FIRST_RATING}, and are provisional until {PROVISIONAL_GAMES} games "
                "are played. Beating stronger players earns more."
            )
        case Measure.PEAK:
            rule = "The highest all-time rating that a win has ever given you."
        case Measure.TOTAL:
            rule = f"The month's dailies, added up: wins, then {names[0]} in them, then days played."
        case Measure.AVERAGE:
            rule = f"The {names[0]} from your last {LAST_GAMES} runs, added up. A loss adds none."
        case Measure.WIN_RATE:
            rule = f"Wins in your last {LAST_GAMES} runs, then {names[0]} in them."
        case Measure.BEST if ladder.key == DAILY:
            rest = f" The rest follow, by {_order(ladder.progress)}." if ladder.progress else ""
            return f"One attempt each. Winners first, by {_order(ladder.scores)}.{rest}"
        case Measure.BEST:
            rule = f"Your best win, by {_order(ladder.scores)}."
        case Measure.CLEARS:
            stars = listed([f"{number} on {grade}" for number, grade in enumerate(ladder.grades, 1)])
            rule = f"Stars for the hardest clear of each: {stars}. Clearing one again adds nothing."
        case Measure.RECORD:
            rule = "Ranked by the strongest level beaten, then by wins less losses against it."
    return f"{rule} {_NEEDS_A_WIN}"


def _count(number: int, noun: str) -> Figure:
    return Figure(str(number), noun if number == 1 else f"{noun}s")


def _name(score: Score) -> str:
    return score.wording.format("").strip()


def _order(scores: Sequence[Score]) -> str:
    return ", then ".join(f"{'fewest ' * score.fewest}{_name(score)}" for score in scores)


def _reached(ladder: Ladder, tally: Tally) -> list[tuple[Score, int]]:
    won, values = tally.best or (False, [])
    return [(score, value) for score, value in zip(ladder.scores_of(won), values, strict=False) if value]


def _best(ladder: Ladder, tally: Tally) -> list[Figure]:
    figures = []
    for score, value in _reached(ladder, tally):
        if name := dict(score.names).get(value):
            figures.append(Figure(name, "reached"))
        elif score.wording.startswith("{}"):
            figures.append(Figure(f"{value:,}", _name(score)))
        else:
            figures.append(Figure(score.wording.format(value).capitalize(), "reached"))
    return figures


def _scores(ladder: Ladder, tally: Tally) -> list[str]:
    return [
        f"**{name}**" if (name := dict(score.names).get(value)) else score.wording.format(f"**{value:,}**")
        for score, value in _reached(ladder, tally)
    ]
