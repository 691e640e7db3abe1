"""Tables, their logs and messages, and results."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _create_child(name: str, key: sa.Column[int] | sa.Column[str], *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        name,
        sa.Column("table_id", sa.Integer, nullable=False),
        key,
        *columns,
        sa.PrimaryKeyConstraint("table_id", key.name, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name=f"fk_{name}_table_id", ondelete="CASCADE"),
    )


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("guild_id", sa.BigInteger),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("claim", sa.Text),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double),
        *_texts("game", "status", "setup"),
        sa.Column("snapshot", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_tables"),
        sa.UniqueConstraint("claim", name="uq_tables_claim"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_tables_channel_id", "tables", ["channel_id"])
    op.create_index("ix_tables_due_at", "tables", ["due_at"])
    _create_child("seats", sa.Column("user_id", sa.BigInteger, nullable=False))
    op.create_index("ix_seats_user_id", "seats", ["user_id"])
    _create_child("moves", sa.Column("number", sa.Integer, nullable=False), *_texts("entry"))
    _create_child(
        "posts",
        *_texts("slot"),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger, nullable=False),
        *_texts("page", "digest"),
    )
    _create_child(
        "results",
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("guild_id", sa.BigInteger),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("computer", sa.Text),
        sa.Column("side", sa.Integer, nullable=False),
        sa.Column("ended_at", sa.Double, nullable=False),
        *_texts("game", "options", "opposition", "verdict", "ending", "scores"),
    )
    op.create_index("ix_results_guild_id", "results", ["guild_id", "game", "user_id"])
    op.create_table(
        "members",
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        *_texts("name"),
        sa.PrimaryKeyConstraint("guild_id", "user_id", name="pk_members"),
    )
    op.create_table(
        "closed_dms",
        sa.Column("user_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("until", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("user_id", name="pk_closed_dms"),
    )
    op.create_table("notes", *_texts("name", "value"), sa.PrimaryKeyConstraint("name", name="pk_notes"))
