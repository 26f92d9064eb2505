"""Verifies pages: starts their labs at once, and gathers every problem when asked."""

import threading
from collections.abc import Callable, Set
from concurrent.futures import Future, wait
from pathlib import Path

from coursekit.check import blocks, code, contents, links, results
from coursekit.model import ABANDONED, Course, Job, Page, Run
from coursekit.problems import Problem, count
from coursekit.run.runner import Runner, job_for

Say = Callable[[str], object]
PROGRESS_SECONDS = 2


class Verification:
    def __init__(self, course: Course, runner: Runner, pages: list[Page] | None = None) -> None:
        self.runner = runner
        self.started: dict[Path, tuple[Job, Future[Run]]] = {}
        self.restart(course, set(), pages)

    def restart(self, course: Course, changed: Set[Path], pages: list[Page] | None = None) -> set[Path]:
        """Start every lab but those whose last run no change can affect. Returns the pages started."""
        self.course = course
        self.pages = sorted(pages or course.pages.values(), key=lambda page: (not page.label, page.number))
        earlier, self.started, fresh = self.started, {}, set()
        for page in self.pages:
            job, path = job_for(page), page.source.path
            if path in earlier and self._would_repeat(*earlier[path], job, changed):
                self.started[path] = earlier[path]
            elif job.steps:
                self.started[path] = job, self.runner.submit(job)
                fresh.add(path)
        return fresh

    def _would_repeat(self, last: Job, running: Future[Run], job: Job, changed: Set[Path]) -> bool:
        run = running.result()
        if changed & run.inputs or any(path.is_relative_to(job.file.parent) for path in changed):
            return False
        if run.stopped or any(result.error or result.faults for result in run.results):
            # A traceback has line numbers, and a failed lab may not have reached the file now mended.
            return changed <= self.course.pages.keys() and job == last and run.stopped != ABANDONED
        # Any edit to the prose above an inline cell moves its line numbers.
        now, before = ([(step.code.text, step.key) for step in each.steps] for each in (job, last))
        return now == before

    def run(self, page: Page) -> Run:
        return self.started[page.source.path][1].result() if page.source.path in self.started else Run()

    def wait(self, say: Say, is_outdated: Callable[[Path], bool] = lambda _: False) -> None:
        """Wait for the labs. One that is slow, and whose page `is_outdated`, is stopped."""
        runs = {run: path for path, (_, run) in self.started.items()}
        while pending := wait(runs, timeout=PROGRESS_SECONDS).not_done:
            waiting = next(path for run, path in runs.items() if run in pending)
            say(f"{len(runs) - len(pending)} of {len(runs)} labs done; waiting for {waiting.stem}")
            if is_outdated(waiting):
                self.runner.stop(self.started[waiting][0])

    def report_progress(self, say: Say) -> None:
        threading.Thread(target=self.wait, args=[say], daemon=True).start()

    def problems(self, pages: list[Page] | None = None) -> list[Problem]:
        """Everything that is wrong with these pages, or with the course as a whole."""
        pages, found = pages or self.pages, list(contents.problems(self.course))
        for page in pages:  # while the labs run
            found += [*blocks.problems(page), *links.problems(page, self.course), *code.problems(page)]
            found += [*contents.clashes(page, self.course), *page.body.misread]
        return found + [each for page in pages for each in results.problems(page, self.run(page))]


def tally(pages: list[Page]) -> str:
    """What verifying these pages covers, such as "3 cells, 1 figure and 12 checked numbers"."""
    cells = [cell for page in pages for cell in page.cells]
    totals = {
        "cell": len(cells),
        "output": sum(bool(cell.expected) for cell in cells),
        "checked number": sum(len(page.body.numbers) for page in pages),
        "figure": sum(len(cell.figures) for cell in cells),
        "code exercise": sum(bool(exercise.key) for page in pages for exercise in page.exercises),
    }
    *first, last = [count(total, noun) for noun, total in totals.items() if total] or ["no results"]
    return f"{', '.join(first)} and {last}" if first else last


def closing_line(pages: list[Page]) -> str:
    return f"Verified {tally(pages)} on {count(len(pages), 'page')}."
