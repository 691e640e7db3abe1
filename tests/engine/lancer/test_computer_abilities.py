"""The computer values an ability by what it would do, whatever it is called."""

import pytest

from engine.core.dice import SeededDice, Stream
from engine.core.frozen import replace
from engine.core.simulation import play_out
from engine.lancer import actions as act
from engine.lancer.computer import ability_worth, tactics
from engine.lancer.computer.players import repair_as_suggested
from engine.lancer.content.items import Item
from engine.lancer.events import abilities_in
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.state import Question
from engine.lancer.vocabulary import Habit, Status
from tests.engine.lancer.test_computer import take_turn, think
from tests.support.hangar import H, Hangar, foe, inflict, mech, save, shoot, system, trait, weapon
from tests.support.random_builds import random_build

USE = act.Activate(gear=0)


def damage(amount, to="target", kind="kinetic"):
    return {"type": "damage", "amount": amount, "kind": kind, "to": to}


def stance(*abilities, cost="protocol", until="end of the scene", core=False, statuses=()):
    """A system that puts a lasting effect on its user."""
    start = {"action": cost, "do": {"type": "apply", "effect": "Stance", "to": "you", "until": until}}
    effects = {"Stance": {"abilities": abilities, "statuses": statuses}}
    once = "full repair" if core else None
    return Item(name="Gadget", slot="system", abilities=start, effects=effects, core=core, once=once)


def curse(*abilities, statuses=()):
    start = {"action": "quick", "aim": {"range": 20}, "do": {"type": "apply", "effect": "Curse"}}
    effects = {"Curse": {"abilities": abilities, "statuses": statuses}}
    return Item(name="Hex", slot="system", abilities=start, effects=effects)


def play_turn(fight, level="normal"):
    """With every question that comes up in it."""
    taken, dice, serial = [], SeededDice("turn"), fight.field.serial
    while fight.field.serial == serial and not fight.field.result:
        taken.append(think(fight, level))
        fight.state = LANCER.apply(fight.state, fight.field.awaited, taken[-1], dice).state
        assert len(taken) < 30
    return taken


AIMING = {"attacks": {"accuracy": 1}}
SWITCH_OFF = {"name": "Off", "action": "protocol", "do": {"type": "end"}}


@pytest.mark.parametrize(("at", "stands_still"), [("0510", True), ("0519", False)])
def test_it_gives_up_its_move_for_accuracy_only_with_a_target_in_range(at, stands_still):
    steady = stance(AIMING, statuses="immobilized", until="start of your next turn")
    assert (think(Hangar(mech(steady, weapon(8)), foe(at=at))) == USE) is stands_still


def test_it_does_not_start_an_effect_that_only_hinders_it():
    assert USE not in play_turn(Hangar(mech(stance({"attacks": {"accuracy": -1}}), weapon()), foe()))


@pytest.mark.parametrize(("at", "switches_off"), [("0510", False), ("0526", True)])
def test_it_ends_a_stance_that_roots_it_once_nobody_is_in_range(at, switches_off):
    fight = Hangar(mech(stance(AIMING, SWITCH_OFF, statuses="immobilized"), weapon(10)), foe(at=at))
    taken = play_turn(fight.do(USE).end().turn_of("A"))
    assert fight.has("A", Status.IMMOBILIZED) is not switches_off
    assert USE not in taken


def test_it_does_not_spend_core_power_on_safety_that_disarms_it():
    shell = stance({"damage": {"most": 1}}, {"cannot": "act"}, core=True)
    assert USE not in play_turn(Hangar(mech(shell, weapon(6)), foe(weapon(12))))


def test_it_values_an_effect_by_the_other_abilities_that_wait_for_it():
    waiting = trait(when={"you": {"has": "Stance"}}, attacks={"bonus": {"amount": 4}})
    assert think(Hangar(mech(stance(), weapon(), waiting), foe())) == USE
    assert think(Hangar(mech(stance(), weapon()), foe())) != USE


@pytest.mark.parametrize(
    ("level", "fights", "spends"), [("normal", 1, True), ("normal", 2, False), ("easy", 1, False)]
)
def test_core_power_is_spent_in_the_last_fight_and_saved_before_it(level, fights, spends):
    fight = Hangar(mech(stance(AIMING, core=True), weapon(8)), foe(), fights=fights)
    assert (think(fight, level) == USE) is spends


@pytest.mark.parametrize(("friend", "hands_over"), [("0504", False), ("1226", True)])
def test_it_hands_its_mech_to_an_ai_only_away_from_its_friends(friend, hands_over):
    blade = weapon(10, melee=True)
    fight = Hangar(mech("ms_sekhmet_class_nhp", blade), mech(key="B", at=friend), foe(at="0506"))
    assert (think(fight) == USE) is hands_over


@pytest.mark.parametrize(("friend", "action"), [("0504", act.ShutDown()), ("1226", act.EndTurn())])
def test_it_shuts_down_a_cascade_that_would_turn_on_a_friend(friend, action):
    fight = Hangar(mech(system(ai=True), weapon()), mech(key="B", at=friend), foe())
    kits = fight.state.kits
    kits["A"] = (replace(kits["A"][0], cascading=True), kits["A"][1])
    assert think(fight) == action


