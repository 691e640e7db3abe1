import asyncio
import gc
import logging
import sys
from contextlib import contextmanager
from io import StringIO
from subprocess import run
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field, TypeAdapter, field_validator
from sqlalchemy import text

from bot.cli.logs import SafeFormatter, secrets_in
from bot.runtime.workers import Workers
from bot.settings import Settings
from engine.core.contract import IllegalAction
from tests.loopback.process import ROOT, Bot
from tests.loopback.rest import TOKEN
from tests.loopback.server import serve_discord, until

SECRET = "hunter2"
TOKEN_SHAPED = ".".join(["M" + "x" * 25, "y" * 6, SECRET + "z" * 31])
log = logging.getLogger("any.library")


@pytest.fixture
def logged():
    """Call it for what a host would have seen."""
    settings = Settings(discord_token="odd-token", database_url="postgresql://me:p%40ss%2Fword@127.0.0.1/db")
    handler = logging.StreamHandler(StringIO())
    handler.setFormatter(SafeFormatter(secrets_in(settings)))
    logging.root.addHandler(handler)
    yield handler.stream.getvalue
    logging.root.removeHandler(handler)


@contextmanager
def logging_the_failure():
    try:
        yield
    except Exception as error:
        log.exception("It failed")
        log.error("It failed with %s, or %r", error, error)
        log.error(error)
    else:
        pytest.fail("nothing was raised")


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        (
            f"POST /api/v10/interactions/12/{SECRET}/callback failed",
            "/interactions/12/[hidden]/callback failed",
        ),
        (f"PATCH /webhooks/12/{SECRET}-_a/messages/@original", "/webhooks/12/[hidden]/messages/@original"),
        (f"the token aW50ZXJhY3Rpb246{SECRET} expired", "the token [hidden] expired"),
        (f"logging in with {TOKEN_SHAPED}.", "logging in with [hidden]."),
        (f"{{'Authorization': 'Bot {SECRET}'}}", "'Bot [hidden]'}"),
        (f"postgresql://me:a@{SECRET}@127.0.0.1/db", "postgresql://me:[hidden]@127.0.0.1/db"),
        (f"/db?password={SECRET}&ssl=require", "password=[hidden]&ssl=require"),
        ("odd-token p@ss/word p%40ss%2Fword", "[hidden] [hidden] [hidden]"),
        ("http://127.0.0.1:80/api/v10/users/@me", "http://127.0.0.1:80/api/v10/users/@me"),
    ],
)
def test_tokens_and_passwords_are_cut_from_messages_and_tracebacks(logged, line, kept):
    log.warning("%s", line)
    log.warning("It failed", exc_info=OSError(line))
    assert logged().count(kept) == 2
    assert SECRET not in logged()


@pytest.mark.parametrize("kind", [KeyError, ValueError, TypeError, AssertionError, IllegalAction])
def test_an_unexpected_exception_shows_its_type_and_place_but_not_its_text(logged, kind):
    with logging_the_failure():
        raise kind(SECRET)
    assert f"{kind.__name__}: [hidden]" in logged()
    assert "raise kind(SECRET)" in logged()
    assert SECRET not in logged()


def test_causes_groups_and_notes_are_hidden_too(logged):
    member = KeyError(SECRET)
    member.add_note(SECRET)
    member.__cause__ = member
    with logging_the_failure():
        raise ExceptionGroup(SECRET, [member]) from LookupError(SECRET)
    assert all(f"{name}: [hidden]" in logged() for name in ("KeyError", "LookupError", "ExceptionGroup"))
    assert SECRET not in logged()


def test_an_exception_that_quotes_no_value_keeps_its_text(logged):
    with logging_the_failure():
        SECRET.shield  # noqa: B018
    assert "AttributeError: 'str' object has no attribute 'shield'" in logged()


class Sheet(BaseModel):
    kind: Literal["sheet"]
    shield: int = 0
    name: str = ""

    @field_validator("name")
    @classmethod
    def _is_refused(cls, name):
        raise ValueError(f"{name} will not do")


