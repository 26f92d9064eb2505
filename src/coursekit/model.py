"""What the stages hand on: the course as it was read, and the results of running it."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, Literal, NamedTuple

from coursekit.cells import Code, Key
from coursekit.problems import Edit, Problem
from coursekit.tree import Cell, Element, Exercise, Kind, Node, Nodes, Number, find, words

Table = dict[str, dict[str, Any]]
ABANDONED = "was stopped before it finished"


@dataclass(frozen=True)
class Source:
    """A file's text, exactly as saved so that an edit moves no other byte."""

    path: Path
    text: str

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    @property
    def plain(self) -> str:
        return self.text.removeprefix("\ufeff").replace("\r\n", "\n")

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def problem(self, at: Node | int, message: str, advice: str, *more: Any) -> Problem:
        return Problem(self.path, self.line(at if isinstance(at, int) else at.start), message, advice, *more)

    def edited(self, edits: Iterable[Edit]) -> str:
        pieces, position = [], 0
        for edit in sorted(edits):
            pieces += [self.text[position : edit.start], edit.text]
            position = edit.end
        return "".join([*pieces, self.text[position:]])


class Body(NamedTuple):
    tree: Nodes
    numbers: list[Number]  # with those in the description and in attributes
    misread: list[Problem]  # with any of these, the tree may not be what the author meant
    claims: Code | None = None
    runnable: bool = True


@dataclass(frozen=True, eq=False)
class Page:
    """A lesson, a workbook or any other page. Its body is read on first use, so checking one is quick."""

    source: Source
    uri: str  # its path in docs/
    lab: Path
    meta: dict[str, Any]
    number: int | None  # only lessons have one
    label: str  # such as "Chapter 3"
    read_body: Callable[["Page"], Body]

    @cached_property
    def body(self) -> Body:
        return self.read_body(self)

    @cached_property
    def _nodes(self) -> list[Node]:
        return list(find(self.body.tree, Node, generated=True))

    def every(self, kind: type[Kind]) -> list[Kind]:
        return [node for node in self._nodes if isinstance(node, kind)]

    # Generated lists read these two, so neither may ask for a list to be made.
    @cached_property
    def cells(self) -> list[Cell]:
        return list(find(self.body.tree, Cell))

    @cached_property
    def exercises(self) -> list[Exercise]:
        return list(find(self.body.tree, Exercise))

    @cached_property
    def anchors(self) -> set[str]:
        named = {each.attributes.get(name, "") for each in self.every(Element) for name in ("id", "name")}
        cells = {f"cell-{cell.code.name}" for cell in self.cells}
        return named | cells | {exercise.id.lower() for exercise in self.exercises}

    @property
    def has_figures(self) -> bool:
        return any(cell.figures for cell in self.cells)

    @property
    def title(self) -> str:
        headings = (words(each.children) for each in find(self.body.tree, Element) if each.tag == "h1")
        return str(self.meta.get("title") or next(headings, self.slug.capitalize()))

    @property
    def full_title(self) -> str:
        return f"{self.label}. {self.meta['title']}" if self.label else self.title

    @property
    def slug(self) -> str:
        return self.source.path.stem

    @property
    def is_workbook(self) -> bool:
        return self.uri.endswith(".ipynb")

    @cached_property
    def url(self) -> str:
        path = PurePosixPath(self.uri)
        return str(path.with_name("index.html") if path.stem == "README" else path.with_suffix(".html"))

    @property
    def to_root(self) -> str:
        return "../" * self.uri.count("/")


@dataclass(frozen=True, eq=False)
class Course:
    root: Path
    settings: dict[str, Any]  # mkdocs.yml
    pages: dict[Path, Page]
    files: set[str]  # all else in docs/ that the site publishes
    misread: list[Problem]
    parts: Table
    bibliography: Table
    glossary: Table
    paths: Table

    @cached_property
    def lessons(self) -> list[Page]:
        return sorted((page for page in self.pages.values() if page.label), key=lambda page: page.number or 0)

    @cached_property
    def by_slug(self) -> dict[str, Page]:
        return {lesson.slug: lesson for lesson in self.lessons}

    @cached_property
    def by_part(self) -> dict[str, list[Page]]:
        """The parts that have lessons."""
        folders = {lesson: lesson.uri.rpartition("/")[0] for lesson in self.lessons}
        parts = {name: [each for each in folders if folders[each] == name] for name in self.parts}
        return {name: lessons for name, lessons in parts.items() if lessons}

    @cached_property
    def by_address(self) -> dict[str, Page]:
        """Each page under the path of its source, and of its built file."""
        return {address: page for page in self.pages.values() for address in (page.uri, page.url)}

    @cached_property
    def terms(self) -> dict[str, str]:
        """The glossary's own spelling of each term, from its singular or plural in lower case."""
        return {f"{term.casefold()}{ending}": term for ending in ("s", "") for term in self.glossary}


class Step(NamedTuple):
    """One thing for a worker to do. A number's code is its expression, and an answer's is the reader's."""

    kind: Literal["cell", "claims", "exercise", "number", "answer"]
    code: Code
    key: Key | None = None


class Job(NamedTuple):
    steps: tuple[Step, ...]
    file: Path  # the lab; if its folder exists, that is the working directory


class Figure(NamedTuple):
    spec: str  # Vega-Lite, as JSON
    svg: str = ""
    error: str = ""


class Result(NamedTuple):
    """What one step did."""

    skipped: bool = False
    output: str = ""
    warning: str = ""
    error: str = ""
    network: bool = False
    specs: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()
    value: float = 0  # of a checked number
    changed_by_claims: str = ""  # the names through which the claims cell altered that value
    faults: tuple[tuple[int, str, str], ...] = ()  # of an exercise: line, message and detail
    mark: tuple[bool, str] = (False, "")  # of a reader's answer: whether it passed, and the reply


class Run(NamedTuple):
    results: tuple[Result, ...] = ()  # of the steps that finished
    stopped: str = ""  # why the next did not, if there is one
    inputs: frozenset[Path] = frozenset()

    def figures(self, page: Page) -> dict[int, tuple[Cell, Figure]]:
        """The cell and the drawing for each figure block that has one, by where the block starts."""
        return {
            box.start: (cell, figure)
            for cell, result in zip(page.cells, self.results, strict=False)
            for box, figure in zip(cell.figures, result.figures, strict=False)
        }
