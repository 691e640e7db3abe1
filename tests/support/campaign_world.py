"""Playing a campaign through the real client."""

import hashlib

from engine.core.frozen import replace
from engine.lancer.campaign.state import Campaign
from engine.lancer.content.encounters import Encounter
from engine.lancer.vocabulary import Fate, Kind, Side
from tests.support.world import answer, controls, labels


def stored(world, name=None):
    """The newest campaign, or the one of that name."""
    rows = world.sql("SELECT name, content FROM documents WHERE kind = 'campaign' ORDER BY rowid")
    return Campaign.model_validate_json([content for own, content in rows if name in (None, own)][-1])


def overwrite(world, campaign):
    """Put the only campaign in a position that would take long to reach."""
    world.sql("UPDATE documents SET content = ? WHERE kind = 'campaign'", campaign.model_dump_json())


def card(world):
    """The newest."""
    return [message for message in world.public() if "More" in labels(message)][-1]


async def page(person, *path):
    """The private page that those labels lead to from the card."""
    message = card(person.world)
    for label in path:
        message = answer(await person.press(message, label)).message
    return message


async def win(world, person, **harm):
    """Every enemy falls, each mech takes that harm, and the next press ends the fight."""
    await _decide(world, person, lambda unit: unit.kind is Kind.NPC and unit.side is Side.ENEMY, harm)


async def _decide(world, person, falls, harm):
    while "End turn" not in labels(world.board()):
        await person.use(world.board(), controls(world.board())[0])
    state = (await world.table()).match.state
    units = {
        key: replace(unit, fate=Fate.DESTROYED, hex=None)
        if falls(unit)
        else replace(unit, **harm if unit.kind is Kind.MECH else {})
        for key, unit in state.field.units.items()
    }
    await world.arrange(state.model_copy(update={"field": replace(state.field, units=units), "waves": ()}))
    await person.press(world.board(), "End turn")


async def story_of(world, *others):
    """One has begun the built-in story from `/help`, and the others have joined."""
    await world.one.press((await world.one.slash("help")).response.message, "Story")
    for person in others:
        await person.press(card(world), "Join")


def keep_encounter(world, owner, title, **fields):
    encounter = Encounter.model_validate({"title": title, "map": "range", "enemies": ["trooper"]} | fields)
    key = hashlib.sha256(title.encode()).hexdigest()[:10]
    row = key, world.guild.id, owner.id, title, encounter.model_dump_json()
    world.sql("INSERT INTO documents VALUES (?, ?, ?, 'encounter', ?, '', ?, 1)", *row)


def downloaded(world, result):
    [attachment] = answer(result).message.attachments
    return world.env.backend.cdn.get(attachment.url).decode()
