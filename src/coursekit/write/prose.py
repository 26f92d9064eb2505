"""A tree as plain Markdown, which Jupyter and Pandoc both read."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile

from coursekit import tree
from coursekit.check.links import ELSEWHERE, target
from coursekit.model import Course, Page
from coursekit.outputs import Table
from coursekit.tree import HEADINGS, Element, Formula, Node, Nodes, solid, words

BLOCK_TAGS = {*HEADINGS, "p", "div", "details", "pre", "hr", "blockquote", "ul", "ol", "dl", "table"}
EMPHASIS = {"em": "*", "i": "*", "strong": "**", "b": "**"}
SPECIAL = re.compile(r"[\\`*_\[\]<$|~^]|&(?=#?\w+;)")
OPENS_A_BLOCK = re.compile(r"^(?:\d+(?=[.)] )|(?=[-+#>:]))")


def fenced(text: str, info: str) -> str:
    marker = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{marker}{info}\n{text}\n{marker}"


def table_markdown(table: Table) -> str:
    rows = [[re.sub(r"([^\w\s]|_)", r"\\\1", entry) for entry in row] for row in [table.header, *table.rows]]
    return _table(rows, table.right)


def _table(rows: list[list[str]], right: list[bool]) -> str:
    rule = ["--:" if is_right else ":--" for is_right in right]
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], rule, *rows[1:]])


def _is_block(node: str | Node) -> bool:
    return tree.is_block(node) or (isinstance(node, Element) and node.tag in BLOCK_TAGS)


@dataclass(frozen=True)
class Prose:
    page: Page
    course: Course
    link: Callable[[Page, str], str]  # the address for a page and an anchor, or "" for no link

    def blocks(self, nodes: Nodes) -> Iterator[str | Node]:
        """Text, and the nodes that the notebook and the book each set in a way of their own."""
        for are_blocks, run in groupby(nodes, _is_block):
            if are_blocks:
                yield from (block for node in run for block in self._block(node))
            elif text := self.inline(tuple(run)):
                yield OPENS_A_BLOCK.sub(r"\g<0>\\", text)

    def inline(self, nodes: Nodes) -> str:
        return "".join(map(self._inline, nodes)).strip()

    def _block(self, node: str | Node) -> Iterator[str | Node]:
        match node:
            case tree.Generated():
                yield from self.blocks(node.content())
            case tree.Fence(text, language) if language != "mermaid":
                yield fenced(text, language)
            case Formula(latex):
                yield f"$$\n{latex.strip()}\n$$"
            case Element(tag) if tag not in HEADINGS and not isinstance(node, tree.Box):
                yield from self._element(node, [each for each in node.children if isinstance(each, Element)])
            case _:
                yield node

    def _element(self, element: Element, items: list[Element]) -> Iterator[str | Node]:
        tag, style = element.tag, element.attributes.get("class", "")
        if tag in {"ul", "ol"}:
            for number, item in enumerate(items, 1):
                marker = "- " if tag == "ul" else f"{number}. "
                yield from self._within(item.children, marker, " " * len(marker))
        elif tag == "blockquote":
            yield from self._within(element.children, "> ", "> ")
        elif tag == "dl":  # Jupyter has no definition lists, and on paper they waste a line each
            terms = ""
            for item in items:
                yield from self._within(item.children, terms, "") if item.tag == "dd" else ()
                terms = "" if item.tag == "dd" else f"{terms}**{self.inline(item.children)}.** "
        elif tag == "table":
            rows = [solid(row.children) for row in tree.find(items, Element) if row.tag == "tr"] or [()]
            right = ["right" in getattr(entry, "attributes", {}).get("style", "") for entry in rows[0]]
            yield _table([[self.inline((entry,)) for entry in row] for row in rows], right)
        elif tag in {"pre", "hr"}:
            yield fenced(words(element.children).rstrip("\n"), "") if tag == "pre" else "* * *"
        elif "tabbed-set" in style:
            for label, tab in zip(*(solid(holder.children) for holder in items[-2:]), strict=False):
                yield from (f"**{self.inline((label,))}**", *self.blocks((tab,)))
        elif style != "kicker":
            yield from self.blocks(element.children)

    def _within(self, nodes: Nodes, first: str, margin: str) -> list[str | Node]:
        """The opening text of a list item or a quotation. A cell or a box cannot be nested, and ends it."""
        blocks = list(self.blocks(nodes))
        text = [str(block) for block in takewhile(lambda block: isinstance(block, str), blocks)]
        return [first + "\n\n".join(text).replace("\n", f"\n{margin}"), *blocks[len(text) :]]

    def _inline(self, node: str | Node) -> str:
        if isinstance(node, str):
            return SPECIAL.sub(r"\\\g<0>", re.sub(r"[ \t\n]+", " ", node))
        inner = "".join(map(self._inline, node.children))
        match node:
            case Formula(latex):
                return f"${latex}$"
            case Element("code"):
                return f"`` {code} ``" if "`" in (code := words(node.children)) else f"`{code}`"
            case Element("a", {"href": href}) if address := self._address(href):
                return f"[{inner}](<{address}>)"
            case Element("img", {"src": address} as attributes):
                return f"![{self._inline(attributes.get('alt', ''))}](<{address}>)"
            case Element("br" | "script" | "style"):
                return " "
            case Element(tag) if tag in EMPHASIS:
                return f"{EMPHASIS[tag]}{inner}{EMPHASIS[tag]}"
        return inner

    def _address(self, address: str) -> str:
        if ELSEWHERE.match(address):
            return address
        path, anchor = target(self.page, address)
        return self.link(linked, anchor) if (linked := self.course.by_address.get(path)) else ""
