"""A whole campaign as one JSON file. What is still secret is only in a game master's copy."""

import asyncio
import json
from typing import Any

from bot.commands.lancer.campaign.fights import CampaignFights
from bot.commands.lancer.campaign.saved import Saved
from bot.commands.privacy import MOST_BYTES
from bot.screens.screen import Download, Screen
from bot.screens.text import plain
from bot.tables.table import Refusal

_PRIVATE = {"plan", "at", "flags"}
"""The last two can name a page of the story that is still to come."""


async def export_screen(saved: Saved, fights: CampaignFights, user_id: int) -> Screen:
    campaign, is_master = saved.campaign, saved.document.may_edit(user_id) and not saved.campaign.is_story
    if not (saved.document.may_edit(user_id) or campaign.find(user_id)):
        raise Refusal("A campaign can be exported by its party and its game masters.")
    whole: dict[str, Any] = {"kind": "lancer-campaign", "format": 1}
    withheld = _PRIVATE - {"plan"} if is_master else _PRIVATE
    whole |= await asyncio.to_thread(campaign.model_dump, mode="json", exclude=withheld)
    if is_master:
        planned = {fight.encounter: fight for mission in campaign.plan for fight in mission.fights}
        found = [await fights.planned(saved, fight) for fight in planned.values()]
        whole["encounters"] = {
            each.id: await asyncio.to_thread(json.loads, each.content)
            for each in found
            if each and each.may_edit(user_id)
        }
    content = (await asyncio.to_thread(json.dumps, whole, indent=1, ensure_ascii=False)).encode()
    if len(content) > MOST_BYTES:
        raise Refusal(
            "With its encounters, that is too large for Discord. `/encounter export` gives each of them."
        )
    warning = " It holds your plan and its encounters, so keep it from the players." * is_master
    text = f"This is **{plain(campaign.name)}**, with its party and its journal.{warning}"
    return Screen(text, download=Download("campaign.json", content))
