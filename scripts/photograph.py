"""Plays a few moves of each game in the demo, and saves the boards side by side. It needs `chromium`."""

import argparse
import asyncio
import io
import itertools
import random
import tempfile
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from bot.games import GAMES
from tests.support.phone import open_phone

WIDTH, SCALE = 390, 1.5
_TALLER_THAN_ANY_BOARD = 1600
_AVATAR_COLUMN = 64


async def photograph(folder: Path, moves: int, chance: random.Random) -> list[Image.Image]:
    boards = []
    async with open_phone(folder, WIDTH, _TALLER_THAN_ANY_BOARD, SCALE) as phone:
        for game in GAMES:
            while True:  # A run that is lost so soon would show only its ending.
                await phone.start(game)
                await phone.play(moves, chance)
                if not phone.is_over:
                    break
            await phone.tap(phone.page.locator(".brand-mark"))  # A touched message shows its toolbar.
            shot = Image.open(io.BytesIO(await phone.element(phone.board()).screenshot()))
            boards.append(shot.crop((round(_AVATAR_COLUMN * SCALE), 0, shot.width, shot.height - 2)))
            await phone.resign()
    return boards


def side_by_side(boards: list[Image.Image]) -> Image.Image:
    width, height = boards[0].width, max(board.height for board in boards)
    picture = Image.new("RGB", (width * len(boards), height), boards[0].getpixel((width - 2, 2)))
    for number, board in enumerate(boards):
        picture.paste(board, (width * number, 0))
    return picture


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="1", help="the same seed plays the same games")
    parser.add_argument("--moves", type=int, default=6, help="how many to play in each game")
    parser.add_argument("--out", type=Path, default=Path("docs/games.png"))
    arguments = parser.parse_args()
    seeds = (f"{arguments.seed}-{number}" for number in itertools.count())
    with tempfile.TemporaryDirectory() as folder, patch("bot.tables.lobby.new_seed", lambda: next(seeds)):
        boards = asyncio.run(photograph(Path(folder), arguments.moves, random.Random(arguments.seed)))
    side_by_side(boards).save(arguments.out, optimize=True)


if __name__ == "__main__":
    main()
