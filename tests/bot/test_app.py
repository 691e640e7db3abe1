import pytest
from discord import app_commands

from bot.app import create_bot
from bot.commands.places import INVITE_PERMISSIONS


def check_command(command):
    """Discord's limits, on the JSON that a sync sends. Returns the characters that count towards 8,000."""
    options, choices = command.get("options", []), command.get("choices", [])
    assert len(command["name"]) <= 32
    assert 1 < len(command["description"]) <= 100
    assert not command["description"].endswith("…")
    assert len(options) <= 25
    assert len(choices) <= 25
    assert all(len(choice["name"]) <= 100 for choice in choices)
    size = len(command["name"] + command["description"]) + sum(
        len(f"{c['name']}{c['value']}") for c in choices
    )
    return size + sum(map(check_command, options))


def test_the_commands_fit_discords_limits():
    tree = create_bot().tree
    assert len(tree.get_commands()) <= 100
    assert all(check_command(command.to_dict(tree)) <= 8000 for command in tree.get_commands())


def test_a_26th_subcommand_fails_before_any_sync():
    group = create_bot().tree.get_command("uw")
    for number in range(25 - len(group.commands)):
        group.add_command(app_commands.Group(name=f"extra{number}", description="Extra"))
    with pytest.raises(ValueError, match="maximum number of child commands"):
        group.add_command(app_commands.Group(name="one-too-many", description="Extra"))


def test_the_bot_asks_for_no_more_than_it_needs():
    assert [name for name, enabled in create_bot().intents if enabled] == ["guilds"]
    tree = create_bot().tree
    assert all(command.to_dict(tree)["integration_types"] == [0] for command in tree.get_commands())
    assert INVITE_PERMISSIONS.value == 309238811648


async def test_commands_are_synced_only_when_they_changed(world):
    await world.restart()
    assert len(world.requests("PUT", "/commands")) == 1
    world.sql("UPDATE notes SET value = 'those of an older version' WHERE name LIKE 'commands:%'")
    await world.restart()
    assert len(world.requests("PUT", "/commands")) == 2
