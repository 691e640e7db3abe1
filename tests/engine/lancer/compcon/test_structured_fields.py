"""COMP/CON's structured fields as abilities. Each is shown at work in a small fight."""

import pytest

from engine.lancer.cases.format import Case
from engine.lancer.cases.running import failure_of
from engine.lancer.content.supplements import official
from tests.support.compcon import FRAME, WEAPON, build, gear, lcp, saved_mech

SLOWED = {"id": "slow", "duration": "next_turn_end_target"}
RANGE = [{"type": "Range", "val": 5}]
GUN = {"id": "it", "damage": [{"type": "Kinetic", "val": 3}], "tags": []}


def system(**fields):
    return lcp(systems=[{"id": "it", "name": "Thing"} | fields]).systems["it"]


def action(**fields):
    return system(actions=[{"activation": "Quick"} | fields])


def weapon(**fields):
    return lcp(weapons=[WEAPON | GUN | fields]).weapons["it"]


def holds(part, *script, **units):
    case = Case.model_validate({"item": "it", "name": "Case", "script": script, "units": units})
    items = {"it": part.as_item(), "rifle": weapon().as_item()}
    assert failure_of(case, items, restarting=True) is None


def use(*dice, expect, **aim):
    return {"do": "activate", "gear": "it", "dice": dice, "expect": expect} | aim


def shot(*dice, expect, **more):
    return {"do": "skirmish", "weapon": "it", "target": "1", "dice": dice, "expect": expect} | more


def test_a_status_follows_a_failed_save_and_lasts_as_its_duration_says():
    part = action(add_status=[SLOWED | {"save": "hull"}], range=RANGE)
    holds(part, use(10, target="1", expect={"1": {"lacks": "slowed"}}))
    holds(
        part,
        use(9, target="1", expect={"1": {"has": "slowed"}, "check": {"skill": "hull"}}),
        {"do": "turn", "of": "A", "expect": {"1": {"lacks": "slowed"}}},
    )
    holds(part, use(target="1", expect={}) | {"refused": True}, **{"1": {"at": "0511"}})


@pytest.mark.parametrize(("halves", "left"), [(True, 27), (False, 30)])
def test_a_save_halves_an_areas_damage_only_with_save_half(halves, left):
    damage = {"type": "Explosive", "val": "1d6", "save": "agi", "save_half": halves, "aoe": True}
    part = action(damage=[damage], range=[*RANGE, {"type": "Blast", "val": 1}])
    expected = {"1": {"hp": left}, "2": {"hp": 24}}
    holds(part, use(6, 15, 2, hex="0510", expect=expected), **{"2": {"at": "0511"}})


def test_an_invade_does_its_results_on_a_hit():
    part = action(activation="Invade", add_status=[SLOWED])
    holds(part, use(8, target="1", expect={"1": {"has": "slowed", "heat": 2}}))
    holds(part, use(7, target="1", expect={"1": {"lacks": "slowed", "heat": 0}}))


def test_frequency_heat_and_cost_are_kept():
    shield = [{"type": "overshield", "val": "{grit} + 4", "target": "self"}]
    act = {"activation": "Free", "frequency": "1/scene", "heat_cost": 2, "cost": 2, "add_other": shield}
    part = system(actions=[act], tags=[{"id": "tg_limited", "val": 5}])
    expected = {"A": {"overshield": 6, "heat": 2, "charges": {"it": 3}}}
    again = use(expect={}) | {"refused": True}
    holds(part, use(expect=expected), {"do": "turn", "of": "A"}, again, A={"grit": 2})


def test_a_resistance_with_no_condition_is_always_on():
    part = system(active_effects=[{"name": "Hide", "add_resist": [{"resist": "Kinetic", "target": "self"}]}])
    fired = {"do": "skirmish", "weapon": "gun", "target": "A", "dice": [15], "expect": {"A": {"hp": 8}}}
    holds(part, {"do": "turn", "of": "1"}, fired)
    assert not part.manual


