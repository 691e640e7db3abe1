"""`/leaderboard`."""

from collections.abc import Callable, Sequence

from discord import Embed

from bot.pictures.rankings.podium import STEPS, Entry, Podium
from bot.rankings import overall
from bot.screens.rankings import words
from bot.screens.rankings.catalogue import Catalogue, Listing
from bot.screens.refs import Ref, feature_ref
from bot.screens.screen import BRAND, MOST_OPTIONS, Button, Option, Picture, Row, Screen, Select
from bot.screens.text import clip, joined, plain
from bot.store.standings import Page

FEATURE = "board"
NOBODY = 0
"""As the owner of a message, it makes every press open a private copy."""
_ALT_TEXT_LIMIT = 1024


def board_ref(key: str, period: str = "", number: int = 0, owner: int = NOBODY) -> Ref:
    """With no period, it leads to the current one."""
    return feature_ref(FEATURE, key, period, number, owner)


def board_screen(
    catalogue: Catalogue, listing: Listing, period: str, periods: Sequence[str], page: Page, owner: int
) -> Screen:
    """`periods` are those on offer. The `owner` asked for it, and alone can turn this message's pages."""
    shown = listing.during(period)
    embed = Embed(
        title=joined(plain(listing.title), words.period_name(period)),
        description="\n".join(_lines(catalogue, shown, page)),
        colour=BRAND,
    )
    paging = f"Page {page.number + 1} of {page.pages} · {page.members} players.\n" if page.pages > 1 else ""
    embed.set_footer(text=paging + (words.explanation(shown.ladder) if shown.ladder else words.OVERALL))
    boards = [
        Option(
            other.title,
            board_ref(key, period if other.is_daily == listing.is_daily else "", 0, owner),
            selected=key == listing.key,
        )
        for key, other in catalogue.listings.items()
    ]
    when = [
        Option(words.period_name(other), board_ref(listing.key, other, 0, owner), selected=other == period)
        for other in periods
    ]
    rows: list[Row] = [Select("Another board", _around_the_selected(boards))]
    rows.append(Select("Another period", _around_the_selected(when)))
    if page.pages > 1:
        rows.append(
            page_turns(page.number, page.pages, lambda number: board_ref(listing.key, period, number, owner))
        )
    return Screen(
        embed=embed, rows=rows, picture=podium_of(shown, period, page) if page.number == 0 else None
    )


def page_turns(number: int, pages: int, ref: Callable[[int], Ref]) -> list[Button]:
    """Two controls may lead to the same page, and their ids must still differ."""
    return [
        Button("Previous", ref(max(0, number - 1))._replace(prompt="p"), disabled=number == 0),
        Button("Next", ref(number + 1)._replace(prompt="n"), disabled=number + 1 >= pages),
    ]


def podium_of(listing: Listing, period: str, page: Page) -> Picture:
    best = listing.medallists(page)[:STEPS]
    own = listing.entry(page.own) if page.own and page.own not in best else None
    return pictured(Podium(listing.title, words.period_name(period), tuple(map(listing.entry, best)), own))


def pictured(podium: Podium) -> Picture:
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


def _lines(catalogue: Catalogue, listing: Listing, page: Page) -> list[str]:
    lines = catalogue.lines(listing, page)
    if not lines:
        return [words.nobody_yet("daily" if listing.is_daily else "play")]
    if page.own is None:
        lines.append("*You have no place on this board yet.*")
    elif listing.ladder is None and page.own.merit:
        points = overall.by_game(page.own.detail)
        parts = [f"{title} {points[game]}" for game, title in catalogue.titles.items() if game in points]
        lines.append(f"*Your league points: {', '.join(parts)}*")
    return lines


def _around_the_selected(options: Sequence[Option]) -> Sequence[Option]:
    """As many as a menu holds. Picking the last brings the next ones, so that all can be reached."""
    selected = next((number for number, option in enumerate(options) if option.selected), 0)
    start = max(0, min(selected - MOST_OPTIONS // 2, len(options) - MOST_OPTIONS))
    return options[start : start + MOST_OPTIONS]
