"""Every query on both databases. SimCord's tests reach most of them too, but on SQLite alone."""

import asyncio
from dataclasses import replace

import pytest
from sqlalchemy import select

from bot.store import days, guilds, personal, schema, standings
from bot.store.notes import read_notes, write_notes
from bot.store.packs import PackRow, PackStore, TooManyPacks
from bot.store.player_saves import PlayerSaveStore
from bot.store.posts import Post, PostStore
from bot.store.results import ResultStore
from bot.store.shards import Shards, shard_of
from bot.store.standings import Board, StandingRow, StandingStore
from bot.store.tables import HANDED_OVER, PRIVATE, ClaimTaken, Commit, TableRow, TableStore, VersionConflict
from bot.store.writer import Writer
from tests.support.league import score
from tests.support.parts import Parts
from tests.support.stored import RULES

GUILD, OTHER_GUILD, CHANNEL, ANN, BOB = (2**63 - n for n in range(1, 6))
NOW = 1767225600.123456
ROW = TableRow(0, 0, "vorpal", GUILD, CHANNEL, None, "playing", "{}", "{}", NOW, None)
SOUP = PackRow("Soup", "vorpal", "soup.csv", "3 cards", "digest")


@pytest.fixture
def store(database):
    return TableStore(database, Writer(database))


@pytest.fixture
def duel(database):
    parts = Parts(database, RULES, lambda: NOW)

    def count(winner, loser, guild=GUILD):
        seats, names = [(winner, 0, "win"), (loser, 1, "loss")], {ANN: "Ann", BOB: "Bob"}
        return score(parts, guild, "ultra-warrior", "rated", seats, names)

    return count


async def add(store, *people, **fields):
    return await store.commit(Commit(replace(ROW, **fields), dict.fromkeys(people, "Name")))


def spending(token):
    return lambda connection, _: days.spend_attempt(connection, GUILD, token)


def ids(rows):
    return [row.id for row in rows]


async def test_a_table_comes_back_as_it_was_stored_and_a_stale_write_is_refused(store):
    table_id = await add(store, claim="c", setup='"🎲"')
    row = await store.get(table_id)
    assert row == await store.holding("c") == replace(ROW, id=table_id, version=1, claim="c", setup='"🎲"')
    await store.commit(Commit(row, log={0: "a", 1: "b", 2: "c"}))
    with pytest.raises(VersionConflict):
        await store.commit(Commit(row, log={3: "d"}))
    with pytest.raises(ClaimTaken):
        await add(store, claim="c")
    await store.commit(Commit(await store.get(table_id), log={1: "again"}, cut_log_to=1))
    assert await store.log(table_id) == ["a", "again"]


async def test_tables_are_found_by_channel_and_by_player(store):
    played, lobby = await add(store, ANN), await add(store, ANN, BOB, snapshot=None, claim="c")
    private = [await add(store, BOB, channel_id=PRIVATE) for _ in range(3)]
    assert (await store.last_played_in(CHANNEL)).id == (await store.last_with(ANN, "vorpal")).id == played
    assert await store.last_with(ANN, "lancer") is None
    assert ids(await store.live_with(BOB)) == [lobby]
    assert ids(await store.last_private(GUILD, BOB, "vorpal", 2)) == private[1:]


async def test_each_shard_finds_the_tables_and_servers_that_are_its_own(store, database):
    for guild_id in (None, *(GUILD - (n << 22) for n in range(3))):
        table_id = await add(store, guild_id=guild_id, claim=str(guild_id), due_at=HANDED_OVER)
        own = Shards(3, (shard_of(guild_id, 3),))
        others = Shards(3, tuple({0, 1, 2} - set(own.own)))
        assert await store.take_over(others, NOW) == []
        assert await store.take_over(own, NOW) == [table_id]
        assert ((await store.due(own))[table_id], table_id in await store.due(others)) == (NOW, False)
        if guild_id:
            await guilds.put(database, guild_id, zone="UTC")
            assert await guilds.every(database, own) == [guilds.Guild(guild_id)]
    assert await store.count_live(Shards(3, (0,))) == {"vorpal": 2}


