"""Giving an interaction its answer, from a table that has been committed."""

from collections.abc import Callable, Mapping

from bot.delivery.delivery import Delivery, Shown
from bot.delivery.ephemeral_messages import EphemeralMessages
from bot.delivery.reply import Reply
from bot.interactions.intents import (
    Answer,
    Dismiss,
    Replace,
    ReportMove,
    ReportOffer,
    ReportRematch,
    ShowBoard,
    ShowHint,
    ShowSheet,
    Tell,
)
from bot.runtime.pauses import with_pauses
from bot.screens import notifications, offers
from bot.screens import sheets as sheet_screens
from bot.screens import table as table_screens
from bot.screens.contract import GameScreens, scene_of
from bot.screens.screen import Screen
from bot.screens.text import last_lines
from bot.tables.table import Table
from engine.core.frozen import replace

_LINES_TOLD = 8


class Answers:
    def __init__(
        self,
        screens: Mapping[str, GameScreens],
        delivery: Delivery,
        sheets: EphemeralMessages,
        hints: EphemeralMessages,
        clock: Callable[[], float],
    ) -> None:
        self._screens = screens
        self._delivery = delivery
        self._sheets = sheets
        self._hints = hints
        self._clock = clock

    async def give(self, reply: Reply, table: Table, answer: Answer) -> Shown | None:
        """Returns what it showed, if that is one of the messages that delivery looks after."""
        match answer:
            case ShowBoard(in_place):
                return await self._show_board(reply, table, in_place)
            case ShowSheet(in_place):
                return await self._show_sheet(reply, table, in_place)
            case ReportMove():
                return await self._report_move(reply, table)
            case ReportOffer():
                await reply.privately(offers.receipt(table))
            case ReportRematch():
                await reply.privately(notifications.rematch_receipt(table))
            case Tell(text, in_place):
                await self._tell(reply, table, Screen(text), in_place=in_place)
            case ShowHint(screen, in_place):
                # Each hint takes down the one before, or they would push the board off the screen.
                message_id = await _privately(reply, screen, in_place)
                await self._hints.track(table.id, reply.interaction, message_id, screen)
            case Replace(screen):
                await reply.update(screen)
            case Dismiss():
                await reply.dismiss()
        return None

    async def _show_board(self, reply: Reply, table: Table, in_place: bool) -> Shown | None:
        screen = await with_pauses(table_screens.board, table, self._screens[table.game.name], self._clock())
        clicked = reply.interaction.message if in_place else None
        if table.venue.is_private:
            table.require_seat(reply.user_id)
            await _privately(reply, screen, in_place)
            return None
        if clicked:
            await reply.update(screen)
            return Shown(clicked.id, screen, is_board=True)
        return Shown(await reply.publicly(screen), screen, is_board=True, is_new=True)

    async def _show_sheet(self, reply: Reply, table: Table, in_place: bool) -> Shown | None:
        seat, screens = table.require_seat(reply.user_id), self._screens[table.game.name]
        if in_place and reply.is_on_a_dm:
            screen = await self._delivery.sheet_in_dm(table, seat)
            return Shown(await _privately(reply, screen, in_place), screen)
        screen = await with_pauses(
            sheet_screens.ephemeral, table, screens, seat, self._clock(), asked_in_dm=reply.is_in_dm
        )
        message_id = await _privately(reply, screen, in_place)
        await self._sheets.track(table.id, reply.interaction, message_id, screen)
        return None

    async def _tell(self, reply: Reply, table: Table, screen: Screen, *, in_place: bool = True) -> None:
        if table.venue.is_private:
            await self._show_board(reply, table, in_place=True)
        else:
            await _privately(reply, screen, in_place)

    async def _report_move(self, reply: Reply, table: Table) -> Shown | None:
        """Anyone can read the options of a command that is answered in public.

        So a game with secrets answers privately, and one without them brings its board down.
        """
        seat, is_here = table.require_seat(reply.user_id), table.channel_id == reply.channel_id
        scene, screens = scene_of(table, seat), self._screens[table.game.name]
        if screens.boards.has_secrets(scene.view) and reply.is_in_dm and not is_here and table.new_moves:
            return await self._show_sheet(reply, table, in_place=True)
        if screens.boards.has_secrets(scene.view):
            events = [
                event for move in table.new_moves for event in move.events if event.audience in (None, seat)
            ]
            said = last_lines(screens.boards.narrate(replace(scene, events=events)), _LINES_TOLD)
            said = "\n".join(filter(None, (said, screens.controls.describe_orders(scene)))) or "Done."
            await self._tell(
                reply, table, Screen(said if is_here else f"{table_screens.whereabouts(table)}\n{said}")
            )
        elif is_here:
            return await self._show_board(reply, table, in_place=False)
        else:
            in_words = await with_pauses(screens.boards.text_board, scene_of(table, None))
            await self._tell(reply, table, replace(in_words, rows=()))
        return None


async def _privately(reply: Reply, screen: Screen, in_place: bool) -> int:
    """Returns the message's id. It never replaces a public message."""
    clicked = reply.interaction.message
    if in_place and clicked and reply.is_private_message:
        await reply.update(screen)
        return clicked.id
    return await reply.privately(screen)
