"""One page's Python, in the reader's browser. theme/assets/scripts/worker.js is its only caller."""

import importlib
import io
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from coursekit.browser import snapshots
from coursekit.cells import Code, read_key
from coursekit.outputs import MAX_OUTPUT_BYTES, fingerprint, split_output, tidy
from coursekit.run.execution import execute, start_lab

FOLDER = snapshots.ROOT / "lab"  # the worker has put the lab's files here, and shared ones in ../data

Result = dict[str, Any]


class TooMuchOutput(BaseException):
    """Not an Exception, so that a reader's `except Exception` does not swallow it."""


class Printed(io.BytesIO):
    def write(self, data: Any) -> int:
        if super().write(data[: MAX_OUTPUT_BYTES - self.tell()]) < len(data):
            raise TooMuchOutput(f"cut off after {MAX_OUTPUT_BYTES:,} bytes")
        return len(data)

    def close(self) -> None:
        """What was written stays readable, even after a cell closes `sys.stdout`."""


class Session:
    def __init__(self) -> None:
        FOLDER.mkdir(exist_ok=True)
        self.namespace, sys.stdin = start_lab(FOLDER / "lab.py"), io.StringIO()
        snapshots.watch_imports()
        self.fresh = snapshots.take()
        self.use_files({})

    def use_files(self, picked: dict[str, bytes]) -> None:
        """Start again, with the reader's files in place of the lab's own."""
        self.picked = picked
        # Each cell that has run, and the state after it.
        self.history: list[tuple[dict[str, Any], snapshots.Snapshot | None]] = []

    def run(self, cells: list[dict[str, Any]]) -> Iterator[Result]:
        """Run the last of these cells, after any earlier ones whose state is not at hand."""
        start = 0
        while start < min(len(cells) - 1, len(self.history)) and self.history[start][0] == cells[start]:
            start += 1
        while start and not snapshots.restore(self.history[start - 1][1]):
            start -= 1
        if not start:
            snapshots.restore(self.fresh)
            for name, content in self.picked.items():
                (FOLDER / name).write_bytes(content)
        del self.history[start:]
        for cell in cells[start:]:
            yield {"name": cell["name"], "starting": True}
            yield (result := self._run_cell(cell))
            if result["error"]:
                return
            self.history.append((cell, snapshots.take(self.history[-1][1] if self.history else None)))

    def _run_cell(self, cell: dict[str, Any]) -> Result:
        before = _stamps()
        with _captured() as result:
            code = Code(cell["name"], cell["text"], f"<cell {cell['name']}>")
            error, specs = execute(code, self.namespace, echo=cell["echo"])
        parts = [each if isinstance(each, str) else each._asdict() for each in split_output(result["output"])]
        result["figures"] = [{"spec": spec, "fingerprint": fingerprint(spec)} for spec in specs]
        result["files"] = {path.name: path.read_bytes() for path, _ in sorted(_stamps() - before)}
        return result | {"name": cell["name"], "parts": parts, "error": tidy(error[-MAX_OUTPUT_BYTES:])}

    def check(self, exercise: str, answer: str) -> Iterator[Result]:
        from coursekit.run.grading import mark

        snapshots.restore(self.fresh)
        path = FOLDER / f"{exercise.lower()}.py"
        with _captured() as result:
            verdict = mark(read_key(path.read_text(encoding="utf-8-sig"), path.name), answer)
        yield result | verdict._asdict()

    def invoke(self, target: str, keywords: dict[str, Any]) -> Iterator[Result]:
        """Call `module:function` for one of the page's scripts."""
        module, _, function = target.partition(":")
        try:
            yield {"value": getattr(importlib.import_module(module), function)(**_with_bytes(keywords))}
        except Exception as error:
            yield {"error": f"{type(error).__name__}: {error}"}


def _with_bytes(value: Any) -> Any:
    """JavaScript's bytes arrive as memory views."""
    if isinstance(value, dict):
        return {name: _with_bytes(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(_with_bytes, value))
    return bytes(value) if isinstance(value, memoryview) else value


def _stamps() -> set[tuple[Path, int]]:
    return {(path, path.stat().st_mtime_ns) for path in FOLDER.glob("*") if path.is_file()}


@contextmanager
def _captured() -> Iterator[Result]:
    """A result that gains its `output` on leaving."""
    result: Result = {}
    printed = Printed()
    stream = io.TextIOWrapper(printed, "utf-8", "backslashreplace", write_through=True)
    with redirect_stdout(stream), redirect_stderr(stream), warnings.catch_warnings(action="default"):
        warnings.simplefilter("ignore", ResourceWarning)
        yield result
    result["output"] = tidy(printed.getvalue().decode("utf-8", "replace"))
