"""Every fault has a page of its own, and one `mkdocs build --quiet` must report them all."""

import socket
import sys
from dataclasses import dataclass, field

import psutil
import pytest
from courses import cell, indented, make_course, problems_in, snapshot

FIELDS = "".join(
    f"{name}\n:   Some.\n\n" for name in ("Objective", "Inputs", "Constraints", "Steps", "Evidence")
)
HINT_AND_ANSWER = "??? hint\n    Add.\n\n??? answer\n    Two.\n"
FIGURE = '!!! figure "Alt text"\n\n    A caption.\n'
SHOW = "from evidence import charts\ncharts.show(charts.bars({'a': 1}, x_title='x'))"
NAMED = '```python exec="on" cell="one"\n```\n'
# The child leaves the lab's session, as a daemon would.
SPAWN = """import pathlib, subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"], start_new_session=True)
pathlib.Path("child.pid").write_text(str(child.pid))
"""
CONNECT = "socket.create_connection(('127.0.0.1', int(os.environ['LISTENER'])))"
FETCHING = """import os
data = {"url": f"http://127.0.0.1:{os.environ['LISTENER']}/data.json"}
display({"application/vnd.vegalite.v5+json": {"data": data, "mark": "point"}})"""
UPDATE = "run `course update`"


def exercise(number, body=FIELDS + HINT_AND_ANSWER):
    return f'!!! exercise "EX{number} Double"\n\n{indented(body)}'


def key(starter="0", solution="2 * x", wrong="x"):
    answers = {"starter": starter, "solution": solution, "wrong\n# Double it.": wrong}
    cells = [f"# %% {name}\ndef f(x): return {answer}\n" for name, answer in answers.items()]
    return "".join(cells) + "# %% checks\nassert f(3) == 6\n"


def lesson(number, body):
    return (
        f"---\ntitle: T\ndescription: D\nnumber: {number}\nminutes: 5\nobjectives: [a, b, c]\n"
        f"prerequisites: []\n---\n{body}"
    )


@dataclass
class Case:
    """A page, and what must be said of that line of it, or of the file `at` in its lab."""

    page: str | bytes
    line: int
    says: tuple[str, ...]
    lab: dict[str, str] = field(default_factory=dict)
    at: str = ""


def case(page, line, *says, at="", **lab):
    return Case(page, line, says, {f"{name}.py": text for name, text in lab.items()}, at)


