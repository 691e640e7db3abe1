"""`/tournament` as its players use it, and the routing of its buttons."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from functools import partial

from discord import app_commands
from discord.app_commands import Range

from bot.commands.night.contest_runs import ContestRuns
from bot.commands.night.tournament_lookup import WHICH, TournamentLookup
from bot.commands.night.visibility import VisibleChannels
from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.interactions.intents import Intent, ShowBoard
from bot.scheduling.tournaments import Tournaments
from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.fixtures import TOURNAMENT
from bot.screens.night import tournament as screens
from bot.screens.night import words
from bot.screens.night.catalogue import Offers
from bot.screens.night.tables import Entry, Section
from bot.screens.night.tournament_rules import rules_screen
from bot.screens.screen import Screen
from bot.screens.table import confirmation
from bot.screens.text import counted, plain
from bot.store import guilds
from bot.store.database import Database
from bot.store.tournaments import LIVE, Entrant, Format, Phase, Tournament
from bot.tables.table import Refusal
from bot.tournaments import contest, progress
from bot.tournaments.matches import Match, State

Action = Callable[[Reply, Tournament, list[str]], Awaitable[Intent | None]]
"""What a button does. The list has the rest of its ref, and is empty for the command of the same name."""
SURE = ["sure"]
_LISTED = 10
_COMMANDS = {
    "show": "See a tournament's bracket or table",
    "join": "Sign up for a tournament",
    "leave": "Leave a tournament, or withdraw from it",
    "play": "Find your game, or play your next deal",
    "start": "Organisers: close sign-up and begin",
    "cancel": "Organisers: call a tournament off",
}


class TournamentCommands:
    def __init__(
        self,
        database: Database,
        service: Tournaments,
        lookup: TournamentLookup,
        runs: ContestRuns,
        offers: Offers,
        clock: Callable[[], float],
    ) -> None:
        self._database = database
        self._service = service
        self._lookup = lookup
        self._runs = runs
        self._offers = offers
        self._clock = clock

    def register(self, handlers: Handlers, organising: Mapping[str, Action]) -> app_commands.Group:
        """Returns the group, for the commands that have options of their own."""
        group = app_commands.Group(
            name="tournament",
            description="Knockouts, round robins and score contests",
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            ),
        )
        actions: dict[str, Action] = {
            "show": self._show,
            "rules": _show_rules,
            "page": partial(self._show_page, in_place=False),
            "turn": partial(self._show_page, in_place=True),
            "join": self._join,
            "leave": self._leave,
            "play": self._play,
            **organising,
        }

        @handlers.command("list", "This server's tournaments", group)
        async def show_list(reply: Reply) -> None:
            found = [
                (each, await self._service.link(reply.guild_id or 0, each.channel_id, each.id))
                for each in (await self._lookup.latest(reply.interaction))[:_LISTED]
            ]
            await reply.privately(screens.listing(found, self._offers))

        def add(name: str, description: str) -> None:
            @handlers.command(name, description, group)
            @app_commands.describe(tournament=WHICH)
            @app_commands.autocomplete(tournament=self._lookup.completer())
            async def command(reply: Reply, tournament: Range[str, 1, 100] | None = None) -> Intent | None:
                return await actions[name](reply, await self._lookup.find(reply.interaction, tournament), [])

        async def on_click(click: Click) -> Intent | None:
            match click.ref.argument.split("/"):
                case [name, number, *rest] if name in actions and number.isdecimal():
                    return await actions[name](
                        click.reply, await self._lookup.clicked(click.reply, int(number)), rest
                    )
            raise Refusal(UNKNOWN_CONTROL)

        for name, description in _COMMANDS.items():
            add(name, description)
        handlers.on_feature(TOURNAMENT, on_click)
        handlers.add_group(group)
        return group

    async def entries(self, reply: Reply, visible: VisibleChannels) -> AsyncIterator[Entry]:
        """For `/tables`."""
        for each in await self._lookup.latest(reply.interaction, visible):
            if each.status not in LIVE:
                continue
            tournament = await self._lookup.clicked(reply, each.id)
            link = await self._service.link(reply.guild_id or 0, each.channel_id, each.id)
            summary = screens.summary(each, self._offers, _own_part(tournament, reply.user_id))
            yield Entry(Section.TOURNAMENTS, each.name, summary, link)
            is_open = (each.format, each.status) == (Format.CONTEST, Phase.RUNNING)
            if is_open and (entry := _deals_to_play(tournament, reply.user_id)):
                yield entry

    async def _show(self, reply: Reply, tournament: Tournament, _: list[str]) -> None:
        await reply.privately(screens.card(tournament, self._offers))

    async def _show_page(
        self, reply: Reply, tournament: Tournament, rest: list[str], *, in_place: bool
    ) -> None:
        match rest:
            case [kind, number, start] if number.isdecimal() and start.isdecimal():
                screen = screens.page(tournament, self._offers, kind, int(number), int(start))
                await (reply.update if in_place else reply.privately)(screen)
            case _:
                raise Refusal(UNKNOWN_CONTROL)

    async def _join(self, reply: Reply, tournament: Tournament, _: list[str]) -> None:
        entrant = Entrant(reply.user_id, reply.interaction.user.display_name, self._clock())

        def join(stored: Tournament) -> Tournament:
            most = progress.MOST[Format(stored.format)]
            if stored.entrant(entrant.user_id):
                raise Refusal("You have joined already.")
            if stored.status != Phase.SIGN_UP:
                raise Refusal("Sign-up has closed. `/tournament list` shows the others.")
            if len(stored.entrants) >= most:
                raise Refusal(
                    f"It is full: a {words.FORMATS[Format(stored.format)].lower()} takes {most} players."
                )
            return progress.join(stored, entrant)

        await guilds.note_name(self._database, tournament.guild_id, entrant.user_id, entrant.name)
        await self._service.change(tournament.id, join)
        await reply.privately(
            Screen(f"You are in **{plain(tournament.name)}**. I will ping you when it is time to play.")
        )

    async def _leave(self, reply: Reply, tournament: Tournament, rest: list[str]) -> None:
        _require_entrant(reply, tournament)
        title = f"**{plain(tournament.name)}**"
        if tournament.status == Phase.RUNNING and rest != SURE:
            question = f"Withdraw from {title}? You resign any game in it, and cannot come back."
            await reply.privately(confirmation(question, "Withdraw", words.ref(tournament, "leave", *SURE)))
            return

        def leave(stored: Tournament) -> Tournament:
            if stored.status == Phase.RUNNING and rest != SURE:
                raise Refusal("It has just started, so leaving is now a withdrawal. Nothing was done.")
            return progress.leave(stored, reply.user_id)

        await self._service.change(tournament.id, leave)
        await (reply.update if rest else reply.privately)(Screen(f"You have left {title}."))

    async def _play(self, reply: Reply, tournament: Tournament, _: list[str]) -> Intent | None:
        entrant = _require_entrant(reply, tournament)
        if tournament.status == Phase.SIGN_UP:
            raise Refusal("It has not started yet. I will ping you when it is time to play.")
        if tournament.format == Format.CONTEST:
            return Intent(await self._runs.play(reply, tournament, entrant), None, ShowBoard())
        await reply.privately(Screen(_next_for(tournament, entrant.seed)))
        return None


async def _show_rules(reply: Reply, tournament: Tournament, _: list[str]) -> None:
    await reply.privately(rules_screen(tournament))


def _deals_to_play(tournament: Tournament, user_id: int) -> Entry | None:
    """A run that is under way is a table, and is listed as one."""
    entrant = tournament.entrant(user_id)
    if entrant is None or entrant.seed not in contest.still_to_finish(tournament):
        return None
    runs = contest.runs(tournament, entrant.seed)
    if any(run.is_open for run in runs) or len(runs) >= tournament.deals:
        return None
    left = f"has {counted(tournament.deals - len(runs), 'deal')} for you"
    return Entry(Section.WAITING, tournament.name, left, words.ref(tournament, "play"), tournament.ends_at)


def _require_entrant(reply: Reply, tournament: Tournament) -> Entrant:
    entrant = tournament.entrant(reply.user_id)
    if not tournament.is_live:
        raise Refusal("That tournament is over. `/tournament show` has its results.")
    if entrant is None or entrant.seed in tournament.leavers:
        raise Refusal("You are not in this tournament." + " Press **Join** first." * (not tournament.size))
    return entrant


def _next_match(tournament: Tournament, seed: int) -> Match | None:
    own = [match for match in progress.matches(tournament) if seed in match.seeds and not match.is_over]
    return min(own, key=lambda match: (match.state is not State.PLAYING, match.round), default=None)


def _own_part(tournament: Tournament, user_id: int) -> str:
    entrant = tournament.entrant(user_id)
    if entrant is None or entrant.seed in tournament.leavers:
        return ""
    if tournament.status == Phase.SIGN_UP or tournament.format == Format.CONTEST:
        return "you are in it"
    match = _next_match(tournament, entrant.seed)
    if match is None:
        return "you have played your last match"
    if len(match.seeds) < 2:
        return "your next opponent is still to be decided"
    rival = words.name(tournament, match.rival_of(entrant.seed))
    return f"you are playing {rival}" if match.state is State.PLAYING else f"you play {rival} next"


def _next_for(tournament: Tournament, seed: int) -> str:
    match = _next_match(tournament, seed)
    if match is None:
        return "You have no more matches in this tournament."
    stage = words.round_name(tournament, match.round)
    if match.state is State.PLAYING:
        rival = words.name(tournament, match.rival_of(seed))
        return f"{stage}: you are playing {rival} in <#{match.games[-1].channel_id}>."
    return f"{stage}: {words.match_line(tournament, match)}\nI will ping you when it starts."
