"""Marks a reader's exercise file, in a worker and under the same limits as a lab."""

import re
from pathlib import Path

from bs4 import UnicodeDammit

from coursekit.cells import Code, read_key
from coursekit.model import Job, Step
from coursekit.problems import CourseError
from coursekit.read.source import MAX_BYTES, read
from coursekit.run.runner import Runner


def mark_file(root: Path, path: Path) -> tuple[bool, str]:
    """Whether it passes, and the reply. The exercise's id is in the file's name or its first line."""
    if path.stat().st_size > MAX_BYTES:
        raise CourseError(f"{path.name} is larger than {MAX_BYTES:,} bytes.")
    # UTF-8 goes first, since a guess from the few odd characters of a short file is often wrong.
    decoded = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "cp1252"]).unicode_markup
    answer = Code("answer", (decoded or "").replace("\r\n", "\n"), str(path))
    named = re.search(r"(?i)(?<![a-z])ex\d{3,}", path.name + " " + answer.text.lstrip().partition("\n")[0])
    if not named:
        raise CourseError(f"Which exercise is {path.name}? Name it like ex024.py, or begin it with # EX024.")
    name, file = named[0].upper(), next(root.glob(f"labs/*/{named[0].lower()}.py"), None)
    if file is None:
        raise CourseError(f"{name} is not a code exercise of this course.")
    if file.samefile(path):
        raise CourseError(f"That is the key to {name}. Copy the starter from the lesson into a new file.")
    try:
        step = Step("answer", answer, read_key(read(file, []).plain, str(file)))
    except ValueError as error:
        raise CourseError(f"{file} is not an exercise file: {error}.") from error
    with Runner() as runner:
        run = runner.submit(Job((step,), file)).result()
    for result in run.results:
        return result.mark[0], f"{name}: {result.mark[1]}\n{result.output}".rstrip()
    return False, f"{name}: Your code {run.stopped}."
