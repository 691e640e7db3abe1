"""Whether the database belongs to the token's application. The bot refuses to start on another's."""

from sqlalchemy import Connection, inspect, select

from bot.cli.checkup.findings import Finding, problem
from bot.settings import Settings
from bot.store.application import owners_in
from bot.store.database import DatabaseUnusable
from bot.store.offline import explained, open_file, open_server
from bot.store.schema import notes
from bot.store.urls import sqlite_file


async def check_owner(settings: Settings, application_id: int) -> list[Finding]:
    try:
        owners = await _read_owners(settings.database_url)
    except DatabaseUnusable:  # It is new, or the check of the database says what is wrong.
        return []
    if not owners or application_id in owners or application_id == settings.application_id:
        return []
    return [
        problem(
            f"It belongs to application {owners[0]}, and DISCORD_TOKEN is for application {application_id}.",
            "Use that application's token, or another database. To move this one on purpose, set "
            f"GAMEWARDEN_APPLICATION_ID={application_id} for one start.",
        )
    ]


async def _read_owners(url: str) -> list[int]:
    with explained("cannot read the database"):
        if path := sqlite_file(url):
            with open_file(path) as file:
                return _owners(file)
        async with open_server(url) as server:
            return await server.run_sync(_owners)


def _owners(connection: Connection) -> list[int]:
    if not inspect(connection).has_table(notes.name):
        return []
    return owners_in({row.name: row.value for row in connection.execute(select(notes))})
