"""Builds and registers `/tables`, `/challenge` and `/tournament`."""

from collections.abc import Callable, Mapping

from bot.commands.night.challenge import ChallengeCommand
from bot.commands.night.contest_runs import ContestRuns
from bot.commands.night.creating import add_create_command
from bot.commands.night.organising import Organising
from bot.commands.night.tables import TablesCommand
from bot.commands.night.tournament import TournamentCommands
from bot.commands.night.tournament_lookup import TournamentLookup
from bot.commands.opening import TableOpener
from bot.interactions.handlers import Handlers
from bot.interactions.limits import UserLimits
from bot.scheduling.challenges import Challenges
from bot.scheduling.duels import DuelStarter
from bot.scheduling.tournaments import Tournaments
from bot.screens.contract import GameScreens
from bot.screens.night.catalogue import Offers
from bot.store.database import Database
from bot.store.tournaments import TournamentStore
from bot.tables.referee import Referee
from bot.tables.tables import Tables


def add_games_night(
    handlers: Handlers,
    database: Database,
    tables: Tables,
    referee: Referee,
    opener: TableOpener,
    limits: UserLimits,
    screens: Mapping[str, GameScreens],
    offers: Offers,
    duels: DuelStarter,
    challenges: Challenges,
    tournaments: Tournaments,
    clock: Callable[[], float],
) -> None:
    challenge = ChallengeCommand(database, challenges, duels, offers, limits, clock)
    challenge.register(handlers)

    lookup = TournamentLookup(TournamentStore(database), offers)
    runs = ContestRuns(tables, referee, opener, limits, offers, clock)
    organising = Organising(tournaments, lookup, clock)
    tournament = TournamentCommands(database, tournaments, lookup, runs, offers, clock)
    group = tournament.register(handlers, organising.actions)
    add_create_command(handlers, group, database, tournaments, offers, limits, clock)
    organising.register(handlers, group)

    TablesCommand(database, tables, offers.games, screens, [challenge, tournament]).register(handlers)
