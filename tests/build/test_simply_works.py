"""Awkward but sound pages, built together in a folder with spaces and under a locale that is not UTF-8."""

import pytest
from bs4 import BeautifulSoup
from courses import cell, indented, make_course

MARKUP = (
    '# No heading\n<script>alert(1)</script> &amp; *a* `b` $c$\n```\n{{ 1 = 2 }} [@no]\n--8<-- "no"\n!!! no'
)
NAMED = '```python exec="on" cell="one"\n```\n\n```output\n{}\n```\n'
SHOWN = cell("print(6 * 7)", "42")
MEDDLE = """import math, os, random, numpy as np
math.pi = 3; random.seed(1); np.random.seed(1); np.set_printoptions(precision=1)
os.environ["MEDDLED"] = "1"; os.chdir(".."); leaked = 1"""
INSPECT = """import math, os, random, numpy as np
print(np.array([math.pi]), "MEDDLED" in os.environ, os.path.basename(os.getcwd()), "leaked" in dir())
print(random.random() == random.Random(1).random(), np.random.rand() == np.random.RandomState(1).rand())"""
FIGURE = "from evidence import charts\ncharts.show(charts.bars({'a': 1}, x_title='Share <b>'))"
CAPTION = '\n!!! figure "Of {{ 1 = 1 }}"\n\n    Always.\n\n    !!! start\n\n        At first.'
TABLE = "Before\n| Name   |   Rate |\n| :----- | -----: |\n| a \\| b | <b>1 % |\n\n| not | a table |"

