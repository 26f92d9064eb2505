"""Starts a lesson that already builds."""

import re
from pathlib import Path
from string import Template

from coursekit.model import Course
from coursekit.problems import CourseError, short


def new_lesson(course: Course, slug: str, part: str | None) -> list[Path]:
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", slug):
        raise CourseError(f"{slug!r} is not a slug. Join lower-case words by hyphens, as in rate-limits.")
    part = part or next(reversed(course.parts), "")
    if part not in course.parts:
        raise CourseError(f"There is no part {part!r}. docs/parts.yml lists: {', '.join(course.parts)}.")
    lab = course.root / "labs" / slug
    for taken in [lab, *(path for path in course.pages if path.stem == slug)]:
        if taken.exists():
            raise CourseError(f"{short(taken)} exists already. Choose another slug.")
    number = max((lesson.meta["number"] for lesson in course.lessons), default=0) + 1
    used = {name for page in course.pages.values() for name in re.findall(r"EX\d+", page.source.text)}
    exercise = next(name for serial in range(number * 10, 10**6) if (name := f"EX{serial:03}") not in used)
    values = {"title": slug.replace("-", " ").capitalize(), "number": number, "exercise": exercise}
    lesson = course.root / "docs" / part / f"{slug}.md"
    paths = {"lesson": lesson, "lab": lab / "lab.py", "exercise": lab / f"{exercise.lower()}.py"}
    for name, path in paths.items():
        template = (Path(__file__).with_name("scaffold") / f"{name}.txt").read_text(encoding="utf-8")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(Template(template).substitute(values), encoding="utf-8", newline="\n")
    return list(paths.values())
