"""Reads the whole course: its settings, its tables and the front matter of every page."""

from dataclasses import replace
from pathlib import Path

from pathspec import GitIgnoreSpec

from coursekit.model import Course, Page, Table
from coursekit.problems import CourseError, Problem, describe, short
from coursekit.read import front_matter, lesson, workbook
from coursekit.read.source import read, read_yaml, source_files

PACKAGED = Path(__file__).parents[1] / "course"
INSTALLED = PACKAGED if PACKAGED.is_dir() else Path(__file__).parents[3]  # an editable install has no copy
PAGE_SUFFIXES = {".md", ".markdown", ".mdown", ".mkdn", ".mkd", ".ipynb"}
TABLE_FIELDS = {
    "parts": {"title", "noun", "summary"},
    "bibliography": {"cite", "authors", "year", "title", "venue"},
    "glossary": {"definition"},
    "paths": {"title", "summary", "lessons"},
}


def find_checkout(start: Path) -> Path | None:
    return next((at for at in (start, *start.parents) if (at / "hooks/verify.py").is_file()), None)


def find_root(start: Path, to_edit: bool = False) -> Path:
    """The checkout around `start`, or else the installed course, unless `start` is in some other site."""
    site = next((at for at in (start, *start.parents) if (at / "mkdocs.yml").is_file()), None)
    if site and site != find_checkout(start):
        raise CourseError(
            f"{short(site / 'mkdocs.yml')} is not this course's: it has no hooks/verify.py beside it. "
            "Run the command in a checkout of the course, or outside any site."
        )
    if to_edit and not site:
        raise CourseError("This command edits the course, so run it in a checkout.")
    return site or INSTALLED


def read_course(root: Path) -> Course:
    problems: list[Problem] = []
    settings = read_yaml(read(root / "mkdocs.yml", problems), problems)
    if problems:
        raise CourseError(describe(problems))
    tables = {name: _read_table(root / "docs" / f"{name}.yml", problems) for name in TABLE_FIELDS}
    course = Course(root, settings, {}, set(), problems, **tables)
    excluded = GitIgnoreSpec.from_lines(["/templates/", *settings.get("exclude_docs", "").splitlines()])
    files = {uri: path for uri, path in source_files(root / "docs").items() if not excluded.match_file(uri)}
    pages = {uri: path for uri, path in files.items() if path.suffix in PAGE_SUFFIXES}
    course.pages.update({path: _read_page(path, course) for path in pages.values()})
    course.files.update(files.keys() - pages.keys())
    return course


def reread(course: Course, paths: set[Path]) -> Course:
    """The course with these pages read again."""
    after = replace(course, pages=dict(course.pages))
    after.pages.update({path: _read_page(path, after) for path in paths})
    return after


def _read_page(path: Path, course: Course) -> Page:
    problems: list[Problem] = []
    source = read(path, problems)
    meta = front_matter.fields(source, problems)
    number, noun = meta.get("number"), course.parts.get(path.parent.name, {}).get("noun", "Lesson")
    uri, lab = path.relative_to(course.root / "docs").as_posix(), course.root / "labs" / path.stem / "lab.py"
    read_body = workbook.body if path.suffix == ".ipynb" else lesson.body
    label = "" if number is None else f"{noun} {number}"
    return Page(source, uri, lab, meta, number, label, lambda page: read_body(page, course, list(problems)))


def _read_table(path: Path, problems: list[Problem]) -> Table:
    if not path.is_file():
        return {}
    source, table, fields = read(path, problems), {}, TABLE_FIELDS[path.stem]
    for key, entry in read_yaml(source, problems).items():
        if isinstance(entry, dict) and fields <= entry.keys():
            # One name needs no brackets.
            lists = {name: [entry[name]] for name in ("also", "lessons") if isinstance(entry.get(name), str)}
            table[str(key)] = entry | lists
        else:
            offset, advice = source.text.find(f"\n{key}:") + 1, f"Give it {', '.join(sorted(fields))}."
            problems.append(source.problem(offset, f"the entry {key!r} is incomplete", advice))
    return table
