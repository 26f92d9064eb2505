"""What search looks through: each page cut into its sections, definitions, exercises and sources."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import quote

from markdown.extensions.toc import slugify

from coursekit import tree
from coursekit.cells import Code
from coursekit.model import Page, Table
from coursekit.tree import VERDICTS, Box, Element, Nodes, find, words

# Answers are left out, so that a result never gives one away.
UNSEARCHED = {"hint", "rubric", "answer", *VERDICTS}
KINDS = {"h2": "section", "h3": "section", "dt": "term"}


@dataclass
class Entry:
    url: str
    page: str
    title: str
    kind: str
    text: str = ""
    code: str = ""
    marks: list[str] = field(default_factory=list)  # anchors of the glossary terms that it marks


def entries(page: Page) -> list[Entry]:
    """The entries of one page, in its order, with its exercises last."""
    url, title = quote(page.url), f"{page.number}. {page.title}" if page.label else page.title
    _gather(page.body.tree, found := [Entry(url, title, title, "section")])
    for each in page.exercises:
        found.append(Entry(f"{url}#{each.id.lower()}", title, f"{each.id} {words(each.title)}", "exercise"))
        _gather(each.children, found)
    for entry in found:
        entry.text = " ".join(entry.text.split())
        entry.code = " ".join(dict.fromkeys(re.findall(r"[A-Za-z_]\w{2,}", entry.code)))
    return [entry for entry in found if entry.text or entry.code or entry.url == url]


def _gather(nodes: Nodes, found: list[Entry]) -> None:
    page = found[0]
    for node in nodes:
        match node:
            case tree.Cell(Code(text=code)) | tree.Fence(code) | tree.Answer(code=code):
                found[-1].code += "" if getattr(node, "language", "") == "mermaid" else f" {code}"
            case Box(kind=kind) if kind not in UNSEARCHED:
                title = () if kind in {"figure", "plain", "predict", "start"} else node.title
                _gather((*title, " ", *node.children), found)
            case Element("p", {"class": "source", "id": anchor}):
                named = words((next((each for each in find([node], Element) if each.tag == "em"), node),))
                found.append(Entry(f"{page.url}#{anchor}", page.page, named, "source", words((node,))))
            case Box() | tree.Exercise() | Element("h1" | "script" | "style" | "svg"):
                pass
            case Element(attributes={"class": "kicker" | "source"} | {"data-search-exclude": _}):
                pass
            case Element(tag, {"id": anchor}) if tag in KINDS and found[-1].kind != "exercise":
                found.append(Entry(f"{page.url}#{anchor}", page.page, words((node,)).strip(), KINDS[tag]))
            case Element(tag):
                _gather((*node.children, " " if tag == "p" else ""), found)
            case tree.Generated():
                _gather(node.content(), found)
            case _:
                found[-1].text += words((node,))
                found[-1].marks += [node.anchor] if isinstance(node, tree.Term) else []


def index_script(found: Iterable[Entry], glossary: Table) -> str:
    """A script, because a page at a file:// address may fetch nothing else."""
    terms = [
        {"anchor": slugify(term, "-"), "names": [term, *map(str, entry.get("also", []))]}
        | {"lesson": entry.get("lesson"), "section": entry.get("section")}
        for term, entry in glossary.items()
    ]
    index = {"entries": [vars(entry) for entry in found], "terms": terms}
    return f"window.courseIndex = {json.dumps(index, separators=(',', ':'))};"
