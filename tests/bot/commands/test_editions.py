"""A server's edition of a game, through the real client."""

import pytest

from bot.commands.packs import editions
from bot.commands.packs.choosing import BUILT_IN
from bot.tables import ranking
from tests.support.duel import reach_first_impulse
from tests.support.packs import CHASE, DECK, FIRE_TABLE, SET, SHEET, changed
from tests.support.world import controls, open_world, refusal, said_privately, text

OURS = changed(
    changed(changed(FIRE_TABLE, "damage = 10", "damage = 17"), "12, 15]", "12, 30]"),
    "draws = true",
    "draws = false",
)
REVISED = changed(OURS, "damage = 17", "damage = 18")


@pytest.fixture
def admin(world):
    return world.person("Admin", manage_guild=True)


async def add(admin, content, filename="a.toml", name="Ours"):
    return said_privately(await admin.slash("pack add", file=(filename, content.encode()), name=name))


async def adopt(admin, content, game="ultra-warrior", filename="a.toml"):
    await add(admin, content, filename)
    return said_privately(await admin.slash("pack edition", game=game, pack="Ours"))


async def opened(world, game="ultra-warrior", **options):
    """A new table, in a channel of its own."""
    channel = world.guild.create_text_channel("another")
    await world.one.slash(f"play {game}", channel, **options)
    return await world.table(channel)


async def test_a_duel_of_the_edition_shows_its_numbers_is_ranked_apart_and_keeps_that_in_a_rematch(
    world, admin
):
    assert "ranked under **Ours**" in await adopt(admin, OURS)
    await world.restart()
    await world.one.slash("play ultra-warrior")
    assert world.board().embeds[0].author.name == "This server's edition: Ours"
    assert "**House draws:** off, to turn 100" in text(world.board())
    await world.two.press(world.board(), "Join")
    await world.one.press(world.board(), "Start")
    assert "Edition: Ours · Ranked" in text(world.board())
    assert not (await world.table()).allows_hints
    assert "17 damage" in (await world.one.suggestions("uw fire", "weapon"))["frost"]
    sheet = (await world.one.slash("sheet")).response.message
    assert any("17 damage" in control.get("description", "") for control in controls(sheet))
    await admin.slash("pack remove", pack="Ours")
    assert "17 damage, 5 energy, range 30" in said_privately(await world.one.slash("rules", topic="7.1"))
    assert "10 damage" in said_privately(
        await world.onlooker.slash("rules", world.guild.create_text_channel("quiet"), topic="7.1")
    )
    for person in (world.one, world.two):
        await person.slash("uw shield", amount=0)
    await world.one.confirm("Resign", "resign")
    assert world.sql("SELECT DISTINCT ladder FROM results") == [("rated@Ours",)]
    await world.one.press(world.board(), "Rematch")
    table = await world.table()
    assert (table.id, table.edition, table.options.chosen.fire_table.frost.damage) == (2, "Ours", 17)


async def test_a_rematch_asked_for_in_a_dm_keeps_the_edition(world, admin):
    await adopt(admin, OURS)
    await reach_first_impulse(world)
    await world.one.confirm("Resign", "resign")
    await world.one.press(world.one.dms[-1], "Rematch")
    table = await world.table()
    assert (table.id, table.edition) == (2, "Ours")


async def test_the_built_in_game_is_still_there_by_option_by_the_lobby_in_lessons_and_in_the_daily(
    world, admin
):
    await adopt(admin, OURS)
    assert list(await world.one.suggestions("play ultra-warrior", "pack")) == [BUILT_IN, "Ours"]
    for typed in (BUILT_IN, "built-in"):
        table = await opened(world, pack=typed)
        assert (table.edition, table.options.pack, ranking.placing(table).ladder.key) == ("", None, "rated")
    await world.one.slash("play ultra-warrior")
    await world.one.press(world.board(), "4. Island")
    assert (await world.table()).edition == "Ours"
    await world.one.press(world.board(), "Play the built-in game")
    table = await world.table()
    assert (table.edition, table.options.pack, table.options.scenario) == ("", None, 4)
    await world.two.slash("uw learn", lesson := world.guild.create_text_channel("lesson"))
    assert (await world.table(lesson)).options.pack is None
    await add(admin, SET, name="Cards")
    await admin.slash("pack edition", game="warp-lancer", pack="Cards")
    await world.two.press((await world.two.slash("daily")).response.message, "Play")
    daily = await world.services.tables.get(world.sql("SELECT max(id) FROM tables")[0][0])
    assert (daily.venue.is_private, daily.edition, daily.options.pack) == (True, "", None)


