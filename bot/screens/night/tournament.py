"""A tournament's message, the private pages behind it, and the list of a server's tournaments."""

from collections.abc import Sequence

from discord import ButtonStyle, Embed

from bot.screens.clocks import CLOCKS
from bot.screens.fixtures import TOURNAMENT
from bot.screens.night import standings, words
from bot.screens.night.catalogue import Offers
from bot.screens.night.tables import short_name
from bot.screens.refs import feature_ref
from bot.screens.screen import GOLD, GREY, Button, Option, Picture, Row, Screen, Select
from bot.screens.text import counted, first_lines, joined, listed, plain, timestamp
from bot.store.tournaments import Format, Phase, Summary, Tournament
from bot.tables.timing import Clock
from bot.tournaments import progress
from bot.tournaments.matches import Match, State

_NAMED, _MATCHES_TOLD, _LEADERS = 12, 3, 3
_PAGE = 16
"""Lines. A page of the longest names must fit an embed."""


def card(tournament: Tournament, offers: Offers) -> Screen:
    """The one message that keeps itself up to date."""
    about = joined(words.FORMATS[Format(tournament.format)], offers.name(tournament.game, tournament.duel))
    colour = GREY if tournament.status == Phase.CANCELLED else GOLD
    embed = Embed(title=plain(tournament.name), description=f"{about}\n{_state(tournament)}", colour=colour)
    if not tournament.size:
        _add_sign_up(embed, tournament)
        return Screen(embed=embed, rows=[_buttons(tournament)])
    matches = progress.matches(tournament)
    if tournament.status == Phase.RUNNING:
        _add_matches(embed, tournament, matches)
    if tournament.format == Format.KNOCKOUT:
        picture = standings.bracket(tournament, matches, standings.current_part(tournament, matches))
    else:
        lines = standings.lines(tournament, offers.ladder_of(tournament))
        picture = standings.table(tournament, lines)
        if tournament.status == Phase.FINISHED and lines:
            leaders = standings.table_in_words(tournament, offers.ladder_of(tournament))[:_LEADERS]
            embed.add_field(name="At the top", value="\n".join(leaders))
        if tournament.status != Phase.CANCELLED and any(line.points for line in lines):
            embed.set_footer(text=words.SCORING[Format(tournament.format)])
    return Screen(
        embed=embed, rows=[_buttons(tournament), _menu(tournament, matches, "page")], picture=picture
    )


def page(tournament: Tournament, offers: Offers, kind: str, number: int, start: int) -> Screen:
    """`start` is the first line to show. A page that the tournament does not have gives its message."""
    matches, ladder = progress.matches(tournament), offers.ladder_of(tournament)
    picture: Picture | None = None
    if (kind, number) not in (pages := _pages(tournament, matches)):
        return card(tournament, offers)
    if kind == "round":
        lines = [f"- {words.match_line(tournament, match)}" for match in matches if match.round == number]
    elif kind == "part":
        lines, picture = [], standings.bracket(tournament, matches, standings.parts(tournament)[number])
    elif kind == "deal" and ladder:
        lines = standings.deal_in_words(tournament, ladder, number) or ["Nobody has a score on this deal."]
    elif kind == "table":
        lines = standings.table_in_words(tournament, ladder)
    else:
        lines = [
            joined(
                f"{seed}\\. {words.name(tournament, seed)}",
                "withdrew" if seed in tournament.leavers else None,
            )
            for seed in range(1, tournament.size + 1)
        ]
    title = joined(plain(tournament.name), pages[kind, number])
    embed = Embed(title=title, description="\n".join(lines[start : start + _PAGE]) or None, colour=GOLD)
    buttons = [
        Button(label, words.ref(tournament, "turn", kind, number, other))
        for label, other in (("Previous", start - _PAGE), ("Next", start + _PAGE))
        if 0 <= other < len(lines)
    ]
    return Screen(
        embed=embed, rows=[*filter(None, [buttons]), _menu(tournament, matches, "turn")], picture=picture
    )


def summary(each: Summary, offers: Offers, own_part: str = "") -> str:
    """What the reader has to do with it takes the place of its state."""
    state = {
        Phase.SIGN_UP: "open to join",
        Phase.RUNNING: "under way",
        Phase.FINISHED: "finished",
        Phase.CANCELLED: "cancelled",
    }[Phase(each.status)]
    kind = f"{offers.titles[each.game]} {words.FORMATS[Format(each.format)].lower()}"
    return joined(kind, counted(each.players, "player"), own_part or state)


