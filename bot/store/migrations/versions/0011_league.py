"""League points, achievements and the league channel."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    _standings()
    op.create_table(
        "achievements",
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("table_id", sa.Integer, nullable=False),
        sa.Column("public_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "game", "key", "table_id", name="pk_achievements"),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_achievements_table_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_achievements_table_id", "achievements", ["table_id"])
    _league_channel()
    # Points and achievements take the games' rules, so the bot works them out when it starts.
    op.execute("UPDATE guilds SET backlog = true WHERE guild_id IN (SELECT guild_id FROM results)")


def _standings() -> None:
    for name in ("strength", "rivals"):
        op.add_column("standings", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    op.drop_index("ix_standings_user_id", "standings")
    op.create_index("ix_standings_user_id", "standings", ["user_id", "guild_id", "period"])
    op.create_index(
        "ix_standings_guild_id",
        "standings",
        ["guild_id", "period", "game", "ladder", "scores_overall", "merit", "tiebreak", "user_id"],
    )
    op.create_table(
        "board_sizes",
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("ladder", sa.Text, nullable=False),
        sa.Column("period", sa.Text, nullable=False),
        sa.Column("members", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "game", "ladder", "period", name="pk_board_sizes"),
    )
    op.create_table(
        "checkpoints",
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("ladder", sa.Text, nullable=False),
        sa.Column("period", sa.Text, nullable=False),
        sa.Column("scores_overall", sa.Boolean, nullable=False),
        sa.Column("merit", sa.BigInteger, nullable=False),
        sa.Column("tiebreak", sa.BigInteger, nullable=False),
        sa.Column("members", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint(
            "guild_id",
            "game",
            "ladder",
            "period",
            "scores_overall",
            "merit",
            "tiebreak",
            name="pk_checkpoints",
        ),
    )


def _league_channel() -> None:
    op.execute("ALTER TABLE guilds RENAME COLUMN winners_channel_id TO league_channel_id")
    op.add_column("guilds", sa.Column("posts_all", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("guilds", sa.Column("champion_role_id", sa.BigInteger))
    op.create_table(
        "league_posts",
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("slot", sa.Text, nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("posted_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "slot", name="pk_league_posts"),
    )
    op.create_table(
        "headlines",
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("ladder", sa.Text, nullable=False),
        sa.Column("period", sa.Text, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("merit", sa.BigInteger, nullable=False),
        sa.Column("tally", sa.Text, nullable=False),
        sa.Column("owed_since", sa.Double),
        sa.PrimaryKeyConstraint("guild_id", "game", "ladder", name="pk_headlines"),
    )
    op.create_table(
        "role_holders",
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("role_id", sa.BigInteger, nullable=False),
        sa.Column("confirmed", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id", "role_id", name="pk_role_holders"),
    )