RESULTS = {
    "output": case(cell("print('a\\n0.24')", "a\n0.25"), 7, "differs", "-0.25\n    +0.24", UPDATE),
    "output-spacing": case(cell("print('a  b')", "a b"), 6, "-a b\n    +a  b"),
    "output-missing": case(cell("print(7)"), 1, "+7", UPDATE),
    "output-never-printed": case(cell("pass", "7"), 6, "-7"),
    "output-long": case(
        cell("for n in range(9000): print(n)", "\n".join(map(str, range(8999)))), 9005, "+8999"
    ),
    "output-nested": case("- item\n\n" + indented(cell("print(1)", "2")), 8, "-2\n    +1"),
    "number": case(cell("x = 0.24") + "\nIt is\n{{ 0.25 = x }}.", 6, "- 0.25\n    + 0.24", UPDATE),
    "number-percent": case("{{ 25% = 0.24 }}", 1, "+ 24%"),
    "number-sign": case("{{ 5 = -5 }}", 1, "+ −5"),
    "number-in-heading": case("# Page\n\n## All {{ 3 = 4 }}", 3, "+ 4"),
    "number-in-html": case("<div>\n{{ 3 = 4 }}\n</div>", 2, "+ 4"),
    "number-unknown-name": case("{{ 1 = nowhere }}", 1, "NameError"),
    "number-nan": case("{{ 1 = float('nan') }}", 1, "not a finite number"),
    "number-truth": case("{{ 1 = 2 > 1 }}", 1, "not a finite number"),
    "figure-not-drawn": case(cell("pass") + "\n" + FIGURE, 5, "not drawn", "charts.show"),
    "figure-not-shown": case(cell(SHOW), 1, "draws 1 figure but the page shows 0", "!!! figure"),
    "figure-undrawable": case(
        cell("display({'application/vnd.vegalite.v5+json': {'layer': 3}})") + "\n" + FIGURE,
        1,
        "cannot be drawn",
    ),
    "claim": case(
        NAMED,
        4,
        "AssertionError: it falls",
        at="lab.py",
        lab="# %% one\nx = 1\n# %% claims\nassert x < 0, 'it falls'",
    ),
}
CONDUCT = {
    "raises": case(
        NAMED, 1, 'lab.py", line 3', "ZeroDivisionError", "Mend the code", lab="# %% one\n\n1 / 0"
    ),
    "raises-inline": case(
        "Text.\n\n" + cell("x = 1\nx.no"), 3, 'raises-inline.md", line 5', "AttributeError"
    ),
    "syntax": case(cell("x = = 1"), 1, "SyntaxError"),
    "exits": case(cell("import sys; sys.exit(0)"), 1, "exited", "finish normally"),
    "exits-hard": case(cell("import os; os._exit(0)"), 1, "ended its interpreter (exit status 0)"),
    "killed": case(cell("import os; os.kill(os.getpid(), 9)"), 1, "ended its interpreter"),
    "reads-input": case(cell("input()"), 1, "EOFError"),
    "warns": case(cell("import warnings; warnings.warn('old', DeprecationWarning)"), 1, "warned", "old"),
    "warns-numpy": case(cell("import numpy; numpy.log(0)"), 1, "warned", "divide by zero"),
    "thread-raises": case(
        cell("from threading import Thread\nt = Thread(target=lambda: 1 / 0); t.start(); t.join()"),
        1,
        "ZeroDivisionError",
    ),
    "network": case(cell(f"import os, socket\n{CONNECT}"), 1, "reached for the network", "lab's folder"),
    "network-hushed": case(
        cell(f"import os, socket\ntry: {CONNECT}\nexcept OSError: pass"), 1, "reached for the network"
    ),
    "figure-fetches": case(cell(FETCHING) + "\n" + FIGURE, 1, "cannot be drawn"),
    "time": case(NAMED, 1, "time limit of 4 seconds", lab=f"# %% one\n{SPAWN}import time; time.sleep(60)"),
    "flood": case(cell("while True: print('x' * 99)"), 1, "more than 100,000 bytes"),
    "flood-once": case(cell("print('x' * 100_001)"), 1, "more than 100,000 bytes"),
}
if sys.platform == "linux":
    CONDUCT["memory"] = case(cell("bytes(3 * 2**30)"), 1, "passed the memory limit")
