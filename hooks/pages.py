"""Hands MkDocs the site's files, its navigation and each page's HTML."""

from pathlib import Path
from typing import Any

from markdown.extensions.toc import nest_toc_tokens
from markupsafe import escape
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

from coursekit.browser import vendoring
from coursekit.building import Build
from coursekit.tree import Element, words
from coursekit.write import site


class PageFile(File):
    def is_documentation_page(self) -> bool:
        return True  # a workbook too


def on_config(config: MkDocsConfig) -> None:
    if config.repo_url:
        config.edit_uri = "edit/main/docs/"  # MkDocs would guess the branch "master"
    if config.nav and "lessons" in config.nav:
        at, course = config.nav.index("lessons"), config.extra["build"].course
        config.nav[at : at + 1] = [
            {course.parts[name]["title"]: [{f"{each.number}. {each.title}": each.uri} for each in lessons]}
            for name, lessons in course.by_part.items()
        ]


def on_files(files: Files, config: MkDocsConfig) -> Files:
    verification = config.extra["build"].verification
    theme = {file.src_uri: Path(file.abs_src_path or "") for file in files if file.src_dir != config.docs_dir}
    assets, known = site.assets(verification.course, theme)
    config.extra.update(known)
    config.extra_css = [known["moved"].get(name, name) for name in config.extra_css]
    if not known["vendored"]:
        config.extra["build"].say(vendoring.MISSING)
    # Only a page with figures waits for its lab, so those come last, in the order that their labs run.
    ordered = sorted(verification.pages, key=lambda page: page.has_figures)
    pages = [PageFile(page.uri, config.docs_dir, config.site_dir, False) for page in ordered]
    return Files([*pages, *(_static(config, name, file) for name, file in assets.items())])


def _static(config: MkDocsConfig, name: str, file: Path | bytes) -> File:
    if isinstance(file, bytes):
        return File.generated(config, name, content=file)
    return File.generated(config, name, abs_src_path=str(file))


def on_page_read_source(page: Page, config: MkDocsConfig) -> str:
    """The page has been read already, and what is shown must be what was verified."""
    return ""


def on_page_content(content: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    build: Build = config.extra["build"]
    read = build.course.by_address[page.file.src_uri]
    page.meta = read.meta | {"title": read.title}
    headings = (each for each in read.every(Element) if each.tag in {"h1", "h2"})
    tokens: Any = [
        {"level": int(each.tag[1]), "id": each.attributes["id"], "name": escape(words(each.children))}
        for each in headings
    ]
    page.toc = get_toc(nest_toc_tokens(tokens))  # type: ignore[arg-type]
    return build.article(read, config.site_url or "")
