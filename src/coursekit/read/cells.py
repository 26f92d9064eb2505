"""Joins each `exec="on"` fence to its code, its output and its figures."""

import ast
import hashlib
import re
from bisect import bisect_left
from dataclasses import replace
from pathlib import Path

from pygments.lexers import get_all_lexers

from coursekit.cells import Code, split_cells
from coursekit.outputs import tidy
from coursekit.problems import Problem, short, suggestion
from coursekit.read.marks import Marks
from coursekit.read.source import read
from coursekit.tree import PYTHON, Box, Cell, Fence, Nodes, boxes, find

LANGUAGES = {"", "mermaid", "output"}.union(*(lexer[1] for lexer in get_all_lexers(plugins=False)))
OPTION = re.compile(r"""(?<![\w-])([\w-]++)=(?:"([^"]*)"|'([^']*)')""")
NAME = r"[\w-]+"
TITLE = r"(?!.*\{\{).*"  # a number there would not be checked
CELL_OPTIONS = {"exec": ".*", "cell": NAME, "id": NAME, "title": TITLE, "source": "above|folded"}
LISTING_OPTIONS = {"exec": "off", "title": TITLE, "linenums": r"[\d ]+", "hl_lines": r"[\d -]+"}


def read_cells(marks: Marks, tree: Nodes) -> tuple[list[Cell], Code | None, bool]:
    """The cells in page order, the claims, and whether the page has all its code."""
    page, report, fences = marks.page, marks.report, list(find(tree, Fence))
    naming = [fence for fence in fences if "cell=" in fence.info]
    # A page that merely shares a lesson's file name does not answer for that lesson's lab.
    lab = _read_lab(page.lab, marks.problems) if page.lab.is_file() and (naming or page.label) else {}
    claims, lacks_lab = lab.pop("claims", None), bool(naming) and not page.lab.is_file()
    if lacks_lab:
        advice = "If the page was renamed, give its lab's folder the same name."
        report(naming[0], f"this page has no lab at {short(page.lab)}", advice)
    cells: list[Cell] = []
    names: set[str] = set()
    for before, fence in zip([None, *fences], fences, strict=False):
        if fence.language == "output":
            if fence.info.lower() != "output":
                report(fence, "an output fence takes no options", "Write ```output alone.")
            if cells and cells[-1].fences == (before,):
                cells[-1] = replace(cells[-1], expected=tidy(fence.body), fences=(*cells[-1].fences, fence))
            else:
                report(fence, "this output fence has no cell", "Put it after a cell, or call it ```text.")
        elif (options := _options(marks, fence)).get("exec") == "on":
            code = _code(marks, fence, options, lab)
            if code.name in names:
                advice = 'Show each cell once. Two inline cells with the same code each need an id="name".'
                report(fence, f"cell {code.name!r} is repeated", advice)
            names.add(code.name)
            cells.append(Cell(code, "", options, (fence,), start=fence.start))
    for name, line in ((name, lab[name].header_line) for name in lab.keys() - names):
        advice = f'Show it in {short(page.source.path)} with ```python exec="on" cell="{name}", or delete it.'
        marks.problems.append(Problem(page.lab, line, f"cell {name!r} is never used", advice))
    for figure in boxes(find(tree, Box), "figure"):
        if above := bisect_left(cells, figure.start, key=lambda cell: cell.start):
            cells[above - 1] = replace(cells[above - 1], figures=(*cells[above - 1].figures, figure))
        else:
            report(figure, "this figure has no cell", "Put it below the cell that draws it.")
    return cells, claims, not lacks_lab


def _read_lab(path: Path, problems: list[Problem]) -> dict[str, Code]:
    preamble, cells = split_cells(read(path, problems).plain, str(path))
    if not _only_describes(preamble):
        problems.append(Problem(path, 1, "code stands before the first cell", "Put `# %% setup` above it."))
    named: dict[str, Code] = {}
    for cell in cells:
        if named.setdefault(cell.name, cell) is not cell or not re.fullmatch(NAME, cell.name):
            message = f"cell name {cell.name!r} is repeated, or is not one word"
            problems.append(Problem(path, cell.header_line, message, "Give it a one-word name of its own."))
        elif cell.name == "claims" and cell is not cells[-1]:
            problems.append(Problem(path, cell.header_line, "claims is not the last cell", "Move it there."))
    return named


def _only_describes(preamble: str) -> bool:
    try:
        tree = ast.parse(preamble)
    except SyntaxError:
        return False
    return len(tree.body) <= (1 if ast.get_docstring(tree) is not None else 0)


def _options(marks: Marks, fence: Fence) -> dict[str, str]:
    """The options of a Python fence."""
    report, given = marks.report, OPTION.findall(fence.info)
    options = {name: double or single for name, double, single in given}
    if len(options) < len(given):
        report(fence, "this fence repeats an option", "Give each option once.")
    if fence.language not in LANGUAGES:
        advice = suggestion(fence.language, ["mermaid", "output", "python"], "For plain text, write ```text.")
        report(fence, f"unknown fence language {fence.language!r}", advice)
    elif fence.language not in PYTHON and (options.get("exec", "off") != "off" or "cell" in options):
        report(fence, "only Python fences can run", "Begin the fence with ```python.")
    if fence.language not in PYTHON:
        return {}
    allowed = LISTING_OPTIONS if options.get("exec") == "off" else CELL_OPTIONS
    if stray := OPTION.sub("", fence.info).strip("{}").split()[1:]:
        report(fence, f"cannot read the option {stray[0]!r}", 'Write each option as name="value".')
    for name, value in options.items():
        if name not in allowed:
            report(fence, f"unknown option {name!r}", suggestion(name, allowed))
        elif not re.fullmatch(allowed[name], value):
            advice = "Put its number in the prose." if name == "title" else f"It must match {allowed[name]}."
            report(fence, f"{name} cannot be {value!r}", advice)
    if options.get("exec") not in {"on", "off"}:
        advice = 'Add exec="on" to run and verify it, or exec="off" only to show it.'
        report(fence, "this Python fence says neither on nor off", advice)
    return options


def _code(marks: Marks, fence: Fence, options: dict[str, str], lab: dict[str, Code]) -> Code:
    page, name = marks.page, options.get("cell")
    if name is None:
        # The name keys a reader's saved edit, so it must not depend on the cell's position.
        name = options.get("id") or hashlib.sha256(fence.body.encode()).hexdigest()[:8]
        return Code(name, fence.body, str(page.source.path), page.source.line(fence.body_span[0]))
    if fence.body.strip():
        marks.report(fence, "this fence both names a cell and holds code", "Keep one of the two.")
    if name not in lab and page.lab.is_file():  # with no lab at all, that is the one problem
        advice = suggestion(name, lab, f"Add `# %% {name}` to {short(page.lab)}.")
        marks.report(fence, f"unknown cell {name!r}", advice)
    return lab.get(name, Code(name, ""))