async def test_in_a_shared_commit_a_stale_write_fails_alone(store):
    rows = [await store.get(await add(store)) for _ in range(3)]
    await store.commit(Commit(rows[1]))
    commits = [Commit(replace(row, snapshot="new"), log={0: "move"}, is_routine=True) for row in rows]
    first, stale, last = await asyncio.gather(*map(store.commit, commits), return_exceptions=True)
    assert (first, type(stale), last) == (rows[0].id, VersionConflict, rows[2].id)
    assert [(await store.get(row.id)).snapshot for row in rows] == ["new", "{}", "new"]
    assert [await store.log(row.id) for row in rows] == [["move"], [], ["move"]]


async def test_an_attempt_is_spent_once_a_day_and_a_second_leaves_no_table(store, database):
    async def begin(date):
        async with database.transaction() as connection:
            await days.begin(database, connection, day := days.Day(GUILD, date, NOW, "secret"))
        assert await days.latest(database, GUILD) == day

    await begin("2026-01-01")
    await store.commit(Commit(ROW, also=[spending("token")]))
    with pytest.raises(days.AlreadyAttempted):
        await store.commit(Commit(ROW, also=[spending("token")]))
    await begin("2026-01-02")
    await store.commit(Commit(ROW, also=[spending("token")]))
    assert len(await database.rows(select(schema.tables))) == 2


async def test_a_post_is_replaced_in_its_slot_and_closed_dms_open_again(store, database):
    posts, post = (
        PostStore(database, store._writer),
        Post(await add(store), "board", CHANNEL, 2**63 - 1, "", "a"),
    )
    await posts.put(post)
    await posts.put(post._replace(page="2"))
    await posts.mark(post.table_id, post.message_id, "b")
    await posts.mark(post.table_id, 1, "of a message that was replaced")
    posts.forget(post.table_id)
    edited = post._replace(page="2", digest="b")
    assert await posts.of(post.table_id) == {"board": edited}
    await posts.drop(edited)
    assert await posts.of(post.table_id) == {}
    await posts.close_dms(ANN, NOW)
    assert [await posts.dms_closed(ANN, now) for now in (NOW - 0.001, NOW)] == [True, False]


async def test_a_servers_settings_are_changed_one_at_a_time(database):
    await guilds.put(database, GUILD, channels=[CHANNEL], options={"vorpal": {"ask": "yes"}})
    await guilds.put(database, GUILD, zone="Europe/London", backlog=True)
    await guilds.put(database, OTHER_GUILD, channels=None)
    wanted = guilds.Guild(GUILD, "Europe/London", None, [CHANNEL], {"vorpal": {"ask": "yes"}}, backlog=True)
    assert await guilds.get(database, GUILD) == wanted
    assert await guilds.get(database, OTHER_GUILD) == guilds.Guild(OTHER_GUILD)
    assert await guilds.with_backlog(database) == [GUILD]


async def test_a_name_and_a_note_keep_their_latest_value(database):
    for value in ("old", "new"):
        await guilds.note_name(database, GUILD, ANN, value)
        await write_notes(database, {"up:0": value, "up:1": "", "other": ""})
    assert await guilds.names(database, GUILD, [ANN, BOB]) == {ANN: "new"}
    assert await read_notes(database, "up:") == {"up:0": "new", "up:1": ""}


async def test_the_belonging_chosen_last_goes_into_the_next_game(database):
    hangar = PlayerSaveStore(database)
    for name, content in (("A", "1"), ("B", "2"), ("A", "3")):
        await hangar.choose(ANN, "lancer", name, content)
    assert list((await hangar.of(ANN, "lancer")).items()) == [("A", "3"), ("B", "2")]
    await hangar.discard(ANN, "lancer", "A")
    assert [await hangar.chosen(user, "lancer") for user in (ANN, BOB)] == ["2", None]


async def test_a_pack_keeps_its_bytes_and_replaces_one_of_the_same_name(database):
    packs, newer = PackStore(database), SOUP._replace(name="SOUP", digest="newer")
    await packs.put(GUILD, SOUP, b"old", most=1)
    await packs.put(GUILD, newer, bytes(range(256)), most=1)
    with pytest.raises(TooManyPacks):
        await packs.put(GUILD, SOUP._replace(name="Stew"), b"", most=1)
    assert (await packs.of(GUILD), await packs.of(OTHER_GUILD)) == ([newer], [])
    assert [await packs.content(GUILD, row) for row in (SOUP, newer)] == [None, bytes(range(256))]
    await packs.remove(GUILD, SOUP)
    assert await packs.of(GUILD) == []


