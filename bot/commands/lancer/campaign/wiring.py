"""Builds the parts of `/campaign`, and registers its handlers."""

from bot.commands.documents import Documents
from bot.commands.lancer.campaign.clicks import CampaignClicks
from bot.commands.lancer.campaign.commands import CampaignCommands
from bot.commands.lancer.campaign.fights import CampaignFights
from bot.commands.lancer.campaign.hangars import Hangars
from bot.commands.lancer.campaign.pages import CampaignPages
from bot.commands.lancer.campaign.saved import SavedCampaigns
from bot.commands.lancer.encounter.library import ENCOUNTERS
from bot.commands.opening import TableOpener
from bot.interactions.handlers import Handlers
from bot.interactions.limits import UserLimits
from bot.screens.lancer.campaign.common import FEATURE
from bot.store.database import Database
from bot.store.player_saves import PlayerSaveStore
from bot.tables.tables import Tables
from engine.lancer.campaign.fights import story_fights


def add_campaigns(
    handlers: Handlers,
    database: Database,
    campaigns: SavedCampaigns,
    saves: PlayerSaveStore,
    tables: Tables,
    opener: TableOpener,
    limits: UserLimits,
) -> None:
    story_fights()  # Reading them would otherwise hold up the first fight.
    hangars, encounters = Hangars(saves, campaigns), Documents.of(database, ENCOUNTERS)
    pages = CampaignPages(campaigns, hangars, encounters)
    fights = CampaignFights(database, campaigns, encounters.store, tables, opener)
    CampaignCommands(campaigns, pages, fights, encounters, limits).register(handlers)
    handlers.on_feature(
        FEATURE, CampaignClicks(campaigns, pages, hangars, fights, encounters, limits).on_click
    )
