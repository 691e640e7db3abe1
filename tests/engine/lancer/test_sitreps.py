import pytest

from engine.core.contract import Resign, Verdict
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.content.enemies import Template
from engine.lancer.content.missions import Challenge
from engine.lancer.game import LANCER
from engine.lancer.state import Reserve
from engine.lancer.vocabulary import Ending, Fate, Habit, Side, Status
from tests.support.hangar import (
    H,
    Hangar,
    foe,
    mech,
    move,
    objective,
    shoot,
    weapon,
    zone,
)

HOME, AWAY = zone("0404", "0606"), zone("0409", "0611")
FOUR = (HOME, AWAY, zone("0904", "1106"), zone("0909", "1111"))
WON, LOST = (Ending.OBJECTIVE_MET, Side.PARTY), (Ending.OBJECTIVE_FAILED, Side.ENEMY)


def result(t):
    return t.field.result and (t.field.result.ending, t.field.result.winner)


def waited_out(t):
    while not t.field.result:
        t.do(t.choices()[0]) if t.asked else t.end()
    return result(t)


def foes(*spots, template=Template.REGULAR):
    return [foe(key=str(number), at=spot, template=template) for number, spot in enumerate(spots, 1)]


def test_the_party_wins_when_no_enemy_is_left():
    t = Hangar(mech(weapon(30)), foe()).do(shoot(), 15)
    assert result(t) == (Ending.CLEARED, Side.PARTY)
    assert [headline.verdict for headline in LANCER.outcome(t.state).standings] == [Verdict.WIN, Verdict.LOSS]
    t.refuses(act.EndTurn(), "over", seat=0)


def test_the_fight_goes_on_while_reserves_are_due():
    t = Hangar(mech(weapon(30)), foe())
    t.state = t.state.model_copy(update={"reserves": (Reserve(round=4, enemy="dummy", template="regular"),)})
    t.field.reserves = 1
    t.do(shoot(), 15).end()
    assert (result(t), t.field.round, t["2"].is_present) == (None, 2, True)


def test_grunts_rout_from_the_second_round_once_their_betters_have_fallen():
    t = Hangar(mech(weapon(30)), foe(), foe(key="2", at="0910", template=Template.GRUNT)).do(shoot(), 15)
    assert t.field.result is None
    assert result(t.turn_of("A")) == (Ending.ROUTED, Side.PARTY)


def test_a_side_with_no_working_mech_loses():
    t = Hangar(mech(structure=1), foe(weapon(10)), first="1").do(shoot("A"), 15)
    assert result(t) == (Ending.DEFEATED, Side.ENEMY)


def test_a_duel_that_destroys_both_sides_is_tied():
    bomb = weapon(10, area={"shape": "blast", "size": 2})
    t = Hangar(
        mech(bomb, structure=1), mech(key="B", at="0507", seat=1, side=Side.ENEMY, structure=1), versus=True
    )
    assert result(t.do(shoot("B"), 15, 15)) == (Ending.TIED, None)


@pytest.mark.parametrize(
    ("sitrep", "rounds"),
    [
        ("basic", 20),
        ("control", 6),
        ("escort", 8),
        ("extraction", 10),
        ("gauntlet", 8),
        ("holdout", 6),
        ("recon", 6),
    ],
)
def test_each_sitrep_has_its_number_of_rounds(sitrep, rounds):
    t = Hangar(mech(), foe(), sitrep=sitrep, zones=FOUR)
    waited_out(t)
    assert t.field.round == rounds


@pytest.mark.parametrize(
    ("ours", "theirs", "points", "end"),
    [
        (["0505"], ["0520"], (2, 0), WON),
        (["0505"], ["0510"], (2, 2), (Ending.TIED, None)),
        (["0505"], ["0506", "0510"], (0, 2), LOST),
        (["0505", "0510", "1005", "1010"], ["0520"], (10, 0), WON),
    ],
)
def test_control_scores_each_zone_held_alone_and_1_more_for_all_four(ours, theirs, points, end):
    party = [mech(key=key, at=spot) for key, spot in zip("ABCD", ours, strict=False)]
    t = Hangar(*party, *foes(*theirs), sitrep="control", zones=FOUR, rounds=2)
    assert (waited_out(t), t.field.points) == (end, points)


@pytest.mark.parametrize(
    ("ours", "theirs", "template", "end"),
    [
        (1, 1, "regular", LOST),
        (2, 1, "regular", WON),
        (1, 3, "grunt", WON),
        (1, 4, "grunt", LOST),
        (2, 1, "elite", LOST),
        (3, 1, "elite", WON),
        (4, 1, "boss", LOST),
        (5, 1, "boss", WON),
    ],
)
def test_a_gauntlet_is_won_by_outweighing_the_enemy_in_the_zone(ours, theirs, template, end):
    party = [mech(key=key, at=f"030{row}") for row, key in enumerate("ABCDE"[:ours], 1)]
    enemy = foes(*(f"070{row + 1}" for row in range(theirs)), template=Template(template))
    assert (
        waited_out(Hangar(*party, *enemy, sitrep="gauntlet", zones=[zone("0101", "0909")], rounds=1)) == end
    )


def test_a_mech_and_its_pilot_count_once_in_a_zone():
    t = Hangar(mech(), foe(at="0606"), sitrep="gauntlet", zones=[HOME], rounds=1).do(act.Dismount(hex="0504"))
    assert waited_out(t) == LOST


