"""Reads the body of a Markdown page, and joins it to its lab."""

from dataclasses import replace

from coursekit.cells import read_key
from coursekit.model import Body, Course, Page
from coursekit.problems import Problem
from coursekit.read import front_matter
from coursekit.read.cells import read_cells
from coursekit.read.listings import entry_text
from coursekit.read.parsing import Parser
from coursekit.read.source import read
from coursekit.tree import Answer, Box, Citation, Exercise, Node, Options, boxes, find, rewrite


def body(page: Page, course: Course, problems: list[Problem]) -> Body:
    parser, (head, described) = Parser(page, course, problems), front_matter.head(page.source)
    tree = parser.parse_made(_heading(page), 0) if page.label else ()
    tree += parser.parse(page.source.text[head.end() :], head.end())
    cited = {key for citation in find(tree, Citation) for key in citation.keys} & course.bibliography.keys()
    if cited and page.label:
        entries = sorted((entry_text(course.bibliography[key]) for key in cited), key=str.casefold)
        sources = "".join(f"\n\n{entry}\n{{.source}}" for entry in entries)
        tree += parser.parse_made(f"## Sources{sources}", len(page.source.text))
    cells, claims, runnable = read_cells(parser, tree)
    # A cell takes the place of its own fence, and of its output's.
    taken: dict[Node, str | Node] = {fence: "" for cell in cells for fence in cell.fences}
    taken |= {cell.fences[0]: cell for cell in cells}

    def refined(node: Node) -> str | Node:
        if isinstance(node, Box) and node.kind == "exercise":
            return _exercise(node, page, problems)
        return taken.get(node, node)

    return Body(rewrite(tree, refined), [*described, *parser.finish()], problems, claims, runnable)


def _heading(page: Page) -> str:
    meta, objectives = page.meta, "\n".join(f"1. {text}" for text in page.meta["objectives"])
    return (
        f"{page.label} · {meta['minutes']} minutes\n{{.kicker}}\n\n"
        f"# {meta['title']}\n\n{meta['description']}\n{{.lede}}\n\n"
        f'<div class="objectives" markdown>\n\nBy the end you can:\n\n{objectives}\n\n'
        f"Before you start: {'; '.join(meta['prerequisites']) or 'a little Python'}.\n\n</div>"
    )


def _exercise(box: Box, page: Page, problems: list[Problem]) -> Exercise:
    """It gains its starter and its solution, and titles for its hints and its answer."""
    first, *rest = box.title or ("",)
    identifier, _, name = first.partition(" ") if isinstance(first, str) else ("", "", "")
    file, key = page.lab.parent / f"{identifier.lower()}.py", None
    if file.is_file():
        try:
            key = read_key(read(file, problems).plain, str(file))
        except ValueError as error:
            advice = "See the contributor manual."
            problems.append(Problem(file, 1, f"this is not an exercise file: {error}", advice))
    has_options = any(isinstance(part, Options) for part in box.children)
    kind = "Code" if file.is_file() else "Multiple choice" if has_options else "Written"
    hints, parts = boxes(box.children, "hint"), list[str | Node]()
    for part in box.children:
        if isinstance(part, Box) and part.kind == "hint":
            parts += [Answer("starter", key.shown(key.starter))] if key and part is hints[0] else []
            part = replace(part, title=(f"Hint {hints.index(part) + 1}" if hints[1:] else "Hint",))
        elif isinstance(part, Box) and part.kind == "answer":
            solution = [Answer("solution", key.shown(key.solution))] if key else []
            title = "Model answer" if kind == "Written" else "Worked answer"
            part = replace(part, title=(title,), children=(*solution, *part.children))
        parts.append(part)
    return Exercise(identifier, (name, *rest), kind, file, key, start=box.start, children=tuple(parts))
