"""Ultra-Warrior through the real client. These players read the screens and nothing else."""

import re

from tests.support.world import labels, text


async def start_duel(world, scenario=1, channel=None, choose=()):
    await world.one.slash("play ultra-warrior", channel, scenario=scenario)
    for label in choose:
        await world.one.press(world.board(channel), label)
    await world.two.press(world.board(channel), "Join")
    await world.one.press(world.board(channel), "Start")


async def reach_first_impulse(world, shields=(0, 0)):
    await start_duel(world)
    for person, amount in zip((world.one, world.two), shields, strict=True):
        await person.slash("uw shield", amount=amount)


def who_is_up(world):
    """The player whose impulse it is, then the other."""
    name = re.search(r"\((One|Two)\) is up", text(world.board()))[1]
    return (world.one, world.two) if name == "One" else (world.two, world.one)


def a_step(world):
    return next(label for label in labels(world.board()) if label.isdigit())


class Duellist:
    """Walks at the enemy, and fires Frost Bolts once they are likely to hit."""

    def __init__(self, world, set_shield, by_slash=False):
        self.world, self.set_shield, self.by_slash = world, set_shield, by_slash

    async def play_to_the_end(self):
        for _ in range(200):
            board = text(self.world.board())
            if "🏆" in board:
                return re.search(r"🏆 \*\*(\w+)", board)[1]
            await self.step()
        raise AssertionError("the duel did not end")

    async def step(self):
        board = text(self.world.board())
        if waiting := re.search(r"Waiting for (One|Two)", board):
            await self.set_shield(getattr(self.world, waiting[1].lower()), 6)
        else:
            await self._impulse(board)

    async def _impulse(self, board):
        person, _ = who_is_up(self.world)
        offered = labels(self.world.board())
        odds = [int(found[1]) for label in offered if (found := re.fullmatch(r"Frost (\d+)%", label))]
        if odds and odds[0] >= 50:
            shot = (
                person.slash("uw fire", weapon="frost")
                if self.by_slash
                else person.press(self.world.board(), "Frost")
            )
            if "🚫" not in text((await shot).response):
                return
        me = re.search(r"▶️ \*\*(\w+)", board)[1]
        enemy = next(
            spot for name, spot in re.findall(r"\*\*(\w+)\*\* \(\w+\) · (\d{4})", board) if name != me
        )
        step = min(
            filter(str.isdigit, offered),
            key=lambda spot: abs(int(spot[2:]) - int(enemy[2:])) + abs(int(spot[:2]) - 15),
        )
        await (person.slash("uw move", to=step) if self.by_slash else person.press(self.world.board(), step))


class Commander:
    """Plays a duel from the DM sheet on standing orders, and counts his clicks."""

    def __init__(self, person, order=None, shields=("Shield 6", "Shield 20")):
        self.person, self.order, self.shields, self.clicks = person, order, list(shields), 0

    async def press(self, label):
        self.clicks += 1
        await self.person.press(self.person.dms[-1], label)

    async def step(self):
        """Returns whether there was anything to do."""
        sheet = self.person.dms[-1]
        offered = [label.partition(" (")[0] for label in labels(sheet)]
        if "Shield 0" in offered and self.order:
            await self.press(self.order)
            self.order = None
        elif "holding his fire" in text(sheet) and "Close to 4" not in text(sheet):
            await self.press("Close to 4")
        elif "Advance until contact" in offered or "Carry on" in offered:
            await self.press("Carry on" if "Carry on" in offered else "Advance until contact")
        elif "Shield 0" in offered:
            wanted = self.shields.pop(0) if self.shields else "Same again"
            await self.press(wanted if wanted in offered else "Shield 0")
        else:
            return False
        return True


async def fight_on_orders(world, *commanders):
    while "Rematch" not in labels(world.board()):
        assert any([await commander.step() for commander in commanders]), "nobody has anything to press"
