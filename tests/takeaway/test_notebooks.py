"""Lessons' notebooks and the workbooks, as Jupyter reads and runs them."""

import re
import subprocess
import sys
import zipfile

import nbformat
import pytest
from courses import ROOT, make_course
from nbclient import NotebookClient

from coursekit.browser.archive import shared_data
from coursekit.model import Run
from coursekit.read.course import read_course
from coursekit.read.source import source_files
from coursekit.write.notebook import notebook

COURSE = read_course(ROOT)


def outputs(book):
    """What each cell shows, with a table as its entries, whether that is stored or has just been printed."""

    def shown(output):
        if output.output_type == "stream":
            return output.text
        return output.data["text/plain"] + "\n" if "text/html" in output.data else ""

    texts = ("".join(map(shown, cell.outputs)) for cell in book.cells if cell.cell_type == "code")
    return [re.sub(r"\|[ :|-]+\|\n|\\|\s", "", text) for text in texts]


def execute(book, folder):
    nbformat.validate(book)
    stored = outputs(book)
    NotebookClient(book, timeout=120, resources={"metadata": {"path": folder}}).execute()
    assert outputs(book) == stored


@pytest.mark.parametrize("lesson", COURSE.lessons, ids=lambda lesson: lesson.slug)
def test_a_lessons_notebook_holds_its_code_and_none_of_the_courses_syntax(lesson):
    book = nbformat.reads(notebook(lesson, COURSE, Run(), ""), as_version=4)
    code = [cell.source for cell in book.cells if cell.cell_type == "code"]
    prose = "\n".join(cell.source for cell in book.cells if cell.cell_type == "markdown")
    assert all(cell.code.text in code for cell in lesson.cells)
    assert all(each.key.shown(each.key.starter) in code for each in lesson.exercises if each.key)
    assert not [syntax for syntax in ("!!! ", "??? ", "[@", ".md)", "\ufdd0") if syntax in prose]
    nbformat.validate(book)


def kind_of(lesson):
    """The build has run every lesson's code. Only the files that it needs could differ in a kernel."""
    own = [
        path for path in source_files(lesson.lab.parent).values() if not re.fullmatch(r"lab|ex\d+", path.stem)
    ]
    return bool(own), bool(shared_data(lesson, COURSE))


def test_a_notebook_of_each_kind_reproduces_its_outputs_and_figures(tmp_path):
    for lesson in {kind_of(each): each for each in COURSE.lessons}.values():
        check_in_a_kernel(lesson, tmp_path / lesson.slug)


def check_in_a_kernel(lesson, folder):
    folder.mkdir()
    book = nbformat.reads(notebook(lesson, COURSE, Run(), ""), as_version=4)
    execute(book, folder)
    drawn = [
        out for cell in book.cells for out in cell.get("outputs", []) if out.output_type == "display_data"
    ]
    assert len(drawn) == sum(len(cell.figures) for cell in lesson.cells)


@pytest.mark.parametrize("path", sorted(ROOT.glob("docs/workbooks/*.ipynb")), ids=lambda path: path.stem)
def test_a_workbook_gives_its_stored_outputs_in_jupyter(path, tmp_path):
    execute(nbformat.read(path, as_version=4), tmp_path)


def test_the_site_offers_each_notebook_and_the_toolkit_that_it_needs(tmp_path):
    course = make_course(tmp_path / "course")
    course.run("course", "new", "shares")
    assert course.run("course", "build").returncode == 0
    assert 'href="../notebooks/shares.ipynb"' in course.read("site/study/shares.html")
    assert "7.5% of the trials passed" in course.read("site/notebooks/shares.ipynb")
    with zipfile.ZipFile(
        course.root / "site/notebooks/measured_defence_toolkit-0.1.0-py3-none-any.whl"
    ) as toolkit:
        toolkit.extractall(tmp_path)
    script = "import evidence; print(evidence.__file__, round(evidence.wilson(0, 10).high, 3))"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.split() == [str(tmp_path / "evidence" / "__init__.py"), "0.278"]


def test_a_notebook_brings_the_shared_data_that_its_lab_names(tmp_path):
    course = make_course(tmp_path / "course")
    course.run("course", "new", "shares")
    course.write_all({"labs/data/passed.txt": "3", "labs/data/other.txt": "unwanted"})
    lab = course.read("labs/shares/lab.py")
    course.write("labs/shares/lab.py", lab.replace("3, 40", "int(open('../data/passed.txt').read()), 40"))
    assert course.run("course", "build").returncode == 0
    text = course.read("site/notebooks/shares.ipynb")
    (folder := tmp_path / "downloads").mkdir()
    execute(nbformat.reads(text, as_version=4), folder)
    assert "unwanted" not in text and not (tmp_path / "data").exists()
