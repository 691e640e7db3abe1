"""`/rules`: each game's topics as short pages, and searching them."""

import difflib
import math
import re
from collections.abc import Container, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from discord import ButtonStyle, Embed

from bot.screens.matching import fold, name_in
from bot.screens.refs import Ref, feature_ref
from bot.screens.screen import BRAND, MOST_OPTIONS, MOST_ROWS, Button, Option, Row, Screen, Select
from bot.screens.text import counted, joined
from engine.core.content import read_toml
from engine.core.model import Model

RULES = "rules"
"""The name of the feature that turns the pages."""
HOUSE = "🏠"
_UNBROKEN = re.compile(r"(?:```.*?```|[^\n])+\n*", re.DOTALL)
"""What stays on one page: a line, or a chart in a code block."""
_PAGE = 680
"""In characters. A phone shows about this many with the controls."""
_LONGEST_KEY = 40
_SECTION = re.compile(r"(?:§|rule|section|sec\.?)?\s*\(?(\d{1,2})(?:[.,](\d{1,2}))?[.)]?", re.IGNORECASE)
_FILLER = frozenset({"a", "and", "can", "do", "does", "how", "i", "is", "of", "the", "to", "what", "work"})


class Topic(Model):
    title: str
    keywords: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()
    """The printed rulebook's numbers for it, such as "7.33"."""
    terms: tuple[str, ...] = ()
    """The printed rulebook's own headings and names for it."""
    text: str
    house: tuple[str, ...] = ()
    """Rulings made where the printed rules are silent or lost."""
    key: str = ""
    kind: str = ""
    """A catalogue's entry has both: a lasting id, and what it is in a word or two."""
    related: tuple[str, ...] = ()
    """The keys of the entries that it leads to."""


class Book(NamedTuple):
    game: str
    title: str
    topics: Sequence[Topic]
    entries: Sequence[Topic] = ()


def read_topics(folder: str, charts: Mapping[str, str] | None = None) -> list[Topic]:
    """A game's `rules.toml`. A name in braces in a topic's text is replaced from `charts`."""
    entries = _entries(folder)
    return [
        Topic.model_validate(entry | {"text": entry["text"].format_map(charts or {})}) for entry in entries
    ]


@cache
def _entries(folder: str) -> tuple[dict[str, Any], ...]:
    return tuple(read_toml(folder, "rules.toml")["topics"])


def rules_ref(game: str = "", topic: Topic | None = None, page: int = 0, control: str = "") -> Ref:
    """A topic goes by its title, which outlasts its place in the book. With no game it is the contents.

    Two controls may lead to the same page, and their ids must still differ.
    """
    return feature_ref(RULES, game, _key(topic) if topic else "", page, control)


def _key(topic: Topic) -> str:
    return topic.key or fold(topic.title)[:_LONGEST_KEY]


@lru_cache(maxsize=256)
def _index(topic: Topic) -> tuple[str, list[str], str]:
    """Its title, tags and body, folded. Autocomplete searches them at every key."""
    tags = [fold(word) for word in (*topic.title.split(), *topic.keywords, *" ".join(topic.terms).split())]
    return fold(topic.title), tags, fold(" ".join((topic.text, *topic.house)))


@lru_cache(maxsize=256)
def _terms(topic: Topic) -> frozenset[str]:
    return frozenset(map(_as_term, topic.terms))


def _as_term(text: str) -> str:
    """The same with or without "the", and in the plural."""
    return "".join(word.removesuffix("s") for word in _words(text))


def _by_section(topics: Mapping[str, Topic], query: str) -> list[str] | None:
    """The section itself, then those under it. None if the query is no section's number."""
    found = _SECTION.fullmatch(query.strip())
    if found is None:
        return None
    number = f"{int(found[1])}.{(found[2] or '').rstrip('0')}"
    exact = [name for name, topic in topics.items() if number in (s.rstrip("0") for s in topic.sections)]
    under = [name for name, topic in topics.items() if any(s.startswith(number) for s in topic.sections)]
    # A bare number may be one that the rules mention, so it falls back on the text.
    return list(dict.fromkeys(exact + under)) or (None if found[2] is None else [])


def _words(query: str) -> list[str]:
    return [word for word in map(fold, query.split()) if word and word not in _FILLER]


def search(topics: Mapping[str, Topic], query: str, favoured: Container[str] = ()) -> list[str]:
    """The names of the topics that match, best first. A `favoured` one goes ahead if it has every word.

    Only a rulebook's own term of several words goes ahead of that, as it can mean nothing else.
    """
    if (numbered := _by_section(topics, query)) is not None:
        return numbered
    whole, term = fold(query), _as_term(query)
    words = _words(query)
    ranks = {}
    for name, topic in topics.items():
        title, tags, body = _index(topic)
        scores = [
            8 * (word in tags)
            + 2 * (word in title)
            + 4 * any(tag.startswith(word) for tag in tags)
            + 2 * bool(difflib.get_close_matches(word, tags, 1, 0.8))
            + min(body.count(word), 3) / 2
            for word in words
        ]
        is_named, is_term = whole == fold(name), term in _terms(topic)
        is_phrase = is_term and len(words) > 1
        if score := 100 if is_named or whole == title else 99 if is_term else sum(scores) + (not words):
            is_favoured = name in favoured and (is_term or all(scores))
            ranks[name] = (not is_named, not is_phrase, not is_favoured, -score, name not in favoured)
    return sorted(ranks, key=ranks.__getitem__)


