"""Where each person wants to hear that a game waits for them."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("preferences", sa.Column("notify", sa.Text))
