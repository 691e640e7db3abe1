"""`/daily`: the day's challenges, and the line that a player may share."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle, Embed

from bot.pictures.rankings.daily import DailyResult
from bot.rankings import calendar
from bot.rankings.tally import Tally
from bot.screens.rankings import words
from bot.screens.rankings.boards import board_ref
from bot.screens.rankings.catalogue import Catalogue, Listing
from bot.screens.refs import feature_ref
from bot.screens.screen import GOLD, Button, Picture, Screen
from bot.screens.text import counted, joined, plain, timestamp
from bot.store.days import Day
from bot.store.standings import Line, Page
from bot.tables.table import Status, Table
from engine.core.ranking import Ladder

PLAY, SHOW, SHARE, TODAY = "daily-play", "daily-show", "daily-share", "daily"
FROM_THE_DAY = "day"
"""Marks a Share button on the day's screen. The others are on a run's board."""
_PLACES = 5


class Challenge(NamedTuple):
    listing: Listing
    page: Page
    streak: int
    today: Table | None
    earlier: Table | None
    """The caller's last run of a day that is over, whose seed and record can now be seen."""
    is_spent: bool
    """Whether today's attempt has been used. Its table may have been deleted since."""


def daily_screen(catalogue: Catalogue, day: Day, challenges: Sequence[Challenge], obstacle: str) -> Screen:
    """`obstacle` says why no run can start in this channel, if none can."""
    text = (
        "The same deal for the whole server, and one attempt each. Only you see your run. "
        f"The day ends {timestamp(day.ends_at)}, and a run left unfinished then is a loss."
    ) + (f"\n**{obstacle}**" if obstacle else "")
    embed = Embed(title=joined("Daily", words.period_name(day.date)), description=text, colour=GOLD)
    rows = []
    for listing, page, streak, today, earlier, is_spent in challenges:
        title = catalogue.titles[listing.game]
        lines = catalogue.lines(listing, page, _PLACES) or ["Nobody has finished yet."]
        if is_spent and page.own is None and not (today and today.status is Status.PLAYING):
            lines.append("You have had today's attempt.")
        if streak:
            lines.append(f"🔥 Your streak: {counted(streak, 'day')}")
        embed.add_field(
            name=joined(title, f"{page.members} finished" if page.members else None),
            value="\n".join(lines),
            inline=False,
        )
        row = []
        if today and today.status is Status.PLAYING:
            row.append(Button(f"Continue {title}", feature_ref(SHOW, table_id=today.id), ButtonStyle.primary))
        elif today and page.own and _can_share(today):
            row.append(Button(f"Share {title}", feature_ref(SHARE, FROM_THE_DAY, table_id=today.id)))
        elif not (is_spent or obstacle):
            row.append(Button(f"Play {title}", feature_ref(PLAY, listing.game), ButtonStyle.success))
        if earlier:
            row.append(Button(f"Last {title} run", feature_ref(SHOW, table_id=earlier.id)))
        if row:
            rows.append(row)
    month = board_ref(challenges[0].listing.key, calendar.season_of(day.date))
    return Screen(embed=embed, rows=[*rows, [Button("The month's table", month)]])


def ending_buttons(table: Table) -> list[Button]:
    share = Button("Share", feature_ref(SHARE, table_id=table.id), ButtonStyle.success)
    return [*([share] if _can_share(table) else []), Button("Today's board", feature_ref(TODAY))]


def _can_share(table: Table) -> bool:
    """A run that was closed has no result, unless a hint had made it a loss already."""
    has_result = table.closure is None or any(player.conceded for player in table.players)
    return has_result and not (table.report and (table.report.shared or table.report.voided))


def share_screen(title: str, ladder: Ladder, date: str, own: Line, players: int) -> Screen:
    """It names no card and no cause of death, so it helps nobody who has yet to play."""
    tally, place = Tally.model_validate_json(own.detail), words.daily_place(own.place, players)
    result = DailyResult(
        f"Daily {title}",
        words.period_name(date),
        own.name,
        tally.wins > 0,
        words.figure(ladder, tally),
        place,
        f"{tally.days} days in a row" if tally.days > 1 else "Day 1 of a streak",
    )
    line = joined(
        f"**{plain(own.name)}**", f"{result.title}, {result.date}", words.standing(ladder, tally), place
    )
    told = joined(
        f"{own.name} {'won, with a cup' if result.won else 'lost, with a skull'}",
        f"{result.title}, {result.date}",
        " ".join(result.figure).strip(),
        place,
        result.streak,
    )
    return Screen(
        line,
        Embed(colour=GOLD),
        [[Button("Try today's", feature_ref(TODAY), ButtonStyle.primary)]],
        Picture(result, told),
    )
