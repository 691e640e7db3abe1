"""Runs of the built-in cards through the real client."""

import re

from tests.support.world import controls, labels, refusal, said_privately, text


async def follow_the_hint(world):
    """One press. The fighting and refitting shortcuts are taken whenever they are on offer."""
    board = world.board()
    advice = re.search(r"\*\*(.+?)\*\*", await world.one.hint(board))[1]
    avoids = advice.startswith(("Flee", "Bribe", "Warp away"))
    wanted = ("Refit and go", *([] if avoids else ["Auto-fight"]), advice.replace("\\", ""))
    pressed = await world.one.press(board, next(want for want in wanted if want in labels(board)))
    assert not pressed.response.ephemeral


async def launch(world, until):
    await world.one.slash("play warp-lancer")
    await world.one.press(world.board(), "Launch")
    while until not in text(world.board()) + " ".join(labels(world.board())):
        await follow_the_hint(world)


async def run_of(world):
    return (await world.table()).match.state.run


async def pick(person, message, *starts):
    """Several options of one menu."""
    found = [next(c for c in controls(message) if c["label"].startswith(start)) for start in starts]
    return await person.member.select(message, [c["value"] for c in found], custom_id=found[0]["menu"])


async def test_a_run_to_victory_with_restarts_in_a_store_and_in_a_battle(world, seed):
    seed("voyage 0")
    await launch(world, until="Hint")
    restarted_in, saw_the_quadrant = set(), False
    while "Hint" in labels(board := world.board()):
        place = (
            "store"
            if "Sell " in " ".join(labels(board))
            else "battle"
            if "· Round" in board.embeds[0].title
            else None
        )
        if place and place not in restarted_in:
            restarted_in.add(place)
            await world.restart()
        saw_the_quadrant |= "choose a sector" in text(board) and bool(board.attachments)
        await follow_the_hint(world)
    assert (restarted_in, saw_the_quadrant) == ({"store", "battle"}, True)
    [message] = world.public()
    assert "The Devot are broken" in text(message)
    assert world.sql("SELECT ending, ladder, verdict FROM results") == [
        ("victory", "half", "loss")
    ]  # By hints.


async def test_ship_pilot_and_length_are_chosen_before_launch_and_reroll_nothing(world):
    await world.one.slash_in_dm("play warp-lancer", pilot="vash")
    assert "The Anvil · Half Run" in text(world.one.dms[0])
    quadrant = re.search(r"of (The .+?),", text(world.one.dms[0]))[1]
    for label in ("The Needle", "The Magpie", "Full run"):
        before = world.one.dms[0]
        await world.one.press(before, label)
        assert quadrant in text(world.one.dms[0])
    await world.one.press(world.one.dms[0], "Launch")
    await world.one.press_as_it_was(before, "The Anvil")
    words = text((await world.one.slash_in_dm("board", form="text")).response)
    assert "The Magpie" in words
    assert "Sector 1 of 5 · Beacon 1 of 8" in words
    assert len(world.sql("SELECT * FROM moves")) == 2


async def test_crystals_move_in_one_press_in_any_order_and_are_undone_as_one(world):
    await world.one.slash("play warp-lancer")
    before = await run_of(world)
    assert "reserve has only 0" in refusal(await pick(world.one, world.board(), "Engine: ◆◆◆"))
    await pick(world.one, world.board(), "Engine: ◆◆◆", "Sensors: off")
    words = text((await world.one.slash("board", form="text")).response)
    assert "Engine 3/3, Sensors 0/5" in words
    await world.one.slash("undo")
    assert await run_of(world) == before
    assert len(world.sql("SELECT * FROM moves")) == 1


async def test_a_run_can_be_flown_with_no_pilot(world):
    await world.one.slash("play warp-lancer", pilot="none")
    assert "**No pilot**: no ability" in text(world.board())
    await world.one.press(world.board(), "Teodor Vash")
    await world.one.press(world.board(), "No pilot")
    assert (await run_of(world)).pilot == "none"


async def test_a_draw_cannot_be_undone(world):
    await world.one.slash("play warp-lancer")
    await world.one.slash("warp go")
    assert "rolled dice or revealed something" in refusal(await world.one.slash("undo"))


