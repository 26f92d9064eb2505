"""What the site holds besides its pages' text. A new download or asset is added here."""

import json
import re
from pathlib import Path
from typing import Any

from coursekit.browser.archive import runtime
from coursekit.browser.wheel import toolkit_wheel
from coursekit.model import Course, Page, Run
from coursekit.outputs import fingerprint
from coursekit.problems import Edit
from coursekit.read.editions import current_books
from coursekit.read.source import source_files
from coursekit.read.toolkit import WHEEL
from coursekit.write.notebook import notebook
from coursekit.write.offline import joint_digest

# Parts of the theme that no page loads.
UNUSED = re.compile(r"assets/(javascripts/|images/favicon|stylesheets/palette)|partials/|.*\.map$")
# `asset` in page.js follows the same rule.
CODE_WITHOUT_DIGEST = re.compile(r"assets/(?!.*[0-9a-f]{8}).*\.(js|css)")


def assets(course: Course, theme: dict[str, Path]) -> tuple[dict[str, Path | bytes], dict[str, Any]]:
    """The files that all pages share, by their place in the site, and what the templates need to know."""
    vendored = {f"assets/vendor/{name}": path for name, path in source_files(course.root / ".vendor").items()}
    files = {name: path for name, path in theme.items() if not UNUSED.match(name)} | vendored
    # Scripts and stylesheets move to a folder that is named for their contents.
    code = {name: path.read_bytes() for name, path in files.items() if CODE_WITHOUT_DIGEST.fullmatch(name)}
    folder = f"assets/{joint_digest(code)}/"
    moved = {name: name.replace("assets/", folder, 1) for name in code}
    files = {moved.get(name, name): path for name, path in files.items()} | current_books(course.root)
    files |= {name: course.root / "docs" / name for name in course.files}
    archives, python = runtime(course)
    known = {"code": folder, "moved": moved, "runtime": python, "vendored": bool(vendored)}
    return {**files, **archives, WHEEL: toolkit_wheel()}, known


def companions(page: Page, course: Course, run: Run, site_url: str) -> dict[str, str]:
    """The files that go with one page."""
    # A figure with sliders holds every setting's values, so its spec is fetched on first touch.
    specs = [figure.spec for _, figure in run.figures(page).values() if json.loads(figure.spec).get("params")]
    files = {f"assets/figures/{fingerprint(spec)}.json": spec for spec in specs}
    if page.is_workbook:
        edits = (Edit(number.start, number.end, number.typed) for number in page.body.numbers)
        files[f"notebooks/{page.slug}.ipynb"] = page.source.edited(edits)
    elif page.label:
        files[f"notebooks/{page.slug}.ipynb"] = notebook(page, course, run, site_url)
    return files
