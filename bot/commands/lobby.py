"""A lobby's buttons and menus."""

from collections.abc import Awaitable, Callable, Mapping

from bot.commands.opening import TableOpener
from bot.interactions.handlers import Click, Handlers
from bot.interactions.intents import Intent, ShowBoard
from bot.screens.contract import GameScreens
from bot.screens.lobby import KEEP_OPEN, MAP, map_screen
from bot.screens.refs import Verb, unpack
from bot.tables import lobby
from bot.tables.requests import Request
from bot.tables.requests import lobby as requests
from bot.tables.table import Refusal, Status
from bot.tables.timing import Clock

_IN_PLACE = ShowBoard(in_place=True)


def add_lobby_clicks(handlers: Handlers, opener: TableOpener, screens: Mapping[str, GameScreens]) -> None:
    def in_a_lobby(read: Callable[[Click], Request]) -> Callable[[Click], Awaitable[Intent]]:
        async def handle(click: Click) -> Intent:
            """A lobby that has since started or closed is replaced by what the table now shows."""
            return Intent(click.table, read(click) if click.table.status is Status.LOBBY else None, _IN_PLACE)

        return handle

    async def join(click: Click) -> Intent:
        if click.table.status is not Status.LOBBY:
            return Intent(click.table, None, _IN_PLACE)
        return Intent(
            click.table, requests.Join(await opener.equipped(click.reply, click.table.game)), _IN_PLACE
        )

    async def preside(click: Click) -> Intent:
        if click.table.status is not Status.LOBBY:
            return Intent(click.table, None, _IN_PLACE)
        return Intent(click.table, requests.Preside(await opener.person(click.reply)), _IN_PLACE)

    async def show_map(click: Click) -> None:
        if click.table.status is not Status.LOBBY:
            raise Refusal("That lobby is no longer open.")
        await click.reply.privately(map_screen(click.table, screens[click.table.game.name]))

    for verb, read in _REQUESTS.items():
        handlers.on_verb(verb, in_a_lobby(read))
    handlers.on_feature(
        KEEP_OPEN, in_a_lobby(lambda click: requests.KeepOpen(click.user_id, bool(click.ref.argument)))
    )
    handlers.on_feature(MAP, show_map)
    handlers.on_verb(Verb.JOIN, join)
    handlers.on_verb(Verb.PRESIDE, preside)
    handlers.on_verb(Verb.SET_OPTIONS, _set_options)


async def _set_options(click: Click) -> Intent:
    request = requests.SetOptions(click.user_id, unpack(click.ref.argument))
    return Intent(click.table, request if lobby.is_open_to_options(click.table) else None, _IN_PLACE)


def _set_clock(click: Click) -> Request:
    if click.ref.argument not in tuple(Clock):
        raise Refusal(f"The clocks are {', '.join(Clock)}.")
    return requests.SetClock(click.user_id, Clock(click.ref.argument))


def _version(click: Click) -> int:
    """The table's version when the button was made."""
    return int(click.ref.prompt) if click.ref.prompt.isdecimal() else click.table.version


_REQUESTS: dict[Verb, Callable[[Click], Request]] = {
    Verb.LEAVE: lambda click: requests.Leave(click.user_id),
    Verb.ADD_COMPUTER: lambda click: requests.AddComputer(click.user_id, _version(click)),
    Verb.SET_COMPUTERS: lambda click: requests.SetComputers(click.user_id, click.ref.argument),
    Verb.ROTATE_SEATS: lambda click: requests.RotateSeats(click.user_id, _version(click)),
    Verb.SET_CLOCK: _set_clock,
    Verb.SET_STAND_INS: lambda click: requests.SetStandIns(click.user_id, bool(click.ref.argument)),
    Verb.START: lambda click: requests.Start(click.user_id),
}
