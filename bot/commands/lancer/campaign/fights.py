"""Opening a campaign's next fight as a table, with the party in its seats."""

import asyncio
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.commands.lancer.campaign.saved import Saved, SavedCampaigns
from bot.commands.opening import TableOpener
from bot.delivery.reply import Reply
from bot.interactions.intents import Intent, ShowBoard
from bot.screens.table import whereabouts
from bot.screens.text import plain
from bot.store import preferences
from bot.store.database import Database
from bot.store.documents import Document, DocumentStore
from bot.tables import lobby
from bot.tables.table import Player, Refusal
from bot.tables.tables import Tables
from engine.lancer.campaign import fights, progress
from engine.lancer.campaign.state import Pilot, PlannedFight
from engine.lancer.content.builds import Build
from engine.lancer.content.encounters import Encounter
from engine.lancer.game import LANCER


class CampaignFights:
    def __init__(
        self,
        database: Database,
        campaigns: SavedCampaigns,
        encounters: DocumentStore,
        tables: Tables,
        opener: TableOpener,
    ) -> None:
        self._database = database
        self._campaigns = campaigns
        self._encounters = encounters
        self._tables = tables
        self._opener = opener

    async def open(self, reply: Reply, saved: Saved, *, by_the_bot: bool = False) -> Intent:
        """A game master who starts it runs the enemy, unless they fly a mech in it."""
        campaign = saved.campaign
        if campaign.sortie:
            table = await self._tables.get(campaign.sortie.table)
            if table.channel_id != reply.channel_id:
                raise Refusal(f"The fight is going on at {whereabouts(table)}.")
            return Intent(table, None, ShowBoard())
        saved.require_leader(reply.user_id)
        progress.require_ready(campaign)
        if all(pilot.is_computer for pilot in campaign.flying):
            raise Refusal("A fight needs at least one person in a mech. Press **Join**.")
        encounter = await self._encounter(saved)
        options = fights.options_for(campaign, saved.document.id, encounter)
        draft = await self._opener.draft_with_defaults(reply, LANCER, options, is_rematch=True)
        players = [await self._player(*each) for each in zip(campaign.flying, options.builds, strict=True)]
        flies = any(pilot.id == reply.user_id for pilot in campaign.flying)
        presides = not (campaign.is_story or by_the_bot or flies) and saved.document.may_edit(reply.user_id)
        master = await self._opener.person(reply) if presides else None
        seated = replace(draft, players=tuple(players)).with_lobby(master=master)

        async def note_the_table(connection: AsyncConnection, table_id: int) -> None:
            await self._campaigns.write(
                connection, saved, progress.set_out(campaign, table_id, encounter.briefing)
            )

        return await self._opener.open_started(reply, lobby.start(seated, min(seated.people)), note_the_table)

    async def planned(self, saved: Saved, fight: PlannedFight) -> Document | None:
        """The encounter, as long as one of the campaign's game masters may still use it."""
        found = await self._encounters.get(fight.encounter)
        masters = (saved.document.owner, *saved.document.editors)
        return found if found and any(map(found.may_edit, masters)) else None

    async def _encounter(self, saved: Saved) -> Encounter:
        campaign = saved.campaign
        if campaign.is_story:
            return fights.story_fight(campaign)
        document = await self.planned(saved, campaign.plan[0].fights[campaign.fight])
        encounter = document and Encounter.model_validate_json(document.content)
        if not encounter or not encounter.has_enemies:
            fault = "has no enemies yet" if encounter else "has been deleted, or is no longer shared"
            raise Refusal(
                f"The next encounter of **{plain(campaign.plan[0].title)}** {fault}. "
                "A game master can mend that, or put another in its place with `/campaign plan`."
            )
        return encounter

    async def _player(self, pilot: Pilot, build: Build | None) -> Player:
        brings = await asyncio.to_thread(build.model_dump_json) if build else None
        if pilot.is_computer:
            return Player(name=pilot.name, computer=lobby.DEFAULT_LEVEL, brings=brings)
        chosen = await preferences.of(self._database, pilot.id)
        return Player(name=pilot.name, user_id=pilot.id, brings=brings, **chosen._asdict())
