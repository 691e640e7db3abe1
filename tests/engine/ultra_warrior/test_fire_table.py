"""Games played by a pack's fire table, and with the house draws off."""

import random
from collections import deque

import pytest

from engine.core import snapshots
from engine.core.match import Match
from engine.core.simulation import play_out
from engine.files.uploads import BadFile
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import Weapon
from engine.ultra_warrior.danger import out_of_danger
from engine.ultra_warrior.fire_table import BUILT_IN_TABLE, FireTable
from engine.ultra_warrior.game import ULTRA_WARRIOR as GAME
from engine.ultra_warrior.orders.standing_orders import StandingOrders
from engine.ultra_warrior.packs import SCENARIO_FILES
from engine.ultra_warrior.scenarios import SCENARIOS, Options, Ruleset, scenario
from engine.ultra_warrior.state import Track
from engine.ultra_warrior.victory import LAST_TURN_WITHOUT_DRAWS
from tests.support.arena import Arena, fire
from tests.support.packs import CHASE, FIRE_TABLE, changed, read


def table_with(bands=None, **lines):
    fields = BUILT_IN_TABLE.model_dump()
    fields["range_bands"] = bands or fields["range_bands"]
    return FireTable.model_validate(fields | {name: fields[name] | line for name, line in lines.items()})


def playing_by(arena, **rules):
    arena.field.scenario = arena.field.scenario.model_copy(update=rules)
    return arena


def wild_table(rng):
    bands = sorted(rng.sample(range(1, rng.choice([4, 12, 42])), rng.randint(1, 3)))
    lines = {
        weapon.value: {
            "energy": rng.choice([int(weapon is not Weapon.DART), 2, 7, 99]),
            "damage": 0 if weapon is Weapon.DISRUPTOR else rng.choice([1, 8, 99]),
            "to_hit": [rng.randint(2, 12) for _ in range(rng.randint(1, len(bands)))],
        }
        for weapon in Weapon
    }
    return FireTable.model_validate({"range_bands": bands, **lines})


def test_a_shot_costs_needs_and_does_what_the_packs_table_says():
    table = table_with(
        [20, 25],
        **{w: {"to_hit": [3]} for w in Weapon} | {"disk": {"energy": 9, "damage": 7, "to_hit": [2, 6]}},
    )
    arena = playing_by(Arena(Lance="1002", Metlank="1024"), fire_table=table).shields()
    arena.refuses(fire("heat", "Metlank"), "reaches 20")
    [shot] = arena.do(fire("disk", "Metlank"), (3, 3)).told("shot")
    assert (shot.range, shot.needs, shot.hit) == (22, 6, True)
    assert (arena.state.sheets["Lance"].energy.now, arena.state.sheets["Metlank"].suit.now) == (141, 23)


def test_the_tower_fires_by_the_packs_heat_row():
    table = table_with(heat={"damage": 13, "to_hit": [12]})
    arena = playing_by(Arena(6), fire_table=table).shields().do(act.Wait()).do(act.Wait(), (6, 6))
    assert arena.state.sheets["Lucas"].suit.now == 17


def test_nobody_is_out_of_danger_from_a_weapon_that_outreaches_the_heat_blast():
    arena = Arena()
    assert out_of_danger(arena.field, arena["Lance"])
    playing_by(arena, fire_table=table_with([*range(2, 12), 30], electron={"to_hit": [9] * 11}))
    assert not out_of_danger(arena.field, arena["Lance"])


def test_darts_that_cost_energy_do_not_keep_a_spent_game_going():
    arena = Arena().shields()
    for sheet in arena.state.sheets.values():
        sheet.energy = Track(0)
    assert arena.do(act.Wait()).verdicts is None
    assert (
        playing_by(arena, fire_table=table_with(dart={"energy": 1})).do(act.Wait()).verdicts[0] == "exhausted"
    )


def test_with_house_draws_off_only_turn_100_ends_a_game_that_nobody_can_win():
    arena = playing_by(Arena(), house_draws=False)
    for name, sheet in arena.state.sheets.items():
        sheet.energy, arena[name].darts = Track(0), 0
    assert arena.idle(LAST_TURN_WITHOUT_DRAWS - 1).verdicts is None
    assert {event.last_turn for event in arena.told("draw-looms")} == {100}
    assert arena.idle(1).verdicts == ("turn-limit", "draw", "draw")


@pytest.mark.parametrize("number", SCENARIOS)
def test_the_template_plays_every_scenario_as_the_built_in_table_does(number):
    brought = SCENARIO_FILES.options(read("table.toml", FIRE_TABLE), {"scenario": number})
    levels = ["normal"] * GAME.seating(brought).fewest
    own, same = (
        [move for _, move in play_out(GAME, o, levels, "same")] for o in (Options(scenario=number), brought)
    )
    assert own == same
    assert GAME.is_custom(brought)


def test_a_game_with_no_table_of_its_own_stores_nothing_new():
    assert not {"fire_table", "house_draws", "handicap"} & scenario(1).model_dump().keys()