SYNTAX = {
    "cell-unknown": case(
        NAMED.replace("one", "ones"), 1, "unknown cell", "Did you mean 'one'?", lab="# %% one\n"
    ),
    "cell-shown-twice": case(NAMED + "\n" + NAMED, 4, "'one' is repeated", lab="# %% one\n"),
    "cell-named-twice": case(
        NAMED, 3, "'one' is repeated", at="lab.py", lab="# %% one\nx = 1\n# %% one\nx = 2"
    ),
    "cell-unused": case(NAMED, 3, "'two' is never used", at="lab.py", lab="# %% one\nx = 1\n# %% two\nx = 2"),
    "cell-unused-spaced": case(
        NAMED, 3, "never used", at="lab.py", lab="# %% one\nx = 1\n# %% two\n\n\nx = 2"
    ),
    "code-outside-cells": case(NAMED, 1, "before the first cell", at="lab.py", lab="x = 1\n# %% one\n"),
    "output-alone": case("Text.\n\n```output\n1\n```", 3, "has no cell", "```text"),
    "output-of-listing": case('```python exec="off"\n1\n```\n\n```output\n1\n```', 5, "has no cell"),
    "option": case(cell("pass", options=' titel="x"'), 1, "unknown option 'titel'", "Did you mean 'title'?"),
    "option-unquoted": case("```python exec=on\npass\n```", 1, 'name="value"'),
    "option-twice": case(cell("pass", options=' exec="off"'), 1, "repeats an option"),
    "neither": case("```python\nprint(1)\n```", 1, "neither on nor off", 'exec="off"'),
    "neither-py": case("~~~ {.py}\nprint(1)\n~~~", 1, "neither on nor off"),
    "shell": case('```bash exec="on"\ntrue\n```', 1, "only Python fences can run"),
    "language": case(cell("pass") + "\n```ouput\n7\n```", 5, "'ouput'", "Did you mean 'output'?"),
    "unclosed": case('Text.\n\n```python exec="on"\npass\n', 3, "never closed"),
    "block": case('!!! excercise "EX900 T"\n\n    Text.', 1, "Did you mean 'exercise'?"),
    "block-unfolded": case("!!! hint\n\n    Text.", 1, "Write ??? hint."),
    "block-curly": case("!!! figure “Alt”\n\n    Text.", 1, "straight quotes"),
    "braces-no-expression": case("A {{ 0.24 }}.", 1, "valid checked number", "{{ 0.24 = expression }}"),
    "braces-unclosed": case("A\n{{ 0.24 = x }.", 2, "valid checked number"),
    "braces-unopened": case("A\n{ 0.24 = x }}.", 2, "valid checked number"),
    "braces-single": case("A\n{0.24 = x}.", 2, "valid checked number"),
    "braces-spaced": case("A\n{ { 0.24 = x } }.", 2, "valid checked number"),
    "braces-beside-digit": case("{{ 0.2 = 0.2 }}4", 1, "a digit stands outside"),
    "braces-in-front-matter": case("---\ntitle: A {{ 1 = 2 }}\n---\n", 2, "cannot be checked"),
    "front-matter": case("---\ntitle: A\nb: c: d\n---\n", 3, "not valid YAML"),
    "front-matter-late": case("\n" + lesson(3, "Text."), 1, "cannot read the front matter"),
    "front-matter-misspelt": case(lesson(4, "Text.").replace("number", "nubmer"), 1, "lacks a valid number"),
    "nested-deep": case("Text " + "<b>" * 2000, 1, "nested more than 64 deep"),
    "latin-1": case("Text.\ncafé".encode("latin-1"), 2, "not UTF-8"),
    "lone-cr": case(cell("print(1)", "2").replace("\n", "\r"), 1, "CR alone"),
    "huge": case("x" * 1_000_001, 1, "larger than 1,000,000 bytes"),
}
# Markdown reads each of these otherwise than its author meant.
MISPLACED = {
    "tag-unclosed": case("Text.\n\nThe <title> tag.\n\nMore.", 3, "<title> hides the rest of the page"),
    "script-unclosed": case("Text.\n\n<script>\n\nSo {{ 1 = 2 }}.", 3, "<script> hides the rest"),
    "stray-backticks": case("- a ` b\n- {{ 1 = 2 }} ` c", 2, "differs"),
    "cell-over-indented": case("Text.\n\n" + indented(cell("print(1)")), 3, "was not run"),
    "output-over-indented": case(
        cell("pass") + "\n" + indented("```output\n7\n```"), 5, "not run or checked"
    ),
    "number-over-indented": case("!!! note\n\n        It is {{ 1 = 2 }}.", 3, "indented too far"),
    "cell-in-comment": case(f"<!--\n{cell('x = 1')}-->", 2, "outside any comment"),
    "cell-in-unclosed-listing": case("```sh\nls\n\n" + cell("print(1)"), 1, "never closed"),
    "output-in-html": case(f"<div>\n\n{indented('```output')}\n    7\n    ```\n\n</div>", 3, "has no cell"),
    "figure-in-quotation": case(indented(FIGURE, "> ").replace("\n\n", "\n>\n"), 1, "figure has no cell"),
    "money": case("From ${{ 5 = 1 }}–${{ 6 = 2 }}.", 1, "dollar signs make a formula", r"\$"),
    "snippet-output": case('Text.\n\n--8<-- "output.txt"', 3, "verified only in the page itself"),
}
CLAIMS = "# %% one\nx, rates = 1, {'a': 1}\ndef f(): return x\n# %% claims\n"
# Each of these would publish a result that is wrong, or that nothing has checked.
MISLEADING = {
    "percent-outside": case("{{ 0.1 = 3 / 40 }}%", 1, "a percent sign stands outside"),
    "percent-in-words": case("**{{ 7.5 = 3 / 40 }}** per cent", 1, "a percent sign stands outside"),
    "sign-outside": case("It is −{{ 5 = 5 }}.", 1, "a sign stands outside"),
    "sign-in-bold": case("It is **-{{ 5 = 5 }}**.", 1, "a sign stands outside"),
    "decimals-outside": case("{{ 5 = 5 }}.9", 1, "a digit stands outside"),
    "thousands-outside": case("{{ 5 = 5 }},000", 1, "a digit stands outside"),
    "units-outside": case("0.{{ 5 = 5 }}", 1, "a digit stands outside"),
    "number-in-formula": case("Text.\n\n$p = {{ 1 = 2 }}$", 3, "+ 2"),
    "number-in-diagram": case('```mermaid\nflowchart TD\n  a["{{ 1 = 2 }} pass"]\n```', 3, "+ 2"),
    "number-in-description": case("---\ntitle: T\ndescription: Just {{ 1 = 2 }}.\n---\n", 3, "+ 2"),
    "number-in-alt-text": case(cell(SHOW) + "\n" + FIGURE.replace("text", "{{ 1 = 2 }}"), 6, "+ 2"),
    "number-in-image": case("![{{ 1 = 2 }} bars](data:,)", 1, "+ 2"),
    "number-in-option": case('!!! predict "p"\n\n    ??? right "{{ 1 = 2 }}"\n        So.', 3, "+ 2"),
    "number-in-cell-title": case(cell("pass", options=' title="{{ 1 = 2 }}"'), 1, "in the prose"),
    "number-vanishes": case("{{ 0.012 = 4e-5 }}", 1, "it is 4e-05, which would read as 0.000"),
    "number-certain": case("{{ 97% = 0.998 }}", 1, "would read as 100%"),
    "claims-rebind": case(NAMED + "{{ 2 = x }}", 3, "uses x, which the claims", lab=CLAIMS + "x = 2"),
    "claims-rebind-global": case(NAMED + "{{ 2 = f() }}", 3, "uses x, which", lab=CLAIMS + "x += 1"),
    "claims-mutate": case(NAMED + "{{ 2 = rates['a'] }}", 3, "uses rates", lab=CLAIMS + "rates['a'] = 2"),
    "claim-bare": case(NAMED, 5, "checks nothing", at="lab.py", lab=CLAIMS + "x > 5"),
    "claim-bare-nested": case(
        NAMED, 6, "`assert`", at="lab.py", lab=CLAIMS + "for _ in 'a':\n    x > 5, 'big'"
    ),
    "claim-bare-call": case(NAMED, 5, "checks nothing", at="lab.py", lab=CLAIMS + "all([x > 5])"),
    "check-bare": case(exercise(108), 10, "checks nothing", at="ex108.py", ex108=key() + "f(4) == 9"),
    "import": case(cell("x = 1\nfrom yaml import load"), 3, "the page has no yaml"),
    "import-in-helper": case(NAMED, 2, "no click", at="helper.py", lab="# %% one\n", helper="\nimport click"),
    "import-by-name": case(cell("__import__('yaml')"), 2, "the page has no yaml"),
    "line-hidden": case(cell("x = 1  # markdown-exec: hide"), 1, "a line missing"),
    "conflict": case("Text.\n\n<<<<<<< HEAD\nA.\n=======\nB.\n>>>>>>> theirs", 3, "merge conflict"),
    "conflict-in-listing": case("```sh\n<<<<<<< HEAD\n```", 2, "merge conflict"),
    "key-repeated": case("---\ntitle: A\ntitle: B\n---\n", 3, "'title' is repeated"),
    "list-unknown": case("Text.\n\n<!-- list: lesons -->", 3, "unknown list 'lesons'"),
    "start-astray": case("!!! start\n\n    Text.", 1, "belongs to nothing"),
}
REFERENCES = {
    "link": case("Text.\n\n[a](nowhere.md)", 3, "nowhere.md", "Mend the link"),
    "link-absolute": case("Text.\n\n[a](/index.html)", 3, "absolute link"),
    "link-reference": case("Text.\n\nSee [the *paper*][smith].", 3, "[smith]", "Define the reference"),
    "link-unclosed": case("Text.\n\nSee [it](../index.md now.", 3, "did not become a link"),
    "link-html": case('Text.\n\n<a href="../no.html">a</a>', 3, "no file is at '../no.html'"),
    "anchor": case("Text.\n\n[a](../index.md#nowhere)", 3, "#nowhere"),
    "anchor-html": case('Text.\n\n<a href="../index.html#nowhere">a</a>', 3, "#nowhere"),
    "image": case("Text.\n\n![a](nowhere.png)", 3, "nowhere.png"),
    "image-html": case('Text.\n\n<img src="nowhere.png" alt="a">', 3, "nowhere.png"),
    "image-elsewhere": case("Text.\n\n![a](https://example.invalid/a.png)", 3, "another origin"),
    "snippet": case('Text.\n\n--8<-- "nowhere.txt"', 3, "broken snippet", "nowhere.txt"),
    "snippet-section": case('Text.\n\n--8<-- "output.txt:nowhere"', 3, "broken snippet"),
    "snippet-unquoted": case("Text.\n\n--8<-- output.txt", 3, "broken snippet", "quotes"),
    "citation": case("Text.\n\n[@nobody1999]", 3, "'nobody1999'", "docs/bibliography.yml"),
    "citation-mangled": case("Text.\n\n[see @nobody1999]", 3, "did not become a link"),
    "term": case("Text.\n\n[[no such term]]", 3, "unknown glossary term", "docs/glossary.yml"),
    "diagram": case("Text.\n\n```mermaid\nflowchart TD\n  a --> [\n```", 3, "broken diagram"),
    "diagram-link": case('```mermaid\nflowchart TD\n  a --> b\n  click a "#no"\n```', 1, "'#no' is broken"),
    "diagram-huge": case("```mermaid\nflowchart TD\n" + "a --> b\n" * 999 + "```", 1, "at most 5,000"),
    "map-omits": case(
        lesson(1, "```mermaid\nflowchart TD\n  a\n```\n\n## Idea"), 9, "omits the section #idea"
    ),
    "map-missing": case(lesson(2, "Text."), 1, "has no map"),
    "formula": case("Text.\n\nSo $\\frac{1$ here.", 3, "broken formula", "Mend the LaTeX"),
    "formula-display": case("Text.\n\n$$\n\\nosuch x\n$$", 3, "broken formula"),
    "formula-spaced": case("Text.\n\nSo $ \\alpha $ here.", 3, "was not typeset"),
}
EXERCISES = {
    "id-repeated": case(exercise(100) + "\n" + exercise(100), 24, "EX100 is repeated", ex100=key()),
    "incomplete": case(exercise(101, "Text.\n"), 1, "EX101 lacks ??? hint"),
    "solution-fails": case(
        exercise(102), 4, "solution fails", "Returned: 9", at="ex102.py", ex102=key(solution="9")
    ),
    "starter-passes": case(exercise(103), 2, "starter passes", at="ex103.py", ex103=key(starter="6")),
    "wrong-passes": case(
        exercise(104), 6, "wrong answer passes", "sharpen", at="ex104.py", ex104=key(wrong="6")
    ),
    "wrong-raises": case(exercise(105), 6, "NameError", at="ex105.py", ex105=key(wrong="y")),
    "no-checks": case(exercise(106), 1, "not an exercise file", at="ex106.py", ex106="# %% starter\n"),
    "file-unused": case(NAMED, 1, "no exercise uses", at="ex107.py", lab="# %% one\n", ex107=key()),
    "option-untitled": case('!!! predict "p"\n\n    ??? right\n        So.', 3, "needs a text"),
    "two-right": case(
        '!!! predict "p"\n\n' + indented('??? right "A"\n    So.\n\n' * 2), 3, "no single right"
    ),
}
CASES = RESULTS | CONDUCT | SYNTAX | MISPLACED | MISLEADING | REFERENCES | EXERCISES


