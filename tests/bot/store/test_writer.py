import asyncio

import pytest
from sqlalchemy import event, select
from sqlalchemy.exc import IntegrityError

from bot.store import schema
from bot.store.database import Database
from bot.store.posts import Post, PostStore
from bot.store.shards import Shards
from bot.store.tables import HANDED_OVER, Commit, TableRow, TableStore, VersionConflict
from bot.store.writer import Writer


def row(table_id, version, guild_id=None, due_at=1.0):
    return TableRow(table_id, version, "game", guild_id, 1, None, "playing", "{}", f"v{version}", 1.0, due_at)


def move(table_id, version=1, number=0):
    return Commit(row(table_id, version), log={number: "{}"}, is_routine=True)


@pytest.fixture
async def store(database_url):
    database = Database(database_url)
    await database.migrate()
    store = TableStore(database, Writer(database))
    for _ in range(5):
        await store.commit(Commit(row(0, 0)))
    yield store
    await database.close()


async def test_moves_that_arrive_together_share_one_commit(store):
    commits = []
    event.listen(store._database._writer.sync_engine, "commit", commits.append)
    await asyncio.gather(*(store.commit(move(table_id)) for table_id in range(1, 6)))
    assert len(commits) == 1
    assert [(await store.get(table_id)).version for table_id in range(1, 6)] == [2] * 5


async def test_one_move_that_fails_takes_no_other_with_it_and_leaves_no_trace(store):
    await store.commit(move(3))
    moves = [move(1), move(1, number=1), move(2, version=7), move(3, version=2), move(4), move(99)]
    outcomes = await asyncio.gather(*map(store.commit, moves), return_exceptions=True)
    assert list(map(type, outcomes)) == [
        int,
        VersionConflict,
        VersionConflict,
        IntegrityError,
        int,
        VersionConflict,
    ]
    assert [(await store.get(table_id)).version for table_id in range(1, 5)] == [2, 1, 2, 2]
    assert [len(await store.log(table_id)) for table_id in range(1, 5)] == [1, 0, 1, 1]


async def test_clearing_an_old_versions_mark_never_clears_that_of_a_move_in_the_same_commit(store):
    post = Post(1, "board", 1, 1, "", "digest")
    await asyncio.gather(
        store.commit(move(1)),
        store.set_due(1, 1, None),
        PostStore(store._database, store._writer).put(post),
        store.set_due(2, 1, None),
        store.commit(move(2)),
    )
    assert [(await store.get(table_id)).due_at for table_id in (1, 2)] == [1.0, 1.0]
    assert len(await store._database.rows(select(schema.posts))) == 1


async def test_a_table_that_is_handed_over_is_taken_once_by_its_own_shard_and_stays_due(store):
    table_id = await store.commit(Commit(row(0, 0, guild_id=2**63 - 1, due_at=HANDED_OVER)))
    zero, one = Shards(2, (0,)), Shards(2, (1,))
    assert [await store.take_over(shards, 9.0) for shards in (zero, one, one)] == [[], [table_id], []]
    assert (await store.due(one), list(await store.due(zero))) == ({table_id: 9.0}, [1, 2, 3, 4, 5])


async def test_a_note_that_was_put_off_never_undoes_a_later_write(store):
    posts, post = PostStore(store._database, store._writer), Post(1, "board", 1, 1, "", "first")
    await posts.put(post)
    posts.note_digest(post._replace(digest="put off"))
    store.set_due_later(1, 1, None)
    posts.forget(1)
    assert (await posts.of(1))["board"].digest == "put off"
    await store.commit(move(1))
    await posts.put(post._replace(digest="latest"))
    await store._writer.flush()
    posts.forget(1)
    assert ((await posts.of(1))["board"].digest, (await store.get(1)).due_at) == ("latest", 1.0)
