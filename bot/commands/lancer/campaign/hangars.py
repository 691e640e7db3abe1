"""A campaign's pilots and their players' hangars. A pilot takes up each change to its hangar mech."""

import asyncio
import hashlib
from contextlib import suppress
from functools import partial

from bot.commands.documents import numbered
from bot.commands.lancer.campaign.saved import Saved, SavedCampaigns
from bot.screens.lancer.hangar import FULL, is_ready_made
from bot.store.documents import Heading
from bot.store.player_saves import PlayerSaveStore
from bot.tables.table import Refusal
from engine.core.contract import IllegalAction
from engine.lancer.campaign import party
from engine.lancer.campaign.state import Campaign, Pilot, Source, Stage
from engine.lancer.compcon.pilots import MOST_MECHS
from engine.lancer.content import refitting
from engine.lancer.content.builds import LONGEST_NAME, Build
from engine.lancer.content.catalogue import armoury
from engine.lancer.game import LANCER


class Hangars:
    def __init__(self, saves: PlayerSaveStore, campaigns: SavedCampaigns) -> None:
        self._saves = saves
        self._campaigns = campaigns

    async def mechs(self, user_id: int, level: int) -> list[Build]:
        """Those that a party of that level admits: the member's own, and then the ready-made."""
        stored = list((await self._saves.of(user_id, LANCER.name)).values())
        own = await asyncio.to_thread(lambda: [Build.model_validate_json(text) for text in stored])
        own = [build for build in own if not is_ready_made(build)]
        ready_made = [build for build in armoury().builds if all(each.name != build.name for each in own)]
        return [build for build in (*own, *ready_made) if build.level <= level]

    async def join(self, campaign_id: str, user_id: int, name: str) -> Saved:
        """A new pilot flies the member's chosen mech, if that is of the party's level."""
        text = await self._saves.chosen(user_id, LANCER.name)
        chosen = await asyncio.to_thread(Build.model_validate_json, text) if text else None

        def joined(saved: Saved) -> Campaign:
            campaign = party.join(saved.campaign, user_id, name)
            is_new = all(pilot.id != user_id for pilot in saved.campaign.departed)
            if chosen and is_new and chosen.level == campaign.level:
                with suppress(IllegalAction):
                    return _flying(user_id, chosen, _source_of(chosen), saved._replace(campaign=campaign))
            return campaign

        return await self._campaigns.change(campaign_id, joined)

    async def fly(self, campaign_id: str, user_id: int, build: Build) -> Saved:
        source = await asyncio.to_thread(_source_of, build)
        return await self._campaigns.change(campaign_id, partial(_flying, user_id, build, source))

    async def take_up_changes(self, saved: Saved) -> Saved:
        """A mech that has gone above the party's level waits until the party gets there."""
        for pilot in saved.campaign.pilots if saved.campaign.stage is not Stage.ENDED else ():
            if (source := pilot.source) and not party.is_deployed(saved.campaign, pilot):
                text = (await self._saves.of(pilot.id, LANCER.name)).get(source.name)
                build = await _if_changed(text, source) if text else None
                if build and build.level <= saved.campaign.level:
                    source = source.model_copy(update={"digest": await asyncio.to_thread(_digest, build)})
                    with suppress(IllegalAction):
                        change = partial(_flying, pilot.id, build, source)
                        saved = await self._campaigns.change(saved.document.id, change)
        return saved

    async def copy_for_the_builder(self, saved: Saved, pilot: Pilot) -> Build:
        """At the party's level. It is a copy, so that the mech that the pilot began with stays as it was."""
        party.require_in_the_hangar(saved.campaign, pilot)
        if pilot.build.imported:
            raise Refusal(
                "An imported mech is refitted in COMP/CON. Then `/lancer import` brings it up to date."
            )
        names, source = await self._saves.of(pilot.id, LANCER.name), pilot.source
        ready_made = [build.name for build in armoury().builds]
        old = names.get(source.name) if source and source.is_copy else None
        if source and old and not await _if_changed(old, source):
            name = source.name
        elif len({*names} - {*ready_made}) >= MOST_MECHS:
            raise Refusal(FULL)
        else:
            others = [Heading("", 0, each, "") for each in (*names, *ready_made)]
            name = numbered(pilot.build.name, others, LONGEST_NAME)
        build = refitting.with_level(
            pilot.build.model_copy(update={"name": name, "role": ""}), saved.campaign.level
        )
        await self._saves.choose(pilot.id, LANCER.name, name, build.model_dump_json())
        source = Source(name=name, digest=_digest(build), is_copy=True)
        await self._campaigns.change(saved.document.id, partial(_flying, pilot.id, build, source))
        return build


async def _if_changed(text: str, source: Source) -> Build | None:
    """A mech that is stored just as it was taken up is not read, since this is asked at every press."""
    if _digest_of_json(text) == source.digest:
        return None
    build = await asyncio.to_thread(Build.model_validate_json, text)
    return None if await asyncio.to_thread(_digest, build) == source.digest else build


def _flying(user_id: int, build: Build, source: Source | None, saved: Saved) -> Campaign:
    return party.fly(saved.campaign, user_id, refitting.made_legal(build), source)


def _source_of(build: Build) -> Source | None:
    return None if is_ready_made(build) else Source(name=build.name, digest=_digest(build))


def _digest(build: Build) -> str:
    return _digest_of_json(build.model_dump_json())


def _digest_of_json(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
