"""How an encounter plays: who appears, when waves come, and what wins and loses."""

import pickle

import pytest
from pydantic_core import to_json

from engine.core import snapshots
from engine.core.dice import SeededDice
from engine.core.hexes import Hex
from engine.core.match import Match
from engine.core.simulation import play_out
from engine.lancer import actions as act
from engine.lancer.advancing import proceed
from engine.lancer.content.missions import Sitrep
from engine.lancer.estimate import Estimate, estimate
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.play import Play
from engine.lancer.rules import turns
from engine.lancer.rules.destruction import fall
from engine.lancer.vocabulary import Ending, Fate, Kind, Side
from tests.support.encounters import encounter, started

CENTRE, EAST = Hex(9, 7), Hex(17, 3)
WARLORD = {"kind": "trooper", "name": "Warlord"}
DOCTOR = {"kind": "tinker", "name": "Doctor"}
CHECK = {"name": "Hack the gate", "hex": "0607", "skill": "systems"}
HARMLESS = {"kind": "mauler", "stats": {"speed": 0, "hp": 999, "armor": 4}, "hex": "1713", "features": []}


class Fight:
    """A fight whose pieces a test moves by hand."""

    def __init__(self, party=1, **fields):
        self.play = Play(started(party, **fields).state, SeededDice("dice"))
        self.field = self.play.field

    def put(self, unit, spot):
        self.field.units[unit].hex = spot
        return self.go_on()

    def destroy(self, *units):
        for unit in units:
            fall(self.play, self.field.units[unit], Fate.WRECKED)
        return self.go_on()

    def go_on(self):
        self.field.prompt = None
        proceed(self.play)
        return self.result

    def end_round(self):
        self.field.turn = self.field.prompt = None
        for unit in self.field.units.values():
            unit.turns_left = 0
        turns.next_turn(self.play)
        return self.go_on()

    @property
    def result(self):
        return self.field.result and (self.field.result.ending, self.field.result.winner)

    @property
    def npcs(self):
        return [unit.name for unit in self.field.present() if unit.kind is Kind.NPC]


WON, LOST = (Ending.OBJECTIVE_MET, Side.PARTY), (Ending.OBJECTIVE_FAILED, Side.ENEMY)
CLEARED = (Ending.CLEARED, Side.PARTY)


def test_an_entry_appears_only_for_its_sizes_of_party_at_its_own_tier_and_hex():
    enemies = [
        {"kind": "trooper", "count": 2, "min_party": 3},
        {"kind": "mauler", "max_party": 2},
        {"kind": "trooper", "name": "Ace", "tier": 3, "hex": "0902"},
    ]
    assert Fight(2, enemies=enemies).npcs == ["Ace", "Mauler"]
    large = Fight(3, enemies=enemies)
    assert large.npcs == ["Ace", "Trooper", "Trooper"]
    ace, trooper = large.field.units["1"], large.field.units["2"]
    assert ace.hex == Hex(9, 2)
    assert ace.stats.hp > trooper.stats.hp


def test_a_dealt_force_grows_with_the_party_and_the_difficulty():
    def toughness(party, difficulty):
        dealt = encounter(enemies=[], dealt={"roster": ["trooper"], "budget": 3})
        match, _ = Match.start(LANCER, Options(encounter=dealt, party=party, difficulty=difficulty), 2, "s")
        return sum(unit.hp * unit.structure for unit in match.state.field.characters(Side.ENEMY))

    assert toughness(1, "standard") < toughness(4, "easy") < toughness(4, "standard") < toughness(4, "hard")


def test_a_wave_comes_in_its_round_at_its_zone_and_is_announced():
    fight = Fight(waves=[{"round": 3, "zone": "North", "text": "Look up.", "enemies": ["shrike"]}])
    fight.end_round()
    assert fight.npcs == ["Trooper"]
    fight.end_round()
    assert fight.npcs == ["Trooper", "Shrike"]
    assert fight.field.units["2"].at.row <= 2
    assert [event.text for event in fight.play.events if event.type == "wave came"] == ["Look up."]


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ({"type": "reach", "zone": "Centre"}, lambda fight: fight.put("A", CENTRE)),
        ({"type": "destroy", "who": "warlord"}, lambda fight: fight.destroy("1")),
        ({"type": "check"}, lambda fight: (setattr(fight.field, "passed", (0,)), fight.go_on())),
    ],
)
def test_a_triggered_wave_comes_at_once_even_if_the_last_enemy_has_fallen(when, cause):
    fight = Fight(enemies=[WARLORD], checks=[CHECK], waves=[{"when": when, "enemies": ["wraith"]}])
    assert "Wraith" not in fight.npcs
    cause(fight)
    assert "Wraith" in fight.npcs
    assert fight.result is None


