"""Reading, checking and attaching abilities that authors write."""

import json
import tomllib

import pytest

from engine.files.file_types import Upload
from engine.files.uploads import BadFile
from engine.lancer.abilities.facts import Source
from engine.lancer.abilities.hooks import ability_of
from engine.lancer.content.assembly import assemble
from engine.lancer.homebrew import limits
from engine.lancer.options import Options
from engine.lancer.packs import CONTENT_PACKS
from scripts import lancer_schema
from tests.support import cookbook
from tests.support.compcon import build, encoded, gear, lcp, saved_mech
from tests.support.hangar import Hangar, foe, mech, weapon

HIT = {"type": "damage", "amount": 1, "kind": "kinetic"}
BUFF = {"abilities": {"attacks": {"accuracy": 1}}}


def read(content, name="abilities.toml"):
    return CONTENT_PACKS.read(Upload.open(name, content.encode() if isinstance(content, str) else content))


def file_of(**items):
    return read(encoded({"items": items}), "abilities.json")


def acting(*steps, **fields):
    return {"abilities": {"action": "quick", "do": steps}} | fields


@pytest.mark.parametrize("title", cookbook.RECIPES)
def test_each_recipe_is_proved_by_its_case(title):
    passed, failures, warnings = CONTENT_PACKS.trial(read(cookbook.RECIPES[title]), [])
    assert (passed, failures) == (1, ())
    assert not [each for each in warnings if "pass without" in each]


def test_the_cookbooks_frame_is_proved_and_nothing_of_it_is_manual():
    pack = read(cookbook.kiln(), "kiln.lcp")
    assert CONTENT_PACKS.trial(pack, []) == (2, (), ())
    report, _ = CONTENT_PACKS.examine(Upload.open("pilot.json", cookbook.FILES["pilot.json"]), [pack])
    assert (report["mechs"][0]["frame"], report["mechs"][0]["manual"]) == ("mf_kiln", [])


def test_the_cookbooks_error_is_the_real_one():
    with pytest.raises(BadFile) as fault:
        read(cookbook.RECIPES["A counter, and a shot that spends it"].replace('"Spin", add', '"Spni", add'))
    assert str(fault.value) in cookbook.TEXT


def test_the_published_schema_is_that_of_the_models():
    """Writing it fails if a field or a word has no description."""
    assert lancer_schema.PUBLISHED.read_text(encoding="utf-8") == lancer_schema.text()
    assert all(
        each.get("description") or "anyOf" in each for each in lancer_schema.schema()["$defs"].values()
    )


def test_a_file_reads_the_same_as_json_and_as_people_type_it():
    recipe = cookbook.RECIPES["A grenade"]
    typed = (
        recipe.replace('action = "quick"', "Action = “Quick”").replace('"1d6"', '"D6"').replace("\n", "\r\n")
    )
    as_json = json.dumps({"$schema": "schema.json"} | tomllib.loads(recipe))
    assert read(f"\ufeff{typed}") == read(recipe) == read(as_json, "abilities.json")


def nested(depth):
    return {"type": "if", "when": {}, "then": nested(depth - 1)} if depth else HIT


@pytest.mark.parametrize(
    ("item", "said"),
    [
        ({"abilitys": []}, "it, abilitys: there is no such field"),
        (acting({"type": "explode"}), r"it, abilities.*do\[1\]: .*type.* should be one of"),
        (acting({"type": "apply", "effect": "Glow"}), r'do\[1\].effect: there is no lasting .* "Glow"'),
        (acting({"type": "end", "effect": "Glow"}), 'no lasting effect called "Glow"'),
        (acting({"type": "count", "counter": "Nope"}), 'no counter called "Nope"'),
        (acting(HIT | {"to": {"has": "stuned"}}), 'The nearest is "stunned"'),
        (acting(HIT | {"to": "other"}), r"do\[1\].to: this means something only"),
        (acting({"type": "inflict", "statuses": "engaged"}), "engaged cannot be put on"),
        (acting({"type": "apply", "effect": "E"}, effects={"E": {"body": {}}}), "with a `create` step"),
        (acting(HIT | {"amount": "21d6"}), "at most 20 dice"),
        (acting(HIT | {"amount": {"of": "hp", "sides": 6}}), "needs a `most` of 20"),
        (acting(HIT | {"to": {"burst": 11}}), "burst: this may come to at most 10"),
        (acting(HIT | {"to": {"burst": {"of": "hp"}}}), "Give it a `most`"),
        (acting(nested(12)), "at most 12 deep"),
        (acting(HIT | {"to": {"near": {"near": {"near": {}}}}}), "no third"),
        (acting(*[HIT | {"to": {"near": {"near": {}}}}] * 5), "an item may weigh 200"),
        (acting({"type": "extra"}), "needs a `limit`"),
        (
            acting(*[{"type": "create", "effect": "E", "copies": 3}] * 3, effects={"E": {}}),
            "at most 8 things",
        ),
        ({"abilities": [BUFF["abilities"] | {"text": "word " * 100}] * 20}, "9,000 characters"),
        ({"abilities": BUFF["abilities"] | {"name": "@everyone"}}, "none that Discord acts on"),
        ({"1": BUFF}, r'\[items."it.1"\]'),
    ],
)
def test_a_fault_names_its_place_and_its_cause(item, said):
    with pytest.raises(BadFile, match=said):
        file_of(it=item)


