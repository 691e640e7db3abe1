"""The tests run with more libraries than a host installs, so they would not notice a missing one."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.loopback.process import ROOT

IMPORT = re.compile(
    r"^ *(?:from (\w+)[\w.]* import |import (\w+)[\w.]*(?: as \w+)?(?:  #.*)?$)", re.MULTILINE
)
BROUGHT_BY = {"aiohttp": "discord-py", "pydantic-core": "pydantic"}
ONLY_IN = {"simcord": "bot/cli/demo"}


def imports():
    for path in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("engine/**/*.py")):
        for found in IMPORT.finditer(path.read_text("utf-8")):
            yield path.relative_to(ROOT).as_posix(), found[1] or found[2]


def test_every_library_that_the_source_imports_is_installed_for_a_host():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {canonicalize_name(Requirement(each).name) for each in project["dependencies"]}
    libraries, missing = packages_distributions(), set()
    for path, module in imports():
        if module not in (*sys.stdlib_module_names, "bot", "engine"):
            library = canonicalize_name(libraries[module][0])
            is_optional = library in ONLY_IN and path.startswith(ONLY_IN[library])
            if BROUGHT_BY.get(library, library) not in declared and not is_optional:
                missing.add((path, library))
    assert missing == set()
