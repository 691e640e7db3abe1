"""`gamewarden replay`."""

import json
import lzma
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic_core import to_jsonable_python

from bot.cli.common import JsonFlag, fail, plugin_named
from bot.games import GamePlugin
from bot.screens.contract import Scene
from bot.screens.text import without_markup
from engine.core import playback
from engine.core.dice_check import DiceCheck, check_draws
from engine.core.records import HASH_SHOWN, Record, RecordError, read_record, seed_hash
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
    if noted is not None and not _is_the_hash(noted, str(record.seed)):
        fail(f"{file}: its seed does not have the hash that you gave")
    try:
        played = playback.replay(plugin.rules, record)
    except playback.Outdated as change:
        if record.events is None:
            fail(f"{file}: it was made under other rules or content: {change}")
        _print_stored(file, record, change, as_json=as_json, must_verify=noted is not None)
        return
    except RecordError as error:
        fail(f"{file}: {error}")
    match = played.match
    if as_json:
        views = {"public": match.view(None), "seats": [match.view(seat) for seat in range(played.seats)]}
        report = {"game": record.game, "replayed": True, "verified": checkable, "dice_verified": checkable}
        report |= {"events": played.events, "views": views, "outcome": match.outcome}
        typer.echo(json.dumps(to_jsonable_python(report)))
    else:
        typer.echo(without_markup("\n".join(_story(plugin, played))))
        if checkable:
            count = len(played.events)
            typer.echo(f"\nVerified: every roll in these {count} events follows from {_seeds(record)}.")


def _print_stored(
    file: Path, record: Record, change: playback.Outdated, *, as_json: bool, must_verify: bool
) -> None:
    """For a record that today's rules cannot replay. Its dice can still be checked."""
    try:
        check = check_draws(record)
    except RecordError as error:
        fail(f"{file}: {error}")
    findings = [_why_not_replayed(record, change), *_findings(record, check)]
    if must_verify:
        fail(f"{file}: {' '.join(findings)}")
    typer.echo("\n".join([*findings, "Its stored events:"]), err=True)
    report = {"game": record.game, "replayed": False, "verified": False}
    stored = report | {"dice_verified": check.draws > 0 and not check.unlogged_moves, "events": record.events}
    typer.echo(json.dumps(stored) if as_json else "\n".join(map(json.dumps, record.events or ())))


def _why_not_replayed(record: Record, change: playback.Outdated) -> str:
    """Under other rules, the first field that no longer fits would tell a player nothing."""
    now = plugin_named(record.game).rules.rules_version
    versions = f"it has rules {record.rules_version}, and this Gamewarden has rules {now}"
    cause = change if record.rules_version in (None, now) else versions
    return f"This record was made under other rules or content ({cause})."


def _findings(record: Record, check: DiceCheck) -> list[str]:
    lines = []
    if check.draws:
        lines.append(f"Checked: its {check.draws:,} logged draws follow from {_seeds(record)}.")
    elif record.seed_hash:
        lines.append(f"Checked: its seed has the hash that it states, {record.seed_hash}.")
    if check.unlogged_moves:
        moves = f"{check.unlogged_moves:,} of its {len(record.actions) + 1:,} moves"
        lines.append(f"Not checked: the dice of {moves}, which logged no draws.")
    return [*lines, "Not checked: that its actions were legal, and that its events follow from the dice."]


def _seeds(record: Record) -> str:
    """A later seed is named too, because the hash of the first one says nothing about it."""
    later = (
        f", and after action {each.after_actions} from a later seed, whose hash is {seed_hash(each.seed)}"
        for each in record.later_seeds or ()
    )
    return f"the seed, whose hash is {seed_hash(str(record.seed))}{''.join(later)}"


def _is_the_hash(noted: str, seed: str) -> bool:
    """All of it, or as much as a board shows."""
    return len(noted.strip()) >= HASH_SHOWN and seed_hash(seed).startswith(noted.strip().lower())


def _read(file: Path) -> Record:
    try:
        with lzma.open(file) if file.suffix == ".xz" else file.open("rb") as stream:
            content = stream.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            fail(f"{file}: a record may be at most 100 MiB")
        return read_record(decode(str(file), content))
    except (lzma.LZMAError, EOFError):
        fail(f"{file}: this is not a whole .xz file")
    except OSError as error:
        fail(f"{file}: {error.strerror}")
    except BadFile as fault:
        fail(str(fault))
    except RecordError as error:
        fail(f"{file}: {error}")


def _story(plugin: GamePlugin, played: playback.Replay) -> list[str]:
    match = played.match
    names = [f"Seat {seat}" for seat in range(played.seats)]

    def scene(seat: int | None, events: list[Any]) -> Scene[Any, Any]:
        kind, over = plugin.rules.orders_type, match.outcome is not None
        orders = kind() if kind and seat is not None else None
        return Scene(0, seat, match.view(seat), events, names, match.waiting_on, over, orders=orders)

    lines = plugin.screens.boards.narrate(scene(None, played.events))
    screens = [plugin.screens.boards.page(scene(None, []), "text")]
    screens += [plugin.screens.boards.sheet(scene(seat, [])) for seat in range(played.seats)]
    lines += ["", screens[0].embed.description or ""] if screens[0].embed else []
    for embed in (screen.embed for screen in screens if screen.embed):
        for part in embed.fields:
            lines += ["", str(part.name), str(part.value)]
    return lines
