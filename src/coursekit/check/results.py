"""Compares a page's results with what its author typed."""

import difflib
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path

from coursekit.check import numbers
from coursekit.check.updating import output_edits
from coursekit.model import Page, Result, Run
from coursekit.outputs import MAX_OUTPUT_BYTES, tidy
from coursekit.problems import Problem, count
from coursekit.run.runner import job_for
from coursekit.tree import Cell, Fence, Number

DIFF_LINES = 400
NAMES = {"cell": "cell {.name!r}", "number": "checked number `{.text}`", "claims": "the claims cell"}
FINISH = "Make it finish normally, within the limits in the contributor manual."


def problems(page: Page, run: Run) -> Iterator[Problem]:
    subjects = iter([*page.cells, *page.body.numbers])
    for index, (kind, code, _) in enumerate(job_for(page).steps):
        subject = next(subjects) if kind in {"cell", "number"} else None
        path, name = page.source.path if subject else Path(code.file), NAMES.get(kind, "{.name}").format(code)
        line = page.source.line(subject.start) if subject else code.line
        if index == len(run.results):
            yield Problem(path, line, f"{name} {run.stopped}", FINISH)
            return
        result = run.results[index]
        for what, advice, detail in _misconduct(result, may_print=subject is not None):
            yield Problem(path, line, f"{name} {what}", advice, detail)
        for line, what, detail in result.faults:
            yield Problem(path, line, what, "Mend the answer, or sharpen the checks.", detail)
        if result.skipped or result.error or len(result.output.encode()) > MAX_OUTPUT_BYTES:
            continue
        if isinstance(subject, Cell):
            yield from _cell(page, subject, name, result)
        elif isinstance(subject, Number):
            yield from numbers.problems(page.source, subject, name, result)


def _misconduct(result: Result, may_print: bool) -> Iterator[tuple[str, str, str]]:
    if result.network:
        yield "reached for the network", "Keep its data in the lab's folder.", ""
    if ended := re.search(r"(?m)^(SystemExit)|^\S*MemoryError", result.error):
        yield "exited" if ended[1] else "passed the memory limit", FINISH, result.error
    elif result.error:
        yield "failed", "Mend the code, or the sentence that it no longer supports.", result.error
    if result.warning:
        yield "warned", "Remove the cause of the warning.", result.warning[:2000]
    if len(result.output.encode()) > MAX_OUTPUT_BYTES:
        yield f"wrote more than {MAX_OUTPUT_BYTES:,} bytes of output", "Print less.", ""
    elif not may_print and (result.output or result.figures):
        yield "gave output that no page shows", "Move it to a cell.", result.output[:2000]


def _cell(page: Page, cell: Cell, name: str, result: Result) -> Iterator[Problem]:
    problem = page.source.problem
    if (actual := tidy(result.output)) != cell.expected:
        yield _overrun(page) or _stale(page, cell, name, actual)
    for box in cell.figures[len(result.figures) :]:
        yield problem(box, "this figure is not drawn", f"Draw it with charts.show(...) in {name}.")
    if len(result.figures) > len(cell.figures):
        what = f"draws {count(len(result.figures), 'figure')} but the page shows {len(cell.figures)}"
        yield problem(cell, f"{name} {what}", 'Add !!! figure "alt text" with a caption below the cell.')
    for figure in (figure for figure in result.figures if figure.error):
        yield problem(cell, f"{name} has a figure that cannot be drawn", "Mend its spec.", figure.error)


def _stale(page: Page, cell: Cell, name: str, actual: str) -> Problem:
    typed, printed = (text.split("\n") if text else [] for text in (cell.expected, actual))
    same = next(at for at, (old, new) in enumerate(zip_longest(typed, printed)) if old != new)
    first, below = (cell.fences[1].body_span[0], same) if cell.fences[1:] else (cell.start, 0)
    # A diff takes quadratic time, and nobody reads a long one.
    window = slice(max(same - DIFF_LINES // 2, 0), same + DIFF_LINES // 2)
    diff = "\n".join(difflib.unified_diff(typed[window], printed[window], "typed", "printed", lineterm=""))
    line, mend = page.source.line(first) + below, output_edits(page.source, cell, printed)
    return Problem(page.source.path, line, f"the output of {name} differs", numbers.UPDATE, diff, mend)


@lru_cache(maxsize=1)
def _overrun(page: Page) -> Problem | None:
    """A missing closing line makes an output of the prose below it, which an update would then delete."""
    for fence in (*(fence for cell in page.cells for fence in cell.fences[1:]), *page.every(Fence)):
        if re.search(rf"(?m)^[ \t>]*{fence.marker}", fence.body):
            advice = f"End it with {fence.marker}. To show a fence inside it, use a longer marker."
            return page.source.problem(fence, "this fence is never closed, or holds another", advice)
    return None
