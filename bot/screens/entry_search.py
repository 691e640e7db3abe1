"""Finding a catalogue's entries for `/rules`. There are hundreds, so only their names are searched."""

import difflib
from collections.abc import Container, Mapping

from bot.screens import rulebook
from bot.screens.matching import fold
from bot.screens.rulebook import Topic

_LEADING_TOPICS = 3
_SHORTEST_TYPO = 4


class EntryIndex:
    """By the labels that autocomplete shows."""

    def __init__(self, entries: Mapping[str, Topic]) -> None:
        self._labels = {fold(label): label for label in entries}
        self._named: dict[str, list[str]] = {}
        for names in (lambda entry: (entry.title,), lambda entry: entry.terms):
            for label, entry in entries.items():
                for name in names(entry):
                    self._named.setdefault(fold(name), []).append(label)
        self._words = {
            label: [
                fold(word) for name in (entry.title, *entry.terms) for word in name.replace("-", " ").split()
            ]
            for label, entry in entries.items()
        }

    def merged(self, topics: Mapping[str, Topic], query: str, favoured: Container[str]) -> list[str]:
        """The topics and the entries that match, best first.

        An entry goes ahead of a topic about the same words only for someone who plays its game.
        """
        if label := self._labels.get(fold(query)):
            return [label]
        found, exact = rulebook.search(topics, query, favoured), self._named.get(fold(query), [])
        others = self._like(query)
        is_claimed = any(rulebook.is_about(topics[name], query) for name in found[:_LEADING_TOPICS])
        is_elsewhere = (
            bool(found) and found[0] in favoured and not any(each in favoured for each in (*exact, *others))
        )
        is_a_term = bool(found) and found[0] in favoured and rulebook.is_named(topics[found[0]], query)
        first = [each for each in exact if each in favoured and not is_a_term]
        leading = found[:_LEADING_TOPICS] if is_claimed or is_elsewhere else []
        return list(dict.fromkeys([*first, *leading, *exact, *others, *found]))

    def _like(self, query: str) -> list[str]:
        """Those with a word that starts with each of the query's, or else with nearly that name."""
        whole, wanted = fold(query), [word for word in map(fold, query.replace("-", " ").split()) if word]
        if not wanted or whole.isdecimal():
            return []
        starting = [
            label for name, labels in self._named.items() if name.startswith(whole) for label in labels
        ]
        worded = [
            label
            for label, words in self._words.items()
            if all(any(word.startswith(each) for word in words) for each in wanted)
        ]
        if starting or worded or len(whole) < _SHORTEST_TYPO:
            return [*starting, *worded]
        return [
            label
            for name in difflib.get_close_matches(whole, self._named, 3, 0.8)
            for label in self._named[name]
        ]
