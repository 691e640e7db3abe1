"""The host's folder of packs."""

import logging
import sys
from logging.handlers import BufferingHandler

from bot.cli.checkup.findings import Finding, ok, problem, skipped
from bot.commands.packs import library
from bot.commands.packs.reader import FileReader
from bot.games import PACK_FORMATS
from bot.runtime.workers import Workers
from bot.settings import Settings
from bot.store.database import Database
from bot.store.packs import PackStore


async def check_packs(settings: Settings) -> list[Finding]:
    """It opens the folder just as the bot does, and reports what the bot would log."""
    folder = settings.packs_folder
    if folder is None:
        return [skipped("GAMEWARDEN_PACKS_FOLDER is not set.")]
    workers = Workers(most=1)
    packs = library.Library(
        PackStore(Database(settings.database_url)), FileReader(workers), PACK_FORMATS, folder
    )
    log, complaints = logging.getLogger(library.__name__), BufferingHandler(sys.maxsize)
    log.addHandler(complaints)
    log.propagate = False
    try:
        await packs.open()
    except OSError as error:
        return [problem(f"Cannot read {folder}: {error.strerror}.", "Let the bot's user read it.")]
    finally:
        log.propagate = True
        log.removeHandler(complaints)
        await workers.stop()
    fix = "Correct the file or remove it. `gamewarden check FILE` tries one."
    bad = [problem(record.getMessage(), fix) for record in complaints.buffer]
    return [*bad, ok(f"{len(packs.hosted([]))} can be played from {folder}.")]
