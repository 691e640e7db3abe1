"""Hints. In a ranked game the first one concedes it, after a warning."""

from collections.abc import Mapping

from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.interactions.intents import Intent, ShowHint
from bot.runtime.pauses import with_pauses
from bot.screens.contract import GameScreens, scene_of
from bot.screens.refs import Ref, Verb
from bot.screens.screen import Screen
from bot.screens.table import confirmation
from bot.tables import ranking
from bot.tables.computers import Computers
from bot.tables.requests.play import Concede
from bot.tables.table import Refusal, Table
from engine.core.match import computers

_WARNING = (
    "This game is ranked, and a hint makes it **count as a loss** for you, however it ends. "
    "Further hints are then free. To practise with free hints, start a lesson from `/help`."
)


class Hints:
    def __init__(self, thinker: Computers, screens: Mapping[str, GameScreens]) -> None:
        self._thinker = thinker
        self._screens = screens

    def register(self, handlers: Handlers) -> None:
        async def on_click(click: Click) -> Intent | None:
            return await self.read(click.reply, click.table, confirmed=bool(click.ref.argument))

        handlers.on_verb(Verb.HINT, on_click)

    async def read(self, reply: Reply, table: Table, *, confirmed: bool = False) -> Intent | None:
        seat, match = table.require_seat(reply.user_id), table.require_live_match()
        if not table.allows_hints:
            where = "a tournament" if table.tournament_id else "a rated game between people"
            raise Refusal(f"There are no hints in {where}.")
        if seat not in match.waiting_on:
            raise Refusal("You have nothing to decide right now.")
        concedes = ranking.at_stake(table, seat)
        if concedes and not confirmed:
            ref = Ref(Verb.HINT, table.id, argument="sure")
            await reply.privately(confirmation(_WARNING, "Take the hint and the loss", ref))
            return None
        advice = await self._thinker.think(match, seat, list(computers(table.game))[-1])
        hint = await with_pauses(self._screens[table.game.name].teacher.hint, scene_of(table, seat), advice)
        screen = Screen(f"💡 {hint}")
        return Intent(
            table, Concede(reply.user_id) if concedes else None, ShowHint(screen, in_place=confirmed)
        )
