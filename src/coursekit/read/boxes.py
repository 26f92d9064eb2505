"""Marks Markdown's boxes, and gives options the digests under which a reader's choices are stored."""

import hashlib
import re
from xml.etree import ElementTree

from markdown.treeprocessors import Treeprocessor

from coursekit.read.marks import Mark, Marks
from coursekit.tree import VERDICTS, Citation, Element, Number, Term, words


class BoxMarker(Treeprocessor):
    """It runs before inline markup is read, while each text is still as it was typed."""

    def __init__(self, marks: Marks) -> None:
        self.marks = marks

    def run(self, root: ElementTree.Element) -> None:
        for parent in root.iter():
            question = ElementTree.Element("p")
            for child in parent:
                classes = child.get("class", "")
                if classes.startswith("admonition ") or (child.tag == "details" and classes):
                    child.set("data-box", kind := classes.removeprefix("admonition ").split()[0])
                    if kind in VERDICTS:
                        child.set("data-option", self._digest(child.findtext("*", "")))
                        child.set("data-question", self._digest("".join(question.itertext())))
                if classes not in VERDICTS:
                    question = child

    def _digest(self, text: str) -> str:
        """Of the Markdown with the course's syntax written out. This is a part of the stored format."""
        parts = self.marks.split(text)
        text = "".join(part if isinstance(part, str) else self._written_out(part) for part in parts)
        return hashlib.sha256(" ".join(text.replace("\0.", "&#46;").split()).encode()).hexdigest()[:8]

    def _written_out(self, mark: Mark) -> str:
        page = self.marks.page
        match mark.node:
            case str(escaped):
                return f"&#{ord(escaped)};"
            case Number(typed, start=start, after=after):
                # Markdown would escape the full stop of "12. " at the start of a line.
                line = page.source.text[max(start - 40, 0) : start].rpartition("\n")[2]
                return f"{typed}\0" if after.startswith(". ") and not re.search(r"[^\W\d_]", line) else typed
            case Citation(children=parts):
                links = (each for each in parts if isinstance(each, Element))
                written = (f"[{words((link,))}]({link.attributes['href']}){{.citation}}" for link in links)
                return f"({'; '.join(written)})"
            case Term(anchor=anchor, children=shown):
                return f"[{words(shown)}]({page.to_root}glossary.md#{anchor}){{.term}}"
        return mark.raw
