"""The two edits that nearly every move makes, without discord.py's reading of the edited message.

discord.py has Discord send the message back, and builds all its parts. Nothing here looks at them, and that
is a tenth of the work of an ordinary click. These make the same requests, and leave the answers unread.
"""

import discord
from discord.http import Route, handle_message_parameters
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


async def edit_message(client: discord.Client, channel_id: int, message_id: int, changes: Arguments) -> None:
    with handle_message_parameters(**changes) as body:
        await client.http.edit_message(channel_id, message_id, params=body)
