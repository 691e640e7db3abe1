"""Gear in a fight that starts from a real build, where talents bring it and assembly alters it."""

from engine.core.dice import ScriptedDice
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.abilities.hooks import VARIANT
from engine.lancer.advancing import proceed
from engine.lancer.content.builds import Build
from engine.lancer.content.items import id_in
from engine.lancer.content.legality import fault_in
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.play import Play
from engine.lancer.rules import sitreps
from engine.lancer.rules.destruction import destroy
from engine.lancer.rules.shaping import code_of, variants_of
from engine.lancer.state import Question
from engine.lancer.vocabulary import Ending, Habit, Side
from tests.support.hangar import Hangar, hurt

HIT, MISS = 15, 1
RIFLE = {"mount": "main", "weapons": ["mw_assault_rifle"]}
PISTOLS = {"mount": "flex", "weapons": ["mw_pistol", "mw_nexus_light"]}
HEAVY = {"mount": "heavy", "weapons": ["mw_heavy_machine_gun"]}


class Threes(ScriptedDice):
    def __init__(self):
        super().__init__(())

    def roll(self, sides=6, stream="dice"):
        return min(3, sides)


class Assembled(Hangar):
    """An Everest of level 6, with grit 3. Each die of the mission's start shows a 3."""

    def __init__(self, mission="training", **fields):
        fields = {"mounts": [RIFLE, PISTOLS, HEAVY]} | fields
        build = Build(name="Test", frame="mf_standard_pattern_i_everest", level=6, skills=(0,) * 4, **fields)
        assert not fault_in(build)
        self.state = LANCER.start(Options(mission=mission, builds=(build,)), 2, Threes()).state
        self.events, self.history, self.house = [], [], 1

    def pick(self, *names):
        for name in names:
            asking = self.field.prompt.asking
            offered = [asking.runs[each.run].steps[0].options[each.branch].name for each in asking.options]
            self.do(act.Choose(option=offered.index(name)))
        return self

    def facing(self, spaces):
        """On its turn, with a sturdy enemy that far away across open ground."""
        if self.acting != "A":
            self.turn_of("A")
        self["A"].hex, enemy = Hex(1, 1), self["1"]
        enemy.hex, enemy.hp, enemy.overwatch = Hex(1, 1 + spaces), 99, Habit.NEVER
        enemy.stats = enemy.stats.model_copy(update={"hp": 99, "armor": 0, "size": 1})
        self.state.kits["1"] = ()
        return self

    @property
    def carried(self):
        return [id_in(gear.item) for gear in self.state.kits["A"]]

    def held(self, key):
        return self.gear("A", self.carried.index(key))

    def variants(self, key):
        names = {code_of(hook.source): hook.source.name for hook in self.situation.hooks.of("A", VARIANT)}
        return {names[code]: code for code in variants_of(self.situation, self["A"], self.carried.index(key))}

    def shot(self, key, using=None, kind=act.Skirmish):
        return kind(weapon=self.carried.index(key), target="1", using=using and self.variants(key)[using])

    @property
    def dealt(self):
        totals = {}
        for kind, amount in (part for event in self.told(ev.Damaged) for part in event.parts):
            totals[kind] = totals.get(kind, 0) + amount
        return totals


def test_an_engineer_carries_only_the_last_prototype_and_every_rank_changes_it():
    fight = Assembled(talents={"t_engineer": 3}).pick("CQB", "Energy", "+1 Accuracy and areas").facing(3)
    assert [key for key in fight.carried if key.startswith("mw_prototype")] == ["mw_prototype_3"]
    fight.do(fight.shot("mw_prototype_3", "Line 5"), HIT, 1, 5)
    assert (fight.attack.roll.accuracy, fight.dealt) == (1, {"energy": 9})
    assert (fight["A"].heat, fight.held("mw_prototype_3").charges) == (2, 5)


def test_a_prototype_is_offered_the_variants_of_the_type_that_was_chosen():
    talents = {"t_engineer": 2, "t_siege_specialist": 2, "t_walking_armory": 1}
    cannon, blade = (
        Assembled(talents=talents).pick(kind, "Kinetic", "Smart and areas").facing(1)
        for kind in ("Cannon", "Melee")
    )
    ammunition, areas = {"Thumper", "Shock", "Mag"}, {"Cone 3", "Line 5", "Blast 1"}
    assert cannon.variants("mw_prototype_2").keys() == {"Impact", *ammunition, *areas}
    assert blade.variants("mw_prototype_2").keys() == {"Burst 1"}


