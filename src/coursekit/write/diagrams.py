"""A diagram in the page: drawn for wide and narrow screens, and told in words."""

import re
from html import escape

from coursekit.run.drawing import HEADER, diagram

PHONE_WIDTH = 440


def diagram_html(text: str, identifier: str, label: str) -> str:
    if isinstance(drawn := diagram(text), ValueError):
        return f"<pre>{escape(text)}</pre>"
    versions, pictures, items = {"any": drawn}, "", ""
    if drawn.width > PHONE_WIDTH and HEADER.findall(text)[0][1]:
        upright = diagram(HEADER.sub(r"\1 TD", text, count=1))
        versions = versions if isinstance(upright, ValueError) else {"wide": drawn, "narrow": upright}
    for screens, each in versions.items():
        svg = re.sub(r'(id="|url\(#)merman', rf"\g<1>{identifier}-{screens}", each.svg)
        attributes = f'data-screens="{screens}" style="--width:{each.width:.0f}px"'
        pictures += f'<div {attributes} role="group" aria-label="{label}" tabindex="0">{svg}</div>'
    for name, words in drawn.labels.items():
        link = escape(drawn.links.get(name, ""))
        item = f'<a href="{link}">{escape(words)}</a>' if link else escape(words)
        following = escape("; ".join(drawn.labels[end] for start, end in drawn.edges if start == name))
        items += f"<li>{item} leads to: {following}</li>" if following else f"<li>{item}</li>"
    in_words = f'<details class="in-words"><summary>{label} in words</summary><ul>{items}</ul></details>'
    return f'<div class="diagram">{pictures}{in_words}</div>'
