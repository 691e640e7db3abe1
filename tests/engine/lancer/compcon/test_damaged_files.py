"""Whatever is done to a file, it is refused in one line, or it is read and can be played."""

import copy
import itertools

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.simulation import play_out
from engine.files.uploads import BadFile
from engine.lancer.compcon import read_lcp, read_pilot, with_pack
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from tests.support.compcon import (
    FRAME,
    PACK,
    SYSTEM,
    WEAPON,
    encoded,
    lcp_file,
    mount,
    saved_mech,
    saved_pilot,
)

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
MOD = {"name": "Spikes", "added_tags": [{"id": "tg_ap"}], "added_range": [{"type": "Range", "val": 1}]}
GUN = WEAPON | {"profiles": [{"name": "Near", "range": [{"type": "Cone", "val": 3}]}, {"name": "Far"}]}
PILOT = saved_pilot(
    saved_mech(
        "crab",
        mount(
            {"id": "gun", "data": GUN, "mod": {"id": "spikes", "data": MOD}, "selectedProfile": 0},
            "mw_pistol",
        ),
        systems=[
            {"id": "horn", "data": SYSTEM | {"bonuses": [{"id": "size", "val": "{grit}", "replace": False}]}}
        ],
        fields={"frameData": FRAME},
    ),
    level=2,
    talents=[{"id": "t_engineer", "rank": 1}],
    core_bonuses=["cb_gyges_frame"],
    loadout={"weapons": [{"id": "pg_light_a_c"}]},
    brews=["Old @ 1"],
)
TEXTS = ["", "???", "{1/2/3}", "\ud800", "x" * 5000, "Burst", "Invade", "99d99", "hp", "structure"]
NUMBERS = [0, -1, 0.5, 3, 30, 99, 10**400, float("nan"), float("inf")]
SHAPES = [None, True, [], {}, [[]], [None], ["x"], [{}], [1, 2, 3], {"id": {}}, {"id": "x"}, [{"id": [1]}]]
ODD = st.sampled_from(TEXTS + NUMBERS + SHAPES)


def places(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in inside:
        yield from places(part, (*path, key))
        yield (*path, key)


@st.composite
def reshaped(draw, document):
    """Deeper places come first, so that no change takes away the place of a later one."""
    document, paths = copy.deepcopy(document), list(places(document))
    for index in sorted(draw(st.sets(st.integers(0, len(paths) - 1), min_size=1, max_size=2))):
        *way, last = paths[index]
        holder = document
        for key in way:
            holder = holder[key]
        holder[last] = draw(ODD)
    return document


@st.composite
def corrupted(draw, data):
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=4)) + data[start + draw(st.integers(0, 40)) :]


def attempt(read, data):
    try:
        return read("file", data)
    except BadFile as fault:
        said = str(fault)
    assert said.isprintable()
    assert len(said) < 400
    return None


def plays(options):
    options = Options.model_validate_json(options.model_dump_json())
    assert list(itertools.islice(play_out(LANCER, options, ["random", "random"], "damaged"), 8))


@seeded
@given(reshaped(PILOT).map(encoded) | corrupted(encoded(PILOT)))
def test_a_damaged_pilot_is_refused_or_playable(data):
    pilot = attempt(read_pilot, data)
    for mech in pilot.mechs if pilot else ():
        assert mech.report()
        plays(Options(builds=(mech.build,)))


@seeded
@given(reshaped(PACK).map(lambda files: lcp_file(**files)) | corrupted(lcp_file()))
def test_a_damaged_pack_is_refused_or_playable(data):
    pack = attempt(read_lcp, data)
    if pack and pack.tiers[0].classes:
        plays(with_pack(Options(), pack))
