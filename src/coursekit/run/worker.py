"""The fresh process in which one lesson runs. It reports each step as it finishes."""

import io
import os
import pickle
import signal
import sys
import types
import warnings
from pathlib import Path
from typing import Any

from coursekit.model import Job, Result, Step
from coursekit.outputs import MAX_OUTPUT_BYTES
from coursekit.run.execution import execute, is_library, start_lab
from coursekit.run.grading import audit, mark
from coursekit.run.numbers import Names
from coursekit.run.processes import ENDINGS

MAX_MEMORY_BYTES = 2 * 2**30
LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo"}
SENDS = {"socket.connect", "socket.sendto", "socket.sendmsg"}


def work(job: Job, scratch: Path) -> None:
    opened, refused = set[str](), list[str]()

    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        """Notes the files that a lab reads, and refuses the network even when the lab hides the refusal."""
        if event == "open" and isinstance(arguments[0], str | os.PathLike):
            if not arguments[2] & (os.O_WRONLY | os.O_RDWR):
                opened.add(str(Path(arguments[0]).absolute()))
        elif event in LOOKUPS or (event in SENDS and isinstance(arguments[1], tuple)):
            refused.append(event)
            raise OSError("a lab may not use the network")

    log, stdout, stderr = (io.FileIO(scratch / name, "a+") for name in ("log", "stdout", "stderr"))
    _isolate(stdout, stderr)
    (scratch / "lab").mkdir()
    names = Names(start_lab(job.file if job.file.parent.is_dir() else scratch / "lab" / "lab.py"))
    names.values["__file__"], cell_failed = str(job.file), False
    sys.addaudithook(watch)
    for step in job.steps:
        result = Result(skipped=True) if cell_failed and step.kind != "exercise" else _take(step, names)
        cell_failed = cell_failed or (step.kind == "cell" and bool(result.error))
        result = result._replace(output=_drain(stdout), warning=_drain(stderr), network=bool(refused))
        log.write(pickle.dumps(result))
        refused.clear()
    files = opened | {vars(module).get("__file__") for module in sys.modules.copy().values() if module}
    log.write(pickle.dumps(frozenset(Path(file) for file in files if file and not is_library(file))))
    os._exit(0)  # a thread that the lab left running must not hold the build up


def _isolate(stdout: io.FileIO, stderr: io.FileIO) -> None:
    for inherited in ENDINGS:
        signal.signal(inherited, signal.SIG_DFL)
    if sys.platform != "win32":
        os.setpgid(0, 0)  # for a new session, Linux would give it as much time as all the rest of the build
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
        sys.modules["numpy.random"].seed()  # a fork would otherwise hide a missing seed
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for descriptor, name, file in ((1, "stdout", stdout), (2, "stderr", stderr)):
        # Unbuffered, so that print, C code and child processes stay in order.
        raw = io.FileIO(os.dup2(file.fileno(), descriptor), "w", closefd=False)
        stream = io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)
        vars(sys).update({name: stream, f"__{name}__": stream})
    warnings.simplefilter("default")
    warnings.simplefilter("ignore", ResourceWarning)


def _drain(file: io.FileIO) -> str:
    file.seek(0)
    text = file.read(MAX_OUTPUT_BYTES + 1)
    file.truncate(file.seek(0))
    return text.decode("utf-8", "backslashreplace")


def _take(step: Step, names: Names) -> Result:
    kind, code, key = step
    if kind == "number":
        return names.number(code.text)
    if key and kind == "answer":
        return Result(mark=mark(key, code.text, code.file))
    if key:
        faults, defined = audit(key)
        names.values[code.name.lower()] = types.SimpleNamespace(**defined)
        return Result(faults=tuple(faults))
    if kind == "claims":
        names.save_before_claims(code.text)
    error, specs = execute(code, names.values)
    return Result(error=error, specs=tuple(specs))
