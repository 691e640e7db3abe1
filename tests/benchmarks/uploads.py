"""`gamewarden check` on files made to be costly, and what the largest accepted pack costs the event loop.

Seconds are processor time, of the command and its worker together. Memory is the peak of the larger of them.
"""

import asyncio
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bot.cli.run import _tune_the_collector
from bot.commands.packs.library import Library, unpacked
from bot.commands.packs.reader import FileReader
from bot.games import PACK_FORMATS
from bot.runtime.workers import Limits, Workers
from engine.files.packs import File
from tests.support.compcon import CLASS, FEATURES, MANIFEST, lcp_file, saved_mech, saved_pilot, zipped

MEGABYTES_7 = 7 << 20
MEASURED = """if True:
    import json, resource, subprocess, sys
    done = subprocess.run([sys.executable, "-c", "from bot.cli import app; app()", "check", sys.argv[1]],
                          capture_output=True, text=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(json.dumps({"seconds": round(used.ru_utime + used.ru_stime, 1), "megabytes": used.ru_maxrss >> 10,
                      "answer": (done.stderr or done.stdout)[:160], "error_lines": done.stderr.count("\\n")}))
"""
"""A small process starts the command, as Linux counts a parent's peak memory as its child's too."""


def pack(**files):
    return zipped({"lcp_manifest.json": MANIFEST} | {f"{name}.json": files[name] for name in files})


def largest_pack():
    """200 classes and 2,000 features, and each class names 40 more from some other pack."""
    features = [FEATURES[0] | {"id": f"f{n}", "effect": f"{n} " + "Some rules. " * 25} for n in range(2000)]
    classes = [
        CLASS
        | {"id": f"c{n}", "base_features": [f"f{n}"], "optional_features": [f"{n}_{k}" for k in range(40)]}
        for n in range(200)
    ]
    return lcp_file(npc_classes=classes, npc_features=features)


def formulas(count):
    return [{"id": "hp", "val": "{ll}" + "+1-1" * 22}] * count


EMPTY_OBJECTS = b'[{"name":"S","notes":[%s{}]}]' % (b"{}," * 990_000)
FILES = {
    "values.lcp": lambda: pack(**{f"license_{n}": EMPTY_OBJECTS for n in range(17)}),
    "members.lcp": lambda: zipped({f"{n}": b"" for n in range(80_000)}),
    "string.lcp": lambda: pack(systems=('[\r\n{"name":"😀' + "a" * (49 << 20) + '"}]').encode()),
    "formulas.lcp": lambda: pack(systems=[{"name": f"{n}", "bonuses": formulas(400)} for n in range(240)]),
    "largest.lcp": largest_pack,
    "formulas.json": lambda: json.dumps(
        saved_pilot(
            *[saved_mech(systems=[{"id": "a", "data": {"name": "A", "bonuses": formulas(100)}}] * 10)] * 50
        )
    ).encode(),
    "nested.json": lambda: b"[" * 1_900_000,
    "string.toml": lambda: b'cards = "' + b"\\n" * (MEGABYTES_7 // 2) + b'"',
    "lines.toml": lambda: b"#\n" * (MEGABYTES_7 // 2) + b"cards = 1",
    "lines.csv": lambda: b"\n" * MEGABYTES_7 + b"kind|name\nexit|Door\n",
    "columns.csv": lambda: b"kind,name" + b",ab" * (MEGABYTES_7 // 3) + b"\nexit,Door\n",
    "headings.csv": lambda: b"\n".join(
        [b",".join([b"kind,name", *(b"%d" % n * 50_000 for n in range(60))])]
        + [b"exit,Door %d" % n + b",x" * 60 for n in range(120)]
    ),
}


async def longest_pause():
    """The most processor time that passes between two turns of the event loop, in milliseconds."""
    workers = Workers(most=1)
    library, file = (
        Library(None, FileReader(workers), PACK_FORMATS, None),
        File("largest.lcp", largest_pack()),
    )

    async def read():
        return await unpacked(await library.read(1, file, Limits()))  # As when a stored pack is read again.

    reading, longest = asyncio.create_task(read()), 0
    while not reading.done():
        began = time.process_time()
        await asyncio.sleep(0.001)
        longest = max(longest, time.process_time() - began)
    await workers.stop()
    reading.result()
    return round(longest * 1000)


def measure():
    figures = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, make in FILES.items():
            path = Path(folder, name)
            path.write_bytes(make())
            figures[name] = json.loads(subprocess.check_output([sys.executable, "-c", MEASURED, path]))
    figures["longest_pause_ms"] = asyncio.run(longest_pause())
    _tune_the_collector()
    return figures | {"tuned_pause_ms": asyncio.run(longest_pause())}
