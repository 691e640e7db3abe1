import pytest

from engine.core.contract import IllegalAction, Resign
from engine.vorpal import actions as act
from engine.vorpal import effects as fx
from tests.support.dungeon import CRITICAL, EXIT, HIT, MISS, REST, Dungeon, gear, monster

WEAK = monster(health=1)
BLASTER = gear("weapon", fight="3d6+1", points=1992)


def test_the_hero_starts_with_20_health_6_defense_and_2d6_fight():
    run = Dungeon().run
    assert (run.health, run.stats.defense, str(run.stats.fight), run.escapes_left) == (20, 6, "2d6", 4)


@pytest.mark.parametrize(("mine", "its", "healths"), [((4, 4), (3, 4), (19, 2)), ((3, 4), (3, 3), (20, 3))])
def test_a_roll_must_be_higher_than_the_defense_so_ties_miss_for_both(mine, its, healths):
    assert Dungeon().attack(mine, its).healths == healths


def test_the_hero_attacks_first_and_a_dead_monster_scores_and_does_not_reply():
    run = Dungeon(WEAK).attack(HIT).run
    assert (run.victory_pile, run.points, run.health, run.face_up) == ((0,), 100, 20, 1)


def test_a_critical_always_hits_for_one_per_die_and_monsters_have_none():
    assert Dungeon(monster(defense=30)).attack(CRITICAL, CRITICAL).healths == (19, 1)
    assert (
        Dungeon(gear("armor", defense=12), monster(), ask=True)
        .do(act.Equip())
        .attack(MISS, CRITICAL)
        .run.health
        == 20
    )


def test_a_relics_dice_count_towards_a_critical():
    def armed():
        return Dungeon(gear("relic", fx.FightBonus(dice=1)), monster(health=6, defense=30)).do(act.Equip())

    assert armed().attack((6, 6, 6), MISS).run.monster_health == 3
    assert armed().attack((6, 6, 5), MISS).run.monster_health == 6


def test_a_critical_never_does_less_than_an_ordinary_hit():
    assert Dungeon(monster(fx.Brittle(extra=3), health=6)).attack(CRITICAL, MISS).run.monster_health == 2


def test_health_zero_loses():
    assert Dungeon().at(1).attack(MISS, HIT).result == ("slain", "loss", 0)


def test_running_is_allowed_on_any_turn_with_no_parting_blow_and_no_points():
    run = Dungeon(monster(), monster()).do(act.RunAway()).attack(HIT, MISS).do(act.RunAway()).run
    assert (run.defeat_pile, run.health, run.points, run.escapes_left) == ((0, 1), 20, 0, 2)


def test_the_fifth_card_in_the_defeat_pile_loses():
    dungeon = Dungeon(*[monster()] * 5)
    for _ in range(4):
        assert dungeon.do(act.RunAway()).result is None
    assert dungeon.do(act.RunAway()).result == ("routed", "loss", 0)


def test_weapons_and_armor_replace_the_base_values_and_relics_add():
    relic = gear("relic", fx.FightBonus(bonus=1), fx.DefenseBonus(bonus=2))
    dungeon = Dungeon(gear("weapon", fight="3d6+2"), gear("armor", defense=8), relic)
    assert (str(dungeon.run.stats.fight), dungeon.run.stats.defense) == ("3d6+3", 10)
    assert dungeon.attack((1, 1, 3), HIT).healths == (20, 2)


def test_one_of_each_kind_is_kept_and_the_rest_still_scores():
    swords = [gear("weapon", fight=f"2d6+{n}", points=n) for n in (1, 2, 4)]
    run = Dungeon(*swords, ask=True).do(act.Equip()).do(act.Equip()).do(act.Discard()).run
    assert (run.gear, run.victory_pile, run.points) == ({"weapon": 1}, (0, 2), 7)


def test_plain_upgrades_and_downgrades_are_settled_and_only_trade_offs_are_asked():
    heavy = gear("armor", fx.FightBonus(bonus=-1), defense=10)
    run = Dungeon(gear("armor", defense=8), gear("armor", defense=7), heavy).run
    assert (run.gear, run.victory_pile, run.face_up) == ({"armor": 0}, (1,), 2)


@pytest.mark.parametrize(("before", "after"), [(10, 15), (17, 20)])
def test_a_rest_area_heals_5_up_to_20_and_goes_back_in_the_deck(before, after):
    dungeon = Dungeon(WEAK, REST).at(before).attack(HIT)
    assert (dungeon.run.health, 1 in dungeon.state.draw_pile) == (after, True)


def test_an_exit_is_passed_under_1992_and_offered_from_1992():
    assert Dungeon(monster(health=1, points=1991), EXIT).attack(HIT).run.card.kind == "monster"
    dungeon = Dungeon(monster(health=1, points=1992), EXIT).attack(HIT)
    assert (dungeon.run.card.kind, dungeon.result) == ("exit", None)
    assert dungeon.do(act.Leave()).result == ("victory", "win", 1992)


def test_going_deeper_shuffles_the_exit_back():
    dungeon = Dungeon(BLASTER, EXIT).do(act.Equip()).do(act.GoDeeper())
    assert (dungeon.result, sorted(dungeon.state.draw_pile)) == (None, [1, 3])


@pytest.mark.parametrize("choice", [act.Equip(), act.Discard()])
def test_the_laserblaster_is_always_shown_and_wins_whether_equipped_or_not(choice):
    assert Dungeon(BLASTER, EXIT).do(choice).do(act.Leave()).result == ("victory", "win", 1992)


def test_leaving_under_1992_is_allowed_and_loses():
    assert Dungeon(WEAK, EXIT, ask=True).attack(HIT).do(act.Leave()).result == ("left-short", "loss", 0)


@pytest.mark.parametrize(("points", "ending"), [(1992, "victory"), (5, "left-short")])
def test_with_only_exits_and_rests_left_the_hero_walks_out(points, ending):
    assert Dungeon(monster(health=1, points=points), REST, EXIT, whole=True).attack(HIT).result[0] == ending


@pytest.mark.parametrize("action", [act.Equip(), act.Discard(), act.Leave(), act.GoDeeper()])
def test_an_action_must_suit_the_card(action):
    with pytest.raises(IllegalAction, match="facing a monster"):
        Dungeon().do(action)


def test_resigning_loses_and_nothing_follows_the_end():
    dungeon = Dungeon(BLASTER).do(Resign())
    assert dungeon.result == ("resigned", "loss", 0)
    with pytest.raises(IllegalAction, match="over"):
        dungeon.attack()
