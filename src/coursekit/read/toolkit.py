"""The toolkit's reference, from its docstrings. They are parsed, not imported, so a preview sees edits."""

import ast
import re
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from coursekit.model import Course

TOOLKIT = Path(__file__).parents[2] / "evidence"
WHEEL = f"notebooks/measured_defence_toolkit-{metadata.version('measured-defence')}-py3-none-any.whl"

Definition = ast.FunctionDef | ast.ClassDef


def toolkit_reference(course: Course, root: str) -> Iterator[str]:
    """A section for each module that `evidence` imports from, then the charts and the data sets."""
    labs = (lesson for lesson in course.lessons if lesson.lab.is_file())
    calls = {lesson: re.findall(r"[\w.]+(?=\()", lesson.lab.read_text("utf-8", "replace")) for lesson in labs}

    def entry(node: Definition, name: str) -> str:
        text = re.sub(r"(?m)^>>> .*(?:\n.+)*", r'```pycon exec="off"\n\g<0>\n```', _doc(node))
        links = [f"[lesson {each.number}]({root}{each.uri})" for each in calls if name in calls[each]]
        used = f"See it used: {', '.join(links[:4])}." if links else ""
        return f"### {name}\n\n{_signature(node, name)}\n\n{text}\n\n{used}"

    for imported in _module("__init__.py")[0].body:
        if isinstance(imported, ast.ImportFrom) and imported.module:
            name, public = imported.module.removeprefix("evidence."), {alias.name for alias in imported.names}
            module, nodes = _module(f"{name}.py")
            yield f"## {name.capitalize()}\n\n{_doc(module)}"
            nodes.sort(key=lambda node: isinstance(node, ast.ClassDef))
            yield from (entry(node, node.name) for node in nodes if node.name in public)
    module, nodes = _module("charts.py")
    yield f"## Charts\n\n{_doc(module)}"
    yield from (entry(node, f"charts.{node.name}") for node in nodes)
    yield f"## Data sets\n\n{_doc(_module('datasets/__init__.py')[0])}"
    for path in sorted(TOOLKIT.glob("datasets/[!_]*.py")):
        module, nodes = _module(path)
        yield f"### datasets.{path.stem}\n\n{_doc(module)}"
        summaries = {node: " ".join(_doc(node).partition("\n\n")[0].split()) for node in nodes}
        yield "\n".join(f"- {_signature(node, node.name)} {text}" for node, text in summaries.items())


def _module(file: str | Path) -> tuple[ast.Module, list[Definition]]:
    """A module, and those of its definitions that are public and documented."""
    module = ast.parse((TOOLKIT / file).read_bytes())
    definitions = (node for node in module.body if isinstance(node, Definition))
    return module, [node for node in definitions if not node.name.startswith("_") and _doc(node)]


def _doc(node: ast.Module | Definition) -> str:
    return ast.get_docstring(node) or ""


def _signature(node: Definition, name: str) -> str:
    if isinstance(node, ast.ClassDef):
        fields = [ast.unparse(each.target) for each in node.body if isinstance(each, ast.AnnAssign)]
        return f"`{name}({', '.join(fields)})`" if fields else f"`{name}`"
    for argument in (each for each in ast.walk(node.args) if isinstance(each, ast.arg)):
        argument.annotation = None
    return f"`{name}({ast.unparse(node.args)})`"
