"""Runs one piece of code in a namespace, the same way in the build and in the page."""

import ast
import builtins
import json
import linecache
import os
import re
import sys
import traceback
import types
from pathlib import Path
from typing import Any

from coursekit.cells import Code

LIBRARIES = (str(Path(traceback.__file__).parent), str(Path(__file__).parent), "<frozen")


def start_lab(file: Path) -> dict[str, Any]:
    """Start in this file's folder, with a new `__main__`, where dataclasses and pickle look for names."""
    os.chdir(file.parent)
    sys.path.insert(0, str(file.parent))
    # Bytecode is stamped to the second, so it can outlive a quick edit to a lab's module.
    sys.argv, sys.dont_write_bytecode = ["lab.py"], True
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = str(file)
    return vars(module)


def parse(code: Code) -> ast.Module:
    """The code's syntax tree, numbered as in its file so that tracebacks point there."""
    padded = "\n" * (code.line - 1) + code.text + "\n"
    if code.file.startswith("<"):
        linecache.cache[code.file] = (len(padded), None, padded.splitlines(keepends=True), code.file)
    return ast.parse(padded, code.file)


def execute(code: Code, namespace: dict[str, Any], echo: bool = False) -> tuple[str, list[str]]:
    """Any traceback, and each figure's spec. With `echo`, a last expression is printed, as in a notebook."""
    specs: list[str] = []

    # Jupyter's way to show rich output, so that a lab needs no knowledge of who runs it.
    def display(bundle: dict[str, Any], raw: bool = True) -> None:
        specs.extend(json.dumps(spec, allow_nan=False) for kind, spec in bundle.items() if "vegalite" in kind)

    vars(builtins)["display"] = display
    try:
        tree = parse(code)
        last = [tree.body.pop()] if echo and tree.body and isinstance(tree.body[-1], ast.Expr) else []
        exec(compile(tree, code.file, "exec", dont_inherit=True), namespace)
        exec(compile(ast.Interactive(last), code.file, "single", dont_inherit=True), namespace)
    except BaseException as error:
        return own_traceback(error), specs
    return "", specs


def is_library(file: str) -> bool:
    # An installed package carries its labs, and they are no library.
    return file.startswith(LIBRARIES) or ("site-packages" in file and not re.search(r"[/\\]labs[/\\]", file))


def own_traceback(error: BaseException) -> str:
    """The traceback without the frames of the runner, the standard library or installed packages."""
    report = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = report
    while link:
        link.stack[:] = [frame for frame in link.stack if not is_library(frame.filename)]
        link = link.__cause__ or link.__context__
    return "".join(report.format()).rstrip()
