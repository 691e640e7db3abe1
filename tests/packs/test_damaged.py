"""A damaged file is read or refused. It never crashes a reader."""

import copy
import tomllib
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games import GAMES, PACK_FORMATS
from engine.core.match import Match
from engine.files.file_types import Upload
from engine.files.packs import read_pack
from engine.files.uploads import BadFile
from tests.support.packs import CHASE, DECK, SET, SHEET, zipped

FILES = {
    "deck.toml": DECK.encode(),
    "deck.csv": SHEET.encode(),
    "set.toml": SET.encode(),
    "scenario.toml": CHASE.encode(),
    "scenario.zip": zipped({"mine/scenario.toml": CHASE}),
}
FIELDS = {"vorpal": DECK, "warp-lancer": SET, "ultra-warrior": CHASE}
JUNK = st.binary(max_size=6) | st.sampled_from(
    [b'"', b"'''", b"\n", b",", b";", b"[", b"=", b"\0", b"-1", b"9" * 30]
)
VALUES = st.recursive(
    st.sampled_from([0, 1, -1, 10**30, 1.5, float("nan"), True, "", " ", "\u200d", "1414", "Lance", date.min])
    | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "rows", "kind"]), inner)
    ),
    max_leaves=3,
)


def check_starts(game, pack):
    plugin = GAMES[game]
    options = PACK_FORMATS[game].options(pack, {})
    assert type(options).model_validate_json(options.model_dump_json()) == options
    PACK_FORMATS[game].warnings(pack)
    Match.start(plugin.rules, options, plugin.rules.seating(options).most, "seed")


def check_clear(fault, name):
    assert str(fault).startswith(name)
    assert str(fault).isprintable()
    assert len(str(fault)) < 600


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.randoms(use_true_random=True), st.integers(0, 40), JUNK), min_size=1, max_size=3)
)
def test_damaged_bytes_get_a_clear_refusal(name, wounds):
    data = FILES[name]
    for rng, length, junk in wounds:
        start = rng.randrange(len(data) + 1)
        data = data[:start] + junk + data[start + length :]
    try:
        game, pack, *_ = read_pack(PACK_FORMATS, name, data)
    except BadFile as fault:
        check_clear(fault, name)
    else:
        check_starts(game, pack)


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("game", FIELDS)
def test_a_field_that_is_missing_or_of_any_other_type_gets_a_clear_refusal(game):
    whole = tomllib.loads(FIELDS[game])

    @settings(max_examples=100)
    @given(st.randoms(use_true_random=True), st.none() | VALUES)
    def damage(rng, value):
        fields = copy.deepcopy(whole)
        parent, key = rng.choice(list(places(fields)))
        if value is None:
            del parent[key]
        else:
            parent[key] = value
        try:
            pack = PACK_FORMATS[game].read(Upload("mine.toml", b"", fields))
        except BadFile as fault:
            check_clear(fault, "mine.toml")
        else:
            check_starts(game, pack)

    damage()
