"""Runs jobs side by side, one for each core, and draws their figures."""

import contextlib
import os
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from coursekit.cells import Code
from coursekit.model import Figure, Job, Page, Run, Step
from coursekit.problems import CourseError
from coursekit.run.processes import Processes

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()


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
        self._processes, self._tickets = Processes(), tempfile.TemporaryDirectory()

    def submit(self, job: Job) -> Future[Run]:
        self._ticket(job).touch()
        running = self._threads.submit(self._run, job)
        return self._drawer.submit(self._draw, running)  # so that the next job need not wait

    def stop(self, job: Job) -> None:
        self._ticket(job).unlink(missing_ok=True)

    def _ticket(self, job: Job) -> Path:
        return Path(self._tickets.name, str(id(job)))

    def _run(self, job: Job) -> Run:
        limits = os.getpid(), self._seconds, self._ticket(job)
        run = self._processes.call("coursekit.run.supervisor:supervise", job, *limits)
        return run or Run(stopped="ended the process that was supervising it")

    def _draw(self, running: Future[Run]) -> Run:
        def drawn(spec: str) -> Figure:
            # Vega holds the interpreter's lock while it draws, and would hold up the writing of pages.
            figure = self._processes.call("coursekit.run.drawing:figure", spec)
            return figure or Figure(spec, error="Drawing it ended the process.")

        run = running.result()
        results = (each._replace(figures=tuple(map(drawn, each.specs))) for each in run.results)
        return run._replace(results=tuple(results))

    def __exit__(self, *_: object) -> None:
        self._tickets.cleanup()
        self._threads.shutdown(cancel_futures=True)
        self._drawer.shutdown(cancel_futures=True)
        self._processes.close()
