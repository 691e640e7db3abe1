from statistics import median

import pytest

from engine.core.match import Match
from engine.core.simulation import count_clicks, play_out
from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import Length, Options
from engine.warp_lancer.computer import outfitting
from engine.warp_lancer.game import WARP_LANCER
from engine.warp_lancer.shortcuts import MOST_ROUNDS, Alarm, alarm
from engine.warp_lancer.state import Layout, MissilePolicy, Phase
from tests.support.voyage import Table, event, press, ship, store

MISSES = (1,) * 99


def fired(table: Table, rolls: tuple[int, ...] = MISSES) -> list[str]:
    _, moves = press(table.match(rolls), "fire-all")
    return [move.action.weapon for move in moves if isinstance(move.action, do.Fire)]


def test_fire_all_gives_the_same_log_as_the_round_played_by_hand() -> None:
    table = Table().fitted(cutting_beam=2, basic_launcher=1, twin_laser=2, engine=3)
    table.act(do.SaveLayout(layout=Layout.BATTLE)).act(do.Power(card="engine", crystals=0))
    match = table.meeting(ship(lasers=2)).match("seed")
    quick, moves = press(match, "fire-all")
    shots = [
        do.Fire(weapon="twin-laser"),
        do.Fire(weapon="cutting-beam"),
        do.Fire(weapon="basic-launcher", dice=1),
    ]
    log = []
    for action in (do.Engage(), *shots, do.UseLayout(layout=Layout.BATTLE), do.EndTurn()):
        match, move = match.act(0, action)
        log.append(move)
    assert (moves, quick) == (log, match)


@pytest.mark.parametrize("engine", [0, 1])
def test_each_fire_all_plays_exactly_one_round(engine: int) -> None:
    table = Table().fitted(engine=engine, pin_laser=1).act(do.SaveLayout(layout=Layout.BATTLE))
    match = table.fighting(ship()).match(MISSES)
    for _ in range(3):
        match, moves = press(match, "fire-all")
        assert [type(move.action) for move in moves if move.action != do.Stay()] == [do.Fire, do.EndTurn]


@pytest.mark.parametrize(
    ("policy", "hull", "launches"),
    [("never", 19, False), ("always", 1, True), ("needed", 1, False), ("needed", 19, True)],
)
def test_the_missile_policy_decides_whether_launchers_fire(policy: str, hull: int, launches: bool) -> None:
    table = Table().fitted(hailstorm=5, basic_launcher=1).act(do.SetOrders(missiles=MissilePolicy(policy)))
    assert ("basic-launcher" in fired(table.fighting(ship(hull=hull)))) is launches


def test_fire_all_holds_a_beam_that_a_shield_would_stop() -> None:
    assert fired(Table().fitted(pin_laser=1, sunspear=5).fighting(ship(shield=1))) == ["pin-laser"]


def test_fire_all_keeps_power_just_set_by_hand() -> None:
    table = Table().fighting(ship(lasers=3)).act(do.Power(card="sensors", crystals=5))
    assert [move.action for move in press(table.match(MISSES), "fire-all")[1]] == [do.EndTurn()]


@pytest.mark.parametrize(
    ("line", "rolls", "reason", "rounds"),
    [
        ({"beam": 5}, (), Alarm.HULL, 3),
        ({"conditions": ["boarders"]}, (3, 1), Alarm.CREW, 2),
        ({"hazards": ["flare"]}, (6, 1), Alarm.CONDITION, 2),
        ({}, (), Alarm.STALL, 10),
    ],
)
def test_auto_fight_stops_when_something_changes(
    line: dict[str, object], rolls: tuple[int, ...], reason: Alarm, rounds: int
) -> None:
    table = Table().fitted(engine=1, pin_laser=0).act(do.SaveLayout(layout=Layout.BATTLE))
    table.act(do.SetOrders(hull_alarm=6)).meeting(ship(**line))
    run = press(table.match(rolls), "auto-fight")[0].view(0)
    assert (alarm(table.run, run), run.fight.round, run.phase) == (reason, rounds, Phase.RETREAT)


def test_auto_fight_pauses_in_a_battle_that_goes_on_and_on() -> None:
    table = Table().fitted(engine=1, pin_laser=1).act(do.SaveLayout(layout=Layout.BATTLE))
    match = table.meeting(ship(hull=59)).match((6,) * 99)
    for presses in (1, 2):
        before, (match, _) = match.view(0), press(match, "auto-fight")
        assert (alarm(before, match.view(0)), match.view(0).fight.round) == (
            Alarm.LONG,
            presses * MOST_ROUNDS,
        )


