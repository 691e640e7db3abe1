"""A client sends nothing when a menu's pick is picked again, so every pick is answered by an edit."""

from bot.cli.demo import clear_picks_at_each_edit
from tests.support.world import answer, controls, labels, refusal, text

UPDATE = 7


def first_answer(world):
    return world.requests("POST", "/callback")[-1].json["type"]


def menu_ids(message):
    parts = [part for row in message.components for part in row.to_dict()["components"]]
    return {part["id"] for part in parts if "options" in part}


async def test_a_refused_pick_is_cleared_and_its_message_is_otherwise_unchanged(world):
    await world.one.slash("play ultra-warrior")
    before = world.board()
    assert "not playing" in refusal(await world.onlooker.press(before, "Clock: live"))
    after = world.board()
    assert (first_answer(world), text(after), labels(after)) == (UPDATE, text(before), labels(before))
    assert len(after.attachments) == 1


async def test_a_pick_that_is_turned_away_as_a_flood_is_cleared_too(world):
    await world.one.slash("play ultra-warrior")
    world.env.bot.limits.are_on = True
    for _ in range(11):
        result = await world.onlooker.press(world.board(), "Clock: live")
    assert ("Slow down" in refusal(result), first_answer(world)) == (True, UPDATE)


async def test_in_the_demo_menus_are_new_each_time_that_a_screen_comes_back(world):
    clear_picks_at_each_edit(world.env.backend)
    await world.one.slash("play ultra-warrior")
    seen = []
    for label in ("Clock: live", "Clock: slow") * 2:
        seen += menu_ids(world.board())
        await world.one.press(world.board(), label)
    assert len(set(seen)) == len(seen)


async def test_a_pick_that_needs_typing_gets_a_button_for_its_form_which_goes_once_it_is_used(world):
    await world.one.slash("play lancer", mission="training")
    if "Start" in labels(world.board()):
        await world.one.press(world.board(), "Start")
    # A board that an earlier version posted has this control in a menu.
    posted = world.env.backend.get_message(world.channel.id, world.board().id)
    form = next(control for control in controls(world.board()) if control["label"] == "Any hex…")
    menu = posted.components[0]["components"][0]
    menu["options"][0] = {"label": "Any hex…", "value": form["custom_id"]}
    picked = await world.one.press(world.board(), "Any hex")
    assert (first_answer(world), labels(answer(picked).message)) == (UPDATE, ["Type it…"])
    refusal(await world.one.fill(picked, "nowhere"))
    before = text(world.board())
    await world.one.fill(picked, next(iter(await world.one.suggestions("lancer move", "to"))))
    assert text(world.board()) != before
    assert not any("Type it…" in labels(message) for message in world.one.sees())
