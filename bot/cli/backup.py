"""`gamewarden backup` and `gamewarden copy`."""

import json
import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import JsonFlag, fail, settings_or_fail
from bot.store.backups import back_up, copy_in
from bot.store.copying import Copied
from bot.store.database import DatabaseUnusable
from bot.store.urls import sqlite_file


def backup(
    to: Annotated[str, typer.Argument(help="A new file, or a folder to put a dated one in.")] = ".",
    as_json: JsonFlag = False,
) -> None:
    """Save the database as one SQLite file. The bot may be running."""
    url, path = settings_or_fail().database_url, Path(to)
    if to.endswith(("/", os.sep)) and not path.is_dir():
        fail(f"there is no folder at {to}; make it first")
    if not (path.suffix or path.exists()):
        fail(f"there is no folder at {to}; make it first, or name a file such as {to}.db")
    if path.is_dir():
        path /= f"gamewarden-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    try:
        copied = back_up(url, path)
    except DatabaseUnusable as error:
        fail(str(error))
    if as_json:
        typer.echo(json.dumps({"file": str(path), "bytes": path.stat().st_size, "rows": copied.rows}))
    else:
        typer.echo(f"Saved and verified {_size(copied)} in {path}. Keep it private: it holds games' secrets.")


def copy(
    file: Annotated[Path, typer.Argument(help="A backup, or the SQLite database of a stopped bot.")],
    as_json: JsonFlag = False,
) -> None:
    """Copy a SQLite file into the empty database at GAMEWARDEN_DATABASE_URL, to restore it or to move."""
    url = settings_or_fail().database_url
    target = sqlite_file(url)
    if target and target.resolve() == file.resolve():
        fail(f"{file} is the database in use. Set GAMEWARDEN_DATABASE_URL to the one to copy it into.")
    try:
        copied = copy_in(file, url)
    except DatabaseUnusable as error:
        fail(str(error))
    if as_json:
        typer.echo(json.dumps({"rows": copied.rows, "mended": copied.mended}))
        return
    typer.echo(f"Copied and verified {_size(copied)} into {target or 'PostgreSQL'}.")
    if copied.mended:
        typer.echo(f"Texts in which a NUL, which PostgreSQL cannot store, became U+FFFD: {copied.mended}.")


def _size(copied: Copied) -> str:
    return f"{sum(copied.rows.values()):,} rows"