@pytest.mark.parametrize(("armor", "using"), [(3, "1.0"), (0, None)])
def test_a_variant_is_chosen_only_where_it_does_more(armor, using):
    piercing = trait(variant=True, attacks={"tags": {"ap": True}})
    fight = Hangar(mech(weapon(8), piercing, speed=0), foe(armor=armor))
    assert next(each for each in take_turn(fight) if isinstance(each, act.Shot)).using == using


def test_it_prefers_a_target_that_it_can_hurt():
    immune = trait(damage={"immune": "kinetic"})
    fight = Hangar(mech(weapon(8), speed=0), foe(immune, at="0507"), foe(key="2"))
    fight.state.kits["1"] = tuple(replace(gear, known=True) for gear in fight.state.kits["1"])
    assert shoot("2") in take_turn(fight)


def test_it_does_not_act_on_gear_that_it_has_not_seen():
    def choice(*secret):
        fight = Hangar(mech(weapon(8), speed=0), foe(*secret, at="0507"), foe(key="2"))
        fight.state.kits["1"] = tuple(replace(g, known=False) for g in fight.state.kits["1"])
        return think(fight).target

    assert choice(trait(damage={"immune": "kinetic"})) == choice() == "1"


@pytest.mark.parametrize(
    ("action", "talent"),
    [
        (act.LockOn(target="1"), {"when": {"attack": {"lock": True}}, "attacks": {"bonus": {"amount": 12}}}),
        (
            act.Ram(target="1", push=False),
            {"on": "hit", "when": {"attack": {"way": "ram"}}, "do": damage(12)},
        ),
        (
            act.Grapple(target="1"),
            {"when": {"target": {"has": "grappled"}}, "attacks": {"bonus": {"amount": 20}}},
        ),
    ],
    ids=["lock on", "ram", "grapple"],
)
def test_a_talent_can_make_a_plain_action_better_than_a_second_weapon(action, talent):
    guns = (weapon(6, melee=True), weapon(6, melee=True, name="Other"))
    assert think(Hangar(mech(*guns, trait(**talent), speed=0), foe(at="0506"))) == action
    assert isinstance(think(Hangar(mech(*guns, speed=0), foe(at="0506"))), act.Barrage)


def test_it_braces_when_a_talent_answers_the_brace():
    thorns = trait(on="acted", when={"about": "brace"}, do=damage(9, to={"side": "hostile"}))
    fight = Hangar(mech(thorns, brace=Habit.ASK), foe(weapon(6)), first="1")
    assert think(fight.do(shoot("A"), 15)) == act.Brace()


def test_full_tech_lets_it_invade_twice():
    option = system(damage(8), ability={"counts_as": "invade"})
    taken = take_turn(Hangar(mech(option, speed=0), foe()))
    assert taken[:2] == [act.Activate(gear=0, target="1", full=True), act.Activate(gear=0, target="1")]


def test_a_signal_is_followed_to_what_answers_it():
    bell = system({"type": "signal", "word": "ring"})
    answering = trait(on="signal", when={"about": "ring"}, do=damage(9, to={"side": "hostile"}))
    assert USE in take_turn(Hangar(mech(bell, answering, speed=0), foe()))
    assert USE not in take_turn(Hangar(mech(bell, speed=0), foe()))


def test_a_harmful_drone_goes_beside_an_enemy_and_away_from_friends():
    fight = Hangar(mech("ms_tempest_drone", speed=0), foe())
    spot = next(each for each in take_turn(fight) if isinstance(each, act.Activate)).hex
    assert spot.distance(H("0510")) == 1


def test_it_moves_out_of_a_hazard():
    burning = {"on": "turn ends", "role": "anyone", "when": {"actor": {"inside": True}}, "do": damage(3)}
    start = {"action": "quick", "aim": {"at": "hex", "range": 9}, "do": {"type": "create", "effect": "Fire"}}
    fire = Item(
        name="Torch",
        slot="system",
        abilities=start,
        effects={"Fire": {"abilities": burning, "hazard": "all"}},
    )
    fight = (
        Hangar(mech(weapon()), foe(fire), first="1").do(act.Activate(gear=0, hex="0505")).end().turn_of("A")
    )
    assert isinstance(think(fight), act.Move)


def test_it_takes_the_action_that_ends_a_harmful_effect():
    relief = {"name": "Shake off", "action": "quick", "used_by": {"same": "bearer"}, "do": {"type": "end"}}
    fight = Hangar(mech(weapon(8)), foe(curse(relief, statuses="jammed")), first="1")
    take_turn(fight.do(act.Activate(gear=0, target="A")).end().turn_of("A"))
    assert not fight.has("A", Status.JAMMED)


