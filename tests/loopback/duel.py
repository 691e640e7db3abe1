"""Two people's Ultra-Warrior duel on the stand-in."""

from tests.loopback import shapes
from tests.loopback.server import until


class Duel:
    def __init__(self, discord, place):
        self.discord, self.place = discord, place
        self.people = discord.new_id(), discord.new_id()

    @property
    def board(self):
        return self.place.public()[0]

    def sheets(self, person):
        return self.discord.dms(person).public()

    async def press(self, person, message, label):
        return await (await self.discord.press(person, message, label)).answer()

    async def start(self, *choices):
        one, two = self.people
        await (await self.discord.slash(one, self.place, "play ultra-warrior", scenario=1)).public_answer()
        for person, label in (*((one, choice) for choice in choices), (two, "Join"), (one, "Start")):
            await self.press(person, self.board, label)
        await until(lambda: all(map(self.sheets, self.people)))
        return self

    async def shield(self, person, amount):
        """By DM. Returns the exchange, which may not be answered yet."""
        return await self.discord.press(person, self.sheets(person)[-1], f"Shield {amount}")

    async def board_says(self, words):
        await until(lambda: words in shapes.text(self.board))