def test_auto_fight_leaves_the_chance_to_flee_an_ambush_that_sounds_the_alarm() -> None:
    table = Table().fitted(engine=1).meeting(ship(card={"ambush": True}, beam=9)).having(hull=10)
    assert [move.action for move in press(table.match(()), "auto-fight")[1]] == [do.Engage()]


def test_auto_fight_stops_when_the_missiles_run_out() -> None:
    table = Table().having(missiles=2).fitted(basic_launcher=1).fighting(ship())
    assert alarm(table.run, press(table.match(MISSES), "auto-fight")[0].view(0)) is Alarm.MISSILES


def test_auto_fight_stops_at_the_first_damage_to_a_ship_that_cannot_fire():
    table = Table().fitted(engine=1).act(do.SaveLayout(layout=Layout.BATTLE)).meeting(ship(beam=1))
    run = press(table.match(()), "auto-fight")[0].view(0)
    assert (alarm(table.run, run), run.hull) == (Alarm.UNARMED, 19)


def test_a_suggestion_spends_nothing_and_keeps_the_players_picks():
    table = Table().having(shards=30, hull=4).holding("foam-ducts").exploring(store(4, reward={"crew": 1}))
    own = table.run.shop.shelf[0]
    before = table.act(do.PickLoot(card=own)).run
    run = press(table.match(()), "suggest-basket")[0].view(0)
    assert (run.tracks, run.hold, run.shop.bonus) == (before.tracks, before.hold, before.shop.bonus)
    assert own in run.shop.basket
    assert run.shop.lots["hull"] > 0


def test_trading_never_sells_back_what_the_player_picked():
    table = Table().having(shards=30).fitted(twin_laser=2)
    table.state.decks.loot = ("shell-press", "echo-coil")  # This ship has no use for either.
    table.exploring(store()).act(do.PickLoot(card="shell-press"))
    assert "shell-press" in press(table.match(()), "suggest-purchases")[0].view(0).hold


@pytest.mark.parametrize("shortcut", ["refit", "suggest-purchases", "suggest-basket"])
def test_a_huge_hold_is_judged_without_trying_each_card_in_each_slot(monkeypatch, shortcut):
    table = Table().having(shards=30).fitted(pin_laser=1)
    table.holding(*table.state.decks.loot[3:])
    table.in_upkeep() if shortcut == "refit" else table.exploring(store(3))
    monkeypatch.setattr(outfitting, "_best_refit", lambda *_: pytest.fail("it searched"))
    monkeypatch.setattr(outfitting, "LARGEST_SEARCH", 1000)
    run = press(table.match(()), shortcut)[0].view(0)
    assert run.acts > table.run.acts
    assert shortcut != "refit" or {"sunspear", "hailstorm"} <= set(run.installed)


def test_auto_fight_stops_as_a_boss_turns_over() -> None:
    table = Table(Length.FULL).fitted(sunspear=5, cutting_beam=2).at_bosses({})
    match, moves = press(table.match(()), "auto-fight")
    assert (len(moves), alarm(table.run, match.view(0))) == (1, Alarm.BOSS)


def test_fighting_shortcuts_do_nothing_at_an_event() -> None:
    assert press(Table().meeting(event({})).match(()), "auto-fight")[1] == []


def test_refit_installs_converts_and_powers_but_stays() -> None:
    table = Table().having(shards=20, crystals=9).holding("twin-laser").in_upkeep()
    run = press(table.match(()), "refit")[0].view(0)
    assert (run.power["twin-laser"], run.crystals > 4, run.phase) == (2, True, Phase.UPKEEP)


def test_every_shortcut_stops_and_stays_legal_from_any_position() -> None:
    for seed, level in (("a", "random"), ("b", "random"), ("c", "easy")):
        for match, _ in play_out(WARP_LANCER, Options(), [level], seed):
            for name in WARP_LANCER.shortcuts:
                after = press(match, name)[0].view(0)
                assert after.victories <= match.view(0).victories + 1
                assert after.encounter <= match.view(0).encounter + 3


def test_a_run_of_shortcuts_replays_as_ordinary_actions() -> None:
    start, _ = Match.start(WARP_LANCER, Options(), 1, "shortcuts")
    quick, log = start, []
    while not quick.outcome:
        quick, moves = press(quick, "refit-and-go" if quick.view(0).phase is Phase.UPKEEP else "auto-fight")
        if not moves:
            quick, move = quick.act(0, quick.think(0, "hard"))
            moves = [move]
        log += moves
    by_hand = start
    for move in log:
        by_hand, again = by_hand.act(0, move.action)
        assert again == move
    assert by_hand == quick


def test_the_median_half_run_takes_at_most_a_hundred_clicks() -> None:
    runs = (list(play_out(WARP_LANCER, Options(), ["hard"], str(seed))) for seed in range(11))
    assert median(map(count_clicks, runs)) <= 100