def test_it_attacks_the_object_that_holds_it():
    clamp = {"type": "create", "effect": "Clamp", "at": "target", "other": "target"}
    start = {"action": "quick", "aim": {"range": 30}, "do": [{"type": "apply", "effect": "Held"}, clamp]}
    release = {"on": "destroyed", "do": {"type": "end", "effect": "Held", "on": "other"}}
    effects = {
        "Held": {"statuses": "immobilized"},
        "Clamp": {"abilities": release, "body": {"kind": "cover"}},
    }
    trap = Item(name="Trap", slot="system", abilities=start, effects=effects)
    fight = Hangar(mech(weapon(8)), foe(trap, at="0522"), first="1")
    assert think(fight.do(act.Activate(gear=0, target="A")).end().turn_of("A")) == shoot("C1")


def test_it_takes_the_lesser_harm_when_an_enemy_gives_it_the_choice():
    branches = [{"name": "Much", "do": damage(9)}, {"name": "Little", "do": damage(1)}]
    dilemma = system({"type": "choose", "who": "target", "options": branches}, ability={"aim": {"range": 9}})
    fight = Hangar(mech(), foe(dilemma), first="1").do(act.Activate(gear=0, target="A"))
    assert think(fight) == act.Choose(option=1)


def test_a_move_that_an_ability_gives_brings_a_target_into_reach():
    fight = Hangar(mech(system({"type": "move", "spaces": 4}, cost="free"), weapon(8, melee=True)), foe()).do(
        USE
    )
    assert fight.field.prompt.asking.options[think(fight).option].hex.distance(H("0510")) == 1


def test_it_declines_a_trigger_that_would_hurt_its_friend_more_than_its_enemy():
    def answer(friend):
        burst = trait(on="hit", habit="ask", do=damage(5, to={"of": "target", "within": 1}))
        return think(Hangar(mech(weapon(), burst), mech(key="B", at=friend), foe()).do(shoot(), 15))

    assert (answer("0511"), answer("0101")) == (act.Decline(), act.Choose(option=0))


def test_a_save_that_the_target_cannot_fail_is_not_worth_an_action():
    stunner = system(save("hull", inflict("stunned")), ability={"aim": {"range": 9}})
    use = act.Activate(gear=0, target="1")
    assert use in take_turn(Hangar(mech(stunner, speed=0), foe()))
    assert use not in take_turn(Hangar(mech(stunner, speed=0), foe(hull=12)))


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_flyer_that_cannot_hover_keeps_moving(level):
    fight = Hangar(mech(trait(can="fly"), weapon(), altitude=3), foe())
    play_turn(fight, level)
    assert fight["A"].altitude == 3


def test_a_melee_mech_goes_for_the_enemy_that_it_can_reach():
    fight = Hangar(mech(weapon(8, melee=True)), foe(at="0507", altitude=6), foe(key="2", at="0905"))
    assert shoot("2") in take_turn(fight)


def test_gear_is_used_at_a_rest_by_the_computer_and_not_by_the_repair_shortcut():
    kit = system(
        {"type": "restore", "what": "structure", "amount": 1}, cost="rest", ability={"limit": "mission"}
    )
    fight = Hangar(mech(kit, weapon(40)), foe(), fights=2)
    fight["A"].structure = 2
    fight.do(shoot(slot=1), 15)
    view = LANCER.view(fight.state, 0)
    assert view.field.prompt.question is Question.REST
    assert think(fight) == USE
    assert isinstance(repair_as_suggested(view, view), act.Repair)


def test_abilities_that_set_each_other_off_are_weighed_in_bounded_steps():
    ring = {"type": "signal", "word": "ring"}
    echoes = [
        trait(f"Echo {n}", on="signal", repeats=True, do=[damage(1, to={}), *[ring] * 20]) for n in range(30)
    ]
    fight = Hangar(mech(system(*[ring] * 24), *echoes), foe())
    assert 0 < ability_worth.of_action(fight.situation, fight["A"], USE) < 200


def test_random_builds_play_a_whole_fight_with_their_abilities():
    builds = tuple(random_build(6, Stream(SeededDice(str(n)), "builds"), name="Random") for n in range(2))
    options = Options(mission="skirmish", builds=builds)
    moves = [move for _, move in play_out(LANCER, options, ["normal"] * 3, "builds")]
    assert any(isinstance(move.action, act.Activate) and move.seat < 2 for move in moves)
    assert len(set(abilities_in(event for move in moves for event in move.events))) > 5


def test_a_mech_with_a_great_many_actions_has_only_so_many_aims_weighed(monkeypatch):
    weighed = []
    monkeypatch.setattr(tactics, "of_action", lambda *arguments: weighed.append(arguments) or 1)
    aim = {"aim": {"at": "hex", "range": 30}}
    gadgets = [
        system(damage(2, to={"of": "hex", "blast": 2}), name=f"Gadget {n}", ability=aim) for n in range(60)
    ]
    enemies = [foe(key=str(n), at=f"{1 + n % 12:02}{12 + n // 12}") for n in range(60)]
    think(Hangar(mech(*gadgets, speed=0), *enemies))
    assert 10 < len(weighed) < 60
