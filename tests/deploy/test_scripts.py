"""The scripts in a copy of the project, where pip and `gamewarden` only say how they were called."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.loopback.process import ROOT

PYTHON = f"""#!/bin/sh
if [ "$1 $2" = "-m pip" ]; then echo "$*"; else exec "{sys.executable}" "$@"; fi
"""


@pytest.fixture(autouse=True)
def _project():
    for folder in ("scripts", "deploy", ".ci"):
        shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("__pycache__", ".env"))
    for name in ("pyproject.toml", "constraints.txt", ".gitattributes"):
        shutil.copy(ROOT / name, name)


def extras_installed_by(*command):
    Path(".venv/bin").mkdir(parents=True)
    for name, script in {"python": PYTHON, "gamewarden": '#!/bin/sh\necho "called"'}.items():
        Path(".venv/bin", name).write_text(script)
        Path(".venv/bin", name).chmod(0o755)
    path = os.pathsep.join((str(Path(sys.executable).parent), os.defpath))
    done = subprocess.run(
        command, env={"PYTHONPATH": str(ROOT), "PATH": path}, capture_output=True, text=True
    )
    assert done.stdout == "called\n", done.stderr
    return re.findall(r"\[(.*)\]", done.stderr)


@pytest.mark.parametrize(
    ("settings", "arguments", "extras"),
    [
        ("DISCORD_TOKEN=token", [], ["postgres"]),
        ("", ["doctor"], ["postgres"]),
        ("DISCORD_TOKEN=", [], ["postgres", "demo"]),
        ("DISCORD_TOKEN=token", ["demo"], ["postgres", "demo"]),
    ],
)
def test_the_demos_packages_are_installed_only_for_the_demo(settings, arguments, extras):
    Path(".env").write_text(settings)
    assert extras_installed_by("scripts/run", *arguments) == extras


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_checkout_on_windows_keeps_the_line_endings_that_a_shell_needs():
    for command in ("init", "add .", "-c core.autocrlf=true checkout-index --all --prefix=windows/"):
        subprocess.run(["git", *command.split()], env={"PATH": os.environ["PATH"]}, check=True)
    files = [path for path in Path("windows").rglob("*") if path.is_file()]
    assert Path("windows/scripts/run") in files
    assert [path for path in files if b"\r" in path.read_bytes()] == []
