"""The database, and the saves in it."""

from collections.abc import Iterator, Mapping

from bot.cli.checkup.findings import Finding, ok, problem, skipped, warning
from bot.cli.logs import safe_text, why_unreadable
from bot.games import RULES
from bot.settings import Settings
from bot.store.database import DatabaseUnusable
from bot.store.inspection import Condition, look_over
from bot.store.migrations import known_revisions
from bot.store.tables import TableRow
from bot.tables.saving import UnreadableTable, from_texts

_MEGABYTE = 1_000_000
_NEARLY_FULL, _LOW = 10 * _MEGABYTE, 200 * _MEGABYTE
_MOST_NAMED = 50


async def check_storage(settings: Settings) -> tuple[list[Finding], list[Finding]]:
    """Of the database, and of its saves."""
    saves, unread = _Saves(), [skipped("None was read. That takes a sound database with the current schema.")]
    try:
        condition = await look_over(settings.database_url, saves.load)
    except DatabaseUnusable as error:
        fix = (
            "Check GAMEWARDEN_DATABASE_URL, that its folder or server is there, and this user's rights. "
            "If the file is damaged, restore a backup with `gamewarden copy`."
        )
        return [problem(f"{str(error)[0].upper()}{str(error)[1:]}.", fix)], unread
    return list(_database(condition)), saves.findings() if condition.tables_visited else unread


def _database(found: Condition) -> Iterator[Finding]:
    yield _schema(found)
    if found.unwritable:
        fix = "Make the bot's user the owner of the database, or run this as that user."
        yield problem(f"It cannot be written: {found.unwritable}.", fix)
    if found.encoding not in ("UTF8", "SQL_ASCII"):
        fix = "Make a database with ENCODING 'UTF8', and move there with `gamewarden backup` and `copy`."
        yield problem(f"Its encoding is {found.encoding}, which cannot hold every name.", fix)
    if found.free is not None:
        message, fix = f"Its disk has {found.free // _MEGABYTE:,} MB free.", "Free some space."
        if found.free < _NEARLY_FULL:
            yield problem(message, fix)
        else:  # A migration or a backup may take as much again.
            yield warning(message, fix) if found.free < _LOW + found.size else ok(message)


def _schema(found: Condition) -> Finding:
    current = known_revisions()[0]
    if found.damage:
        return problem(
            f"{found.place} is damaged: {found.damage}.",
            "Stop the bot, keep this database, and restore a backup into a new one with `gamewarden copy`.",
        )
    if found.revision is None:
        return ok(f"{found.place} is new. The bot will set it up when it starts.")
    if found.revision == current:
        return ok(f"{found.place} has the current schema, {current}.")
    if found.revision in known_revisions():
        return warning(
            f"{found.place} has schema {found.revision}, which the next start will upgrade to {current}.",
            "An upgrade cannot be undone, so run `gamewarden backup` first.",
        )
    return problem(
        f"{found.place} has schema {found.revision}, from a newer Gamewarden.",
        "Upgrade this one, or restore a backup from before the upgrade.",
    )


class _Saves:
    def __init__(self) -> None:
        self._read = 0
        self._live: list[str] = []
        self._over: list[str] = []

    def load(self, row: TableRow, contents: Mapping[str, str]) -> None:
        self._read += 1
        try:
            from_texts(row, RULES, contents)
        except UnreadableTable as error:
            cause = why_unreadable(error)
        except Exception as error:
            cause = safe_text(error) or type(error).__name__
        else:
            return
        (self._live if row.claim else self._over).append(f"Table {row.id} will not load: {cause}.")

    def findings(self) -> list[Finding]:
        end = "Upgrade if a newer version saved it. Otherwise a player or moderator can `/end` it."
        past = "It is over, so only its record and rematch are affected. Upgrade if a newer version saved it."
        bad = [problem(line, end) for line in self._live] + [warning(line, past) for line in self._over]
        total = f"{self._read - len(bad):,} of {self._read:,} load"
        if len(bad) > _MOST_NAMED:
            return [
                *bad[:_MOST_NAMED],
                warning(f"{total}; not all the rest are listed.", "See to these first."),
            ]
        return [*bad, ok(f"{total}.")]
