"""The whole course as one document in Pandoc's Markdown, with its drawings beside it."""

import re
from collections.abc import Iterator
from itertools import count, cycle
from pathlib import Path
from string import ascii_uppercase

from markdown.extensions.toc import slugify, unique

from coursekit.check.verifying import Verification
from coursekit.model import Page, Run
from coursekit.outputs import split_output
from coursekit.run.drawing import diagram
from coursekit.tree import VERDICTS, Answer, Box, Cell, Element, Exercise, Fence, Nodes, words
from coursekit.write.prose import Prose, fenced, table_markdown

APPENDICES = ("methods.md", "toolkit/*.md", "glossary.md", "bibliography.md", "about.md")
# On the site, the stylesheet colours a diagram.
DIAGRAM_STYLE = (
    "<style>text{font-family:'Liberation Sans',Arial,Helvetica,sans-serif;font-size:16px;fill:#1f272c}"
    ".node rect,.node polygon,.node circle,.node path{fill:#e4f0f1;stroke:#0b5c6b}"
    ".cluster rect{fill:none;stroke:#525d64}.flowchart-link{fill:none;stroke:#525d64;stroke-width:1.4}"
    ".node text{text-anchor:middle}.arrowMarkerPath{fill:#525d64}.edgeLabel rect{fill:#fff}</style>"
)


def manuscript(verification: Verification, folder: Path) -> Iterator[str]:
    course, docs = verification.course, verification.course.root / "docs"
    appendices = [course.pages[path] for name in APPENDICES for path in sorted(docs.glob(name))]
    # Citations read well enough as text, and would make the page a mass of links.
    linked = {page for page in [*course.lessons, *appendices] if page.slug != "bibliography"}
    parts = [(course.parts[name]["title"], lessons) for name, lessons in course.by_part.items()]
    for title, pages in [*parts, ("Appendices", appendices)]:
        yield from [f"# {title}"] if pages else []
        for page in pages:
            prose = Prose(page, course, lambda other, _: f"#{_name(other)}" if other in linked else "")
            yield from Chapter(prose, folder, verification.run(page)).whole()


def _name(page: Page) -> str:
    return slugify(page.uri.removesuffix(".md").replace("/", "-"), "-")


def _styled(name: str, *blocks: str) -> str:
    """The name is a class in book.css, and a function in book.typ."""
    opening, closing = fenced(f"#{name}[", "{=typst}"), fenced("]", "{=typst}")
    return "\n\n".join([opening, f"::: {name}", *blocks, ":::", closing])


class Chapter:
    """One page. Paper cannot fold, so explanations, hints and answers move to its end."""

    def __init__(self, prose: Prose, folder: Path, run: Run) -> None:
        self.prose, self.folder = prose, folder
        self.name, self.figures = _name(prose.page), run.figures(prose.page)
        self.answers, self.anchors = list[str](), set[str]()
        self.predictions, self.pictures, self.letters = count(1), count(1), cycle(ascii_uppercase)

    def whole(self) -> Iterator[str]:
        yield f"## {self.prose.page.full_title} {{#{self.name}}}"
        yield from self._nodes(self.prose.page.body.tree)
        yield from [self._heading(3, "Answers"), *self.answers] if self.answers else []

    def _heading(self, level: int, text: str) -> str:
        return f"{'#' * level} {text} {{#{unique(self.name + '--' + slugify(text, '-'), self.anchors)}}}"

    def _nodes(self, nodes: Nodes, asked: bool = False) -> Iterator[str]:
        for block in self.prose.blocks(nodes):
            match block:
                case str():
                    yield block
                case Box():
                    yield from self._box(block, self.prose.inline(block.title), asked)
                case Element(tag) if tag != "h1":
                    yield self._heading(int(tag[1]) + 1, self.prose.inline(block.children))
                case Cell():
                    if not (block.figures and block.options.get("source") == "folded"):
                        yield fenced(block.code.text, "python")
                    for part in split_output(block.expected):
                        yield fenced(part, "output") if isinstance(part, str) else table_markdown(part)
                case Fence(text) if not isinstance(drawn := diagram(text), ValueError):
                    svg = re.sub(r' width="100%"| style="max-width[^"]*"| href="[^"]*"', "", drawn.svg)
                    svg = re.sub(r"<(/?)a\b", r"<\1g", svg.replace(">", f">{DIAGRAM_STYLE}", 1))
                    alt, width = f"A map of: {'; '.join(drawn.labels.values())}", round(drawn.width / 6.5)
                    yield _styled("lesson-map", self._picture(svg, "", alt, min(width, 100)))
                case Answer(code=code):
                    yield fenced(code, "python")
                case Exercise():
                    yield self._heading(4, f"{block.id} {self.prose.inline(block.title)}")
                    yield from self._question(block.children, block.id)

    def _picture(self, svg: str, caption: str, alt: str, width: int) -> str:
        (file := self.folder / f"{self.name}-{next(self.pictures)}.svg").write_text(svg, encoding="utf-8")
        alt = alt.replace('"', "'")
        return f'![{" ".join(caption.split())}]({file.name}){{width={width}% alt="{alt}"}}'

    def _box(self, box: Box, title: str, asked: bool) -> Iterator[str]:
        body = self._nodes(box.children)
        if box.kind == "figure":
            yield self._picture(self.figures[box.start][1].svg, " ".join(body), words(box.title), 68)
        elif box.kind == "predict":
            name = f"Prediction {next(self.predictions)}"
            yield _styled("aside", _styled("aside-title", f"**{name}**"), *self._question(box.children, name))
        elif box.kind in VERDICTS:
            letter = f"**\\({next(self.letters)})**"
            yield f"{letter} {title}"
            self.answers.append(f"{letter} {VERDICTS[box.kind]} " + "\n\n".join(body))
        elif asked and box.kind in {"hint", "rubric", "answer"}:
            self.answers += [_styled("part-label", title), *body]
        else:
            heading = _styled("aside-title", f"**{title or box.kind.capitalize()}**")
            yield from body if box.kind == "start" else [_styled("aside", heading, *body)]

    def _question(self, parts: Nodes, name: str) -> Iterator[str]:
        self.answers.append(self._heading(4, f"Answer to {name}"))
        self.letters = cycle(ascii_uppercase)
        return self._nodes(parts, asked=True)
