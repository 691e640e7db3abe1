"""`/daily`: the day's challenges, and the line that a player may share."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle, Embed

from bot.rankings.tally import Tally
from bot.screens.rankings import words
from bot.screens.rankings.boards import Catalogue, Listing
from bot.screens.refs import feature_ref
from bot.screens.screen import GOLD, Button, Screen
from bot.screens.text import counted, joined, plain, timestamp
from bot.store.days import Day
from bot.store.standings import Line, Page
from bot.tables.table import Status, Table
from engine.core.ranking import Ladder

PLAY, SHOW, SHARE, TODAY = "daily-play", "daily-show", "daily-share", "daily"
_PLACES = 5


class Challenge(NamedTuple):
    listing: Listing
    page: Page
    streak: int
    today: Table | None
    earlier: Table | None
    """The caller's last run of a day that is over, whose seed and record can now be seen."""


def daily_screen(catalogue: Catalogue, day: Day, challenges: Sequence[Challenge]) -> Screen:
    text = (
        "The same deal for the whole server, and one attempt each. Only you see your run. "
        f"The day ends {timestamp(day.ends_at)}, and a run left unfinished then is a loss."
    )
    embed = Embed(title=joined("Daily", words.period_name(day.date)), description=text, colour=GOLD)
    rows = []
    for listing, page, streak, today, earlier in challenges:
        title = catalogue.titles[listing.game]
        lines = catalogue.lines(listing, page, _PLACES) or ["Nobody has finished yet. Be the first!"]
        if streak:
            lines.append(f"🔥 Your streak: {counted(streak, 'day')}")
        embed.add_field(
            name=joined(title, f"{page.members} finished" if page.members else None),
            value="\n".join(lines),
            inline=False,
        )
        if today is None:
            row = [Button(f"Play {title}", feature_ref(PLAY, listing.game), ButtonStyle.success)]
        elif today.status is Status.PLAYING:
            row = [Button(f"Continue {title}", feature_ref(SHOW, table_id=today.id), ButtonStyle.primary)]
        else:
            row = [_share_button(today, f" {title}", ButtonStyle.primary)]
        rows.append(
            [
                *row,
                *([Button(f"Last {title} run", feature_ref(SHOW, table_id=earlier.id))] if earlier else []),
            ]
        )
    return Screen(embed=embed, rows=rows)


def ending_buttons(table: Table) -> list[Button]:
    return [_share_button(table, "", ButtonStyle.success), Button("Today's board", feature_ref(TODAY))]


def _share_button(table: Table, what: str, style: ButtonStyle) -> Button:
    ref, report = feature_ref(SHARE, table_id=table.id), table.report
    if report and (report.shared or report.voided):
        return Button(f"{'Voided' if report.voided else 'Shared'}{what}", ref, disabled=True)
    return Button(f"Share{what}", ref, style)


def share_screen(title: str, ladder: Ladder, date: str, own: Line, players: int) -> Screen:
    """It names no card and no cause of death, so it helps nobody who has yet to play."""
    outcome = words.standing(ladder, Tally.model_validate_json(own.detail))
    line = joined(
        f"**{plain(own.name)}**",
        f"Daily {title}, {words.period_name(date)}",
        outcome,
        f"#{own.place} of {players}",
    )
    return Screen(line, rows=[[Button("Try today's", feature_ref(TODAY), ButtonStyle.primary)]])