@pytest.mark.filterwarnings("error")
def test_a_table_that_has_been_played_with_survives_saving():
    options = Options(
        scenario=4, pack=Ruleset(title="T", fire_table=table_with(disk={"damage": 3}), house_draws=False)
    )
    match = list(play_out(GAME, options, ["normal"] * 2, "saved"))[40][0]
    content = GAME.content_type.model_validate_json(GAME.content(match.state).model_dump_json())
    assert snapshots.load(GAME, snapshots.save(match), content).state == match.state
    assert (content.fire_table.disk.damage, content.house_draws) == (3, False)
    assert Options.model_validate_json(options.model_dump_json()) == options


@pytest.mark.parametrize("seed", range(16))
def test_every_computer_plays_any_table_to_an_end_by_legal_moves(seed):
    rng = random.Random(seed)
    options = Options(scenario=seed % 8 + 1, pack=Ruleset(title="Wild", fire_table=wild_table(rng)))
    levels = rng.sample(["hard", rng.choice(["easy", "normal", "random", "sniper"])], 2)
    [(match, _)] = deque(play_out(GAME, options, levels[: GAME.seating(options).fewest], "wild"), maxlen=1)
    assert match.outcome


@pytest.mark.parametrize("seed", range(8))
def test_auto_play_is_always_accepted_and_legal_on_any_table(seed):
    options = Options(pack=Ruleset(title="Wild", fire_table=wild_table(random.Random(seed))))
    (match, _), orders = Match.start(GAME, options, 2, "orders"), [StandingOrders(stops=())] * 2
    while match.waiting_on:
        view = match.view(seat := min(match.waiting_on))
        if view.field.up:
            action, orders[seat] = orders[seat].auto_play(view).follow(view)
        else:
            action = match.think(seat, "normal")
        match, _ = match.act(seat, action)
    assert match.outcome


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_computer_takes_up_the_weapon_that_the_pack_makes_best_however_poor_its_odds(level):
    poor = {weapon: {"to_hit": [2]} for weapon in ("frost", "heat", "disk")}
    options = Options(
        pack=Ruleset(title="T", fire_table=table_with(**poor, electron={"damage": 20, "to_hit": [6] * 4}))
    )
    events = [event for _, move in play_out(GAME, options, [level] * 2, "best") for event in move.events]
    fired = [event.weapon for event in events if event.type == "shot"]
    assert max(set(fired), key=fired.count) is Weapon.ELECTRON


def test_a_pack_with_a_scenario_lends_its_rules_to_a_numbered_one():
    pack = read("both.toml", "house_draws = false\n" + CHASE + FIRE_TABLE[FIRE_TABLE.index("[fire_table]") :])
    own, numbered = (SCENARIO_FILES.options(pack, chosen).chosen for chosen in ({}, {"scenario": 4}))
    assert (own.title, numbered.title) == (scenario(3).title, scenario(4).title)
    assert own.ruleset.fire_table == numbered.fire_table == BUILT_IN_TABLE
    assert not numbered.house_draws


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("[2, 3, 4,", "[2, 4, 4,", "fire_table.range_bands: give the longest range of each column"),
        ("[12, 11,", "[13, 11,", "fire_table.electron.to_hit[1]: this should be less than or equal to 12"),
        ("[12, 11,", "[12, 12, 11,", "fire_table.electron: to_hit has 11 numbers, and needs from 1 to 10"),
        ("[11, 10, 9, 8, 7]", "[]", "fire_table.dart: to_hit has 0 numbers"),
        ("energy = 5", "energy = 0", "fire_table.frost: energy is at least 1"),
        ("damage = 0", "damage = 4", "fire_table.disruptor: damage is 0"),
        ("damage = 10", "damage = 0", "fire_table.frost: damage is at least 1"),
        ("fire_table.disk", "fire_table.disc", "fire_table.disc: there is no such field here"),
        ("house_draws = true", "turns = 5", "turns: this belongs to a scenario"),
        (FIRE_TABLE[FIRE_TABLE.index("[fire_table]") :], "", "this changes nothing"),
    ],
    ids=range(10),
)
def test_a_mistake_in_a_table_is_named_with_its_place(old, new, error):
    with pytest.raises(BadFile) as caught:
        read("table.toml", changed(FIRE_TABLE, old, new))
    assert error in str(caught.value)


def test_a_row_that_gets_surer_with_range_is_allowed_with_a_warning():
    pack = read("table.toml", changed(FIRE_TABLE, "[12, 11,", "[2, 11,"))
    assert SCENARIO_FILES.warnings(pack) == [
        "The Electron Bolt is surer at a longer range than at a shorter one."
    ]


def test_the_tower_keeps_one_column_from_11_hexes_on():
    table = table_with(heat={"to_hit": [10, 9, 9, 8, 8, 7, 7, 7, 6, 2]})
    arena = playing_by(Arena(6), fire_table=table).shields().do(act.Wait()).do(act.Wait(), (6, 6))
    assert [(shot.range, shot.needs) for shot in arena.told("shot")] == [(15, 6)]


def test_a_warrior_with_no_suit_is_not_told_of_darts_that_cost_energy():
    arena = playing_by(Arena(), fire_table=table_with(dart={"energy": 1})).shields()
    sheet = arena.state.sheets[arena.field.up.name]
    sheet.suit, sheet.energy = sheet.suit.to(0), sheet.energy.to(0)
    arena.refuses(act.MakeSmoke(), r"You can still move\.")
