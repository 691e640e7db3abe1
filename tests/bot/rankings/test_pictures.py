"""The league's pictures say nothing that the text does not, and draw any name."""

import io
from collections import Counter

import pytest
from PIL import Image

from bot.games import GAMES
from bot.pictures.rankings.honours import drawn_name
from bot.rankings.tally import Tally
from bot.screens.rankings.boards import board_screen
from bot.screens.rankings.catalogue import Catalogue
from bot.screens.rankings.daily import share_screen
from bot.screens.rankings.hall import winners_screen
from bot.screens.rankings.profile import Profile, profile_screen
from bot.screens.text import without_markup
from bot.store.results import ResultRow
from bot.store.standings import Line, Page, Place
from tests.support.league import board, duel, solo

CATALOGUE = Catalogue(
    {name: plugin.rules for name, plugin in GAMES.items()},
    {name: plugin.screens for name, plugin in GAMES.items()},
)
BOARDS = {key: listing for key, listing in CATALOGUE.listings.items() if listing.ladder}


def result(listing, verdict):
    ladder = listing.ladder
    scores = "{" + ",".join(f'"{score.key}": 2' for score in (*ladder.scores, *ladder.progress)) + "}"
    grade = ladder.grades[-1] if ladder.grades else ""
    return ResultRow(1, 0, 1, listing.game, 1, None, 0, "", verdict, "", scores, 0, ladder.key, grade)


def line(listing, verdicts, name="One", place=1):
    tally = Tally()
    for verdict in verdicts:
        tally.count(listing.ladder, result(listing, verdict))
    return Line(place, place, name, tally.merit(listing.ladder)[0], tally.model_dump_json())


def said(screen):
    embed = screen.embed
    parts = [screen.content, embed.description or "", *(f"{f.name} {f.value}" for f in embed.fields)]
    return without_markup(" ".join(parts))


def is_drawn(screen):
    image = Image.open(io.BytesIO(screen.picture.drawing.png()))
    return image.width == 800 and 0 < len(screen.picture.alt_text) <= 1024


@pytest.mark.parametrize("listing", BOARDS.values(), ids=BOARDS)
@pytest.mark.parametrize("wins", [1, 12])
def test_a_podiums_figure_says_what_it_counts_and_is_in_the_text_too(listing, wins):
    first = line(listing, ["win"] * wins)
    screen = board_screen(CATALOGUE, listing, "all", ["all"], Page(0, [first], first, 1), 1)
    [entry] = screen.picture.drawing.best
    assert entry.figure.unit
    assert " ".join(entry.figure) in said(screen)
    assert " ".join(entry.figure) in screen.picture.alt_text
    assert not {"%", "?"} & set(said(screen))
    assert is_drawn(screen)


@pytest.mark.parametrize("listing", BOARDS.values(), ids=BOARDS)
def test_nobody_stands_on_the_podium_without_a_win(listing):
    first = line(listing, ["loss"] * 2)
    screen = board_screen(CATALOGUE, listing, "all", ["all"], Page(0, [first], first, 1), 1)
    assert screen.picture.drawing.best == ()
    assert screen.picture.drawing.own.place == (1 if listing.is_daily else None)
    assert is_drawn(screen)


@pytest.mark.parametrize("name", ["W" * 32, "小明", "سلام", "🎲", "ß", "\u200b"])
def test_every_picture_is_drawn_for_any_name_with_every_board_filled(name):
    seasonal = [listing for listing in BOARDS.values() if not listing.is_daily]
    pages = {listing: Page(0, [line(listing, ["win"], name)] * 10, None, 10) for listing in seasonal}
    pages[CATALOGUE.overall] = Page(0, [Line(1, 1, name, 40, "")] * 10, None, 10)
    daily = CATALOGUE.dailies["warp-lancer"]
    profile = Profile(
        name,
        {game: Counter(win=999, loss=999, draw=9) for game in GAMES},
        [Place(each.game, each.ladder.key, "all", 1, 9, pages[each].lines[0].detail) for each in seasonal],
        "2026-01",
        {},
        [],
        [result(daily, "draw")],
        {"ultra-warrior": [1000], "lancer": range(900, 931)},
    )
    assert is_drawn(winners_screen(CATALOGUE, "2026-01", pages))
    assert is_drawn(profile_screen(CATALOGUE, profile))
    for verdict in ("win", "loss"):
        assert is_drawn(
            share_screen("Warp-Lancer", daily.ladder, "2026-01-01", line(daily, [verdict], name), 1)
        )


def test_a_name_loses_its_emoji_in_a_picture_but_never_a_letter():
    assert drawn_name("Zoe\u0308 ❤️🎲").strip() == "Zoë"
    assert drawn_name("Li 小明") == drawn_name("🎲") == "Named in the text"


async def test_a_leaderboard_and_a_profile_are_sent_with_their_pictures_described(world):
    await duel(world, world.one, world.two)
    await solo(world, world.one, "vorpal", "runs", "win", {"points": 2387})
    [podium] = (await board(world.two)).attachments
    [card] = (await world.one.slash("profile")).response.message.attachments
    assert "One, place 1, 27 league points. Below it: Two, no place, 0 league points." in podium.description
    assert "Vorpal: place 1, 2,387 points in 1 run." in card.description
    assert "Ultra-Warrior rating from 1000 to 1138." in card.description
