"""PostgreSQL as providers offer it: behind PgBouncer, over TLS, and with their own options in the URL."""

import asyncio
import logging
from pathlib import Path

import pytest
from sqlalchemy import text

from bot.store.database import Database, DatabaseUnusable
from bot.store.notes import read_notes, write_notes
from tests.support.postgres import make_certificate, pgbouncer
from tests.support.running import running
from tests.support.stored import contents, fill, gamewarden, play_every_game_to_its_end, reported


@pytest.fixture
def secured(postgres_url):
    with pgbouncer(postgres_url, with_tls=True) as url_and_certificate:
        yield url_and_certificate


async def answer(url, query="SELECT 1"):
    async with running(url) as database:
        return (await database.rows(text(query)))[0][0]


def test_a_restore_whole_games_a_backup_and_the_doctor_work_through_pgbouncer(pooled_url, postgres_url):
    fill(pooled_url)
    play_every_game_to_its_end(pooled_url)
    reported(pooled_url, "backup", "saved.db")
    assert contents("saved.db")["moves"] == contents(postgres_url)["moves"]
    assert "has the current schema" in gamewarden(pooled_url, "doctor").stdout


async def test_many_transactions_at_once_share_pgbouncers_sessions(pooled_url):
    async def count_up(database, name):
        for number in map(str, range(10)):
            await write_notes(database, {name: number})
            assert await read_notes(database, name) == {name: number}

    async with running(pooled_url) as database:
        await asyncio.gather(*(count_up(database, f"note {letter}") for letter in "abcdefghij"))


@pytest.mark.parametrize(
    ("database_url", "kept"), [("postgresql", True), ("pooled", False)], indirect=["database_url"]
)
async def test_statements_stay_prepared_only_without_a_pooler(database_url, kept):
    assert await answer(database_url, "SELECT count(*) > 0 FROM pg_prepared_statements") == kept


@pytest.mark.parametrize("database_url", ["postgresql", "pooled"], indirect=True)
async def test_the_server_ends_a_transaction_that_is_abandoned(database):
    async with database.transaction() as connection:
        assert await connection.scalar(text("SHOW idle_in_transaction_session_timeout")) == "30s"


@pytest.mark.parametrize(
    "options",
    [
        "sslmode=require&channel_binding=require",
        "sslmode=verify-full&sslrootcert={certificate}&connect_timeout=60",
        "sslmode=require&pgbouncer=true&connection_limit=1&supa=base-pooler.x&schema=public",
        "ssl=true&application_name=games&target_session_attrs=read-write",
        "sslmode=no-verify&keepalives=1&keepalives_idle=30&gssencmode=disable&client_encoding=utf8",
    ],
)
async def test_a_providers_url_works_as_it_is_pasted(secured, options):
    url, certificate = secured
    pasted = f"{url}?{options.format(certificate=certificate)}".replace("postgresql:", "postgres:")
    assert await answer(pasted) == 1
    await asyncio.to_thread(reported, pasted, "backup", "saved.db")


async def test_the_servers_own_options_reach_it(postgres_url):
    assert await answer(f"{postgres_url}?options=-c%20work_mem%3D7MB", "SHOW work_mem") == "7MB"


async def test_the_systems_certificates_can_be_trusted(secured, monkeypatch):
    url, certificate = secured
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert await answer(f"{url}?sslmode=verify-full&sslrootcert=system") == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("&sslrootcert=cert", "certificate verify failed"),
        ("&sslrootcert=system", "certificate verify failed"),
        ("", "root certificate file"),
    ],
)
async def test_a_server_that_cannot_be_verified_is_refused_with_the_cause(
    secured, monkeypatch, options, cause
):
    make_certificate(Path())
    monkeypatch.setenv("HOME", str(Path.cwd()))
    with pytest.raises(DatabaseUnusable, match=cause):
        await answer(f"{secured[0]}?sslmode=verify-full{options}")


async def test_a_server_without_tls_is_refused_when_the_url_requires_it(pooled_url):
    with pytest.raises(DatabaseUnusable, match="rejected SSL"):
        await Database(f"{pooled_url}?sslmode=require").migrate()


async def test_the_host_is_told_that_channel_binding_is_not_done_unless_the_server_is_verified(
    secured, caplog
):
    url, certificate = secured
    caplog.set_level(logging.WARNING)
    await answer(f"{url}?channel_binding=require&sslmode=verify-full&sslrootcert={certificate}")
    assert "channel binding" not in caplog.text
    await answer(f"{url}?channel_binding=require&sslmode=require")
    assert "no channel binding" in caplog.text
