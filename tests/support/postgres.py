"""A real PostgreSQL for tests and benchmarks.

`python -m tests.support.postgres COMMAND ...` runs the command beside a server of its own.
"""

import asyncio
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from sqlalchemy import make_url

VARIABLE = "TEST_POSTGRES_URL"


def programs():
    """The folder of the server's programs, or None. Debian keeps them off the PATH."""
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    initdb = shutil.which("initdb") or max(debian, key=lambda path: float(path.parts[-3]), default=None)
    return Path(initdb).resolve().parent if initdb else None


@contextmanager
def server():
    """Yields the URL of a throwaway server on a free loopback port, as durable as a host's would be."""
    if not (tools := programs()):
        raise RuntimeError("PostgreSQL is not installed; on Debian, apt-get install postgresql")
    with tempfile.TemporaryDirectory(prefix="gamewarden-postgres-") as name:
        folder, password, port = Path(name), secrets.token_hex(12), free_port()
        (folder / "password").write_text(password)
        account = _account_owning(folder)

        def run(program, *arguments):
            command = [tools / program, "--pgdata=data", *arguments]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, **account)
            if done.returncode:
                log = (folder / "log").read_text() if (folder / "log").exists() else ""
                raise RuntimeError(f"{program} failed:\n{done.stderr}{log}")

        login = ("--username=postgres", "--pwfile=password", "--auth=scram-sha-256")
        run("initdb", *login, "--encoding=UTF8", "--no-locale", "--no-sync")
        try:
            run("pg_ctl", "start", "--log=log", f"--options=-h 127.0.0.1 -p {port} -k ''")
            yield f"postgresql://postgres:{password}@127.0.0.1:{port}/postgres"
        finally:
            if (folder / "data/postmaster.pid").exists():
                run("pg_ctl", "stop", "--mode=immediate")


@contextmanager
def fresh_database(url=None):
    """Yields the URL of a new, empty database. With no server here or in the variable, it skips the test."""
    url = url or os.environ.get(VARIABLE) or pytest.skip(f"{VARIABLE} is not set")
    name = f"test_{secrets.token_hex(8)}"
    sql(url, f"CREATE DATABASE {name}")
    try:
        yield make_url(url).set(database=name).render_as_string(hide_password=False)
    finally:
        sql(url, f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def pgbouncer(url, *, with_tls=False):
    """Yields the same database's URL through PgBouncer in transaction mode, and the file of its certificate.

    It deals its sessions out in turn, so a client that counts on keeping one is soon found out.
    """
    program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer") or pytest.skip("no pgbouncer")
    direct, port = make_url(url), free_port()
    with tempfile.TemporaryDirectory(prefix="gamewarden-pgbouncer-") as name:
        folder = Path(name)
        lines = [
            *("[databases]", f"* = host={direct.host} port={direct.port or 5432}", "[pgbouncer]"),
            *("listen_addr = 127.0.0.1", f"listen_port = {port}", "unix_socket_dir ="),
            *("auth_type = scram-sha-256", "auth_file = users", "pool_mode = transaction"),
            *("min_pool_size = 4", "server_round_robin = 1"),
        ]
        if with_tls:
            make_certificate(folder)
            lines += [
                "client_tls_sslmode = require",
                "client_tls_key_file = key",
                "client_tls_cert_file = cert",
            ]
        (folder / "settings").write_text("\n".join(lines) + "\n")
        (folder / "users").write_text(f'"{direct.username}" "{direct.password}"\n')
        account = _account_owning(folder)
        with subprocess.Popen([program, "--quiet", "settings"], cwd=folder, **account) as process:
            try:
                while not _is_listening(port):
                    assert process.poll() is None, "PgBouncer did not start"
                    time.sleep(0.02)
                yield direct.set(host="127.0.0.1", port=port).render_as_string(False), folder / "cert"
            finally:
                process.kill()


def make_certificate(folder):
    """A self-signed one for 127.0.0.1, in the files `cert` and `key`."""
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert "
        "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -addext keyUsage=keyCertSign,digitalSignature"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)


def _account_owning(folder):
    """PostgreSQL and PgBouncer refuse to run as root. Returns the options with which to start them."""
    if os.geteuid() != 0:
        return {}
    for path in (folder, *folder.iterdir()):
        shutil.chown(path, "nobody")
    return {"user": "nobody", "group": 65534, "extra_groups": []}


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def sql(url, statement):
    """The rows of one statement. It has a thread of its own, so that the caller may be in an event loop."""
    import asyncpg

    async def fetch():
        plain = make_url(url).set(drivername="postgresql")
        connection = await asyncpg.connect(plain.render_as_string(hide_password=False))
        try:
            return [tuple(row) for row in await connection.fetch(statement)]
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, fetch()).result()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # So that the server is stopped then too.
    with server() as started:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {VARIABLE: started}))
