"""Campaigns as they are stored: reading one, changing it, and counting a fight's end exactly once."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.commands.lancer.campaign.encoding import CampaignEncoding
from bot.runtime.locks import Locks
from bot.screens.lancer.campaign.common import Shown, summary
from bot.store import campaigns
from bot.store.campaigns import Finish
from bot.store.database import Database
from bot.store.documents import Document, DocumentKind, DocumentStore, Heading, Outdated
from bot.store.tables import TableStore
from bot.tables import lobby
from bot.tables.table import Refusal, Table
from engine.core.dice import SeededDice
from engine.lancer.campaign import party, progress
from engine.lancer.campaign.state import Campaign, Stage
from engine.lancer.campaign.story import story
from engine.lancer.options import Difficulty, Options

KIND = DocumentKind("campaign", "campaign", most=10, most_bytes=4_000_000)
"""The limits on a campaign's parts keep it below that size, so counting a fight can never be refused."""
GONE = "That campaign has been deleted. `/campaign list` shows yours."
_ATTEMPTS = 5


class Saved(NamedTuple):
    document: Document
    campaign: Campaign

    @property
    def shown(self) -> Shown:
        return Shown(self.document.id, self.campaign, self.document.owner)

    def require_editor(self, user_id: int) -> None:
        if not self.document.may_edit(user_id):
            raise Refusal(
                f"That is for <@{self.document.owner}>, and those whom they name with `/campaign share`."
            )

    def require_leader(self, user_id: int) -> None:
        if not (
            self.document.may_edit(user_id) or (self.campaign.party_leads and self.campaign.find(user_id))
        ):
            raise Refusal(
                f"<@{self.document.owner}> leads this campaign, and can let every pilot lead under **More**."
            )


def fresh_dice() -> SeededDice:
    """A campaign keeps no seed, so no export or backup can foretell a roll."""
    return SeededDice(lobby.new_seed())


class SavedCampaigns:
    def __init__(self, database: Database, tables: TableStore) -> None:
        self._database = database
        self._tables = tables
        self._locks = Locks()
        self._encoding = CampaignEncoding()
        self.store = DocumentStore(database, KIND)

    async def headings(self, guild_id: int, user_id: int) -> list[Heading]:
        """Those that the member owns, may edit or flies in."""
        own = await self.store.headings(guild_id, user_id)
        return list(dict.fromkeys((*own, *await campaigns.played_by(self._database, user_id, guild_id))))

    async def create(self, guild_id: int, owner: int, campaign: Campaign) -> Saved:
        content = campaign.model_dump_json()
        document = await self.store.create(guild_id, owner, campaign.name, content, summary(campaign))
        return Saved(document, campaign)

    async def get(self, campaign_id: str) -> Saved:
        document = await self.store.get(campaign_id)
        if document is None:
            raise Refusal(GONE)
        saved = Saved(document, await self._encoding.read(document.id, document.content))
        if sortie := saved.campaign.sortie:
            row = await self._tables.get(sortie.table)
            if row is None or row.claim is None:  # It was deleted or closed without an ending.
                return saved._replace(campaign=progress.after_fight(saved.campaign, sortie.table, None))
        return saved

    async def change(self, campaign_id: str, change: Callable[[Saved], Campaign]) -> Saved:
        """`change` runs in a thread, since levelling a party takes too long for the event loop."""

        def changed(saved: Saved) -> Campaign:
            return progress.tend_wingmates(change(saved), fresh_dice())

        async with self._locks.of(hash(campaign_id)):
            for _ in range(_ATTEMPTS):
                saved = await self.get(campaign_id)
                campaign = await asyncio.to_thread(changed, saved)
                if campaign == saved.campaign:
                    return saved
                await self._encoding.write(campaign_id, campaign)  # Before the database is locked.
                with suppress(Outdated):
                    async with self._database.transaction() as connection:
                        return await self.write(connection, saved, campaign)
        raise Refusal("The campaign is very busy, and nothing was changed. Try again.")

    async def write(self, connection: AsyncConnection, saved: Saved, campaign: Campaign) -> Saved:
        """Raises `Outdated` if it has changed since `saved` was read."""
        content = await self._encoding.write(saved.document.id, campaign)
        document = replace(saved.document, content=content, summary=summary(campaign))
        document = await self.store.save(document, connection)
        flying = {pilot.id for pilot in campaign.pilots}
        await campaigns.set_players(connection, document.id, party.people_in(campaign), flying)
        return Saved(document, campaign)

    async def table_ended(self, connection: AsyncConnection, table: Table, now: float) -> None:
        """It is one of the referee's listeners for endings."""
        if not (isinstance(table.options, Options) and table.options.campaign):
            return
        await campaigns.lock(connection, table.options.campaign)
        document = await self.store.get(table.options.campaign, connection)
        if document is None:
            return
        saved = Saved(document, await self._encoding.read(document.id, document.content))
        campaign = progress.after_fight(saved.campaign, table.id, table.match.state if table.match else None)
        if campaign is not saved.campaign:
            await self.write(connection, saved, campaign)
            has_finished = (
                campaign.is_story and campaign.stage is Stage.ENDED and campaign.at != story().caught
            )
            if has_finished and not campaign.is_mastered:
                await self._note_finishes(connection, saved, campaign, now)

    async def _note_finishes(
        self, connection: AsyncConnection, before: Saved, ended: Campaign, now: float
    ) -> None:
        """Of the people who flew in the last fight."""
        flew = before.campaign.sortie.pilots if before.campaign.sortie else ()
        run = (
            story().endings[ended.at].is_victory,
            list(Difficulty).index(ended.easiest),
            sum(each.won for each in ended.flown),
            len(ended.flown),
        )
        for pilot in ended.pilots:
            if pilot.id in flew and not pilot.is_computer:
                finish = Finish(before.document.guild_id, pilot.id, pilot.name, *run, now)
                await campaigns.note_finish(self._database, connection, finish)

    async def export_person(self, user_id: int) -> dict[str, Any]:
        """For `/privacy`: the person's own part of each campaign that they have been in."""
        parts = []
        for heading in await campaigns.played_by(self._database, user_id):
            with suppress(Refusal):
                campaign = (await self.get(heading.id)).campaign
                pilots = [each for each in (*campaign.pilots, *campaign.departed) if each.id == user_id]
                entries = [entry.text for entry in campaign.journal if entry.about == user_id]
                own = [await asyncio.to_thread(pilot.model_dump, mode="json") for pilot in pilots]
                parts.append({"campaign": campaign.name, "pilots": own, "journal": entries})
        return {"campaigns": parts}

    async def erase_person(self, user_id: int) -> None:
        for heading in await campaigns.played_by(self._database, user_id):
            if await self.store.get(heading.id):
                await self.change(heading.id, lambda saved: party.forget(saved.campaign, user_id))
