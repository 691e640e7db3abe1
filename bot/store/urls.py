"""Reading the database's URL. A slip in one must not open some other database, which would be empty."""

import re
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, exc, make_url

from bot.store import postgres

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_STRAY_PUNCTUATION = re.compile(r"""["“”=\n]|\s#|\.db#|^['‘]|['’`,;]$""")
"""What is left in a file's name by half a pair of quotes, a comment, or two lines run together."""


def async_url(text: str) -> URL:
    """A `ValueError` says what is wrong without quoting the URL, which may hold a password."""
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        raise ValueError("this is not a database URL such as sqlite:///gamewarden.db") from None
    if "@" in (url.host or ""):
        raise ValueError("write the @ in the password as %40")
    driver = _DRIVERS.get(url.get_backend_name())
    if driver is None:
        raise ValueError("the URL must start with sqlite:// or postgresql://")
    if url.get_backend_name() == "sqlite":
        _require_a_file(url)
    elif not find_spec("asyncpg"):
        raise ValueError('PostgreSQL needs the postgres extra: pip install ".[postgres]"')
    else:
        postgres.options_in(url)
    return url.set(drivername=driver)


def sqlite_file(url: str) -> Path | None:
    """None for PostgreSQL."""
    parsed = async_url(url)
    return Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None


def describe(url: str) -> str:
    """Which database it is, with no password."""
    if path := sqlite_file(url):
        return f"SQLite at {path.resolve()}"
    parsed = async_url(url)
    hosts = parsed.host or ",".join(parsed.normalized_query.get("host", ["this machine"]))
    name = parsed.database or parsed.query.get("dbname") or parsed.username or "of this user"
    return f"PostgreSQL database {name} on {hosts}{f':{parsed.port}' if parsed.port else ''}"


def _require_a_file(url: URL) -> None:
    name = url.database or ""
    if url.host or url.username or url.port:
        raise ValueError("put three slashes before the file's name, as in sqlite:///gamewarden.db")
    if name in ("", ":memory:") or url.query.get("mode") == "memory":
        raise ValueError(
            "this database would be in memory, and be lost when the bot stops; "
            "name a file, as in sqlite:///gamewarden.db"
        )
    if name.startswith("file:"):
        raise ValueError("give the file's plain path, without file:, as in sqlite:///gamewarden.db")
    if _STRAY_PUNCTUATION.search(name):
        raise ValueError("the file's name has a stray quote, a comment or other punctuation in it")
