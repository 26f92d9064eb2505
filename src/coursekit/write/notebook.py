"""A lesson as a Jupyter notebook, with its prose, its cells and the starters of its exercises."""

import re
from collections.abc import Iterator
from typing import Any

import nbformat

from coursekit.browser.archive import shared_data
from coursekit.check.updating import stream
from coursekit.model import Course, Figure, Page, Run
from coursekit.outputs import split_output
from coursekit.read.source import source_files
from coursekit.tree import VERDICTS, Answer, Box, Cell, Element, Exercise, Fence, Nodes, words
from coursekit.write.cells import table_html
from coursekit.write.prose import Prose, fenced, table_markdown

Stored = dict[str, Any]

NEEDS = (
    "This notebook is from *Measured Defence* (prose CC BY-SA 4.0, code MIT). It needs NumPy and the "
    "course's `evidence` package: install the toolkit's wheel, from the downloads page, with pip. "
    "When they are run again, figures need JupyterLab."
)
MOVE_IN = """# Work in a new folder, so that ../data is the lesson's own.
import os, sys
if not os.getcwd().endswith(os.path.normpath({0!r})):
    os.makedirs({0!r}, exist_ok=True)
    sys.path.append(os.getcwd())
    os.chdir({0!r})"""
WRITE = """# Write the lesson's {0!r}, unless you have a file of that name.
from pathlib import Path
if not Path({0!r}).exists():
    Path({0!r}).parent.mkdir(parents=True, exist_ok=True)
    Path({0!r}).write_bytes({1!r})"""
LAB_OR_KEY = re.compile(r"(lab|ex\d+)\.py")
LABELS = {"predict": "Predict", "figure": "Figure", "start": ""}
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def notebook(page: Page, course: Course, run: Run, site_url: str) -> str:
    prose = Prose(page, course, lambda to, anchor: site_url and f"{site_url.rstrip('/')}/{to.url}#{anchor}")
    # These cells recreate the lab's data and modules, so that the notebook stands alone.
    shared = {f"../data/{name}": path for name, path in shared_data(page, course).items()}
    own = source_files(page.lab.parent)
    own = {name: path for name, path in own.items() if not LAB_OR_KEY.fullmatch(name)}
    setup = [MOVE_IN.format(f"{page.slug}/lab")] if shared else []
    setup += [WRITE.format(name, path.read_bytes()) for name, path in (own | shared).items()]
    hidden = (_code(text, []) | {"metadata": {"jupyter": {"source_hidden": True}}} for text in setup)
    cells: list[Stored] = []
    for piece in (f"# {page.full_title}", NEEDS, *hidden, *_pieces(page.body.tree, prose, run, "")):
        if isinstance(piece, str) and cells and cells[-1]["cell_type"] == "markdown" and piece[:1] != "#":
            cells[-1]["source"] += f"\n\n{piece}"
        else:
            cell = {"cell_type": "markdown", "source": piece} if isinstance(piece, str) else piece
            cells.append({"id": f"cell-{len(cells)}", "metadata": {}} | cell)
    stored = {"cells": cells, "metadata": {"kernelspec": KERNEL}, "nbformat": 4, "nbformat_minor": 5}
    return str(nbformat.v4.writes(nbformat.from_dict(stored)))


def _code(text: str, outputs: list[Stored]) -> Stored:
    return {"cell_type": "code", "execution_count": None, "outputs": outputs, "source": text}


def _pieces(nodes: Nodes, prose: Prose, run: Run, file: str) -> Iterator[str | Stored]:
    for block in prose.blocks(nodes):
        match block:
            case str():
                yield block
            case Box("details"):
                # Markdown is read only after a blank line, so the title goes between two.
                yield f"<details><summary>\n\n{prose.inline(block.title)}\n\n</summary>"
                yield from [f"**{VERDICTS[block.kind]}**"] if block.kind in VERDICTS else []
                yield from (*_pieces(block.children, prose, run, file), "</details>")
            case Box(kind=kind):
                title = LABELS.get(kind, prose.inline(block.title))
                yield from [f"**{title}**"] if title else []
                yield from _pieces(block.children, prose, run, file)
            case Element(tag) if tag != "h1":
                yield f"{'#' * int(tag[1])} {prose.inline(block.children)}"
            case Cell():
                yield _code(block.code.text, list(_outputs(block, run.figures(prose.page))))
            case Fence(diagram):
                yield fenced(re.sub(r"\n\s*click .*", "", diagram), "mermaid")
            case Exercise():
                yield f"### {block.id} {prose.inline(block.title)}"
                yield from _pieces(block.children, prose, run, block.file.name)
            case Answer("starter", code):
                yield f"To have this marked, save it to a file and run `course grade {file}`."
                yield _code(code, [])
            case Answer("solution", code):
                yield fenced(code, "python")


def _outputs(cell: Cell, figures: dict[int, tuple[Cell, Figure]]) -> Iterator[Stored]:
    shown = {"output_type": "display_data", "metadata": {}}
    for part in split_output(cell.expected):
        if isinstance(part, str):
            yield from stream(part.split("\n"))
        else:
            yield shown | {"data": {"text/html": table_html(part), "text/plain": table_markdown(part)}}
    for box in (box for box in cell.figures if box.start in figures):
        yield shown | {"data": {"image/svg+xml": figures[box.start][1].svg, "text/plain": words(box.title)}}