def test_a_rout_does_not_skip_the_wave_that_waits_for_the_enemys_fall():
    waves = [{"when": {"type": "destroy", "who": "enemy"}, "enemies": [WARLORD]}]
    fight = Fight(enemies=["trooper", {"kind": "trooper", "grade": "grunt"}], waves=waves)
    fight.end_round()
    assert fight.destroy("1") is None
    assert "Warlord" in fight.npcs


def test_a_move_that_sets_off_a_wave_cannot_be_undone():
    trap = {"name": "Trap", "first": "0401", "last": "0413"}
    match = started(zones=[trap], waves=[{"when": {"type": "reach", "zone": "Trap"}, "enemies": ["wraith"]}])
    assert match.act(0, act.Move(hex=Hex(3, 7)))[0].checkpoint is not None
    assert match.act(0, act.Move(hex=Hex(4, 7)))[0].checkpoint is None


def test_clearing_the_map_calls_a_timed_wave_early_only_if_there_is_nothing_else_to_do():
    waves = [{"round": 5, "enemies": ["wraith"]}]
    basic, holdout = Fight(waves=waves), Fight(waves=waves, sitrep="holdout")
    for fight in (basic, holdout):
        assert fight.destroy("1") is None
        fight.end_round()
    assert (basic.npcs, holdout.npcs) == (["Wraith"], [])


def test_a_wave_that_is_never_set_off_stays_away_unless_the_victory_names_one_of_it():
    waves = [{"when": {"type": "reach", "zone": "North"}, "enemies": [WARLORD]}]
    assert Fight(waves=waves).destroy("1") == CLEARED
    hunt = Fight(waves=waves, victory=[{"type": "destroy", "who": "Warlord"}])
    assert hunt.destroy("1") is None
    hunt.end_round()
    assert hunt.npcs == ["Warlord"]


def test_an_ambush_is_not_won_before_it_is_sprung():
    fight = Fight(enemies=[], waves=[{"when": {"type": "reach", "zone": "Centre"}, "enemies": ["wraith"]}])
    assert fight.end_round() is None
    assert fight.npcs == []


def test_any_one_victory_wins_unless_all_are_needed():
    fields = {
        "enemies": [WARLORD, "mauler"],
        "victory": [{"type": "destroy", "who": "Warlord"}, {"type": "reach", "zone": "Centre"}],
    }
    assert Fight(**fields).destroy("1") == Fight(**fields).put("A", CENTRE) == WON
    both = Fight(**fields, needs_all=True)
    assert both.destroy("1") is None
    assert both.put("A", CENTRE) == WON


def test_destroying_every_enemy_wins_unless_the_encounter_says_not():
    victory = [{"type": "reach", "zone": "Centre"}]
    assert Fight(victory=victory).destroy("1") == CLEARED
    fight = Fight(victory=victory, clearing_wins=False, rounds=1)
    assert fight.destroy("1") is None
    assert fight.end_round() == LOST


def test_surviving_wins_as_that_round_ends_and_before_the_next_wave():
    fight = Fight(victory=[{"type": "survive", "rounds": 2}], waves=[{"round": 3, "enemies": ["wraith"]}])
    assert [fight.end_round(), fight.end_round()] == [None, WON]
    assert fight.npcs == ["Trooper"]


def test_a_zone_is_held_only_in_rounds_that_end_with_no_enemy_in_it():
    fight = Fight(victory=[{"type": "hold", "rounds": 2}])
    fight.put("A", CENTRE)
    assert fight.end_round() is None
    fight.put("1", Hex(11, 7))
    assert fight.end_round() is None
    fight.put("1", EAST)
    assert fight.end_round() == WON


def test_the_enemy_can_win_a_race_for_points():
    race = {"type": "score", "zone": "Centre", "points": 2}
    fight = Fight(victory=[race], defeat=[race])
    fight.put("1", CENTRE)
    assert [fight.end_round(), fight.end_round()] == [None, LOST]
    assert fight.field.points == (0, 2)


def test_a_party_smaller_than_the_count_needs_all_that_it_has_in_the_zone():
    fight = Fight(2, victory=[{"type": "reach", "zone": "Centre", "count": 5}])
    assert fight.put("A", CENTRE) is None
    assert fight.put("B", Hex(10, 7)) == WON


def test_losing_a_guarded_ally_outweighs_a_victory_at_the_same_moment():
    fight = Fight(allies=[DOCTOR], defeat=[{"type": "destroy", "who": "Doctor"}])
    assert fight.destroy("P", "1") == LOST


def test_an_ally_is_played_by_the_house_but_never_chooses_for_the_party_or_saves_it():
    fight = Fight(2, allies=[DOCTOR])
    doctor = fight.field.units["P"]
    assert (doctor.side, doctor.seat) == (Side.PARTY, fight.field.house)
    fight.field.last_actors = ("P", None)
    fight.go_on()
    assert fight.field.awaited == 0
    assert fight.destroy("A", "B") == (Ending.DEFEATED, Side.ENEMY)


