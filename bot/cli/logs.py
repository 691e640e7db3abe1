"""Logs that hold no token, password or saved value, whichever library writes them.

Known secrets are cut out of every line. An exception's text may quote anything, a seed or a hidden sheet
included, so a traceback shows every frame and type, and only those texts that are known to quote no value.
"""

import copy
import logging
import os
import re
import sys
import threading
import traceback
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import quote

import aiohttp
import discord
import sqlalchemy.exc
from pydantic import ValidationError
from sqlalchemy import make_url

from bot.runtime.workers import WorkerFailed, stderr_log
from bot.settings import Settings
from bot.store.database import DatabaseUnusable
from bot.store.safe_errors import database_cause
from bot.tables.saving import UnreadableTable

HIDDEN = "[hidden]"

_SECRET_SHAPES = [
    re.compile(pattern)
    for pattern in (
        r"(/(?:webhooks|interactions)/\d+/)[\w.%-]+",
        r"()aW50ZXJhY3Rpb246[\w-]+",  # An interaction's token starts with "interaction:" in Base64.
        r"()(?<![\w-])[\w-]{23,28}\.[\w-]{6,7}\.[\w-]{27,}",  # A bot's token.
        r"""(?i)(authorization['"]?[:=,] ?['"]?(?:Bot|Bearer) )[^\s'"]+""",
        r"(://[^\s:/@]*:)(?!\d+(?:/|\s|$))\S+(?=@)",
        r"""(?i)(password=)[^\s&]+""",
    )
]
_QUOTE_NO_VALUE = (
    AttributeError,
    ImportError,
    NameError,
    OSError,
    RecursionError,
    ZeroDivisionError,
    aiohttp.ClientConnectionError,
    discord.ConnectionClosed,
    discord.HTTPException,
    discord.LoginFailure,
    discord.RateLimited,
    sqlalchemy.exc.TimeoutError,
    DatabaseUnusable,
)
_FRAME = re.compile(r'  File ".+", line \d+, in \S+')
_SAFE_FROM_A_WORKER = re.compile(
    r'  File ".+", line \d+,? in \S+$|Traceback \(most recent call last\):$|Timeout \([\d:.]+\)!$'
    r"|(?:Import|ModuleNotFound)Error: .*|memory allocation of \d+ bytes failed$"
    r"|(?:\S+:\d+: )?[\w.]*(?:Error|Exception|Warning)(?=:|$)"
)
_TYPE = re.compile(r"[\w.]+(?=:|$)")

log = logging.getLogger(__name__)


class SafeFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = list(secrets)

    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)  # Other handlers share it.
        error = record.exc_info and record.exc_info[1]
        record.exc_info, record.exc_text = None, "\n".join(_traceback(error, set())) if error else None
        record.msg = _message(record)
        record.args = None
        return redact(super().format(record), self._secrets)


def log_safely(level: int, settings: Settings | None) -> None:
    """Does nothing in a program that has set up logging of its own."""
    handler = logging.StreamHandler()
    handler.setFormatter(SafeFormatter(secrets_in(settings)))
    logging.basicConfig(level=level, handlers=[handler])
    if handler in logging.root.handlers:  # Python would print these by itself.
        logging.captureWarnings(True)
        sys.excepthook = lambda _type, error, _frames: log.critical("Stopped by an error", exc_info=error)
        threading.excepthook = lambda hook: log.error("A thread failed", exc_info=hook.exc_value)
        sys.unraisablehook = lambda hook: log.error("A clean-up failed", exc_info=hook.exc_value)


def secrets_in(settings: Settings | None) -> list[str]:
    found = [os.environ.get("DISCORD_TOKEN"), os.environ.get("PGPASSWORD")]
    if settings:
        url = make_url(settings.database_url)
        found += [url.password, *url.normalized_query.get("password", ())]
        found.append(settings.discord_token.get_secret_value() if settings.discord_token else None)
    return [
        form for secret in found if secret and secret.strip() for form in (secret, quote(secret, safe=""))
    ]


def redact(text: str, secrets: Iterable[str] = ()) -> str:
    for shape in _SECRET_SHAPES:
        text = shape.sub(rf"\1{HIDDEN}", text)
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, HIDDEN)
    return text


def safe_text(error: BaseException) -> str | None:
    """As much of an exception's text as cannot hold a saved value."""
    if isinstance(error, UnreadableTable):
        return f"table {error.row.id} cannot be loaded: {why_unreadable(error)}"
    if isinstance(error, ValidationError):
        return _first_problem(error)
    if isinstance(error, WorkerFailed):
        return _from_worker(str(error))
    return database_cause(error) or (str(error) if isinstance(error, _QUOTE_NO_VALUE) else None)


def why_unreadable(error: UnreadableTable) -> str:
    cause: BaseException | None = error
    while cause is not None and not isinstance(cause, ValidationError):
        cause = cause.__context__
    return _first_problem(cause) if cause is not None else str(error).partition(": ")[2]


def _first_problem(error: ValidationError) -> str:
    """Pydantic's own messages say what was expected. Those of a validator or a tag repeat what was found."""
    first = error.errors(include_input=False, include_url=False)[0]
    repeats = first["type"] != "json_invalid" and first.get("ctx", {}).keys() & {"error", "tag"}
    problem = f"a value is not allowed ({first['type']})" if repeats else first["msg"]
    return ": ".join(filter(None, (".".join(map(str, first["loc"])), problem)))


def _from_worker(text: str) -> str:
    """A worker sends its traceback as text. Keep the frames, and the type on the line that ends them."""
    if "Traceback (most recent call last):" not in text:
        return text
    kept, among_frames = ["in a worker"], False
    for line in text.splitlines():
        if _FRAME.fullmatch(line):
            kept.append(line)
            among_frames = True
        elif among_frames and not line.startswith(" "):
            kept += _TYPE.findall(line)[:1]
            among_frames = False
    return "\n".join(kept)


def _headline(error: BaseException) -> str:
    text = safe_text(error)
    if text is None:
        text = HIDDEN if error.args else ""
    return ": ".join(filter(None, (type(error).__name__, text)))


def _traceback(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    if earlier and id(earlier) not in seen:
        yield from _traceback(earlier, seen)
        yield "That led to:"
    yield "Traceback (most recent call last):"
    yield from (frame.rstrip("\n") for frame in traceback.format_tb(error.__traceback__))
    yield _headline(error)
    for member in error.exceptions if isinstance(error, BaseExceptionGroup) else ():
        yield "One of that group:"
        yield from _traceback(member, seen)


def _message(record: logging.LogRecord) -> str:
    record.msg = _defused(record.msg)
    if isinstance(record.args, Mapping):
        record.args = {name: _defused(value) for name, value in record.args.items()}
    elif record.args:
        record.args = tuple(map(_defused, record.args))
    try:
        message = record.getMessage()
    except (TypeError, ValueError, KeyError):  # `logging` would print the arguments.
        message = str(record.msg)
    if record.name == "asyncio":  # It goes on to show a task's exception, or a callback's arguments.
        return re.split(r"[(<\n]", message, maxsplit=1)[0]
    if record.name == "py.warnings":  # Pydantic's go on to show the value.
        return message.partition("\n")[0]
    if record.name == stderr_log.name:  # A warning or a last traceback may show any value.
        return safe[0] if (safe := _SAFE_FROM_A_WORKER.match(message)) else HIDDEN
    return message


def _defused(value: object) -> object:
    return (safe_text(value) or _headline(value)) if isinstance(value, BaseException) else value
