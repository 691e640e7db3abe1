"""The launcher, for a bot that hangs wherever a test needs it to.

Dealing a game holds the event loop for 60 ms of processor time. While there is a file called `hold` in the
bot's folder, no change to a table goes through, as if the bot had more work than it can do.
"""

import asyncio
import time
from pathlib import Path

from bot.tables import lobby
from bot.tables.referee import Referee
from tests.loopback import launcher

HOLD = "hold"


def main():
    start, submit = lobby.start, Referee.submit

    def start_slowly(*arguments):
        end = time.thread_time() + 0.06
        while time.thread_time() < end:
            pass
        return start(*arguments)

    async def submit_when_let(*arguments):
        while Path(HOLD).exists():  # noqa: ASYNC110, ASYNC240
            await asyncio.sleep(0.1)
        return await submit(*arguments)

    lobby.start, Referee.submit = start_slowly, submit_when_let
    launcher.main()


if __name__ == "__main__":
    main()