# Each page, with the output that it must show.
OUTPUTS = {
    "imported": (NAMED.format("from helper\n5"), "from helper\n5"),
    "write": (cell("import sys; sys.stdout.write('a'); print(1, 2, sep='-', end='!')", "a1-2!"), "a1-2!"),
    "descriptor": (cell("import os; print(1); os.write(1, b'2\\n'); print(3)", "1\n2\n3"), "1\n2\n3"),
    "main": (cell("if __name__ == '__main__': print('run')", "run"), "run"),
    "namespace": (cell("x = 2") + "\n" + cell("print(x)", "2"), "2"),
    "pickle": (cell("import pickle\nclass A: pass\nprint(len(pickle.dumps(A())) > 0)", "True"), "True"),
    "markup": (cell(f"print({MARKUP!r})") + f"\n````output\n{MARKUP}\n````\n", MARKUP),
    "admonition": ("!!! note\n\n" + indented(SHOWN), "42"),
    "tab": ('=== "One"\n\n' + indented(SHOWN), "42"),
    "list": ("1. Item\n\n" + indented(SHOWN) + "\n2. Next", "42"),
    "deep": ("??? note\n\n" + indented("- Item\n\n" + indented(SHOWN)), "42"),
    "quotation": ("".join(f"> {line}\n" for line in SHOWN.splitlines()), "42"),
    "tab-indented": ("!!! note\n\n" + indented(SHOWN, "\t"), "42"),
    "tildes": (SHOWN.replace("```", "~~~"), "42"),
    "crlf": (("---\ntitle: T\n---\n" + NAMED.format("a\nb")).replace("\n", "\r\n"), "a\nb"),
    "bom": ("\ufeff" + SHOWN, "42"),
    "tabs": (cell("if True:\n\tprint('a\tb')", "a\tb"), "a\tb"),
    "non ascii": (cell("print('é ≤ 日本 🙂')", "é ≤ 日本 🙂"), "é ≤ 日本 🙂"),
    "trailing-space": (cell("print('a  \\n')", "a"), "a"),
    **{
        f"isolated-{n}": (NAMED.format(text), text)
        for n in "12"
        for text in [f"[3.14159265] False isolated-{n} False\nFalse False"]
    },
}
# Each page, with text that it must show.
TEXTS = {
    "numbers": (
        "{{ 0.2400 = .24 }} {{ 24% = .24 }} {{ 1,234 = 1234 }} {{ +5 = 5 }} {{ −0.5 = -.5 }} {{0.0=-.01}}",
        "0.2400 24% 1,234 +5 −0.5 0.0",
    ),
    "number-wrapped": ("> A {{ 3 = 1 +\n> 2 }} b {{ 1 = len({'a': 1}) }}", "A 3 b 1"),
    "number-before-its-cell": ("Soon {{ 2 = x }}.\n\n" + cell("x = 2"), "Soon 2."),
    "number-opens-a-line": ("- There were\n  {{ 12 = 12 }}. Then more.", "12. Then more."),
    "number-in-table": ("| a |\n| - |\n| {{ 3 = 1 | 2 }} x |", "3 x"),
    "option": ("`run --by <b> a--b`", "run --by <b> a--b"),
    "code-span": ("`{{ 1 = 2 }}` and ``a ` {{ b``", "{{ 1 = 2 }} and a ` {{ b"),
    "longer-fence": (
        f"````markdown\n{cell('1 / 0', '7')}{{{{ 1 = 2 }}}}\n````",
        '```python exec="on"\n1 / 0',
    ),
    "indented-code": ("Text.\n\n    {{ 1 = 2 }}", "{{ 1 = 2 }}"),
    "listing": ('```python exec="off" title="a.py"\nprint(f"{{1 / 0}}")\n```', 'print(f"{{1 / 0}}")'),
    "maths": ("Half is $\\frac{{1}}{{2}}$.\n\n$$\nx^{{2}}\n$$", "Half is 12."),
    "escapes": (r"\{\{ a \}\} \[b\]\[c\] \$5 and \$6", "{{ a }} [b][c] $5 and $6"),
    "money": ("From $5 to $6.", "From $5 to $6."),
    "comment": ("Text <!-- {{ 1 = 2 }} --> more.", "Text  more."),
    "snippet": ('```python exec="off"\n--8<-- "shown.py" \n```', 'f"{{ 1 = 2 }}"'),
    "links": (
        '[a][b] <a href="../index.html#home">c</a> <img src="a b.svg" alt="">\n\n[b]: ../index.md',
        "a c",
    ),
    "quotes": (
        """He said, "'Hello' was Jo's word." It's "{{ 5 = 5 }}".""",
        "“‘Hello’ was Jo’s word.” It’s “5”.",
    ),
    "percent-scaled": (
        "{{ 0.5 = 100 * 0.005 }}%, top-{{ 5 = 5 }}, {{ 1 = 1 }}–{{ 2 = 2 }}",
        "0.5%, top-5, 1–2",
    ),
    "number-in-formula": ("So $p = {{ 24% = 0.24 }}$.", "So p=24%."),
    "claims-add": (NAMED.format("") + "{{ 3 = rates['a'] + rates['b'] }} and {{ 4 = hidden }}", "3 and 4"),
    "conflict-shown": ("```text\n<<<<<<< HEAD\n```", "<<<<<<< HEAD"),
    "citation": ("As shown [@doe2000], a [[rate]].", "As shown (Doe 2000), a rate."),
    "terms": (
        "[[95% shares|rate]], [[*odd* ones|rate]] and [[`k`|rate]]. Not [[1|2]] or `[[2 x|rate]]`.",
        "95% shares, odd ones and k. Not [[1|2]] or [[2 x|rate]].",
    ),
    "table": (cell(f"print({TABLE!r})", TABLE), "Before"),
    "figure": (cell(FIGURE) + CAPTION, "Share <b>"),
}
FILES = {
    "labs/imported/lab.py": "# %% one\nimport helper\nprint(open('data.txt').read())",
    "labs/imported/helper.py": "print('from helper')",
    "labs/imported/data.txt": "5",
    "labs/crlf/lab.py": "\ufeff# %% one\r\nprint('''a\r\nb''')\r\n",
    # Whichever of the two runs later would see the other's meddling.
    **{f"labs/isolated-{n}/lab.py": f"# %% one\n{INSPECT}\n{MEDDLE}" for n in "12"},
    **{f"docs/study/a-meddler-{n}.md": cell(MEDDLE) for n in range(8)},
    "labs/claims-add/lab.py": "# %% one\nrates = {'a': 1}\n# %% claims\nrates['b'], hidden = 2, 4",
    "shown.py": 'f"{{ 1 = 2 }}"',
    "docs/study/a b.svg": "<svg/>",
    "docs/glossary.yml": "rate:\n  definition: A share.",
    "docs/bibliography.yml": "doe2000: {cite: Doe, authors: Doe, year: 2000, title: T, venue: V}",
    **{f"docs/{name}.md": f"<!-- list: {name} -->" for name in ("glossary", "bibliography")},
    **{f"docs/study/{name}.md": page for name, (page, _) in (OUTPUTS | TEXTS).items()},
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("sound") / "my course").write_all(FILES)
    result = course.run("mkdocs", "build", "--strict", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert result.returncode == 0, result.stdout
    return course, result.stdout


def article(built, name):
    return BeautifulSoup(built[0].read(f"site/study/{name}.html"), "html.parser").article


@pytest.mark.parametrize("name", OUTPUTS)
def test_the_output_is_shown_as_text(built, name):
    (shown,) = article(built, name).select("pre.output samp")
    assert (shown.get_text(), shown.find(True)) == (OUTPUTS[name][1], None)


@pytest.mark.parametrize("name", TEXTS)
def test_the_page_reads_as_typed(built, name):
    assert TEXTS[name][1] in article(built, name).get_text()


@pytest.mark.parametrize(
    ("name", "holder"),
    [("admonition", ".note"), ("tab", ".tabbed-block"), ("list", "li"), ("deep", "details li")],
)
def test_a_nested_cell_stays_in_its_place(built, name, holder):
    assert article(built, name).select(f"{holder} .cell .output")


def test_formulas_and_figures_need_no_script(built):
    assert len(article(built, "maths").select("math")) == 2
    assert article(built, "figure").select("figure [aria-label='Of 1'] svg")


def test_a_term_may_show_any_words(built):
    shown = [term.decode_contents() for term in article(built, "terms").select("button.term")]
    assert shown == ["95% shares", "<em>odd</em> ones", "<code>k</code>"]


@pytest.mark.parametrize(("name", "together"), [("citation", "rate."), ("number-in-formula", "p=24%.")])
def test_a_full_stop_stays_on_the_line_of_its_term_or_formula(built, name, together):
    assert [span.get_text() for span in article(built, name).select(".unbroken")] == [together]


def test_an_option_stays_on_the_line_of_its_dashes(built):
    assert [span.get_text() for span in article(built, "option").select("code .unbroken")] == ["--by"]


def test_a_caption_sets_apart_what_holds_only_at_the_start(built):
    assert article(built, "figure").select_one("figcaption .at-start").get_text() == "At first."


def test_a_printed_table_is_a_real_one_and_keeps_its_text(built):
    output = article(built, "table").select_one(".output")
    assert [entry.get_text() for entry in output.select("th, td")] == ["Name", "Rate", "a | b", "<b>1\xa0%"]
    assert [entry.get_text() for entry in output.select(".right, samp")][::3] == [
        "Before",
        "| not | a table |",
    ]
    assert output["data-text"] == TABLE


def test_the_closing_line_counts_what_was_verified(built):
    assert f"{len(OUTPUTS) + 1} outputs, 20 checked numbers and 1 figure on" in built[1]


def test_without_the_browsers_packages_the_site_says_so_and_calls_no_other_origin(built):
    assert built[1].count("course setup") == 1
    page = BeautifulSoup(built[0].read("site/study/figure.html"), "html.parser")
    for tag in page.select("script[src], link[rel=stylesheet]"):
        assert (built[0].root / "site/study" / (tag.get("src") or tag["href"])).is_file()
