"""A page's tree as HTML. Every block works without a script."""

import json
import platform
import posixpath
import re
from html import escape
from importlib.metadata import version
from urllib.parse import quote, urlsplit

from coursekit import tree
from coursekit.check.links import ADDRESSES, ELSEWHERE, target
from coursekit.check.verifying import tally
from coursekit.model import Course, Page, Run
from coursekit.outputs import fingerprint
from coursekit.run import drawing
from coursekit.tree import Box, Element, Node, Nodes, words
from coursekit.write.cells import cell_html, code_html, listing_html
from coursekit.write.diagrams import diagram_html

VOID = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
PERMALINK = '<a class="headerlink" href="#{}" title="Link to this section">#</a>'
PUNCTUATION = re.compile(r"(?s)([.,;:?!)’”]+)(.*)")
OPTION, UNBROKEN = re.compile(r"(?<!\S)--\w+"), '<span class="unbroken">{}</span>'
VERSIONS = f"Python {platform.python_version()} and NumPy {version('numpy')}"
# The stylesheet hides this wherever code does run.
TO_RUN = (
    '<p class="to-run">To edit and run the code in this page, turn JavaScript on and open the site from a '
    "server: <code>course host</code> will do. A site that was built without npm "
    "must first be rebuilt, after <code>course setup</code>.</p>"
)


class Article:
    """A preview shows a page with problems too, so what could not be drawn is left out."""

    def __init__(self, page: Page, course: Course, run: Run) -> None:
        self.page, self.course, self.figures = page, course, run.figures(page)
        self.diagrams = [fence for fence in page.every(tree.Fence) if fence.language == "mermaid"]
        self.to_run = iter([TO_RUN])  # said once, below the first code that a reader can run

    def whole(self) -> str:
        page, glossary, html = self.page, self.course.glossary, self.html(self.page.body.tree)
        download = f'href="{page.to_root}notebooks/{quote(page.slug)}.ipynb" download'
        button = f'<p><a class="md-button" {download}>Download the workbook</a></p>'
        html = html.replace("</h1>", f"</h1>{button}", 1) if page.is_workbook else html
        for term in {each.name: each for each in page.every(tree.Term) if each.name in glossary}.values():
            link = f'<a href="{page.to_root}glossary.html#{term.anchor}">Glossary</a>'
            text = f"<strong>{escape(term.name)}</strong> {escape(glossary[term.name]['definition'])} {link}"
            html += f'<p popover id="term-{term.anchor}" class="definition">{text}</p>'
        if page.cells:
            checked = f"its {tally([page])} had been run afresh and checked, with {VERSIONS}"
            html += f'<p class="verified">This page was published only after {checked}.</p>'
        if page.label:
            html += f'<p class="minutes"><a {download}>Download this lesson as a notebook</a></p>'
        return html

    def html(self, nodes: Nodes) -> str:
        parts = [escape(each, False) if isinstance(each, str) else self._node(each) for each in nodes]
        # A browser may break the line after a button or a formula, even before a full stop.
        for at, node in enumerate(nodes[:-1]):
            if isinstance(node, tree.Term | tree.Formula) and (stop := PUNCTUATION.match(parts[at + 1])):
                parts[at : at + 2] = UNBROKEN.format(parts[at] + stop[1]), stop[2]
        return "".join(parts)

    def _node(self, node: Node) -> str:
        match node:
            case Box():
                return self._box(node)
            case Element("script" | "style"):
                return self._element(node, words(node.children))
            case Element("code", children=[str(text)]):  # or a line may end at an option's dashes
                return self._element(node, OPTION.sub(UNBROKEN.format(r"\g<0>"), escape(text, False)))
            case Element():
                return self._element(node, self.html(node.children))
            case tree.Term(anchor=anchor):
                attributes = {"type": "button", "class": "term", "popovertarget": f"term-{anchor}"}
                return self._element(Element("button", attributes), self.html(node.children))
            case tree.Formula(latex, display) if isinstance(mathml := drawing.formula(latex, display), str):
                return f'<div class="formula" tabindex="0">{mathml}</div>' if display else mathml
            case tree.Fence(text, "mermaid"):
                label = "Lesson map" if self.page.label and node is self.diagrams[0] else "Diagram"
                return diagram_html(text, f"diagram-{self.diagrams.index(node)}", label)
            case tree.Fence():
                return listing_html(node)
            case tree.Cell():
                return cell_html(node) + next(self.to_run, "")
            case tree.Answer(role, code):
                return f'<div class="{role}">{code_html(code)}</div>{next(self.to_run, "")}'
            case tree.Exercise(name, title, kind):
                heading = Element("h3", {"id": name.lower()}, children=(f"{name} ", *title))
                data = f'data-exercise="{escape(name)}" data-kind="{kind.split()[-1].lower()}"'
                body = f'<p class="kicker">{kind} exercise</p>{self.html((heading, *node.children))}'
                return f'<section class="exercise" {data}>{body}</section>'
        return self.html(node.content() if isinstance(node, tree.Generated) else node.children)

    def _element(self, element: Element, inner: str) -> str:
        # To a screen reader, a blank corner is no heading.
        tag = opening = "td" if element.tag == "th" and not inner else element.tag
        for name, value in element.attributes.items():
            opening += f' {name}="{escape(self._address(value) if name in ADDRESSES else value)}"'
        # The list of lessons leaves this until now, so that checking a link to it need not read them all.
        if lesson := self.course.by_slug.get(element.attributes.get("data-lesson", "")):
            opening += f' data-exercises="{escape(" ".join(each.id for each in lesson.exercises))}"'
        if tag in tree.HEADINGS:
            inner += PERMALINK.format(escape(element.attributes["id"]))
        return f"<{opening}>{inner}" if tag in VOID else f"<{opening}>{inner}</{tag}>"

    def _address(self, address: str) -> str:
        """A link to a page's source leads to its built file."""
        linked = not ELSEWHERE.match(address) and self.course.by_address.get(target(self.page, address)[0])
        if not linked or not urlsplit(address).path:
            return address
        path = posixpath.relpath(f"/{linked.url}", f"/{posixpath.dirname(self.page.url)}")
        return urlsplit(address)._replace(path=quote(path)).geturl()

    def _box(self, box: Box) -> str:
        title, body, name = self.html(box.title), self.html(box.children), escape(words(box.title))
        match box.kind:
            case "figure" if box.start in self.figures:
                cell, figure = self.figures[box.start]
                data = f'data-drawn-by="{cell.code.name}" data-figure="{fingerprint(figure.spec)}"'
                if params := json.loads(figure.spec).get("params"):
                    data += f' data-params="{escape(json.dumps(params))}"'
                picture = f'<div class="drawing" role="img" aria-label="{name}" {data}>{figure.svg}</div>'
                return f'<figure class="figure">{picture}<figcaption>{body}</figcaption></figure>'
            case "start":
                return f'<div class="at-start">{body}</div>'
            case "predict":
                return f'<div class="predict" data-predict="{name}"><p class="kicker">Predict</p>{body}</div>'
            case "right" | "wrong":
                body = f'<p class="verdict"><strong>{tree.VERDICTS[box.kind]}</strong></p>{body}'
        if box.tag == "details":
            return self._element(box, f"<summary>{title}</summary>{body}")
        return self._element(box, f'<p class="admonition-title">{title}</p>{body}' if title else body)
