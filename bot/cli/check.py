"""`gamewarden check`."""

import asyncio
import json
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import JsonFlag, fail, file_at, printable
from bot.commands.packs import jobs
from bot.commands.packs.jobs import UPLOAD_LIMITS, ReadPack, Report
from bot.commands.packs.reader import FileReader
from bot.games import PACK_FORMATS
from bot.runtime.workers import Workers
from bot.screens.packs import contents
from engine.files.packs import File, Trial


def check(
    file: Annotated[
        Path,
        typer.Argument(
            help="A deck, set, scenario, content pack, abilities file, pilot, encounter or NPC export."
        ),
    ],
    packs: Annotated[
        list[Path] | None, typer.Option("--pack", help="A pack whose gear the file uses.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Validate any file that a user can upload."""
    found = asyncio.run(_examine(file_at(file), [file_at(path) for path in packs or []]))
    if isinstance(found, str):
        fail(found)
    report, lines = _report_on(found) if isinstance(found, ReadPack) else found
    typer.echo(json.dumps(report) if as_json else "\n".join(map(printable, lines)))
    if report.get("failures"):
        raise typer.Exit(1)


async def _examine(file: File, packs: list[File]) -> Report | ReadPack | str:
    """In a worker, so that the limits on time and memory are the bot's too."""
    workers = Workers(most=1)
    reader, brought = FileReader(workers), []
    try:
        for pack in packs:
            found = await reader.run(None, pack.name, UPLOAD_LIMITS, jobs.read_pack, PACK_FORMATS, pack)
            if isinstance(found, str):
                return found
            brought.append(found)
        return await reader.run(None, file.name, UPLOAD_LIMITS, jobs.examine, PACK_FORMATS, file, brought)
    finally:
        await workers.stop()


def _report_on(pack: ReadPack) -> Report:
    format_ = PACK_FORMATS[pack.game]
    report = {"kind": format_.kind, "game": pack.game, "name": pack.name, "counts": dict(pack.counts)}
    lines = [f'"{pack.name}" is {format_.noun} with {contents(pack.counts)}.']
    passed, failures, noted = pack.trial or Trial(0, (), ())
    warnings = [each for each in dict.fromkeys((*pack.warnings, *noted)) if each not in failures]
    lines += [*(f"Warning: {each}" for each in warnings), *(f"Failed: {each}" for each in failures)]
    if pack.trial is None:
        return report | {"warnings": warnings}, lines
    lines.append(f"{passed} {'case passes' if passed == 1 else 'cases pass'}.")
    return report | {"warnings": warnings, "passed": passed, "failures": failures}, lines
