"""A build that lasts, and takes in each edit by doing only the work that it calls for."""

from html import escape
from pathlib import Path

from coursekit.browser.archive import shared_data
from coursekit.building import Build
from coursekit.check.verifying import Say, Verification, closing_line
from coursekit.model import Course, Page
from coursekit.problems import Problem, describe
from coursekit.read.course import read_course, reread
from coursekit.tree import words
from coursekit.watching import Watcher

NOTICE = "white-space:pre-wrap;border:2px solid var(--wrong);padding:1em"


class Preview(Build):
    def __init__(self, verification: Verification, folder: Path, say: Say) -> None:
        super().__init__(verification, folder, say)
        self.watcher = Watcher(self.course.root)
        self.changed: set[Path] = set()  # since the course was last read
        self.problems: dict[Path, list[Problem]] = {}

    def article(self, page: Page, site_url: str) -> str:
        """The page, below its problems and any of the course as a whole."""
        self.verification.wait(self.say, self._is_outdated)
        problems = self.problems[page.source.path] = self.verification.problems([page])
        text = escape("\n\n".join(map(str, sorted(set(problems)))))
        notice = f'<pre role="alert" style="{NOTICE}">{text}</pre>' if problems else ""
        return notice + super().article(page, site_url)

    def _is_outdated(self, page: Path) -> bool:
        return any(path == page or path.suffix == ".py" for path in self.watcher.touched.copy())

    def finish(self, destination: Path) -> None:
        self.write_index()
        pages = self.verification.pages
        self.watcher.follow(path for page in pages for path in self.verification.run(page).inputs)
        problems = [problem for path in self.course.pages for problem in self.problems.get(path, [])]
        self.say(describe(problems) if problems else closing_line(pages))

    def refresh(self) -> list[Page] | None:
        """Take in what was saved. Returns the pages to draw again, or None for the whole site."""
        self.changed |= self.watcher.take()
        before = self.course
        edited = {path for path, page in before.pages.items() if self.changed & {path, page.lab}}
        after = reread(before, edited)
        owned = {file for path in edited for file in (path, before.pages[path].lab) if file.is_file()}
        is_local = self.changed <= owned and all(_outline(before, at) == _outline(after, at) for at in edited)
        restarted = self.verification.restart(after if is_local else read_course(before.root), self.changed)
        self.changed = set()
        # A link elsewhere may have been mended or broken.
        moved = [path.stem for path in edited if before.pages[path].anchors != after.pages[path].anchors]
        linking = {at for at, page in after.pages.items() for slug in moved if slug in page.source.text}
        linking |= {at for at in after.pages if moved and at.stem == "glossary"}
        return [after.pages[path] for path in edited | restarted | linking] if is_local else None


def _outline(course: Course, path: Path) -> object:
    """All that the rest of the site knows of a page, apart from its anchors."""
    page = course.pages[path]
    exercises = [(each.id, words(each.title), each.kind) for each in page.exercises]
    return page.meta, page.title, exercises, shared_data(page, course)
