"""What a database's error may say in public. Its own text can quote a row, and rows hold secrets."""

import sqlite3

from sqlalchemy.exc import StatementError

_QUOTES_NO_VALUE = ("08", "0A", "23", "25", "28", "3D", "3F", "40", "42", "53", "54", "55", "57", "58")
"""Classes of PostgreSQL's error codes whose first line names only tables, columns, roles and files."""


def database_cause(error: BaseException) -> str | None:
    """One line, or None if the error is not a database's."""
    if isinstance(error, StatementError) and error.orig:
        return database_cause(error.orig) or type(error.orig).__name__
    if isinstance(error, sqlite3.Error):
        return str(error).partition(" with text ")[0]  # It quotes a text that is not UTF-8.
    for each in (error, error.__cause__):
        if type(each).__name__ == "ClientConfigurationError":  # It is asyncpg's, which may not be installed.
            return str(each).partition("\n")[0]
    state = getattr(error, "sqlstate", None)
    if not isinstance(state, str):
        return None
    if hasattr(error.__cause__, "sqlstate"):  # SQLAlchemy's wrapper of the driver's error.
        error = error.__cause__ or error
    if state.startswith(_QUOTES_NO_VALUE):
        return str(error).partition("\n")[0]
    return f"{type(error).__name__}, SQLSTATE {state}"
