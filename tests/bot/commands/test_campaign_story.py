"""The built-in campaign, through the real client."""

import json

import pytest
from discord import ButtonStyle

from engine.lancer.campaign.state import Flown, Stage
from engine.lancer.campaign.story import story
from engine.lancer.content.supplements import official
from tests.support.campaign_world import card, downloaded, overwrite, page, stored, story_of, win
from tests.support.compcon import encoded, saved_mech, saved_pilot
from tests.support.world import answer, controls, labels, refusal, said_privately, text


async def at(world, key, *others, **fields):
    await story_of(world, *others)
    stage = Stage.MISSION if key in story().missions else Stage.DOWNTIME
    overwrite(world, stored(world).changed(at=key, stage=stage, **fields))
    await world.one.slash("campaign show")


async def in_downtime(world):
    await at(world, "fork", level=1, flown=(Flown(key="leg", title="The Ninth Leg", won=True),))


async def test_the_story_goes_on_through_a_restart_after_every_press(world):
    one, world.restart_after_each_step = world.one, True
    await story_of(world)
    await one.press(card(world), "Drop straight in")
    await one.press(card(world), "Start the fight")
    await win(world, one)
    await one.press(world.board(), "Back to the campaign")
    assert "One delay" in text(card(world))
    for label in ("Scrounge", "Level up as suggested", "Go on", "Follow the song", "Start the fight"):
        await one.press(card(world), label)
    [build] = (await world.table()).options.builds
    assert (build.level, len(stored(world).flown), bool(build.extras)) == (1, 1, True)
    assert "The Singing Field" in text(world.board())


async def test_damage_reaches_the_next_fights_rest_and_an_abort_undoes_the_repairs(world):
    one = world.one
    await at(world, "toll")
    await one.press(card(world), "Start the fight")
    await win(world, one, structure=2)
    before = stored(world)
    await world.restart()
    await one.press(world.board(), "Back to the campaign")
    assert "2 Structure" in text(card(world))
    await one.press(card(world), "Start the fight")
    await world.restart()
    await one.press(world.board(), "Repair as suggested")
    assert (await world.table()).match.state.field.units["A"].structure == 4
    await one.confirm("Resign", "resign")
    after = stored(world)
    assert after.changed(journal=before.journal) == before
    await one.press(world.board(), "Back to the campaign")
    assert "Nothing is lost" in text(card(world))
    await one.press(card(world), "Start the fight")
    assert "Repair as suggested" in " ".join(labels(world.board()))


@pytest.mark.parametrize("how", ["ended by a moderator", "deleted"])
async def test_a_fight_that_is_closed_or_gone_can_be_started_again(world, how):
    await at(world, "leg")
    await world.one.press(card(world), "Start the fight")
    if how == "deleted":
        world.sql("DELETE FROM tables")
        await world.restart()
    else:
        asked = await world.person("Mod", manage_guild=True).slash("end")
        assert asked.response.ephemeral
        await world.person("Mod", manage_guild=True).confirm(labels(asked.response.message)[0], "end")
    await world.one.slash("campaign show")
    await world.one.press(card(world), "Start the fight")
    assert (stored(world).sortie.table, stored(world).flown) == (2, ())


async def test_a_second_press_of_a_choice_or_a_start_does_nothing_more(world):
    await story_of(world)
    scene = card(world)
    await world.one.press(scene, "Tap their radio")
    once, briefing = stored(world), card(world)
    await world.one.press_as_it_was(scene, "Drop straight in")
    assert stored(world) == once
    await world.one.press(card(world), "Start the fight")
    await world.one.press_as_it_was(briefing, "Start the fight")
    assert world.sql("SELECT count(*) FROM tables") == [(1,)]


async def test_only_the_owner_leads_until_they_let_the_party(world):
    await story_of(world, world.two)
    assert "leads this campaign" in refusal(await world.two.press(card(world), "Drop"))
    assert labels(await page(world.two, "More")) == ["Journal", "Export", "Show the campaign"]
    await page(world.one, "More", "Let every pilot lead", "Let nobody else join")
    assert "closed" in refusal(await world.onlooker.press(card(world), "Join"))
    assert "leads this campaign" in refusal(await world.onlooker.press(card(world), "Drop"))
    await world.two.press(card(world), "Drop")
    assert stored(world).stage is Stage.MISSION


async def test_who_sits_out_has_no_seat_and_a_wingmate_has_one(world):
    await at(world, "leg", world.two)
    await page(world.one, "More", "Add a computer wingmate")
    await page(world.one, "My pilot", "Sit out")
    await world.one.press(card(world), "Start the fight")
    assert [player.name for player in (await world.table()).players] == ["Two", "Juno", "Gamewarden"]
    assert "in a fight" in refusal(await world.two.press(await page(world.two, "My pilot"), "Leave"))


async def test_a_guest_who_joins_a_fight_carries_nothing_into_the_campaign(world):
    await at(world, "toll")
    await world.one.press(card(world), "Start the fight")
    await world.one.press((await world.two.slash("join")).response.message, "Let them in")
    await world.two.press(world.public()[-1], "Join the fight")
    assert len((await world.table()).match.state.field.mechs()) == 2
    await win(world, world.one, structure=3)
    assert [(each.name, each.wear.mech.structure) for each in stored(world).pilots] == [("One", 3)]


async def test_the_help_button_goes_back_to_an_unfinished_story(world):
    await story_of(world)
    await story_of(world)
    assert world.sql("SELECT count(*) FROM documents") == [(1,)]
    await world.one.slash("campaign story", afresh=True)
    assert "Ahead of the Dawn 2" in said_privately(await world.one.slash("campaign list"))
    assert "several campaigns" in refusal(await world.one.slash("campaign show"))


