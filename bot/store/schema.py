"""The current schema. Every change to it needs a migration. Times are seconds since the Unix epoch."""

from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _table_id() -> Column[int]:
    return Column("table_id", Integer, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


tables = Table(
    "tables",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("game", Text, nullable=False),
    Column("guild_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False, index=True),
    # What a live table holds that no other may, such as its channel. Null once it is over.
    Column("claim", Text, unique=True),
    Column("status", Text, nullable=False),
    Column("setup", Text, nullable=False),
    Column("snapshot", Text),
    Column("updated_at", Double, nullable=False),
    # When messages are next owed. Set in the transaction that makes them so.
    Column("due_at", Double, index=True),
    sqlite_autoincrement=True,  # Old buttons carry ids, so an id is never used again.
)

seats = Table("seats", metadata, _table_id(), Column("user_id", BigInteger, primary_key=True, index=True))

moves = Table(
    "moves",
    metadata,
    _table_id(),
    Column("number", Integer, primary_key=True),
    Column("entry", Text, nullable=False),
)

posts = Table(
    "posts",
    metadata,
    _table_id(),
    Column("slot", Text, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger, nullable=False),
    Column("page", Text, nullable=False),
    Column("digest", Text, nullable=False),
)

results = Table(
    "results",
    metadata,
    _table_id(),
    Column("seat", Integer, primary_key=True),
    Column("guild_id", BigInteger),
    Column("game", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("user_id", BigInteger),
    Column("computer", Text),
    Column("side", Integer, nullable=False),
    Column("opposition", Text, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("ending", Text, nullable=False),
    Column("scores", Text, nullable=False),
    Column("ended_at", Double, nullable=False),
    Index(None, "guild_id", "game", "user_id"),
)

members = Table(
    "members",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
)

belongings = Table(
    "belongings",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("content", Text, nullable=False),
    # The one with the highest goes into the player's next game.
    Column("choice", Integer, nullable=False),
)

packs = Table(
    "packs",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    # The name, without its letter case.
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("filename", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("digest", Text, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

closed_dms = Table(
    "closed_dms",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("until", Double, nullable=False),
)

notes = Table(
    "notes", metadata, Column("name", Text, primary_key=True), Column("value", Text, nullable=False)
)
