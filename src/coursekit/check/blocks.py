"""The shape of a page: its boxes, exercises, predictions, formulas and diagrams."""

import re
from collections.abc import Iterator

from coursekit.model import Page
from coursekit.problems import Problem, suggestion
from coursekit.run import drawing
from coursekit.tree import VERDICTS, Box, Element, Fence, Formula, Options, boxes, find, words

OPEN = {"exercise", "figure", "plain", "predict", "start"}
FOLDED = {"answer", "hint", "right", "rubric", "wrong"}
# Material's own kinds, which may be open or folded.
THEME = {"abstract", "bug", "danger", "example", "failure", "info", "note", "question", "quote", "success"}
THEME |= {"tip", "warning"}
KINDS = OPEN | FOLDED | THEME
# Every lesson ends the same way, so the map need not show these.
CLOSING = re.compile("#(assumptions|reporting-the-result|common-errors-and-limits|exercises|summary|sources)")
CLICK = re.compile(r'(?m)^[ \t]*click +(\S+) +(?:href +)?"([^"]*)"')
QUOTED = re.compile('.*"')


def problems(page: Page) -> Iterator[Problem]:
    problem = page.source.problem
    if page.label and not 3 <= len(page.meta["objectives"]) <= 5:
        yield problem(0, "a lesson has three to five objectives", "Keep those that an exercise tests.")
    for formula in page.every(Formula):
        if isinstance(error := drawing.formula(formula.latex, formula.display), ValueError):
            yield problem(formula, "broken formula", r"Mend the LaTeX. For a dollar, write \$.", str(error))
    for fence in page.every(Fence):
        if re.search(rf"(?m)^[ \t>]*{fence.marker}(?:output|.*exec=.on)", fence.body):
            message = "this fence is never closed, so the result below it would be published unchecked"
            yield problem(fence, message, f"End it with {fence.marker}.")
    for check in (_boxes, _questions, _exercises, _diagrams):
        yield from check(page)


def _boxes(page: Page) -> Iterator[Problem]:
    problem, every = page.source.problem, list(find(page.body.tree, Box))
    questions = [*page.exercises, *boxes(every, "predict")]
    answering = {child for each in questions for child in each.children}
    answering |= {child for each in answering if isinstance(each, Options) for child in each.children}
    in_captions = {child for figure in boxes(every, "figure") for child in figure.children}
    for box in every:
        marker = "!!!" if box.tag == "div" else "???+" if "open" in box.attributes else "???"
        wanted = "!!!" if box.kind in OPEN else "???" if box.kind in FOLDED else marker
        # Markdown gives a box with no title its kind for one.
        is_default = words(box.title).lower() == box.kind and not QUOTED.match(page.source.text, box.start)
        if box.kind not in KINDS:
            yield problem(box, f"unknown kind of block {box.kind!r}", suggestion(box.kind, KINDS))
        elif marker != wanted:
            yield problem(box, f"this {box.kind} block has the wrong marker", f"Write {wanted} {box.kind}.")
        elif box.kind in FOLDED - {"hint"} and box not in answering:
            advice = "Indent it four spaces under an exercise or a prediction."
            yield problem(box, f"this {box.kind} block belongs to nothing", advice)
        elif box.kind == "start" and box not in in_captions:
            yield problem(box, "this start block belongs to nothing", "Indent it within a figure's caption.")
        elif box.kind in {"figure", *VERDICTS} and (is_default or not words(box.title) or not box.children):
            title, below = ("alt text", "caption") if box.kind == "figure" else ("a text", "explanation")
            advice = f'Write {wanted} {box.kind} "{title}", and indent its {below} below it.'
            yield problem(box, f"this {box.kind} block needs {title} and its {below}", advice)


def _questions(page: Page) -> Iterator[Problem]:
    problem, first = page.source.problem, dict[str, Box]()
    for box in boxes(page.every(Box), "predict"):
        is_named = re.fullmatch(r"[a-z][a-z0-9-]*", name := words(box.title))
        if not is_named or first.setdefault(name, box) is not box or not any(find(box.children, Options)):
            advice = 'Write !!! predict "a-short-id", then the question, then ??? right and ??? wrong.'
            yield problem(box, "a prediction needs options and an id of its own", advice)
    for options in (boxes(each.children, *VERDICTS) for each in page.every(Options)):
        if len(options) < 2 or len(boxes(options, "right")) != 1:
            advice = "Give it exactly one ??? right and at least one ??? wrong."
            yield problem(options[0], "this question has no single right option", advice)


def _exercises(page: Page) -> Iterator[Problem]:
    problem = page.source.problem
    for each in page.exercises:
        if not re.fullmatch(r"EX\d{3,}", each.id) or not words(each.title):
            yield problem(each, "an exercise needs an id and a title", 'Write !!! exercise "EX160 Title".')
        missing = [f"??? {kind}" for kind in ("hint", "answer") if not boxes(each.children, kind)]
        if each.kind == "Written" and not boxes(each.children, "rubric") and page.body.runnable:
            missing.append(f"??? rubric (or options, or the file {each.file.name})")
        if missing:
            yield problem(each, f"{each.id} lacks {', '.join(missing)}", "See the contributor manual.")
    if page.label or any("cell" in cell.options for cell in page.cells):
        for file in set(page.lab.parent.glob("ex[0-9]*.py")) - {each.file for each in page.exercises}:
            advice = f'Add !!! exercise "{file.stem.upper()} Its title" to the lesson, or delete the file.'
            yield Problem(file, 1, "no exercise uses this file", advice)


def _diagrams(page: Page) -> Iterator[Problem]:
    problem, fences = page.source.problem, [each for each in page.every(Fence) if each.language == "mermaid"]
    if page.label and not fences:
        yield problem(0, "this lesson has no map", "Add a mermaid fence after its opening.")
    sections = [f"#{each.attributes['id']}" for each in find(page.body.tree, Element) if each.tag == "h2"]
    for fence in fences:
        if isinstance(drawn := drawing.diagram(fence.body), ValueError):
            yield problem(fence, "broken diagram", "Mend the Mermaid text.", str(drawn))
            continue
        for name, link in {*CLICK.findall(fence.body), *drawn.links.items()}:
            if name not in drawn.links or not link.startswith("#") or link[1:] not in page.anchors:
                advice = f"Link a node to one of {', '.join(sections)}."
                yield problem(fence, f"the diagram's link from {name!r} to {link!r} is broken", advice)
        for link in sections if fence is fences[0] and page.label else ():
            if not CLOSING.fullmatch(link) and link not in drawn.links.values():
                advice = f'Add a node for it, and the line: click NODE "{link}"'
                yield problem(fence, f"the lesson map omits the section {link}", advice)
