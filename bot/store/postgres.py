"""Connecting to PostgreSQL, directly or through a pooler, with a URL as a provider gives it."""

import os
import re
import ssl
from difflib import get_close_matches
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, Dialect, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

_CONNECT_TIMEOUT = 10
_FOR_SQLALCHEMY = {"host", "port", "user", "password", "prepared_statement_cache_size"}
_FOR_ASYNCPG = {
    *("sslmode", "sslrootcert", "sslcert", "sslkey", "sslpassword", "sslcrl", "sslnegotiation"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version", "krbsrvname", "gsslib"),
    *("dbname", "database", "passfile", "service", "target_session_attrs", "application_name", "options"),
}
"""It understands these only inside a URL of its own."""
_FOR_OTHER_CLIENTS = {
    *("channel_binding", "gssencmode", "sslsni", "sslcompression", "sslaccept", "uselibpqcompat"),
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"),
    *("client_encoding", "fallback_application_name", "load_balance_hosts", "statement_cache_size"),
    *("pgbouncer", "pool_mode", "pool_timeout", "connection_limit", "supa", "workaround"),
}
"""Providers put these in their URLs, and asyncpg has no use for them."""
_KNOWN = _FOR_SQLALCHEMY | _FOR_ASYNCPG | _FOR_OTHER_CLIENTS | {"connect_timeout"}
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_OTHER_CLIENTS_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable"}
_NO_STATEMENT_CACHE = {"statement_cache_size": 0, "prepared_statement_cache_size": 0}


def options_in(url: URL) -> dict[str, str]:
    """By libpq's names. One that is unknown is refused, because a misspelt `sslmode` would go without TLS."""
    options = {name: values[-1] for name, values in url.normalized_query.items()}
    if options.get("schema") == "public":
        del options["schema"]
    if "ssl" in options:
        options.setdefault("sslmode", options.pop("ssl"))
    if mode := options.get("sslmode"):
        options["sslmode"] = _OTHER_CLIENTS_SSL_MODES.get(mode, mode)
        if options["sslmode"] not in _SSL_MODES:
            raise ValueError(f"sslmode must be one of {', '.join(_SSL_MODES)}")
    if not re.fullmatch(r"[0-9]{1,6}", options.get("connect_timeout", "0")):
        raise ValueError("connect_timeout must be a whole number of seconds")
    for name in ("sslrootcert", "sslcert", "sslkey", "sslcrl"):
        if options.get(name) not in (None, "system") and not os.access(options[name], os.R_OK):
            raise ValueError(f"{name} names a file that is not there, or that this user may not read")
    for name in sorted(options.keys() - _KNOWN):
        hint = "".join(f"; did you mean {meant}?" for meant in get_close_matches(name, _KNOWN, 1, 0.75))
        raise ValueError(f"the URL has an unknown option{f', {name}' if name.isidentifier() else ''}{hint}")
    return options


def lacks_channel_binding(url: URL) -> bool:
    """Whether the URL relies on it, which asyncpg lacks, and does not check the certificate instead."""
    options = options_in(url)
    is_verified = "sslrootcert" in options or options.get("sslmode", "").startswith("verify")
    return options.get("channel_binding") == "require" and not is_verified


def create_engine(url: URL, *, command_timeout: float | None = None, **engine_options: Any) -> AsyncEngine:
    options = options_in(url)
    arguments: dict[str, Any] = {
        "timeout": int(options.get("connect_timeout", 0)) or _CONNECT_TIMEOUT,
        "command_timeout": command_timeout,
    }
    if options.get("sslrootcert") == "system":
        del options["sslrootcert"]
        arguments["ssl"] = ssl.create_default_context()
    arguments["dsn"] = "postgresql://?" + urlencode(
        {name: value for name, value in options.items() if name in _FOR_ASYNCPG}
    )
    # Parameters hold secret sheets, so they stay out of errors and logs.
    engine = create_async_engine(
        url.difference_update_query(url.query.keys() - _FOR_SQLALCHEMY),
        hide_parameters=True,
        connect_args=arguments,
        **engine_options,
    )
    event.listen(engine.sync_engine, "do_connect", _Connector().connect)
    return engine


def end_if_abandoned(seconds: float) -> str:
    """A statement after which a machine that dies in this transaction soon loses its locks.

    It is sent in each transaction, because a pooler refuses it as a parameter of the connection.
    """
    return f"SET LOCAL idle_in_transaction_session_timeout = {round(seconds * 1000)}"


class _Connector:
    """Statements are kept prepared only with no pooler, which may give each transaction another session."""

    def __init__(self) -> None:
        self._is_direct = False

    def connect(self, dialect: Dialect, _record: object, arguments: Any, options: dict[str, Any]) -> Any:
        if not self._is_direct:
            connection = dialect.connect(*arguments, **options | _NO_STATEMENT_CACHE)
            if _is_pooled(connection):
                return connection
            connection.close()
            self._is_direct = True
        return dialect.connect(*arguments, **options)


def _is_pooled(connection: Any) -> bool:
    """A pooler makes up the process id that it greets a client with."""
    cursor = connection.cursor()
    cursor.execute("SELECT pg_backend_pid()")
    [process_id] = cursor.fetchone()
    connection.rollback()
    return bool(process_id != connection.driver_connection.get_server_pid())
