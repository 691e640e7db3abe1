"""Texts that many tables share, stored once by hash and deleted when no table refers to them."""

from collections.abc import Collection, Mapping
from contextlib import suppress

from sqlalchemy import delete, exists, insert, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.schema import contents, table_contents


async def of_table(connection: AsyncConnection, table_id: int) -> set[str]:
    return set(
        await connection.scalars(select(table_contents.c.hash).where(table_contents.c.table_id == table_id))
    )


async def refer(
    database: Database, connection: AsyncConnection, table_id: int, texts: Mapping[str, str]
) -> None:
    """From now on the table refers to these texts, by hash, and to no others."""
    before = await of_table(connection, table_id)
    if added := sorted(texts.keys() - before):
        # The lock keeps another process from deleting one as unused before this transaction ends.
        stored = select(contents.c.hash).where(contents.c.hash.in_(added))
        known = set(await connection.scalars(stored.with_for_update(read=True, key_share=True)))
        if new := [{"hash": key, "text": texts[key]} for key in added if key not in known]:
            await connection.execute(database.insert_if_new(contents), new)
        await connection.execute(
            insert(table_contents), [{"table_id": table_id, "hash": key} for key in added]
        )
    if dropped := before - texts.keys():
        await connection.execute(
            delete(table_contents).where(
                table_contents.c.table_id == table_id, table_contents.c.hash.in_(dropped)
            )
        )
        await delete_unused(connection, dropped)


async def delete_unused(connection: AsyncConnection, among: Collection[str] | None = None) -> None:
    unused = select(contents.c.hash).where(~exists().where(table_contents.c.hash == contents.c.hash))
    if among is not None:
        unused = unused.where(contents.c.hash.in_(among))
    for key in (await connection.scalars(unused.with_for_update(skip_locked=True))).all():
        with suppress(IntegrityError):  # Another process has just begun to use it.
            async with connection.begin_nested():
                await connection.execute(delete(contents).where(contents.c.hash == key))
