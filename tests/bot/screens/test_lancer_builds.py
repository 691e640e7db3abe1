"""Every screen of a fight between random legal builds, and how many presses a real mech's turn takes."""

import random

import pytest
from discord import ButtonStyle

from bot.commands.lancer import autocomplete
from bot.screens.contract import Scene
from bot.screens.lancer import labels, triggers
from bot.screens.refs import Verb
from engine.core.dice import SeededDice
from engine.core.simulation import play_out
from engine.lancer import actions as act
from engine.lancer.content.catalogue import armoury
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from tests.support.fuzzing import at_close_quarters, random_fight
from tests.support.lancer_scenes import SCREENS, action_of, controls
from tests.support.limits import check_screen

LIVELY = ("activate", "choose", "skirmish", "barrage", "fire", "invade")


def scene_in(state, events, seat, menu=""):
    field, names = state.field, ["Someone"] * len(state.field.sides)
    computers = frozenset([field.house])
    view, waiting = LANCER.view(state, seat), LANCER.waiting_on(state)
    return Scene(
        999_999_999,
        seat,
        view,
        events[-96:],
        names,
        waiting,
        False,
        computers=computers,
        menu=menu,
        orders=LANCER.orders_type(),
    )


def menus(state, events):
    """The board and every menu that it leads to, each with how many presses open it."""
    stages, found = [("", 0)], {}
    for stage, depth in stages:
        if stage not in found:
            found[stage] = screen, _ = SCREENS.boards.board(scene_in(state, events, None, stage)), depth
            stages += [(c.ref.argument, depth + 1) for c in controls(screen) if c.ref.verb is Verb.MENU]
    return list(found.values())


def check_pages(own):
    boards = SCREENS.boards
    pages = [boards.page(own, name) for name in ("intel", "log", "full")]
    for screen in (
        boards.sheet(own),
        boards.text_board(own),
        boards.look(own, ""),
        triggers.screen(own),
        *pages,
    ):
        check_screen(screen)
    for name in autocomplete.gear(own.view):
        autocomplete.gear_aims(own.view, name)


def play_by_controls(seed, presses):
    """Yields each board, having checked it and tried a few of its controls."""
    state, events = at_close_quarters(random_fight(seed), seed), []
    luck, dice = random.Random(seed), SeededDice(str(seed))
    while presses and (seat := state.field.awaited) is not None:
        action = LANCER.computers["normal"](LANCER.view(state, seat), None)
        if seat != state.field.house:
            presses, screens = presses - 1, [screen for screen, _ in menus(state, events)]
            for screen in screens:
                check_screen(screen)
            own = scene_in(state, events, seat)
            assert SCREENS.teacher.hint(own, action)
            if presses % 5 == 0 and any(
                unit.seat == seat and unit.is_machine for unit in state.field.present()
            ):
                check_pages(own)
            offered = [action_of(c) for screen in screens for c in controls(screen) if c.ref.verb is Verb.ACT]
            lively = [each for each in offered if each.type in LIVELY] or [action]
            for each in luck.sample(lively, min(4, len(lively))):
                LANCER.apply(state, seat, each, SeededDice("try"))
            action = luck.choice(lively) if luck.random() < 0.7 else action
            yield state, screens[0]
        step = LANCER.apply(state, seat, action, dice)
        state, events = step.state, [*events, *step.events]


@pytest.mark.parametrize("seed", range(4))
def test_any_legal_build_gets_boards_that_fit_a_phone_and_offer_only_what_is_legal(seed):
    for state, board in play_by_controls(seed, 20):
        assert labels.height(board.embed.description.splitlines()) <= 17
        assert len(board.rows) <= 4
        if state.field.prompt and state.field.prompt.asking:
            assert [getattr(each, "style", None) for each in controls(board)].count(ButtonStyle.primary) == 1


def presses_for(state, events, action):
    """A form takes a press to open and one to send. What no menu has takes a command, which counts three."""
    wanted = action.model_dump(exclude={"ally"})
    for screen, depth in menus(state, events):
        offered = (action_of(each) for each in controls(screen) if each.ref.verb is Verb.ACT)
        if any(each.model_dump(exclude={"ally"}) == wanted for each in offered):
            return depth + 1
    return 2 if isinstance(action, act.Move | act.Boost | act.Choose) else 3


def presses_and_turns(build, seed):
    """To make the computer's own choices for a whole fight, with every question, in and out of turn."""
    options, before, events = Options(mission="skirmish", tier=2, builds=(build,)), None, []
    presses = 0
    for match, move in play_out(LANCER, options, ["normal", "normal"], seed):
        if before and move and move.seat == 0:
            presses += presses_for(before, events, move.action)
        before, events = match.state, list(match.events_for(None))
    return presses, before.field.units["A"].turns


def test_the_level_6_mechs_take_at_most_7_presses_a_turn_on_average():
    counts = [presses_and_turns(build, "presses") for build in armoury().builds if build.level == 6]
    presses, turns = map(sum, zip(*counts, strict=True))
    assert 1 < presses / turns <= 7
