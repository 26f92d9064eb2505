"""The tree that a page is read into. Each `start` is an offset into the page's source."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, TypeAlias, TypeVar

from coursekit.cells import Code, Key

Nodes: TypeAlias = tuple["str | Node", ...]
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
PYTHON = {"python", "py", "python3", "py3", "pycon"}
VERDICTS = {"right": "Right.", "wrong": "Not quite."}


@dataclass(frozen=True, eq=False, kw_only=True)
class Node:
    """A writer that has no way of its own with some kind of node shows its children."""

    start: int = 0
    children: Nodes = ()


@dataclass(frozen=True, eq=False)
class Element(Node):
    """Anything that the course gives no meaning of its own: a paragraph, a link, a list, raw HTML."""

    tag: str
    attributes: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Number(Node):
    """`{{ typed = expression }}`."""

    typed: str
    expression: str
    typed_span: tuple[int, int]
    end: int
    before: str  # the characters beside the braces, which a reader may take for a part of the number
    after: str


@dataclass(frozen=True, eq=False)
class Citation(Node):
    keys: list[str]


@dataclass(frozen=True, eq=False)
class Term(Node):
    name: str  # as the glossary spells it, if it is there
    anchor: str


@dataclass(frozen=True, eq=False)
class Formula(Node):
    latex: str
    display: bool


@dataclass(frozen=True, eq=False)
class Fence(Node):
    """Once a page is read, those that remain are diagrams, and code that is only shown."""

    body: str
    language: str
    info: str
    prefix: str
    marker: str
    body_span: tuple[int, int]
    end: int  # just after the closing marker


@dataclass(frozen=True, eq=False)
class Box(Element):
    """A `!!!` block, which is a div, or a `???` block, which is folded."""

    kind: str = ""
    title: Nodes = ()


class Options(Element):
    """The `right` and `wrong` boxes of one question."""


@dataclass(frozen=True, eq=False)
class Exercise(Node):
    id: str
    title: Nodes
    kind: str  # "Code", "Multiple choice" or "Written"
    file: Path
    key: Key | None


@dataclass(frozen=True, eq=False)
class Answer(Node):
    role: Literal["starter", "solution"]
    code: str


@dataclass(frozen=True, eq=False)
class Cell(Node):
    code: Code
    expected: str = ""
    options: dict[str, str] = field(default_factory=dict)
    fences: tuple[Fence, ...] = ()  # its own, then its output's; a workbook has neither
    figures: tuple[Box, ...] = ()


@dataclass(frozen=True, eq=False)
class Generated(Node):
    """`<!-- list: name -->`. It is made from other pages, so not until it is needed."""

    content: Callable[[], Nodes]


Kind = TypeVar("Kind", bound=Node)


def find(nodes: Iterable[str | Node], kind: type[Kind], generated: bool = False) -> Iterator[Kind]:
    """Every node of this kind at any depth, in reading order."""
    for node in nodes:
        if isinstance(node, kind):
            yield node
        if isinstance(node, Node):
            made = node.content() if generated and isinstance(node, Generated) else ()
            yield from find((*getattr(node, "title", ()), *made, *node.children), kind, generated)


def rewrite(nodes: Nodes, change: Callable[[Node], str | Node]) -> Nodes:
    """The nodes with each one changed, children first. What does not change is not copied."""

    def rewritten(node: Node) -> str | Node:
        children = rewrite(node.children, change)
        return change(node if children == node.children else replace(node, children=children))

    return tuple(node if isinstance(node, str) else rewritten(node) for node in nodes)


def words(nodes: Nodes) -> str:
    """The nodes as plain text."""
    return "".join(node if isinstance(node, str) else words(node.children) for node in nodes)


def boxes(nodes: Iterable[str | Node], *kinds: str) -> list[Box]:
    return [node for node in nodes if isinstance(node, Box) and node.kind in kinds]


def is_block(node: str | Node) -> bool:
    kinds = Answer | Box | Cell | Exercise | Fence | Generated
    return node.display if isinstance(node, Formula) else isinstance(node, kinds)


def solid(nodes: Iterable[str | Node]) -> Nodes:
    """The nodes without the white space between them."""
    return tuple(node for node in nodes if not isinstance(node, str) or node.strip())
