"""Who has met whom, a season that outlasts a change of time zone, DM channels, and offers that expire."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "dm_channels",
        sa.Column("user_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("user_id", name="pk_dm_channels"),
    )
    op.execute("UPDATE tables SET due_at = updated_at WHERE status = 'offered'")
    op.add_column("guilds", sa.Column("secret", sa.Text))
    op.add_column("guilds", sa.Column("season", sa.Text))
    op.add_column("guilds", sa.Column("season_ends_at", sa.Double))
    op.create_table(
        "meetings",
        sa.Column("table_id", sa.Integer, nullable=False),
        sa.Column("token", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "token", name="pk_meetings"),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_meetings_table_id", ondelete="CASCADE"),
    )
    op.create_index("ix_meetings_token", "meetings", ["token"])
    # Ratings and dailies are counted by new rules. That takes the games, so the bot does it when it starts.
    op.execute("UPDATE guilds SET backlog = true WHERE games > 0")
