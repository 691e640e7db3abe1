"""`/leaderboard`, and the post that names a season's winners."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from discord import Embed

from bot.pictures.rankings.honours import Figure
from bot.pictures.rankings.podium import STEPS, Champion, Entry, Podium
from bot.rankings.tally import Tally
from bot.screens.contract import GameScreens
from bot.screens.rankings import words
from bot.screens.refs import Ref, feature_ref
from bot.screens.screen import BRAND, GOLD, Button, Option, Picture, Row, Screen, Select
from bot.screens.text import clip, first_lines, joined, plain
from bot.store.standings import POINTS_FOR_FIRST, Board, Line, Page
from engine.core.contract import AnyGame
from engine.core.ranking import DAILY, Ladder

FEATURE = "board"
_ALT_TEXT_LIMIT = 1024
_OVERALL = (
    f"League points come from your best place in each game: {POINTS_FOR_FIRST} for first, "
    f"{POINTS_FOR_FIRST - 1} for second, and so on down to 1. A place takes a win. "
    "Dailies and records against the computer do not score."
)


class Listing(NamedTuple):
    """A board that can be asked for. The overall one has no game or ladder."""

    title: str
    game: str = ""
    ladder: Ladder | None = None

    @property
    def key(self) -> str:
        return f"{self.game}.{self.ladder.key}" if self.ladder else "overall"

    @property
    def is_daily(self) -> bool:
        return self.ladder is not None and self.ladder.key == DAILY

    def board(self, guild_id: int) -> Board:
        return Board(guild_id, self.game, self.ladder.key if self.ladder else "")

    def has_won(self, line: Line) -> bool:
        return (Tally.model_validate_json(line.detail).wins if self.ladder else line.merit) > 0

    def place(self, line: Line) -> int | None:
        """It takes a win, except in a daily, whose losers are ranked by how far they got."""
        return line.place if self.is_daily or self.has_won(line) else None

    def figure(self, line: Line) -> Figure:
        if self.ladder is None:
            return words.league_points(line.merit)
        return words.figure(self.ladder, Tally.model_validate_json(line.detail))

    def entry(self, line: Line) -> Entry:
        return Entry(self.place(line), line.name, self.figure(line))

    def medallists(self, page: Page) -> list[Line]:
        return [line for line in page.lines if line.place <= STEPS and self.has_won(line)]


class Catalogue:
    """Every board, with its wording."""

    def __init__(self, games: Mapping[str, AnyGame], screens: Mapping[str, GameScreens]) -> None:
        self.titles = {name: screens[name].about.short_title or screens[name].about.title for name in games}
        self.full_titles = {name: screens[name].about.title for name in games}
        self.screens = screens
        self.overall = Listing("Overall")
        of_games = [
            Listing(joined(self.titles[name], ladder.title), name, ladder)
            for name, game in games.items()
            for ladder in game.ladders
        ]
        self.listings = {listing.key: listing for listing in (self.overall, *of_games)}

    def of_game(self, game: str) -> list[Listing]:
        return [each for each in self.listings.values() if each.game == game and not each.is_daily]

    @property
    def dailies(self) -> dict[str, Listing]:
        return {each.game: each for each in self.listings.values() if each.is_daily}

    def line(self, listing: Listing, line: Line) -> str:
        if listing.ladder:
            said = words.standing(listing.ladder, Tally.model_validate_json(line.detail))
        else:
            said = words.bold(listing.figure(line))
        mark = words.place_mark(listing.place(line), won=listing.has_won(line))
        return joined(f"{mark} **{plain(line.name)}**", said)

    def lines(self, listing: Listing, page: Page, most: int | None = None) -> list[str]:
        """The caller's own is marked, and follows the others if it is not among them."""
        shown = page.lines[:most]
        lines = [self.line(listing, line) + " 👈" * (line == page.own) for line in shown]
        if page.own and page.own not in shown:
            lines += ["⋯", f"{self.line(listing, page.own)} 👈"]
        return lines