@pytest.mark.parametrize("names", ["abcd", "aaaa"])
async def test_packs_added_at_the_same_instant_keep_to_the_limit(database, names):
    packs = PackStore(database)
    for _ in range(2):  # The second time, each has a connection ready.
        await personal.erase_guild(database, GUILD)
        tries = await asyncio.gather(
            *(packs.put(GUILD, SOUP._replace(name=name), b"", most=1) for name in names),
            return_exceptions=True,
        )
        assert {type(each) for each in tries} <= {type(None), TooManyPacks}
        assert len(await packs.of(GUILD)) == 1


async def test_a_members_results_are_counted_by_game_and_by_rival(database, duel):
    games = [await duel(ANN, BOB), await duel(ANN, BOB), await duel(BOB, ANN)]
    elsewhere, found = await duel(ANN, BOB, OTHER_GUILD), ResultStore(database)
    assert await found.verdicts(GUILD, ANN) == {"ultra-warrior": {"win": 2, "loss": 1}}
    assert await found.head_to_head(GUILD, ANN) == {BOB: {"win": 2, "loss": 1}}
    assert [row.table_id for row in await found.latest(GUILD, ANN, 2, "ultra-warrior")] == games[:0:-1]
    assert [row.table_id for row in await found.everywhere(ANN)] == [*games, elsewhere]


async def test_boards_share_places_and_can_be_cleared(database):
    boards = [Board(GUILD, game, "solo") for game in ("vorpal", "lancer")]
    for user, name in ((ANN, "ann"), (BOB, "Bob")):
        await guilds.note_name(database, GUILD, user, name)
    async with database.transaction() as connection:
        for board, merits in zip(boards, ([2**40, 2**40], [1, 2]), strict=True):
            rows = [StandingRow("all", *each, 0, True, "") for each in zip((ANN, BOB), merits, strict=True)]
            await standings.write(connection, board, rows)
            await standings.count_members(connection, board, ["all"])
    store = StandingStore(database)
    tied = await store.page(boards[0], "all", 7, BOB)
    assert [(line.place, line.name) for line in tied.lines] == [(1, "ann"), (1, "Bob")]
    assert (tied.number, tied.own, tied.members) == (0, tied.lines[1], 2)
    assert sorted(place.place for place in await store.places(GUILD, ANN, ["all"])) == [1, 2]
    async with database.transaction() as connection:
        cleared = [await standings.clear_period(connection, GUILD, "all", but="daily") for _ in range(2)]
    assert (cleared, await store.boards(GUILD)) == ([True, False], [])


async def test_erasing_a_person_leaves_only_an_alias_where_others_have_a_stake(store, database, duel):
    shared, solo = await duel(ANN, BOB), await add(store, ANN, claim="solo")
    invited = await add(store, BOB, claim="lobby", setup=f'{{"invited":[{ANN}]}}')
    await PlayerSaveStore(database).choose(ANN, "lancer", "A", "")
    await PostStore(database, store._writer).put(Post(shared, "sheet:0", 1, 1, "", ""))
    assert await personal.tables_played(database, ANN, lambda row: False) == [solo, shared]
    assert sorted(await personal.live_tables_naming(database, ANN)) == [solo, invited]
    before = await personal.rows_about(database, ANN)
    assert all(before[name] for name in ("seats", "results", "standings", "members", "belongings"))
    await personal.erase_person(database, ANN, -(2**62), lambda row: None if row.id == solo else "nameless")
    assert not any((await personal.rows_about(database, ANN)).values())
    assert await store.get(solo) is None
    assert (await store.get(invited)).setup == "nameless"
    assert [row.user_id for row in await ResultStore(database).of_table(shared)] == [-(2**62), BOB]
    assert await PostStore(database, store._writer).of(shared) == {}


async def test_erasing_a_server_leaves_the_others_as_they_were(store, database, duel):
    async def everything():
        return [
            await database.rows(select(t).order_by(*t.primary_key)) for t in schema.metadata.sorted_tables
        ]

    await duel(ANN, BOB, OTHER_GUILD)
    before = await everything()
    await duel(ANN, BOB)
    table_id = await store.commit(Commit(ROW, {ANN: "Ann"}, {0: "move"}, also=[spending("token")]))
    await PostStore(database, store._writer).put(Post(table_id, "board", 1, 1, "", ""))
    await PackStore(database).put(GUILD, SOUP, b"", most=1)
    await personal.erase_guild(database, GUILD)
    assert await everything() == before
