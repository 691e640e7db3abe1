"""What the league channel shows between one season's winners and the next."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle, Embed

from bot.rankings import calendar
from bot.screens.rankings import daily, words
from bot.screens.rankings.boards import board_ref, podium_of
from bot.screens.rankings.catalogue import Catalogue, Listing
from bot.screens.rankings.hall import hall_ref
from bot.screens.refs import feature_ref
from bot.screens.screen import BRAND, GOLD, Button, Screen
from bot.screens.text import counted, first_lines, joined, plain, timestamp
from bot.store.days import Day
from bot.store.league import Headline
from bot.store.standings import Line, Page

_NEWS_LIMIT = 3000


def live_board(catalogue: Catalogue, season: str, ends_at: float, page: Page) -> Screen:
    overall = catalogue.overall
    lines = catalogue.lines(overall, page) or [words.nobody_yet("play")]
    embed = Embed(
        title=joined("The league", words.period_name(season)),
        description="\n".join([*lines, "", f"This updates itself. The season ends {timestamp(ends_at)}."]),
        colour=BRAND,
    )
    embed.set_footer(text=words.OVERALL)
    buttons = [
        Button("My place", board_ref(overall.key, season), ButtonStyle.primary),
        Button("Hall of fame", hall_ref()),
    ]
    return Screen(embed=embed, rows=[buttons], picture=podium_of(overall, season, page))


def day_post(
    catalogue: Catalogue, day: Day, yesterday: Mapping[Listing, Page], month: Mapping[Listing, Page]
) -> Screen:
    """`month` has the table of the month that yesterday was in."""
    text = f"A new deal, the same for everyone, and one attempt each. It ends {timestamp(day.ends_at)}."
    embed = Embed(title=joined("☀️ Daily", words.period_name(day.date)), description=text, colour=GOLD)
    month_name = words.period_name(calendar.season_of(calendar.days_after(day.date, -1)))
    leading = {listing.game: (listing, listing.leaders(page)) for listing, page in month.items()}
    for listing, page in yesterday.items():
        if winners := listing.leaders(page):
            said = joined(f"🏆 Yesterday: {words.names(winners)}", words.bold(listing.figure(winners[0])))
        elif page.members:
            said = f"Nobody won yesterday, in {counted(page.members, 'attempt')}."
        else:
            said = "Nobody played yesterday."
        table, leaders = leading[listing.game]
        if leaders:
            said += "\n" + joined(
                f"📅 {month_name}: {words.names(leaders)}", words.bold(table.figure(leaders[0]))
            )
        embed.add_field(name=catalogue.titles[listing.game], value=said, inline=False)
    play = [
        Button(f"Play {catalogue.titles[game]}", feature_ref(daily.PLAY, game), ButtonStyle.success)
        for game in catalogue.dailies
    ]
    more = [
        Button("Today's board", feature_ref(daily.TODAY)),
        Button("The league", board_ref(catalogue.overall.key)),
    ]
    return Screen(embed=embed, rows=[play, more])


def news_post(catalogue: Catalogue, news: Sequence[Headline], names: Mapping[int, str]) -> Screen:
    lines = []
    for headline in news:
        listing = catalogue.find(headline.game, headline.ladder)
        if listing is None or headline.user_id not in names:
            continue
        line = Line(1, headline.user_id, names[headline.user_id], headline.merit, headline.tally)
        who, figure = words.names([line]), words.bold(listing.during(headline.period).figure(line))
        if listing.ladder:
            lines.append(f"🏅 {who} has set a server record in {plain(listing.title)}: {figure}.")
        else:
            lines.append(f"👑 {who} takes the lead in {words.period_name(headline.period)}, with {figure}.")
    buttons = [Button("The league", board_ref(catalogue.overall.key)), Button("Hall of fame", hall_ref())]
    embed = Embed(
        title="📣 League news", description=first_lines(lines, "…and more", _NEWS_LIMIT), colour=GOLD
    )
    return Screen(embed=embed, rows=[buttons])
