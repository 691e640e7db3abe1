"""Standings in words, by the measure of their board."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from bot.rankings.calendar import ALL_TIME
from bot.rankings.tally import FIRST_RATING, LAST_GAMES, PROVISIONAL_GAMES, Tally
from bot.screens.text import counted, joined, listed
from engine.core.contract import Verdict
from engine.core.ranking import DAILY, Ladder, Measure, Score

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def period_name(period: str) -> str:
    if period == ALL_TIME:
        return "All time"
    if period.count("-") == 1:
        return f"{date.fromisoformat(f'{period}-01'):%B %Y}"
    day = date.fromisoformat(period)
    return f"{day.day} {day:%B %Y}"


def place_mark(place: int, *, earned: bool) -> str:
    """No medal is given for merely turning up."""
    return _MEDALS[place] if earned and place in _MEDALS else f"`{place}`"


def record(wins: int, losses: int, draws: int = 0) -> str:
    return f"{wins} won, {losses} lost" + (f", {draws} drawn" if draws else "")


def record_of(verdicts: Counter[str]) -> str:
    return record(verdicts[Verdict.WIN], verdicts[Verdict.LOSS], verdicts[Verdict.DRAW])


def standing(ladder: Ladder, tally: Tally) -> str:
    """What it is ranked by, and then the record behind that."""
    played = record(tally.wins, tally.losses, tally.draws)
    merit, tiebreak = tally.merit(ladder)
    match ladder.measure:
        case Measure.RATING:
            return joined(f"**{tally.rating}{'?' * tally.provisional}**", played)
        case Measure.AVERAGE:
            average = f"{merit / LAST_GAMES:.1f}".removesuffix(".0")
            return joined(ladder.scores[0].wording.format(f"**{average}**"), played)
        case Measure.WIN_RATE:
            left = ladder.scores[0].wording.format(tiebreak) if merit else None
            return joined(f"**{merit / LAST_GAMES:.0%}**", left, played)
        case Measure.BEST if ladder.key == DAILY:
            return joined(_best(ladder, tally), f"🔥 {tally.days} days" if tally.days > 1 else None)
        case Measure.BEST:
            return joined(_best(ladder, tally) if tally.wins else None, played)
        case Measure.CLEARS:
            cleared = Counter(tally.cleared.values())
            grades = ", ".join(f"{cleared[grade]} {grade}" for grade in ladder.grades[::-1] if cleared[grade])
            return joined(f"**{counted(merit, 'star')}**", grades or played)
        case Measure.RECORD:
            records = (
                (grade, *tally.by_grade[grade]) for grade in ladder.grades[::-1] if grade in tally.by_grade
            )
            return joined(*(f"{grade} **{wins}–{losses}**" for grade, wins, losses in records))


def explanation(ladder: Ladder) -> str:
    names = [_name(score) for score in ladder.scores]
    match ladder.measure:
        case Measure.RATING:
            return (
                f"OpenSkill ratings, from {FIRST_RATING}. Beating stronger players earns more. "
                f"A ? marks a provisional one, from fewer than {PROVISIONAL_GAMES} games."
            )
        case Measure.AVERAGE:
            return (
                f"Average {names[0]} over your last {LAST_GAMES} runs. A loss, or a run not yet played, is 0."
            )
        case Measure.WIN_RATE:
            return (
                f"Wins in your last {LAST_GAMES} runs, then {names[0]} in them. "
                "A run not yet played is a loss."
            )
        case Measure.BEST:
            which = "One attempt each. Winners first" if ladder.key == DAILY else "Your best win"
            rest = f" The rest follow, by {_order(ladder.progress)}." if ladder.progress else ""
            return f"{which}, by {_order(ladder.scores)}.{rest}"
        case Measure.CLEARS:
            stars = listed([f"{number} on {grade}" for number, grade in enumerate(ladder.grades, 1)])
            return f"Stars for the hardest clear of each: {stars}. Clearing one again adds nothing."
        case Measure.RECORD:
            return "Wins–losses, ranked by the strongest level beaten, then by wins less losses against it."


def _name(score: Score) -> str:
    return score.wording.format("").strip()


def _order(scores: Sequence[Score]) -> str:
    return ", then ".join(f"{'fewest ' * score.fewest}{_name(score)}" for score in scores)


def _value(score: Score, value: int) -> str:
    name = dict(score.names).get(value)
    return f"**{name}**" if name else score.wording.format(f"**{value}**")


def _best(ladder: Ladder, tally: Tally) -> str:
    won, values = tally.best or (False, [])
    scores = [_value(score, n) for score, n in zip(ladder.scores_of(won), values, strict=False) if n]
    verdict = ("🏆 won" if won else "💀 lost") if ladder.key == DAILY else None
    return joined(verdict, *scores)
