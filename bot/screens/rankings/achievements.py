"""Achievements in words: at an ending, on a profile, and as each game's list."""

from collections.abc import Collection, Sequence

from discord import Embed

from bot.screens.rankings.catalogue import Catalogue
from bot.screens.refs import Ref, feature_ref
from bot.screens.screen import GOLD, Option, Screen, Select
from bot.screens.text import joined, plain
from engine.core.achievements import Achievement

FEATURE = "achievements"
_ON_A_PROFILE = 3

Held = Sequence[tuple[str, str]]
"""The game and key of each, newest first."""


def list_ref(user_id: int, game: str = "") -> Ref:
    return feature_ref(FEATURE, user_id, game)


def named(achievement: Achievement) -> str:
    return f"{achievement.emoji} **{achievement.title}**"


def explained(achievement: Achievement) -> str:
    return joined(named(achievement), achievement.text)


def summary(catalogue: Catalogue, held: Held) -> tuple[str, str]:
    """A heading and its text. The newest are named, and the rest are a press away."""
    known = {(name, each.key): each for name, game in catalogue.games.items() for each in game.achievements}
    earned = [known[key] for key in held if key in known]
    lines = [named(each) for each in earned[:_ON_A_PROFILE]]
    if older := earned[_ON_A_PROFILE:]:
        lines.append(f"and {len(older)} more: {' '.join(each.emoji for each in older)}")
    return joined("Achievements", f"{len(earned)} of {len(known)}"), "\n".join(lines) or "None yet."


def list_screen(catalogue: Catalogue, user_id: int, name: str, held: Held, game: str) -> Screen:
    """With no `game`, that of the newest."""
    games = {key: rules.achievements for key, rules in catalogue.games.items() if rules.achievements}
    game = next(each for each in (game, *(key for key, _ in held), *games) if each in games)
    lines = [
        f"{named(each)} ✅\n{each.text}" if (game, each.key) in held else f"🔒 **{each.title}**\n{each.text}"
        for each in sorted(games[game], key=lambda each: (game, each.key) not in held)
    ]
    embed = Embed(
        title=joined("Achievements", catalogue.titles[game]),
        description="\n".join([f"**{plain(name)}** has {_count(game, games[game], held)}.", *lines]),
        colour=GOLD,
    )
    embed.set_footer(
        text="Only ranked games count, and a duel against the computer takes normal or hard. "
        "Those from a daily appear once its day is over."
    )
    options = [
        Option(
            joined(catalogue.titles[key], _count(key, each, held)),
            list_ref(user_id, key),
            selected=key == game,
        )
        for key, each in games.items()
    ]
    return Screen(embed=embed, rows=[Select("Another game", options)])


def _count(game: str, achievements: Collection[Achievement], held: Held) -> str:
    return f"{sum((game, each.key) in held for each in achievements)} of {len(achievements)}"
