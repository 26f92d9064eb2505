"""Mistakes in a lab that running it here would not show."""

import ast
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from coursekit.cells import Code
from coursekit.model import Page
from coursekit.problems import Problem
from coursekit.read.source import read, source_files
from coursekit.run.execution import parse

IN_THE_PAGE = {"evidence", "numpy", "__main__", "", *sys.stdlib_module_names}
TESTS = {"all", "any", "allclose", "array_equal", "isclose", "isinstance"}
HIDDEN_LINE = "markdown-exec: hide"


def problems(page: Page) -> Iterator[Problem]:
    checks = [exercise.key.checks for exercise in page.exercises if exercise.key]
    for code in filter(None, [page.body.claims, *checks]):
        for node in _nodes(code):
            if isinstance(node, ast.Expr) and _is_test(node.value):
                yield Problem(Path(code.file), node.lineno, "this comparison checks nothing", "Add `assert`.")
    for cell in (cell for cell in page.cells if HIDDEN_LINE in cell.code.text):
        yield page.source.problem(cell, "this would be shown with a line missing", f"Remove `{HIDDEN_LINE}`.")
    files = source_files(page.lab.parent) if page.cells or checks else {}
    known = IN_THE_PAGE | {part.removesuffix(".py") for name in files for part in name.split("/")}
    modules = [Code("", read(path, []).plain, str(path)) for path in files.values() if path.suffix == ".py"]
    for code in [*modules, *(cell.code for cell in page.cells if "cell" not in cell.options)]:
        for node in _nodes(code):
            # A name that is not installed fails when it is run.
            for name in filter(find_spec, {name.partition(".")[0] for name in _imported(node)} - known):
                path, line = (page.source.path, 1) if page.is_workbook else (Path(code.file), node.lineno)
                advice = "Import only evidence, NumPy, the standard library and files in the lab's folder."
                yield Problem(path, line, f"the page has no {name} for a reader to import", advice)


def _nodes(code: Code) -> list[ast.stmt | ast.Call]:
    with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):  # running it says so
        return [node for node in ast.walk(parse(code)) if isinstance(node, ast.stmt | ast.Call)]
    return []


def _is_test(value: ast.expr) -> bool:
    match value:
        case ast.BoolOp(values=[*_, decisive]) | ast.Tuple(elts=[decisive, *_]):
            return _is_test(decisive)
        case ast.Call(ast.Name(called) | ast.Attribute(attr=called)):
            return called in TESTS
    return isinstance(value, ast.Compare) or isinstance(getattr(value, "op", None), ast.Not)


def _imported(node: ast.AST) -> list[str]:
    match node:
        case ast.Call(ast.Name(called) | ast.Attribute(attr=called), [ast.Constant(str(name)), *_]):
            return [name] if called in {"import_module", "__import__"} else []
        case ast.ImportFrom(module=str(name), level=0):
            return [name]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