@pytest.mark.parametrize(
    ("game", "content"), [("vorpal", DECK), ("warp-lancer", SET)], ids=["vorpal", "warp"]
)
async def test_a_solo_games_edition_has_its_own_board_and_another_pack_has_none(world, admin, game, content):
    await adopt(admin, content, game)
    await add(admin, content + "\n", name="Other")
    table = await opened(world, game)
    assert table.options.pack is not None
    assert ranking.placing(table).ladder.key.endswith("@Ours")
    assert (await opened(world, game, pack="Ours")).edition == "Ours"
    assert ranking.placing(await opened(world, game, pack="Other")).reason == "it uses custom content"
    assert (await opened(world)).options.pack is None


async def test_a_changed_pack_gets_new_boards_unless_the_manager_carries_the_old_ones_on(world, admin):
    await adopt(admin, OURS)
    assert "now ranked under **Ours v2**, apart from **Ours**" in await add(admin, REVISED)
    assert (await opened(world)).edition == "Ours v2"
    assert "now ranked under **Ours**, apart from **Ours v2**" in await add(admin, OURS)
    await add(admin, REVISED)
    assert list(await admin.suggestions("pack edition", "boards", game="ultra-warrior")) == [
        "Ours v2",
        "Ours",
    ]
    assert "carry on" in said_privately(
        await admin.slash("pack edition", game="ultra-warrior", boards="ours")
    )
    assert (await opened(world)).edition == "Ours"


async def test_removing_the_pack_ends_the_edition_and_a_namesake_does_not_inherit_it(world, admin):
    await adopt(admin, OURS)
    assert "this server's edition" in said_privately(await admin.slash("pack list"))
    assert "is the built-in game again" in said_privately(await admin.slash("pack remove", pack="Ours"))
    assert "unranked, unless" in await add(admin, REVISED)
    assert (await opened(world)).options.pack is None
    assert "**Ours v2**" in said_privately(
        await admin.slash("pack edition", game="ultra-warrior", pack="Ours")
    )
    assert "built-in game again" in said_privately(
        await admin.slash("pack edition", game="ultra-warrior", pack=BUILT_IN)
    )
    assert "plays the built-in" in said_privately(await admin.slash("pack edition", game="ultra-warrior"))


async def test_a_hosts_pack_that_changes_between_starts_gets_new_boards(tmp_path):
    (folder := tmp_path / "packs").mkdir()
    (folder / "a.toml").write_text(OURS)
    async with open_world(tmp_path / "host.db", packs_folder=folder) as world:
        await world.person("Admin", manage_guild=True).slash(
            "pack edition", game="ultra-warrior", pack="Our edition"
        )
        (folder / "a.toml").write_text(REVISED)
        await world.restart()
        assert (await opened(world)).edition == "Our edition v2"


async def test_past_the_limit_a_new_file_still_shares_no_board_and_names_stay_short_and_plain(
    world, admin, monkeypatch
):
    monkeypatch.setattr(editions, "MOST_VERSIONS", 1)
    name = "@a/*b* " + "c" * 50
    await add(admin, OURS, name=name)
    await admin.slash("pack edition", game="ultra-warrior", pack=name)
    first = (await opened(world)).edition
    await add(admin, REVISED, name=name)
    second = (await opened(world)).edition
    assert (first, len(second)) == ("a b " + "c" * 36, 40)
    assert second != first


async def test_an_edition_that_is_only_a_scenario_leaves_the_numbered_ones_built_in(world, admin):
    await adopt(admin, CHASE)
    assert (await opened(world)).edition == "Ours"
    table = await opened(world, scenario=1)
    assert (table.edition, table.options.pack) == ("", None)


async def test_a_ship_that_the_edition_lacks_is_refused_with_the_way_round(world, admin):
    await adopt(admin, SET.replace("ships.anvil", "ships.barge"), "warp-lancer")
    assert "set `pack` to Built-in game" in refusal(await world.one.slash("play warp-lancer", ship="anvil"))


async def test_only_a_manager_chooses_an_edition_and_it_stays_in_its_server(world, admin):
    await adopt(admin, SHEET, "vorpal", "a.csv")
    assert "no pack for this game" in refusal(
        await admin.slash("pack edition", game="ultra-warrior", pack="Ours")
    )
    assert "cannot name a board" in refusal(await admin.slash("pack edition", game="vorpal", boards="***"))
    world.env.bot.tree.get_command("pack").default_permissions = None
    await world.env.bot.tree.sync()
    assert "Manage Server" in refusal(await world.one.slash("pack edition", game="vorpal", pack=BUILT_IN))
    guild = world.env.create_guild()
    await world.person("Far", guild).slash("play vorpal", far := guild.create_text_channel("far"))
    assert (await world.table(far)).options.pack is None
    assert (await opened(world, "vorpal")).edition == "Ours"


async def test_the_rules_show_the_editions_table_even_with_no_game_going(world, admin):
    await adopt(admin, OURS)
    found = said_privately(await world.one.slash("rules", topic="Weapon Fire Table"))
    assert "13-30" in found
    assert "printed rows are lost" not in found
