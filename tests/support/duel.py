"""Ultra-Warrior through the real client. These players read the screens and nothing else."""

import re

from tests.support.world import controls, labels, text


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


def steps(world):
    """The hexes that the board's arrows lead to, by their labels."""
    live = (control for control in controls(world.board()) if not control.get("disabled"))
    found = ((each, re.search(r"type=move&hex=(\d+)", each.get("custom_id", ""))) for each in live)
    return {control["label"]: spot[1] for control, spot in found if spot}


def a_step(world):
    """The label of an arrow that can be pressed."""
    return next(iter(steps(world)))


def a_hex(world):
    """Where that arrow leads."""
    return steps(world)[a_step(world)]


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
        places = re.findall(r"(\w+) is in (\d{4})", self.world.board().attachments[0].description)
        enemy, open_steps = next(spot for name, spot in places if name != me), steps(self.world)
        arrow, spot = min(
            open_steps.items(),
            key=lambda step: abs(int(step[1][2:]) - int(enemy[2:])) + abs(int(step[1][:2]) - 15),
        )
        await (person.slash("uw move", to=spot) if self.by_slash else person.press(self.world.board(), arrow))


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
            if "Orders" in offered:
                await self.press("Orders")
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
