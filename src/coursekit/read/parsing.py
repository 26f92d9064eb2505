"""Builds the tree from Markdown's own reading of a text, with each token turned back into its node."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby, product
from typing import Any
from xml.etree import ElementTree

import lxml.html
from markdown import Markdown
from markdown.extensions.toc import slugify, unique
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from coursekit import tree
from coursekit.model import Course, Page
from coursekit.problems import Problem, suggestion
from coursekit.read.boxes import BoxMarker
from coursekit.read.listings import LISTINGS
from coursekit.read.marks import Mark, Marks, must_be_verified
from coursekit.tree import Box, Element, Fence, Formula, Node, Nodes, Number, Term, solid, words

MAX_DEPTH = 64
LITERAL = {"code", "pre", "script", "style", "textarea"}
# Syntax that was not understood would reach the reader as it was typed.
STRAYS = {
    r"\{\{|\}\}|\{\s*+[-+−]?\d[\d,.]*+%?\s*+=": (
        "these braces are not a valid checked number",
        r"Write {{ 0.24 = expression }} or {{ 24% = expression }}. For plain braces, write \{ and \}.",
    ),
    r"(?<=[\[ ])-?@[a-z]+\d{4}|\[-?@\w*|\[\[[^\W\d]+|\]\[[^\[\]\n]{0,80}\]|\]\([^\s)]{0,80}|\[\^\w+\]": (
        "{!r} did not become a link",
        r"Define the reference, or write [text](address), [@key] or [[term]]. Plain brackets are \[ and \].",
    ),
    r"\$\$|\$[^$\n]{0,80}\\[a-z]+": (
        "this formula was not typeset",
        r"Write $x$ with no space inside the signs, or $$ as a paragraph of its own. For a dollar, write \$.",
    ),
    r"(?m:^[ \t]*[!?]{2,}\+?[^\S\n]*[a-zA-Z]\w*)": (
        "cannot read the first line of this block",
        'Write !!! kind "Title" or ??? kind "Title", with plain spaces and straight quotes.',
    ),
}
MAY_STRAY = re.compile(r"[{}\[\]@$]|[!?]{2}")
BOX_MARKER = re.compile(r"!!!|\?\?\?")


class _Unquoted(Treeprocessor):
    """Smarty tries twenty patterns on each text, though most hold nothing for it to change."""

    def run(self, root: ElementTree.Element) -> None:
        for element, place in product(root.iter(), ("text", "tail")):
            if (text := getattr(element, place)) and not re.search(r"""['"<>]|--|\.\.\.""", text):
                setattr(element, place, AtomicString(text))


class Parser(Marks):
    """Reads the texts of one page."""

    def __init__(self, page: Page, course: Course, problems: list[Problem]) -> None:
        super().__init__(page, course, problems)
        self.placed: dict[Node, None] = {}  # the marks that stand in prose, in order
        self.anchors: set[str] = set()
        self.cursor = 0  # just after the last thing whose place is known
        options: dict[str, Any] = {}
        for entry in course.settings.get("markdown_extensions", []):
            options |= {entry: {}} if isinstance(entry, str) else entry
        self.markdown = Markdown(extensions=list(options), extension_configs=options)
        self.markdown.treeprocessors.register(BoxMarker(self), "boxes", 25)  # before inline markup
        self.markdown.treeprocessors.register(_Unquoted(), "unquoted", 7)  # just before smarty

    def parse(self, text: str, start: int) -> Nodes:
        self.cursor = start
        return self._convert(self.lift(text, range(start, start + len(text) + 1)))

    def parse_made(self, text: str, at: int) -> Nodes:
        self.cursor = at
        return self._convert(self.lift_foreign(text, at))

    def _convert(self, lifted: str) -> Nodes:
        return self.build(self.markdown.reset().convert(lifted))

    def build(self, html: str) -> Nodes:
        html = re.sub(r"(?i)</(?:body|html)\s*>", "", html)  # browsers read on past these
        body = lxml.html.document_fromstring(f"<body>{html}<end-of-text>")[0]
        if (end := body.find(".//end-of-text")) is not None:
            end.drop_tree()
        else:
            last = [str(each.tag) for each in body.iter("*")][-1]
            message = f"the HTML tag <{last}> hides the rest of the page"
            self.report(self._locate(f"<{last}"), message, "Close it, or put it between backticks.")
        return self._children(body, ())

    def finish(self) -> list[Number]:
        """The checked numbers. A fence that Markdown took for code, or left out, would pass unverified."""
        for fence in tree.find((mark.node for mark in self.found if mark.node not in self.placed), Fence):
            if must_be_verified(fence) and (fence.language != "python" or "exec" in fence.info):
                advice = "Put it outside any comment, indented as far as the text around it."
                self.report(fence, "this fence was not run or checked", advice)
        return list(tree.find(self.placed, Number))

    def literal(self, text: str, show: Callable[[str], str] | None = None) -> str:
        """The text as it was typed, which is how code has it. With `show`, its numbers are still checked."""
        pieces = []
        for part in self.split(text):
            if isinstance(part, Mark) and show and isinstance(part.node, Number):
                pieces.append(show(words((self._place(part),))))
            else:
                pieces.append(part if isinstance(part, str) else part.raw)
        return "".join(pieces)

    def _place(self, mark: Mark) -> str | Node:
        node, self.cursor = mark.node, mark.end
        if isinstance(node, Term) and re.search(r"[^\w\s-]", words(node.children)):
            match solid(self._convert(words(node.children))):
                case [Element("p", children=marked_up)]:
                    return replace(node, children=marked_up)
        if isinstance(node, Node):
            self.placed[node] = None
        return node

    def _locate(self, needle: str) -> int:
        """Where something without a token stands: at its first appearance since the last token."""
        text = self.page.source.text
        places = text.find(needle, self.cursor), text.find(needle), self.cursor
        return next(at for at in places if at >= 0)

    def _children(self, holder: lxml.html.HtmlElement, within: tuple[str, ...]) -> Nodes:
        nodes = list(self.text(holder.text or "", within))
        for child in holder:
            nodes += self._element(child, within) if isinstance(child.tag, str) else self._comment(child.text)
            if nodes and isinstance(nodes[-1], Formula) and self._opens_with_a_number(child.tail):
                self.report(nodes[-1], "these two dollar signs make a formula", r"For money, write \$.")
            nodes += self.text(child.tail or "", within)
        return tuple(nodes)

    def _opens_with_a_number(self, text: str | None) -> bool:
        first = self.split(text or " ")[0]
        return first[0].isdigit() if isinstance(first, str) else isinstance(first.node, Number)

    def text(self, text: str, within: tuple[str, ...]) -> Iterator[str | Node]:
        # With no sentence around it, a number in an indented block is an example.
        if within[-2:] == ("pre", "code") and len(parts := self.split(text.strip())) > 1:
            for number in (part.node for part in parts if isinstance(part, Mark)):
                if isinstance(number, Number):
                    message = "this paragraph is indented too far, so its number would be published unchecked"
                    self.report(number, message, "Indent it less, or put it in a fence.")
        if text and not LITERAL.isdisjoint(within):
            yield self.literal(text)
            return
        for part in self.split(text):
            for pattern in STRAYS if isinstance(part, str) and MAY_STRAY.search(part) else ():
                if stray := re.search(pattern, str(part)):
                    message, advice = STRAYS[pattern]
                    self.report(self._locate(stray[0].strip()), message.format(stray[0]), advice)
            yield part if isinstance(part, str) else self._place(part)

    def _comment(self, text: str | None) -> Iterator[Node]:
        if not (listed := re.fullmatch(r"\s*list\s*:\s*(\S*)\s*", text or "")):
            return
        name, at = listed[1], self._locate(f"list: {listed[1]}")
        if name in LISTINGS:
            blocks = LISTINGS[name](self.course, self.page.to_root)
            yield tree.Generated(cache(lambda: self.parse_made("\n\n".join(blocks), at)), start=at)
        else:
            self.report(at, f"unknown list {name!r}", suggestion(name, LISTINGS))

    def _element(self, element: lxml.html.HtmlElement, within: tuple[str, ...]) -> Nodes:
        tag = str(element.tag)
        attributes = {name: self.literal(value, str) for name, value in element.items()}
        address = attributes.get("href") or attributes.get("src")
        start = self._locate(address) if address else self.cursor
        if len(within) >= MAX_DEPTH:
            self.report(start, f"this is nested more than {MAX_DEPTH} deep", "Close each tag.")
            return ()
        if attributes.get("class") == "arithmatex":
            return (self.formula(element.text_content()[2:-2], tag == "div"),)
        kind = attributes.pop("data-box", "")
        if kind and (marker := BOX_MARKER.search(self.page.source.text, start)):
            start, self.cursor = marker.span()
        children = self._children(element, (*within, tag))
        if tag in tree.HEADINGS and "id" not in attributes:
            attributes["id"] = unique(slugify(words(children), "-"), self.anchors)
        self.anchors.add(attributes.get("id", ""))
        node = Element(tag, attributes, start=start, children=children)
        if tag == "p":
            return tuple(_unwrapped(node))
        return (_box(node, kind) if kind else node,)

    def formula(self, text: str, display: bool) -> Formula:
        start = self._locate("$")
        latex = self.literal(text, lambda typed: typed.replace("%", r"\%").replace(",", "{,}"))
        return Formula(latex, display, start=start, children=(latex,))


def _unwrapped(paragraph: Element) -> Iterator[str | Node]:
    """Markdown takes a fence's token for a word, and wraps it in a paragraph."""
    for are_blocks, run in groupby(paragraph.children, tree.is_block):
        if solid(group := tuple(run)):
            yield from group if are_blocks else [replace(paragraph, children=group)]


def _box(element: Element, kind: str) -> Box:
    children, title = solid(element.children), Nodes()
    match children:
        case [Element("summary") | Element("p", {"class": "admonition-title"}) as first, *_]:
            title, children = first.children, children[1:]
    parts: list[str | Node] = []
    # Options with nothing between them are the choices of one question.
    for are_options, run in groupby(children, lambda child: bool(tree.boxes([child], *tree.VERDICTS))):
        if (group := tuple(run)) and are_options:
            asked = [option.attributes.pop("data-question") for option in tree.boxes(group, *tree.VERDICTS)]
            parts.append(tree.Options("div", {"class": "options", "data-question": asked[0]}, children=group))
        else:
            parts += group
    title = ("In plain terms",) if kind == "plain" else title
    return Box(element.tag, element.attributes, kind, title, start=element.start, children=tuple(parts))
