"""A member's encounters. One can be large, so it is read and laid out in a thread."""

import asyncio
from dataclasses import replace

from pydantic import ValidationError

from bot.commands.documents import Documents
from bot.commands.game_files import GameFiles
from bot.commands.game_saves import GameSaves
from bot.delivery.reply import Reply
from bot.screens.lancer.encounter import pages, words
from bot.screens.lancer.encounter.draft import Draft, Place
from bot.screens.lancer.encounter.picture import encounter_picture
from bot.screens.screen import Screen
from bot.screens.text import plain
from bot.store.documents import Document, DocumentKind
from bot.tables.table import Refusal
from engine.lancer.content.encounters import LONGEST_TITLE, MOST_BYTES, Encounter

ENCOUNTERS = DocumentKind("encounter", "encounter", most=50, most_bytes=MOST_BYTES)


async def read_draft(document: Document) -> Draft:
    return Draft(document, await asyncio.to_thread(Encounter.model_validate_json, document.content))


def refusal_of(error: ValidationError) -> Refusal:
    """A rule of the whole encounter names its own place. Any other is named by its field."""
    first = error.errors(include_input=False, include_url=False)[0]
    field = next((step for step in reversed(first["loc"]) if isinstance(step, str)), "")
    if first["type"] == "too_long":
        problem = f"{field}: the limit is {first.get('ctx', {})['max_length']}"
    elif first["type"] == "value_error":
        problem = first["msg"].removeprefix("Value error, ")
    else:
        problem = f"{field}: {first['msg'].replace('Input should', 'this should')}"
    return Refusal(f"I changed nothing. {plain(words.capitalised(problem))}.")


class Library:
    def __init__(self, documents: Documents, saves: GameSaves, files: GameFiles) -> None:
        self._saves = saves
        self._files = files
        self.documents = documents

    async def open(self, reply: Reply, document_id: str) -> Draft:
        return await read_draft(await self.documents.open(reply, document_id))

    async def find(self, reply: Reply, typed: str) -> Draft:
        return await read_draft(await self.documents.find(reply, typed))

    async def add(self, reply: Reply, encounter: Encounter) -> Draft:
        """It never replaces another: a title that is taken gains a number."""
        title = await self.documents.free_name(reply, encounter.title, LONGEST_TITLE)
        named, server = encounter.model_copy(update={"title": title}), self.documents.server_of(reply)
        made = await self.documents.store.create(
            server, reply.user_id, title, named.model_dump_json(), words.summary(named)
        )
        return Draft(made, named)

    async def save(self, reply: Reply, draft: Draft, encounter: Encounter) -> Draft:
        if encounter.title.casefold() != draft.encounter.title.casefold():
            encounter = encounter.changed(
                title=await self.documents.free_name(reply, encounter.title, LONGEST_TITLE)
            )
        stored = replace(
            draft.document,
            name=encounter.title,
            summary=words.summary(encounter),
            content=encounter.model_dump_json(),
        )
        return Draft(await self.documents.store.save(stored), encounter)

    async def listing(self, reply: Reply, start: int = 0) -> Screen:
        headings = await self.documents.headings(reply)
        return pages.listing(headings, reply.user_id, start if start < len(headings) else 0)

    async def screen(
        self, reply: Reply, draft: Draft, place: Place | None = None, notice: str = ""
    ) -> Screen:
        place = place or Place()
        page, picture = await asyncio.to_thread(pages.page_at, draft, place), None
        if page.scene and not await self._saves.wants_text_boards(reply.user_id):
            picture = await self._files.drawn(reply, await asyncio.to_thread(encounter_picture, page.scene))
        return pages.screen_of(draft, place, page, picture, notice)
