"""Reads files, as text and as YAML."""

import re
from pathlib import Path
from typing import Any

import yaml

from coursekit.model import Source
from coursekit.problems import Problem

MAX_BYTES = 1_000_000
UNREADABLE = {
    r"[\udc80-\udcff]": "is not UTF-8",
    r"\r(?!\n)": "has a line that ends in CR alone",  # Markdown and Python would end the line there
    r"[\x00\ufdd0\ufdd1]": "has the character U+{:04X}",  # the last two enclose a mark
}


def read(path: Path, problems: list[Problem]) -> Source:
    """A file that cannot be used gives no text, and a problem."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        problems.append(Problem(path, 1, f"this file cannot be read: {error.strerror}", "Restore it."))
        return Source(path, "")
    if len(content) > MAX_BYTES:
        problems.append(Problem(path, 1, f"this file is larger than {MAX_BYTES:,} bytes", "Split it."))
        return Source(path, "")
    source = Source(path, content.decode("utf-8", "surrogateescape"))
    for pattern, fault in UNREADABLE.items():
        if stray := re.search(pattern, source.text):
            advice = "Save it as UTF-8 with LF or CRLF line endings."
            problems.append(source.problem(stray.start(), f"this file {fault.format(ord(stray[0]))}", advice))
            return Source(path, "")
    return source


def source_files(folder: Path) -> dict[str, Path]:
    """The files below a folder, by their path from it, without hidden ones or bytecode."""
    paths = sorted(filter(Path.is_file, folder.rglob("*")))
    named = {path.relative_to(folder).as_posix(): path for path in paths}
    return {name: path for name, path in named.items() if not re.search(r"(^|/)(\.|__pycache__)", name)}


# The C parser is several times faster, but PyYAML can be built without it.
class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        first: dict[str, yaml.Node] = {}
        for key, _ in node.value:
            if first.setdefault(str(key.value), key) is not key:
                raise yaml.MarkedYAMLError(None, None, f"the key {key.value!r} is repeated", key.start_mark)
        return super().construct_mapping(node, deep)


for _tag in ("!ENV", "!relative", "tag:yaml.org,2002:python/name:"):  # MkDocs' own, of no concern here
    _Loader.add_multi_constructor(_tag, lambda *_: None)


def read_yaml(source: Source, problems: list[Problem]) -> dict[str, Any]:
    try:
        if isinstance(mapping := yaml.load(source.plain, _Loader) or {}, dict):
            return mapping
        problems.append(source.problem(0, "this YAML is not a mapping", "Write it as `name: value` lines."))
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        message = f"this is not valid YAML: {getattr(error, 'problem', error)}"
        advice = "Give each key once, and quote any value with a colon in it."
        problems.append(Problem(source.path, mark.line + 1 if mark else 1, message, advice))
    return {}
