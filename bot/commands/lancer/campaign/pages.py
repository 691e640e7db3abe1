"""Showing a campaign's pages, for its commands and its controls alike."""

import asyncio

import discord

from bot.commands.documents import Documents, numbered
from bot.commands.lancer.campaign.hangars import Hangars
from bot.commands.lancer.campaign.saved import GONE, Saved, SavedCampaigns
from bot.delivery.reply import Reply
from bot.screens.lancer.campaign import pilot as pilot_screens
from bot.screens.lancer.campaign import plan as plan_screens
from bot.screens.lancer.campaign.card import card
from bot.screens.lancer.campaign.manage import more_screen
from bot.screens.screen import Screen
from bot.tables.table import Refusal
from engine.lancer.campaign import levelling, party, progress
from engine.lancer.campaign.state import LONGEST_TITLE, Stage
from engine.lancer.campaign.story import story
from engine.lancer.options import Difficulty


class CampaignPages:
    def __init__(self, campaigns: SavedCampaigns, hangars: Hangars, encounters: Documents) -> None:
        self._campaigns = campaigns
        self._hangars = hangars
        self._encounters = encounters
        self.documents = Documents(campaigns.store)

    async def open(self, reply: Reply, campaign_id: str) -> Saved:
        """Up to date with its players' hangars, and with its computers levelled."""
        saved = await self._campaigns.get(campaign_id)
        if saved.document.guild_id != self.documents.server_of(reply):
            raise Refusal(GONE)
        if any(pilot.is_computer for pilot in saved.campaign.pilots):
            saved = await self._campaigns.change(campaign_id, lambda now: now.campaign)
        return await self._hangars.take_up_changes(saved)

    async def story(
        self, reply: Reply, difficulty: Difficulty | None = None, *, afresh: bool = False
    ) -> None:
        """Back to the member's unfinished story, or else into a new one."""
        guild_id = self.documents.server_of(reply)
        headings = await self._campaigns.headings(guild_id, reply.user_id)
        for heading in () if afresh else reversed(headings):
            campaign = (await self._campaigns.get(heading.id)).campaign
            if (
                campaign.is_story
                and campaign.stage is not Stage.ENDED
                and difficulty in (None, campaign.difficulty)
            ):
                await self.post_card(reply, await self.open(reply, heading.id))
                return
        campaign = progress.begin_story(numbered(story().title, headings, LONGEST_TITLE))
        campaign = campaign.changed(difficulty=difficulty or Difficulty.STANDARD)
        made = await self._campaigns.create(guild_id, reply.user_id, campaign)
        await self.post_card(reply, await self._hangars.join(made.document.id, reply.user_id, name_of(reply)))

    async def post_card(self, reply: Reply, saved: Saved) -> None:
        await reply.publicly(card(saved.shown))

    async def show_card(self, reply: Reply, saved: Saved) -> None:
        """In place of the card that was pressed. A press on a private page posts a new one."""
        is_on_the_card = reply.interaction.message is not None and not reply.is_private_message
        await (reply.update if is_on_the_card else reply.publicly)(card(saved.shown))

    async def show_pilot(self, reply: Reply, saved: Saved, said: str = "") -> None:
        campaign, pilot = saved.campaign, saved.campaign.pilot(reply.user_id)
        is_due = party.can_level(campaign, pilot)
        next_build = (
            await asyncio.to_thread(levelling.suggested, pilot.build, campaign.level) if is_due else None
        )
        mechs = await self._hangars.mechs(pilot.id, campaign.level)
        await show_privately(reply, pilot_screens.pilot_screen(saved.shown, pilot, mechs, next_build, said))

    async def show_more(self, reply: Reply, saved: Saved, said: str = "") -> None:
        may_edit = saved.document.may_edit(reply.user_id)
        await show_privately(reply, more_screen(saved.shown, may_edit=may_edit, said=said))

    async def show_plan(self, reply: Reply, saved: Saved, mission: int | None = None) -> None:
        saved.require_editor(reply.user_id)
        if saved.campaign.is_story:
            raise Refusal("The built-in story has its own missions. `/campaign new` starts one of yours.")
        encounters = await self._encounters.headings(reply)
        if mission is None:
            await show_privately(reply, plan_screens.plan_screen(saved.shown, encounters))
        else:
            await show_privately(reply, plan_screens.mission_screen(saved.shown, mission, encounters))


def name_of(reply: Reply) -> str:
    return reply.interaction.user.display_name


async def show_privately(reply: Reply, screen: Screen) -> None:
    """A form is answered by a new message: in the demo, a menu that a form replaces will not open."""
    in_place = reply.is_private_message and reply.interaction.type is discord.InteractionType.component
    await (reply.update if in_place else reply.privately)(screen)
