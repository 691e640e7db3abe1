"""Alembic's migrations, one file for each version of the schema."""

from functools import cache
from pathlib import Path

from sqlalchemy import Connection, inspect, text

NEWER = "the database was made by a newer Gamewarden; upgrade this one"
POSTGRES_LOCK = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'gamewrdn')})"
"""Whoever makes or changes the schema holds it."""
_HERE = Path(__file__).parent


def upgrade(connection: Connection, revision: str = "head") -> None:
    if revision_of(connection) == known_revisions()[0]:
        return
    from alembic import command  # Here, because Alembic takes 10 MB that most starts have no use for.
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_HERE).replace("%", "%%"))
    command.upgrade(config, revision)


@cache
def known_revisions() -> list[str]:
    """Newest first. A file's name starts with its revision."""
    return sorted((path.name[:4] for path in _HERE.glob("versions/[0-9]*.py")), reverse=True)


def revision_of(connection: Connection) -> str | None:
    """None if the bot has never used this database."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision
