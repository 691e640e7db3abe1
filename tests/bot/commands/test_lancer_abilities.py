"""Abilities through the real client: their question, their settings, and their entries in `/rules`."""

import pytest

from bot.screens.lancer import catalogue
from bot.screens.rulebook import Book, pages_of, topic_screen
from engine.lancer.content.items import Slot
from engine.lancer.content.supplements import official
from engine.lancer.content.weapons import Tags
from engine.lancer.vocabulary import Habit
from tests.support.hangar import H, Hangar, foe, hack, inflict, mech, shoot, trait, weapon
from tests.support.limits import check_screen
from tests.support.world import answer, labels, refusal, said_privately, text

STEP = trait(
    "Sidestep", text="Slip away.", on="missed", role="target", habit="ask", do={"type": "move", "spaces": 2}
)
STING = trait("Sting", on="missed", role="target", habit="ask", do=inflict("slowed", to="actor"))


async def seated(world, fight):
    await world.one.slash("play lancer")
    await world.one.press(world.board(), "Start")
    await world.arrange(fight.state)


def missed(*gear):
    return Hangar(mech(*gear), foe(weapon()), first="1").do(shoot("A"), 1)


async def own_mech(world):
    return (await world.table()).match.state.field.units["A"]


async def test_from_now_on_answers_the_question_for_its_owner_only_and_after_a_restart(world):
    await seated(world, missed(STING))
    await world.restart()
    assert refusal(await world.onlooker.press(world.board(), "Always Sting"))
    await world.one.press(world.board(), "Always Sting")
    assert (await own_mech(world)).habits == (("Sting", Habit.ALWAYS),)
    assert "Sting?" not in text(world.board())
    assert "uses **Sting**" in said_privately(await world.one.press(world.board(), "Log"))


async def test_a_question_is_answered_by_a_form_or_by_a_command(world):
    await seated(world, missed(STEP))
    await world.one.fill(await world.one.press(world.board(), "Any hex"), "0305")
    assert (await own_mech(world)).hex == H("0305")
    await world.arrange(missed(STEP).state)
    offered = await world.one.suggestions("lancer react choose", "option")
    assert "does not reach 0909" in refusal(await world.one.slash("lancer react choose", option="0909"))
    await world.one.slash("lancer react choose", option=(first := next(iter(offered))))
    assert first == f"Move to {(await own_mech(world)).hex}"
    assert "No ability is asking" in refusal(await world.one.slash("lancer react choose", option="0305"))


async def test_the_triggers_are_reviewed_and_set_from_the_sheet_or_by_command(world):
    await seated(world, Hangar(mech(STEP, STING), foe()))
    sheet = (await world.one.slash("sheet")).response.message
    page = answer(await world.one.press(sheet, "Triggers")).message
    assert "**Ask me:** Sidestep, Sting" in text(page)
    await world.one.press(page, "Sting")
    assert "**Always:** Sting" in text(next(seen for seen in world.one.sees() if seen.id == page.id))
    assert "Slip away" in (await world.one.suggestions("lancer triggers", "trigger"))["Sidestep"]
    await world.one.slash("lancer triggers", trigger="side", setting="never")
    assert "**Always:** Sting\n**Never:** Sidestep" in said_privately(
        await world.one.slash("lancer triggers")
    )
    assert "Give both" in refusal(await world.one.slash("lancer triggers", setting="never"))
    assert "which trigger" in refusal(await world.one.slash("lancer triggers", trigger="zzz", setting="ask"))


async def test_a_command_starts_a_full_tech_with_a_system_and_fires_a_variant(world):
    steady = trait("Steady", variant=True, attacks={"accuracy": 2})
    fight = Hangar(mech(weapon(), steady, hack(inflict("jammed"))), foe())
    await seated(world, fight)
    await world.one.slash("lancer activate", gear="Gadget", target="1", full_tech=True)
    assert "a free tech" in text(world.board())
    await world.arrange(fight.state)
    assert list(await world.one.suggestions("lancer quick skirmish", "using", weapon="Gun")) == ["Steady"]
    await world.one.slash("lancer quick skirmish", weapon="Gun", target="1", using="Steady")
    assert "+2 Accuracy (Steady)" in said_privately(await world.one.press(world.board(), "Log"))


def test_every_frame_item_talent_and_tag_has_an_entry_that_fits_with_its_text_and_ruling():
    entries = {entry.key: entry for entry in catalogue.entries()}
    book = Book("lancer", "LANCER", (), catalogue.entries())
    assert len(entries) == len(catalogue.entries())
    assert entries.keys() >= official().frames.keys()
    for key, part in official().by_id().items():
        entry = entries[key.rpartition(".")[0] if part.slot is Slot.TALENT else key]
        assert part.text in entry.text
        assert part.ruling in " ".join(entry.house)
        assert not part.manual or "manual" in entry.kind
    for entry in entries.values():
        assert set(entry.related) <= entries.keys()
        assert all(len(page) < 1000 for page in pages_of(entry))
        check_screen(topic_screen(book, entry))
    assert {field for tag in catalogue.written_tags() for field in tag.get("fields", ())} >= set(
        Tags.model_fields
    )


def test_an_entry_is_automated_narrative_or_manual_by_its_data():
    rifle = official().weapons["mw_assault_rifle"]
    changes = ({}, {"narrative": True}, {"manual": True}, {"manual": True, "weapon": None})
    statuses = [catalogue.status_of([rifle.model_copy(update=each)]) for each in changes]
    assert statuses == ["automated", "narrative", "partly manual", "manual"]


@pytest.mark.parametrize(
    ("query", "title", "fact"),
    [
        ("blackbeard", "Blackbeard", "HP 12"),
        ("blakbeard", "Blackbeard", "Mounts:"),
        ("Assault Rifle", "Assault Rifle", "1d6 kinetic · Range 10"),
        ("crack shot", "Crack Shot", "Rank 3"),
        ("Acrobatics", "Ace", "Rank 1, Acrobatics"),
        ("armor-piercing", "Armor-Piercing", "armor takes nothing"),
    ],
)
async def test_rules_finds_an_entry_by_its_name(world, query, title, fact):
    said = said_privately(await world.one.slash("rules", topic=query))
    assert said.startswith(title)
    assert fact in said


async def test_autocomplete_says_whether_an_entry_is_automated_and_entries_lead_to_each_other(world):
    offered = list(await world.one.suggestions("rules", "topic", "assault ri"))
    assert offered[0] == "Assault Rifle · Weapon, automated · LANCER"
    page = (await world.one.slash("rules", topic=offered[0])).response.message
    assert "Reliable" in labels(page)
    await world.restart()
    await world.one.press(page, "Reliable")
    assert "even on a miss" in text(next(seen for seen in world.one.sees() if seen.id == page.id))


async def test_a_tag_goes_ahead_of_another_games_topic_only_for_a_lancer_player(world):
    assert said_privately(await world.one.slash("rules", topic="shield")).startswith("Energy and shields")
    await world.one.slash("play lancer")
    assert said_privately(await world.one.slash("rules", topic="shield")).startswith("Shield\n")
    assert said_privately(await world.one.slash("rules", topic="invade")).startswith("Tech: Bolster")
