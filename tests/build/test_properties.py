"""Seeded properties of reading a page, and of `course update`."""

import re

import pytest
from bs4 import BeautifulSoup
from courses import make_course
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown import markdown

from coursekit.check.updating import mend
from coursekit.check.verifying import Verification
from coursekit.model import Run
from coursekit.outputs import tidy
from coursekit.read.course import read_course, reread
from coursekit.run.runner import Runner
from coursekit.write.page import Article

MARKS = [
    *"``` ```` ~~~ ` {{ }} $ $$ \\ <!-- --> <code> <div> output --- [@a] [[a]] # a é".split(),  # noqa: SIM905
    *("{{ 1 = x }}", "!!! note", "- ", "> ", " ", "    ", "\t", "\n", "\n\n", "\r\n", "\r", "\u2028"),
]
soup = st.lists(st.sampled_from(MARKS), max_size=30).map("".join)
# What opens a container, and what stands before each line inside it.
containers = st.sampled_from(
    [
        ("", ""),
        ("!!! note\n\n", "    "),
        ("??? note\n\n", "\t"),
        ("1. Item\n\n", "    "),
        ('=== "Tab"\n\n', "    "),
        ("!!! note\n\n    - Item\n\n", "        "),
        ("", "> "),
    ]
)
savings = st.tuples(
    st.sampled_from(["", "\ufeff"]), st.sampled_from(["\n", "\r\n"]), st.sampled_from(["", "\n"])
)


def within(container, text):
    opening, prefix = container
    return "Text.  \n\n" + opening + "\n".join((prefix + line).rstrip(" \t") for line in text.split("\n"))


def saved(parts, saving):
    mark, newline, ending = saving
    return mark + ("\n\n".join(parts) + ending).replace("\n", newline)


class Bench:
    """A course of one page, which each example writes afresh."""

    def __init__(self, root, runner):
        self.path = make_course(root).write("docs/page.md", "").resolve()
        self.course, self.runner = read_course(root.resolve()), runner

    def read(self, text=None):
        if text is not None:
            self.path.write_bytes(text.encode())
        self.course = reread(self.course, {self.path})
        return self.course.pages[self.path]

    def update(self, text=None):
        """What was mended, and the problems that remain."""
        page = self.read(text)
        return mend(page, Verification(self.course, self.runner, [page]).problems())

    @property
    def text(self):
        return self.path.read_bytes().decode()


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    with Runner() as runner:
        yield Bench(tmp_path_factory.mktemp("properties"), runner)


@settings(max_examples=400)
@given(soup)
def test_any_text_is_read_with_true_offsets_and_shown_without_a_token(bench, text):
    page = bench.read(text)
    for number in page.body.numbers:
        assert text[number.start : number.end] == "{{ 1 = x }}"
        assert text[slice(*number.typed_span)] == "1"
    assert "\ufdd0" not in Article(page, bench.course, Run()).whole()


HOLDERS = [
    *("A N.", "*N*", "`N`", "``a ` N``", "\\` N \\`", "`a` N `b`", "$x N$", "$5 and N or $6", "$$\nx N\n$$"),
    *(
        "```text\nN\n```",
        "````text\n```\nN\n```\n````",
        "~~~\n```\nN\n~~~",
        "A.\n\n    N",
        "A\n    N",
        "<code>N</code>",
    ),
]
EXTENSIONS = [
    "admonition",
    *(f"pymdownx.{name}" for name in ("details", "tabbed", "superfences", "arithmatex")),
]


@settings(max_examples=150)
@given(st.lists(st.tuples(containers, st.sampled_from(HOLDERS)), min_size=1, max_size=5), savings)
def test_a_number_is_checked_unless_markdown_shows_it_as_code(bench, pieces, saving):
    parts = [within(at, holder.replace("N", f"{{{{ {n} = x }}}}")) for n, (at, holder) in enumerate(pieces)]
    page = bench.read(saved(parts, saving))
    rendered = BeautifulSoup(markdown(page.source.plain, extensions=EXTENSIONS), "html.parser")
    for code in rendered.select("code"):
        code.extract()
    shown = re.findall(r"\{\{ (\d+)", rendered.get_text())
    assert [number.typed for number in page.body.numbers] == shown


