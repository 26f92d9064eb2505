"""Reads a Jupyter notebook as a page, whose stored outputs are its expected outputs."""

import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import lxml.html

from coursekit.cells import Code
from coursekit.model import Body, Course, Page
from coursekit.outputs import tidy
from coursekit.problems import Problem, short
from coursekit.read.parsing import LITERAL, Parser
from coursekit.tree import Cell, Fence, Node, find

STRING = re.compile(r'"(?>(?:\\.|[^"\\])*)"')
# Quotes inside a JSON string are escaped, so these match only real keys.
OUTPUTS = re.compile(r'(?<!\\)"outputs"\s*:\s*')
SOURCE = re.compile(rf'(?<!\\)"source"\s*:\s*({STRING.pattern}|\[(?:\s*{STRING.pattern}\s*,?)*\s*\])')
CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u....|\\u....|\\.|.")
FORMULA = re.compile(r"(\$\$[^$]+\$\$|\$(?!\s)[^$]+(?<!\s)\$(?!\d))")


class JupyterParser(Parser):
    def text(self, text: str, within: tuple[str, ...]) -> Iterator[str | Node]:
        """Jupyter leaves each formula in the text, for a script to find."""
        for at, part in enumerate(FORMULA.split(text) if LITERAL.isdisjoint(within) else [text]):
            yield from [self.formula(part.strip("$"), "$$" in part)] if at % 2 else super().text(part, within)


def body(page: Page, course: Course, problems: list[Problem]) -> Body:
    parser = JupyterParser(page, course, problems)
    try:
        markdown = "\n\n".join(_blocks(parser))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        parser.report(getattr(error, "pos", 0), "this is not a notebook", "Save it from Jupyter.", str(error))
        return Body((), [], problems)
    tree = parser.build(_as_jupyter_reads(markdown))
    for fence in find(tree, Fence):
        if fence.language == "output" or re.search("exec=.on", fence.info):
            parser.report(fence, "this fence would be published unchecked", "In a workbook, use a code cell.")
    return Body(tree, parser.finish(), problems)


def _blocks(parser: Parser) -> Iterator[str]:
    """The prose with its marks lifted out, and a token for each code cell."""
    source = parser.page.source
    stored, texts = json.loads(source.plain)["cells"], SOURCE.finditer(source.text)
    numbers = range(1, 1 + sum(cell["cell_type"] == "code" for cell in stored))
    outputs = iter(list(zip(numbers, OUTPUTS.finditer(source.text), strict=True)))
    for cell in stored:
        # Metadata may have a key of the same name.
        saved = next((found for found in texts if json.loads(found[1]) == cell["source"]), None)
        if saved is None:
            raise ValueError("a cell's source is not text")
        if cell["cell_type"] == "markdown":
            yield parser.lift("".join(cell["source"]), _offsets(saved))
        elif cell["cell_type"] == "code":
            number, key = next(outputs)
            printed = ["".join(each["text"]) for each in cell["outputs"] if each.get("name") == "stdout"]
            if len(printed) < len(cell["outputs"]):
                advice = "Print each result, then run the notebook from the top and save it."
                parser.report(key.end(), "only printed output can be verified in a workbook", advice)
            name = re.sub(r"[^\w-]", "-", str(cell.get("id", number)))
            code = Code(name, "".join(cell["source"]), f"<{short(source.path)}, code cell {number}>")
            yield parser.token(Cell(code, tidy("".join(printed)), start=key.end()), "", saved.end())


def _offsets(saved: re.Match[str]) -> list[int]:
    """Where each character of a cell's text lies in the JSON, and where the text ends."""
    strings = [(each.start() + 1, each.end() - 1) for each in STRING.finditer(saved.string, *saved.span(1))]
    starts = [each.start() for span in strings for each in CHARACTER.finditer(saved.string, *span)]
    return [*starts, strings[-1][1] if strings else saved.end()]


def _as_jupyter_reads(markdown: str) -> str:
    """Jupyter's Markdown differs from the lessons', so mkdocs-jupyter reads it. Its frame is left behind."""
    import nbformat.v4 as notebooks
    from mkdocs_jupyter.nbconvert2 import nb2html

    with tempfile.TemporaryDirectory() as scratch:
        notebook = notebooks.new_notebook(cells=[notebooks.new_markdown_cell(markdown)])
        (path := Path(scratch, "workbook.ipynb")).write_text(notebooks.writes(notebook), encoding="utf-8")
        prose = lxml.html.fromstring(nb2html(str(path), execute=False)).find_class("jp-RenderedMarkdown")[0]
    for link in prose.find_class("anchor-link"):
        del next(link.iterancestors()).attrib["id"]
        link.drop_tree()
    prose.tag = "body"
    return lxml.html.tostring(prose, encoding="unicode", with_tail=False)
