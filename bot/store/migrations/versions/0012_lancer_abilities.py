"""LANCER's gear has abilities, and its builds name their parts by id. Fights, lobbies and hangars follow.

No table changes. Logs and packs stay as they are: events only gained fields, and a pack is kept as its file.
"""

import hashlib
import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.store.migrations.lancer_abilities import Json
from bot.store.migrations.lancer_abilities.builds import new_build
from bot.store.migrations.lancer_abilities.contents import with_new_items
from bot.store.migrations.lancer_abilities.fights import new_fight

revision = "0012"
down_revision = "0011"

log = logging.getLogger("bot.store.migrations")

_GAME = "lancer"
_tables = sa.table("tables", *map(sa.column, ("id", "game", "setup", "snapshot")))
_contents = sa.table("contents", *map(sa.column, ("hash", "text")))
_links = sa.table("table_contents", *map(sa.column, ("table_id", "hash")))
_saves = sa.table(
    "belongings", sa.column("user_id", sa.BigInteger), *map(sa.column, ("game", "name", "content"))
)


def upgrade() -> None:
    connection = op.get_bind()
    for table_id in connection.scalars(sa.select(_tables.c.id).where(_tables.c.game == _GAME)).all():
        _upgrade_table(connection, table_id)
    connection.execute(_contents.delete().where(~sa.exists().where(_links.c.hash == _contents.c.hash)))
    for user_id, name in connection.execute(
        sa.select(_saves.c.user_id, _saves.c.name).where(_saves.c.game == _GAME)
    ).all():
        this = (_saves.c.user_id == user_id) & (_saves.c.game == _GAME) & (_saves.c.name == name)
        old = connection.execute(sa.select(_saves.c.content).where(this)).scalar_one()
        connection.execute(_saves.update().where(this).values(content=_new_build_text(old)))


def _upgrade_table(connection: sa.Connection, table_id: int) -> None:
    this, its_links = _tables.c.id == table_id, _links.c.table_id == table_id
    row = connection.execute(sa.select(_tables).where(this)).one()
    linked = sa.select(_contents).where(_contents.c.hash.in_(sa.select(_links.c.hash).where(its_links)))
    old_texts = {each.hash: each.text for each in connection.execute(linked)}
    converted = None
    with _or_left_as_it_is(f"Table {table_id}"):
        converted = _converted(row, old_texts)
    if converted is None:
        return
    setup, snapshot, texts = converted
    known = set(connection.scalars(sa.select(_contents.c.hash).where(_contents.c.hash.in_(texts))))
    for key in texts.keys() - known:
        connection.execute(_contents.insert().values(hash=key, text=texts[key]))
    connection.execute(_links.delete().where(its_links))
    connection.execute(_links.insert(), [{"table_id": table_id, "hash": key} for key in texts])
    connection.execute(_tables.update().where(this).values(setup=setup, snapshot=snapshot))


def _converted(row: sa.Row[Any], old_texts: dict[str, str]) -> tuple[str, str | None, dict[str, str]]:
    texts = {}

    def hashed(value: Json) -> str:
        text = _text(value)
        key = hashlib.sha256(text.encode()).hexdigest()
        texts[key] = text
        return key

    setup, snapshot = json.loads(row.setup), None
    hashes = setup["bookkeeping"]
    options = json.loads(old_texts[hashes["options_hash"]])
    hashes["options_hash"] = hashed(_new_options(options, has_started=row.snapshot is not None))
    if row.snapshot is not None:
        fight, content = new_fight(json.loads(row.snapshot), json.loads(old_texts[hashes["content_hash"]]))
        snapshot, hashes["content_hash"] = _text(fight), hashed(content)
    for player in (*setup["players"], setup["lobby"].get("master")):
        if player and player.get("brings"):
            player["brings"] = _new_build_text(player["brings"])
    return _text(setup), snapshot, texts


def _new_options(old: Json, *, has_started: bool) -> Json:
    builds = [build and new_build(build) for build in old.get("builds", ())]
    new = old | {"builds": builds}
    if has_started and any(build and build.get("imported") for build in builds):
        new["raise_imports"] = True  # They always were, and a rematch is the same game again.
    if forces := old.get("forces"):
        new["forces"] = forces | {"tiers": [with_new_items(tier) for tier in forces["tiers"]]}
    return new


def _new_build_text(old: str) -> str:
    with _or_left_as_it_is("A mech"):
        return _text(new_build(json.loads(old)))
    return old


@contextmanager
def _or_left_as_it_is(what: str) -> Iterator[None]:
    """One damaged row must not stop the bot for everyone. The error's own text may quote a secret."""
    try:
        yield
    except Exception as error:
        log.warning("%s could not be upgraded (%s), and is kept as it was", what, type(error).__name__)


def _text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