def printing(index, output):
    return f'```python exec="on" id="c{index}"\nprint({output!a})\n```'


typed_numbers = st.sampled_from(["7", "0.50", "24%", "1.5%", "1,000", "+3", "-2.0", "−2"])
values = st.integers(-(10**20), 10**20) | st.floats(-1e9, -1) | st.floats(1.1, 1e9)
fences = st.sampled_from(
    ["", "\n\n```output\n```", "\n\n```output\nold\n\n old \n```", "\n~~~output\nold\n~~~"]
)


@settings(max_examples=50)
@given(st.lists(st.tuples(containers, soup, fences, typed_numbers, values), min_size=1, max_size=3), savings)
def test_after_an_update_the_check_passes(bench, pieces, saving):
    parts = [
        within(at, f"{printing(index, output)}{fence}\n\nSo {{{{ {typed} = {value} }}}}.")
        for index, (at, output, fence, typed, value) in enumerate(pieces)
    ]
    assert bench.update(saved(parts, saving))[1] == []
    once = bench.text
    assert [cell.expected for cell in bench.read().cells] == [tidy(piece[1] + "\n") for piece in pieces]
    assert bench.update() == ([], [])
    assert bench.text == once


@settings(max_examples=50)
@given(
    st.lists(st.tuples(containers, st.integers(0, 99), st.integers(0, 99)), min_size=1, max_size=3), savings
)
def test_an_update_moves_no_other_byte(bench, pieces, saving):
    def page(is_stale):
        parts = []
        for index, (at, old, new) in enumerate(pieces):
            shown = old if is_stale else new
            cell = printing(index, f"é\n{new}\n\nend")
            text = f"{cell}\n\n````output\né\u00a0\n{shown}\n\nend\n````\n\n"
            text += f"`{{{{ {old} = 1 }}}}` {{{{{shown}  ={new}}}}}"
            parts.append(within(at, text))
        return saved(parts, saving)

    bench.update(page(is_stale=True))
    assert bench.text == page(is_stale=False)


LISTINGS = ["```sh\nkept\n```", "```\nkept\n```", "~~~\nkept\n~~~", "````text\n```\nkept\n```\n````", "Kept."]
DAMAGE = [
    lambda line: [],
    lambda line: [line, line],
    lambda line: [line[:-1]],
    lambda line: [line + "`"],
    lambda line: [line + " x"],
    lambda line: [" " + line],
    lambda line: ["    " + line],
    lambda line: [line.lstrip()],
    lambda line: ["<!--", line],
    lambda line: ["<<<<<<< HEAD", line],
]


def without_results(text):
    """All of a page but its typed results. Here every output line holds OLD or NEW, and nothing else does."""
    lines = (line for line in text.splitlines() if not re.search(r"OLD|NEW|^[\s>]*(```(output)?)?\s*$", line))
    return [re.sub(r"\{\{ \d+", "{{", line) for line in lines]


@settings(max_examples=250)
@given(st.lists(st.tuples(containers, st.sampled_from(LISTINGS)), min_size=1, max_size=3), savings, st.data())
def test_on_a_damaged_page_an_update_changes_only_outputs_and_checked_numbers(bench, pieces, saving, data):
    section = "{}\n\n```output\nOLD OLD\n```\n\nProse, with {{{{ 1 = 2 }}}}.\n\n{}\n\nMore prose."
    parts = [within(at, section.format(printing(n, "NEW"), after)) for n, (at, after) in enumerate(pieces)]
    lines = "\n\n".join(parts).split("\n")
    at = data.draw(st.sampled_from([at for at, line in enumerate(lines) if re.search("[`~{!=]", line)]))
    lines[at : at + 1] = data.draw(st.sampled_from(DAMAGE))(lines[at])
    damaged = saved(["\n".join(lines)], saving)
    bench.update(damaged)
    assert without_results(bench.text) == without_results(damaged)
    assert bench.text.count("print(") == damaged.count("print(")
