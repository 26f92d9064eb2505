"""Reads the YAML at the head of a page."""

import re
from typing import Any

from coursekit.model import Source
from coursekit.problems import Edit, Problem
from coursekit.read.marks import NUMBER, number
from coursekit.read.source import read_yaml
from coursekit.tree import Number

HEAD = re.compile(r"\A\ufeff?(?:(?P<yaml>---[ \t]*\r?\n(?s:.*?)\n)(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z))?")
LESSON: dict[str, type] = {"title": str, "description": str, "number": int, "minutes": int}
LESSON |= {"objectives": list, "prerequisites": list}


def head(source: Source) -> tuple[re.Match[str], list[Number]]:
    """The front matter, which may be empty, and the checked numbers in its description."""
    match = next(HEAD.finditer(source.text))
    described = re.search(r"(?m)^description:.*(?:\n[ \t].*)*", match[0])
    typed = NUMBER.finditer(match[0], *described.span()) if described else ()
    return match, [number(each, range(match.end() + 1)) for each in typed]


def fields(source: Source, problems: list[Problem]) -> dict[str, Any]:
    match, numbers = head(source)
    if not match["yaml"] and re.match(r"\s*+---\s*+\w+:", source.plain):
        advice = "Put --- alone on the first line, and again after it."
        problems.append(source.problem(0, "cannot read the front matter", advice))
    typed = Source(source.path, source.text[: max(match.end("yaml"), 0)])
    shown = Source(source.path, typed.edited(Edit(each.start, each.end, each.typed) for each in numbers))
    if "{{" in shown.text:
        advice = "In front matter, only the description may hold a number, as {{ 24% = expression }}."
        problems.append(shown.problem(shown.text.index("{{"), "these braces cannot be checked", advice))
    meta = read_yaml(shown, problems)
    faulty = [name for name, kind in LESSON.items() if not _is_valid(meta.get(name), kind)]
    if faulty and meta.keys() & {"number", "objectives", "prerequisites"}:
        advice = "Objectives and prerequisites are lists of text. Quote any item with a colon in it."
        problems.append(source.problem(0, f"the front matter lacks a valid {', '.join(faulty)}", advice))
        return {}
    return meta


def _is_valid(value: Any, kind: type) -> bool:
    items = value if isinstance(value, list) else []
    return type(value) is kind and all(isinstance(item, str) for item in items)
