"""People who play alone or against the computer, from what the stand-in shows them and nothing else."""

import random
from collections import defaultdict

from bot.screens.refs import Ref, Verb
from tests.loopback import shapes
from tests.loopback.rest import DEFERRED_UPDATE, UPDATE

OPENINGS = {
    "vorpal": {},
    "ultra-warrior": {"scenario": 1, "opponent": "normal"},
    "warp-lancer": {},
    "lancer": {},
}
MOVES = (Verb.ACT, Verb.CONFIRM, Verb.MENU, Verb.SHORTCUT)


class Player:
    def __init__(self, discord, game, place, user_id=None, verbs=MOVES):
        self.discord, self.game, self.place, self.verbs = discord, game, place, verbs
        self.user_id = user_id or discord.new_id()
        self.random = random.Random(self.user_id)
        self.answered = set()
        """The prompts that the bot has confirmed an answer to."""
        self._question = None

    async def begin(self):
        """A lobby is started as it is."""
        if not self.place.public():
            options = OPENINGS[self.game]
            opening = await self.discord.slash(self.user_id, self.place, f"play {self.game}", **options)
            await opening.public_answer()
        lobby = self.place.public()[0]
        if any(label == "Start" for label, *_ in shapes.controls(lobby)):
            await (await self.discord.press(self.user_id, lobby, "Start")).answer()

    @property
    def is_finished(self):
        return any(":again:" in ref for shown in self.place.public() for _, ref, _ in shapes.controls(shown))

    def choose(self):
        """A message, a ref on it and what clicking sends. None while the screens offer no new move."""
        question, self._question = self._question, None
        for shown in filter(None, (question, *self.place.public(), *self.discord.dms(self.user_id).public())):
            parts = defaultdict(list)  # So that a menu counts as one choice, however long it is.
            for _, text, data in shapes.controls(shown):
                ref = Ref.parse(text)
                if ref and ref.verb in self.verbs and ref.prompt not in self.answered:
                    parts[data["custom_id"]].append((shown, ref, data))
            if parts:
                return self.random.choice(self.random.choice(list(parts.values())))
        return None

    def take_in(self, ref, exchange):
        """Whether the answer confirms an action, as against a refusal, a question or a change of menu."""
        answer = exchange.shown[0]
        if exchange.kind not in (UPDATE, DEFERRED_UPDATE) or answer is not exchange.original:
            self._question = answer
            return False
        if ref.verb is not Verb.MENU:
            self.answered.add(ref.prompt)
        return ref.verb is not Verb.MENU

    async def move(self):
        """The answered exchange, or None if there was nothing to click."""
        if not (choice := self.choose()):
            return None
        shown, ref, data = choice
        exchange = await self.discord.click(self.user_id, shown, data)
        await exchange.answer()
        self.take_in(ref, exchange)
        return exchange
