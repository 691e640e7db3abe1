"""`/rules` and `/help`."""

import difflib
from collections.abc import Container, Mapping, Sequence
from functools import cache
from typing import Any

from discord import Embed

from bot.screens.matching import fold
from bot.screens.screen import BRAND, Screen
from engine.core.content import read_toml
from engine.core.model import Model

HOUSE = "🏠"
UNOFFICIAL = "Gamewarden is unofficial. The games belong to their publishers."

_FILLER = frozenset({"a", "and", "can", "do", "does", "how", "i", "is", "of", "the", "to", "what", "work"})
_COMMANDS = """\
Buttons do everything. Each game also has its own commands: type `/` to see them.
`/board` posts the board again, or as text
`/sheet` shows what only you may see
`/undo` takes back a move, but never a roll or a draw
`/resign` gives up the game
A lobby's clock gives each decision 90 seconds, a day, or no limit."""
_ANY_TIME = """\
`/rules` searches the rules
`/roll` rolls dice, such as `3d6+2`
`/daily` is today's challenge, the same for the whole server
`/leaderboard` and `/profile` show this server's rankings
`/privacy` exports or deletes your data"""
_MODERATING = """\
`/settings` chooses channels, the time zone and defaults
`/end` closes a table, `/void` strikes a result, and `/reset-season` starts the month again"""
_FOR_MANAGERS = """\
`/pack export` gives cards or a scenario to change
`/pack add` makes your own, or a content pack, playable here"""


class Topic(Model):
    title: str
    keywords: tuple[str, ...] = ()
    text: str
    house: tuple[str, ...] = ()
    """Rulings made where the printed rules are silent or lost."""


def read_topics(folder: str, charts: Mapping[str, str] | None = None) -> list[Topic]:
    """A game's `rules.toml`. A name in braces in a topic's text is replaced from `charts`."""
    entries = _entries(folder)
    return [
        Topic.model_validate(entry | {"text": entry["text"].format_map(charts or {})}) for entry in entries
    ]


@cache
def _entries(folder: str) -> tuple[dict[str, Any], ...]:
    return tuple(read_toml(folder, "rules.toml")["topics"])


def search(topics: Mapping[str, Topic], query: str, favoured: Container[str] = ()) -> list[str]:
    """The names of the topics that match, best first, with the `favoured` ones ahead."""
    words = [word for word in map(fold, query.split()) if word and word not in _FILLER]

    def score(name: str) -> float:
        topic = topics[name]
        if fold(query) in (fold(name), fold(topic.title)):
            return 100
        tags = [fold(word) for word in (*topic.title.split(), *topic.keywords)]
        body = fold(" ".join((topic.text, *topic.house)))
        return sum(
            8 * (word in tags)
            + 2 * (word in fold(topic.title))
            + 4 * any(tag.startswith(word) for tag in tags)
            + 2 * bool(difflib.get_close_matches(word, tags, 1, 0.8))
            + min(body.count(word), 3) / 2
            for word in words
        )

    scores = {name: score(name) + (not words) for name in topics}
    found = [name for name in topics if scores[name]]
    return sorted(found, key=lambda name: (fold(name) != fold(query), name not in favoured, -scores[name]))


def topic_screen(game: str, topic: Topic, related: Sequence[str] = ()) -> Screen:
    embed = Embed(title=topic.title, description=topic.text.strip(), colour=BRAND).set_author(name=game)
    if topic.house:
        embed.add_field(name=f"{HOUSE} House rulings", value="\n".join(f"- {line}" for line in topic.house))
    if related:
        embed.set_footer(text=f"See also: {', '.join(related)}")
    return Screen(embed=embed)


def contents_screen(games: Mapping[str, Sequence[Topic]]) -> Screen:
    embed = Embed(title="Rules", description="Search with `/rules topic:` and any word.", colour=BRAND)
    for game, topics in games.items():
        embed.add_field(name=game, value=" · ".join(topic.title for topic in topics), inline=False)
    return Screen(embed=embed.set_footer(text=f"In a topic, {HOUSE} marks our house rulings."))


def help_screen(pitches: Mapping[str, str], notices: Sequence[str], *, manages: bool = False) -> Screen:
    text = (
        "I referee tabletop games: I keep the secrets, roll the dice and keep the score. No rulebook needed."
    )
    embed = Embed(title="Gamewarden", description=text, colour=BRAND)
    embed.set_footer(text="\n\n".join([UNOFFICIAL, *notices]))
    games = "\n".join(f"`/play {name}` {pitch}" for name, pitch in pitches.items())
    for name, value in (
        ("Start a game", games),
        ("At a table", _COMMANDS),
        ("Any time", _ANY_TIME),
        ("For moderators", _MODERATING),
    ):
        embed.add_field(name=name, value=value, inline=False)
    if manages:
        embed.add_field(name="Your own content", value=_FOR_MANAGERS, inline=False)
    return Screen(embed=embed)
