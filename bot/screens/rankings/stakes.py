"""What a table says about its ranking and its dice."""

from discord import Embed

from bot.rankings.report import RatingChange
from bot.screens.text import SMALL, joined, listed, plain, timestamp
from bot.tables import ranking
from bot.tables.table import Status, Table
from engine.core.ranking import Unranked
from engine.core.records import HASH_SHOWN, seed_hash


def in_words(table: Table) -> str:
    placing = ranking.placing(table)
    if isinstance(placing, Unranked):
        return f"Unranked, because {placing.reason}."
    return f"Ranked: {joined(placing.ladder.title, placing.grade).lower()}. Abandoning it is a loss."


def notices(table: Table) -> list[str]:
    """Small print, for the top of the board."""
    lines = []
    if table.report and table.report.voided:
        lines.append("A moderator voided this game, so it counts for nothing.")
    elif conceded := [plain(p.name) for p in table.players if p.conceded and not p.replaces]:
        lines.append(f"This game counts as a loss for {listed(conceded)}, who took help.")
    if table.unranked and isinstance(placing := ranking.placing(table), Unranked):  # Nobody chose this.
        lines.append(f"Unranked, because {placing.reason}.")
    if table.venue.ends_at and table.status is Status.PLAYING:
        lines.append(f"Your daily run ends {timestamp(table.venue.ends_at)}. `/daily` brings it back.")
    return [SMALL + line for line in lines]


def stamp(embed: Embed, table: Table) -> None:
    """Adds whether it is ranked and the start of its seed's hash to a board, and any change of ratings."""
    seed = table.require_match().chance
    changes = [
        c for c in (table.report.changes if table.report else ()) if (table.players[c.seat].person or 0) > 0
    ]
    if changes:
        embed.add_field(
            name="Ratings", value="\n".join(_change(table, each) for each in changes), inline=False
        )
    ranked = "Ranked" if ranking.is_ranked(table) else "Unranked"
    embed.set_footer(text=joined(embed.footer.text, ranked, f"🔒 {seed_hash(str(seed))[:HASH_SHOWN]}"))


def _change(table: Table, change: RatingChange) -> str:
    def moved(before: int, after: int, mark: str = "") -> str:
        return f"**{after}{mark}** ({after - before:+})"

    season = moved(*change.season, "?" * change.provisional)
    ever = None if change.all_time == change.season else f"all time {moved(*change.all_time)}"
    return joined(f"{plain(table.players[change.seat].name)} {season}", ever)
