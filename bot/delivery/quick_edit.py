"""Answering a click by editing its message, without having the message sent back.

discord.py always asks Discord to return the edited message, and parses it. Nothing here reads it, and that
is a tenth of the work of an ordinary click. This makes the same request without asking.
"""

import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.delivery.payloads import Arguments

_UPDATE = discord.InteractionResponseType.message_update


async def edit_clicked_message(interaction: discord.Interaction, changes: Arguments) -> None:
    body = interaction_message_response_params(type=_UPDATE.value, **changes)
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    await async_context.get().request(
        Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token),
        session=interaction._session,
        proxy=interaction.client.http.proxy,
        proxy_auth=interaction.client.http.proxy_auth,
        payload=body.payload,
        multipart=body.multipart,
        files=body.files,
    )
    interaction.response._response_type = _UPDATE
