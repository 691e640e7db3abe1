"""Random legal play of LANCER, and what must hold whatever is played."""

import random
from collections import Counter

from engine.core.choices import pick_evenly
from engine.core.contract import IllegalAction, Resign
from engine.core.dice import SeededDice, Stream
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer.agenda import Breach, Walk
from engine.lancer.content.catalogue import missions
from engine.lancer.content.enemies import Template
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.play import Play
from engine.lancer.rules.hazards import put
from engine.lancer.rules.space import nearest_place
from engine.lancer.situation import Situation
from engine.lancer.state import State
from engine.lancer.vocabulary import Fate, Habit, Harm, Kind, Reaction, Status, Track
from tests.support.hangar import RULESETS
from tests.support.random_builds import random_build

MOST_ACTIONS, MOST_QUESTIONS = 5000, 60
LIVELY = ("activate", "skirmish", "barrage", "fire", "ram", "grapple", "invade", "lock_on", "move", "boost")


def meddle(field, luck):
    target, spot = luck.choice(list(field.units)), luck.choice(Hex(5, 5).within(4))
    if field.prompt and luck.random() < 0.6:
        target = luck.choice([field.prompt.unit, field.prompt.other or field.prompt.unit])
    seat = luck.randrange(len(field.sides))
    if luck.random() < 0.02:
        return seat, Resign()
    if luck.random() < 0.1:
        habit = act.SetHabit(reaction=luck.choice(list(Reaction)), habit=luck.choice(list(Habit)))
        return seat, luck.choice([habit, act.Unprepare()])
    if field.master is None:
        return seat, act.Claim()
    return field.master, luck.choice(
        [
            act.Spawn(enemy="dummy", template=luck.choice(list(Template)), hex=spot),
            act.Remove(target=target),
            *[act.Inflict(target=target, kind=luck.choice(list(Harm)), amount=luck.randint(1, 22))] * 3,
            act.SetTrack(target=target, track=luck.choice(list(Track)), value=luck.randint(0, 4)),
            act.SetStatus(target=target, status=luck.choice(list(Status)), on=luck.random() < 0.7),
            act.Place(target=target, hex=spot),
            act.FullRepair(target=target),
            *[act.Revert()] * 4,
            act.StepDown(),
        ]
    )


def hold_invariants(state):
    field = state.field
    assert field.result or (field.awaited is not None and field.awaited not in field.forfeited)
    passing = {task.unit for task in state.agenda if isinstance(task, Walk)}
    situation = Situation(field, state.kits)
    passing |= {unit.id for unit in field.present() if situation.hooks.of(unit.id, "can share spaces")}
    headline = [unit for unit in field.present() if not (unit.riding or unit.flat) and unit.id not in passing]
    assert field.result or max(Counter(s for unit in headline for s in unit.spaces).values(), default=1) == 1
    for unit in field.units.values():
        stats = unit.stats
        if unit.fate:
            assert not any((unit.hp, unit.structure, unit.stress, unit.heat, unit.burn, unit.marks))
            assert not any((unit.aboard, unit.riding, unit.holds, unit.meltdown, unit.prepared))
            assert unit.hex is None or unit.fate is Fate.WRECKED
            continue
        is_hulk = not unit.structure and situation.can(unit, "stand without structure")
        assert 0 < unit.hp <= stats.hp or (unit.hp == 0 and (is_hulk or unit.marked(Status.DOWN_AND_OUT)))
        assert 0 < unit.structure <= stats.structure or is_hulk
        assert 0 <= unit.stress <= stats.stress
        assert 0 <= unit.heat <= stats.heat_cap or any(isinstance(task, Breach) for task in state.agenda)
        assert 0 <= unit.repairs <= stats.repair_cap
        assert unit.seat not in field.forfeited or unit.kind not in (Kind.MECH, Kind.PILOT) or field.result
        if field.round:
            # A mech can vanish for the rest of a fight, and an effect can take anything off the map.
            is_away = unit.kind is Kind.MECH or any(field.lasting(each).away for each in unit.effects)
            assert (unit.hex is None) == (unit.aboard is not None) or (is_away and not unit.aboard)
            assert not unit.aboard or not field.units[unit.aboard].fate
            assert not unit.riding or field.units[unit.riding].hex == unit.hex


def play(state, seed, steps):
    luck, dice = random.Random(seed), SeededDice(str(seed))
    for step in range(steps):
        field = state.field
        if field.result:
            break
        if luck.random() < (0.4 if field.prompt else 0.15):
            try:
                state = LANCER.apply(state, *meddle(field, luck), dice).state
            except IllegalAction:
                continue
        else:
            action = pick_evenly(LANCER.choices(LANCER.view(state, field.awaited)), Stream(dice, "player"))
            assert action is not None
            state = LANCER.apply(state, field.awaited, action, dice).state
        hold_invariants(state)
        if step % 25 == 0 or state.agenda:
            assert State.model_validate_json(state.model_dump_json()) == state
    return state


def random_fight(seed, rounds=6):
    """One to three random legal mechs, of any level, in any mission."""
    luck = random.Random(seed)
    level, stream = luck.randrange(13), Stream(SeededDice(str(seed)), "builds")
    mission, mechs = luck.choice(list(missions())), luck.randint(1, 3)
    seats = max(2, mechs) if missions()[mission].versus else mechs + 1
    options = Options(
        mission=mission,
        tier=1 + (level >= 5) + (level >= 9),
        ruleset=luck.choice(RULESETS),
        rounds=rounds,
        builds=tuple(random_build(level, stream) for _ in range(max(2, mechs))),
    )
    return LANCER.start(options, seats, SeededDice(str(seed))).state


def at_close_quarters(state, seed):
    """Abilities only meet each other when the units do."""
    luck, play = random.Random(seed), Play(state, SeededDice(str(seed)))
    for unit in play.field.present():
        if spot := nearest_place(play.field, unit, luck.choice(Hex(9, 7).within(3))):
            put(play, unit, spot)
    return play.step().state


def play_to_the_end(state, seed):
    """Returns the longest chain. Gear and attacks are chosen more often than an even pick would."""
    luck, dice, longest, asked = random.Random(seed), SeededDice(str(seed)), 0, 0
    for _ in range(MOST_ACTIONS):
        field = state.field
        if field.result:
            return longest
        offered = LANCER.choices(LANCER.view(state, field.awaited))
        lively = [each for each in offered if getattr(each, "name", None) in LIVELY]
        action = luck.random() < 0.75 and pick_evenly(lively, Stream(dice, "player"))
        action = action or pick_evenly(offered, Stream(dice, "player"))
        assert action is not None, "a question has no answer"
        state = LANCER.apply(state, field.awaited, action, dice).state
        hold_invariants(state)
        longest, asked = max(longest, state.field.chain), asked + 1 if field.prompt and field.round else 0
        assert asked < MOST_QUESTIONS, "the questions do not end"
        if state.agenda:
            content = state.field.content
            assert State.model_validate_json(state.model_dump_json(context=content), context=content) == state
    raise AssertionError("the fight does not end")