def test_an_official_item_keeps_our_abilities():
    with pytest.raises(BadFile, match="mw_pistol: this is an official item"):
        file_of(mw_pistol=BUFF)


def test_a_fault_in_a_packs_abilities_costs_only_that_items():
    broken = cookbook.FILES["abilities.toml"].replace(b"burst = 2", b"burst = 99")
    pack = read(cookbook.kiln(abilities_toml=broken), "kiln.lcp")
    assert (pack.traits["mf_kiln_hot_blood"].manual, pack.traits["mf_kiln_core_power"].manual) == (
        False,
        True,
    )
    assert "mf_kiln_core_power" in CONTENT_PACKS.warnings(pack)[0]


@pytest.mark.parametrize(
    ("case", "said"),
    [
        ({"script": [{"expect": {"1": {"hp": 1}}}]}, "1.hp should be 1, and is 30"),
        ({"script": [{"expect": {"A": {"luck": 1}}}]}, "there is no A.luck"),
        ({"script": [{"do": "dance"}]}, "dance"),
        ({"script": [{"do": "turn"}]}, "`of` should be"),
        ({"units": {"B": {}}}, "unit B needs an `at`"),
        ({"units": {"A": {"luck": 1}}}, "no statistic or track called luck"),
        ({"units": {"A": {"gear": ["ms_nope"]}}}, "no item called ms_nope"),
    ],
)
def test_a_case_that_fails_or_makes_no_sense_says_why(case, said):
    cases = [{"item": "it", "name": "Trial", "script": [{}]} | case]
    pack = read(encoded({"items": {"it": BUFF}, "case": cases}), "abilities.json")
    (failure,) = CONTENT_PACKS.trial(pack, []).failures
    assert failure.startswith('Case "Trial", line 1')
    assert said in failure


def test_a_case_that_does_not_need_its_item_is_pointed_out():
    cases = [{"item": "it", "name": "Idle", "script": [{}]}]
    pack = read(encoded({"items": {"it": BUFF}, "case": cases}), "abilities.json")
    said = "The cases of it pass without ability 1, so none of them tests that."
    assert said in CONTENT_PACKS.trial(pack, []).warnings


def test_abilities_attach_to_a_mechs_gear_and_talents_and_to_npc_features_at_every_tier():
    pack = lcp(talents=[{"id": "t_own", "name": "Own", "ranks": [{"name": "Knack", "description": "Odd."}]}])
    saved = saved_mech("sy__mf_tin_crab", systems=["sy__ms_fog_horn"])
    flown = build(saved, packs=[pack], talents=[{"id": "t_own", "rank": 1}])
    options = CONTENT_PACKS.options(pack, {}).model_copy(update={"builds": (flown,)})
    written = file_of(**dict.fromkeys(("sy__ms_fog_horn", "t_own.1", "npcf_mask"), BUFF))
    found = CONTENT_PACKS.attached(options, [written])
    items = [gear(found.builds[0])[name] for name in ("Fog Horn", "Knack")]
    items += [tier.items["pack npcf_mask"] for tier in found.forces.tiers]
    assert [(item.manual, item.abilities[0].attacks.accuracy) for item in items] == [(False, 1)] * 5
    assert items[0].tags.limited == "2"
    assert CONTENT_PACKS.attached(options, [file_of(elsewhere=BUFF)]) is options


def test_a_file_by_itself_outranks_a_packs_own_abilities():
    pack = read(cookbook.kiln(), "kiln.lcp")
    options = Options(builds=(build(saved_mech("mf_kiln"), packs=[pack]),))
    found = CONTENT_PACKS.attached(options, [pack, file_of(mf_kiln_hot_blood=BUFF)])
    assert gear(found.builds[0])["Hot Blood"].abilities[0].when is None


def test_a_mech_whose_written_abilities_weigh_too_much_is_refused():
    keys = [f"ms_{number}" for number in range(5)]
    pack = lcp(systems=[{"id": key, "name": key} for key in keys])
    options = Options(builds=(build(saved_mech(systems=keys), packs=[pack]),))
    heavy = file_of(**dict.fromkeys(keys, acting(*[HIT | {"to": {"near": {"near": {}}}}] * 4)))
    assert limits.weight_of(assemble(options.builds[0]).items.values()) == 0
    with pytest.raises(BadFile, match="Biscuit: its written abilities weigh"):
        CONTENT_PACKS.attached(options, [heavy])


def test_a_wrong_source_is_an_error_and_not_a_blank_ability():
    field = Hangar(mech(weapon()), foe()).field
    assert not ability_of(field, Source("A", "", "Invade")).do
    for key in ("Gun", "no such item"):
        with pytest.raises(LookupError):
            ability_of(field, Source("A", key, key))
