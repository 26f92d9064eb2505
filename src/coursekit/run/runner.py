"""Runs jobs side by side, one for each core, and draws their figures."""

import contextlib
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from coursekit.cells import Code
from coursekit.model import Job, Page, Run, Step
from coursekit.problems import CourseError
from coursekit.run import drawing

ENVIRONMENT = {
    **{f"{library}_NUM_THREADS": "1" for library in ("OPENBLAS", "OMP", "MKL")},  # or sums' last bits vary
    "PYTHONUTF8": "1",
    "PYTHONOPTIMIZE": "",  # which would strip the assertions that hold a lesson's claims
}
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
SUPERVISOR = [sys.executable, "-P", "-m", "coursekit.run.supervisor"]


def job_for(page: Page) -> Job:
    """The cells, the claims, the code exercises and then the checked numbers."""
    steps = [Step("cell", cell.code) for cell in page.cells]
    steps += [Step("claims", page.body.claims)] if page.body.claims else []
    keyed = [exercise for exercise in page.exercises if exercise.key]
    steps += [Step("exercise", Code(each.id, "", str(each.file)), each.key) for each in keyed]
    steps += [Step("number", Code("number", number.expression)) for number in page.body.numbers]
    return Job(tuple(steps) if page.body.runnable else (), page.lab)


class Runner(contextlib.AbstractContextManager["Runner"]):
    """A job runs only while its ticket, a file, exists. Windows has no signal that leaves time to tidy up."""

    def __init__(self) -> None:
        try:
            self._seconds = float(setting := os.environ.get("COURSE_CELL_SECONDS", "30"))
        except ValueError:
            raise CourseError(f"COURSE_CELL_SECONDS must be a number of seconds, not {setting!r}.") from None
        self._threads, self._drawer = ThreadPoolExecutor(CORES), ThreadPoolExecutor(1)
        self._supervisors: dict[int, subprocess.Popen[bytes]] = {}  # one for each thread
        self._tickets = tempfile.TemporaryDirectory()

    def submit(self, job: Job) -> Future[Run]:
        self._ticket(job).touch()
        running = self._threads.submit(self._run, job)
        return self._drawer.submit(lambda: _drawn(running.result()))  # so that the next job need not wait

    def stop(self, job: Job) -> None:
        self._ticket(job).unlink(missing_ok=True)

    def _ticket(self, job: Job) -> Path:
        return Path(self._tickets.name, str(id(job)))

    def _run(self, job: Job) -> Run:
        thread, pipe = threading.get_ident(), subprocess.PIPE
        if thread not in self._supervisors or self._supervisors[thread].poll() is not None:
            command, environment = [*SUPERVISOR, str(os.getpid())], os.environ | ENVIRONMENT
            self._supervisors[thread] = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment)
        supervisor = self._supervisors[thread]
        assert supervisor.stdin and supervisor.stdout
        try:
            pickle.dump((job, self._seconds, self._ticket(job)), supervisor.stdin)
            supervisor.stdin.flush()
            return Run(*pickle.load(supervisor.stdout))
        except (EOFError, BrokenPipeError):
            supervisor.wait()
            return Run(stopped="ended the process that was supervising it")

    def __exit__(self, *_: object) -> None:
        self._tickets.cleanup()
        self._threads.shutdown(cancel_futures=True)
        self._drawer.shutdown(cancel_futures=True)
        while self._supervisors:
            self._supervisors.popitem()[1].communicate()


def _drawn(run: Run) -> Run:
    results = (each._replace(figures=tuple(map(drawing.figure, each.specs))) for each in run.results)
    return run._replace(results=tuple(results))