async def test_a_basket_is_filled_in_one_press_and_a_purchase_can_be_undone(world, seed):
    seed("voyage 0")
    await launch(world, until="Sell ")
    await world.one.slash("warp store sell", item="Rapid Fire Laser · 3 Shards")
    shards = (await run_of(world)).shards
    await pick(
        world.one,
        world.board(),
        *[
            next(label for label in labels(world.board()) if re.match(rf"\d+ {ware}", label))
            for ware in ("Missile", "Warp")
        ],
    )
    await world.one.press(world.board(), "Pay and stay")
    assert (await run_of(world)).shards < shards
    await world.one.slash("undo")
    await world.one.slash("warp store basket", item="warps", count=0)
    run = await run_of(world)
    assert (run.shards, list(run.store.lots)) == (shards, ["missiles"])
    assert "missiles" in await world.one.suggestions("warp store basket", "item", "mis")


async def test_a_round_by_hand_through_commands_with_autocomplete(world, seed):
    seed("voyage 3")
    await launch(world, until="Auto-fight")
    await world.one.slash("warp engage")
    weapons = await world.one.suggestions("warp fire", "weapon")
    assert "Hull on average" in weapons["basic-launcher"]
    assert "Did you mean Rapid Fire Laser" in refusal(
        await world.one.slash("warp fire", weapon="rapid fier laser")
    )
    assert "not installed" in refusal(await world.one.slash("warp fire", weapon="Twin Laser"))
    await world.one.slash("warp fire", weapon=weapons["basic-launcher"], missiles=1)
    await world.one.slash("warp cease")
    await world.one.slash("warp ship power", card="sensors", crystals=0)
    await world.one.slash("warp ship layout", choice="save battle")
    await world.one.slash("warp end")
    run = await run_of(world)
    assert (run.missiles, run.layouts["battle"]["sensors"]) == (7, 0)
    assert "'s lasers [" in said_privately(await world.one.press(world.board(), "Log"))


async def test_standing_orders_change_on_the_sheet_or_by_command(world):
    await world.one.slash("play warp-lancer")
    sheet = (await world.one.slash("sheet")).response
    assert "missiles **never**" in text(
        (await world.one.press(sheet.message, "Fire missiles never")).response
    )
    await world.one.slash("warp ship orders", alarm=9, upkeep="always")
    assert "leaves **9** Hull" in text(sheet)
    assert "at least one option" in refusal(await world.one.slash("warp ship orders"))


async def test_every_command_answers_clearly_when_it_is_not_its_moment(world):
    await world.one.slash("play warp-lancer")
    attempts = {
        "fire": {"weapon": "rapid", "target": "boss"},
        "jump": {"sector": "nowhere"},
        "adjust": {"result": 3},
        "store basket": {"item": "hull"},
        "store sell": {"item": "missiles"},
        "ship install": {"card": "Deflector", "replacing": "engine"},
        "ship uninstall": {"card": "engine"},
    } | {
        name: {}
        for name in (
            "skip",
            "bribe",
            "accept",
            "decline",
            "fight",
            "round",
            "cease",
            "end",
            "flee",
            "engage",
            "store pay",
            "ship convert",
        )
    }
    for name, options in attempts.items():
        assert "On the board now: Launch" in refusal(await world.one.slash(f"warp {name}", **options))
        for option in set(options) - {"result"}:
            await world.one.suggestions(f"warp {name}", option)


async def test_each_lesson_is_taught_once_even_across_runs(world):
    await world.one.slash("play warp-lancer")
    taught = set(re.findall("🎓.*", world.board().content))
    await world.one.press(world.board(), "Launch")
    assert len(taught) == 1
    assert "🎓" in world.board().content
    await world.one.press((await world.one.slash("resign")).response.message, "Resign")
    await world.one.press(world.board(), "Play again")
    assert "🎓" not in world.board().content
    await world.two.slash_in_dm("play warp-lancer")
    assert set(re.findall("🎓.*", world.two.dms[0].content)) == taught


async def test_the_lesson_is_unranked_and_its_hints_are_free(world):
    await world.one.confirm("Learn to fly", "help")
    assert "Unranked" in text(world.board())
    assert said_privately(await world.one.press(world.board(), "Hint")).startswith("💡")
    await world.one.press(world.board(), "Launch")
    assert "🎓" in world.board().content
