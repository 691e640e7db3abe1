"""`python -m tests.loopback.launcher PORT ARGUMENT...`: the `gamewarden` command, aimed at 127.0.0.1."""

import itertools
import logging
import os
import sys

import discord
import yarl


def aim_at(port):
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


def main():
    aim_at(sys.argv.pop(1))
    from bot.cli import app
    from bot.runtime import slow_callbacks
    from bot.scheduling import scheduler
    from bot.tables import clocks, lobby
    from bot.tables.timing import Clock

    if seed := os.environ.get("LOOPBACK_SEED"):
        numbers = itertools.count()
        lobby.new_seed = lambda: f"{seed}-{next(numbers)}"
    if seconds := os.environ.get("LOOPBACK_LIVE_CLOCK"):
        clocks.ALLOWANCE[Clock.LIVE], clocks.REMINDER[Clock.LIVE] = float(seconds), float(seconds) / 3
        scheduler._WHILE_DOWN = float(seconds) / 9  # Or it would look at no clock between two kills.
    if "LOOPBACK_LOG_SLOW_CALLBACKS" in os.environ:
        slow_callbacks.log.setLevel(logging.DEBUG)
    app(prog_name="gamewarden")


if __name__ == "__main__":
    main()
