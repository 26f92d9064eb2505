"""How the pages fit together: their numbers, names and labs, and the navigation."""

from collections.abc import Iterator

from coursekit.model import Course, Page
from coursekit.problems import Problem, short
from coursekit.read.source import read


def problems(course: Course) -> Iterator[Problem]:
    yield from course.misread
    for lab in set(course.root.glob("labs/*/lab.py")) - {page.lab for page in course.pages.values()}:
        advice = f"Give its folder the name of its page, as in docs/PART/{lab.parent.name}.md, or delete it."
        yield Problem(lab, 1, "no page runs this lab", advice)
    for name, path in course.paths.items():
        for slug in set(map(str, path["lessons"])) - course.by_slug.keys():
            message = f"the path {name!r} names an unknown lesson, {slug!r}"
            yield Problem(course.root / "docs/paths.yml", 1, message, "List the slugs of lessons, in order.")
    for address in _addresses(course.settings.get("nav")) - {"lessons", *course.by_address, *course.files}:
        settings, message = read(course.root / "mkdocs.yml", []), f"the navigation lists {address!r}"
        yield settings.problem(settings.text.find(address), message, "It is not in docs/. Mend the path.")


def _addresses(entry: object) -> set[str]:
    if isinstance(entry, list | dict):
        return set().union(*map(_addresses, entry.values() if isinstance(entry, dict) else entry))
    return {entry} if isinstance(entry, str) and "://" not in entry else set()


def clashes(page: Page, course: Course) -> Iterator[Problem]:
    def repeated(name: str, start: int, other: Page, other_start: int) -> Problem:
        advice = f"It is also at {short(other.source.path)}:{other.source.line(other_start)}. Change one."
        return page.source.problem(start, f"{name} is repeated", advice)

    if page.label and page.uri.rpartition("/")[0] not in course.parts:
        yield page.source.problem(0, "this lesson is in no part", "Move it to a folder in docs/parts.yml.")
    for other in course.lessons if page.label else ():
        if other is not page and other.number == page.number:
            yield repeated(f"lesson number {page.number}", 0, other, 0)
        if other is not page and other.slug == page.slug:
            yield repeated(f"slug {page.slug!r}", 0, other, 0)
    for exercise in page.exercises:
        # Only a page that spells the id need be read.
        for other in (other for other in course.pages.values() if exercise.id in other.source.text):
            for twin in other.exercises:
                if twin.id == exercise.id and (other is not page or twin.start < exercise.start):
                    yield repeated(f"exercise id {exercise.id}", exercise.start, other, twin.start)
