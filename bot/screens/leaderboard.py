"""`/leaderboard`: one server's results."""

from collections.abc import Sequence

from discord import Embed

from bot.screens.screen import BRAND, Screen
from bot.screens.text import plain
from bot.store.results import Totals
from bot.tables.saving import Opposition
from engine.core.contract import Verdict

PLACES = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_AGAINST = {
    Opposition.PEOPLE: "against people",
    Opposition.COMPUTER: "against the computer",
    Opposition.NONE: "solo",
}


def leaderboard_screen(title: str, members: Sequence[Totals], caller: int) -> Screen:
    """The top places, and the caller's own. Equal records share a place."""
    embed = Embed(title=f"Leaderboard · {title}", colour=BRAND)
    ranked = sorted(members, key=lambda member: (_merit(member), member.name.casefold()))
    merits = [_merit(member) for member in ranked]
    lines = [
        _line(merits.index(merits[index]) + 1, member)
        for index, member in enumerate(ranked)
        if index < PLACES or member.user_id == caller
    ]
    embed.description = "\n".join(lines) or "Nobody has finished a game here yet. Start one with `/play`."
    if lines:
        embed.set_footer(text="Ranked by wins against people, then other wins, then fewest losses.")
    return Screen(embed=embed)


def _merit(member: Totals) -> tuple[int, int, int]:
    """Lowest is best."""

    def count(verdict: Verdict) -> int:
        return sum(member.games[opposition, verdict] for opposition in Opposition)

    return -member.games[Opposition.PEOPLE, Verdict.WIN], -count(Verdict.WIN), count(Verdict.LOSS)


def _line(place: int, member: Totals) -> str:
    records = []
    for opposition, against in _AGAINST.items():
        wins, losses, draws = (member.games[opposition, verdict] for verdict in Verdict)
        if wins or losses or draws:
            records.append(f"{wins} won, {losses} lost{f', {draws} drawn' if draws else ''} {against}")
    medal = _MEDALS.get(place) if any(member.games[kind, Verdict.WIN] for kind in Opposition) else None
    return f"{medal or f'`{place}`'} **{plain(member.name)}** · {' · '.join(records)}"
