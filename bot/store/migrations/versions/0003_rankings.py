"""Standings, servers' settings and the daily challenge."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("tables", sa.Column("report", sa.Text))
    op.create_index("ix_tables_guild_id", "tables", ["guild_id"])
    for column in (
        sa.Column("ladder", sa.Text),
        sa.Column("grade", sa.Text, nullable=False, server_default=""),
        sa.Column("feat", sa.Text, nullable=False, server_default=""),
        sa.Column("conceded", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("voided", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("period", sa.Text),
        sa.Column("serial", sa.Integer),
        sa.Column("rating", sa.Integer),
    ):
        op.add_column("results", column)
    op.create_index("ix_results_user_id", "results", ["user_id", "guild_id", "ended_at"])
    op.create_table(
        "standings",
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("period", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("ladder", sa.Text, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("merit", sa.BigInteger, nullable=False),
        sa.Column("tiebreak", sa.BigInteger, nullable=False),
        sa.Column("scores_overall", sa.Boolean, nullable=False),
        sa.Column("tally", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "period", "game", "ladder", "user_id", name="pk_standings"),
    )
    op.create_index("ix_standings_user_id", "standings", ["user_id"])
    op.create_table(
        "guilds",
        sa.Column("guild_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("zone", sa.Text, nullable=False, server_default="UTC"),
        sa.Column("clock", sa.Text),
        sa.Column("channels", sa.JSON),
        sa.Column("options", sa.JSON),
        sa.Column("winners_channel_id", sa.BigInteger),
        sa.Column("season_to_announce", sa.Text),
        sa.Column("removed_at", sa.Double),
        sa.Column("games", sa.Integer, nullable=False, server_default="0"),
        sa.Column("backlog", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.PrimaryKeyConstraint("guild_id", name="pk_guilds"),
    )
    op.create_table(
        "days",
        sa.Column("guild_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("date", sa.Text, nullable=False),
        sa.Column("ends_at", sa.Double, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name="pk_days"),
    )
    op.create_table(
        "attempts",
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("token", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "token", name="pk_attempts"),
    )
    # Placing the stored results on boards takes the games' rules, so the bot does it when it starts.
    op.execute(
        "INSERT INTO guilds (guild_id, backlog) "
        "SELECT DISTINCT guild_id, true FROM tables WHERE guild_id IS NOT NULL"
    )