def test_bonus_damage_under_a_condition_is_for_its_player_to_call():
    effect = {"name": "Ambush", "condition": "You are unseen.", "bonus_damage": {"val": "1d6"}}
    part = system(active_effects=[effect | {"frequency": "1/round"}])
    armed = {"gear": ["rifle"]}
    holds(part, shot(15, weapon="rifle", expect={"1": {"hp": 27}}), A=armed)
    holds(part, shot(15, 4, weapon="rifle", using="Ambush", expect={"1": {"hp": 23}}), A=armed)
    assert part.manual
    assert part.abilities[0].manual


def test_a_weapons_on_hit_on_crit_and_on_miss_each_wait_for_their_result():
    part = weapon(
        on_hit={"add_status": [SLOWED]},
        on_crit={"add_status": ["prone"], "bonus_damage": {"val": 2}},
        on_miss={"damage": [{"type": "Heat", "val": 1}]},
    )
    holds(part, shot(15, expect={"1": {"hp": 27, "has": "slowed", "lacks": "prone", "heat": 0}}))
    holds(part, shot(20, expect={"1": {"hp": 25, "has": ["slowed", "prone"]}}))
    holds(part, shot(2, expect={"1": {"hp": 30, "lacks": "slowed", "heat": 1}}))


def test_a_profiles_on_hit_is_its_own():
    profiles = [
        {"name": "Net", "on_hit": {"add_status": [SLOWED]}},
        {"name": "Slug", "on_hit": {"add_status": ["jammed"]}},
    ]
    part = weapon(profiles=profiles)
    holds(part, shot(15, expect={"1": {"has": "slowed", "lacks": "jammed"}}))
    holds(part, shot(15, using="Slug", expect={"1": {"has": "jammed", "lacks": "slowed"}}))


def test_a_deployable_has_its_statistics_and_can_be_recalled():
    drone = {"name": "Gnat", "type": "Drone", "hp": "5 + {grit}", "evasion": 12, "recall": "Quick"}
    placed = {"Gnat": {"hp": 6, "stats": {"evasion": 12}}}
    recall = {"do": "activate", "use": "Recall", "expect": {"deployed": []}}
    holds(system(deployables=[drone]), use(hex="0506", expect=placed), recall, A={"grit": 1})


@pytest.mark.parametrize(
    ("kind", "detail", "reaches"),
    [
        ("Drone", "", True),
        ("Drone", "Deploy this drone to a free space within Sensors.", True),
        ("Drone", "Deploy this drone to a free adjacent space.", False),
        ("Deployable", "", False),
    ],
)
def test_only_a_drone_is_deployed_within_sensors(kind, detail, reaches):
    part = system(deployables=[{"name": "Gnat", "type": kind, "size": 1, "detail": detail}])
    placed = use(hex="0508", expect={"Gnat": {"hp": 5}})
    holds(part, placed if reaches else use(hex="0508", expect={}) | {"refused": True})
    assert not part.manual


def test_bonus_damage_that_its_own_text_qualifies_is_for_its_player_to_call():
    bonus = {"val": "1d6", "detail": "1d6 bonus damage against a Prone target."}
    part, armed = system(active_effects=[{"name": "Stomp", "bonus_damage": bonus}]), {"gear": ["rifle"]}
    holds(part, shot(15, weapon="rifle", expect={"1": {"hp": 27}}), A=armed)
    holds(part, shot(15, 4, weapon="rifle", using="Stomp", expect={"1": {"hp": 23}}), A=armed)
    assert part.manual


