"""The `course` command. What only one subcommand needs is imported there, to keep the others quick."""

import gc
import io
import logging
import sys
from pathlib import Path
from typing import Any

import click

from coursekit.check.updating import mend
from coursekit.check.verifying import Verification, closing_line
from coursekit.model import Page
from coursekit.problems import CourseError, Problem, count, describe, short
from coursekit.read.course import INSTALLED, find_checkout, find_root, read_course, reread
from coursekit.run.runner import Runner

EXISTING = click.Path(exists=True, resolve_path=True, path_type=Path)
FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)
PORT = click.IntRange(0, 65535)


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except (CourseError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="measured-defence")
def main() -> None:
    """Build, verify and study Measured Defence.

    Commands act on the checkout that you are in. Outside one, they use the course that the package carries.
    """


def _start(files: tuple[Path, ...] = (), to_edit: bool = False) -> Verification:
    """Start verifying the pages that these files are, hold or belong to, or else all."""
    gc.set_threshold(100_000)  # nearly all that is read lives until the command ends
    course = read_course(find_root(files[0] if files else Path.cwd(), to_edit))
    chosen: dict[Path, Page] = {}
    for file in files:
        held = {path: page for path, page in course.pages.items() if path.is_relative_to(file)}
        owners = {path: page for path, page in course.pages.items() if file.is_relative_to(page.lab.parent)}
        if not held | owners:
            raise CourseError(f"{short(file)} is neither a page in docs/ nor a part of its lab.")
        chosen |= held | owners
    runner = click.get_current_context().with_resource(Runner())
    verification = Verification(course, runner, list(chosen.values()))
    verification.report_progress(lambda progress: click.echo(progress, err=True))
    return verification


def _conclude(problems: list[Problem], pages: list[Page]) -> None:
    click.echo(describe(problems) if problems else closing_line(pages))
    if problems:
        sys.exit(1)


@main.command()
@click.option("--site-dir", type=FOLDER, help="Where to write the site.  [default: site]")
def build(site_dir: Path | None) -> None:
    """Run every lab afresh, verify every result and write the site."""
    verification = _start()  # MkDocs loads while the labs run
    from mkdocs.commands.build import build as build_site
    from mkdocs.config import load_config

    root, here = verification.course.root, Path.cwd()
    site_dir = site_dir or (root if here.is_relative_to(root) else here) / "site"
    logging.basicConfig(format="%(message)s")
    logging.getLogger("mkdocs.course").setLevel(logging.INFO)
    config = load_config(str(root / "mkdocs.yml"), site_dir=str(site_dir))
    config.extra["verification"] = verification
    build_site(config)


@main.command()
@click.option("--port", default=8000, type=PORT, help="The port on this machine to serve from.")
def serve(port: int) -> None:
    """Preview the site, rerunning only what each edit affects."""
    from mkdocs.__main__ import cli

    settings = find_root(Path.cwd()) / "mkdocs.yml"
    cli(["serve", "--dev-addr", f"127.0.0.1:{port}", "--config-file", str(settings)], prog_name="course")


@main.command()
@click.argument("site", type=FOLDER, default="site")
@click.option("--port", default=8080, type=PORT, help="The port on this machine to serve from.")
def host(site: Path, port: int) -> None:
    """Serve a built site to this machine's browsers.  [default: site]"""
    from coursekit.hosting import server_for

    with server_for(site, port) as server:
        click.echo(f"The course is at http://127.0.0.1:{server.server_port}/ until you press Ctrl+C.")
        server.serve_forever()


@main.command()
@click.argument("files", nargs=-1, type=EXISTING)
def check(files: tuple[Path, ...]) -> None:
    """Verify these lessons, or all, without building the site."""
    verification = _start(files)
    _conclude(verification.problems(), verification.pages)


@main.command()
@click.argument("files", nargs=-1, type=EXISTING)
def update(files: tuple[Path, ...]) -> None:
    """Rewrite stale outputs and checked numbers in these lessons, or all, and list each change."""
    verification = _start(files, to_edit=True)
    problems: list[Problem] = []
    changed: list[Path] = []
    for page in verification.pages:
        mended, remaining = mend(page, verification.problems([page]))
        problems += remaining
        for path, line, message, _, diff, _ in mended:
            click.echo(f"{short(path)}:{line}: updated {message.removesuffix(' differs')}\n{diff}\n")
            changed.append(path)
    click.echo(f"Updated {count(len(changed), 'result')}.")
    updated = reread(verification.course, set(changed)).pages
    _conclude(problems, [updated[page.source.path] for page in verification.pages])


@main.command()
@click.argument("slug")
@click.option("--part", help="The folder of the part, from docs/parts.yml.  [default: the last]")
def new(slug: str, part: str | None) -> None:
    """Start a lesson that already builds."""
    from coursekit.scaffolding import new_lesson

    for path in new_lesson(read_course(find_root(Path.cwd(), to_edit=True)), slug, part):
        click.echo(f"Wrote {short(path)}")


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path))
def grade(file: Path) -> None:
    """Mark your answer to a code exercise. Name the file after it, such as ex024.py."""
    from coursekit.run.marking import mark_file

    passed, reply = mark_file(find_checkout(Path.cwd()) or INSTALLED, file)
    click.echo(reply)
    sys.exit(not passed)


@main.command()
@click.option("--output", type=FOLDER, default="book", help="The folder to write them to.")
def book(output: Path) -> None:
    """Verify the course, then write it as a PDF and an EPUB. The next build links to them."""
    from coursekit.read.editions import edition
    from coursekit.write.book import write_books

    digest, verification = edition(find_root(Path.cwd())), _start()
    _conclude(verification.problems(), verification.pages)
    for path in write_books(verification, digest, output):
        click.echo(f"Wrote {short(path)}")


@main.command()
def setup() -> None:
    """Fetch what the site serves to browsers: Python, the editor, charts and a maths font. Needs npm."""
    from coursekit.browser import vendoring

    click.echo(vendoring.install(find_root(Path.cwd())))