def board_screen(
    catalogue: Catalogue, listing: Listing, period: str, periods: Sequence[str], page: Page, owner: int
) -> Screen:
    """`periods` are those on offer. The `owner` asked for it, and alone can turn this message's pages."""

    def ref(key: str, when: str, number: int, control: str) -> Ref:
        """Two controls may lead to the same page, and their ids must still differ."""
        return feature_ref(FEATURE, key, when, number, owner)._replace(prompt=control)

    lines = catalogue.lines(listing, page)
    if not lines:
        lines = [
            "Nobody has finished a ranked game here yet. "
            f"Start one with `/{'daily' if listing.is_daily else 'play'}`."
        ]
    elif page.own is None:
        lines.append("*You have no place on this board yet.*")
    elif listing.ladder is None and page.own.merit:
        points = dict(part.split("=") for part in page.own.detail.split(","))
        parts = [f"{title} {points[game]}" for game, title in catalogue.titles.items() if game in points]
        lines.append(f"*Your league points: {', '.join(parts)}*")
    embed = Embed(
        title=joined(listing.title, words.period_name(period)), description="\n".join(lines), colour=BRAND
    )
    paging = f"Page {page.number + 1} of {page.pages} · {page.members} players.\n" if page.pages > 1 else ""
    embed.set_footer(text=paging + (words.explanation(listing.ladder) if listing.ladder else _OVERALL))
    boards = [
        Option(
            other.title,
            ref(key, period if other.is_daily == listing.is_daily else "", 0, ""),
            selected=other == listing,
        )
        for key, other in catalogue.listings.items()
    ]
    when = [
        Button(words.period_name(other), ref(listing.key, other, 0, ""))
        for other in periods
        if other != period
    ]
    turns = [
        Button("Previous", ref(listing.key, period, max(0, page.number - 1), "p"), disabled=page.number == 0),
        Button(
            "Next", ref(listing.key, period, page.number + 1, "n"), disabled=page.number + 1 >= page.pages
        ),
    ]
    rows: list[Row] = [Select("Another board", boards), [*(turns if page.pages > 1 else ()), *when][:5]]
    best = listing.medallists(page)[:STEPS]
    own = listing.entry(page.own) if page.own and page.own not in best else None
    podium = Podium(listing.title, words.period_name(period), tuple(map(listing.entry, best)), own)
    return Screen(embed=embed, rows=rows, picture=_pictured(podium) if page.number == 0 else None)


def winners_screen(catalogue: Catalogue, season: str, pages: Mapping[Listing, Page]) -> Screen | None:
    """The overall podium and each board's first place. None if nobody won anything."""
    embed = Embed(title=f"🏆 The winners of {words.period_name(season)}", colour=GOLD)
    overall: list[Entry] = []
    champions = []
    for listing, page in pages.items():
        best = [line for line in listing.medallists(page) if line.place == 1 or not listing.ladder]
        if not best:
            continue
        lines = [catalogue.line(listing, line) for line in best]
        embed.add_field(name=listing.title, value=first_lines(lines, "…and more", 500), inline=False)
        if listing.ladder:
            game, first = catalogue.titles[listing.game], best[0]
            champions.append(Champion(game, listing.title, first.name, len(best) - 1, listing.figure(first)))
        else:
            overall = [listing.entry(line) for line in best[:STEPS]]
    if not embed.fields:
        return None
    embed.set_footer(text="A new season has begun, and everyone starts level. /leaderboard shows it.")
    podium = Podium("Season winners", words.period_name(season), tuple(overall), champions=tuple(champions))
    return Screen(embed=embed, picture=_pictured(podium))


def _pictured(podium: Podium) -> Picture:
    def told(entry: Entry) -> str:
        place = f"place {entry.place}" if entry.place else "no place"
        return f"{entry.name}, {place}, {' '.join(entry.figure).strip()}."

    parts = [
        f"A podium: {podium.title}, {podium.period}.",
        *(map(told, podium.best) if podium.best else ["All three places are open."]),
        *([f"Below it: {told(podium.own)}"] if podium.own else []),
        *(f"A cup for {champion.name} in {champion.board}." for champion in podium.champions),
    ]
    return Picture(podium, clip(" ".join(parts), _ALT_TEXT_LIMIT))
