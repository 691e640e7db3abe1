"""A campaign to and from its JSON, without holding up the event loop.

At the limits on homebrew, reading one takes a second and writing it half as long. So both are done in a
thread, and the latest are remembered, which leaves most presses nothing to read. A worker would not help,
because unpickling its answer is the same kind of work as reading the JSON.
"""

import asyncio

from cachetools import TTLCache

from engine.lancer.campaign.state import Campaign

_MOST_CHARACTERS, _SECONDS = 4_000_000, 600


class CampaignEncoding:
    def __init__(self) -> None:
        self._latest: TTLCache[str, tuple[str, Campaign]] = TTLCache(
            _MOST_CHARACTERS, _SECONDS, getsizeof=lambda entry: len(entry[0])
        )

    async def read(self, campaign_id: str, content: str) -> Campaign:
        """What is remembered serves only if it is just what is stored, since a commit may have failed."""
        known = self._latest.get(campaign_id)
        if known and known[0] == content:
            return known[1]
        campaign = await asyncio.to_thread(Campaign.model_validate_json, content)
        self._latest[campaign_id] = content, campaign
        return campaign

    async def write(self, campaign_id: str, campaign: Campaign) -> str:
        known = self._latest.get(campaign_id)
        if known and known[1] is campaign:
            return known[0]
        content = await asyncio.to_thread(campaign.model_dump_json)
        self._latest[campaign_id] = content, campaign
        return content
