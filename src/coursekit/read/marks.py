"""Lifts the course's own syntax out of Markdown, and leaves a token in the place of each piece.

Markdown keeps no offsets, so they are taken here. Nothing here decides what is prose and what is code:
Markdown does that, by where it puts each token.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from markdown import Markdown
from markdown.extensions.toc import slugify
from pymdownx.snippets import SnippetExtension, SnippetMissingError

from coursekit.model import Course, Page
from coursekit.problems import Problem
from coursekit.tree import PYTHON, Citation, Element, Fence, Node, Number, Term

Origin = Sequence[int]  # where each offset in a text, and its end, lies in the page's source

TOKEN = re.compile("\ufdd0(\\d+)\ufdd1")
OPENING = re.compile(
    r"(?m)^(?P<prefix>[ \t>]*+)(?P<item>(?:[-*+:]|\d+\.)[ \t]+)?"
    r"(?P<marker>`{3,}+(?![^`\n]*+`)|~{3,})(?P<info>.*)\n?"
)
CONFLICT = re.compile(r"(?m)^(?:<{7}|>{7})(?: |\r?$)")
# The search for the closing braces gives up at the next opening ones, which keeps it linear.
NUMBER = re.compile(
    r"\{\{\s*(?P<typed>[-+−]?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?%?)\s*=(?!=)"
    r"(?P<expression>(?:(?!\{\{|\n[ \t\r>]*\n)[^`])+?)\}\}(?!\})"
)
SNIPPET = re.compile(r"(?m:^[ \t>]*+;*-+8<-[^\r\n]*)")
MARK = re.compile(
    rf"{NUMBER.pattern}|(?P<snippet>{SNIPPET.pattern})|\\\\|\\(?P<escape>[${{}}\[\]])"
    r"|\[(?P<citation>-?@[^\[\]]*)\]|\[\[(?P<term>(?:[^\s\[\]|][^\[\]|]*+\|\s*+)?[^\W\d][^\[\]]*+)\]\]"
)


class Mark(NamedTuple):
    node: str | Node  # text is an escaped character
    raw: str  # what to show if it turns out to stand in code
    end: int


def _is_verified(language: str, info: str) -> bool:
    return language in {"output", "mermaid"} or (language in PYTHON and not re.search("exec=.off", info))


def must_be_verified(node: str | Node) -> bool:
    return _is_verified(node.language, node.info) if isinstance(node, Fence) else isinstance(node, Number)


def number(match: re.Match[str], origin: Origin) -> Number:
    (start, end), text, typed = match.span(), match.string, match["typed"]
    expression = " ".join(line.strip().lstrip("> ") for line in match["expression"].strip().split("\n"))
    span = origin[match.start("typed")], origin[match.end("typed")]
    before, after = text[max(start - 8, 0) : start], text[end : end + 12]
    return Number(typed, expression, span, origin[end], before, after, start=origin[start], children=(typed,))


@dataclass
class Marks:
    page: Page
    course: Course
    problems: list[Problem]
    found: list[Mark] = field(default_factory=list)

    def report(self, at: Node | int, message: str, advice: str, detail: str = "") -> None:
        self.problems.append(self.page.source.problem(at, message, advice, detail))

    def token(self, node: str | Node, raw: str, end: int) -> str:
        self.found.append(Mark(node, raw, end))
        return f"\ufdd0{len(self.found) - 1}\ufdd1"

    def split(self, text: str) -> list[str | Mark]:
        parts = enumerate(TOKEN.split(text))
        return [self.found[int(part)] if at % 2 else part for at, part in parts if part]

    def lift(self, text: str, origin: Origin, snippets: bool = True) -> str:
        """The text with a token for each fence, checked number, citation, term and escaped mark."""
        pieces, lifted, scanned = [], 0, 0
        while opening := OPENING.search(text, scanned):
            at, scanned = origin[opening.start()], opening.end()
            if opening["item"]:
                self.report(at, "a fence shares a line with a list marker", "Give it its own line.")
                continue
            rest = _rest_of_fence(opening)
            scanned = rest.end()
            if not rest["closing"]:
                advice = f"End it with {opening['marker']}, and indent no line less than the first."
                self.report(at, "this fence is never closed", advice)
            else:
                pieces.append(self._prose(text[lifted : opening.start()], origin[lifted:], snippets))
                pieces.append(opening["prefix"] + self._fence(opening, rest, origin, snippets))
                lifted = scanned
        return "".join([*pieces, self._prose(text[lifted:], origin[lifted:], snippets)])

    def lift_foreign(self, text: str, at: int) -> str:
        """Text that has no place of its own in the page, so that no result in it could be mended."""
        known = len(self.found)
        lifted = self.lift(text, [at] * (len(text) + 1), snippets=False)
        if unchecked := [mark.raw for mark in self.found[known:] if must_be_verified(mark.node)]:
            del self.found[known:]
            advice = "Cells, diagrams and results are verified only in the page itself."
            self.report(at, "this comes from another file, so it cannot be checked", advice, unchecked[0])
        return "" if unchecked else lifted

    def _fence(self, opening: re.Match[str], rest: re.Match[str], origin: Origin, snippets: bool) -> str:
        prefix, marker, info = opening["prefix"], opening["marker"], opening["info"].strip()
        language = re.split(r"[^\w+#-]", info.lstrip("{ ."), maxsplit=1)[0].lower()
        at, (first, last), end = origin[opening.start()], rest.span("body"), origin[rest.end()]
        lines = re.sub(rf"(?m)^(?:{_margin(prefix)}(.*)|.+)", r"\1", rest["body"].replace("\r\n", "\n"))
        typed = body = lines.removesuffix("\n")
        numbers: tuple[Number, ...] = ()
        if language not in {"text", "diff", "output"}:
            self._refuse_conflict(rest["body"], origin[first:last])
        if language == "mermaid":
            numbers = tuple(number(match, origin) for match in NUMBER.finditer(rest.string, first, last))
            body = NUMBER.sub(r"\g<typed>", body)
        elif snippets and not _is_verified(language, info):
            body = SNIPPET.sub(lambda line: self._include(line[0], at), body)
        span = origin[first], origin[last]
        fence = Fence(body, language, info, prefix, marker, span, end, start=at, children=numbers)
        return self.token(fence, f"{marker}{info}\n{typed}\n{marker}", end)

    def _prose(self, text: str, origin: Origin, snippets: bool) -> str:
        def lifted(match: re.Match[str]) -> str:
            if match["snippet"] and snippets:
                at = origin[match.start()]
                return self.lift_foreign(self._include(match[0], at), at)
            node = self._node(match, origin)
            return self.token(node, match[0], origin[match.end()]) if node else match[0]

        self._refuse_conflict(text, origin)
        return MARK.sub(lifted, text)

    def _node(self, match: re.Match[str], origin: Origin) -> str | Node | None:
        at = origin[match.start()]
        if match["citation"]:
            keys = [key.strip().lstrip("-@") for key in match["citation"].split(";")]
            year_only = match["citation"].startswith("-")
            links = [part for key in keys for part in ("; ", self._cite(key, year_only, at))]
            return Citation(keys, start=at, children=("(", *links[1:], ")"))
        if match["term"]:
            parts = " ".join(match["term"].split()).split("|")
            name = self.course.terms.get(parts[-1].strip().casefold(), parts[-1].strip())
            return Term(name, slugify(name, "-"), start=at, children=(parts[0],))
        return number(match, origin) if match["typed"] else match["escape"]

    def _cite(self, key: str, year_only: bool, at: int) -> str | Element:
        if not (entry := self.course.bibliography.get(key)):
            return key
        text = str(entry["year"]) if year_only else f"{entry['cite']} {entry['year']}"
        link = {"class": "citation", "href": f"{self.page.to_root}bibliography.md#{key}"}
        return Element("a", link, start=at, children=(text,))

    def _refuse_conflict(self, text: str, origin: Origin) -> None:
        if marker := CONFLICT.search(text):
            self.report(origin[marker.start()], "a merge conflict was left here", "Keep one side of it.")

    def _include(self, line: str, at: int) -> str:
        extension = SnippetExtension(base_path=[str(self.course.root)], check_paths=True)
        why = "Each snippet takes a line of its own, with its path in straight quotes."
        try:
            lines = Markdown(extensions=[extension]).preprocessors["snippet"].run([line := line.rstrip()])
            if lines != [line] and not line.endswith("-"):
                return "\n".join(lines)
        except (SnippetMissingError, UnicodeDecodeError) as error:
            why = str(error)
        self.report(at, "broken snippet", 'Write --8<-- "path/from/the/root".', why)
        return ""


def _margin(prefix: str) -> str:
    """A pattern for what stands before each line of a fence. A tab may stand for up to four spaces."""
    spaced = prefix.expandtabs(4).replace("    ", r"(?: {4}| {0,3}\t)")
    return f"(?:{prefix}|{spaced})"


def _rest_of_fence(opening: re.Match[str]) -> re.Match[str]:
    """The lines that are blank or keep the margin, and then the closing line if there is one."""
    margin = _margin(opening["prefix"])
    closing = rf"{margin}{opening['marker']}(?=[^\S\n]*$)"
    line = rf"(?!{closing})(?:{margin}.*|[ \t>\r]*)\n"
    pattern = re.compile(rf"(?m)(?>(?P<body>(?:{line})*))(?P<closing>{closing})?")
    return next(pattern.finditer(opening.string, opening.end()))
