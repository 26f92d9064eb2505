"""Diagrams and figures as SVG, and formulas as MathML. Each says what went wrong instead of raising."""

import json
import re
from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

import mmdr
from math_core import LatexError, LatexToMathML

from coursekit.model import Figure
from coursekit.outputs import fingerprint

LATEX = LatexToMathML(fancy_error=False)
SPACING = {"wrappingWidth": 104, "minNodeWidth": 40, "padding": 7, "nodeSpacing": 14, "rankSpacing": 30}
LOOK = {"htmlLabels": False, "look": "classic", "layout": "dagre", "theme": "base", "fontFamily": "Arial"}
HEADER = re.compile(r"(?m)^([ \t]*(?:flowchart|graph)\b)[ \t]*(LR|RL)?")
MAX_CHARACTERS = 5_000  # layout time grows faster than the diagram
# The site's stylesheet colours the drawings, and their holders name them.
UNNEEDED_IN_DIAGRAM = re.compile(
    r"(?s)<style>.*?</style>|<defs><filter.*?</defs>|<linearGradient.*?</linearGradient>"
    r'| (?:data-[\w-]+|aria-roledescription|role)="[^"]*"| font-(?:style|weight)="normal"'
    r'| class="(?:row )?text-\w+-tspan"|<marker id="([^"]+)"(?!.*#\1\)).*?</marker>'
)
UNNEEDED_IN_FIGURE = re.compile(
    r' (?:class|role|aria-\w+|pointer-events|version)="[^"]*"| opacity="1"'
    r'|<path class="(?:back|fore)ground"[^>]*/>|(?<=\d\.\d\d)\d{3,}(?=[^<>]*>)'
)


class Diagram(NamedTuple):
    svg: str
    width: float
    labels: dict[str, str]
    links: dict[str, str]
    edges: list[tuple[str, str]]


@lru_cache(maxsize=1024)
def diagram(text: str) -> Diagram | ValueError:
    if len(text) > MAX_CHARACTERS:
        return ValueError(f"A diagram may have at most {MAX_CHARACTERS:,} characters.")
    if not HEADER.search(text):
        return ValueError("A diagram must begin with `flowchart TD` or `flowchart LR`.")
    try:
        svg = mmdr.render(f"{text}\n%%{{init: {json.dumps(LOOK | {'flowchart': SPACING})}}}%%").svg()
        tree = ElementTree.fromstring(svg)
    except (ValueError, ElementTree.ParseError) as error:
        return ValueError(error)
    labels, links = {}, {}
    for holder in tree.iterfind(".//*[@class='nodes']/*"):
        for node in holder.iter():
            if named := re.fullmatch(r"merman-flowchart-(.+)-\d+", node.get("id", "")):
                rows = ("".join(row.itertext()) for row in node.iterfind(".//{*}text/{*}tspan"))
                labels[named[1]] = " ".join(" ".join(rows).split())
                if link := holder.get("{http://www.w3.org/1999/xlink}href"):
                    links[named[1]] = link
    joined = set(re.findall(r'data-id="L_([^"]+)_\d+"', svg))
    edges = [(start, end) for start in labels for end in labels if f"{start}_{end}" in joined]
    svg = re.sub(r"(?<=\d\.\d)\d+(?=[^<>]*>)(?![\d.]*em)", "", UNNEEDED_IN_DIAGRAM.sub("", svg))
    width = float(tree.attrib["viewBox"].split()[2])
    drawn = Diagram(svg.replace("xlink:href", "href"), width, labels, links, edges)
    return drawn if labels else ValueError("The diagram has no nodes.")


def figure(spec: str) -> Figure:
    import vl_convert  # large, and many pages have no figure

    try:
        svg = UNNEEDED_IN_FIGURE.sub("", vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]))
    except ValueError as error:
        return Figure(spec, error=str(error).split("\n    at ")[0])
    # Vega numbers clip paths and gradients across all that it has drawn, which varies with the labs' order.
    for index, name in enumerate(re.findall(r' id="([^"]+)"', svg)):
        svg = re.sub(rf'(id="|#){re.escape(name)}(?=[")])', rf"\1f{fingerprint(spec)[:6]}-{index}", svg)
    return Figure(spec, svg)


def formula(latex: str, display: bool) -> str | ValueError:
    try:
        return LATEX.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        return ValueError(error)
