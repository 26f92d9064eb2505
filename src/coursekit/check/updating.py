"""Rewrites stale results in place. Nothing else edits a lesson."""

import json
import os
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from coursekit.model import Page, Source
from coursekit.outputs import tidy
from coursekit.problems import CourseError, Edit, Problem, short
from coursekit.read.source import read
from coursekit.tree import Cell


def mend(page: Page, problems: list[Problem]) -> tuple[list[Problem], list[Problem]]:
    """Rewrite what is stale, at one stroke. Returns that, and the problems that remain."""
    stale, rest = [each for each in problems if each.mend], [each for each in problems if not each.mend]
    # A page that was misread may have run the wrong code, so its results are not worth keeping.
    if not stale or page.body.misread:
        return [], rest
    source, target = page.source, page.source.path.resolve()
    if read(target, []).text != source.text:
        raise CourseError(f"{short(source.path)} changed while its lab ran. Run `course update` again.")
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".update-") as folder:
        with (new := Path(folder, "page")).open("wb") as file:
            file.write(source.edited(edit for each in stale for edit in each.mend).encode())
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(target, new)
        new.replace(target)
    return stale, rest


def stream(lines: list[str]) -> list[dict[str, Any]]:
    """Printed output as Jupyter stores it."""
    text = [f"{line}\n" for line in lines]
    return [{"name": "stdout", "output_type": "stream", "text": text}] if text else []


def output_edits(source: Source, cell: Cell, lines: list[str]) -> tuple[Edit, ...]:
    newline = "\r\n" if "\r\n" in source.text else "\n"
    if not cell.fences:
        _, end = json.JSONDecoder().raw_decode(source.text, cell.start)
        stored = json.dumps(stream(lines), indent=1, ensure_ascii=False)
        return (Edit(cell.start, end, stored.replace("\n", f"{newline}   ")),)
    fence, has_output = cell.fences[-1], len(cell.fences) > 1
    marker = fence.marker if has_output else "```"
    runs = [len(run) + 1 for run in re.findall(rf"(?m)^[ \t>]*({marker[0]}+)", "\n".join(lines))]
    marker = marker[0] * max([len(marker), *runs])
    rows = [(fence.prefix + line).rstrip() + newline for line in lines]
    if not has_output:
        opening = f"{newline}{fence.prefix.rstrip()}{newline}{fence.prefix}{marker}output{newline}"
        return (Edit(fence.end, fence.end, f"{opening}{''.join(rows)}{fence.prefix}{marker}"),)
    # A line that is still right keeps its own bytes, trailing spaces and line ending included.
    saved = re.findall(r"[^\n]*\n", source.text[slice(*fence.body_span)])
    for index, (kept, typed, line) in enumerate(zip(saved, fence.body.split("\n"), lines, strict=False)):
        rows[index] = kept if tidy(typed) == line else rows[index]
    longer, ends = marker[len(fence.marker) :], (fence.start + len(fence.prefix), fence.end)
    return Edit(*fence.body_span, "".join(rows)), *(Edit(at, at, longer) for at in ends)
