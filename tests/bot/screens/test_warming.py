import pytest

from bot.games import GAMES
from bot.pictures import cache
from bot.screens.warming import warm_up


@pytest.mark.parametrize("name", GAMES)
def test_warming_up_fills_the_cache(name):
    cache.clear()
    warm_up(GAMES[name].rules, GAMES[name].screens)
    assert cache.SPRITES