def test_a_prototype_is_chosen_again_only_if_its_mech_lost_the_choices():
    def next_fight(*, wrecked):
        fight = Assembled("operation", talents={"t_engineer": 1}).pick("Melee", "Energy").facing(1)
        play = Play(fight.state, Threes())
        if wrecked:
            destroy(play, play.unit("A"))
        sitreps.end_fight(play, Ending.CLEARED, Side.PARTY)
        proceed(play)
        fight.state = play.step().state
        if wrecked:
            fight.do(act.Repair(what="wreck", target="A"))
        fight._apply(act.Ready(), Threes())
        return fight

    assert next_fight(wrecked=False).asked is not Question.ABILITY
    rebuilt = next_fight(wrecked=True).pick("Melee", "Energy")
    assert {active.name for active in rebuilt["A"].effects} == {"Melee prototype", "Energy prototype"}


def test_a_technophile_has_only_the_last_nhp_and_it_rerolls_a_failed_save():
    fight = Assembled(talents={"t_technophile": 2}, systems=["ms_pattern_b_hex_charges"]).facing(5)
    assert [key for key in fight.carried if key.startswith("ms_technophile")] == ["ms_technophile_2"]
    grenade = act.Activate(gear=fight.carried.index("ms_pattern_b_hex_charges"), hex=Hex(1, 1))
    fight.do(grenade, 4, 2, 19)
    assert fight.dealt == {"explosive": 2}


def test_only_the_enlightened_nhp_fits_beside_another_ai_and_it_never_cascades():
    systems = ["ms_comp_con_class_assistant_unit"]
    assert "ms_technophile_2" not in Assembled(talents={"t_technophile": 2}, systems=systems).carried
    fight = Assembled(talents={"t_technophile": 3}, systems=systems).facing(5)
    assert "ms_technophile_3" in fight.carried
    fight.edit(hurt("A", fight["A"].hp), 6)
    assert fight["A"].structure == 3


def test_a_walking_armory_has_one_ammo_case_and_a_critical_hit_costs_it_nothing():
    fight = Assembled(talents={"t_walking_armory": 3}).facing(3)
    assert [key for key in fight.carried if key.startswith("ms_walking")] == ["ms_walking_armory_3"]
    fight.do(fight.shot("mw_assault_rifle", "Thumper"), HIT, 4)
    assert (fight.dealt, fight.held("ms_walking_armory_3").charges) == ({"explosive": 4}, 5)
    fight.turn_of("A").do(fight.shot("mw_assault_rifle", "Sabot"), 20, 4, 4)
    assert fight.held("ms_walking_armory_3").charges == 5


def test_a_nuclear_cavalier_fires_the_fuel_rod_gun_from_the_danger_zone_and_then_cools():
    fight = Assembled(talents={"t_nuclear_cavalier": 3}).facing(3)
    fight["A"].heat = 5
    fight.do(fight.shot("mw_fuel_rod_gun"), HIT, 2, 6)
    assert (fight.dealt["energy"], fight["1"].heat) == (10, 2)
    assert (fight["A"].heat, fight.held("mw_fuel_rod_gun").charges) == (1, 2)


def test_hardpoints_steady_both_weapons_of_their_mount_and_no_other():
    bonus = "cb_auto_stabilizing_hardpoints"
    fight = Assembled(core_bonuses=[bonus], mounts=[RIFLE, PISTOLS | {"bonuses": [bonus]}, HEAVY]).facing(3)
    assert fight.do(fight.shot("mw_pistol", kind=act.Barrage), MISS, 1).attack.roll.accuracy == 1
    assert fight.do(fight.shot("mw_nexus_light", kind=act.Fire), MISS, 1).attack.roll.accuracy == 1
    assert fight.do(fight.shot("mw_assault_rifle", kind=act.Fire), MISS).attack.roll.accuracy == 0


def test_overpower_caliber_serves_only_the_first_weapon_of_its_mount():
    bonus = "cb_overpower_caliber"
    fight = Assembled(core_bonuses=[bonus], mounts=[RIFLE, PISTOLS | {"bonuses": [bonus]}, HEAVY]).facing(3)
    assert fight.do(fight.shot("mw_nexus_light"), HIT, 2).dealt == {"kinetic": 2}
    fight.do(act.Overcharge())
    assert fight.do(fight.shot("mw_pistol"), HIT, 2, 5).dealt == {"kinetic": 7}


def test_an_integrated_weapon_follows_another_mount_once_a_turn():
    bonus = "cb_integrated_weapon"
    extra = {"mount": "integrated", "added_by": bonus, "weapons": ["mw_tactical_knife"]}
    fight = Assembled(core_bonuses=[bonus], mounts=[RIFLE, PISTOLS, HEAVY, extra]).facing(1)
    knife = fight.shot("mw_tactical_knife", kind=act.Fire)
    assert fight.held("mw_tactical_knife").item != "mw_tactical_knife"
    fight.do(fight.shot("mw_assault_rifle"), MISS, 1)
    assert knife in fight.choices()
    assert fight.do(knife, HIT, 2).dealt == {"kinetic": 3}
    fight.do(act.Overcharge()).do(fight.shot("mw_assault_rifle"), MISS, 1)
    assert knife not in fight.choices()
