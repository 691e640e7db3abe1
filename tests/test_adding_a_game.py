"""The game in the guide is real: its code is run as it stands, and played through the real client."""

import re
import sys
from pathlib import Path
from types import ModuleType

from bot import games
from engine.core.playback import replay
from tests.support.world import labels, refusal, text

GUIDE = Path(__file__).parents[1] / "docs" / "adding-a-game.md"


async def test_the_guides_game_plays_to_its_end_through_a_restart(world, monkeypatch):
    monkeypatch.setitem(sys.modules, "pig", pig := ModuleType("pig"))
    exec("\n".join(re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.S)), vars(pig))
    plugin = games.GamePlugin(pig.Pig(), pig.PIG_SCREENS, pig.add_commands)
    for registry, entry in (
        (games.GAMES, plugin),
        (games.RULES, plugin.rules),
        (games.SCREENS, plugin.screens),
    ):
        monkeypatch.setitem(registry, "pig", entry)
    await world.restart()
    await world.one.slash("play pig")
    assert "pot is empty" in refusal(await world.one.slash("pig bank"))
    await world.one.slash("pig roll")
    await world.restart()
    while "Roll" in labels(world.board()):
        await world.one.press(world.board(), "Bank" if "Bank" in labels(world.board()) else "Roll")
    table = await world.table()
    assert "banked" in text(world.board())
    assert replay(table.game, await world.parts.record(table)).match.outcome == table.match.outcome
