"""`/profile`: one member's record in one server."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from discord import Embed

from bot.pictures.art import Art, Polygon, regular
from bot.pictures.chart import Chart, Panel, Series
from bot.pictures.palette import Colour
from bot.rankings.calendar import ALL_TIME
from bot.rankings.tally import FIRST_RATING, Tally
from bot.screens.rankings import words
from bot.screens.rankings.boards import Catalogue
from bot.screens.screen import BRAND, Picture, Screen
from bot.screens.text import counted, joined, plain, timestamp
from bot.store.results import ResultRow
from bot.store.standings import Place
from engine.core.contract import Verdict
from engine.core.ranking import DAILY

RECENT_GAMES = RIVALS = 5
CHARTED_GAMES = 30
_VERDICTS = {Verdict.WIN: "🟢 Won", Verdict.LOSS: "🔴 Lost", Verdict.DRAW: "⚪ Drew"}
_INDENT = "\N{EM SPACE}\N{EN SPACE}"
_LOOKS = ((Colour.BLUE, 24), (Colour.FLAME, 4), (Colour.PINE, 3), (Colour.VIOLET, 5))
"""A colour, and the corners of a marker."""


class Profile(NamedTuple):
    name: str
    verdicts: Mapping[str, Counter[str]]
    """By game."""
    places: Sequence[Place]
    season: str
    daily_streaks: Mapping[str, int]
    rivals: Sequence[tuple[str, Counter[str]]]
    recent: Sequence[ResultRow]
    ratings: Mapping[str, Sequence[int]]
    """By game, oldest first."""


def profile_screen(catalogue: Catalogue, profile: Profile) -> Screen:
    embed = Embed(description=f"## {plain(profile.name)}", colour=BRAND)
    if not profile.verdicts:
        embed.description = f"{embed.description}\nNo finished games in this server yet. `/play` starts one."
        return Screen(embed=embed)
    for game, title in catalogue.titles.items():
        if game in profile.verdicts:
            heading = joined(title, words.record_of(profile.verdicts[game]))
            embed.add_field(name=heading, value=_places(catalogue, profile, game), inline=False)
    if profile.rivals:
        lines = [joined(f"**{plain(name)}**", words.record_of(verdicts)) for name, verdicts in profile.rivals]
        embed.add_field(name="Head to head", value="\n".join(lines), inline=False)
    recent = "\n".join(_recent(catalogue, result) for result in profile.recent)
    embed.add_field(name="Recent games", value=recent, inline=False)
    embed.set_footer(text="Places are for all time. Each game's total includes dailies and unranked games.")
    return Screen(embed=embed, picture=_chart(catalogue, profile.ratings))


def _places(catalogue: Catalogue, profile: Profile, game: str) -> str:
    places = {(place.ladder, place.period): place for place in profile.places if place.game == game}
    lines = []
    for _, _, ladder in catalogue.of_game(game):
        if ladder and (place := places.get((ladder.key, ALL_TIME))):
            tally, now = Tally.model_validate_json(place.tally), places.get((ladder.key, profile.season))
            mark = words.place_mark(place.place, earned=tally.wins > 0)
            run = f"{tally.streak} wins in a row" if tally.streak > 1 else None
            best = f"best streak {tally.best_streak}" if tally.best_streak > max(1, tally.streak) else None
            heading = joined(
                f"{mark} {ladder.title}", f"#{now.place} this season" if now else None, run, best
            )
            lines += [heading, f"{_INDENT}{words.standing(ladder, tally)}"]
    if days := profile.daily_streaks.get(game):
        lines.append(f"🔥 Daily streak: {counted(days, 'day')}")
    return "\n".join(lines) or "No place on a board yet."


def _recent(catalogue: Catalogue, result: ResultRow) -> str:
    kind = {None: "unranked", DAILY: "daily"}.get(result.ladder)
    what = joined(catalogue.titles.get(result.game, result.game), kind)
    return joined(
        _VERDICTS[Verdict(result.verdict)], what, f"table {result.table_id}", timestamp(result.ended_at)
    )


def _chart(catalogue: Catalogue, ratings: Mapping[str, Sequence[int]]) -> Picture | None:
    """The lines end together, at the latest game."""
    lines = {
        catalogue.titles[game]: [FIRST_RATING, *values][-CHARTED_GAMES - 1 :]
        for game, values in ratings.items()
        if values
    }
    if not lines:
        return None
    width = max(map(len, lines.values()))
    series = tuple(
        Series(Art(title, (Polygon(regular(corners, 0.7), colour, Colour.WHITE),)), colour)
        for title, (colour, corners) in zip(lines, _LOOKS, strict=False)
    )
    values = tuple((*[None] * (width - len(line)), *line) for line in lines.values())[: len(series)]
    columns = tuple(str(ago) if ago else "now" for ago in reversed(range(width)))
    chart = Chart(columns, series, (Panel("All-time rating, by games ago", values, from_zero=False),))
    told = "; ".join(f"{title} from {line[0]} to {line[-1]}" for title, line in lines.items())
    return Picture(chart, f"A chart of ratings over the latest games: {told}.")