def test_a_pilot_who_is_down_and_out_holds_no_zone():
    t = Hangar(
        mech(at="0503"), mech(key="B", at="0901"), foe(at="0520"), sitrep="control", zones=FOUR, rounds=1
    )
    t.do(act.Dismount(hex="0504")).give("a", Status.DOWN_AND_OUT)
    assert waited_out(t) == (Ending.TIED, None)


@pytest.mark.parametrize(
    ("inside", "outside", "end"), [(3, 1, WON), (3, 2, WON), (4, 1, LOST), (3, 0, LOST), (2, 1, WON)]
)
def test_a_holdout_is_lost_to_four_enemies_in_the_zone_or_to_all_of_a_smaller_force(inside, outside, end):
    enemy = foes(*["0409", "0410", "0609", "0610"][:inside], *["0420", "0620"][:outside])
    assert waited_out(Hangar(mech(), *enemy, sitrep="holdout", zones=[AWAY], rounds=1)) == end


@pytest.mark.parametrize(
    ("true_zone", "enemy", "end"), [(0, "0510", WON), (0, "0506", LOST), (2, "0510", LOST)]
)
def test_a_recon_is_won_by_holding_the_true_zone_alone(true_zone, enemy, end):
    assert (
        waited_out(Hangar(mech(), foe(at=enemy), sitrep="recon", zones=FOUR, true_zone=true_zone, rounds=1))
        == end
    )


@pytest.mark.parametrize("true_zone", [0, 1])
def test_surveying_is_a_full_action_inside_a_zone(true_zone):
    t = Hangar(mech(at="0503"), foe(), sitrep="recon", zones=FOUR, true_zone=true_zone)
    t.refuses(act.Survey(), "stand in a zone").do(move("0504")).do(act.Survey())
    assert (t.told(ev.Surveyed)[0].true, t.field.turn.quick) == (true_zone == 0, 0)


def escort(*others, sitrep="escort", enemy="1020", at="0505"):
    return Hangar(
        mech(weapon(10), at=at),
        *others,
        foe(at=enemy),
        objective("0504"),
        sitrep=sitrep,
        zones=[zone("0408", "0610")],
        rounds=2,
    )


@pytest.mark.parametrize("sitrep", ["escort", "extraction"])
def test_the_objective_is_brought_to_the_zone_and_extracted_as_the_turn_ends(sitrep):
    t = escort(sitrep=sitrep).do(move("0509", haul=True))
    assert (t["O"].hex, result(t), result(t.end())) == (H("0508"), None, WON)


@pytest.mark.parametrize("sitrep", ["escort", "extraction"])
def test_a_late_objective_is_a_loss_and_a_destroyed_one_has_no_winner(sitrep):
    assert waited_out(escort(sitrep=sitrep)) == LOST
    assert result(escort(sitrep=sitrep).do(shoot("O"), 10)) == (Ending.OBJECTIVE_DESTROYED, None)


def test_the_objective_follows_one_who_began_beside_it_once_a_round_unless_contested():
    escort(enemy="0503").refuses(move("0507", haul=True), "both sides")
    escort(at="0506").do(move("0505")).refuses(move("0507", haul=True), "began the turn")
    t = escort(mech(key="B", at="0605")).do(move("0506", haul=True)).turn_of("B")
    assert t["B"].gap(t["O"]) == 1
    t.refuses(move("0607", haul=True), "once a round")


def test_a_missions_own_checks_reward_one_pass_each():
    def passed(reward):
        menu_entry = Challenge(name="Console", hex="0506", skill="systems", reward=reward)
        t = Hangar(mech(), foe(weapon()), challenges=[menu_entry]).do(act.SkillCheck(challenge=0), 9)
        return t.turn_of("A").do(act.SkillCheck(challenge=0), 10)

    assert passed("intel").gear("1").known
    assert passed("static").has("1", Status.IMPAIRED)
    assert passed("plating").turn_of("A").refuses(act.SkillCheck(challenge=0), "not on offer")["A"].overshield


def pair(*gear, **settings):
    return Hangar(mech(*gear, brace=Habit.ASK), mech(key="B", at="0905", seat=1), foe(weapon(10)), **settings)


def test_a_player_who_resigns_loses_while_the_allies_fight_on():
    t = pair().do(Resign(), seat=0).refuses(act.Claim(), "resigned", seat=0)
    assert (t["A"].fate, t["a"].fate, t.acting) == (Fate.WITHDRAWN, Fate.WITHDRAWN, "1")
    t.do(Resign(), seat=2)
    assert [headline.verdict for headline in LANCER.outcome(t.state).standings] == ["loss", "win", "loss"]


def test_the_last_resignation_of_a_side_ends_the_mission():
    t = pair(fights=2).do(Resign(), seat=1).do(Resign(), seat=0)
    assert result(t) == (Ending.RESIGNED, Side.ENEMY)


def test_resigning_drops_ones_open_question():
    assert pair(first="1").do(shoot("A"), 15).do(Resign(), seat=0).field.awaited == 2
    t = pair("mw_pistol", "mw_shotgun", first="1").do(shoot("A"), 15).do(act.Decline(), 3, 1)
    assert t.do(Resign(), seat=0).field.awaited == 2
    assert pair(first=None).do(Resign(), seat=0).acting == "B"


def test_an_enemy_that_was_added_and_taken_back_is_no_part_of_a_holdouts_force():
    t = Hangar(mech(), *foes("0409", "0410"), sitrep="holdout", zones=[AWAY], rounds=1)
    t.edit(act.Spawn(enemy="dummy", hex="0420")).edit(act.Revert())
    assert waited_out(t) == LOST
