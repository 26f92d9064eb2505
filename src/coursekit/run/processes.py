"""Calls functions in other processes. Run as a program, it is the other end."""

import os
import pickle
import pkgutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

ENVIRONMENT = {
    **{f"{library}_NUM_THREADS": "1" for library in ("OPENBLAS", "OMP", "MKL")},  # or sums' last bits vary
    "PYTHONUTF8": "1",
    "PYTHONOPTIMIZE": "",  # which would strip the assertions that hold a lesson's claims
    "PYTHONUNBUFFERED": "",  # which would lose the rest of a reply that a signal cut short
}
ENDINGS = [each for each in signal.Signals if each.name in {"SIGINT", "SIGTERM", "SIGHUP"}]


class Processes:
    """One for each thread that calls. multiprocessing would run the user's script again in each."""

    def __init__(self) -> None:
        self._started: dict[int, subprocess.Popen[bytes]] = {}

    def call(self, function: str, *arguments: object) -> Any:
        """What `module:function` returns, or None if its process ended first."""
        thread, pipe = threading.get_ident(), subprocess.PIPE
        if thread not in self._started or self._started[thread].poll() is not None:
            command, environment = [sys.executable, "-P", "-m", __name__], os.environ | ENVIRONMENT
            self._started[thread] = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment)
        process = self._started[thread]
        assert process.stdin and process.stdout
        with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
            pickle.dump((function, arguments), process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        process.kill()
        process.wait()
        return None

    def close(self) -> None:
        while self._started:
            self._started.popitem()[1].communicate()


if __name__ == "__main__":
    for number in ENDINGS:
        signal.signal(number, signal.SIG_IGN)  # the build hears these too, and its jobs must still be ended
    with suppress(EOFError, BrokenPipeError):  # each means that the build has ended
        while request := pickle.load(sys.stdin.buffer):
            pickle.dump(pkgutil.resolve_name(request[0])(*request[1]), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    os._exit(0)  # the build waits for this, and there is nothing to tidy
