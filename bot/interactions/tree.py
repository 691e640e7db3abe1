"""The tree of slash commands: errors that come before a handler, and keeping Discord's copy current."""

import hashlib
import json
import logging

import discord
from discord import app_commands

from bot import metrics
from bot.delivery import errors
from bot.interactions.gate import InteractionGate
from bot.store.application import COMMANDS_NOTE
from bot.store.database import Database
from bot.store.notes import read_notes, write_notes

log = logging.getLogger(__name__)

_OUTDATED = (
    "🚫 That command has changed since your Discord loaded it, so nothing was done. "
    "Restart Discord and try again. `/help` lists the commands."
)


class CommandTree(app_commands.CommandTree):
    def __init__(self, client: discord.Client, gate: InteractionGate) -> None:
        super().__init__(
            client,
            # Installed on a user alone, the bot could answer commands but never edit a board.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
        )
        self._gate = gate

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """A command meets the gate in `Responder.respond`. Autocomplete never gets that far."""
        is_autocomplete = interaction.type is discord.InteractionType.autocomplete
        return not is_autocomplete or await self._gate.admit_autocomplete(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """What goes wrong before a command of ours runs. discord.py's own handler would not answer."""
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            outcome, said = "refused", _OUTDATED
        elif isinstance(error, app_commands.TransformerError):
            outcome, said = (
                "refused",
                "🚫 I cannot use one of those options. Pick it from Discord's list again.",
            )
        else:
            log.error("A command failed", exc_info=error)
            outcome, said = "failed", "⚠️ Something went wrong on my side, so that was not done."
        metrics.INTERACTIONS.labels(outcome).inc()
        await self._gate.refuse(interaction, said)

    async def sync_if_changed(self, database: Database) -> None:
        """Discord rations updates. If it refuses one, running games still go on with the commands it has."""
        commands = [command.to_dict(self) for command in self.get_commands()]
        digest = hashlib.sha256(json.dumps(commands, sort_keys=True).encode()).hexdigest()
        note = f"{COMMANDS_NOTE}{self.client.application_id}"
        synced = (await read_notes(database, note)).get(note)
        try:
            registered = {command.name for command in await self.fetch_commands()}
            if synced != digest or registered != {command["name"] for command in commands}:
                await self.sync()
                await write_notes(database, {note: digest})
        except errors.FAILURES as error:
            if synced is None:
                raise
            log.warning("The commands will be updated at the next start: %s", errors.describe(error))
