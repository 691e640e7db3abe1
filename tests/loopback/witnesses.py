"""People who play while the bot is being killed, and remember what it told them."""

import asyncio
import re
from typing import NamedTuple

from bot.screens.refs import Ref, Verb, unpack
from tests.loopback import crowd, shapes

_PACE = 0.11
"""Seconds between one person's clicks, which keeps them under the flood limit."""
_TYPED_SHARE = 0.3
_COMMANDS = {
    "vorpal": {"attack": "vorpal round", "run": "vorpal run", "fight": "vorpal fight"},
    "ultra-warrior": {"wait": "uw wait", "shield": "uw shield"},
    "warp-lancer": {"proceed": "warp go", "engage": "warp engage", "auto-fight": "warp fight"},
    "lancer": {"end_turn": "lancer end", "overcharge": "lancer overcharge"},
}
"""What can be typed in place of a button, by the type of its action or the name of its shortcut."""


class Press(NamedTuple):
    """A click, or the command that does the same."""

    shown: dict
    ref: Ref
    data: dict
    exchange: object
    is_typed: bool


class Witness(crowd.Player):
    """Repeats a click that goes unanswered. After an unanswered command, they look at the board again."""

    def __init__(self, discord, game, place):
        super().__init__(discord, game, place)
        self.sent, self.confirmed, self.repeats = [], [], 0
        self._pending = None

    async def play(self):
        clicks = [press for press in self.confirmed if not press.is_typed]
        if clicks:  # As from a phone that still shows the old board.
            await (await self.discord.click(self.user_id, clicks[-1].shown, clicks[-1].data)).answer()
        while self._pending or not self.is_finished:
            if self._pending and not self._pending.is_typed:
                self.repeats += 1
                await self._press(*self._pending[:3])
            elif choice := self.choose():
                await self._press(*choice, self._command_for(*choice[:2]))
            self._pending = None
            await asyncio.sleep(_PACE)

    def review(self):
        """Take in the answer to the last press, if it has come."""
        if self._pending and self._pending.exchange.shown:
            press, self._pending = self._pending, None
            if press.is_typed and _is_a_report(press.exchange.shown[0]):
                self.answered.add(press.ref.prompt)
                self.confirmed.append(press)
            elif self.take_in(press.ref, press.exchange):
                self.confirmed.append(press)

    def describe(self, press):
        is_confirmed = any(press is one for one in self.confirmed)
        return f"{press.ref}{', typed' * press.is_typed}{', confirmed' * is_confirmed}"

    async def _press(self, shown, ref, data, command=None):
        if command:
            options = {"amount": int(amount)} if (amount := unpack(ref.argument).get("amount")) else {}
            exchange = await self.discord.slash(self.user_id, self.place, command, **options)
        else:
            exchange = await self.discord.click(self.user_id, shown, data)
        self._pending = Press(shown, ref, data, exchange, is_typed=bool(command))
        self.sent.append(self._pending)
        await exchange.answer()
        self.review()

    def _command_for(self, _shown, ref):
        name = {Verb.SHORTCUT: ref.argument, Verb.ACT: unpack(ref.argument).get("type")}.get(ref.verb)
        return _COMMANDS[self.game].get(name) if self.random.random() < _TYPED_SHARE else None


class Duellist(Witness):
    def _command_for(self, shown, ref):
        """A command answers whatever its sender is being asked, and a board's buttons may be the rival's."""
        return super()._command_for(shown, ref) if ref.on_sheet else None


def _is_a_report(answer):
    """As against a refusal, a failure or a question."""
    asks = any(f":{Verb.CONFIRM}:" in ref for _, ref, _ in shapes.controls(answer))
    return not asks and not answer["content"].startswith(("🚫", "⚠️"))


class Solo:
    """One person's game. Like the other kinds of party, it can be cancelled and played on at any point."""

    is_timed = False

    def __init__(self, discord, place, game):
        self.place, self.witnesses = place, [Witness(discord, game, place)]

    @property
    def is_under_way(self):
        return any(witness.confirmed or witness.is_finished for witness in self.witnesses)

    async def play(self):
        await self.witnesses[0].begin()
        await self.witnesses[0].play()

    def review(self):
        for witness in self.witnesses:
            witness.review()


class Pair(Solo):
    """Two people's Ultra-Warrior duel. Both click at once."""

    def __init__(self, discord, place, game):
        self.discord, self.place = discord, place
        self.witnesses = [Duellist(discord, game, place) for _ in range(2)]
        one, two = (witness.user_id for witness in self.witnesses)
        self._in_the_lobby = [*[(one, "Clock: live")] * self.is_timed, (two, "Join"), (one, "Start")]
        """The presses that have yet to be answered."""

    async def play(self):
        await self.start()
        async with asyncio.TaskGroup() as group:
            for witness in self.witnesses:
                group.create_task(witness.play())

    async def start(self):
        if not self.place.public():
            opening = await self.discord.slash(self.witnesses[0].user_id, self.place, "play ultra-warrior")
            await opening.public_answer()
        while self._in_the_lobby:
            lobby, (person, label) = self.place.public()[0], self._in_the_lobby[0]
            if any(text == label for text, *_ in shapes.controls(lobby)):
                await (await self.discord.press(person, lobby, label)).answer()
            del self._in_the_lobby[0]


class AbsentPair(Pair):
    """A duel on the live clock that both people walk away from, so the clock makes every move."""

    is_timed = True

    def __init__(self, discord, place, game):
        super().__init__(discord, place, game)
        self.misses_shown = 0
        self.seconds_served = 0
        """How long the bot has been running in all since the table was asked for."""

    @property
    def is_under_way(self):
        return "ran out of time" in self._text

    @property
    def is_finished(self):
        return "everyone ran out of time" in self._text

    async def play(self):
        await self.start()
        while not self.is_finished:  # noqa: ASYNC110
            await asyncio.sleep(_PACE)

    def review(self):
        self.misses_shown = max(self.misses_shown, sum(map(int, re.findall(r"miss (\d) of", self._text))))

    @property
    def _text(self):
        return shapes.text(self.place.public()[0]) if self.place.public() else ""