@pytest.mark.parametrize(
    "fields",
    [
        {"bonuses": [{"id": "damage", "val": 2, "range_types": ["Cone"]}]},
        {"bonuses": [{"id": "damage", "val": 2, "replace": True}]},
        {"on_hit": {"bonus_damage": {"val": 2, "detail": "Only against drones."}}},
        {"on_hit": {"attack": "tech", "add_status": [SLOWED]}},
        {"on_hit": {"add_status": [SLOWED | {"save": {"stat": "hull", "aoe": True}}]}},
        {"on_hit": {"add_status": [SLOWED], "save": {"stat": "hull", "aoe": True}}},
    ],
)
def test_a_field_with_a_qualifier_that_the_bot_cannot_apply_is_left_to_the_table(fields):
    part = weapon(**fields)
    assert (part.manual, part.abilities) == (True, ())


def test_a_counter_starts_at_its_default():
    part = system(counters=[{"id": "c", "name": "Steam", "min": 1, "max": 6, "default_value": 6}])
    holds(part, {"expect": {"A": {"counter": {"Steam": 6}}}})


def test_a_bonus_can_give_accuracy_and_pick_its_weapons():
    def aimed(kind):
        return system(bonuses=[{"id": "attack", "accuracy": 1, "weapon_types": [kind]}])

    armed = {"gear": ["rifle"]}
    holds(aimed("Cannon"), shot(9, 1, weapon="rifle", expect={"attack": {"accuracy": 1}}), A=armed)
    holds(aimed("Nexus"), shot(9, weapon="rifle", expect={"attack": {"accuracy": 0}}), A=armed)


def test_a_core_powers_bonuses_last_from_its_use():
    core = FRAME["core_system"] | {"active_bonuses": [{"id": "attack", "accuracy": 1}], "use": "Scene"}
    part = lcp(frames=[FRAME | {"id": "f", "core_system": core}]).traits["f_core_power"]
    fired = shot(9, 1, weapon="rifle", expect={"attack": {"accuracy": 1}})
    holds(part, use(expect={"A": {"has": "Boil"}}), fired, A={"gear": ["rifle"]})


SAVE = "The target must pass a Hull save or become Slowed until the end of their next turn."


@pytest.mark.parametrize(
    ("detail", "is_manual"),
    [("", False), (SAVE, False), (f"{SAVE} They are also pushed 2 spaces.", True), ("Цель замедлена.", True)],
)
def test_an_item_is_partly_manual_if_its_text_says_more_than_its_fields(detail, is_manual):
    part = weapon(on_hit={"detail": detail, "add_status": [SLOWED | {"save": "hull"}]})
    assert part.abilities
    assert part.manual == is_manual


@pytest.mark.parametrize(
    "detail",
    [
        "They take 4 energy damage unless they pass a save.",
        "If they are flying, they take 4 energy damage.",
        "Your attacks deal 4 bonus energy damage.",
        "Characters in the cloud take 4 energy damage.",
    ],
)
def test_a_field_that_its_text_qualifies_is_left_to_the_table(detail):
    part = action(detail=detail, damage=[{"type": "Energy", "val": 4}], range=RANGE)
    assert part.manual
    assert not part.abilities[0].do


def test_no_rule_comes_from_text():
    part = weapon(on_hit=SAVE)
    assert part.manual
    assert not part.abilities


def traits(*listed):
    frame = FRAME | {
        "id": "mf_kettle",
        "traits": [{"name": name, "description": said} for name, said in listed],
    }
    return gear(build(saved_mech("mf_kettle"), packs=[lcp(frames=[frame])]))


def test_a_trait_that_is_one_of_ours_works_as_ours():
    found = traits(
        ("GUARDIAN", "Friends may shelter behind it."),
        ("Replaceable Parts", "Structure takes 1 repair, not 2."),
    )
    assert found["Guardian"].abilities == official().traits["mf_drake_guardian"].abilities
    assert found["Replaceable Parts"].has_rules
    assert not found["Guardian"].manual
    assert not found["Replaceable Parts"].manual


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Guardian", "Allies gain 3 Overshield."),
        ("Heavy Frame", "Smaller characters cannot knock it Prone."),
        ("Fragile", "Its Hull saves have +1 Difficulty."),
        ("Rank Discipline", "Beside an allied mech, its attacks, checks and saves have +1 Accuracy."),
        ("Dynamic Reload", "After a Skirmish, it can reload its other weapons."),
    ],
)
def test_a_trait_with_our_name_and_another_rule_is_manual(name, said):
    found = traits((name, said))[name]
    assert found.manual
    assert not found.abilities


