"""Answering one interaction, whatever has been said to it so far."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import discord

from bot import metrics
from bot.delivery import errors, payloads
from bot.delivery.quick_edit import edit_clicked_message
from bot.delivery.uploads import Uploads
from bot.screens.refs import Ref
from bot.screens.screen import Button, Form, Screen
from engine.core.frozen import replace

PATIENCE = 1.0
"""The age at which an unanswered interaction is deferred. That leaves two seconds for an upload."""
_LEAST_PATIENCE = 0.25
"""An interaction that arrived late still gets a chance of a quick answer, which a form needs."""
_SENT_BY_DM = "Discord does not let me upload files here, so I have sent it to you by DM."
_NOT_SENT = (
    "⚠️ Discord does not let me upload files here, and your DMs are closed to me. "
    "Allow DMs from this server, and ask again."
)


class Reply:
    def __init__(
        self, interaction: discord.Interaction, uploads: Uploads, age: float, on_answer: Callable[[], None]
    ) -> None:
        """`on_answer` is called once, when the answer begins or the interaction is given up."""
        self._on_answer: Callable[[], None] | None = on_answer
        self.interaction = interaction
        self._uploads = uploads
        self._deferral: asyncio.Task[None] | None = None
        self._answered = interaction.response.is_done()
        self._placeholder = self._answered and interaction.message is None
        self._pick_is_held = interaction.message is not None and "values" in (interaction.data or {})
        """A menu stays on its pick, which cannot be picked again, until its message is edited."""
        self._made_at: float | None = time.monotonic() - age
        patience = max(_LEAST_PATIENCE, PATIENCE - age)
        self._timer = asyncio.get_running_loop().call_later(patience, self._start_deferring)
        if interaction.guild_id is not None:
            uploads.note_permission(self.channel_id, may_attach=interaction.app_permissions.attach_files)

    @property
    def user_id(self) -> int:
        return self.interaction.user.id

    @property
    def guild_id(self) -> int | None:
        return self.interaction.guild_id

    @property
    def is_in_dm(self) -> bool:
        return self.interaction.guild_id is None

    @property
    def is_private_message(self) -> bool:
        """Whether the clicked message is seen by the clicker alone."""
        message = self.interaction.message
        return message is not None and (message.flags.ephemeral or self.interaction.guild_id is None)

    @property
    def is_on_a_dm(self) -> bool:
        """Whether the clicked message is a DM that stays, as against an ephemeral one."""
        message = self.interaction.message
        return message is not None and self.guild_id is None and not message.flags.ephemeral

    @property
    def is_on_a_question(self) -> bool:
        """Whether the clicked message is a private line of text. Boards and sheets have an embed."""
        message = self.interaction.message
        return message is not None and message.flags.ephemeral and not message.embeds

    @property
    def channel_id(self) -> int:
        return self.interaction.channel_id or 0

    def stop_waiting(self) -> None:
        self._timer.cancel()
        if on_answer := self._on_answer:
            self._on_answer = None
            on_answer()

    async def privately(self, screen: Screen) -> int:
        """Send an ephemeral message, and return its id."""
        try:
            return await self._uploads.send(self.channel_id, screen, partial(self._send, ephemeral=True))
        except discord.HTTPException as error:
            if not (screen.download and error.code in errors.NO_UPLOADS):
                raise
        return await self._send_file_by_dm(screen)

    async def publicly(self, screen: Screen) -> int:
        return await self._uploads.send(self.channel_id, screen, partial(self._send, ephemeral=False))

    async def update(self, screen: Screen) -> None:
        """Replace the clicked message."""
        await self._uploads.send(
            self.channel_id, screen, lambda shown: self._edit(payloads.for_editing(shown))
        )

    async def dismiss(self) -> None:
        """Take down the clicked message. It is emptied first, as the answer to the click."""
        await self.update(Screen("Hidden."))
        await self.interaction.delete_original_response()

    async def ask(self, form: Form, ref: Ref) -> None:
        """A form can only be a first answer. Where that is spent or needed, a button leads to the form."""
        if not self._pick_is_held and await self._is_first_answer():
            with self._first_answer():
                await self.interaction.response.send_modal(payloads.modal(form, ref))
        else:
            button = Button("Type it…", clicked_refs(self.interaction)[0], discord.ButtonStyle.primary)
            await self.privately(Screen(payloads.form_heading(form), rows=[[button]]))

    async def promise(self) -> None:
        """Show at once that a private answer is on its way."""
        await self._release_pick()
        if await self._is_first_answer():
            with self._first_answer():
                await self.interaction.response.defer(ephemeral=True, thinking=True)
            self._placeholder = True

    async def _send(self, screen: Screen, *, ephemeral: bool) -> int:
        interaction = self.interaction
        await self._release_pick()
        if await self._is_first_answer():
            message_id = None
            with self._first_answer():
                arguments = payloads.for_sending(screen)
                message_id = (
                    await interaction.response.send_message(**arguments, ephemeral=ephemeral)
                ).message_id
            return message_id or (await interaction.original_response()).id
        if self._placeholder:  # It is ephemeral for good, so a public answer has to follow it.
            filled = await interaction.edit_original_response(
                **payloads.for_editing(screen if ephemeral else Screen("Done."))
            )
            self._placeholder = False
            if ephemeral:
                return filled.id
        sent = await interaction.followup.send(**payloads.for_sending(screen), ephemeral=ephemeral, wait=True)
        return sent.id

    async def _send_file_by_dm(self, screen: Screen) -> int:
        try:
            await self.interaction.user.send(**payloads.for_sending(screen))
        except discord.HTTPException as error:
            if error.code not in errors.DMS_CLOSED | errors.NO_UPLOADS:
                raise
            return await self.privately(replace(screen, content=_NOT_SENT, download=None))
        return await self.privately(Screen(_SENT_BY_DM))

    async def _edit(self, changes: payloads.Arguments) -> None:
        if await self._is_first_answer():
            with self._first_answer():
                await edit_clicked_message(self.interaction, changes)
        else:
            await self.interaction.edit_original_response(**changes)
        self._pick_is_held = False

    async def _release_pick(self) -> None:
        if self._pick_is_held and self.interaction.message:
            await self._edit(payloads.for_releasing_menus(self.interaction.message))

    async def _is_first_answer(self) -> bool:
        self.stop_waiting()
        if self._made_at is not None:
            metrics.ANSWER_SECONDS.observe(time.monotonic() - self._made_at)
            self._made_at = None
        if self._deferral:
            await self._deferral
        return not self._answered

    def _start_deferring(self) -> None:
        if not self._answered:
            self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        with suppress(*errors.FAILURES):
            with self._first_answer():
                await defer(self.interaction)
            self._placeholder = self.interaction.message is None

    @contextmanager
    def _first_answer(self) -> Iterator[None]:
        """discord.py may repeat a first answer that had succeeded, and is then told that it was given."""
        try:
            yield
        except discord.HTTPException as error:
            if error.code != errors.ALREADY_ANSWERED:
                raise
        self._answered = True


async def defer(interaction: discord.Interaction) -> None:
    """A command gets a private placeholder, and a click keeps its message as it is."""
    await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)


def clicked_refs(interaction: discord.Interaction) -> list[Ref]:
    """There are several only when several options were picked from one menu."""
    data: payloads.Arguments = dict(interaction.data or {})
    return [ref for text in data.get("values") or [data.get("custom_id", "")] if (ref := Ref.parse(text))]