@pytest.mark.parametrize(
    ("value", "kept"),
    [
        ({"kind": "sheet", "shield": SECRET}, "sheet.shield: Input should be a valid integer"),
        ({"kind": "sheet", "name": SECRET}, "sheet.name: a value is not allowed"),
        ({"kind": SECRET}, "union_tag_invalid"),
    ],
)
def test_a_validation_error_names_the_field_and_not_the_input(logged, value, kept):
    with logging_the_failure():
        TypeAdapter(Annotated[Sheet, Field(discriminator="kind")]).validate_python(value)
    assert kept in logged()
    assert SECRET not in logged()


async def test_a_database_error_names_the_constraint_and_not_the_row(logged, database):
    insert = text("INSERT INTO notes VALUES (:name, :value)")
    await database.write(insert.bindparams(name=SECRET, value=""))
    for name, value in ((SECRET, ""), (f"{SECRET}b", None)):
        with logging_the_failure():
            await database.write(insert.bindparams(name=name, value=value))
    assert "unique constraint" in logged().lower()
    assert "null constraint" in logged().lower()
    assert SECRET not in logged()


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
@pytest.mark.parametrize("cast", ["CAST(:value AS integer)", "CAST(CAST(:value AS text) AS integer)"])
async def test_postgresql_does_not_get_to_quote_a_bad_value(logged, database, cast):
    with logging_the_failure():
        async with database.transaction() as connection:
            await connection.execute(text(f"SELECT {cast}"), {"value": SECRET})
    assert "SQLSTATE 22" in logged()
    assert SECRET not in logged()


async def test_a_workers_failure_shows_its_frames_and_type(logged):
    workers = Workers()
    with logging_the_failure():
        await workers.run(logging._checkLevel, SECRET)
    await workers.stop()
    assert ", in _checkLevel\nValueError\n" in logged()
    assert SECRET not in logged()


async def test_what_a_worker_prints_is_filtered_like_the_rest_of_the_log(logged):
    job = f"""if True:
        import warnings
        print("{SECRET}", flush=True)
        warnings.warn("Unexpected value:\\n{SECRET}")
    """
    workers = Workers()
    await workers.run(exec, job, {})
    with logging_the_failure():
        await workers.run(exec, f"raise KeyboardInterrupt from KeyError('{SECRET}')")
    await workers.stop()
    for kept in (
        "stderr: <string>:4: UserWarning\n",
        "stderr: KeyError\n",
        ", in _serve\n",
        "stderr: [hidden]",
    ):
        assert kept in logged()
    assert SECRET not in logged()


async def test_asyncio_does_not_get_to_show_a_tasks_exception_or_a_callbacks_arguments(logged):
    async def fail():
        raise KeyError(SECRET)

    asyncio.get_running_loop().call_soon(int, SECRET)
    await asyncio.wait([asyncio.create_task(fail())])
    gc.collect()
    assert "Exception in callback int" in logged()
    assert "Task exception was never retrieved" in logged()
    assert SECRET not in logged()


def test_what_python_would_print_by_itself_goes_through_the_log():
    program = """if True:
        import logging, sys, threading
        from pydantic import TypeAdapter
        from bot.cli.common import start_logging
        start_logging(logging.DEBUG)
        secret = sys.stdin.read()
        class Litter:
            def __del__(self):
                raise KeyError(secret)
        Litter()
        logging.getLogger("discord.gateway").debug(secret)
        logging.getLogger("library").info("%d", secret)
        TypeAdapter(int).dump_json(secret)
        thread = threading.Thread(target=int, args=[secret])
        thread.start()
        thread.join()
        raise KeyError(secret)
    """
    done = run([sys.executable, "-c", program], input=SECRET, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1
    for line in ("A clean-up failed", "library: %d", "serializer warnings", "A thread failed", "Stopped by"):
        assert line in done.stderr
    assert SECRET not in done.stderr


async def test_the_real_process_logs_a_failure_without_any_token(tmp_path):
    async with serve_discord() as discord:
        place = discord.new_channel(discord.new_guild())
        async with Bot(discord, tmp_path) as bot:
            discord.fail("POST", "/interactions/*", status=429)
            discord.fail("POST", "/interactions/*", status=400, code=50035)
            exchange = await discord.slash(1, place, "help")
            await until(lambda: "50035" in bot.log)
    assert "Traceback" in bot.log
    assert exchange.event["token"] not in bot.log
    assert TOKEN not in bot.log