def is_about(topic: Topic, query: str) -> bool:
    """Whether its title or its keywords have every word of the query, or the query is its number."""
    _, tags, _ = _index(topic)
    words = _words(name_in(query))
    return bool(_SECTION.fullmatch(query.strip())) or all(any(t.startswith(w) for t in tags) for w in words)


def is_named(topic: Topic, query: str) -> bool:
    return fold(name_in(query)) == fold(topic.title) or _as_term(query) in _terms(topic)


def pages_of(topic: Topic) -> list[str]:
    """As few as fit a phone, and of about equal length. Every page with house rulings has their heading."""
    lines = _UNBROKEN.findall(topic.text.strip())
    rulings = [f"- {ruling}\n" for ruling in topic.house]
    length = sum(map(len, lines + rulings))
    share = length / math.ceil(length / _PAGE)
    pages: dict[int, str] = {}
    passed = 0
    for place, line in enumerate(lines + rulings):
        number = int((passed + len(line) / 2) // share)
        needs_heading = place == len(lines) or (place > len(lines) and number not in pages)
        pages[number] = pages.get(number, "") + f"\n\n**{HOUSE} House rulings**\n" * needs_heading + line
        passed += len(line)
    return [page.strip() for page in pages.values()]


def page_about(topic: Topic, query: str) -> int:
    """The first page with the most of the query's words. A query that names the topic gets its start."""
    words = [word for word in _words(name_in(query)) if word not in fold(topic.title)]
    words = [] if _SECTION.fullmatch(query.strip()) else words
    found = [sum(word in page for word in words) for page in map(fold, pages_of(topic))]
    return found.index(max(found))


def find_page(book: Book, key: str, page: str) -> tuple[Topic, int]:
    """What a ref names. The book may have changed since, and then it opens as near as it can."""
    topic = next((topic for topic in (*book.topics, *book.entries) if _key(topic) == key), book.topics[0])
    return topic, min(int(page) if page.isdecimal() else 0, len(pages_of(topic)) - 1)


def topic_screen(
    book: Book, topic: Topic, page: int = 0, matches: Sequence[tuple[Book, Topic]] = ()
) -> Screen:
    """`matches` are what else a search found."""
    pages, following = pages_of(topic), () if topic.kind else book.topics[book.topics.index(topic) + 1 :]
    title = topic.title if len(pages) == 1 else f"{topic.title} ({page + 1} of {len(pages)})"
    embed = Embed(title=title, description=pages[page], colour=BRAND).set_author(
        name=joined(book.title, topic.kind.partition(",")[0])
    )
    if topic.sections:
        embed.set_footer(text=f"In the printed rules: {', '.join(topic.sections)}")
    turns = []
    if page:
        turns.append(Button("Back", rules_ref(book.game, topic, page - 1, "back")))
    if page + 1 < len(pages):
        turns.append(Button("Read on", rules_ref(book.game, topic, page + 1, "next"), ButtonStyle.primary))
    elif following:
        turns.append(Button("Next topic", rules_ref(book.game, following[0], 0, "next")))
    rows: list[Row] = [[*turns, Button("All games", rules_ref())]]
    if matches:
        found = [
            Option(other.title, rules_ref(source.game, other), joined(other.kind, source.title))
            for source, other in matches
        ]
        rows.append(Select("Other matches…", found[:MOST_OPTIONS]))
    if topic.kind:
        return Screen(embed=embed, rows=[*rows, *_related(book, topic)])
    options = [Option(other.title, rules_ref(book.game, other)) for other in book.topics]
    for start in range(0, len(options), MOST_OPTIONS):
        rows.append(Select("More topics…" if start else "Topics…", options[start : start + MOST_OPTIONS]))
    return Screen(embed=embed, rows=rows[:MOST_ROWS])


def _related(book: Book, entry: Topic) -> list[Row]:
    by_key = {each.key: each for each in book.entries}
    found = [by_key[key] for key in dict.fromkeys(entry.related) if key in by_key][:MOST_OPTIONS]
    options = [Option(each.title, rules_ref(book.game, each), each.kind) for each in found]
    return [Select("See also…", options)] if options else []


def contents_screen(books: Sequence[Book]) -> Screen:
    text = (
        "Choose a game, or search with `/rules topic:` and any word or section number. The game that "
        f"you are playing, or last played, is searched first.\n\nIn a topic, {HOUSE} marks our house rulings."
    )
    options = [Option(book.title, rules_ref(book.game), counted(len(book.topics), "topic")) for book in books]
    return Screen(
        embed=Embed(title="Rules", description=text, colour=BRAND), rows=[Select("Choose a game…", options)]
    )
