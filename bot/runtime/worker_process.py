"""What runs in a worker: it answers one job after another, each within its limits.

It imports only what its jobs need, so that a worker is small.
"""

import faulthandler
import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress

if sys.platform != "win32":
    import resource

PATIENCE = 1 if sys.platform == "win32" else 8
"""How many times its seconds a job may take by the clock. On a busy machine it mostly waits for a core."""
OUT_OF_MEMORY = 70
"""A worker's exit status."""
_NICENESS = 10


def _serve() -> None:
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Or a stray print would garble an answer.
    if sys.platform != "win32":
        os.nice(_NICENESS)  # Where cores are few, clicks come first.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core file would hold secrets.
    try:
        while True:
            answers.write(_answer(pickle.load(sys.stdin.buffer)))
            answers.flush()
    except (EOFError, BrokenPipeError):
        os._exit(0)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)


def _answer(request: tuple[float, int, bytes] | None) -> bytes:
    if request is None:
        return pickle.dumps(None)
    seconds, megabytes, job = request
    _limit(seconds, megabytes)
    try:
        function, arguments = pickle.loads(job)
        return pickle.dumps((True, function(*arguments)))
    except MemoryError:
        raise
    except Exception:
        return pickle.dumps((False, traceback.format_exc()))
    finally:
        _lift_limits()


def _limit(seconds: float, megabytes: int) -> None:
    """Both timers end the process from outside the interpreter, so they stop a job that is stuck in C."""
    faulthandler.dump_traceback_later(seconds * PATIENCE, exit=True)
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
        with suppress(ValueError):  # The host has set a lower limit, or the system takes none.
            resource.setrlimit(
                resource.RLIMIT_DATA, (megabytes << 20, resource.getrlimit(resource.RLIMIT_DATA)[1])
            )


def _lift_limits() -> None:
    faulthandler.cancel_dump_traceback_later()
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, 0)
        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))


if __name__ == "__main__":
    _serve()
