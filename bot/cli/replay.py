"""`gamewarden replay`."""

import json
import lzma
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from bot.cli.common import JsonFlag, fail, plugin_named
from bot.games import GamePlugin
from bot.screens.contract import Scene
from bot.screens.text import without_markup
from engine.core import records
from engine.core.model import explain
from engine.files.uploads import BadFile, decode

MOST_BYTES = 100 * 1024 * 1024


def replay(
    file: Annotated[Path, typer.Argument(help="A record, as JSON.")],
    as_json: JsonFlag = False,
    noted: Annotated[
        str | None,
        typer.Option(
            "--hash", help="The seed hash that the board showed at the start. The record must then verify."
        ),
    ] = None,
) -> None:
    """Play a record again, check its rolls, and print its events and final views."""
    record = _read(file)
    plugin = plugin_named(record.game)
    checkable = record.seed is not None and record.events is not None
    if noted is not None and not checkable:
        fail(f"{file}: it cannot be verified without its seed and its events")
    if noted is not None and noted.strip().lower() != records.seed_hash(str(record.seed)):
        fail(f"{file}: its seed does not have the hash that you gave")
    try:
        played = records.replay(plugin.rules, record)
    except records.RecordError as error:
        if not isinstance(error, records.Outdated) or record.events is None or noted is not None:
            fail(f"{file}: {error}")
        typer.echo(
            f"This record was made under other rules or content ({error}). Its stored events:", err=True
        )
        stored = {"game": record.game, "replayed": False, "verified": False, "events": record.events}
        typer.echo(json.dumps(stored) if as_json else "\n".join(map(json.dumps, record.events)))
        return
    match = played.match
    if as_json:
        views = {"public": match.view(None), "seats": [match.view(seat) for seat in range(played.seats)]}
        report = {"game": record.game, "replayed": True, "events": played.events, "views": views}
        typer.echo(json.dumps(to_jsonable_python(report | {"outcome": match.outcome, "verified": checkable})))
    else:
        typer.echo(without_markup("\n".join(_story(plugin, played))))
        if checkable:
            typer.echo(
                f"\nVerified: every roll in these {len(played.events)} events follows from the seed, "
                f"whose hash is {records.seed_hash(str(record.seed))}."
            )


def _read(file: Path) -> records.Record:
    try:
        with lzma.open(file) if file.suffix == ".xz" else file.open("rb") as stream:
            content = stream.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            fail(f"{file}: a record may be at most 100 MiB")
        return records.Record.model_validate_json(decode(str(file), content))
    except (lzma.LZMAError, EOFError):
        fail(f"{file}: this is not a whole .xz file")
    except OSError as error:
        fail(f"{file}: {error.strerror}")
    except BadFile as fault:
        fail(str(fault))
    except ValidationError as error:
        fail(f"{file}: {explain(error)}")


def _story(plugin: GamePlugin, played: records.Replay) -> list[str]:
    match = played.match
    names = [f"Seat {seat}" for seat in range(played.seats)]

    def scene(seat: int | None, events: list[Any]) -> Scene[Any, Any]:
        return Scene(0, seat, match.view(seat), events, names, match.waiting_on, match.outcome is not None)

    lines = plugin.screens.boards.narrate(scene(None, played.events))
    screens = [plugin.screens.boards.page(scene(None, []), "text")]
    screens += [plugin.screens.boards.sheet(scene(seat, [])) for seat in range(played.seats)]
    lines += ["", screens[0].embed.description or ""] if screens[0].embed else []
    for embed in (screen.embed for screen in screens if screen.embed):
        for part in embed.fields:
            lines += ["", str(part.name), str(part.value)]
    return lines