def listing(found: Sequence[tuple[Summary, str]], offers: Offers) -> Screen:
    """Each comes with the link to its message."""
    lines = [joined(f"- [{plain(each.name)}]({link})", summary(each, offers)) for each, link in found]
    hint = "`/tournament create` opens a knockout, a round robin or a score contest."
    text = "\n".join([*(lines or ["There are no tournaments here yet."]), "", hint])
    options = [
        Option(each.name, feature_ref(TOURNAMENT, "show", each.id), summary(each, offers))
        for each, _ in found
    ]
    rows: list[Row] = [Select("Open one…", options)] if options else []
    return Screen(embed=Embed(title="Tournaments", description=text, colour=GOLD), rows=rows)


def _state(tournament: Tournament) -> str:
    when = timestamp(tournament.ends_at)
    if tournament.status == Phase.CANCELLED:
        return f"It was cancelled, because {tournament.reason}."
    if tournament.status == Phase.FINISHED:
        names = [f"**{short_name(each.name)}**" for each in tournament.entrants if each.has_trophy]
        names[_NAMED:] = [f"{len(names) - _NAMED} more"] if len(names) > _NAMED else []
        day = f"<t:{tournament.ends_at:.0f}:D>"
        return (
            f"🏆 {listed(names)} won it on {day}."
            if names
            else f"It ended on {day}, and nobody holds its trophy."
        )
    if tournament.status == Phase.RUNNING:
        is_contest = tournament.format == Format.CONTEST
        return f"It closes {when}. Scores are hidden until it is over." if is_contest else ""
    allowed = words.span(tournament.allowance)
    if tournament.format == Format.CONTEST:
        terms = f"Everyone has {allowed} to play {words.same_deals(tournament)}. A deal is one solo run."
    else:
        stakes = "ranked" if tournament.ranked else "unranked"
        terms = f"Each game is {stakes} and may last {allowed}, with {CLOCKS[Clock(tournament.clock)]}."
    by = short_name(tournament.organiser_name) if tournament.organiser_name else "a moderator"
    start = f"It starts {when}." if tournament.starts_itself else f"It starts when {by} presses **Start**."
    return f"{terms}\n{start}"


def _add_sign_up(embed: Embed, tournament: Tournament) -> None:
    names = [short_name(each.name) for each in tournament.entrants]
    if len(names) > _NAMED:
        names = [*names[-_NAMED:], f"{len(names) - _NAMED} more"]
    heading = f"Players ({len(tournament.entrants)} of at most {progress.MOST[Format(tournament.format)]})"
    embed.add_field(name=heading, value=listed(names) or "Nobody has joined yet.")
    if tournament.is_live:
        embed.set_footer(text="Joining lets me ping you, and DM you anything that only you may see.")


def _add_matches(embed: Embed, tournament: Tournament, matches: Sequence[Match]) -> None:
    for heading, state in (
        ("Being played", State.PLAYING),
        ("Up next", State.READY),
    ):
        if found := [words.match_line(tournament, match) for match in matches if match.state is state]:
            most = _MATCHES_TOLD if state is State.PLAYING else 1
            rest = [f"…and {len(found) - most} more"] * (len(found) > most)
            embed.add_field(name=heading, value=first_lines([*found[:most], *rest], "…"), inline=False)


def _buttons(tournament: Tournament) -> list[Button]:
    def button(label: str, action: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, words.ref(tournament, action), style)

    rules = button("Rules", "rules")
    if tournament.status == Phase.SIGN_UP:
        ready = ButtonStyle.success if len(tournament.entrants) >= progress.FEWEST else ButtonStyle.secondary
        return [
            button("Join", "join", ButtonStyle.primary),
            button("Leave", "leave"),
            button("Start", "start", ready),
            rules,
        ]
    if tournament.status == Phase.RUNNING:
        label = "Play" if tournament.format == Format.CONTEST else "My game"
        return [button(label, "play", ButtonStyle.primary), rules, button("Withdraw", "leave")]
    return [rules]


def _pages(tournament: Tournament, matches: Sequence[Match]) -> dict[tuple[str, int], str]:
    """Their titles, by kind and number."""
    if not tournament.size:
        return {}
    rounds = {("round", match.round): words.round_name(tournament, match.round) for match in matches}
    if tournament.format == Format.KNOCKOUT:
        parts = standings.parts(tournament)
        drawn = {("part", number): f"Bracket: {part.name.lower()}" for number, part in enumerate(parts)}
        return (drawn if len(parts) > 1 else {}) | rounds | {("seeds", 0): "The seeds"}
    is_public = (tournament.format, tournament.status) == (Format.CONTEST, Phase.FINISHED)
    deals = {("deal", deal): f"Deal {deal}" for deal in range(1, tournament.deals + 1) if is_public}
    return {("table", 0): "The whole table"} | rounds | deals


def _menu(tournament: Tournament, matches: Sequence[Match], action: str) -> Select:
    """On the public message a pick opens a private page, and on such a page it turns it."""
    options = [
        Option(title, words.ref(tournament, action, kind, number, 0))
        for (kind, number), title in _pages(tournament, matches).items()
    ]
    return Select("Results in full…", options)