def test_a_delivered_objective_leaves_the_map_while_more_is_needed():
    victory = [{"type": "deliver", "zone": "West"}, {"type": "survive", "rounds": 1}]
    fight = Fight(victory=victory, needs_all=True, objective="0207")
    turns.close(fight.play, fight.field.units["A"], Side.PARTY)
    assert fight.field.delivered
    assert not fight.field.objective.is_present
    assert fight.result is None
    assert fight.end_round() == WON


def test_no_view_and_no_options_hold_the_notes_and_no_view_holds_a_wave():
    def with_wave(*waves):
        return started(
            notes="Her brother did it.", zones=[{"name": "Pit", "first": "0801", "last": "0902"}], waves=waves
        )

    ambush = {"when": {"type": "reach", "zone": "Pit"}, "enemies": [{"kind": "eclipse", "name": "Nightjar"}]}
    secret, bare = with_wave(ambush, {"round": 2, "allies": [DOCTOR], "text": "Help comes."}), with_wave()
    for seat in (None, 0, 1):
        assert to_json(secret.view(seat).field) == to_json(bare.view(seat).field)
        assert b"Nightjar" not in pickle.dumps(secret.view(seat))
    assert "brother" not in Options(encounter=encounter(notes="Her brother did it.")).model_dump_json()


def test_a_fight_saved_before_its_wave_still_has_it():
    match = started(
        waves=[{"when": {"type": "reach", "zone": "Centre"}, "zone": "North", "enemies": [WARLORD]}]
    )
    content = LANCER.content_type.model_validate_json(LANCER.content(match.state).model_dump_json())
    loaded = snapshots.load(LANCER, snapshots.save(match), content)
    assert loaded.state.waves == match.state.waves
    assert len(loaded.state.waves) == 1
    assert loaded.state.field.content.unseen == match.state.field.content.unseen


def ended(seed="seed", party=1, **fields):
    *_, (match, _) = play_out(
        LANCER, Options(encounter=encounter(**fields), party=party), ["normal"] * 2, seed
    )
    return match.state.field


@pytest.mark.parametrize(
    "victory",
    [
        {"type": "reach", "zone": "NE"},
        {"type": "reach", "zone": "NE", "who": "Doctor"},
        {"type": "hold", "zone": "NW", "rounds": 2},
        {"type": "check"},
        {"type": "deliver", "zone": "NW"},
    ],
)
def test_a_computer_party_goes_for_the_victory(victory):
    allies = [DOCTOR] * ("who" in victory)
    field = ended(enemies=[HARMLESS], allies=allies, checks=[CHECK], victory=[victory], rounds=8)
    assert (field.result.ending, field.result.winner) == WON


@pytest.mark.parametrize(
    "defeat", [{"type": "reach", "zone": "NE"}, {"type": "score", "zone": "Rear", "points": 1}]
)
def test_a_computer_enemy_goes_for_the_partys_defeat(defeat):
    field = ended(
        enemies=[{"kind": "trooper", "stats": {"hp": 99}}],
        zones=[{"name": "Rear", "first": "1611", "last": "1713"}],
        defeat=[defeat],
        rounds=3,
    )
    assert (field.result.ending, field.result.winner) == LOST
    assert field.decided_by[0].type == defeat["type"]


def test_the_computer_shoots_the_enemy_that_the_victory_names():
    def first_target(who):
        pair = [
            {"kind": "trooper", "name": name, "hex": spot}
            for name, spot in (("Up", "0605"), ("Down", "0609"))
        ]
        options = Options(encounter=encounter(enemies=pair, victory=[{"type": "destroy", "who": who}]))
        events = (
            event for _, move in play_out(LANCER, options, ["normal"] * 2, "s") for event in move.events
        )
        return next(event.target for event in events if event.type == "attacked" and event.unit == "A")

    assert (first_target("Up"), first_target("Down")) == ("1", "2")


@pytest.mark.parametrize("sitrep", [each for each in Sitrep if each is not Sitrep.BASIC])
def test_a_sitrep_needs_no_zone_drawn_to_be_won(sitrep):
    field = ended(sitrep=sitrep, party=2, enemies=[HARMLESS | {"hex": "1701"}])
    assert (field.result.ending, field.result.winner) == WON


def test_an_estimate_tells_a_walkover_from_a_rout_and_never_claims_certainty():
    grunt, bosses = (
        {"kind": "trooper", "grade": "grunt"},
        {"kind": "mauler", "grade": "boss", "count": 3, "tier": 3},
    )
    easy, deadly = (
        estimate(Options(encounter=encounter(enemies=[each])), lambda: 0, 1, most=3)
        for each in (grunt, bosses)
    )
    assert (easy.won, deadly.won, deadly.mechs_lost) == (3, 0, 1)
    assert easy.margin[0] < 0.5 < deadly.margin[1]


def test_the_margin_is_wilsons_interval():
    found = Estimate(("A",), games=50, won=30, drawn=0, rounds=1, structure_lost=0, mechs_lost=0)
    assert found.margin == pytest.approx((0.4618, 0.7239), abs=1e-4)
