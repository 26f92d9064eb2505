"""Code and output in the page. markdown-exec lays out each cell, with its verified output for a result."""

import re
from functools import lru_cache
from html import escape
from typing import Any

from markdown import Markdown
from markdown_exec import base_format, markdown_config
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer
from pymdownx.superfences import SuperFencesCodeExtension

from coursekit.outputs import Table, split_output
from coursekit.tree import Cell, Fence
from coursekit.write.prose import fenced

LEXER, FORMATTER = PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)
LISTINGS = Markdown(extensions=["pymdownx.highlight", SuperFencesCodeExtension(preserve_tabs=True)])
# Names, punctuation and operators keep the colour of the text, so their spans are only weight.
PLAIN_SPAN = re.compile(r'<span class="(?:n|nn|p|o|w)">([^<]*)</span>')


def code_html(text: str) -> str:
    coloured = PLAIN_SPAN.sub(r"\1", highlight(text, LEXER, FORMATTER)).removesuffix("\n")
    return f'<div class="highlight"><pre><code tabindex="0">{coloured}</code></pre></div>'


def listing_html(fence: Fence) -> str:
    return LISTINGS.reset().convert(fenced(fence.body, re.sub(r""" exec=["']off["']""", "", fence.info)))


def cell_html(cell: Cell) -> str:
    title, folded = escape(cell.options.get("title", "")), cell.options.get("source") == "folded"
    laid_out = _lay_out(cell.code.text, cell.expected, title, folded)
    return f'<div class="cell" id="cell-{cell.code.name}" data-cell="{cell.code.name}">{laid_out}</div>'


@lru_cache(maxsize=4096)  # for the preview
def _lay_out(code: str, output: str, title: str, folded: bool) -> str:
    def source(text: str, *_: Any, **__: Any) -> str:
        if folded:
            summary = f"<summary>{title or 'Show the code'}</summary>"
            return f'<details class="folded">{summary}{code_html(text)}</details>'
        return (f'<p class="cell-title">{title}</p>' if title else "") + code_html(text)

    formats = {"python": source, "output": lambda text, *_, **__: _output_html(text)}
    fences = [{"name": name, "class": name, "format": formats[name]} for name in formats]
    markdown_config.save([SuperFencesCodeExtension(preserve_tabs=True, custom_fences=fences)], {})
    options: Any = {"source": "above", "result": "output" if output else "", "update_toc": False}
    return base_format(language="python", code=code, run=lambda *_, **__: output, md=LISTINGS, **options)


def _output_html(output: str) -> str:
    parts, text = split_output(output), '<pre{}><samp tabindex="0">{}</samp></pre>'
    if not any(isinstance(part, Table) for part in parts):
        return text.format(' class="output"', escape(output))
    shown = (table_html(each) if isinstance(each, Table) else text.format("", escape(each)) for each in parts)
    return f'<div class="output" data-text="{escape(output)}">{"".join(shown)}</div>'


def table_html(table: Table) -> str:
    head, openings = "", []
    for heading, right in zip(map(escape, table.header), table.right, strict=True):
        align = ' class="right"' if right else ""
        head += f'<th scope="col"{align}>{heading}</th>' if heading else "<td></td>"
        # Stacked on a phone, each entry shows its own heading.
        openings.append(f'<td{align} data-label="{heading}">' if table.wide else f"<td{align}>")
    html = f"<thead><tr>{head}</tr></thead><tbody>"
    for row in table.rows:
        html += f"<tr>{''.join(f'{openings[at]}{escape(entry)}</td>' for at, entry in enumerate(row))}</tr>"
    style = "printed-table wide" if table.wide else "printed-table"
    return f'<div class="{style}" tabindex="0"><table class="figures">{html}</tbody></table></div>'
