"""`/rules` finds the printed rulebooks' own section numbers and terms."""

import pytest

from bot.games import SCREENS
from bot.screens.rulebook import search

TOPICS = {
    f"{topic.title} · {game}": topic for game, screens in SCREENS.items() for topic in screens.about.topics()
}
PRINTED = """
1.0 1.1 2.0 2.1 2.11 2.12 2.2 2.3 3.0 3.1 3.2 3.21 3.22 3.23 3.24 3.25 3.26 4.0 4.1 4.2 4.3 4.31 4.4 4.41
4.5 5.0 6.0 6.1 6.11 6.12 6.3 7.0 7.1 7.11 7.12 7.13 7.14 7.2 7.3 7.31 7.32 7.33 7.34 7.4
7.41 7.42 7.43 8.0 8.1 8.11 8.2 8.3 9.0 9.1 9.2 9.3 9.4 9.5 9.6 9.7 9.8
"""


def found(query, playing=""):
    return search(TOPICS, query, {name for name in TOPICS if name.endswith(f"· {playing}")})


def test_each_section_of_ultra_warrior_is_in_exactly_one_topic_which_its_number_finds():
    assert sorted(section for topic in TOPICS.values() for section in topic.sections) == sorted(
        PRINTED.split()
    )
    assert all(section in TOPICS[found(section, "vorpal")[0]].sections for section in PRINTED.split())


@pytest.mark.parametrize("query", ["7.33", "§7.33", "Section 7.33", "rule 7,33", "(7.33)", "7.33."])
def test_a_section_number_is_found_however_it_is_written(query):
    assert found(query) == ["Implosion Darts · ultra-warrior"]


def test_a_section_lists_those_under_it_and_one_that_the_book_lacks_finds_nothing():
    assert found("7.4") == ["Barrier and Disruptor · ultra-warrior", "Smoke · ultra-warrior"]
    assert found("7.35") == found("6.2") == []
    assert found("1992")[0].endswith("vorpal")


@pytest.mark.parametrize("playing", ["", *SCREENS])
def test_a_books_own_phrase_finds_its_topic_whatever_is_being_played(playing):
    for query in ("Half Run", "half-run", "the half run"):
        assert found(query, playing)[0] == "Half Run · warp-lancer"
    assert found("Run From Combat", playing)[0] == "Running away · vorpal"
    assert found("action point", playing)[0] == "Turns and initiative · ultra-warrior"


@pytest.mark.parametrize("game", SCREENS)
def test_every_term_finds_its_topic_for_someone_playing_its_game(game):
    terms = {
        term: f"{topic.title} · {game}" for topic in SCREENS[game].about.topics() for term in topic.terms
    }
    assert terms
    assert {term: found(term, game)[0] for term in terms} == terms


@pytest.mark.parametrize(
    ("term", "answer"),
    [
        ("Splitting Movement", "split around your actions"),
        ("Involuntary Movement", "draws no Overwatch"),
        ("Repair Cap", "how many repairs you start with"),
        ("Overwatch", "risks a meltdown"),
    ],
)
def test_a_lancer_term_leads_to_a_topic_that_answers_it(term, answer):
    [topic] = [topic for topic in SCREENS["lancer"].about.topics() if term in topic.terms]
    assert answer in topic.text