@pytest.fixture(scope="module")
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


def settings_for(listener):
    port = str(listener.getsockname()[1])
    return {"LISTENER": port, "COURSE_CELL_SECONDS": "4", "PYTHONOPTIMIZE": "1", "PYTHONWARNINGS": "ignore"}


@pytest.fixture(scope="module")
def failed(tmp_path_factory, listener):
    """The course, its last good site and the build that failed."""
    course = make_course(tmp_path_factory.mktemp("faults"))
    course.write_all({"docs/study/sound.md": cell("print(1)", "1"), "output.txt": "```output\n7\n```\n"})
    good = course.run("mkdocs", "build")
    assert good.returncode == 0, good.stdout
    site = snapshot(course.root / "site")
    for name, each in CASES.items():
        course.write(f"docs/study/{name}.md", each.page)
        course.write_all({f"labs/{name}/{file}": text for file, text in each.lab.items()})
    return course, site, course.run("mkdocs", "build", "--quiet", **settings_for(listener))


@pytest.mark.parametrize("name", CASES)
def test_the_fault_is_reported_on_its_line(failed, name):
    each, report = CASES[name], failed[2].stdout
    place = f"labs/{name}/{each.at}" if each.at else f"docs/study/{name}.md"
    problems = {at: text for at, text in problems_in(report).items() if at.startswith(place)}
    said = problems.get(f"{place}:{each.line}", "")
    assert [phrase for phrase in each.says if phrase not in said] == [], problems or report[-2000:]


def test_the_build_fails_and_leaves_the_last_good_site(failed):
    course, site, result = failed
    assert result.returncode == 1
    assert snapshot(course.root / "site") == site
    assert list(course.root.glob(".site-*")) == []


def test_course_check_finds_exactly_what_the_build_does(failed, listener):
    course, _, built = failed
    checked = course.run("course", "check", **settings_for(listener))
    first_lines = [
        {at: text.partition("\n")[0] for at, text in problems_in(each.stdout).items()}
        for each in (checked, built)
    ]
    assert (checked.returncode, first_lines[0]) == (1, first_lines[1])


def test_sound_pages_are_not_blamed(failed):
    assert [at for at in problems_in(failed[2].stdout) if "sound" in at or at.startswith("docs/index")] == []


def test_tracebacks_show_only_the_labs_own_frames(failed):
    assert "coursekit" not in failed[2].stdout


def test_the_build_edits_no_source(failed):
    assert failed[0].read("docs/study/output.md") == CASES["output"].page


def test_no_lab_reached_the_listener(failed, listener):
    with pytest.raises(BlockingIOError):
        listener.accept()


def test_a_stopped_lab_leaves_no_process(failed):
    assert not psutil.pid_exists(int(failed[0].read("labs/time/child.pid")))
