"""Ultra-Warrior's screens for a position that was arranged by hand."""

from bot.games import GAMES
from bot.screens.contract import Scene
from bot.screens.screen import Select
from tests.support.arena import HIT, Arena, fire

GAME, SCREENS, *_ = GAMES["ultra-warrior"]


def scene(arena, seat=None):
    events = [event for event in arena.events if event.audience in (None, seat)]
    names = ["One", "Two", "Three", "Four"][: arena.field.seats]
    return Scene(
        1,
        seat,
        GAME.view(arena.state, seat),
        events,
        names,
        GAME.waiting_on(arena.state),
        bool(arena.verdicts),
    )


def said(screen):
    return "\n".join([screen.embed.description or "", *(field.value for field in screen.embed.fields)])


def offered(arena):
    rows = (
        row.options if isinstance(row, Select) else row for row in SCREENS.boards.board(scene(arena)).rows
    )
    return {
        control.label: control for row in rows for control in row if not getattr(control, "disabled", False)
    }


def buttons(screen):
    return [button for row in screen.rows if not isinstance(row, Select) for button in row]


def ending_of(arena):
    views = [GAME.view(arena.state, seat) for seat in range(arena.field.seats)]
    return SCREENS.review.ending(scene(arena), views)


def arriving():
    return (
        Arena(3, Lance="1010", Aramas="1012")
        .write("Aramas", suit=0)
        .shields()
        .do(fire("frost", "Aramas"), (*HIT, 6))
    )
