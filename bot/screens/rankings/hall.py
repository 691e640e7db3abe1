"""`/hall-of-fame`, and the winners of one season."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from discord import Embed

from bot.pictures.rankings.honours import Figure
from bot.pictures.rankings.podium import STEPS, Champion, Entry, Podium
from bot.screens.rankings import words
from bot.screens.rankings.boards import NOBODY, board_ref, page_turns, pictured
from bot.screens.rankings.catalogue import Catalogue, Listing
from bot.screens.refs import Ref, feature_ref
from bot.screens.screen import GOLD, Button, Option, Row, Screen, Select
from bot.screens.text import counted, first_lines, joined, plain
from bot.store.standings import Page, SeasonChampion

HALL, WINNERS = "hall", "winners"
_SEASONS_A_PAGE = 6
_MOST_PLAQUES = 12
_MORE = "…and more, in `/leaderboard`"
_ROOM_FOR_A_LIST = 2600
"""Two of these and the rest fit in a message's 6,000 characters."""


def hall_ref(number: int = 0, owner: int = NOBODY) -> Ref:
    return feature_ref(HALL, number, owner)


def hall_screen(
    champions: Sequence[SeasonChampion], records: Mapping[Listing, Page], number: int, owner: int
) -> Screen:
    """`champions` are newest first. The records are on the first page."""
    seasons = [(season, list(each)) for season, each in groupby(champions, lambda each: each.season)]
    pages = -(-len(seasons) // _SEASONS_A_PAGE)
    number = number if number < pages else 0
    shown = seasons[number * _SEASONS_A_PAGE :][:_SEASONS_A_PAGE]
    lines = [joined(f"👑 {words.period_name(season)}", words.names(each)) for season, each in shown]
    text = ["### Champions", *(lines or ["The first is crowned when this month ends."])]
    most = _most_titles(champions)
    if number == 0:
        if most and most[0].figure.value != "1":
            tallies = (f"{plain(entry.name)} {entry.figure.value}" for entry in most)
            text.append(f"*Most titles: {', '.join(tallies)}*")
        held = first_lines(firsts(records), _MORE, _ROOM_FOR_A_LIST)
        text += ["### Records", held or "None yet. Win a ranked game to set the first."]
    embed = Embed(title="🏛️ Hall of fame", description="\n".join(text), colour=GOLD)
    rows: list[Row] = []
    if shown:
        options = [Option(words.period_name(season), feature_ref(WINNERS, season)) for season, _ in shown]
        rows.append(Select("All the winners of a season", options))
    if pages > 1:
        embed.set_footer(text=f"Page {number + 1} of {pages}")
        rows.append(page_turns(number, pages, lambda other: hall_ref(other, owner)))
    picture = pictured(Podium("Hall of fame", "Most titles", most)) if most and number == 0 else None
    return Screen(embed=embed, rows=rows, picture=picture)


def winners_screen(catalogue: Catalogue, season: str, pages: Mapping[Listing, Page]) -> Screen | None:
    """The overall podium and each board's first place. None if nobody won anything."""
    overall = catalogue.overall
    best = overall.medallists(pages[overall]) if overall in pages else []
    of_games = {listing: page for listing, page in pages.items() if listing.ladder and listing.leaders(page)}
    if not (best or of_games):
        return None
    text = []
    if best:
        text += ["### Overall", *(catalogue.line(overall, line) for line in best)]
    if of_games:
        text += ["### On each board", first_lines(firsts(of_games), _MORE, _ROOM_FOR_A_LIST)]
    embed = Embed(
        title=f"🏆 The winners of {words.period_name(season)}", description="\n".join(text), colour=GOLD
    )
    embed.set_footer(text="Everyone starts the next season level. Titles stay on /profile.")
    champions = []
    for listing, page in list(of_games.items())[:_MOST_PLAQUES]:
        first, *others = listing.leaders(page)
        game = catalogue.titles[listing.game]
        champions.append(Champion(game, listing.title, first.name, len(others), listing.figure(first)))
    entries = tuple(overall.entry(line) for line in best[:STEPS])
    podium = Podium("Season winners", words.period_name(season), entries, champions=tuple(champions))
    buttons = [Button("Final standings", board_ref(overall.key, season)), Button("Hall of fame", hall_ref())]
    return Screen(embed=embed, rows=[buttons], picture=pictured(podium))


def firsts(pages: Mapping[Listing, Page]) -> list[str]:
    """Who is first on each board that has a winner. Each takes two lines, which suits a phone."""
    return [
        f"*{plain(listing.title)}*\n{joined(words.names(leaders), words.bold(listing.figure(leaders[0])))}"
        for listing, page in pages.items()
        if (leaders := listing.leaders(page))
    ]


def _most_titles(champions: Sequence[SeasonChampion]) -> tuple[Entry, ...]:
    """Among equals, the latest champion comes first."""
    titles = Counter((each.user_id, each.name) for each in champions)
    return tuple(
        Entry(1 + sum(other > won for other in titles.values()), name, Figure(*counted(won, "title").split()))
        for (_, name), won in titles.most_common(STEPS)
    )
