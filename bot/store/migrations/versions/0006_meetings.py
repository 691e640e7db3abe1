"""Who has met whom, a season that outlasts a change of time zone, and a key for each table's buttons."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("tables", sa.Column("key", sa.BigInteger))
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
