"""Options and content are stored once, by hash. Set-ups and snapshots go from format 1 to format 2."""

import hashlib
import json
import time
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_AT_ONCE = 100
_CONTENT_PATHS = {
    "vorpal": ("run", "deck"),
    "warp-lancer": ("run", "cards"),
    "ultra-warrior": ("field", "scenario"),
    "lancer": ("field", "content"),
}
"""Where a state holds its content, in a snapshot that does not have it at the top."""
_PARTS = {
    "lobby": ("quick_start", "master", "invited"),
    "timing": (
        "clock",
        "stand_ins",
        "awaited",
        "answered",
        "misses",
        "yet_to_play",
        "pause",
        "active_at",
        "downtime",
    ),
    "teaching": ("guided", "learned"),
    "bookkeeping": ("opened_by", "rules_version", "last_command", "past_masters", "restored_from"),
}


def upgrade() -> None:
    contents = op.create_table(
        "contents",
        sa.Column("hash", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("hash", name="pk_contents"),
    )
    links = op.create_table(
        "table_contents",
        sa.Column("table_id", sa.Integer, nullable=False),
        sa.Column("hash", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "hash", name="pk_table_contents"),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_table_contents_table_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["hash"], ["contents.hash"], name="fk_table_contents_hash"),
    )
    op.create_index("ix_table_contents_hash", "table_contents", ["hash"])
    op.drop_column("results", "options")
    _convert_tables(op.get_bind(), contents, links)


def _convert_tables(connection: sa.Connection, contents: sa.Table, links: sa.Table) -> None:
    tables = sa.table("tables", *map(sa.column, ("id", "game", "guild_id", "setup", "snapshot")))
    stored: set[str] = set()
    last = 0
    while rows := connection.execute(
        sa.select(tables).where(tables.c.id > last).order_by("id").limit(_AT_ONCE)
    ).all():
        last = rows[-1].id
        for row in rows:
            try:
                setup, snapshot, texts = _converted(row)
            except (ValueError, LookupError, TypeError, AttributeError):
                continue  # It could not be loaded before either, and is kept exactly as it is.
            for key in texts.keys() - stored:
                connection.execute(contents.insert(), {"hash": key, "text": texts[key]})
            stored |= texts.keys()
            connection.execute(links.insert(), [{"table_id": row.id, "hash": key} for key in texts])
            connection.execute(
                tables.update().where(tables.c.id == row.id).values(setup=setup, snapshot=snapshot)
            )


def _converted(row: sa.Row[Any]) -> tuple[str, str | None, dict[str, str]]:
    texts = {}

    def hashed(text: str) -> str:
        key = hashlib.sha256(text.encode()).hexdigest()
        texts[key] = text
        return key

    old = {"clock": "none"} | json.loads(row.setup)
    if old["format"] != 1:
        raise ValueError
    new = {part: {name: old[name] for name in names if name in old} for part, names in _PARTS.items()}
    new["timing"]["active_at"] = old.get("active_at") or time.time()
    new["bookkeeping"]["options_hash"] = hashed(_text(old["options"]))
    snapshot = None
    if row.snapshot is not None:
        snapshot, content = split_snapshot(row.game, row.snapshot)
        new["bookkeeping"]["content_hash"] = hashed(content)
    day = old.get("daily")
    rest = {
        "format": 2,
        "players": old["players"],
        "daily_run": day and {"guild_id": row.guild_id, "period": day["date"], "ends_at": day["ends_at"]},
        "unranked": old.get("unranked", ""),
        "closure": old["closure"],
    }
    return _text(rest | new), snapshot, texts


def split_snapshot(game: str, text: str) -> tuple[str, str]:
    """A snapshot of format 1 as one of format 2, and its content."""
    snapshot = json.loads(text)
    if snapshot["format"] != 1:
        raise ValueError
    content = snapshot.pop("content", None)
    if content is None:
        *path, name = _CONTENT_PATHS[game]
        for holder in filter(None, (snapshot["checkpoint"], snapshot)):
            part = holder["state"]
            for step in path:
                part = part[step]
            content, part[name] = part[name], None
    return _text(snapshot | {"format": 2}), _text(content)


def _text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
