"""Starts a worker for a job, holds it to the limits and clears up after it.

Its process imports NumPy once and runs no lab, so on Linux each worker is a cheap fork of a clean process.
"""

import ctypes
import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from coursekit.model import ABANDONED, Job, Result, Run
from coursekit.outputs import MAX_OUTPUT_BYTES
from coursekit.run.worker import work

PR_SET_CHILD_SUBREAPER = 36
CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")

if sys.platform == "linux":
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    for module in ("numpy.random", "numpy.ma"):  # NumPy loads the second for any quantile or median
        __import__(module)


def supervise(job: Job, build: int, seconds: float, ticket: Path) -> Run:
    with suppress(psutil.NoSuchProcess), tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        return _watch(psutil.Process(build), Path(scratch), job, seconds, ticket)
    return Run(stopped=ABANDONED)


def _watch(build: psutil.Process, scratch: Path, job: Job, seconds: float, ticket: Path) -> Run:
    for name in ("log", "stdout", "stderr"):
        (scratch / name).touch()
    worker = CONTEXT.Process(target=work, args=(job, scratch))
    worker.start()
    logged, step_began, stopped = 0, time.monotonic(), ""
    try:
        while worker.is_alive() and not stopped:
            worker.join(0.05)
            if (size := (scratch / "log").stat().st_size) != logged:
                logged, step_began = size, time.monotonic()
            if any((scratch / name).stat().st_size > MAX_OUTPUT_BYTES for name in ("stdout", "stderr")):
                stopped = f"wrote more than {MAX_OUTPUT_BYTES:,} bytes of output"
            elif time.monotonic() - step_began > seconds:
                stopped = f"ran past the time limit of {seconds:g} seconds"
            elif not ticket.exists() or not build.is_running() or build.status() == psutil.STATUS_ZOMBIE:
                stopped = ABANDONED
    finally:
        _end_processes(worker)
    results: list[Result] = []
    with (scratch / "log").open("rb") as log, suppress(EOFError, pickle.UnpicklingError):
        while isinstance(entry := pickle.load(log), Result):
            results.append(entry)
        return Run(tuple(results), "", entry)
    return Run(tuple(results), stopped or f"ended its interpreter (exit status {worker.exitcode})")


def _end_processes(worker: Any) -> None:
    strays: list[psutil.Process] = []
    with suppress(psutil.NoSuchProcess):
        # On Linux orphans are handed to this process, so none escapes by starting a new session.
        root = psutil.Process(os.getpid() if sys.platform == "linux" else worker.pid)
        strays = [process for process in root.children(recursive=True) if process.pid != worker.pid]
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(worker.pid, signal.SIGKILL)
    for process in (*strays, worker):
        with suppress(psutil.NoSuchProcess):
            process.kill()
    worker.join()
    psutil.wait_procs(strays, timeout=5)
