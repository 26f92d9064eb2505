"""Takes the course through the four stages. MkDocs only puts the theme around each page."""

import sys
from itertools import chain
from pathlib import Path

from coursekit.check.verifying import Say, Verification, closing_line
from coursekit.model import Course, Page, Run
from coursekit.problems import CourseError, describe, short
from coursekit.write import offline, publishing, search, site
from coursekit.write.page import Article


class Build:
    """Pages are written into a hidden folder while the labs run. It becomes the site if nothing is wrong."""

    def __init__(self, verification: Verification, folder: Path, say: Say) -> None:
        self.verification, self.folder, self.say = verification, folder, say
        self.entries: dict[str, list[search.Entry]] = {}

    @property
    def course(self) -> Course:
        return self.verification.course

    def article(self, page: Page, site_url: str) -> str:
        """The page's HTML. The files that go with it are written too."""
        # An output is shown as it was typed, which it must match. So only a figure waits for its lab.
        run = self.verification.run(page) if page.has_figures else Run()
        for name, text in site.companions(page, self.course, run, site_url).items():
            self._write(name, text)
        self.entries[page.uri] = search.entries(page)
        return Article(page, self.course, run).whole()

    def write_index(self) -> None:
        entries = chain(*(self.entries.get(page.uri, []) for page in self.course.pages.values()))
        self._write("search/index.js", search.index_script(entries, self.course.glossary))

    def _write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def finish(self, destination: Path) -> None:
        self.write_index()
        offline.seal(self.folder)
        if problems := self.verification.problems():
            print(describe(problems), file=sys.stderr)  # not through the log, which would rewrap the diffs
            raise CourseError(f"{short(destination)} was left as it was.")
        publishing.publish(self.folder, destination, summary := closing_line(self.verification.pages))
        self.say(f"{summary} The site is in {short(destination)}.")
