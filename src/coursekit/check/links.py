"""Links, images, citations and glossary terms."""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote, urldefrag

from coursekit.model import Course, Page
from coursekit.problems import Problem, suggestion
from coursekit.read.editions import current_books
from coursekit.read.source import source_files
from coursekit.read.toolkit import WHEEL
from coursekit.tree import Citation, Element, Term

ADDRESSES = ("href", "src", "poster", "data")
ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:|//")


def target(page: Page, address: str) -> tuple[str, str]:
    """The path in the site and the anchor that a relative address names."""
    rest, anchor = urldefrag(address)
    path = re.sub(r"(^|/)(\.\.?)$", r"\1\2/", unquote(rest.partition("?")[0]))
    file = posixpath.join(posixpath.dirname(page.uri), f"{path}index.html" if path.endswith("/") else path)
    return posixpath.normpath(file) if path else page.uri, unquote(anchor)


@lru_cache(maxsize=1)
def published(course: Course) -> set[str]:
    """Every file of the site that a page may link to, apart from other pages."""
    pages = [page for page in course.pages.values() if page.label or page.is_workbook]
    notebooks = (f"notebooks/{page.slug}.ipynb" for page in pages)
    folders = {"assets": course.root / "theme/assets", "assets/vendor": course.root / ".vendor"}
    assets = (f"{place}/{name}" for place, folder in folders.items() for name in source_files(folder))
    return {*course.files, *notebooks, WHEEL, *current_books(course.root), *assets}


def problems(page: Page, course: Course) -> Iterator[Problem]:
    problem = page.source.problem
    for element in page.every(Element):
        addresses = [element.attributes[name] for name in ADDRESSES if name in element.attributes]
        for address in addresses + re.findall(r"(?:^|,)\s*([^\s,]+)", element.attributes.get("srcset", "")):
            yield from (problem(element, *fault) for fault in _faults(page, course, address, element.tag))
    for citation in page.every(Citation):
        for key in set(citation.keys) - course.bibliography.keys():
            advice = suggestion(key, course.bibliography, "Add it to docs/bibliography.yml.")
            yield problem(citation, f"unknown citation key {key!r}", advice)
    for term in page.every(Term):
        if term.name not in course.glossary:
            advice = suggestion(term.name, course.glossary, "Add it to docs/glossary.yml.")
            yield problem(term, f"unknown glossary term {term.name!r}", advice)
        elif any(_faults(page, course, f"{page.to_root}glossary.md#{term.anchor}", "a")):
            yield problem(term, "no page lists the glossary", "Put <!-- list: glossary --> in glossary.md.")


def _faults(page: Page, course: Course, address: str, tag: str) -> Iterator[tuple[str, str]]:
    if ELSEWHERE.match(address):
        if tag != "a" and not address.startswith("data:"):
            yield f"this page would load {address!r} from another origin", "Keep a copy in docs/."
        return
    path, anchor = target(page, address)
    if address.startswith(("/", "\\")):
        yield f"{address!r} is an absolute link", "Mend the link: give the path from this page."
    elif not (linked := course.by_address.get(path)) and path not in published(course):
        yield f"no file is at {address!r}", "Mend the link."
    elif linked and anchor and anchor not in linked.anchors:
        yield f"no anchor is at {address!r}", suggestion(anchor, linked.anchors, "Mend the link.")
