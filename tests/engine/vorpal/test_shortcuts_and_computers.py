import itertools

from bot.tables import turns
from bot.tables.table import Player, Status, Table
from bot.tables.venues import Channel
from engine.core.match import Match
from engine.core.simulation import count_clicks, play_out
from engine.vorpal import actions as act
from engine.vorpal import effects as fx
from engine.vorpal.game import VORPAL
from engine.vorpal.state import Options
from tests.support.dungeon import HIT, MISS, Dungeon, gear, monster

BLOODIED = MISS + HIT


def table_of(match):
    return Table(
        VORPAL, Options(), Channel(1, 1), (Player(name="One", user_id=1),), Status.PLAYING, match=match
    )


def presses(dungeon, rolls, count):
    """The run after each press of Fight to the end."""
    table = table_of(Match(VORPAL, dungeon.state, rolls, {}))
    return [(table := turns.take_shortcut(table, 0, "fight")).match.state.run for _ in range(count)]


def test_fight_to_the_end_gives_the_same_log_as_single_rounds():
    for seed in range(10):
        quick = slow = table_of(Match.start(VORPAL, Options(), 1, str(seed))[0])
        while not quick.match.outcome:
            fighting = quick.match.state.run.card.kind == "monster"
            quick = (
                turns.take_shortcut(quick, 0, "fight")
                if fighting
                else turns.act(quick, 0, quick.match.think(0, "easy"))
            )
        while not slow.match.outcome:
            fighting = slow.match.state.run.card.kind == "monster"
            slow = turns.act(slow, 0, act.Attack() if fighting else slow.match.think(0, "easy"))
        assert (quick.new_moves, quick.match.state) == (slow.new_moves, slow.match.state)


def test_it_stops_when_health_gets_low_and_again_before_a_round_that_could_kill():
    assert [run.health for run in presses(Dungeon(), BLOODIED * 20, 3)] == [5, 1, 0]


def test_it_stops_when_gear_breaks_and_before_a_dooms_last_round():
    wrecker = monster(fx.BreaksGear(slot="armor", on_roll=9))
    assert presses(Dungeon(gear("armor", defense=7), wrecker), BLOODIED * 9, 1)[0].rounds == 1
    assert presses(Dungeon(monster(fx.Doom(rounds=4))), MISS * 20, 1)[0].rounds == 3


def test_it_does_not_stop_when_there_is_no_way_out():
    assert presses(Dungeon(monster(fx.NoEscape())), BLOODIED * 20, 1)[0].ending == "slain"


def test_it_stops_at_the_next_card_and_after_200_rounds():
    assert presses(Dungeon(monster(health=1)), HIT * 9, 1)[0].draws == 2
    assert [run.rounds for run in presses(Dungeon(), MISS * 800, 2)] == [200, 400]


def test_clicks_count_a_shortcut_only_where_it_would_do_the_same():
    def clicks(rolls, *actions):
        start = (Match(VORPAL, Dungeon(monster(health=1)).state, rolls, {}), None)
        return count_clicks(
            list(itertools.accumulate(actions, lambda step, a: step[0].act(0, a), initial=start))
        )

    assert clicks(MISS * 4 + HIT, *[act.Attack()] * 3) == 1
    assert clicks(MISS * 4, act.Attack(), act.Attack(), act.RunAway()) == 3


def test_stronger_computers_win_more():
    def wins(level):
        games = (list(play_out(VORPAL, Options(), [level], str(seed)))[-1][0] for seed in range(40))
        return sum(match.outcome.ending == "victory" for match in games)

    assert wins("random") < wins("easy") < wins("hard")
