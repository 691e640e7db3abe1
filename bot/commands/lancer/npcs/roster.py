"""The NPCs that a member may use in a server. A large one is put together in a thread."""

import asyncio
from dataclasses import replace
from typing import NamedTuple

from pydantic import BaseModel

from bot.commands.documents import Documents, numbered
from bot.delivery.reply import Reply
from bot.screens.lancer.npcs.card import Kept, summary_of
from bot.store.documents import Document, DocumentKind, DocumentRefused
from engine.lancer.compcon.npc_exports import MOST_NPCS, Export, ExportedEncounter
from engine.lancer.content.encounters import Encounter
from engine.lancer.content.npcs import LONGEST_NAME, Npc

NPCS = DocumentKind(key="npc", noun="NPC", most=MOST_NPCS, most_bytes=300_000)


class Brought(NamedTuple):
    added: list[Kept]
    updated: list[Kept]
    refused: list[tuple[str, str]]
    """Each one's name, and why."""


class Roster:
    def __init__(self, documents: Documents) -> None:
        self.documents = documents

    async def open(self, reply: Reply, document_id: str) -> Kept:
        return await _read(await self.documents.open(reply, document_id))

    async def find(self, reply: Reply, typed: str) -> Kept:
        return await _read(await self.documents.find(reply, typed))

    async def add(self, reply: Reply, npc: Npc) -> Kept:
        title, summary, content = await asyncio.to_thread(_written, npc)
        name = await self.documents.free_name(reply, title, LONGEST_NAME)
        server = self.documents.server_of(reply)
        return Kept(await self.documents.store.create(server, reply.user_id, name, content, summary), npc)

    async def save(self, reply: Reply, document: Document, npc: Npc) -> Kept:
        """One that has no name of its own is listed by what it now is."""
        title, summary, content = await asyncio.to_thread(_written, npc)
        others = [each for each in await self.documents.headings(reply) if each.id != document.id]
        changed = replace(
            document, name=numbered(title, others, LONGEST_NAME), summary=summary, content=content
        )
        return Kept(await self.documents.store.save(changed), npc)

    async def bring(self, reply: Reply, export: Export) -> Brought:
        """An earlier import of the member's own is brought up to date. No other NPC is ever replaced."""
        earlier, brought = await self._by_origin(reply), Brought([], [], [])
        for npc in export.npcs:
            old = earlier.pop(npc.origin, None)
            try:
                if old and old.owner == reply.user_id:
                    brought.updated.append(await self.save(reply, old, npc))
                else:
                    brought.added.append(await self.add(reply, npc))
            except DocumentRefused as refusal:
                brought.refused.append((npc.at(1).name, str(refusal)))
        return brought

    async def lacking(self, reply: Reply, encounter: Encounter) -> list[Npc]:
        """The encounter's NPCs from packs and exports, each once, that the roster has no twin of."""
        wanted = await asyncio.to_thread(_brought_into, encounter)
        for heading in await self.documents.headings(reply) if wanted else ():
            if document := await self.documents.store.get(heading.id):
                wanted.pop(await asyncio.to_thread(_likeness, (await _read(document)).npc), None)
        return list(wanted.values())

    async def completed(self, reply: Reply, encounter: ExportedEncounter) -> ExportedEncounter:
        """With the roster's NPCs for those that the file gives only by id, as far as it has them."""
        if all(place.npc for place in encounter.places):
            return encounter
        known = await self._by_origin(reply)
        wanted = known.keys() & {place.origin for place in encounter.places if place.npc is None}
        found = {origin: (await _read(known[origin])).npc for origin in wanted}
        places = (replace(place, npc=place.npc or found.get(place.origin)) for place in encounter.places)
        return encounter._replace(places=tuple(places))

    async def _by_origin(self, reply: Reply) -> dict[str, Document]:
        """The member's own come before those that are shared with them."""
        found = {}
        for heading in sorted(
            await self.documents.headings(reply), key=lambda each: each.owner == reply.user_id
        ):
            document = await self.documents.store.get(heading.id)
            if document and (origin := _Origin.model_validate_json(document.content).origin):
                found[origin] = document
        return found


class _Origin(BaseModel):
    """All that has to be read of a stored NPC to know where it came from."""

    origin: str = ""


def _brought_into(encounter: Encounter) -> dict[str, Npc]:
    npcs = (
        Npc.model_construct(**{name: getattr(entry, name) for name in Npc.model_fields})
        for entry in encounter.borrowed
    )
    return {_likeness(npc): npc for npc in npcs}


def _likeness(npc: Npc) -> str:
    """An encounter keeps neither where an NPC came from nor the features that it did not choose."""
    return npc.trimmed().model_copy(update={"origin": ""}).model_dump_json()


async def _read(document: Document) -> Kept:
    return Kept(document, await asyncio.to_thread(Npc.model_validate_json, document.content))


def _written(npc: Npc) -> tuple[str, str, str]:
    return npc.at(1).name[:LONGEST_NAME], summary_of(npc), npc.model_dump_json()
