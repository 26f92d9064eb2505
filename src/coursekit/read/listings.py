"""Lists that a page asks for with `<!-- list: NAME -->`, as blocks of Markdown."""

import html
import json
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote, urlsplit

from markdown.extensions.toc import slugify

from coursekit.model import Course
from coursekit.read.editions import current_books
from coursekit.read.toolkit import toolkit_reference
from coursekit.tree import words

LESSON = '{link}\n:   {description} <span class="minutes">{minutes} minutes</span>'


def entry_text(entry: dict[str, Any]) -> str:
    text = f"{entry['authors']} ({entry['year']}). *{entry['title']}*. {entry['venue']}."
    if doi := entry.get("doi"):
        text += f" [doi:{html.escape(doi)}](https://doi.org/{quote(doi)})"
    if arxiv := entry.get("arxiv"):
        text += f" [arXiv:{arxiv}](https://arxiv.org/abs/{arxiv})"
    return f"{text} [{urlsplit(url).hostname}](<{url}>)" if (url := entry.get("url")) else text


def _lessons(course: Course, root: str) -> Iterator[str]:
    for name, lessons in course.by_part.items():
        yield f"## {course.parts[name]['title']} {{#{name}}}\n\n{course.parts[name]['summary']}"
        yield '<div class="lessons" markdown>'
        for each in lessons:
            link = f'[{each.full_title}]({root}{each.uri}){{data-lesson="{each.slug}"}}'
            yield LESSON.format_map(each.meta | {"link": link})
        yield "</div>"


def _exercises(course: Course, root: str) -> Iterator[str]:
    for lesson in (lesson for lesson in course.lessons if lesson.exercises):
        yield f"## {lesson.full_title}"
        rows = ["| Id | Exercise | Kind |", "| --- | --- | --- |"]
        for each in lesson.exercises:
            link = f"[{each.id}]({root}{lesson.uri}#{each.id.lower()})"
            rows.append(f"| {link} | {words(each.title)} | {each.kind} |")
        yield "\n".join(rows)


def _bibliography(course: Course, root: str) -> Iterator[str]:
    entries = sorted(course.bibliography.items(), key=lambda item: (item[1]["authors"].casefold(), item[0]))
    yield from (f"{entry_text(entry)}\n{{#{key} .source}}" for key, entry in entries)


def _glossary(course: Course, root: str) -> Iterator[str]:
    for term, entry in sorted(course.glossary.items(), key=lambda item: item[0].casefold()):
        text = entry["definition"]
        if others := [str(name) for name in entry.get("also", []) if str(name) not in text]:
            text += f" Also: {', '.join(others)}."
        if lesson := course.by_slug.get(entry.get("lesson", "")):
            anchor = f"#{entry['section']}" if "section" in entry else ""
            text += f" See [{lesson.full_title}]({root}{lesson.uri}{anchor})."
        yield f"{term} {{#{slugify(term, '-')}}}\n:   {text}"


def _paths(course: Course, root: str) -> Iterator[str]:
    for name, path in course.paths.items():
        if steps := [course.by_slug[slug] for slug in path["lessons"] if slug in course.by_slug]:
            yield f"### {path['title']} {{#path-{name}}}"
            yield f"{path['summary'].strip()} [Start this path]({root}{steps[0].uri}?path={name})."
            yield '??? steps "Its lessons"'
            yield "\n".join(f"    1. [{step.full_title}]({root}{step.uri}?path={name})" for step in steps)


def _notebooks(course: Course, root: str) -> Iterator[str]:
    link = "- [{0.full_title}]({1}notebooks/{0.slug}.ipynb){{download=''}}"
    yield "\n".join(link.format(lesson, root) for lesson in course.lessons)


def _books(course: Course, root: str) -> Iterator[str]:
    link, books = "[Download the {}]({}{}){{.md-button download=''}}", current_books(course.root)
    links = [link.format(book.suffix[1:].upper(), root, place) for place, book in books.items()]
    yield " ".join(reversed(links)) or "This copy of the site was built without the books."


def _forms(course: Course, root: str) -> Iterator[str]:
    from evidence.analyse.forms import forms  # it imports NumPy, which a build otherwise does without

    yield f'<div class="analyse" data-forms="{html.escape(json.dumps(forms()))}"></div>'


LISTINGS = {
    "lessons": _lessons,
    "exercises": _exercises,
    "bibliography": _bibliography,
    "glossary": _glossary,
    "paths": _paths,
    "notebooks": _notebooks,
    "books": _books,
    "toolkit": toolkit_reference,
    "forms": _forms,
}