async def test_nothing_that_is_shown_or_exported_tells_of_a_later_page(world):
    await in_downtime(world)
    seen = [text(await page(world.one, *path)) for path in (["More"], ["More", "Journal"], ["My pilot"])]
    seen += [text(card(world)), card(world).attachments[0].description if card(world).attachments else ""]
    seen.append(downloaded(world, await world.one.slash("campaign export")))
    later = story().scenes | story().missions | story().endings
    for key in later.keys() - {"opening", "leg"}:
        assert later[key].title not in " ".join(seen)
    assert not {"at", "flags", "plan"} & json.loads(seen[-1]).keys()


async def test_a_level_up_in_the_builder_is_taken_up_by_the_campaign(world):
    await in_downtime(world)
    await page(world.one, "My pilot", "Level up in the builder", "Licences", "Blackbeard")
    await world.restart()
    await world.one.slash("campaign show")
    build = stored(world).pilots[0].build
    assert (build.name, build.level, build.licences) == ("Vanguard 2", 1, {"mf_blackbeard": 1})


async def test_a_newer_import_is_taken_up_once_the_party_is_of_its_level(world):
    async def bring(level):
        await world.one.slash(
            "lancer import", file=("pilot.json", encoded(saved_pilot(saved_mech(), level=level)))
        )
        await world.one.slash("campaign show")

    await bring(0)
    await in_downtime(world)
    assert "`/lancer import`" in text(await page(world.one, "My pilot"))
    for level, flown in ((2, 0), (1, 1)):
        await bring(level)
        assert (stored(world).pilots[0].build.name, stored(world).pilots[0].build.level) == ("Biscuit", flown)


async def test_triggers_can_be_chosen_again_and_a_check_uses_them(world):
    await story_of(world)
    await page(world.one, "My pilot", "Triggers", "Choose them all again", "Show Off")
    said = text((await world.one.slash("campaign check", trigger="show", aim="@everyone *look*")).response)
    assert (" + 2) on a check with Show Off" in said, "@everyone" in said, "\\*look" in said) == (
        True,
        False,
        True,
    )
    assert "Show Off" in said_privately(await world.one.slash("campaign journal"))


async def test_the_leaderboard_shows_who_flew_the_finale(world):
    await at(world, "spindle", world.two, fight=1, level=5)
    await page(world.two, "My pilot", "Sit out")
    await page(world.one, "More", "Add a computer wingmate", "Juno sits out")
    assert "Finished" not in text((await world.two.slash("leaderboard")).response)
    await world.one.press(card(world), "Start the fight")
    await win(world, world.one)
    await world.one.press(world.board(), "Back to the campaign")
    assert "The end." in text(card(world))
    await world.one.confirm("Delete it", "campaign delete", name="Ahead")
    await world.restart()
    board = (await world.two.slash("leaderboard", game="lancer")).response.message
    assert text(board).count("Finished Ahead of the Dawn\n🏆 **One**\n") == 1
    assert "won 1 of 1 on standard" in text(answer(await world.two.press(board, "All who finished")))
    assert "Finished" not in text((await world.two.slash("leaderboard", game="vorpal")).response)


async def test_a_run_that_has_had_a_game_master_is_not_listed(world):
    await at(world, "spindle", fight=1, level=5, is_mastered=True)
    await world.one.press(card(world), "Start the fight")
    await win(world, world.one)
    assert (stored(world).stage, world.sql("SELECT * FROM story_finishes")) == (Stage.ENDED, [])


async def test_privacy_exports_and_erases_a_pilot_in_someone_elses_campaign(world):
    two = world.two
    await at(world, "leg", two)
    await two.slash("campaign note", text="My own words")
    await world.one.press(card(world), "Start the fight")
    assert "My own words" in downloaded(world, await two.confirm("Export", "privacy"))
    asked = answer(await two.confirm("Delete", "privacy")).message
    await two.press(asked, labels(asked)[0])
    kept = stored(world).model_dump_json()
    assert not any(trace in kept for trace in (str(two.id), "Two", "My own words"))
    await win(world, world.one)
    assert (len(stored(world).flown), world.sql("SELECT user_id FROM campaign_players")) == (
        1,
        [(world.one.id,)],
    )


async def test_the_card_offers_downtime_in_words_until_everyone_has_had_it(world):
    await in_downtime(world)
    assert "one downtime action" in text(card(world))
    await world.one.press(card(world), "Scrounge")
    assert "one downtime action" not in text(card(world))


async def test_go_on_turns_blue_only_once_the_level_up_and_the_downtime_are_spent(world):
    def blue():
        return [c["label"] for c in controls(card(world)) if c.get("style") == ButtonStyle.primary.value]

    await in_downtime(world)
    await world.one.press(card(world), "Level up as suggested")
    assert blue() == []
    await world.one.press(card(world), "Scrounge")
    assert blue() == ["Go on"]


@pytest.mark.parametrize(("level", "path"), [(1, ()), (1, ("My pilot",)), (12, ())])
async def test_a_level_up_says_what_its_talents_do(world, level, path):
    await at(world, "fork", level=level, flown=(Flown(key="leg", title="The Ninth Leg", won=True),))
    before = stored(world).pilots[0].build
    await world.one.press(await page(world.one, *path), "Level up as suggested")
    said, after = text(world.one.sees()[-1]), stored(world).pilots[0].build
    gained = [
        rank.text
        for key, ranks in after.talents.items()
        for rank in official().talents[key].ranks[before.talents.get(key, 0) : ranks]
    ]
    assert any(rule in said for rule in gained)
    assert all(rule in said for rule in gained) or (level > 1 and "`/rules` explains the rest" in said)