def test_an_npcs_trait_that_is_one_of_ours_works_as_ours():
    feature = {"id": "npcf_rust", "name": "Insulated", "type": "Trait", "effect": "It is immune to burn."}
    item = lcp(npc_features=[feature]).tiers[0].items["pack npcf_rust"]
    assert item.abilities == official().traits["mf_lancaster_insulated"].abilities


@pytest.mark.parametrize(
    ("fields", "least"),
    [
        ({"attack": "ranged"}, 10),
        ({"attack": "ranged", "attack_bonus": 3, "tech_attack_bonus": 1, "tech_accuracy": 1}, 7),
        ({"attack": "tech", "attack_bonus": -2}, 10),
        ({"attack": "tech", "attack_bonus": 3, "tech_attack_bonus": 1}, 7),
    ],
)
def test_an_effects_attack_bonus_is_added_to_its_own_attack(fields, least):
    part = system(active_effects=[{"add_status": [SLOWED], "range": RANGE} | fields])
    holds(part, use(least, target="1", expect={"1": {"has": "slowed"}}))
    holds(part, use(least - 1, target="1", expect={"1": {"lacks": "slowed"}}))


@pytest.mark.parametrize("key", ["attack_bonus", "tech_attack_bonus", "accuracy"])
def test_a_bonus_that_has_no_attack_of_its_own_is_left_to_the_table(key):
    def parts(value):
        fields = {key: value, "add_status": [SLOWED]}
        inner = {"bonuses": [{"id": "speed", "val": 1}], "detail": "Speed +1.", key: value}
        yield system(active_effects=[{key: value, "name": "Aim"}])
        yield action(activation="Invade", **fields)
        yield action(active_effects=[inner])
        yield weapon(on_hit=fields)

    assert all(part.manual for part in parts(2))
    assert not any(part.manual for part in parts(0))


def timed(duration):
    """An item for each place where a duration can be written."""
    lasts, fast = {"duration": duration}, {"bonuses": [{"id": "speed", "val": 1}]}
    shield = {"resist": "energy", "target": "self"}
    yield action(add_status=[SLOWED | lasts])
    yield action(add_status=["slow"], **lasts)
    yield action(add_resist=[shield | lasts])
    yield action(**fast, **lasts)
    yield action(active_effects=[fast | lasts])
    yield action(active_effects=[{"add_resist": [shield | lasts], "detail": "Resistance to energy."}])
    yield weapon(on_hit={"add_status": [SLOWED | lasts]})


@pytest.mark.parametrize(("rounds", "until"), [(1, "end of this round"), (2, "end of next round")])
def test_one_or_two_rounds_are_counted_from_this_one(rounds, until):
    for part in timed(f"round_end_{rounds}"):
        assert ([step.until for step in part.abilities[0].do], part.manual) == ([until], False)


@pytest.mark.parametrize("duration", ["round_end_3", "round_start_12", "next_round"])
def test_what_lasts_for_any_other_number_of_rounds_is_left_to_the_table(duration):
    for part in timed(duration):
        assert part.manual
        assert not any(ability.do for ability in part.abilities)


def test_the_damage_beside_an_uncounted_status_is_still_dealt():
    part = action(damage=GUN["damage"], add_status=["slow"], duration="round_end_3")
    assert part.manual
    holds(part, use(target="1", expect={"1": {"hp": 27, "lacks": "slowed"}}))


def test_a_result_with_a_duration_of_its_own_is_not_always_on():
    shield = {"resist": "energy", "target": "self", "duration": "next_turn_end_self"}
    (called,) = system(active_effects=[{"add_resist": [shield]}]).abilities
    assert (called.action, called.do[0].until) == ("free", "end of your next turn")
