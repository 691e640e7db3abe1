"""LANCER's screens for a fight that was arranged by hand, or for a match with no table."""

from discord import ButtonStyle

from bot.screens.contract import Scene
from bot.screens.lancer.screens import LANCER_SCREENS as SCREENS
from bot.screens.refs import unpack
from bot.screens.screen import Select
from engine.core.match import action_adapter
from engine.lancer.game import LANCER
from engine.lancer.orders import MasterOrders


def _scene(state, events, seat, **more):
    waiting, house = LANCER.waiting_on(state), frozenset([state.field.house])
    view = LANCER.view(state, seat)
    more = {"orders": None if seat is None else MasterOrders()} | more
    return Scene(1, seat, view, events, ["Ann", "Bot"], waiting, not waiting, computers=house, **more)


def scene(fight, seat=None, **more):
    return _scene(fight.state, fight.history, seat, **more)


def scene_at(match, seat=None):
    return _scene(match.state, match.events_for(seat), seat)


def board(fight, **more):
    return SCREENS.boards.board(scene(fight, **more))


def said(fight):
    return board(fight).embed.description


def words(screen):
    return "\n".join([screen.embed.description, *(field.value for field in screen.embed.fields)])


def controls(screen):
    return [each for row in screen.rows for each in (row.options if isinstance(row, Select) else row)]


def control(fight, start):
    return next(each for each in controls(board(fight)) if each.label.startswith(start))


def blue(fight):
    (button,) = (c for c in controls(board(fight)) if getattr(c, "style", None) is ButtonStyle.primary)
    return button


def action_of(control):
    return action_adapter(LANCER).validate_python(unpack(control.ref.argument))
