"""The boards that can be asked for, and their lines in words."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.pictures.rankings.honours import Figure
from bot.pictures.rankings.podium import STEPS, Entry
from bot.rankings import periods
from bot.rankings.tally import Tally
from bot.screens.contract import GameScreens
from bot.screens.rankings import words
from bot.screens.text import joined, plain
from bot.store.standings import Board, Line, Page
from engine.core.contract import AnyGame
from engine.core.ranking import DAILY, Ladder, Measure, base_of, edition_of


class Listing(NamedTuple):
    """A board that can be asked for. The overall one has no game or ladder."""

    title: str
    """It may hold an edition's name, which is a user's text."""
    game: str = ""
    ladder: Ladder | None = None

    @property
    def key(self) -> str:
        """For a control's id, which has no room for an edition's name."""
        if self.ladder is None:
            return "overall"
        edition = edition_of(self.ladder.key)
        mark = f".{hashlib.sha256(edition.encode()).hexdigest()[:8]}" if edition else ""
        return f"{self.game}.{base_of(self.ladder.key)}{mark}"

    @property
    def is_daily(self) -> bool:
        return self.ladder is not None and self.ladder.key == DAILY

    def during(self, period: str) -> "Listing":
        """As it is measured then."""
        return self._replace(ladder=periods.measured_in(self.ladder, period)) if self.ladder else self

    def board(self, guild_id: int) -> Board:
        return Board(guild_id, self.game, self.ladder.key if self.ladder else "")

    def has_won(self, line: Line) -> bool:
        return (Tally.model_validate_json(line.detail).wins if self.ladder else line.merit) > 0

    def place(self, line: Line) -> int | None:
        """It takes a win, except on a daily's day, whose losers are ranked by how far they got."""
        is_a_day = self.is_daily and self.ladder is not None and self.ladder.measure is not Measure.TOTAL
        return line.place if is_a_day or self.has_won(line) else None

    def figure(self, line: Line) -> Figure:
        if self.ladder is None:
            return words.league_points(line.merit)
        return words.figure(self.ladder, Tally.model_validate_json(line.detail))

    def entry(self, line: Line) -> Entry:
        return Entry(self.place(line), line.name, self.figure(line))

    def medallists(self, page: Page) -> list[Line]:
        return [line for line in page.lines if line.place <= STEPS and self.has_won(line)]

    def leaders(self, page: Page) -> list[Line]:
        return [line for line in self.medallists(page) if line.place == 1]


class Catalogue:
    """Every board, with its wording."""

    def __init__(
        self, games: Mapping[str, AnyGame], screens: Mapping[str, GameScreens], in_use: Iterable[Board] = ()
    ) -> None:
        self.titles = {name: screens[name].about.short_title or screens[name].about.title for name in games}
        self.full_titles = {name: screens[name].about.title for name in games}
        self.games = games
        self.screens = screens
        self.overall = Listing("Overall")
        editions = [board for board in in_use if edition_of(board.ladder)]
        of_games = [
            Listing(joined(self.titles[name], ladder.title), name, ladder)
            for name, game in games.items()
            for ladder in (*game.ladders, *_editions_of(game, editions))
        ]
        self.listings = {listing.key: listing for listing in (self.overall, *of_games)}

    def of_server(self, in_use: Iterable[Board]) -> "Catalogue":
        """With the boards of its own editions."""
        return Catalogue(self.games, self.screens, in_use)

    def find(self, game: str, ladder: str) -> Listing | None:
        return next((each for each in self.listings.values() if each.board(0)[1:] == (game, ladder)), None)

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


def _editions_of(game: AnyGame, boards: Iterable[Board]) -> list[Ladder]:
    return [
        ladder.of_edition(edition_of(board.ladder))
        for board in boards
        for ladder in game.ladders
        if (board.game, base_of(board.ladder)) == (game.name, ladder.key)
    ]
